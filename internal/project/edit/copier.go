package edit

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/synth"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// BringComponent copies a designer's component from another project, with all that it needs, and returns its
// id here. What this project has already is used again, and what would clash gets a number after its name.
func (e *Edit) BringComponent(from *content.Project, component *content.Record) (id string, err error) {
	c := newCopier(from, e.Project(), component)
	return c.name(usage.Of(component)), c.copy(e)
}

// CopyComponent is BringComponent as a command, whose file is the component's.
func CopyComponent(project, from *content.Project, component *content.Record) Command {
	c := newCopier(from, project, component)
	return Command{Label: "Import " + component.Name(), File: c.file(usage.Of(component)), Do: c.copy}
}

// A copier works out the names that records, art and named values get in another project.
type copier struct {
	from, into *content.Project
	// things holds each after those that it needs, unless they need each other.
	things []usage.Thing
	// tries counts the names that each has tried: "slime", then "slime-2".
	tries map[usage.Thing]int
	uses  map[usage.Thing][]usage.Use
	// carrier, if set, is a record that is not copied itself, but only what it needs.
	carrier usage.Thing
	// keeps says that both are one project, so that what it has under a name is the thing itself, however that has been edited.
	keeps bool
}

func newCopier(from, into *content.Project, records ...*content.Record) *copier {
	c := &copier{from: from, into: into, tries: map[usage.Thing]int{}, uses: map[usage.Thing][]usage.Use{}}
	for _, r := range records {
		c.gather(usage.Of(r))
	}
	c.assignNames()
	return c
}

// carry gathers what a record needs.
func (c *copier) carry(carrier *content.Record) {
	c.carrier, c.tries, c.uses = usage.Of(carrier), map[usage.Thing]int{}, map[usage.Thing][]usage.Use{}
	c.gather(c.carrier)
	c.things = c.things[:len(c.things)-1]
}

func (c *copier) gather(t usage.Thing) {
	if c.tries[t] > 0 || !t.Kind.IsFile() && (t.Kind != usage.Value || !valueOf(c.from, t.Name).Exists()) {
		return
	}
	c.tries[t] = 1
	if c.keeps && t != c.carrier && c.isThere(t) {
		return
	}
	if t.Kind == usage.Record {
		c.uses[t] = usage.In(c.from, c.from.Record(t.File))
	}
	for _, u := range c.uses[t] {
		c.gather(u.Thing)
	}
	c.things = append(c.things, t)
}

func (c *copier) isThere(t usage.Thing) bool {
	if t.Kind == usage.Value {
		return valueOf(c.into, c.name(t)).Exists()
	}
	return c.find(c.into, t) != ""
}

func valueOf(project *content.Project, name string) content.Value {
	return project.Settings().Value().Get("values", name)
}

func (c *copier) name(t usage.Thing) string {
	number := "-" + strconv.Itoa(c.tries[t])
	switch {
	case c.tries[t] <= 1:
		return t.Name
	case t.Kind == usage.Record:
		return Slug(t.Name, "copy") + number // its id may be one that no number would mend
	case t.Kind == usage.Value:
		return t.Name + number
	case t.Kind == usage.Image && isFrame(t.Name): // its name is its animation's too
		return "copy" + number + "/" + t.Name
	default: // and here it may be a folder's name that clashes
		return strings.TrimSuffix(path.Base(t.Name), path.Ext(t.Name)) + number + path.Ext(t.Name)
	}
}

// find returns the file that has a thing's new name in a project, or "".
func (c *copier) find(project *content.Project, t usage.Thing) string {
	if t.Kind == usage.Record {
		if r := project.Lookup(c.from.Record(t.File).Kind(), c.name(t)); r != nil {
			return r.File()
		}
	} else if file := t.Called(c.name(t)).File; project.Text(file) != nil {
		return file
	}
	return ""
}

func (c *copier) file(t usage.Thing) string {
	switch there := c.find(c.into, t); {
	case there != "":
		return there
	case t.Kind == usage.Record:
		return path.Join(string(c.from.Record(t.File).Kind()), c.name(t)+".json")
	default:
		return t.Called(c.name(t)).File
	}
}

// assignNames moves each thing on to a name that is free, or that holds its copy.
// Plain differences go first: until those are settled, references can't be compared.
func (c *copier) assignNames() {
	for {
		i := slices.IndexFunc(c.things, func(t usage.Thing) bool { return !c.fits(t, false) })
		if i < 0 {
			i = slices.IndexFunc(c.things, func(t usage.Thing) bool { return !c.fits(t, true) })
		}
		if i < 0 {
			return
		}
		c.tries[c.things[i]]++
	}
}

