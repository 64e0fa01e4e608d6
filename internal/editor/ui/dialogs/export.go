package dialogs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/export"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// The preferences that make the next export one click. The folder's key goes on with the target and the project.
const (
	exportTargetKey = "exportTarget"
	exportFolderKey = "exportFolder "
)

type exportChoice struct {
	target      export.Target
	label, help string
}

var exportChoices = []exportChoice{
	{export.Target(binaries.Web), "Web", "Plays in a browser. You get a folder for any web server, and a zip as itch.io takes it."},
	{export.Target(binaries.Windows), "Windows", "One program with the game inside, and a zip of it to send."},
	{export.Target(binaries.MacOS), "macOS", "An app for Apple silicon and Intel, and a zip of it to send."},
	{export.Target(binaries.Linux), "Linux", "One program with the game inside, and a zip of it to send."},
	{export.Rosters, "JSON", "Rosters for another engine: every record resolved, with a schema and TypeScript types."},
}

// previewServer serves the last game that was tried in a browser, until the next or the editor's end.
var previewServer *export.Server

// Players is where exported games get their program. Only tests change it.
var Players = binaries.Installed

// An exportDialog asks what to export, and where to.
type exportDialog struct {
	*document.Document
	choice  exportChoice
	buttons []*kit.Button
	folder  *kit.Entry
	help    *kit.Text
	// suggested is what the folder was filled in with. While it stands, it follows the choice.
	suggested string
}

// ExportGame asks what to export and where to, and does so.
func ExportGame(d *document.Document) {
	d.TakeTyping()
	if !tellIfRefused(d, export.Check(d.Project(), export.Rosters)) {
		last := export.Target(preferences().String(exportTargetKey))
		showExport(d, exportChoices[max(slices.IndexFunc(exportChoices, func(c exportChoice) bool { return c.target == last }), 0)], "", nil)
	}
}

// tellIfRefused shows the first errors that keep the content from going out, and reports whether there are any.
func tellIfRefused(d *document.Document, err error) bool {
	refused, _ := errors.AsType[*export.RefusedError](err)
	if refused == nil || len(refused.Problems) == 0 {
		return false
	}
	body := kit.Column(8, kit.Paragraph("The project has "+prose.Count(len(refused.Problems), "error")+". Mend what Problems lists, and export again."))
	for _, problem := range refused.Problems[:min(len(refused.Problems), 3)] {
		body.Add(kit.NewNote(workspace.NameOf(d.Project(), problem.File)+": "+problem.Message, 3))
	}
	kit.Ask(d.Canvas(), "This can't be exported yet", body, nil, kit.Answer{Label: "OK"})
	return true
}

