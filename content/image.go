package content

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/bitmap"
	"github.com/towersmith/towersmith/internal/format/svg"
	"github.com/towersmith/towersmith/schema"
)

// ArtFolder holds the designer's own images.
const ArtFolder = "art"

// The limits on an image.
const (
	MaxImageSide  = bitmap.MaxSide
	MaxImageBytes = 64 << 20
)

// An Image is a PNG, JPEG, GIF, WebP, SVG or Aseprite file of the art folder. It never changes.
//
// Where a sheet takes its cells from its files, the Image of its Grid has those cells laid out on it.
// Its File and Bytes are then those of the sheet's "image", and its Size and Pixels are its own.
type Image struct {
	path     string
	text     []byte
	size     image.Point
	problems []Problem
	// byViewBox is an SVG as its view box measures it, or nil if that is no other size or can't be used.
	byViewBox *Image
	inViewBox bool
	frames    int
	tagged    bool
	// fault is why an Aseprite file can't be used. Artists keep their drafts in the art
	// folder, so that is a problem only where the file is named.
	fault   error
	laidOut *frameSet
}

// File returns the image's path from the project's root.
func (i *Image) File() string { return i.path }

// Bytes returns the file's bytes, which must not be changed.
func (i *Image) Bytes() []byte { return i.text }

// Size returns the image's size in pixels, or zero if it can't be used.
func (i *Image) Size() image.Point { return i.size }

// InViewBox reports whether Size is in the units of an SVG's view box, not in
// pixels. Only the Image of a Grid can be: see a sprite sheet's "units".
func (i *Image) InViewBox() bool { return i.inViewBox }

// IsDrawing reports whether it is an SVG, which can be drawn at any size.
func (i *Image) IsDrawing() bool { return i.laidOut == nil && fileKind(i.path) == "SVG" }

// Pixels decodes the image anew, at its Size. Of an animation's file, that is the first frame.
func (i *Image) Pixels() (image.Image, error) {
	switch {
	case i.laidOut != nil:
		return i.laidOut.draw()
	case !i.IsDrawing():
		return bitmap.Decode(i.text)
	}
	drawing, err := svg.Read(i.text)
	if err != nil {
		return nil, err
	} else if i.inViewBox {
		return drawing.DrawViewBox(image.Rectangle{Max: i.size}, i.size), nil
	}
	return drawing.Draw(image.Rectangle{Max: i.size}, i.size), nil
}

// IsImage reports whether a path from a project's root is that of an image.
func IsImage(file string) bool {
	return strings.HasPrefix(file, ArtFolder+"/") && !strings.Contains(file, "/.") &&
		slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".aseprite", ".ase"}, strings.ToLower(path.Ext(file)))
}

func imageName(file string) string { return norm.NFC.String(strings.TrimPrefix(file, ArtFolder+"/")) }

// Images lists the project's images, by their paths inside the art folder.
func (p *Project) Images() []string { return slices.Sorted(maps.Keys(p.images)) }

// Image finds an image by its path inside the art folder, or returns nil.
func (p *Project) Image(name string) *Image {
	if len(p.images) == 0 {
		return nil
	}
	return p.images[norm.NFC.String(name)]
}

func loadImage(fsys fs.FS, file string) *Image {
	text, err := readFile(fsys, file, MaxImageBytes)
	if err != nil {
		return &Image{path: file, problems: []Problem{atFile(file, "%s", unreadable("file", err))}}
	}
	return newImage(file, text)
}

func newImage(file string, text []byte) *Image {
	m, err := measure(file, text)
	if err != nil && strings.HasPrefix(fileKind(file), "ASE") {
		return &Image{path: file, text: text, fault: err}
	} else if err != nil {
		return &Image{path: file, text: text, problems: []Problem{atFile(file, "This image can't be used: %v.", err)}}
	}
	img := &Image{path: file, text: text, size: m.Size, frames: m.Frames, tagged: len(m.Tags) > 0}
	if box := m.viewBox; box != m.Size && min(box.X, box.Y) >= 1 && max(box.X, box.Y) <= MaxImageSide {
		img.byViewBox = &Image{path: file, text: text, size: box, inViewBox: true}
	}
	return img
}

// MeasureImage returns the size in pixels of an image file with that name, or
// says why it can't be used. It reads no pixels.
func MeasureImage(name string, text []byte) (image.Point, error) {
	m, err := measure(name, text)
	if err != nil {
		return image.Point{}, err
	}
	return m.Size, nil
}

// A measurement is what one reading of an image tells. Only an SVG has a viewBox.
type measurement struct {
	bitmap.Info
	viewBox image.Point
}

func measure(name string, text []byte) (m measurement, err error) {
	var drawing *svg.Drawing
	if len(text) > MaxImageBytes {
		err = fmt.Errorf("it is larger than the limit of %d MiB", MaxImageBytes>>20)
	} else if fileKind(name) != "SVG" {
		m.Info, err = bitmap.Measure(text)
	} else if drawing, err = svg.Read(text); err == nil {
		m.Size, m.viewBox = drawing.Size(), drawing.ViewBox()
	}
	switch {
	case err != nil:
	case max(m.Size.X, m.Size.Y) > MaxImageSide:
		err = fmt.Errorf("it is %d × %d pixels, and the limit is 8,192 × 8,192", m.Size.X, m.Size.Y)
	case min(m.Size.X, m.Size.Y) < 1:
		err = errors.New("it has no width or no height")
	}
	return m, err
}

// fileKind returns the ending of a file's name in capitals, or "" if the name has none.
func fileKind(name string) string { return strings.ToUpper(strings.TrimPrefix(path.Ext(name), ".")) }

// checkImageUse tells what is wrong with an image only where it is named.
func (l linker) checkImageUse(r *Record, ref reference) {
	switch img := l.Image(ref.name()); {
	case img == nil:
	case img.fault != nil:
		l.linked[r] = append(l.linked[r], atFile(img.path, "This image can't be used: %v.", img.fault))
	case img.frames > 1 && ref.to == schema.RefSprite:
		l.linked[r] = append(l.linked[r], atValue(ref.node, "Only the first of the %d frames of %s is drawn. Make a sprite sheet of it, and pick an animation of that.", img.frames, ref.name()).asWarning())
	}
}

// unsupportedImage returns the error for a name whose file type is not read, or "".
func unsupportedImage(name string) string {
	if inSheet := strings.Contains(name, ":"); inSheet || fileKind(name) == "" || IsImage(ArtFolder+"/x"+path.Ext(name)) {
		return ""
	}
	return "The image " + quote(name) + " can't be used: Towersmith doesn't read " + fileKind(name) + " files. Save it as PNG."
}
