package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

// An outsider is another program that writes in a watched project.
type outsider struct {
	t     *testing.T
	w     *Workspace
	await func(path, want string)
	marks int
}

func watched(t *testing.T) (*Workspace, *outsider) {
	w := open(t, fixture.Towers())
	o := &outsider{t: t, w: w, await: watching(t, w)}
	o.settle()
	return w, o
}

func (o *outsider) write(path, text string) {
	must(o.t, os.MkdirAll(filepath.Dir(o.w.onDisk(path)), 0o700))
	must(o.t, os.WriteFile(o.w.onDisk(path), []byte(text), 0o600))
}

// settle waits until the watcher has seen all that has been written, by way of one more file.
func (o *outsider) settle() {
	o.marks++
	o.write("cards/mark.json", named(o.marks))
	o.await("cards/mark.json", named(o.marks))
}

func named(n int) string { return fmt.Sprintf(`{"name": "%d"}`, n) }

func TestRecordsFollowTheDisk(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the watcher many times")
	}
	w, o := watched(t)
	const deep, moved = "enemies/лес/wolf.json", "enemies/woods/wolf.json"
	for n, path := range []string{"project.json", frost, deep} {
		o.write(path, named(n))
		o.await(path, named(n))
	}
	for n := range 3 { // a watch on the file itself would be lost at the first
		o.write(frost+"~", named(n+5))
		must(t, os.Rename(w.onDisk(frost+"~"), w.onDisk(frost)))
		o.await(frost, named(n+5))
	}
	must(t, os.Rename(w.onDisk("enemies/лес"), w.onDisk("enemies/woods")))
	o.await(moved, named(2))
	expectText(t, w, deep, "")
	o.write(moved, named(3))
	o.await(moved, named(3))

	other, err := Open(w.Dir()) // as the set command does
	must(t, err)
	change(t, other, "", setTo(frost, "/name", `"Set"`))
	must(t, other.Save())
	o.await(frost, `{"name": "Set"}`)

	o.write(frost, `{"name": `)
	o.await(frost, `{"name": `)
	must(t, os.Remove(w.onDisk(arrow)))
	o.await(arrow, "")
	fresh, err := Open(w.Dir())
	must(t, err)
	if !slices.Equal(w.Problems(), fresh.Problems()) || len(w.Unsaved()) > 0 || w.UndoLabel() != "" {
		t.Errorf("problems %v, want %v; unsaved %v; undo %q", w.Problems(), fresh.Problems(), w.Unsaved(), w.UndoLabel())
	}
}

func TestWatchingSurvivesCheckouts(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the watcher many times")
	}
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("it needs git")
	}
	w, o := watched(t)
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com"}, args...)...)
		cmd.Dir, cmd.Env = w.Dir(), []string{"GIT_CONFIG_NOSYSTEM=1"}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %s", args, out)
		}
	}
	git("init", "-b", "old")
	git("add", ".")
	git("commit", "-m", "old")
	git("checkout", "-b", "new")
	git("mv", "towers", "objects")
	git("commit", "-m", "new")
	for range 2 {
		o.await("objects/frost.json", fixture.Towers()[frost])
		o.await(frost, "")
		git("checkout", "old")
		o.await(frost, fixture.Towers()[frost])
		git("checkout", "new")
	}
	git("checkout", "old")
	o.settle()
	o.write(frost, named(1))
	o.await(frost, named(1))
}

func TestABurstIsOneReloadAndOurOwnSaveIsNone(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the watcher many times")
	}
	defer func(was time.Duration) { debounce = was }(debounce)
	debounce = time.Second // no busy machine splits the burst
	w, o := watched(t)
	change(t, w, "", setTo(frost, "/name", `"Mine"`))
	must(t, w.Save())
	reloads, saved := 0, w.Project().Record(frost)
	w.Subscribe(func() { reloads++ })
	for n := range 30 {
		o.write(fmt.Sprintf("enemies/%d.json", n), named(n))
	}
	o.settle()
	if reloads != 1 || w.Project().Record("enemies/29") == nil || w.Project().Record(frost) != saved || w.UndoLabel() != "Change" {
		t.Errorf("%d reloads, and undo is %q", reloads, w.UndoLabel())
	}
}

