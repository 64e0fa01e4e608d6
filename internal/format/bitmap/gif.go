package bitmap

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"slices"
)

// countFrames goes through a GIF's blocks, and reports whether it comes to their end.
func countFrames(file []byte) (frames int, whole bool) {
	const frame, extension, end = 0x2c, 0x21, 0x3b
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	for at := 13 + palette(file[10]); at < len(file); at++ {
		switch {
		case file[at] == end:
			return frames, frames > 0
		case file[at] == frame && at+9 < len(file):
			frames, at = frames+1, at+11+palette(file[at+9])
		case file[at] == extension:
			at += 2
		default:
			return frames, false
		}
		for at < len(file) && file[at] != 0 {
			at += 1 + int(file[at])
		}
	}
	return frames, false
}

// onScreen returns a frame, which may cover only a part of its GIF, at that one's size.
func onScreen(frame image.Image, size image.Point) image.Image {
	screen := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(screen, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return screen
}

// An Animation is the frames of a GIF as a sprite sheet, row by row.
type Animation struct {
	Sheet  *image.RGBA
	Cell   image.Point
	Frames int
	// Rate is in frames a second.
	Rate float64
}

// Unroll lays an animated GIF out. A frame that is shown for longer than the shortest is repeated.
func Unroll(file []byte) (Animation, error) {
	info, err := Measure(file)
	if err != nil {
		return Animation{}, err
	}
	cell := info.Size
	columns, rows := MaxSide/max(cell.X, 1), MaxSide/max(cell.Y, 1)
	tooMany := fmt.Errorf("its frames of %d × %d pixels don't fit a sheet of 8,192 × 8,192. Make it smaller or shorter", cell.X, cell.Y)
	if info.Frames > columns*rows {
		return Animation{}, tooMany
	}
	all, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		return Animation{}, errDamaged
	}
	for i, delay := range all.Delay {
		if delay < 2 { // as browsers have it
			all.Delay[i] = 10
		}
	}
	shortest := slices.Min(all.Delay)
	repeats := func(i int) int { return (all.Delay[i] + shortest/2) / shortest }
	a, hundredths := Animation{Cell: cell}, 0
	for i, delay := range all.Delay {
		a.Frames, hundredths = a.Frames+repeats(i), hundredths+delay
	}
	if a.Frames > columns*rows {
		return Animation{}, tooMany
	}
	columns = min(columns, a.Frames)
	a.Rate, a.Sheet = 100*float64(a.Frames)/float64(hundredths), image.NewRGBA(image.Rect(0, 0, columns*cell.X, (a.Frames+columns-1)/columns*cell.Y))
	screen, n := image.NewRGBA(image.Rectangle{Max: cell}), 0
	for i, frame := range all.Image {
		before := slices.Clone(screen.Pix)
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for range repeats(i) {
			draw.Draw(a.Sheet, screen.Rect.Add(image.Pt(n%columns*cell.X, n/columns*cell.Y)), screen, image.Point{}, draw.Src)
			n++
		}
		switch all.Disposal[i] {
		case gif.DisposalBackground:
			draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			screen.Pix = before
		}
	}
	return a, nil
}
