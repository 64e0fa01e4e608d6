package schema

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// walk visits each field once, since they lead back to themselves.
func walk(where string, root *Field, visit func(string, *Field)) {
	seen := map[*Field]bool{}
	var descend func(where string, f *Field)
	descend = func(where string, f *Field) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		visit(where, f)
		for _, child := range f.Fields {
			descend(where+"/"+child.Key, child)
		}
		for _, option := range f.Choices {
			for _, child := range option.Fields {
				descend(where+"="+option.Value+"/"+child.Key, child)
			}
		}
		descend(where+"/*", f.Item)
	}
	descend(where, root)
}

func TestEveryFieldExplainsItself(t *testing.T) {
	set, seen := Builtin(), 0
	for name, root := range set.fields {
		walk(string(name), root, func(where string, f *Field) {
			seen++
			if f.Label == "" || !strings.HasSuffix(f.Help, ".") || f.Type == "" {
				t.Errorf("%s needs a label, a sentence of help and a type", where)
			}
			for _, option := range f.Choices {
				if option.Label == "" || option.Help == "" {
					t.Errorf("%s: the choice %q needs a label and help", where, option.Value)
				}
			}
			if f.Type != Number && f.Type != Integer || strings.HasPrefix(where, "component/properties/") { // those describe a designer's number
				return
			}
			if math.IsInf(f.Min, 0) || math.IsInf(f.Max, 0) {
				t.Errorf("%s needs a range", where)
			}
			if f.Key != "" && !f.Required && f.Default == "" && f.Unset == "" {
				t.Errorf("%s must be required, have a default, or say what leaving it out means", where)
			}
		})
	}
	if seen < 100 {
		t.Errorf("saw only %d fields", seen)
	}
}

func TestProblemsSpeakTheDesignersLanguage(t *testing.T) {
	set := Builtin()
	weapon := func(more string) string {
		return `{"components": {"weapon:ray": {"range": 1, "cooldown": 1, "damage": 1, ` + more + `}}}`
	}
	for _, c := range []struct {
		name  Name
		value string
		want  []string
	}{
		{Entity, `{"components": {"walker": {"sped": 2}}}`, []string{`/components/walker/sped Walker has no "sped". Did you mean "speed"?`}},
		{Entity, `{"components": {"armour": {}, "health": {}}}`, []string{
			`/components/armour There is no component "armour". Did you mean "armor"?`, `/components/health/max Health needs a value for Max health.`}},
		{Entity, `{"components": {"walker:b": {}}}`, []string{`/components/walker:b An entity can have only one Walker, so "walker:b" must be "walker".`}},
		{Entity, `{"walker": {}}`, []string{`/walker "walker" is a component, so it belongs inside "components".`}},
		{Entity, `{"components": {"walker": {"speed": "2"}}}`, []string{`/components/walker/speed Walker: Speed must be a number, but "2" is in quotes, which makes it text. Write 2.`}},
		{Entity, `{"components": {"walker": {"speed": "1,500"}}}`, []string{`/components/walker/speed Walker: Speed must be a number. Does "1,500" mean 1500 or 1.5? Write one of those.`}},
		{Entity, `{"components": {"health": {"max": 0}}}`, []string{`/components/health/max Health: Max health must be above 0, but it is 0.`}},
		{Entity, `{"components": {"look": {"tint": "red"}}}`, []string{`/components/look/tint Look: Tint must be a colour such as "#3fa7ff", but it is "red".`}},
		{Entity, weapon(`"delivery": {"type": "projectil", "speed": 3}`), []string{`/components/weapon:ray/delivery/type Weapon (ray): Delivery type can't be "projectil". Did you mean "projectile"?`}},
		{Entity, weapon(`"delivery": {"type": "projectile"}`), []string{`/components/weapon:ray/delivery/speed Weapon (ray), delivery needs a value for Shot speed.`}},
		{Entity, weapon(`"delivery": {"type": "instant", "speed": 3}`), []string{`/components/weapon:ray/delivery/speed Weapon (ray), delivery has no "speed" when it is "instant". That belongs to "projectile" and "straight".`}},
		{Entity, `{"extends": [3]}`, []string{`/extends/0 Based on must be a name or a list of names, but it is a list of 1.`}},
		{Entity, `[]`, []string{` This file must be fields in { }, but it is a list of 0.`}},
		{Stage, `{"size": [2000, 1.5]}`, []string{`/size/0 Size: Width is 2000, but the limit is 1024.`, `/size/1 Size: Height must be a whole number, but it is 1.5.`}},
		{Stage, `{"size": [1, 1], "waves": [{"groups": []}, {"groups": [{"enemy": "e", "count": -1}]}]}`, []string{`/waves/1/groups/0/count Wave 2, group 1: Count must be at least 0, but it is -1.`}},
		{Stage, `{"size": [1, 1], "paths": {"a/б c%": {"points": [[0, 0], [1]]}}}`, []string{`/paths/a~1б c%/points/1 Path "a/б c%": Point 2 must be 2 numbers, [x, y], but it is a list of 1.`}},
		{Actions, `[{"time": 0, "do": "build", "at": [1, 1]}]`, []string{`/0/entity Action 1 needs a value for Entity.`}},
	} {
		var value any
		if err := json.Unmarshal([]byte(c.value), &value); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, p := range set.Validate(c.name, value) {
			got = append(got, p.Pointer+" "+p.Message)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s\n%s", c.value, diff)
		}
	}
}

func TestModifiersNameNumbersOnly(t *testing.T) {
	set := Builtin()
	for name, want := range map[string]bool{
		"walker.speed": true, "weapon.delivery.speed": true, "weapon:flame.damage": true,
		"walker:b.speed": false, "weapon.target": false, "weapon": false, "": false,
	} {
		if _, got := set.Number(name); got != want {
			t.Errorf("Number(%q) found = %v", name, got)
		}
	}
}

// A game looks fields up as it runs, whenever a card or a status gives a type new components.
func TestFindingAFieldAllocatesNothing(t *testing.T) {
	components := Builtin().Components()
	delivery := components.Child("weapon", "").Child("delivery", "")
	kinds := delivery.Child(delivery.Tag, "").Choices
	for _, option := range kinds {
		for _, want := range delivery.Members(option.Value) {
			var got *Field
			if allocations := testing.AllocsPerRun(1, func() { got = delivery.Child(want.Key, option.Value) }); got != want || allocations > 0 {
				t.Errorf("%s of %s: found %v, with %v allocations", want.Key, option.Value, got, allocations)
			}
		}
	}
	if len(kinds) == 0 || components.Child("weapon:", "") != nil || components.Child("weapon:flame", "") != components.Child("weapon", "") {
		t.Error("the deliveries, or a weapon's copies, are not as expected")
	}
}
