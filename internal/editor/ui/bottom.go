package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/balance"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/insight"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/playtests"
	"github.com/towersmith/towersmith/internal/editor/ui/problems"
	"github.com/towersmith/towersmith/internal/editor/ui/waves"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A bottom is the tabs under the stage.
type bottom struct {
	*document.Document
	middle    *middle
	divider   *kit.Divider
	problems  *problems.Panel
	waves     *waves.Panel
	balance   *balance.Panel
	insight   *insight.Tabs
	playtests *playtests.Button
	review    *playtests.Panel
	// reviewTab is not among the tabs: the playtests' button stands for it. reviewed is its game.
	reviewTab *tab
	reviewed  *rewind.History

	heading                        *fyne.Container
	leaks                          *kit.Text
	problemsTab, wavesTab, current *tab
	tabs                           []*tab
	gameTabs                       map[insight.Tab]*tab
	// left is the tab that was open under the game that waits, or nil.
	left *tab
	// followed is the selection that the tabs last reacted to.
	followed string
	// shrunk says that Balance has given some of its depth to a game from its list.
	shrunk bool
	// body is hidden while the tabs are folded to their titles, to make room for the rule sheet. underRules is whether that is on show.
	body       *fyne.Container
	underRules bool
	// leftFolded says that they were folded when the rule sheet was last left.
	leftFolded bool
	// asked is set while a line of a tab leads to a rule.
	asked bool
}

// A tab remembers how deep the dock was while it was on show.
type tab struct {
	button    *kit.Button
	title     *kit.Text
	underline *kit.Box
	parts     []fyne.CanvasObject
	// usualDepth is its depth until the line above it is dragged.
	depth, usualDepth float32
	// insight is which of the tabs about the game it is, if any.
	insight insight.Tab
}

// statusWidth has room for how the playtests stand.
const statusWidth = 122

// beforeStatus lines up a tab's tools and the playtests' status. That gives up its words before the row would push the window's other panes aside.
func beforeStatus(tools, status fyne.CanvasObject) fyne.CanvasObject {
	const markWidth = 38
	return kit.Arrange(func() fyne.Size {
		return tools.MinSize().AddWidthHeight(markWidth, 0).Max(fyne.NewSize(0, status.MinSize().Height))
	}, func(size fyne.Size) {
		width := min(max(size.Width-tools.MinSize().Width, markWidth), statusWidth)
		kit.Place(tools, 0, 0, size.Width-width, size.Height)
		kit.Place(status, size.Width-width, 0, width, size.Height)
	}, tools, status)
}

func newBottom(doc *document.Document, m *middle, status *playtests.Button) *bottom {
	b := &bottom{Document: doc, middle: m, playtests: status, leaks: kit.NewNote("", 1).Tight()}
	b.problems, b.waves = problems.New(doc, b.goToProblem), waves.New(doc, m.pane.PlayFrom)
	b.problemsTab = b.newTab("Problems", b.problems.Tally, 112, b.problems.Object)
	b.wavesTab = b.newTab("Waves", nil, wavesDepth, b.waves.Object, b.waves.Tools)
	b.balance = balance.New(doc, b)
	status.Offers, status.Open = b.playtestOffers, b.openPlaytest
	b.review = playtests.NewPanel(doc, status, b.showReviewedMoment, b.openPlaytest)
	b.reviewTab = b.newTab("Playtest", nil, tabDepth, b.review.Object)
	b.reviewTab.button, b.tabs = status.Object, b.tabs[:len(b.tabs)-1]
	b.insight, b.gameTabs = insight.New(doc, b, m.pane), map[insight.Tab]*tab{}
	b.heading = kit.Row(2, 6, b.problemsTab.button, b.wavesTab.button, b.newTab("Balance", nil, chartsDepth, b.balance.Object).button,
		b.newGameTab(insight.InspectTab, "Inspect", nil, b.insight.Inspect),
		b.newGameTab(insight.WhatIfTab, "What if", nil, b.insight.WhatIf),
		b.newGameTab(insight.EventsTab, "Events", b.leaks, b.insight.Events), // last, since its width changes
		beforeStatus(container.NewStack(b.waves.Tools), status.Object), b.insight.Overlays)
	b.leaks.Hide()
	b.insight.Overlays.Hide()
	doc.Subscribe(document.Redraw|document.Failures|document.Revealed, b.followSelection)
	doc.Subscribe(document.Game, b.followGame)
	doc.Subscribe(document.Renamed, func() { b.followed = b.File() }) // it is no new selection
	top := kit.Column(0, kit.Pad(4, 0, b.heading), kit.Rule())
	b.body = container.NewStack(b.problems.Object, b.waves.Object, b.balance.Object, b.insight.Inspect, b.insight.Events, b.insight.WhatIf, b.review.Object)
	panel := kit.NewBox(kit.ColorPanel, kit.Frame(top, b.body, nil))
	b.current = b.problemsTab
	b.current.setOpen(true)
	b.divider = kit.NewDivider(kit.Bottom, b.current.depth, panel, container.NewStack(m.overTabs, playtests.NewNotice(doc, status, b.reviews, b.openPlaytest)))
	b.divider.OnDragged = func() {
		b.body.Show()
		b.current.setOpen(true)
	}
	doc.Subscribe(document.Arranged, b.followView)
	return b
}

