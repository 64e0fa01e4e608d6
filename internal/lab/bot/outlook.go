package bot

import (
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An outlook is how an imagined game went.
type outlook struct {
	// loss counts the lives lost, and much more for a lost game. It is below 0 for lives gained.
	loss      float64
	won, lost bool
	// strain adds up the enemies' health, the more the further they had come. peak is the furthest that any came.
	strain, peak float64
	// gain is the gold that came at once, and finished says that the enemies were gone in the end.
	gain     int64
	finished bool
	// refused says that the game would not do the actions.
	refused bool
	// trail holds where those that did harm were, a few times a second.
	trail []sim.Vec
}

// sampleEvery is the ticks between two looks at the enemies.
const sampleEvery = 20

// A watcher fills in an outlook.
type watcher struct {
	*sim.World
	*outlook
	lives int64
	// trails holds where each enemy has been.
	trails map[ecs.ID][]sim.Vec
	// guarded is the health of what the player must protect, as a share, when it was last looked at.
	guarded float64
}

func (l *watcher) sample() {
	w := l.World
	var prize ecs.ID
	for _, id := range w.Vitals.IDs() {
		if w.Identities.Get(id).Protected {
			prize = id
		}
	}
	hurt := 0.0
	if prize != (ecs.ID{}) {
		share := w.Vitals.Get(prize).Now / w.Vitals.Get(prize).Max
		hurt, l.guarded = max(l.guarded-share, 0), share
		l.loss += times(hurt, float64(l.lives))
	}
	for _, id := range w.Vitals.IDs() {
		if !w.Identities.Get(id).Counted {
			continue
		}
		at, progress := *w.Positions.Get(id), sim.Progress(w, id)
		if prize != (ecs.ID{}) && !w.Routes.Has(id) {
			progress = max(1-2*at.Sub(*w.Positions.Get(prize)).Len()/w.Program.Stage.Size.Len(), 0)
			if hurt > 0 && progress > 0.8 {
				l.trail = append(l.trail, at)
			}
		}
		l.peak, l.strain = max(l.peak, progress), l.strain+times(w.Vitals.Get(id).Now+w.ShieldLeft(id), times(progress, progress))
		if w.Routes.Has(id) {
			l.trails[id] = append(l.trails[id], at)
		}
	}
}

// onLeak counts a leak for less if the enemy was nearly killed, so that a step towards stopping it shows.
func (l *watcher) onLeak(e sim.Event) {
	if e.Amount > 0 && l.Vitals.Has(e.Entity) {
		v := l.Vitals.Get(e.Entity)
		l.loss += times(e.Amount, v.Now/v.Max)
		for range int(min(e.Amount, 5)) {
			l.trail = append(l.trail, l.trails[e.Entity]...)
		}
	}
}

func (l *watcher) finish(last int64) {
	l.loss += float64(l.lives - l.Lives)
	stake := float64(l.lives + 20)
	switch {
	case l.Outcome == sim.Won:
		l.won, l.finished = true, true
	case l.Over(): // the later, the more may yet be done about it
		l.lost = true
		l.loss += times(stake, 2+float64(last-l.Tick)/(longestLook*sim.TicksPerSecond))
	}
}
