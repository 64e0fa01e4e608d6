package formula_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

var aNumber = &schema.Field{Type: schema.Number, Formula: true}

func entityScope() formula.Scope { return formula.Root(schema.Builtin(), schema.Entity, nil) }

// bracketed writes a tree with each call in front of its values.
func bracketed(n *formula.Node) string {
	switch n.Kind {
	case formula.Call:
		return "(" + strings.Join(append([]string{n.Text}, xslices.Map(n.Args, bracketed)...), " ") + ")"
	case formula.Name:
		return strings.Join(n.Words(), "/")
	case formula.Text:
		return "<" + n.Text + ">"
	default:
		return fmt.Sprint(n.Num)
	}
}

var trees = map[string]string{
	"=1 + 2 * 3 - 4":                   "(- (+ 1 (* 2 3)) 4)",
	"=-2 ^ 3 ^ -.5":                    "(negate (^ 2 (^ 3 (negate 0.5))))",
	"= 10% * 1e3 ":                     "(* (% 10) 1000)",
	"=not a < 1 AND b or c":            "(or (and (not (< a 1)) b) c)",
	"=order or android":                "(or order android)",
	"=MAX (1, 2) × 3 ≥ 4":              "(>= (* (max 1 2) 3) 4)",
	"=self.stacks.armor-break":         "self/stacks/armor-break",
	"=self.level-1":                    "(- self/level 1)",
	"=self.level-target.level":         "(- self/level target/level)",
	"=self.level-min(1, 2)":            "(- self/level (min 1 2))",
	"=self.weapon:flame.range":         "self/weapon:flame/range",
	`=self.tags."a ""b"""+self.tags.й`: `(+ self/tags/a "b" self/tags/й)`,
	"=is(self, “orc”) + is(self, 'o')": "(+ (is self <orc>) (is self <o>))",
}

func TestFormulasAreReadAsOnPaper(t *testing.T) {
	for text, want := range trees {
		if n, err := formula.Parse(text); err != nil || bracketed(n) != want {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

// Each has "|" where its mistake is to be marked.
var mistakes = map[string]string{
	"=|":                       "stops short",
	"=1 + |":                   "stops short",
	"=min(1, 2|":               `A ")" is missing, to close "min("`,
	"=1|)":                     "closes nothing",
	"=1|,5":                    "as in 1.5",
	"=min(1|; 2)":              "Put commas",
	"=2 |game.wave":            "is missing before",
	"=1 |& 2":                  "means nothing here",
	"=1 < 2 |< 3":              "two things at a time",
	`=is(self, |"orc)`:         "no closing",
	"=|1e999":                  "too large",
	"=self.|":                  "after the dot",
	"=self.|helth.max":         `Did you mean "health"?`,
	"=self.weapon.|damgae":     `Did you mean "damage"?`,
	"=|self.weapon":            "stops short",
	"=self.level.|x":           "is a number already",
	"=self.|level-x":           "put spaces around it",
	"=|gmae.wave":              `Did you mean "game"?`,
	"=game.|wav":               `Did you mean "wave"?`,
	"=|health.max":             "as in self.health.max",
	"=|self":                   "someone, not a number",
	"=|foes(2)":                "inside count",
	"=|mix(1, 2)":              "no function",
	"=|clamp(1, 2)":            "clamp(number, least, most)",
	"=|random":                 "random()",
	"=count(|self)":            "must be a search",
	"=1 + |each.level":         "inside a For each",
	"=|victim.level":           "a rule whose event has it",
	"=|this.x":                 "a component of your own",
	`=|"orc"`:                  "must be a number",
	"=distance(self, |foes())": "must be someone",
	"=" + strings.Repeat("(", 33) + "|" + strings.Repeat("(", 400): "nested more than 32",
	"|=" + strings.Repeat("1+", 500) + "1":                         "longer than 1000",
}

func TestAMistakeIsMarkedAtItsCharacter(t *testing.T) {
	for marked, want := range mistakes {
		_, err := formula.Check(strings.Replace(marked, "|", "", 1), aNumber, entityScope())
		if err == nil || err.Start != strings.Index(marked, "|") || !strings.Contains(err.Message, want) {
			t.Errorf("%.40s gives %#v, want %q", marked, err, want)
		}
	}
}

func TestARenameReachesEachReference(t *testing.T) {
	const text = `=self.stacks.burn + stacks(self, 'burn') * self.weapon.applies.burn.chance - self.tags.burn`
	refs, err := formula.Check(text, aNumber, entityScope())
	got := formula.Rewrite(text, refs, func(r formula.Ref) string {
		if r.To == schema.RefStatus {
			return "burn-2"
		}
		return r.Name
	})
	if want := `=self.stacks."burn-2" + stacks(self, "burn-2") * self.weapon.applies."burn-2".chance - self.tags.burn`; err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

// go test ./internal/format/formula -fuzz Formula
func FuzzFormula(f *testing.F) {
	for text := range trees {
		f.Add(text)
	}
	for marked := range mistakes {
		f.Add(strings.Replace(marked, "|", "", 1))
	}
	scope := entityScope()
	f.Fuzz(func(t *testing.T, text string) {
		refs, err := formula.Check(text, aNumber, scope)
		if err != nil && (err.Start < 0 || err.Start > err.End || err.End > max(len(text), 1) || err.Message == "" || strings.Contains(err.Message, "%!") && !strings.Contains(text, "%!")) {
			t.Fatalf("%q: %#v", text, err)
		}
		if n, _ := formula.Parse("=" + formula.Join("self", "tags", text, "x")); n == nil || len(n.Path) != 4 || n.Path[2].Word != text {
			t.Fatalf("%q does not survive as a step of a name", text)
		}
		if err == nil {
			renamed := formula.Rewrite(text, refs, func(r formula.Ref) string { return r.Name + "-2" })
			if _, err := formula.Parse(renamed); err != nil {
				t.Fatalf("%q became %q: %v", text, renamed, err)
			}
		}
	})
}
