package edit

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
)

// moveSteps changes a file's text so that the items of a list go to other indexes, or with -1 away.
func (e *Edit) moveSteps(list form.Cell, to func(index int) int, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) error {
	if err := e.keepOverrides(move{list: writtenAt(list), to: to}, func() error { return e.rewrite(list.Record.File(), change) }, list); err != nil {
		return err
	}
	return e.followLayers(list, to)
}

// replace changes a file's text so that a cell has another value, or none.
func (e *Edit) replace(c form.Cell, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) error {
	return e.keepOverrides(move{rewritten: []string{writtenAt(c)}}, func() error { return e.rewrite(c.Record.File(), change) }, c)
}

// PutSteps is Put for a record's text in which some lists of steps are written anew. Their overrides go to the steps that are most like their own.
func (e *Edit) PutSteps(file string, text []byte, lists []jsondoc.Pointer) error {
	root, err := e.cell(file, nil)
	if err != nil {
		return err
	}
	cells := xslices.Map(lists, root.At)
	return e.keepOverrides(move{rewritten: xslices.Map(cells, writtenAt)}, func() error { e.Put(file, text); return nil }, cells...)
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
			err = e.moveSteps(addedSteps(c), without(index-inheritedSteps(c)), erasing(form.Root(c.Project, c.Record), step.FilePointer()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
