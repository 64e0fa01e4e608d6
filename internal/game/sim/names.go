package sim

import "hash/fnv"

// A Name stands for a word of the content, such as a tag or a counter. It is the
// word's hash, so it is plain data, and means the same in every program. The
// zero Name is no word.
type Name uint64

func nameOf(word string) Name {
	if word == "" {
		return 0
	}
	sum := fnv.New64a()
	sum.Write([]byte(word))
	return Name(sum.Sum64())
}

// A nameFilter is a one-word Bloom filter of names.
type nameFilter uint64

func (s *nameFilter) add(name Name)         { *s |= 1 << (name % 64) }
func (s nameFilter) mayHave(name Name) bool { return s&(1<<(name%64)) != 0 }
