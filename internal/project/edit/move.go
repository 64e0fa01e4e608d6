package edit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// selection returns the cells of some parts of a record in the order of its form, less those that lie inside another or aren't there.
func selection(root form.Cell, parts []jsondoc.Pointer) []form.Cell {
	ranks, keys := map[string][]int{}, map[string][]string{}
	var cells []form.Cell
	for _, part := range parts {
		c, rank := root, []int{}
		for _, key := range part {
			holder := c.Pointer.String()
			if keys[holder] == nil {
				keys[holder] = c.Keys()
			}
			c = c.Child(key)
			rank = append(rank, slices.Index(keys[holder], c.Key()))
		}
		if c.Value.Exists() && len(part) > 0 {
			cells, ranks[c.Pointer.String()] = append(cells, c), rank
		}
	}
	slices.SortStableFunc(cells, func(a, b form.Cell) int { return slices.Compare(ranks[a.Pointer.String()], ranks[b.Pointer.String()]) })
	var outermost []form.Cell
	for _, c := range cells {
		if len(outermost) == 0 || !c.Pointer.Within(outermost[len(outermost)-1].Pointer) {
			outermost = append(outermost, c)
		}
	}
	return outermost
}

// RemoveAll is Remove for several parts of a record. Each pointer is as it was before any of them went.
func (e *Edit) RemoveAll(file string, parts []jsondoc.Pointer) error {
	root, err := e.cell(file, nil)
	if err != nil {
		return err
	}
	for _, c := range slices.Backward(selection(root, parts)) {
		if err := e.Remove(file, c.Pointer); err != nil {
			return err
		}
	}
	return nil
}

// Move puts some items of a record before the one at index of a list, or last, and returns where they are then. Effects and conditions may
// come from other lists. If list is a map, such as the rules, it reorders its entries. index counts in the list as it was.
func (e *Edit) Move(file string, from []jsondoc.Pointer, list jsondoc.Pointer, index int) (moved []jsondoc.Pointer, err error) {
	to, err := e.cell(file, list)
	if err != nil {
		return nil, err
	}
	cells := selection(form.Root(to.Project, to.Record), from)
	if err := CheckMove(cells, to); err != nil {
		return nil, err
	}
	index = max(0, min(index, to.Value.Len()))
	if to.Field.Type == schema.Map {
		return xslices.Map(cells, func(c form.Cell) jsondoc.Pointer { return c.Pointer }), e.moveEntries(to, cells, index)
	}
	// Those of other lists join this one at its end, where no index changes. Then it is put in order.
	var picked []int
	var foreign []form.Cell
	for _, c := range cells {
		if i, _ := jsondoc.Index(c.Key()); slices.Equal(c.Pointer.Parent(), to.Pointer) {
			picked = append(picked, i)
		} else {
			picked, foreign = append(picked, to.Value.Len()+len(foreign)), append(foreign, c)
		}
	}
	list, excerpts, err := e.transfer(foreign, to)
	if err != nil {
		return nil, err
	}
	if now, _ := e.cell(file, list); now.Value.Len() != to.Value.Len()+len(foreign) {
		return nil, errors.New("that list follows the one that the step is in, and so has it already")
	}
	order := arranged(to.Value.Len()+len(foreign), picked, index)
	if err := e.reorder(file, list, order); err != nil {
		return nil, err
	}
	for _, i := range picked {
		at := list.Child(strconv.Itoa(slices.Index(order, i)))
		if x, has := excerpts[i-to.Value.Len()]; has {
			c, _ := e.cell(file, at)
			if err := e.rewrite(file, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Lay(c.FilePointer(), x) }); err != nil {
				return nil, err
			}
		}
		moved = append(moved, at)
	}
	return moved, nil
}

// CheckMove says why some parts of a record can't go into one of its lists or maps, or returns nil.
func CheckMove(parts []form.Cell, to form.Cell) error {
	if len(parts) == 0 {
		return errors.New("there is nothing to move")
	}
	if to.Field == nil || to.Field.Item == nil || to.Field.Type == schema.List && len(to.Pointer) > 1 && !to.Parent().Value.Exists() {
		return fmt.Errorf("there is no list at %s", to.Pointer)
	}
	for _, c := range parts {
		isStep := content.HoldsSteps(to.Field) && c.Holder == schema.List && c.Field != nil && c.Field.Tag == to.Field.Item.Tag
		switch {
		case to.Pointer.Within(c.Pointer):
			return errors.New("it can't go inside itself")
		case !isStep && !slices.Equal(c.Pointer.Parent(), to.Pointer):
			return fmt.Errorf("%s can't go into %s", c.Parent().Titled(c.Key()).Title, to.Title)
		}
	}
	return nil
}

