package bitmap

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// transposed is the first of the orientations that swap width and height.
const transposed = 5

// readJPEG returns a file's orientation, or 0, and whether its picture has an end. A thumbnail has one too, before the picture begins.
func readJPEG(file []byte) (orientation int, whole bool) {
	const exif, scan = 0xe1, 0xda
	rest := file[2:]
	for len(rest) >= 4 && rest[0] == 0xff && rest[1] != scan {
		if rest[1] == 0xff { // padding
			rest = rest[1:]
			continue
		}
		end := min(max(2+int(binary.BigEndian.Uint16(rest[2:])), 4), len(rest))
		if tiff, isExif := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); rest[1] == exif && isExif {
			orientation = orientationIn(tiff)
		}
		rest = rest[end:]
	}
	return orientation, bytes.Contains(rest, []byte("\xff\xd9"))
}

func orientationIn(tiff []byte) int {
	const tag, entry = 0x112, 12
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	table := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	for count, rest := order.Uint16(table), table[2:]; count > 0 && len(rest) >= entry; count, rest = count-1, rest[entry:] {
		if value := order.Uint16(rest[8:]); order.Uint16(rest) == tag && value <= 8 {
			return int(value)
		}
	}
	return 0
}

func upright(pixels image.Image, info Info) image.Image {
	w, h := float64(info.Size.X), float64(info.Size.Y)
	turn, turned := map[int]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, w, 1, 0, 0}, 7: {0, -1, w, -1, 0, h}, 8: {0, 1, 0, -1, 0, h},
	}[info.orientation]
	if !turned {
		return pixels
	}
	out := image.NewRGBA(image.Rectangle{Max: info.Size})
	draw.NearestNeighbor.Transform(out, turn, pixels, pixels.Bounds(), draw.Src, nil)
	return out
}
