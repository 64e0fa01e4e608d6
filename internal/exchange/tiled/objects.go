package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/tilemap"
)

func (r *reader) addObjects(l leaf, index int) error {
	if len(r.Objects)+len(l.Objects) > tilemap.MaxObjects {
		return tilemap.ErrTooManyObjects
	}
	first, shapes := len(r.Objects), map[string]bool{}
	for _, raw := range l.Objects {
		o, err := r.object(r.withTemplate(raw), l)
		if err != nil {
			return fmt.Errorf("object %d: %w", raw.ID, err)
		}
		if o.Picture != nil {
			o.Picture.Layer = index
		}
		if o.Class == "" {
			shapes[shapeOf(o)] = true
		}
		r.Objects = append(r.Objects, o)
	}
	// Objects with no class go by their layer, and by their shape too if it mixes them.
	for i := first; i < len(r.Objects); i++ {
		if o := &r.Objects[i]; o.Class == "" {
			if o.Class = cmp.Or(l.Class, l.Name, "objects"); len(shapes) > 1 {
				o.Class += "." + shapeOf(*o)
			}
		}
	}
	return nil
}

func shapeOf(o tilemap.Object) string {
	switch {
	case o.Tile:
		return "tiles"
	case o.Line != nil && !o.Closed:
		return "lines"
	case o.Line == nil && o.Size == tilemap.Point{}:
		return "points"
	default:
		return "shapes"
	}
}

func (r *reader) object(raw object, l leaf) (tilemap.Object, error) {
	o := tilemap.Object{
		ID: strconv.Itoa(raw.ID), Name: raw.Name, Class: cmp.Or(raw.Class, raw.Type),
		Hidden: l.hidden || !or(raw.Visible, true), Closed: raw.Polygon != nil, Tile: raw.GID != 0,
	}
	r.link(&o, raw.Properties)
	// Tiled turns an object about its own x and y.
	place := func(p tilemap.Point) tilemap.Point {
		return r.onStage(p.Turn(or(raw.Rotation, 0)).Add(tilemap.Point{X: raw.X, Y: raw.Y}).Add(l.offset))
	}
	size := tilemap.Point{X: raw.Width, Y: raw.Height}
	middle := tilemap.Point{X: size.X / 2, Y: size.Y / 2}
	if o.Tile {
		size, middle = r.dress(&o, raw, l)
	} else if shape := cmp.Or(raw.Polygon, raw.Polyline); shape != nil {
		points, err := shape.read()
		if err != nil {
			return o, err
		}
		if r.unpacked += 32 * len(points); r.unpacked > maxUnpacked { // a template can repeat a long line
			return o, tilemap.ErrTooManyTiles
		}
		for _, p := range points {
			o.Line = append(o.Line, place(p))
			middle = middle.Add(tilemap.Point{X: p.X / float64(len(points)), Y: p.Y / float64(len(points))})
		}
	}
	o.Middle, o.Size = place(middle), r.inTiles(size)
	return o, nil
}

func (o *outline) read() ([]tilemap.Point, error) {
	points := slices.Clone(o.points)
	for pair := range strings.FieldsSeq(o.TextXML) {
		across, down, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(across, 64)
		y, errY := strconv.ParseFloat(down, 64)
		if errX != nil || errY != nil {
			return nil, fmt.Errorf("point %d is %.20q, which is not two numbers", len(points)+1, pair)
		}
		points = append(points, tilemap.Point{X: x, Y: y})
	}
	return points, nil
}

// link reads the properties that chain objects. Maps from before Tiled had
// object properties hold a plain number in "next".
func (r *reader) link(o *tilemap.Object, properties []property) {
	for _, p := range properties {
		name, value := strings.ToLower(p.Name), p.text()
		_, err := strconv.Atoi(value)
		switch {
		case p.Type == "object" || strings.HasPrefix(name, "next") && err == nil:
			if value != "0" && value != "" {
				o.Links = append(o.Links, tilemap.Link{Field: p.Name, To: value})
			}
		case name == "start" && p.Type == "bool":
			o.Start = value == "true"
		default:
			r.unused[p.Name] = true
		}
	}
}

// anchors are the shares of a tile object's box at which its x and y lie.
var anchors = map[string]tilemap.Point{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

// dress gives a tile object its picture. It returns, in pixels, its size and
// the way from its anchor to its middle.
func (r *reader) dress(o *tilemap.Object, raw object, l leaf) (size, middle tilemap.Point) {
	s, id := r.find(raw.GID)
	sheet, cell := r.cell(s, id)
	natural, anchor, shift := r.grid, anchors["bottomleft"], tilemap.Point{}
	if sheet != nil {
		natural = sheet.Cell
	}
	if s != nil {
		if t := s.byID[id]; t != nil {
			o.Class = cmp.Or(o.Class, t.Class, t.Type)
		}
		if a, known := anchors[s.Alignment]; known {
			anchor = a
		}
		shift = tilemap.Point(s.TileOffset)
	}
	size = tilemap.Point{X: cmp.Or(raw.Width, float64(natural.X)), Y: cmp.Or(raw.Height, float64(natural.Y))}
	zoomX, zoomY := size.X/float64(natural.X), size.Y/float64(natural.Y)
	middle = tilemap.Point{X: (0.5-anchor.X)*size.X + shift.X*zoomX, Y: (0.5-anchor.Y)*size.Y + shift.Y*zoomY}
	if sheet == nil {
		return size, middle
	}
	box, flipped := r.inTiles(size), func(bit uint32) bool { return raw.GID&bit != 0 }
	o.Picture = &tilemap.Picture{Sheet: sheet, Cell: cell, Scale: max(box.X, box.Y), Angle: or(raw.Rotation, 0), Flip: flipped(flippedAcross) != flipped(flippedDown)}
	if flipped(flippedDown) { // which is a flip across and half a turn
		o.Picture.Angle += 180
	}
	if l.DrawOrder != "index" {
		o.Picture.Depth = raw.Y
	}
	if !o.Hidden && math.Abs(zoomX/zoomY-1) > 0.02 {
		r.Notes.Add("Stretched tile objects of layer %q get their tile's own proportions back.", l.Name)
	}
	if !o.Hidden && l.opacity < 1 {
		r.Notes.Add("The tile objects of layer %q lose its opacity.", l.Name)
	}
	return size, middle
}
