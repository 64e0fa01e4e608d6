package content

import (
	"hash/maphash"
	"maps"
)

const shards = 64

var tableSeed = maphash.MakeSeed()

// A table is a map that a project shares with its edited copies. It is split
// into shards, and a copy clones only those that it changes.
type table[K comparable, V any] struct {
	shards [shards]map[K]V
	// own has a bit for each shard that no other table holds.
	own uint64
}

// fork returns a copy that can be changed. t itself must never change again.
func (t *table[K, V]) fork() table[K, V] { return table[K, V]{shards: t.shards} }

// get returns the zero value for a key that is not there.
func (t *table[K, V]) get(key K) V { return t.shards[maphash.Comparable(tableSeed, key)%shards][key] }

func (t *table[K, V]) set(key K, value V) { t.writable(key)[key] = value }

func (t *table[K, V]) remove(key K) { delete(t.writable(key), key) }

func (t *table[K, V]) writable(key K) map[K]V {
	i := maphash.Comparable(tableSeed, key) % shards
	if t.shards[i] == nil {
		t.shards[i] = map[K]V{}
	} else if t.own&(1<<i) == 0 {
		t.shards[i] = maps.Clone(t.shards[i])
	}
	t.own |= 1 << i
	return t.shards[i]
}
