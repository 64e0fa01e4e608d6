package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func guarded(t *testing.T, files fixture.Files) (*Workspace, recovery.Store) {
	store := recovery.Store(t.TempDir())
	return reopen(t, recovery.Origin{Dir: files.Write(t)}, store), store
}

// reopen starts an editor. One that ends with EndSafeguard and unsaved edits is as one that crashed.
func reopen(t *testing.T, origin recovery.Origin, store recovery.Store) *Workspace {
	t.Helper()
	w, err := OpenOrigin(origin)
	must(t, err)
	w.Safeguard(store, func(err error) { t.Error(err) })
	t.Cleanup(w.EndSafeguard)
	return w
}

func restart(t *testing.T, w *Workspace) *Workspace {
	t.Helper()
	w.EndSafeguard()
	return reopen(t, w.Origin(), w.store)
}

func recoverOnly(t *testing.T, w *Workspace) {
	t.Helper()
	drafts := w.Drafts()
	if len(drafts) != 1 {
		t.Fatalf("%d drafts are on offer", len(drafts))
	}
	_, err := w.Recover(drafts[0])
	must(t, err)
}

func versionsOf(t *testing.T, w *Workspace, file string) (texts []string) {
	t.Helper()
	for _, version := range w.LocalHistory()()[file] {
		text, err := version.Text()
		must(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func TestEveryKindOfUnsavedEditIsOfferedBackAfterACrash(t *testing.T) {
	for _, origin := range []recovery.Origin{{Dir: fort().Write(t)}, {Template: folder.DefaultTemplate}} {
		w := reopen(t, origin, recovery.Store(t.TempDir()))
		original := filesOf(w)
		_, err := made(w, edit.Create(w.Project(), content.Cards, "Новая"))
		must(t, err)
		must(t, w.Do(deletion(w.Project().Records(content.Enemies)[0])))
		put(t, w, "art/large.png", fixture.Sheet(3)+strings.Repeat("\x00", 1<<20))
		put(t, w, "cards/broken.json", "{\"name\": \xff")
		change(t, w, "still typing", setTo(content.ProjectFile, "/name", `"Half a na"`))
		edited, unsaved := filesOf(w), w.Unsaved()

		w = restart(t, restart(t, w)) // the first offer gets no answer
		recoverOnly(t, w)
		w = restart(t, w) // and it crashes again
		recoverOnly(t, w)
		if diff := cmp.Diff(edited, filesOf(w)); diff != "" || !slices.Equal(w.Unsaved(), unsaved) || len(w.Drafts()) > 0 {
			t.Errorf("%v: unsaved are %v\n%s", origin, w.Unsaved(), diff)
		}
		if origin.Dir != "" {
			expectDisk(t, w, fort())
		}
		w.Undo()
		if cmp.Diff(original, filesOf(w)) != "" {
			t.Error("restoring was not one step")
		}
	}
}

func TestRecoveredEditsMergeWithWhatChangedSinceTheCrash(t *testing.T) {
	w, _ := guarded(t, fort())
	put(t, w, cannon, cannonWith("10", "12"))
	put(t, w, "enemies/orc.json", `{"name": "Mine"}`)
	writeOutside(t, w, cannon, cannonWith("3.0", "5"))
	writeOutside(t, w, "enemies/orc.json", `{"name": "Theirs", "notes": "new"}`)
	w = restart(t, w)
	change(t, w, "", setTo(cannon, "/name", `"Later"`))
	recoverOnly(t, w)
	expectText(t, w, cannon, cannonWith("10", "12", "3.0", "5", "Cannon", "Later"))

	w = restart(t, w) // the clash is still to be settled after another crash
	recoverOnly(t, w)
	asked := w.Clashes()
	if _, clashed := errors.AsType[*ClashError](w.Save()); !clashed || len(asked) != 1 || fmt.Sprint(asked[0].Mine, asked[0].Theirs) != "[Mine] [Theirs]" {
		t.Fatalf("asked %+v", asked)
	}
	must(t, w.Settle(asked))
	expectText(t, w, "enemies/orc.json", `{"name": "Mine", "notes": "new"}`)
}

func TestNothingIsOfferedOnceItIsSavedUndoneOrGivenUp(t *testing.T) {
	for name, end := range map[string]func(*Workspace){
		"saved": func(w *Workspace) {
			if err := w.Save(); errors.Is(err, ErrNoFolder) {
				must(t, w.SaveIn(filepath.Join(t.TempDir(), "new")))
			}
		},
		"undone":   func(w *Workspace) { w.Undo() },
		"given up": (*Workspace).GiveUp,
		"discarded": func(w *Workspace) {
			w = restart(t, w)
			must(t, Discard(w.store, w.Drafts()[0]))
		},
	} {
		for _, origin := range []recovery.Origin{{Dir: fort().Write(t)}, {Template: folder.DefaultTemplate}} {
			w := reopen(t, origin, recovery.Store(t.TempDir()))
			change(t, w, "", setTo(content.ProjectFile, "/name", `"Mine"`))
			edited := filesOf(w)[content.ProjectFile]
			must(t, w.writer.Flush())
			end(w)
			w = restart(t, w)
			if drafts, err := w.store.Drafts(); len(drafts) > 0 || err != nil {
				t.Errorf("%s, %v: %d drafts, %v", name, origin, len(drafts), err)
			}
			if origin.Dir != "" && name != "undone" && !slices.Contains(versionsOf(t, w, content.ProjectFile), edited) {
				t.Errorf("%s: the edit is not in local history", name)
			}
		}
	}
}

func TestEditsAfterATemplatesFirstSaveAreJournalledForItsFolder(t *testing.T) {
	w := reopen(t, recovery.Origin{Template: folder.DefaultTemplate}, recovery.Store(t.TempDir()))
	must(t, w.SaveIn(filepath.Join(t.TempDir(), "new")))
	put(t, w, cannon, cannonText)
	w = restart(t, w)
	recoverOnly(t, w)
	expectText(t, w, cannon, cannonText)
}

func TestASecondEditorIsToldOfTheFirstAndLeavesItsJournalAlone(t *testing.T) {
	first, store := guarded(t, fort())
	put(t, first, cannon, cannonWith("10", "12"))
	must(t, first.writer.Flush())
	other := first.Origin()
	if link := filepath.Join(t.TempDir(), "link"); os.Symlink(first.Dir(), link) == nil {
		other.Dir = link
	}
	second := reopen(t, other, store)
	if first.Shared() || !second.Shared() || len(second.Drafts()) > 0 || reopen(t, recovery.Origin{Dir: fort().Write(t)}, store).Shared() {
		t.Fatalf("told: %v and %v; the second is offered %d drafts", first.Shared(), second.Shared(), len(second.Drafts()))
	}
	put(t, second, cannon, cannonWith("3.0", "5"))
	must(t, second.Save())
	second.EndSafeguard()
	if first = restart(t, first); first.Shared() {
		t.Error("an editor that has ended still counts")
	}
	recoverOnly(t, first)
	expectText(t, first, cannon, cannonWith("10", "12", "3.0", "5"))
}

func TestAJournalNamesNoFileOutsideItsProject(t *testing.T) {
	w, store := guarded(t, fort())
	for _, path := range []string{"../x.json", "towers/../../x.json", ".git/config", "/x.json"} {
		journal, _, err := store.Begin(w.Origin())
		must(t, err)
		must(t, errors.Join(journal.Write("Fort", []recovery.Change{{Path: path, After: []byte("{}")}}), journal.Close()))
	}
	for _, draft := range w.Drafts() {
		if _, err := w.Recover(draft); err == nil || len(w.saved) > 0 {
			t.Errorf("%s was taken", draft.Edits[0].Path)
		}
	}
	if len(w.Drafts()) != 4 {
		t.Error("a draft that was refused is gone")
	}
}

func TestLocalHistoryRestoresWhateverReplacedOrDeletedARecord(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	store, err := recovery.UsersStore()
	must(t, err)
	dir := fort().Write(t)
	command := func(damage string) {
		w, err := Open(dir)
		must(t, err)
		put(t, w, cannon, cannonWith("10", damage))
		must(t, w.Save())
	}
	command("11")
	if len(fixture.Read(t, home)) > 0 {
		t.Fatal("a command keeps history of a project that no editor has opened")
	}
	w := reopen(t, recovery.Origin{Dir: dir}, store)
	look := lookOutside(t, w)
	put(t, w, cannon, cannonWith("10", "12"))
	must(t, w.Save())
	writeOutside(t, w, cannon, cannonWith("10", "13"))
	look()
	command("14")
	look()
	w.EndSafeguard()
	command("15")
	w = restart(t, w)
	must(t, w.Do(deletion(w.Project().Record(cannon))))
	must(t, w.Save())

	w = restart(t, w)
	var want []string
	for damage := 15; damage > 10; damage-- {
		want = append(want, cannonWith("10", fmt.Sprint(damage)))
	}
	if diff := cmp.Diff(want, versionsOf(t, w, cannon)); diff != "" {
		t.Fatal(diff)
	}
	if told := DescribeRestore(w.Project(), cannon, []byte(want[0])); told[0] != "Cannon comes back." {
		t.Errorf("it tells %q", told)
	}
	must(t, w.Restore(cannon, []byte(want[0])))
	if told := DescribeRestore(w.Project(), cannon, []byte(want[3])); !slices.Equal(told, []string{"Weapon › Damage: 15 becomes 12 per hit"}) {
		t.Errorf("it tells %q", told)
	}
	must(t, w.Restore(cannon, []byte(want[3])))
	expectText(t, w, cannon, want[3])
	w.Undo()
	expectText(t, w, cannon, want[0])
	w.Undo()
	put(t, w, "enemies/cannon.json", "{}")
	if err := w.Restore(cannon, []byte(want[0])); err == nil || !strings.Contains(err.Error(), "enemies/cannon.json") {
		t.Errorf("restoring over a taken id gave %v", err)
	}
}

func TestADesignersComponentIsJournalledSavedAndKeptInLocalHistory(t *testing.T) {
	const file, text = "components/thorns.json", `{"title": "Thorns", "type": "object", "x-gives": {}}`
	w, _ := guarded(t, fixture.Files{})
	put(t, w, file, text)
	w = restart(t, w)
	recoverOnly(t, w)
	must(t, w.Save())
	must(t, w.Do(deletion(w.Project().Record(file))))
	must(t, w.Save())
	versions := versionsOf(t, w, file)
	if !slices.Equal(versions, []string{text}) || w.Project().Record(file) != nil {
		t.Fatalf("the earlier versions are %q", versions)
	}
	must(t, w.Restore(file, []byte(versions[0])))
	if r := w.Project().Record(file); r == nil || r.Name() != "Thorns" {
		t.Errorf("%v has come back", r)
	}
}
