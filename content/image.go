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
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/bitmap"
)

// ArtFolder holds the designer's own images.
const ArtFolder = "art"

// The limits on an image.
const (
	MaxImageSide  = bitmap.MaxSide
	MaxImageBytes = 64 << 20
)

// An Image is a PNG, JPEG, GIF, WebP or SVG file of the art folder. It never changes.
type Image struct {
	path     string
	text     []byte
	size     image.Point
	problems []Problem
	// byViewBox gives an SVG as its view box measures it, or nil.
	byViewBox func() *Image
	inViewBox bool
}

// File returns the image's path from the project's root.
func (i *Image) File() string { return i.path }

// Bytes returns the file's bytes, which must not be changed.
func (i *Image) Bytes() []byte { return i.text }

// Size returns the image's size in pixels, or zero if it can't be used.
func (i *Image) Size() image.Point { return i.size }

// IsImage reports whether a path from a project's root is that of an image.
func IsImage(file string) bool {
	return strings.HasPrefix(file, ArtFolder+"/") && !strings.Contains(file, "/.") &&
		slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}, strings.ToLower(path.Ext(file)))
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
	size, err := MeasureImage(file, text)
	if err != nil {
		return &Image{path: file, text: text, problems: []Problem{atFile(file, "This image can't be used: %v.", err)}}
	}
	img := &Image{path: file, text: text, size: size}
	if fileKind(file) == "SVG" {
		img.byViewBox = sync.OnceValue(img.measuredByViewBox)
	}
	if info, err := bitmap.Measure(text); err == nil && info.Frames > 1 {
		img.problems = []Problem{atFile(file, "Only the first of its %d frames is drawn. Add it with File > Add an image or a sound, which makes a sprite sheet of them all.", info.Frames).asWarning()}
	}
	return img
}

func measureBitmap(text []byte) (image.Point, error) {
	info, err := bitmap.Measure(text)
	return info.Size, err
}

// MeasureImage returns the size in pixels of an image file with that name, or
// says why it can't be used. It reads no pixels.
func MeasureImage(name string, text []byte) (image.Point, error) {
	if len(text) > MaxImageBytes {
		return image.Point{}, fmt.Errorf("it is larger than the limit of %d MiB", MaxImageBytes>>20)
	}
	measure := measureBitmap
	if fileKind(name) == "SVG" {
		measure = measureSVG
	}
	size, err := measure(text)
	switch {
	case err != nil:
		return image.Point{}, err
	case max(size.X, size.Y) > MaxImageSide:
		return image.Point{}, fmt.Errorf("it is %d × %d pixels, and the limit is 8,192 × 8,192", size.X, size.Y)
	case min(size.X, size.Y) < 1:
		return image.Point{}, errors.New("it has no width or no height")
	}
	return size, nil
}

// fileKind returns the ending of a file's name in capitals, or "" if the name has none.
func fileKind(name string) string { return strings.ToUpper(strings.TrimPrefix(path.Ext(name), ".")) }

// strangeImage says so if a name is that of a kind of file that is not read.
func strangeImage(name string) string {
	if inSheet := strings.Contains(name, ":"); inSheet || fileKind(name) == "" || IsImage(ArtFolder+"/x"+path.Ext(name)) {
		return ""
	}
	return "The image " + quote(name) + " can't be used: Towersmith doesn't read " + fileKind(name) + " files. Save it as PNG."
}
