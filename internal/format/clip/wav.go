package clip

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

var le = binary.LittleEndian

// The encodings of a WAV file.
const (
	wavWhole      = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

var errEncoding = errors.New("its samples are compressed, or of an unusual kind. Save it as 16-bit PCM")

// openEnded is the least of the sizes that programs write when they can't go back to put in the real one.
const openEnded = 0x7fff0000

func openWAV(text []byte) (recording, error) {
	if string(text[:4]) != "RIFF" {
		return recording{}, errEncoding
	}
	var format, data []byte
	for rest := text[12:]; format == nil || data == nil; {
		if len(rest) < 8 {
			return recording{}, errCutShort
		}
		name, size, left := string(rest[:4]), int64(le.Uint32(rest[4:])), int64(len(rest)-8)
		if size > left && (name != "data" || size < openEnded) {
			return recording{}, errCutShort
		}
		switch chunk := rest[8 : 8+min(size, left)]; name {
		case "fmt ":
			format = chunk
		case "data":
			data = chunk
		}
		rest = rest[8+min(size+size%2, left):]
	}
	if len(format) < 16 {
		return recording{}, errDamaged
	}
	encoding, channels, width := le.Uint16(format), int(le.Uint16(format[2:])), (int(le.Uint16(format[14:]))+7)/8
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	level := sampleReader(encoding, width)
	if level == nil {
		return recording{}, errEncoding
	} else if channels == 0 || int(le.Uint16(format[12:])) != channels*width {
		return recording{}, errDamaged
	}
	frames := len(data) / (channels * width)
	return recording{int64(channels), int64(le.Uint32(format[4:])), int64(frames), func(put func(float64)) error {
		for sample := range slices.Chunk(data[:frames*channels*width], width) {
			put(level(sample))
		}
		return nil
	}}, nil
}

// sampleReader returns nil for an encoding that it doesn't know.
func sampleReader(encoding uint16, width int) func([]byte) float64 {
	switch {
	case encoding == wavFloat && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }
	case encoding == wavFloat && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) }
	case encoding == wavWhole && width == 1:
		return func(b []byte) float64 { return (float64(b[0]) - 128) / 128 }
	case encoding == wavWhole && width >= 2 && width <= 4: // a clip keeps only the top 16 bits
		return func(b []byte) float64 { return float64(int16(le.Uint16(b[width-2:]))) / math.MaxInt16 }
	}
	return nil
}
