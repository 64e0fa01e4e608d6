package scene

import (
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A Notice is a message from the program, not the game, which is drawn over any screen.
type Notice struct {
	Title, Text string
	Bad         bool
}

// Draw puts the notice at the foot of a frame of that size, clear of the build bar.
func (n Notice) Draw(frame *draw.Frame, cache *art.Cache, width, height int) {
	w, h := float32(width), float32(height)
	u := max(min(w/900, h/600), 0.8)
	lines, pitch := cache.Wrap(n.Text, 13*u, w-60*u, 4), 18*u
	area := draw.Rect{W: cache.Width(n.Title, 14*u), H: pitch*float32(len(lines)+1) + 16*u}
	for _, line := range lines {
		area.W = max(area.W, cache.Width(line, 13*u))
	}
	area.W += 32 * u
	area.X, area.Y = (w-area.W)/2, h*0.83-area.H
	edge := goldColor
	if n.Bad {
		edge = badColor
	}
	frame.Box(area, 8*u, draw.Fade(draw.Ink, 0.94))
	frame.Outline(area, 8*u, 1.5*u, edge)
	at := draw.Point{X: w / 2, Y: area.Y + 8*u + pitch/2}
	cache.Text(&frame.List, n.Title, at, art.Style{Size: 14 * u, Color: edge, Align: art.Centre})
	for i, line := range lines {
		cache.Text(&frame.List, line, at.Plus(0, pitch*float32(i+1)), art.Style{Size: 13 * u, Color: draw.White, Align: art.Centre})
	}
}
