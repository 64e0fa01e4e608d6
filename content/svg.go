package content

import (
	"image"

	"github.com/towersmith/towersmith/internal/format/svg"
)

func measureSVG(text []byte) (image.Point, error) {
	drawing, err := svg.Read(text)
	if err != nil {
		return image.Point{}, err
	}
	return drawing.Size(), nil
}

// InViewBox reports whether Size is in the units of an SVG's view box, not in
// pixels. Only the Image of a Grid can be: see a sprite sheet's "units".
func (i *Image) InViewBox() bool { return i.inViewBox }

// measuredByViewBox returns nil if the view box is no other size, or can't be used.
func (i *Image) measuredByViewBox() *Image {
	drawing, err := svg.Read(i.text)
	if err != nil {
		return nil
	}
	size := drawing.ViewBox()
	if size == i.size || min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxImageSide {
		return nil
	}
	return &Image{path: i.path, text: i.text, size: size, inViewBox: true}
}
