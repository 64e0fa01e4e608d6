package dialogs

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/capture"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// SaveStill asks where to save a picture of a game.
func SaveStill(d *document.Document, picture *image.RGBA) {
	explanation := fmt.Sprintf("This moment of the game, as a PNG of %d × %d pixels.", picture.Rect.Dx(), picture.Rect.Dy())
	askExport(d, "Save a picture", explanation, ".png", func(path string) error {
		return folder.ExportWith(path, func(file io.Writer) error { return png.Encode(file, picture) })
	})
}

// SaveGIF asks for a stretch of a game, and where to save that.
func SaveGIF(d *document.Document, game *play.Session) {
	past := game.History()
	from, to := capture.Suggest(past)
	start, end := secondsEntry("From second", from), secondsEntry("To second", to)
	note := kit.NewNote(fmt.Sprintf("Any stretch that has been played, of up to %d seconds.", capture.MostSeconds), 2)
	stretch := kit.Row(8, 5, kit.NewText("From").Tight(), kit.Sized(80, 0, start), kit.NewText("to").Tight(), kit.Sized(80, 0, end), kit.NewText("seconds").Tight(), kit.Spacer())
	end.OnSubmitted = func(string) { kit.AnswerTop(d.Canvas()) }
	kit.Ask(d.Canvas(), "Save a GIF", kit.Column(6, stretch, note), start, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Next", Do: func() bool {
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
		askExport(d, "Save a GIF", fmt.Sprintf("%.1f seconds of the game, in a loop.", to-from), ".gif", func(path string) error {
			makeGIF(d, clip, path)
			return nil
		})
		return true
	}})
}

func secondsEntry(id string, seconds float64) *kit.Entry {
	entry := kit.NewShortEntry(id)
	entry.Put(strings.TrimSuffix(strconv.FormatFloat(seconds, 'f', 1, 64), ".0"), "")
	return entry
}

func makeGIF(d *document.Document, clip capture.Clip, path string) {
	modal.Run(d.Canvas(), "Making "+filepath.Base(path), clip.GIF, func(file []byte, err error) {
		if err == nil {
			err = folder.Export(path, file)
		}
		if !d.TellIfFailed("The GIF was not saved", err) {
			kit.Tell(d.Canvas(), "Saved "+filepath.Base(path), fmt.Sprintf("It is %.1f MB, in %s.", max(float64(len(file))/1e6, 0.1), filepath.Dir(path)))
		}
	})
}
