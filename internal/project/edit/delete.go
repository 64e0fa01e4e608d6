package edit

import (
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// Delete removes a thing, and makes all that used it use a replacement: one of its
// usage.Index.Replacements. With "", they go on naming it, and each gets a problem.
// Deleting a tag, a family, a component or one of its fields takes it off all that have it, and takes out its modifiers.
func (e *Edit) Delete(t usage.Thing, replacement string) error {
	project := e.Project()
	index := usage.NewIndex(project)
	switch {
	case !index.Has(t):
		return fmt.Errorf("there is no %s %q", t.Kind, t.Name)
	case !t.Kind.CanDelete():
		return fmt.Errorf("a %s is removed where it is written", t.Kind)
	case t.Kind.Map() != "" && project.Record(t.File).Inherited().Get(t.Kind.Map(), t.Name).Exists():
		from := project.Record(t.File).Inherited().Get(t.Kind.Map(), t.Name).Place().File
		return fmt.Errorf("%s comes from %s, so delete it there", t.Title(project), project.Record(from).Name())
	case replacement != "" && !slices.Contains(index.Replacements(t), replacement):
		return fmt.Errorf("%q can't take the place of %s", replacement, t.Title(project))
	}
	if _, err := wholeText(project, t.File); err != nil && t.Kind.IsFile() {
		return fmt.Errorf("%w, so undo could not bring it back. Delete it outside the editor", err)
	}
	if unmatched := unmatchedFields(index, t, replacement); len(unmatched) > 0 {
		if err := e.removeKeys(unmatched); err != nil {
			return err
		}
		project = e.Project()
		index = usage.NewIndex(project)
	}
	if t.Kind.IsFile() {
		e.Put(t.File, nil)
	}
	uses := index.AffectedByDelete(t)
	if replacement == "" {
		return e.removeKeys(slices.DeleteFunc(uses, func(u usage.Use) bool { return !goesWithIt(u) }))
	}
	texts, err := redirect(project, uses, replacement, true)
	if err != nil {
		return err
	}
	e.PutAll(texts)
	return e.keepGroupsOn(replacement, uses)
}

// goesWithIt reports whether a use means nothing once its thing is gone: it gives that, or is a modifier of a component's field.
func goesWithIt(u usage.Use) bool {
	return u.Defines || u.IsKey && u.Pointer.Parent().Last() == "modifiers" && (u.To == schema.RefComponent || u.To == schema.RefField)
}

// unmatchedFields returns where entities set those fields of a component that its replacement doesn't have.
func unmatchedFields(index *usage.Index, t usage.Thing, replacement string) (uses []usage.Use) {
	project := index.Project()
	r, other := project.Record(t.File), project.Lookup(content.Components, replacement)
	if t.Kind != usage.Record || r.Kind() != content.Components || other == nil {
		return nil
	}
	for name := range r.Written().Get(usage.Field.Map()).Members() {
		if !other.Written().Get(usage.Field.Map(), name).Exists() {
			uses = append(uses, index.Users(usage.Thing{Kind: usage.Field, File: t.File, Name: name})...)
		}
	}
	return slices.DeleteFunc(uses, func(u usage.Use) bool { return !goesWithIt(u) || u.Record == r })
}

func (e *Edit) removeKeys(uses []usage.Use) error {
	for r, own := range byRecord(uses) {
		pointers := xslices.Map(own, func(u usage.Use) jsondoc.Pointer { return u.Pointer })
		doc, err := removeAll(jsondoc.Parse(r.File(), e.project.Text(r.File())), pointers)
		if err != nil {
			return err
		}
		e.Put(r.File(), doc.Bytes())
	}
	return nil
}
