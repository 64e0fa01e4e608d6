package report_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func stage(more, third string) string {
	wave := func(enemy string) string { return `{"wait": 1, "groups": [{"enemy": "` + enemy + `", "count": 3}]}` }
	return `{"size": [8, 3], ` + more + ` "paths": {"main": {"points": [[0, 1.5], [8, 1.5]]}}, "waves": [` +
		strings.Join([]string{wave("rat"), wave("rat"), wave(third), wave("rat")}, ", ") + `]}`
}

func files() fixture.Files {
	return fixture.Files{
		"enemies/rat.json":   `{"components": {"health": {"max": 10}, "walker": {"speed": 2}}}`,
		"enemies/ogre.json":  `{"extends": "rat", "components": {"health": {"max": 1e6}}}`,
		"statuses/slow.json": `{"duration": 1, "modifiers": {"walker.speed": {"multiply": 0.5}}}`,
		"towers/gun.json":    `{"name": "Gun", "components": {"buildable": {"cost": 10}, "weapon": {"range": 20, "cooldown": 1, "damage": 10}}}`,
		"towers/bow.json":    `{"name": "Bow", "extends": "gun"}`,
		"towers/frost.json":  `{"name": "Frost", "extends": "gun", "components": {"weapon": {"applies": {"slow": {}}}}}`,
		"cards/a.json":       `{"name": "Ace"}`,
		"stages/s.json":      stage("", "rat"),
	}
}

// madeUp returns games in which nothing stands out, each changed by twist. The even ones are won.
func madeUp(games int, twist func(i int, run *sweep.Run)) *sweep.Result {
	r := &sweep.Result{Stage: "s", Skill: bot.Average, MaxSeconds: 60}
	for i := range games {
		run := sweep.Run{Seed: int64(i + 1), Outcome: sweep.Won, Cards: map[string]int{"b" + strconv.Itoa(i/2%3): 1}}
		run.Waves = slices.Repeat([]sweep.WaveRun{{Leaked: 1, LivesLost: 1}}, 4)
		if i%2 == 1 {
			run.Outcome, run.Waves = sweep.Lost, run.Waves[:2+i/2%3]
		}
		for _, id := range []string{"bow", "frost", "gun"} {
			run.Towers = append(run.Towers, sweep.TowerRun{Ref: "towers/" + id, Built: 1, Spent: 10, Damage: 100})
		}
		twist(i, &run)
		r.Runs = append(r.Runs, run)
	}
	r.Summary = sweep.Summarise(r.Runs)
	return r
}

func texts(project *content.Project, r *sweep.Result) string {
	var all []string
	for _, f := range report.Findings(project, r) {
		all = append(all, f.Text)
	}
	return strings.Join(all, "\n")
}

