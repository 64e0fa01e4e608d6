package rewind

import (
	"slices"
	"sort"
	"unsafe"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// closestKeyframes is the ticks between keyframes while the budget allows. A seek plays at most that many.
const closestKeyframes = 240

// widestKeyframes is as far as they are thinned out. Past that the oldest go, so that a seek stays quick.
const widestKeyframes = 8 * closestKeyframes

// A keyframe is the world at the start of a tick, and the first entry of the log that it has not had.
type keyframe struct {
	*sim.Snapshot
	next int
}

type keyframes struct {
	budget  int
	spacing int64
	frames  []keyframe
	// checkedCapacity is the capacity of the log and the journal when the budget was last checked.
	checkedCapacity int
}

// before returns the last keyframe at or before a tick, or failing that the first.
func (k *keyframes) before(tick int64) keyframe {
	return k.frames[max(sort.Search(len(k.frames), func(i int) bool { return k.frames[i].Tick > tick })-1, 0)]
}

func (h *History) addKeyframe() {
	h.frames = append(h.frames, keyframe{h.world.Snapshot(), h.next})
	h.enforceBudget()
}

// programBytes is a generous guess at what a program keeps alive beyond its neighbours:
// its own tables and its project's, and the records that an edit made anew.
func programBytes(p *sim.Program) int {
	return 64<<10 + 400*len(p.Project.Records()) + len(p.Stage.Tiles) + 64*(len(p.Types)+len(p.Stage.Placed))
}

// Bytes returns the memory that the past takes.
func (h *History) Bytes() int {
	total := cap(h.log)*int(unsafe.Sizeof(entry{})) + cap(h.moments)*int(unsafe.Sizeof(Moment{})) + h.swaps()*programBytes(h.present)
	total += cap(h.details)*int(unsafe.Sizeof(Detail{})) + len(h.details)*sim.CauseBytes
	for _, f := range h.frames {
		total += f.Bytes()
	}
	return total
}

func (h *History) capacity() int { return cap(h.log) + cap(h.moments) + cap(h.details) }

func (h *History) swaps() (count int) {
	for i := range h.log {
		if h.log[i].program != nil {
			count++
		}
	}
	return count
}

// enforceBudget keeps to the budget: first with fewer keyframes, and then with a shorter past.
func (h *History) enforceBudget() {
	if h.budget == 0 { // the swap has been made, and nothing will play it again
		h.dropEntries(entry.isSwap)
		return
	}
	defer func() { h.checkedCapacity = h.capacity() }()
	for h.Bytes() > h.budget {
		editsWeighMost := h.swaps()*programBytes(h.present) > h.budget/2
		if h.spacing < widestKeyframes && !editsWeighMost && len(h.frames) > 1 {
			h.spacing *= 2
			first := h.frames[0].Tick
			h.frames = slices.DeleteFunc(h.frames, func(f keyframe) bool { return f.Tick%h.spacing != 0 && f.Tick != first })
		} else if !h.shorten() {
			return
		}
	}
}

// shorten forgets the oldest quarter of the past, and reports whether there was any to forget.
func (h *History) shorten() bool {
	if len(h.frames) == 1 {
		if f := h.frames[0]; f.Tick == h.world.Tick && f.next == h.next {
			return h.forgetActions()
		}
		h.frames = append(h.frames, keyframe{h.world.Snapshot(), h.next})
	}
	h.frames = slices.Delete(h.frames, 0, max(len(h.frames)/4, 1))
	h.dropEntries(entry.isSwap)
	h.moments = slices.Clone(slices.DeleteFunc(h.moments, func(m Moment) bool { return m.Tick < h.frames[0].Tick }))
	h.details = slices.Clone(slices.DeleteFunc(h.details, func(d Detail) bool { return d.Tick < h.frames[0].Tick }))
	if cap(h.log)*int(unsafe.Sizeof(entry{})) > h.budget/2 {
		h.forgetActions()
	}
	return true
}

// forgetActions is the last resort: without them there is no replay, and no playing an edit from the start.
func (h *History) forgetActions() bool {
	before := len(h.log)
	h.dropEntries(func(entry) bool { return true })
	h.log, h.truncated = slices.Clone(h.log), h.truncated || len(h.log) < before
	return len(h.log) < before
}

// dropEntries takes some of the entries that lie before all keyframes out of the log.
func (h *History) dropEntries(drop func(entry) bool) {
	end := h.next
	if len(h.frames) > 0 {
		end = h.frames[0].next
	}
	kept := len(slices.DeleteFunc(h.log[:end], drop))
	h.log = slices.Delete(h.log, kept, end)
	h.next, h.headNext = h.next-(end-kept), h.headNext-(end-kept)
	for i := range h.frames {
		h.frames[i].next -= end - kept
	}
	for i := range h.moments {
		h.moments[i].entry -= end - kept
	}
	for i := range h.details {
		h.details[i].entry -= end - kept
	}
}

// A Rerun starts a copy of a game, at or before the tick that it was asked for. Each step
// plays one tick as it went, edits included. It may be called often, and from any goroutine.
type Rerun func() (world *sim.World, step func())

// Rerun returns what plays the past again from a tick, and leaves the game alone. It needs a Budget.
func (h *History) Rerun(tick int64) Rerun {
	frame := h.before(tick)
	log := slices.Clone(h.log[frame.next:max(h.headNext, frame.next)])
	return func() (*sim.World, func()) {
		scratch, world := &History{log: slices.Clone(log)}, frame.World()
		return world, func() {
			scratch.apply(world, &scratch.next, len(scratch.log))
			world.Step()
		}
	}
}

// Edited reports whether a part of the past was played under other content than the present. It needs a Budget.
func (h *History) Edited() bool {
	other := func(p *sim.Program) bool { return p != nil && p.Project != h.present.Project }
	return other(h.frames[0].Program) || slices.ContainsFunc(h.log, func(e entry) bool { return other(e.program) })
}
