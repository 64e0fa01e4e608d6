package inspector

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

const (
	popoverWidth     = 340
	mostPopoverTall  = 380
	numberEntryWidth = 250
)

// A popover edits one value over another panel. Its form is an inspector of its own, with no header.
type popover struct {
	host, form *Inspector
	over       fyne.CanvasObject
	done       func()
	// overlay is nil while the form is not on show, as when there is only a picker.
	overlay *kit.Overlay
}

// EditInPlace edits one value at an object of another panel, with the form's own controls. A choice or a reference opens its
// picker, a flag is toggled, a number, a text or a formula gets an entry over the object, and anything else a popover with its fields.
// done is called when that closes, which for a picker is before its pick is written. It is called again if the pick has opened an entry.
func (in *Inspector) EditInPlace(c form.Cell, over fyne.CanvasObject, done func()) {
	in.doc.TakeTyping()
	if c.Field == nil || !document.HasPart(in.doc.Project(), in.doc.Project().Record(c.Record.File()), c.Pointer) {
		done()
		return
	}
	p := &popover{host: in, form: newForm(in.doc), over: over, done: done}
	f := p.form
	f.within, f.World, f.part, f.problems = p, in.World, c.Pointer, in.doc.ProblemIndex()
	f.root = form.Root(in.doc.Project(), in.doc.Project().Record(c.Record.File()))
	c = f.root.At(c.Pointer)
	switch field := c.Field; {
	case partKeyOf(c).raw || c.IsCollection() || field.Type == schema.Object || field.Type == schema.Names || field.Type == schema.Tuple:
		p.openFields(c)
	case isSwapped(c):
		p.openPicker(c, f.pickBinding)
	case field.Type == schema.Bool:
		f.toggle(c)
		done()
	case field.Type == schema.Choice:
		p.openPicker(c, f.pickChoiceOf)
	case field.Format == schema.Color:
		p.openPicker(c, f.pickColor)
	case field.Ref != "" && (!field.Formula || !c.IsFormula() || c.Binding(c.Text()) != ""):
		p.openPicker(c, f.pickRefOf)
	default:
		p.openEntry()
	}
}

func (p *popover) openPicker(c form.Cell, open func(form.Cell, fyne.CanvasObject)) {
	open(c, p.over)
	picker, opened := p.host.doc.Canvas().Overlays().Top().(*kit.Overlay)
	if !opened {
		p.done()
		return
	}
	onClose := picker.OnClose
	picker.OnClose = func() {
		if onClose != nil {
			onClose()
		}
		p.done()
	}
}

func (p *popover) openFields(c form.Cell) {
	f := p.form
	f.open[placeOf(c)] = true
	p.mount(kit.Popover(p.over, popoverWidth, p.fitted()))
	if input := firstInput(f.top); input != nil {
		f.doc.Canvas().Focus(input)
	}
}

func (p *popover) openEntry() {
	f := p.form
	f.root = form.Root(f.doc.Project(), f.doc.Project().Record(f.root.Record.File())) // a pick may have changed it
	c := f.root.At(f.part)
	r := newRow(f, c, f.newControl(c))
	r.dropLabel()
	f.only, f.margin.Layout = r, kit.Pad(2, 2, nil).Layout
	width := float32(popoverWidth)
	if c.Field.Type != schema.Text && !c.IsFormula() {
		width = numberEntryWidth
	}
	p.mount(kit.Cover(p.over, width, p.fitted()))
	entry, typable := firstInput(r).(*kit.Entry)
	if !typable {
		return
	}
	otherKey := entry.OnKey
	entry.TakesTab = func() bool { return true }
	entry.OnKey = func(e *fyne.KeyEvent) bool {
		if otherKey(e) {
			return true
		}
		ends := e.Name == fyne.KeyEscape || e.Name == fyne.KeyTab || kit.IsEnter(e) && (entry.OnSubmitted != nil || !kit.ShiftHeld())
		if ends {
			p.overlay.Close()
		}
		return ends
	}
	f.doc.Canvas().Focus(entry)
	entry.SelectAll()
}

// fitted returns the form, as tall as it needs to be up to a limit.
func (p *popover) fitted() fyne.CanvasObject {
	f := p.form
	f.redraw()
	f.Object = kit.Arrange(func() fyne.Size {
		return fyne.NewSize(0, min(f.margin.MinSize().Height, mostPopoverTall))
	}, f.scroll.Resize, f.scroll)
	return f.Object
}

func (p *popover) mount(overlay *kit.Overlay) {
	p.overlay, p.host.popover = overlay, p
	overlay.SetLayer(p.form.suggestions.Layer)
	overlay.OnClose = func() {
		p.overlay, p.host.popover = nil, nil
		p.form.doc.EndGesture()
		p.host.explain("")
		p.done()
	}
	p.follow()
}

// follow shows an edit. It closes the popover if that has taken its value away.
func (p *popover) follow() {
	f, project := p.form, p.form.doc.Project()
	r := project.Record(f.root.Record.File())
	if !document.HasPart(project, r, f.part) || r.File() != f.doc.File() { // a link in it may have led to another record
		for p.overlay != nil && kit.CloseTop(f.doc.Canvas()) { // a picker may be open on top of it
			continue
		}
		return
	}
	f.root, f.problems = form.Root(project, r), f.doc.ProblemIndex()
	f.redraw()
	p.overlay.Fit()
}
