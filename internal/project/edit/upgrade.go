package edit

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// isFormer reports whether a cell is a step that the file has in other words than the form shows.
func isFormer(c form.Cell) bool {
	if c.Holder != schema.List || c.Field == nil || c.Field.Tag == "" {
		return false
	}
	return c.Stored().Get(c.Field.Tag).Text() != c.Written.Get(c.Field.Tag).Text() || c.Summed() != "" && !c.Written.Get(form.PlusKey).Exists()
}

// upgradeStep writes a step as the form shows it.
func (e *Edit) upgradeStep(c form.Cell) error {
	if key := c.Summed(); key != "" {
		return e.setSum(c, c.Value.Get(key).String())
	}
	return e.write(c, c.Written.String())
}

// setSum writes the number that has a "plus" added in, and takes that away.
func (e *Edit) setSum(holder form.Cell, value string) error {
	return e.rewrite(holder.Record.File(), func(doc *jsondoc.Doc) (*jsondoc.Doc, error) {
		doc, err := set(doc, holder.FilePointer().Child(holder.Summed()), value)
		if err != nil {
			return nil, err
		} else if holder.InheritsPlus {
			return set(doc, holder.FilePointer().Child(form.PlusKey), "null")
		}
		return doc.Remove(holder.FilePointer().Child(form.PlusKey))
	})
}

// changeSum makes a change to a bonus's number and its "plus". What overrides only one of the two has
// relied on the other, so it is given the whole formula that it came to.
func (e *Edit) changeSum(holder form.Cell, change func() error) error {
	key := holder.Summed()
	overrides := slices.DeleteFunc(overridesOf(holder), func(c form.Cell) bool {
		return !c.Stored().Get(key).Exists() && !c.Stored().Get(form.PlusKey).Exists()
	})
	if err := change(); err != nil {
		return err
	}
	for _, was := range overrides {
		now, err := e.cell(was.Record.File(), was.Pointer)
		switch value := was.Child(key).JSON(); {
		case err != nil || value == "" || value == now.Child(key).JSON() && !now.Stored().Get(form.PlusKey).IsObject():
		case now.Summed() != "":
			err = e.setSum(now, value)
		default:
			err = e.write(now.Child(key), value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
