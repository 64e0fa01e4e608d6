package art

import (
	"image"
	"image/color"
	"math"
)

// Neighbours says which of the eight tiles around one have the same terrain.
// Index it as [dy+1][dx+1].
type Neighbours [3][3]bool

// A Patch is how a terrain's tiles are drawn.
type Patch struct {
	Fill, Rim color.NRGBA
	// Cliff is the height of a face along its lower edge, in tiles.
	Cliff float64
	// Built gives it nearly square corners.
	Built bool
}

type patchKey struct {
	Patch
	around Neighbours
	size   int
}

// The measures of a patch's edge, in tiles.
const (
	patchInset  = 0.04
	patchRim    = 0.07
	patchRadius = 0.42
	builtRadius = 0.14
)

// Patch returns one tile of a terrain, with edges that meet those of its neighbours.
func (c *Cache) Patch(patch Patch, around Neighbours, size int) *image.RGBA {
	// A corner matters only between two sides that are there.
	for _, y := range []int{0, 2} {
		for _, x := range []int{0, 2} {
			around[y][x] = around[y][x] && around[y][1] && around[1][x]
		}
	}
	key := patchKey{patch, around, size}
	img := c.patches[key]
	if img == nil {
		img = key.draw()
		c.track(img)
		c.patches[key] = img
	}
	return img
}

func (k patchKey) draw() *image.RGBA {
	img, pixels := image.NewRGBA(image.Rect(0, 0, k.size, k.size)), float64(k.size)
	cover := func(depth float64) float64 { return min(max(depth*pixels+0.5, 0), 1) }
	for y := range k.size {
		for x := range k.size {
			u, v := (float64(x)+0.5)/pixels, (float64(y)+0.5)/pixels
			depth := k.depth(u, v, 0)
			alpha, inner := cover(depth-patchInset), cover(min(depth, k.depth(u, v, k.Cliff))-patchInset-patchRim)
			mix := func(rim, fill uint8) uint8 { return uint8((float64(rim) + (float64(fill)-float64(rim))*inner) * alpha) }
			img.SetRGBA(x, y, color.RGBA{mix(k.Rim.R, k.Fill.R), mix(k.Rim.G, k.Fill.G), mix(k.Rim.B, k.Fill.B), uint8(255 * alpha)})
		}
	}
	return img
}

// depth returns how far a point of the tile is inside the terrain's outline,
// when the outline's lower edges are raised by lift.
func (k patchKey) depth(u, v, lift float64) float64 {
	least, radius := 1.0, patchRadius
	if k.Built {
		radius = builtRadius
	}
	for _, y := range []int{0, 2} {
		for _, x := range []int{0, 2} {
			across, down := u, v
			if x == 2 {
				across = 1 - u
			}
			if y == 2 {
				down = 1 - v - lift
			}
			switch beside, beyond := k.around[1][x], k.around[y][1]; {
			case !beside && !beyond && across < radius && down < radius:
				least = min(least, radius-math.Hypot(radius-across, radius-down))
			case !beside && !beyond:
				least = min(least, across, down)
			case !beside:
				least = min(least, across)
			case !beyond:
				least = min(least, down)
			case !k.around[y][x]:
				least = min(least, math.Hypot(across, max(down, 0)))
			}
		}
	}
	return least
}
