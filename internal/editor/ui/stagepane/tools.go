package stagepane

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/tilepane"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/schema"
)

var toolList = []struct {
	tool       canvas.Tool
	icon, name string
	key        fyne.KeyName
}{
	{canvas.Select, "select", "Select and move", fyne.KeyV},
	{canvas.Path, "path", "Draw paths", fyne.KeyP},
	{canvas.Brush, "brush", "Brush", fyne.KeyB},
	{canvas.Line, "line", "Line", fyne.KeyL},
	{canvas.Rectangle, "rectangle", "Rectangle", fyne.KeyR},
	{canvas.Fill, "fill", "Fill", fyne.KeyG},
	{canvas.Erase, "eraser", "Eraser", fyne.KeyC},
	{canvas.Eyedropper, "eyedropper", "Eyedropper", fyne.KeyI},
	{canvas.Area, "area", "Select an area", fyne.KeyM},
	{canvas.Scenery, "scenery", "Scenery", fyne.KeyS},
	{canvas.Spot, "spot", "Build spots", fyne.KeyO},
	{canvas.Place, "place", "Place entities", fyne.KeyE},
}

var switchList = []struct {
	icon, name string
	key        fyne.KeyName
	field      func(*canvas.Settings) *bool
}{
	{"grid", "Grid", fyne.KeyD, func(s *canvas.Settings) *bool { return &s.Grid }},
	{"snap", "Snap to tiles", fyne.KeyN, func(s *canvas.Settings) *bool { return &s.Snap }},
	{"ranges", "Ranges of placed towers", fyne.KeyA, func(s *canvas.Settings) *bool { return &s.Ranges }},
	{"heat", "Heat map of a tower's cover", fyne.KeyH, func(s *canvas.Settings) *bool { return &s.Heat }},
}

// A chooser is a Select of a fixed width, in a bar of options.
type chooser struct {
	kit.Select
	box fyne.CanvasObject
}

func newChooser(width float32, id, tip string, open func()) chooser {
	s := kit.NewSelect(id, open)
	s.Button.Tip = tip
	return chooser{s, kit.Sized(width, 0, s.Button)}
}

// tools is the canvas's strip of tools in the toolbar, their options in its corner, and the panel of those that paint.
type tools struct {
	pane           *Pane
	parts          *partSync
	strip, options fyne.CanvasObject
	// side takes the inspector's place while a tool that paints is in hand.
	side     *fyne.Container
	painting *tilepane.Pane
	road     *roadOptions
	byKey    map[fyne.KeyName]func()

	buttons, switches          []*kit.Button
	prop, entity, tower, enemy chooser
	reverse, alone             *kit.Button
	line                       *fyne.Container
}

// button makes a tool that is also worked by one key, and hands the keyboard back to the canvas.
func (t *tools) button(icon, name string, key fyne.KeyName, do func()) *kit.Button {
	t.byKey[key] = do
	b := kit.NewTool(kit.Icon(icon), name, func() {
		do()
		t.done()
	})
	b.Tip = fmt.Sprintf("%s (%s)", name, key)
	return b
}

func (t *tools) done() {
	kit.Focus(t.pane.Surface)
	t.pane.sync()
}

func (t *tools) configure(change func(*canvas.Settings)) {
	t.pane.canvas.Configure(change)
	t.done()
}

func newTools(p *Pane) *tools {
	t := &tools{pane: p, parts: newPartSync(p), byKey: map[fyne.KeyName]func(){}}
	strip := kit.Row(0, -1)
	for _, entry := range toolList {
		b := t.button(entry.icon, entry.name, entry.key, func() { p.canvas.Configure(func(s *canvas.Settings) { s.Tool = entry.tool }) })
		t.buttons = append(t.buttons, b)
		strip.Add(b)
	}
	t.strip = strip
	rest := kit.Row(0, -1)
	for _, entry := range switchList {
		b := t.button(entry.icon, entry.name, entry.key, func() {
			p.canvas.Configure(func(s *canvas.Settings) { *entry.field(s) = !*entry.field(s) })
		})
		t.switches = append(t.switches, b)
		rest.Add(b)
	}
	t.alone = t.button("window", "Give the canvas the whole window", fyne.KeyW, func() { p.SetAlone(!p.alone) })
	rest.Add(t.button("fit", "Fit the stage", fyne.KeyF, p.canvas.Fit))
	rest.Add(t.alone)
	const width = 138
	t.prop = newChooser(width, "Prop", "The scenery to plant", func() {
		t.pickSprite(t.prop, sprite.Scenery, func(name string) { t.configure(func(s *canvas.Settings) { s.Prop = name }) })
	})
	t.entity = newChooser(width, "Entity", "What to place", func() {
		t.pickRecord(t.entity, schema.RefEntity, func(s *canvas.Settings) *string { return &s.Entity })
	})
	t.tower = newChooser(width, "Tower", "The tower whose cover the heat map shows", func() {
		t.pickRecord(t.tower, schema.RefEntity, func(s *canvas.Settings) *string { return &s.Tower })
	})
	t.enemy = newChooser(width, "Walker", "The enemy that paths are timed for", func() {
		t.pickRecord(t.enemy, schema.RefEnemy, func(s *canvas.Settings) *string { return &s.Enemy })
	})
	t.reverse = t.button("reverse", "Reverse the path", fyne.KeyX, p.canvas.Reverse)
	t.road = newRoadOptions(t)
	t.line = kit.Row(3, -1, t.road.box, t.prop.box, t.enemy.box, t.entity.box, t.reverse, t.tower.box, rest)
	t.options = kit.NewBox(kit.ColorPanel, kit.Pad(1, 1, t.line))
	t.painting = tilepane.New(p.doc, p.canvas, tilepane.Host{Changed: p.sync, Done: t.done, Key: p.Surface.TypedKey})
	t.side = container.NewStack(t.painting.Object)
	t.options.Hide()
	t.side.Hide()
	return t
}

