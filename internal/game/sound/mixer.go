// Package sound turns a game's events into samples for a device to read.
//
// A [Mixer] mixes them. Package synth makes sounds from records, clip reads
// them from files, and speaker, which alone links the device's driver, plays a mixer.
package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// What a Mixer's reader gets: frames of a left and a right float32, little-endian.
const (
	Rate       = clip.Rate
	FrameBytes = 8
)

// Speakers is the process's one mixer.
var Speakers = &Mixer{}

// A Mixer mixes sounds and music. Until a device reads from it, it does nothing,
// and keeps only which music is wanted. It is safe for concurrent use, and no
// method waits for a sound to be made.
type Mixer struct {
	mu                  sync.Mutex
	live, muted, paused bool
	// now counts the frames that have been read. It is the mixer's only clock.
	now    int64
	voices []*voice
	// music is what should loop, and lastPlayed what Play played last.
	music      source
	lastPlayed *voice
	// quietUntil holds the frame before which a game's sound won't start again.
	quietUntil map[string]int64
	cache      cache
	// duck is the share that is taken off the mix to keep it from clipping.
	duck float32
	mix  [][2]float32
}

const (
	effectGain = 0.6
	musicGain  = 0.35
	// A crowd's sounds leave some voices free for those that matter.
	crowdVoices = 10
	maxVoices   = 20
	// maxAlike is how many voices a game may give to one sound.
	maxAlike = 4
	// maxDelay is how long a game's sound may take to be made, and still be played.
	maxDelay = Rate / 3
)

// Hear plays what an event sounds like, unless too much is being heard already.
func (b *Mixer) Hear(p *content.Project, e sim.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.live || b.muted {
		return
	}
	c := cueOf(e)
	if c.name == "" || c.name == silence || b.now < b.quietUntil[c.name] || len(b.voices) >= maxVoices || c.crowd && len(b.voices) >= crowdVoices {
		return
	}
	if b.quietUntil == nil {
		b.quietUntil = map[string]int64{}
	}
	b.quietUntil[c.name] = b.now + int64(c.gap*Rate)
	from := sourceOf(p, c.name)
	alike := b.playing(from)
	if alike >= maxAlike {
		return
	}
	v := &voice{gain: effectGain / float32(math.Sqrt(float64(1+alike))), speed: 1, deadline: b.now + maxDelay}
	if c.crowd { // the very same sound over and over is tiring
		v.speed += 0.04 * math.Sin(float64(b.now))
	}
	b.start(v, from)
}

// Play plays a sound once. The next call stops a long sound, such as a tune. If that call names the same
// sound, it does not start it again.
func (b *Mixer) Play(p *content.Project, name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.live || b.muted {
		return
	}
	from := sourceOf(p, name)
	if last := b.lastPlayed; last != nil {
		last.unwanted, b.lastPlayed = true, nil
		if last.entry.source == from && last.entry.isLong() && !last.ending {
			return
		}
	}
	if b.playing(from) < maxAlike {
		b.lastPlayed = b.start(&voice{gain: effectGain, speed: 1}, from)
	}
}

// Music loops a sound in place of the last. "" stops it. The same name plays
// on, unless the sound has been edited.
func (b *Mixer) Music(p *content.Project, name string) {
	from := sourceOf(p, name)
	b.mu.Lock()
	defer b.mu.Unlock()
	if from != b.music {
		b.music = from
		b.changeMusic()
	}
}

func (b *Mixer) changeMusic() {
	for _, v := range b.voices {
		v.ending = v.ending || v.loops
	}
	b.endLongEffects()
	if b.live {
		b.start(&voice{gain: musicGain, speed: 1, loops: true}, b.music)
	}
}

// endLongEffects keeps a tune that a game played as an effect from outlasting the game.
func (b *Mixer) endLongEffects() {
	for _, v := range b.voices {
		v.unwanted = v.unwanted || !v.loops && v != b.lastPlayed
	}
}

// SetPaused holds the music where it is, or lets it go on.
func (b *Mixer) SetPaused(paused bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.paused = paused
	if paused {
		b.endLongEffects()
	}
}

// Muted reports whether all is silenced.
func (b *Mixer) Muted() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.muted
}

// SetMuted ends every effect and holds the music, or lets them be heard again.
func (b *Mixer) SetMuted(muted bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.muted = muted
	for _, v := range b.voices {
		v.ending = v.ending || muted && !v.loops
	}
}

func (b *Mixer) playing(from source) int {
	return xslices.Count(b.voices, func(v *voice) bool { return v.entry.source == from })
}

// start returns nil if there is nothing to play.
func (b *Mixer) start(v *voice, from source) *voice {
	if from == (source{}) {
		return nil
	}
	if len(b.voices) >= 2*maxVoices { // the device has stopped reading
		b.voices, b.lastPlayed = slices.DeleteFunc(b.voices, func(v *voice) bool { return v.ending || !v.loops }), nil
	}
	v.entry = b.fetch(from)
	b.voices = append(b.voices, v)
	return v
}

// Read fills p with the next frames, silent or not. It never fails.
func (b *Mixer) Read(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.live {
		b.live = true
		b.changeMusic()
	}
	frames := len(p) / FrameBytes
	b.mix = slices.Grow(b.mix[:0], frames)[:frames]
	clear(b.mix)
	b.voices = slices.DeleteFunc(b.voices, func(v *voice) bool {
		over := v.addTo(b.mix, b.now, v.loops && (b.paused || b.muted))
		if over && v == b.lastPlayed {
			b.lastPlayed = nil
		}
		return over
	})
	b.now += int64(frames)
	for i, frame := range b.mix {
		gain := b.limit(frame)
		binary.LittleEndian.PutUint32(p[i*FrameBytes:], math.Float32bits(frame[0]*gain))
		binary.LittleEndian.PutUint32(p[i*FrameBytes+4:], math.Float32bits(frame[1]*gain))
	}
	return frames * FrameBytes, nil
}

// limit turns the mix down at once when a frame would clip, and slowly up again.
func (b *Mixer) limit(frame [2]float32) (gain float32) {
	const ceiling, recovery = 0.9, 4.0 / Rate
	peak := max(frame[0], -frame[0], frame[1], -frame[1], ceiling)
	b.duck = max(b.duck-recovery*(b.duck+0.05), 1-ceiling/peak)
	return 1 - b.duck
}
