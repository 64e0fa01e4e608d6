package check

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// mostOfOneSort is how many warnings of one sort a stage gets.
const mostOfOneSort = 50

type stageCheck struct {
	*stageFacts
	program *sim.Program
	value   content.Value
	stage   *sim.Stage
	rows    sim.Rows
	// lastNear is the path that was last found near something.
	lastNear int
}

func checkStage(r *content.Record, program *sim.Program) *stageFacts {
	c := &stageCheck{stageFacts: &stageFacts{}, program: program, value: r.Value(), stage: &program.Stage, rows: sim.NewRows(program)}
	if !r.Trait() {
		c.placedTowers()
		c.misplaced()
		c.buildSpots()
		c.unusedPaths()
		c.sealedPaths()
		c.ending()
		c.startingGold()
	}
	return c.stageFacts
}

func (c *stageCheck) warn(at content.Value, format string, args ...any) {
	c.warnings = append(c.warnings, stageWarning{Problem: warn(at, format, args...)})
}

func (c *stageCheck) warnOffPath(at content.Value, format string, args ...any) {
	c.warnings = append(c.warnings, stageWarning{Problem: warn(at, format, args...), offPath: true})
}

func (c *stageCheck) at(key string, index int) content.Value {
	return c.value.Get(key, strconv.Itoa(index))
}

func (c *stageCheck) nearestPath(at sim.Vec) (index int, gap float64) {
	index, gap = -1, math.Inf(1)
	for i := range c.stage.Paths {
		if _, g := c.stage.Paths[i].Nearest(at); g < gap {
			index, gap = i, g
		}
	}
	return index, gap
}

// nearPath reports whether any path passes within reach. What is placed in a row tends to be near the same one.
func (c *stageCheck) nearPath(at sim.Vec, reach float64) bool {
	for range c.stage.Paths {
		if _, gap := c.stage.Paths[c.lastNear].Nearest(at); gap <= reach {
			return true
		}
		c.lastNear = (c.lastNear + 1) % len(c.stage.Paths)
	}
	return false
}

// enemiesRoam reports whether enemies may come anywhere, and not only along the paths.
func (c *stageCheck) enemiesRoam() bool {
	steers := func(t sim.TypeID) bool {
		return c.program.Types[t].Side() == sim.Enemy && c.program.Types[t].Steering != nil
	}
	return slices.ContainsFunc(c.stage.Paths, func(p sim.Path) bool { return p.Open }) ||
		slices.ContainsFunc(c.stage.Placed, func(p sim.Placed) bool { return steers(p.Type) }) ||
		slices.ContainsFunc(c.stage.Waves, func(w sim.Wave) bool {
			return slices.ContainsFunc(w.Groups, func(g sim.Group) bool { return steers(g.Type) })
		})
}

func (c *stageCheck) placedTowers() {
	if c.enemiesRoam() {
		return
	}
	var targets []sim.Vec // enemies that stand off the paths
	for _, placed := range c.stage.Placed {
		if t := c.program.Types[placed.Type]; t.Side() == sim.Enemy && t.Walker == nil {
			targets = append(targets, placed.At)
		}
	}
	most := len(c.warnings) + mostOfOneSort
	for i, placed := range c.stage.Placed {
		row := c.rows.Placed(placed)
		if len(c.stage.Paths) == 0 || len(c.warnings) == most || row.Side() == sim.Enemy || row.Walker != nil {
			continue
		}
		switch {
		case len(row.Weapons) > 0:
			reach := row.Reach()
			if !c.nearPath(placed.At, max(reach, 0.5)+1e-9) && !slices.ContainsFunc(targets, func(at sim.Vec) bool { return at.Within(placed.At, reach) }) && !mayReachFurther(row) {
				_, gap := c.nearestPath(placed.At)
				c.warnOffPath(c.at("placed", i), "%s at %g, %g reaches no path: its range is %.3g tiles, and the nearest is %.3g away.", row.Name, placed.At.X, placed.At.Y, reach, gap)
			}
		case len(row.Traps) > 0 && !c.nearPath(placed.At, 0.5+1e-9):
			c.warnOffPath(c.at("placed", i), "%s at %g, %g is on no path, so nothing will step on it.", row.Name, placed.At.X, placed.At.Y)
		}
	}
}

// mayReachFurther reports whether a weapon waits for a rule or is aimed by one, which works at any distance, or whether its range may change.
func mayReachFurther(row *sim.Row) bool {
	for key, component := range row.Components().Members() {
		if formula.Is(component.Get("range").Text()) || key == "rules" && strings.Contains(component.String(), `"aim":`) ||
			(key == "while" || key == "counters") && strings.Contains(component.String(), `range":`) {
			return true
		}
	}
	return slices.ContainsFunc(row.Weapons, func(w sim.Weapon) bool { return row.Get(w.FireRate) == 0 })
}

func (c *stageCheck) outside(at sim.Vec) bool {
	return at.X < 0 || at.Y < 0 || at.X > c.stage.Size.X || at.Y > c.stage.Size.Y
}

