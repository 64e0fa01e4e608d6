package ldtk

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

// addEntities makes an object of each entity, and one more of each of its point
// fields, so that an entity and its route can become different things.
func (r *reader) addEntities(l *layer, index int) error {
	for _, e := range l.EntityInstances {
		o := tilemap.Object{
			ID: e.IID, Class: e.Class, Layer: l.Name, Hidden: l.hidden(), Tile: e.Tile != nil, Size: r.inTiles(e.Width, e.Height),
			Middle: r.inTiles(l.OffsetX+e.Px[0]+(0.5-e.Pivot[0])*e.Width, l.OffsetY+e.Px[1]+(0.5-e.Pivot[1])*e.Height),
		}
		var err error
		o.Pictures, err = r.pictures(e, l, index)
		if err != nil {
			return err
		}
		routes, err := r.readFields(&o, e.FieldInstances, l)
		if err != nil {
			return err
		}
		r.Objects = append(append(r.Objects, o), routes...)
		if len(r.Objects) > tilemap.MaxObjects {
			return tilemap.ErrTooManyObjects
		}
	}
	return nil
}

func (r *reader) readFields(o *tilemap.Object, fields []field, l *layer) (routes []tilemap.Object, err error) {
	for _, f := range fields {
		kind := strings.TrimSuffix(strings.TrimPrefix(f.Type, "Array<"), ">")
		switch {
		case kind == "Point" || kind == "EntityRef":
		case f.Type == "String" && strings.EqualFold(f.Name, "name"):
			_ = json.Unmarshal(f.Value, &o.Name) // null is no name
			continue
		case f.Type == "Int" && tilemap.IsOrder(f.Name):
			o.Order = string(f.Value)
			continue
		case f.Type == "Bool" && strings.EqualFold(f.Name, "start"):
			o.Start = string(f.Value) == "true"
			continue
		default:
			r.unused[o.Class+"."+f.Name] = true
			continue
		}
		targets, err := f.targets()
		if err != nil {
			return nil, fmt.Errorf("field %q of a %s does not hold what its type, %s, says", f.Name, o.Class, f.Type)
		}
		route := tilemap.Object{ID: o.ID + "." + f.Name, Class: o.Class + "." + f.Name, Hidden: o.Hidden, Line: []tilemap.Point{o.Middle}}
		for _, t := range targets {
			if kind == "EntityRef" {
				o.Links = append(o.Links, tilemap.Link{Field: f.Name, To: t.EntityIID})
				continue
			}
			route.Middle = r.inTiles(l.OffsetX+(t.Cx+0.5)*float64(l.Grid), l.OffsetY+(t.Cy+0.5)*float64(l.Grid))
			route.Line = append(route.Line, route.Middle)
		}
		if len(route.Line) > 1 {
			routes = append(routes, route)
		}
	}
	for i := range routes {
		routes[i].Name = o.Name
	}
	return routes, nil
}

// targets returns the values, one or many, that are set.
func (f field) targets() ([]*target, error) {
	text := string(f.Value)
	if !strings.HasPrefix(text, "[") {
		text = "[" + text + "]"
	}
	var all []*target
	err := json.Unmarshal([]byte(text), &all)
	return slices.DeleteFunc(all, func(t *target) bool { return t == nil }), err
}
