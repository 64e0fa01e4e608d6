package synth

import (
	"math"
	"math/rand/v2"

	"github.com/towersmith/towersmith/internal/format/clip"
)

const (
	// edge is the least time that a note takes to begin or end. Any less is a click.
	edge       = 0.002
	wobbleRate = 6
	// highest keeps pitches and filters below half the rate, where they would fold back.
	highest = 0.4 * clip.Rate
	// stride is the frames between two looks at the pitch and the filter, which are slow to work out.
	stride = 16
)

func frames(seconds float64) int { return int(math.Round(seconds * clip.Rate)) }

// renderNote makes one note, whose peak is 1.
func (v *voice) renderNote(pitch, seconds float64) []float32 {
	out := make([]float32, frames(seconds))
	noise := rand.New(rand.NewPCG(math.Float64bits(pitch), 0))
	var filter lowPass
	var phase, advance, rumble, peak float64
	for i := range out {
		t := float64(i) / clip.Rate
		envelope := v.envelope(t, seconds)
		if i%stride == 0 {
			hz := min(pitch*math.Exp2((v.slide*t/seconds+v.wobble*math.Sin(2*math.Pi*wobbleRate*t))/12), highest)
			advance = hz / clip.Rate
			// As on a real instrument, a note dulls as it fades.
			filter.tune(min(hz*math.Exp2(v.brightness*(4+2*envelope)), highest))
		}
		var level float64
		switch phase += advance; v.wave {
		case "saw":
			level = saw(phase, advance)
		case "triangle":
			level = 1 - 4*math.Abs(fraction(phase+0.25)-0.5)
		case "sine":
			level = math.Sin(2 * math.Pi * phase)
		case "bell": // overtones that are no multiples of the pitch, and die sooner
			level = math.Sin(2 * math.Pi * phase)
			for _, overtone := range [...]float64{2.76, 5.4} {
				if overtone*advance < 0.5 {
					level += 1.5 / overtone * envelope * math.Sin(2*math.Pi*phase*overtone)
				}
			}
		case "noise": // with what is far below the pitch taken out
			white := 2*noise.Float64() - 1
			rumble += min(math.Pi*advance, 0.8) * (white - rumble)
			level = white - rumble
		default:
			level = saw(phase+0.5, advance) - saw(phase, advance)
		}
		level = filter.pass(level) * envelope
		out[i], peak = float32(level), max(peak, math.Abs(level))
	}
	for i := range out {
		out[i] /= float32(max(peak, 1e-6))
	}
	return out
}

// envelope is the loudness, at t, of a note that lasts that many seconds.
func (v *voice) envelope(t, seconds float64) float64 {
	attack := min(max(v.attack, edge), seconds-2*edge)
	fade := max((seconds-attack)*(1-v.hold), 2*edge)
	left := min((seconds-t)/fade, 1)
	return min(t/attack, 1) * left * left
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// saw rounds off its jump, which would otherwise add tones that are out of tune.
func saw(phase, advance float64) float64 {
	at := fraction(phase)
	level := 2*at - 1
	if after := 1 - at/advance; after > 0 {
		level += after * after
	} else if before := 1 - (1-at)/advance; before > 0 {
		level -= before * before
	}
	return level
}

// A lowPass is a two-pole state-variable filter, which is stable however it is swept.
type lowPass struct{ g, scale, band, low float64 }

func (f *lowPass) tune(hz float64) {
	f.g = math.Tan(math.Pi * hz / clip.Rate)
	f.scale = 1 / (1 + f.g*(f.g+math.Sqrt2))
}

func (f *lowPass) pass(level float64) float64 {
	band := f.scale * (f.band + f.g*(level-f.low))
	low := f.low + f.g*band
	f.band, f.low = 2*band-f.band, 2*low-f.low
	return low
}
