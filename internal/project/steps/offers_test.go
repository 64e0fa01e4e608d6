package steps_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/steps"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
	"github.com/towersmith/towersmith/schema"
)

const (
	tower, enemy, stage, card = "towers/t.json", "enemies/e.json", "stages/s.json", "cards/c.json"
	rules                     = "/components/rules"
)

func game() fixture.Files {
	return fixture.Files{
		tower: `{"components": {"weapon": {"range": 9, "cooldown": 0.5, "damage": 1}}}`,
		enemy: `{"components": {"health": {"max": 100}, "walker": {"speed": 0.1}, "tags": {"boss": true}, "counters": {"mana": {}}}}`,
		card:  `{}`,
		stage: `{"size": [9, 3], "paths": {"main": {"points": [[0, 1.5], [9, 1.5]]}}, "placed": [{"entity": "t", "at": [1.5, 0.5]},
			{"entity": "e", "at": [1, 1.5]}, {"entity": "e", "at": [2, 1.5]}, {"entity": "e", "at": [4, 1.5]}]}`,
	}
}

// A designer types into the picker, and presses Enter.
type designer struct {
	*testing.T
	project *content.Project
	file    string
}

func (d *designer) cell(pointer string) form.Cell {
	at, _ := jsondoc.ParsePointer(pointer)
	return form.Root(d.project, d.project.Record(d.file)).At(at)
}

func (d *designer) first(list, typed string) steps.Offer {
	found := prose.Search(typed, steps.Offers(d.cell(list)), func(o steps.Offer) prose.Entry {
		return prose.Entry{Label: o.Label, Keywords: o.Keywords, Rest: o.Help}
	})
	return append(found, steps.Offer{})[0]
}

func (d *designer) take(list string, o steps.Offer) (added string) {
	d.Helper()
	if o.Add == nil {
		d.Fatalf("nothing is found for %s", list)
	}
	d.edit(func(e *edit.Edit) error {
		at, err := o.Add(e, d.file, d.cell(list).Value.Len())
		added = at.String()
		return err
	})
	return added
}

func (d *designer) add(list, typed string) string {
	d.Helper()
	return d.take(list, d.first(list, typed))
}

func (d *designer) edit(do func(*edit.Edit) error) {
	d.Helper()
	next, err := edit.Preview(d.project, do)
	if err != nil {
		d.Fatal(err)
	}
	d.project = next
}

func (d *designer) set(pointer, value string) {
	d.edit(func(e *edit.Edit) error { return e.Set(d.file, d.cell(pointer).Pointer, value) })
}

func (d *designer) want(pointer, value string) {
	d.Helper()
	if got := d.cell(pointer).JSON(); !jsondoc.Same(got, value) {
		d.Errorf("%s is %s, want %s", pointer, got, value)
	}
}

// healths plays the stage for some seconds, and returns the health of each enemy that is left.
func (d *designer) healths(seconds float64) (left []float64) {
	d.Helper()
	for _, p := range new(check.Checker).Problems(d.project) {
		if p.File != stage {
			d.Error(p)
		}
	}
	g, err := preview.New(d.project, "s", preview.Options{Seed: 1})
	if err == nil {
		err = g.RunTo(seconds)
	}
	if err != nil {
		d.Fatal(err)
	}
	for _, e := range g.Entities() {
		if strings.HasPrefix(e.Record, "enemies/") {
			left = append(left, e.Health)
		}
	}
	return left
}

func TestThreeWordsMakeATowerSwallowAndDigest(t *testing.T) {
	d := &designer{t, game().Load(t), tower}
	rule := d.add(rules, "hits")
	d.add(rule+"/do", "destroy")
	d.set(d.add(rule+"/do", "helpless")+"/duration", "8")
	d.want(rule, `{"when": {"event": "hit"}, "do": [{"effect": "destroy", "on": {"who": "victim"}}, {"effect": "apply", "status": "helpless", "duration": 8}]}`)
	if early, late := d.healths(7), d.healths(10); len(early) != 2 || len(late) != 1 || !d.cell(rule).IsUnnamed() {
		t.Errorf("%v are left after 7 seconds, and %v after 10", early, late)
	}
	d.want(d.add(rule+"/do", "helpless victim"), `{"effect": "apply", "status": "helpless", "on": {"who": "victim"}, "duration": 3}`)
}

