// Package welcome is the screen that the editor shows when no project is open.
package welcome

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/preview"
)

// Host is what the screen calls back.
type Host interface {
	// OpenTemplate opens a sample, and with play starts it at once.
	OpenTemplate(name string, play bool)
	OpenFolder(dir string)
	BrowseForProject()
	// TakeTour opens a sample, and leads through making a tower in it.
	TakeTour()
}

const (
	tileWidth   = 224
	tileHeight  = 126
	tileColumns = 4
)

// New makes the screen. recent holds folders, the latest first.
func New(host Host, thumbs *thumb.Maker, recent []string) fyne.CanvasObject {
	motto := kit.NewText("Compose a tower out of components, press Play, and watch it fight.")
	motto.Color = kit.ColorDim
	title := kit.Row(14, 1, kit.NewPicture(60).SetBitmap(thumbs.Sprite("logo", 120)), kit.Column(0, kit.NewTitle("Towersmith", 28), motto))
	tiles := container.New(layout.NewGridLayoutWithColumns(tileColumns))
	names, samples := folder.Templates(), map[string]*content.Project{}
	names = slices.DeleteFunc(names, func(name string) bool {
		w, err := workspace.OpenTemplate(name)
		if err == nil {
			samples[name] = w.Project()
		}
		return err != nil
	})
	// After the default come those with the most in them.
	slices.SortStableFunc(names[1:], func(a, b string) int { return len(samples[b].Records()) - len(samples[a].Records()) })
	for _, name := range names {
		tiles.Add(kit.Pad(3, 3, templateTile(host, name, samples[name])))
	}
	templates := kit.Column(6, kit.Indent(3, kit.Pair(12, kit.NewTitle("Start from a template", 15), kit.NewNote("Nothing is written until you save, and you choose a folder then.", 1))), tiles)
	return container.NewScroll(container.NewCenter(kit.Pad(20, 12, kit.Column(16, title, container.NewBorder(nil, nil, nil, kit.Indent(24, projects(host, recent)), templates)))))
}

func templateTile(host Host, name string, project *content.Project) fyne.CanvasObject {
	picture := canvas.NewImageFromImage(snapshot(project))
	picture.ScaleMode, picture.CornerRadius = canvas.ImageScaleFastest, kit.Radius-1
	picture.SetMinSize(fyne.NewSize(tileWidth, tileHeight))
	open := kit.NewButton(kit.Primary, nil, "Edit", func() { host.OpenTemplate(name, false) })
	start := kit.NewButton(kit.Go, theme.MediaPlayIcon(), "Play", func() { host.OpenTemplate(name, true) })
	open.ID, start.ID = "Edit "+name, "Play "+name
	blurb := kit.Sized(0, 50, kit.Column(0, kit.NewNote(blurbOf(project), 3)))
	words := kit.Pad(4, 2, kit.Column(4, kit.Row(6, 0, kit.NewTitle(project.Name(), 15), start, open), blurb))
	tile := kit.NewPressable(kit.Tile, kit.Pad(6, 6, kit.Column(4, picture, words)), open.OnPress)
	tile.ID = "Template " + name
	return tile
}

// blurbOf returns as many whole sentences of a project's notes as a tile has room for.
func blurbOf(project *content.Project) string {
	const room = 110
	settings := project.Settings().Value()
	notes := cmp.Or(settings.Get("notes").Text(), settings.Get("description").Text())
	if end := strings.LastIndex(notes[:min(len(notes), room)], ". "); len(notes) > room && end > 0 {
		return notes[:end+1]
	}
	return notes
}

// snapshot is a moment of a template's first stage.
func snapshot(project *content.Project) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, 2*tileWidth, 2*tileHeight))
	if game, err := preview.New(project, play.FirstStage(project), preview.Options{Seed: 1}); err == nil && game.RunTo(9.3) == nil {
		game.Draw(picture)
	}
	return picture
}

func projects(host Host, recent []string) fyne.CanvasObject {
	list := kit.Column(2)
	for _, dir := range recent {
		words := kit.Column(0, kit.NewText(filepath.Base(dir)), kit.NewNote(filepath.Dir(dir), 1))
		row := kit.NewCustomButton(kit.Flat, kit.Pad(6, 3, kit.Row(8, 1, kit.NewPicture(18).SetIcon(theme.FolderIcon(), kit.ColorDim), words)), func() { host.OpenFolder(dir) })
		row.ID, row.Tip = "Recent "+filepath.Base(dir), dir
		list.Add(row)
	}
	weight := kit.Plain
	if len(recent) == 0 {
		list.Add(kit.NewNote("Projects that you open or save are listed here.", 2))
		weight = kit.Primary
	}
	open := kit.NewButton(kit.Plain, theme.FolderOpenIcon(), "Open a project…", host.BrowseForProject)
	tour := kit.Column(8, kit.NewTitle("New here?", 15), kit.NewButton(weight, theme.HelpIcon(), "Take the tour", host.TakeTour), kit.NewNote("Make a tower and play it, in six steps.", 2))
	return kit.Sized(210, 0, kit.Column(24, tour, kit.Column(8, kit.NewTitle("Your projects", 15), open, list)))
}