// sync shows the options of the tool in hand.
func (t *tools) sync() {
	p := t.pane
	t.parts.offer()
	onCanvas, s := p.OnCanvas(), p.canvas.Settings()
	kit.SetShown(t.strip, onCanvas && !p.small)
	kit.SetShown(t.options, onCanvas && !p.small)
	kit.SetShown(t.side, onCanvas && !p.small && !p.covered && s.Tool.Paints())
	kit.SetShown(t.prop.box, onCanvas && s.Tool == canvas.Scenery)
	kit.SetShown(t.entity.box, onCanvas && s.Tool == canvas.Place)
	kit.SetShown(t.tower.box, onCanvas && s.Heat)
	kit.SetShown(t.reverse, onCanvas && p.canvas.CanReverse())
	kit.SetShown(t.enemy.box, onCanvas && (s.Tool == canvas.Path || t.reverse.Visible() && s.Tool == canvas.Select))
	t.road.sync()
	defer kit.Relayout(t.line)
	if !onCanvas {
		return
	}
	if t.side.Visible() {
		t.painting.Sync()
	}
	t.alone.SetSelected(p.alone)
	for i, entry := range toolList {
		t.buttons[i].SetSelected(entry.tool == s.Tool)
	}
	for i, entry := range switchList {
		t.switches[i].SetSelected(*entry.field(&s))
	}
	t.prop.Put(p.doc.Thumbs.Named(s.Prop, 40), s.Prop, theme.ColorNameForeground)
	p.putRecord(t.entity.Select, p.project.Lookup(content.Towers, s.Entity), "None yet")
	p.putRecord(t.enemy.Select, p.project.Lookup(content.Towers, s.Enemy), "None yet")
	p.putRecord(t.tower.Select, p.project.Lookup(content.Towers, s.Tower), "None yet")
}

// paintingKey takes the keys that only the painting tools have, and reports whether it was one.
func (t *tools) paintingKey(key fyne.KeyName) bool {
	drawing := t.pane.canvas
	switch {
	case !drawing.Settings().Tool.Paints():
		return false
	case key == fyne.KeyX:
		drawing.Transform(canvas.FlipAcross)
	case key == fyne.KeyY:
		drawing.Transform(canvas.FlipDown)
	case key == fyne.KeyZ && kit.ShiftHeld():
		drawing.Transform(canvas.TurnLeft)
	case key == fyne.KeyZ:
		drawing.Transform(canvas.TurnRight)
	case key == fyne.KeyT:
		drawing.Configure(func(s *canvas.Settings) { s.Scatter = !s.Scatter })
	default:
		return false
	}
	return true
}

func (t *tools) pickRecord(beside chooser, to schema.Ref, field func(*canvas.Settings) *string) {
	p, settings := t.pane, t.pane.canvas.Settings()
	picker := kit.Picker{Current: *field(&settings), OnPick: func(id string) { t.configure(func(s *canvas.Settings) { *field(s) = id }) }}
	for _, id := range p.project.Candidates(p.project.Settings(), to) {
		picker.Options = append(picker.Options, p.doc.Thumbs.Option(p.project.Lookup(content.Towers, id)))
	}
	picker.Open(beside.Button)
}

// pickSprite offers the theme's props, then one group of the built-in sprites and the project's own.
func (t *tools) pickSprite(beside chooser, group string, onPick func(string)) {
	p := t.pane
	picker := kit.Picker{Grid: true, Current: p.canvas.Settings().Prop, OnPick: onPick, Empty: "Drop a PNG or SVG file on the window to use your own art."}
	offered := p.canvas.Props()
	for i, name := range slices.Concat(offered, p.project.Candidates(p.project.Settings(), schema.RefSprite)) {
		if builtIn, found := sprite.Find(name); i == slices.Index(offered, name) || !slices.Contains(offered, name) && (!found || builtIn.Group == group) {
			picker.Options = append(picker.Options, kit.Option{Value: name, Label: name, Picture: func(pixels int) *image.RGBA { return p.doc.Thumbs.Named(name, pixels) }})
		}
	}
	p.doc.Thumbs.LayOutSheets(&picker)
	picker.Open(beside.Button)
}
