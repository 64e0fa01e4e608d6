// Package inspect explains a running game in lines of plain words: one entity's
// state, numbers and hits, and the game's events. It has no widgets.
package inspect

import (
	"fmt"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Tone says how a line stands out.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Quiet
	Changed
	Good
	Bad
)

// A Line is one row of a list. Any of its parts may be empty.
type Line struct {
	Time, Label, Text, Tail string
	Tone                    Tone
	// Picture is the ref of the record whose thumbnail it has.
	Picture string
	Link    Link
}

// Clock writes the time of a tick, to a tenth of a second.
func Clock(tick int64) string {
	return fmt.Sprint(prose.Clock(float64(tick)/sim.TicksPerSecond), ".", tick*10/sim.TicksPerSecond%10)
}
