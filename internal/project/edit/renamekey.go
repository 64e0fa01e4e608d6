package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// RenameKey gives an entry of a map another key. So that nothing else changes,
// the levels and the records that build on the entry follow. So does all that
// names it, if it is a level, an animation or a path.
func (e *Edit) RenameKey(file string, pointer jsondoc.Pointer, key string) error {
	c, err := e.cell(file, pointer)
	switch {
	case err != nil || key == c.Key():
		return err
	case key == "":
		return fmt.Errorf("a %s needs a name", strings.ToLower(c.Field.Label))
	case c.Beneath.Exists():
		return fmt.Errorf("%s comes from %s, so rename it there", c.Title, c.Source().Name())
	}
	if thing, named := usage.At(c); named && len(pointer) == 2 && thing.Kind.Map() == pointer[0] {
		return e.Rename(thing, key)
	}
	noHeir := func(p content.Problem) bool {
		folder, _, _ := strings.Cut(p.File, "/")
		return !slices.Contains(content.Kinds(), content.Kind(folder)) || content.Kind(folder).Schema() != c.Record.Kind().Schema()
	}
	if err := refuseFor(slices.DeleteFunc(c.Project.Unread(), noHeir)); err != nil {
		return err
	}
	for _, r := range c.Project.Records() {
		if !form.Descends(c.Project, r, c.Record) {
			continue
		}
		root := form.Root(c.Project, r)
		if root.At(pointer.Parent()).Value.Get(key).Exists() {
			return fmt.Errorf("%s already has a %s called %q", r.Name(), strings.ToLower(c.Field.Label), key)
		}
		for _, ref := range mentions(root, c) {
			if err := e.patch(r.File(), nil, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return retarget(doc, ref, key) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// mentions lists the places where a record's own file has an entry's key.
func mentions(root, entry form.Cell) []form.Reference {
	var found []form.Reference
	pointers := []jsondoc.Pointer{entry.Pointer}
	inPatch := entry.Pointer
	if inPatch[0] == "levels" && len(inPatch) > 2 {
		inPatch = inPatch[2:]
	}
	for level := range root.Written.Get("levels").Members() {
		// Another branch may have an entry of the same name that is its own.
		patched := root.At(jsondoc.Pointer{"levels", level}.Child(inPatch...))
		if patched.Beneath.Exists() && patched.Pointer.String() != entry.Pointer.String() {
			pointers = append(pointers, patched.Pointer)
		}
	}
	for _, pointer := range pointers {
		if root.Written.Get(pointer...).Exists() {
			found = append(found, form.Reference{Pointer: pointer, IsKey: true})
		}
	}
	return found
}

// retarget makes a reference give another name.
func retarget(doc *jsondoc.Doc, ref form.Reference, name string) (*jsondoc.Doc, error) {
	if ref.IsKey {
		return doc.Rename(ref.Pointer, name)
	}
	return set(doc, ref.Pointer, jsondoc.Quote(name))
}
