package form

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A slot is one step of a list that follows an inherited one.
type slot struct {
	// key is the step's in a Pointer: its index, or for one that is removed its key in the patch.
	key string
	// written leads from the list to where the file changes the step, or would.
	written jsondoc.Pointer
	beneath content.Value
}

// slots lines a list's steps up with those that it inherits. It returns false if the list is the file's own, or no list of steps.
func (c Cell) slots() (slots []slot, follows bool) {
	patched := content.IsStepPatch(c.Field, c.Written)
	if !content.HoldsSteps(c.Field) || !c.Value.IsList() || !patched && (c.Written.Exists() || !c.Beneath.IsList()) || c.Written.Get(content.NextPatch).Exists() {
		return nil, false
	}
	count := 0
	add := func(beneath content.Value, written ...string) {
		slots, count = append(slots, slot{strconv.Itoa(count), written, beneath}), count+1
	}
	for i, key := range content.StepKeys(c.Field, c.Beneath) {
		switch step := c.Beneath.Get(strconv.Itoa(i)); {
		case key == "":
			return nil, false
		case c.Written.Get(key).IsNull():
			slots = append(slots, slot{key, jsondoc.Pointer{key}, step})
		default:
			add(step, key)
		}
	}
	for i := range c.Written.Get(content.AddedSteps).Items() {
		add(content.Value{}, content.AddedSteps, strconv.Itoa(i))
	}
	for _, key := range content.StrayKeys(c.Field, c.Beneath, c.Written) {
		add(content.Value{}, key)
	}
	return slots, count == c.Value.Len()
}

// FollowsSteps reports whether the cell is an inherited list of steps, of which the file changes single ones, or may.
func (c Cell) FollowsSteps() bool {
	_, follows := c.slots()
	return follows
}

// step is Child for a list that follows another. key may be that of a Pointer, or that of a FilePointer.
func (c Cell) step(slots []slot, key string) Cell {
	written := jsondoc.Pointer{key}
	if c.inAdded {
		written = jsondoc.Pointer{content.AddedSteps, key}
	} else if key == content.AddedSteps && c.Written.Get(key).IsList() {
		c.inAdded = true
		return c
	}
	found := slot{key: key, written: written}
	if i := slices.IndexFunc(slots, func(s slot) bool { return s.key == key && !c.inAdded }); i >= 0 {
		found = slots[i]
	} else if i := slices.IndexFunc(slots, func(s slot) bool { return slices.Equal(s.written, written) }); i >= 0 {
		found = slots[i]
	}
	c.inAdded = false
	step := c.child(found.key, c.Written.Get(found.written...), found.beneath)
	step.filePointer = c.FilePointer().Child(found.written...)
	if step.Removed() {
		step.Title = Kinds(step.Field).Option(step.Beneath.Get(step.Field.Tag).Text()).Label
	}
	return step
}

// FilePointer returns where the record's file has the cell's value, or would. That is its Pointer, except inside a step patch.
func (c Cell) FilePointer() jsondoc.Pointer {
	pointer := c.filePointer
	if pointer == nil {
		pointer = c.Pointer
	}
	if c.inAdded {
		return pointer.Child(content.AddedSteps)
	}
	return pointer
}

// Stored is Written as the file has it, which may be in the words of an earlier release.
func (c Cell) Stored() content.Value { return c.Record.Written().Get(c.FilePointer()...) }

// PlusKey is the field of an earlier release that adds a measure to the number before it.
const PlusKey = "plus"

// Summed returns the key of the number that the cell shows with its stored or inherited "plus" added in, or "".
func (c Cell) Summed() string {
	if c.Field == nil || !c.InheritsPlus && !c.Stored().Get(PlusKey).Exists() {
		return ""
	}
	fields := c.Field.Members(c.tag())
	for i, f := range fields {
		if f.Former && f.Key == PlusKey {
			return fields[i-1].Key
		}
	}
	return ""
}

// upgrade shows a step or a bonus in today's words. It waits for that depth, where the value has had its last patch.
func (c *Cell) upgrade() {
	plus := c.Field.Child(PlusKey, "")
	if c.Field.Team || c.Field.Tag != "effect" && c.Field.Tag != "check" && (plus == nil || !plus.Former) {
		return
	}
	c.InheritsPlus = plus != nil && c.Beneath.Get(PlusKey).IsObject() // a step patch stands on the upgraded step
	c.Value, c.Written, c.Beneath = content.Upgraded(c.Field, c.Value), content.Upgraded(c.Field, c.Written), content.Upgraded(c.Field, c.Beneath)
}
