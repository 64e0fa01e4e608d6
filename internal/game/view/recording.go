package view

import (
	"slices"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Recording is a part of a stage that is drawn once, and shown in frame after frame.
// Only the pictures of its animated tiles change.
type Recording struct {
	// List is never changed: Play makes another.
	List  *draw.List
	tiles []playingTile
}

// A playingTile is an animated tile, and the indexes of the ops that draw it.
type playingTile struct {
	tileStamp
	shown art.Part
	ops   []int
}

// Record returns what a function draws. The view's list must be empty, and is so again afterwards.
func (v *View) Record(drawing func()) Recording {
	v.playing = map[tileStamp][]int{}
	drawing()
	r := Recording{List: &draw.List{Ops: slices.Clone(v.Frame.Ops)}}
	for stamp, ops := range v.playing {
		r.tiles = append(r.tiles, playingTile{stamp, stamp.part(), ops})
	}
	v.playing = nil
	v.Frame.Reset()
	return r
}

// Play brings a recording to a time on the game's clock, and returns the indexes of the ops that have changed.
func (v *View) Play(r *Recording, seconds float64) (changed []int) {
	for i := range r.tiles {
		t := &r.tiles[i]
		part := t.sheet.animated[t.cell].At(seconds).Body.Cropped(t.crop)
		if part == t.shown || part.Pixels().X == 0 {
			continue
		}
		if changed == nil {
			r.List = &draw.List{Ops: slices.Clone(r.List.Ops)}
		}
		t.shown, changed = part, append(changed, t.ops...)
		bitmap := v.Art.Tile(part, t.size, t.flip)
		for _, op := range t.ops {
			r.List.Ops[op].Image = bitmap
		}
	}
	return changed
}
