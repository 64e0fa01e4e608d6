package form

import (
	"strconv"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A Reference is a text, or a map's key, in a record's own file that names something else.
type Reference struct {
	Pointer jsondoc.Pointer
	To      schema.Ref
	Name    string
	IsKey   bool
}

// References lists those that are written in the cell. What is inside an entry
// comes before its key, so that they can be changed in this order.
func (c Cell) References() []Reference {
	if c.Field == nil || c.Field.Type == schema.Any {
		return nil
	}
	var found []Reference
	if name := c.Written.Text(); name != "" && c.Field.Ref != "" {
		found = append(found, Reference{c.Pointer, c.Field.Ref, name, false})
	}
	for i, item := range c.Written.Items() {
		if key := strconv.Itoa(i); c.Field.Type == schema.Names {
			found = append(found, Reference{c.Pointer.Child(key), c.Field.Ref, item.Text(), false})
		} else {
			found = append(found, c.Child(key).References()...)
		}
	}
	for key := range c.Written.Members() {
		found = append(found, c.Child(key).References()...)
		if c.Field.Ref != "" {
			found = append(found, Reference{c.Pointer.Child(key), c.Field.Ref, key, true})
		}
	}
	return found
}
