package edit

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// keepOverrides makes a change to some cells of one record. Each override of a step in or around them
// stays with its step, or goes with it: in the record's levels and states, in its heirs, and where it is placed.
func (e *Edit) keepOverrides(m move, change func() error, cells ...form.Cell) error {
	if e.keeping {
		return change()
	}
	for _, c := range cells {
		m.changed = append(m.changed, stepListsAt(c)...)
	}
	e.keeping = true
	err := change()
	e.keeping = false
	if err != nil || len(m.changed) == 0 {
		return err
	}
	m.result = e.Project()
	for _, c := range overridesOf(m.changed...) {
		if err := e.keep(&m, overlayAt(c.Project, c.Record.File(), c.Pointer)); err != nil {
			return err
		}
	}
	return e.checkPlaced(m.changed)
}

// checkPlaced refuses a change after which a placed entity's levels miss their steps. A stage has no place to set that right.
func (e *Edit) checkPlaced(changed []form.Cell) error {
	was := changed[0].Project
	for _, stage := range buildersOn(was, changed[0].Record) {
		for i := range stage.Written().Get("placed").Items() {
			for _, list := range changed {
				at := jsondoc.Pointer{"placed", strconv.Itoa(i)}.Child(list.Pointer[max(slices.Index(list.Pointer, "components"), 0):]...)
				if entity := levelMissesAt(e.Project(), stage.File(), at); entity != nil && levelMissesAt(was, stage.File(), at) == nil {
					return fmt.Errorf("a level of %s would change the wrong step of the one that is placed in %s. Place a variant of %[1]s there, and change the steps in that",
						entity.Name(), stage.Name())
				}
			}
		}
	}
	return nil
}

// levelMissesAt returns the entity of a placed one's list, if a level's keys mean other steps there than in the entity itself.
func levelMissesAt(project *content.Project, stage string, at jsondoc.Pointer) *content.Record {
	r := project.Record(stage)
	if !r.Written().Get(at...).Exists() {
		return nil
	}
	list, entity := form.Root(project, r).At(at), project.Lookup(content.Towers, r.Written().Get(at[0], at[1], "entity").Text())
	if entity == nil || !list.Beneath.IsList() || !list.Value.IsList() {
		return nil
	}
	for _, level := range entity.Value().Get("levels").Members() {
		for _, patch := range (overlay{Cell: list, inherited: level.Get(at[2:]...)}).patches() {
			aimed := content.Rekeyed(patch, (&move{anyCopy: true}).rekey(list.Field, patch, list.Beneath, list.Value, false).keys)
			if content.PatchedSteps(list.Field, list.Value, patch).String() != content.PatchedSteps(list.Field, list.Value, aimed).String() {
				return entity
			}
		}
	}
	return nil
}

// stepListsAt returns the outermost list of steps that a cell is in, or else those that are in it.
func stepListsAt(c form.Cell) []form.Cell {
	outer := form.Root(c.Project, c.Record)
	for _, key := range c.Pointer {
		if !content.HoldsSteps(outer.Field) {
			outer = outer.Child(key)
		}
	}
	return stepListsIn(outer)
}

func stepListsIn(c form.Cell) (lists []form.Cell) {
	if content.HoldsSteps(c.Field) {
		return []form.Cell{c}
	}
	for key := range c.Value.Members() {
		lists = append(lists, stepListsIn(c.Child(key))...)
	}
	return lists
}

