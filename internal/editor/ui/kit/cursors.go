package kit

import (
	"runtime"

	"fyne.io/fyne/v2"
)

// SteadyCursors keeps the cursors of entries from blinking, which repaints the whole window
// a dozen times a second. On macOS they still do: Fyne needs its own settings there.
func SteadyCursors(app fyne.App) {
	if runtime.GOOS != "darwin" {
		fyne.SetCurrentApp(stillCursorApp{app})
	}
}

type stillCursorApp struct{ fyne.App }

func (a stillCursorApp) Settings() fyne.Settings { return stillCursorSettings{a.App.Settings()} }

type stillCursorSettings struct{ fyne.Settings }

func (stillCursorSettings) ShowAnimations() bool { return false }
