// Package canvas is the stage canvas without its widgets: tools that turn
// the pointer and keys into commands, and the picture of what they are doing.
//
// A drag changes only a draft of the stage. Letting go makes one command of it,
// and Escape drops it.
package canvas

import (
	"image"
	"math"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/compiled"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Host is what the editor calls back.
type Host interface {
	// Do runs a command, and calls Show with the edited project before it returns.
	Do(edit.Command)
	// Reveal shows the fields of what has been picked on the canvas.
	Reveal(file string, pointer jsondoc.Pointer)
}

// Tool is what the main button does.
type Tool uint8

// The tools.
const (
	Select Tool = iota
	Path
	Brush
	Rectangle
	Fill
	Eyedropper
	Scenery
	Spot
	Place
)

// Paints reports whether a tool works with terrain.
func (t Tool) Paints() bool { return t >= Brush && t <= Eyedropper }

// Settings are a designer's choices. They last from one stage to the next.
type Settings struct {
	Tool                     Tool
	Grid, Snap, Ranges, Heat bool
	Ink                      Ink
	// BrushSize is in tiles.
	BrushSize int
	// Prop is the sprite of new scenery. Entity is what is placed, Tower
	// whose cover the heat map shows, and Enemy who paths are timed for.
	Prop, Entity, Tower, Enemy string
	// Highlight is an entity whose placed copies show their range.
	Highlight string
}

// An Editor edits one stage at a time. It is not safe for concurrent use.
type Editor struct {
	host     Host
	settings Settings
	record   *content.Record
	program  *sim.Program
	rows     sim.Rows
	// draft is the program's stage, with what a drag has done to it so far.
	draft sim.Stage

	selection selection
	drag      drag
	pen       pen
	// pointer is in pixels, and is on the canvas if hovering.
	pointer  draw.Point
	hovering bool
	// stepping says that the arrow keys have the pointer.
	stepping bool
	// carried is an entity that is being dragged in from outside.
	carried string

	camera view.Camera
	// fitted keeps the whole stage in view, until the designer pans or zooms.
	fitted bool
	// scale is the pixels to a point of the screen.
	scale float32
	picture
}

// A drag is what goes on between a press and a release.
type drag interface {
	move(to sim.Vec)
	finish()
}

// New returns an editor with no stage.
func New(host Host) *Editor {
	cache := art.NewCache()
	return &Editor{
		host: host, scale: 1, selection: selection{}, picture: picture{art: cache, view: view.New(cache)},
		settings: Settings{Snap: true, Ink: presets[0], BrushSize: 1, Prop: "tree"},
	}
}

// Show presents a stage, or with nil none. It may have errors.
func (e *Editor) Show(project *content.Project, stage *content.Record) {
	if stage == nil || e.record == nil || stage.File() != e.record.File() {
		e.program, e.selection, e.pen, e.fitted, e.stepping = nil, selection{}, pen{}, true, false
	}
	e.record = stage
	if stage != nil && (e.program == nil || e.program.Project != project) {
		e.compile(project)
	}
}

func (e *Editor) compile(project *content.Project) {
	e.program = compiled.Stage(project, e.record, e.settings.Entity, e.settings.Tower, e.settings.Enemy, e.carried)
	e.rows, e.heat, e.walkTimes = sim.NewRows(e.program), nil, nil
	e.dropDraft()
	e.selection.keepWithin(&e.draft)
	if e.pen.path != "" && e.pathIndex(e.pen.path) < 0 {
		e.pen = pen{}
	}
}

func (e *Editor) dropDraft() {
	e.draft, e.drag = e.program.Stage, nil
	e.redrawAll()
}

// Settings returns the present choices.
func (e *Editor) Settings() Settings { return e.settings }

// Configure changes the choices.
func (e *Editor) Configure(change func(*Settings)) {
	was := e.settings
	change(&e.settings)
	if e.program == nil || was == e.settings {
		return
	}
	e.dropDraft()
	if was.Tool != e.settings.Tool {
		e.pen = (pen{})
		if e.settings.Tool > Path { // it would be out of sight, but not of Delete's reach
			e.selection = selection{}
		}
	}
	if was.Entity != e.settings.Entity || was.Enemy != e.settings.Enemy || was.Tower != e.settings.Tower {
		e.compile(e.program.Project)
	}
}

// Stage returns the stage as it is shown, or nil.
func (e *Editor) Stage() *sim.Stage {
	if e.program == nil {
		return nil
	}
	return &e.draft
}

func (e *Editor) do(label string, at jsondoc.Pointer, do func(edit *edit.Edit, file string) error) {
	file := e.record.File()
	e.host.Do(edit.Command{Label: label + " on " + e.record.Name(), File: file, Pointer: at, Do: func(edit *edit.Edit) error { return do(edit, file) }})
}

// at returns the point of the stage that is under the pointer.
func (e *Editor) at() sim.Vec { return e.camera.Point(e.pointer) }

// grip is how near the pointer must be to take hold of something, in tiles.
func (e *Editor) grip() float64 { return float64(9 * e.scale / e.camera.Tile) }

// PixelOf returns where a point of the stage is in the last picture.
func (e *Editor) PixelOf(at sim.Vec) image.Point {
	p := e.camera.Pixel(at)
	return image.Pt(int(p.X), int(p.Y))
}

// Fit brings the whole stage into view.
func (e *Editor) Fit() { e.fitted = true }

// The smallest and the largest tile, in pixels.
const (
	leastTile = 0.25
	mostTile  = 256
)

// Zoom goes in by some notches of a wheel, or out by a negative number, and
// keeps the point under the pointer where it is.
func (e *Editor) Zoom(notches float64) {
	if e.program == nil || notches == 0 {
		return
	}
	anchor := e.pointer
	if !e.hovering {
		anchor = e.screen().Centre()
	}
	held, tile := e.camera.Point(anchor), e.camera.Tile*float32(math.Pow(1.2, notches))
	if tile > 2 { // whole pixels keep tiles from showing seams
		if tile = draw.Round(tile); tile == e.camera.Tile {
			tile += float32(math.Copysign(1, notches))
		}
	}
	tile = min(max(tile, leastTile), mostTile)
	e.aim(view.Camera{Origin: anchor.Plus(-float32(held.X)*tile, -float32(held.Y)*tile), Tile: tile})
}

// aim moves the camera, but never so far that the stage is lost from view.
func (e *Editor) aim(camera view.Camera) {
	screen, margin := e.screen(), 40*e.scale
	camera.Origin.X = draw.Round(max(min(camera.Origin.X, screen.W-margin), margin-float32(e.draft.Size.X)*camera.Tile))
	camera.Origin.Y = draw.Round(max(min(camera.Origin.Y, screen.H-margin), margin-float32(e.draft.Size.Y)*camera.Tile))
	e.camera, e.fitted = camera, false
}
