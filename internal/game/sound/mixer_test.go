package sound

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/synth"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

// listen waits for what is being made, and reads as a device does.
func listen(b *Mixer, seconds float64) (left, right soundtest.Levels) {
	b.cache.making.Wait()
	frames := make([]byte, int(seconds*Rate)*FrameBytes)
	for part := range slices.Chunk(frames, 512*FrameBytes) {
		_, _ = b.Read(part)
	}
	return soundtest.Stereo(frames)
}

func heard(b *Mixer, seconds float64) soundtest.Levels {
	left, _ := listen(b, seconds)
	return left
}

func liveBoard() *Mixer {
	b := &Mixer{}
	listen(b, 0.01)
	return b
}

// expectPitch lets any fade end, and then listens. 0 is silence.
func expectPitch(t *testing.T, b *Mixer, want float64) {
	t.Helper()
	listen(b, 0.1)
	if levels := heard(b, 0.1); !soundtest.Near(levels.Pitch(Rate), want) || want == 0 && levels.Peak() > 0 {
		t.Errorf("heard %.1f Hz at %.2f, want %v Hz", levels.Pitch(Rate), levels.Peak(), want)
	}
}

func tone(hz int) string {
	return fmt.Sprintf(`{"wave": "sine", "pitch": %d, "length": 1, "hold": 1}`, hz)
}

func TestABoardKeepsOnlyItsMusicUntilItIsRead(t *testing.T) {
	b, p := &Mixer{}, fixture.Files{"sounds/a.json": tone(300)}.Load(t)
	b.Music(p, "a")
	allocations := testing.AllocsPerRun(10, func() {
		b.Play(p, "boom")
		b.Hear(p, sim.Event{Kind: sim.Died})
	})
	if allocations > 0 || len(b.voices)+len(b.cache.entries) > 0 {
		t.Errorf("%v allocations, %d voices, %d takes", allocations, len(b.voices), len(b.cache.entries))
	}
	listen(b, 0.01)
	expectPitch(t, b, 300)
}

func TestNamesMeanTheProjectsOwnSoundsFirst(t *testing.T) {
	p := fixture.Files{
		"sounds/boom.json": tone(300), "sounds/boom.wav": soundtest.Beep(400, 1), "sounds/coin.wav": soundtest.Beep(500, 1),
		"sounds/sub/low.json": `{"extends": "boom", "pitch": 150}`, "sounds/bad.json": `{"tune": "H2"}`, "sounds/bad.wav": "RIFF", "sounds/worse.json": "{",
	}.Load(t)
	for name, hz := range map[string]float64{"boom": 300, "boom.wav": 400, "coin": 500, "low": 150, "bad": 0, "bad.wav": 0, "worse": 0, "../x": 0, "none": 0, "": 0} {
		b := liveBoard()
		b.Play(p, name)
		expectPitch(t, b, hz)
		listen(b, 1)
		if len(b.voices) > 0 {
			t.Errorf("%q never ends", name)
		}
	}
}

func TestRecordingsKeepTheirPitchAndSidesWithoutClicks(t *testing.T) {
	for _, rate := range []int{8000, 48000, 96000} {
		// It stops near the top of a wave.
		wav := soundtest.Tone{Hz: []float64{100, 150}, Seconds: 0.5025, Rate: rate, Bits: 16}.WAV()
		b, p := liveBoard(), fixture.Files{"sounds/a.wav": string(wav)}.Load(t)
		b.Play(p, "a.wav")
		left, right := listen(b, 0.6)
		if l, r := left[:Rate/2].Pitch(Rate), right[:Rate/2].Pitch(Rate); !soundtest.Near(l, 100) || !soundtest.Near(r, 150) || left.Jump() > 0.01 {
			t.Errorf("at %d: %.1f and %.1f Hz, with a jump of %.3f", rate, l, r, left.Jump())
		}
		b.Music(p, "a.wav")
		if loop := heard(b, 2); loop.Jump() > 0.01 || loop[Rate*3/2:].Peak() < 0.15 {
			t.Errorf("at %d: the loop jumps by %.3f, and goes on at %.2f", rate, loop.Jump(), loop[Rate*3/2:].Peak())
		}
	}
}

func TestATuneLoopsOnTheBeatAndRingsAcrossTheSeam(t *testing.T) {
	b := liveBoard()
	b.Music(fixture.Files{"sounds/a.json": `{"wave": "sine", "tune": ". . . A2", "length": 0.6, "hold": 0.5}`}.Load(t), "a")
	levels := heard(b, 3)
	if second := levels[Rate : 2*Rate]; !slices.Equal(second, levels[2*Rate:]) || second[:Rate/10].Peak() < 0.05 || levels.Jump() > 0.005 {
		t.Errorf("the second time round begins at %.2f, and the largest jump is %.3f", second[:Rate/10].Peak(), levels.Jump())
	}
}

