package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/ui/kit"
	"github.com/towersmith/towersmith/internal/ui/problems"
	"github.com/towersmith/towersmith/internal/ui/waves"
)

// A bottom is the tabs under the stage. It is the wave panel's Host.
type bottom struct {
	*desk
	divider  *kit.Divider
	problems *problems.Panel
	waves    *waves.Panel

	heading                        *fyne.Container
	tally                          *kit.Text
	problemsTab, wavesTab, current *tab
	// followed is the selection that the tabs last reacted to.
	followed string
}

// A tab remembers how deep the dock was while it was on show.
type tab struct {
	button    *kit.Button
	title     *kit.Text
	underline *kit.Box
	parts     []fyne.CanvasObject
	depth     float32
}

func newBottom(d *desk) *bottom {
	b := &bottom{desk: d, tally: kit.NewNote("", 1).Tight()}
	b.problems, b.waves = problems.New(b.goTo), waves.New(b, d.editor.thumbs)
	b.problemsTab = b.newTab("Problems", b.tally, 112, b.problems.Object)
	b.wavesTab = b.newTab("Waves", nil, 200, b.waves.Object, b.waves.Tools)
	b.heading = kit.Row(2, 2, b.problemsTab.button, b.wavesTab.button, kit.Indent(10, b.waves.Tools))
	top := kit.Column(0, kit.Pad(4, 0, b.heading), kit.Rule())
	panel := kit.NewBox(kit.ColorPanel, kit.Frame(top, container.NewStack(b.problems.Object, b.waves.Object), nil))
	b.current = b.problemsTab
	b.current.setOpen(true)
	b.divider = kit.NewDivider(kit.Bottom, b.current.depth, panel, d.pane.Object)
	return b
}

func (b *bottom) newTab(title string, note *kit.Text, depth float32, parts ...fyne.CanvasObject) *tab {
	t := &tab{title: kit.NewTitle(title, kit.TextSize).Tight(), underline: kit.NewBox(kit.ColorClear, kit.Sized(0, 2, kit.Spacer())), parts: parts, depth: depth}
	words := kit.Row(6, -1, t.title)
	if note != nil {
		words.Add(note)
	}
	t.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, 34, kit.Pad(8, 0, kit.Frame(nil, words, t.underline))), func() { b.open(t) })
	t.button.ID = title + " tab"
	t.setOpen(false)
	return t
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

func (b *bottom) open(t *tab) {
	if t == b.current {
		return
	}
	b.current.depth = b.divider.Depth()
	b.current.setOpen(false)
	b.current = t
	t.setOpen(true)
	b.divider.SetDepth(t.depth)
	b.showWaves()
}

// show presents the project. A stage that has just been selected opens Waves.
func (b *bottom) show(all []content.Problem) {
	b.problems.Show(b.Project(), all)
	b.tally.Set(problems.Tally(all))
	kit.SetShown(b.tally, len(all) > 0)
	kit.Relayout(b.heading)
	if r := b.selection(); b.selected != b.followed && r != nil && r.Kind() == content.Stages && !r.Trait() {
		b.open(b.wavesTab)
	}
	b.followed = b.selected
	b.showWaves()
}

func (b *bottom) showWaves() {
	b.waves.Show(b.Project(), b.Project().Lookup(content.Stages, b.pane.Stage()))
}

// goTo keeps the problems on show, even if this one is in a stage.
func (b *bottom) goTo(problem content.Problem) {
	b.followed = problem.File
	b.GoTo(problem)
}

// PlayFrom implements waves.Host.
func (b *bottom) PlayFrom(wave int) { b.pane.PlayFrom(wave) }
