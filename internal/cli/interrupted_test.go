package cli

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	arrowText            = `{"name": "Arrow"}`
	oldHeir, renamedHeir = `{"extends": "arrow"}`, `{"extends": "bow"}`
)

// killRename leaves what release 09ec6a0 did of renaming arrow to bow, when it was killed while both files were there.
func killRename(t *testing.T, dir string) {
	t.Helper()
	sum := func(text string) [32]byte { return sha256.Sum256([]byte(text)) }
	if err := os.Mkdir(filepath.Join(dir, ".towersmith-save"), 0o777); err != nil {
		t.Fatal(err)
	}
	for path, text := range map[string]string{
		"towers/bow.json": arrowText, "towers/heir.json": renamedHeir, ".towersmith-save/.gitignore": "*\n", ".towersmith-save/1.old": oldHeir,
		".towersmith-save/plan": fmt.Sprintf(`{"name":"towers/bow.json","path":"towers/bow.json","before":"","after":"%x"}
{"name":"towers/heir.json","path":"towers/heir.json","before":"%x","after":"%x"}
{"name":"towers/arrow.json","path":"towers/arrow.json","before":"%[1]x","after":""}
`, sum(arrowText), sum(oldHeir), sum(renamedHeir)),
	} {
		writeFile(t, filepath.Join(dir, path), text)
	}
}

func complaints(args ...string) (status int, said string) {
	var stdout, stderr bytes.Buffer
	return Run(args, &stdout, &stderr, nil), stderr.String()
}

func expectReadersSay(t *testing.T, dir, want string) {
	t.Helper()
	files, out := fixture.Read(t, dir), t.TempDir()
	for _, args := range [][]string{
		{"validate", dir}, {"show", dir, "towers/heir"}, {"simulate", dir, "--stage", "s"}, {"test", dir},
		{"sheet", "export", dir, "towers", "-o", out + "/a.csv"}, {"export", dir, "--target", "json", "-o", out + "/json"},
	} {
		if status, said := complaints(args...); status != statusDone || !strings.Contains(said, want) {
			t.Errorf("%q gave %d: %s", args, status, said)
		}
	}
	expectFiles(t, dir, files)
}

func TestAKilledSaveIsReadAsBeforeAndTakenBackByTheNextChange(t *testing.T) {
	dir := smallGame(t)
	want := fixture.Read(t, dir)
	killRename(t, dir)
	expectReadersSay(t, dir, "The project is read as it was before it")
	if status, _ := call("show", dir, "towers/bow"); status == statusDone {
		t.Error("half of the rename is seen")
	}
	if _, said := call("validate", dir, "--json"); !strings.Contains(said, `"message": "A save was not finished`) {
		t.Errorf("validate said %s", said)
	}
	if status, said := complaints("set", dir, "towers/arrow", "/name", `"Arrow"`); status != statusDone || strings.Count(said, "note: ") != 1 || !strings.Contains(said, "has been taken back") {
		t.Errorf("set gave %d: %s", status, said)
	}
	expectFiles(t, dir, want)
}

func TestWhatIsDoneAfterAKilledSaveIsNeverUndone(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs git many times")
	}
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("it needs git")
	}
	const teammate = "git checkout -qb theirs; echo '" + `{"name": "Arrow"}` + "' | tr -d '\\n' >towers/bow.json; sed s/arrow/bow/ towers/heir.json >x; mv x towers/heir.json; "
	for name, c := range map[string]struct{ before, after string }{
		"deleting the old file": {"", "rm towers/arrow.json"},
		"one edit":              {"", `echo '{"extends": "bow", "name": "Mine"}' >towers/heir.json`},
		"a commit":              {"", "git add -A; git commit -qm half"},
		"a reset and a merge":   {teammate + "git rm -q towers/arrow.json; git add -A; git commit -qm all; git checkout -q -", "git reset -q --hard; git clean -qf; git merge -q theirs"},
		"a merge of just those": {teammate + "git add -A; git commit -qm half; git checkout -q -", "git reset -q --hard; git clean -qf; git merge -q theirs"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := smallGame(t)
			sh := func(line string) {
				t.Helper()
				cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
				cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "EMAIL=a@example.com", "GIT_AUTHOR_NAME=a", "GIT_COMMITTER_NAME=a"}
				if said, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%s: %v: %s", line, err, said)
				}
			}
			sh("git init -q; git add -A; git commit -qm first; " + c.before)
			killRename(t, dir)
			for i, file := range []string{".git/logs/HEAD", ".towersmith-save/plan"} { // in order, however coarse the clock
				if when := time.Unix(1e9+int64(i)*10, 0); os.Chtimes(filepath.Join(dir, file), when, when) != nil {
					t.Fatal("no time for", file)
				}
			}
			sh(c.after)
			own := func() fixture.Files {
				files := fixture.Read(t, dir)
				maps.DeleteFunc(files, func(path, _ string) bool { return strings.HasPrefix(path, ".") })
				return files
			}
			want := own()
			expectReadersSay(t, dir, "every file is left as it is")
			status, said := complaints("set", dir, "towers/bow", "/name", `"Arrow"`)
			if status != statusDone || !strings.Contains(said, "every file is left as it is") || !maps.Equal(want, own()) {
				t.Errorf("set gave %d, and left %q: %s", status, own(), said)
			}
			sh(`grep -q '"arrow"' .towersmith-save-kept-*/1.old; ! git status --porcelain | grep towersmith`)
		})
	}
}
