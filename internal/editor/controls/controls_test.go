package controls_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const arrow = `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 0.5, "cooldown": 1, "damage": 1}},
	"levels": {"keen": {"cost": 5}, "deadly": {"cost": 5, "after": "keen"}}}`

// lane has a wave of three that leak half a second apart, and a late one. more is members of its stage.
func lane(more string) fixture.Files {
	return fixture.Files{
		"project.json":       `{"format": 1, "name": "Lane"}`,
		"towers/arrow.json":  arrow,
		"enemies/grunt.json": `{"name": "Grunt", "components": {"health": {"max": 30}, "walker": {"speed": 2}}}`,
		"cards/luck.json":    `{"name": "Luck"}`,
		"stages/lane.json": `{"size": [8, 5], "gold": 500, "lives": 100000, ` + more + `
			"paths": {"main": {"points": [[0, 2.5], [8, 2.5]]}, "side": {"points": [[8, 4.5], [0, 4.5]]}},
			"waves": [{"wait": 1, "groups": [{"enemy": "grunt", "count": 3, "interval": 0.5}]}, {"wait": 100, "groups": [{"enemy": "grunt", "count": 1}]}]}`,
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type game struct {
	*rewind.History
	files *workspace.Workspace
	t     testing.TB
}

func begin(t testing.TB, files fixture.Files) game {
	t.Helper()
	w, err := workspace.Open(files.Write(t))
	check(t, err)
	h, err := rewind.New(w.Project(), sim.Setup{Stage: "lane", Seed: 1}, nil, rewind.Options{Budget: rewind.Budget})
	check(t, err)
	return game{h, w, t}
}

func (g game) play(seconds float64) {
	for range sim.TickAt(seconds) {
		g.Step()
	}
}

// do does each action, and then plays a second.
func (g game) do(actions ...sim.Action) {
	g.t.Helper()
	for _, action := range actions {
		check(g.t, g.Do(action))
	}
	g.play(1)
}

func (g game) edit(file, text string) {
	g.t.Helper()
	check(g.t, g.files.Do(edit.Command{Label: "Edit", Do: func(e *edit.Edit) error { e.Put(file, []byte(text)); return nil }}))
}

func at(x float64) sim.Vec         { return sim.Vec{X: x, Y: 0.5} }
func build(x float64) sim.Action   { return sim.Action{Do: sim.Build, Entity: "arrow", At: at(x)} }
func upgrade(x float64) sim.Action { return sim.Action{Do: sim.Upgrade, At: at(x)} }

func sayings(line *controls.Timeline) (all []string) {
	for _, m := range line.Marks {
		all = append(all, line.Describe(m))
	}
	return all
}

func TestMarksMergeWhereTheLineIsShortAndGoWithTheirFuture(t *testing.T) {
	g := begin(t, lane(""))
	g.play(2)
	g.do(build(1.5))
	g.play(6)
	var line controls.Timeline
	leak := "Grunt leaked with 30 health"
	for width, want := range map[float32][]string{
		600: {"0:01 · Wave 1 began", "0:02 · Built arrow", "0:04 · " + leak, "0:05 · " + leak, "0:05 · " + leak},
		100: {"0:01 · Wave 1 began", "0:02 · Built arrow", "0:04 · " + leak + ", and 2 more"},
	} {
		if !line.Follow(g.History, width) || line.Follow(g.History, width) {
			t.Error("the marks must be drawn once for a new width")
		}
		if diff := cmp.Diff(want, sayings(&line)); diff != "" {
			t.Error(width, diff)
		}
	}
	g.GoTo(90)
	if notice := controls.Notice(g.History); !strings.HasPrefix(notice, "In the past") || line.Follow(g.History, 100) && len(line.Marks) != 3 {
		t.Errorf("rewound: %q, %v", notice, line.Marks)
	}
	check(t, g.Do(build(3.5)))
	line.Follow(g.History, 100)
	if diff := cmp.Diff([]string{"0:01 · Wave 1 began", "0:01 · Built arrow"}, sayings(&line)); diff != "" || controls.Notice(g.History) != "" {
		t.Error(diff, controls.Notice(g.History))
	}
}

func TestAPointerFindsTicksAndMarks(t *testing.T) {
	g := begin(t, lane(""))
	g.play(1)
	g.do(build(1.5))
	g.play(8)
	var line controls.Timeline
	line.Follow(g.History, 600)
	for x, want := range map[float32]int64{-50: 0, 100: 300, 599: 600} {
		if got := line.TickAt(x); got != want {
			t.Errorf("at %g: tick %d, not %d", x, got, want)
		}
	}
	heights := [controls.Kinds]float32{controls.Wave: 10, controls.Build: 20}
	for y, want := range map[float32]controls.Kind{8: controls.Wave, 22: controls.Build} {
		if m, found := line.Near(23, y, heights); !found || m.Kind != want || m.Tick != 60 {
			t.Errorf("at height %g: %v, %v", y, m, found)
		}
	}
	if m, found := line.Near(40, 10, heights); found {
		t.Error("snapped from afar to ", m)
	}
	if got := []int64{line.Before(60), line.Before(61), line.After(0), line.After(599)}; !cmp.Equal(got, []int64{0, 60, 60, 600}) {
		t.Error(got)
	}
}

func TestTheLineKeepsItsScaleThroughAnEditInThePast(t *testing.T) {
	g := begin(t, lane(""))
	g.play(80)
	var line controls.Timeline
	line.Follow(g.History, 600)
	end := line.To
	g.GoTo(100)
	g.edit("towers/arrow.json", strings.Replace(arrow, "10", "11", 1))
	check(t, g.Reload(g.files.Project()))
	line.Follow(g.History, 600)
	if end < sim.TickAt(80) || line.To != end || line.Head != 100 {
		t.Errorf("it ended at %d, and now at %d with its head at %d", end, line.To, line.Head)
	}
}

func swarm(t testing.TB) game {
	files := lane("")
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], `"count": 3, "interval": 0.5`, `"count": 20000, "interval": 0.1`, 1)
	g := begin(t, files)
	g.play(20 * 60)
	return g
}

