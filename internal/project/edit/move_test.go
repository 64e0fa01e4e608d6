package edit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const rules = "/components/rules"

func moveTo(file, list string, index int, from ...string) func(*edit.Edit) error {
	return func(e *edit.Edit) error {
		_, err := e.Move(file, xslices.Map(from, at), at(list), index)
		return err
	}
}

func TestAMovedStepTakesItsCommentsAlong(t *testing.T) {
	const before = `{"components": {"rules": {
  // the first
  "r": {"when": {"event": "appear"}, "do": [
    // pay
    {"effect": "gold", /* little */ "amount": 1}, // at once
    {"effect": "xp", "amount": 2},
    {"effect": "repeat", "times": 2, "do": [
      {"effect": "lives", "amount": 3} // rarely
    ]}
  ]},
  "q": {"when": {"event": "sell"}, "do": []} // the last
}}}`
	w := open(t, fixture.Files{arrow: before})
	change(t, w, moveTo(arrow, steps+"/2/do", 1, steps+"/0"))
	change(t, w, moveTo(arrow, steps+"/1/do", 0, steps+"/1/do/1"))
	change(t, w, moveTo(arrow, rules, 0, rules+"/q"))
	expectText(t, w, arrow, `{"components": {"rules": {
  "q": {"when": {"event": "sell"}, "do": []}, // the last
  // the first
  "r": {"when": {"event": "appear"}, "do": [
    {"effect": "xp", "amount": 2},
    {"effect": "repeat", "times": 2, "do": [
      // pay
      {"effect": "gold", /* little */ "amount": 1}, // at once
      {"effect": "lives", "amount": 3} // rarely
    ]}
  ]}
}}}`)
	change(t, w, moveTo(arrow, steps, 0, steps+"/1/do/0"))
	change(t, w, moveTo(arrow, rules, 2, rules+"/q"))
	expectText(t, w, arrow, before)
	change(t, w, moveTo(arrow, rules+"/q/do", 0, steps+"/0", steps+"/2/do/0"))
	wantValue(t, w, arrow, rules+"/q/do", `[{"effect": "gold", "amount": 1}, {"effect": "lives", "amount": 3}]`)
	for _, comment := range []string{"// pay", "// at once", "/* little */", "// rarely", "// the last"} {
		if text := string(w.Project().Text(arrow)); strings.Count(text, comment) != 1 {
			t.Errorf("%s is not once in %s", comment, text)
		}
	}
}

