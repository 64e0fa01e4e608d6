// Package rewind is one game and its past: a log of all that was done to it,
// and keyframes from which any tick can be played again.
package rewind

import (
	"cmp"
	"errors"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An entry is an action, or else a swap of the content.
type entry struct {
	tick    int64
	action  sim.Action
	program *sim.Program
	// skipped is why the action could not be done, the last time that its tick was played.
	skipped error
}

func (e entry) isSwap() bool { return e.program != nil }

// A History is not safe for concurrent use.
type History struct {
	setup sim.Setup
	world *sim.World
	// present is the newest content, and first what the game began with.
	present *sim.Program
	first   *content.Project

	// log is in the order of doing. next is the first entry that the world has not had.
	log  []entry
	next int
	// scripted says that the actions still to come were given at the start, so a player's own actions don't cancel them.
	scripted bool
	traced   bool
	// head is the furthest tick that has been played, and headNext what next was there.
	head     int64
	headNext int
	// reached is the tick that the player has got to. Other content may end the
	// game sooner, and the next edit must still come back here.
	reached int64

	keyframes
	journal
	// order is that of the journal's latest.
	order int64
	// truncated says that the oldest actions have gone.
	truncated bool
}

// Options say what a history keeps.
type Options struct {
	// Budget is the most bytes for the past. At 0 there is no rewinding, and no journal.
	Budget int
	// Scripted is for actions that go on whatever else is done. Else they are a
	// recording, which ends where the player takes over.
	Scripted bool
	// Traced has the game count what its rules do.
	Traced bool
}

// Budget is what the editor gives a game's past.
const Budget = 96 << 20

// New starts a game, in which the actions are done as their ticks come. Its errors are those of sim.Compile.
func New(project *content.Project, setup sim.Setup, actions []sim.Action, options Options) (*History, error) {
	program, err := sim.Compile(project, setup.Stage, nil, sim.Extras(actions)...)
	if err != nil {
		return nil, err
	}
	setup.Stage = program.ID
	h := &History{setup: setup, present: program, first: project, scripted: options.Scripted, traced: options.Traced, keyframes: keyframes{budget: options.Budget}}
	for _, action := range actions {
		h.log = append(h.log, entry{tick: sim.TickAt(action.Time), action: action})
	}
	slices.SortStableFunc(h.log, func(a, b entry) int { return cmp.Compare(a.action.Time, b.action.Time) })
	h.begin(program)
	return h, nil
}

// begin sets the world up under a program, with all of the log still to come.
func (h *History) begin(program *sim.Program) {
	h.world, h.next, h.head, h.headNext = sim.Begin(program, h.setup), 0, 0, 0
	h.keyframes, h.journal = keyframes{budget: h.budget, spacing: closestKeyframes}, journal{}
	if h.traced {
		h.world.TraceRules()
	}
	if h.budget > 0 {
		h.world.Listen(h.record, journalKinds...)
		if h.traced {
			h.world.ListenToCauses(h.recordDetail)
		}
		h.addKeyframe()
	}
}

// World returns the game as it stands. Reload may replace it.
func (h *History) World() *sim.World { return h.world }

// Setup returns how the game began.
func (h *History) Setup() sim.Setup { return h.setup }

// Project returns the newest content that the game could take.
func (h *History) Project() *content.Project { return h.present.Project }

// First returns the content that the game began with, before any edit, or that KeepAsFirst last took.
func (h *History) First() *content.Project { return h.first }

// KeepAsFirst makes the present content the one that later edits are compared with.
func (h *History) KeepAsFirst() { h.first = h.present.Project }

// Span returns the first and the last tick that GoTo can reach.
func (h *History) Span() (from, to int64) {
	if len(h.frames) == 0 {
		return h.head, h.head
	}
	return h.frames[0].Tick, h.head
}

// Replaying reports whether recorded play lies ahead. A caller then holds back
// idle input, since any action of the player's ends the recording.
func (h *History) Replaying() bool {
	return h.world.Tick < h.head || !h.scripted && h.next < len(h.log)
}

// Choosing reports whether an offer waits for the player: one that has no pick in the log, and was not passed over before.
func (h *History) Choosing() bool {
	w := h.world
	if len(w.Offer) == 0 || w.Over() || w.Tick < h.head {
		return false
	}
	for _, e := range h.log[h.next:] {
		if e.tick > w.Tick {
			break
		}
		if e.action.Do == sim.Pick {
			return false
		}
	}
	return true
}

// apply gives a world the entries that are due, from *next on, up to an end.
func (h *History) apply(w *sim.World, next *int, end int) {
	for ; *next < end && h.log[*next].tick <= w.Tick; *next++ {
		if e := &h.log[*next]; e.program != nil {
			w.Swap(e.program)
		} else {
			e.skipped = w.Do(e.action)
		}
	}
}

// CatchUp does what is due at this tick, as Step would begin by doing. The journal already has all up to the head.
func (h *History) CatchUp() {
	h.muted = true
	h.apply(h.world, &h.next, h.headNext)
	h.muted = h.world.Tick < h.head
	if !h.muted {
		h.apply(h.world, &h.next, len(h.log))
		h.headNext = h.next
	}
}

// Step plays one tick. From the past it plays the recorded actions again, but
// with the present content. It takes the first card of an offer that gets no pick.
func (h *History) Step() {
	if h.world.Over() {
		return
	}
	h.resume()
	if !h.world.Over() { // the present content may have ended it sooner
		h.tick()
		h.reached = h.world.Tick
	}
}

func (h *History) tick() {
	h.CatchUp()
	h.world.Step()
	if h.world.Tick > h.head {
		h.head, h.headNext = h.world.Tick, h.next
		if h.budget > 0 && h.head%h.spacing == 0 {
			h.addKeyframe()
		} else if room := h.capacity(); h.budget > 0 && room != h.checkedCapacity {
			h.enforceBudget()
		}
	}
}

// resume puts a game that has been rewound past an edit onto the present content.
func (h *History) resume() {
	if h.world.Program != h.present {
		h.switchToPresent()
	}
}

// switchToPresent moves the world onto the present content, in place if it can.
func (h *History) switchToPresent() {
	if w := h.world; w.CanSwap(h.present) && (w.Tick >= h.reached || !w.Over()) && w.Err == nil || h.truncated && w.CanSwap(h.present) {
		h.branch(true)
		h.insert(entry{tick: w.Tick, program: h.present})
		w.Swap(h.present)
		h.enforceBudget()
		return
	}
	if h.truncated { // the start is gone, so all that is left is a new game
		h.log, h.reached, h.truncated = nil, 0, false
	}
	acted := h.next > 0 && h.log[h.next-1].tick == h.reached && h.log[h.next-1].program == nil
	h.log = slices.DeleteFunc(h.log, entry.isSwap)
	for h.begin(h.present); h.world.Tick < h.reached && !h.world.Over(); {
		h.tick()
	}
	if acted {
		h.CatchUp()
	}
}

func (h *History) insert(e entry) {
	h.log = slices.Insert(h.log, h.next, e)
	h.next++
	h.headNext = h.next
}

// branch makes this moment the head. Of what was to come, it keeps the actions or nothing.
func (h *History) branch(keepActions bool) {
	rest := slices.DeleteFunc(h.log[h.next:], func(e entry) bool { return e.program != nil || !keepActions })
	h.log = h.log[:h.next+len(rest)]
	if now := h.world.Tick; now < h.head || h.next < h.headNext {
		h.frames = slices.DeleteFunc(h.frames, func(f keyframe) bool { return f.Tick > now || f.next > h.next })
		h.moments = slices.DeleteFunc(h.moments, func(m Moment) bool { return m.Tick > now || m.Tick == now && m.entry >= h.next })
		h.details = slices.DeleteFunc(h.details, func(d Detail) bool { return d.Tick > now || d.Tick == now && d.entry >= h.next })
	}
	h.head, h.headNext, h.muted = h.world.Tick, h.next, false
}

// Reload moves the game onto edited content. An edit that can't apply in place
// plays the actions again up to the same moment. On an error, the game goes on as it was.
// extras are as for sim.Compile.
func (h *History) Reload(project *content.Project, extras ...string) error {
	program, err := sim.Compile(project, h.setup.Stage, h.present, extras...)
	if err != nil {
		return err
	}
	h.present = program
	h.switchToPresent()
	return nil
}

// Do does a player's action now, or says why it can't be done. In the past, it begins a new future.
func (h *History) Do(action sim.Action) error {
	h.resume()
	if _, known := h.present.TypeOf(action.Entity); action.Do == sim.Spawn && !known {
		if err := h.Reload(h.present.Project, action.Entity); err != nil {
			return err
		}
	}
	if h.scripted || !h.Replaying() {
		h.CatchUp()
	}
	// Until it is known to work, what it causes is kept apart from the future that it may replace.
	action.Time = h.world.Time()
	past := h.journal
	h.journal = journal{}
	err := h.world.Do(action)
	caused := h.journal
	h.journal = past
	if err != nil {
		return err
	}
	h.branch(h.scripted)
	h.moments, h.details = append(h.moments, caused.moments...), append(h.details, caused.details...)
	h.insert(entry{tick: h.world.Tick, action: action})
	h.reached = h.world.Tick
	return nil
}

// GoTo shows the game as it was at a tick, held within Span: before the actions
// of that tick, but at the head with all that has been done there.
func (h *History) GoTo(tick int64) {
	from, to := h.Span()
	tick = min(max(tick, from), to)
	if len(h.frames) == 0 {
		return
	}
	h.world.Unwatch()
	if frame := h.before(tick); tick <= h.world.Tick || frame.Tick > h.world.Tick {
		h.world.Restore(frame.Snapshot)
		h.next = frame.next
	}
	h.muted = true
	for h.world.Tick < tick && !h.world.Over() {
		h.apply(h.world, &h.next, h.headNext)
		h.world.Step()
	}
	if tick == h.head {
		h.apply(h.world, &h.next, h.headNext)
	}
	h.muted, h.reached = tick < h.head, tick
}

// Skipped returns the actions so far that could not be done.
func (h *History) Skipped() []sim.Skip {
	var skips []sim.Skip
	for _, e := range h.log[:h.next] {
		if e.skipped != nil {
			skips = append(skips, sim.Skip{Action: e.action, Reason: e.skipped})
		}
	}
	return skips
}

// ErrTooLong is Replay's error for a game whose oldest actions no longer fit in the budget.
var ErrTooLong = errors.New("this game is so long that its beginning has been forgotten")

// Replay returns the whole game as a recording. It holds actions, but no edits of the content.
func (h *History) Replay() (sim.Replay, error) {
	if h.truncated {
		return sim.Replay{}, ErrTooLong
	}
	r := sim.Replay{Started: true, Setup: h.setup, Until: float64(h.head) / sim.TicksPerSecond}
	for i, e := range h.log {
		if e.program == nil && (i < h.headNext || !h.scripted) {
			r.Actions, r.Until = append(r.Actions, e.action), max(r.Until, float64(e.tick)/sim.TicksPerSecond)
		}
	}
	return r, nil
}
