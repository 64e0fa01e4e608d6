package kit

import (
	"runtime"

	"fyne.io/fyne/v2"
)

// SteadyCursors keeps the cursors of entries from blinking, which repaints the whole window
// a dozen times a second. On macOS they still do: Fyne needs its own settings there.
func SteadyCursors(app fyne.App) {
	if runtime.GOOS != "darwin" {
		fyne.SetCurrentApp(steadyApp{app})
	}
}

type steadyApp struct{ fyne.App }

func (a steadyApp) Settings() fyne.Settings { return steadySettings{a.App.Settings()} }

type steadySettings struct{ fyne.Settings }

func (steadySettings) ShowAnimations() bool { return false }
