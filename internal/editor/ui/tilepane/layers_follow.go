package tilepane

import (
	"hash/maphash"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
)

// Layers have no ids, and an undo or a change on disk can reorder them as well as this
// panel can. So the locks and the painted layer find theirs again by what it is like.

// layersSeen is a stage as the panel last showed it.
type layersSeen struct {
	layers  []layerLikeness
	painted int
}

// A layerLikeness is what tells a layer from the others.
type layerLikeness struct {
	name, sheet string
	rows        uint64
}

var layerSeed = maphash.MakeSeed()

func likenessesOf(stage *content.Record) (all []layerLikeness) {
	for _, layer := range stage.Value().Get("layers").Items() {
		var rows maphash.Hash
		rows.SetSeed(layerSeed)
		for _, row := range layer.Get("rows").Items() {
			_, _ = rows.WriteString(row.Text()) // it never fails
			_ = rows.WriteByte('\n')
		}
		all = append(all, layerLikeness{layer.Get("name").Text(), layer.Get("sheet").Text(), rows.Sum64()})
	}
	return all
}

// matchLayers returns the index that each layer has now, or -1 for one that has gone.
func matchLayers(was, now []layerLikeness) []int {
	moved, taken := make([]int, len(was)), make([]bool, len(now))
	for i := range moved {
		moved[i] = -1
	}
	passes := []func(layerLikeness) layerLikeness{
		func(l layerLikeness) layerLikeness { return l },
		func(l layerLikeness) layerLikeness { return layerLikeness{name: l.name} },                 // painted
		func(l layerLikeness) layerLikeness { return layerLikeness{sheet: l.sheet, rows: l.rows} }, // renamed
	}
	for _, key := range passes {
		free := map[layerLikeness][]int{}
		for i, l := range now {
			if !taken[i] {
				free[key(l)] = append(free[key(l)], i)
			}
		}
		for i, l := range was {
			if alike := free[key(l)]; moved[i] < 0 && len(alike) > 0 {
				moved[i], taken[alike[0]], free[key(l)] = alike[0], true, alike[1:]
			}
		}
	}
	return moved
}

// follow turns to another stage, or to another version of the one on show.
func (l *Layers) follow(stage *content.Record) {
	if l.stage != nil {
		l.seen[l.stage.File()] = layersSeen{l.seen[l.stage.File()].layers, l.drawing.Settings().Layer}
	}
	first := l.stage == nil
	if l.stage = stage; stage == nil {
		return
	}
	was, known := l.seen[stage.File()]
	if !known && first {
		was.painted = l.drawing.Settings().Layer
	}
	now := likenessesOf(stage)
	moved, locked := matchLayers(was.layers, now), make([]bool, max(len(was.layers), len(now)))
	for from, to := range moved {
		if to >= 0 {
			locked[to] = l.drawing.Locked(from)
		}
	}
	for i := range locked {
		l.drawing.SetLocked(i, locked[i])
	}
	painted := was.painted
	if painted >= 0 && painted < len(moved) {
		if painted = moved[painted]; painted < 0 {
			painted = was.painted - 1
		}
	}
	painted = max(min(painted, len(now)-1), 0)
	l.seen[stage.File()] = layersSeen{now, painted}
	l.drawing.Configure(func(s *canvas.Settings) { s.Layer = painted })
}
