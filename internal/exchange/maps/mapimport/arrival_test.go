package mapimport

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

func square(x, y int, fill string) string {
	return fmt.Sprintf(`<rect x="%d" y="%d" width="16" height="16" fill=%q/>`, x, y, fill)
}

// quarters is red and green over blue and white.
var quarters = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">` +
	square(0, 0, "#f00") + square(16, 0, "#0f0") + square(0, 16, "#00f") + square(16, 16, "#fff") + `</svg>`

// seen plays a stage of 4 × 3 tiles on black, and spells the colour in the middle of each tile:
// a capital if it is full, and a small letter if it is faint.
func seen(t *testing.T, w *workspace.Workspace) string {
	t.Helper()
	draw := func(project *content.Project) *image.RGBA {
		game, err := preview.New(project, "s", preview.Options{})
		if err != nil {
			t.Fatal(err)
		}
		picture := image.NewRGBA(image.Rect(0, 0, 480, 400))
		game.Draw(picture)
		return picture
	}
	var stage image.Rectangle
	bare := draw(w.Project().With(map[string][]byte{"stages/s.json": []byte(`{"size": [4, 3], "background": "#f0f"}`)}))
	for i := 0; i < len(bare.Pix); i += 4 {
		if [3]uint8(bare.Pix[i:]) == [3]uint8{255, 0, 255} {
			stage = stage.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i/4%480, i/4/480)))
		}
	}
	picture, rows := draw(w.Project()), make([]string, 3)
	for i := range 12 {
		c := picture.RGBAAt(stage.Min.X+stage.Dx()*(i%4*2+1)/8, stage.Min.Y+stage.Dy()*(i/4*2+1)/6)
		letter := string(".RGYBMCW"[min(c.R/64, 1)+2*min(c.G/64, 1)+4*min(c.B/64, 1)])
		if max(c.R, c.G, c.B) < 200 {
			letter = strings.ToLower(letter)
		}
		rows[i/4] += letter
	}
	return strings.Join(rows, " ")
}

func wide(attributes, body string) string {
	return `<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" backgroundcolor="#000000" ` + attributes + `>
	<tileset firstgid="1" name="land" tilewidth="16" tileheight="16"><image source="land.svg"/>
		<tile id="0"><properties><property name="can_build" value="false"/></properties></tile>
		<tile id="1" type="grass"/><tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
		<tile id="3"><properties><property name="can_build" type="bool" value="true"/></properties></tile></tileset>
	<tileset firstgid="5" name="cut"><tile id="0" width="16" height="32"><image source="land.svg"/></tile>
		<tile id="1" x="16" width="16" height="32"><image source="land.svg"/></tile><tile id="2"><image source="land.svg"/></tile>
		<tile id="3" x="17" y="3" width="14" height="12"><image source="land.svg"/></tile></tileset>` + body + `</map>`
}

func grid(attributes, gids string) string {
	return `<layer width="4" height="3" ` + attributes + `><data encoding="csv">` + gids + `</data></layer>`
}

