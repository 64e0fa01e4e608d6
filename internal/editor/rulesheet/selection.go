package rulesheet

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A Sheet is the lines of one record, and a selection of them.
type Sheet struct {
	Lines []Line
	// Cursor is the line that the keyboard is on, and Piece the one of its pieces. Either may be -1.
	Cursor, Piece int
	// OnLines is called whenever there are new lines, so that nothing is left that counts on the old ones.
	OnLines func()

	root form.Cell
	// anchor is where a selection of several began. selected and folded are by the lines' IDs.
	anchor           int
	selected, folded map[string]bool
}

// New makes an empty sheet.
func New() *Sheet {
	return &Sheet{Cursor: -1, Piece: -1, OnLines: func() {}, selected: map[string]bool{}, folded: map[string]bool{}}
}

// Record returns the one on show, or nil.
func (s *Sheet) Record() *content.Record { return s.root.Record }

// Show lists a record's rules, or with nil none. An edit leaves the selection as it was, as far as its lines are left.
func (s *Sheet) Show(project *content.Project, r *content.Record) {
	at, moved := s.Current(), s.root.Record == nil || r == nil || r.File() != s.root.Record.File()
	s.root, s.Lines = form.Cell{}, nil
	if CanHaveRules(r) {
		s.root = form.Root(project, r)
		s.Lines = linesOf(s.root, s.folded)
	}
	switch i := slices.IndexFunc(s.Lines, func(l Line) bool { return at != nil && l.ID == at.ID }); {
	case moved || at == nil:
		s.Select(-1)
	case i < 0:
		s.Select(min(s.Cursor, len(s.Lines)-1))
	default:
		s.Cursor, s.anchor = i, min(s.anchor, len(s.Lines)-1)
		if s.Piece >= 0 && s.Piece < len(at.Pieces) {
			was := at.Pieces[s.Piece]
			s.Piece = slices.IndexFunc(s.Lines[i].Pieces, func(p Piece) bool {
				return p.Editable() && slices.Equal(p.Cell.Pointer, was.Cell.Pointer) && p.Span.Start == was.Span.Start
			})
		}
	}
	s.OnLines()
}

// Current returns the cursor's line, or nil.
func (s *Sheet) Current() *Line {
	if s.Cursor < 0 || s.Cursor >= len(s.Lines) {
		return nil
	}
	return &s.Lines[s.Cursor]
}

// Select selects one line, or with -1 none.
func (s *Sheet) Select(i int) {
	clear(s.selected)
	s.Cursor, s.anchor, s.Piece = i, i, -1
	if i >= 0 {
		s.selected[s.Lines[i].ID] = true
	}
}

// Extend selects from where the selection began to a line.
func (s *Sheet) Extend(to int) {
	from := s.anchor
	if from < 0 {
		from = to
	}
	s.Select(to)
	s.anchor = from
	for _, l := range s.Lines[min(from, to) : max(from, to)+1] {
		s.selected[l.ID] = true
	}
}

// Toggle adds a line to the selection, or takes it out.
func (s *Sheet) Toggle(i int) {
	s.selected[s.Lines[i].ID] = !s.selected[s.Lines[i].ID]
	s.Cursor, s.anchor, s.Piece = i, i, -1
}

// Find returns the innermost line of the record's own that holds a pointer, which may be a file's, or -1. It unfolds that rule.
func (s *Sheet) Find(pointer jsondoc.Pointer) int {
	if s.root.Record == nil {
		return -1
	}
	pointer = s.root.At(pointer).Pointer
	found := -1
	for i, l := range s.Lines {
		if !l.Locked() && l.Kind != Section && pointer.Within(l.Cell.Pointer) && (found < 0 || len(l.Cell.Pointer) > len(s.Lines[found].Cell.Pointer)) {
			found = i
		}
	}
	if found >= 0 && s.Lines[found].Rule != nil && s.Lines[found].Rule.Folded && len(pointer) > len(s.Lines[found].Cell.Pointer)+1 {
		s.Fold(found, false)
		return s.Find(pointer)
	}
	return found
}

// SelectParts selects the lines at some pointers.
func (s *Sheet) SelectParts(pointers []jsondoc.Pointer) {
	s.Select(-1)
	for _, pointer := range pointers {
		if i := s.Find(pointer); i >= 0 && !s.selected[s.Lines[i].ID] {
			s.Toggle(i)
		}
	}
}

// Fold folds the rule of a line to its heading, or unfolds it.
func (s *Sheet) Fold(i int, folded bool) {
	if r := s.Lines[i].Rule; r != nil {
		s.Select(s.HeadingOf(i))
		s.folded[r.ID] = folded
		s.Show(s.root.Project, s.root.Record)
	}
}

// HeadingOf returns the heading of the rule that a line is in.
func (s *Sheet) HeadingOf(i int) int {
	for s.Lines[i].Depth > 0 {
		i--
	}
	return i
}

// End returns the line after all that are inside one.
func (s *Sheet) End(i int) int {
	end := i + 1
	for end < len(s.Lines) && s.Lines[end].Depth > s.Lines[i].Depth {
		end++
	}
	return end
}

// Chosen returns the selected lines, but for those that are inside another.
func (s *Sheet) Chosen() (chosen []int) {
	for i := 0; i < len(s.Lines); i++ {
		if s.selected[s.Lines[i].ID] {
			chosen = append(chosen, i)
			i = s.End(i) - 1
		}
	}
	return chosen
}

// IsSelected reports whether a line itself is.
func (s *Sheet) IsSelected(i int) bool { return s.selected[s.Lines[i].ID] }

// Parts returns the chosen lines that can be moved, removed and switched off.
func (s *Sheet) Parts() (parts []Line) {
	for _, i := range s.Chosen() {
		if s.Lines[i].IsPart() {
			parts = append(parts, s.Lines[i])
		}
	}
	return parts
}

// Step moves the cursor by some lines, past those that only head others.
func (s *Sheet) Step(by int, extend bool) {
	if len(s.Lines) == 0 {
		return
	}
	to := min(max(s.Cursor+by, 0), len(s.Lines)-1)
	if s.Lines[to].Kind == Section && (by < 0 && to > 0 || to == len(s.Lines)-1) {
		to--
	} else if s.Lines[to].Kind == Section {
		to++
	}
	if extend {
		s.Extend(to)
	} else {
		s.Select(to)
	}
}

// StepPiece moves to the next piece of the cursor's line that can be changed, or the one before, or back to the whole line.
func (s *Sheet) StepPiece(by int) {
	if l := s.Current(); l != nil {
		for i := s.Piece + by; i < len(l.Pieces); i += by {
			if i < 0 || l.Pieces[i].Editable() {
				s.Piece = max(i, -1)
				return
			}
		}
	}
}

// LastHome returns the line that ends the last list of the record's own rules.
func (s *Sheet) LastHome() int {
	for i, l := range slices.Backward(s.Lines) {
		if l.Kind == Blank && l.Rule == nil {
			return i
		}
	}
	return -1
}
