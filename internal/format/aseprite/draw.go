package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
)

var errDamaged = errors.New("its pixels are damaged")

// Frame draws the layers that are on show. It is not safe for concurrent use.
func (f *File) Frame(i int) (*image.NRGBA, error) {
	canvas, err := f.drawGroup(&f.root, f.frames[i])
	if err != nil {
		return nil, fmt.Errorf("in frame %d, %w", i+1, err)
	}
	return canvas, nil
}

func (f *File) drawGroup(group *layer, frame frame) (*image.NRGBA, error) {
	canvas, layers := image.NewNRGBA(image.Rectangle{Max: f.Size}), f.drawnIn(group, nil)
	z := func(l *layer) int {
		if c := frame.cels[l.index]; c != nil {
			return c.z
		}
		return 0
	}
	slices.SortStableFunc(layers, func(a, b *layer) int { return cmp.Or(a.index+z(a)-b.index-z(b), z(a)-z(b)) })
	for _, l := range layers {
		if l.group {
			inner, err := f.drawGroup(l, frame)
			if err != nil {
				return nil, err
			}
			blend(canvas, canvas.Rect, inner.NRGBAAt, l.mode, l.opacity)
		} else if c := frame.cels[l.index]; c != nil {
			if err := f.drawCel(canvas, c, l, frame.palette); err != nil {
				return nil, fmt.Errorf("the pixels of layer %.40q are damaged", l.name)
			}
		}
	}
	return canvas, nil
}

// drawnIn appends the layers that go straight onto a group's canvas, from the bottom.
func (f *File) drawnIn(group *layer, layers []*layer) []*layer {
	for _, l := range group.children {
		if l.shown && l.group && f.flags&groupsAreBlended == 0 {
			layers = f.drawnIn(l, layers)
		} else if l.shown {
			layers = append(layers, l)
		}
	}
	return layers
}

func (f *File) drawCel(canvas *image.NRGBA, c *cel, l *layer, palette []color.NRGBA) error {
	colour := func(pixels []byte, i int) color.NRGBA {
		switch p := pixels[i*f.depth:]; {
		case f.depth == 4:
			return color.NRGBA{p[0], p[1], p[2], p[3]}
		case f.depth == 2:
			return color.NRGBA{p[0], p[0], p[0], p[1]}
		case palette == nil || int(p[0]) == f.clear && !l.background:
			return color.NRGBA{}
		default:
			return palette[p[0]]
		}
	}
	opacity := (c.opacity*l.opacity + 127) / 255
	if c.masks == nil {
		pixels, err := unpack(c.data, c.packed, c.size.X*c.size.Y*f.depth)
		if err == nil {
			blend(canvas, image.Rectangle{Max: c.size}.Add(c.at), func(x, y int) color.NRGBA { return colour(pixels, y*c.size.X+x) }, l.mode, opacity)
		}
		return err
	}
	set := f.tilesets[l.tiles]
	w, h := set.tile.X, set.tile.Y
	tiles, err := unpack(c.data, true, c.size.X*c.size.Y*4)
	if err == nil && set.pixels == nil {
		set.pixels, err = unpack(set.data, true, set.count*w*h*f.depth)
	}
	if err != nil {
		return err
	}
	blend(canvas, image.Rect(0, 0, c.size.X*w, c.size.Y*h).Add(c.at), func(x, y int) color.NRGBA {
		tile := binary.LittleEndian.Uint32(tiles[4*(y/h*c.size.X+x/w):])
		x, y = x%w, y%h
		if tile&c.masks[1] != 0 {
			x = w - 1 - x
		}
		if tile&c.masks[2] != 0 {
			y = h - 1 - y
		}
		if tile&c.masks[3] != 0 {
			x, y = y, x
		}
		if number := tile & c.masks[0]; number < uint32(set.count) && x < w && y < h {
			return colour(set.pixels, (int(number)*h+y)*w+x)
		}
		return color.NRGBA{}
	}, l.mode, opacity)
	return nil
}

func unpack(data []byte, packed bool, size int) ([]byte, error) {
	const bestRatio = 1032 // of deflate
	if !packed && len(data) >= size {
		return data, nil
	}
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil || !packed || size/bestRatio > len(data) {
		return nil, errDamaged
	}
	pixels := make([]byte, size)
	if _, err := io.ReadFull(r, pixels); err != nil {
		return nil, errDamaged
	}
	return pixels, nil
}
