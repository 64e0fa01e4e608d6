package ui

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// editPause is how long after the last edit the playtests run.
const editPause = 1200 * time.Millisecond

// playtests is the button beside the tabs that tells how they stand.
type playtests struct {
	playtest.Watcher
	bottom *bottom
	button *kit.Button
	mark   *kit.Picture
	tally  *kit.Text
	// listed holds the failures that the panels were last given.
	listed []content.Problem
}

func newPlaytests(b *bottom) *playtests {
	p := &playtests{bottom: b, mark: kit.NewPicture(15), tally: kit.NewNote("", 1)}
	p.Watcher = playtest.Watcher{Post: b.Post, OnChange: p.changed, Pause: editPause, Jobs: func() int { return max(playtest.Cores()-1, 1) }}
	p.tally.Align = fyne.TextAlignTrailing
	p.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(5, 0, kit.Row(5, 0, p.tally, p.mark))), p.offer)
	p.button.ID = "Playtests status"
	return p
}

// Problems returns those of the content, and then the playtests' failures.
func (d *desk) Problems() []content.Problem {
	p := d.bottom.playtests
	p.Show(d.Project())
	p.showTally()
	p.listed = p.Problems()
	return slices.Concat(d.Workspace.Problems(), p.listed)
}

// changed leaves the stage pane alone, where a drag may be under way.
func (p *playtests) changed() {
	p.showTally()
	if slices.Equal(p.listed, p.Problems()) {
		return
	}
	d := p.bottom.desk
	all := d.Problems()
	d.showSelection(form.IndexProblems(all))
	d.bottom.show(all)
}

func (p *playtests) showTally() {
	t := p.Tally()
	text, icon, colour := "Playtests: "+t.String(), theme.MenuDropDownIcon(), kit.ColorDim
	switch {
	case t == playtest.Tally{}:
		text = "No playtests"
	case t.Running > 0:
		icon = theme.ViewRefreshIcon()
	case t.Failed+t.Broken > 0:
		icon, colour = kit.SeverityIcon(true)
	case t.Unknown == 0:
		icon, colour = theme.ConfirmIcon(), theme.ColorNameSuccess
	}
	if text != p.tally.Text() {
		p.mark.SetIcon(icon, colour)
		p.tally.SetText(text)
		p.button.Tip = text + ". Each runs after any edit that can affect it."
	}
}

func (p *playtests) offer() {
	b, t := p.bottom, p.Tally()
	kit.MenuUnder(p.button,
		&fyne.MenuItem{Label: "Keep as a playtest…", Disabled: !b.pane.Playing(), Action: func() { withGame((*desk).keepAsPlaytest)(b.desk) }},
		fyne.NewMenuItemSeparator(),
		&fyne.MenuItem{Label: "Run those not yet run", Disabled: t.Unknown == 0, Action: p.RunAll},
		&fyne.MenuItem{Label: "Stop until the next edit", Disabled: t.Running == 0, Action: func() {
			p.Close()
			p.showTally()
		}},
		&fyne.MenuItem{Label: "Show what has failed", Disabled: t.Failed+t.Broken == 0, Action: func() { b.open(b.problemsTab) }})
}

// keepAsPlaytest asks for a name, and makes a playtest of the game on show, as far as it has been played.
func (d *desk) keepAsPlaytest(game *play.Session) {
	const refusal = "That can't be kept as a playtest"
	_, end := game.History().Span()
	d.pane.GoTo(end) // what should hold is how it ends, and not where the timeline was left
	replay, err := game.Replay()
	world := game.World()
	if d.editor.tellIfFailed(refusal, errors.Join(err, world.Err)) {
		return
	}
	outcome, lives := sweep.OutcomeOf(world), world.Lives
	state, holds := "is lost", "is lost"
	if outcome == sweep.Won {
		state, holds = "is won", fmt.Sprintf("is won, with %d lives or more", lives)
	} else if outcome != sweep.Lost {
		state, holds = "holds out", fmt.Sprintf("is still going at this point, with %d lives or more", lives)
	}
	explanation := "After each edit, your moves are played again, to check that the game " + holds + "."
	if game.History().Edited() {
		explanation += " This game was edited as it ran, so it may fail at once."
	}
	kit.AskName(d.editor.canvas(), "Keep as a playtest", world.Program.Name+" "+state, "Keep", kit.NewNote(explanation, 4), func(name string) {
		text, err := playtest.Text(name, replay, outcome, lives)
		if d.editor.tellIfFailed(refusal, err) {
			return
		}
		d.create(edit.KeepPlaytest(d.Project(), name, text), refusal)
	})
}