func TestAMoveThatCannotBeIsRefused(t *testing.T) {
	w := openRule(t, `"if": ["=game.gold > 1"], "do": [{"effect": "repeat", "times": 2, "do": []}]`,
		`{"extends": "arrow", "components": {"rules": {"own": {"when": {"event": "sell"}, "do": []}}}}`)
	for want, do := range map[string]func(*edit.Edit) error{
		"inside itself":    moveTo(arrow, steps+"/0/do", 0, steps+"/0"),
		"can't go into Do": moveTo(arrow, steps, 0, rule+"/if/0"),
		"no list":          moveTo(arrow, rules+"/none/do", 0, steps+"/0"),
		"nothing to move":  moveTo(arrow, steps, 0, steps+"/7"),
		"comes from arrow": moveTo(frost, rules, 0, rules+"/own"),
	} {
		if _, err := edit.Run(w.Project(), do); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnHeirFollowsItsParentUntilAnInheritedStepMoves(t *testing.T) {
	heir := heirWith(`"do": {"+": [{"effect": "xp", "amount": 1}, {"effect": "xp", "amount": 2}]}`)
	w := openRule(t, threeSteps, heir)
	change(t, w, moveTo(frost, steps, 2, steps+"/0", steps+"/1"))
	expectText(t, w, frost, heir)
	change(t, w, moveTo(frost, steps, 3, steps+"/4"))
	expectText(t, w, frost, heirWith(`"do": {"+": [{"effect": "xp", "amount": 2}, {"effect": "xp", "amount": 1}]}`))
	change(t, w, func(e *edit.Edit) error {
		return e.RemoveAll(frost, xslices.Map([]string{steps + "/3", steps + "/0", steps + "/3", steps + "/2"}, at))
	})
	wantValue(t, w, frost, steps, `[{"effect": "apply", "status": "slow"}, {"effect": "xp", "amount": 1}]`)
}

func TestAConditionTakesItsOverrideIntoABranch(t *testing.T) {
	w := openRule(t, `"if": ["=game.gold > 1", {"check": "chance", "chance": 0.5}], "do": [{"effect": "branch", "if": [], "do": []}]`, heirWith(`"if": {"chance": {"chance": 0.5}, "formula": {"off": true}}`))
	change(t, w, moveTo(arrow, steps+"/0/if", 0, rule+"/if/0", rule+"/if/1"))
	wantNoErrors(t, w, "the move")
	wantValue(t, w, arrow, rule, `{"when": {"event": "appear"}, "do": [{"effect": "branch", "if": ["=game.gold > 1", {"check": "chance", "chance": 0.5}], "do": []}]}`)
	expectText(t, w, frost, heirWith(`"do": {"branch": {"if": {"formula": {"off": true}, "chance": {"chance": 0.5}}}}`))
}

// Each step has a number of its own. A move must give the order that a plain model gives, and leave each step as each heir had it.
func TestMovedStepsKeepTheirOverridesInEveryLayer(t *testing.T) {
	const grandchild, stage = "towers/ice.json", "stages/s.json"
	layers := []struct{ file, rules string }{
		{arrow, rules}, {arrow, "/levels/2" + rules}, {frost, rules}, {frost, "/levels/2" + rules}, {grandchild, rules}, {stage, "/placed/0" + rules},
	}
	gold := func(n int) string { return fmt.Sprintf(`{"effect": "gold", "amount": %d}`, n) }
	loop := func(n int, inner ...string) string {
		return fmt.Sprintf(`{"effect": "repeat", "times": %d, "do": [%s]}`, n, strings.Join(inner, ", "))
	}
	number := func(step form.Cell) string {
		return step.Value.Get("amount").String() + step.Value.Get("times").String()
	}
	walk := func(project *content.Project, layer int) (lists, all []form.Cell) {
		for _, key := range []string{"r", "q"} {
			list := form.Root(project, project.Record(layers[layer].file)).At(at(layers[layer].rules + "/" + key + "/do"))
			lists = append(lists, list)
			eachStep(list, func(step form.Cell) {
				if all = append(all, step); step.Has("do") {
					lists = append(lists, step.Child("do"))
				}
			})
		}
		return lists, all
	}
	comments := func(project *content.Project) (found []string) {
		for layer := range layers {
			_, all := walk(project, layer)
			for _, step := range all {
				found = append(found, fmt.Sprint(layer, " ", number(step), " ", step.Child("comment").Text()))
			}
		}
		slices.Sort(found)
		return found
	}
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 2))
		project := fixture.Files{
			arrow: `{"levels": {"2": {"cost": 1}}, "components": {"rules": {"r": {"when": {"event": "appear"}, "do": [` + gold(1) + `, ` + loop(2, gold(3), loop(4, gold(5)), gold(6)) + `, ` + gold(7) + `]},
				"q": {"when": {"event": "sell"}, "do": [` + gold(8) + `, ` + loop(9) + `]}}}}`,
			frost: `{"extends": "arrow"}`, grandchild: `{"extends": "frost"}`, stage: `{"size": [5, 5], "placed": [{"entity": "ice", "at": [1, 1]}]}`,
		}.Load(t)
		for range 8 {
			layer := 1 + random.IntN(len(layers)-1)
			_, all := walk(project, layer)
			step := all[random.IntN(len(all))]
			var err error
			project, err = edit.Preview(project, func(e *edit.Edit) error {
				if step.Has("amount") && random.IntN(5) == 0 {
					return e.Remove(step.Record.File(), step.Pointer)
				}
				return e.Set(step.Record.File(), step.Pointer.Child("comment"), fmt.Sprintf(`"%s in %d"`, number(step), layer))
			})
			must(t, err)
		}
		for turn := range 6 {
			layer := []int{0, 2}[turn/4] // once an heir has its own order, its parent's moves no longer reach it
			lists, all := walk(project, layer)
			list := lists[random.IntN(len(lists))]
			index := random.IntN(list.Value.Len() + 1)
			picked := slices.DeleteFunc(all, func(step form.Cell) bool { return random.IntN(4) > 0 || list.Pointer.Within(step.Pointer) })
			picked = slices.DeleteFunc(slices.Clone(picked), func(step form.Cell) bool {
				return slices.ContainsFunc(picked, func(outer form.Cell) bool { return step.Pointer.Parent().Within(outer.Pointer) })
			})
			if len(picked) == 0 {
				continue
			}
			var want []string
			for i := range list.Value.Len() + 1 {
				if i == index {
					want = append(want, xslices.Map(picked, number)...)
				}
				if n := number(list.Child(strconv.Itoa(i))); n != "" && !slices.Contains(xslices.Map(picked, number), n) {
					want = append(want, n)
				}
			}
			var moved []jsondoc.Pointer
			next, err := edit.Preview(project, func(e *edit.Edit) (err error) {
				moved, err = e.Move(list.Record.File(), xslices.Map(picked, func(c form.Cell) jsondoc.Pointer { return c.Pointer }), list.Pointer, index)
				return err
			})
			must(t, err)
			root := form.Root(next, next.Record(list.Record.File()))
			var got []string
			for i := range root.At(moved[0].Parent()).Value.Items() {
				got = append(got, number(root.At(moved[0].Parent()).Child(strconv.Itoa(i))))
			}
			diff := cmp.Diff(want, got) + cmp.Diff(xslices.Map(picked, number), xslices.Map(xslices.Map(moved, root.At), number)) + cmp.Diff(comments(project), comments(next))
			if errors := edit.AddedErrors(nil, next.Problems()); diff != "" || len(errors) > 0 {
				t.Fatalf("seed %d, turn %d: %v to %s at %d: %v %s\nbefore: %s\n%s\n%s\nafter: %s\n%s\n%s", seed, turn, xslices.Map(picked, number), list.Pointer, index, errors, diff,
					project.Text(arrow), project.Text(frost), project.Text(grandchild), next.Text(arrow), next.Text(frost), next.Text(grandchild))
			}
			project = next
		}
	}
}
