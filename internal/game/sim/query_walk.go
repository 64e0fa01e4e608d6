package sim

import "math"

// WalkTime returns the seconds that an entity takes over a path, through its
// terrain. It is +Inf for one that never gets there.
func (r Rows) WalkTime(s Setting, path *Path) float64 {
	ground := &r.program.Stage.Ground
	switch row := r.In(s); {
	case row.Walker == nil || row.Steering != nil && !row.Flies():
		return math.Inf(1)
	case row.Flies():
		return max(path.End().Sub(path.Points[0]).Len(), epsilon) / row.Get(row.Walker.Speed)
	}
	steps := 1
	if len(ground.Terrains) > 1 {
		steps = int(min(math.Ceil(path.Length()*20), 20000)) + 1
	}
	stride, seconds := path.Length()/float64(steps), 0.0
	var at Vec
	var segment int32
	for i := range steps {
		at, segment = path.At(float64((float64(i)+0.5)*stride), segment)
		s.Terrain = ground.TerrainAt(at)
		if row := r.In(s); stride > 0 {
			seconds += stride / row.Get(row.Walker.Speed)
		}
	}
	return seconds
}
