package inspector

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/problems"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// A branch of levels is set in by branchIndent for each fork, up to mostForks.
const (
	branchIndent = 12
	mostForks    = 2
)

// A card is a component, an item of a list or map, or a group of fields.
type card struct {
	in           *Inspector
	heading      *heading
	menu, remove *kit.Button
	// open leads to the record of a designer's own component, or to the rule sheet.
	open *kit.Button
	// look is nil unless the card is that of a look.
	look *lookPicture
	// position places a level among the others or says how a field is named, and sentence tells what reads as one.
	position, sentence *kit.Text
	note               note
	fixes              problems.Fixes
	content            part
	head, words, body  *fyne.Container
	column, margin     *fyne.Container
}

func newCard(in *Inspector, cell form.Cell) *card {
	c := &card{in: in, heading: newHeading(in), note: newNote(), position: kit.NewNote("", 2), sentence: kit.NewNote("", 8)}
	if cell.IsCollection() {
		c.content = newCollection(in, cell)
	} else {
		c.content = newFields(in, false)
	}
	c.position.Color = theme.ColorNameHyperlink
	c.menu = kit.NewTool(theme.MoreHorizontalIcon(), "More", c.openMenu)
	c.remove = kit.NewTool(theme.CancelIcon(), "Remove", func() { in.remove(c.heading.cell) })
	kit.SetShown(c.remove, cell.Entry)
	c.open = kit.NewButton(kit.Flat, nil, "Open", func() {
		if cell := c.heading.cell; ownComponent(cell) != nil {
			in.doc.Select(ownComponent(cell).File())
		} else {
			in.doc.ShowRule(cell.Record.File(), cell.Pointer)
		}
	})
	c.head = kit.Row(0, 0, c.heading.button, c.open, c.menu, c.remove)
	c.words = container.New(layout.NewCustomPaddedLayout(0, 4, 5, 5), kit.Column(1, c.position, c.sentence))
	c.fixes = problems.NewFixes(in.doc.Do)
	c.body = kit.Indent(4, kit.Column(3, c.note.Text, c.fixes.Object, c.content.object()))
	if cell.Field.Format == schema.Look {
		c.look = newLookPicture(c)
	}
	c.column = kit.Column(0, c.head, c.words, c.body)
	box := kit.NewCard(kit.Pad(3, 3, c.column))
	if depthOf(cell)%2 == 1 { // so that a card stands out from the one that it is on
		box.SetColors(kit.ColorPanel, theme.ColorNameSeparator)
	}
	c.margin = kit.Indent(0, box)
	return c
}

// depthOf counts the cards around a cell.
func depthOf(c form.Cell) int {
	depth := 0
	for c = c.Parent(); len(c.Pointer) > 0; c = c.Parent() {
		if c.Entry {
			depth++
		}
	}
	return depth
}

func (c *card) object() fyne.CanvasObject { return c.margin }

func (c *card) inner() ([]part, jsondoc.Pointer) {
	if !c.heading.open {
		return nil, c.heading.cell.Pointer
	}
	return c.content.inner()
}

func (c *card) show(cell form.Cell) {
	holder, icon := cell.Parent(), c.in.doc.Thumbs.Sprite(cell.Field.Icon, 40)
	if picture := c.in.refOption(holder, cell.Key()).Thumbnail(40); holder.Field.Ref != "" && picture != nil {
		icon = picture
	}
	// A rule or a level is always told in full, and one of its parts while it is folded.
	whole, step := holder.HasOwnKeys(), cell.Holder == schema.List && cell.Field.Tag != ""
	c.heading.show(c.in, cell, icon, !whole && !step && openAtFirst(cell, holder), !whole && !step || cell.IsLevel())
	standing, sentence := fieldNames(cell), ""
	if cell.IsLevel() {
		standing, sentence = cell.Standing(), strings.Join(describe.Level(cell.Project, cell.Record, cell.Key()), " ")
		c.margin.Layout = layout.NewCustomPaddedLayout(0, 0, float32(branchIndent*min(cell.Forks(), mostForks)), 0)
	} else if whole || step && !c.heading.open {
		sentence = prose.Capitalize(cell.Sentence())
	}
	c.position.SetText(standing)
	c.sentence.Set(sentence, theme.ColorNameForeground)
	if failure := xslices.Find(c.in.problemsIn(cell), isError); sentence != "" && isError(failure) {
		if c.heading.open { // its field says what is wrong
			failure.Message = "it has an error."
		}
		c.sentence.Set("Can't run: "+failure.Message, theme.ColorNameError)
	}
	kit.SetShown(c.position, standing != "")
	kit.SetShown(c.sentence, sentence != "")
	kit.SetShown(c.words, standing+sentence != "")
	c.menu.ID, c.remove.ID = "Menu "+cell.Pointer.String(), "Remove "+cell.Pointer.String()
	c.open.ID = "Open " + cell.Pointer.String()
	c.open.Tip = rulesTip
	if ownComponent(cell) != nil {
		c.open.Tip = "Change what it does, for all who have it"
	}
	kit.SetShown(c.open, ownComponent(cell) != nil || (cell.IsRule() || cell.HoldsRules()) && c.in.offersRuleSheet(cell))
	kit.SetShown(c.menu, canCopy(cell) || len(c.actions()) > 0)
	kit.SetShown(c.body, c.heading.open)
	if c.look != nil {
		c.look.show(cell)
	}
	if c.heading.open {
		if !cell.IsCollection() { // which tells its own
			told := c.in.problems.At(cell)
			for _, key := range cell.Keys() {
				if c.in.isPart(cell) && leftOut(cell.Pointer, cell.Child(key)) && selectedOn(cell.Child(key)) == "" {
					told = append(told, c.in.problems.At(cell.Child(key))...)
				}
			}
			c.note.show(told, "")
			c.in.offerFixes(c.fixes, cell, told)
		}
		c.content.show(cell)
	}
	kit.Relayout(c.head)
	c.in.relayout(c.column)
	c.in.relayout(c.margin)
}

