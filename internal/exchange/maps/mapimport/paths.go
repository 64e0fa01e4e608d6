package mapimport

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
)

const (
	mainPath = "main"
	// maxRoutes bounds the ways through linked points, which each fork doubles.
	maxRoutes = 64
)

type route struct {
	name   string
	points []tilemap.Point
}

// findRoutes makes paths of the lines, the chains and the loose points of every class that is a Path.
func (p *planner) findRoutes() {
	chain := chains{planner: p, byID: map[string]tilemap.Object{}, walkable: map[string]bool{}, seen: map[string]bool{}, onWay: map[string]bool{}}
	var linked []tilemap.Object
	var unlinked []string
	for _, class := range p.Classes {
		for _, o := range class.objects {
			chain.byID[o.ID] = o
			if class.Role == Path && o.Line == nil && len(o.Links) > 0 {
				linked, chain.walkable[o.ID] = append(linked, o), true
			} else if len(o.Links) > 0 && class.Role != Skip {
				unlinked = append(unlinked, class.Name)
			}
		}
	}
	p.Notes.AddList("Links to other objects are skipped in", slices.Compact(unlinked))
	chain.follow(linked)
	var unjoined [][]tilemap.Object
	for _, class := range p.Classes {
		if class.Role != Path {
			continue
		}
		var loose []tilemap.Object
		for _, o := range class.objects {
			switch {
			case o.Closed && len(o.Line) > 0:
				p.addRoute(o.Name, o, append(slices.Clone(o.Line), o.Line[0]))
			case o.Line != nil:
				p.addRoute(o.Name, o, o.Line)
			case !chain.seen[o.ID]:
				loose = append(loose, o)
			}
		}
		if len(loose) > 0 && len(loose) < class.Count {
			p.Notes.Add("Objects of class %q that are on no line or chain are skipped (%d).", class.Name, len(loose))
		} else if len(loose) > 0 {
			unjoined = append(unjoined, loose)
		}
	}
	p.joinLoose(unjoined)
	p.nameRoutes()
}

func (p *planner) addRoute(name string, first tilemap.Object, points []tilemap.Point) {
	way := slices.Compact(xslices.Map(points, func(at tilemap.Point) tilemap.Point { return tilemap.Point{X: round(at.X), Y: round(at.Y)} }))
	if len(way) < 2 {
		p.Notes.Add("The path from object %s of class %q is skipped: it has no length.", first.ID, first.Class)
		return
	}
	p.routes = append(p.routes, route{edit.Slug(name, ""), way})
}

// nameRoutes gives every path a name of its own. The first without one is the main path.
func (p *planner) nameRoutes() {
	inMap, taken, last := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, r := range p.routes {
		inMap[r.name] = true
	}
	for i, r := range p.routes {
		name, base := r.name, cmp.Or(r.name, "path")
		if name == "" && !inMap[mainPath] {
			name = mainPath
		}
		for name == "" || taken[name] || name != r.name && inMap[name] {
			last[base]++
			name = base + "-" + strconv.Itoa(last[base]+1)
		}
		p.routes[i].name, taken[name] = name, true
	}
}

// chains walks linked objects. Each way from a start to an end is a path.
type chains struct {
	*planner
	byID map[string]tilemap.Object
	// walkable holds the objects whose links are followed.
	walkable, seen, onWay map[string]bool
	found                 int
}

func (c *chains) follow(linked []tilemap.Object) {
	reached := map[string]bool{}
	for _, o := range linked {
		for _, link := range steps(o) {
			reached[link.To] = true
		}
	}
	for _, o := range linked {
		if o.Start || !reached[o.ID] {
			c.walk(o, o, nil)
		}
	}
	for _, o := range linked { // what is left goes round in a ring
		if !c.seen[o.ID] {
			c.walk(o, o, nil)
		}
	}
}

// steps returns the links that lead on from an object: all of them, unless some are called "next".
func steps(o tilemap.Object) []tilemap.Link {
	if next := slices.DeleteFunc(slices.Clone(o.Links), func(link tilemap.Link) bool { return !isNext(link) }); len(next) > 0 {
		return next
	}
	return o.Links
}

func (c *chains) walk(start, o tilemap.Object, way []tilemap.Point) {
	if c.found == maxRoutes {
		c.Notes.Add("The linked points make more than %d paths. The rest are skipped.", maxRoutes)
		return
	}
	way, c.seen[o.ID] = append(way, o.Middle), true
	ends := true
	if c.walkable[o.ID] && !c.onWay[o.ID] {
		c.onWay[o.ID] = true
		for _, link := range steps(o) {
			if next, found := c.byID[link.To]; found {
				ends = false
				c.walk(start, next, way)
			} else {
				c.Notes.Add("Object %s of class %q links to object %s, which is missing.", o.ID, o.Class, link.To)
			}
		}
		if len(steps(o)) < len(o.Links) {
			c.Notes.Add(`Of the links of class %q, only those called "next" are followed.`, o.Class)
		}
		c.onWay[o.ID] = false
	}
	if ends {
		c.found++
		c.addRoute(start.Name, start, way)
	}
}
