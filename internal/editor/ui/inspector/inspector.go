// Package inspector is the form for one record. All of it comes from the
// schemas: nothing here knows any component.
package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/mend"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

const leastWidth = 330

// An Inspector shows one record, or what several share.
type Inspector struct {
	Object fyne.CanvasObject
	// World returns the game on show, or nil, and whether that is the test range's.
	World func() (world *sim.World, onRange bool)

	doc  *document.Document
	root form.Cell
	// part is the part of the record that is on show, or nil for all of it, and top the widgets that show it.
	part jsondoc.Pointer
	top  part
	// popover edits a value in another panel, or is nil. An inspector that is a popover's form is within that one,
	// and has only a row if that is an entry.
	popover, within *popover
	only            *row
	problems        form.Problems
	fixes           mend.Cache
	facts           factFinder
	// open holds the cards that the designer has opened or folded, by placeOf.
	open map[string]bool
	// kept holds the rarely used fields that have been seen with a value, by placeOf.
	// They stay on show, or emptying one would take it from under the cursor.
	kept map[string]bool
	// pages holds which page of each long list is on show, by placeOf.
	pages map[string]int
	// listRanks orders the record's lists, by key: see putFilledFirst.
	listRanks map[string]int
	// typing is set while a keystroke's edit is being shown.
	typing bool
	// pointed is the field whose label is under the pointer, or nil.
	pointed jsondoc.Pointer
	// formulas are those on show whose values may follow a game.
	formulas []*formulaBox
	// spelt is, by placeOf, the reference whose formula is being opened to be typed in.
	spelt       string
	suggestions *kit.Suggestions

	picture         *kit.Picture
	title, subtitle *kit.Text
	users, play     *kit.Button
	menu            *kit.Button
	multi           *multiForm
	description     *description
	header          fyne.CanvasObject
	alert           *kit.Text
	help            *kit.Text
	forms           map[partKey]part
	trail           *trail
	frame, body     *fyne.Container
	outline         *outline
	reach           *kit.Button
	reachText       *kit.Text
	scrolling
}

// newForm makes an inspector's scrolling form, with nothing around it.
func newForm(doc *document.Document) *Inspector {
	in := &Inspector{
		doc: doc, open: map[string]bool{}, kept: map[string]bool{}, pages: map[string]int{}, forms: map[partKey]part{},
		alert: kit.NewNote("", 12), suggestions: kit.NewSuggestions(),
		World: func() (*sim.World, bool) { return nil, false },
	}
	in.body = kit.Column(8, in.alert, kit.Spacer())
	in.makeScroll()
	return in
}

// New makes an inspector that follows a document.
func New(doc *document.Document) *Inspector {
	in := newForm(doc)
	in.picture, in.title, in.subtitle, in.help = kit.NewPicture(40), kit.NewTitle("", 16), kit.NewNote("", 1), kit.NewNote("", 3)
	in.trail, in.outline, in.reachText = newTrail(in), newOutline(in), kit.NewNote("", 1)
	in.reachText.Color = kit.ColorInherited
	in.reach = kit.NewCustomButton(kit.Flat, in.reachText, func() { dialogs.UsedBy(doc, usage.Of(in.root.Record), in.reach) })
	in.reach.ID, in.reach.Tip = "Heirs", "List what is based on it, and all else that uses it"
	in.users = kit.NewButton(kit.Flat, nil, "Used by", func() { dialogs.UsedBy(doc, usage.Of(in.root.Record), in.users) })
	in.play = kit.NewListen("Listen", func() { in.listen(in.root.Record.ID()) })
	in.description = newDescription()
	in.multi = &multiForm{kit.Column(8), map[string]*group{}, map[string]*sharedRow{}}
	in.menu = kit.NewTool(theme.MoreHorizontalIcon(), "Rename, duplicate, make a variant, delete", func() {
		kit.MenuUnder(in.menu, dialogs.RecordMenu(doc, in.root.Record)...)
	})
	names := kit.Column(0, kit.Row(8, 0, kit.Column(0, in.title, in.subtitle), in.users, in.play, in.menu), in.reach)
	in.header = kit.Column(0, kit.Pad(10, 4, kit.Row(8, 1, in.picture, names)), kit.Pad(6, 0, in.trail.object), in.outline.object, kit.Rule())
	footer := kit.Column(0, in.description.object, kit.Rule(), kit.Sized(0, 58, kit.Pad(10, 4, in.help)))
	in.frame = kit.Frame(in.header, in.scroll, footer)
	in.Object = kit.NewBox(kit.ColorPanel, kit.Sized(leastWidth, 0, container.NewStack(in.frame, in.suggestions.Layer)))
	doc.Subscribe(document.Game|document.Range, in.followGame)
	doc.Subscribe(document.Redraw|document.Failures, in.follow)
	doc.Subscribe(document.PartSelected, func() {
		if !slices.Equal(in.part, doc.Part()) {
			in.follow()
		}
	})
	doc.Subscribe(document.Closed, in.facts.measuring.Cancel)
	doc.Subscribe(document.Revealed, func() { in.Reveal(doc.Target().Pointer, doc.Target().Focus) })
	return in
}

