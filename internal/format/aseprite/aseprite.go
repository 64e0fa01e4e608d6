// Package aseprite reads .aseprite and .ase files, and draws their frames as Aseprite exports them.
package aseprite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/towersmith/towersmith/internal/format/atlas"
)

// The limits on a file, which keep a small one from unpacking into more than can be drawn soon.
const (
	maxDepth = 32
	// maxCel is in pixels, and maxWork in those of all cels, tilesets and frames together.
	maxCel  = 8192 * 8192
	maxWork = 4 * maxCel
)

var errCutShort = errors.New("the file is cut short")

// A File is a sprite whose pixels are still packed.
type File struct {
	Size image.Point
	// Seconds holds the length of each frame.
	Seconds []float64
	Tags    []atlas.Tag

	flags int
	// depth is the bytes of a pixel: 4 for RGBA, 2 for grey, and 1 for an index, of which clear is see-through.
	depth, clear int
	layers       []*layer
	root         layer
	frames       []frame
	tilesets     map[int]*tileset
	// hasNewPalette is set once the chunks that are only kept for old readers can be passed over.
	hasNewPalette bool
	work          int64
}

// The flags of a file.
const (
	layersHaveOpacity = 1
	groupsAreBlended  = 2
)

type layer struct {
	name                        string
	index, mode, opacity, tiles int
	shown, background, group    bool
	children                    []*layer
}

type frame struct {
	cels    map[int]*cel // by layer
	palette []color.NRGBA
}

type cel struct {
	at, size   image.Point
	opacity, z int
	data       []byte
	packed     bool
	// masks is set for a tilemap, whose size is in tiles. They pick a tile's number, and its flips across, down and over the diagonal.
	masks *[4]uint32
}

type tileset struct {
	tile  image.Point
	count int
	data  []byte
	// pixels holds data once it is unpacked.
	pixels []byte
}

// A cursor reads little-endian fields. Past the end it gives zeros, and notes that.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return make([]byte, 4)
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) u8() int            { return int(c.take(1)[0]) }
func (c *cursor) u16() int           { return int(binary.LittleEndian.Uint16(c.take(2))) }
func (c *cursor) i16() int           { return int(int16(c.u16())) }
func (c *cursor) u32() int           { return int(binary.LittleEndian.Uint32(c.take(4))) }
func (c *cursor) text() string       { return string(c.take(c.u16())) }
func (c *cursor) point() image.Point { return image.Pt(c.u16(), c.u16()) }

// Is reports whether a file begins as one of Aseprite's does.
func Is(file []byte) bool { return len(file) >= 6 && string(file[4:6]) == "\xe0\xa5" }

// Read goes through a file, and unpacks no pixels.
func Read(file []byte) (*File, error) {
	c := &cursor{rest: file}
	header := cursor{rest: c.take(128)}
	if c.short {
		return nil, errCutShort
	}
	header.take(6)
	count := header.u16()
	f := &File{Size: header.point(), depth: header.u16() / 8, flags: header.u32(), tilesets: map[int]*tileset{}}
	speed := header.u16()
	header.take(8)
	f.clear = header.u8()
	switch {
	case !Is(file) || f.depth != 1 && f.depth != 2 && f.depth != 4 || count == 0:
		return nil, errors.New("its header is damaged")
	case count > atlas.MaxFrames:
		return nil, fmt.Errorf("it has %d frames, and the limit is 4,096", count)
	}
	for i := range count {
		body := cursor{rest: c.take(c.u32() - 4)}
		if c.short {
			return nil, errCutShort
		}
		if err := f.readFrame(&body, speed); err != nil {
			return nil, fmt.Errorf("in frame %d, %w", i+1, err)
		}
	}
	return f, f.checkWork()
}

func (f *File) readFrame(c *cursor, speed int) error {
	magic, chunks, milliseconds := c.u16(), c.u16(), c.u16()
	c.take(2)
	if many := c.u32(); many > 0 {
		chunks = many
	}
	if magic != 0xf1fa {
		return errors.New("the header is damaged")
	}
	if milliseconds == 0 {
		milliseconds = speed
	}
	f.Seconds = append(f.Seconds, float64(max(milliseconds, 1))/1000)
	next := frame{cels: map[int]*cel{}}
	if len(f.frames) > 0 {
		next.palette = f.frames[len(f.frames)-1].palette
	}
	f.frames = append(f.frames, next)
	for range chunks {
		chunk := &cursor{rest: c.take(c.u32() - 4)}
		var err error
		if read := chunkReaders[chunk.u16()]; read != nil && !c.short {
			err = read(f, chunk)
		}
		if c.short || chunk.short {
			return errors.New("a chunk is damaged")
		} else if err != nil {
			return err
		}
	}
	return nil
}

// checkWork counts what drawing every frame would take.
func (f *File) checkWork() error {
	canvases := int64(1)
	for _, l := range f.layers {
		if l.group && l.shown && f.flags&groupsAreBlended != 0 {
			canvases++
		}
	}
	for _, frame := range f.frames {
		f.work += canvases*area(f.Size) + 16*int64(len(f.layers))
		for index, c := range frame.cels {
			l := f.layers[index]
			if !l.shown {
				continue
			}
			f.work += area(c.size)
			if c.masks != nil {
				f.work += area(f.Size)
				if f.tilesets[l.tiles] == nil {
					return fmt.Errorf("the tiles of its layer %.40q are not in the file. In Aseprite, convert that to a plain layer", l.name)
				}
			}
		}
	}
	if f.work > maxWork {
		return errors.New("its frames and their layers come to more than 268 million pixels, which is the limit. Make it smaller or shorter, or flatten it")
	}
	return nil
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
