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
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	rule  = "/components/rules/r"
	steps = rule + "/do"
)

func withRule(head, members string) string {
	return `{` + head + `"components": {"rules": {"r": {` + members + `}}}}`
}

func heirWith(members string) string { return withRule(`"extends": "arrow", `, members) }

func openRule(t *testing.T, members, heir string) *workspace.Workspace {
	t.Helper()
	return open(t, fixture.Files{arrow: withRule("", `"when": {"event": "appear"}, `+members), frost: heir, "statuses/slow.json": `{"duration": 1}`})
}

const threeSteps = `"do": [{"effect": "gold", "amount": 1}, {"effect": "apply", "status": "slow"}, {"effect": "gold", "amount": 2}]`

func TestOverridingOneStepLeavesTheOthersFollowing(t *testing.T) {
	const plain = `{"extends": "arrow"}`
	w := openRule(t, threeSteps, plain)
	change(t, w, setTo(frost, steps+"/2/amount", "9"))
	change(t, w, func(e *edit.Edit) error { return e.Remove(frost, at(steps+"/1")) })
	change(t, w, func(e *edit.Edit) error { return e.Insert(frost, at(steps), 2, `{"effect": "wait", "seconds": 1}`) })
	change(t, w, setTo(frost, steps+"/2/seconds", "3"))
	expectText(t, w, frost, heirWith(`"do": {"gold 2": {"amount": 9}, "apply": null, "+": [{"effect": "wait", "seconds": 3}]}`))
	change(t, w, setTo(arrow, steps+"/0/amount", "5"))
	wantValue(t, w, frost, steps, `[{"effect": "gold", "amount": 5}, {"effect": "gold", "amount": 9}, {"effect": "wait", "seconds": 3}]`)
	wantNoErrors(t, w, "the overrides")

	if diff := cmp.Diff([]string{"0", "apply", "1", "2"}, cellAt(w, frost, steps).Keys()); diff != "" {
		t.Error(diff)
	}
	following, own, removed := cellAt(w, frost, steps+"/0/amount"), cellAt(w, frost, steps+"/1/amount"), cellAt(w, frost, steps+"/apply")
	if following.Origin() != form.Inherited || following.Source().ID() != "arrow" || own.Origin() != form.Own || !own.Overrides() || !removed.Removed() {
		t.Errorf("the origins are %v and %v, and removed is %v", following.Origin(), own.Origin(), removed.Removed())
	}
	for written, shown := range map[string]string{"/gold 2/amount": "/1/amount", "/+/0/seconds": "/2/seconds"} {
		if c := cellAt(w, frost, steps+written); c.Pointer.String() != steps+shown || c.FilePointer().String() != steps+written {
			t.Errorf("%s leads to %s, which is written at %s", written, c.Pointer, c.FilePointer())
		}
	}

	change(t, w, func(e *edit.Edit) error { return e.Reset(frost, at(steps+"/1/amount")) })
	change(t, w, func(e *edit.Edit) error { return e.Remove(frost, at(steps+"/2")) })
	change(t, w, func(e *edit.Edit) error { return e.Reset(frost, at(steps+"/apply")) })
	wantValue(t, w, frost, steps, cellAt(w, arrow, steps).JSON())
	if cellAt(w, frost, steps).Written.Exists() {
		t.Errorf("the file still has %s", w.Project().Text(frost))
	}
}

func TestMovingAnInheritedStepMakesTheListTheHeirsOwn(t *testing.T) {
	w := openRule(t, threeSteps, heirWith(`"do": {"gold": {"amount": 7}}`))
	change(t, w, func(e *edit.Edit) error { return reorder(e, frost, at(steps), 0, 1) })
	change(t, w, setTo(arrow, steps+"/2/amount", "5"))
	wantValue(t, w, frost, steps, `[{"effect": "apply", "status": "slow"}, {"effect": "gold", "amount": 7}, {"effect": "gold", "amount": 2}]`)
}