func TestMadeUpGames(t *testing.T) {
	const bow, frost, gun = 0, 1, 2
	project := files().Load(t)
	ace := func(when func(i int) bool) func(int, *sweep.Run) {
		return func(i int, r *sweep.Run) {
			if when(i) {
				r.Cards["a"] = 1
			}
		}
	}
	for _, c := range []struct {
		name  string
		games int
		twist func(i int, r *sweep.Run)
		want  string
	}{
		{"even games", 60, func(int, *sweep.Run) {}, ""},
		{"a deadly wave", 60, func(_ int, r *sweep.Run) { r.Waves[1].LivesLost = 10 }, "Wave 2 takes 80% of all lives lost."},
		{"the same in too few games", 9, func(_ int, r *sweep.Run) { r.Waves[1].LivesLost = 10 }, ""},
		{"one disaster", 60, func(i int, r *sweep.Run) { r.Waves[0].LivesLost = int64(1000 * max(1-i, 0)) }, ""},
		{"a wall", 60, func(i int, r *sweep.Run) { r.Waves = slices.Repeat(r.Waves[:1], 4-i%2) }, "30 of the 30 lost games end during wave 3."},
		{"a feeble tower", 60, func(_ int, r *sweep.Run) { r.Towers[bow].Damage = 10 }, "Bow is never worth its cost: it deals 1 damage for each gold, and the others 10."},
		{"one that shone once", 60, func(i int, r *sweep.Run) { r.Towers[bow].Damage = float64(120 * max(1-i, 0)) }, "Bow is seldom worth its cost: it deals 0.2 damage for each gold, and the others 10."},
		{"a support tower", 60, func(_ int, r *sweep.Run) { r.Towers[frost].Damage = 0 }, ""},
		{"a support tower that loses games", 60, func(i int, r *sweep.Run) {
			if i%2 == 0 {
				r.Towers = slices.Delete(r.Towers, frost, frost+1)
			}
		}, "Games with Frost are won less often: 0% of 30, against 100% without it."},
		{"a tower that only winners live to buy", 60, func(i int, r *sweep.Run) { r.Towers = r.Towers[:3-i%2] }, ""},
		{"a favourite", 60, func(_ int, r *sweep.Run) { r.Towers[gun].Damage, r.Towers[gun].Spent = 600, 60 }, "Of the towers that are bought, Gun deals 75% of the damage, for 75% of the gold."},
		{"the same, but placed for free", 60, func(_ int, r *sweep.Run) { r.Towers[gun].Damage, r.Towers[gun].Given.Damage = 600, 500 }, ""},
		{"a tower that hits nothing", 60, func(_ int, r *sweep.Run) { r.Towers[bow].Damage = 0 }, "The average bot wastes 33% of its gold on Bow: those that it buys never hit anything here."},
		{"a tower that is sold again", 60, func(_ int, r *sweep.Run) { r.Towers[bow].Sold, r.Towers[bow].Refunded = 1, 5 }, "The average bot builds Bow, and 100% of the time sells it again, which wastes gold."},
		{"a card that is passed over", 60, func(_ int, r *sweep.Run) { r.Offered = map[string]int{"a": 1} }, "The average bot never picks Ace."},
		{"a walkover with no lives", 10, func(_ int, r *sweep.Run) { r.Outcome, r.Waves, r.NoLives = sweep.Won, nil, true }, "The average bot wins all 10 games."},
		{"overkill", 60, func(_ int, r *sweep.Run) { r.Towers[gun].Overkill = 100 }, "Gun wastes 50% of its damage on overkill."},
		{"an unsold tower", 60, func(_ int, r *sweep.Run) { r.Towers = r.Towers[1:] }, "The average bot never builds Bow."},
		{"a good card", 60, ace(func(i int) bool { return i%2 == 0 }), "Games with Ace are won more often: 100% of 30, against 50% with other cards."},
		{"a bad card", 60, ace(func(i int) bool { return i%2 == 1 }), "Games with Ace are won less often: 0% of 30, against 50% with other cards."},
		{"a card in three won games", 60, ace(func(i int) bool { return i < 6 && i%2 == 0 }), ""},
		{"a card that is always held", 60, ace(func(int) bool { return true }), ""},
		{"a full purse", 60, func(_ int, r *sweep.Run) { r.Gold = 90 }, "Games end with 90 gold unspent, 75% of all that the bot had."},
		{"a walkover", 10, func(_ int, r *sweep.Run) { r.Outcome, r.Waves = sweep.Won, make([]sweep.WaveRun, 4) }, "The average bot wins all 10 games, and nothing ever gets through."},
		{"a stalemate", 2, func(_ int, r *sweep.Run) { r.Outcome = sweep.Timeout }, "2 of 2 games were neither won nor lost after 60 s. They count as not won."},
		{"a limit", 1, func(_ int, r *sweep.Run) { r.Outcome, r.Limit = sweep.Stopped, "too many" }, "1 of 1 games had to be stopped, as with seed 1: too many"},
	} {
		if diff := cmp.Diff(c.want, texts(project, madeUp(c.games, c.twist))); diff != "" {
			t.Errorf("%s:\n%s", c.name, diff)
		}
	}
}

func TestCardsThatDoNothingSeldomStandOutThoughWinnersGainMore(t *testing.T) {
	project, gen, alarms := files().Load(t), rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		result := madeUp(200, func(i int, r *sweep.Run) {
			clear(r.Cards)
			for _, card := range gen.Perm(30)[:12-8*(i%2)] {
				r.Cards[strconv.Itoa(card)] = 1
			}
		})
		alarms += len(report.Findings(project, result))
	}
	if alarms > 2 {
		t.Errorf("%d findings in 40 sweeps of 30 idle cards", alarms)
	}
}

func TestRealGames(t *testing.T) {
	f := files()
	f["towers/gun.json"] = strings.Replace(f["towers/gun.json"], `"damage": 10`, `"damage": 40`, 1)
	f["towers/bow.json"] = `{"name": "Bow", "extends": "gun", "components": {"buildable": {"cost": 9999}}}`
	f["towers/dud.json"] = `{"name": "Dud", "components": {"buildable": {"cost": 1}}}`
	f["enemies/mouse.json"] = `{"extends": "rat"}`
	f["stages/s.json"] = strings.Replace(stage(`"lives": 3, "gold": 60,`, "ogre"), `"rat"`, `"mouse"`, 1)
	project := f.Load(t)
	result, err := sweep.Sweep(t.Context(), project, sweep.Options{Stage: "s", Skill: bot.Expert, FirstSeed: 1, Runs: 10})
	if err != nil {
		t.Fatal(err)
	}
	got := texts(project, result)
	for _, want := range []string{"The expert bot loses all 10 games.", "Wave 3 takes 100% of all lives lost", "Leaks of ogre take 100% of all lives lost.", "never builds Bow.", "never builds Dud, which does nothing on the test range."} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	if !slices.ContainsFunc(report.Findings(project, result), func(f report.Finding) bool { return f.Record == "stages/s" && f.Pointer == "/waves/2" }) {
		t.Error("no finding leads to the wave")
	}
}
