package mapimport

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	drawing "github.com/towersmith/towersmith/internal/format/svg"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// pixelArt is the size in pixels up to which tiles, and all else in a map of them, are taken for pixel art and not smoothed.
const pixelArt = 32

// sheetID returns the project's sprite sheet for one of the map's, copying it in if need be.
func (p *planner) sheetID(s *tilemap.Sheet) string {
	if id, done := p.sheets[s]; done {
		return id
	}
	fields := [][2]string{
		{"image", jsondoc.Quote(p.copyImage(s))},
		{"cell", pair(s.Cell.X, s.Cell.Y)},
		{"margin", unless("0", strconv.Itoa(s.Margin))},
		{"spacing", unless("0", strconv.Itoa(s.Spacing))},
		{"transparent", text(s.Transparent)},
	}
	if drawing.HasOwnUnits(s.Image) {
		fields = append(fields, [2]string{"units", `"pixels"`})
	}
	sheets := p.project.Records(content.Sprites)
	own := p.project.Lookup(content.Sprites, p.before.Sheets[s.Name])
	if own != nil {
		sheets = slices.Insert(sheets, 0, own)
	}
	var id string
	switch same := slices.IndexFunc(sheets, func(r *content.Record) bool {
		return !slices.ContainsFunc(fields, func(f [2]string) bool { return r.Value().Get(f[0]).String() != f[1] }) && !r.Trait() && len(p.project.Blockers(r)) == 0
	}); {
	case same >= 0:
		id = sheets[same].ID()
	case own != nil && own.Written().IsObject() && !p.claimed[own.File()] && !p.usedElsewhere(own):
		id = own.ID()
		p.writeSheet(own.File(), p.project.Text(own.File()), fields)
	default:
		id = edit.FreeID(p.project, content.Sprites, edit.Slug(s.Name, "tiles"))
		if min(s.Cell.X, s.Cell.Y, p.source.Grid.X, p.source.Grid.Y) <= pixelArt {
			fields = append(fields, [2]string{"smooth", "false"})
		}
		p.writeSheet(path.Join(string(content.Sprites), id+".json"), named(cmp.Or(s.Name, id)), fields)
	}
	p.sheets[s], p.saved.Sheets[s.Name] = id, id
	if r := p.project.Lookup(content.Sprites, id); r != nil {
		p.claimed[r.File()] = true
	}
	return id
}

func (p *planner) writeSheet(file string, text []byte, fields [][2]string) {
	doc := jsondoc.Parse(file, text)
	for _, f := range fields {
		doc = p.patch(doc, jsondoc.Pointer{f[0]}, f[1])
	}
	p.put(file, doc.Bytes())
}

// copyImage returns the name in the art folder of a sheet's image.
func (p *planner) copyImage(s *tilemap.Sheet) string {
	source, images := path.Base(s.File), p.project.Images()
	name := p.before.Images[source]
	holdsIt := func(name string) bool {
		image := p.project.Image(name)
		return image != nil && bytes.Equal(image.Bytes(), s.Image)
	}
	switch same := slices.IndexFunc(images, holdsIt); {
	case holdsIt(name):
	case same >= 0:
		name = images[same]
	case p.mayReplace(name):
		p.put(p.project.Image(name).File(), s.Image)
	default:
		stem, ext := edit.Slug(strings.TrimSuffix(source, path.Ext(source)), "tiles"), strings.ToLower(path.Ext(source))
		name = prose.Unused(stem, "-", func(name string) bool {
			reserved := name == stem && p.project.CheckID(content.Settings, stem) != nil // Windows reserves "con.png" as it does the id "con"
			return reserved || slices.ContainsFunc(images, func(taken string) bool { return strings.EqualFold(taken, name+ext) })
		}) + ext
		p.put(path.Join(content.ArtFolder, name), s.Image)
	}
	p.saved.Images[source], p.claimed[name] = name, true
	return name
}

// mayReplace reports whether only the stage's own sheets show an image.
func (p *planner) mayReplace(image string) bool {
	if p.project.Image(image) == nil || p.claimed[image] {
		return false
	}
	own := slices.Collect(maps.Values(p.before.Sheets))
	return !slices.ContainsFunc(append(p.project.Records(), p.project.Settings()), func(r *content.Record) bool {
		if r.Kind() == content.Sprites && slices.Contains(own, r.ID()) {
			return r.Value().Get("image").Text() == image && p.usedElsewhere(r)
		}
		return mentions(r.Written(), image)
	})
}

// mentions reports whether a text is among a record's values, custom data aside.
func mentions(v content.Value, text string) bool {
	for _, item := range v.Items() {
		if mentions(item, text) {
			return true
		}
	}
	for key, member := range v.Members() {
		if key != "custom" && mentions(member, text) {
			return true
		}
	}
	return v.Text() == text
}

// usedElsewhere reports whether a record other than the stage, its variants and the tileset's terrains needs a sheet.
// A tileset that is imported by itself is meant for all who use it.
func (p *planner) usedElsewhere(sheet *content.Record) bool {
	return !p.source.Tileset && slices.ContainsFunc(p.project.UsedBy(sheet), func(user *content.Record) bool {
		if user.Kind() == content.Terrains && terrainKey(user) != "" {
			return false
		}
		return user.File() != p.File && (user.Kind() != content.Stages || strings.Contains(user.Written().String(), `"`+sheet.ID()))
	})
}
