package workspace

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func filesOf(w *Workspace) fixture.Files {
	files := fixture.Files{}
	for _, file := range folder.Files(w.Project()) {
		files[file] = string(w.Project().Text(file))
	}
	return files
}

// expectFreshProblems compares the problem list with that of a workspace that has read the same texts anew.
func expectFreshProblems(t *testing.T, w *Workspace) {
	t.Helper()
	if fresh := newWorkspace(location{}, filesOf(w).Load(t)); !slices.Equal(w.Problems(), fresh.Problems()) {
		t.Fatalf("the problem list is not a fresh validation:\n%s", cmp.Diff(fresh.Problems(), w.Problems()))
	}
}

// lookOutside returns a function that takes in what is on disk, as the watcher would.
func lookOutside(t *testing.T, w *Workspace) func() {
	l, err := newFolderWatcher(w.Dir(), nil)
	must(t, err)
	must(t, l.events.Close()) // nothing waits for its events
	return func() {
		for _, file := range slices.Concat(folder.Files(w.Project()), w.Unsaved(), slices.Collect(maps.Keys(l.stamps))) {
			l.stamps[file] = nil
		}
		w.reload(l.scan(), preloaded{})
	}
}

func writeOutside(t *testing.T, w *Workspace, file, text string) {
	t.Helper()
	if text == "" {
		must(t, os.RemoveAll(w.onDisk(file)))
		return
	}
	must(t, os.MkdirAll(filepath.Dir(w.onDisk(file)), 0o700))
	must(t, os.WriteFile(w.onDisk(file), []byte(text), 0o600))
}

// A toy is a record as the model knows it: three numbers, or no file at all. A 0 is not written.
type toy struct {
	exists bool
	values [3]int
}

var (
	toyFiles  = []string{"towers/a.json", "towers/b.json", "towers/c.json"}
	toyFields = []string{"range", "cooldown", "damage"}
)

// text is the file, in a layout that only an exact editor keeps. Each record extends the one before.
func (r toy) text(file int) string {
	if !r.exists {
		return ""
	}
	damage, extends := "", []string{"", `"extends": "a",`, `"extends":"b" ,`}[file]
	if r.values[2] != 0 {
		damage = fmt.Sprintf(`, "damage": %d`, r.values[2])
	}
	return fmt.Sprintf("\ufeff// ё\r\n{%s\r\n\t\"components\": {\"weapon\": {\"range\":  %d, /* far */ \"cooldown\": %d, \"splash\": 1.50%s}}, // c\r\n}", extends, r.values[0], r.values[1], damage)
}

// mergeToys takes mine where they clash, unless theirsWin.
func mergeToys(base, mine, theirs toy, theirsWin bool) (merged toy, clash bool) {
	switch {
	case theirs == base || theirs == mine:
		return mine, false
	case mine == base:
		return theirs, false
	case (!base.exists || !mine.exists || !theirs.exists) && theirsWin:
		return theirs, true
	case !base.exists || !mine.exists || !theirs.exists:
		return mine, true
	}
	for i, value := range theirs.values {
		if value != base.values[i] && value != mine.values[i] {
			both := mine.values[i] != base.values[i]
			clash = clash || both
			if !both || theirsWin {
				mine.values[i] = value
			}
		}
	}
	return mine, clash
}

// A toyStep is a step of undo, for the files that it has.
type toyStep struct {
	outside       bool
	before, after map[int]toy
}

// A model is what a workspace should hold. seen is the disk as the editor last saw it, and base what its edits stand on.
type model struct {
	disk, seen, base, mine [3]toy
	done, undone           []toyStep
}

func (m *model) do(after map[int]toy) {
	s := toyStep{before: map[int]toy{}, after: map[int]toy{}}
	for f, r := range after {
		if r != m.mine[f] {
			s.before[f], s.after[f], m.mine[f] = m.mine[f], r, r
		}
	}
	if len(s.after) > 0 {
		m.done, m.undone = append(m.done, s), nil
	}
}

// settle merges what can be, and makes the next undo lead back from there.
func (m *model) settle() {
	for f := range m.mine {
		if merged, clash := mergeToys(m.base[f], m.mine[f], m.seen[f], false); !clash {
			m.base[f], m.mine[f] = m.seen[f], merged
		}
	}
	if len(m.done) == 0 {
		return
	}
	top := &m.done[len(m.done)-1]
	carried, outside := toyStep{top.outside, map[int]toy{}, map[int]toy{}}, toyStep{true, map[int]toy{}, map[int]toy{}}
	for f, after := range top.after {
		before, clash := mergeToys(after, top.before[f], m.mine[f], false)
		carried.before[f], carried.after[f] = before, m.mine[f]
		if clash || before == m.mine[f] && after != m.mine[f] && after != top.before[f] {
			outside.before[f], outside.after[f] = after, m.mine[f]
		}
	}
	if len(outside.after) > 0 {
		m.done = append(m.done, outside)
	} else {
		*top = carried
	}
}

