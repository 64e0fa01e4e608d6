package jsondoc

import "fmt"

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
	end := n.KeyStart + 1
	for ; d.text[end] != '"'; end++ {
		if d.text[end] == '\\' {
			end++
		}
	}
	return d.apply(splice{n.KeyStart, end + 1, Quote(key)})
}