func (in *Inspector) follow() {
	in.formulas = nil
	if several := in.doc.Several(); several != nil {
		in.showSeveral(in.doc.Project(), several, in.doc.ProblemIndex())
	} else {
		in.show(in.doc.Project(), in.doc.Record(), in.doc.ProblemIndex())
	}
	if in.popover != nil {
		in.popover.follow()
	}
}

// show presents a record, or with nil says what to do instead.
func (in *Inspector) show(project *content.Project, r *content.Record, problems form.Problems) {
	kit.SetShown(in.header, r != nil)
	if r == nil {
		in.leavePlace()
		in.description.show(project, nil, false, 0)
		in.root, in.part = form.Cell{}, nil
		in.outline.show()
		in.alert.Set("Select something in the library, or press + there to make something new.", kit.ColorDim)
		in.present(kit.Spacer(), true)
		in.help.SetText("")
		return
	}
	moved := in.root.Record == nil || in.root.Record.File() != r.File() || !slices.Equal(in.part, in.doc.Part())
	if moved && in.root.Record != nil && in.doc.Renamed != nil && project.Record(in.root.Record.File()) == nil {
		in.offsets[r.File()] = in.scroll.Offset.Y
	}
	hadFocus := moved && in.root.Record != nil && kit.HasFocus(in.doc.Canvas(), in.scroll)
	if hadFocus {
		in.doc.LeaveField() // which is about to show another part's value
	}
	if moved {
		in.leavePlace()
		clear(in.kept)
		in.listRanks = nil
	}
	in.steadily(func() {
		room := in.roomUnderAnchor()
		in.root, in.part, in.problems = form.Root(project, r), in.doc.Part(), problems
		in.description.show(project, r, slices.ContainsFunc(in.problemsIn(in.root), isError), room)
		in.showHeader()
		in.redraw()
	})
	if moved {
		in.setOffset(in.offsets[in.place()])
	}
	if on := in.doc.Canvas(); hadFocus && on.Focused() != nil && !kit.HasFocus(on, in.scroll) && in.outline.object.Visible() {
		on.Focus(in.outline.button) // its widget has gone, and the form's first field would take the scroll back to the top
	}
	if moved || in.help.Color != kit.ColorDim {
		in.explain("")
	}
}

func (in *Inspector) showHeader() {
	r := in.root.Record
	in.picture.SetBitmap(in.doc.Thumbs.Record(r, 80))
	in.title.SetText(r.Name())
	noun := r.Kind().Noun()
	if r.Trait() {
		noun += " trait"
	}
	in.subtitle.SetText(prose.Capitalize(noun) + " · " + r.ID())
	users := len(in.root.Project.UsedBy(r))
	in.users.Set(nil, fmt.Sprint("Used by ", users))
	kit.SetShown(in.users, users > 0)
	kit.SetShown(in.menu, true)
	kit.SetShown(in.play, r.Kind() == content.Sounds)
	in.trail.show(in.root, in.part)
	in.reachText.SetText(usage.Reach(in.root.Project, r))
	kit.SetShown(in.reach, in.reachText.Text() != "")
	in.outline.show()
	kit.Relayout(in.frame)
}

// redraw brings the form in line with in.root, and keeps the widgets that still fit.
func (in *Inspector) redraw() {
	var messages []string
	in.formulas = nil
	broken := !in.root.Written.IsObject()
	failed := broken
	for _, p := range in.problems[in.root.Record.File()] {
		if in.part != nil {
			break
		}
		failed = failed || p.Pointer == "" && p.Severity == content.Error
		if p.Pointer == "" && broken {
			messages = append(messages, fmt.Sprintf("Line %d: %s", p.Line, p.Message))
		} else if p.Pointer == "" {
			messages = append(messages, p.Message)
		}
	}
	if broken {
		messages = append(messages, "", in.root.Record.File()+" has no form until it is mended. The JSON tab shows its text.")
	}
	in.alert.Set(strings.Join(messages, "\n"), kit.SeverityColor(failed))
	if broken {
		in.present(kit.Spacer(), true)
		return
	}
	c := titled(in.root.At(in.part))
	if in.only != nil {
		in.top = in.only
	} else {
		in.top = in.formFor(c)
	}
	in.top.show(c)
	in.present(in.top.object(), len(messages) > 0)
}

