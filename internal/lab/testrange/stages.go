package testrange

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// An object is JSON that is being written.
type object = map[string]any

// files holds records that are to be added to a copy of a project.
type files struct {
	project *content.Project
	texts   map[string][]byte
}

func newFiles(project *content.Project) files { return files{project, map[string][]byte{}} }

// add gives a record an id that nothing in the project has, and returns that.
func (f files) add(kind content.Kind, name string, record object) string {
	id := edit.FreeID(f.project, kind, "range-"+name)
	f.texts[string(kind)+"/"+id+".json"], _ = json.Marshal(record) // it holds only texts and finite numbers
	return id
}

func (f files) apply() *content.Project { return f.project.With(f.texts) }

// A scenario is one way of sending the enemies.
type scenario uint8

const (
	// walkBy has them walk by once, as they are. It is the scene.
	walkBy scenario = iota
	// standStill has them stay in range, and stream has them keep coming. These two are the steady
	// scenarios, in which an enemy that dies is healed at once.
	standStill
	stream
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
	cast  Choice
	enemy *content.Record
	// placements has the subject first, if that is a defender and is placed.
	placements []placement
	length     float64
	// target is where an enemy is within the shooter's range, and shoots says that there is a shooter.
	target         sim.Vec
	shoots, spread bool
	// maze opens the path, so that a wall is in the way.
	maze bool
	// launched says that the subject is not placed, since the tower fires it.
	launched bool
	// rangeApplies says that the range applies the status itself.
	rangeApplies bool
}

func (c *castPool) arrange(cast Choice) *arrangement {
	s := &arrangement{castPool: c, cast: cast, enemy: c.entity(cast.Enemy), length: 12}
	tower := c.entity(cast.Tower)
	if c.role == Defender {
		s.launched = tower != nil && isProjectile(sim.RowOf(c.project, c.subject)) && slices.Contains(c.project.Uses(tower), c.subject)
		if !s.launched {
			s.placements = append(s.placements, placement{record: c.subject})
		}
	}
	if tower != nil {
		s.placements = append(s.placements, placement{record: tower})
	}
	var rows []*sim.Row
	for _, p := range s.placements {
		if row := sim.RowOf(c.project, p.record); row != nil { // else compiling says what is wrong with it
			least, _ := firingRange(row)
			rows, s.length = append(rows, row), max(s.length, min(4*math.Ceil(row.Reach()/2)+4, 20), min(2*math.Ceil(least)+6, 1000))
		}
	}
	for i, row := range rows {
		at := sim.Vec{X: s.length/2 + 0.5 - float64(i), Y: roadY + roadOffset(row)}
		if i > 0 && rows[0].Body != nil && len(rows[0].Weapons)+len(rows[0].Auras) == 0 && s.placements[0].at.Y > roadY {
			at = s.placements[0].at.Add(sim.Vec{Y: 1}) // its shots are to pass through the subject
		}
		s.placements[i].at, s.maze = at, s.maze || isWall(row)
		if least, most := firingRange(row); most > 0 && !s.shoots && len(row.Traps) == 0 {
			away, gap := min(least+0.25, most), at.Y-roadY
			s.target, s.shoots, s.spread = sim.Vec{X: at.X - math.Sqrt(max(away*away-gap*gap, 0)), Y: roadY}, true, least == 0
		}
	}
	return s
}

// firingRange returns the distances between which all the weapons of a row can fire, or zeros.
func firingRange(row *sim.Row) (least, most float64) {
	most = row.Reach()
	for _, weapon := range row.Weapons {
		most = min(most, row.Get(weapon.Range))
		if weapon.Kind == sim.Mortar {
			least = max(least, row.Get(weapon.MinRange))
		}
	}
	return least, most
}

func isWall(row *sim.Row) bool {
	return row.Body != nil && row.Body.Solid && row.Walker == nil && len(row.Weapons) == 0
}

// roadOffset returns how far from the road's middle an entity stands.
func roadOffset(row *sim.Row) float64 {
	_, most := firingRange(row)
	switch {
	case len(row.Traps) > 0 || row.Blocker != nil || isWall(row) || row.Contact != nil && most == 0:
		return 0
	case most > 0 && most < 1.25:
		return most * 0.7
	}
	return 1
}

// compares reports whether the scene makes sense without the subject too.
func (s *arrangement) compares() bool {
	return s.role == Status || s.role == Card || s.role == Defender && len(s.placements) > 1
}

func point(v sim.Vec) []float64 { return []float64{v.X, v.Y} }

