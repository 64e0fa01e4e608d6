package inspector

import (
	"cmp"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// In a designer's component, any value may be left to one of that component's fields.

// bindingOptions offers the fields that fit a cell. Each one's Value is what is written for it.
func bindingOptions(c form.Cell) []kit.Option {
	return xslices.Map(c.Bindables(), func(f form.Bindable) kit.Option {
		return kit.Option{Value: f.Text, Label: c.Binding(f.Text), Help: cmp.Or(f.Help, "Whatever each entity sets."), Group: "This component's fields"}
	})
}

// hasPicker reports whether a field's own picker offers the bindings.
func hasPicker(f *schema.Field) bool { return f.Type == schema.Choice || f.Ref != "" }

// isSwapped reports whether a cell is bound, and its usual control has no way to show that.
func isSwapped(c form.Cell) bool {
	return (c.Field.Type == schema.Bool || c.Field.Format == schema.Color) && c.Binding(c.Value.Text()) != ""
}

// pickBinding offers the fields that fit a cell that has no picker, and the way back from one.
func (in *Inspector) pickBinding(c form.Cell, beside fyne.CanvasObject) {
	picker := kit.Picker{Current: c.Text(), Options: bindingOptions(c), OnPick: func(text string) { in.set(c, "", jsondoc.Quote(text)) }}
	if c.Binding(c.Text()) != "" {
		picker.Options = append(picker.Options, kit.Option{Label: "A fixed value", Help: "The same for every entity.", Group: "Or", Do: func() {
			if c.Field.Required {
				in.set(c, "", in.starter().Value(c.Field))
			} else {
				in.reset(c, "")
			}
		}})
	}
	picker.Open(beside)
}

func newBoundControl(in *Inspector) control {
	s := newFieldSelect(in, in.pickBinding)
	return control{object: s.Button, input: s.Button, show: func(c form.Cell) { s.put(c, nil, c.Binding(c.Text())) }}
}