func (b *bottom) newTab(title string, note *kit.Text, depth float32, parts ...fyne.CanvasObject) *tab {
	t := &tab{title: kit.NewTitle(title, kit.TextSize).Tight(), underline: kit.NewBox(kit.ColorClear, kit.Sized(0, 2, kit.Spacer())), parts: parts, depth: depth, usualDepth: depth}
	words := kit.Row(6, -1, t.title)
	if note != nil {
		words.Add(note)
	}
	t.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, 30, kit.Pad(4, 0, kit.Frame(nil, words, t.underline))), func() { b.press(t) })
	t.button.ID, b.tabs = title+" tab", append(b.tabs, t)
	t.button.OnKey = func(e *fyne.KeyEvent) bool { return b.tabKey(t, e) }
	t.setOpen(false)
	return t
}

// depths returns each tab's, by its title.
func (b *bottom) depths() map[string]float32 {
	b.current.depth = b.ownDepth()
	depths := map[string]float32{}
	for _, t := range b.tabs {
		depths[t.title.Text()] = t.depth
	}
	return depths
}

// beside returns the tab after one, or with -1 before it, round and round. A review, once there is one, comes last.
func (b *bottom) beside(t *tab, by int) *tab {
	tabs := b.tabs
	if b.review.Review != nil {
		tabs = append(slices.Clip(tabs), b.reviewTab)
	}
	return tabs[(slices.Index(tabs, t)+by+len(tabs))%len(tabs)]
}

// tabKey lets Left and Right open the tabs beside one, and Down go into it.
func (b *bottom) tabKey(t *tab, e *fyne.KeyEvent) bool {
	switch by := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[e.Name]; {
	case by != 0:
		b.open(b.beside(t, by))
		kit.Focus(b.current.button)
	case e.Name == fyne.KeyDown:
		b.enter(t)
	default:
		return false
	}
	return true
}

// enter opens a tab, and gives the keyboard to what is in it, or else to its button.
func (b *bottom) enter(t *tab) {
	if b.View == document.SheetView {
		b.middle.show(document.StageView)
	}
	b.middle.pane.SetAlone(false)
	b.open(t)
	if on := b.Canvas(); !kit.FocusIn(on, t.parts[0]) {
		on.Focus(t.button)
	}
}

func (b *bottom) newGameTab(which insight.Tab, title string, note *kit.Text, panel fyne.CanvasObject) *kit.Button {
	t := b.newTab(title, note, tabDepth, panel)
	t.insight, b.gameTabs[which] = which, t
	return t.button
}

func (t *tab) setOpen(open bool) {
	words, line := kit.ColorDim, kit.ColorClear
	if open {
		words, line = theme.ColorNameForeground, theme.ColorNamePrimary
	}
	t.title.Set(t.title.Text(), words)
	t.underline.SetColors(line, kit.ColorClear)
	for _, part := range t.parts {
		kit.SetShown(part, open)
	}
}

// followView folds the tabs when the rule sheet opens, unless they tell of the game.
func (b *bottom) followView() {
	if under := b.View == document.RulesView; under != b.underRules {
		b.underRules = under
		if !under {
			b.leftFolded = !b.body.Visible()
		}
		b.fold(under && (b.leftFolded && !b.asked || b.current.insight == insight.NoTab && b.current != b.reviewTab))
	}
}

func (b *bottom) fold(folded bool) {
	if folded == b.body.Visible() {
		b.current.depth, b.shrunk = b.ownDepth(), false
		kit.SetShown(b.body, !folded)
		b.current.setOpen(!folded)
		b.divider.SetDepth(map[bool]float32{false: b.current.depth}[folded])
	}
}

// press opens a tab. Under the rule sheet, the open one folds again.
func (b *bottom) press(t *tab) {
	if b.underRules && t == b.current && b.body.Visible() {
		b.fold(true)
	} else {
		b.open(t)
	}
}

