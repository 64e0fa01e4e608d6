package content

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A list of effects or conditions may be overridden by a step patch: an object that changes single steps of the
// inherited list, as in {"damage": {"amount": 5}, "apply 2": null}. Besides those of StepKeys, it may have these keys.
const (
	// AddedSteps holds whole steps that come after the inherited ones.
	AddedSteps = "+"
	// NextPatch holds a step patch for what this one comes to. It is how a level's patch and that of an heir's level are joined.
	NextPatch = "then"
)

// HoldsSteps reports whether a field, which may be nil, is a list of effects or conditions.
func HoldsSteps(f *schema.Field) bool {
	return f != nil && f.Type == schema.List && !f.Team && (f.Item.Tag == "effect" || f.Item.Tag == "check")
}

// IsStepPatch reports whether a value of a field changes single steps. A step that only lacks the brackets of its list doesn't.
func IsStepPatch(f *schema.Field, v Value) bool {
	return v.IsObject() && HoldsSteps(f) && !v.Get(f.Item.Tag).Exists()
}

// StepKeys returns the key that a step patch has for each step of a list: its kind, and from the second of that kind on
// a number, as in "apply 2". A step keeps the key that it was written with, whatever patches do. One of no kind has "".
func StepKeys(f *schema.Field, list Value) []string {
	names := slices.DeleteFunc(stepNames(f, list.node), func(name string) bool { return strings.HasPrefix(name, removedMark) })
	keys := make([]string, len(list.node.Items()))
	for i, step := range list.node.Items() {
		if !isStray(step) {
			keys[i], names = names[0], names[1:]
		}
	}
	return keys
}

// A patched list and a patched step keep their past in their Text, for which neither has another use. That of a list
// is its steps' keys, each followed by endMark, with removedMark before those that are gone. That of a step is its origin.
const (
	endMark     = "\x00"
	removedMark = "\x01"
)

func stepNames(f *schema.Field, list *jsondoc.Node) []string {
	if list.Is(jsondoc.Array) && list.Text != "" {
		return strings.Split(strings.TrimSuffix(list.Text, endMark), endMark)
	}
	return withNames(f, nil, list.Items())
}

// withNames adds the keys of some more steps.
func withNames(f *schema.Field, names []string, steps []*jsondoc.Node) []string {
	seen := map[string]int{}
	for _, name := range names {
		kind, _, _ := strings.Cut(strings.TrimPrefix(name, removedMark), " ")
		seen[kind]++
	}
	for _, step := range steps {
		kind := step.Get(f.Item.Tag).Str()
		if kind == "compare" || formula.Is(step.Str()) { // as Upgraded has it
			kind = "formula"
		} else if strings.ContainsAny(kind, endMark+removedMark) {
			kind = ""
		}
		if seen[kind]++; kind != "" && seen[kind] > 1 {
			kind += " " + strconv.Itoa(seen[kind])
		}
		names = append(names, kind)
	}
	return names
}

// StepOrigin returns where a step is written whole, whatever step patches have changed it since.
func StepOrigin(step Value) (file, pointer string) {
	if step.IsObject() && step.node.Text != "" {
		file, pointer, _ = strings.Cut(step.node.Text, endMark)
		return file, pointer
	}
	return step.node.Doc.Name, step.node.Pointer().String()
}

// mergeSteps applies a step patch. Inside a patch of components, the list may be one that only the entity will have.
func mergeSteps(f *schema.Field, base, patch *jsondoc.Node, inPatch bool) *jsondoc.Node {
	switch {
	case inPatch && base == nil, !base.Is(jsondoc.Array) && len(patch.Children) == 0 && !inPatch:
		return patch
	case inPatch && IsStepPatch(f, Value{base}):
		next := mergeSteps(f, base.Get(NextPatch), patch, true).WithKey(NextPatch)
		return base.WithChildren(append(slices.DeleteFunc(slices.Clone(base.Children), func(n *jsondoc.Node) bool { return n.Key == NextPatch }), next))
	}
	keys, names := StepKeys(f, Value{base}), withNames(f, stepNames(f, base), patch.Get(AddedSteps).Items())
	var steps []*jsondoc.Node
	for i, step := range base.Items() {
		if change := patch.Get(keys[i]); change == nil || keys[i] == "" {
			steps = append(steps, step)
		} else if change.Is(jsondoc.Null) {
			names[slices.Index(names, keys[i])] = removedMark + keys[i]
		} else {
			steps = append(steps, patchedStep(f.Item, step, change))
		}
	}
	steps = append(steps, patch.Get(AddedSteps).Items()...)
	for _, key := range StrayKeys(f, Value{base}, Value{patch}) {
		stray := patch.Get(key).WithChildren(nil)
		stray.Kind, stray.Text, stray.Faulty = jsondoc.Null, "null", true
		steps = append(steps, stray)
	}
	list := patch.WithChildren(steps)
	list.Kind, list.Text = jsondoc.Array, strings.Join(append(names, ""), endMark)
	if next := patch.Get(NextPatch); IsStepPatch(f, Value{next}) {
		return mergeSteps(f, list, next, false).WithKey(patch.Key)
	}
	return list
}

