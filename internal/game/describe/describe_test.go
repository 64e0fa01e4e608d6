package describe

import (
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func game() fixture.Files {
	return fixture.Files{
		"statuses/slow.json": `{"name": "Chilled", "duration": 2, "modifiers": {"walker.speed": {"multiply": 0.5}}}`,
		"statuses/burn.json": `{"name": "Burning", "duration": 3, "damagePerSecond": 4, "maxStacks": 5}`,
		"statuses/hex.json": `{"name": "Hex", "duration": 1, "components": {"armor": null, "light": {}, "weapon": {"splash": 1},
			"rules": {"again": {"when": {"event": "click"}, "do": [{"effect": "apply", "status": "hex"}]}}}}`,
		"towers/frost.json": `{"name": "Frost tower", "components": {"buildable": {"cost": 70}, "tags": {"ice": true}, "look": {"scale": 2},
			"weapon": {"range": 3, "cooldown": 1.5, "damage": 25, "applies": {"slow": {}}}},
			"levels": {
				"2": {"cost": 40, "modifiers": {"weapon.damage": {"percent": 20}, "weapon.shots": {"add": 1}, "weapon.critChance": {"add": 0.1}}},
				"3": {"cost": 90, "after": "2", "components": {"weapon": {"splash": 1, "applies": {"slow": null, "burn": {"chance": 0.8, "strength": 2}}}, "collector": {}}}}}`,
		"enemies/wolf.json":  `{"name": "Wolf", "components": {"health": {"max": 1200}, "walker": {"speed": 1}, "bounty": {"gold": 5}}}`,
		"enemies/tough.json": `{"trait": true, "components": {"health": {"hitCap": 0.02}}}`,
		"enemies/slime.json": `{"components": {"rules": {
			"split": {"when": {"event": "death"}, "if": [{"check": "status", "status": "burn", "not": true}], "do": [{"effect": "spawn", "entity": "wolf", "count": 3}]},
			"glow": {"when": {"event": "click"}, "do": [{"effect": "show"}, {"effect": "wait", "seconds": 1}]},
			"spite": {"when": {"event": "hurt"}, "cooldown": 2, "do": [{"effect": "wait", "seconds": 1},
				{"effect": "damage", "amount": 0, "plus": {"of": "event", "times": 0.5}, "on": {"who": "other"}}, {"effect": "spawn", "entity": "bomb"}]}}}}`,
		"objects/bomb.json": `{"name": "Ice bomb", "components": {"aura": {"range": 1, "affects": "foes", "modifiers": {"weapon.range": {"add": -1}}}}}`,
		"cards/pact.json": `{"only": {"tags": "ice"}, "modifiers": {"weapon.fireRate": {"multiply": 2}, "player.goldGain": {"percent": -10}},
			"changes": {"price": {"affects": "enemies", "only": {"except": "boss"}, "modifiers": {"health.max": {"percent": 30}}}},
			"if": [{"check": "compare", "value": {"of": "count", "who": "allies", "only": {"entities": "frost"}}, "amount": 1}]}`,
		"stages/s.json": `{"size": [9, 9], "goal": {"type": "survive", "seconds": 90}, "cards": {"pact": 1},
			"rules": {"prize": {"when": {"event": "death", "of": {"who": "foes"}}, "do": [{"effect": "lives", "amount": 1}]}}}`,
	}
}

func same(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\n%s", what, diff)
	}
}

func TestRecordsReadAsSentences(t *testing.T) {
	p := game().Load(t)
	for ref, want := range map[string][]string{
		"towers/frost":  {"Costs 70 gold.", "Every 1.5 s hits the first enemy within 3 tiles for 25, and slows it by 50% for 2 s.", "Tagged ice."},
		"enemies/wolf":  {"Has 1,200 health.", "Moves at 1 tile/s.", "Pays 5 gold when it dies."},
		"enemies/tough": {"Hit cap is 2%."},
		"enemies/slime": {
			"When it dies, if it is not Burning, spawn 3 Wolves.",
			"When it is hurt (at most every 2 s), wait 1 s, then deal the attacker damage equal to 50% of the damage, and spawn an Ice bomb.",
		},
		"objects/bomb":  {"Towers within 1 tile get −1 range."}, // only an enemy spawns it
		"statuses/burn": {"Lasts 3 s, and stacks up to 5 times.", "Deals 4 damage a second per stack."},
		"statuses/hex":  {"Lasts 1 s.", "Loses its armor.", "Splash becomes 1 tile.", "When it is clicked, gain Hex for 1 s."},
		"cards/pact":    {"Ice towers get fire rate ×2.", "−10% gold gain.", "Non-boss enemies get +30% max health.", "Offered only if there is a Frost tower."},
		"stages/s":      {"Won by surviving for 90 s.", "The player starts with pact.", "When an enemy dies, gain 1 life."},
		"project.json":  nil,
	} {
		same(t, ref, Record(p, p.Record(ref)), want...)
	}
}