// misplaced finds the player's standing entities that can't be seen.
func (c *stageCheck) misplaced() {
	most, taken := len(c.warnings)+mostOfOneSort, make(map[sim.Vec]sim.TypeID, len(c.stage.Placed))
	for i, placed := range c.stage.Placed {
		t := c.program.Types[placed.Type]
		if t.Walker != nil || t.Side() == sim.Enemy || len(c.warnings) == most {
			continue
		}
		if under, stacked := taken[placed.At]; stacked {
			c.warn(c.at("placed", i), "%s at %g, %g stands right on top of %s.", t.Name, placed.At.X, placed.At.Y, c.program.Types[under].Name)
		} else if c.outside(placed.At) {
			c.warn(c.at("placed", i), "%s at %g, %g is outside the stage.", t.Name, placed.At.X, placed.At.Y)
		}
		taken[placed.At] = placed.Type
	}
}

func (c *stageCheck) buildSpots() {
	most := len(c.warnings) + mostOfOneSort
	for i, spot := range c.stage.BuildSpots {
		switch path, gap := c.nearestPath(spot); {
		case len(c.warnings) == most:
		case gap < 0.5-1e-9 && !c.stage.Paths[path].Open:
			c.warn(c.at("buildSpots", i), "The build spot at %g, %g is on path %q, so enemies would walk through its tower.", spot.X, spot.Y, c.stage.Paths[path].Name)
		case c.outside(spot):
			c.warn(c.at("buildSpots", i), "The build spot at %g, %g is outside the stage, so it can't be used.", spot.X, spot.Y)
		case !c.stage.Terrains[c.stage.TerrainAt(spot)].Buildable:
			c.warn(c.at("buildSpots", i), "The build spot at %g, %g is on terrain that forbids building, so it can't be used.", spot.X, spot.Y)
		}
	}
}

func (c *stageCheck) unusedPaths() {
	if len(c.stage.Waves) == 0 { // the stage has a warning for that
		return
	}
	walked := make([]bool, len(c.stage.Paths))
	for _, wave := range c.stage.Waves {
		for _, group := range wave.Groups {
			if group.Path >= 0 {
				walked[group.Path] = true
			}
		}
	}
	for _, placed := range c.stage.Placed {
		if c.program.Types[placed.Type].Walker != nil && len(walked) > 0 {
			path, _ := c.nearestPath(placed.At)
			walked[path] = true
		}
	}
	for i, path := range c.stage.Paths {
		if !walked[i] {
			problem := warn(c.value.Get("paths", path.Name), "Nothing walks path %q. Send a group down it, or delete it.", path.Name)
			c.warnings = append(c.warnings, stageWarning{Problem: problem, unwalked: true, path: path.Name})
		}
	}
}

func (c *stageCheck) sealedPaths() {
	var world *sim.World
	for i := range c.stage.Paths {
		if path := &c.stage.Paths[i]; path.Open {
			if world == nil {
				world = sim.NewWorld(c.program, 0)
			}
			if way := world.Way(int32(i)); way[len(way)-1] != path.End() {
				c.warn(c.value.Get("paths", path.Name), "Path %q is sealed from the start: walls or placed towers leave no way to its end.", path.Name)
			}
		}
	}
}

// sells reports whether the shop has something as wanted, and notes what that answer rests on.
func (c *stageCheck) sells(wanted func(sim.TypeID) bool) bool {
	i := slices.IndexFunc(c.program.Shop, wanted)
	if i < 0 {
		c.inconclusive = true
	} else if r := c.program.Types[c.program.Shop[i]].Record(); !slices.Contains(c.sufficient, r) {
		c.sufficient = append(c.sufficient, r)
	}
	return i >= 0
}

func (c *stageCheck) startingGold() {
	// With no gold at all and towers in place, the player is meant to earn it first.
	defended := slices.ContainsFunc(c.stage.Placed, func(p sim.Placed) bool { return c.program.Types[p.Type].Side() == sim.Player })
	affordable := func(t sim.TypeID) bool { return c.rows.Built(t, 0).Cost() <= c.stage.Gold }
	if c.stage.Gold == 0 && defended || c.sells(affordable) || len(c.program.Shop) == 0 {
		return
	}
	world := sim.NewWorld(c.program, 0) // a price may depend on what is on the stage
	cheapest := slices.MinFunc(xslices.Map(c.program.Shop, world.ShopRow), func(a, b *sim.Row) int { return cmp.Compare(a.Cost(), b.Cost()) })
	if cheapest.Cost() <= c.stage.Gold {
		return
	}
	problem := warn(c.value, "The starting gold of %d buys nothing: the cheapest is %s, at %d.", c.stage.Gold, cheapest.Name, cheapest.Cost())
	problem.Pointer = "/gold"
	if c.value.Get("gold").Exists() {
		problem.Place = c.value.Get("gold").Place()
	}
	c.warnings = append(c.warnings, stageWarning{Problem: problem})
}
