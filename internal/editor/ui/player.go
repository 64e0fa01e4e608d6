package ui

import (
	"os"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/link"
)

// A playerWindow is the current stage, played in a window of its own.
type playerWindow struct {
	*document.Document
	pane     *stagepane.Pane
	onNotice func()
	// window is nil while there is none.
	window  *link.Window
	feeding job.Latest
	// renames are those since it opened. It keeps no past to carry them through, so it keeps the old names.
	renames []*edit.Renaming
	// crash is how the last one ended, until the designer has read that.
	crash error
}

func newPlayerWindow(doc *document.Document, pane *stagepane.Pane, onNotice func()) *playerWindow {
	p := &playerWindow{Document: doc, pane: pane, onNotice: onNotice}
	doc.Subscribe(document.Renamed, func() { p.renames = append(p.renames, doc.Renamed) })
	doc.Subscribe(document.Content, p.feed)
	doc.Subscribe(document.Closed, p.close)
	return p
}

// open starts the player. A new one takes the place of the last, which
// brings it to the front, and is the cure for one that hangs.
func (p *playerWindow) open() {
	_, err := sim.Compile(p.Project(), p.Stage(), nil)
	if p.TellIfFailed("This stage can't be played yet", err) {
		return
	}
	path, err := os.Executable()
	if err == nil {
		path, err = link.FindPlayer(path)
	}
	if p.TellIfFailed("The player is missing", err) {
		return
	}
	p.close()
	var window *link.Window
	window, err = link.Open(path, p.Project(), p.Stage(), func(crash error) {
		if crash != nil { // a window that was closed may be so because the editor has ended
			job.Post(func() { p.noteCrash(window, crash) })
		}
	})
	p.window, p.renames = window, nil
	if p.TellIfFailed("The game can't be started", err) {
		return
	}
	if game := p.pane.Session(); game != nil && !game.Paused() { // two games would play their music over each other
		p.pane.TogglePause()
	}
}

// noteCrash puts up a notice, since a dialog would take the keyboard from a field.
func (p *playerWindow) noteCrash(window *link.Window, crash error) {
	if p.window == window {
		p.window, p.crash = nil, crash
		p.onNotice()
	}
}

func (p *playerWindow) tellOfCrash() {
	text := p.crash.Error()
	p.crash = nil
	p.onNotice()
	kit.Ask(p.Canvas(), "The game's window has crashed", kit.Column(8, kit.Paragraph(text), kit.NewNote("Your edits are safe.", 1)), nil,
		kit.Answer{Label: "Copy all", Do: kit.Then(func() { fyne.CurrentApp().Clipboard().SetContent(text) })}, kit.Answer{Label: "OK"})
}

// feed holds a half-typed number back, as the preview does.
func (p *playerWindow) feed() {
	p.feeding.Cancel()
	switch {
	case p.window == nil:
	case p.Typing():
		p.feeding.After(450*time.Millisecond, p.send)
	default:
		p.send()
	}
}

func (p *playerWindow) send() {
	if p.window != nil {
		p.window.Show(p.content())
	}
}

// content returns the project under the names that the window knows, but for any that has since been given to something else.
func (p *playerWindow) content() *content.Project {
	project := p.Project()
	for _, r := range slices.Backward(p.renames) {
		if earlier, err := r.Reverse().Apply(project); err == nil {
			project = earlier
		}
	}
	return project
}

func (p *playerWindow) close() {
	if p.window != nil {
		p.window.Close()
		p.window = nil
	}
}
