package schematext

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// The places in a project.
const (
	VSCodeFolder   = "schemas"
	VSCodeSettings = ".vscode/settings.json"
)

// generatedNote tells a schema that we wrote from a team's file of the same name.
const generatedNote = "Written by `towersmith schemas`, which replaces this file. Describe your own components in components/."

// VSCodeFiles returns the files of a project's folder that are missing or out of date, as they should be.
// All else in the settings stays as it is, and so does a file that we didn't write.
// If only the settings are at fault, the schemas come with the error.
func VSCodeFiles(schemas *schema.Set, folder fs.FS) (map[string][]byte, error) {
	changes := map[string][]byte{}
	for _, name := range recordSchemas() {
		path, text := schemaPath(name), recordSchemaFile(schemas.Field(name))
		was, err := readIfExists(folder, path)
		switch {
		case err != nil:
			return nil, err
		case was != nil && !bytes.Contains(was, []byte("`towersmith schemas`")):
			return nil, fmt.Errorf("%s was not written by Towersmith, and would be replaced. Move it away first", path)
		case !bytes.Equal(bytes.ReplaceAll(was, []byte("\r\n"), []byte("\n")), text): // git may have changed its line ends
			changes[path] = text
		}
	}
	was, err := readIfExists(folder, VSCodeSettings)
	if err != nil {
		return changes, err
	}
	text, err := vscodeSettings(was)
	if err == nil && !bytes.Equal(text, was) {
		changes[VSCodeSettings] = text
	}
	return changes, err
}

// readIfExists returns nil for a file that is missing.
func readIfExists(folder fs.FS, path string) ([]byte, error) {
	info, err := fs.Stat(folder, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > 4*jsondoc.MaxBytes:
		return nil, fmt.Errorf("%s is not a plain file of at most %d MiB", path, 4*jsondoc.MaxBytes>>20)
	}
	return fs.ReadFile(folder, path)
}

func recordSchemas() []schema.Name {
	return slices.Compact(append([]schema.Name{schema.Project}, xslices.Map(folders(), content.Kind.Schema)...))
}

func folders() []content.Kind { return append(content.Kinds(), content.Components) }

func schemaPath(name schema.Name) string { return VSCodeFolder + "/" + string(name) + ".schema.json" }

// recordSchemaFile checks a record that stands alone in full. One that extends another, or is a
// trait, is checked against a copy in which nothing is required and anything may be null.
func recordSchemaFile(record *schema.Field) []byte {
	s := NewJSONSchema()
	keywords := []*jsondoc.Node{
		Member("$comment", Text(generatedNote)), Member("title", Text(record.Label)), Member("type", Text("object")),
		Member("allowComments", Parse("true")), Member("allowTrailingCommas", Parse("true")),
	}
	if record.Child(content.GivesKey, "") != nil {
		return s.File(append(keywords, Member("properties", s.componentFile(record)))...)
	}
	if record.Child("extends", "") == nil {
		return s.File(append(keywords, Member("allOf", List(s.Of(record, Whole))))...)
	}
	builds := Parse(`{"anyOf": [{"required": ["extends"]}, {"required": ["trait"], "properties": {"trait": {"const": true}}}]}`)
	return s.File(append(keywords, Member("if", builds), Member("then", s.Of(record, Partial)), Member("else", s.Of(record, Whole)))...)
}

// componentFile checks what a component gives. The rest is a JSON Schema, which may say more than forms know, so that is only suggested.
func (s *JSONSchema) componentFile(file *schema.Field) *jsondoc.Node {
	properties := Object()
	for _, f := range file.Fields {
		s.given = f.Key == content.GivesKey
		keywords := s.Of(f, Whole)
		if !s.given {
			keywords = Object(Member("description", Text(helpFor(f))), Member("anyOf", List(keywords, Object())))
		}
		properties.Children = append(properties.Children, Member(f.Key, keywords))
	}
	return properties
}

// vscodeFileMatch returns the files that a schema is for. VS Code matches a pattern anywhere in a file's whole
// path, and the last match wins, so these also hold for a project in a folder that is itself called "towers".
func vscodeFileMatch(name schema.Name) []string {
	var deep, direct []string
	others := []string{content.ArtFolder, VSCodeFolder, ".vscode"}
	for _, kind := range folders() {
		if kind.Schema() == name {
			deep, direct = append(deep, "/"+string(kind)+"/**/*.json"), append(direct, "/"+string(kind)+"/*.json")
		} else {
			others = append(others, string(kind))
		}
	}
	if name == schema.Project {
		return []string{"/" + content.ProjectFile}
	}
	return slices.Concat(deep, []string{"!/{" + strings.Join(others, ",") + "}/**"}, direct, []string{"!/" + content.ProjectFile})
}

// vscodeSettings adds an entry for each schema that has none. One that is there may have been changed on purpose.
func vscodeSettings(text []byte) ([]byte, error) {
	const key = "json.schemas"
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{\n  \"" + key + "\": []\n}\n")
	}
	doc := jsondoc.Parse(VSCodeSettings, text)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	listed := doc.Root.Get(key)
	if !doc.Root.Is(jsondoc.Object) || listed != nil && !listed.Is(jsondoc.Array) {
		return nil, fmt.Errorf("%s must hold settings in { }, and its %q must be a list", VSCodeSettings, key)
	}
	var added []*jsondoc.Node
	for _, name := range recordSchemas() {
		url := "./" + schemaPath(name)
		if !slices.ContainsFunc(listed.Items(), func(n *jsondoc.Node) bool { return n.Get("url").Str() == url }) {
			added = append(added, Object(Member("url", Text(url)), Member("fileMatch", Texts(vscodeFileMatch(name)...))))
		}
	}
	var err error
	switch {
	case listed == nil:
		doc, err = doc.Set(jsondoc.Pointer{key}, List(added...))
	case added != nil:
		doc, err = doc.Insert(jsondoc.Pointer{key}, len(listed.Children), added...)
	}
	if err != nil {
		return nil, err
	}
	return doc.Bytes(), nil
}
