package playtests

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A Panel shows the review of a failed playtest: what differs in its game, beside the edits since it last passed.
type Panel struct {
	Object fyne.CanvasObject
	// Review is nil until one is shown.
	Review *playtest.Review

	doc     *document.Document
	watcher *Watcher
	// id is the playtest's, which may have been renamed since.
	id string
	// accepting is what Accept does, and accepts says that, or why it can't.
	accepting edit.Command
	accepts   string

	failure, heading, says, editsHeading, noEdits, footnote *kit.Text
	moment, again, accept                                   *kit.Button
	list                                                    *kit.List
	whole                                                   *fyne.Container
}

// NewPanel makes the panel. goBack shows the review's moment again, and open reviews a playtest afresh.
func NewPanel(doc *document.Document, button *Button, goBack func(), open func(id string)) *Panel {
	p := &Panel{
		doc: doc, watcher: &button.Watcher, list: &kit.List{}, failure: kit.NewText(""), heading: kit.NewTitle("", kit.TextSize), says: kit.NewText(""),
		editsHeading: kit.NewTitle("", kit.TextSize), noEdits: kit.NewNote("", 4), footnote: kit.NewNote("", 2),
	}
	p.failure.Lines, p.says.Lines = 2, 12
	p.moment = kit.NewButton(kit.Flat, theme.MediaReplayIcon(), "Show it", goBack)
	p.again = kit.NewButton(kit.Plain, nil, "Open it again", func() { open(p.id) })
	p.accept = kit.NewButton(kit.Plain, theme.ConfirmIcon(), "Accept this result", func() {
		if doc.TakeTyping(); p.stands() {
			doc.Do(p.accepting)
		}
	})
	p.list.Init(p.list, "Edits", func() int {
		if p.Review == nil {
			return 0
		}
		return len(p.Review.Edits)
	}, p.newRow)
	// Accept is at the top, since the second click of a double click on a problem lands further down.
	top := kit.Column(0, kit.Pad(6, 4, kit.Row(8, 0, kit.Column(0, p.failure, p.footnote), p.again, p.accept)), kit.Rule())
	title := func(row fyne.CanvasObject) fyne.CanvasObject { return kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, row)) }
	left := kit.Frame(title(kit.Row(4, 0, p.heading, p.moment)), container.NewVScroll(kit.Column(0, kit.Pad(6, 0, p.says))), nil)
	right := kit.Frame(title(kit.Row(0, 0, p.editsHeading)), container.NewStack(p.list, kit.Pad(6, 0, kit.Column(0, p.noEdits))), nil)
	p.whole = kit.Frame(top, container.NewGridWithColumns(2, left, right), nil)
	p.Object = kit.Pad(4, 2, p.whole)
	doc.Subscribe(document.Renamed, func() {
		if p.Review != nil {
			p.id = (&controls.Renamer{Renaming: doc.Renamed, Before: doc.Earlier}).ID(content.Playtests, p.id)
		}
	})
	button.onNews = append(button.onNews, p.showStanding)
	return p
}

