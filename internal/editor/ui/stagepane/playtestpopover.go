package stagepane

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	popoverWidth = 340
	// mostCardRows are shown without scrolling.
	mostCardRows = 4
)

// A playtestPopover is the popover of playtest controls.
type playtestPopover struct {
	pane             *Pane
	overlay          *kit.Overlay
	wave, gold, seed *kit.Entry
	cards            *fyne.Container
	cardScroll       *container.Scroll
	endlessCheck     *kit.Picture
	enemy, path      kit.Select
	play             *kit.Button
	problem          *kit.Text
}

func labelled(label string, grow int, objects ...fyne.CanvasObject) *fyne.Container {
	return kit.Row(8, grow+1, append([]fyne.CanvasObject{kit.Sized(48, 0, kit.NewText(label))}, objects...)...)
}

func openPlaytestPopover(p *Pane) {
	n := &playtestPopover{pane: p, problem: kit.NewNote("", 3)}
	n.problem.Color = theme.ColorNameError
	n.problem.Hide()
	body := kit.Column(6, slices.Concat(n.startRows(), []fyne.CanvasObject{kit.Rule()}, n.gameRows(), []fyne.CanvasObject{n.problem})...)
	n.show()
	n.overlay = kit.Popover(p.playtests.planButton.Button, popoverWidth, kit.Pad(12, 10, body))
}

func (n *playtestPopover) waves() int {
	return controls.StartableWaves(n.pane.project.Lookup(content.Stages, n.pane.stage))
}

func (n *playtestPopover) startRows() []fyne.CanvasObject {
	wave, gold, seed := n.pane.playtests.plan().Texts()
	field := func(label, text, placeholder, note string) (*kit.Entry, fyne.CanvasObject) {
		entry := kit.NewShortEntry("Playtest " + strings.ToLower(label))
		entry.Put(text, placeholder)
		entry.OnTyped, entry.OnSubmitted = func(string) { n.takeTyped() }, func(string) { n.play.Tapped(nil) }
		return entry, labelled(label, 1, kit.Sized(92, 0, entry), kit.NewNote(note, 1))
	}
	rows := make([]fyne.CanvasObject, 3)
	n.wave, rows[0] = field("Wave", wave, "1", fmt.Sprint("of ", n.waves()))
	n.gold, rows[1] = field("Gold", gold, "As earned", "in place of the stage's")
	n.seed, rows[2] = field("Seed", seed, fmt.Sprint(controls.UsualSeed), "for other luck and offers")
	n.cards = kit.Column(0)
	n.cardScroll = container.NewVScroll(n.cards)
	var add *kit.Button
	add = kit.NewButton(kit.Plain, theme.ContentAddIcon(), "Add a card", func() {
		n.pick(add, content.Cards, "", func(id string) { n.setCards(append(n.pane.playtests.plan().Cards, id)) })
	})
	n.play = kit.NewButton(kit.Go, theme.MediaPlayIcon(), "Play from here", func() {
		n.overlay.Close()
		n.pane.PlayEmptyHanded()
	})
	return slices.Concat([]fyne.CanvasObject{kit.NewTitle("Start this stage with", kit.TextSize)}, rows,
		[]fyne.CanvasObject{labelled("Cards", 1, add, kit.Spacer()), n.cardScroll, kit.Row(0, 0, kit.Spacer(), n.play)})
}

func (n *playtestPopover) gameRows() []fyne.CanvasObject {
	p := n.pane
	n.endlessCheck = kit.NewPicture(20)
	endless := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Row(6, 1, n.endlessCheck, kit.NewText("Endless lives"))), func() {
		p.playtests.setEndless(!p.playtests.endless())
		n.show()
	})
	endless.ID = "Endless lives"
	n.enemy = kit.NewSelect(func() {
		n.pick(n.enemy.Button, content.Enemies, p.playtests.spawned, func(id string) { p.playtests.spawned = id })
	})
	n.path = kit.NewSelect(n.pickPath)
	n.enemy.ID, n.path.ID = "Enemy to spawn", "Path to spawn on"
	if p.game == nil {
		return []fyne.CanvasObject{endless, kit.NewNote("During a game you can also spawn an enemy here, and keep the towers that you have built.", 2)}
	}
	if enemies := n.records(content.Enemies); p.project.Lookup(content.Enemies, p.playtests.spawned) == nil && len(enemies) > 0 {
		p.playtests.spawned = enemies[0].ID()
	}
	spawn := kit.NewButton(kit.Plain, nil, "Spawn", func() { n.showError("It can't be spawned: ", p.playtests.spawn()) })
	spawn.SetEnabled(p.project.Lookup(content.Enemies, p.playtests.spawned) != nil)
	path := labelled("Path", 0, n.path.Button)
	kit.SetShown(path, len(n.paths()) > 1)
	keep := kit.NewButton(kit.Plain, kit.Icon("place"), "Keep these towers", func() { n.showError("", p.playtests.keepTowers(n.overlay.Close)) })
	return []fyne.CanvasObject{endless, labelled("Enemy", 0, n.enemy.Button, spawn), path, kit.Rule(), kit.Row(8, 1, keep, kit.NewNote("as part of the stage", 1))}
}

