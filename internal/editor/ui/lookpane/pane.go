// Package lookpane is the picture of a look, on which its parts and its muzzle are placed, with the buttons that add them.
package lookpane

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A Form is what a pane asks of the form that it is in.
type Form struct {
	// Pick offers what a field can be, and writes nothing.
	Pick func(c form.Cell, beside fyne.CanvasObject, onPick func(value string), onClose func())
	// Change runs a command on a cell.
	Change  func(c form.Cell, label, gesture string, do func(e *edit.Edit, file string) error)
	Explain func(help string)
}

// A Pane shows one look.
type Pane struct {
	Object *fyne.Container

	doc  *document.Document
	form Form
	art  *art.Cache
	look form.Cell
	rig  *view.Rig
	// selected is the key of a part, or empty for the body.
	selected string

	picture               *picture
	sprite, turns, points kit.Select
	shot, states, play    *kit.Button
	choices, adders       *fyne.Container
}

// cache is shared, since each level of an entity has a pane.
var cache = art.NewCache()

// New makes a pane, which must be given a look with Show.
func New(doc *document.Document, host Form) *Pane {
	p := &Pane{doc: doc, form: host, art: cache}
	p.picture = newPicture(p)
	p.sprite = kit.NewSelect("Look sprite", p.chooseSprite)
	p.sprite.Button.Tip = "Change the picture of what is selected"
	p.sprite.SetArrow(theme.DocumentCreateIcon())
	p.turns = kit.NewSelect("Look turns", func() { p.choose("turns", p.turns) })
	p.points = kit.NewSelect("Look points", func() { p.choose("points", p.points) })
	p.turns.Button.Tip, p.points.Button.Tip = "What it turns with", "The way that its picture points, as it is drawn"
	p.play = kit.NewTool(theme.MediaPlayIcon(), "Watch it turn, or play an animation", p.offerPreviews)
	p.play.ID = "Preview look"
	adder := func(label, tip string, do func(beside fyne.CanvasObject)) *kit.Button {
		b := kit.NewButton(kit.Flat, theme.ContentAddIcon(), label, nil)
		b.ID, b.Tip, b.OnPress = "Add "+label, tip, func() { do(b) }
		return b
	}
	p.shot = adder("Shot", "Give it a picture of its own to fire, and a weapon if it has none", p.addShot)
	p.adders = kit.Row(0, -1,
		adder("Turret", "A part that points where the weapon fires", p.addTurret), p.shot,
		adder("Shadow", "A part that lies on the ground", p.addShadow), adder("Part", "A part that goes with the body", p.addPlain))
	p.states = kit.NewButton(kit.Plain, nil, "Take animations", func() {
		figure := p.figure()
		p.change("Take the sheet's animations", "", func(e *edit.Edit, file string) error { return e.TakeStates(file, figure.Pointer) })
	})
	p.states.ID = "Take animations"
	p.choices = kit.Row(3, 0, p.sprite.Button, kit.Sized(134, 0, p.turns.Button), kit.Sized(68, 0, p.points.Button), p.play)
	p.Object = kit.Column(3, p.picture, p.choices, p.adders, p.states, kit.Rule(), kit.NewNote("The body, and the look as a whole:", 1))
	return p
}

// Suits reports whether a cell is a look that can be pictured. A status's or a card's may land on any entity.
func Suits(c form.Cell) bool { return !c.Loose && c.Value.IsObject() }

// Wanted reports whether a look has anything to place, or to take from its sheet.
func Wanted(c form.Cell) bool {
	return c.Has("parts") || c.Has("muzzle") || c.Has("animations") || len(edit.UnusedStates(c)) > 0
}

