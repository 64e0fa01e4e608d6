// Package usage knows where a project names each of its things: records, paths,
// tags and art. It changes nothing.
//
// An [Index] is made by one walk over the files, led by the schemas, so it finds
// the references of any component. Make one when a designer asks, not on each edit.
package usage

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// Kind is a sort of thing, and the word for one.
type Kind string

// The kinds of thing.
const (
	Record    Kind = "record"
	Image     Kind = "image"
	Atlas     Kind = "atlas"
	Recording Kind = "sound file"
	// These are keys of a map in a record.
	Path      Kind = "path"
	Animation Kind = "animation"
	Level     Kind = "level"
	Field     Kind = "field" // of a designer's component
	// These are words, which mean the same all over a project.
	Tag        Kind = "tag"
	Counter    Kind = "counter"
	DamageType Kind = "damage type"
	Value      Kind = "value"
	Family     Kind = "family"
	Memory     Kind = "memory"
	Link       Kind = "link"
	Signal     Kind = "signal"
)

// Words are the kinds of word, in the order in which they are listed.
var Words = []Kind{Value, Tag, Counter, DamageType, Family, Signal, Memory, Link}

var keyKinds = []Kind{Animation, Path, Level, Field}

// A Thing is something with a name that other things use.
type Thing struct {
	Kind Kind
	// File is the thing's own, or that of the record that it is a key of. A word has none.
	File string
	// Name is what references say: an id, a key, a word, or a file's path inside its folder.
	Name string
}

var words = map[schema.Ref]Kind{
	schema.RefTag: Tag, schema.RefCounter: Counter, schema.RefDamageType: DamageType, schema.RefValue: Value,
	schema.RefFamily: Family, schema.RefMemory: Memory, schema.RefLink: Link, schema.RefSignal: Signal,
}

// Plural is how the command line names the things of a kind, as in "damage-types".
func (k Kind) Plural() string {
	if stem, found := strings.CutSuffix(string(k), "y"); found {
		return stem + "ies"
	}
	return strings.ReplaceAll(string(k), " ", "-") + "s"
}

// Map returns the field of a record whose keys are things of this kind, or "".
func (k Kind) Map() string {
	switch k {
	case Path, Animation, Level:
		return string(k) + "s"
	case Field:
		return "properties"
	default:
		return ""
	}
}

var folders = map[Kind]string{Image: content.ArtFolder, Atlas: content.ArtFolder, Recording: string(content.Sounds)}

// Folder returns the folder whose files are things of this kind, or "".
func (k Kind) Folder() string { return folders[k] }

// IsFile reports whether each thing of this kind is a whole file.
func (k Kind) IsFile() bool { return k == Record || k.Folder() != "" }

// keyKind returns the kind of thing that the keys of a record's field are, or "".
func keyKind(r *content.Record, field string) Kind {
	switch {
	case r.Kind() == content.Stages && field == Path.Map():
		return Path
	case r.Kind() == content.Sprites && field == Animation.Map():
		return Animation
	case r.Kind().IsEntity() && field == Level.Map():
		return Level
	case r.Kind() == content.Components && field == Field.Map():
		return Field
	default:
		return ""
	}
}

// Of returns a record as a thing.
func Of(r *content.Record) Thing { return Thing{Record, r.File(), r.ID()} }

func media(kind Kind, file string) Thing {
	return Thing{kind, file, norm.NFC.String(strings.TrimPrefix(file, kind.Folder()+"/"))}
}

// At returns the thing that a cell is, or names. An entry of a map stands for its key.
func At(c form.Cell) (thing Thing, found bool) {
	if len(c.Pointer) == 0 {
		return Of(c.Record), c.Record.Kind() != content.Settings
	}
	if kind := keyKind(c.Record, c.Pointer[0]); kind != "" && len(c.Pointer) == 2 {
		return Thing{kind, c.Record.File(), c.Key()}, c.Value.Exists() && (kind != Animation || !c.Project.NamedInFiles(c.Record, c.Key()))
	}
	to, text := c.Parent().Field, c.Key()
	if c.Holder != schema.Map || to.Ref == "" {
		to, text = c.Field, c.Value.Text()
	}
	if to != nil && to.Ref != schema.RefNumber && text != "" && !formula.Is(text) {
		reader{project: c.Project, record: c.Record, pointer: c.Pointer, found: func(u Use) {
			if !found && (u.Thing.Kind.Map() == "" || u.Thing.File != "") {
				thing, found = u.Thing, true
			}
		}}.name(Use{To: to.Ref}.whole(text), text)
	}
	return thing, found
}

// Noun is the word for the thing, such as "enemy" or "tag".
func (t Thing) Noun(project *content.Project) string {
	if r := project.Record(t.File); r != nil && t.Kind == Record {
		return r.Kind().Noun()
	}
	return string(t.Kind)
}

// Title is what a designer calls the thing in a sentence: `Arrow tower`, or `the tag "boss"`.
func (t Thing) Title(project *content.Project) string {
	if r := project.Record(t.File); r != nil && t.Kind == Record {
		return r.Name()
	}
	if t.Kind.IsFile() {
		return t.Name
	}
	return "the " + string(t.Kind) + ` "` + t.Name + `"`
}

// Ref is how the command line names the thing, as in "tags/boss" or "stages/meadow/paths/main".
func (t Thing) Ref(project *content.Project) string {
	switch r := project.Record(t.File); {
	case t.Kind.Folder() != "":
		return t.Kind.Folder() + "/" + t.Name
	case r == nil:
		return t.Kind.Plural() + "/" + t.Name
	case t.Kind == Record:
		return r.Ref()
	default:
		return r.Ref() + "/" + t.Kind.Map() + "/" + t.Name
	}
}

// Called returns the thing as it is under another name. A record stays in its folder.
func (t Thing) Called(name string) Thing {
	t.Name = name
	if t.Kind == Record {
		t.File = path.Join(path.Dir(t.File), name+".json")
	} else if t.Kind.IsFile() {
		t.File = t.Kind.Folder() + "/" + name
	}
	return t
}

// key is the thing as the index files it: a file is known by its path alone.
func (t Thing) key() Thing {
	if t.Kind.IsFile() {
		t.Name = ""
	}
	return t
}
