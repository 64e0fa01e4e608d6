package mapimport

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/tiles"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// writeStage fills the fields that a map stands for, and no others.
func (p *planner) writeStage() {
	layers, below := p.layers()
	hasArt := below[0] < len(layers)
	spots, placed, scenery := p.objects(below)
	p.findRoutes()
	p.Size = [2]int{p.source.Size.X, p.source.Size.Y}
	p.set(jsondoc.Pointer{"size"}, pair(p.Size[0], p.Size[1]))
	if len(p.routes) > 0 || p.replaces("paths") {
		fromMap := len(p.routes)
		if p.stage != nil {
			p.keepWavePaths()
		}
		p.fill("paths", p.paths(fromMap, hasArt))
	}
	if len(p.routes) == 0 && p.doc.Root.Get("paths") == nil {
		p.Notes.Add("The map has no path. Draw one on the stage before you add waves.")
	}
	p.fill("background", text(p.source.Background))
	p.writeTerrain(hasArt)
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
		p.saved.Fields = append(p.saved.Fields, field)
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
		points := xslices.Map(r.points, point)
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

// layers writes the map's layers. below holds, for each of the map's and then for all, how many are written under the next that shows.
func (p *planner) layers() (layers []string, below []int) {
	// A stage with any layer has no trees around it, so hidden ones come only beside one that shows.
	shows := slices.ContainsFunc(p.source.Layers, func(l *tilemap.Layer) bool { return !l.Hidden })
	for i, l := range p.source.Layers {
		if !shows {
			p.Notes.Add("Layer %q is skipped: it is hidden, as are all the others.", l.Name)
			continue
		}
		if !l.Offset.Near() || l.Step < 0.01 || l.Step > tilemap.MaxSide || math.IsNaN(l.Opacity) {
			p.Notes.Add("Layer %q is skipped: its offset, grid or opacity is out of range.", l.Name)
			continue
		}
		for !l.Hidden && len(below) <= i {
			below = append(below, len(layers))
		}
		rows := xslices.Map(l.Rows, tiles.FormatRow)
		size := tilemap.Cut{Sheet: l.Sheet, Crop: l.Crop}.Size()
		layers = append(layers, object{}.
			with("name", text(l.Name)).
			with("sheet", jsondoc.Quote(p.sheetID(l.Sheet))).
			with("hidden", unless("false", strconv.FormatBool(l.Hidden))).
			with("offset", unless("[0, 0]", point(l.Offset))).
			with("step", unless("1", jsondoc.Decimal(l.Step))).
			with("pixels", unless(pair(size.X, size.Y), pair(l.Pixels.X, l.Pixels.Y))).
			with("opacity", opacity(l.Opacity)).
			with("tint", text(l.Tint)).
			with("crop", crop(l.Crop)).
			with("order", text(l.Order)).
			with("interleave", unless("false", strconv.FormatBool(l.Interleaved))).
			with("repeat", text(repeats[[2]bool{l.RepeatX, l.RepeatY}])).
			with("rows", jsondoc.Rows(rows)).String())
	}
	return layers, append(below, slices.Repeat([]int{len(layers)}, len(p.source.Layers)+1-len(below))...)
}

var repeats = map[[2]bool]string{{true, false}: "across", {false, true}: "down", {true, true}: "both"}

// A prop is a picture, and where its middle is.
type prop struct {
	tilemap.Picture
	at tilemap.Point
}

// propsOf returns those of an object's pictures that can be seen, and that a stage can hold.
func propsOf(o tilemap.Object) []prop {
	var props []prop
	for _, pic := range o.Pictures {
		at := o.Middle.Add(pic.Shift)
		if !o.Hidden && at.Near() && min(pic.Size.X, pic.Size.Y) > 0 && max(pic.Size.X, pic.Size.Y) <= tilemap.MaxSide && !math.IsNaN(pic.Opacity) {
			props = append(props, prop{pic, at})
		}
	}
	return props
}

func (p *planner) scenery(pic prop, below []int) string {
	pixels, under := pic.Cut.Size(), ""
	stretch := pic.Size.X / pic.Size.Y * float64(pixels.Y) / float64(pixels.X)
	if n := below[pic.Above]; n < below[len(below)-1] {
		under = strconv.Itoa(n + 1)
	}
	return object{}.
		with("sprite", jsondoc.Quote(p.sheetID(pic.Sheet)+":"+strconv.Itoa(pic.Cell))).
		with("at", point(pic.at)).
		with("scale", unless("1", number(max(pic.Size.X, pic.Size.Y)))).
		with("angle", unless("0", number(math.Mod(round(pic.Angle)+360, 360)))).
		with("flip", unless("false", strconv.FormatBool(pic.Flip))).
		with("stretch", unless("1", number(min(max(stretch, 1e-4), 1e4)))).
		with("opacity", opacity(pic.Opacity)).
		with("tint", text(pic.Tint)).
		with("crop", crop(pic.Crop)).
		with("under", under).String()
}

func (p *planner) objects(below []int) (spots, placed, scenery []string) {
	var drawn []prop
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
			if props := propsOf(o); len(props) > 0 {
				drawn = append(drawn, props...)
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
	slices.SortStableFunc(drawn, func(a, b prop) int { return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Depth, b.Depth)) })
	return spots, placed, xslices.Map(drawn, func(pic prop) string { return p.scenery(pic, below) })
}

func (p *planner) checkSpot(o tilemap.Object) {
	if at, size := o.Middle, p.source.Size; min(at.X, at.Y) < 0 || at.X >= float64(size.X) || at.Y >= float64(size.Y) {
		p.Notes.Add("The build spot at %s lies outside the stage.", point(at))
	}
	if !o.Tile && max(o.Size.X, o.Size.Y) >= 2 {
		p.Notes.Add("Each large object of class %q is one build spot, at its middle.", o.Class)
	}
}
