// Package soundtest makes and measures sound for tests, which can't listen.
package soundtest

import (
	"encoding/binary"
	"math"

	"github.com/towersmith/towersmith/internal/format/clip"
)

// A Tone is a sine wave at half of full strength, with a pitch for each channel.
type Tone struct {
	Hz         []float64
	Seconds    float64
	Rate, Bits int
	Float      bool
}

// Beep returns a WAV file of a tone in the most usual format.
func Beep(hz, seconds float64) string {
	return string(Tone{Hz: []float64{hz}, Seconds: seconds, Rate: clip.Rate, Bits: 16}.WAV())
}

// WAV returns the tone as a file with a header of 44 bytes.
func (t Tone) WAV() []byte {
	le := binary.LittleEndian
	var data []byte
	for frame := range int(t.Seconds * float64(t.Rate)) {
		for _, hz := range t.Hz {
			switch level := math.Sin(2*math.Pi*hz*float64(frame)/float64(t.Rate)) / 2; {
			case t.Float && t.Bits == 64:
				data = le.AppendUint64(data, math.Float64bits(level))
			case t.Float:
				data = le.AppendUint32(data, math.Float32bits(float32(level)))
			case t.Bits == 8:
				data = append(data, byte(math.Round(128+128*level)))
			default:
				data = append(data, le.AppendUint32(nil, uint32(int32(level*math.MaxInt32)))[4-t.Bits/8:]...)
			}
		}
	}
	encoding, block := 1, len(t.Hz)*t.Bits/8
	if t.Float {
		encoding = 3
	}
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+len(data))), "WAVEfmt "...)
	for _, word := range []int{16, encoding | len(t.Hz)<<16, t.Rate, t.Rate * block, block | t.Bits<<16} {
		file = le.AppendUint32(file, uint32(word))
	}
	return append(le.AppendUint32(append(file, "data"...), uint32(len(data))), data...)
}

// Levels are the samples of one channel, between -1 and 1.
type Levels []float64

// Channel returns one channel of a clip.
func Channel(c *clip.Clip, channel int) Levels {
	levels := make(Levels, c.Frames())
	for i := range levels {
		levels[i] = float64(c.Samples[i*c.Channels+channel]) / math.MaxInt16
	}
	return levels
}

// Stereo returns the channels of what a device is given.
func Stereo(frames []byte) (left, right Levels) {
	level := func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }
	for ; len(frames) >= 8; frames = frames[8:] {
		left, right = append(left, level(frames)), append(right, level(frames[4:]))
	}
	return left, right
}

// Pitch returns the Hz of a plain tone, by the times at which it rises through 0.
func (l Levels) Pitch(rate float64) float64 {
	var rises []float64
	for i := 1; i < len(l); i++ {
		if l[i-1] < 0 && l[i] >= 0 {
			rises = append(rises, float64(i)-l[i]/(l[i]-l[i-1]))
		}
	}
	if len(rises) < 2 {
		return 0
	}
	return rate * float64(len(rises)-1) / (rises[len(rises)-1] - rises[0])
}

// Peak returns the level furthest from 0.
func (l Levels) Peak() (peak float64) {
	for _, level := range l {
		peak = max(peak, math.Abs(level))
	}
	return peak
}

// Jump returns the greatest step between two samples. A large one is a click.
func (l Levels) Jump() (jump float64) {
	for i := 1; i < len(l); i++ {
		jump = max(jump, math.Abs(l[i]-l[i-1]))
	}
	return jump
}

// Near reports whether got is within a hundredth of want.
func Near(got, want float64) bool { return math.Abs(got-want) <= math.Abs(want)/100 }
