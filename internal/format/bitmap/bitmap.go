// Package bitmap reads PNG, JPEG, GIF and WebP files as a browser shows them, and Aseprite's as it exports them.
package bitmap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // it registers its format
	"image/png"
	"regexp"

	_ "golang.org/x/image/webp" // likewise

	"github.com/towersmith/towersmith/internal/format/aseprite"
	"github.com/towersmith/towersmith/internal/format/atlas"
)

// MaxSide is the limit on a width and a height, in pixels.
const MaxSide = 8192

// Info is what a file tells before its pixels are read.
type Info struct {
	Size image.Point
	// Frames is 1 but for an animated GIF or Aseprite file. Only the latter has Tags.
	Frames int
	Tags   []atlas.Tag

	// seconds holds the length of each frame of those two.
	seconds []float64
	sprite  *aseprite.File
	format  string
	// orientation is a JPEG's, as EXIF numbers it.
	orientation int
}

var (
	errCutShort = errors.New("the file is cut short")
	errDamaged  = errors.New("its pixels are damaged")
)

// otherFormats are the formats that people rename to .png, each with a pattern of its first bytes.
var otherFormats = [][2]string{
	{"^BM", "BMP"}, {`^(II\*\x00|MM\x00\*)`, "TIFF"}, {"^8BPS", "Photoshop"}, {"^gimp xcf", "GIMP"}, {"(?s)^....ftypavi", "AVIF"}, {"(?s)^....ftyp", "HEIC"}, {"^%PDF", "PDF"},
	{"^ASEF", "Adobe Swatch"},
}

// Measure reads no pixels. It reports a size over MaxSide with no error, for its caller to refuse.
func Measure(file []byte) (Info, error) {
	if aseprite.Is(file) {
		return measureAseprite(file)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if tooWide, is := errors.AsType[png.UnsupportedError](err); is && tooWide == "dimension overflow" {
		const header = 16 // where a PNG states its size
		return Info{Size: image.Pt(int(binary.BigEndian.Uint32(file[header:])), int(binary.BigEndian.Uint32(file[header+4:])))}, nil
	} else if err != nil {
		return Info{}, unknown(file)
	}
	if min(config.Width, config.Height) < 1 {
		return Info{}, errors.New("it has no width or no height")
	}
	info, whole := Info{Size: image.Pt(config.Width, config.Height), Frames: 1, format: format}, false
	switch format {
	case "png":
		whole = bytes.Contains(file, []byte("IEND\xae\x42\x60\x82"))
	case "jpeg":
		info.orientation, whole = readJPEG(file)
		if info.orientation >= transposed {
			info.Size = image.Pt(config.Height, config.Width)
		}
	case "gif":
		info.seconds, whole = timeFrames(file)
		info.Frames = len(info.seconds)
	case "webp":
		const flags, animated = 20, 2
		if string(file[12:16]) == "VP8X" && file[flags]&animated != 0 {
			return info, errors.New("it is an animated WebP. Save it as a GIF, or its frames as a PNG sprite sheet")
		}
		whole = int64(len(file)) >= int64(binary.LittleEndian.Uint32(file[4:]))+8
	default: // some library of the program has registered it
		return Info{}, unknown(file)
	}
	if !whole && max(config.Width, config.Height) <= MaxSide {
		return info, errCutShort
	}
	return info, nil
}

func unknown(file []byte) error {
	for _, kind := range otherFormats {
		if regexp.MustCompile(kind[0]).Match(file[:min(len(file), 16)]) {
			return fmt.Errorf("it is in the %s format, whatever its name says. Save it as PNG", kind[1])
		}
	}
	return errors.New("it is not a whole PNG, JPEG, GIF, WebP or Aseprite file")
}

// Decode returns a file's picture the right way up. Of an animation, that is the first frame.
func Decode(file []byte) (image.Image, error) {
	info, err := Measure(file)
	if err != nil {
		return nil, err
	}
	if max(info.Size.X, info.Size.Y) > MaxSide {
		return nil, fmt.Errorf("it is %d × %d pixels, and the limit is 8,192 × 8,192", info.Size.X, info.Size.Y)
	}
	if info.sprite != nil {
		return info.sprite.Frame(0)
	}
	pixels, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, errDamaged
	}
	switch info.format {
	case "jpeg":
		return upright(pixels, info), nil
	case "gif":
		return onScreen(pixels, info.Size), nil
	case "webp":
		return fullRange(pixels), nil
	}
	return pixels, nil
}
