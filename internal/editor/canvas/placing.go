package canvas

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// placing puts one thing down at a click, or one on each free place that a drag crosses.
type placing struct {
	e      *Editor
	kind   itemKind
	entity string
	taken  map[sim.Vec]bool
	// first is the index that the first of values gets.
	first  int
	values []string
}

// placedBy is what each of the placing tools puts down.
var placedBy = map[Tool]itemKind{Scenery: propItem, Spot: spotItem, Place: placedItem}

func (e *Editor) beginPlacing(kind itemKind, entity string, at sim.Vec) *placing {
	s := &placing{e: e, kind: kind, entity: entity, taken: map[sim.Vec]bool{}}
	e.eachItem(func(it item, place sim.Vec) {
		if it.kind == kind {
			s.taken[s.claim(place)], s.first = true, it.index+1
		}
	})
	s.move(at)
	return s
}

// claim returns the key under which a place counts as taken: its tile, or the exact point.
func (s *placing) claim(place sim.Vec) sim.Vec {
	if s.kind == propItem && len(s.values) == 0 {
		return place // a single click may put scenery anywhere
	}
	return place.Tile()
}

// dropPoint returns where a new thing would stand. An entity takes the build spot of its tile.
func (s *state) dropPoint(kind itemKind, at sim.Vec) sim.Vec {
	if i := slices.IndexFunc(s.draft.BuildSpots, func(spot sim.Vec) bool { return spot.Tile() == at.Tile() }); i >= 0 && kind == placedItem && s.settings.Snap {
		return s.draft.BuildSpots[i]
	}
	return s.snap(kind, at)
}

func (s *placing) move(to sim.Vec) {
	e, at := s.e, s.e.dropPoint(s.kind, to)
	if s.taken[s.claim(at)] || s.kind != propItem && !e.inside(to) {
		return
	}
	value := at.JSON()
	switch s.kind {
	case spotItem:
		e.draft.BuildSpots = append(slices.Clip(e.draft.BuildSpots), at)
	case propItem:
		e.draft.Scenery = append(slices.Clip(e.draft.Scenery), sim.Prop{Sprite: e.settings.Prop, At: at, Scale: 1})
		value = `{"sprite": ` + jsondoc.Quote(e.settings.Prop) + `, "at": ` + value + "}"
	default:
		t, known := e.program.TypeOf(s.entity)
		if !known {
			return
		}
		e.draft.Placed = append(slices.Clip(e.draft.Placed), sim.Placed{Type: t, At: at})
		value = `{"entity": ` + jsondoc.Quote(s.entity) + `, "at": ` + value + "}"
	}
	s.values, s.taken[at], s.taken[at.Tile()] = append(s.values, value), true, true
	e.redrawAll()
}

func (s *placing) finish() {
	if len(s.values) == 0 {
		return
	}
	e, first := s.e, item{kind: s.kind, index: s.first}
	e.selection = selection{}
	for i := range s.values {
		e.selection[item{kind: s.kind, index: s.first + i}] = true
	}
	e.do("Place "+e.describe(), first.pointer(), func(edit *edit.Edit, file string) error {
		return edit.Insert(file, first.list(), s.first, s.values...)
	})
}

// Carry shows an entity at a pixel, while it is dragged in from outside. With "" it is put away.
func (e *Editor) Carry(entity string, p image.Point) {
	if e.program == nil {
		return
	}
	if entity != e.carried {
		e.carried = entity
		if entity != "" {
			e.compile(e.program.Project)
		}
	}
	e.Move(p)
	e.hovering = entity != "" && e.screen.Holds(e.pointer)
}

// Drop places the entity that is carried, if it is over the stage.
func (e *Editor) Drop() {
	if e.carried != "" && e.hovering {
		e.beginPlacing(placedItem, e.carried, e.at()).finish()
		e.dropDraft()
	}
	e.carried, e.hovering = "", false
}