func (in *Inspector) present(body fyne.CanvasObject, alert bool) {
	kit.SetShown(in.alert, alert)
	if in.body.Objects[1] != body {
		in.body.Objects[1] = body
		body.Refresh() // the theme may have changed while it was away
	}
	in.layOut()
}

// Reveal opens the cards around a field, and scrolls to it. With focus, the
// field also gets the keyboard.
func (in *Inspector) Reveal(pointer jsondoc.Pointer, focus bool) {
	if in.root.Record == nil || !in.root.Written.IsObject() || in.within != nil && in.within.overlay == nil {
		return
	}
	c := in.root
	pointer = c.At(pointer).Pointer // a file names an overridden step by its kind
	if in.within == nil {
		if part := in.partWith(pointer); !slices.Equal(part, in.part) {
			in.doc.SelectPart(c.Record.File(), part)
		}
	}
	for _, key := range pointer {
		child := c.Child(key)
		if child.Field != nil && child.Field.Extra && !child.Value.Exists() {
			in.open[placeOf(c)+moreSuffix] = true
		}
		if index, ok := jsondoc.Index(key); ok && child.Holder == schema.List {
			in.pages[placeOf(c)] = index / pageSize
		}
		c, in.open[placeOf(child)] = child, true
	}
	in.redraw()
	found := locate(in.top, pointer)
	if len(pointer) > 0 {
		in.scrollTo(found.object())
	}
	if target := firstInput(found); focus && target != nil {
		in.doc.Canvas().Focus(target)
		if entry, typable := target.(*kit.Entry); typable && c.Holder == schema.Map && !c.IsFormula() { // a word that is to be typed over
			entry.SelectAll()
		}
	}
}

func placeOf(c form.Cell) string { return c.Record.File() + c.Pointer.String() }

// Pointed returns the field whose label is under the pointer, or nil.
func (in *Inspector) Pointed() jsondoc.Pointer { return in.pointed }

func (in *Inspector) point(at jsondoc.Pointer, help string) {
	in.pointed = at
	in.explain(help)
}

// explain shows a line of help. With none, it shows how the record plays.
func (in *Inspector) explain(help string) {
	switch {
	case in.within != nil:
		in.within.host.explain(help)
	case help != "":
		in.help.Set(help, kit.ColorDim)
	case in.root.Record != nil:
		if facts := in.facts.facts(in.doc.Project(), in.root.Record, in.showMeasured); facts != "" {
			in.help.Set(facts, theme.ColorNameForeground)
		} else {
			in.help.Set("Point at a field to see what it does. F1 says more.", kit.ColorDim)
		}
	case in.root.Project != nil:
		in.help.Set(severalHelp, kit.ColorDim)
	}
}

// showMeasured leaves a field's help alone.
func (in *Inspector) showMeasured() {
	if in.help.Color != kit.ColorDim {
		in.explain("")
	}
}

// A fileEdit changes the record in a file.
type fileEdit func(e *edit.Edit, file string) error

// change runs a command on a cell.
func (in *Inspector) change(c form.Cell, label, gesture string, do fileEdit) {
	file := c.Record.File()
	in.anchor = c.Pointer
	if gesture != "" {
		gesture += " " + placeOf(c)
	}
	in.doc.Do(edit.Command{
		Label: label + " of " + c.Record.Name(), File: file, Pointer: c.Pointer, Gesture: gesture,
		Do: func(e *edit.Edit) error {
			e.Recent = in.doc.Recent()
			return do(e, file)
		},
	})
}

func (in *Inspector) set(c form.Cell, gesture, value string) {
	in.change(c, "Change "+c.Title, gesture, func(e *edit.Edit, file string) error { return e.Set(file, c.Pointer, value) })
}

func (in *Inspector) reset(c form.Cell, gesture string) {
	in.change(c, "Reset "+c.Title, gesture, func(e *edit.Edit, file string) error { return e.Reset(file, c.Pointer) })
}

func (in *Inspector) remove(c form.Cell) {
	in.change(c, "Remove "+c.Title, "", func(e *edit.Edit, file string) error { return e.Remove(file, c.Pointer) })
}

func (in *Inspector) starter() form.Starter {
	return form.Starter{Project: in.root.Project, Record: in.root.Record, Recent: in.doc.Recent()}
}
