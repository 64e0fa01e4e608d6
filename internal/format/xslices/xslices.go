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
