package mapimport

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAnImportTakesOnlyWhatItsMapNames(t *testing.T) {
	const secret = "hunter2"
	withImage := func(name string) string { return strings.Replace(tmx(""), "land.svg", name, 1) }
	files := fixture.Files{
		"land.svg": svg, "maps/unnamed.svg": newSVG, "private.txt": secret, "private.png": secret,
		"private.cfg": `{"name": "` + secret + `", "image": "land.svg", "tilewidth": 16, "tileheight": 16, "object": {"type": "` + secret + `"},
			"pxWid": 16, "pxHei": 16, "layerInstances": [{"__identifier": "` + secret + `", "__gridSize": 0}]}`,
		"maps/named.tmx":    withImage("../land.svg"),
		"maps/text.tmx":     withImage("../private.txt"),
		"maps/no-image.tmx": withImage("../private.png"),
		"maps/tileset.tmx":  strings.Replace(withImage(""), `name="land"`, `source="../private.cfg"`, 1),
		"maps/template.tmx": strings.Replace(withImage(""), "</objectgroup>", `<object template="../private.cfg"/></objectgroup>`, 1),
		"maps/entity.tmx":   strings.NewReplacer("<map", `<!DOCTYPE map [<!ENTITY e SYSTEM "../private.txt">]><map`, "Forêt", "&e;").Replace(withImage("")),
		"maps/level.ldtk":   `{"defs": {}, "levels": [{"identifier": "A", "externalRelPath": "../private.cfg"}]}`,
	}
	dir, project := files.Write(t), fixture.Files{}.Load(t)
	for name := range files {
		if !IsMap(name) {
			continue
		}
		var p *Plan
		m, err := Read(filepath.Join(dir, name), "", "")
		if err == nil {
			p, err = NewPlan(project, m, Options{ID: "s"})
		}
		if err != nil {
			if strings.Contains(err.Error(), secret) || name == "maps/named.tmx" {
				t.Errorf("%s: %v", name, err)
			}
			continue
		}
		want, told := []string{"stages/s.json"}, strings.Join(p.Notes, "")
		if name == "maps/named.tmx" {
			want = []string{"art/land.svg", "sprites/land.json", "stages/s.json"}
		}
		for _, class := range p.Classes {
			told += class.Name
		}
		if got := slices.Sorted(maps.Keys(p.texts)); !slices.Equal(got, want) || strings.Contains(told+string(p.texts[p.File]), secret) {
			t.Errorf("%s wrote %q, and told %s", name, got, told)
		}
	}
}
