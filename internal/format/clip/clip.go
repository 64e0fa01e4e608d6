// Package clip holds sound as samples, and reads it from WAV, OGG and MP3 files.
package clip

import (
	"errors"
	"fmt"
	"math"
	"path"
	"strings"
)

// The limits on a file.
const (
	MaxBytes   = 64 << 20
	maxMinutes = 10
	maxRate    = 768000
)

// Rate is the usual number of frames in a second.
const Rate = 44100

// A Clip is a sound, ready to play. It never changes.
type Clip struct {
	// Samples holds frames of one sample for each channel, left first.
	Samples  []int16
	Channels int
	Rate     float64
	// Loop is the frame at which it starts again as music, while the rest rings on.
	Loop int
}

// Frames returns the clip's length.
func (c *Clip) Frames() int { return len(c.Samples) / c.Channels }

// Quantize turns a level between -1 and 1 into a sample.
func Quantize(level float64) int16 {
	if math.IsNaN(level) {
		return 0
	}
	return int16(math.Round(min(max(level, -1), 1) * math.MaxInt16))
}

// A recording is a file whose headers have been read.
type recording struct {
	channels, rate, frames int64
	// decode hands over each sample in turn.
	decode func(put func(level float64)) error
}

var (
	errCutShort = errors.New("the file is cut short")
	errDamaged  = errors.New("the file is damaged")
)

// IsFile reports whether a name is that of a WAV, OGG or MP3 file.
func IsFile(name string) bool { return openers[formatByName(name)] != nil }

var openers = map[string]func([]byte) (recording, error){"WAV": openWAV, "OGG": openOGG, "MP3": openMP3}

func formatByName(name string) string {
	return strings.ToUpper(strings.TrimPrefix(path.Ext(name), "."))
}

// formatOf goes by the first bytes. It also knows the formats that people rename to .wav or .ogg.
func formatOf(text []byte) string {
	if _, isMP3 := readMP3Frame(text); isMP3 {
		return "MP3"
	}
	head := string(text[:min(len(text), 12)])
	for _, f := range []struct {
		at           int
		mark, format string
	}{
		{8, "WAVE", "WAV"}, {0, "OggS", "OGG"}, {0, "fLaC", "FLAC"}, {8, "AIF", "AIFF"}, {4, "ftyp", "MP4"},
		{0, "ID3", "MP3"}, {0, "MThd", "MIDI"}, {0, "\xff\xf1", "AAC"}, {0, "\xff\xfd", "MP2"},
	} {
		if strings.HasPrefix(head[min(f.at, len(head)):], f.mark) {
			return f.format
		}
	}
	return ""
}

func open(name string, text []byte) (r recording, err error) {
	switch named, found := formatByName(name), formatOf(text); {
	case !IsFile(name):
		return r, errors.New("only WAV, OGG and MP3 sounds can be used")
	case len(text) == 0:
		return r, errors.New("the file is empty")
	case len(text) > MaxBytes:
		return r, fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)
	case found == "":
		return r, fmt.Errorf("it is not in the %s format", named)
	case found != named && IsFile("."+found):
		return r, fmt.Errorf("it is in the %s format, so its name must end in .%s", found, strings.ToLower(found))
	case found != named:
		return r, fmt.Errorf("it is in the %s format, whatever its name says. Convert it to WAV, OGG or MP3", found)
	default:
		r, err = openers[found](text)
	}
	switch {
	case err != nil:
	case r.channels > 2:
		err = fmt.Errorf("it has %d channels. Save it as mono or stereo", r.channels)
	case r.rate < 1 || r.rate > maxRate:
		err = fmt.Errorf("it has %d samples a second, and the range is 1 to 768,000", r.rate)
	case r.frames < 1:
		err = errors.New("it holds no sound")
	case r.frames > maxMinutes*60*r.rate:
		err = fmt.Errorf("it is longer than the limit of %d minutes", maxMinutes)
	}
	return r, err
}

// Check says why a file with that name can't be used, or returns nil. It decodes no samples.
func Check(name string, text []byte) error {
	_, err := open(name, text)
	return err
}

// Decode reads a file with that name.
func Decode(name string, text []byte) (*Clip, error) {
	r, err := open(name, text)
	if err != nil {
		return nil, err
	}
	// Frames at a studio's rate are averaged in groups, which saves memory and
	// keeps what is too high to hear from folding down into what isn't.
	group := min(max(r.rate/Rate, 1), r.frames)
	// A header may claim any length, so the file's size bounds the allocation.
	room := min(r.frames/group*r.channels, 16*int64(len(text)))
	c := &Clip{Samples: make([]int16, 0, room), Channels: int(r.channels), Rate: float64(r.rate) / float64(group)}
	var sums [2]float64
	var channel, summed int64
	err = r.decode(func(level float64) {
		sums[channel] += level
		channel++
		if channel < r.channels {
			return
		}
		channel, summed = 0, summed+1
		if summed == group {
			for _, sum := range sums[:r.channels] {
				c.Samples = append(c.Samples, Quantize(sum/float64(group)))
			}
			sums, summed = [2]float64{}, 0
		}
	})
	c.Loop = c.Frames()
	if err != nil || c.Loop == 0 {
		return nil, errDamaged
	}
	return c, nil
}
