package exchange

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/exchange/tilemap"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/tiles"
)

// writeStage fills the fields that a map stands for, and no others.
func (p *planner) writeStage() {
	layers := p.layers()
	spots, placed, scenery := p.objects()
	p.findRoutes()
	p.Size = [2]int{p.source.Size.X, p.source.Size.Y}
	p.set(jsondoc.Pointer{"size"}, pair(p.Size[0], p.Size[1]))
	if len(p.routes) > 0 || p.replaces("paths") {
		fromMap := len(p.routes)
		if p.stage != nil {
			p.keepWavesWalking()
		}
		p.fill("paths", p.paths(fromMap, len(layers) > 0))
	}
	if len(p.routes) == 0 && p.doc.Root.Get("paths") == nil {
		p.Notes.Add("The map has no path. Draw one on the stage before you add waves.")
	}
	p.fill("buildSpots", list(spots))
	p.fill("placed", list(placed))
	p.fill("scenery", list(scenery))
	p.fill("layers", list(layers))
	p.Layers, p.Paths, p.BuildSpots, p.Placed, p.Scenery = len(layers), len(p.routes), len(spots), len(placed), len(scenery)
}

// replaces reports whether a field goes when the map has nothing for it. What
// was added in the editor to a map that never had any stays.
func (p *planner) replaces(field string) bool {
	return p.before.Map == "" || slices.Contains(p.before.Fields, field)
}

func (p *planner) fill(field, value string) {
	switch {
	case value != "":
		p.memory.Fields = append(p.memory.Fields, field)
	case !p.replaces(field):
		return
	case p.stage != nil && p.stage.Inherited().Get(field).Exists():
		value = "null"
	}
	p.set(jsondoc.Pointer{field}, value)
}

// paths writes the routes. Those after the map's own were in the stage, and stay as they were.
func (p *planner) paths(fromMap int, hasArt bool) string {
	var paths object
	for i, r := range p.routes {
		if i >= fromMap && p.stage.Value().Get("paths", r.name).Exists() {
			paths = paths.with(r.name, p.stage.Value().Get("paths", r.name).String())
			continue
		}
		var points []string
		for _, at := range r.points {
			points = append(points, point(at))
		}
		paths = paths.with(r.name, object{}.with("points", list(points)).with("road", unless("true", strconv.FormatBool(!hasArt))).String())
	}
	if p.stage != nil {
		for name := range p.stage.Inherited().Get("paths").Members() {
			if find(p.routes, name) < 0 {
				paths = paths.with(name, "null")
			}
		}
	}
	return unless("{}", paths.String())
}

func (p *planner) layers() []string {
	var layers []string
	for _, l := range p.source.Layers {
		if !l.Offset.Near() || l.Step < 0.01 || l.Step > tilemap.MaxSide || math.IsNaN(l.Opacity) {
			p.Notes.Add("Layer %q is skipped: its offset, grid or opacity is out of range.", l.Name)
			continue
		}
		rows := make([]string, len(l.Rows))
		for y, row := range l.Rows {
			rows[y] = tiles.FormatRow(row)
		}
		layers = append(layers, object{}.
			with("name", unless(`""`, jsondoc.Quote(l.Name))).
			with("sheet", jsondoc.Quote(p.sheetID(l.Sheet))).
			with("offset", unless("[0, 0]", point(l.Offset))).
			with("step", unless("1", jsondoc.Decimal(l.Step))).
			with("pixels", unless(pair(l.Sheet.Cell.X, l.Sheet.Cell.Y), pair(l.Pixels.X, l.Pixels.Y))).
			with("opacity", unless("1", number(min(max(l.Opacity, 0), 1)))).
			with("rows", jsondoc.Rows(rows)).String())
	}
	return layers
}

func (p *planner) objects() (spots, placed, scenery []string) {
	var drawn []tilemap.Object
	var skipped, blank []string
	for _, class := range p.Classes {
		unseen := 0
		for _, o := range class.objects {
			switch class.Role {
			case Skip:
				continue
			case Path, Scenery:
			case Spot:
				spots = append(spots, point(o.Middle))
				p.checkSpot(o)
			default:
				placed = append(placed, object{}.with("entity", jsondoc.Quote(string(class.Role))).with("at", point(o.Middle)).String())
				continue
			}
			if pic := o.Picture; pic != nil && !o.Hidden && pic.Scale > 0 && pic.Scale <= tilemap.MaxSide {
				drawn = append(drawn, o)
			} else {
				unseen++
			}
		}
		if class.Role == Skip {
			skipped = append(skipped, fmt.Sprintf("%s (%d)", class.Name, class.Count))
		} else if class.Role == Scenery && unseen > 0 {
			blank = append(blank, fmt.Sprintf("%s (%d)", class.Name, unseen))
		}
	}
	p.Notes.AddList("Objects of these classes are skipped", skipped)
	p.Notes.AddList("Scenery that is hidden or has no picture is skipped", blank)
	slices.SortStableFunc(drawn, func(a, b tilemap.Object) int {
		return cmp.Or(cmp.Compare(a.Picture.Layer, b.Picture.Layer), cmp.Compare(a.Picture.Depth, b.Picture.Depth))
	})
	for _, o := range drawn {
		scenery = append(scenery, object{}.
			with("sprite", jsondoc.Quote(p.sheetID(o.Picture.Sheet)+":"+strconv.Itoa(o.Picture.Cell))).
			with("at", point(o.Middle)).
			with("scale", unless("1", number(o.Picture.Scale))).
			with("angle", unless("0", number(math.Mod(math.Mod(o.Picture.Angle, 360)+360, 360)))).
			with("flip", unless("false", strconv.FormatBool(o.Picture.Flip))).String())
	}
	return spots, placed, scenery
}

func (p *planner) checkSpot(o tilemap.Object) {
	if at, size := o.Middle, p.source.Size; min(at.X, at.Y) < 0 || at.X >= float64(size.X) || at.Y >= float64(size.Y) {
		p.Notes.Add("The build spot at %s lies outside the stage.", point(at))
	}
	if !o.Tile && max(o.Size.X, o.Size.Y) >= 2 {
		p.Notes.Add("Each large object of class %q is one build spot, at its middle.", o.Class)
	}
}
