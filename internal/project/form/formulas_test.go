package form_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func ruleCells(t *testing.T) func(pointer string) form.Cell {
	project := fixture.Files{
		"project.json":              `{"format": 1, "values": {"power": 2, "wave-2": 1}}`,
		"statuses/armor-break.json": `{"duration": 1}`,
		"enemies/bat.json":          `{"components": {"tags": {"flying": true}}}`,
		"towers/a.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": "=50%"}, "rules": {
			"hit": {"when": {"event": "hit"}, "do": [{"effect": "spawn", "entity": "bat"}, {"effect": "forEach", "on": {"who": "foes"}, "do": []}]},
			"hurt": {"when": {"event": "beforeHurt"}, "do": [{"effect": "heal", "amount": 1, "on": {"who": "other"}}]},
			"low": {"when": {"event": "lowHealth", "share": 0.5}, "do": []},
			"death": {"when": {"event": "death"}, "do": []},
			"watch": {"when": {"event": "death", "of": {"who": "foes"}}, "do": [{"effect": "heal", "amount": 1}]},
			"sell": {"when": {"event": "sell"}, "do": [{"effect": "heal", "amount": 1}]}}}}`,
	}.Load(t)
	return func(pointer string) form.Cell {
		at, _ := jsondoc.ParsePointer("/components/" + pointer)
		return form.Root(project, project.Record("towers/a")).At(at)
	}
}

func TestCompletionOffersWhatFitsThePlace(t *testing.T) {
	at := ruleCells(t)
	const damage, count, entity = "weapon/damage", "rules/hit/do/0/count", "rules/hit/do/0/entity"
	for _, c := range []struct{ pointer, typed, first string }{ // "|" is the cursor, and no first means no suggestion
		{damage, "=vic|", ""},
		{count, "=vic|", "=victim.|"},
		{count, "=victim.health.s|", "=victim.health.share|"},
		{count, "=crit|", "=event.critical|"},
		{damage, "=2*gol|", "=2*game.gold|"},
		{damage, "=self.dam|", "=self.weapon.damage|"},
		{damage, "=self.stacks.armor-|", "=self.stacks.armor-break|"},
		{damage, "=self.level-game.w|", "=self.level-game.wave|"},
		{damage, "=values.w|", `=values."wave-2"|`},
		{damage, "=cou|(foes())", "=count(|foes())"},
		{damage, "=count(|", "=count(foes(|"},
		{damage, "=count(foes(), ea|", "=count(foes(), each.|"},
		{damage, "=count(foes()) + each|", ""},
		{damage, `=count(foes(), is(each, "b|"))`, `=count(foes(), is(each, "bat"|))`},
		{damage, `=tagged(s|`, `=tagged(self|`},
		{damage, `=stacks(self, |`, `=stacks(self, "armor-break"|`},
		{damage, "=1 a|", "=1 and|"},
		{damage, "=game.lives|", ""},
		{damage, "=1.|", ""},
		{entity, "=if(game.wa|", "=if(game.wave|"},
		{entity, "=if(1, b|", `=if(1, "bat"|`},
	} {
		text, got := strings.Replace(c.typed, "|", "", 1), ""
		if completion := at(c.pointer).Complete(text, strings.Index(c.typed, "|")); len(completion.Suggestions) > 0 {
			completed, caret := completion.Apply(text, completion.Suggestions[0])
			got = completed[:caret] + "|" + completed[caret:]
		}
		if got != c.first {
			t.Errorf("%s in %s becomes %q, want %q", c.typed, c.pointer, got, c.first)
		}
	}
}

func TestCompletionCopesWithAnyCursor(t *testing.T) {
	c := ruleCells(t)("weapon/damage")
	const text = `=if(((é.“x” ) ,, 'a"', self.stacks."a b".-:-) remembered..x "") )) a-`
	for caret := range text + " " {
		completion := c.Complete(text, caret)
		for _, s := range completion.Suggestions {
			if completed, after := completion.Apply(text, s); !strings.HasSuffix(completed[:after], s.Text) || completed[0] != '=' {
				t.Fatalf("at %d, %s gives %s", caret, s.Text, completed)
			}
		}
	}
}

func TestPickersOfferOnlyWhatThePlaceHas(t *testing.T) {
	at := ruleCells(t)
	for _, c := range []struct{ pointer, has, lacks string }{
		{"rules/hit/do/0/on/who", "victim attacker foes", "other each applier target"},
		{"rules/hurt/do/0/on/who", "other", "each"},
		{"rules/watch/do/0/on/who", "other victim", "each"},
		{"rules/sell/do/0/on/who", "self", "other victim"},
		{"rules/hit/do/1/do", "damage", "changeHit"},
		{"rules/hurt/do", "changeHit", ""},
		{"rules/hit/if", "formula", "compare"},
	} {
		cell := at(c.pointer)
		choice := cell.Field
		if cell.IsCollection() {
			choice = form.Kinds(choice.Item)
		}
		offered := xslices.Map(cell.Offered(choice), func(o schema.Option) string { return o.Value })
		for _, value := range strings.Fields(c.has + " " + c.lacks) {
			if slices.Contains(offered, value) != slices.Contains(strings.Fields(c.has), value) {
				t.Errorf("%s offers %v, which is wrong about %s", c.pointer, offered, value)
			}
		}
	}
}

func TestANewStepIsAboutWhoeverTheRuleIsAbout(t *testing.T) {
	at := ruleCells(t)
	for _, c := range [][3]string{
		{"hit/do/2", "damage", "victim"}, {"hit/do/2", "turn", "victim"}, {"hit/do/2", "heal", ""}, {"hit/do/2", "forEach", "foes"},
		{"hit/if/0", "status", "victim"}, {"hit/do/1/do/0", "heal", "each"}, {"hurt/do/1", "damage", "attacker"}, {"death/do/0", "damage", "foes"}, {"low/do/0", "apply", "self"},
	} {
		cell := at("rules/" + c[0])
		text := form.StarterAt(cell, nil, "").OfKind(cell.Field, c[1])
		value, _ := jsondoc.ParseValue(text)
		if who := value.Get("on").Get("who").Str() + value.Get("who").Str(); who != c[2] {
			t.Errorf("%s at %s is %s, want %q", c[1], c[0], text, c[2])
		}
	}
	if cell := at("rules/hit/if/0"); !strings.Contains(form.StarterAt(cell, nil, "").OfKind(cell.Field, "formula"), "=victim.health") {
		t.Error("a new formula on a hit doesn't ask about the victim")
	}
}

func TestAFormulaIsNeverReadAsANumber(t *testing.T) {
	at := ruleCells(t)
	if got := at("weapon/damage").Summary(); got != "=50%" {
		t.Errorf("its summary is %q", got)
	}
	if got := form.TypedNumber(&schema.Field{Unit: "%"}, " =1,5%"); got != `"=1,5%"` {
		t.Errorf("typed as a percentage, it is %s", got)
	}
	isDamage := func(c form.Cell) bool { return c.Key() == "damage" }
	if slices.ContainsFunc(at("weapon").Tunable(), isDamage) || !slices.ContainsFunc(at("weapon").Computed(), isDamage) {
		t.Error("Tune must list it apart from the numbers")
	}
}