func TestLevelsTellWhatChanges(t *testing.T) {
	p := game().Load(t)
	r := p.Record("towers/frost")
	same(t, "2", Level(p, r, "2"), "+20% damage, +1 shot and +10% crit chance.")
	same(t, "3", Level(p, r, "3"), "Splash becomes 1 tile.",
		"Its weapon has an 80% chance to apply Burning for 3 s (8 damage a second, stacks 5 times).",
		"Its weapon loses Chilled.", "Gathers XP and pickups within 1.5 tiles.")
	same(t, "none", Level(p, r, "4"))
}

func frostRow(t testing.TB, p *content.Project) *sim.Row {
	program := sim.Sketch(p, p.Record("stages/s"), nil, "frost")
	id, ok := program.TypeOf("frost")
	if !ok {
		t.Fatal(p.Problems())
	}
	return sim.NewRows(program).Built(id, 0)
}

func TestARowHasItsNumbersInUse(t *testing.T) {
	p := game().Load(t)
	same(t, "with the stage's card", Row(p, frostRow(t, p)),
		"Every 0.75 s hits the first enemy within 3 tiles for 25, and slows it by 50% for 2 s.", "Tagged ice.")
}

func BenchmarkRow(b *testing.B) {
	p := game().Load(b)
	row := frostRow(b, p)
	for b.Loop() {
		Row(p, row)
	}
}

func TestValuesKnowWhereTheyStand(t *testing.T) {
	p := game().Load(t)
	for place, want := range map[string]string{
		"enemies/slime /components/rules/split/when":        "when it dies",
		"enemies/slime /components/rules/split/if/0":        "it is not Burning",
		"enemies/slime /components/rules/spite/do/0":        "wait 1 s",
		"enemies/slime /components/rules/spite/do/1/on":     "the attacker",
		"enemies/slime /components/rules/spite/do/1/amount": "(50% of the damage) damage",
		"enemies/slime /components/rules/glow":              "When it is clicked, show a burst, wait 1 s.",
		"enemies/slime /components/rules/gone/do/0":         "",
		"towers/frost /levels/2/modifiers/weapon.damage":    "+20% damage",
		"towers/frost /components/weapon/damage/deeper":     "",
		"cards/pact /changes/price":                         "Non-boss enemies get +30% max health.",
		"cards/pact /changes/price/only":                    "anything that is not tagged boss",
		"statuses/hex /components/weapon":                   "Splash becomes 1 tile.",
		"statuses/hex /components/armor":                    "Loses its armor.",
	} {
		ref, text, _ := strings.Cut(place, " ")
		pointer, _ := jsondoc.ParsePointer(text)
		if got := Value(p, p.Record(ref), pointer); got != want {
			t.Errorf("%s reads %q, want %q", place, got, want)
		}
	}
}

func TestAStatusWithNoDurationLastsForGood(t *testing.T) {
	p := fixture.Files{
		"statuses/mark.json": `{"name": "Mark"}`,
		"towers/t.json":      `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 2, "applies": {"mark": {}}}}}`,
	}.Load(t)
	same(t, "the status", Record(p, p.Record("statuses/mark")), "Lasts for good.")
	same(t, "the tower", Record(p, p.Record("towers/t")), "Every 1 s hits the first enemy within 3 tiles for 2, and applies Mark for good.")
}

