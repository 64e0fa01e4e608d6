package edit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

const zapper = "towers/zapper.json"

// zappers is a tower that stores charge and lets it go, with a level, two heirs and a patched one on a stage.
func zappers() fixture.Files {
	return fixture.Files{
		zapper: `{"name": "Zapper", "components": {
			"weapon": {"range": 3, "cooldown": 1, "damage": 4, "applies": {"burn": {}}},
			"counters": {"charge": {"max": 9}},
			"rules": {
				"store": {"when": {"event": "hit"}, "do": [{"effect": "counter", "counter": "charge", "amount": 1}]},
				"zap": {"when": {"event": "every", "seconds": 2}, "if": ["=self.counters.charge >= 2-1"],
					"do": [{"effect": "damage", "amount": "=10% * target.health.max + self.weapon.damage", "on": {"who": "foes", "range": 3}}]}}},
			"levels": {"2": {"cost": 1, "modifiers": {"weapon.damage": {"percent": 50}}, "components": {"weapon": {"range": 4, "shots": 2}, "rules": {"zap": {"when": {"seconds": 1}}}}}}}`,
		"towers/heavy.json":  `{"name": "Heavy", "extends": "zapper", "components": {"weapon": {"damage": 7}, "counters": {"charge": {"max": 1}}}}`,
		"towers/ruin.json":   `{"name": "Ruin", "extends": "zapper", "components": {"weapon": null, "counters": null, "rules": null}, "levels": null}`,
		"statuses/burn.json": `{"name": "Burn", "duration": 1, "damagePerSecond": 1}`,
		"enemies/ogre.json":  `{"components": {"health": {"max": 5000}, "walker": {"speed": 1}}}`,
		"stages/s.json": `{"size": [24, 5], "paths": {"main": {"points": [[0, 2.5], [24, 2.5]]}}, "waves": [{"wait": 0, "groups": [{"enemy": "ogre", "count": 3}]}],
			"placed": [{"entity": "zapper", "at": [2.5, 1.5]}, {"entity": "zapper", "at": [4.5, 1.5], "level": "2"}, {"entity": "heavy", "at": [6.5, 1.5]},
				{"entity": "heavy", "at": [8.5, 1.5], "level": "2"}, {"entity": "ruin", "at": [9.5, 1.5]}, {"entity": "zapper", "at": [10.5, 1.5], "components": {"weapon": {"cooldown": 0.5}}}]}`,
	}
}

// planOf plans a component of the parts with those keys, or of all.
func planOf(project *content.Project, file string, keys ...string) (*edit.ComponentPlan, error) {
	r := project.Record(file)
	return edit.PlanComponent(project, r, slices.DeleteFunc(edit.ComponentParts(project, r), func(part form.Cell) bool {
		return len(keys) > 0 && !slices.Contains(keys, part.Key())
	}))
}

func needed(plan *edit.ComponentPlan) []edit.Knob {
	return slices.DeleteFunc(slices.Clone(plan.Knobs), func(k edit.Knob) bool { return k.ChangedBy == "" })
}

// course returns where everyone is on a stage, and their health, at each of its first seconds.
func course(t *testing.T, project *content.Project, stage string, seconds int) (moments [][]preview.Entity) {
	t.Helper()
	game, err := preview.New(project, stage, preview.Options{Seed: 1})
	must(t, err)
	for second := range seconds {
		must(t, game.RunTo(float64(second+1)))
		moments = append(moments, xslices.Map(game.Entities(), func(e preview.Entity) preview.Entity {
			return preview.Entity{Record: e.Record, X: e.X, Y: e.Y, Health: e.Health}
		}))
	}
	return moments
}

func TestAnEntityPlaysTheSameWithItsPartsInAComponent(t *testing.T) {
	for name, c := range map[string]struct {
		file  string
		parts []string
	}{
		"own parts":                 {zapper, nil},
		"inherited parts":           {"towers/heavy.json", nil},
		"some inherited parts":      {"towers/heavy.json", []string{"charge", "store", "zap"}},
		"a weapon that others name": {"towers/heavy.json", []string{"weapon"}},
		"a rule without its count":  {"towers/heavy.json", []string{"zap"}},
		"health and legs":           {"enemies/ogre.json", nil},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, zappers())
			before := course(t, w.Project(), "s", 14)
			plan, err := planOf(w.Project(), c.file, c.parts...)
			must(t, err)
			for _, picked := range [][]edit.Knob{needed(plan), plan.Knobs} {
				after, err := edit.Preview(w.Project(), plan.Command("Storm", "", picked).Do)
				must(t, err)
				if diff := cmp.Diff(before, course(t, after, "s", 14)); diff != "" {
					t.Errorf("with %d fields:\n%s", len(picked), diff)
				}
			}
			must(t, w.Do(plan.Command("Storm", "", needed(plan))))
			if w.Undo(); len(w.Unsaved()) > 0 {
				t.Error("one undo leaves", w.Unsaved())
			}
		})
	}
}

