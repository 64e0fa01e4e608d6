//go:build cgo

package main

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestImportAMapsTerrainInANamedEncoding(t *testing.T) {
	dir, maps := plot().Write(t), fixture.Files{"cave.ldtk": `{"defs": {}, "levels": [{"pxWid": 32, "pxHei": 16,
		"layerInstances": [{"__identifier": "For` + "\xea" + `t", "__gridSize": 16, "__cWid": 2, "intGridCsv": [0, 1]}]}]}`}.Write(t)
	d := startEditor(t, dir)
	d.Click(image.Pt(20, 12))
	d.Key("Down", "Down", "Down", "Down", "Down", "Return")
	d.write("Path", filepath.Join(maps, "cave.ldtk"))
	d.Key("Return")
	d.click("Encoding", "Option Western European (windows-1252)", "Use it", "Terrain Forêt:1", "Option Wall")
	d.awaitText("1 terrain")
	d.click("Import")
	d.find("Record stages/cave")
	d.save()
	if got := fixture.Read(t, dir)["stages/cave.json"]; !strings.Contains(got, `".a"`) || !strings.Contains(got, `"blocks": "all"`) {
		t.Errorf("the stage is\n%s", got)
	}
}
