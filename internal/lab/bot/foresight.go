package bot

import (
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// How long the bot plays ahead: until the enemies that are coming now are gone, within these seconds.
const shortestLook, longestLook = 12, 60

// foresight is the bot's means to play ahead.
type foresight struct {
	// scratch is the world in which it does.
	scratch *sim.World
	// began is the effort that scratch had made before the present game.
	began int64
	// allowance is the work that it may still spend, of all that it has earned. It grows with the game's own,
	// and not with the clock, so that the bot plays alike on every machine.
	allowance, earned float64
}

// canCheck reports whether it may play ahead to check a choice. A tenth of its allowance is kept for rescues.
func (b *Bot) canCheck() bool { return b.playsAhead && b.allowance > b.earned/10 }

// workOf returns what a tick of a game costs, in ticks of one entity. Orbs cost next to nothing.
func workOf(w *sim.World) float64 { return float64(w.Entities.Len()-len(w.Orbs.IDs())) + 6 }

// imagine returns the game as a snapshot has it, but with other luck: the bot must not see the rolls to come.
func (b *Bot) imagine(from *sim.Snapshot, luck uint64) *sim.World {
	if b.scratch == nil {
		b.scratch = from.World()
		b.scratch.Rig.NoOffers = true
	} else {
		b.scratch.Restore(from)
	}
	b.began = sim.Effort(b.scratch)
	b.scratch.Listen(nil)
	sim.Reseed(b.scratch, luck)
	return b.scratch
}

// A future is the games that may follow one moment. All have the same luck, so that they differ only by what the bot does.
type future struct {
	*Bot
	from *sim.Snapshot
	luck uint64
	// until is the tick to which the first was played, and so all others at least.
	until int64
}

func (b *Bot) future(w *sim.World) *future {
	return &future{Bot: b, from: w.Snapshot(), luck: b.rng.Uint64(), until: w.Tick + shortestLook*sim.TicksPerSecond}
}

// after plays ahead, and makes a purchase as soon as there is the gold.
func (f *future) after(p purchase) (o outlook) {
	w := f.imagine(f.from, f.luck)
	look := watcher{World: w, outlook: &o, lives: w.Lives, trails: map[ecs.ID][]sim.Vec{}}
	w.Listen(look.onLeak, sim.Leaked)
	hands, gold, last := f.handsIn(w), w.Gold-p.cost, w.Tick+longestLook*sim.TicksPerSecond
	wave := -1
	for pending := p.actions; f.going(w) && w.Tick < last && (w.Tick < f.until || !o.finished); f.step(w, hands) {
		if len(pending) > 0 && w.Gold >= p.cost {
			for _, action := range pending {
				o.refused = o.refused || w.Do(action) != nil
			}
			pending, o.gain = nil, w.Gold-gold
		}
		if o.refused {
			return o
		}
		if w.Tick%sampleEvery == 0 {
			if wave < 0 {
				wave = comingWave(w)
			}
			look.sample()
			o.finished = wave < len(w.Waves) && w.Waves[wave].Ended && (wave == 0 || w.Waves[wave-1].Ended)
		}
	}
	f.until = max(f.until, min(w.Tick, f.from.Tick+longestLook*sim.TicksPerSecond))
	look.finish(last)
	return o
}

// handsIn returns the bot's hands, for an imagined game.
func (b *Bot) handsIn(w *sim.World) *hands {
	h := b.hands
	h.busy = true // a purchase may give them something to aim
	h.do = func(action sim.Action) bool { return w.Do(action) == nil }
	return &h
}

// mostEffort bounds one imagined game, whatever the content does. A usual one takes a fiftieth of that.
const mostEffort = 10_000_000

// going reports whether an imagined game goes on. One that is too heavy is cut short, and the bot then plays ahead no more for a while.
func (b *Bot) going(w *sim.World) bool {
	if sim.Effort(w)-b.began > mostEffort {
		b.allowance = min(b.allowance, 0) - mostEffort
		return false
	}
	return !w.Over()
}

// step plays a tick of an imagined game.
func (b *Bot) step(w *sim.World, h *hands) {
	if h.busy && w.Tick%b.steerEvery == 0 {
		h.play(w, false)
	}
	b.allowance -= workOf(w)
	w.Step()
}

// comingWave returns the index of the latest wave that is under way or about to be, or else of the next.
func comingWave(w *sim.World) int {
	wave := w.LatestWave()
	if wave > 0 && !w.Waves[wave-1].Ended && (wave == len(w.Waves) || w.Waves[wave].Start > w.Time()+1) {
		return wave - 1
	}
	return wave
}