// PatchedSteps returns a list with a step patch applied, less that patch's changes of steps that aren't there.
func PatchedSteps(f *schema.Field, list, patch Value) Value {
	if !IsStepPatch(f, patch) {
		return cmp.Or(patch, list)
	}
	return Value{completed(f, mergeSteps(f, list.node, patch.node, false))}
}

// Rekeyed returns a patch with other keys for some of what is in it, by JSON Pointers from the patch. The key "" leaves that out.
func Rekeyed(patch Value, keys map[string]string) Value {
	return Value{withKeys(patch.node, nil, keys)}
}

func withKeys(n *jsondoc.Node, at jsondoc.Pointer, keys map[string]string) *jsondoc.Node {
	if len(keys) == 0 || !n.Is(jsondoc.Object) {
		return n
	}
	var members []*jsondoc.Node
	for _, member := range n.Children {
		pointer := at.Child(member.Key)
		if key, differs := keys[pointer.String()]; !differs || key != "" {
			members = append(members, withKeys(member, pointer, keys).WithKey(cmp.Or(key, member.Key)))
		}
	}
	return n.WithChildren(members)
}

// patchedStep patches the step as forms show it, so that a new amount takes the place of an old "plus" too.
func patchedStep(f *schema.Field, step, change *jsondoc.Node) *jsondoc.Node {
	merged := upgrade(f, change)
	if change.Is(jsondoc.Object) {
		merged = merge(f, upgrade(f, step), change, false)
	}
	if merged.Is(jsondoc.Object) {
		file, pointer := StepOrigin(Value{step})
		merged = merged.WithChildren(merged.Children)
		merged.Text = file + endMark + pointer
	}
	return merged
}

// StrayKeys lists the keys of a step patch that mean nothing for a list. Each is an error, and a null at the end of the patched list.
func StrayKeys(f *schema.Field, list, patch Value) []string {
	keys := StepKeys(f, list)
	return slices.DeleteFunc(patch.node.Keys(), func(key string) bool {
		return key != "" && slices.Contains(keys, key) || key == AddedSteps && patch.Get(key).IsList() || key == NextPatch && IsStepPatch(f, patch.Get(key))
	})
}

func isStray(step *jsondoc.Node) bool { return step.Faulty && step.Is(jsondoc.Null) }

func strayProblem(f *schema.Field, stray *jsondoc.Node) Problem {
	if stray.Key == AddedSteps {
		return atKey(stray, "The steps that %s adds must be a list in [ ].", quote(AddedSteps))
	}
	noun := strings.ToLower(f.Item.Label)
	return atKey(stray, "This changes the %s %s, but no such %s is inherited here. Take the change out, or write the whole list in [ ].", noun, quote(stray.Key), noun)
}

// withoutStrays leaves out those changes of steps that aren't there which drop picks.
func withoutStrays(n *jsondoc.Node, drop func(list, stray *jsondoc.Node) bool) *jsondoc.Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		switch {
		case isStray(child) && drop(n, child):
			n = n.WithChildren(slices.DeleteFunc(slices.Clone(n.Children), func(other *jsondoc.Node) bool { return other == child }))
		case child.Key != "": // or else it is an item that no patch has touched
			n = replaced(n, child, withoutStrays(child, drop))
		}
	}
	return n
}

// withoutInheritedStrays is for the components of a level. The parent that wrote it has checked its changes against
// its own steps. One of a step that r has removed goes with that step, and r is warned of any other that misses.
func (r *Record) withoutInheritedStrays(components *jsondoc.Node) *jsondoc.Node {
	return withoutStrays(components, func(list, stray *jsondoc.Node) bool {
		if stray.Doc == r.file.doc {
			return false
		}
		if at := stray.Pointer(); at[0] == "levels" && !strings.Contains(list.Text, removedMark+stray.Key+endMark) {
			r.problems = append(r.problems, atFile(r.File(), "Level %s, which comes from %s, changes the step %s. This has no such step, so that does nothing here.",
				quote(at[1]), stray.Doc.Name, quote(stray.Key)).asWarning())
		}
		return true
	})
}
