package canvas

import (
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

func openWithTerrains(t *testing.T, stage string) *harness {
	b := open(t, `{"size": [8, 4]}`)
	b.Do(edit.Command{Label: "Add terrains", Do: func(e *edit.Edit) error {
		e.Put("terrains/ash.json", []byte(`{"name": "Ash", "color": "#111"}`))
		e.Put("terrains/track.json", []byte(`{"name": "Track", "sheet": "a", "tiles": {"0": "nw ne se sw"}}`))
		e.Put("themes/own.json", []byte(`{"extends": "none", "terrains": {"offered": ["track"]}, "props": ["a:1"]}`))
		e.Put("stages/s.json", []byte(stage))
		return nil
	}})
	return b
}

func TestATerrainAndAStagesOverrideOfItAreTwoInks(t *testing.T) {
	b := openWithTerrains(t, `{"size": [3, 1], "terrain": ["o.."], "terrains": {"o": {"terrain": "ash", "name": "Hot ash", "buildable": false}}}`)
	b.use(Brush)
	b.click(1.5, 0.5) // with the project's first terrain
	b.ink("Hot ash")
	b.click(2.5, 0.5)
	b.expect("terrain", `["oao"]`)
}

func TestTheThemesTerrainsAndPropsComeFirstAndPaintingRefersToOne(t *testing.T) {
	b := openWithTerrains(t, `{"size": [8, 4], "theme": "own", "paths": {"main": {"terrain": "track", "points": [[0, 0.5], [8, 0.5]]}}}`)
	if inks := b.Inks(); inks[1].Name != "Track" || inks[2].Name != "Ash" || inks[3].Name != "Water" || b.Settings().Prop != "a:1" {
		t.Errorf("the inks are %v, and the prop is %s", inks, b.Settings().Prop)
	}
	b.use(Brush)
	b.ink("Track")
	b.click(1.5, 2.5, 2.5, 2.5)
	b.expect("terrains", `{"t": {"terrain": "track"}}`)
	b.expect("terrain", `["........", "........", ".tt.....", "........"]`)
}

func TestARoadFollowsItsPointWhileThatIsDragged(t *testing.T) {
	b := openWithTerrains(t, `{"size": [8, 4], "theme": "own", "paths": {"main": {"terrain": "track", "points": [[0.5, 0.5], [3.5, 0.5]]}}}`)
	b.use(Path)
	b.paint()
	at := b.PixelOf(sim.Vec{X: 5.8, Y: 0.8})
	bare := b.picture.RGBAAt(at.X, at.Y)
	b.hold(Main, 3.5, 0.5, 7.5, 0.5)
	dragged := b.picture.RGBAAt(at.X, at.Y)
	b.Release()
	b.paint()
	if done := b.picture.RGBAAt(at.X, at.Y); dragged == bare || dragged != done {
		t.Errorf("the ground is %v, %v in the drag, and %v after it", bare, dragged, done)
	}
}

func TestNewPathsTakeTheLastRoadAndAnEvenOneLiesBetweenTiles(t *testing.T) {
	b := openWithTerrains(t, `{"size": [8, 6], "paths": {"main": {"points": [[0, 0.5], [3.5, 0.5]]}}}`)
	b.use(Path)
	b.SetRoad(Road{"track", 1})
	b.SetRoad(Road{"track", 2})
	b.click(1.2, 4.1, 5.8, 3.9)
	b.EndPath()
	b.expect("paths", `{"main": {"points": [[0, 1], [4, 1]], "terrain": "track", "width": 2}, "path-2": {"points": [[1, 4], [6, 4]], "terrain": "track", "width": 2}}`)
	b.click(3, 1)
	b.SetRoad(Road{"track", 1})
	b.SetRoad(Road{"", 1})
	if got := b.record.Value().Get("paths", "main").String(); got != `{"points": [[0, 0.5], [2.5, 0.5], [3.5, 0.5]]}` {
		t.Errorf("main is %s", got)
	}
}
