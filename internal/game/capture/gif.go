package capture

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
)

// transparentIndex is the palette's place for a pixel that stays as it was.
const transparentIndex = 255

// A gifBuilder gathers the frames of a GIF, each as its difference from the one before.
type gifBuilder struct {
	gif.GIF
	palette color.Palette
	// nearest holds, by shade, the index of its colour, or transparentIndex until that is needed.
	nearest []uint8
	// shown is the picture that the frames so far add up to.
	shown []uint8
}

func newGIFBuilder(palette color.Palette, width, height int) *gifBuilder {
	for len(palette) < transparentIndex {
		palette = append(palette, palette[0])
	}
	r := &gifBuilder{palette: append(palette, color.RGBA{}), nearest: slices.Repeat([]uint8{transparentIndex}, shades), shown: slices.Repeat([]uint8{transparentIndex}, width*height)}
	r.Config = image.Config{ColorModel: r.palette, Width: width, Height: height}
	return r
}

func (r *gifBuilder) add(picture *image.RGBA, delay int) {
	frame, changed := image.NewPaletted(picture.Rect, r.palette), image.Rectangle{}
	width := r.Config.Width
	for i := range frame.Pix {
		pixel := picture.Pix[4*i:]
		index := &r.nearest[shadeOf(pixel)]
		if *index == transparentIndex {
			*index = uint8(r.palette[:transparentIndex].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
		}
		frame.Pix[i] = transparentIndex
		if *index != r.shown[i] {
			frame.Pix[i], r.shown[i] = *index, *index
			changed = changed.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
		}
	}
	if changed.Empty() {
		r.Delay[len(r.Delay)-1] += delay
		return
	}
	r.Image, r.Delay, r.Disposal = append(r.Image, frame.SubImage(changed).(*image.Paletted)), append(r.Delay, delay), append(r.Disposal, gif.DisposalNone)
}

// Loop writes one or more pictures of one size as a GIF, each for that many hundredths of a second.
func Loop(to io.Writer, pictures []*image.RGBA, delay int) error {
	colours := make(histogram, shades)
	for _, picture := range pictures {
		colours.count(picture)
	}
	r := newGIFBuilder(colours.palette(transparentIndex), pictures[0].Rect.Dx(), pictures[0].Rect.Dy())
	for _, picture := range pictures {
		r.add(picture, delay)
	}
	return gif.EncodeAll(to, &r.GIF)
}
