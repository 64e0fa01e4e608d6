package ui

import (
	"path"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/jsonpane"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/rulepane"
	"github.com/towersmith/towersmith/internal/editor/ui/sheetpane"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/play"
)

// A middle is the stage with its tabs and perhaps the rules above it, or the sheet in their place, or the text in the stage's.
type middle struct {
	*document.Document
	pane       *stagepane.Pane
	rules      *rulesDock
	sheet      *sheetpane.Pane
	json       *jsonpane.Pane
	navigation *navigation
	// automatic says that the text opened by itself, for a file with no form. It closes at the next that has one.
	automatic bool
	// before is the view that it then goes back to.
	before document.View
	// followed is the selection for which that was last decided.
	followed string

	buttons                   map[document.View]*kit.Button
	withTabs                  fyne.CanvasObject
	whole, overTabs, switcher *fyne.Container
}

func newMiddle(doc *document.Document, pick sheetpane.Picker, edit rulepane.Editor) *middle {
	m := &middle{Document: doc, buttons: map[document.View]*kit.Button{}}
	// The view is settled before the panes hear of a change, and the cursor is placed after.
	var arrived bool
	doc.Subscribe(document.Redraw, func() { arrived = m.followSelection() })
	m.navigation, m.json, m.sheet = newNavigation(doc), jsonpane.New(doc), sheetpane.New(doc, pick)
	m.pane = stagepane.New(doc, func(problem content.Problem) { m.goToProblem(problem, false) })
	doc.Subscribe(document.Redraw, func() {
		if own := doc.ProblemIndex()[doc.File()]; arrived && len(own) > 0 {
			m.json.GoTo(own[0].Line, own[0].Column)
		}
	})
	m.rules = newRulesDock(doc, m.pane, edit)
	doc.Subscribe(document.RuleAsked, func() {
		part := doc.Part()
		m.show(document.RulesView)
		m.rules.OpenAt(part)
	})
	m.json.Object.Hide()
	m.sheet.Object.Hide()
	m.overTabs = container.NewStack(m.rules.divider.Whole(), m.json.Object)
	m.switcher = kit.Pad(1, 0, kit.Row(0, 2, kit.Sized(20, 0, m.navigation.back), kit.Sized(20, 0, m.navigation.forward), kit.Squeezed(0,
		m.newButton(document.StageView, "Game", "Show the game", "The stage, the range and the running game"),
		m.newButton(document.RulesView, "Rules", "Show the rules", "The selected record's rules, with the game below them ("+dialogs.KeysOf(kit.Control(fyne.KeyR))+")"),
		m.newButton(document.SheetView, "Sheet", "Show the sheet", "All the numbers as a table ("+dialogs.KeysOf(kit.Control(fyne.KeyT))+")"),
		m.newButton(document.JSONView, "JSON", "Show the JSON", "The selected record's file, as text ("+dialogs.KeysOf(kit.Control(fyne.KeyJ))+")"))))
	return m
}

func (m *middle) newButton(view document.View, label, name, tip string) *kit.Button {
	text := kit.NewText(label)
	text.Points, text.Align = 12, fyne.TextAlignCenter
	b := kit.NewCustomButton(kit.Flat, kit.Sized(fyne.MeasureText(label, text.Points, text.Style).Width+6, kit.RowHeight, text), func() { m.show(view) })
	b.ID, b.Tip, m.buttons[view] = name, tip, b
	b.SetSelected(view == m.View)
	return b
}

// around returns all of the middle, given overTabs with the tabs under it.
func (m *middle) around(withTabs fyne.CanvasObject) fyne.CanvasObject {
	m.withTabs, m.whole = withTabs, container.NewStack(withTabs, m.sheet.Object)
	return m.whole
}

// toggle shows a view, or the stage if that view is on show already.
func (m *middle) toggle(view document.View) {
	if view == m.View {
		view = document.StageView
	}
	m.show(view)
}