func (b *bottom) open(t *tab) {
	b.fold(false)
	if t == b.current {
		return
	}
	b.current.depth, b.shrunk = b.ownDepth(), false
	if t.insight != insight.NoTab && b.current.insight != insight.NoTab { // the game keeps its size between them
		t.depth = b.current.depth
	}
	b.current.setOpen(false)
	b.current = t
	t.setOpen(true)
	b.reviewTab.button.SetSelected(t == b.reviewTab)
	b.divider.SetDepth(t.depth)
	b.Announce(document.Tab)
	b.insight.SetOpen(t.insight)
	b.followGame()
	kit.Rearranged()
}

// followGame is called on each frame of a game, so it touches a widget only for news.
func (b *bottom) followGame() {
	b.insight.Follow()
	b.markReviewed()
	game, leaks := b.middle.pane.Session(), ""
	if game == nil {
		b.MakeRoom()
	}
	if game != nil && !game.Paused() && b.View == document.JSONView { // a tab has started it
		b.middle.show(document.StageView)
		kit.Focus(b.middle.pane.Surface)
	}
	if game != nil && game.World().Leaked > 0 {
		leaks = prose.Count(game.World().Leaked, "leak")
	}
	if switches := game != nil; leaks != b.leaks.Text() || switches != b.insight.Overlays.Visible() {
		b.leaks.Set(leaks, theme.ColorNameError)
		kit.SetShown(b.leaks, leaks != "")
		kit.SetShown(b.insight.Overlays, switches)
		kit.Relayout(b.heading)
	}
}

// OpenTab implements insight.Host.
func (b *bottom) OpenTab(which insight.Tab) { b.open(b.gameTabs[which]) }

// OpenRecord implements insight.Host. A running game keeps the keyboard.
func (b *bottom) OpenRecord(link inspect.Link) {
	r, game := b.Project().Record(link.Record), b.middle.pane.Session()
	if r == nil || game == nil || r.Kind() == content.Stages && !r.Trait() && r.ID() != b.Stage() { // that would leave the game
		return
	}
	pointer, _ := jsondoc.ParsePointer(link.Pointer)
	if _, inRule := form.Root(b.Project(), r).At(pointer).Rule(); inRule {
		b.asked = true
		b.ShowRule(r.File(), pointer)
		b.asked = false
		return
	}
	b.Show(document.Target{File: r.File(), Pointer: pointer, Focus: len(pointer) > 0 && (game.Paused() || game.World().Over()), KeepTab: true})
}

// followSelection opens Waves for a stage that has just been selected, unless it is being balanced.
func (b *bottom) followSelection() {
	if b.Target().KeepTab {
		b.followed = b.Target().File
	}
	if b.View == document.SheetView {
		return
	}
	kit.Relayout(b.heading) // the tally of problems may have changed
	if r := b.Record(); b.File() != b.followed && r != nil && r.Kind() == content.Stages && !r.Trait() && !b.balance.Object.Visible() && b.View != document.RulesView {
		if pane := b.middle.pane; pane.Playing() && b.left != nil { // the game is back, and gets the room that it had
			b.open(b.left)
		} else {
			if pane.Waiting() {
				b.left = cmp.Or(b.left, b.current)
			}
			b.open(b.wavesTab)
		}
	}
	if b.followed = b.File(); !b.middle.pane.Waiting() {
		b.left = nil
	}
}

// playtestOffers are the items of the playtests' menu that reach into other panels.
func (b *bottom) playtestOffers() (keep *fyne.MenuItem, showFailures func()) {
	keep = fyne.NewMenuItem("Keep as a playtest…", func() {
		if game := b.middle.pane.Session(); game != nil {
			b.middle.keepAsPlaytest(b.Document, game)
		}
	})
	keep.Disabled = !b.middle.pane.Playing()
	return keep, func() { b.open(b.problemsTab) }
}

// Most tabs are of one depth, so that the game keeps its size. Waves leaves the canvas two fifths of the window. The dock is deep for the charts, and gives way to a game that is opened from their list.
const tabDepth, wavesDepth, chartsDepth, listDepth = 224, 152, 350, 196

// PlayReplay implements balance.Host.
func (b *bottom) PlayReplay(replay sim.Replay) {
	b.middle.pane.PlayReplay(replay)
	if b.middle.pane.Playing() && b.balance.Object.Visible() && b.divider.Depth() > listDepth {
		b.current.depth, b.shrunk = b.divider.Depth(), true
		b.divider.SetDepth(listDepth)
	}
}

// MakeRoom implements balance.Host.
func (b *bottom) MakeRoom() {
	if b.shrunk {
		b.divider.SetDepth(b.ownDepth())
		b.shrunk = false
	}
}

// ownDepth is the open tab's depth with what it has lent to a game. A depth that the designer has dragged to stays.
func (b *bottom) ownDepth() float32 {
	if b.shrunk && b.divider.Depth() == listDepth || !b.body.Visible() {
		return b.current.depth
	}
	return b.divider.Depth()
}
