package rulesheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/steps"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var game = fixture.Files{
	"project.json":       `{"format": 1}`,
	"statuses/stun.json": `{"name": "Stunned", "duration": 1, "modifiers": {"walker.speed": {"percent": -50}}}`,
	"components/spines.json": `{"title": "Spines", "type": "object", "properties": {"share": {"title": "Share", "type": "number", "default": 0.25}, "status": {"type": "string", "x-ref": "status", "default": "stun"}},
		"x-gives": {"rules": {"prick": {"when": {"event": "hurt"}, "do": [
			{"effect": "damage", "amount": "=this.share * event.damage", "on": {"who": "attacker"}}, {"effect": "apply", "status": "=this.status", "duration": 3, "on": {"who": "attacker"}}]}}}}`,
	"enemies/shaman.json": `{"name": "Shaman", "components": {"health": {"max": 40}, "rules": {"mend": {
		"when": {"event": "every", "seconds": 2}, "cooldown": 5, "if": [{"check": "formula", "formula": "=(self.health.share) < 0.5"}],
		"do": [{"effect": "heal", "amount": "=10% * target.health.max", "on": {"who": "allies", "count": 1, "order": "nearest", "range": 3}},
			{"effect": "repeat", "times": 3, "do": [{"effect": "show", "visual": "ring", "comment": "so that\nplayers see it"}, {"effect": "wait", "seconds": 1, "off": true}]},
			{"effect": "branch", "if": [{"check": "chance", "chance": 0.25}], "do": [], "else": [{"effect": "apply", "status": "stun"}]}]}}}}`,
	"enemies/elder.json": `{"name": "Elder", "extends": "shaman", "components": {"spines": {"share": 0.5}, "rules": {"mend": {"do": {"repeat": null, "branch": null}}}}}`,
	"cards/greed.json":   `{"rules": {"pay": {"when": {"event": "waveEnd"}, "do": [{"effect": "gold", "amount": 5}]}}, "components": {"rules": {"mend": {"cooldown": 1}}}}`,
}

func sheetOf(t *testing.T, file string) *Sheet {
	t.Helper()
	project, s := game.Load(t), New()
	s.Show(project, project.Record(file))
	return s
}

// page writes a sheet out, with its chips in brackets.
func page(s *Sheet) string {
	var lines []string
	for _, l := range s.Lines {
		text := strings.Repeat("  ", l.Depth) + strings.TrimLeft(l.Keyword+" ", " ")
		for _, p := range l.Pieces {
			if p.Style == Chip {
				p.Text = "[" + p.Text + "]"
			}
			text += p.Text
		}
		if l.Kind == Heading && l.Rule.Source != nil {
			text += " from " + l.Rule.Source.Name()
		}
		if l.Off {
			text += " (off)"
		}
		lines = append(lines, text)
	}
	return "\n" + strings.Join(lines, "\n")
}

func TestRulesReadAsAPage(t *testing.T) {
	for file, want := range map[string]string{
		"enemies/shaman.json": `
Mend
  When every [2 s], at most every [5 s]
  If [its health] is [below] [50%]
  Do heal [the nearest ally] within [3 tiles] by [10%] of [the target's max health]
  [3] times over:
    show a [ring] at [itself]  — so that players see it
    wait [1 s] (off)
  if, else:
    If [a 25%] chance comes up
    Do + Add an effect
    Else apply [Stunned] to [itself] for [1 s]
+ Add a rule`,
		"enemies/elder.json": `
Mend from Shaman
  When every [2 s], at most every [5 s]
  If [its health] is [below] [50%]
  Do heal [the nearest ally] within [3 tiles] by [10%] of [the target's max health]
  repeat is taken away (off)
  if, else is taken away (off)
+ Add a rule
From its components
Prick from Spines
  When it is hurt
  Do deal the attacker damage equal to [50%] of the damage
  apply [Stunned] to the attacker for 3 s`,
		"cards/greed.json": `
The game's own rules: they run once for each copy of the card
Pay
  When a wave ends
  Do gain [5 gold]
+ Add a rule
Each tower gets these rules, and runs them for itself
Mend  changes each rule of that name, at most every [1 s]
+ Add a rule`,
	} {
		if got := page(sheetOf(t, file)); got != want {
			t.Errorf("%s reads%s\nand not%s", file, got, want)
		}
	}
}

func chip(t *testing.T, s *Sheet, text string) Piece {
	t.Helper()
	for _, l := range slices.Backward(s.Lines) {
		if i := slices.IndexFunc(l.Pieces, func(p Piece) bool { return p.Text == text && p.Editable() }); i >= 0 {
			return l.Pieces[i]
		}
	}
	t.Fatalf("no chip says %q in%s", text, page(s))
	return Piece{}
}

