package document

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// Part returns the part of the selected record that is selected, such as a rule or a prop, or nil for all of it.
// It is a form.Cell's Pointer.
func (s *Selection) Part() jsondoc.Pointer { return s.part }

// SelectPart selects one part of a record, or with nil all of it again. It leaves the tabs as they are, and gives
// nothing the keyboard. The part is left when a record is picked, when a field outside it is shown, and when it is gone.
func (s *Selection) SelectPart(file string, pointer jsondoc.Pointer) {
	part := partOf(s.doc.Project(), file, pointer)
	if file == s.file && s.several == nil {
		s.Unpick()
		s.setPart(part)
		return
	}
	outer := s.target
	s.target = Target{File: file, KeepTab: true}
	s.selectAt(file, part)
	s.target = outer
	s.Unpick()
}

// ShowRule selects a rule, one of its steps, or all the rules at a pointer, and asks for the rule sheet to open there.
func (d *Document) ShowRule(file string, pointer jsondoc.Pointer) {
	d.SelectPart(file, pointer)
	d.Announce(RuleAsked)
}

func (s *Selection) setPart(part jsondoc.Pointer) {
	if !slices.Equal(part, s.part) {
		s.part = part
		s.doc.Announce(PartSelected)
	}
}

// HasPart reports whether a record, which may be nil, has a part. A field counts even without a value, and an entry doesn't.
func HasPart(project *content.Project, r *content.Record, pointer jsondoc.Pointer) bool {
	if r == nil || !r.Written().IsObject() {
		return false
	}
	c := form.Root(project, r)
	for _, key := range pointer {
		if c = c.Child(key); !c.Value.Exists() && (c.Entry || c.Field == nil) {
			return false
		}
	}
	return true
}

// partOf returns a pointer, which may be a file's, as a form has it. It returns nil if there is no such part.
func partOf(project *content.Project, file string, pointer jsondoc.Pointer) jsondoc.Pointer {
	r := project.Record(file)
	if len(pointer) == 0 || !HasPart(project, r, pointer) {
		return nil
	}
	return form.Root(project, r).At(pointer).Pointer
}

// followPart returns where the selected part is after an edit of an earlier project, or nil if it is gone.
// Without it, removing an item of a list would select the next one.
func (s *Selection) followPart(earlier *content.Project) jsondoc.Pointer {
	was, now := earlier.Record(s.file), s.Record()
	if s.part == nil || was == nil || now == nil || was == now {
		return partOf(s.doc.Project(), s.file, s.part)
	}
	before, after := form.Root(earlier, was), form.Root(s.doc.Project(), now)
	for _, key := range s.part {
		moved := key
		if index, isItem := jsondoc.Index(key); isItem && before.Value.IsList() {
			moved = strconv.Itoa(followItem(before.Value, after.Value, index))
		}
		before, after = before.Child(key), after.Child(moved)
	}
	return partOf(s.doc.Project(), s.file, after.Pointer)
}

// followItem returns the index that an item has once its list has been edited, or -1.
func followItem(before, after content.Value, index int) int {
	text := func(list content.Value, i int) string { return list.Get(strconv.Itoa(i)).String() }
	item := text(before, index)
	if text(after, index) == item {
		return index
	}
	for i, other := range after.Items() {
		if other.String() == item && text(before, i) != item {
			return i
		}
	}
	if before.Len() != after.Len() {
		return -1
	}
	return index // it was the one to be changed
}
