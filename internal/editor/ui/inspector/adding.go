package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// AddComponent presses the button of that name, if the part or the record on show has one.
func (in *Inspector) AddComponent() {
	if in.root.Record == nil || !in.root.Written.IsObject() {
		return
	}
	for _, holder := range []form.Cell{in.root.At(in.part), in.root} {
		key := xslices.Find(holder.Keys(), func(key string) bool { return holder.Child(key).HoldsComponents() })
		if key == "" {
			continue
		}
		in.Reveal(holder.Pointer.Child(key), false)
		if c, found := locate(in.top, holder.Pointer.Child(key)).(*collection); found {
			in.scrollTo(c.add)
			in.doc.Canvas().Focus(c.add)
			c.addEntry(c.add)
		}
		return
	}
}

func (c *collection) makeAdders(cell form.Cell) {
	plus := theme.ContentAddIcon()
	c.first = kit.NewButton(kit.Flat, plus, "Add", func() { c.addEntry(c.first) })
	c.add = kit.NewButton(kit.Flat, plus, "Add", func() { c.addEntry(c.add) })
	c.pasteFirst, c.paste = c.newPaste(""), c.newPaste("Paste")
	c.adder = kit.Row(0, -1, c.add)
	switch {
	case cell.Field.Format == schema.Components:
		c.add = kit.NewButton(kit.Plain, plus, "Add", c.add.OnPress)
		gather := kit.NewButton(kit.Flat, nil, makeLabel, c.in.MakeComponent)
		gather.Tip = "Turn some of these rules and components into one of your own, which any entity can have"
		c.adder = kit.Column(2, kit.Row(2, 0, c.add, c.paste), gather)
	case cell.HoldsComponents() && cell.Loose:
		c.tweak = kit.NewButton(kit.Flat, theme.DocumentCreateIcon(), "Change", func() { c.pickPatch(c.tweak, "Change", "{}") })
		c.takeAway = kit.NewButton(kit.Flat, theme.ContentRemoveIcon(), "Take away", func() { c.pickPatch(c.takeAway, "Take away", "null") })
		c.add.Tip = "Give a whole component"
		c.tweak.Tip = "Change some fields of a component, and leave the rest"
		c.takeAway.Tip = "Take a component away"
		c.paste = c.newPaste("")
		c.adder = kit.Row(0, -1, c.add, c.tweak, c.takeAway, c.paste)
	case cell.HoldsLevels():
		branch := kit.NewButton(kit.Flat, plus, "Add branch", func() { c.in.addLevel(c.cell, c.cell.Child(c.cell.LastLevel()).After()) })
		branch.Tip = "Add a level that the player can buy instead of the last"
		c.adder = kit.Row(0, -1, c.add, branch, c.paste)
	case cell.HoldsComponents() || cell.HoldsRules():
		c.paste = c.newPaste("")
		c.adder = kit.Row(0, -1, c.add, c.paste)
	}
}

func (c *collection) showAdders() {
	label := "Add " + c.noun()
	c.paste.ID = "Paste into " + c.cell.Pointer.String()
	c.pasteFirst.ID = c.paste.ID
	if c.tweak != nil {
		label = "Give"
		c.tweak.ID, c.takeAway.ID = "Change "+c.cell.Pointer.String(), "Take away "+c.cell.Pointer.String()
	}
	for _, button := range []*kit.Button{c.first, c.add} {
		button.Set(theme.ContentAddIcon(), label)
		if len(c.cell.Pointer) > 1 {
			button.ID = "Add to " + c.cell.Pointer.String()
		}
	}
}

func (c *collection) noun() string {
	switch f := c.cell.Field; {
	case c.cell.HoldsComponents():
		return "component"
	case f.Ref == schema.RefCard || f.Ref == schema.RefCounter:
		return string(f.Ref)
	default:
		return strings.ToLower(f.Item.Label)
	}
}

func (c *collection) addEntry(beside fyne.CanvasObject) {
	cell, in := c.cell, c.in
	switch {
	case cell.HoldsComponents():
		c.pickComponent(beside)
	case holdsOwnFields(cell):
		c.addField(beside)
	case cell.Field.Ref != "":
		in.pickRef(cell, beside, cell.Keys(), func(e *edit.Edit, file, key string) error { return e.Add(file, cell.Pointer.Child(key), "") },
			func(key string) { in.Reveal(cell.Pointer.Child(key), true) })
	case form.Kinds(cell.Field.Item) != nil:
		kinds := form.Kinds(cell.Field.Item)
		pickChoice(cell, kinds, beside, func(kind string) {
			entry := cell.Child(edit.NewKey(cell, kind))
			in.foldEntries(cell)
			in.changeToKind(entry, kinds, kind, "Add "+c.noun(), func(e *edit.Edit, file string) error { return e.Add(file, entry.Pointer, kind) })
		})
	case cell.Field.Type == schema.List || cell.HasOwnKeys():
		c.addKey(edit.NewKey(cell, ""))
	default:
		c.askForKey()
	}
}