func TestAChipStandsForItsValue(t *testing.T) {
	shaman, elder := sheetOf(t, "enemies/shaman.json"), sheetOf(t, "enemies/elder.json")
	for text, want := range map[string]string{
		"2 s": "/when/seconds", "5 s": "/cooldown", "its health": "/if/0/formula", "the nearest ally": "/do/0/on", "3 tiles": "/do/0/on/range",
		"itself": "/do/2/else/0/on/who", "1 s": "/do/2/else/0/duration", "heal ": "/do/0/effect",
	} {
		if got := chip(t, shaman, text).Cell.Pointer.String(); got != "/components/rules/mend"+want {
			t.Errorf("%q changes %s, and not %s", text, got, want)
		}
	}
	if c := chip(t, elder, "50%").Cell; c.Record.ID() != "elder" || c.Pointer.String() != "/components/spines/share" {
		t.Errorf("the chip of a component's field changes %s of %s", c.Pointer, c.Record.ID())
	}
}

func TestAPartOfAFormulaIsTypedOver(t *testing.T) {
	s := sheetOf(t, "enemies/shaman.json")
	half := chip(t, s, "50%")
	for typed, want := range map[string]string{"30": "30%", "30 %": "30%", "12,5": "12.5%", "half": "", "": "", "=1": "", "1,500": ""} {
		if got, ok := half.Typed(typed); ok != (want != "") || ok && got != `"=(self.health.share) < `+want+`"` {
			t.Errorf("%q over 50%% gives %s, %v", typed, got, ok)
		}
	}
	if got := half.Stepped(-2); got != `"=(self.health.share) < 48%"` {
		t.Errorf("two steps down give %s", got)
	}
	if got := chip(t, s, "below").With(">="); got != `"=(self.health.share) >= 0.5"` {
		t.Errorf("another sign gives %s", got)
	}
}

func TestAStepMovesThroughEachListInTurn(t *testing.T) {
	s := sheetOf(t, "enemies/shaman.json")
	at := func(path string) jsondoc.Pointer {
		pointer, _ := jsondoc.ParsePointer("/components/rules/mend" + path)
		return pointer
	}
	name := func(p Place) string { return fmt.Sprint(p.List.Pointer[3:], " ", p.Index) }
	for _, c := range []struct {
		from string
		by   int
		want string
	}{
		{"/do/0", 1, "/do/1/do 0"}, {"/do/1/do/0", -1, "/do 1"}, {"/do/1/do/0", 1, "/do/1/do 2"}, {"/do/1/do/1", 1, "/do 2"},
		{"/do/1", 1, "/do/2/do 0"}, {"/do/2", -1, "/do/1/do 2"}, {"/do/2/else/0", 1, "/do 3"}, {"/if/0", 1, "/do/2/if 0"}, {"/do/0", -1, ""}, {"/do/2", 1, ""},
	} {
		s.SelectParts([]jsondoc.Pointer{at(c.from)})
		if to, found := s.Neighbour(c.by); found != (c.want != "") || found && name(to) != c.want {
			t.Errorf("%s by %d goes to %+v, and not to %s", c.from, c.by, []any{to.List.Pointer, to.Index}, c.want)
		}
	}
	for from, want := range map[string]string{"": "/do 3, /if 1", "/if/0": "/if 1, /do 3", "/do/1/do/0": "/do/1/do 1, /if 1", "/do/2/if/0": "/do/2/if 1, /do/2/do 0", "/do/2": "/do 3, /if 1"} {
		var got []string
		for _, p := range s.AddingAt(s.Find(at(from))) {
			got = append(got, name(p))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("what is typed at %q goes to %v, and not to %s", from, got, want)
		}
	}
}

// checkChips holds each chip of a project's sheets to a field that exists, and each part of a formula to what stands there.
func checkChips(t *testing.T, project *content.Project) (chips int) {
	t.Helper()
	signs, _ := describe.Signs()
	for _, r := range project.Records() {
		s := New()
		s.Show(project, r)
		ids := map[string]bool{}
		for i, l := range s.Lines {
			if ids[l.ID] || strings.ContainsFunc(l.Text(), func(r rune) bool { return r >= 0xfdd0 }) {
				t.Fatalf("%s: %s is listed twice, or has a mark left: %q", r.File(), l.ID, l.Text())
			}
			ids[l.ID] = true
			s.Select(i)
			s.Neighbour(1)
			s.AddingAt(i)
			for _, p := range l.Pieces {
				if !p.InFormula() {
					continue
				}
				if chips++; p.Span.End > len(p.Cell.Text()) {
					t.Fatalf("%s: %q lies outside %s, in %s", r.File(), p.Text, p.Cell.Pointer, l.Cell.Value)
				}
				written := p.Cell.Text()[p.Span.Start:p.Span.End]
				value, isNumber := p.Typed(p.Figure())
				if p.IsSign() != slices.Contains(signs, written) || isNumber == p.IsSign() {
					t.Fatalf("%s: %q stands for %q in %s", r.File(), p.Text, written, p.Cell.Text())
				}
				if node, _ := jsondoc.ParseValue(value); isNumber {
					if _, err := formula.Parse(node.Str()); err != nil {
						t.Fatalf("%s: typing %q over itself gives %s", r.File(), p.Text, value)
					}
				}
			}
		}
	}
	return chips
}