func TestATiledMapLooksAsItWasMade(t *testing.T) {
	const bar = `<object gid="1" y="16" width="64" height="16"/>`
	tall, broad := grid("", "0,0,0,0, 5,6,0,0, 6,5,0,0"), grid("", "0,0,0,0, 7,7,0,0, 0,0,0,0")
	for name, c := range map[string]struct{ order, body, want string }{
		"tall tiles of two images": {"right-down", tall, "RG.. GR.. WB.."},
		"drawn upwards":            {"right-up", tall, "RG.. BW.. WB.."},
		"drawn rightwards":         {"right-down", broad, "RRG. BBW. ...."},
		"drawn leftwards":          {"left-down", broad, "RGG. BWW. ...."},
		"stretched":                {"", `<objectgroup>` + bar + `</objectgroup>`, "RRRR .... ...."},
		"stretched and turned":     {"", `<objectgroup><object gid="1" width="48" height="16" rotation="90"/></objectgroup>`, "R... R... R..."},
		"stretched and flipped":    {"", `<objectgroup><object gid="2147483655" y="32" width="64" height="32"/></objectgroup>`, "GGRR WWBB ...."},
		"faded":                    {"", `<objectgroup opacity="0.5">` + bar + `</objectgroup>`, "rrrr .... ...."},
		"tinted":                   {"", `<group tintcolor="#ffff00">` + grid(`tintcolor="#00ffff"`, "4,0,0,0,0,0,0,0,0,0,0,0") + `</group>`, "G... .... ...."},
		"under a layer":            {"", `<objectgroup>` + bar + `</objectgroup>` + grid("", "0,2,0,0,0,0,0,0,0,0,0,0"), "RGRR .... ...."},
		"cut from an image":        {"", grid("", "8,0,0,0,0,0,0,0,0,0,0,0") + `<objectgroup><object gid="8" y="48" width="32" height="32"/></objectgroup>`, "G... GG.. GG.."},
		"repeated":                 {"", `<imagelayer repeatx="1" repeaty="1" offsetx="16"><image source="land.svg"/></imagelayer>`, "GRGR WBWB GRGR"},
		"repeated across":          {"", `<imagelayer repeatx="1" offsety="16"><image source="land.svg"/></imagelayer>`, ".... RGRG BWBW"},
	} {
		w := open(t, fixture.Files{})
		bring(t, w, wide(`renderorder="`+c.order+`"`, c.body), quarters, Options{})
		if got := seen(t, w); got != c.want {
			t.Errorf("%s: it shows %s, want %s", name, got, c.want)
		}
	}
}

func TestAnLDtkLevelLooksAsItWasMade(t *testing.T) {
	const all, offGrid = `"w": 32, "h": 32`, `"x": 16, "y": 4, "w": 16, "h": 24`
	entity := func(width, height int, tile string) string {
		return fmt.Sprintf(`"layerInstances": [{"__gridSize": 16, "entityInstances": [{"__identifier": "Tree", "defUid": 1, "__pivot": [1, 1], "px": [64, 48],
			"width": %d, "height": %d, "__tile": {"tilesetUid": 1, %s}}]}]`, width, height, tile)
	}
	for _, c := range []struct{ mode, level, want string }{
		{"FitInside", entity(64, 32, all), ".... ..RG ..BW"},
		{"FitInside", entity(32, 48, offGrid), "..GG ..?? ..WW"},
		{"Stretch", entity(64, 32, all), ".... RRGG BBWW"},
		{"Cover", entity(64, 32, all), ".... BBWW BBWW"},
		{"FullSizeCropped", entity(16, 32, all), ".... ...G ...W"},
		{"FullSizeUncropped", entity(16, 16, all), ".... ..RG ..BW"},
		{"Repeat", entity(48, 48, all), ".RGR .BWB .RGR"},
		{"NineSlice", entity(64, 48, all), "RGGG BWWW BWWW"},
		{"", `"layerInstances": [{"__gridSize": 16, "layerDefUid": 1, "__tilesetDefUid": 2, "gridTiles": [{"px": [32, 16]}]}]`, ".RG. .BW. ...."},
		{"", `"bgRelPath": "land.svg", "bgPos": "Repeat", "__bgPos": {"topLeftPx": [16, 0], "scale": [1, 1], "cropRect": [0, 0, 32, 32]}`, "GRGR WBWB GRGR"},
		{"", `"bgRelPath": "land.svg", "__bgPos": {"topLeftPx": [0, 16], "scale": [2, 2], "cropRect": [0, 16, 32, 16]}`, ".... BBWW BBWW"},
	} {
		text := `{"defs": {"tilesets": [{"uid": 1, "relPath": "land.svg", "tileGridSize": 16}, {"uid": 2, "relPath": "land.svg", "tileGridSize": 32}],
			"layers": [{"uid": 1, "tilePivotX": 1, "tilePivotY": 1}], "entities": [{"uid": 1, "tileRenderMode": "` + c.mode + `", "nineSliceBorders": [16, 0, 0, 16]}]},
			"levels": [{"pxWid": 64, "pxHei": 48, "__bgColor": "#000000", ` + c.level + `}]}`
		w := open(t, fixture.Files{})
		m, err := Read(filepath.Join(fixture.Files{"s.ldtk": text, "land.svg": quarters}.Write(t), "s.ldtk"), "", "")
		if err != nil {
			t.Fatal(err)
		}
		p, err := NewPlan(w.Project(), m, Options{})
		if err != nil || p.Apply(w) != nil {
			t.Fatal(c.mode, err)
		}
		got := seen(t, w)
		for i := range got {
			if c.want[i] != '?' && c.want[i] != got[i] { // two colours meet at a question mark
				t.Errorf("%s: it shows %s, want %s", c.mode, got, c.want)
				break
			}
		}
	}
}

