package check

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// This file says that a stage can't be won only where that is certain. So its lists are of what is known to be harmless,
// and any other word, one that is added later too, withholds the warning.

// A meddling is how far a record might change an enemy's fate, beyond what the stage's own numbers show.
type meddling uint8

const (
	_ meddling = iota
	// mayArm is any rule or patch, since it might bring something that deals damage.
	mayArm
	// mayRemove might get rid even of an enemy that can't be hurt, or win the stage outright.
	mayRemove
)

var (
	// harmlessEffects do nothing to an enemy that can't be hurt, or only through another record, which is read in its turn.
	harmlessEffects = strings.Fields("show sound wait gold xp lives counter heal shield damage apply clear spawn card upgrade fire")
	// inertComponents neither deal damage nor take an entity away, and harmlessComponents don't take it away.
	inertComponents    = strings.Fields("look tags sounds light particles armor shield resistances immunity stealth bounty leak body buildable counters")
	harmlessComponents = append(strings.Fields("weapon aura bonuses rules"), inertComponents...)
	// fateful numbers decide whether an enemy walks and can be hurt. A formula for one may be 0 only at the start.
	fateful = strings.Fields("speed damageTaken walker.speed health.damageTaken")
)

// meddlingOf reads a value of a record, at any depth. Only at the top are its "components" no patch.
func meddlingOf(v content.Value, top bool) (most meddling) {
	for _, item := range v.Items() {
		most = max(most, meddlingOf(item, false))
	}
	for key, member := range v.Members() {
		switch {
		case key == "terrain" || key == "scenery" || key == "paths": // they are large, and hold none of this
			continue
		case key == "aura" || strings.HasPrefix(key, "aura:"): // an enemy's may poison its own side
			most = max(most, mayArm)
		case key == "effect" && !slices.Contains(harmlessEffects, member.Text()),
			(key == "walker.speed" || key == "health.damageTaken") && member.Get("add").Exists(),
			slices.Contains(fateful, key) && hasFormula(member),
			key == "components" && !top && !hasOnly(member, harmlessComponents...):
			return mayRemove
		case key == "effect" || key == "components" && !top && !hasOnly(member, inertComponents...):
			most = max(most, mayArm)
		}
		most = max(most, meddlingOf(member, false))
	}
	return most
}

func hasFormula(v content.Value) bool {
	return formula.Is(v.Text()) || formula.Is(v.Get("percent").Text()) || formula.Is(v.Get("multiply").Text())
}

func hasOnly(components content.Value, names ...string) bool {
	for key := range components.Members() {
		if !slices.Contains(names, componentkey.Name(key)) {
			return false
		}
	}
	return true
}

// isPlain reports whether an enemy has no way of its own to leave but to walk a path, or to die.
func isPlain(row *sim.Row) bool {
	return (row.Steering == nil || row.Flies() || row.Steering.Kind == sim.Chase) &&
		hasOnly(row.Components(), slices.Concat(harmlessComponents, []string{"health", "walker", "steering"})...)
}

// meddles reports whether any record of the project does so much.
func (c *Checker) meddles(least meddling) bool {
	return slices.ContainsFunc(c.records, func(n *recordFacts) bool { return n.meddling >= least })
}

// ending finds an enemy that can neither leave nor be killed, and so keeps the stage from being won.
func (c *stageCheck) ending() {
	if c.stage.Goal != sim.Clear {
		return
	}
	armed := func(id sim.TypeID) bool {
		t := c.program.Types[id]
		return t.Side() == sim.Player && !hasOnly(t.Components(), append([]string{"health"}, inertComponents...)...)
	}
	canKill := func() bool {
		return slices.ContainsFunc(c.stage.Placed, func(p sim.Placed) bool { return armed(p.Type) }) || c.sells(armed)
	}
	told := map[sim.TypeID]bool{}
	type route struct {
		t    sim.TypeID
		path int
	}
	judged := map[route]bool{}
	judge := func(at func() content.Value, t sim.TypeID, path int) {
		if judged[route{t, path}] {
			return
		}
		judged[route{t, path}] = true
		setting := sim.Setting{Type: t, Side: sim.Enemy, Wave: -1}
		if told[setting.Type] || !isPlain(c.rows.In(setting)) || path >= 0 && !math.IsInf(c.rows.WalkTime(setting, &c.stage.Paths[path]), 1) {
			return
		}
		row, why, unless := c.rows.In(setting), "there is no weapon or trap to kill it", mayArm
		if row.Health == nil || row.Get(row.Health.DamageTaken) == 0 {
			why, unless = "it can't be hurt", mayRemove
		} else if canKill() {
			return
		}
		told[setting.Type] = true
		problem := warn(at(), "This stage can't be won: %s never reaches the end of a path, and %s.", row.Name, why)
		c.warnings = append(c.warnings, stageWarning{Problem: problem, unless: unless})
	}
	for w, wave := range c.stage.Waves {
		for g, group := range wave.Groups {
			if group.Count > 0 {
				judge(func() content.Value { return c.at("waves", w).Get("groups", strconv.Itoa(g)) }, group.Type, int(group.Path))
			}
		}
	}
	for i, placed := range c.stage.Placed {
		if c.program.Types[placed.Type].Side() == sim.Enemy {
			path, _ := c.nearestPath(placed.At)
			judge(func() content.Value { return c.at("placed", i) }, placed.Type, path)
		}
	}
}
