package roster

import (
	"cmp"
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/format/xslices"
	st "github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/schema"
)

var artField = &schema.Field{Label: "Art", Help: "A picture or a sound that some record names.", Type: schema.Object, Fields: []*schema.Field{
	text("name", "As the records write it."),
	{Key: "type", Type: schema.Choice, Required: true, Choices: []schema.Option{
		{Value: "sprite", Help: "A sprite or an icon."}, {Value: "sheet", Help: "A whole sprite sheet, as a stage's tiles."},
		{Value: "image", Help: "The image of a sprite sheet."}, {Value: "atlas", Help: "The atlas of a sprite sheet."}, {Value: "sound", Help: "A sound or a tune."},
	}},
	{Key: "source", Type: schema.Choice, Required: true, Choices: []schema.Option{
		{Value: "built-in", Help: "One of Towersmith's own, for which another engine needs a stand-in."},
		{Value: "file", Help: "A file of the project."},
		{Value: "record", Help: "An entry of sprites.json or sounds.json."},
		{Value: "missing", Help: "An icon that is not there."},
	}},
	{Key: "record", Help: "The id of its entry in sprites.json or sounds.json.", Type: schema.Text},
	{Key: "file", Help: "Its path from the project's root.", Type: schema.Text},
	texts("usedBy", `The records that name it, as in "towers/arrow".`),
}}

// A piece is a name of one type of art.
type piece struct {
	to   schema.Ref
	name string
}

// art holds the records that use each piece.
type art map[piece][]*content.Record

func (a art) note(user *content.Record, to schema.Ref, name string) {
	if to == schema.RefIcon {
		to = schema.RefSprite
	}
	p := piece{to, name}
	if users := a[p]; name != "" && (len(users) == 0 || users[len(users)-1] != user) &&
		slices.Contains([]schema.Ref{schema.RefSprite, schema.RefSheet, schema.RefImage, schema.RefAtlas, schema.RefSound}, to) {
		a[p] = append(users, user)
	}
}

// search notes the art in a value that is written out as it is.
func (a art) search(user *content.Record, f *schema.Field, n *jsondoc.Node) {
	walk(f, n, func(f *schema.Field, n *jsondoc.Node) {
		for _, name := range append(n.Keys(), n.Str()) {
			if user.Kind() != content.Components || formula.Field(name) == "" {
				a.note(user, f.Ref, name)
			}
		}
	})
}

func (a art) list(p *content.Project) *jsondoc.Node {
	list := st.List()
	for _, piece := range slices.SortedFunc(maps.Keys(a), func(x, y piece) int { return cmp.Or(cmp.Compare(x.to, y.to), cmp.Compare(x.name, y.name)) }) {
		users := xslices.Map(a[piece], (*content.Record).Ref)
		source, record, file := piece.find(p)
		entry := st.Object(st.Member("name", st.Text(piece.name)), st.Member("type", st.Text(string(piece.to))), st.Member("source", st.Text(source)))
		if record != nil {
			put(entry, "record", st.Text(record.ID()))
		}
		if file != "" {
			put(entry, "file", st.Text(file))
		}
		put(entry, "usedBy", st.Texts(users...))
		list.Children = append(list.Children, entry)
	}
	return list
}

func (a piece) find(p *content.Project) (source string, record *content.Record, file string) {
	record = p.Target(p.Settings(), a.to, a.name)
	if record != nil {
		if image := p.Image(record.Value().Get("image").Text()); image != nil {
			file = image.File()
		}
		return "record", record, file
	}
	_, builtIn := sprite.Find(a.name)
	switch {
	case a.to == schema.RefSound && p.Recording(a.name) != nil:
		return "file", nil, p.Recording(a.name).File()
	case a.to == schema.RefSound || builtIn:
		return "built-in", nil, ""
	case p.Atlas(a.name) != nil:
		return "file", nil, p.Atlas(a.name).File()
	case p.Image(a.name) != nil:
		return "file", nil, p.Image(a.name).File()
	}
	return "missing", nil, ""
}
