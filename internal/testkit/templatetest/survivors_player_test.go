package templatetest_test

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A survivorsPlayer builds a given army in turn. It is for the tests and benchmarks
// that need every tower in one game, which the bot would not choose.
type survivorsPlayer struct {
	*sim.World
	// army is what it builds, in turn.
	army []string
	// turn counts the towers of the army that it has built or passed over.
	turn, upgrades int
	towers         []ecs.ID
	// done holds the actions that worked.
	done []sim.Action
}

func (p *survivorsPlayer) Do(action sim.Action) error {
	err := p.World.Do(action)
	action.Time = p.Time()
	if err == nil {
		p.done = append(p.done, action)
	}
	return err
}

// tick takes the rarest card on offer, and once a second shops and sweeps up orbs.
func (p *survivorsPlayer) tick() {
	if len(p.Offer) > 0 {
		rarest := slices.MaxFunc(p.Offer, func(a, b sim.CardID) int {
			return int(p.Program.Cards[a].Rarity) - int(p.Program.Cards[b].Rarity)
		})
		_ = p.Do(sim.Action{Do: sim.Pick, Card: p.Program.Cards[rarest].ID})
	}
	if p.Tick%sim.TicksPerSecond == 0 {
		p.spend()
	} else if p.Tick%sim.TicksPerSecond == 30 && len(p.Orbs.IDs()) > 0 {
		_ = p.Do(sim.Action{Do: sim.Point, At: *p.Positions.Get(p.Orbs.IDs()[0])})
	}
	p.Step()
}

// spend builds five towers, and from then on buys two levels for each new one.
func (p *survivorsPlayer) spend() {
	if p.upgrades < 2*(len(p.towers)-4) && p.upgrade() {
		return
	}
	id := p.army[p.turn%len(p.army)]
	t, _ := p.Program.TypeOf(id)
	if !slices.Contains(p.Program.Shop, t) {
		p.turn++
		return
	}
	if p.Gold < p.Rows.Built(t, 0).Cost() {
		return
	}
	if site, found := p.bestSite(t); !found {
		p.turn++
		p.upgrade()
	} else if p.Do(sim.Action{Do: sim.Build, Entity: id, At: site}) == nil {
		p.turn, p.towers = p.turn+1, append(p.towers, survivorsAt(p.World, site))
	}
}

// upgrade buys a level for the oldest of the lowest towers, or saves up for it. It is false if none is left to buy.
func (p *survivorsPlayer) upgrade() bool {
	id := slices.MinFunc(p.towers, func(a, b ecs.ID) int { return p.Row(a).Rank - p.Row(b).Rank })
	row := p.Row(id)
	open := slices.DeleteFunc(slices.Clone(row.Levels), func(l sim.Level) bool { return !row.Opens(&l) })
	if len(open) > 0 && p.Do(sim.Action{Do: sim.Upgrade, At: *p.Positions.Get(id), Level: open[p.upgrades%len(open)].Key}) == nil {
		p.upgrades++
	}
	return len(open) > 0
}

// bestSite returns the free tile from which a tower covers most.
func (p *survivorsPlayer) bestSite(t sim.TypeID) (best sim.Vec, found bool) {
	stage, points, most := &p.Program.Stage, p.worthCovering(p.Program.Types[t]), 0.0
	for tile := range stage.Tiles {
		at := sim.Vec{X: float64(tile % stage.Columns), Y: float64(tile / stage.Columns)}.Tile()
		reach, cover := math.Max(p.RowAt(t, at).Reach(), 2), 0.0
		for _, point := range points {
			if gap := point.Sub(at).Len(); gap <= reach {
				cover += 1 - gap/reach/4
			}
		}
		if cover > most {
			if site, err := p.Site(t, at); err == nil {
				best, most = site, cover
			}
		}
	}
	return best, most > 0
}

// worthCovering returns the other towers for a drummer, and else points of the way that enemies take.
func (p *survivorsPlayer) worthCovering(t *sim.Type) (points []sim.Vec) {
	for _, id := range p.Identities.IDs() {
		if p.Identities.Get(id).Protected || len(t.Auras) > 0 && p.Row(id).Kind == content.Towers && len(p.Row(id).Weapons) > 0 {
			points = append(points, *p.Positions.Get(id))
		}
	}
	if len(points) > 0 {
		return points
	}
	for i, path := range p.Program.Stage.Paths {
		if path.Open {
			path = sim.NewPath(path.Name, p.Way(int32(i)))
		}
		for along := 0.0; along < path.Length(); along += 0.5 {
			at, _ := path.At(along, 0)
			points = append(points, at)
		}
	}
	return points
}

// survivorsAt returns what stands on a tile's centre.
func survivorsAt(w *sim.World, site sim.Vec) ecs.ID {
	ids := w.Identities.IDs()
	return ids[slices.IndexFunc(ids, func(id ecs.ID) bool { return *w.Positions.Get(id) == site && w.Occupies(id) })]
}