func (c *copier) fits(t usage.Thing, withReferences bool) bool {
	name := c.name(t)
	if c.tries[t] > 1 && slices.ContainsFunc(c.things, func(other usage.Thing) bool {
		return other != t && c.space(other) == c.space(t) && (strings.EqualFold(other.Name, name) || strings.EqualFold(c.name(other), name))
	}) {
		return false
	}
	if t.Kind == usage.Value {
		there := valueOf(c.into, name)
		return !there.Exists() || jsondoc.Same(there.String(), valueOf(c.from, t.Name).String())
	}
	switch there := c.find(c.into, t); {
	case there == "":
		return c.isFree(t, name)
	case t.Kind == usage.Record:
		return c.isCopy(t, c.into.Record(there), withReferences)
	default:
		return bytes.Equal(c.into.Text(there), c.from.Text(t.File))
	}
}

// space is the same for things that can't share a name.
func (c *copier) space(t usage.Thing) string {
	if t.Kind == usage.Record {
		return string(c.from.Record(t.File).Kind().Schema())
	}
	return string(t.Kind)
}

func (c *copier) isFree(t usage.Thing, name string) bool {
	// A sound that has a built-in one's name would take its place all over the project.
	if strings.HasPrefix(t.File, usage.Recording.Folder()+"/") && slices.Contains(synth.Builtins(), strings.TrimSuffix(name, path.Ext(name))) {
		return false
	}
	if t.Kind == usage.Record {
		return c.into.CheckID(c.from.Record(t.File).Kind(), name) == nil
	}
	return usage.CheckFileName(c.into, t.Kind, name, "") == nil
}

func (c *copier) isCopy(t usage.Thing, there *content.Record, withReferences bool) bool {
	doc, err := c.rewritten(t)
	if err != nil || there.Kind() != c.from.Record(t.File).Kind() || !there.Written().IsObject() {
		return false
	}
	had, err := jsondoc.Parse(there.File(), c.into.Text(there.File())).Remove(jsondoc.Pointer{"custom"})
	if err != nil {
		return false
	}
	copied, present := jsondoc.Compact(doc.Root), jsondoc.Compact(had.Root)
	return jsondoc.Same(copied, present) || !withReferences && idNumber.ReplaceAllString(copied, "") == idNumber.ReplaceAllString(present, "")
}

// idNumber is all that a reference in an earlier copy can differ by. In a formula, a numbered name is in quotes.
var idNumber = regexp.MustCompile(`-\d+|\\"`)

// rewritten returns a record's text as it must be among the other copies.
func (c *copier) rewritten(t usage.Thing) (*jsondoc.Doc, error) {
	r := c.from.Record(t.File)
	if !r.Written().IsObject() {
		return nil, fmt.Errorf("%s must be mended first", r.File())
	}
	renamed := slices.DeleteFunc(slices.Clone(c.uses[t]), func(u usage.Use) bool { return c.tries[u.Thing] <= 1 })
	doc, err := respelled(c.from, r, renamed, func(u usage.Use) string { return c.name(u.Thing) }, false)
	if err == nil {
		doc, err = doc.Remove(jsondoc.Pointer{"custom"})
	}
	if err == nil && c.tries[t] > 1 { // two of one name couldn't be told apart in a picker
		doc, err = set(doc, NamePointer(r), jsondoc.Quote(r.Name()+" "+strconv.Itoa(c.tries[t])))
	}
	return doc, err
}

// copy puts in all that the project doesn't have yet.
func (c *copier) copy(e *Edit) error {
	for _, t := range c.things {
		var err error
		switch {
		case c.isThere(t):
		case t.Kind == usage.Value:
			err = e.Set(content.ProjectFile, jsondoc.Pointer{"values", c.name(t)}, valueOf(c.from, t.Name).String())
		default:
			err = c.copyFile(e, t)
		}
		if err != nil {
			return fmt.Errorf("%s can't be copied: %w", t.Title(c.from), err)
		}
	}
	for _, file := range c.teamSchemas() {
		if c.into.CheckID(content.Components, strings.Split(path.Base(file), ".")[0]) == nil { // or else the project's own has to do
			e.Put(file, c.from.Text(file))
		}
	}
	return nil
}

// teamSchemas lists the schemas that are no records, and that the copies need. Another
// schema may name one in a $ref, so each is tried for whether anything breaks without it.
func (c *copier) teamSchemas() []string {
	neededBy := map[string][]string{}
	for _, file := range c.from.SchemaFiles() {
		if c.from.Record(file) == nil {
			for _, problem := range AddedErrors(c.from.Problems(), c.from.With(map[string][]byte{file: nil}).Problems()) {
				neededBy[problem.File] = append(neededBy[problem.File], file)
			}
		}
	}
	files := xslices.Reachable(xslices.Map(append(slices.Clip(c.things), c.carrier), func(t usage.Thing) string { return t.File }), func(file string) []string { return neededBy[file] })
	return slices.DeleteFunc(files, func(file string) bool { return !content.IsSchema(file) || c.from.Record(file) != nil })
}

func (c *copier) copyFile(e *Edit, t usage.Thing) error {
	text, err := wholeText(c.from, t.File)
	if err == nil && t.Kind == usage.Record {
		var doc *jsondoc.Doc
		if doc, err = c.rewritten(t); err == nil {
			text = doc.Bytes()
		}
	}
	if err == nil {
		e.Put(c.file(t), text)
	}
	return err
}
