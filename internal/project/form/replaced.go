package form

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/schema"
)

// ReplacedBy returns the designer's component that sets a field of an entity's other components in
// place of the cell, or that changes the type which the field belongs to. It is nil if there is none.
func (c Cell) ReplacedBy() *content.Record {
	if len(c.Pointer) < 3 || c.Pointer[0] != "components" || !c.Record.Kind().IsEntity() {
		return nil
	}
	holder := c.Project.Expanded(c.Record.Value().Get("components")).Get(c.Pointer.Parent()[1:]...)
	inUse := holder.Get(c.Key())
	if !inUse.Exists() && c.Value.Exists() && c.Holder == schema.Object {
		inUse = holder.Get(c.Parent().Field.Tag)
	}
	if !inUse.Exists() || inUse.IsObject() { // objects are merged
		return nil
	}
	if r := c.Project.Record(inUse.Place().File); r != nil && r.Kind() == content.Components && r.ID() != componentkey.Name(c.Pointer[1]) {
		return r
	}
	return nil
}
