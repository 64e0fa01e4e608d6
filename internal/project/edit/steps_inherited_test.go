package edit_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func golds(amounts ...int) string {
	return "[" + strings.Join(xslices.Map(amounts, func(n int) string { return fmt.Sprintf(`{"effect": "gold", "amount": %d}`, n) }), ", ") + "]"
}

func typeList(file, list string) func(*edit.Edit) error {
	return func(e *edit.Edit) error {
		column := xslices.Find(sheet.Columns(e.Project(), content.Towers), func(c sheet.Column) bool { return c.Pointer.String() == steps })
		return sheet.Apply(e, []sheet.Change{{File: file, Column: column, Text: list}})
	}
}

func TestOverridesKeepToTheirStepsWhenAListBecomesAnHeirsOwn(t *testing.T) {
	const ice, second = "towers/ice.json", `{"gold 2": {"amount": 20}}`
	swap := func(e *edit.Edit) error { return reorder(e, frost, at(steps), 0, 1) }
	insert := func(file string) func(*edit.Edit) error {
		return func(e *edit.Edit) error { return e.Insert(file, at(steps), 0, `{"effect": "gold", "amount": 4}`) }
	}
	for name, c := range map[string]struct {
		heir, patch string
		do          func(*edit.Edit) error
		want        string
	}{
		"moved":                       {`{}`, second, swap, golds(20, 1, 3)},
		"moved, with a step removed":  {`{}`, `{"gold 2": null}`, swap, golds(1, 3)},
		"moved after removing one":    {`{"gold": null}`, second, swap, golds(3, 20)},
		"one put before":              {`{}`, second, insert(frost), golds(4, 1, 20, 3)},
		"written whole":               {`{}`, second, setTo(frost, steps, golds(2, 3, 1)), golds(20, 3, 1)},
		"written with its rule":       {`{}`, second, setTo(frost, rule, `{"do": `+golds(2, 3, 1)+`}`), golds(20, 3, 1)},
		"typed in the sheet":          {`{}`, second, typeList(frost, golds(3, 1, 2)), golds(3, 1, 20)},
		"other numbers typed":         {`{}`, second, typeList(frost, golds(2, 4, 6)), golds(2, 20, 6)},
		"typed in the parent's row":   {`{}`, second, typeList(arrow, golds(2, 3)), golds(20, 3)},
		"typed without the step":      {`{}`, second, typeList(frost, golds(1, 3)), golds(1, 3)},
		"the parent gets another":     {golds(1, 2, 3), second, insert(arrow), golds(1, 20, 3)},
		"given back to the parent":    {golds(2, 1, 3), second, func(e *edit.Edit) error { return e.Reset(frost, at(steps)) }, golds(20, 2, 3)},
		"a removed step is put back":  {`{"gold": null}`, second, func(e *edit.Edit) error { return e.Reset(frost, at(steps+"/gold")) }, golds(1, 20, 3)},
		"the parent moves its own on": {`{}`, second, func(e *edit.Edit) error { return reorder(e, arrow, at(steps), 1, 2) }, golds(1, 3, 20)},
	} {
		t.Run(name, func(t *testing.T) {
			patch := withRule("", `"do": `+c.patch)
			w := open(t, fixture.Files{
				arrow: `{"levels": {"2": {"cost": 1, ` + patch[1:] + `}, "components": {"while": {"w": ` + patch + `},
					"rules": {"r": {"when": {"event": "appear"}, "do": ` + golds(1, 2, 3) + `}}}}`,
				frost: heirWith(`"do": ` + c.heir), ice: withRule(`"extends": "frost", "levels": null, `, `"do": `+c.patch),
			})
			change(t, w, func(e *edit.Edit) error { return e.Remove(ice, at("/components/while")) })
			change(t, w, c.do)
			wantNoErrors(t, w, name)
			heir := w.Project().Record(frost)
			got := map[string]content.Value{"the heir's heir": w.Project().Record(ice).Value().Get("components")}
			if name != "given back to the parent" {
				components := heir.Value().Get("components")
				got["the level"], got["the state"] = heir.AtLevel("2"), w.Project().Patched(components, components.Get("while", "w", "components"))
			}
			for who, components := range got {
				if list := components.Get("rules", "r", "do").String(); list != c.want {
					t.Errorf("%s has %s, want %s", who, list, c.want)
				}
			}
		})
	}
}

