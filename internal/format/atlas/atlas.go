// Package atlas reads the files that say where sprites lie in an image: the XML of Kenney and Starling,
// and the JSON of TexturePacker and Aseprite. It also names and lays out frames from any source.
package atlas

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/towersmith/towersmith/internal/format/textfile"
)

// The limits on an atlas.
const (
	MaxBytes  = 8 << 20
	MaxFrames = 4096
	// maxSide is that of a frame, and of the sheet that they are laid out on.
	maxSide = 8192
	// maxSteps is how many frames all the animations may show together.
	maxSteps = 16 * MaxFrames
)

// An Atlas is frames, and the animations that their file makes of them.
type Atlas struct {
	// Image is the file that it names, which may not be the right one.
	Image  string
	Frames []Frame
	Tags   []Tag
}

// A Frame is one picture.
type Frame struct {
	// Name may be empty.
	Name string
	// Packed is where its pixels lie in the image. If Turned, they lie a quarter turn clockwise.
	Packed image.Rectangle
	Turned bool
	// Size is that of the picture before it was trimmed, and Trim is where the packed pixels go in that.
	Size, Trim image.Point
	// Pivot is in shares of Size, or nil.
	Pivot *[2]float64
	// Seconds is 0 if the file gives no length.
	Seconds float64
	Place   Place
	// filler says that it is there only for its number: it is empty, or a copy of another.
	filler bool
}

// A Tag names the frames from one to another, or else those in Frames.
type Tag struct {
	Name              string
	From, To          int
	Reverse, PingPong bool
	Frames            []int
}

// A Place is in an atlas's text, counting from 1.
type Place struct{ Line, Column int }

// An Error is what is wrong at a place.
type Error struct {
	Place
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("on line %d, %s", e.Line, e.Message) }

func (p Place) errorf(format string, args ...any) *Error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

var start = Place{1, 1}

// IsFile reports whether a file's name is one that an atlas may have.
func IsFile(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	return ending == ".xml" || ending == ".json"
}

// Read tells the format by the text. Its error is an *Error.
func Read(text []byte) (*Atlas, error) {
	if len(text) > MaxBytes {
		return nil, start.errorf("it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	text, err := textfile.Decode(text)
	if fault, is := errors.AsType[*textfile.Error](err); is {
		return nil, &Error{Place{fault.Line, fault.Column}, fault.Message}
	}
	read := readJSON
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		read = readXML
	}
	a, fault := read(text)
	if fault == nil {
		fault = a.check()
	}
	if fault != nil {
		return nil, fault
	}
	return a, nil
}

func (a *Atlas) check() *Error {
	if len(a.Frames) == 0 {
		return start.errorf("it lists no sprites")
	} else if len(a.Frames) > MaxFrames {
		return a.Frames[MaxFrames].Place.errorf("it has more than 4,096 sprites, which is the limit")
	}
	for i := range a.Frames {
		f := &a.Frames[i]
		if f.Size.X == 0 || f.Size.Y == 0 {
			f.Size = f.Upright().Add(f.Trim)
		}
		f.Size = image.Pt(max(f.Size.X, 1), max(f.Size.Y, 1)) // an empty frame may be trimmed to nothing
		if max(f.Size.X, f.Size.Y) > maxSide {
			return f.Place.errorf("%.60q is %d × %d pixels, and the limit is 8,192 × 8,192", f.Name, f.Size.X, f.Size.Y)
		}
	}
	return nil
}

// Upright returns the size of the packed pixels once they are turned back.
func (f Frame) Upright() image.Point {
	if f.Turned {
		return image.Pt(f.Packed.Dy(), f.Packed.Dx())
	}
	return f.Packed.Size()
}

// Fits says which frame lies outside an image of that size, or returns nil. Its error is an *Error.
func (a *Atlas) Fits(name string, size image.Point) error {
	for _, f := range a.Frames {
		if !f.Packed.In(image.Rectangle{Max: size}) {
			return f.Place.errorf("%.60q reaches to %d, %d, but %s is %d × %d pixels. Export the atlas and its image together",
				f.Name, f.Packed.Max.X, f.Packed.Max.Y, name, size.X, size.Y)
		}
	}
	return nil
}
