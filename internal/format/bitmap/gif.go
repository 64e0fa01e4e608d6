package bitmap

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/gif"
	"slices"
)

// timeFrames goes through a GIF's blocks for the length of each frame, and reports whether it comes to their end.
func timeFrames(file []byte) (seconds []float64, whole bool) {
	const frame, extension, control, end = 0x2c, 0x21, 0xf9, 0x3b
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	hundredths := 0
	for at := 13 + palette(file[10]); at < len(file); at++ {
		switch {
		case file[at] == end:
			return seconds, len(seconds) > 0
		case file[at] == frame && at+9 < len(file):
			if hundredths < 2 { // as browsers have it
				hundredths = 10
			}
			seconds, hundredths, at = append(seconds, float64(hundredths)/100), 0, at+11+palette(file[at+9])
		case file[at] == extension:
			if at+5 < len(file) && file[at+1] == control {
				hundredths = int(binary.LittleEndian.Uint16(file[at+4:]))
			}
			at += 2
		default:
			return seconds, false
		}
		for at < len(file) && file[at] != 0 {
			at += 1 + int(file[at])
		}
	}
	return seconds, false
}

// onScreen returns a frame, which may cover only a part of its GIF, at that one's size.
func onScreen(frame image.Image, size image.Point) image.Image {
	screen := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(screen, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return screen
}

func gifFrames(file []byte, show func(int, image.Image)) error {
	info, err := Measure(file)
	if err != nil {
		return err
	}
	all, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(all.Image) != info.Frames {
		return errDamaged
	}
	screen := image.NewRGBA(image.Rectangle{Max: info.Size})
	for i, frame := range all.Image {
		before := slices.Clone(screen.Pix)
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		show(i, screen)
		switch all.Disposal[i] {
		case gif.DisposalBackground:
			draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			screen.Pix = before
		}
	}
	return nil
}
