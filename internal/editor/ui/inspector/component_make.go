package inspector

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

const makeLabel = "Make a component…"

// MakeComponent offers to move parts of the entity on show into a new component.
func (in *Inspector) MakeComponent() { in.makeComponent(nil) }

// canMoveIntoComponent reports whether a card is one of an entity's components, or one rule, state or counter of them.
func canMoveIntoComponent(c form.Cell) bool {
	if !c.Record.Kind().IsEntity() || len(c.Pointer) < 2 || len(c.Pointer) > 3 || c.Pointer[0] != "components" {
		return false
	}
	holder := c.Parent().Field
	return c.Value.IsObject() && (len(c.Pointer) == 2 || holder.Apart || holder.Ref == schema.RefCounter)
}

// A maker is the dialog that makes a component: the parts to move on the left, and what can become their fields on the right.
type maker struct {
	in     *Inspector
	entity form.Cell
	parts  []form.Cell
	ticks  []*tick
	// plan is nil while the ticked parts can't be moved.
	plan *edit.ComponentPlan
	// rows keeps what has been picked and typed, by the knob's ID, while parts are ticked and unticked.
	rows       map[string]*knobRow
	name, help *kit.Entry
	note       *kit.Text
	knobs      *fyne.Container
	scroll     *container.Scroll
	confirm    *kit.Button
}

// makeComponent opens the dialog, with the parts at or within a pointer ticked. With nil, none is.
func (in *Inspector) makeComponent(ticked jsondoc.Pointer) {
	in.doc.TakeTyping()
	on, m := in.doc.Canvas(), &maker{in: in, entity: in.root, rows: map[string]*knobRow{}, knobs: kit.Column(2), note: kit.NewNote("", 3)}
	if r := in.root.Record; r != nil && r.Kind().IsEntity() {
		m.parts = edit.ComponentParts(in.root.Project, r)
	}
	if len(m.parts) == 0 || in.doc.Several() != nil {
		kit.Tell(on, "Make a component", "Select one tower, enemy or object that has the rules and components for it. To start from nothing, press + beside Components in the library.")
		return
	}
	parts, suggestion := kit.Column(0), "New component"
	for _, part := range m.parts {
		title := part.Title
		if len(part.Pointer) > 2 && part.Field.Label != title {
			title = part.Field.Label + ": " + title
		}
		t := newTick("Tick "+part.Title, in.partLine(part, title), m.replan)
		t.button.Tip = prose.Capitalize(part.Sentence())
		t.set(ticked != nil && part.Pointer.Within(ticked))
		m.ticks = append(m.ticks, t)
		parts.Add(t.button)
	}
	m.name, m.help = kit.NewEntry("Name", suggestion), kit.NewEntry("Help", "What it does, for whoever looks for it in Add component")
	m.scroll = container.NewVScroll(kit.Pad(6, 6, m.knobs))
	height := min(max(on.Size().Height-330, 140), 420)
	panel := func(title string, list fyne.CanvasObject) fyne.CanvasObject {
		return kit.Column(4, kit.NewTitle(title, kit.TextSize), kit.NewBox(kit.ColorPanel, kit.Sized(0, height, list)))
	}
	body := kit.Column(8,
		kit.Row(10, 3, kit.NewText("Name").Tight(), kit.Sized(200, 0, m.name), kit.NewText("Help").Tight(), m.help),
		kit.Row(12, 1, kit.Sized(250, 0, panel("What goes into it", container.NewVScroll(kit.Pad(6, 6, parts)))), panel("What becomes its fields", m.scroll)),
		kit.Sized(0, 46, m.note))
	m.confirm = kit.Ask(on, "Make a component from "+in.root.Record.Name(), kit.Sized(min(on.Size().Width-80, 800), 0, body), m.name,
		kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Make component", Do: m.finish})
	m.replan()
}

func (in *Inspector) partLine(part form.Cell, title string) fyne.CanvasObject {
	return kit.Row(6, 1, kit.NewPicture(20).SetBitmap(in.doc.Thumbs.Sprite(part.Field.Icon, 40)), kit.NewText(title))
}

// replan follows the ticked parts.
func (m *maker) replan() {
	var parts []form.Cell
	for i, t := range m.ticks {
		if t.on {
			parts = append(parts, m.parts[i])
		}
	}
	plan, err := edit.PlanComponent(m.entity.Project, m.entity.Record, parts)
	m.plan, m.knobs.Objects = nil, nil
	switch {
	case len(parts) == 0:
		m.note.Set("Tick the rules and components that belong together. They leave "+m.entity.Title+", which gets the new component in their place.", kit.ColorDim)
	case err != nil:
		m.note.Set(prose.Sentence(err), theme.ColorNameError)
	case len(plan.Cautions) > 0:
		m.plan = plan
		m.note.Set(strings.Join(plan.Cautions, " "), theme.ColorNameWarning)
	default:
		m.plan = plan
		m.note.Set("Tick what each entity should set for itself. The rest is the same for all who have the component. Fields with one label become one field.", kit.ColorDim)
	}
	if m.plan != nil {
		for _, k := range plan.Knobs {
			if m.rows[k.ID()] == nil {
				m.rows[k.ID()] = newKnobRow(m.layOut)
			}
			m.rows[k.ID()].show(k)
			m.knobs.Objects = append(m.knobs.Objects, m.rows[k.ID()].column)
		}
		if len(plan.Knobs) == 0 {
			m.knobs.Objects = []fyne.CanvasObject{kit.NewNote("There are no numbers or names in these.", 1)}
		}
	}
	m.confirm.SetEnabled(m.plan != nil)
	m.layOut()
}

func (m *maker) layOut() {
	m.scroll.Content.Refresh()
	m.scroll.Refresh()
}

// finish makes the component, or says why not and keeps the dialog open.
func (m *maker) finish() bool {
	if m.plan == nil {
		return false
	}
	var picked []edit.Knob
	for _, k := range m.plan.Knobs {
		if row := m.rows[k.ID()]; row.tick.on {
			picked = append(picked, row.typed())
		}
	}
	name := cmp.Or(strings.TrimSpace(m.name.Text), m.name.PlaceHolder)
	if slices.ContainsFunc(m.entity.Project.Records(content.Components), func(r *content.Record) bool { return strings.EqualFold(r.Name(), name) }) {
		m.note.Set("There is a component called "+name+" already. Give this one another name.", theme.ColorNameError)
		return false
	}
	command := m.plan.Command(name, m.help.Text, picked)
	if err := m.in.doc.Workspace.Do(command); err != nil {
		m.note.Set(prose.Sentence(err), theme.ColorNameError)
		return false
	}
	m.in.Reveal(command.Pointer, false)
	return true
}

// A tick is a line with a check box.
type tick struct {
	on     bool
	box    *kit.Picture
	button *kit.Button
}

func newTick(id string, line fyne.CanvasObject, onChange func()) *tick {
	t := &tick{box: kit.NewPicture(20)}
	t.button = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(4, 0, kit.Row(6, 1, t.box, line))), func() {
		t.set(!t.on)
		onChange()
	})
	t.button.ID = id
	return t
}

