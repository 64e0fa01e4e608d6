// Package rulepane is the rule sheet: the selected record's rules as lines of a page, changed in place, with what the game has made of them.
package rulepane

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// An Editor changes one value at an object, with the form's own controls. It calls done when it has closed.
type Editor func(c form.Cell, over fyne.CanvasObject, done func())

// A Pane shows the rules of the selected record.
type Pane struct {
	Object fyne.CanvasObject
	// OnResize is called when the height that it would like has changed. anew says that it shows another record.
	OnResize func(anew bool)

	doc    *document.Document
	game   *stagepane.Pane
	edit   Editor
	sheet  *rulesheet.Sheet
	page   *page
	scroll *container.Scroll
	empty  *kit.Text
	// problems holds the first of each line that has any.
	problems map[int]content.Problem
	// noteBelow holds, by their IDs, the lines whose note has needed a row of its own.
	noteBelow map[string]bool
	watch
}

// New makes a pane that follows a document, and the game or the range that a stage pane shows.
func New(doc *document.Document, game *stagepane.Pane, edit Editor) *Pane {
	p := &Pane{doc: doc, game: game, edit: edit, sheet: rulesheet.New(), empty: kit.NewNote("", 3), noteBelow: map[string]bool{}, OnResize: func(bool) {}}
	p.page = newPage(p)
	p.sheet.OnLines = func() {
		p.page.reflow(p.page.Size().Width)
		p.page.spots, p.page.places, p.page.drop = nil, nil, nil
		p.findProblems()
	}
	p.scroll = container.NewVScroll(p.page)
	p.scroll.OnScrolled = func(fyne.Position) { p.follow() }
	p.empty.Points, p.empty.Align = kit.TextSize, fyne.TextAlignCenter
	p.Object = kit.NewBox(kit.ColorPanel, kit.Sized(0, 3*lineHeight, container.NewStack(p.scroll, p.empty)))
	doc.Subscribe(document.Redraw|document.Failures, p.show)
	doc.Subscribe(document.Revealed, func() {
		if target := doc.Target(); p.goTo(target.Pointer) && !target.Focus { // as after an undo
			p.selected()
		}
	})
	doc.Subscribe(document.PartSelected, func() {
		if l := p.sheet.Current(); p.onShow() && doc.Part() == nil && l != nil && !p.page.focused {
			p.sheet.Select(-1)
			p.redraw()
		}
	})
	doc.Subscribe(document.Game|document.Range, p.followGame)
	doc.Subscribe(document.Closed, p.later.Cancel)
	return p
}

func (p *Pane) onShow() bool { return p.doc.View == document.RulesView }

// Height returns what it needs to show all of its lines.
func (p *Pane) Height() float32 { return p.page.height() }

// Focus gives it the keyboard.
func (p *Pane) Focus() { p.doc.Canvas().Focus(p.page) }

// HasSelection reports whether the designer last worked here, and a line is selected.
func (p *Pane) HasSelection() bool {
	return p.onShow() && p.sheet.Current() != nil && (p.page.focused || p.doc.Canvas().Focused() == nil && !p.doc.JustPicked())
}

// TypedShortcut takes a shortcut that came while nothing had the keyboard, and the keyboard with it.
func (p *Pane) TypedShortcut(shortcut fyne.Shortcut) {
	p.doc.Canvas().Focus(p.page)
	p.page.TypedShortcut(shortcut)
}

