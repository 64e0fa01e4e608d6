package sim

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const guide = "docs/programmers/extending.md"

// guideBlock matches a block of code, and the path that ends the line before it.
var guideBlock = regexp.MustCompile("(?ms)`([\\w/.]+)`:\n```(\\w+)\n(.*?)^```")

// applyDiff applies hunks that are parted by lines of "@@", each to the one place where it fits. A hunk may end in mid-line.
func applyDiff(t *testing.T, text, diff string) string {
	t.Helper()
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		var before, after string
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		before, after = strings.TrimSuffix(before, "\n"), strings.TrimSuffix(after, "\n")
		if places := strings.Count(text, before); places != 1 {
			t.Fatalf("this hunk of %s fits in %d places:\n%s", guide, places, hunk)
		}
		text = strings.Replace(text, before, after, 1)
	}
	return text
}

// testWithGuide runs some of this package's tests with the guide's blocks for some files laid over the repository.
func testWithGuide(t *testing.T, tests string, wanted func(path string) bool) (output string, err error) {
	t.Helper()
	if testing.Short() {
		t.Skip("it compiles the game again")
	}
	if effects["strip"] != nil || components["thorns"].bind != nil {
		t.Skip("someone has followed the guide here")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := filepath.Abs("../../..")
	must(err)
	page, err := os.ReadFile(filepath.Join(root, guide))
	must(err)
	// The conformance test is left out, since it would have every command compiled again.
	dir, replace := t.TempDir(), map[string]string{filepath.Join(root, "internal/game/sim/conformance_test.go"): ""}
	for i, block := range guideBlock.FindAllStringSubmatch(string(page), -1) {
		path, text := filepath.Join(root, block[1]), block[3]
		if !wanted(block[1]) {
			continue
		}
		if block[2] == "diff" {
			old, err := os.ReadFile(path)
			must(err)
			text = applyDiff(t, string(old), text)
		}
		replace[path] = filepath.Join(dir, strconv.Itoa(i))
		must(os.WriteFile(replace[path], []byte(text), 0o666))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	must(err)
	must(os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o666))
	out, err := exec.Command("go", "test", "-overlay", filepath.Join(dir, "overlay.json"), "-vet=off", "-v", "-run", tests, ".").CombinedOutput()
	return string(out), err
}

func TestTheGuidesExamplesWork(t *testing.T) {
	out, err := testWithGuide(t, "EachTable|TheVocabulary", func(string) bool { return true })
	if err != nil || !strings.Contains(out, "PASS: TestTheVocabulary/strip") || !strings.Contains(out, "PASS: TestTheVocabulary/thorns") {
		t.Errorf("%v\n%s", err, regexp.MustCompile(`(?m)^ *(=== RUN|--- PASS).*\n`).ReplaceAllString(out, ""))
	}
}

func TestWordsThatOnlyTheSchemaHasStopTheCompile(t *testing.T) {
	out, err := testWithGuide(t, "TheVocabulary/^strip", func(path string) bool {
		return strings.HasSuffix(path, ".json") || strings.HasSuffix(path, "_test.go")
	})
	if err == nil || !strings.Contains(out, `the schema allows "strip"`) || !strings.Contains(out, `the schema allows "thorns"`) {
		t.Errorf("%v\n%s", err, out)
	}
}
