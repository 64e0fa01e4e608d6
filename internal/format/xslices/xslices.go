// Package xslices has the few functions on slices that the standard library lacks.
package xslices

import "slices"

// Map returns what convert makes of each item, or nil if there are none.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Find returns the first item that matches, or the zero value.
func Find[T any](items []T, matches func(T) bool) (found T) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return found
}

// Count returns how many items match.
func Count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// Reachable returns some items, which must all differ, and then all that next leads to from them, the nearest first. It may append to from.
func Reachable[T comparable](from []T, next func(T) []T) []T {
	seen := make(map[T]bool, len(from))
	for _, item := range from {
		seen[item] = true
	}
	for i := 0; i < len(from); i++ {
		for _, item := range next(from[i]) {
			if !seen[item] {
				from, seen[item] = append(from, item), true
			}
		}
	}
	return from
}
