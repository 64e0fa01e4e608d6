package tiled

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// templateGIDs is where the tilesets that only templates use are numbered from.
const (
	templateGIDs = 1 << 27
	gidsEach     = 1 << 17
)

// withTemplate fills in what an object leaves to its template.
func (r *reader) withTemplate(o object) object {
	if o.Template == "" {
		return o
	}
	base := r.template(tilemap.Beside("", o.Template)).Object
	o.Name, o.Class = cmp.Or(o.Name, base.Name), cmp.Or(o.Class, o.Type, base.Class, base.Type)
	o.Width, o.Height, o.GID = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height), cmp.Or(o.GID, base.GID)
	o.Rotation, o.Visible = cmp.Or(o.Rotation, base.Rotation), cmp.Or(o.Visible, base.Visible)
	o.Opacity = cmp.Or(o.Opacity, base.Opacity)
	if o.Polyline == nil && o.Polygon == nil {
		o.Polyline, o.Polygon = base.Polyline, base.Polygon
	}
	own := o.Properties
	for _, p := range base.Properties {
		if !slices.ContainsFunc(own, func(q property) bool { return q.Name == p.Name }) {
			o.Properties = append(o.Properties, p)
		}
	}
	return o
}

// template reads a template, with its gid made one of the map's. One that can't be read is empty.
func (r *reader) template(file string) *template {
	if t := r.templates[file]; t != nil {
		return t
	}
	t := &template{}
	r.templates[file] = t
	if err := r.folder.ReadPart(file, t, ".tx", ".tj", ".xml", ".json"); err != nil {
		r.Notes.Add("Objects lack the class, shape and tile of template %s: %v.", file, err)
		*t = template{}
	}
	if gid := t.Object.GID; gid != 0 {
		t.Object.GID = gid&flagBits | (gid&^flagBits - t.Tileset.FirstGID + r.setIn(tilemap.Beside(file, t.Tileset.Source)).firstGID)
	}
	return t
}

// setIn returns the tileset of a file, adding it if the map doesn't list it.
func (r *reader) setIn(file string) *set {
	s := &set{file: file, firstGID: templateGIDs}
	for _, listed := range r.sets {
		if listed.file == file {
			return listed
		}
		s.firstGID = max(s.firstGID, listed.firstGID+gidsEach)
	}
	r.sets = append(r.sets, s)
	return s
}
