package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A Renaming is one change of a name. It can be made to another version of the project too.
type Renaming struct {
	usage.Thing
	// Holder is set for a key that RenameKey has changed. It is that key's map, in the Thing's File.
	Holder jsondoc.Pointer
	To     string
}

// Reverse returns what takes a renaming back, or nil for nil.
func (r *Renaming) Reverse() *Renaming {
	if r == nil {
		return nil
	}
	return &Renaming{r.Called(r.To), r.Holder, r.Name}
}

// Apply makes the change to a version of the project, unless that doesn't have the thing. It fails if the new name is taken there.
func (r *Renaming) Apply(project *content.Project) (*content.Project, error) {
	return Preview(project, func(e *Edit) error {
		if r.Holder != nil {
			if c, _ := e.cell(r.File, r.Holder.Child(r.Name)); c.Value.Exists() {
				return e.renameKey(c, r.To)
			}
		} else if index := usage.NewIndex(project); index.Has(r.Thing) && r.To != r.Name {
			if _, err := index.NewName(r.Thing, r.To); err != nil {
				return err
			}
			return e.rename(index, r.Thing, r.To)
		}
		return nil
	})
}

// Rename gives a thing another name, in its own file and in all that use it, and
// changes no other byte. But groups that walked a path because it was called
// "main" now say which they walk, and project.json keeps a stage's or a card's first id.
// It is refused while any file that may hold the name can't be read.
func (e *Edit) Rename(t usage.Thing, typed string) error {
	before := e.Project()
	index := usage.NewIndex(before)
	name, err := index.NewName(t, typed)
	if err != nil || name == t.Name {
		return err
	}
	if err := CheckReadable(before); err != nil {
		return err
	}
	// A record's new id may be what a broken heir was asking for, and so bring other errors to light.
	if err := e.rename(index, t, name); err != nil || t.Kind == usage.Record || errorCount(e.Project()) <= errorCount(before) {
		return err
	}
	added := AddedErrors(before.Problems(), e.project.Problems())[0]
	return fmt.Errorf("that would break %s: %s", added.File, added.Message)
}

func (e *Edit) rename(index *usage.Index, t usage.Thing, name string) error {
	before, uses := index.Project(), index.Uses(t)
	e.Renamed = &Renaming{Thing: t, To: name}
	texts, err := redirect(before, uses, name, false)
	if err != nil {
		return err
	}
	if t.Kind.IsFile() {
		text, err := wholeText(before, t.File)
		if err != nil {
			return fmt.Errorf("%w, so it can't be renamed here", err)
		}
		if own, namesItself := texts[t.File]; namesItself {
			text = own
		}
		texts[t.File], texts[t.Called(name).File] = nil, text
	}
	e.PutAll(texts)
	if err := e.keepGroupsOn(name, uses); err != nil || t.Kind != usage.Record {
		return err
	}
	return e.keepFirstIDs(before, before.Record(t.File), name)
}

// CheckReadable says why nothing in a project can be renamed for now, or returns nil.
func CheckReadable(project *content.Project) error { return refuseFor(project.Unread()) }

func refuseFor(unread []content.Problem) error {
	if len(unread) == 0 {
		return nil
	}
	return fmt.Errorf("%s can't be read, and may hold the name. Mend it first: %s", unread[0].File, unread[0])
}

func errorCount(project *content.Project) int { return len(AddedErrors(nil, project.Problems())) }

// wholeText returns a file's bytes, if the project has them all.
func wholeText(project *content.Project, file string) ([]byte, error) {
	limit := jsondoc.MaxBytes
	if content.IsImage(file) || content.IsAtlas(file) {
		limit = content.MaxImageBytes
	} else if content.IsRecording(file) {
		limit = clip.MaxBytes
	}
	text := project.Text(file)
	if text == nil || len(text) > limit {
		return nil, fmt.Errorf("%s could not be read", file)
	}
	return text, nil
}

// redirect returns the texts of the files in which uses give another name.
func redirect(project *content.Project, uses []usage.Use, name string, merge bool) (map[string][]byte, error) {
	texts := map[string][]byte{}
	for r, own := range byRecord(uses) {
		doc, err := respelled(project, r, own, func(usage.Use) string { return name }, merge)
		if err != nil {
			return nil, err
		}
		texts[r.File()] = doc.Bytes()
	}
	return texts, nil
}

