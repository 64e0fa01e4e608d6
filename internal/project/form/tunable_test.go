package form_test

import (
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTunableNumbersHaveTitlesOfTheirOwnAndRangesThatFit(t *testing.T) {
	project := fixture.Files{
		"enemies/e.json":   `{"components": {"health": {"max": 10}}}`,
		"towers/base.json": `{"components": {"weapon": {"range": 2, "cooldown": 1, "damage": 10, "critChance": 0.75}}}`,
		"towers/t.json":    `{"extends": "base", "levels": {"2": {"cost": 5, "modifiers": {"weapon.damage": {"multiply": 2}}}}}`,
		"stages/s.json":    `{"size": [4, 3], "paths": {"main": {"points": [[0, 1], [4, 1]]}}, "waves": [{"groups": [{"enemy": "e", "count": 1}, {"enemy": "e", "count": 5}]}]}`,
	}.Load(t)
	type number struct {
		title    string
		from, to float64
	}
	got := map[string]number{}
	for _, r := range project.Records() {
		var titles []string
		for _, c := range form.Root(project, r).Tunable() {
			if slices.Contains(titles, c.Title) {
				t.Errorf("%s has two numbers called %q", r.Ref(), c.Title)
			}
			from, to := c.Around()
			titles, got[r.ID()+c.Pointer.String()] = append(titles, c.Title), number{c.Title, from, to}
		}
	}
	for pointer, want := range map[string]number{
		"t/components/weapon/damage":     {"Weapon: Damage", 5, 20},
		"t/components/weapon/critChance": {got["t/components/weapon/critChance"].title, 0.375, 1},
		"t/components/weapon/fireRate":   {"Weapon: Fire rate", 0.5, 2},
		"t/levels/2/cost":                {"Level 2: Cost", 2, 10},
		"s/waves/0/groups/1/count":       {"Wave 1, Group 2: Count", 2, 10},
		"s/size/0":                       {},
		"t/components/health/max":        {},
	} {
		if got[pointer] != want {
			t.Errorf("%s is %v, not %v", pointer, got[pointer], want)
		}
	}
}

func TestARuleThatWasGivenNoNameIsTitledByItsEvent(t *testing.T) {
	rule := `{"when": {"event": "kill"}, "do": []}`
	project := fixture.Files{
		"towers/big-cat.json": `{"components": {"rules": {"big-cat-it-hits": ` + rule + `, "big-cat-it-hits-2": ` + rule + `, "big-cat-roars": ` + rule + `, "if-it-hits": ` + rule + `}}}`,
		"towers/cub.json":     `{"extends": "big-cat"}`,
	}.Load(t)
	for _, r := range project.Records() {
		var titles []string
		rules := form.Root(project, r).Child("components").Child("rules")
		for _, key := range rules.Keys() {
			titles = append(titles, rules.Titled(key).Title)
		}
		if want := []string{"It kills", "It kills 2", "Big cat roars", "If it hits"}; !slices.Equal(titles, want) {
			t.Errorf("%s has %q, not %q", r.Ref(), titles, want)
		}
	}
}