func TestACheckoutIsWorkedOutInTheBackgroundAndKeepsAnEditMadeMeanwhile(t *testing.T) {
	allocations := func(edit bool) uint64 {
		w, posted := open(t, fixture.Towers()), make(chan func(), 1)
		l, err := newFolderWatcher(w.Dir(), folder.Files(w.Project()))
		must(t, err)
		defer l.events.Close()
		for n := range 300 {
			(&outsider{t: t, w: w}).write(fmt.Sprintf("enemies/%d.json", n), `{"components": {"health": {"max": 5}, "walker": {"speed": 1}}}`)
		}
		w.reloadInBackground(l.scan(), func(adopt func()) { posted <- adopt })
		adopt := <-posted
		if edit {
			change(t, w, "", setTo(frost, "/name", `"Mine"`))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		adopt()
		runtime.ReadMemStats(&after)
		if w.Project().Record("enemies/299") == nil || (w.Project().Record(frost).Name() == "Mine") != edit {
			t.Errorf("with an edit %v, the checkout or the edit is missing", edit)
		}
		return after.Mallocs - before.Mallocs
	}
	if aside, again := allocations(false), allocations(true); aside > again/2 {
		t.Errorf("taking it in allocates %d times, and %d when it is worked out again", aside, again)
	}
}

func TestALateScanDoesNotTakeBackASave(t *testing.T) {
	w, posted := open(t, fixture.Towers()), make(chan func(), 16)
	stop, err := w.Watch(func(adopt func()) { posted <- adopt })
	must(t, err)
	defer stop()
	late := <-posted
	change(t, w, "", setTo(frost, "/name", `"Mine"`))
	must(t, w.Save())
	w.Subscribe(func() { t.Error("our own save was a reload") })
	late()
	(<-posted)()
}

// A file's other name is outside every watched folder, so only polling could find this write.
func TestAnIdleWatcherDoesNotPoll(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the watcher many times")
	}
	if runtime.GOOS != "linux" {
		t.Skip("other systems report writes by any name")
	}
	w, posted, alias := open(t, fixture.Towers()), make(chan func(), 16), filepath.Join(t.TempDir(), "alias")
	must(t, os.Link(w.onDisk(frost), alias))
	stop, err := w.Watch(func(adopt func()) { posted <- adopt })
	must(t, err)
	defer stop()
	<-posted
	must(t, os.WriteFile(alias, []byte(named(1)), 0o600))
	must(t, os.WriteFile(w.onDisk("notes.txt"), nil, 0o600))
	select {
	case <-posted:
		t.Error("the folder was read with no cause")
	case <-time.After(5 * debounce):
	}
}

func TestWatchingSurvivesTheProjectsFolderBeingReplaced(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the watcher many times")
	}
	for name, away := range map[string]func(dir string) error{
		"removed":       os.RemoveAll,
		"renamed":       func(dir string) error { return os.Rename(dir, filepath.Join(t.TempDir(), "old")) },
		"cloned afresh": func(dir string) error { return os.Rename(filepath.Dir(dir), filepath.Join(t.TempDir(), "old")) },
	} {
		if runtime.GOOS != "linux" && name != "removed" {
			continue // Windows won't rename a watched folder, and only on Linux are those around it watched
		}
		t.Run(name, func(t *testing.T) {
			dir, files := filepath.Join(t.TempDir(), "repository", "game"), fixture.Towers()
			must(t, os.CopyFS(dir, files.FS()))
			w, err := Open(dir)
			must(t, err)
			o := &outsider{t: t, w: w, await: watching(t, w)}
			o.settle()
			change(t, w, "", setTo(arrow, "/mystery", "2"))
			for n, pause := range []time.Duration{0, 3 * debounce} {
				must(t, away(dir))
				time.Sleep(pause) // the folder is found missing
				files[frost] = named(n)
				must(t, os.CopyFS(dir, files.FS()))
				o.await(frost, named(n))
				o.write(frost, named(n+5))
				o.await(frost, named(n+5))
			}
			o.settle()
			if !slices.Equal(w.Unsaved(), []string{arrow}) || len(w.Clashing()) > 0 {
				t.Errorf("unsaved %v, clashing %v", w.Unsaved(), w.Clashing())
			}
		})
	}
}

func TestATeamsComponentsReload(t *testing.T) {
	w, o := watched(t)
	const file = "components/loot.json"
	o.write(frost, `{"extends": "arrow", "components": {"loot": {"gems": 2}}}`)
	for _, kind := range []string{"integer", "string"} {
		text := `{"title": "Loot", "type": "object", "properties": {"gems": {"title": "Gems", "type": "` + kind + `"}}}`
		o.write(file, text)
		o.await(file, text)
		expectFreshProblems(t, w)
		if blamed := slices.ContainsFunc(w.Problems(), func(p content.Problem) bool { return p.File == frost }); blamed != (kind == "string") {
			t.Errorf("with gems of type %s: %v", kind, w.Problems())
		}
	}
	must(t, os.Remove(w.onDisk(file)))
	o.await(file, "")
}

