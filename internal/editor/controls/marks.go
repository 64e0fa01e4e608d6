// Package controls is the playtest controls without their widgets: what a game's
// timeline shows, how it starts, and how its towers are copied into the stage.
package controls

import (
	"fmt"
	"math"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Kind is a sort of mark on the timeline.
type Kind uint8

// The kinds of mark.
const (
	Wave Kind = iota
	Leak
	Build
	Card
	// Kinds is how many there are.
	Kinds
)

// A Mark stands for moments of one kind that lie too close to tell apart.
type Mark struct {
	Kind Kind
	// Tick is that of the first of them.
	Tick  int64
	Count int
	// first is its index in the journal.
	first int
}

func kindOf(event sim.EventKind) (kind Kind, marked bool) {
	switch event {
	case sim.WaveBegan:
		return Wave, true
	case sim.Leaked:
		return Leak, true
	case sim.Built, sim.Upgraded, sim.Sold, sim.Moved:
		return Build, true
	case sim.CardTaken:
		return Card, true
	default:
		return 0, false
	}
}

// Clock writes a tick as minutes and seconds.
func Clock(tick int64) string { return prose.Clock(float64(tick) / sim.TicksPerSecond) }

// describeMoment words a moment briefly.
func describeMoment(m *rewind.Moment, program *sim.Program) string {
	switch m.Kind {
	case sim.WaveBegan:
		return fmt.Sprintf("Wave %d began", int(m.Amount)+1)
	case sim.CardTaken:
		if card := int(m.Amount); card < len(program.Cards) {
			return "Took " + program.Cards[card].Name
		}
		return "Took a card" // one that was made after the moment on show
	case sim.Leaked:
		return fmt.Sprintf("%s leaked with %g health", m.Type.Name, math.Ceil(m.Health))
	case sim.Upgraded:
		return "Upgraded " + m.Type.Name
	case sim.Sold:
		return "Sold " + m.Type.Name
	case sim.Moved:
		return "Moved " + m.Type.Name
	default:
		return "Built " + m.Type.Name
	}
}
