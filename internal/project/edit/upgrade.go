package edit

import (
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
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

// changeSum makes a change to a bonus's number and its "plus". What overrides only one of the two has relied on the
// other, so it is given the whole formula that it came to. Where that can't be, the "plus" stays, and the two come to sum.
func (e *Edit) changeSum(holder form.Cell, sum string, change func() error) error {
	key := holder.Summed()
	overrides := slices.DeleteFunc(overridesOf(holder), func(c form.Cell) bool {
		return !c.Stored().Get(key).Exists() && !c.Stored().Get(form.PlusKey).Exists()
	})
	amount, err := besidePlus(holder, sum)
	if err != nil {
		return err
	}
	if amount != "" {
		change = func() error { return e.write(holder.Child(key), amount) }
	}
	if err := change(); err != nil {
		return err
	}
	for _, was := range overrides {
		now, err := e.cell(was.Record.File(), was.Pointer)
		switch value := was.Child(key).JSON(); {
		case err != nil || value == "" || value == now.Child(key).JSON() && (amount != "" || !now.Stored().Get(form.PlusKey).IsObject()):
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

// besidePlus returns the number to write beside a bonus's "plus" so that they come to a sum, or "" if the "plus" can go. It
// can't while a patch relies on it that lands on others too: a card's, a status's, a state's, or an inherited level's.
func besidePlus(holder form.Cell, sum string) (string, error) {
	project, key, plus := holder.Project, holder.Summed(), holder.Parent().Value.Get(holder.Key(), form.PlusKey)
	typed, _ := jsondoc.ParseValue(sum) // what is no number is written as it is, and reported
	tree, _ := formula.Parse(typed.Str())
	if holder.Holder != schema.Map || !plus.IsObject() || !typed.Is(jsondoc.Number) && tree == nil {
		return "", nil
	}
	amount, cancels := content.BesidePlus(typed.Text, plus)
	relied := false
	for _, r := range project.Records() {
		for _, pointer := range objectsUnder(holder.Key(), r.Written(), nil) {
			c := form.Root(project, r).At(pointer)
			inherited := pointer[0] == "levels" && r != holder.Record && form.Descends(project, holder.Record, r)
			hasNumber, hasPlus := c.Stored().Get(key).Exists(), c.Stored().Get(form.PlusKey).Exists()
			switch {
			case c.Field != holder.Field || placeOf(c) == placeOf(holder) || !c.Loose && !inherited || hasNumber && hasPlus:
			case hasPlus && cancels:
				return "", fmt.Errorf("%s changes only what is added to this number. Keep that part at its end, or give %[1]s a number of its own first", r.Name())
			default:
				relied = true
			}
		}
	}
	if !relied {
		return "", nil
	}
	return amount, nil
}
