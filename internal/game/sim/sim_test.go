package sim

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func begin(t testing.TB, files fixture.Files) *World {
	t.Helper()
	program, err := Compile(files.Load(t), "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewWorld(program, 1)
}

func (w *World) runTo(seconds float64) *World {
	for w.Tick < TickAt(seconds) && !w.Over() {
		w.Step()
	}
	return w
}

func stage(more string) string {
	return `{"size": [12, 6], "paths": {"main": {"points": [[0, 0.5], [10, 0.5]]}}, ` + more + `}`
}

func TestResolve(t *testing.T) {
	none := math.Inf(1)
	for _, c := range []struct {
		hit  Hit
		d    defence
		want float64
	}{
		{Hit{Damage: 10, Multiplier: 1}, defence{4, 1, none}, 6},
		{Hit{Damage: 3, Multiplier: 1}, defence{4, 1, none}, 1},
		{Hit{Damage: 0.5, Multiplier: 1}, defence{4, 1, none}, 0.5},
		{Hit{Damage: 10, Multiplier: 3, PierceArmor: true}, defence{4, 0.5, none}, 15},
		{Hit{Damage: 5000, Multiplier: 2}, defence{0, 1, 18}, 18},
	} {
		if got := resolveDamage(&c.hit, c.d); got != c.want {
			t.Errorf("resolve(%+v, %+v) = %v, want %v", c.hit, c.d, got, c.want)
		}
	}
}

func TestModifiedNumbersStayInRange(t *testing.T) {
	set := schema.Builtin()
	for _, c := range []struct {
		name       string
		base, want float64
		m          Modifier
		copies     int
	}{
		{"weapon.damage", 10, (10 + 2) * 1.4 * 4, Modifier{Add: 1, Percent: 20, Multiply: 2}, 2},
		{"weapon.damage", 10, 0, Modifier{Add: -50, Multiply: 1}, 1},
		{"weapon.damage", 10, 1e15, Modifier{Multiply: 1e9}, 1e6},
		{"weapon.damage", 0, 0, Modifier{Multiply: 1e9}, 1e6},
		{"weapon.critChance", 0.5, 1, Modifier{Add: 1, Multiply: 1}, 1},
		{"health.max", 10, 1e-6, Modifier{}, 1},
		{"buildable.cost", 45, 32, Modifier{Multiply: 0.7}, 1}, // 31.5 on paper, 31.499… in binary
		{"trap.uses", math.Inf(1), math.Inf(1), Modifier{}, 1},
	} {
		n, _ := set.Number(c.name)
		total := Modifier{Multiply: 1}
		total.stack(c.m, c.copies)
		if got := (&number{base: c.base, field: n.Field}).modified(total); got != c.want && math.Abs(got-c.want) > 1e-12 || math.IsNaN(got) {
			t.Errorf("%s %v with %d × %+v = %v, want %v", c.name, c.base, c.copies, c.m, got, c.want)
		}
	}
}

func TestAModifierReachesEveryCopyOrOne(t *testing.T) {
	const weapon = `{"range": 9, "cooldown": 9, "damage": 10}`
	w := begin(t, fixture.Files{
		"towers/t.json":  `{"components": {"weapon": ` + weapon + `, "weapon:b": ` + weapon + `}}`,
		"enemies/e.json": `{"components": {"health": {"max": 999}}}`,
		"cards/c.json":   `{"modifiers": {"weapon.damage": {"add": 1}, "weapon:b.damage": {"multiply": 10}, "health.max": {"multiply": 0}}}`,
		"stages/s.json":  stage(`"cards": {"c": 1}, "placed": [{"entity": "t", "at": [1, 3]}, {"entity": "e", "at": [2, 3]}]`),
	}).runTo(1)
	if w.DamageBy[0] != 11+110 {
		t.Errorf("dealt %v", w.DamageBy[0])
	}
}

func TestBuildingRules(t *testing.T) {
	files := fixture.Files{
		"towers/t.json":  `{"components": {"buildable": {"cost": 10}}}`,
		"towers/x.json":  `{}`,
		"objects/o.json": `{"components": {"buildable": {"cost": 0}, "trap": {"damage": 1}}}`,
		"stages/s.json":  stage(`"gold": 25, "placed": [{"entity": "x", "at": [3, 3]}]`),
	}
	try := func(w *World, do Verb, entity string, x, y float64, want error) {
		t.Helper()
		if err := w.Do(Action{Do: do, Entity: entity, At: Vec{x, y}}); !errors.Is(err, want) {
			t.Errorf("%s %s at %v, %v: got %v, want %v", do, entity, x, y, err, want)
		}
	}
	w := begin(t, files)
	try(w, Build, "t", 2, 0.9, errOnPath)
	try(w, Build, "t", 10.5, 0.5, errOnPath) // exactly half a tile from its end
	try(w, Build, "t", -0.1, 3, errOutside)
	try(w, Build, "t", 12, 3, errOutside)
	try(w, Build, "t", 3.9, 3.9, errTaken)
	try(w, Build, "x", 5, 5, errNotInShop)
	try(w, Build, "o", 5, 5, errOffPath)
	try(w, Build, "o", 5, 0, nil)
	try(w, Build, "o", 5, 0, errTaken)
	try(w, Build, "t", 5, 1, nil)
	try(w, Build, "t", 6, 1, nil)
	try(w, Build, "t", 7, 1, errNoGold)
	try(w, Sell, "", 3, 3, errNotForSale)
	try(w, Sell, "", 5.2, 1.7, nil)
	try(w, Build, "t", 5, 1, nil)

	files["stages/s.json"] = stage(`"gold": 25, "buildSpots": [[4.25, 4.25]]`)
	w = begin(t, files)
	try(w, Build, "t", 5, 5, errNoSpot)
	try(w, Build, "t", 4.9, 4.9, nil)
	try(w, Build, "o", 5, 0, nil)
}

func TestEndings(t *testing.T) {
	send := `"waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 1}]}]`
	for name, c := range map[string]struct {
		stage   string
		outcome Outcome
		ticks   int64
	}{
		"nothing to win":              {`"gold": 0`, Playing, 600},
		"a loss beats a win":          {`"lives": 1, ` + send, Lost, 60},
		"an empty wave is waited for": {`"waves": [{"wait": 2, "groups": []}]`, Won, 121},
		"a placed enemy must go":      {`"placed": [{"entity": "slow", "at": [8, 4]}], ` + send, Won, 120},
		"but it holds up no wave":     {`"lives": 1, "placed": [{"entity": "slow", "at": [0, 4]}], ` + send, Lost, 60},
		"a kill at the gate":          {`"lives": 1, "placed": [{"entity": "mine", "at": [10, 0.5]}], ` + send, Won, 60},
	} {
		w := begin(t, fixture.Files{
			"enemies/e.json":    `{"components": {"health": {"max": 1}, "walker": {"speed": 10}}}`,
			"enemies/slow.json": `{"components": {"walker": {"speed": 1}}}`,
			"objects/mine.json": `{"components": {"trap": {"damage": 1}}}`,
			"stages/s.json":     stage(c.stage),
		}).runTo(10)
		if w.Outcome != c.outcome || w.Tick != c.ticks {
			t.Errorf("%s: outcome %d at tick %d, want %d at %d", name, w.Outcome, w.Tick, c.outcome, c.ticks)
		}
	}
}

func TestShotsOutliveTheirTargetButNotAMinute(t *testing.T) {
	files := fixture.Files{
		"towers/t.json":  `{"components": {"weapon": {"range": 20, "cooldown": 999, "damage": 5, "splash": 1, "delivery": {"type": "projectile", "speed": 2}}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 99}, "walker": {"speed": 60}}}`,
		"enemies/x.json": `{"components": {"health": {"max": 99}}}`,
		"stages/s.json":  stage(`"placed": [{"entity": "t", "at": [10, 4.5]}, {"entity": "e", "at": [0, 0]}, {"entity": "x", "at": [10.5, 0.5]}]`),
	}
	if w := begin(t, files).runTo(5); w.Leaked != 1 || w.DamageBy[0] != 5 {
		t.Errorf("a shot at a target that left dealt %v", w.DamageBy[0])
	}
	files["towers/t.json"] = `{"components": {"weapon": {"range": 20, "cooldown": 999, "damage": 5, "delivery": {"type": "projectile", "speed": 0.01}}}}`
	w := begin(t, files)
	if flying, later := len(w.runTo(59).Shots.IDs()), len(w.runTo(60).Shots.IDs()); flying != 1 || later != 0 {
		t.Errorf("%d shots at 59 s, and %d at 60 s", flying, later)
	}
}

func TestHealingAndHurtingPassOverWhatIsNotHurtable(t *testing.T) {
	w := begin(t, fixture.Files{
		"enemies/e.json": `{"components": {"health": {"max": 10}}}`, "towers/t.json": `{}`,
		"stages/s.json": stage(`"placed": [{"entity": "e", "at": [1, 3]}, {"entity": "t", "at": [2, 3]}]`),
	})
	dealt := 0.0
	for _, id := range slices.Clone(w.Identities.IDs()) {
		for range 2 {
			dealt += dealDamage(w, id, &Hit{Damage: 10, Multiplier: 1}, nil)
			heal(w, id, 5, false)
		}
		if w.hurtable(id) {
			t.Errorf("%s is alive and has health", w.Row(id).ID)
		}
	}
	if dealt != 10 {
		t.Errorf("%v damage is dealt", dealt)
	}
}
