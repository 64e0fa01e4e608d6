package ui

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// testApp returns an app on which modal work is waited for.
func testApp(t testing.TB) fyne.App {
	was := modal.Patience
	modal.Patience = time.Hour
	t.Cleanup(func() { modal.Patience = was })
	return test.NewTempApp(t)
}

// listening, if set, gets what is posted.
var listening atomic.Pointer[chan func()]

// Only the test's goroutine may touch a widget. Fyne's test driver has no thread of its own, and would run what a goroutine posts on
// that goroutine. So that is dropped unless a test is listening, also between two tests, when the first one's work may still end.
func init() {
	job.Post = func(do func()) {
		if posted := listening.Load(); posted != nil {
			*posted <- do
		}
	}
}

const armed = `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`

// A harness is an editor on a project, which keeps its copies in a store of the test's.
type harness struct {
	*Editor
	t testing.TB
}

func twoTowers(t testing.TB) string {
	return fixture.Files{"towers/a.json": armed, "towers/b.json": armed, "stages/s.json": `{"size": [4, 4]}`}.Write(t)
}

func openEditor(t testing.TB, dir string, store recovery.Store) harness {
	project, err := workspace.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	e := New(testApp(t), project)
	e.bench.stopWatching() // a test takes in outside changes by itself
	e.bench.stopWatching = func() {}
	e.store = store
	e.protect()
	t.Cleanup(e.bench.close)
	return harness{e, t}
}

func (s harness) widget(name string) fyne.CanvasObject {
	s.t.Helper()
	top := s.canvas().Overlays().Top()
	if top == nil {
		top = s.canvas().Content()
	}
	for _, o := range test.LaidOutObjects(top) {
		if named, ok := o.(kit.Named); ok && named.Name() == name && o.Visible() {
			return o
		}
	}
	s.t.Fatalf("there is no %s", name)
	return nil
}

func (s harness) press(names ...string) {
	s.t.Helper()
	for _, name := range names {
		s.widget(name).(fyne.Tappable).Tapped(&fyne.PointEvent{})
	}
}

// typeInto sends keys to whatever has the keyboard, as the real driver does, and presses no Enter.
func (s harness) typeInto(name, text string) {
	s.t.Helper()
	s.canvas().Focus(s.widget(name).(fyne.Focusable))
	s.typeText(text)
}

func (s harness) hasTyped() bool {
	return strings.Contains(string(s.bench.Project().Text("towers/a.json")), "77")
}

func (s harness) hit(keys ...fyne.KeyName) {
	for _, key := range keys {
		if focused := s.canvas().Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			s.typedKey(&fyne.KeyEvent{Name: key})
		}
	}
}

func (s harness) typeText(text string) {
	for _, r := range text {
		s.canvas().Focused().TypedRune(r)
	}
}

func (s harness) focusedName() string {
	if named, ok := s.canvas().Focused().(kit.Named); ok {
		return named.Name()
	}
	return ""
}