func TestEveryRuleHasItsLines(t *testing.T) {
	chips := 0
	for _, project := range fixture.Samples(t) {
		chips += checkChips(t, project)
	}
	for seed := range fixture.Rounds(20, 4) {
		generator := fixture.NewGenerator(uint64(seed), 0.1)
		files := generator.Game()
		chips += checkChips(t, files.Load(t))
		for _, file := range fixture.RandomRecords {
			files[file] = generator.Corrupt(files[file])
		}
		checkChips(t, files.Load(t))
	}
	if chips < 100 {
		t.Errorf("only %d parts of formulas are chips", chips)
	}
}

func TestANumberInASearchGoesToItsChip(t *testing.T) {
	project := game.Load(t)
	for _, c := range []struct{ search, step, want string }{
		{"every 0,5 s", "", "every: /when/seconds 0.5"},
		{"health below 30", "/if/0", `health below: /if/0/formula "=(self.health.share) < 30%"`},
		{"heal by 5% ally", "/do/0", `heal ally: /do/0/amount "=5% * target.health.max"`},
		{"heal ally by 25", "/do/0", "heal ally: /do/0/amount 25"},
		{"heal 4 tiles", "/do/0", "heal: /do/0/on/range 4"},
		{"10 chance", "/do/2/if/0", "chance: /do/2/if/0/chance 0.1"},
		{"stun for 8 Seconds", "/do/2/else/0", "stun: /do/2/else/0/duration 8"},
		{"stun 30%", "/do/2/else/0", "stun"},
		{"slow 30% for 2 s", "/do/2/else/0", "slow: /do/2/else/0/duration 2"},
		{"heal within 2 tiles", "/do/0", "heal: /do/0/on/range 2"},
		{"every 3rd hit", "", "hit: /nth 3"},
		{"mk2 stun", "/do/2/else/0", "mk2 stun"},
	} {
		step, _ := jsondoc.ParsePointer("/components/rules/mend" + c.step)
		got, figures := cutFigures(c.search)
		for _, figure := range figures {
			if at, value, fits := figure.In(project, "enemies/shaman.json", step); fits {
				got += fmt.Sprint(": ", at[3:], " ", value)
			}
		}
		if got != c.want {
			t.Errorf("%q gives %s, and not %s", c.search, got, c.want)
		}
	}
}

func TestAnAdditionReadsAsItsLineWillWithItsNumbers(t *testing.T) {
	project := game.Load(t)
	rules := form.Root(project, project.Record("enemies/shaman.json")).At(jsondoc.Pointer{"components", "rules"})
	for _, c := range []struct {
		list                form.Cell
		search, label, want string
	}{
		{rules, "every 3rd hit", "It hits", "When it hits, once every 3 times"},
		{rules.At(jsondoc.Pointer{"mend", "do"}), "spawn 3 shamans", "Spawn", "Do spawn 3 Shamans at itself"},
		{rules.At(jsondoc.Pointer{"mend", "do"}), "stunned 20%", "Apply Stunned to itself", "Do apply Stunned 20% to itself for 1 s. That makes a new status."},
		{rules.At(jsondoc.Pointer{"mend", "do"}), "wait 2 s", "Wait", "Do wait 2 s"},
		{rules.At(jsondoc.Pointer{"mend", "do"}), "wait 2 s 30%", "Wait", "It has no place for 30%. Do wait 2 s"},
	} {
		offers := steps.Offers(c.list)
		a := Addition{offers[slices.IndexFunc(offers, func(o steps.Offer) bool { return o.Label == c.label })], Place{List: c.list}, ReadSearch(project, c.search), nil}
		if got, _ := a.Reading(); got != c.want {
			t.Errorf("%q reads %q, and not %q", c.search, got, c.want)
		}
	}
}

func TestANewLoopIsFilledFirst(t *testing.T) {
	project := fixture.Edited(game.Load(t), "enemies/shaman.json", `[{"check": "chance", "chance": 0.25}]`, "[]")
	s := New()
	s.Show(project, project.Record("enemies/shaman.json"))
	places := s.AddingAt(s.Find(jsondoc.Pointer{"components", "rules", "mend", "do", "2"}))
	if got := fmt.Sprint(places[0].List.Pointer[3:], " ", places[1].List.Pointer[3:]); got != "/do/2/if /do/2/do" {
		t.Errorf("what is typed at an empty branch goes to %s", got)
	}
}

