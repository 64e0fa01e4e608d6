package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

const (
	// maxUnpacked counts empty cells too.
	maxUnpacked = 32 << 20
	// maxWindow is what zstd's highest level asks for.
	maxWindow = 128 << 20
)

// A block is a rectangle of gids, row by row.
type block struct {
	corner image.Point
	width  int
	gids   []uint32
}

// tiles yields the cells that are not empty.
func (b block) tiles(yield func(image.Point, uint32) bool) {
	for i, gid := range b.gids {
		if gid&^flagBits != 0 && !yield(b.corner.Add(image.Pt(i%b.width, i/b.width)), gid) {
			return
		}
	}
}

func (r *reader) unpack(l *layer) ([]block, error) {
	encoding, compression, chunks := l.Encoding, l.Compression, l.Chunks
	whole := chunk{Data: l.Data}
	if data := l.DataXML; data != nil {
		encoding, compression, chunks, whole = data.Encoding, data.Compression, data.Chunks, data.chunk
	}
	// An infinite map has no size yet, and there a layer with no chunks is empty.
	if len(chunks) == 0 && (r.Size.X > 0 || whole.Data != nil) {
		whole.Width, whole.Height = l.Width, l.Height
		chunks = []chunk{whole}
	}
	var blocks []block
	for _, c := range chunks {
		if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > tilemap.MaxSide {
			return nil, fmt.Errorf("it is %d × %d tiles, and a stage is from 1 × 1 to 1,024 × 1,024", c.Width, c.Height)
		}
		corner := image.Pt(c.X, c.Y)
		if !corner.In(image.Rect(-1e9, -1e9, 1e9, 1e9)) {
			return nil, fmt.Errorf("it has tiles at %d, %d, which is too far out", c.X, c.Y)
		}
		want := c.Width * c.Height
		r.unpacked += max(want, 256)
		if r.unpacked > maxUnpacked {
			return nil, tilemap.ErrTooManyTiles
		}
		gids, err := c.gids(encoding, compression, want)
		switch {
		case err != nil:
			return nil, err
		case len(gids) > want:
			return nil, fmt.Errorf("it unpacks to more than the %d × %d tiles that it should have", c.Width, c.Height)
		case len(gids) < want:
			return nil, fmt.Errorf("it is cut short, with %d of its %d × %d tiles", len(gids), c.Width, c.Height)
		}
		blocks = append(blocks, block{corner, c.Width, gids})
	}
	return blocks, nil
}

// gids decodes a chunk, and stops soon after it has as many as it wants.
func (c chunk) gids(encoding, compression string, want int) ([]uint32, error) {
	text := c.TextXML
	if list, isList := bytes.CutPrefix(c.Data, []byte("[")); isList {
		text, encoding = strings.TrimSuffix(string(list), "]"), "csv"
	} else if c.Data != nil && json.Unmarshal(c.Data, &text) != nil {
		return nil, errors.New("its tiles are neither a list nor a text")
	}
	var gids []uint32
	switch encoding {
	case "":
		for _, t := range c.TilesXML {
			gids = append(gids, t.GID)
		}
	case "csv":
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			gid, err := strconv.ParseUint(word, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("row %d, tile %d is %.20q, which is not a tile's number", len(gids)/c.Width+1, len(gids)%c.Width+1, word)
			}
			gids = append(gids, uint32(gid))
			if len(gids) > want {
				break
			}
		}
	case "base64":
		raw, err := inflate(text, compression, 4*(want+1))
		if err != nil {
			return nil, err
		}
		for ; len(raw) >= 4; raw = raw[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(raw))
		}
	default:
		return nil, fmt.Errorf("its tiles are in an unknown encoding, %.20q", encoding)
	}
	return gids, nil
}

// inflate returns up to limit bytes of what a base64 text unpacks to.
func inflate(text, compression string, limit int) ([]byte, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, errors.New("its base64 text is damaged or cut short")
	}
	var stream io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow)); err == nil {
			defer decoder.Close()
			stream = decoder
		}
	default:
		return nil, fmt.Errorf("its tiles are in an unknown compression, %.20q", compression)
	}
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(stream, int64(limit)))
	}
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, tilemap.ErrTooManyTiles
	} else if err != nil {
		return nil, fmt.Errorf("its %s data is damaged or cut short", compression)
	}
	return raw, nil
}
