package art

import (
	"image"
	"image/color"
	"io/fs"
	"testing"

	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestEverySpriteDrawsInsideItsTile(t *testing.T) {
	files, _ := fs.Glob(data.FS(), "sprites/*/*.svg")
	cache := NewCache()
	for _, file := range files {
		text, _ := fs.ReadFile(data.FS(), file)
		if err := Check(file, text); err != nil {
			t.Errorf("%s: %v", file, err)
		}
		img, opaqueBounds := cache.Part(Part{file: file}, 64, color.NRGBA{}), 0
		for y := range 66 {
			for x := range 66 {
				if alpha := img.RGBAAt(x, y).A; alpha > 64 && (x%65 == 0 || y%65 == 0) {
					t.Errorf("%s spills at %d, %d", file, x, y)
				} else if alpha > 64 {
					opaqueBounds++
				}
			}
		}
		if opaqueBounds < 40 {
			t.Errorf("%s is blank", file)
		}
	}
	seen := map[string]bool{}
	for _, s := range sprite.All() {
		if seen[s.Name] {
			t.Errorf("two sprites are called %s", s.Name)
		}
		seen[s.Name] = true
	}
}

func TestTextIsCutToFit(t *testing.T) {
	cache := NewCache()
	lines := cache.Wrap("Supercalifragilistic towers shoot at every enemy that walks by", 12, 80, 3)
	for _, line := range lines {
		if cache.Width(line, 12) > 80 {
			t.Errorf("%q is too wide", line)
		}
	}
	if len(lines) != 3 || cache.Fit("short", 12, 80) != "short" {
		t.Errorf("lines %q", lines)
	}
}

// Each drawing has its lower right quarter red, written as some drawing program would.
func TestDrawingsAsProgramsSaveThem(t *testing.T) {
	const quarter = `<rect x="10" y="10" width="10" height="10" fill="red"/>`
	for name, drawing := range map[string]string{
		"plain":            `<svg viewBox="0 0 20 20">` + quarter,
		"no view box":      `<svg width="20px" height="20px">` + quarter,
		"in millimetres":   `<svg width="5.3mm" height="5.3mm" viewBox="0 0 20 20">` + quarter,
		"as wide as fits":  `<svg width="100%" height="100%" viewBox="0 0 20 20">` + quarter,
		"an offset box":    `<svg viewBox="-10,-10,20,20"><rect width="10" height="10" fill="#f00"/>`,
		"one scale":        `<svg viewBox="0 0 40 40"><g transform="scale( 2 )">` + quarter + `</g>`,
		"one translate":    `<svg viewBox="0 0 20 20"><rect transform="translate(10)" y="10" width="10" height="10" fill="red"/>`,
		"styles and notes": `<svg viewBox="0 0 20 20" xmlns:i="urn:i"><i:view zoom="2"/><metadata/><path style="fill:#ff0000;stroke:none" d="m10,10 h10 v10 h-10z"/>`,
		"a style sheet":    `<svg viewBox="0 0 20 20"><defs><style>.a{fill:#f00;}</style></defs><rect class="a" x="10" y="10" width="10" height="10"/>`,
	} {
		project := fixture.Files{"art/a.svg": drawing + "</svg>"}.Load(t)
		img := NewCache().Tile(Find(project, "a.svg").Body, image.Pt(8, 8), 0)
		if err := Check("a.svg", project.Text("art/a.svg")); err != nil || img.RGBAAt(5, 5) != (color.RGBA{255, 0, 0, 255}) || img.RGBAAt(2, 5).A != 0 {
			t.Errorf("%s: %v, drawn as %v and %v", name, err, img.RGBAAt(5, 5), img.RGBAAt(2, 5))
		}
	}
}

func TestOneRadiusRoundsACorner(t *testing.T) {
	project := fixture.Files{"art/a.svg": `<svg viewBox="0 0 20 20"><rect width="20" height="20" rx="8"/></svg>`}.Load(t)
	if img := NewCache().Tile(Find(project, "a.svg").Body, image.Pt(20, 20), 0); img.RGBAAt(0, 0).A != 0 || img.RGBAAt(10, 1).A != 255 {
		t.Errorf("the corner is %v, and the edge %v", img.RGBAAt(0, 0), img.RGBAAt(10, 1))
	}
}

// The drawing is 128 × 64 pixels, and red on the left and blue on the right.
func TestASheetCountsPixelsUnlessItWasCutByTheViewBox(t *testing.T) {
	const drawing = `<svg width="128" height="64" viewBox="10 10 32 16">
		<rect x="10" y="10" width="16" height="16" fill="red"/><rect x="26" y="10" width="16" height="16" fill="blue"/></svg>`
	red, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	for fields, second := range map[string]color.RGBA{
		`"cell": [64, 64]`:                      blue,
		`"cell": [16, 16]`:                      blue,
		`"cell": [16, 16], "units": "view-box"`: blue,
		`"cell": [16, 16], "units": "pixels"`:   red,
	} {
		project := fixture.Files{"art/a.svg": drawing, "sprites/s.json": `{"image": "a.svg", ` + fields + `}`}.Load(t)
		if img := NewCache().Tile(Find(project, "s:1").Body, image.Pt(8, 8), 0); img.RGBAAt(0, 0) != second || img.RGBAAt(7, 7) != second {
			t.Errorf("%s: the second cell runs from %v to %v", fields, img.RGBAAt(0, 0), img.RGBAAt(7, 7))
		}
	}
}

func TestEnlargedPixelsAreEquallyWideAtAnyZoom(t *testing.T) {
	stripes := image.NewRGBA(image.Rect(0, 0, 4, 1))
	stripes.Set(0, 0, color.White)
	stripes.Set(2, 0, color.White)
	for width, want := range map[int][]uint8{8: {255, 255, 0, 0, 255, 255, 0, 0}, 6: {255, 128, 0, 255, 128, 0}} {
		wide := image.NewRGBA(image.Rect(0, 0, width, 2))
		resample(wide, wide.Rect, stripes, Part{cell: stripes.Rect, sharp: true})
		for x, alpha := range want {
			if got := wide.RGBAAt(x, 0).A; got != alpha {
				t.Errorf("pixel %d of %d is %d, want %d", x, width, got, alpha)
			}
		}
	}
}
