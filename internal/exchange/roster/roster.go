// Package roster writes a project for another engine: one file for each kind of
// record, with inheritance and levels resolved and defaults filled in, a list of
// the art that is used, and a JSON Schema and TypeScript types for all of it.
package roster

import (
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	st "github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/schema"
)

// Format is the version of the rosters' layout. It rises only with a change that could break a reader.
const Format = 1

// The files that describe the others.
const (
	SchemaFile = "rosters.schema.json"
	TypesFile  = "rosters.d.ts"
)

// The files that are no kind's, less ".json". One called project.json would make its folder a project.
const (
	gameFile = "game"
	artFile  = "art"
)

// Files returns the rosters by file name. The same content gives the same bytes. It refuses a project with errors.
func Files(p *content.Project) (map[string][]byte, error) {
	problems := p.Problems()
	if i := slices.IndexFunc(problems, func(p content.Problem) bool { return p.Severity == content.Error }); i >= 0 {
		return nil, fmt.Errorf("content with errors can't be exported: %s", problems[i])
	}
	files, l, used, uses := map[string][]byte{}, layoutOf(p.Schemas()), art{}, &st.Uses{}
	write := func(name string, value *jsondoc.Node) {
		files[name+".json"] = st.File(st.Object(st.Member("$schema", st.Text("./"+SchemaFile)), st.Member("format", st.Number(Format)), st.Member(name, value)))
	}
	write(gameFile, resolver{p, l, p.Settings(), used, uses}.record())
	for _, kind := range content.Kinds() {
		list := st.List()
		for _, r := range p.Records(kind) {
			if !r.Trait() {
				list.Children = append(list.Children, resolver{p, l, r, used, uses}.record())
			}
		}
		write(string(kind), list)
	}
	own := st.List()
	for _, r := range p.Records(content.Components) {
		own.Children = append(own.Children, resolver{p, l, r, used, uses}.ownComponent())
	}
	write(string(content.Components), own)
	write(artFile, used.list(p))
	files[SchemaFile], files[TypesFile] = l.jsonSchema(), l.types(*uses)
	return files, nil
}

// jsonSchema is one schema that each of the files passes.
func (l layout) jsonSchema() []byte {
	s, forms := st.NewJSONSchema(), st.List()
	for _, file := range l.files {
		holds := st.Object(st.Member("required", st.Texts(file.Fields[len(file.Fields)-1].Key)))
		forms.Children = append(forms.Children, st.Object(st.Member("if", holds), st.Member("then", s.Of(file, st.Filled))))
	}
	return s.File(
		st.Member("title", st.Text("Towersmith rosters")), st.Member("type", st.Text("object")),
		st.Member("required", st.Texts("format")), st.Member("allOf", forms),
	)
}

func (l layout) types(uses st.Uses) []byte {
	var named []*schema.Field
	for _, file := range l.files {
		held := file.Fields[len(file.Fields)-1]
		if held.Item != nil {
			held = held.Item
		}
		if !slices.Contains(named, held) {
			named = append(named, held)
		}
	}
	return fmt.Appendf(nil, "// The types of Towersmith's rosters, format %d. Each export writes this file again.\n%s", Format, st.TypeScript(append(named, l.files...), st.Filled, uses))
}
