package templatetest_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

const (
	siegeTicks  = 20 * 60 * sim.TicksPerSecond
	siegeStage  = "stages/siege.json"
	siegeGroups = `{"enemy": %q, "count": 100000, "interval": 0.3}`
)

// A siege is twenty minutes of the first stage of survivors, with every tower built and at least 150 enemies alive.
type siege struct {
	*workspace.Workspace
	replay sim.Replay
}

var longSiege = sync.OnceValue(func() siege {
	w, _ := workspace.OpenTemplate("survivors")
	groups := ""
	for _, r := range w.Project().Records(content.Enemies) {
		if health := r.Value().Get("components", "health"); !r.Trait() && health.Get("bar").Text() != "boss" && len(groups) < 400 {
			groups += fmt.Sprintf(siegeGroups+",", r.ID())
		}
	}
	text := fmt.Sprintf(`{"extends": %q, "lives": 1000000000, "gold": 20000, "shop": null, "waves": [{"wait": 0, "strength": 12, "groups": [%s]}]}`, sim.Stages(w.Project())[0], groups)
	_ = w.Do(edit.Command{Do: func(e *edit.Edit) error { e.Put(siegeStage, []byte(text)); return nil }})
	compiled, err := sim.Compile(w.Project(), "siege", nil)
	if err != nil {
		panic(err)
	}
	player := &survivorsPlayer{World: sim.NewWorld(compiled, 1)}
	for _, r := range w.Project().Records(content.Towers) {
		player.army = append(player.army, r.ID())
	}
	for player.Time() < 60 {
		player.tick()
	}
	return siege{w, sim.Replay{Setup: sim.Setup{Stage: "siege", Seed: 1}, Actions: player.done}}
})

func (s siege) play(b *testing.B, rewind bool, ticks int64) *play.Session {
	session, err := play.New(s.Project(), s.replay.Stage, play.Options{Setup: s.replay.Setup, Script: s.replay.Actions, Rewind: rewind, Headless: true})
	if err != nil {
		b.Fatal(err)
	}
	fewest := int64(1 << 62)
	for w := session.World(); w.Tick < ticks; session.Step() {
		if w.Time() > 30 {
			fewest = min(fewest, w.Spawned-w.Killed-w.Leaked)
		}
		if w.Over() || fewest < 150 {
			b.Fatalf("at %g s only %d enemies are alive; %v", w.Time(), fewest, w.Err)
		}
	}
	return session
}

// waits reports how long a person waits for the slowest of some cases, each the best of three runs.
func waits(b *testing.B, cases int, run func(i int)) {
	var slowest time.Duration
	for b.Loop() {
		for i := range cases {
			best := time.Hour
			for range 3 {
				began := time.Now()
				run(i)
				best = min(best, time.Since(began))
			}
			slowest = max(slowest, best)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(slowest.Microseconds())/1000, "slowest-ms")
}

func BenchmarkSeek(b *testing.B) {
	session, random := longSiege().play(b, true, siegeTicks), rand.New(rand.NewPCG(1, 0))
	painter, picture := new(soft.Painter), image.NewRGBA(image.Rect(0, 0, 960, 540))
	ticks := make([]int64, 40)
	for i := range ticks {
		ticks[i] = random.Int64N(siegeTicks/1920)*1920 + 1919 // the last before a keyframe, however far apart they are
	}
	waits(b, len(ticks), func(i int) {
		session.GoTo(ticks[i])
		painter.Paint(picture, session.Scene().Draw(960, 540))
	})
	b.ReportMetric(float64(session.History().Bytes())/(1<<20), "MiB")
	if from, _ := session.History().Span(); from > 0 || session.History().Bytes() > rewind.Budget {
		b.Error("the past did not fit")
	}
}

// From a changed number to its picture: the edit, the problems, the swap and a frame.
func BenchmarkLiveEdit(b *testing.B) {
	s := longSiege()
	session := s.play(b, true, 90*sim.TicksPerSecond)
	painter, picture, edits := new(soft.Painter), image.NewRGBA(image.Rect(0, 0, 960, 540)), 0
	towers := s.Project().Records(content.Towers)
	waits(b, len(towers), func(i int) {
		edits++
		world := session.World()
		err := s.Do(edit.Command{Do: func(e *edit.Edit) error {
			return e.Set(towers[i].File(), jsondoc.Pointer{"components", "buildable", "cost"}, fmt.Sprint(50+edits%20))
		}})
		s.Problems()
		if err != nil || session.Reload(s.Project()) != nil || session.World() != world {
			b.Fatal("the edit did not apply in place: ", err)
		}
		painter.Paint(picture, session.Scene().Draw(960, 540))
	})
}