func TestANewOverrideInAParentsLevelFindsItsStepInAnHeirsOwnList(t *testing.T) {
	w := open(t, fixture.Files{
		arrow: withRule(`"levels": {"2": {"cost": 1}}, `, `"when": {"event": "appear"}, "do": `+golds(1, 2, 3)), frost: heirWith(`"do": ` + golds(2, 1, 3)),
	})
	change(t, w, setTo(arrow, "/levels/2"+steps+"/0/amount", "10"))
	change(t, w, setTo(arrow, "/levels/2"+steps+"/1/amount", "20"))
	change(t, w, setTo(frost, steps+"/2/amount", "7"))
	change(t, w, setTo(arrow, "/levels/2"+steps+"/1/amount", "25"))
	if got := cellAt(w, frost, "/levels/2"+steps).JSON(); got != golds(25, 10, 7) {
		t.Errorf("the heir's level has %s", got)
	}
	change(t, w, func(e *edit.Edit) error { return reorder(e, frost, at(steps), 0, 1) })
	if list := cellAt(w, frost, "/levels/2"+steps); list.JSON() != golds(10, 25, 7) || list.Written.Exists() {
		t.Errorf("moved back, the heir is %s", w.Project().Text(frost))
	}
}

func TestAnHeirKeepsItsOverrideAtALevelWhoseStepsItsParentMoves(t *testing.T) {
	w := open(t, fixture.Files{
		arrow: withRule(`"levels": {"2": {"cost": 1}}, `, `"when": {"event": "appear"}, "do": `+golds(1, 2)), frost: heirWith(`"do": {"gold": {"amount": 7}}`),
	})
	change(t, w, func(e *edit.Edit) error { return reorder(e, arrow, at("/levels/2"+steps), 0, 1) })
	if got := cellAt(w, frost, "/levels/2"+steps).JSON(); got != golds(2, 7) {
		t.Errorf("the heir's level has %s", got)
	}
}

func TestAMoveIsRefusedIfAPlacedEntitysLevelWouldMissItsStep(t *testing.T) {
	const stage, placed = "stages/s.json", "/placed/0" + steps
	project := fixture.Files{
		arrow: withRule(`"levels": {"2": `+withRule(`"cost": 1, `, `"do": {"gold": {"amount": 10}}`)+`}, `, `"when": {"event": "appear"}, "do": `+golds(1, 2, 3)),
		stage: `{"name": "Yard", "size": [5, 5], "placed": [{"entity": "arrow", "at": [1, 1]}]}`,
	}.Load(t)
	own, err := edit.Preview(project, func(e *edit.Edit) error { return reorder(e, stage, at(placed), 1, 2) })
	must(t, err)
	for file, list := range map[string]string{stage: placed, arrow: steps} {
		if _, err := edit.Run(own, func(e *edit.Edit) error { return reorder(e, file, at(list), 0, 1) }); err == nil || !strings.Contains(err.Error(), "Yard") {
			t.Errorf("a move in %s gives %v", file, err)
		}
	}
}

