// Package dialogs has the window's dialogs, one job to a file. Each is a function of a document.
// It reads the project when it opens, and is not kept up to date.
package dialogs

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// ThingMenu lists what can be done with a path, a tag or a piece of art.
func ThingMenu(d *document.Document, t usage.Thing) []*fyne.MenuItem {
	what := " this " + t.Noun(d.Project())
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename"+what+"…", func() { Rename(d, t) }),
		fyne.NewMenuItem("Where"+what+" is used…", func() { UsedBy(d, t, nil) }),
	}
	if t.Kind.CanDelete() {
		items = append(items, fyne.NewMenuItem("Delete"+what+"…", func() { Delete(d, t) }))
	}
	return items
}

// goTo closes every dialog, and shows a field.
func goTo(d *document.Document, file string, pointer jsondoc.Pointer) {
	for d.Canvas().Overlays().Top() != nil {
		d.Canvas().Overlays().Remove(d.Canvas().Overlays().Top())
	}
	d.Show(document.Target{File: file, Pointer: pointer, Focus: len(pointer) > 0})
}

var symbols = map[usage.Kind]string{
	usage.Atlas: "palette", usage.Recording: "speaker", usage.Path: "map", usage.Tag: "tag", usage.Counter: "tally", usage.DamageType: "sword", usage.Level: "arrow-up",
	usage.Value: "scales", usage.Field: "scales", usage.Family: "tag", usage.Signal: "flag", usage.Memory: "eye", usage.Link: "links",
}

func pictureOf(d *document.Document, project *content.Project, t usage.Thing, pixels int) *image.RGBA {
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
func UsedBy(d *document.Document, t usage.Thing, beside fyne.CanvasObject) {
	usedBy(d, usage.NewIndex(d.Project()), t, beside)
}

func usedBy(d *document.Document, index *usage.Index, t usage.Thing, beside fyne.CanvasObject) {
	project, picker, written := index.Project(), &kit.Picker{}, map[*content.Record]bool{}
	offer := func(r *content.Record, pointer jsondoc.Pointer, help string) {
		option := d.Thumbs.Option(r)
		option.Help, option.Do = help, func() { goTo(d, r.File(), pointer) }
		picker.Options, written[r] = append(picker.Options, option), true
	}
	for _, u := range index.Users(t) {
		offer(u.Record, u.Pointer, where(project, u))
	}
	if t.Kind == usage.Record {
		for _, user := range project.UsedBy(project.Record(t.File)) {
			if !written[user] {
				offer(user, nil, indirectUse(project, user))
			}
		}
	}
	switch {
	case len(picker.Options) == 0:
		kit.Tell(d.Canvas(), "Nothing names "+t.Title(project), "No other record has it in any field.")
	case beside == nil:
		picker.OpenDialog(d.Canvas(), "Where "+t.Title(project)+" is used", "Pick one to go to its field.")
	default:
		picker.Open(beside)
	}
}

// indirectUse says how a record uses another that it doesn't name itself.
func indirectUse(project *content.Project, r *content.Record) string {
	if parents := project.Parents(r); len(parents) > 0 {
		return "It is based on " + prose.List(xslices.Map(parents, (*content.Record).Name), "and")
	}
	return "Through what it places"
}

func where(project *content.Project, u usage.Use) string {
	if u.Implied {
		return u.Where(project) + " (left to the default)"
	}
	return u.Where(project)
}
