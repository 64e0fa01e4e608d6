package canvas

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
)

type itemKind uint8

// The kinds of item, from the bottom of the picture to its top.
const (
	spotItem itemKind = iota
	propItem
	placedItem
	pointItem
)

// listKeys names the list that each kind of item is in, but for a path's points.
var listKeys = [...]string{spotItem: "buildSpots", propItem: "scenery", placedItem: "placed"}

const pathsKey = "paths"

// An item is one thing that can be selected.
type item struct {
	kind itemKind
	// path is the name of a point's path.
	path  string
	index int
}

// list returns the pointer of the list that holds the item.
func (it item) list() jsondoc.Pointer {
	if it.kind == pointItem {
		return jsondoc.Pointer{pathsKey, it.path, "points"}
	}
	return jsondoc.Pointer{listKeys[it.kind]}
}

func (it item) pointer() jsondoc.Pointer { return it.list().Child(strconv.Itoa(it.index)) }

// place returns the pointer of the item's place, from its list.
func (it item) place() jsondoc.Pointer {
	if it.kind == propItem || it.kind == placedItem {
		return jsondoc.Pointer{strconv.Itoa(it.index), "at"}
	}
	return jsondoc.Pointer{strconv.Itoa(it.index)}
}

// in returns the item's place in a stage, or nil if it has no such item.
func (it item) in(stage *sim.Stage) *sim.Vec {
	switch {
	case it.kind == spotItem && it.index < len(stage.BuildSpots):
		return &stage.BuildSpots[it.index]
	case it.kind == propItem && it.index < len(stage.Scenery):
		return &stage.Scenery[it.index].At
	case it.kind == placedItem && it.index < len(stage.Placed):
		return &stage.Placed[it.index].At
	case it.kind == pointItem:
		if i := pathIndex(stage, it.path); i >= 0 && it.index < len(stage.Paths[i].Drawn) {
			return &stage.Paths[i].Drawn[it.index]
		}
	}
	return nil
}

func pathIndex(stage *sim.Stage, name string) int {
	return slices.IndexFunc(stage.Paths, func(p sim.Path) bool { return p.Name == name })
}

type selection map[item]bool

func (s selection) keepWithin(stage *sim.Stage) {
	maps.DeleteFunc(s, func(it item, _ bool) bool { return it.in(stage) == nil })
}

// byList returns the items list by list, each in rising order.
func (s selection) byList() [][]item {
	var lists [][]item
	for _, it := range slices.SortedFunc(maps.Keys(s), func(a, b item) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.path, b.path), a.index-b.index)
	}) {
		if last := len(lists) - 1; last >= 0 && lists[last][0].kind == it.kind && lists[last][0].path == it.path {
			lists[last] = append(lists[last], it)
		} else {
			lists = append(lists, []item{it})
		}
	}
	return lists
}

func (s selection) addPath(path *sim.Path) {
	for i := range path.Drawn {
		s[item{pointItem, path.Name, i}] = true
	}
}

// halfSize is half the size of an item, in tiles.
func (s *state) halfSize(it item) float64 {
	switch it.kind {
	case pointItem:
		return s.pickRadius()
	case propItem:
		return max(s.draft.Scenery[it.index].Scale/2, s.pickRadius()/2)
	case placedItem:
		return max(float64(view.ScaleOf(s.rows.Built(s.draft.Placed[it.index].Type, 0)))/2, 0.5)
	default:
		return 0.5
	}
}

// itemAt returns the topmost item at a point. One that is selected comes first.
func (s *state) itemAt(at sim.Vec, wanted func(item) bool) (top item, found bool) {
	s.eachItem(func(it item, place sim.Vec) {
		gap := max(math.Abs(place.X-at.X), math.Abs(place.Y-at.Y))
		if gap < 51 && wanted(it) && gap <= s.halfSize(it) && (!found || s.selection[it] || !s.selection[top]) {
			top, found = it, true
		}
	})
	return top, found
}

func (s *state) pointAt(at sim.Vec) (item, bool) {
	return s.itemAt(at, func(it item) bool { return it.kind == pointItem })
}

// segmentAt returns the point that ends the stretch of road at a place.
func (s *state) segmentAt(at sim.Vec) (end item, found bool) {
	least := max(0.45, s.pickRadius())
	for _, path := range s.draft.Paths {
		for i := 1; i < len(path.Drawn); i++ {
			if gap := at.Sub(at.OnSegment(path.Drawn[i-1], path.Drawn[i])).Len(); gap <= least {
				end, found, least = item{pointItem, path.Name, i}, true, gap
			}
		}
	}
	return end, found
}

func (e *Editor) pressSelect(at sim.Vec, extend bool) {
	it, found := e.itemAt(at, func(item) bool { return true })
	picked, held := selection{it: true}, selection{it: true}
	if !found {
		if it, found = e.segmentAt(at); found { // a click picks the whole path, and a drag takes only this stretch
			picked, held = selection{}, selection{it: true, {pointItem, it.path, it.index - 1}: true}
			picked.addPath(&e.draft.Paths[e.pathIndex(it.path)])
		}
	}
	if extend {
		held = picked
	}
	had := found && !slices.ContainsFunc(slices.Collect(maps.Keys(held)), func(it item) bool { return !e.selection[it] })
	if !extend && !had {
		e.selection = selection{}
	}
	switch grip, gripped := e.gripAt(e.pointer); {
	case !found && gripped:
		e.drag = &resizing{e: e, grip: grip, from: at}
	case !found:
		e.drag = &boxSelect{e: e, from: at, to: at, kept: maps.Clone(e.selection)}
	case extend && had:
		maps.DeleteFunc(e.selection, func(it item, _ bool) bool { return picked[it] })
	default:
		maps.Copy(e.selection, held)
		m := e.newMoving(it, at)
		m.click = func() {
			if !extend {
				e.selection = picked
			}
			e.host.SelectPart(e.record.File(), e.Part())
		}
		e.drag = m
	}
}

// boxSelect selects all that is inside a dragged box.
type boxSelect struct {
	e        *Editor
	from, to sim.Vec
	kept     selection
}

func (b *boxSelect) move(to sim.Vec) {
	b.to, b.e.selection = to, maps.Clone(b.kept)
	b.e.eachItem(func(it item, at sim.Vec) {
		if at.X >= min(b.from.X, to.X) && at.X <= max(b.from.X, to.X) && at.Y >= min(b.from.Y, to.Y) && at.Y <= max(b.from.Y, to.Y) {
			b.e.selection[it] = true
		}
	})
}

func (b *boxSelect) finish() {
	if b.from == b.to && len(b.kept) == 0 || len(b.e.selection) > len(b.kept) {
		b.e.host.SelectPart(b.e.record.File(), b.e.Part())
	}
}

// SelectAll selects everything on the stage, or with a painting tool all cells of the plane in hand.
func (e *Editor) SelectAll() {
	switch {
	case e.program == nil || e.drag != nil:
	case e.settings.Tool.Paints():
		if e.readable() {
			e.settings.Tool, e.area = Area, e.grid().bounds
		}
	default:
		e.settings.Tool = Select
		e.eachItem(func(it item, _ sim.Vec) { e.selection[it] = true })
	}
}

// HasSelection reports whether anything is selected.
func (s *state) HasSelection() bool { return len(s.selection) > 0 || !s.area.Empty() }

// SelectedPath returns the name of the path that all of the selection is points of, or "".
func (s *state) SelectedPath() string {
	name := ""
	for it := range s.selection {
		if it.kind != pointItem || name != "" && it.path != name {
			return ""
		}
		name = it.path
	}
	return name
}
