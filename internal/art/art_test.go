package art

import (
	"bytes"
	"image/color"
	"io/fs"
	"testing"

	"github.com/fyne-io/oksvg"

	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/sprite"
)

func TestEverySpriteDrawsInsideItsTile(t *testing.T) {
	files, _ := fs.Glob(data.FS(), "sprites/*/*.svg")
	cache := NewCache()
	for _, file := range files {
		text, _ := fs.ReadFile(data.FS(), file)
		if _, err := oksvg.ReadIconStream(bytes.NewReader(text), oksvg.StrictErrorMode); err != nil {
			t.Errorf("%s: %v", file, err)
		}
		img, inked := cache.Part(Part{file: file}, 64, color.NRGBA{}), 0
		for y := range 66 {
			for x := range 66 {
				if alpha := img.RGBAAt(x, y).A; alpha > 64 && (x%65 == 0 || y%65 == 0) {
					t.Errorf("%s spills at %d, %d", file, x, y)
				} else if alpha > 64 {
					inked++
				}
			}
		}
		if inked < 40 {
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
