package mapimport

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/schema"
)

// Options are the designer's say in an import. All may be left out.
type Options struct {
	// ID is the stage to make or to update. By default, it is the one that
	// came from this map before, or else a new one.
	ID string
	// Name is what a new stage is called. By default, that is the map's name or the id.
	Name string
	// Classes and Terrains give roles to classes of objects, and to the marks of tiles.
	Classes, Terrains map[string]Role
}

// A Plan is what an import would do to one state of a project.
type Plan struct {
	ID   string `json:"stage"`
	File string `json:"file"`
	// Updates says that the stage is there already.
	Updates    bool    `json:"updated"`
	Size       [2]int  `json:"size"`
	Layers     int     `json:"layers"`
	Paths      int     `json:"paths"`
	BuildSpots int     `json:"buildSpots"`
	Placed     int     `json:"placed"`
	Scenery    int     `json:"scenery"`
	Classes    []Class `json:"classes"`
	Terrains   []Class `json:"terrains"`
	// Sheets counts those of a tileset that is imported with no map. File is then the first, and there is no stage.
	Sheets   int           `json:"sheets,omitempty"`
	Arrivals []Arrival     `json:"fromTilesets"`
	Notes    tilemap.Notes `json:"notes"`

	label string
	texts map[string][]byte
}

type planner struct {
	*Plan
	source *tilemap.Map
	// project has the art so far. stage is as it was before, or nil, and doc is its new text.
	project *content.Project
	stage   *content.Record
	doc     *jsondoc.Doc

	before, saved saved
	routes        []route
	sheets        map[*tilemap.Sheet]string
	// claimed holds the images and the sheets' files that this import has come to rely on.
	claimed map[string]bool
	// err is the first failure to write. Later writes do nothing.
	err error
}

// NewPlan works out an import. It fails rather than add an error to the project.
func NewPlan(project *content.Project, m *tilemap.Map, options Options) (*Plan, error) {
	if project.Newer() {
		return nil, errors.New(project.Problems()[0].Message)
	}
	plan := &Plan{Classes: []Class{}, Terrains: []Class{}, Arrivals: []Arrival{}, Notes: append(tilemap.Notes{}, m.Notes...), label: "Import " + m.File, texts: map[string][]byte{}}
	p := &planner{Plan: plan, source: m, project: project, sheets: map[*tilemap.Sheet]string{}, claimed: map[string]bool{}}
	p.saved = saved{
		Map: m.File, Level: m.Level, Classes: map[string]Role{}, Marks: map[string]Role{},
		Terrains: map[string]importedTerrain{}, Images: map[string]string{}, Sheets: map[string]string{},
	}
	work := p.planStage
	if m.Tileset {
		work = p.planTileset
	}
	if err := work(options); err != nil {
		return nil, err
	}
	p.writeSaved()
	if p.err != nil {
		return nil, fmt.Errorf("%s can't be written into the project: %w", m.File, p.err)
	}
	p.put(p.File, p.doc.Bytes())
	if added := edit.AddedErrors(project.Problems(), p.project.Problems()); len(added) > 0 {
		return nil, fmt.Errorf("nothing was imported, since that would add an error: %s", added[0])
	}
	return plan, nil
}

func (p *planner) planStage(options Options) error {
	p.ID = cmp.Or(options.ID, usualID(p.project, p.source))
	if err := p.openStage(options.Name); err != nil {
		return err
	}
	p.before = readSaved(p.stage)
	maps.Copy(p.saved.Classes, p.before.Classes)
	maps.Copy(p.saved.Marks, p.before.Marks)
	if err := cmp.Or(p.classify(options.Classes), p.classifyMarks(options.Terrains)); err != nil {
		return err
	}
	p.writeStage()
	p.writeTilesets()
	return nil
}

// title is what the designer calls a map.
func title(m *tilemap.Map) string {
	if len(m.Levels) > 1 {
		return m.Level
	}
	return strings.TrimSuffix(m.File, path.Ext(m.File))
}

func usualID(project *content.Project, m *tilemap.Map) string {
	id := edit.Slug(title(m), "stage")
	earlier := slices.DeleteFunc(project.Records(content.Stages), func(r *content.Record) bool {
		was := readSaved(r)
		// A stage that can't be read may well be this map's, and must not get a twin.
		return (was.Map != m.File || was.Level != m.Level && len(m.Levels) > 1) && (r.ID() != id || r.Written().Exists())
	})
	switch {
	case len(earlier) == 0:
		return edit.FreeID(project, content.Stages, id)
	case slices.Contains(earlier, project.Lookup(content.Stages, id)):
		return id
	default:
		return earlier[0].ID()
	}
}