func TestLevelsHeirsAndPlacedOnesSetTheNewFields(t *testing.T) {
	w := open(t, zappers())
	plan, err := planOf(w.Project(), zapper)
	must(t, err)
	picked := needed(plan)
	for i, label := range []string{"Range", "Pause", "Damage", "Shots", "Most charge", "Period"} {
		picked[i].Label = label
	}
	share := xslices.Find(plan.Knobs, func(k edit.Knob) bool { return strings.HasPrefix(k.Shown, "10% in") })
	share.Most = "50%"
	must(t, w.Do(plan.Command("Storm", "Zaps.", append(picked, share))))
	wantValue(t, w, zapper, "/components", `{"storm": {}}`)
	wantValue(t, w, zapper, "/levels/2/components", `{"storm": {"range": 4, "shots": 2, "period": 1}}`)
	wantValue(t, w, "towers/heavy.json", "/components", `{"storm": {"damage": 7, "mostCharge": 1}}`)
	wantValue(t, w, "towers/ruin.json", "/components", `{}`)
	wantValue(t, w, "stages/s.json", "/placed/5/components", `{"storm": {"pause": 0.5}}`)
	wantValue(t, w, "components/storm.json", "/x-gives/rules/zap/do/0/amount", `"=this.share * target.health.max + self.weapon.damage"`)
	wantValue(t, w, "components/storm.json", "/properties/share", `{"title": "Share", "type": "number", "default": 0.1, "minimum": 0, "maximum": 0.5, "x-unit": "×", "x-step": 0.01}`)
}

