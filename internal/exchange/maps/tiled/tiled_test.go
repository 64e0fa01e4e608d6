package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	svg      = `<svg viewBox="0 0 32 32"/>`
	embedded = `<tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="a.svg"/></tileset>`
)

func folder(t testing.TB) *tilemap.Folder {
	return tilemap.NewFolder(fixture.Files{
		"a.svg": svg, "sets/b.svg": svg,
		"sets/b.tsx":  `<tileset name="b" tilewidth="16" tileheight="32" objectalignment="center"><tileoffset x="0" y="8"/><image source="b.svg" trans="FF00FF"/><tile id="1" type="tree"/></tileset>`,
		"sets/c.tsj":  `{"name": "c", "tiles": [{"id": 7, "image": "b.svg"}]}`,
		"sets/oak.tx": `<template><tileset firstgid="1" source="b.tsx"/><object gid="2" width="16" height="32"/></template>`,
	}.Write(t))
}

func tmx(body string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">` + embedded + body + `</map>`
}

func tmj(layers string) string {
	return `{"type": "map", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [` + layers + `],
		"tilesets": [{"firstgid": 1, "name": "a", "tilewidth": 16, "tileheight": 16, "image": "a.svg"}]}`
}

func tileLayer(data string) string {
	return `<layer name="L" width="2" height="2">` + data + `</layer>`
}

func pack(compression string, gids []uint32) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&out)
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	default:
		_ = binary.Write(&out, binary.LittleEndian, gids)
		return base64.StdEncoding.EncodeToString(out.Bytes())
	}
	_ = binary.Write(w, binary.LittleEndian, gids)
	w.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func packed(compression string, gids []uint32) string {
	return tmx(tileLayer(fmt.Sprintf("<data encoding=\"base64\" compression=%q>\r\n %s\r\n</data>", compression, pack(compression, gids))))
}

