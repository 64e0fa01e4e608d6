package inspector

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

// panelWidth is what the window gives the inspector at first.
const panelWidth = 356

// A bench is an inspector on a workspace.
type bench struct {
	*Inspector
	*document.Document
}

func newBench(t testing.TB, work *workspace.Workspace, err error) *bench {
	if err != nil {
		t.Fatal(err)
	}
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	window := test.NewTempWindow(t, kit.Spacer())
	doc := document.New(work, window, thumb.NewMaker())
	b := &bench{New(doc), doc}
	window.SetContent(b.Object)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(panelWidth, 690))
	return b
}

// unfold opens all that has a value, and returns the values that must then have a row.
// Of a stage's lists, which are long and alike, it takes the first item.
func (b *bench) unfold(c form.Cell) (leaves []form.Cell) {
	if !c.Value.Exists() || c.Field == nil || c.Field.Type == schema.Any || c.Origin() == form.Inherited {
		return nil
	}
	b.open[placeOf(c)] = true
	if !c.IsCollection() && c.Field.Type != schema.Object {
		return []form.Cell{c}
	}
	for i, key := range c.Keys() {
		if i == 0 || i < pageSize && (c.Field.Type != schema.List || c.Field.Item.Tag != "") {
			leaves = append(leaves, b.unfold(c.Child(key))...)
		}
	}
	return leaves
}

func (b *bench) partAt(pointer jsondoc.Pointer) part {
	return locate(b.top, pointer)
}

func TestEveryRecordOfEveryTemplateOpensAndFits(t *testing.T) {
	for _, name := range fixture.Cases(folder.Templates()) {
		work, err := workspace.OpenTemplate(name)
		b := newBench(t, work, err)
		fits := func(r *content.Record) {
			if width := b.Object.MinSize().Width; width > panelWidth {
				t.Errorf("%s: %s%s needs a panel %v wide", name, r.File(), b.part, width)
			}
		}
		for _, r := range append(b.Project().Records(), b.Project().Settings()) {
			leaves := b.unfold(form.Root(b.Project(), r))
			b.Select(r.File())
			for _, leaf := range leaves {
				if b.partWith(leaf.Pointer) != nil || b.part != nil { // a stage's props and waves have forms of their own
					b.Reveal(leaf.Pointer, false)
					fits(r)
				}
				shown, ok := b.partAt(leaf.Pointer).(*row)
				if !ok || shown.cell.Value.Place() != leaf.Value.Place() || shown.cell.JSON() != leaf.JSON() { // an upgraded value is made anew each time
					t.Errorf("%s: %s%s has no row", name, r.File(), leaf.Pointer)
				} else if shown.control.input == nil && !leaf.TakesAway() {
					t.Errorf("%s: %s%s can't be edited", name, r.File(), leaf.Pointer)
				}
			}
			fits(r)
		}
	}
}

func TestValuesOfTheWrongShapeAreShownAsTheyAre(t *testing.T) {
	work, err := workspace.Open(fixture.Files{"towers/a.json": `{
		"levels": {"": {}, "a": {"after": "a"}, "b": 3, "c": {"after": 4, "components": []}, "d": {"after": "gone", "components": {"wepon": {}}}},
		"components": {"tags": [], "weapon": {"only": 3, "delivery": {"type": "x"}, "applies": {"gone": {}}}, "aura": {"modifiers": {"x": {}, "weapon.": {}}},
			"rules": {"a": 1, "b": {"when": {}, "if": {}, "do": [null, {}, {"effect": "x"}, {"effect": "gold", "plus": {}}]}}}}`}.Write(t))
	b := newBench(t, work, err)
	b.unfold(form.Root(b.Project(), b.Project().Record("towers/a")))
	b.Select("towers/a.json")
	for _, pointer := range []jsondoc.Pointer{{"levels", "b"}, {"components", "tags"}, {"components", "weapon", "only"}, {"components", "rules", "b", "if"}} {
		if shown, ok := b.partAt(pointer).(*row); !ok || !shown.note.Visible() {
			t.Errorf("%s shows no problem", pointer)
		}
	}
}

// BenchmarkKeystroke types into one of 20 open effects of a rule.
func BenchmarkKeystroke(t *testing.B) {
	const effect = `{"effect": "damage", "amount": 1, "on": {"who": "foes", "range": 2}}`
	work, err := workspace.Open(fixture.Files{
		"towers/a.json": `{"components": {"rules": {"r": {"when": {"event": "kill"}, "do": [` + strings.Repeat(effect+",", 20) + `]}}}}`,
	}.Write(t))
	b := newBench(t, work, err)
	b.unfold(form.Root(b.Project(), b.Project().Record("towers/a")))
	b.Select("towers/a.json")
	entry, _ := firstInput(b.partAt(jsondoc.Pointer{"components", "rules", "r", "do", "9", "amount"})).(*kit.Entry)
	for i := 0; t.Loop(); i++ {
		entry.SetText(fmt.Sprint(i))
	}
}
