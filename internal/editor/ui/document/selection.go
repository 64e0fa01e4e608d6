package document

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A Selection is the record that the window follows, and any that are selected with it.
type Selection struct {
	doc *Document
	// file stays while its record is deleted, so that undo brings the selection back too.
	file string
	// several holds the files that are selected together, with file among them.
	several []string
	part    jsondoc.Pointer
	picked  bool
	target  Target
	recent  []string
}

// A Target is a field to show in the inspector.
type Target struct {
	File    string
	Pointer jsondoc.Pointer
	// Focus gives it the keyboard.
	Focus bool
	// KeepTab leaves the tabs as they are. Otherwise a stage opens Waves.
	KeepTab bool
}

const mostRecent = 20

// File returns the selected file, which may be gone, or no record.
func (s *Selection) File() string { return s.file }

// Record returns the selected record, or nil.
func (s *Selection) Record() *content.Record { return s.doc.Project().Record(s.file) }

// Several returns the records that are selected together, or nil if there are not several.
func (s *Selection) Several() []*content.Record {
	var records []*content.Record
	for _, file := range s.several {
		if r := s.doc.Project().Record(file); r != nil {
			records = append(records, r)
		}
	}
	if len(records) < 2 || !slices.Contains(s.several, s.file) {
		return nil
	}
	return records
}

// IsAmongSeveral reports whether a file was selected together with others.
func (s *Selection) IsAmongSeveral(file string) bool { return slices.Contains(s.several, file) }

// JustPicked reports whether nothing has been done since the record was picked, so that Delete can only mean it.
func (s *Selection) JustPicked() bool { return s.picked }

// Unpick says that the designer has turned to something else since then.
func (s *Selection) Unpick() { s.picked = false }

// Recent lists the ids of the records last selected, the latest first.
func (s *Selection) Recent() []string { return s.recent }

// Select is the designer's pick of a file, as a whole.
func (s *Selection) Select(file string) { s.selectAt(file, nil) }

func (s *Selection) selectAt(file string, part jsondoc.Pointer) {
	if file == s.file && s.several == nil {
		s.setPart(part)
		s.picked = true
		s.doc.Announce(Reselected)
		return
	}
	s.leave()
	hadPart := s.part != nil
	s.file, s.several, s.part, s.picked = file, nil, part, true
	if r := s.Record(); r != nil {
		s.recent = slices.Insert(slices.DeleteFunc(s.recent, func(id string) bool { return id == r.ID() }), 0, r.ID())
		s.recent = s.recent[:min(len(s.recent), mostRecent)]
	}
	s.doc.Announce(Selected)
	if hadPart || part != nil {
		s.doc.Announce(PartSelected)
	}
}

// Visit is Select for a file that the designer is led to, and has not picked.
func (s *Selection) Visit(file string) {
	s.Select(file)
	s.Unpick()
}

// SelectSeveral selects files together. The last is the one that the rest of the window follows.
func (s *Selection) SelectSeveral(files []string) {
	s.leave()
	s.setPart(nil)
	s.several, s.file, s.picked = files, files[len(files)-1], false
	s.doc.Announce(Selected)
}

func (s *Selection) leave() {
	s.doc.TakeTyping()
	s.doc.LeaveField()
}

// Preselect selects a file and announces nothing, for a caller that is about to announce Arranged.
func (s *Selection) Preselect(file string) { s.file, s.part = file, nil }

// Show selects a record, and has the inspector show one of its fields.
func (s *Selection) Show(target Target) {
	s.target = target
	var part jsondoc.Pointer
	if r := s.Record(); r != nil && target.File == s.file && form.Root(s.doc.Project(), r).At(target.Pointer).Pointer.Within(s.part) {
		part = s.part
	}
	s.selectAt(target.File, part)
	s.Unpick()
	s.doc.Announce(Revealed)
	s.target = Target{}
}

// Target returns the field that Show is showing, and is zero at any other time.
func (s *Selection) Target() Target { return s.target }

// Reveal shows a field. It leaves the keyboard where it is, and the tabs too:
// opening another would move the canvas under the pointer.
func (s *Selection) Reveal(file string, pointer jsondoc.Pointer) {
	s.Show(Target{File: file, Pointer: pointer, KeepTab: true})
}
