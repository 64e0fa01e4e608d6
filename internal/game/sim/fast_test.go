package sim

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func TestTheGridFindsWhatAPlainSearchDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	point := func() Vec { return Vec{float64(random.IntN(60)-10) / 2, float64(random.IntN(40)-10) / 2} }
	var g grid
	for range 500 {
		var places []Vec
		g.ids = g.ids[:0]
		for slot := range uint32(random.IntN(200)) {
			g.ids, places = append(g.ids, ecs.ID{Slot: slot}), append(places, point())
		}
		g.arrange(places, Vec{20, 10})
		for range random.IntN(5) {
			g.add(ecs.ID{Slot: uint32(len(places))})
			places = append(places, point())
		}
		centre, reach, drift := point(), float64(random.IntN(12))/2, float64(random.IntN(3))/2
		var want []int32
		for i := range places {
			places[i] = places[i].Add(heading(float64(45 * random.IntN(8))).Scale(drift))
			if centre.Within(places[i], reach) {
				want = append(want, int32(i))
			}
		}
		got := g.near(nil, places, centre, reach, drift)
		g.oldestFirst(got)
		if !slices.Equal(got, want) {
			t.Fatalf("within %v of %v: %v, want %v", reach, centre, got, want)
		}
	}
}

// playWithAndWithoutShortCuts plays a game beside a twin that is restored before each tick, and so has
// no plan, shortlist or sleep to go by, and whose hits are all traced, and so take the long way.
func playWithAndWithoutShortCuts(t *testing.T, files fixture.Files, actions []Action, seconds float64, mostEntities int) {
	t.Helper()
	program := begin(t, files).Program
	quick, plain := NewWorld(program, 1), NewWorld(program, 1)
	actions = slices.SortedStableFunc(slices.Values(actions), func(a, b Action) int { return cmp.Compare(a.Time, b.Time) })
	plain.Trace(ecs.ID{}, func(Trace) {})
	for quick.Time() < seconds && !quick.Over() && quick.Entities.Len() < mostEntities {
		plain.Restore(plain.Snapshot())
		for ; len(actions) > 0 && TickAt(actions[0].Time) <= quick.Tick; actions = actions[1:] {
			if got, want := quick.Do(actions[0]), plain.Do(actions[0]); (got == nil) != (want == nil) {
				t.Fatalf("at tick %d, %v gives %v, want %v", quick.Tick, actions[0], got, want)
			}
		}
		plain.Step()
		quick.Step()
		if quick.Tick%30 == 0 && quick.Hash() != plain.Hash() {
			t.Fatalf("the games have parted by tick %d", quick.Tick)
		}
	}
}

