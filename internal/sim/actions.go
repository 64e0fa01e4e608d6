package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A Verb is what an action does.
type Verb string

// The verbs.
const (
	Build Verb = "build"
	Sell  Verb = "sell"
)

// An Action is one thing that the player does.
type Action struct {
	// Time is in seconds.
	Time   float64
	Do     Verb
	Entity string
	// At is any point of the tile that is meant.
	At Vec
}

// A Skip is an action that could not be done, and why.
type Skip struct {
	Action
	Reason error
}

// script holds the actions that a game was given at its start.
type script struct {
	pending []Action
	// Skipped holds those that could not be done.
	Skipped []Skip
}

func newScript(actions []Action) script {
	pending := slices.Clone(actions)
	slices.SortStableFunc(pending, func(a, b Action) int { return cmp.Compare(a.Time, b.Time) })
	return script{pending: pending}
}

func act(w *World) { w.ActNow() }

// ActNow does the scripted actions that are due, as the next tick would begin by doing.
func (w *World) ActNow() {
	for ; len(w.pending) > 0 && TickAt(w.pending[0].Time) <= w.Tick; w.pending = w.pending[1:] {
		if err := w.Do(w.pending[0]); err != nil {
			w.Skipped = append(w.Skipped, Skip{w.pending[0], err})
		}
	}
}

// Time returns the seconds played.
func (w *World) Time() float64 { return float64(w.Tick) / TicksPerSecond }

// Do does an action now, whatever its Time, or says why it can't. Between two
// ticks, that is the same as scripting it for the present Time.
func (w *World) Do(a Action) error {
	if w.Over() {
		return errOver
	}
	switch a.Do {
	case Build:
		return w.build(a.Entity, a.At)
	case Sell:
		return w.sell(a.At)
	}
	return fmt.Errorf("there is no action %q", a.Do)
}

// ParseActions reads a file of actions. Its error lists every problem, each with its place.
func ParseActions(schemas *schema.Set, name string, text []byte) ([]Action, error) {
	doc := jsondoc.Parse(name, text)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	var faults []error
	for _, problem := range schemas.Validate(schema.Actions, doc.Root.Plain()) {
		pointer, _ := jsondoc.ParsePointer(problem.Pointer)
		for doc.Root.At(pointer) == nil {
			pointer = pointer.Parent()
		}
		line, column := doc.Place(doc.Root.At(pointer).KeyStart)
		faults = append(faults, fmt.Errorf("%s:%d:%d: %s", name, line, column, problem.Message))
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	var actions []Action
	for _, item := range doc.Root.Items() {
		at := item.Get("at").Items()
		actions = append(actions, Action{item.Get("time").Num, Verb(item.Get("do").Text), item.Get("entity").Str(), Vec{at[0].Num, at[1].Num}})
	}
	return actions, nil
}
