package mapimport

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/ldtk"
	"github.com/towersmith/towersmith/internal/exchange/maps/tiled"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func FuzzAMapIsRefusedOrBecomesASoundStage(f *testing.F) {
	f.Add([]byte(tmx(pad + line("north", 1) + node(1, 2, 3) + node(2, 3) + node(3) + `<object type="orc" x="4" y="4" rotation="30"/>`)))
	f.Add([]byte(`{"type": "map", "infinite": true, "tilewidth": 16, "tileheight": 8,
		"tilesets": [{"firstgid": 1, "name": "a", "tiles": [{"id": 0, "image": "land.svg", "x": 16, "width": 16, "height": 16}]}],
		"layers": [{"type": "tilelayer", "opacity": 0.5, "chunks": [{"x": -2, "width": 2, "height": 1, "data": [1, 1]}]},
		{"type": "objectgroup", "objects": [{"gid": 1, "width": 9, "height": 9}, {"polygon": [{"x": 0}, {"x": 9}, {"y": 9}]}]}]}`))
	f.Add([]byte(`{"defs": {"tilesets": [{"uid": 1, "relPath": "land.svg", "tileGridSize": 16}]}, "levels": [{"pxWid": 32, "pxHei": 32,
		"bgRelPath": "land.svg", "__bgPos": {"scale": [1, 2]}, "layerInstances": [{"__gridSize": 16, "__tilesetDefUid": 1,
		"gridTiles": [{"px": [16, 0], "src": [0, 16], "a": 0.5}], "entityInstances": [{"__identifier": "orc", "px": [8, 8], "width": 16, "height": 16,
		"__tile": {"tilesetUid": 1, "w": 16, "h": 16}, "fieldInstances": [{"__type": "Array<Point>", "__value": [{"cx": 1}, {"cy": 1}]}]}]}]}]}`))
	folder := tilemap.NewFolder(fixture.Files{"land.svg": svg}.Write(f))
	project := fixture.Files{"enemies/orc.json": `{"components": {"walker": {"speed": 1}}}`}.Load(f)
	f.Fuzz(func(t *testing.T, file []byte) {
		text, err := tilemap.Text(file, nil)
		if err != nil {
			return
		}
		m, err := tiled.Read(text, folder)
		if err != nil {
			if m, err = ldtk.Read(text, folder, ""); err != nil {
				return
			}
		}
		m.File = "fuzzed.tmx"
		p, err := NewPlan(project, m, Options{ID: "s"})
		if err != nil {
			return
		}
		after := project.With(p.texts)
		if blockers := after.Blockers(after.Lookup(content.Stages, "s")); len(blockers) > 0 {
			t.Error(blockers)
		}
		for path := range p.texts {
			if strings.Count(path, "/") != 1 || after.Text(path) == nil {
				t.Errorf("it writes %q", path)
			}
		}
	})
}