// Show presents a review.
func (p *Panel) Show(v *playtest.Review) {
	p.Review, p.id = v, v.Result.ID
	command, edits, err := playtest.Accept(v.Project, v.Result)
	p.accepting, p.accepts = command, "Accepting sets "+strings.Join(xslices.Map(edits, func(e playtest.Edit) string {
		_, below, _ := strings.Cut(e.Says, "› ") // all but one are in "What should hold"
		return cmp.Or(below, e.Says)
	}), "; ")+"."
	if err != nil {
		p.accepts = prose.Sentence(err)
	}
	p.accept.Tip = p.accepts

	heading, preface := "It can be seen to fail at ", ""
	switch v.Moment.Basis {
	case playtest.FirstDifference:
		heading = "First difference, at "
	case playtest.NoDifference:
		preface = "Nothing can be seen to differ from the game that passed.\n"
	case playtest.NewSeed:
		preface = "This seed was not played when it last passed.\n"
	case playtest.NoPass:
	}
	heading += controls.Clock(v.Moment.Tick)
	if len(v.Result.Runs) > 1 {
		heading += fmt.Sprint(" (seed ", v.Replay.Seed, ")")
	}
	p.heading.SetText(heading)
	p.says.SetText(preface + strings.Join(v.Moment.Says, "\n"))

	p.editsHeading.SetText(prose.Count(len(v.Edits), "edit") + " since it passed, " + when(v.Passed.At))
	p.noEdits.SetText("No value has changed in the records that its games can meet.")
	if v.Passed.Project == nil {
		p.editsHeading.SetText("No earlier pass is known")
		p.noEdits.SetText("The editor has no version of this project with which the playtest passes, so it has no game to compare with, and no edits to list.")
	}
	kit.SetShown(p.noEdits, len(v.Edits) == 0)
	p.list.SetCursor(0)
	p.list.ScrollToOffset(0)
	p.showStanding()
	p.whole.Refresh()
}

func when(t time.Time) string {
	if t.Local().Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		return t.Local().Format("at 15:04")
	}
	return t.Local().Format("on 2 Jan")
}

// stands reports whether the review is still of the content as it is.
func (p *Panel) stands() bool {
	return p.id == p.Review.Result.ID && !playtest.Affected(p.Review.Project, p.doc.Project(), p.id)
}

// showStanding tells how the playtest stands after the edits since the review, which are often made to mend it.
func (p *Panel) showStanding() {
	if p.Review == nil {
		return
	}
	stands, now := p.stands(), p.watcher.standing(p.id)
	failure, colour, note := "", theme.ColorNameError, "What is below is from before your latest edit."
	switch {
	case stands:
		failure, note = messages(p.Review.Result), p.accepts
	case p.doc.Project().Lookup(content.Playtests, p.id) == nil:
		failure, colour = "The playtest is deleted.", kit.ColorDim
	case now.Status == playtest.Failed:
		failure = messages(now)
	case now.Status == playtest.Passed:
		failure, colour = fmt.Sprintf("Playtest %q passes now.", now.Name), theme.ColorNameSuccess
	case now.Status == playtest.Broken:
		failure = fmt.Sprintf("Playtest %q is blocked by an error now.", now.Name)
	default:
		failure, colour = fmt.Sprintf("Playtest %q has not been run since your latest edit.", p.Review.Result.Name), kit.ColorDim
	}
	if failure == p.failure.Text() && note == p.footnote.Text() {
		return
	}
	p.failure.Set(failure, colour)
	p.footnote.SetText(note)
	p.accept.SetEnabled(stands && p.accepting.Do != nil)
	p.moment.SetEnabled(stands)
	kit.SetShown(p.again, !stands && now.Status == playtest.Failed)
	p.whole.Refresh()
}

// messages joins a result's failures, and names the playtest once.
func messages(result playtest.Result) string {
	text := result.Problems[0].Message
	for _, problem := range result.Problems[1:] {
		text += " " + prose.Capitalize(strings.TrimPrefix(problem.Message, fmt.Sprintf("Playtest %q fails: ", result.Name)))
	}
	return text
}

func (p *Panel) newRow() (kit.ListRow, func(int)) {
	record, says := kit.NewNote("", 1), kit.NewNote("", 1)
	says.Color = theme.ColorNameForeground
	row := kit.NewPressable(kit.Flat, kit.Pad(6, 1, kit.Column(0, record, says)), nil)
	return row, func(i int) {
		e := p.Review.Edits[i]
		row.ID, row.Tip, row.OnPress = fmt.Sprint("Edit ", i+1), e.Says, func() {
			if p.doc.Project().Text(e.File) != nil {
				p.doc.Show(document.Target{File: e.File, Pointer: e.Pointer, Focus: len(e.Pointer) > 0, KeepTab: true})
			}
		}
		record.SetText(e.Record)
		says.SetText(e.Says)
	}
}
