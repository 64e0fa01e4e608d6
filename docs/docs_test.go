package docs

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/towersmith/towersmith/internal/cli"
)

// TestMain puts this binary on the path as towersmith.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"towersmith": func() {
		os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr, func(string) error { return nil }))
	}})
}

// pages returns the text of the README, the changelog and each page, by its path from here.
func pages(t *testing.T) map[string]string {
	t.Helper()
	names, err := fs.Glob(FS(), "*/*.md")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, name := range append(names, "../README.md", "../CHANGELOG.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	return texts
}

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	anyBlock   = regexp.MustCompile("(?ms)^```.*?^```|`[^`\n]*`")
	ourCommand = regexp.MustCompile(`(?m)^towersmith `)
	makeTarget = regexp.MustCompile("(?m)(?:^|`)make ([a-z]+)(?:`|$| +[#A-Z])")
	link       = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInID    = regexp.MustCompile(`[^a-z0-9 _-]`)
)

// Each page's commands run in order, in a folder that holds testdata/PAGE and the starter sample as my-game.
func TestTheCommandsOfTheManualWork(t *testing.T) {
	if testing.Short() {
		t.Skip("the commands play many games, and build the players")
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands are written for sh")
	}
	for name, text := range pages(t) {
		var script string
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			if ourCommand.MatchString(block[1]) {
				script += block[1]
			}
		}
		if script == "" {
			continue
		}
		if !strings.Contains(script, "towersmith new my-game") {
			script = "towersmith new my-game\n" + script
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			cmd := exec.Command("sh", "-exc", script)
			cmd.Dir = t.TempDir()
			if files := filepath.Join("testdata", strings.TrimSuffix(filepath.Base(name), ".md")); exists(files) {
				if err := os.CopyFS(cmd.Dir, os.DirFS(files)); err != nil {
					t.Fatal(err)
				}
			}
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, out[max(len(out)-2000, 0):])
			}
		})
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestEachTargetThatTheManualNamesIsInTheMakefile(t *testing.T) {
	makefile, err := os.ReadFile("../Makefile")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range pages(t) {
		for _, target := range makeTarget.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(string(makefile), "\n"+target[1]+":") {
				t.Errorf("%s names make %s", name, target[1])
			}
		}
	}
}

func TestEachLinkLeadsSomewhereAndTheREADMEListsEachPage(t *testing.T) {
	all := pages(t)
	for name, text := range all {
		if !strings.HasPrefix(name, "../") && !strings.Contains(all["../README.md"], fmt.Sprintf("(docs/%s)", name)) {
			t.Errorf("the README doesn't list %s", name)
		}
		for _, found := range link.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
			file, id, _ := strings.Cut(found[1], "#")
			if file == "" {
				file = filepath.Base(name)
			}
			file = strings.TrimPrefix(filepath.ToSlash(filepath.Join(filepath.Dir(name), file)), "../docs/")
			if !exists(file) || id != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(all[file], -1), func(h []string) bool {
				return strings.ReplaceAll(notInID.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == id
			}) {
				t.Errorf("%s links to %s", name, found[1])
			}
		}
	}
}
