package dialogs

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/maps/mapimport"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
)

const lastMapKey = "lastMap"

// BrowseForMap asks for a map's file, typed or browsed to. The dialog stays open while that can't be read.
func BrowseForMap(d *document.Document) {
	AskPath(d.Window, PathQuestion{
		Title: "Import a map", Explanation: "Choose a map from Tiled (.tmx, .tmj) or LDtk (.ldtk), or a Tiled tileset (.tsx, .tsj). Its images are copied into the project.", Verb: "Next",
		Suggestion: preferences().StringWithFallback(lastMapKey, UsualParent()+string(filepath.Separator)),
		Files:      storage.NewExtensionFileFilter(append(mapimport.Extensions(), ".json")),
		Start:      func(path string, refuse func(error)) { ImportMap(d, path, refuse) },
	})
}

// ImportMap shows what a map would become, and imports it if the designer agrees.
func ImportMap(d *document.Document, path string, refuse func(error)) {
	readPart(d, mapimport.Read, path, "", "", refuse, func(source *tilemap.Map, encoding string) { askMapImport(d, path, encoding, source) })
}

// A mapDialog shows the plan for a map, and makes it again after each choice.
type mapDialog struct {
	*document.Document
	path, encoding string
	source         *tilemap.Map
	// choices and terrains hold the roles that the designer has given to classes and to marks.
	choices, terrains map[string]mapimport.Role

	id             *kit.Entry
	level          kit.Select
	outcome        *kit.Text
	classes, notes *fyne.Container
	body           *fyne.Container
	// typed says that the id is the designer's, so that another level leaves it alone.
	typed bool
}

func askMapImport(d *document.Document, path, encoding string, source *tilemap.Map) {
	preferences().SetString(lastMapKey, path)
	in := &mapDialog{
		Document: d, path: path, encoding: encoding, source: source, choices: map[string]mapimport.Role{}, terrains: map[string]mapimport.Role{},
		id: kit.NewEntry("Stage id", ""), outcome: kit.NewNote("", 3), classes: kit.Column(4), notes: kit.Column(5),
	}
	in.id.Replaces = true
	in.id.OnTyped = func(text string) {
		in.typed = strings.TrimSpace(text) != ""
		in.replan(func(*mapimport.Plan) {})
	}
	in.level = kit.NewSelect("Level", in.pickLevel)
	head := kit.Row(10, 1, kit.NewText("Stage").Tight(), in.id)
	if len(source.Levels) > 1 {
		head.Add(kit.NewText("Level").Tight())
		head.Add(kit.Sized(240, 0, in.level.Button))
	}
	list := func(title string, rows *fyne.Container) fyne.CanvasObject {
		return kit.Sized(370, 300, kit.Frame(kit.Pad(8, 6, kit.NewTitle(title, kit.TextSize)), container.NewVScroll(kit.Pad(8, 0, rows)), nil))
	}
	kit.SetShown(head, !source.Tileset)
	arriving := "What its objects and tiles become"
	if source.Tileset {
		arriving = "What it brings"
	}
	in.body = kit.Column(6, head, kit.Sized(0, 32, in.outcome), kit.Rule(), kit.Row(8, 1, list(arriving, in.classes), list("Skipped or changed", in.notes)))
	in.replan(func(*mapimport.Plan) { in.ask() })
}

