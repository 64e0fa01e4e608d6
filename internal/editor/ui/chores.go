package ui

import (
	"context"

	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// Try implements things.Host. The command must be safe on any goroutine. If it is cancelled, done is not called.
func (d *desk) Try(command edit.Command, done func(error)) {
	project := d.BaseOf(command)
	slowly(d.editor, command.Label, func() (edit.Command, error) { return edit.Rehearse(project, command) }, func(ready edit.Command, err error) {
		if err == nil {
			err = d.Workspace.Do(ready)
		}
		done(err)
	})
}

// write saves the project. If that is cancelled, done is not called, and
// a save that had gone too far to stop is seen as an outside change would be.
func (d *desk) write(done func(error)) {
	saving := d.BeginSave()
	work := func(ctx context.Context, progress func(float64)) (*workspace.Saving, error) {
		saving.Write(ctx, progress)
		return saving, nil
	}
	job.Run(d.editor.canvas(), "Saving "+d.Project().Name(), work, func(saving *workspace.Saving, _ error) {
		if again, err := d.EndSave(saving); again {
			d.write(done)
		} else {
			done(err)
		}
	})
}

// slowly does work that can't tell how far it has come, and has nothing to undo if it is cancelled.
func slowly[T any](e *Editor, title string, work func() (T, error), done func(T, error)) {
	job.Run(e.canvas(), title, func(context.Context, func(float64)) (T, error) { return work() }, done)
}

// orElse makes one function of those for a result and for an error.
func orElse[T any](use func(T), refuse func(error)) func(T, error) {
	return func(result T, err error) {
		if err != nil {
			refuse(err)
		} else {
			use(result)
		}
	}
}
