package canvas

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// moving drags the selection by one of its items.
type moving struct {
	e *Editor
	// start is the stage when the drag began.
	start    sim.Stage
	held     item
	from, by sim.Vec
	moved    bool
	// click is called if the pointer is let go where it was pressed.
	click func()
}

func (e *Editor) newMoving(held item, from sim.Vec) *moving {
	return &moving{e: e, start: e.draft, held: held, from: from, click: func() {}}
}

func (m *moving) move(to sim.Vec) {
	e := m.e
	m.moved = m.moved || to.Sub(m.from).Len() > e.pickRadius()/2
	if !m.moved {
		return
	}
	by := to.Sub(m.from)
	switch origin := *m.held.in(&m.start); {
	case len(e.selection) == 1:
		by = e.snap(m.held.kind, origin.Add(by)).Sub(origin)
	case e.settings.Snap: // whole tiles keep each thing where it is in its tile
		by = sim.Vec{X: roundTo(by.X, 1), Y: roundTo(by.Y, 1)}
	default:
		by = sim.Vec{X: roundTo(by.X, 20), Y: roundTo(by.Y, 20)}
	}
	if by != m.by {
		m.by, e.draft = by, shifted(m.start, e.selection, by)
		e.redrawAll()
	}
}

func (m *moving) finish() {
	if !m.moved {
		m.click()
	} else if m.by != (sim.Vec{}) {
		m.e.commitPlaces("Move")
	}
}

// shifted returns a stage with some items moved. It shares the rest.
func shifted(stage sim.Stage, items selection, by sim.Vec) sim.Stage {
	stage.BuildSpots, stage.Scenery, stage.Placed = slices.Clone(stage.BuildSpots), slices.Clone(stage.Scenery), slices.Clone(stage.Placed)
	stage.Paths = slices.Clone(stage.Paths)
	for i := range stage.Paths {
		stage.Paths[i].Drawn = slices.Clone(stage.Paths[i].Drawn)
	}
	for it := range items {
		at := it.in(&stage)
		*at = denoise(at.Add(by))
	}
	for i := range stage.Paths {
		stage.Paths[i] = withPoints(stage.Paths[i], stage.Paths[i].Drawn)
	}
	return stage
}

// denoise drops the noise that adding binary fractions leaves.
func denoise(at sim.Vec) sim.Vec { return sim.Vec{X: roundTo(at.X, 1e6), Y: roundTo(at.Y, 1e6)} }

func withPoints(path sim.Path, points []sim.Vec) sim.Path { return path.Through(points) }

// commitPlaces writes where the draft has the selection.
func (e *Editor) commitPlaces(verb string) {
	draft, lists := e.draft, e.selection.byList()
	e.do(verb+" "+e.describe(), lists[0][0].pointer(), func(change *edit.Edit, file string) error {
		for _, items := range lists {
			var changes []edit.Change
			for _, it := range items {
				changes = append(changes, e.placeChanges(it, *it.in(&draft))...)
			}
			if err := change.Replace(file, items[0].list(), changes); err != nil {
				return err
			}
		}
		return nil
	})
}

// placeChanges changes only the numbers that differ, so the others keep their text.
func (d *document) placeChanges(it item, to sim.Vec) []edit.Change {
	written := d.record.Value().Get(it.list().Child(it.place()...)...)
	if !written.IsList() || written.Len() != 2 {
		return []edit.Change{{Pointer: it.place(), Value: to.JSON()}}
	}
	var changes []edit.Change
	for axis, now := range []float64{to.X, to.Y} {
		step := strconv.Itoa(axis)
		if was, ok := written.Get(step).Number(); !ok || was != now {
			changes = append(changes, edit.Change{Pointer: it.place().Child(step), Value: jsondoc.Decimal(now)})
		}
	}
	return changes
}

// describe names the selection for the history.
func (s *state) describe() string {
	lists := s.selection.byList()
	switch first := lists[0][0]; {
	case len(lists) == 1 && s.wholePath(lists[0]):
		return "path " + first.path
	case len(s.selection) > 1:
		return strconv.Itoa(len(s.selection)) + " things"
	case first.kind == placedItem:
		return s.program.Types[s.draft.Placed[first.index].Type].Name
	default:
		return [...]string{spotItem: "a build spot", propItem: "scenery", pointItem: "a point"}[first.kind]
	}
}

// Nudge moves the selection by a tile, or with fine by a tenth of one.
func (e *Editor) Nudge(direction sim.Vec, fine bool) {
	if !e.area.Empty() && e.drag == nil {
		e.nudgeArea(tileOf(direction))
	}
	if len(e.selection) == 0 || e.drag != nil {
		return
	}
	if fine {
		direction = direction.Scale(0.1)
	}
	e.draft = shifted(e.draft, e.selection, direction)
	e.commitPlaces("Nudge")
	e.dropDraft()
}

// Delete removes the selection. A path that would be left with one point goes whole.
func (e *Editor) Delete() {
	if !e.area.Empty() && e.drag == nil {
		e.eraseArea()
	}
	if len(e.selection) == 0 || e.drag != nil {
		return
	}
	lists, label, draft := e.selection.byList(), "Delete "+e.describe(), e.draft
	e.selection = selection{}
	e.do(label, lists[0][0].list()[:1], func(edit *edit.Edit, file string) error {
		for _, items := range lists {
			if err := removeItems(edit, file, &draft, items); err != nil {
				return err
			}
		}
		return nil
	})
}

func removeItems(edit *edit.Edit, file string, stage *sim.Stage, items []item) error {
	first := items[0]
	if first.kind == pointItem && len(stage.Paths[pathIndex(stage, first.path)].Drawn)-len(items) < 2 {
		return edit.Remove(file, jsondoc.Pointer{"paths", first.path})
	}
	return edit.RemoveItems(file, first.list(), xslices.Map(items, func(it item) int { return it.index }))
}
