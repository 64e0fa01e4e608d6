package atlas

import (
	"fmt"
	"image"
	"strings"
	"testing"
)

// Each has a picture of 3 × 2 pixels, trimmed to the "ab" at the end of its second row, and packed as a column.
var turned = []string{
	`<TextureAtlas><SubTexture name="s.png" x="1" y="0" width="1" height="2" rotated="true" frameX="-1" frameY="-1" frameWidth="3" frameHeight="2" pivotX="1.5" pivotY="2"/></TextureAtlas>`,
	`{"frames": {"s.png": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "rotated": true, "trimmed": true, "trimmed": true,
		"spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 3, "h": 2}, "pivot": {"x": 0.5, "y": 1}}}}`,
	"\ufeff" + `{"textures": [{"frames": [{"filename": "s", "frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "rotated": true,
		"spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 3, "h": 2}, "anchor": {"x": 0.5, "y": 1}}]}]}`,
}

func TestATurnedAndTrimmedFrameComesBackWhole(t *testing.T) {
	packed := &image.Gray{Pix: []byte("xaxb"), Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	for _, text := range turned {
		a, err := Read([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		layout, _ := a.LayOut()
		sheet, got := image.NewRGBA(image.Rectangle{Max: layout.Size}), ""
		a.Frames[0].Unpack(sheet, layout.Cells[0], packed)
		for i := 0; i < len(sheet.Pix); i += 4 {
			got += string(max(sheet.Pix[i], '.'))
		}
		if got != "....ab" || *a.Pivots()[0] != [2]float64{0.5, 1} {
			t.Errorf("%s gives %s, at %v", text, got, *a.Pivots()[0])
		}
	}
}

func TestTagsAndNumberedNamesMakeAnimations(t *testing.T) {
	for _, c := range []struct{ names, meta, want string }{
		{"walk_10.png walk_2.png ship.png", `{}`, "[{walk [1 0]} {walk_10 [0]} {walk_2 [1]} {ship [2]}]"},
		{"laser laser1 laser2 laser", `{}`, "[{laser-play [1 2]} {laser [0]} {laser1 [1]} {laser2 [2]} {laser-2 [3]}]"},
		{"1.png 2.png", `{}`, "[{play [0 1]} {frame-1 [0]} {frame-2 [1]}]"},
		{"a0.ase a1.ase", `{"app": "https://www.aseprite.org/"}`, "[{play [0 1]}]"},
		{"a0 a1 a2", `{"app": "aseprite", "frameTags": [{"name": "x", "from": 0, "to": 2, "direction": "pingpong"},
			{"name": "x", "from": 1, "to": 2, "direction": "reverse"}, {"name": "7", "from": 0, "to": 2, "direction": "pingpong_reverse"}]}`, "[{x [0 1 2 1]} {x-2 [2 1]} {tag-7 [2 1 0 1]}]"},
	} {
		var frames []string
		for name := range strings.FieldsSeq(c.names) {
			frames = append(frames, `{"filename": "`+name+`", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}`)
		}
		a, err := Read([]byte(`{"frames": [` + strings.Join(frames, ",") + `], "meta": ` + c.meta + `}`))
		if err != nil {
			t.Fatal(err)
		}
		if sprites, _ := a.Sprites(); fmt.Sprint(sprites) != c.want {
			t.Errorf("%s: got %v, want %s", c.names, sprites, c.want)
		}
	}
	if got := fmt.Sprint(FrameNames([]string{"k/walk/1.png", "k/up/f1.png", "k/down/f1.png", "k/die/die_1.png"})); got != "[walk/1.png up/f1.png down/f1.png die_1.png]" {
		t.Errorf("files are named %s", got)
	}
}

func TestAFaultHasItsLine(t *testing.T) {
	const one = "\n" + `<SubTexture name="a" x="0" y="0" width="1" height="1"/>`
	for text, want := range map[string]string{
		"<TextureAtlas>\n<SubTexture name=\"a\" x=\"left\"/>": `on line 2, "a" has "left" as its x`,
		"<TextureAtlas>" + one:                                "on line 2, its XML is broken",
		"<map/>":                                              "on line 1, it begins with <map>",
		"<TextureAtlas>" + strings.Repeat(one, 5000):          "on line 4098, it has more than 4,096 sprites",
		"{\"frames\": {\n\"a\": {\"frame\": {\"x\": 0}}}}":    `on line 2, "a" has no frame.y`,
		"{\"frames\": {\"a\": {},\n\"a\": {}}}":               `on line 2, its JSON is broken. "a" is written twice`,
		`{"frames": []}`:                                      "on line 1, it lists no sprites",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range turned {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if a, err := Read(text); err == nil {
			_, _ = a.Sprites()
			layout, _ := a.LayOut()
			for i, cell := range layout.Cells {
				if cell.Size() != a.Frames[i].Size || !cell.In(image.Rectangle{Max: layout.Size}) {
					t.Errorf("frame %d lies at %v", i, cell)
				}
			}
		}
	})
}
