package ui

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A navigation is the history of the files that have been selected, in order, for Back and Forward.
type navigation struct {
	doc   *document.Document
	files []string
	// at is the index of the present one.
	at            int
	back, forward *kit.Button
}

const mostVisits = 200

// navigationKey returns the key for Back, with -1, or for Forward. On macOS, Option and an arrow move by a word.
func navigationKey(by int) fyne.Shortcut {
	arrow, bracket := fyne.KeyRight, fyne.KeyRightBracket
	if by < 0 {
		arrow, bracket = fyne.KeyLeft, fyne.KeyLeftBracket
	}
	if runtime.GOOS == "darwin" {
		return kit.Control(bracket)
	}
	return &desktop.CustomShortcut{KeyName: arrow, Modifier: fyne.KeyModifierAlt}
}

func newNavigation(doc *document.Document) *navigation {
	t := &navigation{doc: doc}
	button := func(icon fyne.Resource, name string, by int) *kit.Button {
		b := kit.NewTool(icon, name, func() { t.step(by) })
		b.Tip = name + " (" + dialogs.KeysOf(navigationKey(by)) + ")"
		return b
	}
	t.back, t.forward = button(theme.NavigateBackIcon(), "Back", -1), button(theme.NavigateNextIcon(), "Forward", 1)
	doc.Subscribe(document.Redraw, t.follow)
	return t
}

// neighbour returns the index that Back, with -1, or Forward leads to, or -1. It passes over what has been deleted.
func (t *navigation) neighbour(by int) int {
	project := t.doc.Project()
	for i := t.at + by; i >= 0 && i < len(t.files); i += by {
		if file := t.files[i]; file != t.files[t.at] && (project.Record(file) != nil || project.Text(file) != nil) {
			return i
		}
	}
	return -1
}

// follow notes the selection. One that is new takes the place of the way forward.
func (t *navigation) follow() {
	if selected := t.doc.File(); len(t.files) == 0 || t.files[t.at] != selected {
		t.files = append(t.files[max(t.at+2-mostVisits, 0):min(t.at+1, len(t.files))], selected)
		t.at = len(t.files) - 1
	}
	for button, by := range map[*kit.Button]int{t.back: -1, t.forward: 1} {
		if leads := t.neighbour(by) >= 0; leads == button.Disabled() {
			button.SetEnabled(leads)
		}
	}
}

// latest lists the files up to the present one, each once, the latest first.
func (t *navigation) latest() (files []string) {
	for _, file := range slices.Backward(t.files[:min(t.at+1, len(t.files))]) {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// step goes back, with -1, or forward.
func (t *navigation) step(by int) {
	t.doc.TakeTyping()
	if i := t.neighbour(by); i >= 0 {
		t.at = i
		t.doc.Visit(t.files[i])
		kit.KeepFocus()
	}
}
