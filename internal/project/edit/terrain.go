package edit

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/wang"
)

// NewTerrain makes a terrain of a sheet, with no marks yet. Unless cell is zero, it also slices the sheet by that.
func NewTerrain(project *content.Project, name string, sheet *content.Record, cell image.Point) Command {
	file := newFile(project, content.Terrains, string(content.Terrains), name)
	return Command{Label: "New terrain " + name, File: file, Do: func(e *Edit) error {
		if cell != (image.Point{}) {
			if err := SliceSheet(sheet, cell).Do(e); err != nil {
				return err
			}
		}
		return e.create(file, name, `{"sheet": `+jsondoc.Quote(sheet.ID())+`}`)
	}}
}

// SliceSheet gives a sheet its cell size, in pixels.
func SliceSheet(sheet *content.Record, cell image.Point) Command {
	pointer := jsondoc.Pointer{"cell"}
	return Command{Label: "Change Cell size", File: sheet.File(), Pointer: pointer, Do: func(e *Edit) error {
		return e.Set(sheet.File(), pointer, fmt.Sprintf("[%d, %d]", cell.X, cell.Y))
	}}
}

// MarksOf reads how a terrain joins, and the marks of its cells. What can't be read is left out.
func MarksOf(terrain *content.Record) (wang.Joins, map[int]wang.Marks) {
	tiles := map[int]wang.Marks{}
	for key, value := range terrain.Value().Get("tiles").Members() {
		cell, isCell := jsondoc.Index(key)
		if marks, err := wang.ParseMarks(value.Text()); isCell && err == nil {
			tiles[cell] = marks
		}
	}
	joins := wang.Joins(terrain.Value().Get("joins").Text())
	if joins.Mask() == wang.Corners {
		joins = wang.ByCorners
	}
	return joins, tiles
}

// SetMarks has a terrain join in a way, and have just some tiles. It writes only the cells that differ.
func (e *Edit) SetMarks(file string, joins wang.Joins, tiles map[int]wang.Marks) error {
	root, err := e.cell(file, nil)
	if err != nil {
		return err
	}
	joined, before := MarksOf(root.Record)
	if joins != joined {
		if err := e.Set(file, jsondoc.Pointer{"joins"}, jsondoc.Quote(string(joins))); err != nil {
			return err
		}
	}
	for _, cell := range slices.Sorted(maps.Keys(tiles)) {
		if was, had := before[cell]; !had || was != tiles[cell] {
			if err := e.Set(file, jsondoc.Pointer{"tiles", strconv.Itoa(cell)}, jsondoc.Quote(tiles[cell].String())); err != nil {
				return err
			}
		}
	}
	for _, cell := range slices.Sorted(maps.Keys(before)) {
		if _, kept := tiles[cell]; !kept {
			if err := e.Remove(file, jsondoc.Pointer{"tiles", strconv.Itoa(cell)}); err != nil {
				return err
			}
		}
	}
	return e.KeepCells(root.Value.Get("sheet").Text(), slices.Collect(maps.Keys(tiles)))
}
