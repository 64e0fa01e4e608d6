package jsondoc

import (
	"fmt"
	"slices"
)

// Rename gives the member at pointer another key, and leaves it where it is.
func (d *Doc) Rename(pointer Pointer, key string) (*Doc, error) {
	n := d.Root.At(pointer)
	switch {
	case n == nil || !n.Parent.Is(Object):
		return nil, fmt.Errorf("there is no member at %s", pointer)
	case n.Key == key:
		return d, nil
	case n.Parent.Get(key) != nil:
		return nil, fmt.Errorf("%s already has %s", pointer.Parent(), Quote(key))
	}
	return d.apply(splice{n.KeyStart, skipString(d.text, n.KeyStart) + 1, Quote(key)})
}

// A Respelling is a new text for a string, or for a member's key.
type Respelling struct {
	Pointer Pointer
	IsKey   bool
	Text    string
}

// Respell changes many strings and keys in one pass. Each pointer is as it was
// before any of them, and no object may come to have a key twice.
func (d *Doc) Respell(changes []Respelling) (*Doc, error) {
	splices := make([]splice, len(changes))
	for i, change := range changes {
		switch n := d.Root.At(change.Pointer); {
		case change.IsKey && n != nil && n.Parent.Is(Object):
			splices[i] = splice{n.KeyStart, skipString(d.text, n.KeyStart) + 1, Quote(change.Text)}
		case !change.IsKey && n.Is(String):
			splices[i] = splice{n.Start, n.End, Quote(change.Text)}
		default:
			return nil, fmt.Errorf("there is no text at %s", change.Pointer)
		}
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.start - b.start })
	return d.apply(splices...)
}
