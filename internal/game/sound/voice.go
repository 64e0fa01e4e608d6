package sound

import "github.com/towersmith/towersmith/internal/format/clip"

// A voice is one playing of a sound.
type voice struct {
	entry *entry
	gain  float32
	speed float64
	loops bool
	// deadline, if set, is the frame after which it is too late to begin.
	deadline int64
	// at is its place in the clip, in the clip's frames. In a loop it only grows.
	at float64
	// level slides between 0 and 1, so that nothing starts or stops with a click.
	level  float32
	ending bool
	// unwanted ends it if it is, or turns out to be, a long sound.
	unwanted bool
}

// The seconds that a voice takes to come in or go out.
const (
	effectIn  = 0.001
	effectOut = 0.003
	fade      = 0.08
)

// addTo mixes the voice in, and reports whether it is over.
func (v *voice) addTo(mix [][2]float32, now int64, held bool) (over bool) {
	c := v.entry.clip
	if c == nil {
		return v.entry.done || v.ending || v.deadline != 0 && now > v.deadline
	}
	v.ending = v.ending || v.unwanted && v.entry.isLong()
	advance, end := v.speed*c.Rate/Rate, float64(c.Frames()-1)
	change := float32(1 / (effectIn * Rate))
	if held || v.ending {
		change = -1 / (fade * Rate)
	} else if v.loops {
		change = 1 / (fade * Rate)
	}
	for i := range mix {
		v.level = min(v.level+change, 1)
		if v.level <= 0 {
			v.level = 0
			return v.ending
		}
		gain := v.gain * v.level
		if !v.loops {
			if v.at >= end {
				return true
			}
			gain *= float32(min((end-v.at)/advance/(effectOut*Rate), 1))
		}
		left := v.interpolate(c, 0)
		right := left
		if c.Channels == 2 {
			right = v.interpolate(c, 1)
		}
		mix[i][0] += gain * left
		mix[i][1] += gain * right
		v.at += advance
	}
	return false
}

// interpolate follows a Catmull-Rom curve through the four samples around the voice's place.
func (v *voice) interpolate(c *clip.Clip, channel int) float32 {
	frame := int64(v.at)
	t := float32(v.at - float64(frame))
	if t == 0 {
		return v.sample(c, frame, channel)
	}
	p0, p1, p2, p3 := v.sample(c, frame-1, channel), v.sample(c, frame, channel), v.sample(c, frame+1, channel), v.sample(c, frame+2, channel)
	return p1 + t/2*(p2-p0+t*(2*p0-5*p1+4*p2-p3+t*(3*(p1-p2)+p3-p0)))
}

// seam is the frames over which the end of a loop is bent to meet its start.
const seam = 128

func (v *voice) sample(c *clip.Clip, frame int64, channel int) (level float32) {
	frames, loop := int64(c.Frames()), int64(c.Loop)
	at := func(frame int64) float32 { return float32(c.Samples[int(frame)*c.Channels+channel]) / (1 << 15) }
	if frame < 0 || !v.loops && frame >= frames {
		return 0
	} else if !v.loops {
		return at(frame)
	}
	// What rings on from the earlier times round is heard too.
	inLoop := frame % loop
	for f := inLoop; f < frames && f <= frame; f += loop {
		level += at(f)
	}
	if left := loop - 1 - inLoop; loop == frames && loop > seam && left < seam {
		jump := at(0) - (2*at(loop-1) - at(loop-2))
		level += jump * float32(seam-left) / seam
	}
	return level
}
