package content

import (
	"cmp"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A Record is one file of a project: such as an entity, a card or a stage.
type Record struct {
	kind Kind
	id   string
	key  key
	slot slot
	file *file

	// dependencies are the records that this one was built from, or found missing.
	// While they and the file stay the same, so does the record.
	dependencies []dependency
	// depth is the length of the longest chain of extends above it.
	depth int
	// unsure says that the file or a parent can't be used, so that a field that
	// seems to be missing may not be.
	unsure bool

	inherited, value *jsondoc.Node
	// heritable is what the record hands down to those that extend it.
	heritable *jsondoc.Node
	// placed holds, by index, the components of placed entities that patch them.
	placed map[int]*jsondoc.Node
	// levels holds, by key, the components that an entity has at each level.
	levels map[string]*jsondoc.Node

	problems []Problem
	// missing holds the pointers of required fields that it or a parent is reported to lack.
	missing    map[string]bool
	references []reference
	// switchesOn says that it may switch on a rule or a step of any entity.
	switchesOn bool
	// mentions holds the ids that references name, each once as a parent and once otherwise.
	mentions []mention
}

type dependency struct {
	key    key
	record *Record
}

// Kind returns the folder that the record is in.
func (r *Record) Kind() Kind { return r.kind }

// ID returns the file's name without its folders and ".json".
func (r *Record) ID() string { return r.id }

// Ref returns the kind and the id, as in "towers/arrow".
func (r *Record) Ref() string {
	if r.kind == Settings {
		return string(Settings)
	}
	return string(r.kind) + "/" + r.id
}

// File returns the record's path from the project's root.
func (r *Record) File() string { return r.file.doc.Name }

// Name returns what players call the record, or its id if it has no name.
func (r *Record) Name() string {
	switch name := r.value.Get("name").Str(); {
	case r.kind == Components:
		return cmp.Or(r.value.Get("title").Str(), r.id)
	case name != "":
		return name
	case r.kind == Settings:
		return "Untitled game"
	default:
		return r.id
	}
}

// Trait reports whether the record exists only to be extended.
func (r *Record) Trait() bool { return r.value.Get("trait").True() }

// Value returns the record with extends resolved. Defaults are not filled in.
// It does not exist if the file can't be parsed.
func (r *Record) Value() Value { return Value{r.value} }

// Written returns what the record's own file says.
func (r *Record) Written() Value { return Value{r.file.doc.Root} }

// Inherited returns what the record's parents give it, before its own file.
func (r *Record) Inherited() Value { return Value{r.inherited} }

// Placed returns the components of a stage's placed entity number i, with its
// patch applied. It does not exist if that entity has no patch.
func (r *Record) Placed(i int) Value { return Value{r.placed[i]} }

// AtLevel returns the components that an entity has once it has bought a level,
// and those before it. It does not exist if that level can't be reached.
func (r *Record) AtLevel(key string) Value { return Value{r.levels[key]} }

// Parents returns the records that r extends, but for those that are missing.
func (p *Project) Parents(r *Record) []*Record {
	var parents []*Record
	for _, name := range parentNames(r.file) {
		if parent := p.Lookup(r.kind, name.Text); parent != nil {
			parents = append(parents, parent)
		}
	}
	return parents
}
