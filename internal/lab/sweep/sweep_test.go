package sweep_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// duel sends one enemy of 100 health past a gun that gets 5 shots at it, each of which may be critical.
func duel(t *testing.T) *content.Project {
	return fixture.Files{
		"enemies/e.json":  `{"components": {"health": {"max": 100}, "walker": {"speed": 1}}}`,
		"towers/gun.json": `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 20, "cooldown": 1, "damage": 14, "critChance": 0.5}}}`,
		"stages/s.json":   `{"size": [5, 3], "gold": 10, "lives": 1, "paths": {"main": {"points": [[0, 1.5], [4.5, 1.5]]}}, "waves": [{"wait": 1, "groups": [{"enemy": "e", "count": 1}]}]}`,
	}.Load(t)
}

var forty = sweep.Options{Stage: "s", Skill: bot.Average, FirstSeed: 1, Runs: 40}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestResultsDependOnNeitherJobsNorSplits(t *testing.T) {
	project, one, many := duel(t), forty, forty
	one.Jobs, many.Jobs = 1, 7
	told := 0
	many.Progress = func(done, total int) {
		told++
		if done != told || total != 40 {
			t.Errorf("call %d is told %d of %d", told, done, total)
		}
	}
	whole := must(sweep.Sweep(t.Context(), project, one))
	if diff := cmp.Diff(whole, must(sweep.Sweep(t.Context(), project, many))); diff != "" || told != 40 {
		t.Errorf("%d calls of progress\n%s", told, diff)
	}
	if rate := whole.Summary.WinRate.Rate; rate < 0.25 || rate > 0.75 {
		t.Errorf("3 critical hits in 5 win, which is half the games, not %v", rate)
	}
	early, late := forty, forty
	early.Runs, late.FirstSeed, late.Runs = 15, 16, 25
	first, second := must(sweep.Sweep(t.Context(), project, early)), must(sweep.Sweep(t.Context(), project, late))
	if diff := cmp.Diff(whole, must(sweep.Join(sweep.Part{Result: second}, sweep.Part{Result: first}))); diff != "" {
		t.Error(diff)
	}
	if _, err := sweep.Join(sweep.Part{Result: whole}, sweep.Part{Result: first}); err == nil {
		t.Error("seeds were counted twice")
	}
	replay := must(sweep.Replay(t.Context(), project, whole, 9))
	if run, _, err := sweep.Play(t.Context(), project, sweep.Game{Setup: replay.Setup, Actions: replay.Actions}); err != nil || !cmp.Equal(run, whole.Runs[8]) {
		t.Errorf("the replay gives %+v, %v", run, err)
	}
}

func TestASweepCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o, played := forty, 0
	o.Jobs, o.Progress = 1, func(int, int) { played++; cancel() }
	if _, err := sweep.Sweep(ctx, duel(t), o); !errors.Is(err, context.Canceled) || played != 1 {
		t.Errorf("%v, after %d games", err, played)
	}
}