func (in *mapDialog) ask() {
	entry := in.id
	if in.source.Tileset {
		entry = nil
	}
	kit.Ask(in.Canvas(), "Import "+in.source.File, in.body, entry, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Import", Do: kit.Then(in.finish)})
}

// replan shows what Import would do, or why it can't. then is given the plan, or nil.
func (in *mapDialog) replan(then func(*mapimport.Plan)) {
	options := mapimport.Options{Classes: maps.Clone(in.choices), Terrains: maps.Clone(in.terrains)}
	if in.typed {
		options.ID = strings.TrimSpace(in.id.Text)
		if isName := strings.Contains(options.ID, " ") || options.ID != strings.ToLower(options.ID); isName && in.Project().Lookup(content.Stages, options.ID) == nil {
			options.Name, options.ID = options.ID, edit.Slug(options.ID, "stage")
		}
	}
	in.level.Put(nil, in.source.Level, theme.ColorNameForeground)
	project, source := in.Project(), in.source
	modal.Call(in.Canvas(), "Working out the stage", func() (*mapimport.Plan, error) { return mapimport.NewPlan(project, source, options) }, func(plan *mapimport.Plan) {
		in.showPlan(plan)
		then(plan)
	}, func(err error) {
		in.outcome.Set(prose.Sentence(err), theme.ColorNameError)
		then(nil)
	})
}

func (in *mapDialog) showPlan(plan *mapimport.Plan) {
	if !in.typed {
		in.id.Put("", plan.ID)
	}
	switch {
	case plan.Updates && in.source.Tileset:
		in.outcome.Set(fmt.Sprintf("Updates %s: %s.", plan.File, plan.Summary()), theme.ColorNameWarning)
	case plan.Updates:
		in.outcome.Set(fmt.Sprintf("Replaces the map of %s, and keeps its waves: %s.", plan.File, plan.Summary()), theme.ColorNameWarning)
	default:
		in.outcome.Set(fmt.Sprintf("Makes %s: %s.", plan.File, plan.Summary()), kit.ColorDim)
	}
	in.showLists(plan)
}

func (in *mapDialog) showLists(plan *mapimport.Plan) {
	in.classes.Objects, in.notes.Objects = nil, nil
	roles := in.roles()
	for _, class := range plan.Classes {
		in.classes.Objects = append(in.classes.Objects, in.classRow("Class ", class, roles, in.choices))
	}
	for _, mark := range plan.Terrains {
		in.classes.Objects = append(in.classes.Objects, in.classRow("Terrain ", mark, terrainRoles, in.terrains))
	}
	for _, arrival := range plan.Arrivals {
		in.classes.Objects = append(in.classes.Objects, kit.NewNote(arrival.String(), 2))
	}
	if len(in.classes.Objects) == 0 && in.source.Tileset {
		in.classes.Add(kit.NewNote("Only pictures: it has no terrain sets or animated tiles.", 1))
	} else if len(in.classes.Objects) == 0 {
		in.classes.Add(kit.NewNote("The map has no objects, tile properties or IntGrid values.", 1))
	}
	for _, note := range plan.Notes {
		in.notes.Objects = append(in.notes.Objects, kit.NewNote(note, 20))
	}
	if len(plan.Notes) == 0 {
		in.notes.Add(kit.NewNote("Nothing: all of it comes in.", 1))
	}
	in.body.Refresh()
}

var terrainRoles = []kit.Option{
	{Value: string(mapimport.Build), Label: "Build only here", Help: "Towers may stand on these tiles, and on no unmarked one."},
	{Value: string(mapimport.NoBuild), Label: "No building", Help: "Nothing can be built on these tiles."},
	{Value: string(mapimport.Wall), Label: "Wall", Help: "No building. Stops straight shots, and whatever finds its own way."},
	{Value: string(mapimport.Ground), Label: "Ground", Help: "A terrain with no effect yet, for you to give it one."},
	{Value: string(mapimport.Skip), Label: "Skip", Help: "The tiles are only drawn."},
}

func (in *mapDialog) roles() []kit.Option {
	options := []kit.Option{
		{Value: string(mapimport.Spot), Label: "Build spots", Help: "Places where towers may stand."},
		{Value: string(mapimport.Path), Label: "Paths", Help: "Lines and linked points, for enemies to walk."},
		{Value: string(mapimport.Scenery), Label: "Scenery", Help: "Pictures that only decorate."},
		{Value: string(mapimport.Skip), Label: "Skip", Help: "They are left out."},
	}
	for _, r := range mapimport.Entities(in.Project()) {
		options = append(options, kit.Option{Value: r.ID(), Label: r.Name(), Help: "Places this " + r.Kind().Noun() + " at each."})
	}
	return options
}

func (in *mapDialog) classRow(sort string, class mapimport.Class, roles []kit.Option, choices map[string]mapimport.Role) fyne.CanvasObject {
	button := kit.NewSelect(sort+class.Name, nil)
	button.Button.OnPress = func() {
		picker := &kit.Picker{Options: roles, Current: string(class.Role), OnPick: func(role string) {
			choices[class.Name] = mapimport.Role(role)
			in.replan(func(*mapimport.Plan) { kit.Focus(in.id) })
		}}
		picker.Open(button.Button)
	}
	label := roles[slices.IndexFunc(roles, func(o kit.Option) bool { return o.Value == string(class.Role) })].Label
	if !class.Chosen {
		label += " (a guess)"
	}
	button.Put(nil, label, theme.ColorNameForeground)
	return kit.Row(8, 0, kit.NewText(class.Name), kit.NewNote(fmt.Sprint("× ", class.Count), 1).Tight(), kit.Sized(190, 0, button.Button))
}

func (in *mapDialog) pickLevel() {
	picker := &kit.Picker{Options: xslices.Map(in.source.Levels, kit.NameOption), Current: in.source.Level, OnPick: func(level string) {
		readPart(in.Document, mapimport.Read, in.path, level, in.encoding, in.Telling("That level can't be imported"), func(source *tilemap.Map, encoding string) {
			in.encoding = encoding
			in.source, in.choices, in.terrains = source, map[string]mapimport.Role{}, map[string]mapimport.Role{}
			in.replan(func(*mapimport.Plan) { kit.Focus(in.id) })
		})
	}}
	picker.Open(in.level.Button)
}

// finish plans once more, since the project may have changed under the dialog.
func (in *mapDialog) finish() {
	in.replan(func(plan *mapimport.Plan) {
		if plan == nil {
			in.ask()
		} else if err := plan.Apply(in.Workspace); err != nil {
			in.outcome.Set(prose.Sentence(err), theme.ColorNameError)
			in.ask()
		} else {
			in.Select(plan.File)
		}
	})
}
