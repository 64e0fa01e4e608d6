package content

import (
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/teamschema"
)

// The limits on extends: a chain of records, and one record's list.
const (
	maxChain   = 32
	maxParents = 256
)

// A builder turns files into records, parents before children.
type builder struct {
	*Project
	// earlier is the project that this one is an edit of, or an empty one.
	earlier *Project
	// waiting holds the file that each id means, until its record is built.
	waiting map[key]*file
}

// build makes a project of all its files, whose map it keeps. Given an earlier
// project with the same schemas, it reuses the records that are as they were.
func build(s source, earlier *Project) *Project {
	if earlier == nil || earlier.schemas != s.schemas {
		earlier = &Project{}
	}
	p := &Project{source: s}
	b := builder{p, earlier, make(map[key]*file, len(s.files))}
	p.settings = b.record(s.files[ProjectFile], nil)
	if format := newerFormat(p.settings.file); format != nil {
		newer := *p.settings
		newer.problems = []Problem{atValue(format,
			"This project is in format %s, which is newer than this Towersmith reads (format %d). Update Towersmith to open it.", format.Text, Format)}
		p.settings, p.problems = &newer, newer.problems
		p.byFile.set(ProjectFile, p.settings)
		return p
	}
	slots := make([]slot, 0, len(s.files))
	p.files = map[string]*file{}
	for path, f := range s.files {
		if kindOf(path) != "" || IsSchema(path) && teamschema.Gives(f.doc) {
			slots = append(slots, slotOf(path))
		} else {
			p.files[path] = f
		}
	}
	slices.SortFunc(slots, slot.compare)
	for _, at := range slices.Backward(slots) {
		b.waiting[keyOf(allKinds[at.kind], at.id)] = s.files[at.path]
	}
	all, revisions := []*Record{p.settings}, []revision{{is: p.settings}}
	for _, at := range slots { // entities come before the stages that place them
		if p.byFile.get(at.path) == nil {
			b.resolve(s.files[at.path])
		}
		r := p.byFile.get(at.path)
		all, revisions = append(all, r), append(revisions, revision{is: r})
	}
	p.records = all[1:]
	p.reindexUsers(revisions)
	p.recountWords(revisions)
	linker{p, earlier.hints}.link(all)
	b.checkClashes()
	b.gatherProblems(all)
	return p
}

func newerFormat(f *file) *jsondoc.Node {
	if format := f.doc.Root.Get("format"); format.Is(jsondoc.Number) && format.Num > Format {
		return format
	}
	return nil
}

func idOf(file string) string { return strings.TrimSuffix(path.Base(file), ".json") }

// parentNames returns the texts in a file's extends, or none if it is past the limit.
func parentNames(f *file) []*jsondoc.Node {
	extends := f.doc.Root.Get("extends")
	if IsSchema(f.doc.Name) {
		return nil
	}
	if extends.Is(jsondoc.String) {
		return []*jsondoc.Node{extends}
	} else if len(extends.Items()) > maxParents {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(extends.Items()), func(n *jsondoc.Node) bool { return !n.Is(jsondoc.String) })
}

// resolve builds a record and all above it that are waiting. It keeps its own
// stack, since a chain of files may be of any length.
func (b builder) resolve(start *file) {
	type frame struct {
		file    *file
		parents []*jsondoc.Node // those still to visit
		circles []Problem
	}
	if r := b.byFile.get(start.doc.Name); r != nil && b.waiting[r.key] != start {
		return
	}
	stack := []frame{{file: start, parents: parentNames(start)}}
	open := map[*file]int{start: 0}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if len(top.parents) == 0 {
			b.record(top.file, top.circles)
			stack = stack[:len(stack)-1]
			continue
		}
		name := top.parents[0]
		top.parents = top.parents[1:]
		parent := b.waiting[keyOf(kindOf(top.file.doc.Name), name.Text)]
		if at, circular := open[parent]; circular {
			ids := []string{idOf(top.file.doc.Name)}
			for _, f := range stack[at:min(len(stack), at+maxChain)] {
				ids = append(ids, idOf(f.file.doc.Name))
			}
			top.circles = append(top.circles, atValue(name, "A record can't be based on itself, but here %s.", strings.Join(ids, " extends ")))
			b.needsFullBuild = true
		} else if parent != nil {
			open[parent] = len(stack)
			stack = append(stack, frame{file: parent, parents: parentNames(parent)})
		}
	}
}

// record builds one record, or reuses the earlier one. Its parents are already built, except those that
// would close a circle, which circles reports.
func (b builder) record(f *file, circles []Problem) *Record {
	path := f.doc.Name
	r := b.earlier.byFile.get(path)
	changed := func(n dependency) bool { return n.record == nil || b.byID.get(n.key) != n.record }
	if r == nil || r.file != f || slices.ContainsFunc(r.dependencies, changed) {
		r = &Record{kind: Settings, slot: slotOf(path), file: f, problems: circles}
		if r.slot.kind >= 0 {
			r.kind = allKinds[r.slot.kind]
		}
		r.id, r.key = r.slot.id, keyOf(r.kind, r.slot.id)
		b.inherit(r)
		b.check(r)
		r.listMentions()
	}
	b.byFile.set(path, r)
	if b.waiting[r.key] == f {
		delete(b.waiting, r.key)
		b.byID.set(r.key, r)
	}
	return r
}

// dependOn looks up a record that r is built from, and notes the dependency.
func (b builder) dependOn(r *Record, kind Kind, id string) *Record {
	n := dependency{key: keyOf(kind, id)}
	n.record = b.byID.get(n.key)
	if !slices.Contains(r.dependencies[max(len(r.dependencies)-16, 0):], n) { // a stage may place thousands of a few
		r.dependencies = append(r.dependencies, n)
	}
	return n.record
}
