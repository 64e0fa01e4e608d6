package preview_test

import (
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

func start(t testing.TB, project *content.Project) *preview.Game {
	t.Helper()
	game, err := preview.New(project, "s", preview.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func runTo(t testing.TB, game *preview.Game, seconds float64) preview.Result {
	t.Helper()
	if err := game.RunTo(seconds); err != nil {
		t.Fatal(err)
	}
	return game.Result()
}

func edited(project *content.Project, file, old, replacement string) *content.Project {
	return project.With(map[string][]byte{file: []byte(strings.Replace(string(project.Text(file)), old, replacement, 1))})
}

func reload(t *testing.T, game *preview.Game, project *content.Project) {
	t.Helper()
	if err := game.Reload(project); err != nil {
		t.Fatal(err)
	}
}

func TestWatchingAndReloadingNeverChangeTheGame(t *testing.T) {
	project := fixture.Battle().Load(t)
	plain, err := preview.New(project, "s", preview.Options{Seed: 1, Headless: true})
	if err != nil {
		t.Fatal(err)
	}
	watched, picture := start(t, project), image.NewRGBA(image.Rect(0, 0, 200, 150))
	watched.SetSpeed(4)
	for watched.Seconds() < 5 {
		watched.Advance(37 * time.Millisecond)
		watched.Draw(picture)
		reload(t, watched, fixture.Battle().Load(t))
	}
	if got, want := watched.Result().Hash, runTo(t, plain, watched.Seconds()).Hash; got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
	other, _ := preview.New(project, "s", preview.Options{Seed: 2})
	if runTo(t, other, watched.Seconds()).DamageBy["gun"] == plain.Result().DamageBy["gun"] {
		t.Error("another seed rolled the same critical hits")
	}
}

func duel() fixture.Files {
	return fixture.Files{
		"towers/t.json":  `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 20, "cooldown": 4, "damage": 50}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 100}}}`,
		"stages/s.json": `{"size": [9, 9], "gold": 30, "paths": {"main": {"points": [[0, 0.5], [9, 0.5]]}},
			"placed": [{"entity": "t", "at": [1.5, 8.5]}, {"entity": "e", "at": [8, 1]}]}`,
	}
}

func TestAnEditKeepsHealthAndCooldownsAsShares(t *testing.T) {
	project := duel().Load(t)
	game := start(t, project)
	runTo(t, game, 2) // half the health is gone, and half the cooldown
	project = edited(edited(project, "enemies/e.json", "100", "1000"), "towers/t.json", `4, "damage": 50`, `2, "damage": 9999`)
	reload(t, game, project)
	if r := runTo(t, game, 9); r.Outcome != preview.Won || r.Ticks < 179 || r.Ticks > 182 || r.DamageBy["t"] != 50+500 {
		t.Errorf("%+v", r)
	}
}

func TestAnAddedComponentStartsWorking(t *testing.T) {
	project := duel().Load(t)
	game := start(t, project)
	runTo(t, game, 1)
	reload(t, game, edited(project, "enemies/e.json", `"health"`, `"walker": {"speed": 1}, "health"`))
	if r := runTo(t, game, 9); r.Leaked != 1 || r.Ticks != 120 {
		t.Errorf("%+v", r)
	}
}

func TestBadContentLeavesTheGameRunning(t *testing.T) {
	project := duel().Load(t)
	game := start(t, project)
	if err := game.Reload(edited(project, "towers/t.json", "50", "-1")); err == nil || !strings.Contains(err.Error(), "towers/t.json:1:") {
		t.Errorf("got %v", err)
	}
	if r := runTo(t, game, 9); r.Outcome != preview.Won {
		t.Errorf("%+v", r)
	}
}

func TestAStageEditReplaysWhatThePlayerDid(t *testing.T) {
	project := edited(duel().Load(t), "enemies/e.json", "100", "1e6")
	game, picture := start(t, project), image.NewRGBA(image.Rect(0, 0, 680, 470))
	game.Draw(picture)
	runTo(t, game, 1)
	for _, key := range []string{"1", "Left", "Enter", "Left", "Enter", "Escape", "Enter", "S"} { // builds two, and sells one
		game.PressKey(key)
	}
	before := runTo(t, game, 2)
	reload(t, game, edited(project, "stages/s.json", `"gold": 30`, `"gold": 130`))
	if after := game.Result(); before.Gold != 17 || after.Gold != 117 || after.Ticks != 120 || after.DamageBy["t"] != 100 {
		t.Errorf("before %+v\nafter %+v", before, after)
	}
	game.Restart()
	if r := runTo(t, game, 2); r.Gold != 130 {
		t.Errorf("after a restart: %+v", r)
	}
}

func TestAnyStageDrawsAtAnySize(t *testing.T) {
	files := fixture.Battle()
	files["enemies/huge.json"] = `{"name": "\u0000 \n 漢字", "components": {"look": {"scale": 100}, "weapon": {"range": 1e9, "cooldown": 1, "damage": 1e15, "splash": 1e9}}}`
	files["stages/t.json"] = `{"size": [1024, 1], "paths": {"a": {"points": [[-1e6, -1e6], [1e6, 1e6]]}}, "placed": [{"entity": "huge", "at": [3, 0]}]}`
	files["stages/u.json"] = `{"extends": "t", "size": [1, 1], "placed": [{"entity": "huge", "at": [0.5, 0.5]}]}`
	project := files.Load(t)
	for _, stage := range []string{"s", "t", "u"} {
		game, err := preview.New(project, stage, preview.Options{})
		if err != nil {
			t.Fatal(err)
		}
		runTo(t, game, 1)
		for _, bounds := range []image.Rectangle{image.Rect(0, 0, 1, 1), image.Rect(5, 7, 40, 900), image.Rect(-9, -9, 1500, 30), image.Rect(0, 0, 400, 300)} {
			picture := image.NewRGBA(bounds)
			game.MovePointer(bounds.Size().Div(2))
			game.Draw(picture)
			for i := 3; i < len(picture.Pix); i += 4 {
				if picture.Pix[i] < 250 {
					t.Fatalf("stage %s at %v: pixel %d is not painted", stage, bounds, i/4)
				}
			}
		}
	}
}

func TestZoomingInMakesALargeStagePlayable(t *testing.T) {
	files := duel()
	files["stages/s.json"] = `{"size": [256, 256], "gold": 30, "buildSpots": [[200.5, 40.5], [201.5, 40.5]]}`
	game, picture := start(t, files.Load(t)), image.NewRGBA(image.Rect(0, 0, 680, 470))
	game.Draw(picture)
	// The field is 368 pixels high, and begins 36 down.
	const tile = 368 / 256.5
	spot := image.Pt(340+int(math.Round(72.5*tile)), 220-int(math.Round(87.5*tile)))
	game.MovePointer(spot)
	for range 15 {
		game.Zoom(1)
		game.Draw(picture)
	}
	game.Hold("t")
	for _, dx := range []int{0, 5, 41, 82} { // the same tile twice, the next one, and one that is no spot
		game.MovePointer(spot.Add(image.Pt(dx, 0)))
		game.Click()
		game.Hold("t")
	}
	if gold := game.Result().Gold; gold != 10 {
		t.Errorf("%d gold is left", gold)
	}
}
