package tilepane

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A layerItem is a row of the list: a tile layer, or one of the layerMarkers.
type layerItem struct {
	// layer is -1 for a marker.
	layer                   int
	name                    string
	hidden, locked, painted bool
	// idle says that the tools are turned to the terrain.
	idle bool
}

// layerMarkers stand for what the game draws between one depth and the next, from the bottom up.
var layerMarkers = []string{"Terrain and roads", "Entities"}

// items lists the layers and the markers, topmost first.
func (l *Layers) items() (items []layerItem) {
	depth, painted := 0, l.painted()
	riseTo := func(to int) {
		for ; depth < to; depth++ {
			items = append(items, layerItem{layer: -1, name: layerMarkers[depth]})
		}
	}
	if l.stage != nil {
		for _, i := range edit.LayerOrder(l.stage) {
			layer := l.value(i)
			riseTo(edit.DepthOf(layer))
			items = append(items, layerItem{i, edit.LayerName(l.stage, i), layer.Get("hidden").Bool(), l.drawing.Locked(i), i == painted, !l.drawing.Settings().Tiles})
		}
	}
	riseTo(len(layerMarkers))
	slices.Reverse(items)
	return items
}

// A layerList shows the items. Its keys and its drags act on the painted layer.
type layerList struct {
	kit.List
	panel *Layers
	items []layerItem
	// carried is the items as a drag has them so far, or nil.
	carried []layerItem
	clicks  kit.Clicks[int]
}

const (
	layerRowHeight = 21
	// mostLayerRows is how many rows are in view before the list scrolls. The half tells that it does.
	mostLayerRows = 6.5
)

func layerRowPitch() float32 { return layerRowHeight + theme.Padding() }

func newLayerList(panel *Layers) *layerList {
	t := &layerList{panel: panel}
	t.Init(t, "Layers", func() int { return len(t.items) }, func() (kit.ListRow, func(int)) {
		row := newLayerRow(t)
		return row, func(i int) {
			if t.carried != nil {
				row.show(t.carried[i])
			} else {
				row.show(t.items[i])
			}
		}
	})
	return t
}

func (t *layerList) wanted() fyne.Size {
	return fyne.NewSize(0, min(float32(len(t.items)), mostLayerRows)*layerRowPitch())
}

func (t *layerList) show(items []layerItem) {
	if slices.Equal(items, t.items) {
		return
	}
	was, grown := t.paintedAt(), len(items) != len(t.items)
	t.items, t.carried = items, nil
	if grown {
		t.Resize(fyne.NewSize(t.Size().Width, t.wanted().Height))
	}
	t.Refresh()
	at := t.paintedAt()
	t.SetCursor(at)
	if at >= 0 && at != was {
		t.ScrollTo(at)
	}
}

// paintedAt returns the row of the painted layer, or -1.
func (t *layerList) paintedAt() int {
	return slices.IndexFunc(t.items, func(it layerItem) bool { return it.painted })
}

// with returns the items with the painted layer in another row.
func (t *layerList) with(row int) []layerItem {
	at := t.paintedAt()
	return slices.Insert(slices.Delete(slices.Clone(t.items), at, at+1), row, t.items[at])
}

// moveTo puts the painted layer in a row. The markers under it then give its depth.
func (t *layerList) moveTo(row int) {
	if at := t.paintedAt(); at < 0 || row == at || row < 0 || row >= len(t.items) {
		return
	}
	items, place, depth := t.with(row), 0, 0
	for _, under := range items[row+1:] {
		if under.layer < 0 {
			depth++
		} else {
			place++
		}
	}
	t.panel.moveLayer(items[row].layer, place, depth)
}

// chooseFrom has the first layer painted that is met by going on from a row in steps of 1 or -1.
func (t *layerList) chooseFrom(row, step int) {
	for ; row >= 0 && row < len(t.items); row += step {
		if layer := t.items[row].layer; layer >= 0 {
			t.panel.choose(layer)
			return
		}
	}
}

func (t *layerList) TypedKey(e *fyne.KeyEvent) {
	p, at := t.panel, t.paintedAt()
	switch to, moves := t.Target(at, e); {
	case at < 0:
		p.passKey(t, e)
	case e.Name == fyne.KeyEscape && t.carried != nil:
		t.carry(nil)
	case moves && kit.ShiftHeld():
		t.moveTo(to)
	case e.Name == fyne.KeyUp, e.Name == fyne.KeyPageDown, e.Name == fyne.KeyEnd:
		t.chooseFrom(to, -1)
	case moves:
		t.chooseFrom(to, 1)
	case e.Name == fyne.KeyDelete:
		p.deleteLayer()
	case e.Name == fyne.KeyF2, kit.IsEnter(e):
		p.renameLayer()
	case e.Name == desktop.KeyMenu, e.Name == fyne.KeyF10 && kit.ShiftHeld():
		kit.MenuUnder(p.more, p.menu()...)
	default:
		p.passKey(t, e)
	}
}