func (n *playtestPopover) paths() []sim.Path {
	if n.pane.game == nil {
		return nil
	}
	return n.pane.game.World().Program.Stage.Paths
}

func (n *playtestPopover) records(kind content.Kind) []*content.Record {
	return slices.DeleteFunc(slices.Clone(n.pane.project.Records(kind)), (*content.Record).Trait)
}

func (n *playtestPopover) pick(beside fyne.CanvasObject, kind content.Kind, current string, use func(id string)) {
	picker := kit.Picker{Current: current, Brief: true, Empty: "The project has no " + kind.Noun() + " yet.", OnPick: func(id string) {
		use(id)
		n.show()
	}}
	for _, r := range n.records(kind) {
		picker.Options = append(picker.Options, n.pane.thumbs.Option(r))
	}
	picker.Open(beside)
}

func (n *playtestPopover) pickPath() {
	picker := kit.Picker{Current: n.pane.playtests.spawnPath, OnPick: func(name string) {
		n.pane.playtests.spawnPath = name
		n.show()
	}}
	for _, path := range n.paths() {
		picker.Options = append(picker.Options, kit.Option{Value: path.Name, Label: path.Name})
	}
	picker.Open(n.path.Button)
}

func (n *playtestPopover) takeTyped() {
	plan := n.pane.playtests.plan()
	err := plan.Parse(n.wave.Text, n.gold.Text, n.seed.Text, n.waves())
	n.pane.playtests.setPlan(plan)
	n.play.SetEnabled(err == nil)
	n.showError("", err)
}

func (n *playtestPopover) setCards(cards []string) {
	plan := n.pane.playtests.plan()
	plan.Cards = cards
	n.pane.playtests.setPlan(plan)
	n.showCards()
}

// showError shows an error, or with nil takes the last away.
func (n *playtestPopover) showError(lead string, err error) {
	if err != nil {
		n.problem.SetText(prose.Capitalize(lead+err.Error()) + ".")
	}
	kit.SetShown(n.problem, err != nil)
	n.fit()
}

func (n *playtestPopover) show() {
	p := n.pane
	n.endlessCheck.SetIcon(theme.CheckButtonIcon(), kit.ColorDim)
	if p.playtests.endless() {
		n.endlessCheck.SetIcon(theme.CheckButtonCheckedIcon(), theme.ColorNamePrimary)
	}
	if r := p.project.Lookup(content.Enemies, p.playtests.spawned); r != nil {
		n.enemy.Put(p.thumbs.Record(r, 40), r.Name(), theme.ColorNameForeground)
	} else {
		n.enemy.Put(nil, "No enemy", kit.ColorDim)
	}
	for i, path := range n.paths() {
		if i == 0 || path.Name == p.playtests.spawnPath {
			n.path.Put(nil, path.Name, theme.ColorNameForeground)
		}
	}
	n.showCards()
}

func (n *playtestPopover) showCards() {
	p, held := n.pane, n.pane.playtests.plan().Cards
	n.cards.Objects = nil
	for i, id := range held {
		r := p.project.Lookup(content.Cards, id)
		drop := kit.NewTool(theme.CancelIcon(), "Take away "+r.Name(), func() { n.setCards(slices.Delete(held, i, i+1)) })
		n.cards.Add(labelled("", 1, kit.NewPicture(20).SetBitmap(p.thumbs.Record(r, 40)), kit.NewText(r.Name()), drop))
	}
	n.cardScroll.SetMinSize(fyne.NewSize(0, float32(min(len(held), mostCardRows))*kit.RowHeight))
	kit.SetShown(n.cardScroll, len(held) > 0)
	if n.overlay != nil {
		n.fit()
		n.cardScroll.Refresh()
	}
}

// fit gives the popover the height that its rows need now.
func (n *playtestPopover) fit() {
	room := n.overlay.Size()
	n.overlay.Resize(room.AddWidthHeight(0, 1)) // only a new size lays it out again
	n.overlay.Resize(room)
	n.overlay.Refresh()
}