func TestAComponentThatWouldChangeTheEntityIsRefusedOrWarnedOf(t *testing.T) {
	for name, c := range map[string]struct {
		more  fixture.Files
		parts []string
		want  string
	}{
		"a rule is left without its counter": {nil, []string{"charge", "store"}, "refused: Zap of Zapper names Charge"},
		"a rule goes without its counter":    {nil, []string{"store"}, "The counter Charge stays behind"},
		"an heir has another delivery": {
			fixture.Files{"towers/x.json": `{"extends": "zapper", "components": {"weapon": {"delivery": {"type": "beam", "width": 1}}}}`}, nil, "refused: x changes Weapon in more than",
		},
		"an heir keeps half": {fixture.Files{"towers/x.json": `{"extends": "zapper", "components": {"rules": {"store": null}}}`}, nil, "refused: x does without Store"},
		"an heir's rule names the counter": {
			fixture.Files{"towers/x.json": `{"extends": "zapper", "components": {"armor": {"flat": "=self.counters.charge"}}}`}, nil, "refused: Armor of x names Charge",
		},
		"an aura boosts others' weapons": {
			fixture.Files{"towers/heavy.json": "{}", "towers/ruin.json": "{}", "stages/s.json": `{"size": [4, 4]}`,
				zapper: `{"components": {` + weapon + `, "aura": {"range": 2, "modifiers": {"weapon.damage": {"add": 1}}}}}`}, nil, "refused: Aura also means another's Weapon",
		},
		"a status takes the weapon": {
			fixture.Files{"statuses/disarm.json": `{"duration": 1, "components": {"weapon": null}}`}, nil, "refused: the status disarm names Weapon",
		},
		"a status that weapons put on enemies takes theirs": {fixture.Files{"statuses/burn.json": `{"duration": 1, "components": {"weapon": null}}`}, nil, ""},
		"a card changes the weapon":                         {fixture.Files{"cards/c.json": `{"components": {"weapon": {"splash": 1}}}`}, nil, "refused: the card c names Weapon"},
		"a card changes the counter":                        {fixture.Files{"cards/c.json": `{"modifiers": {"counters.charge.max": {"add": 1}}}`}, nil, "refused: the card c names Charge"},
		"a card changes any weapon":                         {fixture.Files{"cards/c.json": `{"modifiers": {"weapon.damage": {"add": 1}}}`}, nil, ""},
		"a card is for others": {
			fixture.Files{"cards/c.json": `{"affects": "enemies", "components": {"weapon": null}, "changes": {"x": {"only": {"tags": "cold"}, "components": {"weapon": null}}}}`}, nil, "",
		},
		"an enemy reads the counter": {
			fixture.Files{"enemies/x.json": withRule("", `"when": {"event": "hurt"}, "do": [{"effect": "gold", "amount": "=attacker.counters.charge"}]`)}, nil, "refused: the enemy x names Charge",
		},
		"a rule reads another's counter": {
			fixture.Files{zapper: strings.Replace(zappers()[zapper], "target.health.max", "target.counters.charge", 1), "enemies/x.json": `{"components": {"counters": {"charge": {}}}}`},
			nil, "refused: Zap also names the Charge of x",
		},
		"a card changes a part of a bonus": {
			fixture.Files{
				zapper:         strings.Replace(zappers()[zapper], `"counters"`, `"bonuses": {"edge": {"multiply": 2, "if": ["=game.wave > 1"]}}, "counters"`, 1),
				"cards/c.json": `{"components": {"bonuses": {"edge": {"multiply": 3}}}}`,
			}, []string{"edge"}, "refused: the card c names Edge",
		},
		"rules change places": {
			fixture.Files{zapper: strings.Replace(zappers()[zapper], `"zap": {"when": {"event"`, `"tip": {"when": {"event": "hit"}, "do": []}, "zap": {"when": {"event"`, 1)},
			[]string{"store"}, "Zapper will run Store after Tip",
		},
		"an heir's rule would come first": {
			fixture.Files{"towers/x.json": `{"extends": "zapper", "components": {"rules": {"tip": {"when": {"event": "hit"}, "do": []}}}}`}, nil, "x will run Store after Tip",
		},
		"another component's rule would come first": {
			fixture.Files{
				zapper:                strings.Replace(zappers()[zapper], `"counters"`, `"tip": {}, "counters"`, 1),
				"components/tip.json": `{"title": "Tip", "type": "object", "x-gives": {"rules": {"pay": {"when": {"event": "hit"}, "do": []}}}}`,
			}, []string{"store"}, "Zapper will run Store after Tip",
		},
		"a part is broken": {fixture.Files{zapper: strings.Replace(zappers()[zapper], "2-1", "2-", 1)}, nil, "refused: Zap has an error"},
	} {
		files := zappers()
		maps.Copy(files, c.more)
		plan, err := planOf(files.Load(t), zapper, c.parts...)
		if err != nil && (c.want == "" || !strings.HasPrefix(strings.ToLower("refused: "+err.Error()), strings.ToLower(c.want))) ||
			err == nil && !strings.HasPrefix(strings.Join(plan.Cautions, " "), c.want) {
			t.Errorf("%s: got %v and %+v", name, err, plan != nil && len(plan.Cautions) > 0)
		}
	}
}

