package edit

import (
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// ReadPercents makes numbers of the texts such as "50%" within a value, wherever they stand for shares.
func (e *Edit) ReadPercents(file string, within jsondoc.Pointer) error {
	outer, err := e.cell(file, within)
	if err != nil {
		return err
	}
	for _, c := range percentsIn(outer) {
		if err := e.Set(file, c.Pointer, c.TypedNumber(c.Text())); err != nil {
			return err
		}
	}
	return nil
}

func percentsIn(c form.Cell) (found []form.Cell) {
	if c.Field != nil && c.Field.Type == schema.Number && strings.HasSuffix(c.Written.Text(), "%") {
		return []form.Cell{c}
	}
	for i := range c.Written.Items() {
		found = append(found, percentsIn(c.Child(strconv.Itoa(i)))...)
	}
	for key := range c.Written.Members() {
		found = append(found, percentsIn(c.Child(key))...)
	}
	return found
}
