package measure

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"weak"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// A key names one fight by all that decides it. It keeps no project alive.
type key struct {
	content [sha256.Size]byte
	// schemas has the defaults of a team's components.
	schemas weak.Pointer[schema.Set]
	// game is set where a running game's program has a part.
	game weak.Pointer[sim.Program]
	// project stands in for content where a whole stage has a part, and the same version is played again and again.
	project weak.Pointer[content.Project]
	fight   string
}

// keyOf digests some records, all that they use or are based on, and the project's settings.
func keyOf(project *content.Project, records ...*content.Record) key {
	hash := sha256.New()
	for _, r := range xslices.Reachable(append(records, project.Settings()), func(r *content.Record) []*content.Record {
		return append(project.Uses(r), project.Parents(r)...)
	}) {
		fmt.Fprintf(hash, "%q %s\n", r.Ref(), r.Value())
	}
	return key{content: [sha256.Size]byte(hash.Sum(nil)), schemas: weak.Make(project.Schemas())}
}

// with returns the key of a fight that is further told apart by some words.
func (k key) with(words string) key {
	k.fight += words
	return k
}

// mostCached bounds each half of a cache. It is enough for a sheet of 10,000 rows.
const mostCached = 1 << 14

// A cache keeps what fights came to. When recent is full it becomes older, so what is still asked for stays.
type cache[T any] struct {
	lock          sync.Mutex
	recent, older map[key]outcome[T]
}

type outcome[T any] struct {
	value T
	err   error
}

// get plays a fight unless its outcome is known. One that was cancelled is not kept.
func (c *cache[T]) get(k key, play func() (T, error)) (T, error) {
	c.lock.Lock()
	o, known := c.recent[k]
	if !known {
		o, known = c.older[k]
	}
	c.lock.Unlock()
	if !known {
		o.value, o.err = play()
	}
	if errors.Is(o.err, context.Canceled) || errors.Is(o.err, context.DeadlineExceeded) {
		return o.value, o.err
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.recent == nil || len(c.recent) >= mostCached {
		c.recent, c.older = map[key]outcome[T]{}, c.recent
	}
	c.recent[k] = o
	return o.value, o.err
}
