package sim

import "math"

// A Forecast is what a wave comes to, if no tower fires.
type Forecast struct {
	Count int64
	// Health and Gold are the sums over its enemies, with the stage's cards and the wave's strength.
	Health, Gold float64
	// Sending is the seconds from the wave's start to its last enemy's. Duration
	// runs on until that one has walked its path, and is +Inf if some never do.
	Sending, Duration float64
}

// Forecasts returns one for each listed wave.
func (p *Program) Forecasts() []Forecast { return p.forecasts(len(p.Stage.Waves)) }

// forecasts returns those of the first waves, which may be repeats.
func (p *Program) forecasts(waves int) []Forecast {
	rows := NewRows(p)
	forecasts := make([]Forecast, waves)
	// A walk through terrain is slow to work out, and is the same in every wave.
	type route struct {
		walker TypeID
		path   int32
	}
	walks := map[route]float64{}
	for i := range forecasts {
		f := &forecasts[i]
		for _, group := range p.Stage.Wave(i).Groups {
			if group.Count == 0 {
				continue
			}
			setting, count := Setting{Type: group.Type, Side: Enemy, Wave: int32(i)}, float64(group.Count)
			row := rows.In(setting)
			f.Count += group.Count
			if row.Health != nil {
				f.Health += float64(count * row.Get(row.Health.Max))
			}
			if row.Bounty != nil {
				f.Gold += float64(count * row.Get(row.Bounty.Gold))
			}
			walk, known := walks[route{group.Type, group.Path}]
			if !known {
				walk = math.Inf(1)
				if group.Path >= 0 && int(group.Path) < len(p.Stage.Paths) {
					walk = rows.WalkTime(setting, &p.Stage.Paths[group.Path])
				}
				walks[route{group.Type, group.Path}] = walk
			}
			last := group.Delay + float64((count-1)*group.Interval)
			f.Sending, f.Duration = max(f.Sending, last), max(f.Duration, last+walk)
		}
	}
	return forecasts
}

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
