package bot

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// These keep a forecast quick on a stage of any size.
const (
	mostLanes  = 24
	mostFoes   = 24
	mostPoints = 160 // of one lane
	mostSites  = 500
)

// sight is how many waves it looks at. Looking further leaves too little for what comes first.
const sight = 3

// A way is how enemies cross the stage.
type way uint8

const (
	walking way = iota
	flying
	// besieging ones make for what the player must protect.
	besieging
)

// A route names a lane. A negative path is one of the sides from which enemies come off the edges.
type route struct {
	path int32
	way  way
}

// sides is how many lanes stand for the edges.
const sides = 8

// A foe is one sort of enemy that is to come, by some lanes.
type foe struct {
	*yardstick
	// weight is its share of the threat.
	weight float64
	lanes  []int
	// flows holds the health that it brings in a second, in each of the waves in sight.
	flows [sight]float64
}

// A forecast is what is to come, and where.
type forecast struct {
	foes         []foe
	routes       []route
	points       []point
	sites        []site
	capabilities map[kind]*capability
	// unearned is the share of all the game's gold that enemies have yet to pay.
	unearned float64
	// heaviest is how far ahead the wave is that weighs most on the army.
	heaviest int
	// drawn is false when the points no longer lie on the lanes, and sight caches seenFrom for each tile.
	drawn bool
	sight map[sim.Vec]*view
}

// A coming is some enemies that are expected, with the strength of their wave.
type coming struct {
	sim.Group
	strength float64
	// ahead counts the waves before theirs.
	ahead int
}

// comings lists the enemies of this wave and the next few, or if those have none, the enemies that rules or the stage itself
// have brought.
func comings(w *sim.World) (all []coming) {
	stage, from := &w.Program.Stage, max(w.LatestWave()-1, 0)
	for i := from; i < from+sight && (i < len(stage.Waves) || stage.RepeatFrom >= 0); i++ {
		for _, g := range stage.Wave(i).Groups {
			if g.Count > 0 {
				all = append(all, coming{g, stage.Strength(i), i - from})
			}
		}
	}
	if len(all) > 0 {
		return all
	}
	for _, id := range w.Identities.IDs() {
		if identity := w.Identities.Get(id); identity.Counted {
			c := coming{sim.Group{Type: identity.Type, Path: -1, Count: 4, Interval: 1}, 1, 0}
			if w.Routes.Has(id) {
				c.Path = w.Routes.Get(id).Path
			}
			all = append(all, c)
		}
	}
	return all
}

// updateForecast brings the forecast up to date.
func (b *Bot) updateForecast(w *sim.World) {
	s, all, total, bounties, waves := &b.forecast, comings(w), 0.0, 0.0, 1.0
	s.foes, s.capabilities = s.foes[:0], map[kind]*capability{}
	for _, c := range slices.Backward(all) { // the strongest first, so that one yardstick does for all of a type
		row := w.Rows.In(sim.Setting{Type: c.Type, Side: sim.Enemy, Wave: -1})
		lanes := s.lanesOf(w, row, c.Path)
		if len(lanes) == 0 || row.Health == nil || len(s.foes) == mostFoes {
			continue
		}
		y := b.yardstickFor(w, c)
		i := slices.IndexFunc(s.foes, func(f foe) bool { return f.yardstick == y && slices.Equal(f.lanes, lanes) })
		if i < 0 {
			i, s.foes = len(s.foes), append(s.foes, foe{yardstick: y, lanes: lanes})
		}
		// A longer stream than the gauntlet's gives the towers less time for each.
		flow := times(times(y.flow, c.strength), math.Sqrt(float64(c.Count)/float64(y.Count())))
		// So does a fast one, which is past while the towers are still busy with the slow.
		flow = times(flow, max(speedOf(row), 0.5))
		s.foes[i].flows[c.ahead] += flow
		s.foes[i].weight += flow
		total, bounties, waves = total+flow, bounties+times(y.bounty, float64(c.Count)), max(waves, float64(c.ahead+1))
	}
	for i := range s.foes {
		s.foes[i].weight /= max(total, 1e-300)
	}
	had, toCome := float64(w.Gold+1), times(bounties/waves, wavesLeft(w)-0.5)
	for _, id := range w.Identities.IDs() {
		had += float64(w.Identities.Get(id).Spent)
	}
	s.unearned = toCome / (toCome + had)
	if !s.drawn {
		s.draw(w)
	}
}

// lanesOf returns the lanes that an enemy may take from the start of a path.
func (s *forecast) lanesOf(w *sim.World, row *sim.Row, path int32) (lanes []int) {
	paths, how := w.Program.Stage.Paths, walking
	if row.Flies() && len(paths) > 0 {
		how = flying
	} else if row.Steering != nil || len(paths) == 0 {
		how = besieging
	}
	add := func(path int) {
		r := route{int32(path), how}
		if !slices.Contains(s.routes, r) && len(s.routes) < mostLanes {
			s.routes, s.drawn = append(s.routes, r), false
		}
		if lane := slices.Index(s.routes, r); lane >= 0 {
			lanes = append(lanes, lane)
		}
	}
	if path < 0 && how == besieging {
		for side := range sides {
			add(-1 - side)
		}
		return lanes
	}
	for i := range paths { // a rule may send it down any path that sets out from the same place
		if path < 0 || paths[i].Points[0] == paths[path].Points[0] {
			add(i)
		}
	}
	return lanes
}

// playerUnits returns the player's entities that are there to stay: not what others have spawned, nor enemies that have changed side.
func playerUnits(w *sim.World) []ecs.ID {
	var ids []ecs.ID
	for _, id := range w.Identities.IDs() {
		if identity := w.Identities.Get(id); identity.Side == sim.Player && !identity.Turned && !w.Row(id).Unseen && w.Row(id).Pickup == nil &&
			(identity.Owner == ecs.ID{} || len(w.Row(id).Levels) > 0) {
			ids = append(ids, id)
		}
	}
	return ids
}