func TestALongGameHasFewMarksAndCostsNoMemoryToFollow(t *testing.T) {
	g := swarm(t)
	var line controls.Timeline
	line.Follow(g.History, 600)
	moments := 0
	for _, m := range line.Marks {
		moments += m.Count
	}
	if moments < 10_000 || len(line.Marks) > 100 {
		t.Errorf("%d marks for %d moments", len(line.Marks), moments)
	}
	width := float32(600)
	if allocations := testing.AllocsPerRun(10, func() { width--; line.Follow(g.History, width) }); allocations > 0 {
		t.Error(allocations, " allocations")
	}
}

// The dearest frame of a 20-minute game: one in which all the marks are gathered anew.
func BenchmarkTimeline(b *testing.B) {
	g, width := swarm(b), float32(600)
	var line controls.Timeline
	for b.Loop() {
		width = 1201 - width
		line.Follow(g.History, width)
	}
	b.ReportMetric(float64(len(g.Moments())), "moments")
}

func TestAPlanIsTypedAndSummedUp(t *testing.T) {
	for typed, want := range map[[3]string]string{
		{"", " ", ""}:     "",
		{"1", "", "1"}:    "",
		{"2", "0", " 7 "}: "wave 2 · 0 gold · seed 7",
		{"3", "5", ""}:    "The wave must be a whole number from 1 to 2",
		{"2", "-5", ""}:   "Gold must be a whole number from 0 to 1000000000",
		{"2", "", "1.5"}:  "The seed must be a whole number from 0 to 1000000000",
	} {
		plan, again := controls.Usual(), controls.Usual()
		err := plan.Parse(typed[0], typed[1], typed[2], 2)
		got := plan.Summary()
		if err != nil {
			got += err.Error()
		}
		wave, gold, seed := plan.Texts()
		check(t, again.Parse(wave, gold, seed, 2))
		if got != want || !cmp.Equal(again, plan) {
			t.Errorf("%q: got %q, and typed again %v", typed, got, again)
		}
	}
	plan := controls.Plan{Setup: sim.Setup{Seed: 1, Wave: 9, Cards: []string{"luck", "gone"}}, Endless: true}
	if got := plan.Within(lane("").Load(t), "lane").Summary(); got != "wave 2 · 1 card · endless lives" {
		t.Error(got)
	}
}