// stage writes the stage of a scenario, with the subject or without.
func (s *arrangement) stage(d scenario, with bool) object {
	// No card has any weight, so a level-up offers none.
	never := object{"multiply": 0}
	changes := object{"draft": object{"modifiers": object{
		"player.rarity.common": never, "player.rarity.uncommon": never, "player.rarity.rare": never, "player.rarity.epic": never,
	}}}
	placed, waves := []object{}, []object{}
	for _, p := range s.present(with) {
		entry := object{"entity": p.record.ID(), "at": point(p.at)}
		if p.record == s.subject && s.cast.Level != "" {
			entry["level"] = s.cast.Level
		}
		placed = append(placed, entry)
	}
	group := object{"enemy": s.enemy.ID(), "count": s.cast.Count, "interval": 0.45}
	switch {
	case d == standStill || !form.HasComponent(s.enemy, "walker"):
		for i := range s.cast.Count {
			placed = append(placed, object{"entity": s.enemy.ID(), "at": point(s.standing(i))})
		}
	case d == stream:
		rate := min(s.cast.Count, 3)
		group["count"], group["interval"] = steadySeconds*rate, 1/float64(rate)
		fallthrough
	default:
		waves = append(waves, object{"wait": 0.2, "groups": []object{group}})
	}
	if d != walkBy {
		changes["targets"] = s.reviveChange(d)
	}
	stage := object{
		"name": "Test range", "gold": startingGold, "size": []float64{s.length, stageHeight}, "goal": object{"type": "none"}, "placed": placed, "waves": waves, "changes": changes,
		"paths": object{"main": object{"points": [][]float64{{0, roadY}, {s.length, roadY}}, "open": s.maze, "road": !s.maze}},
	}
	if s.role == Status && !with {
		for _, side := range []string{"towers", "enemies"} {
			changes[side] = object{"affects": side, "components": object{"immunity:range": object{"statuses": s.subject.ID()}}}
		}
	} else if s.rangeApplies {
		stage["rules"] = s.statusRules(d)
	}
	return stage
}

// present returns the placements in use, with the subject or without.
func (s *arrangement) present(with bool) []placement {
	if !with && s.role == Defender {
		return s.placements[1:]
	}
	return s.placements
}

// standing returns the place of one of the enemies that don't walk.
func (s *arrangement) standing(i int) sim.Vec {
	const apart = 0.45
	first := s.target
	if !s.shoots {
		first = sim.Vec{X: s.length/2 + 0.5, Y: roadY}
	}
	if s.spread { // to either side by turns
		i = (i + 1) / 2 * (i%2*2 - 1)
	}
	return first.Sub(sim.Vec{X: apart * float64(i)})
}

// reviveChange is the change that heals a fallen enemy. Endless health would do as
// much, but a hit cap and damage by the share of health would then come out wrong.
func (s *arrangement) reviveChange(d scenario) object {
	rules := object{}
	for key, rule := range s.enemy.Value().Get("components", "rules").Members() {
		if rule.Get("when", "event").Text() == "death" {
			rules[key] = nil
		}
	}
	rules["range"] = object{"when": object{"event": "death"}, "do": []object{{"effect": "heal", "amount": 1e15}}}
	change := object{"affects": "enemies", "components": object{"rules": rules}}
	if d == standStill {
		change["modifiers"] = object{"walker.speed": object{"multiply": 0}}
	}
	return change
}

// statusRules is the rules by which the range applies a status, and again whenever it has ended.
func (s *arrangement) statusRules(d scenario) object {
	who, steps := "foes", []object{{"effect": "apply", "status": s.subject.ID(), "on": object{"who": "other"}}}
	if w := s.words; (w["weapon"] || w["aura"] || w["trap"] || w["bonuses"]) && !w["walker"] && !w["damagePerSecond"] {
		who = "allies"
	}
	if d == walkBy { // so that it is seen to come and go, and a stun lets go
		steps = slices.Insert(steps, 0, object{"effect": "wait", "seconds": 1})
	}
	return object{
		"first": object{"when": object{"event": "appear", "of": object{"who": who}}, "do": steps},
		"again": object{"when": object{"event": "statusEnd", "status": s.subject.ID(), "of": object{"who": who}}, "do": steps},
	}
}

// compile makes the trials of a scenario: one without the subject if there is a comparison, and one with it.
func (s *arrangement) compile(d scenario) ([]*trial, error) {
	sides := []bool{true}
	if s.compares() {
		sides = []bool{false, true}
	}
	added, ids := newFiles(s.project), map[bool]string{}
	for _, with := range sides {
		ids[with] = added.add(content.Stages, strconv.FormatBool(with), s.stage(d, with))
	}
	project := added.apply()
	var trials []*trial
	for _, with := range sides {
		program, err := sim.Compile(project, ids[with], nil)
		if err != nil {
			return nil, err
		}
		trials = append(trials, &trial{arrangement: s, scenario: d, with: with, program: program})
	}
	return trials, nil
}
