package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// Depths are the words for a layer's depth, from the bottom up.
var Depths = []string{"ground", "surface", "above"}

// The indexes of Depths.
const (
	groundDepth = iota
	surfaceDepth
)

// MaxSide is the most tiles that a stage can have each way.
const MaxSide = 1024

var layerList = jsondoc.Pointer{"layers"}

// LayerAt returns the pointer to a tile layer of a stage.
func LayerAt(layer int) jsondoc.Pointer { return layerList.Child(strconv.Itoa(layer)) }

func isLayerList(c form.Cell) bool {
	return c.Record.Kind() == content.Stages && slices.Equal(c.Pointer, layerList)
}

// DepthOf returns a layer's depth, as an index of Depths.
func DepthOf(layer content.Value) int {
	return max(slices.Index(Depths, layer.Get("depth").Text()), groundDepth)
}

// LayerName returns what people call the layer at an index of a stage.
func LayerName(stage *content.Record, layer int) string {
	return cmp.Or(stage.Value().Get(LayerAt(layer)...).Get("name").Text(), fmt.Sprint("Layer ", layer+1))
}

// AddLayer makes an empty layer for a sheet's tiles, and returns its index. A stage's first lies under
// terrain and roads, unless its theme has a floor, and any other over them: just over the layer at the index over, if that does too.
// Without a sheet, it takes that layer's, or the project's first.
func (e *Edit) AddLayer(file, sheet string, over int) (index int, err error) {
	list, err := e.cell(file, layerList)
	if err != nil {
		return 0, err
	}
	if sheets := e.project.Candidates(list.Record, schema.RefSheet); sheet == "" && len(sheets) > 0 {
		sheet = cmp.Or(list.Value.Get(strconv.Itoa(over), "sheet").Text(), sheets[0])
	} else if sheet == "" {
		return 0, errors.New("a layer needs a sheet of tiles: drop a picture on the window first")
	}
	name, depth := "Ground", groundDepth
	if ThemeHasFloor(e.project, list.Record) {
		name, depth = "Layer 1", surfaceDepth
	}
	for i, layer := range list.Value.Items() {
		name, depth = fmt.Sprint("Layer ", i+2), surfaceDepth
		if DepthOf(layer) <= surfaceDepth {
			index = i + 1
		}
	}
	if under := DepthOf(list.Value.Get(strconv.Itoa(over))); under > groundDepth {
		index, depth = over+1, under
	}
	members := fmt.Sprintf(`"name": %s, "sheet": %s`, jsondoc.Quote(freeLayerName(list.Record, name)), jsondoc.Quote(sheet))
	if depth != groundDepth {
		members += `, "depth": ` + jsondoc.Quote(Depths[depth])
	}
	// With a line for each row from the start, a painted tile changes one line.
	members += `, "rows": ` + jsondoc.Rows(make([]string, int(min(max(list.Parent().Child("size").Child("1").Number(), 1), MaxSide))))
	return index, e.Insert(file, layerList, index, "{"+members+"}")
}

// ThemeHasFloor reports whether a stage's theme covers the ground in tiles, so that a layer is for what lies on that.
func ThemeHasFloor(project *content.Project, stage *content.Record) bool {
	ground := project.StageTheme(stage).Value().Get("ground")
	return ground.Get("tile").Exists() || ground.Get("terrain").Exists()
}

// freeLayerName returns name, or if a layer has that, the like with the next free number.
func freeLayerName(stage *content.Record, name string) string {
	taken := map[string]bool{}
	for i := range stage.Value().Get("layers").Len() {
		taken[LayerName(stage, i)] = true
	}
	stem, n := name, 1
	if space := strings.LastIndex(name, " "); space > 0 {
		if number, ok := jsondoc.Index(name[space+1:]); ok {
			stem, n = name[:space], number
		}
	}
	for taken[name] {
		n++
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}

// LayerOrder returns the indexes of a stage's layers as they are drawn, from the bottom up.
func LayerOrder(stage *content.Record) []int {
	var order, depths []int
	for i, layer := range stage.Value().Get("layers").Items() {
		order, depths = append(order, i), append(depths, DepthOf(layer))
	}
	slices.SortStableFunc(order, func(a, b int) int { return depths[a] - depths[b] })
	return order
}

func (e *Edit) layer(file string, layer int) (form.Cell, error) {
	c, err := e.cell(file, LayerAt(layer))
	if err == nil && !c.Value.IsObject() {
		err = fmt.Errorf("%s has no layer %d", c.Record.Name(), layer+1)
	}
	return c, err
}

// MoveLayer gives a layer a depth, and puts it over so many of the others in their LayerOrder.
// The stage then lists all its layers in that order.
func (e *Edit) MoveLayer(file string, layer, place, depth int) error {
	c, err := e.layer(file, layer)
	if err != nil {
		return err
	}
	order := slices.DeleteFunc(LayerOrder(c.Record), func(i int) bool { return i == layer })
	order = slices.Insert(order, min(max(place, 0), len(order)), layer)
	switch at := c.Pointer.Child("depth"); {
	case depth == DepthOf(c.Value):
	case depth == groundDepth:
		err = e.Reset(file, at)
	default:
		err = e.Set(file, at, jsondoc.Quote(Depths[depth]))
	}
	if err != nil {
		return err
	}
	return e.reorder(file, layerList, order)
}

// DuplicateLayer puts a copy of a layer over it, under a name of its own.
func (e *Edit) DuplicateLayer(file string, layer int) error {
	c, err := e.layer(file, layer)
	if err == nil {
		err = e.Duplicate(file, c.Pointer)
	}
	if err != nil {
		return err
	}
	name := freeLayerName(c.Record, LayerName(c.Record, layer)+" copy")
	return e.Set(file, LayerAt(layer+1).Child("name"), jsondoc.Quote(name))
}

// followLayers keeps scenery under its layer, once each of a list's items has gone from an index to moved(index),
// or with -1 has been deleted. Scenery that was under one of those goes under the next. Other lists are left alone.
func (e *Edit) followLayers(list form.Cell, moved func(int) int) error {
	if !isLayerList(list) {
		return nil
	}
	for _, was := range lineage(list.Project, list.Record) {
		shares := was.Value().Get("layers") == list.Value
		scenery, file := jsondoc.Pointer{"scenery"}, was.File()
		now := e.Project().Record(file).Value().Get(scenery...)
		var changes, restored []Change
		var freed []jsondoc.Pointer
		for i, prop := range was.Value().Get(scenery...).Items() {
			under, ok := prop.Get("under").Number()
			if !ok || under < 1 {
				continue
			}
			to := int(under) - 1
			if shares {
				to = -1
				for next := int(under) - 1; to < 0 && next < list.Value.Len(); next++ {
					to = moved(next)
				}
			}
			at := jsondoc.Pointer{strconv.Itoa(i), "under"}
			switch has, _ := now.Get(at...).Number(); {
			case int(has) == to+1:
			case to < 0:
				freed = append(freed, scenery.Child(at...))
			case has == 0: // its parent's has gone
				restored = append(restored, Change{at, strconv.Itoa(to + 1)})
			default:
				changes = append(changes, Change{at, strconv.Itoa(to + 1)})
			}
		}
		err := e.Replace(file, scenery, changes)
		for _, change := range restored {
			err = cmp.Or(err, e.Set(file, scenery.Child(change.Pointer...), change.Value))
		}
		if err == nil && len(freed) > 0 {
			err = e.patch(file, scenery, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return removeAll(doc, freed) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