func TestUnlinkedPointsKeepTheirLanesAndEnds(t *testing.T) {
	layer := func(name, class string, points ...string) string {
		text := `<objectgroup name="` + name + `">`
		for _, p := range points {
			name, x, _ := strings.Cut(p, "@")
			text += fmt.Sprintf(`<object type=%q name=%q x="%s"><point/></object>`, class, name, x)
		}
		return text + `</objectgroup>`
	}
	for body, want := range map[string]string{
		layer("north", "waypoint", "2@16", "1@0") + layer("south", "waypoint", "1@32", "2@48"):                             "north 0 1, south 2 3",
		layer("waypoints", "", "end@48", "wp2@32", "start@0", "wp1@16"):                                                    "main 0 1 2 3",
		layer("waypoints", "", "end@48", "start@0"):                                                                        "main 0 3",
		layer("waypoints", "", "end@48", "start@0") + `<objectgroup>` + line("drawn", 1) + `</objectgroup>`:                "drawn 0 2",
		layer("waypoints", "", "a1@0", "b1@32", "a2@16", "b2@48"):                                                          "a 0 1, b 2 3",
		layer("a", "waypoint", "2@16") + layer("b", "waypoint", "1@32"):                                                    "main 2 1",
		layer("a", "waypoint", "1@16", "start@0") + layer("b", "waypoint", "1@32", "start@16") + layer("c", "Goal", "@48"): "a 0 1 3, b 1 2 3",
		layer("a", "waypoint", "1@16", "2@32") + layer("b", "EnemySpawn", "@0") + layer("b", "PlayerStart", "@48"):         "main 0 1 2",
	} {
		var got []string
		for name, path := range bring(t, open(t, fixture.Files{}), wide("", body), svg, Options{}).Get("paths").Members() {
			for _, at := range path.Get("points").Items() {
				name += " " + at.Get("0").String()
			}
			got = append(got, name)
		}
		if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" {
			t.Error(diff)
		}
	}
}

// building spells each tile of a stage: b if one can build there, x if not, and W for a wall.
func building(stage content.Value) string {
	rows := make([]string, 3)
	for i := range 12 {
		terrain := stage.Get("terrains", (stage.Get("terrain", fmt.Sprint(i/4)).Text() + "....")[i%4:][:1])
		switch {
		case terrain.Get("blocks").Exists():
			rows[i/4] += "W"
		case terrain.Get("buildable").Exists():
			rows[i/4] += "x"
		default:
			rows[i/4] += "b"
		}
	}
	return strings.Join(rows, " ")
}

