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
	"github.com/towersmith/towersmith/internal/format/xslices"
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
	o := &playtestPopover{pane: p, problem: kit.NewNote("", 3)}
	o.problem.Color = theme.ColorNameError
	o.problem.Hide()
	body := kit.Column(6, slices.Concat(o.startRows(), []fyne.CanvasObject{kit.Rule()}, o.gameRows(), []fyne.CanvasObject{o.problem})...)
	o.show()
	o.overlay = kit.Popover(p.playtests.planButton.Button, popoverWidth, kit.Pad(12, 10, body))
}

func (o *playtestPopover) waves() int {
	return controls.StartableWaves(o.pane.project.Lookup(content.Stages, o.pane.doc.Stage()))
}

func (o *playtestPopover) startRows() []fyne.CanvasObject {
	wave, gold, seed := o.pane.playtests.plan().Texts()
	field := func(label, text, placeholder, note string) (*kit.Entry, fyne.CanvasObject) {
		entry := kit.NewShortEntry("Playtest " + strings.ToLower(label))
		entry.Put(text, placeholder)
		entry.OnTyped, entry.OnSubmitted = func(string) { o.takeTyped() }, func(string) { o.play.Tapped(nil) }
		return entry, labelled(label, 1, kit.Sized(92, 0, entry), kit.NewNote(note, 1))
	}
	rows := make([]fyne.CanvasObject, 3)
	o.wave, rows[0] = field("Wave", wave, "1", fmt.Sprint("of ", o.waves()))
	o.gold, rows[1] = field("Gold", gold, "As earned", "in place of the stage's")
	o.seed, rows[2] = field("Seed", seed, fmt.Sprint(controls.UsualSeed), "for other luck and offers")
	o.cards = kit.Column(0)
	o.cardScroll = container.NewVScroll(o.cards)
	var add *kit.Button
	add = kit.NewButton(kit.Plain, theme.ContentAddIcon(), "Add a card", func() {
		o.pick(add, content.Cards, "", func(id string) { o.setCards(append(o.pane.playtests.plan().Cards, id)) })
	})
	o.play = kit.NewButton(kit.Go, theme.MediaPlayIcon(), "Play from here", func() {
		o.overlay.Close()
		o.pane.PlayEmptyHanded()
	})
	return slices.Concat([]fyne.CanvasObject{kit.NewTitle("Start this stage with", kit.TextSize)}, rows,
		[]fyne.CanvasObject{labelled("Cards", 1, add, kit.Spacer()), o.cardScroll, kit.Row(0, 0, kit.Spacer(), o.play)})
}

func (o *playtestPopover) gameRows() []fyne.CanvasObject {
	p := o.pane
	o.endlessCheck = kit.NewPicture(20)
	endless := kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Row(6, 1, o.endlessCheck, kit.NewText("Endless lives"))), func() {
		p.playtests.setEndless(!p.playtests.endless())
		o.show()
	})
	endless.ID = "Endless lives"
	o.enemy = kit.NewSelect("Enemy to spawn", func() {
		o.pick(o.enemy.Button, content.Enemies, p.playtests.spawned, func(id string) { p.playtests.spawned = id })
	})
	o.path = kit.NewSelect("Path to spawn on", o.pickPath)
	if p.game == nil {
		return []fyne.CanvasObject{endless, kit.NewNote("During a game you can also spawn an enemy here, and keep the towers that you have built.", 2)}
	}
	if enemies := o.pane.playable(content.Enemies); p.project.Lookup(content.Enemies, p.playtests.spawned) == nil && len(enemies) > 0 {
		p.playtests.spawned = enemies[0].ID()
	}
	spawn := kit.NewButton(kit.Plain, nil, "Spawn", func() { o.showError("It can't be spawned: ", p.playtests.spawn()) })
	spawn.SetEnabled(p.project.Lookup(content.Enemies, p.playtests.spawned) != nil)
	path := labelled("Path", 0, o.path.Button)
	kit.SetShown(path, len(o.paths()) > 1)
	keep := kit.NewButton(kit.Plain, kit.Icon("place"), "Keep these towers", func() { o.showError("", p.playtests.keepTowers(o.overlay.Close)) })
	return []fyne.CanvasObject{endless, labelled("Enemy", 0, o.enemy.Button, spawn), path, kit.Rule(), kit.Row(8, 1, keep, kit.NewNote("as part of the stage", 1))}
}

