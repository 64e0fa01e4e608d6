package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const frame = time.Second / sim.TicksPerSecond

// everyVerb is a game in which each kind of action can be done.
func everyVerb() fixture.Files {
	return fixture.Files{
		"project.json": `{"format": 1, "player": {"pickupRange": 3, "xpCurve": {"first": 3, "add": 1}}}`,
		"objects/hero.json": `{"components": {"walker": {"speed": 4}, "steering": {"type": "player"},
			"weapon": {"trigger": "pointer", "range": 9, "cooldown": 0.2, "damage": 5, "delivery": {"type": "straight", "speed": 9}}}}`,
		"towers/t.json": `{"components": {"buildable": {"cost": 5}, "weapon": {"range": 3, "cooldown": 1, "damage": 5, "critChance": 0.5}}, "levels": {"2": {"cost": 1}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 10}, "walker": {"speed": 1}, "bounty": {"gold": 2, "xp": 1},
			"rules": {"tip": {"when": {"event": "click"}, "do": [{"effect": "gold", "amount": 1}]}}}}`,
		"cards/a.json": `{"modifiers": {"weapon.damage": {"add": 1}}}`, "cards/b.json": `{"modifiers": {"weapon.range": {"add": 1}}}`, "cards/c.json": `{}`,
		"stages/s.json": `{"size": [8, 5], "lives": 999, "gold": 50, "callWaves": true, "repeatFrom": 1, "paths": {"main": {"points": [[0, 2.5], [8, 2.5]]}},
			"placed": [{"entity": "hero", "at": [4, 4]}], "waves": [{"groups": [{"enemy": "e", "count": 5, "interval": 0.5}]}]}`,
	}
}

