package content_test

import (
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestFaultsOfArtAndGround(t *testing.T) {
	png, look := fixture.Sheet(0), func(sprite string) string { return `{"components": {"look": {"sprite": "` + sprite + `"}}}` }
	const ended = `"size": [3, 3], "waves": [{"groups": []}], `
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"every way to name a sprite": {files{
			"art/sub/a.PNG": png, "art/a.txt": "x", "art/a.json": "x", "sprites/s.json": `{"image": "sub/a.PNG", "cell": [20, 20], "animations": {"run": {"first": 2, "frames": 2}}}`,
			"towers/a.json": look("sub/a.PNG"), "towers/b.json": look("s:3"), "towers/c.json": look("s:run")}, nil},
		"sprites that are not there": {files{"art/a.png": png, "sprites/s.json": `{"image": "a.png", "cell": [20, 20], "animations": {"run": {"first": 3, "frames": 2}}}`,
			"towers/b.json": look("s:4"), "towers/c.json": look("s:rn"), "towers/d.json": look("../x.png")}, []string{
			`Animation "run" runs to cell 4, but the last cell is 3.`, `s has cells 0 to 3, so there is no sprite "s:4".`,
			`There is no sprite "s:rn". Did you mean "s:run"?`, `There is no sprite "../x.png".`}},
		"a sheet's sprite is never taken for ours": {files{"art/a.png": png, "sprites/s.json": `{"image": "a.png", "cell": [20, 40], "animations": {"boulder": {}}}`,
			"towers/a.json": look("s:rock")}, []string{`There is no sprite "s:rock". There are "s:boulder", "s:0" and "s:1".`}},
		"a broken image is one fault": {files{"art/a.png": png[:100], "sprites/s.json": `{"image": "a.png"}`, "towers/a.json": look("s:0")},
			[]string{"This image can't be used: the file is cut short."}},
		"too large a cell": {files{"art/a.png": png, "sprites/s.json": `{"image": "a.png", "cell": [41, 8]}`},
			[]string{"No cell fits in the image, which is 40 × 40 pixels."}},
		"too large an image": {files{"art/a.svg": `<svg viewBox="0 0 9000 10"/>`},
			[]string{"This image can't be used: it is 9000 × 10 pixels, and the limit is 8,192 × 8,192."}},
		"a drawing that uses itself": {files{"art/a.svg": `<svg width="9" height="9"><defs><g id="a"><use href="#a"/></g></defs><use href="#a"/></svg>`},
			[]string{"This image can't be used: it has a <g> on line 1 that uses itself. Save it as PNG."}},
		"terrain": {files{"stages/s.json": `{` + ended + `"terrain": ["é.x", "xx "], "terrains": {"é": {}, "ab": {}}}`}, []string{
			`Row 1, tile 3 of the terrain is 'x', but the stage has no terrain under that character.`, `A terrain stands under one character`}},
		"tiles": {files{"art/a.png": png, "sprites/s.json": `{"image": "a.png"}`, "stages/s.json": `{` + ended + `"layers": [{"sheet": "s", "rows": ["0", "0 0,0"]}]}`},
			[]string{`Layer 1, row 2: tile 2 is "0,0", which is neither a cell's number nor a dot.`}},
		"further sheets": {files{"art/a.png": png, "sprites/s.json": `{"image": "a.png"}`, "stages/s.json": `{` + ended + `"layers": [{"sheet": "s", "sheets": ["s"], "rows": ["1:0 2:0"]}]}`},
			[]string{`Layer 1, row 1: tile 2 is from further sheet 2, but the layer has 1.`}},
	} {
		var got []string
		for i, p := range c.files.Load(t).Problems() {
			if i < len(c.want) && strings.HasPrefix(p.Message, c.want[i]) {
				p.Message = c.want[i]
			}
			got = append(got, p.Message)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s\n%s", name, diff)
		}
	}
}

func TestAGridCountsMarginAndSpacing(t *testing.T) {
	project := files{"art/a.png": fixture.Sheet(0), "sprites/s.json": `{"image": "a.png", "cell": [11, 17], "margin": 2, "spacing": 2}`}.Load(t)
	grid := project.Grid(project.Lookup(content.Sprites, "s"))
	if grid.Cells() != 6 || grid.Bounds(4) != image.Rect(15, 21, 26, 38) || !grid.Bounds(6).Empty() {
		t.Errorf("%+v", grid)
	}
}

func TestAKindOfImageThatIsNotReadIsNamed(t *testing.T) {
	for _, files := range []fixture.Files{{"towers/a.json": `{"components": {"look": {"sprite": "hero.psd"}}}`}, {"sprites/a.json": `{"image": "hero.psd"}`}} {
		files["art/hero.psd"] = "8BPS"
		if problems := files.Load(t).Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, "doesn't read PSD files. Save it as PNG.") {
			t.Errorf("got %v", problems)
		}
	}
}

func TestADrawingIsKnownByItsEndingWhateverItsPathHolds(t *testing.T) {
	for _, name := range []string{`C:\art\hero.svg`, "12:30/hero.SVG"} {
		if size, err := content.MeasureImage(name, []byte(`<svg width="4" height="2"/>`)); err != nil || size != image.Pt(4, 2) {
			t.Errorf("%s: %v, %v", name, size, err)
		}
	}
}
