// Package jsonpane is the JSON tab: one file's text, with its problems marked.
// Typing in it edits the project like any other command.
package jsonpane

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/jsontext"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A Pane shows the text of one file.
type Pane struct {
	Object fyne.CanvasObject

	doc     *document.Document
	project *content.Project
	file    string
	// stored is the file's bytes as the project last had them, and text is those with what is being typed.
	stored []byte
	text   *jsontext.Buffer
	// problems are the file's, by line.
	problems []content.Problem
	// changeEnd is where the last change that was not typed here ended.
	changeEnd int

	// steps counts the steps of undo, and typing says that the last is still open.
	steps  int
	typing bool
	// sending is set while a keystroke comes back as a new project.
	sending bool
	// check is busy while what was typed in a large file has yet to be handed over.
	check job.Latest
	// checking lets one check run at a time, since that of a large file takes much memory.
	checking sync.Mutex

	view                   *view
	problemList            kit.List
	title, place           *kit.Text
	placeholder            *kit.Text
	fixes                  [2]*kit.Button
	encoding               *kit.Button
	heading, footer, whole *fyne.Container
}

// New makes a pane that follows a document while it is on show.
func New(doc *document.Document) *Pane {
	p := &Pane{doc: doc, text: jsontext.New(nil), title: kit.NewTitle("", kit.TextSize), place: kit.NewNote("", 1).Tight(), placeholder: kit.NewNote("", 3)}
	p.view, p.footer = newView(p), p.newProblemList()
	p.encoding = kit.NewButton(kit.Plain, nil, "Choose its encoding…", p.askEncoding)
	p.encoding.Tip = "Converts the file to UTF-8"
	p.encoding.Hide()
	p.heading = kit.Row(6, 0, p.title, p.encoding)
	for i := range p.fixes {
		p.fixes[i] = kit.NewButton(kit.Plain, nil, "Mend", nil)
		p.fixes[i].Hide()
		p.heading.Add(p.fixes[i])
	}
	p.heading.Add(kit.Indent(4, p.place))
	p.placeholder.Points = kit.TextSize
	top := kit.Column(0, kit.Pad(10, 6, kit.Sized(0, kit.RowHeight, p.heading)), kit.Rule())
	p.whole = kit.Frame(top, container.NewStack(p.view, kit.Pad(12, 12, kit.Column(0, p.placeholder))), p.footer)
	p.Object = kit.NewBox(kit.ColorPanel, p.whole)
	doc.Subscribe(document.Redraw, p.show)
	doc.Subscribe(document.Commit, p.takeTyping)
	return p
}

func (p *Pane) show() {
	if p.doc.View != document.JSONView {
		return
	}
	project, file := p.doc.Project(), p.doc.File()
	held, problems := project.Text(file), p.doc.ProblemIndex()[file]
	switch {
	case file != p.file:
		p.check.Cancel()
		p.typing = false
		p.file, p.text, p.changeEnd = file, jsontext.New(readable(held)), 0
		p.view.top, p.view.left = 0, 0
	case p.sending || p.check.Busy() || bytes.Equal(held, p.stored):
	default:
		p.nextStep()
		p.changeEnd = p.text.Follow(readable(held))
		if !p.view.focused {
			p.ShowChange()
		}
	}
	listed := slices.Equal(problems, p.problems)
	p.project, p.stored, p.problems = project, held, problems
	p.title.SetText(file)
	p.placeholder.SetText(p.whyAbsent())
	kit.SetShown(p.placeholder, p.placeholder.Text() != "")
	kit.SetShown(p.view, p.placeholder.Text() == "")
	kit.SetShown(p.place, p.view.Visible())
	kit.SetShown(p.footer, len(problems) > 0)
	p.offerFixes()
	kit.Relayout(p.whole)
	if !listed {
		p.problemList.Refresh()
	}
	p.redraw()
}

// readable returns nil for a file of which the project holds only the start.
func readable(held []byte) []byte {
	if len(held) > jsondoc.MaxBytes {
		return nil
	}
	return held
}

func (p *Pane) whyAbsent() string {
	switch {
	case readable(p.stored) != nil:
		return ""
	case len(p.problems) > 0:
		return "This file can't be shown, and is left as it is."
	default:
		return "Select something in the library to see its text."
	}
}

func (p *Pane) offerFixes() {
	var fixes []jsontext.QuickFix
	needsEncoding := false
	if r := p.project.Record(p.file); p.view.Visible() && len(p.problems) > 0 && (r == nil || !r.Written().Exists()) {
		fixes, needsEncoding = p.text.QuickFixes(), p.text.NeedsEncoding()
	}
	kit.SetShown(p.encoding, needsEncoding)
	for i, button := range p.fixes {
		kit.SetShown(button, i < len(fixes))
		if i < len(fixes) {
			button.Set(nil, fixes[i].Label)
			button.Tip, button.OnPress = fixes[i].Help, func() { p.mend(fixes[i].File()) }
		}
	}
}

func (p *Pane) mend(file []byte) {
	p.do(p.put("Mend ", "", file))
	if len(p.problems) > 0 {
		p.GoTo(p.problems[0].Line, p.problems[0].Column)
	}
}

func (p *Pane) askEncoding() {
	name, file := p.file, p.text.File()
	kit.AskEncoding(kit.CanvasOf(p.encoding), name, file, func(_ string, text []byte) {
		if p.file == name && bytes.Equal(p.text.File(), file) { // another program may have saved it meanwhile
			p.mend(text)
		}
	})
}

func (p *Pane) redraw() {
	line, column := p.text.Place()
	place := fmt.Sprintf("Line %d, column %d", line, column)
	if p.check.Busy() {
		place += " · checking…"
	}
	p.place.SetText(place)
	kit.Relayout(p.heading)
	p.view.Refresh()
}

// GoTo puts the cursor at a problem's line and column.
func (p *Pane) GoTo(line, column int) {
	p.text.MoveTo(p.text.OffsetOf(line, column), false)
	p.moved()
}

// ShowChange puts the cursor after the last change that was not typed here, such as an undo.
func (p *Pane) ShowChange() {
	p.text.MoveTo(p.changeEnd, false)
	p.moved()
}

// Text returns the widget that takes the keyboard.
func (p *Pane) Text() kit.TabStop { return p.view }

// moved shows the cursor in its new place. What is typed there is another step of undo.
func (p *Pane) moved() {
	p.nextStep()
	p.view.needsScroll = true
	p.redraw()
}

func (p *Pane) nextStep() {
	if !p.check.Busy() {
		p.steps++
	}
}
