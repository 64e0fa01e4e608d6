package aseprite_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/aseprite"
	fx "github.com/towersmith/towersmith/internal/testkit/fixture"
)

var red, blue, none = []byte{255, 0, 0, 255}, []byte{0, 0, 255, 255}, []byte{0, 0, 0, 0}

func dot(layer, x, z int, pixel []byte) []byte {
	return fx.AseCel(layer, x, z, 2, fx.Words(1, 1), fx.Zlib(pixel...))
}

// row is a sprite of 2 × 1 pixels.
func row(bits, flags int, frames ...[][]byte) []byte {
	return []byte(fx.Aseprite{Width: 2, Height: 1, Bits: bits, Flags: flags, Frames: frames}.String())
}

func of(chunks ...[]byte) [][]byte { return chunks }

var (
	plain   = fx.AseLayer(1, 0, 0, 0, 255)
	inGroup = fx.AseLayer(1, 0, 1, 0, 255)
	palette = fx.AseChunk(0x2019, fx.Words(2, 0, 0, 0, 1, 0, 0, 0, 0, 0), fx.Words(0), blue, fx.Words(0), red)
	tiles   = fx.Zlib(slices.Concat(none, none, red, blue)...)
	tileset = fx.AseChunk(0x2023, fx.Words(0, 0, 2, 0, 2, 0, 2, 1), make([]byte, 16), fx.Words(0, len(tiles), 0), tiles)
	flipped = fx.AseCel(0, 0, 0, 3, fx.Words(1, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000), make([]byte, 10), fx.Zlib(1, 0, 0, 0x80))
	indices = fx.AseCel(0, 0, 0, 0, fx.Words(2, 1), []byte{0, 1})
)

var drawn = map[string]struct {
	file        []byte
	left, right []byte
}{
	"a cel in its place":  {row(32, 1, of(plain, dot(0, 1, 0, red))), none, red},
	"a cel outside":       {row(32, 1, of(plain, dot(0, -1, 0, red))), none, none},
	"grey":                {row(16, 1, of(plain, dot(0, 0, 0, []byte{9, 255}))), []byte{9, 9, 9, 255}, none},
	"indexed":             {row(8, 1, of(palette, plain, indices)), none, red},
	"indexed background":  {row(8, 1, of(palette, fx.AseLayer(9, 0, 0, 0, 255), indices)), blue, red},
	"a hidden group":      {row(32, 1, of(fx.AseLayer(0, 1, 0, 0, 0), inGroup, plain, dot(1, 0, 0, red), dot(2, 1, 0, blue))), none, blue},
	"a reference layer":   {row(32, 1, of(fx.AseLayer(65, 0, 0, 0, 255), dot(0, 0, 0, red))), none, none},
	"an old group":        {row(32, 1, of(fx.AseLayer(1, 1, 0, 0, 0), inGroup, dot(1, 0, 0, red))), red, none},
	"a group's opacity":   {row(32, 3, of(fx.AseLayer(1, 1, 0, 0, 51), inGroup, inGroup, dot(1, 0, 0, blue), dot(2, 0, 0, red))), []byte{255, 0, 0, 51}, none},
	"a layer's opacity":   {row(32, 1, of(plain, fx.AseLayer(1, 0, 0, 0, 51), dot(0, 0, 0, blue), dot(1, 0, 0, red))), []byte{51, 0, 204, 255}, none},
	"multiply":            {row(32, 1, of(plain, fx.AseLayer(1, 0, 0, 1, 255), dot(0, 0, 0, []byte{100, 100, 100, 255}), dot(1, 0, 0, red))), []byte{100, 0, 0, 255}, none},
	"a mode over nothing": {row(32, 1, of(fx.AseLayer(1, 0, 0, 1, 255), dot(0, 0, 0, red))), red, none},
	"a z-index":           {row(32, 1, of(plain, plain, dot(0, 0, 1, blue), dot(1, 0, 0, red))), blue, none},
	"a linked cel":        {row(32, 1, of(plain, dot(0, 0, 0, red)), of(dot(0, 0, 0, blue)), of(fx.AseCel(0, 0, 0, 1, fx.Words(0)))), red, none},
	"a flipped tile":      {row(32, 1, of(tileset, fx.AseLayer(1, 2, 0, 0, 255), flipped)), blue, red},
}

func TestTheLastFrameIsDrawnAsAsepriteExportsIt(t *testing.T) {
	for name, c := range drawn {
		f, err := aseprite.Read(c.file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if frame, err := f.Frame(len(f.Seconds) - 1); err != nil || !bytes.Equal(frame.Pix, slices.Concat(c.left, c.right)) {
			t.Errorf("%s: %v, %v", name, frame, err)
		}
		for n := range len(c.file) {
			if _, err := aseprite.Read(c.file[:n]); err == nil {
				t.Errorf("%s: %d of its %d bytes pass", name, n, len(c.file))
			}
		}
	}
}

func TestWhatCantBeDrawnIsNamed(t *testing.T) {
	for want, file := range map[string][]byte{
		`in frame 2, the cel of layer "L" is linked`: row(32, 1, of(plain), of(fx.AseCel(0, 0, 0, 1, fx.Words(0)))),
		"is 60000 × 60000 pixels":                    row(32, 1, of(plain, fx.AseCel(0, 0, 0, 2, fx.Words(60000, 60000)))),
		"268 million pixels":                         []byte(fx.Aseprite{Width: 8000, Height: 8000, Bits: 32, Frames: make([][][]byte, 5)}.String()),
		"are not in the file":                        row(32, 1, of(fx.AseLayer(1, 2, 0, 0, 255), flipped)),
		"a blend mode":                               row(32, 1, of(fx.AseLayer(1, 0, 0, 99, 255))),
	} {
		if _, err := aseprite.Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range drawn {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if sprite, err := aseprite.Read(file); err == nil && sprite.Size.X*sprite.Size.Y < 1<<16 {
			if frame, err := sprite.Frame(len(sprite.Seconds) - 1); err == nil && frame.Rect.Size() != sprite.Size {
				t.Errorf("it measures %v, and has %v", sprite.Size, frame.Rect)
			}
		}
	})
}