func TestMusicPlaysOnHoldsAndChanges(t *testing.T) {
	b, p := liveBoard(), fixture.Files{"sounds/a.json": `{"wave": "sine", "tempo": 60, "length": 0.5, "hold": 1, "tune": "A3 A4 - - - -"}`}.Load(t)
	b.Music(p, "a")
	expectPitch(t, b, 220)
	b.SetPaused(true)
	listen(b, 1)
	expectPitch(t, b, 0)
	b.SetPaused(false)
	expectPitch(t, b, 220)
	b.Music(p.With(map[string][]byte{"towers/new.json": []byte("{}")}), "a")
	expectPitch(t, b, 440)

	b.Music(p.With(map[string][]byte{"sounds/a.json": []byte(tone(100))}), "a")
	if change := heard(b, 0.1); change.Jump() > 0.015 {
		t.Errorf("the change clicks by %.3f", change.Jump())
	}
	expectPitch(t, b, 100)
	b.Music(p, "")
	expectPitch(t, b, 0)
	if len(b.voices) > 0 {
		t.Errorf("%d voices are left", len(b.voices))
	}
}

func TestMuteSilencesAllAndOnlyTheMusicComesBack(t *testing.T) {
	b, p := liveBoard(), fixture.Files{"sounds/a.json": tone(300), "sounds/b.json": tone(700)}.Load(t)
	b.Music(p, "a")
	b.Play(p, "b")
	listen(b, 0.1)
	b.SetMuted(true)
	b.Play(p, "b")
	b.Hear(p, sim.Event{Kind: sim.WaveBegan})
	expectPitch(t, b, 0)
	if !b.Muted() {
		t.Error("it says that it is not muted")
	}
	b.SetMuted(false)
	expectPitch(t, b, 300)
}

func TestPlayingALongSoundAgainStopsIt(t *testing.T) {
	b, p := liveBoard(), fixture.Files{"sounds/a.wav": soundtest.Beep(300, 6), "sounds/b.wav": soundtest.Beep(500, 6)}.Load(t)
	for _, step := range []struct {
		name string
		hz   float64
	}{{"a.wav", 300}, {"a.wav", 0}, {"a.wav", 300}, {"b.wav", 500}, {"", 0}} {
		b.Play(p, step.name)
		expectPitch(t, b, step.hz)
	}
	b.Hear(p, sim.Event{Kind: sim.Cued, Cue: &sim.Cue{Sound: "a.wav"}})
	b.Play(p, "b.wav")
	b.SetPaused(true) // which ends the game's, but not the one that was asked for
	expectPitch(t, b, 500)
}

func TestADeviceThatStopsLetsNothingPileUp(t *testing.T) {
	b := liveBoard()
	for i := range 200 {
		p := fixture.Files{"sounds/a.json": tone(100 + i), "sounds/b.json": "{}"}.Load(t)
		b.Music(p, "a")
		b.Play(p, "b")
	}
	b.cache.making.Wait()
	if len(b.voices) > 2*maxVoices {
		t.Errorf("%d voices wait", len(b.voices))
	}
	listen(b, 0.3)
	expectPitch(t, b, 299)
}

