package synth

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// Render makes the sound that the JSON of a record describes.
func Render(text []byte) (*clip.Clip, error) {
	doc := jsondoc.Parse("", text)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	r, faults := read(doc.Root)
	if len(faults) > 0 {
		return nil, errors.New(faults[0].Message)
	}
	loop := frames(float64(r.steps) * r.step)
	mix := make([]float32, loop)
	for _, v := range r.voices {
		mix = v.addTo(mix, r.step)
	}
	loop = cmp.Or(loop, len(mix))
	mix = removeOffset(echo(mix, r.echo))
	gain := r.volume * fullGain(mix)
	c := &clip.Clip{Samples: make([]int16, len(mix)), Channels: 1, Rate: clip.Rate, Loop: loop}
	for i, level := range mix {
		c.Samples[i] = clip.Quantize(float64(level) * gain)
	}
	return c, nil
}

func lengthen(mix []float32, n int) []float32 { return append(mix, make([]float32, n)...) }

func (v *voice) addTo(mix []float32, step float64) []float32 {
	// Notes that are alike come together, and are made once.
	alike := func(a, b note) int { return cmp.Or(cmp.Compare(a.pitch, b.pitch), a.held-b.held) }
	slices.SortStableFunc(v.notes, alike)
	var levels []float32
	for i, n := range v.notes {
		if i == 0 || alike(n, v.notes[i-1]) != 0 {
			levels = v.renderNote(n.pitch, v.length+float64(n.held)*step)
		}
		start := frames(v.delay + float64(n.step)*step)
		mix = lengthen(mix, max(start+len(levels)-len(mix), 0))
		for j, level := range levels {
			mix[start+j] += level * float32(v.gain)
		}
	}
	return mix
}

// echo adds repeats that grow duller, until they are too faint to hear.
func echo(mix []float32, amount float64) []float32 {
	if amount == 0 {
		return mix
	}
	gap, feedback := frames(0.17), 0.6*amount
	mix = lengthen(mix, gap*int(math.Ceil(math.Log(0.001)/math.Log(feedback))))
	var dulled float32
	for i := gap; i < len(mix); i++ {
		dulled += 0.4 * (mix[i-gap] - dulled)
		mix[i] += float32(feedback) * dulled
	}
	return mix
}

// highPass returns a filter that takes out what is below a pitch.
func highPass(hz float64) func(float32) float64 {
	var slow float64
	return func(level float32) float64 {
		slow += 2 * math.Pi * hz / clip.Rate * (float64(level) - slow)
		return float64(level) - slow
	}
}

// removeOffset takes out the offset that short, low notes have, and lets the sound settle at 0.
func removeOffset(mix []float32) []float32 {
	settle := frames(0.03)
	mix = lengthen(mix, settle)
	filter := highPass(20)
	for i, level := range mix {
		mix[i] = float32(filter(level) * min(float64(len(mix)-1-i)/float64(settle), 1))
	}
	return mix
}

// fullGain brings a sound's loudest tenth of a second to the same loudness as
// any other's, or as near as it can without clipping. Bass counts for less, as it does to the ear.
func fullGain(mix []float32) float64 {
	const loudness, ceiling = 0.25, 0.95
	window := float64(frames(0.1))
	filter := highPass(150)
	var power, most, peak float64
	for _, level := range mix {
		heard := filter(level)
		power += (heard*heard - power) / window
		most, peak = max(most, power), max(peak, math.Abs(float64(level)))
	}
	if peak == 0 {
		return 0
	}
	return min(loudness/math.Sqrt(most), ceiling/peak)
}
