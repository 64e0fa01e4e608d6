package edit

import (
	"fmt"
	"image"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A ResizeOutlook is what a resize would come to.
type ResizeOutlook struct {
	Size image.Point
	// Cut is the tiles that are lost, and Outside the things that the edges leave behind, as in "2 props". Either may be empty.
	Cut, Outside string
	// Cautions are what the designer must look at afterwards, and Notes what else changes. Each is a sentence.
	Cautions, Notes []string
}

// Outlook tells what the resize would do to a project, or why it can't be done.
func (r Resize) Outlook(project *content.Project) (o ResizeOutlook, err error) {
	stages, err := r.stages(project)
	if err != nil {
		return o, err
	}
	size, _ := StageSize(stages[0])
	if o.Size = r.Around(size); r.Margins == (Margins{}) {
		return o, nil
	}
	o.Cut, o.Outside = r.losses(project, stages)
	tell := func(to *[]string, format string, names []string) {
		if len(names) > 0 {
			*to = append(*to, fmt.Sprintf(format, prose.Few(names, 3)))
		}
	}
	tell(&o.Cautions, "The new edge crosses a path, which stays whole: %s.", r.crossedPaths(stages[0]))
	playtests := slices.DeleteFunc(slices.Clone(project.Records(content.Playtests)), func(p *content.Record) bool {
		return !plays(project, p, stages) || p.Value().Get("replay").Len() == 0
	})
	tell(&o.Cautions, "A replay acts on what is cut off: %s.", namesWhere(playtests, func(p *content.Record) bool {
		size, _ := StageSize(project.Lookup(content.Stages, p.Value().Get("stage").Text()))
		return len(r.beyond(p, replayPoints, size)) > 0
	}))
	if r.Left != 0 || r.Top != 0 {
		tell(&o.Cautions, "Check the rules of %s: a formula with a place in it is not changed.", namesWhere(stages, r.hasPlaceFormula))
		others := slices.DeleteFunc(slices.Clone(project.Records()), func(other *content.Record) bool { return other.Kind() == content.Stages })
		tell(&o.Cautions, "Check the rules of %s: their fixed points are the same on every stage.", namesWhere(others, r.hasFixedPoint))
		tell(&o.Notes, "The replays of its playtests move along: %s.", xslices.Map(playtests, (*content.Record).Name))
	}
	tell(&o.Notes, "The stages that share its map are resized too: %s.", xslices.Map(stages[1:], (*content.Record).Name))
	tell(&o.Notes, "What it changes no longer follows %s.", namesWhere(project.Parents(stages[0]), func(parent *content.Record) bool {
		own := mapOf(stages[0])
		return slices.ContainsFunc(mapOf(parent), func(v content.Value) bool { return slices.Contains(own, v) })
	}))
	return o, nil
}

func namesWhere(records []*content.Record, holds func(*content.Record) bool) (names []string) {
	for _, r := range records {
		if holds(r) {
			names = append(names, r.Name())
		}
	}
	return names
}

// losses counts over some stages, and what several of them share only once.
func (r Resize) losses(project *content.Project, stages []*content.Record) (cut, outside string) {
	counted := map[content.Value]bool{}
	fresh := func(v content.Value) bool {
		was := counted[v]
		counted[v] = true
		return !was
	}
	terrain, tiles, things := 0, 0, make([]int, len(looseThings))
	for _, stage := range stages {
		size, _ := StageSize(stage)
		if fresh(stage.Value().Get(terrainRows...)) {
			_, n := r.terrainOf(stage)
			terrain += n
		}
		for _, layer := range stage.Value().Get(layerList...).Items() {
			if fresh(layer) && min(r.Left, r.Top, r.Right, r.Bottom) < 0 {
				tiles += r.layerOf(project, layer, size).cut
			}
		}
		for i, l := range looseThings {
			if fresh(stage.Value().Get(l.list...)) {
				things[i] += len(r.beyond(stage, l, size))
			}
		}
	}
	var lost, left []string
	count := func(to *[]string, n int, one, many string) {
		if n > 0 {
			*to = append(*to, prose.CountOf(n, one, many))
		}
	}
	count(&lost, terrain, "tile of terrain", "tiles of terrain")
	count(&lost, tiles, "painted tile", "painted tiles")
	for i, l := range looseThings {
		count(&left, things[i], l.one, l.many)
	}
	return prose.List(lost, "and"), prose.List(left, "and")
}

// crossedPaths names the paths that have a point on the stage, or at its edge, which will be off it.
func (r Resize) crossedPaths(stage *content.Record) (names []string) {
	size, _ := StageSize(stage)
	to := r.Around(size)
	on := func(x, y float64, size image.Point) bool {
		return x >= 0 && y >= 0 && x <= float64(size.X) && y <= float64(size.Y)
	}
	for name := range stage.Value().Get("paths").Members() {
		crossed := false
		pathPoints(name).each(stage, func(_ jsondoc.Pointer, x, y float64) {
			crossed = crossed || on(x, y, size) && !on(x+float64(r.Left), y+float64(r.Top), to)
		})
		if crossed {
			names = append(names, name)
		}
	}
	return names
}

// shifts reports whether a word is an axis along which things move.
func (r Resize) shifts(axis string) bool {
	return axis == "x" && r.Left != 0 || axis == "y" && r.Top != 0
}

func (r Resize) hasFixedPoint(record *content.Record) (has bool) {
	eachRuleValue(record, func(_ jsondoc.Pointer, v content.Value, axis string) {
		_, isNumber := v.Number()
		has = has || isNumber && r.shifts(axis)
	})
	return has
}

// hasPlaceFormula reports whether a formula of a record gives a coordinate, or reads one.
func (r Resize) hasPlaceFormula(record *content.Record) (has bool) {
	eachRuleValue(record, func(_ jsondoc.Pointer, v content.Value, axis string) {
		if tree, err := formula.Parse(v.Text()); err == nil {
			has = has || r.shifts(axis)
			tree.Walk(func(n *formula.Node) { has = has || len(n.Path) > 0 && r.shifts(n.Path[len(n.Path)-1].Word) })
		}
	})
	return has
}
