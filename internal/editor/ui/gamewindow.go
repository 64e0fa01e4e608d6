package ui

import (
	"os"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/link"
)

// A gameWindow is the desk's game in a window of its own.
type gameWindow struct {
	// player is nil while there is none.
	player *link.Window
	// feeding gives it the next content, once the typing has paused.
	feeding *time.Timer
	// crash is how the last one ended, until the designer has read that.
	crash error
}

// playInWindow starts the current stage in the player. A new one takes the place
// of the last, which brings it to the front, and is the cure for one that hangs.
func (d *desk) playInWindow() {
	e := d.editor
	if _, err := sim.Compile(d.Project(), d.pane.Stage(), nil); e.tellIfFailed("This stage can't be played yet", err) {
		return
	}
	path, err := os.Executable()
	if err == nil {
		path, err = link.FindPlayer(path)
	}
	if e.tellIfFailed("The player is missing", err) {
		return
	}
	d.closeGameWindow()
	var player *link.Window
	player, err = link.Open(path, d.Project(), d.pane.Stage(), func(crash error) {
		if crash != nil { // a window that was closed may be so because the editor has ended
			fyne.Do(func() { d.noteCrash(player, crash) })
		}
	})
	d.player = player
	if e.tellIfFailed("The game can't be started", err) {
		return
	}
	if game := d.pane.Session(); game != nil && !game.Paused() { // two games would play their music over each other
		d.pane.TogglePause()
	}
}

// noteCrash puts up a notice, since a dialog would take the keyboard from a field.
func (d *desk) noteCrash(player *link.Window, crash error) {
	if d.player == player {
		d.player, d.crash = nil, crash
		d.editor.showNotices()
	}
}

func (d *desk) tellOfCrash() {
	e, crash := d.editor, d.crash
	d.crash = nil
	e.showNotices()
	kit.Ask(e.canvas(), "The game's window has crashed", kit.Column(8, kit.Paragraph(crash.Error()), kit.NewNote("Your edits are safe.", 1)), nil,
		kit.Answer{Label: "Copy all", Do: kit.Then(func() { e.app.Clipboard().SetContent(crash.Error()) })}, kit.Answer{Label: "OK"})
}

// feedGameWindow holds a half-typed number back, as the preview does.
func (d *desk) feedGameWindow() {
	if d.feeding != nil {
		d.feeding.Stop()
	}
	feed := func() {
		if d.player != nil {
			d.player.Show(d.Project())
		}
	}
	if d.player != nil && d.Typing() {
		d.feeding = time.AfterFunc(450*time.Millisecond, func() { fyne.Do(feed) })
	} else {
		feed()
	}
}

func (d *desk) closeGameWindow() {
	if d.player != nil {
		d.player.Close()
		d.player = nil
	}
}
