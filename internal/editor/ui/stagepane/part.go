package stagepane

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A partSync keeps what is selected on the canvas and the document's selected part the same.
type partSync struct {
	pane *Pane
	// part is what the canvas had selected, on that stage, when the two last agreed.
	stage string
	part  jsondoc.Pointer
}

func newPartSync(p *Pane) *partSync {
	s := &partSync{pane: p}
	p.doc.Subscribe(document.PartSelected, s.follow)
	return s
}

// applies reports whether the selected record is the stage on the canvas. Any other stays on show, since it is what is being placed.
func (s *partSync) applies() bool {
	r := s.pane.doc.Record()
	return s.pane.OnCanvas() && r != nil && r.Kind() == content.Stages && r.ID() == s.pane.doc.Stage()
}

// offer has the inspector follow what has been placed, pasted, boxed or let go of.
func (s *partSync) offer() {
	p := s.pane
	if p.canvas.Dragging() {
		return
	}
	part := p.canvas.Part()
	changed := s.stage == p.doc.Stage() && !slices.Equal(part, s.part)
	s.stage, s.part = p.doc.Stage(), part
	if changed && s.applies() {
		p.doc.SelectPart(p.doc.File(), part)
	}
}

// follow marks on the canvas what has been selected elsewhere, as by a problem.
func (s *partSync) follow() {
	if p := s.pane; s.applies() {
		if len(p.doc.Part()) > 0 && p.canvas.Settings().Tool.Paints() { // its panel would hide the part's fields
			p.canvas.Configure(func(s *canvas.Settings) { s.Tool = canvas.Select })
		}
		p.canvas.SelectPart(p.doc.Part())
		s.part = p.canvas.Part()
		p.sync()
	}
}