func (o *playtestPopover) paths() []sim.Path {
	if o.pane.game == nil {
		return nil
	}
	return o.pane.game.World().Program.Stage.Paths
}

func (o *playtestPopover) pick(beside fyne.CanvasObject, kind content.Kind, current string, use func(id string)) {
	picker := kit.Picker{Current: current, Brief: true, Empty: "The project has no " + kind.Noun() + " yet.", OnPick: func(id string) {
		use(id)
		o.show()
	}}
	picker.Options = xslices.Map(o.pane.playable(kind), o.pane.doc.Thumbs.Option)
	picker.Open(beside)
}

func (o *playtestPopover) pickPath() {
	picker := kit.Picker{Current: o.pane.playtests.spawnPath, OnPick: func(name string) {
		o.pane.playtests.spawnPath = name
		o.show()
	}}
	picker.Options = xslices.Map(o.paths(), func(path sim.Path) kit.Option { return kit.NameOption(path.Name) })
	picker.Open(o.path.Button)
}

func (o *playtestPopover) takeTyped() {
	plan := o.pane.playtests.plan()
	err := plan.Parse(o.wave.Text, o.gold.Text, o.seed.Text, o.waves())
	o.pane.playtests.setPlan(plan)
	o.play.SetEnabled(err == nil)
	o.showError("", err)
}

func (o *playtestPopover) setCards(cards []string) {
	plan := o.pane.playtests.plan()
	plan.Cards = cards
	o.pane.playtests.setPlan(plan)
	o.showCards()
}

// showError shows an error, or with nil takes the last away.
func (o *playtestPopover) showError(lead string, err error) {
	if err != nil {
		o.problem.SetText(prose.Sentence(fmt.Errorf("%s%w", lead, err)))
	}
	kit.SetShown(o.problem, err != nil)
	o.fit()
}

func (o *playtestPopover) show() {
	p := o.pane
	o.endlessCheck.SetChecked(p.playtests.endless())
	p.putRecord(o.enemy, p.project.Lookup(content.Enemies, p.playtests.spawned), "No enemy")
	for i, path := range o.paths() {
		if i == 0 || path.Name == p.playtests.spawnPath {
			o.path.Put(nil, path.Name, theme.ColorNameForeground)
		}
	}
	o.showCards()
}

func (o *playtestPopover) showCards() {
	p, held := o.pane, o.pane.playtests.plan().Cards
	o.cards.Objects = nil
	for i, id := range held {
		r := p.project.Lookup(content.Cards, id)
		drop := kit.NewTool(theme.CancelIcon(), "Take away "+r.Name(), func() { o.setCards(slices.Delete(held, i, i+1)) })
		o.cards.Add(labelled("", 1, kit.NewPicture(20).SetBitmap(p.doc.Thumbs.Record(r, 40)), kit.NewText(r.Name()), drop))
	}
	o.cardScroll.SetMinSize(fyne.NewSize(0, float32(min(len(held), mostCardRows))*kit.RowHeight))
	kit.SetShown(o.cardScroll, len(held) > 0)
	if o.overlay != nil {
		o.fit()
		o.cardScroll.Refresh()
	}
}

// fit gives the popover the height that its rows need now.
func (o *playtestPopover) fit() {
	room := o.overlay.Size()
	o.overlay.Resize(room.AddWidthHeight(0, 1)) // only a new size lays it out again
	o.overlay.Resize(room)
	o.overlay.Refresh()
}