func isError(p content.Problem) bool { return p.Severity == content.Error }

// openAtFirst folds a record's long lists, entries that a line sums up, and what a patch leaves as it is.
func openAtFirst(c, holder form.Cell) bool {
	if c.Holder == schema.Object && len(c.Pointer) > 2 {
		return c.Written.Exists()
	}
	return holder.Field.Ref == "" && (len(c.Pointer) > 2 || c.Holder == schema.Object || c.Field.Example != "")
}

func (c *card) openMenu() {
	items := c.actions()
	if canCopy(c.heading.cell) && len(items) > 0 {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	if canCopy(c.heading.cell) {
		items = append(items, c.in.clipMenu(c.heading.cell)...)
	}
	kit.MenuUnder(c.menu, items...)
}

func (c *card) actions() []*fyne.MenuItem {
	cell, in := c.heading.cell, c.in
	holder := cell.Parent()
	var items []*fyne.MenuItem
	offer := func(label string, do func()) { items = append(items, fyne.NewMenuItem(label, do)) }
	if cell.Overrides() {
		offer(revertLabel(cell), func() { in.reset(cell, "") })
	}
	if canMoveIntoComponent(cell) {
		offer(makeLabel, func() { in.makeComponent(cell.Pointer) })
	}
	switch target := holder.Target(cell.Key()); {
	case cell.Holder == schema.List:
		return append(items, c.listActions(holder)...)
	case holder.Field.Format == schema.Components:
		offer("Save as a trait…", func() { dialogs.SaveTrait(in.doc, cell.Record, cell.Key()) })
	case holder.Field.Ref != "" && target != nil:
		offer("Open "+target.Name(), func() { in.doc.Select(target.File()) })
	case holder.HasOwnKeys():
		if cell.IsLevel() {
			offer("Add a level after this", func() { in.addLevel(holder, cell.Key()) })
			offer("Add a branch beside this", func() { in.addLevel(holder, cell.After()) })
		}
		items = append(items, in.thingMenu(cell)...)
		if cell.Record.Kind() != content.Sprites {
			offer("Rename…", c.rename)
		}
		offer("Duplicate", func() {
			twin := holder.Child(form.FreeKey(holder, cell.Key(), "-"))
			in.create(twin, "Add", func(e *edit.Edit, file string) error { return e.Set(file, twin.Pointer, cell.Value.String()) })
		})
	default:
		items = append(items, in.thingMenu(cell)...)
	}
	return items
}

// thingMenu lists what can be done with the path, the tag or the art that a cell is or names.
func (in *Inspector) thingMenu(c form.Cell) []*fyne.MenuItem {
	if thing, named := usage.At(c); named && thing.Kind != usage.Level { // a level's card has its own
		return dialogs.ThingMenu(in.doc, thing)
	}
	return nil
}

func (c *card) rename() {
	cell, in := c.heading.cell, c.in
	kit.AskName(kit.CanvasOf(c.menu), "Rename "+cell.Title, cell.Key(), "Rename", kit.Spacer(), func(key string) {
		renamed, wasPart := cell.Parent().Child(key), in.isPart(cell)
		in.open[placeOf(renamed)] = in.open[placeOf(cell)]
		in.change(cell.Parent(), "Rename "+cell.Title, "", func(e *edit.Edit, file string) error { return e.RenameKey(file, cell.Pointer, key) })
		if wasPart {
			in.doc.SelectPart(cell.Record.File(), renamed.Pointer)
		}
	})
}

func (c *card) listActions(list form.Cell) []*fyne.MenuItem {
	cell, in := c.heading.cell, c.in
	index, _ := strconv.Atoi(cell.Key())
	move := func(label string, to int) *fyne.MenuItem {
		item := fyne.NewMenuItem(label, func() {
			other := list.Child(strconv.Itoa(to))
			in.open[placeOf(cell)], in.open[placeOf(other)] = in.open[placeOf(other)], in.open[placeOf(cell)]
			in.change(other, "Move "+strings.ToLower(cell.Title), "", func(e *edit.Edit, file string) error {
				_, err := e.Move(file, []jsondoc.Pointer{cell.Pointer}, list.Pointer, to+max(to-index, 0))
				return err
			})
		})
		item.Disabled = to < 0 || to >= list.Value.Len()
		return item
	}
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Duplicate", func() {
			in.change(cell, "Duplicate "+strings.ToLower(cell.Title), "", func(e *edit.Edit, file string) error { return e.Duplicate(file, cell.Pointer) })
		}),
		move("Move up", index-1), move("Move down", index+1),
	}
}
