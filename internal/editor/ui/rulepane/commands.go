package rulepane

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// change runs a command on the record. do returns what is to be selected afterwards, or nil to leave that as it is.
func (p *Pane) change(label string, at jsondoc.Pointer, gesture string, do func(e *edit.Edit, file string) ([]jsondoc.Pointer, error)) (done bool) {
	r := p.sheet.Record()
	var made []jsondoc.Pointer
	if gesture != "" {
		gesture += " " + r.File() + at.String()
	}
	err := p.doc.Workspace.Do(edit.Command{Label: label + " of " + r.Name(), File: r.File(), Pointer: at, Gesture: gesture, Do: func(e *edit.Edit) (err error) {
		e.Recent = p.doc.Recent()
		made, err = do(e, r.File())
		return err
	}})
	if p.doc.TellIfFailed("That can't be changed", err) {
		return false
	}
	p.turnTo(made)
	return true
}

// turnTo selects what an edit has made, or with nil leaves the selection as it is.
func (p *Pane) turnTo(made []jsondoc.Pointer) {
	if made != nil {
		p.sheet.SelectParts(made)
		p.fit(false)
	}
	p.selected()
	if len(made) > 0 && p.sheet.Current() == nil { // such as a component that was pasted
		p.doc.Reveal(p.doc.File(), made[0])
	}
}

func (p *Pane) set(c form.Cell, gesture, value string) {
	p.change("Change "+c.Title, c.Pointer, gesture, func(e *edit.Edit, file string) ([]jsondoc.Pointer, error) { return nil, e.Set(file, c.Pointer, value) })
}

func (p *Pane) reset(c form.Cell) {
	p.change("Reset "+c.Title, c.Pointer, "", func(e *edit.Edit, file string) ([]jsondoc.Pointer, error) { return nil, e.Reset(file, c.Pointer) })
}

// setFlag switches some cells on or off, and writes only what differs from what they stand on.
func (p *Pane) setFlag(label string, flags []form.Cell, on bool) {
	p.change(label, flags[0].Pointer.Parent(), "", func(e *edit.Edit, file string) (_ []jsondoc.Pointer, err error) {
		for _, c := range flags {
			if on == c.Beneath.Bool() {
				err = e.Reset(file, c.Pointer)
			} else {
				err = e.Set(file, c.Pointer, strconv.FormatBool(on))
			}
			if err != nil {
				break
			}
		}
		return nil, err
	})
}

// named says what some lines are, for a command's label.
func named(lines []rulesheet.Line) string {
	if slices.ContainsFunc(lines, func(l rulesheet.Line) bool { return l.Kind == rulesheet.Heading }) {
		return prose.Count(len(lines), "rule")
	}
	return prose.Count(len(lines), "step")
}

func isOn(l rulesheet.Line) bool { return !l.Cell.Value.Get(content.OffKey).Bool() }

// switchOff switches the selection off, or on again if all of it is off. An event stands for its rule.
func (p *Pane) switchOff() {
	if l := p.sheet.Current(); l != nil && l.Kind == rulesheet.Event {
		p.sheet.Select(p.sheet.HeadingOf(p.sheet.Cursor))
	}
	if parts := p.sheet.Parts(); len(parts) > 0 {
		off := slices.ContainsFunc(parts, isOn)
		flags := xslices.Map(parts, func(l rulesheet.Line) form.Cell { return l.Cell.Child(content.OffKey) })
		p.setFlag(map[bool]string{true: "Switch off ", false: "Switch on "}[off]+named(parts), flags, off)
	}
}

// Delete removes the selected rules and steps.
func (p *Pane) Delete() {
	parts := p.sheet.Parts()
	if len(parts) == 0 {
		return
	}
	first := p.sheet.Find(parts[0].Cell.Pointer)
	if p.change("Remove "+named(parts), parts[0].Cell.Pointer, "", func(e *edit.Edit, file string) ([]jsondoc.Pointer, error) {
		return nil, e.RemoveAll(file, rulesheet.Pointers(parts))
	}) {
		// After the last of a list, the cursor keeps to that list's rule.
		if lines := p.sheet.Lines; first >= len(lines) || lines[first].Depth < parts[0].Depth {
			first = min(first, len(lines)) - 1
		}
		p.sheet.Select(first)
		p.selected()
	}
}

func (p *Pane) move(from []jsondoc.Pointer, to rulesheet.Place) {
	p.change("Move "+named(p.sheet.Parts()), from[0], "", func(e *edit.Edit, file string) ([]jsondoc.Pointer, error) {
		return e.Move(file, from, to.List.Pointer, to.Index)
	})
}

func (p *Pane) nudge(by int) {
	if to, found := p.sheet.Neighbour(by); found {
		p.move(rulesheet.Pointers(p.sheet.Parts()), to)
	}
}

// clip returns the selection as text. Of lines from several records, it takes those of the first.
func (p *Pane) clip() string {
	var lines []rulesheet.Line
	for _, i := range p.sheet.Chosen() {
		if l := p.sheet.Lines[i]; l.Rule != nil && l.Kind != rulesheet.Blank && !l.IsGone() && (lines == nil || l.Cell.Record == lines[0].Cell.Record) {
			lines = append(lines, l)
		}
	}
	if lines == nil {
		return ""
	}
	return edit.Copy(lines[0].Cell.Project, lines[0].Cell.Record, rulesheet.Pointers(lines))
}

func (p *Pane) copyChosen() bool {
	clip := p.clip()
	if clip != "" {
		fyne.CurrentApp().Clipboard().SetContent(clip)
	}
	return clip != ""
}

func (p *Pane) cut() {
	if p.copyChosen() {
		p.Delete()
	}
}

func (p *Pane) paste() { p.put(fyne.CurrentApp().Clipboard().Content()) }

// Duplicate puts a copy of the selection after it.
func (p *Pane) Duplicate() {
	if parts := p.sheet.Parts(); len(parts) > 0 {
		p.put(p.clip())
	}
}

// put pastes a clip after the selection.
func (p *Pane) put(clip string) {
	at := p.sheet.NewRuleAt(-1).List.Pointer
	for _, i := range p.sheet.Chosen() {
		if l := p.sheet.Lines[i]; !l.Locked() && l.Kind != rulesheet.Section {
			at = l.Cell.Pointer
		}
	}
	p.turnTo(p.doc.Paste(p.sheet.Record(), at, clip))
}

// openSource goes to where a line is written.
func (p *Pane) openSource(l rulesheet.Line) {
	pointer := l.Cell.Pointer
	if !l.Locked() {
		pointer, _ = jsondoc.ParsePointer(l.Rule.Cell.Child("when").Value.Place().Pointer)
		pointer = pointer[:max(len(pointer)-1, 0)]
	}
	p.doc.ShowRule(l.Rule.Source.File(), pointer)
}
