package ui

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/capture"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/folder"
)

func (d *desk) saveStill(game *play.Session) {
	view := d.pane.Surface.Size()
	picture := capture.Still(game, image.Pt(int(view.Width), int(view.Height)))
	d.pane.Redraw()
	explanation := fmt.Sprintf("This moment of the game, as a PNG of %d × %d pixels.", picture.Rect.Dx(), picture.Rect.Dy())
	d.askExport("Save a picture", explanation, ".png", func(path string) error {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return err
		}
		return folder.Export(path, file.Bytes())
	})
}

func (d *desk) saveGIF(game *play.Session) {
	past := game.History()
	from, to := capture.Suggest(past)
	start, end := secondsEntry("From second", from), secondsEntry("To second", to)
	note := kit.NewNote(fmt.Sprintf("Any stretch that has been played, of up to %d seconds.", capture.MostSeconds), 2)
	stretch := kit.Row(8, 5, kit.NewText("From").Tight(), kit.Sized(80, 0, start), kit.NewText("to").Tight(), kit.Sized(80, 0, end), kit.NewText("seconds").Tight(), kit.Spacer())
	end.OnSubmitted = func(string) { kit.AnswerTop(d.editor.canvas()) }
	kit.Ask(d.editor.canvas(), "Save a GIF", kit.Column(6, stretch, note), start, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Next", Do: func() bool {
		var clip capture.Clip
		from, err := capture.ParseSeconds(start.Text)
		if err == nil {
			to, err = capture.ParseSeconds(end.Text)
		}
		if err == nil {
			clip, err = capture.NewClip(past, from, to)
		}
		if err != nil {
			note.Set(prose.Sentence(err), theme.ColorNameError)
			return false
		}
		d.askExport("Save a GIF", fmt.Sprintf("%.1f seconds of the game, in a loop.", to-from), ".gif", func(path string) error {
			d.editor.makeGIF(clip, path)
			return nil
		})
		return true
	}})
}

func secondsEntry(id string, seconds float64) *kit.Entry {
	entry := kit.NewShortEntry(id)
	entry.Replaces = true
	entry.Put(strings.TrimSuffix(strconv.FormatFloat(seconds, 'f', 1, 64), ".0"), "")
	return entry
}

// makeGIF works on another goroutine, behind a dialog that stops it when it is closed.
func (e *Editor) makeGIF(clip capture.Clip, path string) {
	ctx, cancel := context.WithCancel(context.Background())
	bar := widget.NewProgressBar()
	kit.Ask(e.canvas(), "Making "+filepath.Base(path), bar, nil, kit.Answer{Label: "Cancel"})
	dialog := e.canvas().Overlays().Top().(*kit.Overlay)
	dialog.OnClose = cancel
	go func() {
		shown := 0.0
		file, err := clip.GIF(ctx, func(share float64) {
			if share >= shown+0.04 { // each one repaints the window
				shown = share
				fyne.Do(func() { bar.SetValue(share) })
			}
		})
		if errors.Is(err, context.Canceled) {
			return
		}
		fyne.Do(func() {
			if ctx.Err() != nil {
				return
			}
			dialog.Close()
			if err == nil {
				err = folder.Export(path, file)
			}
			if !e.tellIfFailed("The GIF was not saved", err) {
				kit.Tell(e.canvas(), "Saved "+filepath.Base(path), fmt.Sprintf("It is %.1f MB, in %s.", max(float64(len(file))/1e6, 0.1), filepath.Dir(path)))
			}
		})
	}()
}
