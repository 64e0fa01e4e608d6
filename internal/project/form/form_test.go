package form

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func TestTypedNumber(t *testing.T) {
	share := &schema.Field{Max: 1}
	for typed, want := range map[string]string{
		"1.50": "1.50", " 1,5 ": "1.5", "0,125": "0.125", ".5": "0.5", "5.": "5", "+3": "3", "−2": "-2", "007": "7", "1e3": "1e3", "7 %": "0.07",
		"1,500": `"1,500"`, "1,5,0": `"1,5,0"`, "NaN": `"NaN"`, "0x10": `"0x10"`, "1e999": `"1e999"`, "-": `"-"`,
	} {
		if got := TypedNumber(share, typed); got != want {
			t.Errorf("%q gives %s, want %s", typed, got, want)
		}
	}
}

func TestSteppedLandsOnTheStep(t *testing.T) {
	f := &schema.Field{Step: 0.1, Min: -1, Max: 5}
	for _, c := range []struct {
		from  float64
		steps int
		want  string
	}{{0.2, 1, "0.3"}, {0.3, -3, "0"}, {0.26, 1, "0.3"}, {0.26, -1, "0.2"}, {4.9, 9, "5"}, {-0.1, 1, "0"}, {0, -99, "-1"}} {
		if got := Stepped(f, c.from, c.steps); got != c.want {
			t.Errorf("%v and %d steps is %s, want %s", c.from, c.steps, got, c.want)
		}
	}
}

func TestCellsKnowWhereTheirValuesComeFrom(t *testing.T) {
	project := fixture.Files{
		"towers/a.json": `{"components": {"weapon": {"range": -1, "cooldown": 1, "damage": 1}, "armor": {}}}`,
		"towers/b.json": `{"extends": "a", "components": {"wepon": {}, "weapon": {"damage": 2}, "armor": null, "look": {}}}`,
	}.Load(t)
	components := Root(project, project.Record("towers/b")).Child("components")
	if diff := cmp.Diff([]string{"wepon", "look", "armor", "weapon"}, components.Keys()); diff != "" || !components.Child("armor").Removed() {
		t.Error(diff)
	}
	for pointer, want := range map[string]struct {
		origin Origin
		text   string
	}{
		"/weapon/damage": {Own, "2"}, "/weapon/range": {Inherited, "-1"}, "/weapon/splash": {Default, "0"},
		"/weapon/delivery/type": {Default, "instant"}, "/look/tint": {Unset, ""},
	} {
		steps, _ := jsondoc.ParsePointer(pointer)
		if c := components.At(steps); c.Origin() != want.origin || c.Text() != want.text {
			t.Errorf("%s is %q from %v", pointer, c.Text(), c.Origin())
		}
	}
	if got := IndexProblems(project.Problems()).At(components.Child("weapon").Child("range")); len(got) != 1 || got[0].File != "towers/a.json" {
		t.Errorf("the inherited range has the problems %v", got)
	}
}

func TestNumbersAreNamedAndTheLikelyComeFirst(t *testing.T) {
	project := fixture.Files{
		"statuses/slow.json": `{"name": "Chill", "duration": 1}`,
		"enemies/e.json":     `{"components": {"look": {}, "walker": {"speed": 1}}}`,
		"towers/a.json": `{"levels": {"2": {"cost": 1}}, "components": {"look": {}, "counters": {"mana": {}},
			"weapon:flame": {"range": 1, "cooldown": 1, "damage": 1}}}`,
	}.Load(t)
	ofLevel := Root(project, project.Record("towers/a")).At(jsondoc.Pointer{"levels", "2", "modifiers"})
	for name, want := range map[string]string{
		"weapon:flame.damage": "Weapon (flame): Damage", "weapon.delivery.jumps": "Weapon: Jumps", "counters.mana.max": "Counters: mana, max",
		"weapon.applies.slow.chance": "Weapon: Applies, Chill, chance", "resistances.fire": "Resistances: fire", "player.xpCurve.first": "Player: XP curve, first level",
	} {
		if got := ofLevel.NameOf(name); got != want {
			t.Errorf("%s is called %q, want %q", name, got, want)
		}
	}
	if likely, rest := ofLevel.Numbers(); likely[0] != "weapon:flame.range" || !slices.Contains(likely, "counters.mana.max") || !slices.Contains(rest, "walker.speed") {
		t.Errorf("a level is offered %v, and then %v", likely, rest)
	}
	if likely, _ := Root(project, project.Record("statuses/slow")).Child("modifiers").Numbers(); likely[0] != "walker.speed" {
		t.Errorf("a status is offered %v", likely)
	}
}
