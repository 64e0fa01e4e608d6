package edit

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/svg"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// firstComponents are what a new entity starts with: enough to show up in a game.
var firstComponents = map[content.Kind][]string{
	content.Towers:  {"look", "buildable"},
	content.Enemies: {"look", "health"},
	content.Objects: {"look"},
}

// Slug turns a name into one for a file, or gives otherwise if nothing is left of it.
func Slug(name, otherwise string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '_'
	})
	slug := []rune(cmp.Or(strings.Join(words, "-"), otherwise))
	return string(slug[:min(len(slug), 48)]) // well inside any file system's limit
}

// newFile names the file of a new record in a folder.
func newFile(project *content.Project, kind content.Kind, folder, name string) string {
	return path.Join(folder, FreeID(project, kind, Slug(name, kind.Noun()))+".json")
}

// FreeID returns base, or if that is taken the first of base-2, base-3 and so on that is not.
func FreeID(project *content.Project, kind content.Kind, base string) string {
	return prose.Unused(base, "-", func(id string) bool { return project.CheckID(kind, id) != nil })
}

// FollowingID returns the id that goes with a new name of a record. That is the one that it has, unless this was made from its present name.
func FollowingID(project *content.Project, r *content.Record, name string) string {
	id, made := norm.NFC.String(r.ID()), Slug(r.Name(), r.Kind().Noun())
	wanted := Slug(name, made)
	number, numbered := strings.CutPrefix(id, made+"-")
	derived := id == made || r.Name() == r.ID() || numbered && strings.Trim(number, "0123456789") == ""
	if !derived || wanted == made {
		return r.ID()
	}
	return prose.Unused(wanted, "-", func(other string) bool {
		return !strings.EqualFold(other, id) && project.CheckID(r.Kind(), other) != nil
	})
}

// NamePointer returns where a record's file has the name that people know it by.
func NamePointer(r *content.Record) jsondoc.Pointer {
	if r.Kind() == content.Components {
		return jsondoc.Pointer{"title"}
	}
	return jsondoc.Pointer{"name"}
}

// create starts a file with a name and the members of an object.
func (e *Edit) create(file, name, object string) error {
	record, err := jsondoc.ParseValue(object)
	if err != nil {
		return err
	}
	named := append([]*jsondoc.Node{{Kind: jsondoc.String, Key: "name", Text: name}}, record.Children...)
	e.Put(file, []byte(jsondoc.Format(record.WithChildren(named))+"\n"))
	return nil
}

// Create makes a record with a name and the members of an object, under a free id.
func (e *Edit) Create(kind content.Kind, name, object string) (*content.Record, error) {
	file := newFile(e.Project(), kind, string(kind), name)
	err := e.create(file, name, object)
	return e.Project().Record(file), err
}

// Create makes a new record, whose file is the command's. An entity gets any further components besides its first ones.
func Create(project *content.Project, kind content.Kind, name string, further ...string) Command {
	file := newFile(project, kind, string(kind), name)
	return Command{Label: "New " + kind.Noun() + " " + name, File: file, Do: func(e *Edit) error {
		return e.createRecord(file, kind, name, slices.Concat(firstComponents[kind], further))
	}}
}

func (e *Edit) createRecord(file string, kind content.Kind, name string, components []string) error {
	project := e.Project()
	starter, schemas := form.Starter{Project: project, Record: project.Settings()}, project.Schemas()
	if kind == content.Sprites && len(project.Images()) == 0 {
		return errors.New("a sprite sheet needs an image. Drop a PNG or SVG file on the window first")
	}
	if kind.Schema() != schema.Entity {
		err := e.create(file, name, starter.Value(schemas.Field(kind.Schema())))
		// A new sheet may be given any of the images next.
		if err == nil && kind == content.Sprites && slices.ContainsFunc(project.Images(), func(name string) bool { return svg.HasOwnUnits(project.Image(name).Bytes()) }) {
			return e.Set(file, jsondoc.Pointer{"units"}, `"pixels"`)
		}
		if order := NextOrder(project); err == nil && kind == content.Stages && order != "" {
			return e.Set(file, jsondoc.Pointer{OrderKey}, order)
		}
		return err
	}
	members := xslices.Map(components, func(key string) string {
		return jsondoc.Quote(key) + ": " + starter.Value(schemas.Components().Child(key, ""))
	})
	return e.create(file, name, `{"components": {`+strings.Join(members, ", ")+`}}`)
}

// MakeVariant makes a record that extends r.
func MakeVariant(project *content.Project, r *content.Record, name string) Command {
	file := newFile(project, r.Kind(), path.Dir(r.File()), name)
	return Command{Label: "Make a variant of " + r.Name(), File: file, Do: func(e *Edit) error {
		return e.create(file, name, `{"extends": `+jsondoc.Quote(r.ID())+`}`)
	}}
}

// Duplicate copies r, comments and all, under another name.
func Duplicate(project *content.Project, r *content.Record, name string) Command {
	file := newFile(project, r.Kind(), path.Dir(r.File()), name)
	return Command{Label: "Duplicate " + r.Name(), File: file, Do: func(e *Edit) error {
		doc, err := set(jsondoc.Parse(r.File(), project.Text(r.File())), NamePointer(r), jsondoc.Quote(name))
		if err == nil {
			e.Put(file, doc.Bytes())
		}
		return err
	}}
}

// KeepPlaytest makes a playtest with a whole text, under an id made from its name.
func KeepPlaytest(project *content.Project, name string, text []byte) Command {
	file := newFile(project, content.Playtests, string(content.Playtests), name)
	return Command{Label: "Keep " + name + " as a playtest", File: file, Do: func(e *Edit) error {
		e.Put(file, text)
		return nil
	}}
}

// Extend bases a record on one more, which goes after those that it has.
func (e *Edit) Extend(file, id string) error {
	parents, err := e.cell(file, jsondoc.Pointer{"extends"})
	if err != nil {
		return err
	}
	return e.SetNames(file, parents.Pointer, append(parents.Names(), id))
}

// SaveTrait moves some of an entity's components into a new trait, which the
// entity then extends. The entity plays as before.
func SaveTrait(project *content.Project, r *content.Record, components []string, name string) Command {
	file := newFile(project, r.Kind(), path.Dir(r.File()), name)
	all := form.Root(project, r).Child("components")
	return Command{Label: "Save the trait " + name, File: r.File(), Do: func(e *Edit) error {
		if len(components) == 0 {
			return errors.New("a trait needs at least one component")
		}
		members := xslices.Map(components, func(key string) string { return jsondoc.Quote(key) + ": " + all.Value.Get(key).String() })
		if err := e.create(file, name, `{"trait": true, "components": {`+strings.Join(members, ", ")+`}}`); err != nil {
			return err
		}
		if err := e.Extend(r.File(), e.Project().Record(file).ID()); err != nil {
			return err
		}
		for _, key := range components {
			if err := e.leaveToParents(all.Child(key)); err != nil {
				return err
			}
		}
		return nil
	}}
}

// leaveToParents takes a value out of its file, unless the record would then
// come out differently, as it does where the file removes a field of a parent's.
func (e *Edit) leaveToParents(was form.Cell) error {
	now, err := e.cell(was.Record.File(), was.Pointer)
	if err != nil || !jsondoc.Same(now.Beneath.String(), was.Value.String()) {
		return err
	}
	return e.Reset(was.Record.File(), was.Pointer)
}
