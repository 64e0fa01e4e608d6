// Package playtests runs a project's playtests again after edits, shows how they stand, and reviews one that has failed.
package playtests

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A Button stands beside the tabs, and tells how the playtests stand.
type Button struct {
	Object *kit.Button
	// Offers returns the item that keeps a game as a playtest, and what shows the failures.
	Offers func() (keep *fyne.MenuItem, showFailures func())
	// Open shows a failed playtest.
	Open func(id string)
	Watcher
	doc *document.Document
	// onNews are called whenever a playtest may stand otherwise.
	onNews []func()
	mark   *kit.Picture
	tally  *kit.Text
}

// New makes the button, and gives the document each failure. notes is the folder in which passes are kept for another day, or "".
func New(doc *document.Document, notes string) *Button {
	p := &Button{doc: doc, mark: kit.NewPicture(15), tally: kit.NewNote("", 1)}
	p.tally.Align = fyne.TextAlignTrailing
	p.Object = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(5, 0, kit.Row(5, 0, p.tally, p.mark))), p.offer)
	p.Object.ID = "Playtests status"
	p.onChange = func() {
		p.showTally()
		doc.SetFailures(p.Problems())
		for _, tell := range p.onNews {
			tell()
		}
	}
	doc.Subscribe(document.Renamed, func() {
		p.Close()
		p.passes.Rename(doc.Renamed)
	})
	doc.Subscribe(document.Content|document.Arranged, func() {
		if p.note == "" { // a template has no folder until it is saved
			p.note = playtest.NoteIn(notes, doc.Dir())
		}
		p.Show(doc.Project())
		p.onChange()
	})
	doc.Subscribe(document.Closed, p.Close)
	return p
}

func (p *Button) showTally() {
	t := p.Tally()
	text, icon, colour := "Playtests: "+t.String(), theme.MenuDropDownIcon(), kit.ColorDim
	switch {
	case t == Tally{}:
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
		p.Object.Tip = text + ". Each runs after any edit that can affect it."
	}
}

func (p *Button) offer() {
	t := p.Tally()
	keep, showFailures := p.Offers()
	var failed []*fyne.MenuItem
	for _, r := range usage.ByName(playtest.All(p.doc.Project())) {
		if p.hasFailed(r.ID()) && len(failed) < mostListed {
			failed = append(failed, fyne.NewMenuItem("Open "+jsondoc.Clip(r.Name()), func() { p.Open(r.ID()) }))
		}
	}
	if failed != nil {
		failed = append(failed, fyne.NewMenuItemSeparator())
	}
	kit.MenuUnder(p.Object, append(failed,
		keep,
		fyne.NewMenuItemSeparator(),
		&fyne.MenuItem{Label: "Run those not yet run", Disabled: t.Unknown == 0, Action: p.RunAll},
		&fyne.MenuItem{Label: "Stop until the next edit", Disabled: t.Running == 0, Action: func() {
			p.Close()
			p.showTally()
		}},
		&fyne.MenuItem{Label: "Show what has failed", Disabled: t.Failed+t.Broken == 0, Action: showFailures})...)
}

// mostListed is how many failed playtests the menu has. Problems has them all.
const mostListed = 8

// Review looks into a playtest that has failed, as the content is now, and gives that to show.
func (p *Button) Review(id string, show func(*playtest.Review)) {
	p.doc.TakeTyping()
	project, result, passes := p.doc.Project(), p.standing(id), p.passes
	r := project.Lookup(content.Playtests, id)
	if r == nil {
		return
	}
	modal.Run(p.doc.Canvas(), "Playing "+r.Name(), func(ctx context.Context, _ func(float64)) (*playtest.Review, error) {
		options := playtest.Options{Jobs: job.Cores()}
		if result.Status == "" {
			results, err := playtest.Run(ctx, project, []*content.Record{r}, options)
			if err != nil {
				return nil, err
			}
			result = results[0]
		}
		switch result.Status {
		case playtest.Passed:
			return nil, errors.New("it passes, since your latest edit")
		case playtest.Broken:
			return nil, errors.New(result.Problems[0].Message)
		case playtest.Failed:
		}
		passed, err := passes.Last(ctx, project, id, options)
		if err != nil {
			return nil, err
		}
		return playtest.NewReview(ctx, project, result, passed)
	}, func(v *playtest.Review, err error) {
		if err == nil && playtest.Affected(project, p.doc.Project(), id) { // another program has changed a file meanwhile
			p.Review(id, show)
		} else if !p.doc.TellIfFailed(r.Name()+" has no failure to show", err) {
			show(v)
		}
	})
}