func TestThreePhrasesMakeAnEnemyHealItsNeighbour(t *testing.T) {
	files := game()
	files[tower] = `{"components": {"rules": {"r": {"when": {"event": "every", "seconds": 0.5}, "once": true, "do": [{"effect": "damage", "amount": 60, "on": {"who": "foes", "range": 1.5}}]}}}}`
	d := &designer{t, files.Load(t), enemy}
	rule := d.add(rules, "every")
	d.set(rule+"/when/seconds", "2")
	d.add(rule+"/if", "half health")
	d.add(rule+"/do", "heal ally")
	if got := d.healths(2.5); !slices.Equal(got, []float64{40, 50, 100}) { // the second is no longer under half when its turn comes
		t.Errorf("the healths are %v with %s", got, d.cell(rule).JSON())
	}
}

func TestTheFirstMatchIsWhatWasMeant(t *testing.T) {
	plain, survivors := game().Load(t), fixture.Template(t, "survivors")
	maps.Copy(survivors, game())
	cold := game()
	cold["statuses/chilled.json"] = `{"modifiers": {"walker.speed": {"percent": -40}}}`
	chilling := cold.Load(t)
	for _, c := range []struct {
		project           *content.Project
		file, event, list string
		want              string
	}{
		{plain, enemy, "", rules, `dies=It dies; death=It dies; killed=It dies; kill=It kills; every=Every few seconds; timer=Every few seconds; spawn=It appears; start=It appears;
			health=Its health runs low; under half health=Its health runs low; damaged=It is hurt; hurt=It is hurt; dodge=It is about to be hurt; leak=It gets through;
			collide=It touches; wave=A wave starts; click=It is clicked; ally dies=An ally dies nearby; wears off=A status ends; hit=It is hurt`},
		{plain, tower, "", rules, `hits=It hits; hit=It hits; when it hits=It hits; shoot=It fires; fire=It fires; kills=It kills; built=It appears; sold=It is sold`},
		{plain, stage, "", "/rules", `start=The stage starts; begin=The stage starts; dies=Any unit dies; enemy dies=An enemy dies; leak=Any enemy gets through; build=A tower is built; touch=`},
		{plain, card, "", "/rules", `picked=The card is picked; dies=Any unit dies; sold=Any tower is sold`},
		{plain, tower, "hits", "/do", `kill=Kill; execute=Kill; destroy=Destroy; swallow=Destroy; slow=Apply Slowed to the victim; slo=Apply Slowed to the victim;
			stun=Apply Helpless to the victim; helpless=Apply Helpless to the victim; helpless itself=Apply Helpless to itself; burn=Apply Burning to the victim;
			poison=Apply Burning to the victim; health=Heal; heal=Heal; damage=Damage; dam=Damage; explode=Damage foes nearby; knockback=Push; teleport=Send somewhere;
			money=Change gold; gold=Change gold; gain gold=Change gold; summon=Spawn; delay=Wait; if=If, else; charm=Change side; fear=Turn round; mana=Change a counter; shoot=Fire a weapon;
			sound=Play a sound; text=Show words; win=Win the stage; lose=Lose the stage; cleanse=Clear a status; polymorph=Transform; loop=For each; dodge=`},
		{plain, enemy, "every", "/do", `heal ally=Heal the nearest ally; heal nearest=Heal the nearest ally; heal the nearest ally=Heal the nearest ally; heal allies=Heal allies nearby;
			heal wounded=Heal the most wounded ally; regen=Heal; slow=Apply Slowed to foes nearby; split=Spawn; self destruct=Destroy itself; thorns=`},
		{chilling, tower, "hits", "/if", `if the victim is slowed=The victim has chilled; if victim health below=The victim's health is below 50%`},
		{chilling, tower, "hits", "/do", `if the victim is slowed=`},
		{plain, enemy, "hurt", "/do", `thorns=Return the damage to the attacker; slow=Apply Slowed to the attacker`},
		{plain, enemy, "dodge", "/do", `dodge=Make the hit miss; half damage=Halve the hit`},
		{plain, enemy, "dies", "/do", `revive=Come back to life; explode=Damage foes nearby`},
		{plain, enemy, "every", "/if", `half health=Its health is below 50%; health below=Its health is below 50%; health=Its health is below 50%; hp=Its health is below 50%;
			health above=Its health is above 50%; random=Chance; chance=Chance; gold=Gold is at least 100; wave=The wave is 5 or later; mana=Its mana is at least 3;
			counter=Its mana is at least 3; foes near=There are foes nearby; near=There are foes nearby; or=Any of…; lives=Lives are below 5`},
		{plain, tower, "hits", "/if", `health=The victim's health is below 50%; crit=The hit is critical; boss=The victim is tagged boss`},
		{survivors.Load(t), tower, "hits", "/do", `slow=Apply Slowed to the victim; stun=Apply Stunned to the victim; helpless=Apply Helpless to the victim; burn=Apply Burning to the victim;
			poison=Apply Poisoned to the victim; ignite=Apply Burning to the victim; root=Apply Stunned to the victim; disarm=Apply Knocked out to the victim; haste=Apply Hastened to itself;
			vulnerable=Apply Hexed to the victim; kill=Kill; heal=Heal`},
	} {
		d, list := &designer{t, c.project, c.file}, c.list
		if c.event != "" {
			list = d.add(rules, c.event) + list
		}
		for pair := range strings.SplitSeq(c.want, ";") {
			if typed, want, _ := strings.Cut(strings.TrimSpace(pair), "="); d.first(list, typed).Label != want {
				t.Errorf("in %s%s, %q finds %q, want %q", c.file, list, typed, d.first(list, typed).Label, want)
			}
		}
	}
}

