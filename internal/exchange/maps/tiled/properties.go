package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
)

type property struct {
	Name     string          `xml:"name,attr"`
	Type     string          `xml:"type,attr"`
	Value    json.RawMessage `xml:"-"`
	ValueXML string          `xml:"value,attr" json:"-"`
	// LinesXML is a value of several lines.
	LinesXML string `xml:",chardata" json:"-"`
}

func (p property) text() string {
	text := string(p.Value)
	_ = json.Unmarshal(p.Value, &text) // what is no string stays as it is written
	return cmp.Or(p.ValueXML, text, strings.TrimSpace(p.LinesXML))
}

// properties are a list, or in JSON from before Tiled 1.2 an object of their values.
type properties []property

func (all *properties) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte("{")) {
		return within("properties", json.Unmarshal(text, (*[]property)(all)))
	}
	var values map[string]json.RawMessage
	err := json.Unmarshal(text, &values)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		p := property{Name: name, Value: values[name]}
		if value := string(p.Value); value == "true" || value == "false" {
			p.Type = "bool"
		}
		*all = append(*all, p)
	}
	return err
}

// tileList is a list, or in JSON from before Tiled 1.2 an object by the tiles' ids.
type tileList []tile

func (all *tileList) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte("{")) {
		return within("tiles", json.Unmarshal(text, (*[]tile)(all)))
	}
	var byID map[int]tile
	err := json.Unmarshal(text, &byID)
	for id, t := range byID {
		t.ID = id
		*all = append(*all, t)
	}
	return within("tiles", err)
}

// within names the field of a value that doesn't fit, since its offset counts from there and would give a wrong line.
func within(field string, err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q can't be this %s. Save it again from the map editor", strings.TrimSuffix(field+"."+mismatch.Field, "."), mismatch.Value)
	}
	return err
}

func (r *reader) skip(all properties) {
	for _, p := range all {
		r.unused[p.Name] = true
	}
}

// marksOf returns what the map says of a tile, which may be nil: its class and properties, and its layer's properties.
func (r *reader) marksOf(t *tile, l leaf) []tilemap.Mark {
	var marks []tilemap.Mark
	all := l.Properties
	if t != nil {
		if class := cmp.Or(t.Class, t.Type); class != "" {
			marks = append(marks, tilemap.Mark{Key: "class", Value: class})
		}
		all = slices.Concat(t.Properties, all)
	}
	for _, p := range all {
		if value := p.text(); p.Type == "class" || strings.ContainsAny(value, "\r\n") {
			r.unused[p.Name] = true
		} else {
			marks = append(marks, tilemap.Mark{Key: p.Name, Value: value})
		}
	}
	return marks
}

// addMarks reads what a tile layer says of the ground, even if it is hidden.
func (r *reader) addMarks(l leaf) error {
	patches := map[uint32]*tilemap.Patch{}
	shift := r.onStage(l.offset)
	for _, b := range l.blocks {
		for at, gid := range b.tiles {
			patch, known := patches[gid&^flagBits]
			if !known {
				var t *tile
				if s, id := r.find(gid); s != nil {
					t = s.byID[id]
				}
				patch = r.AddPatch(r.marksOf(t, l))
				patches[gid&^flagBits] = patch
			}
			if err := r.Cover(patch, shift.Add(tilemap.Point{X: float64(at.X), Y: float64(at.Y)}), 1); err != nil {
				return err
			}
		}
	}
	return nil
}
