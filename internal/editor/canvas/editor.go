// Package canvas is the stage canvas without its widgets: tools that turn
// the pointer and keys into commands, and the picture of what they are doing.
//
// A drag changes only a draft of the stage. Letting go makes one command of it,
// and Escape drops it.
package canvas

import (
	"image"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/project/compiled"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Host is what the editor calls back.
type Host interface {
	// Do runs a command, and calls Show with the edited project before it returns.
	Do(edit.Command)
	// SelectPart shows the fields of what has been clicked on the canvas, or with nil those of the stage.
	SelectPart(file string, pointer jsondoc.Pointer)
}

// Tool is what the main button does.
type Tool uint8

// The tools.
const (
	Select Tool = iota
	Path
	Brush
	Line
	Rectangle
	Fill
	Erase
	Eyedropper
	Area
	Scenery
	Spot
	Place
)

// Paints reports whether a tool works on cells: those of the terrain, or of a tile layer.
func (t Tool) Paints() bool { return t >= Brush && t <= Area }

// stamps reports whether a tool puts down what is in hand.
func (t Tool) stamps() bool { return t >= Brush && t <= Fill }

// Settings are a designer's choices. They last from one stage to the next.
type Settings struct {
	Tool                     Tool
	Grid, Snap, Ranges, Heat bool
	// Tiles says that the painting tools work on a tile layer, and not on the terrain.
	Tiles bool
	// Ink is the terrain to paint with, unless Stamp is a block of terrain. Stamp may be nil.
	Ink   Ink
	Stamp *Stamp
	// Scatter gives each painted cell one of the stamp's at random, and Density is the percentage of cells that then get one.
	Scatter bool
	Density int
	// Layer is the index of the tile layer that is painted.
	Layer int
	// BrushSize is in tiles.
	BrushSize int
	// Prop is the sprite of new scenery. Entity is what is placed, Tower
	// whose cover the heat map shows, and Enemy who paths are timed for.
	Prop, Entity, Tower, Enemy string
	// Highlight is an entity whose placed copies show their range.
	Highlight string
}

// An Editor edits one stage at a time. Its own methods take input, and change
// its state or the project. It is not safe for concurrent use.
type Editor struct {
	host Host
	*state
	renderer
}

// state is what the tools change and the renderer draws. Its methods only read it.
type state struct {
	document
	viewport
	settings  Settings
	selection selection
	drag      drag
	pen       pen
	// lastRoad is the one that was last chosen, if any was, and the others are what a theme has put in hand.
	lastRoad                Road
	offeredProp, offeredInk string
	// carried is an entity that is being dragged in from outside.
	carried string
	locked  map[layerID]bool

	// area is the selected cells of the plane in hand.
	area     image.Rectangle
	floating floating
	// strokes counts them, so that each scatters differently, and lastPainted is where the last one ended.
	strokes     int
	lastPainted *image.Point
	// failure says why the last stroke couldn't begin.
	failure string
}

// A drag is what goes on between a press and a release.
type drag interface {
	move(to sim.Vec)
	finish()
}

// New returns an editor with no stage.
func New(host Host) *Editor {
	s := &state{viewport: viewport{scale: 1}, selection: selection{}, locked: map[layerID]bool{}, settings: Settings{Snap: true, Ink: presets[0], BrushSize: 1, Density: 100, Prop: "tree"}}
	cache := art.NewCache()
	return &Editor{host: host, state: s, renderer: renderer{state: s, art: cache, view: view.New(cache)}}
}

// Show presents a stage, or with nil none. It may have errors.
func (e *Editor) Show(project *content.Project, stage *content.Record) {
	if stage == nil || e.record == nil || stage.File() != e.record.File() {
		e.program, e.selection, e.pen, e.fitted, e.keyboardPointing = nil, selection{}, pen{}, true, false
		e.area, e.lastPainted, e.failure = image.Rectangle{}, nil, ""
	}
	if stage != e.record && e.floating.stamp != nil && e.floating.area == e.area { // an undo may have taken its tiles elsewhere
		e.area, e.floating = image.Rectangle{}, floating{}
	}
	e.record = stage
	if stage != nil && (e.program == nil || e.program.Project != project) {
		e.compile(project)
	}
}

func (e *Editor) compile(project *content.Project) {
	e.program = compiled.Stage(project, e.record, e.settings.Entity, e.settings.Tower, e.settings.Enemy, e.carried)
	e.rows, e.heat, e.walkTimes = sim.NewRows(e.program), nil, map[string]float64{}
	e.swatches = map[Ink]*image.RGBA{}
	e.dropDraft()
	e.followTheme()
	e.selection.keepWithin(&e.draft)
	e.area = e.area.Intersect(e.grid().bounds)
	if e.pen.path != "" && e.pathIndex(e.pen.path) < 0 {
		e.pen = pen{}
	}
}

func (e *Editor) dropDraft() {
	e.draft, e.drag = e.program.Stage, nil
	e.redrawAll()
}

// Settings returns the present choices.
func (s *state) Settings() Settings { return s.settings }

// Configure changes the choices.
func (e *Editor) Configure(change func(*Settings)) {
	was := e.settings
	change(&e.settings)
	if e.program == nil || was == e.settings {
		return
	}
	e.dropDraft()
	e.area, e.failure = e.area.Intersect(e.grid().bounds), ""
	if was.Tool != e.settings.Tool {
		e.pen, e.area = pen{}, image.Rectangle{}
		if e.settings.Tool > Path { // these tools hide the selection, which Delete would still remove
			e.selection = selection{}
		}
	}
	if was.Entity != e.settings.Entity || was.Enemy != e.settings.Enemy || was.Tower != e.settings.Tower {
		e.compile(e.program.Project)
	}
}

func (e *Editor) do(label string, at jsondoc.Pointer, do func(edit *edit.Edit, file string) error) {
	file := e.record.File()
	e.host.Do(edit.Command{Label: label + " on " + e.record.Name(), File: file, Pointer: at, Do: func(edit *edit.Edit) error { return do(edit, file) }})
}
