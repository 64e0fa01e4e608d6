package capture

import (
	"image"
	"image/gif"
	"io"
)

// Loop writes pictures of one size as a GIF, each for that many hundredths of a second.
func Loop(to io.Writer, pictures []*image.RGBA, delay int) error {
	colours := newCensus()
	for _, picture := range pictures {
		colours.count(picture)
	}
	r := newReel(colours.palette(clearIndex))
	for _, picture := range pictures {
		r.add(picture, delay)
	}
	return gif.EncodeAll(to, &r.GIF)
}
