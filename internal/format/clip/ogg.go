package clip

import (
	"bytes"
	"errors"
	"hash/crc32"
	"iter"
	"math/bits"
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
	mirrored := make([]byte, len(page))
	for i, b := range page {
		mirrored[i] = bits.Reverse8(b)
	}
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
