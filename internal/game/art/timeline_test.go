package art

import (
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestFramesComeInAnyOrderAndLastAnyTime(t *testing.T) {
	project := fixture.Files{"art/a.png": fixture.Sheet(0), "sprites/s.json": `{"image": "a.png", "cell": [20, 20], "animations": {
		"odd": {"cells": [3, 0, 3, 1], "lengths": [1, 0.25], "rate": 2, "tile": true}, "run": {"first": 1, "frames": 3, "rate": 2},
		"held": {"frames": 2, "rate": 0}, "pose": {"first": 2, "lengths": [0.5]}}}`}.Load(t)
	sheet := project.Lookup(content.Sprites, "s")
	cell := CellOf(project, sheet)
	for _, c := range []struct {
		name          string
		pass, seconds float64
		looped, once  int
	}{
		{"odd", 2.25, -1, 3, 3}, {"odd", 2.25, 0.99, 3, 3}, {"odd", 2.25, 1, 0, 0}, {"odd", 2.25, 1.3, 3, 3}, {"odd", 2.25, 2.2, 1, 1}, {"odd", 2.25, 3.3, 0, 1},
		{"run", 1.5, 0.6, 2, 2}, {"run", 1.5, 1.5, 1, 3}, {"held", 0, 9, 0, 0}, {"pose", 0.5, 9, 2, 2}, {"1", 0, 9, 1, 1},
	} {
		f := Find(project, "s:"+c.name)
		if f.Seconds() != c.pass || f.At(c.seconds).Body != cell(c.looped) || f.Once(c.seconds).Body != cell(c.once) {
			t.Errorf("%+v: a pass takes %v, and it shows %v, or once %v", c, f.Seconds(), f.At(c.seconds).Body.cell, f.Once(c.seconds).Body.cell)
		}
	}
	if tiles := AnimatedTiles(project, sheet); len(tiles) != 1 || tiles[3].At(1).Body != cell(0) {
		t.Errorf("the animated tiles are %v", tiles)
	}
}