func TestPointsOfHealthDontReadAsAShare(t *testing.T) {
	project, s := fixture.Edited(game.Load(t), "enemies/shaman.json", "(self.health.share) < 0.5", "self.health.now < 50%"), New()
	s.Show(project, project.Record("enemies/shaman.json"))
	if got := s.Lines[2].Text(); got != "If its health is below 0.5 points" {
		t.Error(got)
	}
	number := s.Lines[2].Pieces[slices.IndexFunc(s.Lines[2].Pieces, Piece.IsNumber)]
	for typed, want := range map[string]string{"40%": `"=self.health.share < 40%"`, "40": `"=self.health.now < 40"`} {
		if got, _ := number.Typed(typed); got != want {
			t.Errorf("%s over it gives %s", typed, got)
		}
	}
}

func TestAPercentageGivesAStatusItsStrength(t *testing.T) {
	const file = "enemies/shaman.json"
	project := fixture.Files{"project.json": `{"format": 1}`, file: `{"components": {"health": {"max": 5}, "rules": {"r": {"when": {"event": "death"}, "do": []}}}}`}.Load(t)
	for _, c := range []struct{ search, want string }{
		{"slow 30%", `slowed: slowed 0.7`},
		{"slow 30%", `slowed: slowed 0.7`},
		{"slow by 12.5% for 2 s", `slowed-12-5: slowed 0.7 slowed-12-5 0.875`},
		{"slow 12,5%", `slowed-12-5: slowed 0.7 slowed-12-5 0.875`},
	} {
		do := form.Root(project, project.Record(file)).At(jsondoc.Pointer{"components", "rules", "r", "do"})
		offers := steps.Offers(do)
		slow := offers[slices.IndexFunc(offers, func(o steps.Offer) bool { return strings.HasPrefix(o.Label, "Apply Slowed") })]
		var err error
		project, err = edit.Preview(project, func(e *edit.Edit) error {
			_, unused, err := Addition{Offer: slow, To: Place{List: do}, Search: ReadSearch(project, c.search)}.Write(e)
			if len(unused) > 0 {
				t.Errorf("%q has no place for %s", c.search, unused)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		got := project.Record(file).Value().Get(do.Pointer...).Get("0", "status").Text() + ":"
		for _, id := range []string{"slowed", "slowed-12-5", "slowed-12-5-2", "slowed-30"} {
			if r := project.Record("statuses/" + id + ".json"); r != nil {
				got += " " + id + " " + r.Value().Get("modifiers", "walker.speed", "multiply").String()
			}
		}
		if got != c.want {
			t.Errorf("%q gives %s, and not %s", c.search, got, c.want)
		}
	}
}

func TestAConditionIsTurnedRoundByItsVerb(t *testing.T) {
	for condition, want := range map[string]string{
		`{"check": "chance", "chance": 0.25}`:                                 "comes up",
		`{"check": "chance", "chance": 0.25, "not": true}`:                    "fails",
		`{"check": "is", "who": {"who": "self"}, "only": {"tags": ["boss"]}}`: "is",
		`{"check": "formula", "formula": "=self.tags.boss", "not": true}`:     "is not",
	} {
		project, s := fixture.Edited(game.Load(t), "enemies/shaman.json", `{"check": "chance", "chance": 0.25}`, condition), New()
		s.Show(project, project.Record("enemies/shaman.json"))
		l := s.Lines[s.Find(jsondoc.Pointer{"components", "rules", "mend", "do", "2", "if", "0"})]
		if i := slices.IndexFunc(l.Pieces, Piece.Negates); i < 0 || l.Pieces[i].Text != want {
			t.Errorf("%q is not turned round by %q", l.Text(), want)
		}
	}
}

func TestHealthIsInPointsUnlessAPercentageIsTyped(t *testing.T) {
	project := game.Load(t)
	list := form.Root(project, project.Record("enemies/shaman.json")).At(jsondoc.Pointer{"components", "rules", "mend", "if"})
	offers := steps.Offers(list)
	above := offers[slices.IndexFunc(offers, func(o steps.Offer) bool { return o.Label == "Its health is above 50%" })]
	for search, want := range map[string]string{"more than 30 health": "If its health is above 30", "health above 30%": "If its health is above 30%"} {
		if got, _ := (Addition{Offer: above, To: Place{List: list}, Search: ReadSearch(project, search)}).Reading(); got != want {
			t.Errorf("%q reads %q", search, got)
		}
	}
}

func TestAnItAfterAVerbIsNotItself(t *testing.T) {
	for typed, want := range map[string]string{"freeze it for 1 second": "freeze", "freeze itself": "freeze itself", "when it hits": "when it hits"} {
		if got := ReadSearch(game.Load(t), typed).Words; got != want {
			t.Errorf("%q looks for %q", typed, got)
		}
	}
}