func (m *model) undo() {
	if last := len(m.done) - 1; last >= 0 {
		for f, r := range m.done[last].before {
			m.mine[f] = r
		}
		m.done, m.undone = m.done[:last], append(m.undone, m.done[last])
	}
}

func (m *model) redo() {
	if last := len(m.undone) - 1; last >= 0 {
		s := toyStep{m.undone[last].outside, map[int]toy{}, map[int]toy{}}
		for f, after := range m.undone[last].after {
			s.before[f] = m.mine[f]
			m.mine[f], _ = mergeToys(m.undone[last].before[f], after, m.mine[f], false)
			s.after[f] = m.mine[f]
		}
		m.done, m.undone = append(m.done, s), m.undone[:last]
	}
}

func (m *model) save() (worked bool) {
	for {
		met := false
		for f, r := range m.disk {
			if m.mine[f] != m.base[f] && r != m.base[f] && r != m.mine[f] {
				m.seen[f], met = r, true
			}
		}
		if !met {
			break
		}
		m.settle()
		if m.seen != m.base {
			return false
		}
	}
	for f, r := range m.mine {
		if r != m.base[f] {
			m.disk[f], m.seen[f], m.base[f] = r, r, r
		}
	}
	return true
}

func (m *model) choose(theirsWin bool) {
	chosen := map[int]toy{}
	for f, theirs := range m.seen {
		if theirs != m.base[f] {
			chosen[f], _ = mergeToys(m.base[f], m.mine[f], theirs, theirsWin)
			m.mine[f], _ = mergeToys(m.base[f], m.mine[f], theirs, false)
			m.base[f] = theirs
		}
	}
	m.do(chosen)
}

func (m *model) expect(t *testing.T, w *Workspace, story []string) {
	t.Helper()
	var unsaved, clashing []string
	onDisk := fixture.Read(t, w.Dir())
	for f, file := range toyFiles {
		expectText(t, w, file, m.mine[f].text(f))
		if onDisk[file] != m.disk[f].text(f) {
			t.Errorf("on disk %s is %q, want %q", file, onDisk[file], m.disk[f].text(f))
		}
		if m.mine[f] != m.base[f] {
			unsaved = append(unsaved, file)
		}
		if m.seen[f] != m.base[f] {
			clashing = append(clashing, file)
		}
	}
	outside := len(m.done) > 0 && m.done[len(m.done)-1].outside
	if t.Failed() || !slices.Equal(w.Unsaved(), unsaved) || !slices.Equal(w.Clashing(), clashing) ||
		len(w.done) != len(m.done) || len(w.undone) != len(m.undone) || strings.HasPrefix(w.UndoLabel(), "Outside") != outside {
		t.Fatalf("unsaved %v, clashing %v, undo %q; the model is %+v, after:\n%s", w.Unsaved(), w.Clashing(), w.UndoLabel(), *m, strings.Join(story, "\n"))
	}
	expectFreshProblems(t, w)
}

// The designer and another program work on the same fields of the same records.
func TestEditsUndosSavesAndOutsideChangesFollowTheModel(t *testing.T) {
	merges, clashes := 0, 0
	for seed := range uint64(fixture.Rounds(20, 3)) {
		gen, first := rand.New(rand.NewPCG(seed, 7)), toy{true, [3]int{1, 1, 1}}
		all := [3]toy{first, first, first}
		m, files := &model{disk: all, seen: all, base: all, mine: all}, fixture.Files{}
		for f, file := range toyFiles {
			files[file] = first.text(f)
		}
		w := open(t, files)
		look := lookOutside(t, w)
		vary := func(r toy) (toy, int) {
			field := gen.IntN(3)
			if !r.exists || gen.IntN(10) == 0 {
				return map[bool]toy{false: first}[r.exists], -1
			}
			if r.values[field] = gen.IntN(6) - 1; r.values[field] == 0 && field != 2 { // -1 is an error
				r.values[field] = 9
			}
			return r, field
		}
		var story []string
		for range 80 {
			f, act := gen.IntN(3), gen.IntN(14)
			switch file := toyFiles[f]; {
			case act < 4:
				r, field := vary(m.mine[f])
				story = append(story, fmt.Sprint("edit ", file, r))
				change(t, w, "", func(e *edit.Edit) error {
					switch pointer := at("/components/weapon/" + toyFields[max(field, 0)]); {
					case !r.exists:
						e.Put(file, nil)
					case field < 0:
						e.Put(file, []byte(r.text(f)))
					case r.values[field] == 0:
						return e.Reset(file, pointer)
					default:
						return e.Set(file, pointer, fmt.Sprint(r.values[field]))
					}
					return nil
				})
				m.do(map[int]toy{f: r})
			case act < 6:
				story = append(story, "undo")
				w.Undo()
				m.undo()
			case act < 7:
				story = append(story, "redo")
				w.Redo()
				m.redo()
			case act < 10:
				m.disk[f], _ = vary(m.disk[f])
				story = append(story, fmt.Sprint("outside ", file, m.disk[f]))
				writeOutside(t, w, file, m.disk[f].text(f))
			case act < 12:
				story = append(story, "look")
				look()
				if m.disk[f] != m.seen[f] && m.mine[f] != m.base[f] {
					merges++
				}
				m.seen = m.disk
			case act < 13:
				story = append(story, "save")
				err := w.Save()
				if _, clashed := errors.AsType[*ClashError](err); m.save() != (err == nil) || err != nil && !clashed {
					t.Fatalf("Save gave %v after:\n%s", err, strings.Join(story, "\n"))
				}
			default:
				asked := w.Clashes()
				story, clashes = append(story, fmt.Sprint("choose theirs ", f == 0)), clashes+len(asked)
				for i := range asked {
					asked[i].TakeTheirs = f == 0
				}
				must(t, w.Settle(asked))
				m.choose(f == 0)
			}
			m.settle()
			m.expect(t, w, story)
		}
		for w.UndoLabel() != "" {
			w.Undo()
			m.undo()
			m.settle()
			m.expect(t, w, append(story, "undo all"))
		}
	}
	if least := fixture.Rounds(10, 1); merges < least || clashes < least {
		t.Errorf("there were only %d merges and %d clashes", merges, clashes)
	}
}

