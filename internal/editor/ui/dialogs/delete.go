package dialogs

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// The users that a deletion shows at once, and that it lists at all.
const (
	usersInView = 6
	mostUsers   = 60
)

// Delete removes a thing. It asks first only if others use it: undo brings it back either way.
func Delete(d *document.Document, t usage.Thing) {
	d.LeaveField()
	askDelete(d, usage.NewIndex(d.Project()), t, func() {})
}

func askDelete(d *document.Document, index *usage.Index, t usage.Thing, then func()) {
	q := &deletion{Document: d, index: index, thing: t, then: then}
	for _, u := range index.AffectedByDelete(t) {
		if u.To != "" && (t.Kind != usage.Value || !u.Defines) {
			q.users = append(q.users, u)
		}
	}
	if len(q.users) > 0 {
		q.ask()
	} else {
		q.carryOut()
	}
}

// A deletion is the question of what takes a thing's place.
type deletion struct {
	*document.Document
	index       *usage.Index
	thing       usage.Thing
	users       []usage.Use
	replacement string
	choice      kit.Select
	outcome     *kit.Text
	// then is called once the thing is gone.
	then func()
}

func (q *deletion) command() edit.Command {
	t, replacement := q.thing, q.replacement
	command := edit.Command{Label: "Delete " + t.Title(q.index.Project()), File: t.File, Do: func(e *edit.Edit) error { return e.Delete(t, replacement) }}
	if replacement != "" {
		command.Label = "Replace " + t.Title(q.index.Project()) + " with " + q.option(replacement).Label
	}
	if t.Kind.Map() != "" {
		command.Pointer = jsondoc.Pointer{t.Kind.Map()}
	}
	return command
}

func (q *deletion) carryOut() { try(q.Document, q.command(), "That can't be deleted", q.then) }

func (q *deletion) ask() {
	project := q.index.Project()
	list := kit.Column(0)
	for i, u := range q.users[:min(len(q.users), mostUsers)] {
		picture := kit.NewPicture(20).SetBitmap(q.Thumbs.Record(u.Record, 40))
		words := kit.Pair(8, kit.NewText(u.Record.Name()), kit.NewNote(where(project, u), 1))
		row := kit.NewPressable(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, kit.Row(6, 1, picture, words))), func() { goTo(q.Document, u.Record.File(), u.Pointer) })
		row.ID, row.Tip = fmt.Sprint("User ", i+1), "Go there, and delete nothing"
		list.Add(row)
	}
	if more := len(q.users) - mostUsers; more > 0 {
		list.Add(kit.Pad(6, 4, kit.NewNote(fmt.Sprintf("and %d more", more), 1)))
	}
	users := kit.NewBox(kit.ColorPanel, kit.Pad(2, 2, kit.Sized(0, min(float32(len(q.users)), usersInView+0.5)*kit.RowHeight, container.NewVScroll(list))))
	users.Radius = kit.Radius
	q.choice, q.outcome = kit.NewSelect("Replacement", q.pick), kit.NewNote("", 4)
	q.choose("")
	body := kit.Column(8, kit.NewText("It is used in "+prose.Count(len(q.users), "place")+":"), users,
		kit.Row(10, 1, kit.NewText("Replace it with").Tight(), q.choice.Button), kit.Sized(0, 34, q.outcome))
	kit.Ask(q.Canvas(), "Delete "+q.thing.Title(project)+"?", body, nil, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Delete", Do: kit.Then(q.carryOut)})
}

func (q *deletion) option(name string) kit.Option {
	project, t := q.index.Project(), q.thing
	option := kit.Option{Value: name, Label: name}
	switch t.Kind {
	case usage.Record:
		if r := project.Lookup(project.Record(t.File).Kind(), name); r != nil {
			option = q.Thumbs.Option(r)
		}
	case usage.Image, usage.Animation:
		option.Picture = func(pixels int) *image.RGBA { return pictureOf(q.Document, project, t.Called(name), pixels) }
	default:
	}
	return option
}

func (q *deletion) pick() {
	picker := &kit.Picker{Current: q.replacement, Brief: true, OnPick: q.choose}
	picker.Options = append([]kit.Option{{Label: "Nothing"}}, xslices.Map(q.index.Replacements(q.thing), q.option)...)
	picker.Open(q.choice.Button)
}

func (q *deletion) choose(name string) {
	q.replacement = name
	if name == "" {
		q.choice.Put(nil, "Nothing", theme.ColorNamePlaceHolder)
	} else {
		option := q.option(name)
		q.choice.Put(option.Thumbnail(40), option.Label, theme.ColorNameForeground)
	}
	q.outcome.Set(q.preview())
}

// preview tries the deletion on a copy of the project.
func (q *deletion) preview() (string, fyne.ThemeColorName) {
	project := q.index.Project()
	after, err := edit.Preview(project, q.command().Do)
	if err != nil {
		return prose.Sentence(err), theme.ColorNameError
	}
	switch added := edit.AddedErrors(project.Problems(), after.Problems()); {
	case len(added) > 0 && q.replacement == "":
		return fmt.Sprintf("That leaves %s, until you pick something in its place.", prose.Count(len(added), "error")), theme.ColorNameWarning
	case len(added) > 0:
		return fmt.Sprintf("That leaves %s. %s: %s", prose.Count(len(added), "error"), workspace.NameOf(after, added[0].File), added[0].Message), theme.ColorNameWarning
	case q.replacement != "":
		return "Each of them uses " + q.option(q.replacement).Label + " instead.", kit.ColorDim
	case q.thing.Kind == usage.Tag:
		return "It is taken off all that have it. A filter that asks for it gets a warning.", kit.ColorDim
	case q.users[0].Defines:
		return "It is taken off all that have it.", kit.ColorDim
	default:
		return "They do without it, or fall back on a default.", kit.ColorDim
	}
}
