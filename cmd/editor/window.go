//go:build cgo

package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/towersmith/towersmith/cmd/editor/internal/quiet"
	"github.com/towersmith/towersmith/internal/editor/filedialog"
	"github.com/towersmith/towersmith/internal/editor/ui"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/display"
	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/game/sound/speaker"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

const appID = "io.github.towersmith.editor"

// onStarted is called on the window's thread once it is up.
var onStarted = func(fyne.Window) {}

func openWindow(dir string) error {
	var project *workspace.Workspace
	if dir != "" {
		var err error
		if project, err = workspace.Open(dir); err != nil {
			return err
		}
		if project.Project().Newer() {
			return errors.New(project.Problems()[0].String())
		}
	}
	if err := display.Check(); err != nil {
		return fmt.Errorf("%w. The commands work without one: see towersmith --help", err)
	}
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: "Towersmith", Migrations: map[string]bool{"fyneDo": true}})
	application := app.NewWithID(appID)
	kit.SteadyCursors(application)
	quiet.End()
	speaker.Open(sound.Speakers)
	dialogs.SystemDialog = filedialog.Show
	ui.LayoutFile = filepath.Join(application.Storage().RootURI().Path(), "layout.json")
	editor := ui.New(application, project)
	window := editor.Window()
	editor.FitScreen(screenSize())
	application.Lifecycle().SetOnStarted(func() {
		editor.FitScreen(screenSize()) // only now is the screen's scale known
		editor.KeepLayoutAsItChanges()
		onStarted(window)
	})
	editor.Safeguard()
	defer editor.EndSafeguard()
	window.ShowAndRun()
	return nil
}
