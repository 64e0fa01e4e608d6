package rulesheet

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A Place is where a rule or a step can go: before the one at an index of a list, or at its end.
type Place struct {
	List  form.Cell
	Index int
	// Line is the one that it lies above, and Depth that of a line there.
	Line, Depth int
}

// indexOf returns how many of a list's entries come before a line's. Those that are taken away have no place in it.
func (s *Sheet) indexOf(i int) (index int) {
	list := s.Lines[i].Cell.Parent()
	for _, key := range list.Keys() {
		if key == s.Lines[i].Cell.Key() {
			break
		}
		if list.Has(key) {
			index++
		}
	}
	return index
}

// places lists from the top down where a kind of line can go.
func (s *Sheet) places(kind Kind) (places []Place) {
	for i, l := range s.Lines {
		switch {
		case l.Locked() || l.IsGone():
		case l.Kind == Blank && KindIn(l.Cell) == kind && l.Cell.Value.Len() == 0:
			places = append(places, Place{l.Cell, 0, i, l.Depth})
		case l.Kind == kind:
			list, index := l.Cell.Parent(), s.indexOf(i)
			places = append(places, Place{list, index, i, l.Depth})
			if index == list.Value.Len()-1 {
				places = append(places, Place{list, index + 1, s.End(i), l.Depth})
			}
		case l.Kind == Event && kind == Condition && l.Rule.Cell.Value.Get(IfKey).Len() == 0:
			places = append(places, Place{l.Rule.Cell.Child(IfKey), 0, i + 1, l.Depth})
		}
	}
	// The end of an inner list comes before that of the one around it, and both before a list that begins there.
	slices.SortStableFunc(places, func(a, b Place) int {
		if a.Line != b.Line {
			return a.Line - b.Line
		}
		return b.Depth - a.Depth
	})
	return places
}

// Movable returns the pointers of the chosen lines, and where they can go. There are none unless all are of one kind.
func (s *Sheet) Movable() (from []jsondoc.Pointer, places []Place) {
	parts := s.Parts()
	if len(parts) == 0 {
		return nil, nil
	}
	cells := xslices.Map(parts, func(l Line) form.Cell { return l.Cell })
	return Pointers(parts), slices.DeleteFunc(s.places(parts[0].Kind), func(p Place) bool { return edit.CheckMove(cells, p.List) != nil })
}

// Pointers returns those of some lines' cells.
func Pointers(lines []Line) (pointers []jsondoc.Pointer) {
	for _, l := range lines {
		pointers = append(pointers, l.Cell.Pointer)
	}
	return pointers
}

// Neighbour returns the nearest place above the chosen lines, or with 1 below them, to which moving them makes a difference.
// So they pass into each loop on their way, and out of it.
func (s *Sheet) Neighbour(by int) (Place, bool) {
	from, places := s.Movable()
	if from == nil {
		return Place{}, false
	}
	edge, past := s.Find(from[0]), 0
	if by > 0 {
		edge, past = s.Find(from[len(from)-1]), 1
	}
	list, index := from[0].Parent(), s.indexOf(edge)+past
	if by > 0 {
		list = from[len(from)-1].Parent()
	}
	i := slices.IndexFunc(places, func(p Place) bool { return p.Index == index && slices.Equal(p.List.Pointer, list) })
	if i < 0 || i+by < 0 || i+by >= len(places) {
		return Place{}, false
	}
	return places[i+by], true
}

// AddingAt returns the places for what is added at a line, the likeliest first: one for each kind of line that can be.
func (s *Sheet) AddingAt(i int) (places []Place) {
	end := func(list form.Cell) Place { return Place{List: list, Index: list.Value.Len()} }
	if i < 0 || s.Lines[i].Rule == nil || s.Lines[i].Locked() || s.Lines[s.HeadingOf(i)].IsGone() {
		return []Place{s.NewRuleAt(i)}
	}
	if s.Lines[i].Depth > 0 && s.End(i) > i+1 && s.Lines[i+1].Kind == Blank { // a new loop is filled first
		i++
	}
	l := s.Lines[i]
	switch l.Kind {
	case Blank:
		places = append(places, end(l.Cell))
	case Condition, Effect:
		places = append(places, Place{List: l.Cell.Parent(), Index: min(s.indexOf(i)+1, l.Cell.Parent().Value.Len())})
	default:
	}
	// The other kind goes to the nearest rule or branch that has a list for it.
	for _, key := range []string{DoKey, IfKey} {
		for holder := l.Cell; len(holder.Pointer) >= len(l.Rule.Cell.Pointer); holder = holder.Parent() {
			if list := holder.Child(key); len(listsIn(holder)) > 1 && (l.Kind == Heading || len(holder.Pointer) < len(l.Cell.Pointer)) {
				if !slices.ContainsFunc(places, func(p Place) bool { return KindIn(p.List) == KindIn(list) }) {
					places = append(places, end(list))
				}
				break
			}
		}
	}
	return places
}

// NewRuleAt returns the place for a rule that is added at a line, which may be -1: after its rule, or else at the end of the nearest list of them.
func (s *Sheet) NewRuleAt(i int) Place {
	if i >= 0 && s.Lines[i].Rule != nil && !s.Lines[i].Locked() {
		heading := s.HeadingOf(i)
		list := s.Lines[heading].Cell.Parent()
		return Place{List: list, Index: min(s.indexOf(heading)+1, list.Value.Len())}
	}
	list := s.root.At(usualHomes(s.root.Record)[0])
	if i >= 0 && holdsRules(s.Lines[i].Cell.Field) {
		list = s.Lines[i].Cell
	}
	return Place{List: list, Index: list.Value.Len()}
}
