package edit

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// carryOverrides has all that overrode a step, or did without it, do the same in the list that it has gone to.
func (e *Edit) carryOverrides(was, now form.Cell) error {
	source, target := stepListsAt(was)[0], stepListsAt(now)[0]
	_, sourceTail := splitAtComponents(source)
	_, targetTail := splitAtComponents(target)
	for _, c := range overridesOf(source) {
		layer, tail := splitAtComponents(c)
		pointer := layer.Child(targetTail...)
		if slices.Equal(c.Pointer, source.Pointer) {
			pointer = target.Pointer
		}
		if file := c.Record.File(); slices.Equal(tail, sourceTail) && file+pointer.String() != placeOf(target) {
			if err := e.carryOverride(overlayAt(c.Project, file, c.Pointer), pointer, was.Value, now.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

// splitAtComponents cuts a cell's pointer after the last components or patch that it is in.
func splitAtComponents(c form.Cell) (layer, tail jsondoc.Pointer) {
	at, depth := form.Root(c.Project, c.Record), 0
	for i, key := range c.Pointer {
		if at = at.Child(key); at.HoldsComponents() {
			depth = i + 1
		}
	}
	return c.Pointer[:depth], c.Pointer[depth:]
}

// carryOverride makes the list at pointer, in an overlay's record, have the step that is now to as the overlay had the step from.
func (e *Edit) carryOverride(was overlay, pointer jsondoc.Pointer, from, to content.Value) error {
	file := was.Record.File()
	find := func() (now overlay, at jsondoc.Pointer, beneath, step content.Value) {
		now = overlayAt(e.Project(), file, pointer)
		at, beneath = findStep(now.Field, now.Beneath, to)
		_, step = findStep(now.Field, content.PatchedSteps(now.Field, now.Beneath, now.Written), to)
		return now, now.FilePointer().Child(at...), beneath, step
	}
	write := func(at jsondoc.Pointer, value string) error {
		return e.rewrite(file, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return set(doc, at, value) })
	}
	now, at, beneath, got := find()
	if !got.Exists() || !beneath.Exists() || !was.Beneath.IsList() {
		return nil
	}
	_, wanted := findStep(was.Field, content.PatchedSteps(was.Field, was.Beneath, was.Written), from)
	if !wanted.Exists() {
		return write(at, "null")
	}
	item := stepField(now.Field, beneath)
	if path, old := findStep(was.Field, was.Beneath, from); old.Exists() && was.Written.Get(path...).Exists() {
		r := rekeying{move: &move{rewritten: []string{to.Place().File}}, keys: map[string]string{}}
		r.compareStep(item, was.Written.Get(path...), old, beneath, nil)
		if err := write(at, content.Rekeyed(was.Written.Get(path...), r.keys).String()); err != nil {
			return err
		}
		_, _, _, got = find()
	}
	for _, fix := range differences(item, got, wanted, at) { // such as an inherited level has made
		if err := write(fix.Pointer, fix.Value); err != nil {
			return err
		}
	}
	return nil
}

// stepField describes a step that lies somewhere in a list: an effect's list may hold conditions further down.
func stepField(list *schema.Field, step content.Value) *schema.Field {
	if list.Item.Tag == "effect" && !step.Get("effect").Exists() {
		return list.Item.Child("if", "branch").Item
	}
	return list.Item
}

// findStep looks all through a list for a step of the same origin as another. It returns the keys that lead to it in a step patch.
func findStep(f *schema.Field, list, like content.Value) (jsondoc.Pointer, content.Value) {
	if !content.HoldsSteps(f) || !list.IsList() {
		return nil, content.Value{}
	}
	file, pointer := content.StepOrigin(like)
	keys := content.StepKeys(f, list)
	for i, step := range list.Items() {
		if keys[i] == "" {
			continue
		}
		if stepFile, stepPointer := content.StepOrigin(step); stepFile == file && stepPointer == pointer {
			return jsondoc.Pointer{keys[i]}, step
		}
		for key, member := range step.Members() {
			if path, found := findStep(f.Item.Child(key, step.Get(f.Item.Tag).Text()), member, like); found.Exists() {
				return jsondoc.Pointer{keys[i], key}.Child(path...), found
			}
		}
	}
	return nil, content.Value{}
}
