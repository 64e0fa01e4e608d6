package edit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A move says where the items of one written list have gone. The zero move leaves all where they are.
type move struct {
	file string
	list jsondoc.Pointer
	// to returns an item's new index, or -1.
	to func(index int) int
}

// changeSteps makes a change inside a cell. Where that is in a list of steps, each override of one of those
// stays with its step, or goes with it: in the record's levels, in its heirs, and where it is placed.
func (e *Edit) changeSteps(within form.Cell, to func(index int) int, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) error {
	if err := e.rewrite(within.Record.File(), change); err != nil {
		return err
	}
	list, m := form.Root(within.Project, within.Record), move{within.Record.File(), within.FilePointer(), to}
	for _, key := range within.Pointer {
		if !content.HoldsSteps(list.Field) {
			list = list.Child(key)
		}
	}
	if !content.HoldsSteps(list.Field) {
		return nil
	}
	for _, was := range overridesOf(list) {
		now, err := e.cell(was.Record.File(), was.Pointer)
		if err == nil {
			err = e.rekey(was, now, m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// without returns where items go when some are taken out. indexes are in rising order.
func without(indexes ...int) func(int) int {
	return func(index int) int {
		before, gone := slices.BinarySearch(indexes, index)
		if gone {
			return -1
		}
		return index - before
	}
}

// inheritedSteps counts those of a list's steps that stand on another's. They come first.
func inheritedSteps(list form.Cell) (count int) {
	for list.Child(strconv.Itoa(count)).Beneath.Exists() {
		count++
	}
	return count
}

// addedSteps returns a cell whose FilePointer is that of the whole steps that a list has in its file, if it has any.
func addedSteps(list form.Cell) form.Cell {
	if list.FollowsSteps() && list.Written.Get(content.AddedSteps).IsList() {
		return list.Child(content.AddedSteps)
	}
	return list
}

// removeSteps is RemoveItems for a list that follows another.
func (e *Edit) removeSteps(file string, list jsondoc.Pointer, indexes []int) error {
	for _, index := range slices.Backward(indexes) {
		c, err := e.open(file, list)
		if err != nil {
			return err
		}
		if step := c.Child(strconv.Itoa(index)); step.Beneath.Exists() {
			err = e.Set(file, step.Pointer, "null")
		} else {
			err = e.changeSteps(addedSteps(c), without(index-inheritedSteps(c)), erasing(form.Root(c.Project, c.Record), step.FilePointer()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// overridesOf lists the objects that may be written over a cell, each after those that it may stand on.
func overridesOf(c form.Cell) (found []form.Cell) {
	project := c.Project
	records := xslices.Reachable([]*content.Record{c.Record}, func(r *content.Record) []*content.Record {
		return slices.DeleteFunc(project.UsedBy(r), func(user *content.Record) bool {
			return !slices.Contains(project.Parents(user), r) && (user.Kind() != content.Stages || !r.Kind().IsEntity())
		})
	})
	ranks := map[string][]int{}
	for _, r := range records {
		for _, pointer := range objectsUnder(c.Key(), r.Written(), nil) {
			if other := form.Root(project, r).At(pointer); other.Field != nil && other.Field.Type == c.Field.Type && placeOf(other) != placeOf(c) {
				found, ranks[placeOf(other)] = append(found, other), rankOf(other)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b form.Cell) int { return slices.Compare(ranks[placeOf(a)], ranks[placeOf(b)]) })
	return found
}

func placeOf(c form.Cell) string { return c.Record.File() + c.Pointer.String() }

// rankOf puts entities before stages, parents before heirs, and each level after those before it.
func rankOf(c form.Cell) []int {
	rank := []int{0, len(form.Ancestry(c.Project, c.Record)), 0}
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

// A rekeying is what one step patch needs, to mean the same steps as before.
type rekeying struct {
	move
	keys    []jsondoc.StringChange
	dropped []jsondoc.Pointer
}

func (e *Edit) rekey(was, now form.Cell, m move) error {
	r := rekeying{move: m}
	if err := r.compare(was, now.Beneath); err != nil || len(r.keys)+len(r.dropped) == 0 {
		return err
	}
	for _, pointer := range r.dropped {
		if err := e.erase(was.Record.File(), pointer); err != nil {
			return err
		}
	}
	return e.rewrite(was.Record.File(), func(doc *jsondoc.Doc) (*jsondoc.Doc, error) {
		return doc.ReplaceStrings(slices.DeleteFunc(r.keys, func(c jsondoc.StringChange) bool { return doc.Root.At(c.Pointer) == nil }))
	})
}

// compare goes through a list's step patch as it was, given the list that it stands on now.
func (r *rekeying) compare(was form.Cell, beneath content.Value) error {
	if !content.IsStepPatch(was.Field, was.Written) {
		return nil
	}
	keys, indexes := content.StepKeys(was.Field, beneath), map[identity]int{}
	for i, step := range beneath.Items() {
		indexes[move{}.identify(step)] = i
	}
	for i, key := range content.StepKeys(was.Field, was.Beneath) {
		if key == "" || !was.Written.Get(key).Exists() {
			continue
		}
		step, pointer := was.Child(key), was.FilePointer().Child(key)
		index, stays := indexes[r.identify(was.Beneath.Get(strconv.Itoa(i)))]
		if !stays || keys[index] == "" {
			r.dropped = append(r.dropped, pointer)
			continue
		}
		if slices.Contains(content.StrayKeys(was.Field, was.Beneath, was.Written), keys[index]) {
			return fmt.Errorf("%s changes a step %q that isn't there. Take that change out first", was.Record.Name(), keys[index])
		}
		if keys[index] != key {
			r.keys = append(r.keys, jsondoc.StringChange{Pointer: pointer, IsKey: true, Text: keys[index]})
		}
		if err := r.compareStep(step, content.Upgraded(step.Field, beneath.Get(strconv.Itoa(index)))); err != nil {
			return err
		}
	}
	return nil
}

// compareStep drops the fields that would mean something else in a step of another kind, and goes on into its own lists.
func (r *rekeying) compareStep(was form.Cell, beneath content.Value) error {
	tag := was.Field.Tag
	before, now := was.Beneath.Get(tag).Text(), beneath.Get(tag).Text()
	retyped := before != now && !was.Written.Get(tag).Exists()
	for key := range was.Written.Members() {
		if old := was.Field.Child(key, before); retyped && old != nil && !carriesOver(old, was.Field.Child(key, now)) {
			r.dropped = append(r.dropped, was.FilePointer().Child(key))
		} else if err := r.compare(was.Child(key), beneath.Get(key)); err != nil {
			return err
		}
	}
	return nil
}

// An identity tells a step from the others of its list. One file may write to that list for the entity, and for each level or placed one.
type identity struct {
	file, layer string
	index       int
}

// identify returns the identity that a step has after the move.
func (m move) identify(step content.Value) identity {
	file, text := content.StepOrigin(step)
	pointer, _ := jsondoc.ParsePointer(text)
	id := identity{file: file}
	id.index, _ = jsondoc.Index(pointer.Last())
	if pointer[0] == "levels" || pointer[0] == "placed" {
		id.layer = pointer[1]
	}
	if m.to != nil && file == m.file && slices.Equal(pointer.Parent(), m.list) {
		id.index = m.to(id.index)
	}
	return id
}