func TestAnOverrideOfNoStepIsAnErrorThatCanBeRemoved(t *testing.T) {
	w := openRule(t, threeSteps, heirWith(`"do": {"gold": {"amount": 7}, "apply 2": null}`))
	stray := cellAt(w, frost, steps+"/3")
	if told := form.IndexProblems(w.Project().Problems()).At(stray); len(w.Project().Problems()) != 1 || len(told) != 1 || !strings.Contains(told[0].Message, `"apply 2"`) {
		t.Fatalf("the form tells %v of %v", told, w.Project().Problems())
	}
	change(t, w, func(e *edit.Edit) error { return e.Remove(frost, stray.Pointer) })
	expectText(t, w, frost, heirWith(`"do": {"gold": {"amount": 7}}`))
}

func TestAnOverrideStaysWithAStepThatChangesItsKind(t *testing.T) {
	w := openRule(t, `"do": [{"effect": "damage", "amount": 1}, {"effect": "damage", "amount": 2}]`,
		heirWith(`"do": {"damage": {"damageType": "fire", "on": {"who": "foes"}}, "damage 2": {"amount": 8}}`))
	change(t, w, func(e *edit.Edit) error { return e.Choose(arrow, at(steps+"/0/effect"), "heal") })
	expectText(t, w, frost, heirWith(`"do": {"heal": {"on": {"who": "foes"}}, "damage": {"amount": 8}}`))
	wantNoErrors(t, w, "the new kind")
}

func TestAnInheritedStepCanBecomeAnyOther(t *testing.T) {
	w := openRule(t, `"do": [{"effect": "damage", "amount": 1e8, "damageType": "fire"}]`, `{"extends": "arrow"}`)
	for _, kind := range []string{"heal", "gold", "wait", "repeat", "apply", "damage"} {
		change(t, w, func(e *edit.Edit) error { return e.Choose(frost, at(steps+"/0/effect"), kind) })
		wantNoErrors(t, w, kind)
		if list := cellAt(w, frost, steps); !list.FollowsSteps() || list.Child("0").Child("effect").Text() != kind {
			t.Errorf("%s gives %s", kind, w.Project().Text(frost))
		}
	}
}

// Every step has a number of its own, and every override writes that number plus a mark, so one that slips shows.
func TestOverridesStayWithTheirStepsWhateverIsDoneAboveThem(t *testing.T) {
	const grandchild, stage = "towers/ice.json", "stages/s.json"
	layers := []struct{ file, rule string }{
		{arrow, rule}, {arrow, "/levels/2" + rule}, {frost, rule}, {frost, "/levels/3" + rule}, {grandchild, rule}, {stage, "/placed/0" + rule},
	}
	for seed := range uint64(12) {
		random, serial := rand.New(rand.NewPCG(seed, 1)), 0
		project := fixture.Files{
			arrow: withRule(`"levels": {"2": {"cost": 1}}, `, `"when": {"event": "appear"}, "do": [{"effect": "repeat", "times": 1, "do": []}]`),
			frost: `{"extends": "arrow", "levels": {"3": {"cost": 1, "after": "2"}}}`, grandchild: `{"extends": "frost"}`,
			stage: `{"size": [5, 5], "placed": [{"entity": "ice", "at": [1, 1]}]}`,
		}.Load(t)
		// marks holds what each layer's own overrides say of each step, and what they stand on.
		marks := func(project *content.Project) (all []map[string]string) {
			for _, layer := range layers {
				all = append(all, map[string]string{})
				eachStep(form.Root(project, project.Record(layer.file)).At(at(layer.rule+"/do")), func(step form.Cell) {
					if who := step.Child("on").Child("range"); who.Origin() == form.Own && step.Beneath.Exists() {
						all[len(all)-1][step.Child("amount").Text()] = who.Text()
					}
				})
			}
			return all
		}
		for range 40 {
			which := random.IntN(len(layers))
			file, lists := layers[which].file, []form.Cell{}
			lists = append(lists, form.Root(project, project.Record(file)).At(at(layers[which].rule+"/do")))
			eachStep(lists[0], func(step form.Cell) {
				if step.Child("do").Field != nil {
					lists = append(lists, step.Child("do"))
				}
			})
			list := lists[random.IntN(len(lists))]
			size, own := list.Value.Len(), !list.FollowsSteps()
			step, gone := list.Child(strconv.Itoa(random.IntN(max(size, 1)))), false
			serial++
			next, err := edit.Preview(project, func(e *edit.Edit) error {
				switch op := random.IntN(8); {
				case op < 2 || size == 0:
					index := size
					if own {
						index = random.IntN(size + 1)
					}
					return e.Insert(file, list.Pointer, index, fmt.Sprintf(`{"effect": "damage", "amount": %d, "on": {"who": "foes"}}`, serial))
				case op == 2 && own && size > 1:
					return reorder(e, file, list.Pointer, 0, 1+random.IntN(size-1))
				case !step.Has("amount"):
					return e.Insert(file, list.Pointer, size, `{"effect": "repeat", "times": 1, "do": []}`)
				case op == 3:
					gone = true
					return e.Remove(file, step.Pointer)
				case op == 4:
					return e.Set(file, step.Pointer.Child("effect"), []string{`"heal"`, `"damage"`}[random.IntN(2)])
				default:
					return e.Set(file, step.Pointer.Child("on", "range"), step.Child("amount").Text()+"."+strconv.Itoa(which+1))
				}
			})
			must(t, err)
			if errors := edit.AddedErrors(nil, next.Problems()); len(errors) > 0 {
				t.Fatalf("seed %d: %v", seed, errors)
			}
			before := marks(project)
			for i, after := range marks(next) {
				for amount, mark := range after {
					if mark != amount+"."+strconv.Itoa(i+1) {
						t.Fatalf("seed %d: the step %s has the override %s", seed, amount, mark)
					}
				}
				for amount := range before[i] {
					if after[amount] == "" && (!gone || amount != step.Child("amount").Text()) {
						t.Fatalf("seed %d: layer %d has lost its override of step %s", seed, i, amount)
					}
				}
			}
			project = next
		}
	}
}

