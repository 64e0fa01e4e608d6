package job

import (
	"context"

	"fyne.io/fyne/v2"
)

// Call is Run for work that can't tell how far it has come, and has nothing to undo if it is cancelled.
func Call[T any](on fyne.Canvas, title string, work func() (T, error), use func(T), refuse func(error)) {
	Run(on, title, func(context.Context, func(float64)) (T, error) { return work() }, func(result T, err error) {
		if err != nil {
			refuse(err)
		} else {
			use(result)
		}
	})
}