// show follows an edit, or another selection.
func (p *Pane) show() {
	if !p.onShow() {
		p.sheet.Show(nil, nil)
		return
	}
	r, was := p.doc.Record(), p.sheet.Record()
	if p.doc.Several() != nil {
		r = nil
	}
	anew := was == nil || r == nil || was.File() != r.File()
	lines, problems := len(p.sheet.Lines), len(p.problems)
	p.sheet.Show(p.doc.Project(), r)
	// A row for a note may now be another line's, or not be needed.
	if len(p.noteBelow) > 0 && (anew || len(p.sheet.Lines) != lines || len(p.problems) < problems) {
		clear(p.noteBelow)
		p.page.reflow(p.page.Size().Width)
	}
	p.empty.SetText("Select one tower, enemy, object, component, status, card or stage to see its rules.")
	if r != nil && p.doc.Formless(r.File()) {
		p.empty.SetText(r.File() + " shows no rules until it is mended.")
	}
	kit.SetShown(p.empty, p.sheet.Record() == nil)
	if anew {
		clear(p.reports)
		p.scroll.ScrollToTop()
	}
	p.fit(anew)
	p.follow()
}

// findProblems gives each problem to the innermost line that it is in.
func (p *Pane) findProblems() {
	p.problems = map[int]content.Problem{}
	var told []content.Problem
	for i, l := range slices.Backward(p.sheet.Lines) {
		if l.Rule == nil {
			continue
		}
		own := slices.DeleteFunc(p.doc.ProblemIndex().Within(l.Cell), func(problem content.Problem) bool { return slices.Contains(told, problem) })
		if len(own) > 0 {
			p.problems[i], told = own[max(slices.IndexFunc(own, func(problem content.Problem) bool { return problem.Severity == content.Error }), 0)], append(told, own...)
		}
		if l.Kind == rulesheet.Heading {
			told = nil
		}
	}
}

// fit gives the page the room that its lines take.
func (p *Pane) fit(anew bool) {
	p.OnResize(anew)
	size := p.scroll.Size()
	p.page.Resize(fyne.NewSize(size.Width, max(size.Height, p.page.height())))
	p.scroll.ScrollToOffset(fyne.NewPos(0, max(min(p.scroll.Offset.Y, p.page.height()-size.Height), 0)))
	p.redraw()
}

// redraw is far cheaper than Refresh, which would make every icon again.
func (p *Pane) redraw() {
	if r := p.page.renderer; r != nil {
		r.OnRefresh()
		p.doc.Canvas().Refresh(&fyne.Container{})
	}
}

// goTo selects the line that holds a field which is being shown, and reports whether there is one.
func (p *Pane) goTo(pointer jsondoc.Pointer) bool {
	i := p.sheet.Find(pointer)
	if i < 0 {
		return false
	}
	if !p.sheet.IsSelected(i) { // undo leaves a selection of several as it is
		p.sheet.Select(i)
	}
	p.fit(false)
	p.reveal()
	return true
}

// OpenAt selects a rule or a step, or the end of a list of rules, and takes the keyboard.
func (p *Pane) OpenAt(pointer jsondoc.Pointer) {
	p.goTo(pointer)
	p.Focus()
	p.selected()
}

// reveal scrolls the cursor's line into view.
func (p *Pane) reveal() {
	if p.sheet.Current() != nil {
		b := p.page.blocks[p.sheet.Cursor]
		p.scroll.ScrollToOffset(fyne.NewPos(0, max(min(max(p.scroll.Offset.Y, b.y+b.height+ruleGap-p.scroll.Size().Height), b.y-ruleGap), 0)))
	}
	p.redraw()
}

// selected follows a change of the selection: the inspector shows the fields of the cursor's line.
func (p *Pane) selected() {
	p.reveal()
	var part jsondoc.Pointer
	switch l := p.sheet.Current(); {
	case l == nil || l.Rule == nil || l.IsGone():
	case l.Locked():
		part = l.Rule.Copy.Pointer
	case l.Kind == rulesheet.Blank:
		part = l.Cell.Pointer.Parent()
	default:
		part = l.Cell.Pointer
	}
	if r := p.sheet.Record(); r != nil {
		p.doc.SelectPart(r.File(), part)
	}
}

func (p *Pane) fold(line int, folded bool) {
	p.sheet.Fold(line, folded)
	p.fit(true)
	p.selected()
}
