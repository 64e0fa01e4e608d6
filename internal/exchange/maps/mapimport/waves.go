package mapimport

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// keepWavePaths sees that every group still has a path, in the stage and in
// those that extend it. A group follows a path that was renamed, and a path
// that has gone from the map stays for the groups that walk it.
func (p *planner) keepWavePaths() {
	fresh, old := slices.Clone(p.routes), routesOf(p.stage)
	stages := xslices.Reachable([]*content.Record{p.stage}, func(stage *content.Record) []*content.Record {
		return slices.DeleteFunc(slices.Clone(p.project.UsedBy(stage)), func(user *content.Record) bool { return user.Kind() != content.Stages })
	})
	var unnamed []jsondoc.Pointer // the stage's own groups that leave their path out
	usual, usualElsewhere := mainPath, false
	if len(old) == 1 {
		usual = old[0].name
	}
	successors := map[string]string{}
	for _, stage := range stages {
		own := stage == p.stage && stage.Written().Get("waves").Exists()
		for w, wave := range stage.Value().Get("waves").Items() {
			for g, group := range wave.Get("groups").Items() {
				if stage != p.stage && group.Place().File == p.File {
					continue // it inherits the group, and any change to it
				}
				pointer := jsondoc.Pointer{"waves", strconv.Itoa(w), "groups", strconv.Itoa(g), "path"}
				said := group.Get("path").Text()
				name := cmp.Or(said, usual)
				was := find(old, name)
				if was < 0 {
					continue
				}
				now := p.pathFor(old[was], old, fresh, own)
				successors[name] = cmp.Or(successors[name], now)
				switch {
				case said == "" && own:
					unnamed = append(unnamed, pointer)
				case said == "":
					usualElsewhere = true
				case now != said:
					p.set(pointer, jsondoc.Quote(now))
				}
			}
		}
	}
	now := successors[usual]
	if now == mainPath || len(p.routes) == 1 {
		return
	}
	for _, pointer := range unnamed {
		p.set(pointer, jsondoc.Quote(now))
		p.Notes.Add("There are several paths now, so the groups that named none are set to walk %q.", now)
	}
	if usualElsewhere && find(p.routes, mainPath) < 0 {
		p.routes = append(p.routes, route{mainPath, p.routes[find(p.routes, now)].points})
		p.Notes.Add("Path %q is also there as %q, which the waves of another stage's file need.", now, mainPath)
	}
}

// pathFor returns the name of the path to walk in place of an old one. Unless
// the groups can be repointed, that is its own.
func (p *planner) pathFor(was route, old, fresh []route, repoint bool) string {
	if find(fresh, was.name) >= 0 {
		return was.name
	}
	heir, renamed := successor(was, old, fresh)
	switch {
	case renamed && repoint:
		p.Notes.Add("Path %q is now %q, and the waves that walked it follow.", was.name, heir.name)
		return heir.name
	case find(p.routes, was.name) < 0:
		p.Notes.Add("Path %q is not in the map, but is kept because waves walk it.", was.name)
		p.routes = append(p.routes, was)
	}
	return was.name
}

// successor finds what a path was renamed to: one with the same points, or else the
// only new path with the same ends, or the only new one when no other has gone.
func successor(was route, old, fresh []route) (route, bool) {
	if i := slices.IndexFunc(fresh, func(r route) bool { return slices.Equal(r.points, was.points) }); i >= 0 {
		return fresh[i], true
	}
	added := slices.DeleteFunc(slices.Clone(fresh), func(r route) bool { return find(old, r.name) >= 0 })
	gone := slices.DeleteFunc(slices.Clone(old), func(r route) bool { return find(fresh, r.name) >= 0 })
	if len(added) > 1 || len(gone) > 1 {
		added = slices.DeleteFunc(added, func(r route) bool {
			return len(was.points) == 0 || r.points[0] != was.points[0] || r.points[len(r.points)-1] != was.points[len(was.points)-1]
		})
	}
	if len(added) != 1 {
		return route{}, false
	}
	return added[0], true
}

func find(routes []route, name string) int {
	return slices.IndexFunc(routes, func(r route) bool { return r.name == name })
}

func routesOf(stage *content.Record) []route {
	var routes []route
	for name, path := range stage.Value().Get("paths").Members() {
		r := route{name: name}
		for _, point := range path.Get("points").Items() {
			x, _ := point.Get("0").Number()
			y, _ := point.Get("1").Number()
			r.points = append(r.points, tilemap.Point{X: x, Y: y})
		}
		routes = append(routes, r)
	}
	return routes
}