// Every step has an amount of its own, which nothing overrides. So whatever else a layer has for an amount must outlast any move.
func TestNoMoveOfStepsChangesWhatAnyLayerMakesOfThem(t *testing.T) {
	const ice, stage = "towers/ice.json", "stages/s.json"
	type layer struct{ file, list string }
	layers := []layer{{stage, "/placed/0" + steps}}
	for _, file := range []string{arrow, frost, ice} {
		layers = append(layers, layer{file, steps}, layer{file, "/levels/2" + steps}, layer{file, "/levels/3" + steps})
	}
	listOf := func(project *content.Project, l layer) form.Cell {
		return form.Root(project, project.Record(l.file)).At(at(l.list))
	}
	ranges := func(project *content.Project, l layer) map[string]string {
		all := map[string]string{}
		eachStep(listOf(project, l), func(step form.Cell) {
			all[step.Value.Get("amount").String()+step.Value.Get("times").String()] = step.Value.Get("on", "range").String()
		})
		return all
	}
	for seed := range uint64(fixture.Rounds(60, 10)) {
		random := rand.New(rand.NewPCG(seed, 2))
		project := fixture.Files{
			arrow: withRule(`"levels": {"2": {"cost": 1}, "3": {"cost": 1, "after": "2"}}, `, `"when": {"event": "appear"}, "do": [
				{"effect": "damage", "amount": 91, "on": {"who": "foes"}}, {"effect": "damage", "amount": 92, "on": {"who": "foes"}},
				{"effect": "repeat", "times": 93, "do": [{"effect": "damage", "amount": 94, "on": {"who": "foes"}}]}]`),
			frost: `{"extends": "arrow"}`, ice: `{"extends": "frost"}`, stage: `{"size": [5, 5], "placed": [{"entity": "ice", "at": [1, 1]}]}`,
		}.Load(t)
		for serial := 1; serial <= 25; serial++ {
			l := layers[random.IntN(len(layers))]
			lists := []form.Cell{listOf(project, l)}
			eachStep(lists[0], func(step form.Cell) {
				if step.Has("times") {
					lists = append(lists, step.Child("do"))
				}
			})
			list := lists[random.IntN(len(lists))]
			size, op := list.Value.Len(), random.IntN(9)
			i, j := random.IntN(max(size, 1)), random.IntN(size+1)
			step, added, gone, moves := list.Child(strconv.Itoa(i)), "", "", true
			next, err := edit.Preview(project, func(e *edit.Edit) error {
				switch {
				case op < 2 || size < 2:
					added = strconv.Itoa(serial)
					return e.Insert(l.file, list.Pointer, j, `{"effect": "damage", "amount": `+added+`, "on": {"who": "foes"}}`)
				case op == 2 || !step.Has("amount"):
					return reorder(e, l.file, list.Pointer, i, (i+1)%size)
				case op == 3:
					gone = step.Child("amount").Text()
					return e.Remove(l.file, step.Pointer)
				case op == 4:
					items := xslices.Map(random.Perm(size), func(i int) string { return list.Value.Get(strconv.Itoa(i)).String() })
					return e.Set(l.file, list.Pointer, "["+strings.Join(items, ", ")+"]")
				default:
					moves = false
					return e.Set(l.file, step.Pointer.Child("on", "range"), strconv.Itoa(serial))
				}
			})
			if err != nil && strings.Contains(err.Error(), "that is placed in") {
				continue
			}
			if err != nil {
				t.Fatalf("seed %d, edit %d: %v", seed, serial, err)
			}
			if errors := edit.AddedErrors(nil, next.Problems()); len(errors) > 0 {
				t.Fatalf("seed %d, edit %d: %v", seed, serial, errors)
			}
			for _, other := range layers {
				before, after := ranges(project, other), ranges(next, other)
				// A whole list that is typed into a level is meant for its heirs too, whatever they had.
				if !moves || op == 4 && strings.HasPrefix(l.list, "/levels") && other.file != l.file {
					continue
				}
				for _, amount := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
					was, had := before[amount]
					now, has := after[amount]
					if amount == added && now == "" || amount == gone && !has || had == has && was == now {
						continue
					}
					t.Fatalf("seed %d, edit %d (%d in %s%s): step %s of %v went from %v to %v\n%s\n%s\n%s", seed, serial, op, l.file, list.Pointer,
						amount, other, before, after, next.Text(arrow), next.Text(frost), next.Text(ice))
				}
			}
			project = next
		}
	}
}

func TestACardOrAStatusCantOverrideAStep(t *testing.T) {
	for _, file := range []string{"cards/c.json", "statuses/s.json"} {
		project := fixture.Files{arrow: withRule("", `"when": {"event": "appear"}, "do": `+golds(1)), file: withRule("", `"do": {"gold": {"amount": 9}}`)}.Load(t)
		if !slices.ContainsFunc(edit.AddedErrors(nil, project.Problems()), func(p content.Problem) bool { return p.File == file && strings.Contains(p.Message, `"gold"`) }) {
			t.Errorf("%s has an override that no edit would keep on its step: %v", file, project.Problems())
		}
	}
}