func TestWhatEventsSoundLike(t *testing.T) {
	own := &sim.Type{Sounds: sim.Sounds{Appear: "a", Fire: "f", Hurt: "h", Death: "d"}}
	plain, boss := &sim.Type{}, &sim.Type{Health: &sim.Health{Bar: sim.BossBar}}
	mortar := &sim.Type{Weapons: []sim.Weapon{{Delivery: sim.Delivery{Kind: sim.Mortar}}}}
	for want, events := range map[string][]sim.Event{
		"f":     {{Kind: sim.Fired, Type: own}, {Kind: sim.Beamed, Type: own}, {Kind: sim.Arced, Type: own}, {Kind: sim.Sprung, Type: own}},
		"a":     {{Kind: sim.Appeared, Type: own}, {Kind: sim.Built, Type: own}},
		"h":     {{Kind: sim.Hurt, Type: own}, {Kind: sim.Crit, Type: own}},
		"d":     {{Kind: sim.Died, Type: own}},
		"shoot": {{Kind: sim.Fired, Type: plain}},
		"thump": {{Kind: sim.Fired, Type: mortar}},
		"roar":  {{Kind: sim.Appeared, Type: boss}},
		"boom":  {{Kind: sim.Died, Type: boss}, {Kind: sim.Blasted, Type: own}},
		"leak":  {{Kind: sim.Leaked}, {Kind: sim.LivesChanged, Amount: -1}},
		"drum":  {{Kind: sim.Cued, Cue: &sim.Cue{Sound: "drum"}}},
		"": {
			{Kind: sim.Appeared, Type: plain}, {Kind: sim.Arced, Type: own, Amount: 1}, {Kind: sim.Burned, Type: own},
			{Kind: sim.Cued, Cue: &sim.Cue{Visual: "ring"}}, {Kind: sim.Paid, Amount: -5},
		},
	} {
		for _, e := range events {
			if got := cueOf(e).name; got != want {
				t.Errorf("%+v sounds like %q, want %q", e, got, want)
			}
		}
	}
	for kind := range sim.CardTaken + 1 {
		if name := cueOf(sim.Event{Kind: kind, Amount: 1}).name; name != "" && synth.Builtin(name) == nil {
			t.Errorf("there is no built-in %q", name)
		}
	}
}

func TestACrowdIsNoRoar(t *testing.T) {
	p, one, hundreds := fixture.Files{}.Load(t), liveBoard(), liveBoard()
	one.Hear(p, sim.Event{Kind: sim.Died})
	for range 500 {
		hundreds.Hear(p, sim.Event{Kind: sim.Died})
	}
	if levels := heard(one, 0.2); levels.Peak() < 0.05 || !slices.Equal(levels, heard(hundreds, 0.2)) {
		t.Error("500 deaths at once sound unlike one")
	}

	b := liveBoard()
	for range 120 {
		for kind := range sim.Died + 1 {
			b.Hear(p, sim.Event{Kind: kind})
		}
		if peak := heard(b, 1.0/60).Peak(); peak > 0.901 || len(b.voices) > crowdVoices+maxAlike {
			t.Fatalf("%d voices peak at %.2f", len(b.voices), peak)
		}
	}
	b.Hear(p, sim.Event{Kind: sim.WaveBegan})
	if b.playing(sourceOf(p, "horn")) != 1 {
		t.Error("the crowd drowned the horn")
	}
}

func TestLoudSoundsTogetherDoNotClip(t *testing.T) {
	b, p := liveBoard(), fixture.Files{"sounds/a.wav": soundtest.Beep(100, 1)}.Load(t)
	for range maxAlike {
		b.Play(p, "a.wav")
	}
	if levels := heard(b, 1.1); !soundtest.Near(levels.Peak(), 0.9) || levels.Jump() > 0.03 {
		t.Errorf("peak %.2f, jump %.3f", levels.Peak(), levels.Jump())
	}
}

func TestEditsDoNotFillTheMemory(t *testing.T) {
	b, p := liveBoard(), fixture.Files{}.Load(t)
	big := append([]byte(soundtest.Beep(440, 0.01)), make([]byte, 20<<20)...)
	for range 10 {
		b.Play(p.With(map[string][]byte{"sounds/a.wav": big}), "a.wav")
		listen(b, 0.02)
	}
	if len(b.cache.entries) != 6 || b.cache.bytes > maxCacheBytes {
		t.Errorf("%d takes hold %d bytes", len(b.cache.entries), b.cache.bytes)
	}
	b.Play(nil, "click")
	first := b.lastPlayed.entry
	listen(b, 0.2)
	b.Play(nil, "click")
	if b.lastPlayed.entry != first {
		t.Error("a sound was made twice")
	}
}

func TestABoardIsSharedBetweenThreads(t *testing.T) {
	b, p := liveBoard(), fixture.Files{"sounds/a.json": tone(300)}.Load(t)
	var users sync.WaitGroup
	for _, use := range []func(*content.Project, int){
		func(p *content.Project, i int) { b.Hear(p, sim.Event{Kind: sim.EventKind(i % 30)}) },
		func(p *content.Project, i int) { b.Music(p, []string{"coin", "pop", ""}[i%3]) },
		func(p *content.Project, _ int) { b.Play(p, "click") },
		func(_ *content.Project, i int) { b.SetMuted(i%50 == 0) },
		func(*content.Project, int) { _, _ = b.Read(make([]byte, 256*FrameBytes)) },
	} {
		users.Go(func() {
			for i := range 300 {
				use(p, i)
			}
		})
	}
	users.Wait()
	b.Music(p, "a")
	listen(b, 4)
	expectPitch(t, b, 300)
}