func TestEachOfferIsValidAsItComes(t *testing.T) {
	files := game()
	maps.Copy(files, fixture.Files{"statuses/x.json": `{}`, "components/own.json": `{"type": "object", "x-gives": {}}`, "towers/heir.json": `{"extends": "t"}`})
	project := files.Load(t)
	for _, home := range [][2]string{{tower, rules}, {stage, "/rules"}, {card, "/rules"}, {card, rules}, {"statuses/x.json", rules}, {"components/own.json", "/x-gives/rules"}} {
		try := func(d designer, list string, o steps.Offer) (designer, string) {
			added := d.take(list, o)
			if errors := edit.AddedErrors(nil, d.project.Problems()); len(errors) > 0 || !d.cell(added).Value.Exists() {
				t.Fatalf("%q at %s%s gives %v\n%s", o.Label, d.file, list, errors, d.project.Text(d.file))
			}
			return d, added
		}
		start, tried := designer{t, project, home[0]}, map[string]bool{}
		for _, event := range steps.Offers(start.cell(home[1])) {
			d, rule := try(start, home[1], event)
			for _, list := range []string{"/when", "/if", "/do"} {
				for _, o := range steps.Offers(d.cell(rule + list)) {
					if !tried[list+o.Label] || slices.Contains([]string{"Damage", "Has a status"}, o.Label) {
						tried[list+o.Label] = true
						try(d, rule+list, o)
					}
				}
			}
		}
	}
}

func TestAnEffectGoesToWhomTheEventIsAbout(t *testing.T) {
	for _, c := range []struct{ file, rules, event, typed, want string }{
		{tower, rules, "hits", "damage", `{"who": "victim"}`},
		{tower, rules, "hits", "heal", `{"who": "self"}`},
		{tower, rules, "touches", "damage", `{"who": "other"}`},
		{tower, rules, "kills", "damage", `{"who": "foes", "range": 2}`},
		{tower, rules, "foe dies", "push", `{"who": "foes", "range": 2}`},
		{enemy, rules, "hurt", "destroy", `{"who": "attacker"}`},
		{enemy, rules, "hurt", "transform", `{"who": "self"}`},
		{enemy, rules, "low health", "stun", `{"who": "self"}`},
		{stage, "/rules", "every", "damage", `{"who": "foes"}`},
		{stage, "/rules", "stage starts", "slow", `{"who": "foes"}`},
		{stage, "/rules", "every", "heal", `{"who": "allies"}`},
		{stage, "/rules", "enemy appears", "shield", `{"who": "other"}`},
		{card, "/rules", "clicked", "damage", `{"who": "other"}`},
	} {
		d := &designer{t, game().Load(t), c.file}
		list := d.add(c.rules, c.event) + "/do"
		d.want(d.add(list, c.typed)+"/on", c.want)
		d.want(d.add(d.add(list, "for each")+"/do", c.typed)+"/on", `{"who": "each"}`)
	}
}

