package edit

import (
	"cmp"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// Margins are the tiles that a resize adds at each side of a stage. Less than zero takes them away.
type Margins struct{ Left, Top, Right, Bottom int }

// Around returns a size with the margins.
func (m Margins) Around(size image.Point) image.Point {
	return size.Add(image.Pt(m.Left+m.Right, m.Top+m.Bottom))
}

// cuts reports whether a box lies wholly beyond a side that moves in, on a stage that had a size.
func (m Margins) cuts(size image.Point, left, top, right, bottom float64) bool {
	const slack = 1e-9
	return m.Left < 0 && right <= float64(-m.Left)+slack && left < float64(-m.Left) || m.Right < 0 && left >= float64(size.X+m.Right)-slack ||
		m.Top < 0 && bottom <= float64(-m.Top)+slack && top < float64(-m.Top) || m.Bottom < 0 && top >= float64(size.Y+m.Bottom)-slack
}

// StageSize returns a stage's size in tiles, and false if it has none that can be used.
func StageSize(stage *content.Record) (image.Point, bool) {
	x, y, ok := pointOf(stage.Value().Get("size"))
	size := image.Pt(int(x), int(y))
	return size, ok && float64(size.X) == x && float64(size.Y) == y && fitsLimits(size)
}

// Anchored returns the margins that take a stage from one size to another. Along each axis, the
// anchor is 0 to keep its contents at the start, 1 for the middle and 2 for the end.
func Anchored(from, to, anchor image.Point) Margins {
	by := to.Sub(from)
	left, top := by.X*anchor.X/2, by.Y*anchor.Y/2
	return Margins{left, top, by.X - left, by.Y - top}
}

func fitsLimits(size image.Point) bool { return size.In(image.Rect(1, 1, MaxSide+1, MaxSide+1)) }

func pointOf(v content.Value) (x, y float64, ok bool) {
	x, hasX := v.Get("0").Number()
	y, hasY := v.Get("1").Number()
	return x, y, hasX && hasY && v.IsList()
}

// A Resize changes a stage's size from any side, and takes along all that is on it, the stages that
// share its map, and the replays of their playtests.
type Resize struct {
	File string
	Margins
	// Clear deletes the entities, build spots and scenery that the edges leave behind. Otherwise they stay, outside.
	Clear bool
}

// A pointList is a list in a record whose items have places: at these keys, or with none they are points themselves.
type pointList struct {
	list jsondoc.Pointer
	keys []string
	// one and many name its items.
	one, many string
}

var (
	looseThings = []pointList{
		{jsondoc.Pointer{"placed"}, []string{"at"}, "placed entity", "placed entities"},
		{jsondoc.Pointer{"buildSpots"}, nil, "build spot", "build spots"},
		{jsondoc.Pointer{"scenery"}, []string{"at"}, "prop", "props"},
	}
	replayPoints = pointList{list: jsondoc.Pointer{"replay"}, keys: []string{"at", "to"}}
	sizeField    = jsondoc.Pointer{"size"}
	terrainRows  = jsondoc.Pointer{"terrain"}
)

// each visits the points of the list in a record, with their pointers from the list.
func (l pointList) each(r *content.Record, visit func(at jsondoc.Pointer, x, y float64)) {
	for i, item := range r.Value().Get(l.list...).Items() {
		at := jsondoc.Pointer{strconv.Itoa(i)}
		if x, y, ok := pointOf(item); ok && l.keys == nil {
			visit(at, x, y)
		}
		for _, key := range l.keys {
			if x, y, ok := pointOf(item.Get(key)); ok {
				visit(at.Child(key), x, y)
			}
		}
	}
}

func pathPoints(name string) pointList {
	return pointList{list: jsondoc.Pointer{"paths", name, "points"}}
}

func pointListsOf(stage *content.Record) []pointList {
	lists := slices.Clone(looseThings)
	for name := range stage.Value().Get("paths").Members() {
		lists = append(lists, pathPoints(name))
	}
	return lists
}

// mapOf returns the values that say where things are on a stage.
func mapOf(stage *content.Record) []content.Value {
	v := stage.Value()
	values := []content.Value{v.Get(sizeField...), v.Get(terrainRows...), v.Get(layerList...)}
	for _, l := range pointListsOf(stage) {
		values = append(values, v.Get(l.list...))
	}
	eachRuleValue(stage, func(_ jsondoc.Pointer, v content.Value, axis string) {
		if axis != "" {
			values = append(values, v)
		}
	})
	return slices.DeleteFunc(values, func(v content.Value) bool { return !v.Exists() || v.IsList() && v.Len() == 0 })
}

// stages returns the stage, and then the heirs that have some of its map, whose own parts must stay in line with that.
func (r Resize) stages(project *content.Project) (all []*content.Record, err error) {
	stage := project.Record(r.File)
	if stage == nil || stage.Kind() != content.Stages {
		return nil, fmt.Errorf("%s is no stage", r.File)
	}
	var moved []content.Value
	for _, heir := range lineage(project, stage) {
		own := mapOf(heir)
		if heir != stage && !slices.ContainsFunc(own, func(v content.Value) bool { return slices.Contains(moved, v) }) {
			continue
		}
		size, ok := StageSize(heir)
		if !ok {
			return nil, fmt.Errorf("%s needs a Size from 1 to %d tiles each way first", heir.Name(), MaxSide)
		}
		if to := r.Around(size); !fitsLimits(to) {
			return nil, fmt.Errorf("%s would be %d × %d tiles, but each side must be from 1 to %d", heir.Name(), to.X, to.Y, MaxSide)
		}
		all, moved = append(all, heir), append(moved, own...)
	}
	return all, nil
}

// Command returns the resize as one step of undo.
func (r Resize) Command() Command {
	return Command{Label: "Resize the stage", File: r.File, Bulk: true, Do: r.do}
}

// do brings each record from what it was to what it should be. Parents go first, so that an heir writes only what it doesn't then inherit.
func (r Resize) do(e *Edit) error {
	project := e.Project()
	stages, err := r.stages(project)
	if err != nil {
		return err
	}
	for _, was := range stages {
		if err := r.moveStage(e, project, was); err != nil {
			return err
		}
	}
	for _, was := range parentsFirst(project, content.Playtests) {
		var by Margins
		if plays(project, was, stages) {
			by = r.Margins
		}
		if err := e.movePoints(was, replayPoints, by); err != nil {
			return err
		}
	}
	if !r.Clear {
		return nil
	}
	for _, was := range stages {
		if err := r.clear(e, was); err != nil {
			return err
		}
	}
	return nil
}

func plays(project *content.Project, playtest *content.Record, stages []*content.Record) bool {
	return slices.Contains(stages, project.Lookup(content.Stages, playtest.Value().Get("stage").Text()))
}

func (r Resize) moveStage(e *Edit, project *content.Project, was *content.Record) error {
	file := was.File()
	size, _ := StageSize(was)
	to := r.Around(size)
	err := e.Replace(file, sizeField, pointChanges(e.now(file, sizeField), nil, strconv.Itoa(to.X), strconv.Itoa(to.Y)))
	for _, list := range pointListsOf(was) {
		err = cmp.Or(err, e.movePoints(was, list, r.Margins))
	}
	err = cmp.Or(err, r.moveRulePoints(e, was))
	terrain, _ := r.terrainOf(was)
	err = cmp.Or(err, e.putRows(file, terrainRows, terrain))
	for i, layer := range was.Value().Get(layerList...).Items() {
		if err != nil || !layer.IsObject() {
			continue
		}
		moved := r.layerOf(project, layer, size)
		err = cmp.Or(e.putRows(file, LayerAt(i).Child("rows"), moved.rows), e.putOffset(file, LayerAt(i).Child("offset"), moved.offset))
	}
	return err
}

// eachRuleValue visits the numbers and texts where a record can have rules. axis is "x" or "y" for a coordinate of a point, and else empty.
func eachRuleValue(r *content.Record, visit func(at jsondoc.Pointer, v content.Value, axis string)) {
	var walk func(at jsondoc.Pointer, v content.Value, axis string)
	walk = func(at jsondoc.Pointer, v content.Value, axis string) {
		if !v.IsList() && !v.IsObject() {
			visit(at, v, axis)
		}
		for i, item := range v.Items() {
			walk(append(at, strconv.Itoa(i)), item, "")
		}
		for key, member := range v.Members() {
			if axis = ""; (key == "x" || key == "y") && v.Get("who").Text() == "point" {
				axis = key
			}
			walk(append(at, key), member, axis)
		}
	}
	for _, key := range []string{"rules", "changes", "placed", "components", "levels"} {
		if v := r.Value().Get(key); v.Exists() {
			walk(jsondoc.Pointer{key}, v, "")
		}
	}
}

// moveRulePoints moves the points that a stage's rules give as numbers. A formula may follow by itself, so it is left to the designer.
func (r Resize) moveRulePoints(e *Edit, was *content.Record) (err error) {
	eachRuleValue(was, func(at jsondoc.Pointer, v content.Value, axis string) {
		n, isNumber := v.Number()
		if axis == "" || !isNumber || err != nil {
			return
		}
		want := plus(n, map[string]int{"x": r.Left, "y": r.Top}[axis])
		if has, _ := e.now(was.File(), at).Number(); !jsondoc.Same(jsondoc.Decimal(has), want) {
			err = e.Set(was.File(), slices.Clone(at), want)
		}
	})
	return err
}

// now returns a value of a record, with the changes so far.
func (e *Edit) now(file string, at jsondoc.Pointer) content.Value {
	return e.Project().Record(file).Value().Get(at...)
}

// movePoints puts a list's points where they were in a version of their record, but for some margins.
func (e *Edit) movePoints(was *content.Record, l pointList, by Margins) error {
	var changes []Change
	list := e.now(was.File(), l.list)
	l.each(was, func(at jsondoc.Pointer, x, y float64) {
		changes = append(changes, pointChanges(list.Get(at...), at, plus(x, by.Left), plus(y, by.Top))...)
	})
	return e.Replace(was.File(), l.list, changes)
}

// pointChanges gives a point its coordinates, and leaves the digits of one that is right already.
func pointChanges(point content.Value, at jsondoc.Pointer, coordinates ...string) (changes []Change) {
	for axis, text := range coordinates {
		want, _ := strconv.ParseFloat(text, 64) // it is a number's text
		if has, _ := point.Get(strconv.Itoa(axis)).Number(); has != want {
			changes = append(changes, Change{at.Child(strconv.Itoa(axis)), text})
		}
	}
	return changes
}

// plus adds in decimal, so that 0.1 + 2 - 2 is 0.1 again.
func plus(n float64, whole int) string {
	text := jsondoc.Decimal(n)
	_, fraction, _ := strings.Cut(text, ".")
	sum, ok := new(big.Rat).SetString(text)
	if !ok {
		return text
	}
	return sum.Add(sum, big.NewRat(int64(whole), 1)).FloatString(len(fraction))
}

func (e *Edit) putOffset(file string, at jsondoc.Pointer, offset [2]string) error {
	now := e.now(file, at)
	changes := pointChanges(now, nil, offset[:]...)
	switch _, _, written := pointOf(now); {
	case len(changes) == 0:
		return nil
	case offset == [2]string{"0", "0"}:
		return e.Reset(file, at)
	case written:
		return e.Replace(file, at, changes)
	}
	return e.Set(file, at, "["+offset[0]+", "+offset[1]+"]")
}

// beyond lists the items of a record's list that are left behind by the edges of a stage that had a size.
func (r Resize) beyond(was *content.Record, l pointList, size image.Point) (indexes []int) {
	l.each(was, func(at jsondoc.Pointer, x, y float64) {
		if i, _ := jsondoc.Index(at[0]); r.cuts(size, x, y, x, y) {
			indexes = append(indexes, i)
		}
	})
	return indexes
}

func (r Resize) clear(e *Edit, was *content.Record) error {
	size, _ := StageSize(was)
	for _, l := range looseThings {
		if e.now(was.File(), l.list).Len() != was.Value().Get(l.list...).Len() { // they have gone from its parent's list
			continue
		}
		if err := e.RemoveItems(was.File(), l.list, r.beyond(was, l, size)); err != nil {
			return err
		}
	}
	return nil
}