func TestEndlessLivesAreOwedOnlyInThePresent(t *testing.T) {
	g, plan := begin(t, lane("")), controls.Plan{Endless: true}
	g.play(1)
	g.GoTo(10)
	if _, owed := plan.PendingAction(g.History); owed {
		t.Error("owed in the past")
	}
	g.GoTo(60)
	action, owed := plan.PendingAction(g.History)
	g.do(action)
	g.play(8)
	if _, still := plan.PendingAction(g.History); !owed || still || g.World().Leaked != 3 || g.World().Lives != 100000 {
		t.Errorf("owed %v, then %v; %+v", owed, still, g.World().Totals)
	}
}

func TestASpawnedEnemyTakesItsPath(t *testing.T) {
	for path, want := range map[string]sim.Vec{"side": {X: 6, Y: 4.5}, "gone": {X: 2, Y: 2.5}} {
		g := begin(t, lane(""))
		g.do(controls.SpawnAction(&g.World().Program.Stage, "grunt", path))
		if got := *g.World().Positions.Get(g.World().Identities.IDs()[0]); !got.Within(want, 0.1) {
			t.Errorf("on %s it has come to %v", path, got)
		}
	}
}

func TestAnEndlessStageCanStartPastItsListedWaves(t *testing.T) {
	project, plan := lane(`"repeatFrom": 1,`).Load(t), controls.Usual()
	check(t, plan.Parse("30", "", "", controls.StartableWaves(project.Lookup(content.Stages, "lane"))))
	h, err := rewind.New(project, plan.Within(project, "lane").Setup, nil, rewind.Options{})
	check(t, err)
	(game{History: h}).play(6)
	if h.World().LatestWave() != 30 {
		t.Errorf("it began at wave %d", h.World().LatestWave())
	}
}

func TestASpawnedEnemyTakesItsPathWhereTwoShareAStart(t *testing.T) {
	files := lane("")
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "[[8, 4.5], [0, 4.5]]", "[[0, 2.5], [1, 2.5], [1, 4.5]]", 1)
	for path, want := range map[string]sim.Vec{"side": {X: 1, Y: 3.5}, "main": {X: 2, Y: 2.5}} {
		g := begin(t, files)
		g.do(controls.SpawnAction(&g.World().Program.Stage, "grunt", path))
		if got := *g.World().Positions.Get(g.World().Identities.IDs()[0]); !got.Within(want, 0.1) {
			t.Errorf("on %s it has come to %v", path, got)
		}
	}
}

func TestTowersAreKeptThoughTheirBuildingIsForgotten(t *testing.T) {
	g := begin(t, lane(`"placed": [{"entity": "arrow", "at": [1.5, 0.5]}, {"entity": "arrow", "at": [2.5, 0.5]}],`))
	var err error
	g.History, err = rewind.New(g.files.Project(), sim.Setup{Stage: "lane"}, nil, rewind.Options{Budget: 1})
	check(t, err)
	g.do(build(3.5), upgrade(1.5))
	g.do(build(4.5), upgrade(4.5))
	g.play(70)
	if len(g.Moments()) > 0 {
		t.Fatalf("the journal still has %d moments", len(g.Moments()))
	}
	if placed, _ := g.keep(); !cmp.Equal(placed, []string{"arrow 1.5 keen", "arrow 2.5", "arrow 3.5", "arrow 4.5 keen"}) {
		t.Error(placed)
	}
}

