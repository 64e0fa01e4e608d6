package dialogs

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// Rename asks for a thing's new name. For a record that is the name that it is shown with, which
// an id that was made from the old one follows, until the designer types an id.
func Rename(d *document.Document, t usage.Thing) { askRename(d, t, func() {}) }

// askRename calls then after a rename.
func askRename(d *document.Document, t usage.Thing, then func()) {
	index := usage.NewIndex(d.Project())
	project, r := index.Project(), index.Project().Record(t.File)
	name, shown, note := kit.NewEntry("New name", t.Name), kit.NewEntry("Name for players", ""), kit.NewNote("", 6)
	name.Replaces, shown.Replaces = true, true
	name.Put(t.Name, t.Name)
	field := func(label string, entry *kit.Entry) fyne.CanvasObject {
		return kit.Row(10, 1, kit.Sized(44, 0, kit.NewText(label)), entry)
	}
	body, first := kit.Column(6, field("Name", name), note), name
	if t.Kind == usage.Record && r.Written().IsObject() {
		shown.Put(r.Name(), "What players call it")
		body, first = kit.Column(6, field("Name", shown), field("Id", name), note), shown
	}
	explanation, shownAtFirst := reach(index, t), shown.Text
	explain := func(typed string) {
		note.Set(explanation, kit.ColorDim)
		if to, err := index.NewName(t, typed); err == nil && to != t.Name {
			if cautions := index.Cautions(t, to); len(cautions) > 0 {
				note.Set(strings.Join(cautions, " "), theme.ColorNameWarning)
			}
		}
	}
	explain(t.Name)
	follows := edit.CheckReadable(project) == nil // or else only the name can change
	name.OnTyped = func(typed string) {
		follows = false
		explain(typed)
	}
	shown.OnTyped = func(typed string) {
		if follows {
			name.Put(edit.FollowingID(project, r, typed), t.Name)
			explain(name.Text)
		}
	}
	name.OnSubmitted = func(string) { kit.AnswerTop(d.Canvas()) }
	kit.Ask(d.Canvas(), "Rename "+t.Title(project), body, first, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Rename", Do: func() bool {
		to, err := index.NewName(t, name.Text)
		if err == nil && to != t.Name {
			err = edit.CheckReadable(project)
		}
		if err == nil {
			try(d, renameCommand(project, t, to, strings.TrimSpace(shown.Text), shown.Text != shownAtFirst), "That can't be renamed", then)
		} else {
			note.Set(prose.Sentence(err), theme.ColorNameError)
		}
		return err == nil
	}})
}

// reach says what a rename changes.
func reach(index *usage.Index, t usage.Thing) string {
	places, files := 0, map[string]bool{}
	for _, u := range index.Users(t) {
		places, files[u.Record.File()] = places+1, true
	}
	var what string
	switch {
	case t.Kind == usage.Record:
		what = "The id is its file's name, and what other records know it by. "
	case t.Kind.IsFile():
		what = "This is its path inside the " + t.Kind.Folder() + " folder. "
	}
	if places == 0 {
		return what + "Nothing else names it."
	}
	return fmt.Sprintf("%sIt is written in %s in %s, which will follow, as does whatever inherits from them.", what, prose.Count(places, "place"), prose.Count(len(files), "record"))
}

// renameCommand is one step, with the change of a record's name for players if it is retitled.
func renameCommand(project *content.Project, t usage.Thing, to, title string, retitled bool) edit.Command {
	renamed := t
	if to != t.Name {
		renamed = t.Called(to)
	}
	command := edit.Command{Label: "Rename " + t.Name + " to " + to, File: renamed.File, Do: func(e *edit.Edit) error {
		e.Renamed = &edit.Renaming{Thing: t, To: to} // even if only its name for players is new
		err := e.Rename(t, to)
		switch {
		case err != nil || !retitled:
			return err
		case title == "":
			return e.Reset(renamed.File, edit.NamePointer(project.Record(t.File)))
		default:
			return e.Set(renamed.File, edit.NamePointer(project.Record(t.File)), jsondoc.Quote(title))
		}
	}}
	switch {
	case to == t.Name:
		command.Label = "Rename " + t.Title(project)
	case t.Kind.Map() != "":
		command.Pointer = jsondoc.Pointer{t.Kind.Map()}
	}
	return command
}

// try runs a command, and calls then if that has worked. refusal is the title of its failure.
func try(d *document.Document, command edit.Command, refusal string, then func()) {
	d.Try(command, func(err error) {
		if !d.TellIfFailed(refusal, err) {
			then()
		}
	})
}
