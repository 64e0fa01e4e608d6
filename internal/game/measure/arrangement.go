package measure

import (
	"context"
	"fmt"
	"math"
	"slices"
	"weak"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// roadY is where the road runs, across a stage that is stageHeight high.
const roadY, stageHeight = 1.5, 4

// A placement is where an entity of the player's stands.
type placement struct {
	record *content.Record
	at     sim.Vec
}

// An arrangement is who takes part, and where each of them stands.
type arrangement struct {
	*castPool
	ctx context.Context
	// err is that of the first fight that failed. From then on no figure means anything.
	err error

	cast    Choice
	enemy   *content.Record
	program *sim.Program
	key     key
	// placements has the subject first, if that is a defender and is placed.
	placements []placement
	length     float64
	// target is where an enemy is within the shooter's range, and spread says that a crowd can stand to either side of that.
	target sim.Vec
	spread bool
	// walks says that the enemy has a walker.
	walks bool
	// maze opens the path, so that a wall is in the way.
	maze bool
	// launched says that the subject is not placed, since the tower fires it.
	launched bool
	// rangeApplies says that the range applies the status itself.
	rangeApplies bool
}

func (c *castPool) arrange(ctx context.Context, cast Choice) *arrangement {
	a := &arrangement{castPool: c, ctx: ctx, cast: cast, enemy: c.entity(cast.Enemy), length: 12}
	records, tower := []*content.Record{c.subject, a.enemy, c.entity(patient), c.entity(Dummy)}, c.entity(cast.Tower)
	if tower != nil {
		records = append(records, tower)
	}
	for _, r := range records {
		if problems := c.project.Blockers(r); len(problems) > 0 {
			a.err = &sim.BlockedError{Problems: problems}
			return a
		}
	}
	var game *sim.Program
	a.walks = c.project.HasComponent(a.enemy, "walker")
	a.key = keyOf(c.project, records...).with(fmt.Sprintf("%#v", cast))
	if c.within != nil {
		game = c.within.program
		a.key.game, a.key.fight = weak.Make(game), a.key.fight+fmt.Sprint(c.within.cards, c.within.Setting)
	}
	a.program = sim.Cast(c.project, game, records...)
	if c.role == Defender {
		a.launched = tower != nil && isProjectile(a.rowOf(c.subject)) && slices.Contains(c.project.Brings(tower), c.subject)
		if !a.launched {
			a.placements = append(a.placements, placement{record: c.subject})
		}
	}
	if tower != nil {
		a.placements = append(a.placements, placement{record: tower})
	}
	a.position()
	a.rangeApplies = c.role == Status && !a.pass(true).afflicted
	return a
}

// placed returns a record as a stage would place it.
func (a *arrangement) placed(r *content.Record, at sim.Vec) sim.Placed {
	p := sim.Placed{At: at}
	p.Type, _ = a.program.TypeOf(r.ID())
	if r == a.subject {
		p.Level = sim.LevelName(a.cast.Level)
		if a.within != nil {
			p.Type = a.within.Type
		}
	}
	return p
}

func (a *arrangement) rowOf(r *content.Record) *sim.Row {
	return sim.NewRows(a.program).Placed(a.placed(r, sim.Vec{}))
}

// position stands the placements beside the road, and finds where an enemy is in reach of them.
func (a *arrangement) position() {
	var rows []*sim.Row
	for _, p := range a.placements {
		row := a.rowOf(p.record)
		least, _ := row.FiringRange()
		rows, a.length = append(rows, row), max(a.length, min(4*(math.Ceil(row.Reach()/2)+1), 20), min(2*(math.Ceil(least)+3), 1000))
	}
	a.target, a.spread = sim.Vec{X: (a.length + 1) / 2, Y: roadY}, true
	aimed := false
	for i, row := range rows {
		at := sim.Vec{X: (a.length + float64(1-2*i)) / 2, Y: roadY + roadOffset(row)}
		if i > 0 && a.cast.Tower == Twin && roadOffset(row) > 0 {
			at = sim.Vec{X: a.placements[0].at.X, Y: roadY - roadOffset(row)}
		} else if i > 0 && rows[0].Body != nil && len(rows[0].Weapons)+len(rows[0].Auras) == 0 && a.placements[0].at.Y > roadY {
			at = a.placements[0].at.Add(sim.Vec{Y: 1}) // its shots are to pass through the subject
		}
		a.placements[i].at, a.maze = at, a.maze || isWall(row)
		if least, most := row.FiringRange(); most > 0 && !aimed && len(row.Traps) == 0 {
			away, gap := min(least+0.25, most), at.Y-roadY
			a.target.X, a.spread, aimed = at.X-math.Sqrt(max(float64(away*away)-float64(gap*gap), 0)), least == 0, true
		}
	}
}

func isWall(row *sim.Row) bool {
	return row.Body != nil && row.Body.Solid && row.Walker == nil && len(row.Weapons) == 0
}

// roadOffset returns how far from the road's middle an entity stands.
func roadOffset(row *sim.Row) float64 {
	_, most := row.FiringRange()
	switch {
	case len(row.Traps) > 0 || row.Blocker != nil || isWall(row) || row.Contact != nil && most == 0:
		return 0
	case most > 0 && most < 1.25:
		return float64(most * 0.7)
	}
	return 1
}

// compares reports whether the scene makes sense without the subject too.
func (a *arrangement) compares() bool {
	return a.role == Status || a.role == Card || a.role == Defender && len(a.placements) > 1
}

// standing returns the place of one of the enemies that don't walk.
func (a *arrangement) standing(i int) sim.Vec {
	const apart = 0.45
	if a.spread { // to either side by turns
		i = (i + 1) / 2 * (i%2*2 - 1)
	}
	return a.target.Sub(sim.Vec{X: float64(apart * float64(i))})
}

// A scenario is one way of sending the enemies.
type scenario uint8

const (
	// walkBy has them walk by once, as a wave. It is the scene.
	walkBy scenario = iota
	// standStill has them stay in range, and stream has them keep coming.
	standStill
	stream
	// ward is standStill with a patient beside the subject, and all of their side that have health kept hurt.
	ward
	// assault has the enemy stand by a patient, and by no tower.
	assault
)

// A Fight is one small game, ready to be played with any seed.
type Fight struct {
	*arrangement
	scenario scenario
	// with is false for the same fight without the subject, or for an enemy's ward without the tower.
	with bool
	// undying has an enemy that falls be whole again at once, with the statuses that it had.
	undying bool
	// mortal ends that once one has fallen with a status, or the card, that acts at its death. quiet keeps those from acting.
	mortal, quiet bool
}

// Caption tells the scene from the one that it is compared with.
func (f *Fight) Caption() string {
	if f.with {
		return "With " + f.subject.Name()
	}
	return "Without"
}

func (f *Fight) name() string {
	return fmt.Sprint(f.scenario, f.with, f.undying, f.mortal, f.quiet, f.rangeApplies)
}

// startingGold is there for whatever pays interest.
const startingGold = 100

func (f *Fight) stage() sim.Stage {
	s := f.program.Strip(sim.Vec{X: f.length, Y: stageHeight}, roadY)
	s.Gold, s.Paths[0].Open, s.Paths[0].Road = startingGold, f.maze, !f.maze
	for i, p := range f.placements {
		leftOut := !f.with && (f.role == Attacker && f.scenario == ward || i == 0 && p.record == f.subject)
		if f.scenario != assault && !leftOut {
			s.Placed = append(s.Placed, f.placed(p.record, p.at))
		}
	}
	if f.within != nil && len(s.Placed) > 0 {
		s.Tiles[int(s.Placed[0].At.Y)*s.Columns+int(s.Placed[0].At.X)] = f.within.Terrain
	}
	switch {
	case f.scenario == assault:
		least, most := f.rowOf(f.enemy).FiringRange()
		s.Placed = append(s.Placed, f.placed(f.entity(patient), f.target.Add(sim.Vec{X: max(min(least+0.25, most), 0.1)})))
	case f.scenario == ward && f.role == Attacker:
		s.Placed = append(s.Placed, f.placed(f.entity(Dummy), f.target.Sub(sim.Vec{X: 0.7})))
	case f.scenario == ward:
		s.Placed = append(s.Placed, f.placed(f.entity(patient), sim.Vec{X: (f.length + 3) / 2, Y: roadY + 1}))
	}
	// Where the game sends the enemies itself, a wave is still under way, for the rules that ask for one.
	group := sim.Group{Type: f.placed(f.enemy, sim.Vec{}).Type, Count: int64(f.cast.Count), Interval: 0.45}
	if !f.inWave() {
		group.Delay = 1e9
	}
	s.Waves = []sim.Wave{{Wait: 0.2, At: math.Inf(1), Strength: 1, Groups: []sim.Group{group}}}
	return s
}

// inWave reports whether the enemies come as the stage's wave.
func (f *Fight) inWave() bool { return f.scenario == walkBy && f.walks }

// stands reports whether the enemies stay where they are put.
func (f *Fight) stands() bool { return f.scenario != stream && !f.inWave() }