func TestWhatARunGathers(t *testing.T) {
	project := fixture.Files{
		"enemies/weak.json": `{"components": {"health": {"max": 10}, "walker": {"speed": 2}, "bounty": {"gold": 3}}}`,
		"enemies/huge.json": `{"components": {"health": {"max": 999}, "walker": {"speed": 2}, "leak": {"lives": 9}}}`,
		"objects/jaws.json": `{"components": {"trap": {"damage": 25, "uses": 1}}}`,
		"cards/gift.json":   `{}`,
		"towers/layer.json": `{"components": {"buildable": {"cost": 10}, "rules": {"lay": {"when": {"event": "appear"}, "do": [{"effect": "spawn", "entity": "jaws", "place": "path", "spread": 1.05}]}}},
			"levels": {"2": {"cost": 5}}}`,
		"stages/s.json": `{"size": [6, 3], "gold": 15, "lives": 4, "buildSpots": [[3.5, 0.5]], "paths": {"main": {"points": [[0, 1.5], [6, 1.5]]}},
			"rules": {"give": {"when": {"event": "waveStart"}, "once": true, "do": [{"effect": "card", "card": "gift"}]}},
			"waves": [{"wait": 1, "groups": [{"enemy": "weak", "count": 1}]}, {"wait": 1, "groups": [{"enemy": "huge", "count": 1}]}, {"groups": []}]}`,
	}.Load(t)
	o := forty
	o.Runs = 2
	got := must(sweep.Sweep(t.Context(), project, o)).Summary
	none := sweep.RateOf(0, 2)
	want := sweep.Summary{
		WinRate: none, Lost: 2, Seconds: got.Seconds,
		Waves:  []sweep.Wave{{Reached: 2}, {Reached: 2, Ended: 2, Leaked: 2, LivesLost: 8}},
		Gold:   []sweep.Gold{{Games: 2, Mean: 15, Low: 15, High: 15}, {Seconds: 5, Games: 2, Mean: 8, Low: 8, High: 8}},
		Towers: []sweep.Tower{{TowerRun: sweep.TowerRun{Ref: "towers/layer", Built: 2, Spent: 20, Damage: 20, Overkill: 30}, WinRate: none}},
		Cards:  []sweep.Card{{ID: "gift", With: none, Without: sweep.RateOf(0, 0)}},
		Deaths: []sweep.Deaths{{X: 3, Y: 1, Count: 2}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWilsonIntervals(t *testing.T) {
	for _, want := range []sweep.Rate{
		{Games: 10, Wins: 5, Rate: 0.5, Low: 0.2366, High: 0.7634},
		{Games: 20, High: 0.1611},
		{Games: 20, Wins: 20, Rate: 1, Low: 0.8389, High: 1},
	} {
		if got := sweep.RateOf(want.Wins, want.Games); got != want {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

func TestVary(t *testing.T) {
	curve := must(sweep.Vary(t.Context(), duel(t), forty, sweep.Parameter{Record: "towers/gun", Pointer: "/components/weapon/damage", From: 8, To: 20}, 3))
	if p := curve.Points; curve.Now != 14 || len(p) != 3 || p[1].Value != 14 || p[0].Summary.WinRate.Rate != 0 || p[2].Summary.WinRate.Rate != 1 {
		t.Errorf("got %+v", curve)
	}
	if curve := must(sweep.Vary(t.Context(), duel(t), forty, sweep.Parameter{Record: "stages/s", Pointer: "/lives", From: 1, To: 2}, 9)); len(curve.Points) != 2 {
		t.Errorf("a whole number from 1 to 2 has %d values", len(curve.Points))
	}
	for pointer, want := range map[string]string{
		"/components/weapon/damag":      `Did you mean "damage"?`,
		"/components/armor/flat":        "has no /components/armor",
		"/components/weapon":            "is not a number",
		"/components/weapon/damage/x":   "has no",
		"/components/weapon/critChance": "can't be 2",
	} {
		if _, err := sweep.Vary(t.Context(), duel(t), forty, sweep.Parameter{Record: "towers/gun", Pointer: pointer, To: 2}, 2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", pointer, err, want)
		}
	}
}

func TestSearch(t *testing.T) {
	for _, c := range []struct {
		parameter sweep.Parameter
		want      string
	}{
		{sweep.Parameter{Record: "towers/gun", Pointer: "/components/weapon/critChance", To: 1}, "At 0."},
		{sweep.Parameter{Record: "stages/s", Pointer: "/lives", From: 2, To: 9}, "is 100% at each"},
		{sweep.Parameter{Record: "stages/s", Pointer: "/lives", From: 1, To: 3}, "at 1 to 100% at 2"},
		{sweep.Parameter{Record: "towers/gun", Pointer: "/components/weapon/damage", From: 1, To: 13}, "the nearest is"},
	} {
		a := must(sweep.Search(t.Context(), duel(t), forty, c.parameter, 0.8))
		if !strings.Contains(a.Verdict, c.want) || a.Found != (c.want == "At 0.") {
			t.Errorf("%v: found is %v: %s", c.parameter, a.Found, a.Verdict)
		}
		if again := must(sweep.Sweep(t.Context(), must(c.parameter.At(duel(t), a.Value)), forty)); again.Summary.WinRate != a.WinRate {
			t.Errorf("%v: applied, %g gives %v, not %v", c.parameter, a.Value, again.Summary.WinRate, a.WinRate)
		}
	}
}

func TestWhatWasPlacedIsKeptApartFromWhatWasBought(t *testing.T) {
	project := fixture.Files{
		"enemies/e.json":  `{"components": {"health": {"max": 30}}}`,
		"towers/gun.json": `{"components": {"buildable": {"cost": 10, "refund": 0.5}, "weapon": {"range": 9, "cooldown": 9, "damage": 10}}, "levels": {"2": {"cost": 4}}}`,
		"stages/s.json":   `{"size": [6, 3], "gold": 50, "placed": [{"entity": "gun", "at": [0.5, 0.5]}, {"entity": "e", "at": [3.5, 1.5]}]}`,
	}.Load(t)
	placed, built := sim.Vec{X: 0.5, Y: 0.5}, sim.Vec{X: 1.5, Y: 0.5}
	run, _, err := sweep.Play(t.Context(), project, sweep.Game{Setup: sim.Setup{Stage: "s"}, MaxSeconds: 3, Actions: []sim.Action{
		{Do: sim.Build, Entity: "gun", At: built}, {Do: sim.Upgrade, At: placed}, {Time: 2, Do: sim.Sell, At: built},
	}})
	want := []sweep.TowerRun{{Ref: "towers/gun", Built: 1, Spent: 14, Damage: 20, Given: sweep.Yield{Spent: 4, Damage: 10}, Sold: 1, Refunded: 5, Levels: map[string]int64{"2": 1}}}
	if diff := cmp.Diff(want, run.Towers); diff != "" || err != nil || !run.NoLives {
		t.Errorf("%v; no lives: %v\n%s", err, run.NoLives, diff)
	}
}