func eachStep(list form.Cell, visit func(form.Cell)) {
	for i := range list.Value.Items() {
		step := list.Child(strconv.Itoa(i))
		visit(step)
		eachStep(step.Child("do"), visit)
	}
}

func TestAnHeirsLevelOverridesTheStepsOfItsParentsLevel(t *testing.T) {
	level := func(patch string) string {
		return `"levels": {"2": {"cost": 1, "components": {"rules": {"r": {"do": ` + patch + `}}}}}, `
	}
	w := open(t, fixture.Files{
		arrow: withRule(level(`{"gold": null}`), `"when": {"event": "appear"}, "do": [{"effect": "gold", "amount": 1}, {"effect": "gold", "amount": 2}]`),
		frost: `{"extends": "arrow"}`,
	})
	change(t, w, setTo(frost, "/levels/2"+steps+"/0/amount", "7"))
	change(t, w, func(e *edit.Edit) error { return e.Insert(arrow, at(steps), 0, `{"effect": "gold", "amount": 3}`) })
	wantNoErrors(t, w, "the levels")
	const want = `[{"effect": "gold", "amount": 3}, {"effect": "gold", "amount": 7}]`
	heir := w.Project().Record(frost)
	played := w.Project().Patched(heir.Value().Get("components"), heir.Value().Get("levels", "2", "components"))
	if got := []string{cellAt(w, frost, "/levels/2"+steps).JSON(), played.Get("rules", "r", "do").String()}; !slices.Equal(got, []string{want, want}) {
		t.Errorf("the form and the game have %v", got)
	}
}

func TestFormerWordsAreShownAsFormulasAndWrittenSoWhenEdited(t *testing.T) {
	const stored = `"if": ["=game.gold > 1", {"check": "compare", "value": {"of": "wave"}, "amount": 3}], "do": [{"effect": "damage", "amount": 5, "plus": {"of": "wave"}}]`
	w := openRule(t, stored, `{"extends": "arrow"}`)
	for pointer, want := range map[string]string{"/if/0/formula": "=game.gold > 1", "/if/1/formula": "=game.wave >= 3", "/do/0/amount": "=5 + game.wave"} {
		if own, inherited := cellAt(w, arrow, rule+pointer), cellAt(w, frost, rule+pointer); own.Text() != want || own.Origin() != form.Own || inherited.Text() != want {
			t.Errorf("%s shows %q and %q", pointer, own.Text(), inherited.Text())
		}
	}
	change(t, w, setTo(frost, steps+"/0/amount", "7"))
	change(t, w, setTo(frost, rule+"/if/1/not", "true"))
	wantValue(t, w, frost, steps, `[{"effect": "damage", "amount": 7}]`)
	change(t, w, setTo(arrow, steps+"/0/damageType", `"fire"`))
	change(t, w, setTo(arrow, rule+"/if/0/not", "true"))
	change(t, w, setTo(arrow, rule+"/if/1/formula", `"=game.wave > 8"`))
	expectText(t, w, arrow, withRule("", `"when": {"event": "appear"}, "if": [{"check": "formula", "formula": "=game.gold > 1", "not": true}, `+
		`{"check": "formula", "formula": "=game.wave > 8"}], "do": [{"effect": "damage", "amount": "=5 + game.wave", "damageType": "fire"}]`))
	wantValue(t, w, frost, rule+"/if/1", `{"check": "formula", "formula": "=game.wave > 8", "not": true}`)
	wantNoErrors(t, w, "the upgrade")
}

