package aseprite

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/towersmith/towersmith/internal/format/atlas"
)

// chunkReaders holds the chunks that bear on a picture or an animation, by their type.
var chunkReaders = map[int]func(*File, *cursor) error{
	0x0004: func(f *File, c *cursor) error { return f.readOldPalette(c, 255) },
	0x0011: func(f *File, c *cursor) error { return f.readOldPalette(c, 63) },
	0x2004: (*File).readLayer,
	0x2005: (*File).readCel,
	0x2018: (*File).readTags,
	0x2019: (*File).readPalette,
	0x2023: (*File).readTileset,
}

func (f *File) readLayer(c *cursor) error {
	const visible, background, reference = 1, 8, 64
	const group, tilemap = 1, 2
	flags, kind, level := c.u16(), c.u16(), c.u16()
	c.take(4)
	l := &layer{index: len(f.layers), mode: c.u16(), opacity: c.u8(), group: kind == group, background: flags&background != 0}
	c.take(3)
	l.name, l.shown = c.text(), flags&visible != 0 && flags&reference == 0
	if kind == tilemap {
		l.tiles = c.u32()
	}
	if f.flags&layersHaveOpacity == 0 || l.background {
		l.opacity = 255
	}
	if l.mode >= len(blendModes) && l.shown {
		return fmt.Errorf("the layer %.40q has a blend mode that Towersmith doesn't know. Merge it down", l.name)
	}
	if level > maxDepth {
		return fmt.Errorf("the layer %.40q is inside more than %d groups, which is the limit", l.name, maxDepth)
	}
	parent := &f.root
	for ; level > 0 && len(parent.children) > 0; level-- {
		parent = parent.children[len(parent.children)-1]
		l.shown = l.shown && parent.shown
	}
	parent.children, f.layers = append(parent.children, l), append(f.layers, l)
	return nil
}

func (f *File) readCel(c *cursor) error {
	const raw, linked, packed, tilemap = 0, 1, 2, 3
	index := c.u16()
	if index >= len(f.layers) {
		return errors.New("a cel is on a layer that isn't there")
	}
	this := &cel{at: image.Pt(c.i16(), c.i16()), opacity: c.u8()}
	kind, z := c.u16(), c.i16()
	c.take(5)
	switch kind {
	case linked:
		from := c.u16()
		if from >= len(f.frames) || f.frames[from].cels[index] == nil {
			return fmt.Errorf("the cel of layer %.40q is linked to one that isn't there", f.layers[index].name)
		}
		source := f.frames[from].cels[index]
		this.size, this.data, this.packed, this.masks = source.size, source.data, source.packed, source.masks
	case raw, packed:
		this.size = c.point()
		this.data, this.packed = c.rest, kind == packed
	case tilemap:
		this.size = c.point()
		if bits := c.u16(); bits != 32 {
			return fmt.Errorf("the layer %.40q has tiles of %d bits, and only those of 32 can be read", f.layers[index].name, bits)
		}
		this.masks = &[4]uint32{uint32(c.u32()), uint32(c.u32()), uint32(c.u32()), uint32(c.u32())}
		c.take(10)
		this.data, this.packed = c.rest, true
	default:
		return fmt.Errorf("the layer %.40q has a kind of cel that Towersmith doesn't know", f.layers[index].name)
	}
	if area(this.size) > maxCel {
		return fmt.Errorf("the cel of layer %.40q is %d × %d pixels, and the limit is 8,192 × 8,192", f.layers[index].name, this.size.X, this.size.Y)
	}
	this.z, f.frames[len(f.frames)-1].cels[index] = z, this
	return nil
}

func (f *File) readTags(c *cursor) error {
	count := c.u16()
	c.take(8)
	for ; count > 0 && !c.short; count-- {
		tag := atlas.Tag{From: c.u16(), To: c.u16()}
		direction := c.u8()
		c.take(12)
		tag.Name, tag.Reverse, tag.PingPong = c.text(), direction&1 != 0, direction&2 != 0
		f.Tags = append(f.Tags, tag)
	}
	return nil
}

// ownPalette gives the frame that is being read a copy of its palette. A pixel can name no more than 256 colours.
func (f *File) ownPalette() []color.NRGBA {
	last := &f.frames[len(f.frames)-1]
	palette := make([]color.NRGBA, 256)
	copy(palette, last.palette)
	last.palette = palette
	return palette
}

func (f *File) readPalette(c *cursor) error {
	c.take(4)
	first, last := c.u32(), c.u32()
	c.take(8)
	palette := f.ownPalette()
	for i := first; i <= last && !c.short; i++ {
		named := c.u16()&1 != 0
		if entry := (color.NRGBA{uint8(c.u8()), uint8(c.u8()), uint8(c.u8()), uint8(c.u8())}); i >= 0 && i < len(palette) {
			palette[i] = entry
		}
		if named {
			c.text()
		}
	}
	f.hasNewPalette = true
	return nil
}

// readOldPalette takes the value of a channel at its brightest.
func (f *File) readOldPalette(c *cursor, full int) error {
	if f.hasNewPalette {
		return nil
	}
	palette, at := f.ownPalette(), 0
	channel := func() uint8 { return uint8(min(c.u8()*255/full, 255)) }
	for packets := c.u16(); packets > 0 && !c.short; packets-- {
		at += c.u8()
		for range (c.u8()+255)%256 + 1 {
			if entry := (color.NRGBA{channel(), channel(), channel(), 255}); at < len(palette) {
				palette[at] = entry
			}
			at++
		}
	}
	return nil
}

func (f *File) readTileset(c *cursor) error {
	const external, included = 1, 2
	id, flags := c.u32(), c.u32()
	t := &tileset{count: c.u32(), tile: c.point()}
	c.take(16)
	c.text()
	if flags&external != 0 {
		c.take(8)
	}
	if flags&included == 0 {
		return nil
	}
	t.data = c.take(c.u32())
	if area(t.tile) == 0 || t.count < 0 || int64(t.count) > maxCel/area(t.tile) {
		return fmt.Errorf("a tileset has %d tiles of %d × %d pixels, and the limit is 8,192 × 8,192 pixels in all", t.count, t.tile.X, t.tile.Y)
	}
	f.tilesets[id] = t
	f.work += area(t.tile) * int64(t.count)
	return nil
}
