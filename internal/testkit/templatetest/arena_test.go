package templatetest_test

import (
	"math"
	"testing"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const arenaPixels = 32

func startTemplate(t *testing.T, template, stage string, seed uint64) *sim.World {
	t.Helper()
	program, err := sim.Compile(openTemplate(t, template), stage, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sim.NewWorld(program, seed)
}

func playTicks(t *testing.T, w *sim.World, ticks int, actions ...sim.Action) {
	t.Helper()
	for _, action := range actions {
		if err := w.Do(action); err != nil {
			t.Fatal(err)
		}
	}
	for range ticks {
		w.Step()
	}
}

func TestArenaHasItsNumbers(t *testing.T) {
	w := startTemplate(t, "arena", "arena", 1)
	id := living(w, "player")[0]
	from := *w.Positions.Get(id)
	playTicks(t, w, 60, sim.Action{Do: sim.Steer, To: sim.Vec{X: 1}})
	travelled := w.Positions.Get(id).Sub(from).Len()
	playTicks(t, w, 61, sim.Action{Do: sim.Steer})
	player, chaser := w.Row(id), living(w, "chaser")[0]
	for _, c := range []struct {
		what      string
		got, want float64
	}{
		{"the player's pixels in a second", travelled * arenaPixels, 200},
		{"the player's radius", player.Radius() * arenaPixels, 16},
		{"the player's drawn radius", player.Get(player.Look.Scale) / 2 * arenaPixels, 16},
		{"the player's health", w.Vitals.Get(id).Max, 100},
		{"a chaser's radius", w.Row(chaser).Radius() * arenaPixels, 12},
		{"a chaser's drawn radius", w.Row(chaser).Get(w.Row(chaser).Look.Scale) / 2 * arenaPixels, 12},
		{"a chaser's health", w.Vitals.Get(chaser).Max, 30},
		{"a shot's radius", player.Get(player.Weapons[0].Radius) * arenaPixels, 4},
		{"a shot's damage", player.Get(player.Weapons[0].Damage), 10},
	} {
		if math.Abs(c.got-c.want) > 1e-6 {
			t.Errorf("%s: %g, want %g", c.what, c.got, c.want)
		}
	}
	if at := *w.Positions.Get(chaser); min(at.X, at.Y, 24-at.X, 14-at.Y) > 0.1 {
		t.Errorf("a chaser came from %v, which is no edge", at)
	}
}

func TestArenaWallsStopThePlayerAndShots(t *testing.T) {
	w := startTemplate(t, "arena", "arena", 1)
	id := living(w, "player")[0]
	playTicks(t, w, 60, sim.Action{Do: sim.Steer, To: sim.Vec{Y: -1}})
	if at := *w.Positions.Get(id); math.Abs(at.Y-3.5) > 0.02 {
		t.Errorf("the player walked to %v, and the wall ends at y = 3", at)
	}
	playTicks(t, w, 5, sim.Action{Do: sim.Aim, At: sim.Vec{X: 12}, Fire: true})
	if w.WeaponStates.Get(id)[0].Charge >= 1 || len(w.Shots.IDs()) > 0 {
		t.Errorf("%d shots are in flight", len(w.Shots.IDs()))
	}
}

func TestArenaIsLostStandingIdleAndWonByShooting(t *testing.T) {
	for seed := range uint64(4) {
		idle := startTemplate(t, "arena", "arena", seed)
		playTicks(t, idle, 3600)
		if idle.Outcome != sim.Lost || len(living(idle, "player")) > 0 {
			t.Errorf("seed %d, idle: outcome %d at %g s", seed, idle.Outcome, idle.Time())
		}
		w := startTemplate(t, "arena", "arena", seed)
		for id := living(w, "player")[0]; !w.Over(); {
			aim, least := sim.Action{Do: sim.Aim}, math.Inf(1)
			for _, chaser := range living(w, "chaser") {
				if at := *w.Positions.Get(chaser); at.Sub(*w.Positions.Get(id)).Len() < least {
					aim.At, aim.Fire, least = at, true, at.Sub(*w.Positions.Get(id)).Len()
				}
			}
			playTicks(t, w, 15, aim)
		}
		if w.Outcome != sim.Won || w.Time() != 60 || w.Killed < 40 {
			t.Errorf("seed %d, shooting: outcome %d at %g s, %d killed", seed, w.Outcome, w.Time(), w.Killed)
		}
	}
}

func TestWalkersWalkAndOneJumpsInSight(t *testing.T) {
	w := startTemplate(t, "walkers", "track", 1)
	playTicks(t, w, 61)
	fast, jumper := living(w, "fastguy")[0], living(w, "jumpguy")[0]
	born := w.Time()
	for id, want := range map[ecs.ID]float64{fast: 20, jumper: 5} {
		if got := w.Routes.Get(id).Distance * sim.TicksPerSecond; math.Abs(got-want) > 1e-6 {
			t.Errorf("%s walks %g tiles a second, want %g", w.Row(id).ID, got, want)
		}
	}
	var jumps []float64
	for aloft := false; w.Entities.Alive(jumper); w.Step() {
		_, now := w.Airborne(jumper)
		if now && !aloft {
			jumps = append(jumps, w.Time()-born)
		}
		if row := w.Row(jumper); w.Positions.Get(jumper).Y < row.Get(row.Jumper.Height)+row.Get(row.Look.Scale)/2 {
			t.Fatal("a jump would leave the top of the stage")
		}
		for _, id := range living(w, "fastguy") {
			if _, jumping := w.Airborne(id); jumping {
				t.Fatal("fastguy jumps")
			}
		}
		aloft = now
	}
	if len(jumps) < 5 {
		t.Fatalf("jumps at %v", jumps)
	}
	for i, at := range jumps {
		if math.Abs(at-3*float64(i+1)) > 0.04 {
			t.Errorf("jump %d at %g s", i+1, at)
		}
	}
	playTicks(t, w, 600)
	if w.Outcome != sim.Won {
		t.Errorf("outcome %d", w.Outcome)
	}
}