func TestEditingABonusWithAPlusLeavesWhatOverridesItAsItWas(t *testing.T) {
	const multiply, ice, follower = "/components/bonuses/b/multiply", "towers/ice.json", "towers/follower.json"
	bonus := func(members string) string { return `"components": {"bonuses": {"b": {` + members + `}}}` }
	w := open(t, fixture.Files{
		arrow:    `{"levels": {"2": {"cost": 1, ` + bonus(`"multiply": 4`) + `}}, ` + bonus(`"multiply": 2, "plus": {"of": "wave"}`) + `}`,
		frost:    `{"extends": "arrow", ` + bonus(`"plus": {"times": 3}`) + `}`,
		ice:      `{"extends": "arrow", ` + bonus(`"plus": null`) + `}`,
		follower: `{"extends": "arrow"}`,
	})
	expect := func(file, pointer, want string) {
		t.Helper()
		if got := cellAt(w, file, pointer).Text(); got != want {
			t.Errorf("%s%s is %s, want %s", file, pointer, got, want)
		}
	}
	change(t, w, setTo(follower, multiply, "6"))
	expect(follower, multiply, "6")
	change(t, w, func(e *edit.Edit) error { return e.Reset(follower, at(multiply)) })
	expect(follower, multiply, "=2 + game.wave")
	change(t, w, setTo(arrow, multiply, "9"))
	expect(arrow, multiply, "9")
	expect(follower, multiply, "9")
	expect(arrow, "/levels/2"+multiply, "=4 + game.wave")
	expect(frost, multiply, "=2 + 3 * game.wave")
	expect(ice, multiply, "2")
	wantNoErrors(t, w, "the bonus")
}

func TestEditingABonusWithAPlusLeavesThatToCardsAndInheritedLevels(t *testing.T) {
	const multiply, card = "/components/bonuses/b/multiply", "cards/c.json"
	bonus := func(members string) string { return `"components": {"bonuses": {"b": {` + members + `}}}` }
	for _, other := range []string{card, "statuses/s.json", ""} {
		for _, typed := range []string{`"=3 + game.wave"`, `"=(game.gold / 9) + game.wave"`, `9`, `"=2 * game.lives"`} {
			files := fixture.Files{
				arrow: `{"levels": {"2": {"cost": 1, ` + bonus(`"multiply": 4`) + `}}, ` + bonus(`"multiply": 2, "plus": {"of": "wave"}`) + `}`,
				frost: `{"extends": "arrow"}`,
			}
			edited := frost
			if other != "" {
				files[other], edited = `{`+bonus(`"multiply": 4`)+`}`, arrow
			}
			project, err := edit.Preview(files.Load(t), setTo(edited, multiply, typed))
			must(t, err)
			r := project.Record(edited)
			changed := []content.Value{r.AtLevel("2")}
			if other != "" {
				changed = append(changed, project.Given(r.Value().Get("components"), project.Record(other).Value().Get("components"), other))
			}
			for _, components := range changed {
				if got := content.Upgraded(project.Schemas().Components(), components).Get("bonuses").String(); got != `{"b": {"multiply": "=4 + game.wave"}}` {
					t.Errorf("with %s in %s and %q, the bonuses come to %s", typed, edited, other, got)
				}
			}
			if got := form.Root(project, r).At(at(multiply)).JSON(); got != typed {
				t.Errorf("%s is shown as %s", typed, got)
			}
		}
	}
	project := fixture.Files{
		arrow: `{` + bonus(`"multiply": 2, "plus": {"of": "wave"}`) + `}`, card: `{"name": "Calm", ` + bonus(`"multiply": 4`) + `}`, "cards/d.json": `{"name": "Wild", ` + bonus(`"plus": {"times": 3}`) + `}`,
	}.Load(t)
	if _, err := edit.Run(project, setTo(arrow, multiply, "9")); err == nil || !strings.Contains(err.Error(), "Wild") {
		t.Errorf("a card that changes only the plus gives %v", err)
	}
}

