// Package componentkey reads the key of an entity's component. An entity may have
// copies of one component, each with a suffix of its own, as in "weapon:flame".
package componentkey

import "strings"

// Split returns a key's component and its suffix, and whether it is a copy.
func Split(key string) (name, suffix string, isCopy bool) { return strings.Cut(key, ":") }

// Name returns a key's component, with no suffix.
func Name(key string) string {
	name, _, _ := Split(key)
	return name
}