// named starts the text of a record.
func named(name string) []byte { return []byte("{\n  \"name\": " + jsondoc.Quote(name) + "\n}\n") }

func (p *planner) openStage(wish string) error {
	p.stage = p.project.Lookup(content.Stages, p.ID)
	if p.stage == nil {
		p.File = path.Join(string(content.Stages), p.ID+".json")
		name := p.ID
		if edit.Slug(title(p.source), "") == p.ID {
			name = strings.ReplaceAll(title(p.source), "_", " ")
		}
		p.doc = jsondoc.Parse(p.File, named(cmp.Or(wish, name)))
		// It starts as a stage that is made in the editor does, so that it has gold to build with.
		start, _ := jsondoc.ParseValue(p.project.Schemas().Field(schema.Stage).Example)
		for _, field := range start.Members() {
			p.set(jsondoc.Pointer{field.Key}, jsondoc.Compact(field))
		}
		p.set(jsondoc.Pointer{edit.OrderKey}, edit.NextOrder(p.project))
		return p.project.CheckID(content.Stages, p.ID)
	}
	p.File, p.Updates = p.stage.File(), true
	p.doc = jsondoc.Parse(p.File, p.project.Text(p.File))
	if p.doc.Err() != nil || !p.doc.Root.Is(jsondoc.Object) {
		return fmt.Errorf("%s can't be read, so its waves would be lost. Mend it first, or import under another id", p.File)
	}
	return nil
}

func (p *planner) put(file string, text []byte) {
	p.texts[file], p.project = text, p.project.With(map[string][]byte{file: text})
}

// set changes a value of the stage.
func (p *planner) set(pointer jsondoc.Pointer, value string) { p.doc = p.patch(p.doc, pointer, value) }

// patch writes a value, or given none removes it. One that is there already keeps its bytes.
func (p *planner) patch(doc *jsondoc.Doc, pointer jsondoc.Pointer, value string) *jsondoc.Doc {
	if p.err != nil {
		return doc
	}
	changed := doc
	if len(value) > jsondoc.MaxBytes {
		p.err = fmt.Errorf("its %s would pass the limit of %d MiB on a stage's file", pointer.Last(), jsondoc.MaxBytes>>20)
	} else if value == "" {
		changed, p.err = doc.Remove(pointer)
	} else if node, err := jsondoc.ParseValue(value); err != nil {
		p.err = err
	} else if old := doc.Root.At(pointer); old == nil || jsondoc.Compact(old) != jsondoc.Compact(node) {
		changed, p.err = doc.Set(pointer, node)
	}
	if p.err != nil {
		return doc
	}
	return changed
}

// Summary counts what the stage gets, as in "25 × 14 tiles, 3 layers, 1 path".
func (p *Plan) Summary() string {
	text := fmt.Sprintf("%d × %d tiles", p.Size[0], p.Size[1])
	if p.Sheets > 0 {
		text = prose.Count(p.Sheets, "sprite sheet")
	}
	add := func(n int, one, many string) {
		if n > 0 {
			text += ", " + prose.CountOf(n, one, many)
		}
	}
	add(p.Layers, "layer", "layers")
	add(xslices.Count(p.Terrains, func(c Class) bool { return c.Role != Skip })+xslices.Count(p.Arrivals, func(a Arrival) bool { return a.Joins != "" }), "terrain", "terrains")
	add(p.Paths, "path", "paths")
	add(p.BuildSpots, "build spot", "build spots")
	add(p.Placed, "entity", "entities")
	add(p.Scenery, "prop", "props")
	return text
}

// Apply does the import as one command. The workspace must hold the project that the plan was made for.
func (p *Plan) Apply(w *workspace.Workspace) error {
	for _, file := range slices.Sorted(maps.Keys(p.texts)) {
		if err := w.CheckInside(file); err != nil {
			return fmt.Errorf("nothing was imported, since %s can't be written inside the project: %w", file, err)
		}
	}
	return w.Do(edit.Command{Label: p.label, File: p.File, Do: func(e *edit.Edit) error {
		e.PutAll(p.texts)
		return nil
	}})
}