// keep returns the stage's placed entities afterwards, and the account.
func (g game) keep() (placed []string, account string) {
	g.t.Helper()
	keeping, err := controls.Keep(g.files.Project(), g.History)
	check(g.t, err)
	before, ended := g.files.Project().Text("stages/lane.json"), false
	check(g.t, g.files.Do(keeping.Command(func() { ended = true })))
	stage := g.files.Project().Lookup(content.Stages, "lane")
	if problems := g.files.Project().Blockers(stage); len(problems) > 0 || !ended {
		g.t.Errorf("ended %v, with %v", ended, problems)
	}
	for _, p := range stage.Value().Get("placed").Items() {
		x, _ := p.Get("at", "0").Number()
		placed = append(placed, strings.TrimSpace(fmt.Sprint(p.Get("entity").Text(), " ", x, " ", p.Get("level").Text())))
	}
	g.files.Undo()
	if string(g.files.Project().Text("stages/lane.json")) != string(before) {
		g.t.Error("one undo did not take it back")
	}
	return placed, keeping.Summary()
}

func TestKeepingTowers(t *testing.T) {
	const three = `"placed": [{"entity": "arrow", "at": [1.5, 0.5]}, {"entity": "arrow", "at": [2.5, 0.5]}, {"entity": "arrow", "at": [3.5, 0.5], "level": "keen"}],`
	sell := func(x float64) sim.Action { return sim.Action{Do: sim.Sell, At: at(x)} }
	move := func(from, to float64) sim.Action { return sim.Action{Do: sim.Move, At: at(from), To: at(to)} }
	for name, c := range map[string]struct {
		files        fixture.Files
		play         func(game)
		want         []string
		accountHolds string
	}{
		"as they stand, with their levels": {lane(""), func(g game) {
			g.do(build(1.5), build(2.5), build(3.5), upgrade(1.5), upgrade(1.5), sell(2.5), move(3.5, 5.5))
		}, []string{"arrow 1.5 deadly", "arrow 5.5"}, "Placed 2 towers in the stage, free of charge from the start.\nKept the level of 1 upgraded tower."},
		"at the moment on show": {lane(three), func(g game) {
			g.do(build(4.5))
			g.do(build(5.5), upgrade(4.5), sell(1.5))
			g.GoTo(60)
		}, []string{"arrow 1.5", "arrow 2.5", "arrow 3.5 keen", "arrow 4.5"}, "Placed 1 tower in"},
		"a second time": {lane(three), func(g game) {
			g.do(sell(1.5), move(2.5, 6.5), upgrade(6.5), upgrade(3.5), build(1.5), build(2.5))
		}, []string{"arrow 6.5 keen", "arrow 3.5 deadly", "arrow 1.5", "arrow 2.5"}, "Updated 2 placed towers that you upgraded or moved.\nRemoved 1 placed tower"},
		"from before a level was deleted": {lane(""), func(g game) {
			g.do(build(1.5), upgrade(1.5), upgrade(1.5))
			g.edit("towers/arrow.json", strings.Replace(arrow, "deadly", "lethal", 1))
			check(g.t, g.Reload(g.files.Project()))
			g.GoTo(30)
		}, []string{"arrow 1.5"}, "Left out 1 level"},
		"in a stage that inherits its placed": {func() fixture.Files {
			files := lane(three)
			files["stages/base.json"], files["stages/lane.json"] = files["stages/lane.json"], `{"extends": "base"}`
			return files
		}(), func(g game) { g.do(sell(2.5), upgrade(1.5), build(7.5)) }, []string{"arrow 1.5 keen", "arrow 3.5 keen", "arrow 7.5"}, "Removed 1"},
	} {
		t.Run(name, func(t *testing.T) {
			g := begin(t, c.files)
			c.play(g)
			placed, account := g.keep()
			if diff := cmp.Diff(c.want, placed); diff != "" || !strings.Contains(account, c.accountHolds) {
				t.Error(diff, account)
			}
		})
	}
}

func TestKeepingIsRefusedWithNothingBuiltOrOnOlderContent(t *testing.T) {
	g := begin(t, lane(`"placed": [{"entity": "arrow", "at": [1.5, 0.5]}],`))
	g.play(1)
	if _, err := controls.Keep(g.files.Project(), g.History); err == nil || !strings.Contains(err.Error(), "nothing has been built") {
		t.Error(err)
	}
	g.do(build(2.5))
	g.edit("stages/lane.json", "{")
	if _, err := controls.Keep(g.files.Project(), g.History); err == nil || !strings.Contains(err.Error(), "older content") {
		t.Error(err)
	}
}