func TestFieldsThatCantBeAreRefused(t *testing.T) {
	project := zappers().Load(t)
	plan, err := planOf(project, zapper)
	must(t, err)
	for want, spoil := range map[string]func([]edit.Knob) []edit.Knob{
		"has to be a field":   func(picked []edit.Knob) []edit.Knob { return picked[1:] },
		"needs a label":       func(picked []edit.Knob) []edit.Knob { picked[0].Label = " "; return picked },
		"their values differ": func(picked []edit.Knob) []edit.Knob { picked[0].Label = picked[1].Label; return picked },
		"needs numbers":       func(picked []edit.Knob) []edit.Knob { picked[0].Most = "far"; return picked },
		"outside the range":   func(picked []edit.Knob) []edit.Knob { picked[0].Least = "3.5"; return picked },
		"would leave an":      func(picked []edit.Knob) []edit.Knob { picked[0].Most = "3"; return picked },
	} {
		if _, err := edit.Run(project, plan.Command("Weapon", "", spoil(needed(plan))).Do); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryEntityOfTheCookbookPlaysTheSameAsOneComponent(t *testing.T) {
	book, made := fixture.Template(t, edit.Cookbook).Load(t), 0
	for _, recipe := range fixture.Cases(edit.Recipes(book)) {
		r := recipe.Featured[0]
		if !r.Kind().IsEntity() {
			continue
		}
		plan, err := planOf(book, r.File())
		if err != nil || len(plan.Cautions) > 0 {
			t.Log(r.Ref(), err, plan != nil)
			continue
		}
		after, err := edit.Preview(book, plan.Command("Whole", "", plan.Knobs).Do)
		if err != nil {
			t.Errorf("%s: %v", r.Ref(), err)
			continue
		}
		made++
		if diff := cmp.Diff(course(t, book, recipe.Stage.ID(), 8), course(t, after, recipe.Stage.ID(), 8)); diff != "" {
			t.Errorf("%s plays differently:\n%.600s", r.Ref(), diff)
		}
	}
	if made < fixture.Rounds(15, 0) {
		t.Errorf("only %d could be made", made)
	}
}

func TestFieldsWithOneLabelKeepTheUnitThatAnyHas(t *testing.T) {
	project := fixture.Files{zapper: `{"components": {"rules": {"r": {"when": {"event": "appear"}, "if": ["=count(foes(2))"],
		"do": [{"effect": "destroy", "on": {"who": "foes", "range": 2}}]}}}}`}.Load(t)
	plan, err := planOf(project, zapper)
	must(t, err)
	for i := range plan.Knobs {
		plan.Knobs[i].Label = "Within"
	}
	after, err := edit.Preview(project, plan.Command("Bane", "", plan.Knobs).Do)
	must(t, err)
	if field := after.Record("components/bane").Value().Get("properties", "within"); len(plan.Knobs) != 2 || field.Get("x-unit").Text() != "tiles" {
		t.Errorf("%d knobs make %s", len(plan.Knobs), field)
	}
}

func TestNumbersInFormulasAreLabelledByWhatTheyAreFor(t *testing.T) {
	project := fixture.Files{zapper: `{"components": {"armor": {"flat": "=clamp(game.wave / 4, 1, 9)"}, "rules": {"r": {"when": {"event": "appear"},
		"if": ["=count(foes(2)) >= 3 and mod(game.wave, 5) == 0"],
		"do": [{"effect": "damage", "amount": "=5 + 2 * game.wave + 10% * target.health.max + self.shield.now * 20%"}, {"effect": "gold", "amount": "=if(game.lives < 4, 8, -1)"}]}}}}`}.Load(t)
	plan, err := planOf(project, zapper)
	must(t, err)
	var labels []string
	for _, k := range plan.Knobs {
		if strings.Contains(k.Shown, " in ") {
			labels = append(labels, k.Label)
		}
	}
	if diff := cmp.Diff([]string{
		"Wave divisor", "Least flat armor", "Most flat armor", "Foes range", "Foes count threshold", "Wave divisor 2", "Wave threshold",
		"Base damage amount", "Damage amount per wave", "Share of max health", "Share of shield", "Lives threshold", "Gold amount if true", "Gold amount otherwise",
	}, labels); diff != "" {
		t.Error(diff)
	}
}

func TestANameBecomesAFieldInAllOfItsPlaces(t *testing.T) {
	w := open(t, fixture.Files{
		"statuses/scar.json": `{"name": "Scar"}`,
		zapper: `{"components": {"tags": {"big": true}, "rules": {"r": {"when": {"event": "hit"}, "if": ["=not victim.tags.big"], "do": [
			{"effect": "damage", "amount": "=3*target.stacks.scar + stacks(self, \"scar\")"}, {"effect": "apply", "status": "scar"}]}}}}`,
	})
	plan, err := planOf(w.Project(), zapper, "r")
	must(t, err)
	names := slices.DeleteFunc(slices.Clone(plan.Knobs), edit.Knob.IsNumber)
	if shown := xslices.Map(names, func(k edit.Knob) string { return k.Label + ": " + k.Shown }); len(shown) != 2 || shown[1] != "Status: Scar, and in 2 more places" {
		t.Fatalf("it offers %q", shown)
	}
	must(t, w.Do(plan.Command("Cuts", "", names)))
	wantValue(t, w, "components/cuts.json", "/x-gives/rules/r/if/0/formula", `"=not tagged(victim, this.tag)"`)
	wantValue(t, w, "components/cuts.json", "/x-gives/rules/r/do", `[{"effect": "damage", "amount": "=3* stacks(target, this.status) + stacks(self, this.status)"}, {"effect": "apply", "status": "=this.status"}]`)
}
