package describe

import (
	"regexp"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

func TestFormulasReadAsWords(t *testing.T) {
	p := game().Load(t)
	for text, want := range map[string]string{
		`=10% * target.health.max`:                         "10% of the target's max health",
		`=event.critical and victim.health.share < 50%`:    "the hit is critical and the victim's health is below 50%",
		`=50 + 15 * count(allies(), is(each, "frost"))`:    "50 + 15 × the number of other Frost towers",
		`=(1 + self.level) * 1.005`:                        "(1 + its level) × 1.005",
		`=10 - (game.wave - 1) / (2 * values.pace)`:        "10 − (the wave number − 1) ÷ (2 × the value “pace”)",
		`=min(5, game.wave) + 1`:                           "(the lesser of 5 and the wave number) + 1",
		`=floor(game.gold / 10) * 2`:                       "(the player's gold ÷ 10, rounded down) × 2",
		`=5 * event.critical`:                              "5 × (1 if the hit is critical, else 0)",
		`=if(victim.stacks.burn, 2, 1)`:                    "2 if the victim is Burning, else 1",
		`=self.tags.ice or not self.carried and game.gold`: "it is tagged ice or (it is not being carried and the player's gold is not 0)",
		`=not (event.critical or event.type.fire)`:         "it is not so that (the hit is critical or the hit is fire damage)",
		`=mod(game.wave, 5) == 0`:                          "the wave number is a multiple of 5",
		`=count(foes(3), not each.tags.boss) == 0`:         "there is no non-boss enemy within 3 tiles",
		`=count(allies(2)) > 0`:                            "there is another tower within 2 tiles",
		`=sum(network.power, each.counters.charge)`:        "the total charge of the units in its power network",
		`=count(foes(), each.stacks.burn >= 3)`:            "the number of enemies whose stacks of Burning are at least 3",
		`=count(team(), each.level > self.level)`:          "the number of towers whose level is above its own level (itself included)",
		`=pick("wolf", victim.kind)`:                       "Wolf or an entity of the victim's kind, at random",
		`=count(allies(), is(each, self.kind))`:            "the number of other towers that are of its own kind",
		`=is(attacker, victim.kind)`:                       "the attacker is of the victim's kind",
		`=-0.5 * game.gold`:                                "−0.5 × the player's gold",
		`=2 +`:                                             "",
		`2`:                                                "",
	} {
		if got := Formula(p, p.Record("towers/frost"), text); got != want {
			t.Errorf("%s reads %q, want %q", text, got, want)
		}
	}
}

var callLeft = regexp.MustCompile(`\w\(`)

func TestEveryWordOfAFormulaHasWords(t *testing.T) {
	p := game().Load(t)
	keyed := func(prefix string, words []formula.Word, suffix string) []string {
		return xslices.Map(words, func(w formula.Word) string {
			if w.Key != "" {
				return prefix + w.Name + ".burn" + suffix
			}
			return prefix + w.Name + suffix
		})
	}
	var texts []string
	for _, more := range [][]string{
		keyed("", formula.Globals, ""), keyed("victim.", formula.Properties, ""), keyed("", formula.Roles, ".level"),
		keyed("", formula.Groups, ".level"), keyed("count(", formula.Groups, ")"), keyed("count(", formula.Searches, "(2))"),
	} {
		texts = append(texts, more...)
	}
	for _, f := range formula.Functions {
		args := xslices.Map(f.Params, func(p formula.Param) string {
			return map[formula.Type]string{formula.ANumber: "each.level", formula.AChoice: "2", formula.AWho: "victim", formula.ASearch: "foes()", formula.AName: `"burn"`, formula.AKind: `"wolf"`}[p.Type]
		})
		texts = append(texts, f.Name+"("+strings.Join(args, ", ")+")")
	}
	for _, text := range texts {
		if got := Formula(p, p.Record("towers/frost"), "="+text); !strings.Contains(got, " ") || strings.ContainsAny(got, ".%") || callLeft.MatchString(got) || flaw.MatchString(got) {
			t.Errorf("%s reads %q", text, got)
		}
	}
}

func FuzzAnyFormulaHasWords(f *testing.F) {
	for _, text := range []string{`=is(1, 2)`, `=sum(foes())`, `=count(remembered)`, `=and(1)`, `=not(1, 2)`, `=stacks(foes(), self)`, `=this`, `=this.a.b > self`, `=tagged(1 < 2, "")`} {
		f.Add(text)
	}
	p := game().Load(f)
	f.Fuzz(func(t *testing.T, text string) {
		if got := Formula(p, p.Record("towers/frost"), text); strings.Contains(got, "\n") {
			t.Errorf("%q reads %q", text, got)
		}
	})
}
