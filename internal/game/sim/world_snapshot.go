package sim

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"unsafe"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A Snapshot is a world between two ticks. It never changes. Its pointers all
// lead into programs, which don't either.
type Snapshot struct {
	Program *Program
	Tick    int64

	totals    Totals
	waves     []WaveState
	damageBy  []float64
	picked    []int32
	offer     []CardID
	player    []float64
	waits     []wait
	queue     []trigger
	budget    budget
	hitSpecOf []*hitSpec
	err       error
	entities  *ecs.Snapshot
	trace     traceSnapshot
}

// cloneWaves shares the counts of the waves that have sent all, which no longer change.
func cloneWaves(waves []WaveState) []WaveState {
	waves = slices.Clone(waves)
	for i := range waves {
		if waves[i].unsent > 0 {
			waves[i].sent = slices.Clone(waves[i].sent)
		}
	}
	return waves
}

// Snapshot copies the state.
func (w *World) Snapshot() *Snapshot {
	w.Entities.Sweep()
	return &Snapshot{
		w.Program, w.Tick, w.Totals, cloneWaves(w.Waves), slices.Clone(w.DamageBy), slices.Clone(w.Picked), slices.Clone(w.Offer), slices.Clone(w.Player.row.values),
		slices.Clone(w.waits), slices.Clone(w.queue), w.budget, slices.Clone(w.hitSpecOf[:w.Entities.Slots()]), w.Err, w.Entities.Snapshot(), snapshotTrace(w),
	}
}

func sizeOf[T any](values []T) int {
	var value T
	return cap(values) * int(unsafe.Sizeof(value))
}

// Bytes returns the memory that the snapshot holds, but for its program.
func (s *Snapshot) Bytes() int {
	return int(unsafe.Sizeof(*s)) + sizeOf(s.waves) + sizeOf(s.damageBy) + sizeOf(s.picked) + sizeOf(s.waits) + sizeOf(s.queue) + sizeOf(s.hitSpecOf) + s.entities.Bytes() + s.trace.bytes
}

// World returns a new world in the snapshot's state.
func (s *Snapshot) World() *World {
	w := emptyWorld(&s.Program.Stage)
	w.Restore(s)
	return w
}

// TracedWorld is World for one that traces its rules.
func (s *Snapshot) TracedWorld() *World {
	w := emptyWorld(&s.Program.Stage)
	w.TraceRules()
	w.Restore(s)
	return w
}

// Restore puts the world in the state of a snapshot of the same game.
func (w *World) Restore(s *Snapshot) {
	if w.Program != s.Program {
		w.Program, w.Rows = s.Program, NewRows(s.Program)
	}
	w.Totals, w.Waves, w.Err = s.totals, cloneWaves(s.waves), nil
	w.DamageBy, w.Picked, w.Offer = append(w.DamageBy[:0], s.damageBy...), append(w.Picked[:0], s.picked...), append(w.Offer[:0], s.offer...)
	w.waits, w.queue = append(w.waits[:0], s.waits...), append(w.queue[:0], s.queue...)
	w.Entities.Restore(s.entities)
	w.rules.restore(s.trace)
	growSlots(w)
	copy(w.hitSpecOf, s.hitSpecOf)
	clear(w.rowOf)
	for slot := range w.heldAt {
		w.heldAt[slot] = -1
	}
	w.ended, w.nextDue, w.nextSpawn, w.events, w.budget = 0, 0, 0, w.events[:0], budget{}
	w.trapMarks.fresh, w.flow.fresh, w.auraHits.upToDate = false, false, false
	w.indexes[Player].discard()
	w.indexes[Enemy].discard()
	w.linkCache.fresh = false
	keepingLiveNumbers(w, s.player, func() { recomputeRows(w) })
	w.budget, w.Err = s.budget, s.err
}

// Hash sums up the whole state. Hashes compare only within one version.
func (w *World) Hash() string {
	sum := fnv.New64a()
	order := binary.LittleEndian
	err := errors.Join(binary.Write(sum, order, w.Totals), binary.Write(sum, order, w.DamageBy),
		binary.Write(sum, order, w.Picked), binary.Write(sum, order, w.Offer), w.Entities.Encode(sum))
	for _, wave := range w.Waves {
		err = errors.Join(err, binary.Write(sum, order, wave.Tally), binary.Write(sum, order, wave.Start), binary.Write(sum, order, wave.sent))
	}
	for _, wait := range w.waits {
		err = errors.Join(err, binary.Write(sum, order, wait.rule.id), binary.Write(sum, order, wait.pause))
	}
	if err != nil {
		panic("sim: the state must be plain data: " + err.Error())
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}
