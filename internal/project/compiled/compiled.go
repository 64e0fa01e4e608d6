// Package compiled shares one program of the open stage among all that only read
// it: the canvas, the waves panel, the stage's thumbnail and the checks. So an edit
// compiles that stage once. A running game has a program of its own, whose type ids
// must follow those of the program before it.
//
// It keeps one program, however many stages there are, and is safe on any goroutine.
package compiled

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// An entry is a program, and what it was compiled from.
type entry struct {
	program *sim.Program
	stage   *content.Record
	extras  []string
	// shown says that Stage has returned it, and so is likely to be asked for the next version too.
	shown bool
}

var (
	// open has no lock, so that a compile on another goroutine never stalls the window.
	open atomic.Pointer[entry]
	// sketch is a variable so that a test can count the compiles.
	sketch = sim.Sketch
)

func load() entry { return *cmp.Or(open.Load(), &entry{}) }

func store(e entry) *sim.Program {
	open.Store(&e)
	return e.program
}

// Stage returns a stage as sim.Sketch compiles it, and makes it the open one. extras
// are entities to compile though the stage may not use them. Later versions have
// them too, until a call names others.
func Stage(project *content.Project, stage *content.Record, extras ...string) *sim.Program {
	e := load()
	if len(extras) == 0 {
		extras = e.extras
	}
	if !e.holds(project, stage) || slices.ContainsFunc(extras, e.lacks) {
		e = entry{program: sketch(project, stage, nil, extras...), stage: stage}
	}
	e.extras, e.shown = extras, true
	return store(e)
}

// IfOpen is Stage for a reader that goes through many stages. It returns nil
// unless the program is there already, or Stage is likely to be asked for it.
func IfOpen(project *content.Project, stage *content.Record) *sim.Program {
	switch e := load(); {
	case e.holds(project, stage):
		return e.program
	case e.shown && e.stage.File() == stage.File():
		return store(entry{program: sketch(project, stage, nil, e.extras...), stage: stage, extras: e.extras})
	default:
		return nil
	}
}

// Forget lets go of the program, and with it of a project that has been closed.
func Forget() { open.Store(nil) }

func (e entry) holds(project *content.Project, stage *content.Record) bool {
	return e.stage == stage && e.program.Project == project
}

// lacks reports whether an entity needs another compile. A broken one has no type even after it.
func (e entry) lacks(entity string) bool {
	_, known := e.program.TypeOf(entity)
	return !known && entity != "" && !slices.Contains(e.extras, entity)
}
