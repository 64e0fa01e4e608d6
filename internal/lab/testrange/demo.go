package testrange

import (
	"image"
	"time"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// demoTicks is how much of its stage a Demo plays.
const demoTicks = 9 * sim.TicksPerSecond

// A Demo plays the beginning of a stage over and over, with no player. The zero Demo shows nothing.
type Demo struct {
	// world is nil while there is nothing to show.
	world *sim.World
	lane  lane
	// tick goes on after the game's end, for its last effects.
	tick     int64
	tickDebt float64
}

// Show plays a stage from its start, or with nil none.
func (d *Demo) Show(program *sim.Program) {
	d.world, d.tick = nil, 0
	if program == nil {
		return
	}
	if d.lane.Exhibit == nil {
		d.lane.Exhibit = scene.NewExhibit(art.NewCache())
	}
	d.world = sim.NewWorld(program, 1)
	d.lane.Show(d.world)
}

// Advance plays the ticks that a stretch of real time is worth.
func (d *Demo) Advance(elapsed time.Duration) {
	if d.world == nil {
		return
	}
	for d.tickDebt += min(elapsed, mostLag).Seconds() * sim.TicksPerSecond; d.tickDebt >= 1; d.tickDebt-- {
		if d.tick >= demoTicks || d.tick > d.world.Tick+sim.TicksPerSecond {
			d.Show(d.world.Program)
		}
		if !d.world.Over() {
			d.world.Step()
		}
		d.lane.Tick()
		d.tick++
	}
}

// Draw paints the present moment.
func (d *Demo) Draw(dst *image.RGBA) {
	clear(dst.Pix)
	if d.world != nil {
		d.lane.painter.Paint(dst, d.lane.Draw(dst.Rect.Dx(), dst.Rect.Dy(), nil, "", 0))
	}
}