func begin(t *testing.T, project *content.Project, options Options) *Session {
	t.Helper()
	s, err := New(project, "s", options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// randomInput does one thing at random, as a person with a mouse and keys might.
func randomInput(s *Session, random *rand.Rand) {
	keys, scene := strings.Fields("W A S D Up Left 1 1 2 3 U V N Delete Escape Enter"), s.Scene()
	switch key := keys[random.IntN(len(keys))]; random.IntN(6) {
	case 0:
		scene.KeyDown(key)
		scene.PressKey(key)
	case 1:
		scene.KeyUp(key)
	case 2:
		scene.Press()
	case 3:
		scene.Release()
	default:
		scene.MovePointer(draw.Point{X: random.Float32() * 680, Y: 60 + random.Float32()*340})
	}
	scene.Draw(680, 470)
	s.Advance(time.Duration(random.IntN(40)) * time.Millisecond)
}

func TestAReplayOfWhatAPersonDidGivesTheSameGame(t *testing.T) {
	project, verbs := everyVerb().Load(t), map[sim.Verb]bool{}
	for seed := range uint64(4) {
		s, random := begin(t, project, Options{Setup: sim.Setup{Seed: int64(seed)}}), rand.New(rand.NewPCG(seed, 0))
		for range 6 {
			for range 500 {
				randomInput(s, random)
			}
			live := s.World()
			// Two edits of the stage, of which the second undoes the first.
			for _, text := range []string{strings.Replace(everyVerb()["stages/s.json"], "999", "998", 1), everyVerb()["stages/s.json"]} {
				if err := s.Reload(project.With(map[string][]byte{"stages/s.json": []byte(text)})); err != nil {
					t.Fatal(err)
				}
			}
			if again := s.World(); again == live || again.Hash() != live.Hash() || len(s.History().Skipped()) > 0 {
				t.Fatalf("seed %d, tick %d: the replay differs, and skipped %v", seed, live.Tick, s.History().Skipped())
			}
		}
		pointed := -1.0
		for _, action := range recording(t, s).Actions {
			verbs[action.Do] = true
			if action.Do != sim.Point && action.Do != sim.Aim {
				continue
			}
			if action.Time == pointed {
				t.Fatalf("two moves of the pointer at %g s", pointed)
			}
			pointed = action.Time
		}
	}
	if len(verbs) != 10 {
		t.Errorf("only %v were tried", verbs)
	}
}

func recording(t *testing.T, s *Session) sim.Replay {
	t.Helper()
	replay, err := s.History().Replay()
	if err != nil {
		t.Fatal(err)
	}
	return replay
}

// replayed plays a session's game again, with no scene and no clock.
func replayed(t *testing.T, s *Session) *sim.World {
	t.Helper()
	replay := recording(t, s)
	again, err := New(s.project, replay.Stage, Options{Setup: replay.Setup, Script: replay.Actions, Recorded: true, Headless: true})
	if err != nil {
		t.Fatal(err)
	}
	for again.World().Tick < s.World().Tick && !again.World().Over() {
		again.Step()
	}
	again.History().CatchUp()
	return again.World()
}

func TestSpeedFrameRateAndCosmeticsNeverChangeTheGame(t *testing.T) {
	project := everyVerb().Load(t)
	s, random := begin(t, project, Options{Rewind: true}), rand.New(rand.NewPCG(9, 0))
	for range 1200 {
		randomInput(s, random)
	}
	want, end := replayed(t, s).Hash(), s.World().Tick
	for range 6 {
		s.GoTo(random.Int64N(end))
		s.SetPaused(false)
		s.SetSpeed([]float64{0.25, 1, 16}[random.IntN(3)])
		s.Scene().ReleaseAll()
		for s.World().Tick < end-300 { // a frame at 16× must not run past the recording
			s.Scene().MovePointer(draw.Point{X: random.Float32() * 680, Y: random.Float32() * 470})
			s.Scene().Zoom(random.Float64() - 0.5)
			s.Scene().Draw(300+random.IntN(600), 470)
			s.Advance(time.Duration(random.IntN(250)) * time.Millisecond)
		}
		for s.World().Tick < end {
			s.Step()
		}
		s.History().CatchUp()
		if s.World().Hash() != want {
			t.Fatalf("at %g× it is another game", s.Speed())
		}
	}
}

func TestThePointerIsRecordedOnlyWhereItMatters(t *testing.T) {
	files := everyVerb()
	files["stages/s.json"] = `{"size": [40, 20], "placed": [{"entity": "e", "at": [39, 10], "components": {"walker": null}}]}`
	s := begin(t, files.Load(t), Options{})
	sweep := func(from, step float32) int {
		before := len(recording(t, s).Actions)
		for i := range 100 {
			s.Scene().Draw(680, 470)
			s.Scene().MovePointer(draw.Point{X: from + step*float32(i), Y: 228})
			s.Advance(frame)
		}
		return len(recording(t, s).Actions) - before
	}
	if far, near, trembling := sweep(20, 3), sweep(600, 0.6), sweep(650, 0.001); far != 0 || near < 20 || trembling > 2 {
		t.Errorf("%d actions far from the enemy, %d near it, and %d at rest", far, near, trembling)
	}
}

func TestAScriptIsLeftToPlayItsOwnGame(t *testing.T) {
	project := everyVerb().Load(t)
	script := []sim.Action{{Do: sim.Steer, To: sim.Vec{X: -0.1}}, {Do: sim.Aim, At: sim.Vec{X: 1, Y: 2.5}, Fire: true}}
	plain := begin(t, project, Options{Script: script, Headless: true})
	for plain.World().Tick < 1800 {
		if w := plain.World(); plain.Choosing() {
			pick := sim.Action{Time: w.Time(), Do: sim.Pick, Card: w.Program.Cards[w.Offer[1]].ID}
			script = append(script, pick)
			if plain.Do(pick) != nil {
				t.Fatal("the pick failed")
			}
		}
		plain.Step()
	}
	watched := begin(t, project, Options{Script: script})
	for i := 0; i < 2000 && watched.World().Tick < 1800; i++ {
		watched.Advance(frame)
	}
	if len(script) < 3 || watched.World().Hash() != plain.World().Hash() {
		t.Errorf("with %d actions, the watched game is another, at tick %d", len(script), watched.World().Tick)
	}
}

// A fakeSpeakers notes what would be heard.
type fakeSpeakers struct {
	events        int
	sounds        []string
	music         string
	paused, muted bool
}

func (t *fakeSpeakers) Hear(*content.Project, sim.Event)      { t.events++ }
func (t *fakeSpeakers) Play(_ *content.Project, name string)  { t.sounds = append(t.sounds, name) }
func (t *fakeSpeakers) Music(_ *content.Project, name string) { t.music = name }
func (t *fakeSpeakers) SetPaused(paused bool)                 { t.paused = paused }
func (t *fakeSpeakers) Muted() bool                           { return t.muted }
func (t *fakeSpeakers) SetMuted(muted bool)                   { t.muted = muted }

func TestABossSoundsTheAlarm(t *testing.T) {
	files, heard := everyVerb(), &fakeSpeakers{}
	files["enemies/boss.json"] = `{"extends": "e", "components": {"health": {"bar": "boss"}}}`
	files["stages/s.json"] = `{"size": [8, 5], "waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 1, "from": "edges"}, {"enemy": "boss", "count": 1, "from": "edges"}]}]}`
	begin(t, files.Load(t), Options{Speakers: heard}).Advance(3 * frame)
	if !slices.Equal(heard.sounds, []string{"alarm"}) {
		t.Errorf("heard %q", heard.sounds)
	}
}

func TestOnlyAGameInRealTimeIsHeard(t *testing.T) {
	files := everyVerb()
	stage := `{"size": [8, 5], "music": "march", "lives": %d, "paths": {"main": {"points": [[0, 0], [1, 0]]}}, "waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 5}]}]}`
	for lives, fanfare := range map[int]string{4: "defeat", 9: "victory"} {
		files["stages/s.json"] = fmt.Sprintf(stage, lives+1)
		heard := &fakeSpeakers{}
		s := begin(t, files.Load(t), Options{Speakers: heard})
		for range 90 {
			s.Step()
		}
		files["stages/s.json"] = fmt.Sprintf(stage, lives)
		if err := s.Reload(files.Load(t)); err != nil || heard.events > 0 || heard.music != "" {
			t.Fatalf("after steps and a replay: %+v, %v", heard, err)
		}
		for range 60 {
			s.Advance(frame)
		}
		s.SetPaused(true)
		if heard.events == 0 || heard.music != "march" || !heard.paused {
			t.Fatalf("after a second and a pause: %+v", heard)
		}
		s.Silence()
		if heard.music != "" || heard.paused {
			t.Fatalf("after Silence: %+v", heard)
		}
		s.SetPaused(false)
		for range 600 {
			s.Advance(frame)
		}
		s.Scene().PressKey("M")
		if !slices.Equal(heard.sounds, []string{fanfare}) || heard.music != "" || !heard.muted {
			t.Errorf("at the end: %+v", heard)
		}
	}
}
