package disk_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// guarded returns a project with a repository in it and a file beside it, and links to both.
func guarded(t *testing.T, files fixture.Files) (dir string, expectSpared func()) {
	t.Helper()
	maps.Copy(files, fixture.Files{".git/config": "mine", ".git/hooks/.keep": "", "sub/.git/config": "mine", "towers/a.json": "{}", "towers/z.json": "z"})
	dir = files.Write(t)
	around := filepath.Dir(dir)
	must(t, os.WriteFile(filepath.Join(around, "config"), []byte("mine"), 0o666))
	for link, target := range map[string]string{"up": "..", "far": around, "repo": ".git", "one.json": ".git/config", "round": "round"} {
		if os.Symlink(target, filepath.Join(dir, link)) != nil {
			t.Skip("no links here")
		}
	}
	spared := func() tree {
		all := treeOf(t, around)
		maps.DeleteFunc(all, func(path, _ string) bool {
			return strings.Contains(path, disk.WorkFolder) || strings.HasPrefix(path, "game/") && !strings.Contains(strings.ToLower(path), ".git")
		})
		return all
	}
	before := spared()
	return dir, func() {
		t.Helper()
		if after := spared(); !maps.Equal(before, after) {
			t.Errorf("it was %q\nand is %q", before, after)
		}
	}
}

var forbidden = []string{
	"../config", "../new", "towers/../../config", "up/config", "up/new", "far/config", "far/new", "round/new",
	".git/config", ".git/hooks/pre-commit", "sub/.git/config", "repo/config", "repo/hooks/pre-commit",
	".GIT/config", ".git./config", ".git /config", ".g\u200cit/config", ".git::$INDEX_ALLOCATION/config", "GIT~1/config", ".hg/hgrc",
	disk.WorkFolder + "/plan", "", ".",
}

func TestNoPathOrLinkLeadsACommitOutsideOrIntoGit(t *testing.T) {
	dir, expectSpared := guarded(t, fixture.Files{})
	folder, err := disk.Take(dir)
	must(t, err)
	defer folder.Close()
	for _, path := range append(forbidden, filepath.ToSlash(filepath.Join(dir, "../config"))) {
		for _, change := range []disk.Change{{Path: path, Text: []byte("x")}, {Path: path}, {Path: "towers/b.json", Text: []byte("x"), From: path}} {
			if err := folder.Commit([]disk.Change{change}); err == nil && path != "" {
				t.Errorf("%q was accepted", change)
			}
		}
		if text, err := folder.Read(path, 100); err == nil {
			t.Errorf("%q was read: %q", path, text)
		}
	}
	if err := folder.Commit([]disk.Change{{Path: "one.json", Text: []byte("x")}}); err == nil {
		t.Error("a link into .git was written through")
	}
	expectSpared()
}

func sum(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func line(path, before, after string) string {
	return fmt.Sprintf(`{"name": "towers/a.json", "path": %+q, "before": %q, "after": %q}`+"\n", path, before, after)
}

// unfinished is a last step that was never done, so that those before it are taken back.
var unfinished = line("towers/z.json", sum("z"), "")

func TestARecordThatCameWithAProjectCantWriteOutsideOrIntoGit(t *testing.T) {
	disk.SkipSyncs(t)
	const work = disk.WorkFolder + "/"
	plans := map[string]string{"rubbish": "\x00[[[", "cut short": `{"path": "tow`}
	for _, path := range append(forbidden, "one.json")[fixture.Rounds(0, len(forbidden)-1):] {
		plans["replace "+path] = line(path, sum("planted"), sum("mine")) + unfinished
		plans["make "+path] = line(path, sum("planted"), "") + unfinished
		plans["delete "+path] = line(path, "", sum("mine")) + unfinished
	}
	plans["through a link of its own"] = line("door/hooks/pre-commit", sum("planted"), "") + line("door", "link:.git", "") + unfinished
	plans["a whole folder"] = unfinished + unfinished + line("nest", "folder", "") + unfinished
	for name, plan := range plans {
		t.Run(name, func(t *testing.T) {
			dir, expectSpared := guarded(t, fixture.Files{work + "plan": plan, work + "0.old": "planted", work + "2.old/.git/config": "planted"})
			must(t, os.Symlink(".git", filepath.Join(dir, work+"1.old")))
			w := reopen(t, dir)
			expectSpared()
			must(t, put(w, map[string]string{"towers/a.json": named("new")}))
			must(t, w.Save())
			expectSpared()
			if left := treeOf(t, dir)[disk.WorkFolder]; left != "" {
				t.Error("the record outlasted a save")
			}
		})
	}
	t.Run("but the same record works on a file of the project", func(t *testing.T) {
		dir, _ := guarded(t, fixture.Files{work + "plan": line("towers/a.json", sum("planted"), sum("{}")) + unfinished, work + "0.old": "planted"})
		if text := reopen(t, dir).Project().Text("towers/a.json"); string(text) != "planted" {
			t.Errorf("it is %s", text)
		}
	})
}

func TestAWorkFolderThatIsALinkIsNotFollowed(t *testing.T) {
	for _, target := range []string{".git", "..", "towers", "nowhere"} {
		dir, expectSpared := guarded(t, fixture.Files{".git/plan": "", "towers/plan": ""})
		must(t, os.Symlink(target, filepath.Join(dir, disk.WorkFolder)))
		w := reopen(t, dir)
		must(t, put(w, map[string]string{"towers/b.json": "{}"}))
		must(t, w.Save())
		expectSpared()
		if now := treeOf(t, dir); now["towers/plan"] == "" || now["towers/a.json"] == "" || now[disk.WorkFolder] != "" {
			t.Errorf("with a link to %s, the project is %q", target, now)
		}
	}
}

func TestNoLinkLeadsAReaderOutsideOrIntoGit(t *testing.T) {
	dir, _ := guarded(t, fixture.Files{})
	must(t, os.Symlink("towers/a.json", filepath.Join(dir, "near.json")))
	folder, err := disk.Hold(dir)
	must(t, err)
	defer folder.Close()
	files := folder.FS()
	if text, err := fs.ReadFile(files, "near.json"); string(text) != "{}" {
		t.Errorf("a link within the project gave %q, %v", text, err)
	}
	for _, path := range append(forbidden, "one.json") {
		if text, err := fs.ReadFile(files, path); err == nil {
			t.Errorf("%q was read: %q", path, text)
		}
	}
	for _, path := range []string{"up", "far", "repo"} {
		if entries, err := fs.ReadDir(files, path); err == nil {
			t.Errorf("%q was listed: %v", path, entries)
		}
	}
}
