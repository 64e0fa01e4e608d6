// Package schema holds the JSON Schemas of Towersmith's content, describes
// their fields for forms, and turns validation into plain problems.
//
// Start with [Builtin]. [Set.Field] describes a kind of file, [Set.Validate]
// checks a value against it, and [Set.Numbers] lists what modifiers can name.
// [WithComponents] adds a team's own components.
package schema

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/teamschema"
)

//go:embed files
var files embed.FS

// Name names the schema of one kind of file.
type Name string

// The schemas of whole files.
const (
	Project  Name = "project"
	Entity   Name = "entity"
	Status   Name = "status"
	Card     Name = "card"
	Stage    Name = "stage"
	Terrain  Name = "terrain"
	Theme    Name = "theme"
	Sprites  Name = "sprites"
	Sound    Name = "sound"
	Actions  Name = "actions"
	Playtest Name = "playtest"
	// Component describes a designer's own component for forms. The file itself may use any keyword of JSON Schema.
	Component Name = "component"
)

const (
	baseURL        = "towersmith:///"
	componentsFile = "components.json"
	suffixPattern  = `[^.:/~ ]+`
)

var validSuffix = regexp.MustCompile("^" + suffixPattern + "$")

// A Set is the schemas of one project. It is safe for concurrent use.
type Set struct {
	fields     map[Name]*Field
	validators map[Name]validator
	numbers    []Modifiable
	// team holds the project's own components, by name. The validators know nothing of them.
	team map[string]teamschema.Component
}

// Builtin returns the Set of the schemas that ship with Towersmith.
func Builtin() *Set { return builtin() }

var builtin = sync.OnceValue(func() *Set {
	docs, err := readDocs(files)
	if err != nil {
		panic(fmt.Sprintf("schema: the built-in schemas are broken: %v", err))
	}
	set := &Set{fields: map[Name]*Field{}, validators: newValidators(docs.docs)}
	for _, name := range []Name{Project, Entity, Status, Card, Stage, Terrain, Theme, Sprites, Sound, Actions, Playtest, Component} {
		set.fields[name] = docs.describe("", docs.docs[string(name)+".json"].Root)
	}
	set.numbers = listNumbers(append(slices.Clone(set.Components().Fields), set.Player()))
	return set
})

// Field describes a whole file, or returns nil for an unknown name.
func (s *Set) Field(name Name) *Field { return s.fields[name] }

// Components describes an entity's components, one field each.
func (s *Set) Components() *Field { return find(s.fields[Entity].Fields, "components") }

// Player describes the player's own numbers, which project.json holds.
func (s *Set) Player() *Field { return find(s.fields[Project].Fields, "player") }

// readDocs parses every schema, and adds the one that gathers the components.
func readDocs(fsys fs.FS) (library, error) {
	docs := map[string]*jsondoc.Doc{}
	var components []*jsondoc.Doc
	err := fs.WalkDir(fsys, "files", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(fsys, file)
		if err != nil {
			return err
		}
		doc := jsondoc.Parse(strings.TrimPrefix(file, "files/"), text)
		docs[doc.Name] = doc
		if path.Dir(doc.Name) == "components" {
			components = append(components, doc)
		}
		return doc.Err()
	})
	if err != nil {
		return library{}, err
	}
	docs[componentsFile] = gather(components)
	return library{docs, map[*jsondoc.Node][]*Field{}}, nil
}

func byOrder(a, b *jsondoc.Node) int {
	return cmp.Compare(number(a.Get("x-order"), 0), number(b.Get("x-order"), 0))
}

func gather(components []*jsondoc.Doc) *jsondoc.Doc {
	slices.SortStableFunc(components, func(a, b *jsondoc.Doc) int { return byOrder(a.Root, b.Root) })
	var named, copied []string
	for _, doc := range components {
		name := strings.TrimSuffix(path.Base(doc.Name), ".json")
		ref := `: {"$ref": ` + jsondoc.Quote(doc.Name) + "}"
		named = append(named, jsondoc.Quote(name)+ref)
		if doc.Root.Get("x-copies").True() {
			copied = append(copied, jsondoc.Quote("^"+regexp.QuoteMeta(name)+":"+suffixPattern+"$")+ref)
		}
	}
	return jsondoc.Parse(componentsFile, fmt.Appendf(nil, `{
		"title": "Components", "description": "The parts that it is made of.", "x-format": "components",
		"type": "object", "additionalProperties": false, "properties": {%s}, "patternProperties": {%s}
	}`, strings.Join(named, ","), strings.Join(copied, ",")))
}
