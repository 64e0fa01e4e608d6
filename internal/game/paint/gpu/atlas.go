package gpu

import (
	"image"
	imagedraw "image/draw"

	"github.com/hajimehoshi/ebiten/v2"
)

// An atlas's side begins at minSide, and doubles up to maxSide, which every graphics card can hold.
const (
	minSide = 1024
	maxSide = 4096
)

// An atlas is one texture that holds every stamp's image, on shelves. Nothing is
// taken off a shelf: a full atlas is replaced, and fills again with what is in use.
type atlas struct {
	*ebiten.Image
	places  map[*image.RGBA]image.Rectangle
	shelves []image.Rectangle // what is left of each
	bottom  int
}

func newAtlas(side int) *atlas {
	texture := ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: true})
	return &atlas{Image: texture, places: map[*image.RGBA]image.Rectangle{}}
}

func (a *atlas) side() int { return a.Bounds().Dx() }

// place returns where an image is, and puts it there if it is new or live. It
// reports false if there is no room.
func (a *atlas) place(img *image.RGBA, live bool) (image.Rectangle, bool) {
	at, known := a.places[img]
	if !known {
		corner, fits := a.reserve(img.Rect.Size().Add(image.Pt(1, 1))) // the gap keeps a neighbour out of the filter
		if !fits {
			return at, false
		}
		at = image.Rectangle{Min: corner, Max: corner.Add(img.Rect.Size())}
		a.places[img] = at
	}
	if !known || live {
		a.SubImage(at).(*ebiten.Image).WritePixels(packed(img))
	}
	return at, true
}

func (a *atlas) reserve(size image.Point) (image.Point, bool) {
	const grain = 8
	height := (size.Y + grain - 1) / grain * grain
	for i := range a.shelves {
		if shelf := &a.shelves[i]; shelf.Dy() == height && shelf.Dx() >= size.X {
			shelf.Min.X += size.X
			return shelf.Min.Sub(image.Pt(size.X, 0)), true
		}
	}
	top := a.bottom
	if size.X > a.side() || top+height > a.side() {
		return image.Point{}, false
	}
	a.bottom += height
	a.shelves = append(a.shelves, image.Rect(size.X, top, a.side(), a.bottom))
	return image.Pt(0, top), true
}

// packed returns an image's pixels with nothing between the rows.
func packed(img *image.RGBA) []byte {
	if size := img.Rect.Size(); len(img.Pix) != 4*size.X*size.Y {
		whole := image.NewRGBA(img.Rect)
		imagedraw.Draw(whole, img.Rect, img, img.Rect.Min, imagedraw.Src)
		return whole.Pix
	}
	return img.Pix
}