func TestAnEnemysFoesAreNotCalledTowersWhereTrapsAreAmongThem(t *testing.T) {
	zap := func(only string) string {
		return `{"components": {"rules": {"r": {"when": {"event": "click"}, "do": [{"effect": "destroy", "on": {"who": "foes", "count": 1` + only + `}}]}}}}`
	}
	files := fixture.Files{"towers/t.json": `{}`, "enemies/any.json": zap(""), "enemies/picky.json": zap(`, "only": {"where": "=each.tower"}`)}
	p := files.Load(t)
	same(t, "with no traps", Record(p, p.Record("enemies/any")), "When it is clicked, destroy the nearest tower.")
	files["objects/trap.json"] = `{"components": {"buildable": {"cost": 1}}}`
	p = files.Load(t)
	same(t, "with traps", Record(p, p.Record("enemies/any")), "When it is clicked, destroy the nearest defender.")
	p = p.With(map[string][]byte{"towers/t.json": []byte(strings.Replace(zap(""), "foes", "allies", 1))})
	same(t, "a tower's", Record(p, p.Record("towers/t")), "When it is clicked, destroy the nearest ally.")
	same(t, "with a filter", Record(p, p.Record("enemies/picky")), "When it is clicked, destroy the nearest defender that is a tower.")
}

func TestEnglish(t *testing.T) {
	same(t, "units", []string{UnitOf(1, "allies"), UnitOf(2, "allies"), UnitOf(1, "seconds"), UnitOf(1, "frames/s"), UnitOf(1, "of hits"), UnitOf(1, "bonus")},
		"ally", "allies", "second", "frames/s", "of hits", "bonus")
	same(t, "plurals", []string{Plural("Torch"), Plural("Harpy"), Plural("Spikes"), Plural("Ball of fire"), Plural("Boss"), Plural("Shaman"), Plural("Волк")},
		"Torches", "Harpies", "Spikes", "Balls of fire", "Bosses", "Shamans", "Волк")
	same(t, "articles", []string{withArticle("Ogre"), withArticle("unit"), withArticle("Spikes"), withArticle("The Gate")}, "an Ogre", "a unit", "Spikes", "The Gate")
	same(t, "figures", []string{figure(0.1 + 0.2), figure(0.005), figure(-1234567.5), figure(100), percent(0.07)}, "0.3", "0.005", "−1,234,567.5", "100", "7%")
}

// pointers lists the places of a value and of all in it.
func pointers(v content.Value, at jsondoc.Pointer) []jsondoc.Pointer {
	all := []jsondoc.Pointer{at}
	for key, member := range v.Members() {
		all = append(all, pointers(member, at.Child(key))...)
	}
	for i, item := range v.Items() {
		all = append(all, pointers(item, at.Child(strconv.Itoa(i)))...)
	}
	return all
}

func allLines(p *content.Project, r *content.Record) []string {
	lines := Record(p, r)
	for key := range r.Value().Get("levels").Members() {
		lines = append(lines, Level(p, r, key)...)
	}
	return lines
}

func TestTheTemplatesReadWhole(t *testing.T) {
	templates, _ := fs.Glob(data.FS(), "templates/*")
	seen := 0
	for _, dir := range templates {
		files, _ := fs.Sub(data.FS(), dir)
		p, err := content.Load(files)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range p.Records() {
			for _, line := range allLines(p, r) {
				seen++
				if len(line) < 5 || !strings.HasSuffix(line, ".") || flaw.MatchString(line) {
					t.Errorf("%s %s: %q", dir, r.Ref(), line)
				}
			}
		}
	}
	if seen < 500 {
		t.Errorf("saw only %d lines", seen)
	}
}

func TestBrokenContentIsToldAsFarAsItGoes(t *testing.T) {
	p := game().Load(t)
	for _, r := range p.Records() {
		doc, places := jsondoc.Parse(r.File(), p.Text(r.File())), pointers(r.Value(), nil)
		for _, at := range places[1:] {
			for _, junk := range []string{`null`, `"x"`, `-1`, `[{}]`, `{}`, `{"0": 1}`} {
				value, _ := jsondoc.ParseValue(junk)
				edited, err := doc.Set(at, value)
				if err != nil {
					t.Fatal(err)
				}
				q := p.With(map[string][]byte{r.File(): edited.Bytes()})
				lines := allLines(q, q.Record(r.File()))
				for depth := range len(at) + 1 {
					lines = append(lines, Value(q, q.Record(r.File()), at[:depth]))
				}
				if text := strings.Join(lines, " "); strings.ContainsAny(text, "{}[]|@\n") {
					t.Errorf("%s with %s at %s reads %q", r.Ref(), junk, at, text)
				}
			}
		}
	}
	p = p.With(map[string][]byte{"towers/frost.json": []byte(`{"components": {`)})
	same(t, "a file that can't be parsed", Record(p, p.Record("towers/frost")))
}
