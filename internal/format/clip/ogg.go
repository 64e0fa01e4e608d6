package clip

import (
	"bytes"
	"errors"
	"hash/crc32"
	"iter"
	"math"
	"math/bits"

	"github.com/jfreymuth/vorbis"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A page is one block of an OGG file. Its body is cut into segments of the given sizes.
type page struct{ sizes, body []byte }

// The layout of a page's header.
const (
	pageMark     = "OggS"
	pageFlags    = 5
	pagePosition = 6
	pageStream   = 14
	pageNumber   = 18
	pageChecksum = 22
	pageHeader   = 27
	lastPageFlag = 4
)

var errStreams = errors.New("it holds video, or several recordings. Save it as one Ogg Vorbis sound")

// readPages returns a file's pages, and the number of frames that the last one ends at.
func readPages(text []byte) (pages []page, frames int64, err error) {
	for rest := text; ; {
		if len(rest) < pageHeader || len(rest) < pageHeader+int(rest[pageHeader-1]) {
			return nil, 0, errCutShort
		}
		sizes := rest[pageHeader:][:rest[pageHeader-1]]
		end := pageHeader + len(sizes)
		for _, size := range sizes {
			end += int(size)
		}
		switch {
		case !bytes.HasPrefix(rest, []byte(pageMark)):
			return nil, 0, errDamaged
		case end > len(rest):
			return nil, 0, errCutShort
		case checksum(rest[:end]) != le.Uint32(rest[pageChecksum:]):
			return nil, 0, errDamaged
		case le.Uint32(rest[pageStream:]) != le.Uint32(text[pageStream:]):
			return nil, 0, errStreams
		case le.Uint32(rest[pageNumber:]) != le.Uint32(text[pageNumber:])+uint32(len(pages)):
			return nil, 0, errDamaged
		}
		pages = append(pages, page{sizes, rest[pageHeader+len(sizes) : end]})
		if position := int64(le.Uint64(rest[pagePosition:])); position >= 0 {
			frames = position
		}
		last := rest[pageFlags]&lastPageFlag != 0
		rest = rest[end:]
		if last && bytes.HasPrefix(rest, []byte(pageMark)) {
			return nil, 0, errStreams
		} else if last {
			return pages, frames, nil
		}
	}
}

// checksum is the usual CRC-32 with its bits the other way round, and without its inversions.
func checksum(page []byte) uint32 {
	mirrored := xslices.Map(page, bits.Reverse8)
	clear(mirrored[pageChecksum:][:4])
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
}

// packets yields each packet in a slice that is good until the next.
func packets(pages []page) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var packet []byte
		for _, p := range pages {
			for _, size := range p.sizes {
				packet, p.body = append(packet, p.body[:size]...), p.body[size:]
				if size == 255 || len(packet) == 0 {
					continue
				}
				if !yield(packet) {
					return
				}
				packet = packet[:0]
			}
		}
	}
}

// The decoder trusts its input, so what would make it panic is recovered from,
// and what would make it hang or fill the memory is refused beforehand.

func recoverAsDamage(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
}

func openOGG(text []byte) (r recording, err error) {
	defer recoverAsDamage(&err)
	pages, frames, err := readPages(text)
	if err != nil {
		return r, err
	}
	var headers [][]byte
	for packet := range packets(pages) {
		headers = append(headers, bytes.Clone(packet))
		if len(headers) == 3 {
			break
		}
	}
	if len(headers) > 0 && !vorbis.IsHeader(headers[0]) {
		return r, errors.New("it holds Opus, or something else that is not Vorbis. Save it as Ogg Vorbis")
	}
	// The second header holds only tags and cover art.
	decoder := &vorbis.Decoder{}
	if len(headers) < 3 || headers[0][0] != 1 || headers[2][0] != 5 || decoder.ReadHeader(headers[0]) != nil ||
		decoder.Channels() == 0 || !saneCodebooks(headers[2][7:]) || decoder.ReadHeader(headers[2]) != nil {
		return r, errDamaged
	}
	channels := int64(decoder.Channels())
	return recording{channels, int64(decoder.SampleRate()), frames, func(put func(float64)) (err error) {
		defer recoverAsDamage(&err)
		buffer, left := make([]float32, decoder.BufferSize()), frames*channels
		for packet := range packets(pages) {
			if left == 0 || vorbis.IsHeader(packet) {
				continue
			}
			levels, err := decoder.DecodeInto(packet, buffer)
			if err != nil {
				return err
			}
			for _, level := range levels[:min(int64(len(levels)), left)] { // the last packet is padded
				put(float64(level))
				left--
			}
		}
		return nil
	}}, nil
}

// A bitReader panics at the end of its text.
type bitReader struct {
	text []byte
	at   int
}

func (r *bitReader) read(width int) (n int) {
	for i := range width {
		n |= int(r.text[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return n
}

// The limits on all of a file's codebooks, several times what encoders write.
const (
	maxEntries = 1 << 17
	maxValues  = 1 << 22
)

// saneCodebooks walks the codebooks of a setup header, as section 3.2.1 of the
// Vorbis I specification lays them out.
func saneCodebooks(setup []byte) bool {
	r := bitReader{text: setup}
	var allEntries, allValues int64
	for range r.read(8) + 1 {
		r.read(24)
		dimensions, entries := r.read(16), r.read(24)
		allEntries, allValues = allEntries+int64(entries), allValues+int64(entries)*int64(dimensions)
		if dimensions == 0 || allEntries > maxEntries || allValues > maxValues || !r.skipLengths(entries) {
			return false
		}
		if lookup := r.read(4); lookup != 0 {
			values := entries * dimensions
			if lookup == 1 {
				values = int(math.Pow(float64(entries), 1/float64(dimensions)))
			}
			r.at += 64
			width := r.read(4) + 1
			r.at += 1 + values*width
		}
	}
	return true
}

// skipLengths passes a codebook's word lengths, and reports whether it has any word.
func (r *bitReader) skipLengths(entries int) bool {
	used := 0
	if ordered := r.read(1) == 1; ordered {
		for r.read(5); used < entries; {
			used += r.read(bits.Len(uint(entries - used)))
		}
		return used > 0 && used == entries
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.read(5)
			used++
		}
	}
	return used > 0
}
