package tiled

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// addAnimations gives a tileset's sheet its animated tiles, once it is known which tiles the map shows.
// Tiled plays an animation where its tile is painted, and we where its first frame is. So one whose first
// frame is another tile gives way, if that has an animation of its own or is shown standing still.
func (r *reader) addAnimations(s *set) {
	if s.sheet == nil {
		return
	}
	playing := map[int][]frame{}
	for _, id := range slices.Sorted(maps.Keys(s.byID)) {
		frames := s.byID[id].Animation
		if len(frames) < 2 {
			continue
		}
		first := frames[0].TileID
		other := playing[first]
		if t := s.byID[first]; first != id && t != nil && len(t.Animation) > 1 && t.Animation[0].TileID == first {
			other = t.Animation
		}
		_, shown := s.cuts[first]
		switch {
		case slices.Equal(frames, other):
		case len(frames) > content.MaxFrames || slices.ContainsFunc(frames, func(f frame) bool { return f.TileID < 0 || f.TileID >= s.sheet.Cells() }):
			r.Notes.Add("The animation of tile %d of tileset %q is skipped: it has too many frames, or one beyond the image.", id, s.Name)
		case other != nil || shown && (s.byID[first] == nil || len(s.byID[first].Animation) == 0):
			r.Notes.Add("The animation of tile %d of tileset %q is skipped: it starts on tile %d, which has another use. Give it a first frame of its own.", id, s.Name, first)
		default:
			playing[first] = frames
			var a tilemap.Animation
			for _, f := range frames {
				a.Cells, a.Seconds = append(a.Cells, f.TileID), append(a.Seconds, float64(f.Duration)/1000)
			}
			s.sheet.Animations = append(s.sheet.Animations, a)
		}
	}
}