// foldEntries leaves rules, effects or levels as sentences, so that a new one is seen among them.
func (in *Inspector) foldEntries(c form.Cell) {
	for _, key := range c.Keys() {
		in.open[placeOf(c.Child(key))] = false
	}
}

// create adds an entry, and takes the designer to its first field.
func (in *Inspector) create(entry form.Cell, verb string, do fileEdit) {
	in.change(entry, verb+" "+entry.Title, "", do)
	in.Reveal(entry.Pointer, true)
}

func (c *collection) addKey(key string) {
	entry := c.cell.Child(key)
	c.in.create(entry, "Add", func(e *edit.Edit, file string) error { return e.Add(file, entry.Pointer, "") })
}

func (in *Inspector) addLevel(levels form.Cell, after string) {
	level := levels.Child(levels.KeyAfter(after))
	in.foldEntries(levels)
	in.create(level, "Add", func(e *edit.Edit, file string) error { return e.AddLevel(file, level.Pointer, after) })
}

// componentOptions lists the components that the cell lacks, and further copies of
// those that it has. What records of this kind have comes first: Weapon for a tower.
func (c *collection) componentOptions() (usual, own, others, copies []kit.Option) {
	kind := c.cell.Record.Kind()
	usage := map[string]int{}
	for _, r := range c.cell.Project.Records(kind) {
		for key := range r.Value().Get("components").Members() {
			usage[key]++
		}
	}
	for _, f := range c.cell.Field.Fields {
		option := kit.Option{Value: form.FreeKey(c.cell, f.Key, ":"), Label: f.Label, Help: f.Help, Picture: c.in.spritePicture(f.Icon), Group: "Components"}
		r := c.cell.Project.Lookup(content.Components, f.Key)
		if r != nil {
			option.Keywords = r.Value().Get("custom", "keywords").Text()
		}
		switch {
		case r == c.cell.Record: // it can't give itself
		case option.Value == f.Key && r != nil:
			option.Group = "Your components"
			own = append(own, option)
		case option.Value == f.Key && usage[f.Key] > 0:
			option.Group = "On other " + string(kind)
			usual = append(usual, option)
		case option.Value == f.Key:
			others = append(others, option)
		case f.Copies:
			option.Label, option.Group = "Another "+strings.ToLower(f.Label), "One more"
			copies = append(copies, option)
		}
	}
	slices.SortStableFunc(usual, func(a, b kit.Option) int { return usage[b.Value] - usage[a.Value] })
	return usual, own, others, copies
}

func (c *collection) pickComponent(beside fyne.CanvasObject) {
	usual, own, others, copies := c.componentOptions()
	c.openWithShelf(&kit.Picker{OnPick: c.addKey, Options: slices.Concat(usual, own, c.traitOptions(), others, copies)}, beside)
}

// traitOptions lists the traits that an entity could be based on, and is not yet.
func (c *collection) traitOptions() []kit.Option {
	if c.cell.Field.Format != schema.Components {
		return nil
	}
	var options []kit.Option
	project, parents := c.cell.Project, c.cell.Parent().Child("extends")
	for _, id := range parents.Candidates() {
		if trait := project.Lookup(content.Towers, id); trait.Trait() && !form.Descends(project, c.cell.Record, trait) {
			option := c.in.recordOption(trait, id)
			option.Group, option.Help = "Traits", form.Root(project, trait).Child("components").Summary()
			option.Do = func() {
				c.in.change(parents, "Add "+trait.Name(), "", func(e *edit.Edit, file string) error { return e.Extend(file, id) })
				for key := range trait.Value().Get("components").Members() {
					c.in.Reveal(c.cell.Pointer.Child(key), false)
				}
			}
			options = append(options, option)
		}
	}
	return options
}

// pickPatch offers the components that a patch doesn't mention yet, and writes a value for one.
func (c *collection) pickPatch(beside fyne.CanvasObject, verb, value string) {
	usual, own, others, _ := c.componentOptions()
	picker := kit.Picker{Options: slices.Concat(usual, own, others), OnPick: func(key string) {
		entry := c.cell.Child(key)
		c.in.create(entry, verb, func(e *edit.Edit, file string) error { return e.Set(file, entry.Pointer, value) })
	}}
	picker.Open(beside)
}

func (c *collection) askForKey() {
	kit.AskKey(c.in.doc.Canvas(), "Name the new "+c.noun(), "", c.noun(), c.cell.UsualKey(c.noun()), c.cell.Has, c.addKey)
}