func TestTheWatcherMergesIntoUnsavedEdits(t *testing.T) {
	w, o := watched(t)
	change(t, w, "typing", setTo(arrow, "/mystery", "2"))
	theirs := strings.Replace(fixture.Towers()[arrow], "10", "11", 1)
	o.write(arrow, theirs)
	o.await(arrow, strings.Replace(theirs, `"mystery": 1`, `"mystery": 2`, 1))
	if step, _ := w.Undo(); step.Label != "Change" || len(w.Unsaved()) > 0 {
		t.Errorf("undid %q, and unsaved are %v", step.Label, w.Unsaved())
	}
	expectText(t, w, arrow, theirs)
}

func TestUndoTakesBackAnOutsideChangeOnlyAsAVisibleEdit(t *testing.T) {
	w, o := watched(t)
	change(t, w, "", setTo(frost, "/extends", `"mine"`))
	must(t, w.Save())
	o.write(frost, named(1))
	o.await(frost, named(1))
	if step, _ := w.Undo(); step.Label != "Outside change to "+frost || !w.IsUnsaved(frost) {
		t.Errorf("undid %q, and unsaved are %v", step.Label, w.Unsaved())
	}
	w.Undo()
	if !w.IsUnsaved(frost) {
		t.Error("the first text passes for saved")
	}
	w.Redo()
	w.Redo()
	if w.IsUnsaved(frost) {
		t.Error("redo did not come back to what is on disk")
	}
}

func TestADragGoesOnThroughAnOutsideChange(t *testing.T) {
	w, o := watched(t)
	change(t, w, "", setTo(arrow, "/mystery", "2"))
	must(t, w.Save())
	change(t, w, "drag", setTo(frost, "/extends", jsondoc.Quote("a")))
	o.write(arrow, named(1))
	o.await(arrow, named(1))
	change(t, w, "drag", setTo(frost, "/extends", jsondoc.Quote("b")))
	expectText(t, w, arrow, named(1))
	w.CancelGesture()
	expectText(t, w, frost, fixture.Towers()[frost])
	expectText(t, w, arrow, named(1))
	if len(w.Unsaved()) > 0 || w.UndoLabel() != "Outside change to "+arrow {
		t.Errorf("unsaved %v, undo %q", w.Unsaved(), w.UndoLabel())
	}
}

// watching returns a function that takes in what the watcher posts, until the project has a file.
func watching(t *testing.T, w *Workspace) func(path, want string) {
	posted := make(chan func(), 16)
	stop, err := w.Watch(func(adopt func()) { posted <- adopt })
	must(t, err)
	t.Cleanup(stop)
	return func(path, want string) {
		t.Helper()
		for string(w.Project().Text(path)) != want {
			select {
			case adopt := <-posted:
				adopt()
			case <-time.After(30 * time.Second):
				t.Fatalf("%s was not reloaded", path)
			}
		}
	}
}

func TestImagesReloadButNeverHalfWritten(t *testing.T) {
	w := open(t, fixture.Towers())
	await := watching(t, w)
	const hero = "art/units/hero.png"
	must(t, os.MkdirAll(filepath.Dir(w.onDisk(hero)), 0o700))
	must(t, os.WriteFile(w.onDisk(hero), []byte(fixture.Sheet(0)), 0o600))
	await(hero, fixture.Sheet(0))

	must(t, os.WriteFile(w.onDisk(hero), []byte(fixture.Sheet(10)[:300]), 0o600))
	must(t, os.WriteFile(w.onDisk("art/later.png"), []byte(fixture.Sheet(1)), 0o600))
	await("art/later.png", fixture.Sheet(1))
	expectText(t, w, hero, fixture.Sheet(0))

	must(t, os.WriteFile(w.onDisk("art/units/.tmp"), []byte(fixture.Sheet(20)), 0o600))
	must(t, os.Rename(w.onDisk("art/units/.tmp"), w.onDisk(hero)))
	await(hero, fixture.Sheet(20))
	must(t, os.Remove(w.onDisk(hero)))
	await(hero, "")
	if len(w.Unsaved()) > 0 {
		t.Errorf("unsaved: %v", w.Unsaved())
	}
}

func TestSoundsReloadButNeverHalfWritten(t *testing.T) {
	w := open(t, fixture.Towers())
	await := watching(t, w)
	const twang = "sounds/bows/twang.wav"
	low, high := soundtest.Beep(220, 0.1), soundtest.Beep(880, 0.1)
	must(t, os.MkdirAll(filepath.Dir(w.onDisk(twang)), 0o700))
	must(t, os.WriteFile(w.onDisk(twang), []byte(low), 0o600))
	await(twang, low)

	must(t, os.WriteFile(w.onDisk(twang), []byte(high[:300]), 0o600))
	must(t, os.WriteFile(w.onDisk("sounds/later.wav"), []byte(low), 0o600))
	await("sounds/later.wav", low)
	expectText(t, w, twang, low)

	must(t, os.WriteFile(w.onDisk(twang), []byte(high), 0o600))
	await(twang, high)
	must(t, os.Remove(w.onDisk(twang)))
	await(twang, "")
}
