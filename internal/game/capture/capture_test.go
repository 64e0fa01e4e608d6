package capture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"testing"

	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// editedGame has been played for 10 seconds. Its statue began to walk at 8, by an edit.
func editedGame(t *testing.T) *play.Session {
	project := fixture.Files{
		"enemies/statue.json": `{"components": {"look": {"tint": "#f0f"}, "walker": {"speed": 0}}}`,
		"stages/s.json":       `{"size": [16, 5], "paths": {"main": {"points": [[0, 2.5], [16, 2.5]]}}, "placed": [{"entity": "statue", "at": [4, 2.5]}]}`,
	}.Load(t)
	game, err := play.New(project, "s", play.Options{Rewind: true})
	must(t, err)
	for tick := range 600 {
		if tick == 480 {
			if game.History().Edited() {
				t.Error("it counts as edited before the edit")
			}
			must(t, game.Reload(project.With(map[string][]byte{"enemies/statue.json": []byte(`{"components": {"look": {"tint": "#f0f"}, "walker": {"speed": 2}}}`)})))
		}
		game.Step()
	}
	return game
}

func TestAGIFShowsWhatWasPlayedAndLeavesTheGameAlone(t *testing.T) {
	game := editedGame(t)
	hash := game.World().Hash()
	if from, to := Suggest(game.History()); from != 2 || to != 10 || !game.History().Edited() {
		t.Errorf("suggested %v to %v; edited: %v", from, to, game.History().Edited())
	}
	clip, err := NewClip(game.History(), 7.5, 10)
	must(t, err)
	world, step := clip.rerun()
	for world.Tick < 600 {
		step()
	}
	var shares []float64
	file, err := clip.GIF(t.Context(), func(share float64) { shares = append(shares, share) })
	must(t, err)
	if world.Hash() != hash || game.World().Hash() != hash || shares[len(shares)-1] != 1 {
		t.Errorf("the copy's hash is %v and the game's %v, want %v; progress %v", world.Hash(), game.World().Hash(), hash, shares)
	}

	read, err := gif.DecodeAll(bytes.NewReader(file))
	must(t, err)
	shown, length := image.NewRGBA(image.Rect(0, 0, width, height)), 0
	for i, frame := range read.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		length += read.Delay[i]
	}
	must(t, clip.play(t.Context(), sim.TicksPerSecond, func(last *image.RGBA, _ int, _ float64) {
		if mean, unlike := xtest.Difference(shown, last, last.Rect); mean > 2 || unlike > 0.001 {
			t.Errorf("the last frame is off by %v on average, and %v of it plainly", mean, unlike)
		}
	}))
	if length != 255 || len(read.Image) < 40 || len(file) > 300_000 {
		t.Errorf("%d frames last %d hundredths, in %d bytes", len(read.Image), length, len(file))
	}
}

func TestAGIFCanBeCancelledAtAnyStage(t *testing.T) {
	clip, err := NewClip(editedGame(t).History(), 9.8, 10)
	must(t, err)
	for _, at := range []float64{0, 0.5, 0.89} {
		ctx, cancel := context.WithCancel(t.Context())
		file, err := clip.GIF(ctx, func(share float64) {
			if share >= at {
				cancel()
			}
		})
		cancel()
		if file != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("at %v: %d bytes, %v", at, len(file), err)
		}
	}
}

func TestAStretchMustHaveBeenPlayed(t *testing.T) {
	game := editedGame(t)
	for range 900 {
		game.Step()
	}
	for _, c := range [][2]float64{{-1, 2}, {3, 3}, {4, 2}, {1, 99}, {math.NaN(), 2}} {
		if _, err := NewClip(game.History(), c[0], c[1]); err == nil {
			t.Errorf("%v was taken", c)
		}
	}
	for text, want := range map[string]float64{"7": 7, "7,5": 7.5, "1:12.5": 72.5, "soon": 0, "-1": 0, "": 0} {
		if got, err := ParseSeconds(" " + text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
}

func TestAStillDoesNotSayPaused(t *testing.T) {
	game := editedGame(t)
	running := Still(game, image.Pt(800, 400))
	game.SetPaused(true)
	if paused := Still(game, image.Pt(800, 400)); !bytes.Equal(paused.Pix, running.Pix) || !game.Paused() || paused.Rect.Dy() != 800 {
		t.Errorf("the stills differ, or the game goes on; size %v", paused.Rect)
	}
}
