// Package dialogs has the dialogs that go over a whole project: rename, used by,
// delete with a replacement, and the list of everything that has a name.
// Each reads the project when it opens, and none is kept up to date.
package dialogs

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// Host is what the dialogs call back.
type Host interface {
	Project() *content.Project
	// Try runs a command, off the window's thread, and leaves telling of its failure to done.
	Try(command edit.Command, done func(error))
	// ShowField takes the designer to a field.
	ShowField(file string, pointer jsondoc.Pointer)
	// Moving says that a record's file is about to get another name.
	Moving(from, to string)
}

// Dialogs opens the dialogs on one window.
type Dialogs struct {
	Host   Host
	On     fyne.Canvas
	Thumbs *thumb.Maker

	// changed, if set, is called after a rename or a deletion.
	changed func()
}

// Menu lists what can be done with a path, a tag or a piece of art.
func (d Dialogs) Menu(t usage.Thing) []*fyne.MenuItem {
	what := " this " + t.Noun(d.Host.Project())
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename"+what+"…", func() { d.Rename(t) }),
		fyne.NewMenuItem("Where"+what+" is used…", func() { d.UsedBy(t, nil) }),
	}
	if t.Kind.CanDelete() {
		items = append(items, fyne.NewMenuItem("Delete"+what+"…", func() { d.Delete(t) }))
	}
	return items
}

// goTo closes every dialog, and shows a field.
func (d Dialogs) goTo(file string, pointer jsondoc.Pointer) {
	for d.On.Overlays().Top() != nil {
		d.On.Overlays().Remove(d.On.Overlays().Top())
	}
	d.Host.ShowField(file, pointer)
}

// do runs a command. refusal is the title under which its failure is told.
func (d Dialogs) do(command edit.Command, refusal string) {
	d.Host.Try(command, func(err error) {
		if err != nil {
			kit.Tell(d.On, refusal, prose.Sentence(err))
		} else if d.changed != nil {
			d.changed()
		}
	})
}

var symbols = map[usage.Kind]string{
	usage.Recording: "speaker", usage.Path: "map", usage.Tag: "tag", usage.Counter: "tally", usage.DamageType: "sword", usage.Level: "arrow-up",
}

func (d Dialogs) picture(project *content.Project, t usage.Thing, pixels int) *image.RGBA {
	switch r := project.Record(t.File); t.Kind {
	case usage.Record:
		return d.Thumbs.Record(r, pixels)
	case usage.Image:
		return d.Thumbs.Named(t.Name, pixels)
	case usage.Animation:
		return d.Thumbs.Named(r.ID()+":"+t.Name, pixels)
	default:
		return d.Thumbs.Sprite(symbols[t.Kind], pixels)
	}
}

// UsedBy lists the fields that use a thing: under an object, or with nil as a dialog.
func (d Dialogs) UsedBy(t usage.Thing, beside fyne.CanvasObject) {
	d.usedBy(usage.NewIndex(d.Host.Project()), t, beside)
}

func (d Dialogs) usedBy(index *usage.Index, t usage.Thing, beside fyne.CanvasObject) {
	project := index.Project()
	picker := &kit.Picker{Options: d.options(project, index.Users(t))}
	if r := project.Record(t.File); t.Kind == usage.Record {
		picker.Options = append(picker.Options, d.heirsOfUsers(project, r, index.Users(t))...)
	}
	switch {
	case len(picker.Options) == 0:
		kit.Tell(d.On, "Nothing names "+t.Title(project), "No other record has it in any field.")
	case beside == nil:
		picker.OpenDialog(d.On, "Where "+t.Title(project)+" is used", "Pick one to go to its field.")
	default:
		picker.Open(beside)
	}
}

func (d Dialogs) options(project *content.Project, uses []usage.Use) []kit.Option {
	options := make([]kit.Option, len(uses))
	for i, u := range uses {
		options[i] = d.Thumbs.Option(u.Record)
		options[i].Help, options[i].Do = where(project, u), func() { d.goTo(u.Record.File(), u.Pointer) }
	}
	return options
}

func where(project *content.Project, u usage.Use) string {
	if u.Implied {
		return u.Where(project) + " (left to the default)"
	}
	return u.Where(project)
}

// heirsOfUsers lists the records that use r only through what they inherit.
func (d Dialogs) heirsOfUsers(project *content.Project, r *content.Record, uses []usage.Use) []kit.Option {
	written := map[*content.Record]bool{}
	for _, u := range uses {
		written[u.Record] = true
	}
	var options []kit.Option
	for _, user := range slices.DeleteFunc(slices.Clone(project.UsedBy(r)), func(user *content.Record) bool { return written[user] }) {
		option := d.Thumbs.Option(user)
		option.Help, option.Do = "Through what it is based on, or places", func() { d.goTo(user.File(), nil) }
		options = append(options, option)
	}
	return options
}
