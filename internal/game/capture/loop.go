package capture

import (
	"image"
	"image/gif"
	"io"
)

// Loop writes one or more pictures of one size as a GIF, each for that many hundredths of a second.
func Loop(to io.Writer, pictures []*image.RGBA, delay int) error {
	colours := newCensus()
	for _, picture := range pictures {
		colours.count(picture)
	}
	r := newReel(colours.palette(clearIndex), pictures[0].Rect.Dx(), pictures[0].Rect.Dy())
	for _, picture := range pictures {
		r.add(picture, delay)
	}
	return gif.EncodeAll(to, &r.GIF)
}
