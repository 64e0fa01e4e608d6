package kit

import (
	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/format/prose"
)

// TellIfFailed shows an error, and reports whether there was one.
func TellIfFailed(on fyne.Canvas, title string, err error) bool {
	if err != nil {
		Tell(on, title, prose.Sentence(err))
	}
	return err != nil
}
