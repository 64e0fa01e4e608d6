// Package art makes the bitmaps that scenes stamp: sprites at any size and
// tint, and text.
package art

import (
	"image"

	"golang.org/x/image/font"
)

// budget is the most bytes of bitmaps that a Cache keeps.
const budget = 64 << 20

// A Cache keeps the bitmaps that it has made, which never change. It is not
// safe for concurrent use.
type Cache struct {
	bitmaps map[bitmapKey]*image.RGBA
	turned  map[turnKey]Cutout
	washed  map[washKey]*image.RGBA
	patches map[patchKey]*image.RGBA
	faces   map[int]font.Face
	glyphs  map[glyphKey]*glyph
	bytes   int
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	return &Cache{
		bitmaps: map[bitmapKey]*image.RGBA{}, turned: map[turnKey]Cutout{}, washed: map[washKey]*image.RGBA{},
		patches: map[patchKey]*image.RGBA{}, faces: map[int]font.Face{}, glyphs: map[glyphKey]*glyph{},
	}
}

// track counts a new bitmap against the budget. Resizing a window leaves many behind, so past the budget
// all are dropped, and those in use are made again.
func (c *Cache) track(img *image.RGBA) {
	if c.bytes > budget {
		*c = *NewCache()
	}
	c.bytes += len(img.Pix)
}