// show changes the view, and gives the keyboard to the sheet or the text.
func (m *middle) show(view document.View) {
	m.automatic = false
	if view == m.View {
		return
	}
	m.Canvas().Unfocus()
	// Another stage's row is selected only to edit it, which must not lead away from the game.
	r, played := m.Record(), m.Project().Lookup(content.Stages, m.Stage())
	if m.View == document.SheetView && view == document.StageView && m.pane.Playing() && r != nil && played != nil && r.Kind() == content.Stages {
		m.Preselect(played.File())
	}
	if m.View == document.RulesView { // no step is selected without its sheet
		m.SelectPart(m.File(), nil)
	}
	m.arrange(view)
	m.Announce(document.Arranged)
	if m.View != document.StageView {
		m.focus()
	}
}

// showGame brings the game into view, if it isn't.
func (m *middle) showGame() {
	if m.View != document.RulesView {
		m.show(document.StageView)
	}
}

// arrange shows a view's widgets, which the next announcement fills. A game waits, paused, behind another view.
func (m *middle) arrange(view document.View) {
	if kit.HasFocus(m.Canvas(), m.overTabs) {
		m.Canvas().Unfocus()
	}
	m.View, m.automatic = view, false
	kit.SetShown(m.sheet.Object, view == document.SheetView)
	kit.SetShown(m.withTabs, view != document.SheetView)
	kit.SetShown(m.json.Object, view == document.JSONView)
	kit.SetShown(m.rules.divider.Whole(), view != document.JSONView)
	m.rules.setShown(view == document.RulesView)
	for of, button := range m.buttons {
		button.SetSelected(of == view)
	}
	m.pane.SetCovered(view == document.SheetView || view == document.JSONView)
	kit.Relayout(m.whole)
	kit.Relayout(m.overTabs)
}

func (m *middle) focus() {
	switch m.View {
	case document.SheetView:
		m.sheet.Focus()
	case document.RulesView:
		m.rules.Focus()
	case document.JSONView:
		m.Canvas().Focus(m.json.Text())
	case document.StageView:
		m.Canvas().Focus(m.pane.Surface)
	}
}

// followSelection opens the text for a selection that has no form, and reports whether it is such a one, and new.
// Arrows that pass over a broken row of the sheet stay in the sheet.
func (m *middle) followSelection() bool {
	kit.Rearranged()
	if m.File() == m.followed {
		return false
	}
	m.followed = m.File()
	formless := m.Formless(m.File()) && !m.IsAmongSeveral(m.File()) && !kit.HasFocus(m.Canvas(), m.sheet.Object)
	switch {
	case formless && m.View != document.JSONView:
		m.before = m.View
		m.arrange(document.JSONView)
		m.automatic = true
	case !formless && m.automatic && m.before == document.RulesView:
		m.arrange(document.RulesView)
	case !formless && m.automatic:
		m.arrange(document.StageView)
	}
	return formless
}

// goToProblem takes the designer to a problem's field, or to its line if the text is open or no form can mend it.
func (m *middle) goToProblem(problem content.Problem, keepTab bool) {
	target := document.Target{File: problem.File, KeepTab: keepTab}
	if path.Ext(problem.File) != ".json" || m.View != document.JSONView && !m.Formless(problem.File) && !inSyntax(m.Project(), problem) {
		target.Pointer, _ = jsondoc.ParsePointer(problem.Pointer)
		target.Focus = len(target.Pointer) > 0
		m.Show(target)
		return
	}
	m.Show(target)
	if m.View != document.JSONView {
		m.before = m.View
		m.show(document.JSONView)
		m.automatic = true
	}
	m.json.GoTo(problem.Line, problem.Column)
	m.focus()
}

// inSyntax reports whether a problem is one of a text that still parses, such as a field written twice.
func inSyntax(project *content.Project, problem content.Problem) bool {
	faults := jsondoc.Parse(problem.File, project.Text(problem.File)).Faults
	return slices.ContainsFunc(faults, func(fault jsondoc.Fault) bool { return fault.Message == problem.Message })
}

// keepAsPlaytest first goes to the game's end, since what should hold is how it ends, and not where the timeline was left.
func (m *middle) keepAsPlaytest(d *document.Document, game *play.Session) {
	_, end := game.History().Span()
	m.pane.GoTo(end)
	dialogs.KeepAsPlaytest(d, game)
}