func mustRead(t *testing.T, text string) *tilemap.Map {
	t.Helper()
	m, err := Read([]byte(text), folder(t))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func layersOf(m *tilemap.Map) []string {
	var all []string
	for _, l := range m.Layers {
		var rows []string
		for _, row := range l.Rows {
			rows = append(rows, tiles.FormatRow(row))
		}
		all = append(all, fmt.Sprint(l.Sheet.File, " ", l.Offset, " ", l.Opacity, " ", strings.Join(rows, "/")))
	}
	return all
}

func everyEncoding() map[string]string {
	gids := []uint32{1, 0, 2 | flippedAcross, 4 | flippedDown | flippedDiagonal}
	texts := map[string]string{
		"csv":  tmx(tileLayer("<data encoding=\"csv\">\n1,0,\n2147483650,1610612740\n</data>")),
		"xml":  tmx(tileLayer(`<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="1610612740"/></data>`)),
		"json": tmj(`{"type": "tilelayer", "width": 2, "height": 2, "data": [1, 0, 2147483650, 1610612740]}`),
	}
	for _, c := range []string{"", "zlib", "gzip", "zstd"} {
		texts["base64 "+c] = packed(c, gids)
		texts["json base64 "+c] = tmj(fmt.Sprintf(`{"type": "tilelayer", "width": 2, "height": 2, "encoding": "base64", "compression": %q, "data": %q}`, c, pack(c, gids)))
	}
	return texts
}

func TestEveryEncodingGivesTheSameTiles(t *testing.T) {
	for name, text := range everyEncoding() {
		m := mustRead(t, text)
		if diff := cmp.Diff([]string{"a.svg {0 0} 1 0/1h 3vd"}, layersOf(m)); diff != "" || m.Notes != nil {
			t.Error(name, diff, m.Notes)
		}
	}
}

var grouped = tmx(`<tileset firstgid="5" source="sets\b.tsx"/><tileset firstgid="10" source="sets/c.tsj"/><tileset firstgid="30" source="gone.tsx"/>
	<group offsetx="16" opacity="0.5"><layer width="2" height="2" offsetx="8" opacity="0.5"><data encoding="csv">1,6,17,30</data></layer></group>
	<group visible="0">` + tileLayer(`<data encoding="csv">1,1,1,1</data>`) + `</group>
	<imagelayer offsety="16"><image source="a.svg"/></imagelayer>`)

func TestLayersAreSplitByImageAndTakeTheirGroups(t *testing.T) {
	m := mustRead(t, grouped)
	want := []string{"a.svg {1.5 0} 0.25 0", "sets/b.svg {1.5 0.5} 0.25 . 1", "sets/b.svg {1.5 0} 0.25 /0", "a.svg {0 0} 1 0 0/0 0", "a.svg {0 2} 1 0"}
	notes := tilemap.Notes{"The tiles of tileset gone.tsx are skipped: it is missing."}
	if diff := cmp.Diff(want, layersOf(m)) + cmp.Diff(notes, m.Notes) + cmp.Diff("#ff00ff", m.Layers[1].Sheet.Transparent) + cmp.Diff(true, m.Layers[3].Hidden); diff != "" {
		t.Error(diff)
	}
}

func TestAnInfiniteMapIsCutToItsTiles(t *testing.T) {
	m := mustRead(t, strings.Replace(tmx(tileLayer(`<data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">0,2,0,0</chunk></data>`)+
		tileLayer(`<data encoding="csv"/>`)+`<objectgroup><object x="0" y="0"/></objectgroup>`), "<map", `<map infinite="1"`, 1))
	if got := fmt.Sprint(layersOf(m), m.Objects[0].Middle); m.Size != image.Pt(3, 2) || got != "[a.svg {0 0} 1 0/. . 1] {1 1}" {
		t.Error(m.Size, got)
	}
}

var withObjects = tmx(`<objectgroup name="things" offsetx="16">
	<object type="pad" gid="1" x="0" y="32" width="16" height="16"/>
	<object class="pad" gid="1073741826" x="0" y="0" width="32" height="32" rotation="90"/>
	<object template="sets/oak.tx" x="16" y="16"/>
	<object x="16" y="0" rotation="90"><polyline points="0,0 32,0"/></object>
	<object x="8" y="8"><properties><property name="next" type="object" value="9"/></properties><point/></object></objectgroup>`)

func TestObjects(t *testing.T) {
	var got []string
	for _, o := range mustRead(t, withObjects).Objects {
		text := fmt.Sprint(o.Class, " ", math.Round(o.Middle.X*2)/2, ",", math.Round(o.Middle.Y*2)/2, " ", o.Line, o.Links)
		for _, p := range o.Pictures {
			text += fmt.Sprint(" ", p.Sheet.Name, ":", p.Cell, math.Round(max(p.Size.X, p.Size.Y)), math.Round(p.Angle), p.Flip)
		}
		got = append(got, text)
	}
	want := []string{"pad 1.5,1.5 [] [] a:0 1 0 false", "pad 2,1 [] [] a:1 2 270 true", "tree 2,1.5 [] [] b:1 2 0 false", "things.lines 2,1 [{2 0} {2 2}] []", "things.points 1.5,0.5 [] [{next 9}]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	flood := make([]uint32, 1<<20)
	large := `<layer width="1024" height="1024"><data encoding="base64" compression="zstd">` + pack("zstd", flood) + `</data></layer>`
	for _, c := range []struct{ text, want string }{
		{grouped[:200], "cut short at line 1"},
		{tmj("")[:100], "cut short at line 2"},
		{packed("zlib", flood), `layer "L": it unpacks to more than the 2 × 2 tiles`},
		{packed("gzip", flood), "it unpacks to more than the 2 × 2 tiles"},
		{packed("zstd", flood), "it unpacks to more than the 2 × 2 tiles"},
		{tmx(strings.Repeat(large, 1000)), "more than the limit of 8 million tiles"},
		{packed("zlib", flood[:3]), "cut short, with 3 of its 2 × 2 tiles"},
		{tmx(tileLayer(`<data encoding="csv">1,1,x,1</data>`)), `row 2, tile 1 is "x"`},
		{strings.Replace(tmx(""), `width="2"`, `width="99999"`, 1), "it is 99999 × 2 tiles"},
		{strings.Replace(tmx(""), "orthogonal", "isometric", 1), "it is isometric"},
		{`<template/>`, "it is a template, not a map"},
		{`{"name": "x"}`, "not a Tiled or LDtk map"},
	} {
		if _, err := Read([]byte(c.text), folder(t)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range everyEncoding() {
		f.Add(text)
	}
	f.Add(grouped)
	f.Add(withObjects)
	files := folder(f)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Read([]byte(text), files)
		if err != nil {
			return
		}
		for _, l := range m.Layers {
			for _, row := range l.Rows {
				for _, tile := range row {
					if tile.Cell < 0 || int(tile.Cell) > l.Sheet.Cells() || len(row) > m.Size.X || len(l.Rows) > m.Size.Y {
						t.Fatalf("tile %v is off the sheet or the map", tile)
					}
				}
			}
		}
	})
}