// showExport opens the dialog, or after a failure opens it again as it was.
func showExport(d *document.Document, choice exportChoice, folder string, failure error) {
	x := &exportDialog{Document: d, folder: kit.NewEntry("Folder", ""), help: kit.NewNote("", 6)}
	choices := kit.Row(4, -1)
	for _, c := range exportChoices {
		button := kit.NewButton(kit.Flat, nil, c.label, func() {
			x.choose(c)
			d.Canvas().Focus(x.folder)
		})
		x.buttons = append(x.buttons, button)
		choices.Add(kit.Sized(76, 0, button))
	}
	browse := kit.NewButton(kit.Plain, theme.FolderOpenIcon(), "Browse…", func() {
		browse(d.Window, PathQuestion{Title: "Choose where the game's folder goes", Suggestion: expandHome(x.folder.Text)}, func(parent string, _ bool) {
			d.Canvas().Focus(x.folder)
			if parent != "" {
				x.put(filepath.Join(parent, x.folderName()))
			}
		})
	})
	x.choose(choice)
	if failure != nil {
		x.put(folder)
		x.help.Set(prose.Sentence(failure), theme.ColorNameError)
	}
	body := kit.Column(10, choices, kit.Row(6, 1, kit.NewText("Folder").Tight(), x.folder, browse), kit.Sized(0, 34, x.help))
	if len(d.Unsaved()) > 0 {
		body.Add(kit.NewNote("Your unsaved edits are included.", 1))
	}
	kit.Ask(d.Canvas(), "Export "+d.Project().Name(), body, x.folder, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Export", Do: kit.Then(x.run)})
}

func (x *exportDialog) folderName() string {
	return export.Stem(x.Project()) + "-" + string(x.choice.target)
}

func (x *exportDialog) folderKey() string {
	return exportFolderKey + string(x.choice.target) + " " + cmp.Or(x.Dir(), x.Project().Name())
}

func (x *exportDialog) put(folder string) {
	x.folder.Put(folder, "")
	x.folder.CursorColumn = len([]rune(folder))
	x.folder.Refresh()
}

func (x *exportDialog) choose(choice exportChoice) {
	x.choice = choice
	for i, button := range x.buttons {
		button.SetSelected(exportChoices[i] == choice)
	}
	x.help.Set(choice.help, kit.ColorDim)
	if x.folder.Text == x.suggested {
		parent := UsualParent()
		if x.Dir() != "" {
			parent = filepath.Dir(x.Dir())
		}
		x.suggested = preferences().StringWithFallback(x.folderKey(), filepath.Join(parent, x.folderName()))
		x.put(x.suggested)
	}
}

func (x *exportDialog) run() {
	d, typed := x.Document, strings.Trim(x.folder.Text, ` "`)
	if typed == "" {
		showExport(x.Document, x.choice, "", errors.New("type a folder, or browse to one"))
		return
	}
	options, title := export.Options{Target: x.choice.target, Out: expandHome(typed), Dir: x.Dir(), Players: Players()}, "Exporting"
	if !filepath.IsAbs(options.Out) { // the working folder of a window means nothing to a designer
		options.Out = filepath.Join(filepath.Dir(x.suggested), options.Out)
	}
	if !options.Players.Packaged && options.Target != export.Rosters {
		title = "Building the player: a minute or two the first time"
	}
	if options.Target != export.Rosters {
		x.IdentifyTemplate()
	}
	project := x.Project()
	modal.Run(d.Canvas(), title, func(ctx context.Context, progress func(float64)) (*export.Result, error) {
		options.OnStep = func(step export.Step) {
			if step != export.Building { // of which Go tells nothing
				progress(float64(step) / float64(export.Writing+1))
			}
		}
		return export.Run(ctx, project, options)
	}, func(result *export.Result, err error) {
		switch {
		case tellIfRefused(x.Document, err):
		case err != nil:
			showExport(x.Document, x.choice, typed, err)
		default:
			preferences().SetString(exportTargetKey, string(x.choice.target))
			if result.Folder != x.suggested {
				preferences().SetString(x.folderKey(), result.Folder)
			}
			x.tellDone(result)
		}
	})
}

func (x *exportDialog) tellDone(result *export.Result) {
	d, shown := x.Document, result.Folder
	text, made := "Give these to your engine:", prose.Count(len(result.Files), "file")
	if result.Zip != "" {
		text, shown = "Send this zip to your playtesters:", filepath.Dir(result.Zip)
		made = fmt.Sprintf("%s (%.1f MB)", filepath.Base(result.Zip), float64(result.ZipBytes)/1e6)
	}
	answers := []kit.Answer{{Label: "Show the folder", Do: kit.Then(func() {
		d.TellIfFailed("The folder can't be shown", openFile(shown))
	})}, {Label: "Done"}}
	if x.choice.target == export.Target(binaries.Web) {
		text = "Upload this zip to itch.io as an HTML game, or put the folder of the same name on any web server:"
		answers = append(answers, kit.Answer{Label: "Try it", Do: kit.Then(func() { tryInBrowser(d, result) })})
	}
	kit.Ask(d.Canvas(), "Exported", kit.Column(8, kit.Paragraph(text), kit.NewTitle(made, kit.TextSize), kit.NewNote("in "+shown, 4)), nil, answers...)
}

func tryInBrowser(d *document.Document, result *export.Result) {
	server, err := result.Serve()
	if d.TellIfFailed("The game can't be tried", err) {
		return
	}
	if previewServer != nil {
		previewServer.Close()
	}
	previewServer = server
	text := "Your browser should open it. If it doesn't, go to this address:"
	if address, err := url.Parse(server.URL); err != nil || fyne.CurrentApp().OpenURL(address) != nil {
		text = "No browser could be started. Open one, and go to this address:"
	}
	kit.Ask(d.Canvas(), "Try it", kit.Column(8, kit.Paragraph(text), kit.NewTitle(server.URL, kit.TextSize), kit.NewNote("It works on this computer alone, while the editor is open.", 2)), nil,
		kit.Answer{Label: "Copy the address", Do: kit.Then(func() { fyne.CurrentApp().Clipboard().SetContent(server.URL) })}, kit.Answer{Label: "OK"})
}
