package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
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
		for i := range o.Pictures {
			o.Pictures[i].Layer = index
		}
		if o.Class == "" {
			shapes[shapeOf(o)] = true
		}
		r.Objects = append(r.Objects, o)
	}
	// Objects with no class go by their layer, and by their shape too if it mixes them.
	for i := first; i < len(r.Objects); i++ {
		if o := &r.Objects[i]; o.Class == "" {
			o.Class = cmp.Or(l.Class, l.Name, "objects")
			if len(shapes) > 1 {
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
		ID: strconv.Itoa(raw.ID), Name: raw.Name, Layer: l.path, Class: cmp.Or(raw.Class, raw.Type),
		Hidden: l.hidden || !tilemap.Or(raw.Visible, true), Closed: raw.Polygon != nil, Tile: raw.GID != 0,
	}
	r.link(&o, raw.Properties)
	// Tiled turns an object about its own x and y.
	place := func(p tilemap.Point) tilemap.Point {
		return r.onStage(p.Turn(tilemap.Or(raw.Rotation, 0)).Add(tilemap.Point{X: raw.X, Y: raw.Y}).Add(l.offset))
	}
	size := tilemap.Point{X: raw.Width, Y: raw.Height}
	middle := tilemap.Point{X: size.X / 2, Y: size.Y / 2}
	if o.Tile {
		size, middle = r.addPicture(&o, raw, l)
	} else if shape := cmp.Or(raw.Polygon, raw.Polyline); shape != nil {
		points, err := shape.read()
		if err != nil {
			return o, err
		}
		r.unpacked += 32 * len(points)
		if r.unpacked > maxUnpacked { // a template can repeat a long line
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
		case tilemap.IsOrder(name) && err == nil:
			o.Order = value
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

// addPicture gives a tile object its picture. It returns, in pixels, its size and
// the way from its anchor to its middle.
func (r *reader) addPicture(o *tilemap.Object, raw object, l leaf) (size, middle tilemap.Point) {
	s, id := r.find(raw.GID)
	cut := r.cut(s, id)
	natural := r.Grid
	if cut.Sheet != nil {
		natural = cut.Size()
	}
	size = tilemap.Point{X: cmp.Or(raw.Width, float64(natural.X)), Y: cmp.Or(raw.Height, float64(natural.Y))}
	anchor, shift, zoom := anchors["bottomleft"], tilemap.Point{}, tilemap.Point{X: 1, Y: 1}
	if s != nil {
		if t := s.byID[id]; t != nil {
			o.Class = cmp.Or(o.Class, t.Class, t.Type)
			r.skip(t.Properties)
			if len(t.Animation) > 1 {
				r.Notes.Add("Objects that are animated tiles stand still, at their first frame.")
			}
		}
		if a, known := anchors[s.Alignment]; known {
			anchor = a
		}
		shift, zoom = tilemap.Point(s.TileOffset), s.zoomIn(size, natural)
	}
	middle = tilemap.Point{X: (0.5-anchor.X)*size.X + shift.X*zoom.X, Y: (0.5-anchor.Y)*size.Y + shift.Y*zoom.Y}
	if cut.Sheet == nil {
		return size, middle
	}
	// Its sides are measured as they lie, since the map's tiles may not be square.
	angle, flipped := tilemap.Or(raw.Rotation, 0), func(bit uint32) bool { return raw.GID&bit != 0 }
	across, down := r.inTiles(tilemap.Point{X: float64(natural.X) * zoom.X}.Turn(angle)), r.inTiles(tilemap.Point{Y: float64(natural.Y) * zoom.Y}.Turn(angle))
	p := tilemap.Picture{
		Cut: cut, Size: tilemap.Point{X: math.Hypot(across.X, across.Y), Y: math.Hypot(down.X, down.Y)}, Angle: math.Atan2(across.Y, across.X) * 180 / math.Pi,
		Flip: flipped(flippedAcross) != flipped(flippedDown), Opacity: l.opacity * tilemap.Or(raw.Opacity, 1), Tint: l.tinted(), Above: len(r.Layers),
	}
	if flipped(flippedDown) { // which is a flip across and half a turn
		p.Angle += 180
	}
	if l.DrawOrder != "index" {
		p.Depth = raw.Y
	}
	o.Pictures = []tilemap.Picture{p}
	return size, middle
}