// The designer uses real commands on a made-up game, while another program rewrites
// its cards. The model is the texts at each step, but for the cards.
func TestUndoingEverythingRestoresEveryByteAndProblemsAreAlwaysFresh(t *testing.T) {
	for seed := range uint64(fixture.Rounds(5, 1)) {
		gen := fixture.NewGenerator(seed, 0.1)
		w := open(t, gen.Game())
		look, original := lookOutside(t, w), filesOf(w)
		past, future, cards := []fixture.Files{original}, []fixture.Files(nil), fixture.Files{}
		expected := func() fixture.Files {
			files := maps.Clone(past[len(past)-1])
			maps.Copy(files, cards)
			return files
		}
		for turn := range 40 {
			switch act := gen.IntN(10); {
			case act < 5:
				randomCommand(w, gen, turn)
				if !maps.Equal(filesOf(w), expected()) {
					past, future = append(past, filesOf(w)), nil
				}
			case act < 7 && len(past) > 1:
				w.Undo()
				past, future = past[:len(past)-1], append(future, past[len(past)-1])
			case act < 8 && len(future) > 0:
				w.Redo()
				past, future = append(past, future[len(future)-1]), future[:len(future)-1]
			case act < 9:
				cards["cards/c.json"] = gen.Record("cards/c.json")
				writeOutside(t, w, "cards/c.json", cards["cards/c.json"])
				look()
			default:
				must(t, w.Save())
				expectDisk(t, w, expected())
			}
			if diff := cmp.Diff(expected(), filesOf(w)); diff != "" {
				t.Fatalf("seed %d, turn %d:\n%s", seed, turn, diff)
			}
			expectFreshProblems(t, w)
		}
		for w.UndoLabel() != "" {
			w.Undo()
			expectFreshProblems(t, w)
		}
		past = past[:1]
		must(t, w.Save())
		expectDisk(t, w, expected())
	}
}

// randomCommand does one thing to a record that is no card. It may be refused, and then must change nothing.
func randomCommand(w *Workspace, gen fixture.Generator, turn int) {
	defer w.EndGesture()
	records := w.Project().Records(content.Towers, content.Enemies, content.Objects, content.Statuses, content.Stages)
	r := records[gen.IntN(len(records))]
	node := jsondoc.Parse(r.File(), w.Project().Text(r.File())).Root
	for depth := 1 + gen.IntN(5); depth > 0 && len(node.Children) > 0; depth-- {
		node = node.Children[gen.IntN(len(node.Children))]
	}
	values := []string{"-1", "0.5", "7", `"e"`, `"nobody"`, "null", "true", "{}"}
	switch act := gen.IntN(10); {
	case act == 0:
		_ = w.Do(deletion(r))
	case act == 1:
		_, _ = made(w, edit.Duplicate(w.Project(), r, "Copy"))
	case act == 2:
		_, _ = made(w, edit.MakeVariant(w.Project(), r, "Variant"))
	case node.Parent == nil:
	case act < 5:
		_ = w.Do(edit.Command{Label: "Remove", Do: func(e *edit.Edit) error { return e.Remove(r.File(), node.Pointer()) }})
	default:
		for range 1 + gen.IntN(3) {
			_ = w.Do(edit.Command{Label: "Type", Gesture: fmt.Sprint(turn), Do: setTo(r.File(), node.Pointer().String(), values[gen.IntN(len(values))])})
		}
		if act == 9 {
			w.CancelGesture()
		}
	}
}
