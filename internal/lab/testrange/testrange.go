// Package testrange plays the scene of a measured record as an animation, over and over.
package testrange

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Loop plays a result's scene over and over. The zero Loop shows nothing.
type Loop struct {
	Paused bool
	// Halts, which may be nil, is asked after each tick of Advance whether to pause.
	Halts func(*sim.World) bool

	result *measure.Result
	runs   []*measure.Game
	// passes ends with the one on show.
	passes []pass
	// lanes outlive the runs, since they keep bitmaps.
	lanes []*lane
	art   *art.Cache
	tick  int64
	// tickDebt is the part of a tick by which the clock is ahead of the scene.
	tickDebt float64
}

type lane struct {
	*scene.Exhibit
	painter soft.Painter
}

const (
	// prerollTicks is how many ticks of effects are played again before the moment on show.
	prerollTicks = 30
	// A frame may fall mostLag behind, and work for mostPlay, before the scene slows down instead.
	mostLag, mostPlay = 250 * time.Millisecond, 15 * time.Millisecond
)

// Show plays another result, or with nil none. With sameMoment it shows the same fight again as far as it had come.
func (l *Loop) Show(result *measure.Result, sameMoment bool) {
	until, first := l.tick, pass{}
	if sameMoment && len(l.passes) > 0 { // a save or an edit must not take back a rule that has just been run by hand
		first.forced = l.passes[len(l.passes)-1].forced
	}
	l.result, l.passes = result, []pass{first}
	l.restart()
	if sameMoment && result != nil {
		l.seek(until, 2*mostPlay)
	}
}

const endless = time.Duration(math.MaxInt64)

// seek plays on to a tick, or for as long as it may take.
func (l *Loop) seek(until int64, patience time.Duration) {
	for began := time.Now(); l.tick < until-prerollTicks && !l.over() && time.Since(began) < patience; l.tick++ {
		l.force()
		for _, r := range l.runs {
			r.World.Unwatch()
			if !r.Over() {
				r.Step()
			}
		}
	}
	l.watch()
	for range min(until-l.tick, prerollTicks) {
		l.step()
	}
}

func (l *Loop) restart() {
	l.runs, l.tick = nil, 0
	if l.result != nil {
		for _, t := range l.result.Scenes {
			l.runs = append(l.runs, t.BeginTraced(1, l.passes[len(l.passes)-1].counts))
		}
	}
	l.watch()
}

func (l *Loop) watch() {
	for i, r := range l.runs {
		if l.art == nil {
			l.art = art.NewCache()
		}
		if i == len(l.lanes) {
			l.lanes = append(l.lanes, &lane{Exhibit: scene.NewExhibit(l.art)})
		}
		l.lanes[i].Show(r.World)
	}
}

func (l *Loop) over() bool {
	return !slices.ContainsFunc(l.runs, func(r *measure.Game) bool { return !r.Over() })
}

func (l *Loop) step() {
	l.force()
	for i, r := range l.runs {
		if !r.Over() {
			r.Step()
		}
		l.lanes[i].Tick()
	}
	l.tick++
}

// World returns the game of the scene that has the record, or nil.
func (l *Loop) World() *sim.World {
	if len(l.runs) == 0 {
		return nil
	}
	return l.runs[len(l.runs)-1].World
}

// Running reports whether Advance has anything to do.
func (l *Loop) Running() bool { return l.result != nil && !l.Paused }

// Advance plays the ticks that a stretch of real time is worth, and returns by how much the scene has fallen short of that.
func (l *Loop) Advance(elapsed time.Duration) (lost time.Duration) {
	if !l.Running() {
		return 0
	}
	lost = max(elapsed-mostLag, 0)
	l.tickDebt += min(elapsed, mostLag).Seconds() * sim.TicksPerSecond
	for began := time.Now(); l.tickDebt >= 1; l.tickDebt-- {
		if l.over() && l.tick >= measure.AfterTicks { // a rule may end the game at once
			l.nextPass()
		}
		tick := l.World().Tick
		l.step()
		if l.World().Tick > tick && l.Halts != nil && l.Halts(l.World()) {
			l.Paused, l.tickDebt = true, 1
		} else if time.Since(began) > mostPlay {
			lost, l.tickDebt = lost+time.Duration((l.tickDebt-1)*float64(time.Second)/sim.TicksPerSecond), 1
		}
	}
	return lost
}

// Draw paints the scene, or without and with one above the other. scale is the pixels to a point.
func (l *Loop) Draw(dst *image.RGBA, scale float32) {
	clear(dst.Pix)
	gap := int(draw.Round(2 * scale))
	for i, r := range l.runs {
		area, caption := dst.Rect, ""
		if len(l.runs) > 1 {
			height := (area.Dy() - gap) / 2
			area.Max.Y, caption = area.Min.Y+height, r.Caption()
			if i > 0 {
				area.Min.Y, area.Max.Y = area.Max.Y+gap, dst.Rect.Max.Y
			}
		}
		if part, ok := dst.SubImage(area).(*image.RGBA); ok && !part.Rect.Empty() {
			l.lanes[i].painter.Paint(part, l.lanes[i].Draw(area.Dx(), area.Dy(), r.Placed, caption, 14*scale))
		}
	}
}