// TypedRune keeps Space from pressing the row, since after a click on a layer it is meant to pan the canvas.
func (*layerList) TypedRune(rune) {}

func (t *layerList) carry(items []layerItem) {
	if !slices.Equal(items, t.carried) {
		t.carried = items
		t.Refresh()
	}
}

// dragTo shows the painted layer at a height of the window, and scrolls if that is out of view.
func (t *layerList) dragTo(y float32) {
	y = min(max(y-kit.PositionOf(t).Y, -layerRowPitch()/2), t.Size().Height+layerRowPitch()/2)
	row := min(max(int((y+t.GetScrollOffset())/layerRowPitch()), 0), len(t.items)-1)
	t.carry(t.with(row))
	t.SetCursor(row)
	t.ScrollTo(row)
}

func (t *layerList) drop() {
	row := slices.IndexFunc(t.carried, func(it layerItem) bool { return it.painted })
	t.carry(nil)
	t.moveTo(row)
	t.SetCursor(t.paintedAt())
}

// A layerRow shows one item.
type layerRow struct {
	kit.Pressable
	list            *layerList
	item            layerItem
	name            *kit.Text
	eye, lock       *kit.Pressable
	seen, bolt, tag *kit.Picture
	line            *fyne.Container
	dragging        bool
}

func newLayerRow(list *layerList) *layerRow {
	r := &layerRow{list: list, name: kit.NewText(""), seen: kit.NewPicture(16), bolt: kit.NewPicture(16), tag: kit.NewPicture(14)}
	r.eye = kit.NewPressable(kit.Flat, kit.Pad(4, 2, r.seen), func() { list.panel.toggleHidden(r.item.layer) })
	r.lock = kit.NewPressable(kit.Flat, kit.Pad(4, 2, r.bolt), func() { list.panel.toggleLocked(r.item.layer) })
	r.line = kit.Row(4, 1, r.tag, r.name, r.lock, r.eye)
	r.Init(r, kit.Flat, kit.Sized(0, layerRowHeight, kit.Pad(4, 0, r.line)), func() {
		if r.choose() && list.clicks.Count(r.item.layer) == 2 {
			list.panel.renameLayer()
		}
	})
	r.OnSecondaryPress = func(at fyne.Position) {
		if r.choose() {
			kit.Menu(list.panel.doc.Canvas(), at, list.panel.menu()...)
		}
	}
	return r
}

// choose has the row's layer painted, and reports whether it has one.
func (r *layerRow) choose() bool {
	layer := r.item.layer
	if layer >= 0 {
		kit.Focus(r.list)
		r.list.panel.choose(layer)
	}
	return layer >= 0
}

func (r *layerRow) show(item layerItem) {
	r.item, r.ID, r.Tip = item, "Layer "+item.name, ""
	colour, tag := theme.ColorNameForeground, fyne.Resource(nil)
	switch {
	case item.layer < 0:
		colour, r.Tip = kit.ColorDim, "Drag a layer past this line to draw it over or under these"
	case item.hidden:
		colour = kit.ColorDim
	}
	if item.painted && !item.idle {
		tag = kit.Icon("brush")
	} else if item.layer < 0 {
		tag = theme.ContentRemoveIcon()
	}
	r.name.Style.Italic = item.layer < 0
	r.name.Set(item.name, colour)
	r.tag.SetIcon(tag, colour)
	r.SetSelected(item.painted && !item.idle)

	r.eye.Tip, r.lock.Tip = "Hide", "Lock"
	r.seen.SetIcon(theme.VisibilityIcon(), kit.ColorDim)
	r.bolt.SetIcon(kit.Icon("unlocked"), theme.ColorNameDisabled)
	if item.hidden {
		r.eye.Tip = "Show"
		r.seen.SetIcon(theme.VisibilityOffIcon(), theme.ColorNameWarning)
	}
	if item.locked {
		r.lock.Tip = "Unlock"
		r.bolt.SetIcon(kit.Icon("lock"), theme.ColorNameWarning)
	}
	r.eye.ID, r.lock.ID = r.eye.Tip+" "+item.name, r.lock.Tip+" "+item.name
	kit.SetShown(r.eye, item.layer >= 0)
	kit.SetShown(r.lock, item.layer >= 0)
	kit.Relayout(r.line)
}

func (r *layerRow) Dragged(e *fyne.DragEvent) {
	if !r.dragging && r.choose() {
		r.list.carried = r.list.items
	}
	r.dragging = true
	if r.list.carried != nil { // unless Escape has dropped it
		r.list.dragTo(e.AbsolutePosition.Y)
	}
}

func (r *layerRow) DragEnd() {
	r.dragging = false
	r.list.drop()
}