func TestAnInheritedLevelKeepsToItsStepsInAnHeir(t *testing.T) {
	w := open(t, fixture.Files{
		arrow: withRule(`"levels": {"2": {"cost": 1, "components": {"rules": {"r": {"do": {"gold": {"amount": 10}, "gold 2": {"amount": 20}}}}}}}, `,
			`"when": {"event": "appear"}, "do": [{"effect": "gold", "amount": 1}, {"effect": "gold", "amount": 2}]`),
		frost: heirWith(`"do": {"gold": null}`),
	})
	if got := cellAt(w, frost, "/levels/2"+steps).JSON(); got != `[{"effect": "gold", "amount": 20}]` || len(w.Project().Problems()) > 0 {
		t.Errorf("the level has %s, and the problems are %v", got, w.Project().Problems())
	}
	change(t, w, setTo(frost, steps, `[{"effect": "gold", "amount": 3}]`))
	if problems := w.Project().Problems(); len(problems) != 1 || problems[0].File != frost || !strings.Contains(problems[0].Message, `"gold 2"`) {
		t.Errorf("with a list of its own, the problems are %v", problems)
	}
}

func TestARenamedRuleOrStatusKeepsTheOverridesOfItsSteps(t *testing.T) {
	const stage, patch = "stages/s.json", `"do": {"apply": {"status": "slow"}, "+": [{"effect": "gold", "amount": "=self.stacks.slow"}]}`
	w := openRule(t, threeSteps, heirWith(patch))
	change(t, w, func(e *edit.Edit) error {
		e.Put(stage, []byte(`{"size": [5, 5], "placed": [`+withRule(`"entity": "frost", "at": [1, 1], `, patch)+`]}`))
		return nil
	})
	change(t, w, func(e *edit.Edit) error { return e.RenameKey(arrow, at(rule), "pay") })
	change(t, w, func(e *edit.Edit) error { return e.Rename(usage.Of(e.Project().Record("statuses/slow")), "chill") })
	wantNoErrors(t, w, "the renames")
	if got := cellAt(w, stage, "/placed/0/components/rules/pay/do/4/amount").Text(); got != "=self.stacks.chill" {
		t.Errorf("the placed one's last step has %q", got)
	}
}

func TestAnOverrideOfAStepIsToldWholeAndGetsNoWarning(t *testing.T) {
	const stage, patch = "stages/s.json", `"do": {"gold": {"amount": 9}, "apply": null}`
	w := open(t, fixture.Files{
		arrow: withRule(`"levels": {"2": `+withRule(`"cost": 1, `, patch)+`}, `, `"when": {"event": "appear"}, `+threeSteps),
		stage: `{"size": [5, 5], "placed": [` + withRule(`"entity": "arrow", "at": [1, 1], `, patch) + `]}`, "statuses/slow.json": `{"duration": 1}`,
	})
	for file, holder := range map[string]string{arrow: "/levels/2", stage: "/placed/0"} {
		if told := cellAt(w, file, holder+rule).Sentence(); !strings.Contains(told, "9 gold") || !strings.Contains(told, "2 gold") {
			t.Errorf("%s is told as %q", holder, told)
		}
	}
	for _, problem := range w.Problems() {
		if strings.Contains(problem.Pointer, steps) {
			t.Error(problem)
		}
	}
}

// reorder moves an item of a list to the index of another. Neighbours change places.
func reorder(e *edit.Edit, file string, list jsondoc.Pointer, from, to int) error {
	if to > from {
		to++
	}
	_, err := e.Move(file, []jsondoc.Pointer{list.Child(strconv.Itoa(from))}, list, to)
	return err
}