func (t *tick) set(on bool) {
	t.on = on
	t.box.SetChecked(on)
}

// A knobRow offers one number or name as a field. Once ticked, it shows how the field is described.
type knobRow struct {
	knob                           edit.Knob
	tick                           *tick
	where, value, needed           *kit.Text
	label, unit, least, most, help *kit.Entry
	numeric, details, column       *fyne.Container
}

func newKnobRow(onChange func()) *knobRow {
	r := &knobRow{
		where: kit.NewText(""), value: kit.NewNote("", 1), needed: kit.NewNote("", 1),
		label: kit.NewEntry("", ""), unit: kit.NewEntry("", ""), least: kit.NewShortEntry(""), most: kit.NewShortEntry(""), help: kit.NewEntry("", ""),
	}
	r.needed.Color = kit.ColorInherited
	r.tick = newTick("", kit.Pair(8, r.where, r.value), func() {
		r.show(r.knob)
		onChange()
	})
	caption := func(text string) fyne.CanvasObject { return kit.NewNote(text, 1).Tight() }
	r.numeric = kit.Row(6, -1, caption("Unit"), kit.Sized(110, 0, r.unit), caption("From"), kit.Sized(50, 0, r.least), caption("to"), kit.Sized(50, 0, r.most))
	r.details = kit.Indent(30, kit.Pad(0, 3, kit.Column(3,
		kit.Row(6, 1, kit.Sized(32, 0, caption("Label")), r.label, r.numeric), kit.Row(6, 1, kit.Sized(32, 0, caption("Help")), r.help), r.needed)))
	r.column = kit.Column(0, r.tick.button, r.details)
	return r
}

// show presents a knob. It leaves alone what may have been typed.
func (r *knobRow) show(k edit.Knob) {
	for name, pair := range map[string]struct {
		entry    *kit.Entry
		was, now string
	}{
		"Label": {r.label, r.knob.Label, k.Label}, "Unit": {r.unit, r.knob.Unit, k.Unit}, "Help": {r.help, r.knob.Help, k.Help},
		"Least": {r.least, r.knob.Least, k.Least}, "Most": {r.most, r.knob.Most, k.Most},
	} {
		pair.entry.ID, pair.entry.Replaces = name+" of "+k.Label, true
		if pair.entry.Text == pair.was {
			pair.entry.Put(pair.now, "")
		}
	}
	r.knob, r.tick.button.ID, r.tick.button.Tip = k, "Pick "+k.Label, k.Where+": "+k.Shown
	r.tick.set(r.tick.on || k.ChangedBy != "")
	r.where.SetText(k.Where)
	r.value.SetText(k.Shown)
	r.needed.SetText(k.ChangedBy + " changes this, so it has to be a field.")
	kit.SetShown(r.needed, k.ChangedBy != "")
	kit.SetShown(r.numeric, k.IsNumber())
	kit.SetShown(r.details, r.tick.on)
}

func (r *knobRow) typed() edit.Knob {
	k := r.knob
	k.Label, k.Unit, k.Least, k.Most, k.Help = r.label.Text, r.unit.Text, r.least.Text, r.most.Text, r.help.Text
	return k
}
