package testrange

import (
	"context"
	"errors"
	"time"

	"github.com/towersmith/towersmith/content"
)

// patience bounds the measuring of one version, whatever the content does. After brisk, a newer one doesn't wait for it.
const patience, brisk = 20 * time.Second, 2 * time.Second

// A Bench keeps the range up to date with a record that is being edited. It
// measures on a goroutine of its own, one version at a time, and skips those that
// have come and gone meanwhile. Its methods are for one thread.
type Bench struct {
	Loop
	// Result is the last good one for the record, or nil. Err is why there is no newer one.
	Result *Result
	Err    error
	// Before is the result from before the last edit, or the drag under way. It may be nil.
	Before *Result

	post     func(func())
	onChange func()
	// choices holds what the designer has picked, by the record's file.
	choices map[string]Choice
	// wanted is what should be on show, and shown what is.
	wanted, shown request
	gesture       *content.Project
	// cancel is nil unless something is being measured.
	cancel func()
	began  time.Time
}

type request struct {
	project *content.Project
	file    string
	choice  Choice
}

func (r request) sameScene(other request) bool {
	return r.file == other.file && r.choice == other.choice
}

// NewBench makes a bench. post must run a function on the bench's thread, where onChange is then told of a new Result or Err.
func NewBench(post func(func()), onChange func()) *Bench {
	return &Bench{post: post, onChange: onChange, choices: map[string]Choice{}}
}

// Show asks for a record. gesture is the project from before the drag or the typing under way, or nil.
func (b *Bench) Show(project *content.Project, r *content.Record, gesture *content.Project) {
	if project != b.wanted.project && (gesture == nil || gesture != b.gesture) {
		b.Before = b.Result
	}
	b.gesture = gesture
	b.ask(request{project, r.File(), b.choices[r.File()]})
}

// Choose changes who takes part, and keeps that for the record.
func (b *Bench) Choose(change func(*Choice)) {
	next := b.wanted
	change(&next.choice)
	b.choices[next.file] = next.choice
	b.ask(next)
}

// Choice returns who takes part, as far as that is known yet.
func (b *Bench) Choice() Choice {
	if b.Result != nil && b.wanted == b.shown && b.Err == nil {
		return b.Result.Choice
	} else if b.Result != nil && b.wanted.file == b.shown.file {
		return b.wanted.choice.over(b.Result.Choice)
	}
	return b.wanted.choice
}

// File returns that of the record which Result and Err are about.
func (b *Bench) File() string { return b.shown.file }

// Busy reports whether a newer result is on its way.
func (b *Bench) Busy() bool { return b.cancel != nil }

// Rest stops all work, and drops the scene.
func (b *Bench) Rest() {
	if b.Busy() {
		b.cancel()
	}
	b.wanted, b.shown, b.Result, b.Before, b.Err = request{}, request{}, nil, nil, nil
	b.Loop.Show(nil, false)
}

func (b *Bench) ask(next request) {
	if !next.sameScene(b.wanted) {
		b.Before = nil
	}
	if b.Busy() && next != b.wanted && (!next.sameScene(b.wanted) || time.Since(b.began) > brisk) {
		b.cancel()
	}
	b.wanted = next
	b.measure()
}

func (b *Bench) measure() {
	asked := b.wanted
	if b.Busy() || asked == b.shown {
		return
	}
	var earlier *Result
	if asked.file == b.shown.file {
		earlier = b.Result
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	b.cancel, b.began = cancel, time.Now()
	go func() {
		result, err := Try(ctx, asked.project, asked.project.Record(asked.file), asked.choice, earlier)
		b.post(func() {
			dropped := errors.Is(ctx.Err(), context.Canceled)
			cancel()
			b.cancel = nil
			if !dropped {
				b.take(asked, result, err)
			}
			b.measure()
			if !dropped {
				b.onChange()
			}
		})
	}()
}

func (b *Bench) take(asked request, result *Result, err error) {
	// A record that breaks keeps its last good scene. Another record's would mislead.
	if err == nil || asked.file != b.shown.file {
		b.Result = result
		b.Loop.Show(result, asked.sameScene(b.shown))
	}
	if b.Before != nil && (b.Result == nil || b.Before.Choice != b.Result.Choice) {
		b.Before = nil
	}
	b.shown, b.Err = asked, err
}
