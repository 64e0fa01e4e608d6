package inspector

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/ui/kit"
	"github.com/towersmith/towersmith/internal/workspace"
	"github.com/towersmith/towersmith/schema"
)

// pageSize is the most entries of one list that have widgets at a time.
const pageSize = 30

// foldedFrom is the length above which a record's list begins folded, so that what is below it can be found.
const foldedFrom = 8

// A collection presents what can be added to: components, a list or a map.
type collection struct {
	in   *Inspector
	cell form.Cell
	// heading is on show for a record's own lists and maps.
	heading *heading
	revert  *kit.Button
	note    note
	entries *stack
	pager   *fyne.Container
	page    *kit.Text
	add     *kit.Button
	body    *fyne.Container
	column  *fyne.Container
}

func newCollection(in *Inspector, cell form.Cell) *collection {
	c := &collection{in: in, heading: newHeading(in), note: newNote(), entries: newStack(5), page: kit.NewNote("", 1)}
	c.revert = kit.NewTool(theme.ContentUndoIcon(), "Go back to what is inherited", func() { in.reset(c.cell, "") })
	turn := func(by int) func() {
		return func() {
			in.pages[placeOf(c.cell)] += by
			in.redraw()
		}
	}
	c.page.Align = fyne.TextAlignCenter
	c.pager = kit.Row(0, 1, kit.NewTool(theme.NavigateBackIcon(), "Earlier", turn(-1)), c.page, kit.NewTool(theme.NavigateNextIcon(), "Later", turn(1)))
	weight := kit.Flat
	if cell.Field.Format == schema.Components {
		weight = kit.Plain
	}
	c.add = kit.NewButton(weight, theme.ContentAddIcon(), "Add", c.addEntry)
	adder := fyne.CanvasObject(c.add)
	if weight == kit.Flat {
		adder = kit.Row(0, -1, c.add)
	}
	c.body = kit.Column(5, c.note.Text, c.pager, c.entries.column, adder)
	c.column = kit.Column(3, kit.Spacer(), c.body)
	if len(cell.Pointer) == 1 && !cell.HoldsComponents() {
		c.column = kit.Column(3, kit.Spacer(), kit.Rule(), kit.Row(0, 0, c.heading.button, c.revert), c.body)
	}
	return c
}

func (c *collection) object() fyne.CanvasObject { return c.column }

func (c *collection) inner() ([]part, jsondoc.Pointer) { return c.entries.shown, c.cell.Pointer }

func (c *collection) show(cell form.Cell) {
	c.cell = cell
	c.heading.show(c.in, cell, c.in.thumbs.Sprite(cell.Field.Icon, 40), len(cell.Pointer) > 1 || cell.HoldsComponents() || cell.Value.Len() <= foldedFrom)
	kit.SetShown(c.revert, cell.Overrides())
	kit.SetShown(c.body, c.heading.open)
	c.note.tell(c.in.problems.At(cell), "")
	c.add.Set(theme.ContentAddIcon(), "Add "+c.noun())
	var cells []form.Cell
	for _, key := range c.visibleKeys() {
		child := cell.Child(key)
		if cell.Field.Ref != "" {
			child.Title = cell.NameOf(key)
		} else if name := child.Value.Get("name").Text(); name != "" {
			child.Title = name
		}
		cells = append(cells, child)
	}
	c.entries.show(c.in, cells)
	kit.Relayout(c.body)
	kit.Relayout(c.column)
}

func (c *collection) visibleKeys() []string {
	if !c.heading.open {
		return nil
	}
	keys, place := c.cell.Keys(), placeOf(c.cell)
	kit.SetShown(c.pager, len(keys) > pageSize)
	if len(keys) <= pageSize {
		return keys
	}
	c.in.pages[place] = max(min(c.in.pages[place], (len(keys)-1)/pageSize), 0)
	from := c.in.pages[place] * pageSize
	to := min(from+pageSize, len(keys))
	c.page.SetText(fmt.Sprintf("%d to %d of %d", from+1, to, len(keys)))
	return keys[from:to]
}

func (c *collection) noun() string {
	switch f := c.cell.Field; {
	case c.cell.HoldsComponents():
		return "component"
	case f.Ref == schema.RefCard:
		return string(f.Ref)
	default:
		return strings.ToLower(f.Item.Label)
	}
}

func (c *collection) addEntry() {
	cell, in := c.cell, c.in
	switch {
	case cell.HoldsComponents():
		c.pickComponent()
	case cell.Field.Type == schema.List:
		index := cell.Value.Len()
		c.create(strconv.Itoa(index), func(e *workspace.Edit, file string) error {
			return e.Insert(file, cell.Pointer, index, in.starter().Item(cell))
		})
	case cell.Field.Ref != "":
		in.pickRef(cell, c.add, cell.Keys(), c.addKey)
	default:
		c.askForKey()
	}
}

// create adds an entry, and takes the designer to its first field.
func (c *collection) create(key string, do func(e *workspace.Edit, file string) error) {
	child := c.cell.Child(key)
	c.in.change(child, "Add "+child.Title, "", do)
	c.in.Reveal(child.Pointer, true)
}

func (c *collection) addKey(key string) {
	child := c.cell.Child(key)
	c.create(key, func(e *workspace.Edit, file string) error {
		if child.Removed() {
			return e.Reset(file, child.Pointer)
		}
		return e.Set(file, child.Pointer, c.in.starter().Value(child.Field))
	})
}

func (c *collection) pickComponent() {
	picker := kit.Picker{OnPick: c.addKey}
	var copies []kit.Option
	for _, f := range c.cell.Field.Fields {
		option := kit.Option{Value: form.FreeKey(c.cell, f.Key, ":"), Label: f.Label, Help: f.Help, Picture: c.in.spritePicture(f.Icon)}
		if option.Value == f.Key {
			picker.Options = append(picker.Options, option)
		} else if f.Copies {
			option.Label = "Another " + strings.ToLower(f.Label)
			copies = append(copies, option)
		}
	}
	// What records of this kind usually have comes first: Weapon for a tower, Walker for an enemy.
	usage := map[string]int{}
	for _, r := range c.cell.Project.Records(c.cell.Record.Kind()) {
		for key := range r.Value().Get("components").Members() {
			usage[key]++
		}
	}
	slices.SortStableFunc(picker.Options, func(a, b kit.Option) int { return usage[b.Value] - usage[a.Value] })
	picker.Options = append(picker.Options, copies...)
	picker.Open(c.add)
}

func (c *collection) askForKey() {
	cell := c.cell
	suggested := form.FreeKey(cell, c.noun(), "-")
	if i := slices.IndexFunc(cell.Field.Names, func(name string) bool { return !cell.Value.Get(name).Exists() }); i >= 0 && (cell.Value.Len() == 0 || len(cell.Field.Names) > 1) {
		suggested = cell.Field.Names[i]
	}
	entry, complaint := kit.NewEntry("Name", ""), kit.NewNote("", 1)
	entry.Replaces = true
	entry.Put(suggested, "")
	kit.Ask(kit.CanvasOf(c.add), "Name the new "+c.noun(), kit.Column(4, entry, complaint), entry, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Add", Do: func() bool {
		key := strings.TrimSpace(entry.Text)
		if key == "" || cell.Value.Get(key).Exists() {
			complaint.Set("It needs a name that no other "+c.noun()+" here has.", theme.ColorNameError)
			return false
		}
		c.addKey(key)
		return true
	}})
}
