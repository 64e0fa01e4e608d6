package art

import (
	"image"
	imagedraw "image/draw"
	"math"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
)

// turnSteps is how many angles a bitmap is kept at. Copying a bitmap that is
// already turned costs a fifth of turning it.
const turnSteps = 96

type turnKey struct {
	img      *image.RGBA
	step     int
	mirrored bool
}

// A Cutout is a bitmap with its clear margins cut off.
type Cutout struct {
	Image *image.RGBA
	// Shift is where its centre lies from that of the whole.
	Shift draw.Point
}

// Turned returns one of the cache's bitmaps mirrored, and then turned by nearly that angle.
func (c *Cache) Turned(img *image.RGBA, mirrored bool, angle float32) Cutout {
	step := int(math.Round(float64(angle)/(2*math.Pi)*turnSteps)) % turnSteps
	key := turnKey{img, (step + turnSteps) % turnSteps, mirrored}
	cutout, known := c.turned[key]
	if !known {
		size := img.Rect.Size()
		whole := image.NewRGBA(image.Rectangle{Max: size.Add(image.Pt(1, 1).Mul(max(size.X, size.Y) / 2 * 2))})
		centre, facing := draw.Point{X: float32(whole.Rect.Dx()) / 2, Y: float32(whole.Rect.Dy()) / 2}, float32(1)
		if mirrored {
			facing = -1
		}
		var list draw.List
		list.Turned(img, centre, facing, 1, float32(key.step)*2*math.Pi/turnSteps, draw.White)
		soft.Over(whole, &list)
		used := opaqueBounds(whole)
		cutout.Image = image.NewRGBA(image.Rectangle{Max: used.Size()})
		imagedraw.Draw(cutout.Image, cutout.Image.Rect, whole, used.Min, imagedraw.Src)
		cutout.Shift = draw.Point{X: float32(used.Min.X+used.Max.X)/2 - centre.X, Y: float32(used.Min.Y+used.Max.Y)/2 - centre.Y}
		c.track(cutout.Image)
		c.turned[key] = cutout
	}
	return cutout
}

// opaqueBounds returns the box around all that is not clear. It is never empty.
func opaqueBounds(img *image.RGBA) image.Rectangle {
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.Pix[y*img.Stride+4*x+3] != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}
