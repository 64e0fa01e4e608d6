package canvas

import (
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A pen is a path that is being drawn. The zero pen is up.
type pen struct {
	down bool
	// path is empty until a second point makes one. Until then, first is its only point.
	path  string
	first sim.Vec
	// backwards adds points before the path's start.
	backwards bool
}

// penTip returns the point that the next segment starts from.
func (s *state) penTip() sim.Vec {
	if s.pen.path == "" {
		return s.pen.first
	}
	points := s.draft.Paths[s.pathIndex(s.pen.path)].Points
	if s.pen.backwards {
		return points[0]
	}
	return points[len(points)-1]
}

func (e *Editor) pressPath(at sim.Vec) {
	if e.pen.down {
		e.extend(e.snap(pointItem, at))
		return
	}
	if point, found := e.pointAt(at); found {
		e.selection = selection{point: true}
		m := e.newMoving(point, at)
		if last := len(e.draft.Paths[e.pathIndex(point.path)].Drawn) - 1; point.index == 0 || point.index == last {
			m.click = func() { e.pen = pen{down: true, path: point.path, backwards: point.index != last} }
		}
		e.drag = m
		return
	}
	if next, found := e.segmentAt(at); found {
		e.drag = &bending{e: e, point: next}
		e.drag.move(at)
		return
	}
	e.selection, e.pen = selection{}, pen{down: true, first: e.snap(pointItem, at)}
	e.drag = &tracing{e: e, trail: []sim.Vec{at}}
}

// extend adds a point to the path that is being drawn. A click on its tip ends it.
func (e *Editor) extend(to sim.Vec) {
	if to == e.penTip() {
		e.EndPath()
		return
	}
	if e.pen.path == "" {
		e.beginPath([]sim.Vec{e.pen.first, to})
		return
	}
	point := item{kind: pointItem, path: e.pen.path}
	if !e.pen.backwards {
		point.index = len(e.draft.Paths[e.pathIndex(point.path)].Drawn)
	}
	e.insertPoint(point, to)
}

// beginPath makes a path, and leaves the pen at its end.
func (e *Editor) beginPath(points []sim.Vec) {
	road := e.nextRoad().members()
	if stage := e.record.Value(); stage.Get("custom", "import").Exists() && stage.Get("layers").Len() > 0 && e.nextRoad().Terrain == "" {
		road += `, "road": false` // the map's art has its own roads
	}
	name, value := freePathName(e.program.Project, e.record, ""), `{"points": [`+strings.Join(xslices.Map(points, sim.Vec.JSON), ", ")+"]"+road+"}"
	e.do("Draw path "+name, jsondoc.Pointer{"paths", name}, func(edit *edit.Edit, file string) error { return addPath(edit, file, name, value) })
	if e.pathIndex(name) >= 0 {
		e.pen.path = name
	}
}

// EndPath lifts the pen.
func (e *Editor) EndPath() { e.pen = pen{} }

func (e *Editor) insertPoint(point item, at sim.Vec) {
	e.do("Add a point to path "+point.path, point.pointer(), func(edit *edit.Edit, file string) error {
		return edit.Insert(file, point.list(), point.index, at.JSON())
	})
}

func freePathName(project *content.Project, stage *content.Record, wish string) string {
	paths := form.Root(project, stage).Child("paths")
	if paths.Value.Len() == 0 {
		return paths.Field.Names[0]
	}
	if wish == "" {
		wish = "path-" + strconv.Itoa(paths.Value.Len()+1)
	}
	return form.FreeKey(paths, wish, "-")
}

// addPath makes a path. Groups that walked the only path by default get its name written in.
func addPath(change *edit.Edit, file, name, value string) error {
	stage := change.Project().Record(file)
	if only := usage.DefaultPath(stage); only != "" && only != "main" {
		for _, pointer := range usage.Pathless(stage) {
			if err := change.Set(file, pointer, jsondoc.Quote(only)); err != nil {
				return err
			}
		}
	}
	return change.Set(file, jsondoc.Pointer{"paths", name}, value)
}

// bending puts a new point into a segment, and drags it.
type bending struct {
	e     *Editor
	point item
	at    sim.Vec
}

func (b *bending) move(to sim.Vec) {
	e := b.e
	e.selection = selection{b.point: true}
	b.at = e.snap(pointItem, to)
	i := e.pathIndex(b.point.path)
	path := e.program.Stage.Paths[i]
	e.draft.Paths = slices.Clone(e.draft.Paths)
	e.draft.Paths[i] = withPoints(path, slices.Insert(slices.Clone(path.Drawn), b.point.index, b.at))
	e.redrawAll()
}

func (b *bending) finish() { b.e.insertPoint(b.point, b.at) }

// chosenPaths returns the paths that Reverse would turn: those with a point
// selected, the one being drawn, or the only one.
func (s *state) chosenPaths() []sim.Path {
	if s.program == nil {
		return nil
	}
	named := map[string]bool{s.pen.path: true}
	for it := range s.selection {
		named[it.path] = true
	}
	return slices.DeleteFunc(slices.Clone(s.draft.Paths), func(p sim.Path) bool {
		return (!named[p.Name] || p.Name == "") && (len(s.draft.Paths) > 1 || s.settings.Tool != Path)
	})
}

// CanReverse reports whether there is a path to reverse.
func (s *state) CanReverse() bool { return len(s.chosenPaths()) > 0 }

// Reverse swaps the start and the end of the chosen paths.
func (e *Editor) Reverse() {
	paths := e.chosenPaths()
	if len(paths) == 0 || e.drag != nil {
		return
	}
	e.pen, e.selection = pen{}, selection{}
	stage := e.record.Value()
	e.do("Reverse path "+paths[0].Name, jsondoc.Pointer{"paths", paths[0].Name}, func(change *edit.Edit, file string) error {
		for _, path := range paths {
			list := item{kind: pointItem, path: path.Name}.list()
			var changes []edit.Change
			for i, point := range stage.Get(list...).Items() {
				changes = append(changes, edit.Change{Pointer: jsondoc.Pointer{strconv.Itoa(len(path.Drawn) - 1 - i)}, Value: point.String()})
			}
			if err := change.Replace(file, list, changes); err != nil {
				return err
			}
		}
		return nil
	})
	for i := range paths {
		e.selection.addPath(&paths[i])
	}
}