func TestShortCutsChangeNothing(t *testing.T) {
	t.Run("battle", func(t *testing.T) { playWithAndWithoutShortCuts(t, fixture.Battle(), nil, 12, 1000) })
	t.Run("front", func(t *testing.T) { playWithAndWithoutShortCuts(t, fixture.ParallelRoads(1), nil, 30, 1000) })
	t.Run("allies that meet head on", func(t *testing.T) {
		playWithAndWithoutShortCuts(t, fixture.Files{
			"enemies/wisp.json": `{"components": {"walker": {"speed": 1}, "aura": {"range": 1, "modifiers": {"walker.speed": {"multiply": 0.5}}}}}`,
			"stages/s.json": `{"size": [12, 6], "paths": {"east": {"points": [[0, 1], [9, 1]]}, "west": {"points": [[9, 1], [0, 1]]}},
				"waves": [{"wait": 0, "groups": [{"enemy": "wisp", "count": 1, "path": "east"}, {"enemy": "wisp", "count": 1, "path": "west"}]}]}`,
		}, nil, 8, 1000)
	})
	// As the first springs the trap, the second has yet to take its step, and so is just out of range.
	for name, parts := range map[string][2]string{
		"a walker that watches": {`, "rules": {"r": {"when": {"event": "hurt", "of": {"who": "allies", "range": 3.05}}, "do": [{"effect": "gold", "amount": 1}]}}`, ""},
		"a trap that counts":    {"", `, "bonuses": {"b": {"multiply": 1, "plus": {"of": "count", "who": "foes", "range": 3}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			playWithAndWithoutShortCuts(t, fixture.Files{
				"enemies/imp.json":  `{"components": {"health": {"max": 9}, "walker": {"speed": 6}` + parts[0] + `}}`,
				"towers/spike.json": `{"components": {"trap": {"damage": 1}` + parts[1] + `}}`,
				"stages/s.json": `{"size": [20, 3], "paths": {"main": {"points": [[0, 1.5], [20, 1.5]]}}, "placed": [{"entity": "spike", "at": [6.55, 1.5]}],
					"waves": [{"wait": 0, "groups": [{"enemy": "imp", "count": 2, "interval": 0.5}]}]}`,
			}, nil, 3, 1000)
		})
	}
	replay, err := ParseReplay(schema.Builtin(), "actions", []byte(fixture.RandomActions))
	if err != nil {
		t.Fatal(err)
	}
	last := uint64(330)
	if testing.Short() {
		last = 308
	}
	for seed := uint64(300); seed < last; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			playWithAndWithoutShortCuts(t, fixture.NewGenerator(seed, 0).Game(), replay.Actions, 8, 100)
		})
	}
}

// A world is warm once its lists, and those of each slot, have been as long as they get.
func TestAWarmTickAllocatesNothing(t *testing.T) {
	ruled := fixture.ParallelRoads(1)
	ruled["towers/bow.json"] = `{"components": {"weapon": {"range": 3, "cooldown": 0.4, "damage": 30, "applies": {"rage": {"chance": 0.5}}, "delivery": {"type": "straight", "speed": 9}},
		"counters": {"heat": {"max": 5, "drain": 1, "modifiers": {"weapon.fireRate": {"percent": 10}}}},
		"rules": {"warm": {"when": {"event": "fire"}, "do": [{"effect": "counter", "counter": "heat", "amount": 1}]},
			"echo": {"when": {"event": "hit"}, "if": [{"check": "chance", "chance": 0.5}],
				"do": [{"effect": "wait", "seconds": 0.2}, {"effect": "damage", "amount": 4, "on": {"who": "foes", "range": 3, "count": 2, "order": "weakest"}}]},
			"mine": {"when": {"event": "every", "seconds": 2}, "do": [{"effect": "spawn", "entity": "spark"}]},
			"loot": {"when": {"event": "death", "of": {"who": "foes"}}, "do": [{"effect": "gold", "amount": 1}]}}}}`
	ruled["objects/spark.json"] = `{"components": {"walker": {"speed": 3}, "steering": {"type": "chase"}, "contact": {"damage": 5, "uses": 3}, "lifetime": {"seconds": 3}}}`
	ruled["statuses/rage.json"] = `{"duration": 1, "components": {"shield": {"max": 5}}}`
	spoken := maps.Clone(ruled)
	spoken["towers/bow.json"] = `{"components": {"weapon": {"range": 3, "cooldown": 0.4, "damage": "=20 + count(foes(3)) + mod(game.gold, 7)", "prefer": "=is(each, remembered.mark)"},
		"links": {"wire": {"range": 9}}, "aura": {"range": 2, "affects": "foes", "modifiers": {"walker.speed": {"percent": "=-20 * target.health.share"}}},
		"while": {"busy": {"if": ["=count(foes(2)) > 1"], "modifiers": {"weapon.fireRate": {"percent": "=count(network.wire)"}}, "components": {"light": {"radius": 1}}}},
		"rules": {"mark": {"when": {"event": "hit"}, "do": [{"effect": "remember", "as": "mark", "replace": true, "on": {"who": "victim"}}]},
			"lucky": {"when": {"event": "beforeHit"}, "if": ["=random() < 50%"], "do": [{"effect": "changeHit", "damage": "=event.damage ^ 1.1"}, {"effect": "gold", "amount": 1}]},
			"lash": {"when": {"event": "every", "seconds": 1}, "do": [{"effect": "forEach", "on": {"who": "linked", "link": "wire"}, "do": [{"effect": "repeat", "times": 2, "do": [
				{"effect": "damage", "amount": "=1% * target.health.max", "on": {"who": "foes", "shape": "line", "toward": "each"}}, {"effect": "wait", "seconds": 0.1}]}]}]}}}}`
	for name, files := range map[string]fixture.Files{"with no rules": fixture.ParallelRoads(1), "with rules": ruled, "with formulas": spoken} {
		w := begin(t, files).runTo(180)
		// AllocsPerRun rounds its mean down, so one run is a whole stretch.
		if allocations := testing.AllocsPerRun(1, func() { w.runTo(w.Time() + 30) }); allocations > 0 || w.Over() {
			t.Errorf("%s: %v allocations in 30 seconds; %v", name, allocations, w.Err)
		}
	}
}

func TestAnEffectWakesItsTarget(t *testing.T) {
	w := begin(t, fixture.Files{
		"towers/t.json": `{"components": {"weapon": {"range": 1, "cooldown": 1, "damage": 1}}}`,
		"stages/s.json": `{"size": [9, 9], "goal": {"type": "none"}, "placed": [{"entity": "t", "at": [4.5, 4.5]}]}`,
	}).runTo(1)
	tower := w.WeaponStates.IDs()[0]
	applyStep(w, &step{do: func(w *World, _ *ruleContext, id ecs.ID) { w.WeaponStates.Get(id)[0].Charge = 0 }}, tower)
	if charge := w.runTo(3).WeaponStates.Get(tower)[0].Charge; charge != 1 {
		t.Errorf("two seconds after an idle weapon was emptied, its charge is %v", charge)
	}
}
