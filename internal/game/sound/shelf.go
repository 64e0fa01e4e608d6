package sound

import (
	"sync"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/synth"
)

// A source is what a sound is made from: one of these, or none for silence. An
// edit gives a new record or recording, and so a new source.
type source struct {
	record    *content.Record
	recording *content.Recording
	builtin   string
}

// sourceOf finds the sound of that name. Without a project, it is a built-in one.
func sourceOf(p *content.Project, name string) source {
	if name == "" {
		return source{}
	} else if p == nil {
		return source{builtin: name}
	} else if r := p.Lookup(content.Sounds, name); r != nil {
		return source{record: r}
	} else if r := p.Recording(name); r != nil {
		return source{recording: r}
	}
	return source{builtin: name}
}

// make returns nil for a sound that can't be made, which the project's problems
// tell of, and the bytes that the source keeps from being freed.
func (s source) make() (c *clip.Clip, bytes int) {
	var text []byte
	switch {
	case s.recording != nil:
		c, _ = clip.Decode(s.recording.File(), s.recording.Bytes())
		return c, len(s.recording.Bytes())
	case s.record != nil:
		text = []byte(s.record.Value().String())
	default:
		text = synth.Builtin(s.builtin)
	}
	c, _ = synth.Render(text)
	return c, len(text)
}

// A take is a source's samples, which may be still in the making.
type take struct {
	source source
	clip   *clip.Clip
	done   bool
	bytes  int
	// used is the number of its last fetch.
	used int64
}

// isLong reports whether it is known to be more of a tune than an effect.
func (t *take) isLong() bool {
	const seconds = 5
	return t.clip != nil && float64(t.clip.Frames()) > seconds*t.clip.Rate
}

// The limits on the shelf. What is playing stays on it whatever its size.
const (
	shelfBytes = 128 << 20
	shelfTakes = 512
	// makers is how many sounds are made at once, so that a long one doesn't hold up the rest.
	makers = 3
)

// A shelf keeps the sounds that were played last.
type shelf struct {
	takes   map[source]*take
	bytes   int
	fetches int64
	turns   chan struct{}
	making  sync.WaitGroup
}

// fetch returns a source's take, and has it made if it is new.
func (b *Board) fetch(from source) *take {
	s := &b.shelf
	if s.takes == nil {
		s.takes, s.turns = map[source]*take{}, make(chan struct{}, makers)
	}
	t := s.takes[from]
	if t == nil {
		t = &take{source: from}
		s.takes[from] = t
		s.making.Go(func() { b.make(t) })
	}
	s.fetches++
	t.used = s.fetches
	return t
}

func (b *Board) make(t *take) {
	s := &b.shelf
	s.turns <- struct{}{}
	defer func() { <-s.turns }()
	if b.abandon(t) {
		return
	}
	c, bytes := t.source.make()
	if c != nil {
		bytes += 2 * cap(c.Samples)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	t.clip, t.bytes, t.done = c, bytes, true
	s.bytes += bytes
	b.tidyShelf()
}

// abandon drops a take that nobody waits for any more, as when a tune is edited
// faster than it can be made.
func (b *Board) abandon(t *take) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.playing(t.source) > 0 {
		return false
	}
	delete(b.shelf.takes, t.source)
	return true
}

func (b *Board) tidyShelf() {
	for s := &b.shelf; s.bytes > shelfBytes || len(s.takes) > shelfTakes; {
		var oldest *take
		for _, t := range s.takes {
			if t.done && (oldest == nil || t.used < oldest.used) && b.playing(t.source) == 0 {
				oldest = t
			}
		}
		if oldest == nil {
			return
		}
		s.bytes -= oldest.bytes
		delete(s.takes, oldest.source)
	}
}