// arranged lists count indexes, with some of them together where index was.
func arranged(count int, picked []int, index int) (order []int) {
	for i := range count + 1 {
		if i == index {
			order = append(order, picked...)
		}
		if i < count && !slices.Contains(picked, i) {
			order = append(order, i)
		}
	}
	return order
}

// reorder rearranges a list's items. order lists their present indexes in their new order.
func (e *Edit) reorder(file string, list jsondoc.Pointer, order []int) error {
	if slices.IsSorted(order) {
		return nil
	}
	c, err := e.open(file, list)
	if err == nil && c.FollowsSteps() {
		// A patch keeps the order of those that it inherits.
		if first := inheritedSteps(c); first == 0 || slices.IsSorted(order[:first]) && order[first-1] == first-1 {
			count := c.Written.Get(content.AddedSteps).Len()
			c, order = addedSteps(c), xslices.Map(order[first:first+count], func(i int) int { return i - first })
			if len(order) == 0 || slices.Max(order) >= count {
				return errors.New("a change of a step that isn't there can't be moved. Take that change out first")
			}
		} else {
			c, err = e.ownList(c)
		}
	}
	if err != nil {
		return err
	}
	return e.moveSteps(c, func(i int) int { return slices.Index(order, i) }, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Reorder(c.FilePointer(), order) })
}

// moveEntries reorders a map. What it inherits comes first, in its parent's order, whatever the file says.
func (e *Edit) moveEntries(entries form.Cell, cells []form.Cell, index int) error {
	keys := keysOf(entries.Value)
	order := arranged(len(keys), xslices.Map(cells, func(c form.Cell) int { return slices.Index(keys, c.Key()) }), index)
	if slices.IsSorted(order) {
		return nil
	}
	for i, was := range order {
		if c := entries.Titled(keys[was]); i != was && c.Beneath.Exists() {
			noun := strings.ToLower(c.Field.Label)
			return fmt.Errorf("%s comes from %s, and inherited %ss come first, in the order that they have there", c.Title, c.Source().Name(), noun)
		}
	}
	written := keysOf(entries.Stored())
	places := arranged(len(written), nil, 0)
	for i, was := range order {
		if i != was {
			places[slices.Index(written, keys[i])] = slices.Index(written, keys[was])
		}
	}
	return e.patch(entries.Record.File(), entries.Pointer, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Reorder(entries.FilePointer(), places) })
}

func keysOf(v content.Value) (keys []string) {
	for key := range v.Members() {
		keys = append(keys, key)
	}
	return keys
}

// transfer takes steps from their lists to the end of another. It returns where that list is then, and by their place among steps the text of those that the file has whole.
func (e *Edit) transfer(steps []form.Cell, to form.Cell) (list jsondoc.Pointer, excerpts map[int]jsondoc.Excerpt, err error) {
	file := to.Record.File()
	list, excerpts = slices.Clone(to.Pointer), map[int]jsondoc.Excerpt{}
	for i, c := range steps {
		if c.Stored().Exists() && !c.Beneath.Exists() {
			err = errors.Join(err, e.rewrite(file, func(doc *jsondoc.Doc) (rest *jsondoc.Doc, err error) {
				excerpts[i], rest, err = doc.Lift(c.FilePointer())
				return rest, err
			}))
		}
		if depth := len(c.Pointer) - 1; depth < len(list) && to.Pointer.Within(c.Pointer.Parent()) { // it may leave from before what holds the list
			own, _ := jsondoc.Index(c.Key())
			if holder, _ := jsondoc.Index(to.Pointer[depth]); own < holder {
				now, _ := jsondoc.Index(list[depth])
				list[depth] = strconv.Itoa(now - 1)
			}
		}
	}
	if err == nil {
		err = e.Insert(file, to.Pointer, to.Value.Len(), xslices.Map(steps, func(c form.Cell) string { return c.Value.String() })...)
	}
	if err == nil {
		err = e.RemoveAll(file, xslices.Map(steps, func(c form.Cell) jsondoc.Pointer { return c.Pointer }))
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		now, _ := e.cell(file, list.Child(strconv.Itoa(to.Value.Len()+i)))
		err = e.carryOverrides(steps[i], now)
	}
	return list, excerpts, err
}