// Show presents a look.
func (p *Pane) Show(look form.Cell) {
	if p.look.Record == nil || look.Record.File() != p.look.Record.File() || !slices.Equal(look.Pointer, p.look.Pointer) {
		p.selected = ""
		p.picture.stop()
	}
	p.look, p.rig = look, p.rigOf(look)
	if !look.Value.Get("parts", p.selected).Exists() {
		p.selected = ""
	}
	figure, piece := p.figure(), p.piece()
	p.sprite.Put(nil, prose.Capitalize(cmp.Or(p.selected, "body")), theme.ColorNameForeground)
	put := func(s kit.Select, c form.Cell, inUse string) {
		colour := theme.ColorNamePlaceHolder
		if c.Origin() == form.Own {
			colour = theme.ColorNameForeground
		}
		s.Put(nil, c.Field.Option(cmp.Or(c.Text(), inUse)).Label, colour)
	}
	put(p.turns, figure.Child("turns"), piece.Turns.Word())
	put(p.points, figure.Child("points"), pointsWord(piece.Points))
	unused := edit.UnusedStates(figure)
	p.states.Set(nil, fmt.Sprintf("Take %s from its sheet", prose.Count(len(unused), "animation")))
	kit.SetShown(p.states, len(unused) > 0)
	kit.SetShown(p.shot, p.weapon().Value.IsObject() || p.look.Record.Kind() == content.Towers && len(p.look.Pointer) == 2)
	p.shot.Set(map[bool]fyne.Resource{false: theme.ContentAddIcon(), true: theme.DocumentCreateIcon()}[p.shotSprite() != ""], "Shot")
	p.shot.ID = "Add Shot"
	p.picture.Refresh()
	kit.Relayout(p.choices)
	kit.Relayout(p.adders)
	kit.Relayout(p.Object)
}

func (p *Pane) rigOf(look form.Cell) *view.Rig {
	return p.doc.Thumbs.Rig(look.Record, look.Parent().Value)
}

// figure returns the cell of what is selected: a part, or the look.
func (p *Pane) figure() form.Cell {
	if p.selected == "" {
		return p.look
	}
	return p.look.Child("parts").Child(p.selected)
}

func (p *Pane) pieces() []*view.Piece { return slices.Concat(p.rig.Ground, p.rig.Pieces) }

func (p *Pane) piece() *view.Piece {
	for _, piece := range p.pieces() {
		if piece.Name != "" && piece.Name == p.selected {
			return piece
		}
	}
	return p.rig.Body
}

// weapon returns the cell of the entity's first weapon, which may have no value.
func (p *Pane) weapon() form.Cell {
	components := p.look.Parent()
	for _, key := range components.Keys() {
		if c := components.Child(key); c.Field != nil && c.Field.Key == "weapon" && c.Value.Exists() {
			return c
		}
	}
	return components.Child("weapon")
}

func (p *Pane) shotSprite() string { return p.weapon().Value.Get("shot", "sprite").Text() }

func (p *Pane) chooseSprite() {
	c := p.figure().Child("sprite")
	p.pickSprite(c, p.sprite.Button, func(name string) {
		p.change("Change "+c.Title, "", func(e *edit.Edit, file string) error { return e.SetSprite(file, c.Pointer, name) })
	})
}

func (p *Pane) selectPart(key string) {
	p.selected = key
	p.Show(p.look)
}

func (p *Pane) change(label, gesture string, do func(e *edit.Edit, file string) error) {
	p.form.Change(p.look, label, gesture, do)
}

func (p *Pane) choose(key string, beside kit.Select) {
	c := p.figure().Child(key)
	p.form.Pick(c, beside.Button, func(value string) {
		p.change("Change "+c.Title, "", func(e *edit.Edit, file string) error { return e.Set(file, c.Pointer, jsondoc.Quote(value)) })
	}, nil)
}

func (p *Pane) offerPreviews() {
	items := []*fyne.MenuItem{fyne.NewMenuItem("Turn round", func() { p.picture.preview("") })}
	for _, state := range p.rig.States() {
		items = append(items, fyne.NewMenuItem(prose.Capitalize(state), func() { p.picture.preview(state) }))
	}
	if len(items) == 1 {
		p.picture.preview("")
	} else {
		kit.MenuUnder(p.play, items...)
	}
}
