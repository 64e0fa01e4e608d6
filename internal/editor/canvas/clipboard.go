package canvas

import (
	"strconv"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Copy returns the selection as JSON in the shape of a stage, or "" if there is
// none. Points are copied as a path, if there are at least two of one. An area is copied as a stamp.
func (s *state) Copy() string {
	if !s.area.Empty() {
		return s.lift(s.area).clip()
	}
	clip, paths := &jsondoc.Node{Kind: jsondoc.Object}, &jsondoc.Node{Kind: jsondoc.Object, Key: "paths"}
	for _, items := range s.selection.byList() {
		first := items[0]
		list := &jsondoc.Node{Kind: jsondoc.Array, Key: first.list().Last()}
		for _, it := range items {
			if value, err := jsondoc.ParseValue(s.record.Value().Get(it.pointer()...).String()); err == nil {
				list.Children = append(list.Children, value)
			}
		}
		if first.kind != pointItem {
			clip.Children = append(clip.Children, list)
		} else if len(items) > 1 {
			path := &jsondoc.Node{Kind: jsondoc.Object, Key: first.path, Children: []*jsondoc.Node{list}}
			for key, value := range s.record.Value().Get("paths", first.path).Members() {
				if member, err := jsondoc.ParseValue(value.String()); err == nil && key != list.Key {
					member.Key = key
					path.Children = append(path.Children, member)
				}
			}
			paths.Children = append(paths.Children, path)
		}
	}
	if len(paths.Children) > 0 {
		clip.Children = append(clip.Children, paths)
	}
	if len(clip.Children) == 0 {
		return ""
	}
	return jsondoc.Format(clip)
}

// Duplicate puts a copy of the selection a tile to its lower right, or takes the selected area as the stamp.
func (e *Editor) Duplicate() {
	if !e.area.Empty() {
		e.Paste(e.Copy())
		return
	}
	e.paste("Duplicate", e.Copy(), func(sim.Vec) sim.Vec { return sim.Vec{X: 1, Y: 1} })
}

// Paste adds what Copy gave, on this stage or another: under the pointer, or if
// that is elsewhere, where it was. An area becomes the brush's stamp, so that it
// covers nothing until a click puts it down. Any other text is ignored.
func (e *Editor) Paste(text string) {
	if stamp := parseStamp(text); stamp != nil && e.drag == nil {
		if !stamp.Erases() {
			e.Configure(func(s *Settings) { s.Tool, s.Scatter = Brush, false })
			e.TakeStamp(stamp)
		}
		return
	}
	e.paste("Paste", text, func(middle sim.Vec) sim.Vec {
		if !e.hovering {
			return sim.Vec{}
		}
		return e.at().Tile().Sub(middle.Tile())
	})
}

// pointNodes returns the nodes of a clip's points: two numbers each.
func pointNodes(clip *jsondoc.Node) [][]*jsondoc.Node {
	var all [][]*jsondoc.Node
	add := func(list *jsondoc.Node) {
		for _, entry := range list.Items() {
			if at := entry.Get("at"); at != nil {
				entry = at
			}
			if point := entry.Items(); len(point) == 2 && point[0].Is(jsondoc.Number) && point[1].Is(jsondoc.Number) {
				all = append(all, point)
			}
		}
	}
	for _, key := range listKeys {
		add(clip.Get(key))
	}
	for _, path := range clip.Get("paths").Members() {
		add(path.Get("points"))
	}
	return all
}

func (e *Editor) paste(verb, text string, shift func(middle sim.Vec) sim.Vec) {
	clip, _ := jsondoc.ParseValue(text) // text that is not JSON has no points
	points := pointNodes(clip)
	if len(points) == 0 || e.program == nil || e.drag != nil {
		return
	}
	var sum sim.Vec
	for _, point := range points {
		sum = sum.Add(sim.Vec{X: point[0].Num, Y: point[1].Num})
	}
	by := shift(sum.Scale(1 / float64(len(points))))
	for _, point := range points { // the clip was parsed just now, so it is ours to change
		at := denoise(sim.Vec{X: point[0].Num, Y: point[1].Num}.Add(by))
		point[0].Text, point[1].Text = jsondoc.Decimal(at.X), jsondoc.Decimal(at.Y)
	}
	pasted := selection{}
	e.do(verb+" "+strconv.Itoa(len(points))+" things", nil, func(edit *edit.Edit, file string) error { return insertClip(edit, file, clip, pasted) })
	pasted.keepWithin(&e.draft)
	e.selection, e.settings.Tool = pasted, Select
}

func insertClip(edit *edit.Edit, file string, clip *jsondoc.Node, pasted selection) error {
	for kind, key := range listKeys {
		first := edit.Project().Record(file).Value().Get(key).Len()
		var values []string
		for i, entry := range clip.Get(key).Items() {
			values, pasted[item{kind: itemKind(kind), index: first + i}] = append(values, jsondoc.Compact(entry)), true
		}
		if err := edit.Insert(file, jsondoc.Pointer{key}, first, values...); err != nil {
			return err
		}
	}
	for _, path := range clip.Get("paths").Members() {
		name := freePathName(edit.Project(), edit.Project().Record(file), path.Key)
		for i := range path.Get("points").Items() {
			pasted[item{pointItem, name, i}] = true
		}
		if err := addPath(edit, file, name, jsondoc.Compact(path)); err != nil {
			return err
		}
	}
	return nil
}