func TestAMapArrivesKnowingWhereOneCanBuild(t *testing.T) {
	ground := grid("", "1,1,2,3, 0,0,0,0, 0,0,0,0")
	for name, c := range map[string]struct {
		body  string
		roles map[string]Role
		want  string
	}{
		"guessed":        {ground, nil, "xxbW bbbb bbbb"},
		"chosen":         {ground, map[string]Role{"class:grass": Build, "solid:true": Skip}, "xxbx xxxx xxxx"},
		"a bridge":       {ground + grid("", "0,4,0,0, 0,0,0,0, 0,0,0,0"), nil, "xbxW xxxx xxxx"},
		"only a name":    {ground + grid("", "2,0,0,0, 0,0,0,0, 0,0,0,0"), map[string]Role{"class:grass": Ground}, "xxbW bbbb bbbb"},
		"hidden, moved":  {grid(`visible="0" offsety="16"`, "1,0,0,0, 0,0,0,0, 0,0,0,1"), nil, "bbbb xbbb bbbb"},
		"under its spot": {ground + `<objectgroup><object type="slot" x="8" y="8"/></objectgroup>`, nil, "bxbW bbbb bbbb"},
	} {
		if got := building(bring(t, open(t, fixture.Files{}), wide("", c.body), svg, Options{Terrains: c.roles})); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestImportingAgainKeepsTheDesignersTerrain(t *testing.T) {
	w := open(t, fixture.Files{"stages/s.json": `{"size": [4, 3], "terrain": [".a", "a"], "terrains": {"a": {"name": "Mine"}}}`})
	bring(t, w, wide("", grid("", "1,1,2,3, 0,0,0,0, 0,0,0,0")), svg, Options{ID: "s", Terrains: map[string]Role{"class:grass": Ground}})
	edited := strings.Replace(string(w.Project().Text("stages/s.json")), `"name": "class:grass"`, `"name": "Lawn"`, 1)
	if err := w.Do(edit.Command{Label: "Rename", Do: func(e *edit.Edit) error { e.Put("stages/s.json", []byte(edited)); return nil }}); err != nil {
		t.Fatal(err)
	}
	stage := bring(t, w, wide("", grid("", "0,1,1,0, 0,0,0,0, 2,0,0,0")), svg, Options{})
	expect(t, stage.Get("terrain"), `[".ab", "a", "c"]`)
	expect(t, stage.Get("terrains", "c", "name"), `"Lawn"`)
	expect(t, stage.Get("terrains", "d"), "")
	expect(t, bring(t, w, wide("", ""), svg, Options{}).Get("terrain"), `[".a", "a", ""]`)
}

func TestOlderJSONKeepsItsPropertiesAndTiles(t *testing.T) {
	const text = `{"version": 1, "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "properties": {"music": "calm"},
		"tilesets": [{"firstgid": 1, "name": "a", "tiles": {"2": {"image": "land.svg"}}, "tileproperties": {"2": {"buildable": false}}}],
		"layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [3], "properties": {}},
		{"type": "objectgroup", "objects": [{"id": 1, "x": 16, "properties": {"next": 2}}, {"id": 2}]}]}`
	w := open(t, fixture.Files{})
	if notes := plan(t, w, text, svg, Options{}).Notes; fmt.Sprint(notes) != "[Custom properties are skipped: music.]" {
		t.Error(notes)
	}
	stage := bring(t, w, text, svg, Options{})
	expect(t, stage.Get("layers", "0", "rows"), `["0"]`)
	expect(t, stage.Get("paths", "main", "points"), `[[1, 0], [0, 0]]`)
	if got := building(stage); got != "xbbb bbbb bbbb" {
		t.Error(got)
	}
}

func TestAnEncodingIsNamedOrDeclaredAndNeverGuessed(t *testing.T) {
	const cyrillic = "\xcb\xe5\xf1"
	declaring := func(encoding, name string) string {
		return strings.NewReplacer("UTF-8", encoding, "Forêt", name).Replace(tmx(""))
	}
	external := `<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>` + grid(`name="L"`, "1,0,0,0,0,0,0,0,0,0,0,0") + `</map>`
	for _, c := range []struct{ text, named, want string }{
		{declaring("UTF-8", cyrillic), "", ""},
		{declaring("UTF-8", cyrillic), "windows-1251", "Лес"},
		{declaring("windows-1251", cyrillic), "", "Лес"},
		{declaring("ISO-8859-1", cyrillic), "windows-1251", "Лес"},
		{declaring("UTF-8", "Лес"), "windows-1251", "Лес"},
		{external, "", ""},
		{external, "windows-1251", "L"},
	} {
		dir := fixture.Files{"s.tmx": c.text, "land.svg": svg, "t.tsx": `<tileset name="` + cyrillic + `" tilewidth="16" tileheight="16"><image source="land.svg"/></tileset>`}.Write(t)
		m, err := Read(filepath.Join(dir, "s.tmx"), "", c.named)
		if _, refused := errors.AsType[*textfile.Error](err); refused != (c.want == "") || !refused && (err != nil || m.Layers[0].Name != c.want) {
			t.Errorf("%.50q as %q: %v, want %q", c.text, c.named, err, c.want)
		}
	}
}
