package clip

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// An mp3Frame is what the header of one of an MP3's blocks says.
type mp3Frame struct {
	rate, channels, samples int64
	// size is in bytes, and the first data byte follows the header and the side information.
	size, data int
}

// readMP3Frame reports whether text begins with a frame of layer III.
func readMP3Frame(text []byte) (f mp3Frame, ok bool) {
	if len(text) < 4 || text[0] != 0xff || text[1]&0xe6 != 0xe2 {
		return f, false
	}
	version, speed, rate := text[1]>>3&3, text[2]>>4, text[2]>>2&3
	if version == 1 || speed == 0 || speed == 15 || rate == 3 {
		return f, false
	}
	f = mp3Frame{rate: [...]int64{44100, 48000, 32000}[rate] / [...]int64{4, 0, 2, 1}[version], channels: 2, samples: 576}
	kilobits, sides := [...]int64{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[speed], [...]int{9, 17}
	if version == 3 {
		f.samples, kilobits, sides = 1152, [...]int64{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[speed], [...]int{17, 32}
	}
	if text[3]>>6 == 3 {
		f.channels = 1
	}
	f.size, f.data = int(f.samples*125*kilobits/f.rate)+int(text[2]>>1&1), 4+sides[f.channels-1]
	return f, true
}

// pastID3 returns what follows the tags at the start of a file, and the padding after them.
func pastID3(text []byte) []byte {
	for len(text) >= 10 && bytes.HasPrefix(text, []byte("ID3")) {
		size := 10 + int(text[5]&0x10)/0x10*10 + (int(text[6])<<21 | int(text[7])<<14 | int(text[8])<<7 | int(text[9]))
		text = bytes.TrimLeft(text[min(size, len(text)):], "\x00")
	}
	return text
}

// decoderDelay is how many samples every decoder puts before an MP3's first.
const decoderDelay = 529

// readMP3Index reads a first frame that holds no sound, but the number of frames that follow,
// and how many samples of silence the encoder has added at each end.
func readMP3Index(data []byte) (frames, before, after int64, isIndex bool) {
	if len(data) < 8 || string(data[:4]) != "Xing" && string(data[:4]) != "Info" {
		return 0, 0, 0, false
	}
	flags, at := data[7], 8
	if flags&1 != 0 && len(data) >= 12 {
		frames = int64(binary.BigEndian.Uint32(data[8:]))
	}
	for bit, size := range [...]int{4, 4, 100, 4} {
		at += int(flags>>bit&1) * size
	}
	at += 21
	if len(data) >= at+3 && data[at-21] != 0 {
		before, after = int64(data[at])<<4|int64(data[at+1]>>4), int64(data[at+1]&15)<<8|int64(data[at+2])
		before, after = before+decoderDelay, max(after-decoderDelay, 0)
	}
	return frames, before, after, true
}

// openMP3 leaves the added silence out, so that a sound starts on time and music loops with no gap.
func openMP3(text []byte) (recording, error) {
	text = pastID3(text)
	first, ok := readMP3Frame(text)
	switch {
	case len(text) < 4 || ok && first.size > len(text):
		return recording{}, errCutShort
	case !ok:
		return recording{}, errDamaged
	case first.rate < 16000:
		return recording{}, errors.New("it is an MP3 of under 16,000 samples a second. Save it at a higher rate, or as WAV or OGG")
	}
	stated, before, after, isIndex := readMP3Index(text[min(first.data, first.size):first.size])
	if isIndex {
		text = text[first.size:]
	}
	var frames int64
	end := 0 // tags may follow
	for f, ok := readMP3Frame(text); ok && end+f.size <= len(text); f, ok = readMP3Frame(text[end:]) {
		if f.rate != first.rate || f.channels != first.channels {
			return recording{}, errors.New("it holds several recordings. Save it as one")
		}
		frames, end = frames+1, end+f.size
	}
	if _, cut := readMP3Frame(text[end:]); cut || frames+1 < stated { // some encoders count the index too
		return recording{}, errCutShort
	}
	if rest := text[end:]; len(rest) > 4096 && !bytes.Contains(rest, []byte("APETAGEX")) && !bytes.Contains(rest, []byte("LYRICSBEGIN")) && len(bytes.Trim(rest[:len(rest)-128], "\x00")) > 0 {
		return recording{}, errDamaged
	}
	r := recording{channels: first.channels, rate: first.rate, frames: frames*first.samples - before - after}
	r.decode = func(put func(level float64)) (err error) {
		defer recoverAsDamage(&err) // the decoder indexes past the end of some damaged frames
		decoder, err := mp3.NewDecoder(bytes.NewBuffer(text[:end]))
		if err != nil {
			return err
		}
		const pair = 4 // it gives two samples of 16 bits, even for one channel
		samples := make([]byte, (before+r.frames)*pair)
		if _, err := io.ReadFull(decoder, samples); err != nil {
			return err
		}
		for samples = samples[before*pair:]; len(samples) > 0; samples = samples[pair:] {
			for channel := range r.channels {
				put(float64(int16(le.Uint16(samples[2*channel:]))) / (1 << 15))
			}
		}
		return nil
	}
	return r, nil
}