// respelled returns a record's text with other names in some of its uses. Where a map
// or a list of names has the new one already, merge drops the use; a rename can't.
func respelled(project *content.Project, r *content.Record, uses []usage.Use, name func(usage.Use) string, merge bool) (*jsondoc.Doc, error) {
	doc := jsondoc.Parse(r.File(), project.Text(r.File()))
	var dropped []jsondoc.Pointer
	var changes []jsondoc.StringChange
	for _, inText := range usage.ByText(uses) {
		u := inText[0]
		spelling, holder := usage.Respell(inText, name), doc.Root.At(u.Pointer.Parent())
		doubled := u.IsKey && holder.Get(spelling) != nil
		switch {
		case u.Implied || slices.ContainsFunc(dropped, u.Pointer.Within):
		case doubled && !merge:
			return nil, fmt.Errorf("%s already has %q in %s. Take one of the two out first", r.Name(), spelling, usage.Use{Record: r, Pointer: u.Pointer.Parent()}.Where(project))
		case merge && (doubled || u.To == "" || u.InSet && slices.ContainsFunc(holder.Items(), func(n *jsondoc.Node) bool { return n.Str() == spelling })):
			dropped = append(dropped, u.Pointer)
		default:
			changes = append(changes, jsondoc.StringChange{Pointer: u.Pointer, IsKey: u.IsKey, Text: spelling})
		}
	}
	doc, err := removeAll(doc, dropped)
	if err == nil {
		doc, err = doc.ReplaceStrings(changes)
	}
	if err != nil {
		return nil, fmt.Errorf("can't change %s: %w", r.File(), err)
	}
	return doc, nil
}

func byRecord(uses []usage.Use) map[*content.Record][]usage.Use {
	grouped := map[*content.Record][]usage.Use{}
	for _, u := range uses {
		grouped[u.Record] = append(grouped[u.Record], u)
	}
	return grouped
}

// removeAll takes out values whose pointers are in written order.
func removeAll(doc *jsondoc.Doc, pointers []jsondoc.Pointer) (*jsondoc.Doc, error) {
	for _, pointer := range slices.Backward(pointers) {
		var err error
		if doc, err = doc.Remove(pointer); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

// keepGroupsOn names a path in the groups that took a stage's default one, if that is now another or none.
func (e *Edit) keepGroupsOn(path string, uses []usage.Use) error {
	var own, inherited []string // a stage that inherits its waves may then need nothing
	for _, u := range uses {
		if u.Implied && u.Record.Written().Get("waves").Exists() {
			own = append(own, u.Record.File())
		} else if u.Implied {
			inherited = append(inherited, u.Record.File())
		}
	}
	for _, file := range slices.Compact(append(own, inherited...)) {
		stage := e.Project().Record(file)
		groups := usage.Pathless(stage)
		if len(groups) == 0 || usage.DefaultPath(stage) == path {
			continue
		}
		err := e.patch(file, groups[0], func(doc *jsondoc.Doc) (_ *jsondoc.Doc, err error) {
			for i := 0; i < len(groups) && err == nil; i++ {
				doc, err = set(doc, groups[i], jsondoc.Quote(path))
			}
			return doc, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// RenameKey gives an entry of a map another key. So that nothing else changes,
// the levels, the records and the placed entities that build on the entry follow. So does all that
// names it, if it is a level, an animation, a path or a component's field.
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
	return e.renameKey(c, key)
}

func (e *Edit) renameKey(c form.Cell, key string) error {
	e.Renamed = &Renaming{usage.Thing{File: c.Record.File(), Name: c.Key()}, c.Pointer.Parent(), key}
	for _, r := range c.Project.Records() {
		root, pointers := form.Root(c.Project, r), placedMentions(r, c)
		if form.Descends(c.Project, r, c.Record) {
			if root.At(c.Pointer.Parent()).Value.Get(key).Exists() {
				return fmt.Errorf("%s already has a %s called %q", r.Name(), strings.ToLower(c.Field.Label), key)
			}
			pointers = mentions(root, c)
		}
		for _, pointer := range pointers {
			if err := e.patch(r.File(), nil, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Rename(pointer, key) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// placedMentions lists the places where a stage overrides an entity's entry, for one that it places.
func placedMentions(stage *content.Record, entry form.Cell) (found []jsondoc.Pointer) {
	for i, placed := range stage.Written().Get("placed").Items() {
		if entry.Pointer[0] != "components" || !placed.Get(entry.Pointer...).Exists() {
			continue
		}
		if entity := entry.Project.Lookup(content.Towers, placed.Get("entity").Text()); entity != nil && form.Descends(entry.Project, entity, entry.Record) {
			found = append(found, jsondoc.Pointer{"placed", strconv.Itoa(i)}.Child(entry.Pointer...))
		}
	}
	return found
}

// mentions lists the places where a record's own file has an entry's key.
func mentions(root, entry form.Cell) []jsondoc.Pointer {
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
	return slices.DeleteFunc(pointers, func(pointer jsondoc.Pointer) bool { return !root.Written.Get(pointer...).Exists() })
}
