package capture

import (
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// clearIndex is the palette's place for a pixel that stays as it was.
const clearIndex = 255

// A reel gathers the frames of a GIF, each as its difference from the one before.
type reel struct {
	gif.GIF
	palette color.Palette
	// nearest holds, by shade, the index of its colour, or clearIndex until that is needed.
	nearest []uint8
	// shown is the picture that the frames so far add up to.
	shown []uint8
}

func newReel(palette color.Palette, width, height int) *reel {
	for len(palette) < clearIndex {
		palette = append(palette, palette[0])
	}
	r := &reel{palette: append(palette, color.RGBA{}), nearest: slices.Repeat([]uint8{clearIndex}, shades), shown: slices.Repeat([]uint8{clearIndex}, width*height)}
	r.Config = image.Config{ColorModel: r.palette, Width: width, Height: height}
	return r
}

func (r *reel) add(picture *image.RGBA, delay int) {
	frame, changed := image.NewPaletted(picture.Rect, r.palette), image.Rectangle{}
	width := r.Config.Width
	for i := range frame.Pix {
		pixel := picture.Pix[4*i:]
		index := &r.nearest[shadeOf(pixel)]
		if *index == clearIndex {
			*index = uint8(r.palette[:clearIndex].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
		}
		frame.Pix[i] = clearIndex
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