func TestAStagesEventHasAStagesWords(t *testing.T) {
	d := &designer{t, game().Load(t), stage}
	rule := d.add("/rules", "start")
	for _, c := range [][3]string{
		{"start", "The stage starts", `{"event": "appear"}`},
		{"tower built", "Any unit appears", `{"event": "appear", "of": {"who": "allies"}}`},
		{"any dies", "Any unit dies", `{"event": "death"}`},
	} {
		d.add(rule+"/when", c[0])
		d.want(rule+"/when", c[2])
		if chosen, title := d.cell(rule+"/when/event").Summary(), d.cell("/rules").Titled(d.cell(rule).Key()).Title; chosen != c[1] || title != c[1] {
			t.Errorf("%q is shown as %q under %q", c[0], chosen, title)
		}
	}
}

func TestAModifierOfNothingStartsAsAnAddition(t *testing.T) {
	for _, c := range [][3]string{
		{card, "/modifiers/weapon.damage", `{"percent": 20}`}, {card, "/modifiers/weapon.splash", `{"add": 1}`}, {card, "/modifiers/weapon.critChance", `{"add": 0.2}`},
		{card, "/modifiers/player.xpGain", `{"percent": 20}`}, {enemy, "/levels/2/modifiers/armor.flat", `{"add": 1}`}, {enemy, "/levels/2/modifiers/health.max", `{"percent": 20}`},
	} {
		d := &designer{t, game().Load(t), c[0]}
		d.edit(func(e *edit.Edit) error { return e.Add(d.file, d.cell(c[1]).Pointer, "") })
		d.want(c[1], c[2])
	}
}

func TestEachKindHasKeywords(t *testing.T) {
	rule := schema.Builtin().Components().Child("rules", "").Item
	for _, f := range []*schema.Field{rule, rule.Child("if", "").Item, rule.Child("do", "").Item} {
		for _, kind := range form.Kinds(f).Choices {
			if kind.Keywords == "" && !kind.Former || form.IsWatched(kind) && f == rule && kind.GameLabel == "" {
				t.Errorf("%s needs x-keywords, or x-game-labels", kind.Value)
			}
		}
	}
}

func TestConditionsOutsideRulesHaveOffersToo(t *testing.T) {
	files := game()
	files[tower] = `{"components": {"while": {"w": {"if": []}}, "bonuses": {"b": {}}}}`
	project := files.Load(t)
	for _, place := range [][2]string{{card, "/if"}, {tower, "/components/while/w/if"}, {tower, "/components/bonuses/b/if"}} {
		offers := steps.Offers((&designer{t, project, place[0]}).cell(place[1]))
		for _, o := range offers {
			d := &designer{t, project, place[0]}
			if d.take(place[1], o); len(edit.AddedErrors(project.Problems(), d.project.Problems())) > 0 {
				t.Errorf("%q at %s gives %v", o.Label, place[1], d.project.Problems())
			}
		}
		if len(offers) < 10 {
			t.Errorf("%s has %d offers", place[1], len(offers))
		}
	}
}

func BenchmarkOffers(b *testing.B) {
	project := fixture.Template(b, "survivors").Load(b)
	list := form.Root(project, project.Records(content.Enemies)[0]).At(jsondoc.Pointer{"components", "rules", "r", "do"})
	for b.Loop() {
		steps.Offers(list)
	}
}
