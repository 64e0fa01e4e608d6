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
	if name == "" || p == nil {
		return source{builtin: name}
	} else if r := p.Lookup(content.Sounds, name); r != nil {
		return source{record: r}
	} else if r := p.Recording(name); r != nil {
		return source{recording: r}
	}
	return source{builtin: name}
}

// make returns the samples, or nil for a broken sound, which is among the project's problems. It also
// returns the bytes that the source itself holds.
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

// An entry is a source's samples in the cache. They may not be made yet.
type entry struct {
	source source
	clip   *clip.Clip
	done   bool
	bytes  int
	// used is the number of its last fetch.
	used int64
}

// isLong reports whether it is known to be more of a tune than an effect.
func (t *entry) isLong() bool {
	const seconds = 5
	return t.clip != nil && float64(t.clip.Frames()) > seconds*t.clip.Rate
}

// The limits on the cache. What is playing stays in it whatever its size.
const (
	maxCacheBytes   = 128 << 20
	maxCacheEntries = 512
	// maxDecoders is how many sounds are made at once, so that a long one doesn't hold up the rest.
	maxDecoders = 3
)

// A cache keeps the sounds that were played last.
type cache struct {
	entries  map[source]*entry
	bytes    int
	fetches  int64
	decoders chan struct{}
	making   sync.WaitGroup
}

// fetch returns a source's entry, and starts to make it if it is new.
func (b *Mixer) fetch(from source) *entry {
	s := &b.cache
	if s.entries == nil {
		s.entries, s.decoders = map[source]*entry{}, make(chan struct{}, maxDecoders)
	}
	t := s.entries[from]
	if t == nil {
		t = &entry{source: from}
		s.entries[from] = t
		s.making.Go(func() { b.make(t) })
	}
	s.fetches++
	t.used = s.fetches
	return t
}

func (b *Mixer) make(t *entry) {
	s := &b.cache
	s.decoders <- struct{}{}
	defer func() { <-s.decoders }()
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
	b.evict()
}

// abandon drops an entry that no voice waits for any more, as when a tune is edited faster than it can be
// made.
func (b *Mixer) abandon(t *entry) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.playing(t.source) > 0 {
		return false
	}
	delete(b.cache.entries, t.source)
	return true
}

func (b *Mixer) evict() {
	for s := &b.cache; s.bytes > maxCacheBytes || len(s.entries) > maxCacheEntries; {
		var oldest *entry
		for _, t := range s.entries {
			if t.done && (oldest == nil || t.used < oldest.used) && b.playing(t.source) == 0 {
				oldest = t
			}
		}
		if oldest == nil {
			return
		}
		s.bytes -= oldest.bytes
		delete(s.entries, oldest.source)
	}
}
