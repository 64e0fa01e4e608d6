// Package view draws the parts of a stage through a camera: its ground, roads, scenery and figures.
// It knows nothing of a running game.
//
// Call [View.Begin], then the methods that draw, and paint the list that Begin returned.
package view

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

// A View draws the parts of a stage through a camera. The game and the editor's
// canvas both draw with one, so a stage looks the same in both.
type View struct {
	Art     *art.Cache
	Project *content.Project
	Camera  Camera
	// Screen is the part of the target that is being drawn.
	Screen  draw.Rect
	Frame   draw.Frame
	rigs    map[rigKey]*Rig
	sprites map[string]art.Figure
	sheets  map[string]*tileSheet
	// playing gathers the ops of animated tiles during Record, and is otherwise nil.
	playing map[tileStamp][]int
	// themes and tilesets hold what has been read of the project, by id.
	themes   map[string]*theme
	tilesets map[string]*tileset
	// last is the part that was drawn last. Crowds draw the same one over and over.
	last struct {
		turnedPart
		cutout art.Cutout
	}
}

// New returns a view that makes its bitmaps in a cache.
func New(cache *art.Cache) *View { return &View{Art: cache} }

// Begin empties the view's list and returns it. What is drawn next is left out
// where it lies outside area.
func (v *View) Begin(project *content.Project, camera Camera, area draw.Rect) *draw.List {
	v.SetProject(project)
	v.Camera, v.Screen = camera, area
	v.Frame.Reset()
	return &v.Frame.List
}

// SetProject says where sprites are looked up. Begin calls it.
func (v *View) SetProject(project *content.Project) {
	if project != v.Project {
		v.Project, v.rigs, v.sprites = project, map[rigKey]*Rig{}, map[string]art.Figure{}
		v.sheets = map[string]*tileSheet{}
		v.themes, v.tilesets = map[string]*theme{}, map[string]*tileset{}
	}
}
