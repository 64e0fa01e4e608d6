package capture

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

// shades is the number of colours with 6 bits for each channel, which is few enough for a table.
const shades = 1 << 18

func shadeOf(pixel []uint8) int { return int(pixel[0]>>2)<<12 | int(pixel[1]>>2)<<6 | int(pixel[2]>>2) }

// A bin counts the pixels of one shade, and adds up their channels.
type bin struct {
	pixels float64
	sum    [3]float64
}

func (t bin) mean(channel int) float64 { return t.sum[channel] / t.pixels }

// weight grows more slowly than the count, or the grass would take the colours that small bright things need.
func (t bin) weight() float64 { return math.Sqrt(t.pixels) }

// A histogram holds a bin for each shade.
type histogram []bin

func (c histogram) count(picture *image.RGBA) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		t := &c[shadeOf(pixel)]
		t.pixels++
		for channel := range t.sum {
			t.sum[channel] += float64(pixel[channel])
		}
	}
}

// A group is shades that will share a colour.
type group struct {
	bins []bin
	mean [3]float64
	// widest is the channel in which they differ most, and spread by how much.
	widest int
	spread float64
}

func newGroup(bins []bin) group {
	g := group{bins: bins}
	for channel := range g.mean {
		var weight, sum, squares float64
		for _, t := range bins {
			w, value := t.weight(), t.mean(channel)
			weight, sum, squares = weight+w, sum+w*value, squares+w*value*value
		}
		g.mean[channel] = sum / weight
		if spread := squares - sum*sum/weight; spread > g.spread && len(bins) > 1 {
			g.widest, g.spread = channel, spread
		}
	}
	return g
}

// palette is a mean cut: it splits the group with the widest spread, until there are most. It uses the histogram up.
func (c histogram) palette(most int) color.Palette {
	groups := []group{newGroup(slices.DeleteFunc(c, func(t bin) bool { return t.pixels == 0 }))}
	for len(groups) < most {
		slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.spread, a.spread) })
		g := groups[0]
		if g.spread == 0 {
			break
		}
		slices.SortFunc(g.bins, func(a, b bin) int { return cmp.Compare(a.mean(g.widest), b.mean(g.widest)) })
		cut := max(slices.IndexFunc(g.bins, func(t bin) bool { return t.mean(g.widest) > g.mean[g.widest] }), 1)
		groups[0] = newGroup(g.bins[:cut])
		groups = append(groups, newGroup(g.bins[cut:]))
	}
	var palette color.Palette
	for _, g := range groups {
		palette = append(palette, color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 255})
	}
	return palette
}
