package ecs

// A Slab hands out room for many small slices, which it cuts from a few large
// ones. So room that is kept by slot costs no allocation for each slot. The zero Slab is ready.
type Slab[T any] struct {
	rest []T
	// size is that of the last large slice.
	size int
}

// Grow returns a slice with the same values and room for n: the same one, if it has it.
func (s *Slab[T]) Grow(values []T, n int) []T {
	if n <= cap(values) {
		return values
	}
	n = max(n, 2*cap(values))
	if n > len(s.rest) {
		s.size = min(max(4*s.size, 64), 1<<14)
		s.rest = make([]T, max(s.size, n))
	}
	room := s.rest[:0:n]
	s.rest = s.rest[n:]
	return append(room, values...)
}
