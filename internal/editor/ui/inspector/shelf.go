package inspector

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// loadShelf reads the project whose components are the ready-made ones. That takes too long for the window's thread.
var loadShelf = sync.OnceValues(func() (*content.Project, error) {
	book, _, err := folder.LoadTemplate(edit.Cookbook)
	return book, err
})

// onShelf begins the value of a ready-made component's option. No component's key can.
const onShelf = "/"

const sideWidth = 320

// A shelf adds the ready-made components to a picker, and tells beside its list of the one that is marked.
type shelf struct {
	in   *Inspector
	cell form.Cell
	// book is nil until it has been read.
	book    *content.Project
	loading job.Latest

	marked      string
	showcase    *stagepane.Showcase
	title       *kit.Text
	text, whole *fyne.Container
	scroll      *container.Scroll
}

// openWithShelf opens a picker of components at once. The ready-made ones join it when they have been read.
func (c *collection) openWithShelf(picker *kit.Picker, beside fyne.CanvasObject) {
	s := &shelf{in: c.in, cell: c.cell, showcase: stagepane.NewShowcase(), title: kit.NewTitle("", 15), text: kit.Column(5)}
	s.scroll = container.NewVScroll(s.text)
	s.whole = kit.Frame(kit.Column(6, s.showcase, s.title, kit.Spacer()), s.scroll, nil)
	picker.Side, picker.OnMark = kit.Sized(sideWidth, 0, kit.Pad(10, 8, s.whole)), s.present
	picker.OnClose = func() {
		s.loading.Cancel()
		s.showcase.Play(nil, "")
	}
	picker.Open(beside)
	s.loading.Start(0, func(context.Context) func() {
		book, err := loadShelf()
		return func() {
			if !c.in.doc.TellIfFailed("The ready-made components can't be read", err) {
				s.book, s.marked = book, ""
				s.lendKeywords(picker.Options)
				picker.Add(s.options())
			}
		}
	})
}

// options lists the ready-made components that the project lacks, first those that are meant for this kind of record.
func (s *shelf) options() []kit.Option {
	var meant, others []kit.Option
	kind, own := s.cell.Record.Kind(), s.cell.Project.Records(content.Components)
	for _, r := range usage.ByName(s.book.Records(content.Components)) {
		if slices.ContainsFunc(own, func(had *content.Record) bool { return isCopy(had, r) }) {
			continue
		}
		option := kit.Option{
			Value: onShelf + r.ID(), Label: r.Name(), Help: r.Value().Get("description").Text(), Keywords: r.Value().Get("custom", "keywords").Text(),
			Picture: func(pixels int) *image.RGBA { return s.in.doc.Thumbs.Record(r, pixels) },
			Group:   "More ready-made components", Do: func() { s.add(r) },
		}
		if !kind.IsEntity() {
			option.Group = "Ready-made components"
		}
		if slices.Contains(form.Names(r.Value().Get("custom", "for")), string(kind)) {
			option.Group = "Ready-made for " + string(kind)
			meant = append(meant, option)
		} else {
			others = append(others, option)
		}
	}
	return append(meant, others...)
}

// lendKeywords has a project's copy of a ready-made component be found by the same words as that one.
func (s *shelf) lendKeywords(options []kit.Option) {
	for i := range options {
		if ready := s.originalOf(s.cell.Project.Lookup(content.Components, componentkey.Name(options[i].Value))); ready != nil {
			options[i].Keywords += " " + ready.Value().Get("custom", "keywords").Text()
		}
	}
}

// originalOf returns the ready-made component that one is, or is a copy of, or nil.
func (s *shelf) originalOf(r *content.Record) *content.Record {
	if s.book == nil || r == nil {
		return nil
	}
	return xslices.Find(s.book.Records(content.Components), func(ready *content.Record) bool { return isCopy(r, ready) })
}

// isCopy reports whether a project's component came from one on the shelf. It may have been changed since, in its name or in its help.
func isCopy(had, ready *content.Record) bool {
	help := ready.Value().Get("description").Text()
	return had.Name() == ready.Name() || help != "" && had.Value().Get("description").Text() == help
}

// add copies a ready-made component into the project and gives it, in one step.
func (s *shelf) add(r *content.Record) {
	added := s.cell.Pointer
	s.in.change(s.cell, "Add "+r.Name(), "", func(e *edit.Edit, file string) error {
		id, err := e.BringComponent(s.book, r)
		if err != nil {
			return err
		}
		added = s.cell.Pointer.Child(id)
		return e.Add(file, added, "")
	})
	s.in.Reveal(added, true)
}

// present tells of an option: its help, and for a designer's component its fields and all that it gives.
func (s *shelf) present(option kit.Option) {
	if s.marked == option.Value+option.Label && s.marked != "" {
		return
	}
	s.marked = option.Value + option.Label
	project := s.cell.Project
	id, ready := strings.CutPrefix(componentkey.Name(option.Value), onShelf)
	if ready {
		project = s.book
	}
	r := project.Lookup(content.Components, id)
	if !ready && option.Do != nil { // a trait
		r = nil
	}
	s.title.SetText(option.Label)
	s.text.Objects = []fyne.CanvasObject{sentenceText(option.Help)}
	stage := ""
	if r == nil {
		s.text.Objects = append(s.text.Objects, kit.Spacer(), kit.NewNote("Ready-made components are at the end of the list. Search for what you want done, such as heal, split or gold.", 4))
	} else {
		if ready := s.originalOf(r); ready != nil {
			stage = ready.Value().Get("custom", "stage").Text()
		}
		s.text.Objects = slices.Concat(s.text.Objects, section("Fields", fieldLines(project, r)), section("Gives", givenLines(project, r)))
	}
	s.showcase.Play(s.book, stage)
	kit.Relayout(s.whole)
	s.scroll.ScrollToTop()
	for range 2 { // the second pass takes in the height of text that the first wrapped
		s.text.Resize(fyne.NewSize(s.scroll.Size().Width, s.text.MinSize().Height))
		kit.Relayout(s.text)
	}
	s.scroll.Refresh()
}

func sentenceText(text string) fyne.CanvasObject {
	t := kit.NewNote(text, 30)
	t.Color = theme.ColorNameForeground
	return t
}

func section(title string, lines []string) []fyne.CanvasObject {
	if len(lines) == 0 {
		return nil
	}
	heading := kit.NewTitle(title, kit.SmallText)
	heading.Color = theme.ColorNameHyperlink
	return append([]fyne.CanvasObject{heading}, xslices.Map(lines, sentenceText)...)
}

func fieldLines(project *content.Project, r *content.Record) (lines []string) {
	if this := project.This(r); this != nil {
		for _, f := range this.Fields {
			lines = append(lines, f.Label+": "+cmp.Or(form.DefaultText(project, r, f), "none"))
		}
	}
	return lines
}

// givenLines tells each rule and component that a designer's component gives.
func givenLines(project *content.Project, r *content.Record) (lines []string) {
	gives := form.Root(project, r).Child(content.GivesKey)
	for _, key := range gives.Keys() {
		parts := []form.Cell{gives.Child(key)}
		if holder := parts[0]; holder.HasOwnKeys() {
			parts = xslices.Map(holder.Keys(), holder.Titled)
		}
		for _, part := range parts {
			if sentence := part.Sentence(); sentence != "" {
				lines = append(lines, prose.Capitalize(sentence))
			} else {
				lines = append(lines, part.Title+": "+part.Summary())
			}
		}
	}
	return lines
}
