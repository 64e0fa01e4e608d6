package content

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/jsondoc"
)

// maxChain is the limit on a chain of extends.
const maxChain = 32

// A builder turns files into records, parents before children.
type builder struct {
	*Project
	// earlier holds the records of the project that this one is an edit of.
	earlier map[string]*Record
	// owner holds the file that each id means.
	owner map[key]string
}

func build(s source, earlier map[string]*Record) *Project {
	files := s.files
	p := &Project{
		source: s,
		byFile: make(map[string]*Record, len(files)),
		byID:   make(map[key]*Record, len(files)),
		linked: map[*Record][]Problem{},
	}
	b := builder{p, earlier, make(map[key]string, len(files))}
	p.settings = b.record(ProjectFile, nil)
	if format := newerFormat(files[ProjectFile]); format != nil {
		newer := *p.settings
		newer.problems = []Problem{atValue(format,
			"This project is in format %s, which is newer than this Towersmith reads (format %d). Update Towersmith to open it.", format.Text, Format)}
		p.settings, p.problems = &newer, newer.problems
		p.byFile[ProjectFile] = p.settings
		return p
	}
	paths := recordPaths(files)
	for _, path := range slices.Backward(paths) {
		b.owner[keyOf(kindOf(path), idOf(path))] = path
	}
	for _, path := range paths { // entities come before the stages that place them
		b.resolve(path)
		p.records = append(p.records, p.byFile[path])
	}
	p.checkIDs()
	p.checkReferences()
	p.checkSheets()
	for _, r := range p.byFile {
		p.problems = append(append(p.problems, r.problems...), p.linked[r]...)
	}
	for _, image := range s.images {
		p.problems = append(p.problems, image.problems...)
	}
	for _, recording := range s.recordings {
		p.problems = append(p.problems, recording.problems...)
	}
	p.problems = tidy(append(p.problems, s.unread...))
	return p
}

func newerFormat(f *file) *jsondoc.Node {
	if format := f.doc.Root.Get("format"); format.Is(jsondoc.Number) && format.Num > Format {
		return format
	}
	return nil
}

func idOf(file string) string { return strings.TrimSuffix(path.Base(file), ".json") }

func recordPaths(files map[string]*file) []string {
	type entry struct {
		kind     int
		id, path string
	}
	entries := make([]entry, 0, len(files))
	for path := range files {
		if kind := slices.Index(Kinds(), kindOf(path)); kind >= 0 {
			entries = append(entries, entry{kind, idOf(path), path})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.kind-b.kind, cmp.Compare(a.id, b.id), cmp.Compare(a.path, b.path))
	})
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.path
	}
	return paths
}

// parentNames returns the texts in a file's extends.
func parentNames(f *file) []*jsondoc.Node {
	extends := f.doc.Root.Get("extends")
	if extends.Is(jsondoc.String) {
		return []*jsondoc.Node{extends}
	}
	return slices.DeleteFunc(slices.Clone(extends.Items()), func(n *jsondoc.Node) bool { return !n.Is(jsondoc.String) })
}

// resolve builds a record and all above it. It keeps its own stack, since a
// chain of files may be of any length.
func (b builder) resolve(start string) {
	type frame struct {
		path    string
		parents []*jsondoc.Node // those still to visit
		circles []Problem
	}
	if b.byFile[start] != nil {
		return
	}
	stack := []frame{{path: start, parents: parentNames(b.files[start])}}
	open := map[string]int{start: 0}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if len(top.parents) == 0 {
			b.record(top.path, top.circles)
			delete(open, top.path)
			stack = stack[:len(stack)-1]
			continue
		}
		name := top.parents[0]
		top.parents = top.parents[1:]
		path, known := b.owner[keyOf(kindOf(top.path), name.Text)]
		if at, circular := open[path]; circular {
			ids := []string{idOf(top.path)}
			for _, f := range stack[at:min(len(stack), at+maxChain)] {
				ids = append(ids, idOf(f.path))
			}
			top.circles = append(top.circles, atValue(name, "A record can't be based on itself, but here %s.", strings.Join(ids, " extends ")))
		} else if known && b.byFile[path] == nil {
			open[path] = len(stack)
			stack = append(stack, frame{path: path, parents: parentNames(b.files[path])})
		}
	}
}

// record builds one record, or reuses the earlier one. Its parents are built,
// but for those that circles complain of.
func (b builder) record(path string, circles []Problem) *Record {
	r := b.earlier[path]
	changed := func(n need) bool { return n.record == nil || b.byID[n.key] != n.record }
	if r == nil || r.file != b.files[path] || slices.ContainsFunc(r.needs, changed) {
		r = &Record{kind: cmp.Or(kindOf(path), Settings), id: idOf(path), file: b.files[path], problems: circles}
		b.inherit(r)
		b.check(r)
	}
	b.byFile[path] = r
	if k := keyOf(r.kind, r.id); b.owner[k] == path {
		b.byID[k] = r
	}
	return r
}

// need looks up a record that r is built from.
func (b builder) need(r *Record, kind Kind, id string) *Record {
	k := keyOf(kind, id)
	r.needs = append(r.needs, need{k, b.byID[k]})
	return b.byID[k]
}