// overridesOf lists the objects that may be laid over some cells of one record, in each record that
// writes or inherits them, and each after those that it may stand on.
func overridesOf(cells ...form.Cell) (found []form.Cell) {
	project := cells[0].Project
	ranks := map[string][]int{}
	for _, c := range cells {
		ranks[placeOf(c)] = []int{}
	}
	for _, r := range buildersOn(project, cells[0].Record) {
		for _, c := range cells {
			pointers := slices.Concat(objectsUnder(c.Key(), r.Written(), nil), objectsUnder(c.Key(), r.Inherited().Get("levels"), jsondoc.Pointer{"levels"}))
			for at, components := range versionsOf(r) { // a state's patch lands on each
				pointers = append(pointers, objectsUnder(c.Key(), components.Get("while"), at.Child("while"))...)
			}
			for _, pointer := range append(pointers, c.Pointer) { // the change may be the first that an heir inherits there
				other := form.Root(project, r).At(pointer)
				if other.Field != nil && other.Field.Type == c.Field.Type && ranks[placeOf(other)] == nil {
					found, ranks[placeOf(other)] = append(found, other), rankOf(other)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b form.Cell) int { return slices.Compare(ranks[placeOf(a)], ranks[placeOf(b)]) })
	return found
}

// buildersOn returns a record, its heirs, and the stages that use any of those that are entities.
func buildersOn(project *content.Project, first *content.Record) []*content.Record {
	return xslices.Reachable([]*content.Record{first}, func(r *content.Record) []*content.Record {
		return slices.DeleteFunc(project.UsedBy(r), func(user *content.Record) bool {
			return !slices.Contains(project.Parents(user), r) && (user.Kind() != content.Stages || !r.Kind().IsEntity())
		})
	})
}

// versionsOf yields an entity's components, and those at each level; or those of each entity that a stage places and changes.
func versionsOf(r *content.Record) iter.Seq2[jsondoc.Pointer, content.Value] {
	return func(yield func(jsondoc.Pointer, content.Value) bool) {
		more := yield(jsondoc.Pointer{"components"}, r.Value().Get("components"))
		for key := range r.Value().Get("levels").Members() {
			more = more && yield(jsondoc.Pointer{"levels", key, "components"}, r.AtLevel(key))
		}
		for i := range r.Written().Get("placed").Items() {
			more = more && yield(jsondoc.Pointer{"placed", strconv.Itoa(i), "components"}, r.Placed(i))
		}
	}
}

func placeOf(c form.Cell) string { return c.Record.File() + c.Pointer.String() }

// rankOf puts entities before stages, parents before heirs, each level after those before it, and states after what they are in.
func rankOf(c form.Cell) []int {
	rank := []int{0, len(form.Ancestry(c.Project, c.Record)), 0, len(c.Pointer)}
	if c.Record.Kind() == content.Stages {
		rank[0] = 1
	}
	if levels := c.Record.Value().Get("levels"); c.Pointer[0] == "levels" {
		for key := c.Pointer[1]; key != "" && rank[2] <= levels.Len(); key = levels.Get(key, form.AfterKey).Text() {
			rank[2]++
		}
	}
	return rank
}

// objectsUnder finds the outermost objects that stand under a key.
func objectsUnder(key string, v content.Value, at jsondoc.Pointer) (found []jsondoc.Pointer) {
	if len(at) > 0 && at.Last() == key && v.IsObject() {
		return []jsondoc.Pointer{slices.Clone(at)}
	}
	for i, item := range v.Items() {
		if item.IsObject() {
			found = append(found, objectsUnder(key, item, append(at, strconv.Itoa(i)))...)
		}
	}
	for name, member := range v.Members() {
		found = append(found, objectsUnder(key, member, append(at, name))...)
	}
	return found
}

// An overlay is a list of steps in a record that may override some of them.
type overlay struct {
	form.Cell
	// In a level or a state, Beneath comes of the patch that the record inherits there, laid over base.
	base, inherited content.Value
}

func overlayAt(project *content.Project, file string, pointer jsondoc.Pointer) overlay {
	o, around := overlay{Cell: form.Root(project, project.Record(file))}, content.Value{}
	for _, key := range pointer {
		holder := o.Cell
		o = overlay{holder.Child(key), o.base.Get(key), o.inherited.Get(key)}
		if holder.IsLevel() {
			around = holder.ComponentsBefore()
		}
		if o.HoldsComponents() {
			o.base, o.inherited, around = around, holder.Beneath.Get(key), o.Value
		}
	}
	if o.Loose && o.base.IsList() { // a form doesn't see through a state's patch
		o.Beneath = content.PatchedSteps(o.Field, o.base, o.inherited)
	}
	return o
}

// patches lists the step patches that the record inherits, in the order in which they apply.
func (o overlay) patches() (all []content.Value) {
	for patch := o.inherited; content.IsStepPatch(o.Field, patch); patch = patch.Get(content.NextPatch) {
		all = append(all, content.Rekeyed(patch, map[string]string{"/" + content.NextPatch: ""}))
	}
	return all
}

// aimed returns an inherited patch with the keys that its steps, or their likes, have in a list of the heir's.
func (o overlay) aimed(patch, list content.Value) content.Value {
	home := overlayAt(o.Project, patch.Place().File, o.Pointer)
	if home.Field != o.Field || !home.Beneath.IsList() {
		return patch
	}
	return content.Rekeyed(patch, (&move{anyCopy: true}).rekey(o.Field, patch, home.Beneath, list, true).keys)
}

// corrections returns, as keys to drop, what the record writes only to aim its inherited patches. It returns
// false if it leaves any to land by their keys, as a file may that was written by hand.
func (o overlay) corrections() (keys map[string]string, isAimed bool) {
	list, keys := o.base, map[string]string{}
	for _, patch := range o.patches() {
		list = content.PatchedSteps(o.Field, list, o.aimed(patch, list))
	}
	for _, fix := range differences(o.Field, o.Beneath, list, nil) {
		written := o.Written.Get(fix.Pointer...)
		if !written.Exists() || strings.HasPrefix(fix.Value, "[") {
			return nil, false
		}
		if jsondoc.Same(written.String(), fix.Value) {
			keys[fix.Pointer.String()] = ""
		}
	}
	return keys, true
}

// keep makes an overlay mean the steps that it did.
func (e *Edit) keep(m *move, was overlay) error {
	file, f := was.Record.File(), was.Field
	current := func() overlay { return overlayAt(e.Project(), file, was.Pointer) }
	now := current()
	if !was.Beneath.IsList() || !now.Beneath.IsList() || was.Written.Exists() && !content.IsStepPatch(f, was.Written) {
		return nil
	}
	r := m.rekey(f, was.Written, was.Beneath, now.Beneath, false)
	if r.clash != "" {
		return fmt.Errorf("%s changes a step %q that isn't there. Take that change out first", was.Record.Name(), r.clash)
	}
	// A whole list is meant to take the place of what is beneath it, unless it is only a copy.
	whole := was.inherited.IsList() || now.inherited.IsList() && !slices.ContainsFunc(itemsOf(now.inherited), func(step content.Value) bool { return isIn(m.copies, step) })
	if whole || !was.base.IsList() || !now.base.IsList() || !was.inherited.Exists() && !now.inherited.Exists() {
		return e.writeKeys(was.Cell, r.keys)
	}
	// An inherited patch has the keys of its own record's list, and this one's may be another. So the record writes what sets it right.
	wanted, stale := m.meant(was, now)
	maps.Copy(r.keys, stale)
	if err := e.writeKeys(was.Cell, r.keys); err != nil {
		return err
	}
	rekeyed := current()
	for _, fix := range differences(f, content.PatchedSteps(f, rekeyed.Beneath, rekeyed.Written), wanted, was.FilePointer()) {
		m.copies = append(m.copies, file+fix.Pointer.String())
		if err := e.rewrite(file, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return set(doc, fix.Pointer, fix.Value) }); err != nil {
			return err
		}
	}
	if after := current(); after.Record != now.Record && jsondoc.Same(after.Record.Written().String(), now.Record.Written().String()) {
		e.Put(file, now.Project.Text(file)) // with its layout and comments
	}
	return nil
}

// writeKeys gives members of a list's step patch the keys of a rekeying.
func (e *Edit) writeKeys(list form.Cell, keys map[string]string) error {
	var changes []jsondoc.StringChange
	for _, text := range slices.Sorted(maps.Keys(keys)) {
		pointer, _ := jsondoc.ParsePointer(list.FilePointer().String() + text) // it was written as one
		if keys[text] != "" {
			changes = append(changes, jsondoc.StringChange{Pointer: pointer, IsKey: true, Text: keys[text]})
		} else if err := e.erase(list.Record.File(), pointer); err != nil {
			return err
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return e.rewrite(list.Record.File(), func(doc *jsondoc.Doc) (*jsondoc.Doc, error) {
		return doc.ReplaceStrings(slices.DeleteFunc(changes, func(c jsondoc.StringChange) bool { return doc.Root.At(c.Pointer) == nil }))
	})
}

// meant returns what an overlay comes to if each of its patches keeps to its steps, and the corrections that it had for that.
func (m *move) meant(was, now overlay) (list content.Value, stale map[string]string) {
	f, patches, edited := was.Field, was.patches(), overlayAt(m.result, was.Record.File(), was.Pointer).patches()
	changed := slices.IndexFunc(edited, m.isChanged)
	if changed >= 0 && !slices.ContainsFunc(patches, m.isChanged) {
		patches = slices.Insert(patches, min(changed, len(patches)), content.Value{})
	}
	stale, isAimed := was.corrections()
	aim := func(o overlay, patch, list content.Value) content.Value {
		if isAimed && patch.Exists() {
			return o.aimed(patch, list)
		}
		return patch
	}
	before, list := was.base, now.base
	for _, patch := range patches {
		old := aim(was, patch, before)
		switch {
		case patch.Exists() && !m.isChanged(patch):
			list = content.PatchedSteps(f, list, content.Rekeyed(old, m.rekey(f, old, before, list, true).keys))
		case changed >= 0:
			list = content.PatchedSteps(f, list, aim(now, edited[changed], list))
		}
		before = content.PatchedSteps(f, before, old)
	}
	own := content.Rekeyed(was.Written, stale)
	return content.PatchedSteps(f, list, content.Rekeyed(own, m.rekey(f, own, before, list, false).keys)), stale
}

// differences lists what a patch must say to turn one value into another. Steps can be changed and removed singly; all else takes a whole list.
func differences(f *schema.Field, got, wanted content.Value, at jsondoc.Pointer) (changes []Change) {
	got, wanted = content.Upgraded(f, got), content.Upgraded(f, wanted)
	switch {
	case got.String() == wanted.String() || jsondoc.Same(got.String(), wanted.String()):
		return nil
	case f != nil && got.IsObject() && wanted.IsObject():
		for key := range got.Members() {
			if !wanted.Get(key).Exists() {
				changes = append(changes, Change{at.Child(key), "null"})
			}
		}
		for key, member := range wanted.Members() {
			changes = append(changes, differences(f.Child(key, wanted.Get(f.Tag).Text()), got.Get(key), member, at.Child(key))...)
		}
		return changes
	case content.HoldsSteps(f) && got.IsList() && wanted.IsList():
		indexes, keys := (&move{anyCopy: true}).follow(f, wanted, got), content.StepKeys(f, got)
		if !slices.IsSorted(indexes) || slices.Contains(indexes, -1) || slices.Contains(keys, "") {
			break
		}
		for j, step := range got.Items() {
			if i := slices.Index(indexes, j); i >= 0 {
				changes = append(changes, differences(f.Item, step, wanted.Get(strconv.Itoa(i)), at.Child(keys[j]))...)
			} else {
				changes = append(changes, Change{at.Child(keys[j]), "null"})
			}
		}
		return changes
	}
	text, _ := wanted.MarshalJSON() // it never fails
	return []Change{{at, string(text)}}
}
