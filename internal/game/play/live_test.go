package play_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func twoStages() fixture.Files {
	const stage = `{"size": [8, 5], "goal": {"type": "survive", "seconds": 99}}`
	return fixture.Files{"towers/post.json": `{"components": {"buildable": {"cost": 0}}}`, "stages/a.json": stage, "stages/b.json": stage}
}

func TestACampaignKeepsTheLastGoodContentAndSaysWhy(t *testing.T) {
	good := twoStages().Load(t)
	c, err := play.NewCampaign(good, play.CampaignOptions{Stage: "a"})
	if err != nil {
		t.Fatal(err)
	}
	world := c.Session().World()
	for _, edit := range []struct {
		file string
		text []byte
		want string
	}{
		{"stages/a.json", []byte(`{"size": [8`), "stages/a.json:1:"},
		{"towers/post.json", []byte{}, "towers/post.json:1:"},
		{"project.json", nil, "project.json:1:"},
		{"towers/post.json", []byte(`{"name": "Mended"}`), ""},
		{"stages/a.json", nil, `there is no stage "a"`},
	} {
		tick := world.Tick
		c.Reload(good.With(map[string][]byte{edit.file: edit.text}))
		c.Advance(time.Second / 10)
		c.Draw(640, 400)
		if got := c.Banner().Text; !strings.Contains(got, edit.want) || (got == "") != (edit.want == "") || c.Session().World() != world || world.Tick == tick {
			t.Errorf("%s as %q: the banner says %q at tick %d", edit.file, edit.text, got, world.Tick)
		}
	}
	if _, edited, _ := c.Replay(); !edited {
		t.Error("the replay is not known to lack an edit")
	}
	c.Start("b")
	if c.Banner().Title != "" || len(c.Listings()) != 1 {
		t.Errorf("on another stage the banner is %v, with %d stages", c.Banner(), len(c.Listings()))
	}
}

func TestAWatchedReplayPausesAtItsEndAndIsForOneStage(t *testing.T) {
	options := play.CampaignOptions{Stage: "a", Until: 0.2}
	options.Recorded, options.Script = true, []sim.Action{{Do: sim.Build, Entity: "post", At: sim.Vec{X: 1.5, Y: 1.5}}}
	c, err := play.NewCampaign(twoStages().Load(t), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct{ ticks, actions int }{{12, 1}, {30, 0}} {
		for range 30 {
			c.Advance(time.Second/60 + 1)
		}
		if replay, _, _ := c.Replay(); c.Session().World().Tick != int64(want.ticks) || len(replay.Actions) != want.actions {
			t.Errorf("at tick %d with %v, want %v", c.Session().World().Tick, replay.Actions, want)
		}
		c.Start("b")
	}
}

func TestABadReplayIsExplained(t *testing.T) {
	project, path := twoStages().Load(t), filepath.Join(t.TempDir(), "r.json")
	expect := func(path, want string) {
		if _, err := play.ReadReplay(project, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expect(path, "can't read")
	expect(filepath.Dir(path), "not a plain file")
	for text, want := range map[string]string{
		"":                           "r.json:1:1",
		`{"name": "A tower"}`:        "r.json is not a replay",
		`[{"time": 1, "do": "fly"}]`: "r.json:1:",
		`[{"time": 0, "do": "start", "stage": "moon"}]`: `r.json can't be played in this project: there is no stage "moon"`,
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(path, want)
	}
}
