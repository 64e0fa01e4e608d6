package canvas

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A Road is what a path's road is laid in, and how many tiles wide it is. With no Terrain, it is the theme's.
type Road struct {
	Terrain string
	Width   float64
}

// isEven reports whether the road's middle lies between two rows of tiles.
func (r Road) isEven() bool { return math.Mod(r.Width, 2) == 0 }

func (s *state) roadOf(path *sim.Path) Road {
	return Road{s.record.Value().Get("paths", path.Name, "terrain").Text(), path.Width}
}

// roadPaths returns the paths whose road SetRoad would change.
func (s *state) roadPaths() []sim.Path {
	if s.pen.down && s.pen.path == "" {
		return nil
	}
	return s.chosenPaths()
}

// Road returns the road of the path in hand, or else the one that a new path would get.
func (s *state) Road() Road {
	if paths := s.roadPaths(); len(paths) > 0 {
		return s.roadOf(&paths[0])
	}
	return s.nextRoad()
}

// nextRoad is the one that was last chosen, or else that of the stage's last path.
func (s *state) nextRoad() Road {
	road := s.lastRoad
	if last := len(s.draft.Paths) - 1; road == (Road{}) && last >= 0 {
		road = s.roadOf(&s.draft.Paths[last])
	}
	if s.program == nil || s.program.Project.Lookup(content.Terrains, road.Terrain) == nil {
		road.Terrain = ""
	}
	road.Width = cmp.Or(road.Width, 1)
	return road
}

// members returns the road as it is written in a path, after the points.
func (r Road) members() (text string) {
	if r.Terrain != "" {
		text += `, "terrain": ` + jsondoc.Quote(r.Terrain)
	}
	if r.Width != 1 {
		text += `, "width": ` + jsondoc.Decimal(r.Width)
	}
	return text
}

// SetRoad gives a road to the paths in hand, and to those that are drawn next.
func (e *Editor) SetRoad(road Road) {
	was, paths := e.Road(), e.roadPaths()
	e.lastRoad = road
	if e.pen.down && e.pen.path == "" && e.settings.Snap && was.isEven() != road.isEven() {
		e.pen.first = recentred(e.pen.first, road, e.draft.Size)
	}
	if len(paths) == 0 || e.drag != nil {
		return
	}
	size, snaps := e.draft.Size, e.settings.Snap
	e.do("Change the road of path "+paths[0].Name, jsondoc.Pointer{"paths", paths[0].Name}, func(change *edit.Edit, file string) error {
		for _, path := range paths {
			at := jsondoc.Pointer{"paths", path.Name}
			write := func(key, value string, usual bool) error {
				if usual {
					return change.Remove(file, at.Child(key))
				}
				return change.Set(file, at.Child(key), value)
			}
			var err error
			if road.Terrain != was.Terrain || road.Width == was.Width {
				err = write("terrain", jsondoc.Quote(road.Terrain), road.Terrain == "")
				if err == nil && !path.Road {
					err = write("road", "", true)
				}
			} else {
				err = write("width", jsondoc.Decimal(road.Width), road.Width == 1)
			}
			if err == nil && snaps && road.Width != was.Width && road.isEven() != (Road{Width: path.Width}).isEven() {
				err = change.Replace(file, at.Child("points"), recentring(path.Drawn, road, size))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// recentring moves a path's points to the middle of a road whose width has turned from odd to even, or back.
func recentring(points []sim.Vec, road Road, size sim.Vec) (changes []edit.Change) {
	for i, at := range points {
		if to := recentred(at, road, size); to != at {
			changes = append(changes, edit.Change{Pointer: jsondoc.Pointer{strconv.Itoa(i)}, Value: to.JSON()})
		}
	}
	return changes
}

// recentred leaves alone what is on the stage's edge, or was not snapped.
func recentred(at sim.Vec, road Road, size sim.Vec) sim.Vec {
	axis := func(x, edge float64) float64 {
		switch {
		case road.isEven() && x-math.Floor(x) == 0.5 && x > 0 && x < edge-1:
			return x + 0.5
		case !road.isEven() && x == math.Floor(x) && x > 0 && x < edge:
			return x - 0.5
		}
		return x
	}
	return sim.Vec{X: axis(at.X, size.X), Y: axis(at.Y, size.Y)}
}

// snapsToLines reports whether the point in hand belongs on the lines between tiles, as those of a road of even width do.
func (s *state) snapsToLines() bool {
	name := s.pen.path
	if s.drag != nil {
		for it := range s.selection {
			name = it.path
		}
	}
	i := s.pathIndex(name)
	if name == "" || i < 0 {
		return s.nextRoad().isEven()
	}
	path := &s.draft.Paths[i]
	return s.roadOf(path).isEven() && slices.ContainsFunc(path.Drawn, func(at sim.Vec) bool { return at.X == math.Floor(at.X) && at.Y == math.Floor(at.Y) })
}

// Props lists the pictures that the stage's theme offers as scenery.
func (d *document) Props() (names []string) {
	if d.program != nil {
		for _, name := range d.program.Project.StageTheme(d.record).Value().Get("props").Items() {
			names = append(names, name.Text())
		}
	}
	return names
}

// followTheme puts the theme's first prop and the project's first terrain in hand, unless the designer has picked others.
func (e *Editor) followTheme() {
	if inks := e.TerrainInks(); len(inks) > 0 && e.offeredInk == "" && e.settings.Ink == presets[0] {
		e.settings.Ink, e.offeredInk = inks[0], inks[0].Record
	}
	if props := e.Props(); len(props) > 0 && (e.offeredProp == "" || e.settings.Prop == e.offeredProp) {
		e.settings.Prop, e.offeredProp = props[0], props[0]
	}
}
