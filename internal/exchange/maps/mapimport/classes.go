package mapimport

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A Role is what the objects of a class become: one of these, or an entity's id.
type Role string

// The roles that are no entity.
const (
	Spot    Role = "spot"
	Path    Role = "path"
	Scenery Role = "scenery"
	Skip    Role = "skip"
)

var plainRoles = []Role{Spot, Path, Scenery, Skip}

// A Class is the objects of a map that are of one sort, or the tiles that have one mark.
type Class struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Role  Role   `json:"as"`
	// Chosen says that the role is the designer's, now or at an earlier import, and no guess.
	Chosen bool `json:"chosen"`

	objects []tilemap.Object
	color   string
}

// Entities lists what a class can be placed as.
func Entities(project *content.Project) []*content.Record {
	return slices.DeleteFunc(project.Records(content.Towers, content.Enemies, content.Objects), func(r *content.Record) bool {
		return r.Trait() || slices.Contains(plainRoles, Role(r.ID()))
	})
}

// classify sorts the map's objects into classes, and gives each its role.
func (p *planner) classify(choices map[string]Role) error {
	index, followed := map[string]int{}, map[string]bool{}
	for _, o := range p.source.Objects {
		if !o.Middle.Near() || slices.ContainsFunc(o.Line, func(at tilemap.Point) bool { return !at.Near() }) {
			p.Notes.Add("Object %s of class %q is skipped: it is too far from the map.", o.ID, o.Class)
			continue
		}
		if _, known := index[o.Class]; !known {
			index[o.Class], p.Classes = len(p.Classes), append(p.Classes, Class{Name: o.Class})
		}
		class := &p.Classes[index[o.Class]]
		class.Count, class.objects = class.Count+1, append(class.objects, o)
		for _, link := range o.Links {
			if leadsOn(o, link) {
				followed[o.ID], followed[link.To] = true, true
			}
		}
	}
	entities, roles := Entities(p.project), []string{string(Spot), string(Path), string(Scenery), string(Skip)}
	byName := map[string]Role{}
	for _, r := range entities {
		roles, byName[letters(r.Name())] = append(roles, r.ID()), Role(r.ID())
	}
	for _, r := range entities {
		byName[letters(r.ID())] = Role(r.ID())
	}
	delete(byName, "")
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		if _, known := index[name]; !known {
			return fmt.Errorf("the map has no objects of class %q.%s", name, nearest.Hint(name, xslices.Map(p.Classes, func(c Class) string { return c.Name })))
		}
		if role := string(choices[name]); !slices.Contains(roles, role) {
			return fmt.Errorf("class %q can become spot, path, scenery, skip or an entity's id, but not %q.%s", name, role, nearest.Hint(role, roles))
		}
		p.saved.Classes[name] = choices[name]
	}
	for i := range p.Classes {
		class := &p.Classes[i]
		class.Role, class.Chosen = p.saved.Classes[class.Name]
		if class.Chosen && !slices.Contains(roles, string(class.Role)) {
			p.Notes.Add("Class %q was imported as %q, but there is no such entity now.", class.Name, class.Role)
			delete(p.saved.Classes, class.Name)
			class.Chosen = false
		}
		if !class.Chosen {
			class.Role = guess(*class, byName[letters(class.Name)], followed)
		}
	}
	p.guessTerminals(followed)
	return nil
}

// guessTerminals takes classes such as Start and End into the paths, if there are unlinked points to go between them.
func (p *planner) guessTerminals(followed map[string]bool) {
	loose := func(o tilemap.Object) bool { return o.Line == nil && !followed[o.ID] }
	if !slices.ContainsFunc(p.Classes, func(c Class) bool { return c.Role == Path && slices.ContainsFunc(c.objects, loose) }) {
		return
	}
	for i := range p.Classes {
		if class := &p.Classes[i]; !class.Chosen && (class.Role == Skip || class.Role == Scenery) && terminalClass.MatchString(wordsOf(class.Name)) {
			class.Role = Path
		}
	}
}

// wordsOf makes "EnemyStart_2" into "enemy start".
func wordsOf(name string) string {
	return strings.TrimRight(spaced.Replace(strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2"))), "0123456789 ")
}

// letters makes "Frost Tower", "frostTower" and "frost_tower" the same.
func letters(name string) string {
	return strings.NewReplacer("-", "", "_", "").Replace(edit.Slug(name, ""))
}

var (
	spaced    = strings.NewReplacer("_", " ", "-", " ")
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	spotWords = regexp.MustCompile(`\b((build|tower|turret)\w*|placements?|(spot|slot|plot|pad|socket)s?)$|\b(build|tower|turret|placement)s? ?(base|spot|slot|place|site|point|pos|pad|zone|area)`)
	pathWords = regexp.MustCompile(`\b(path|route|way ?point|lane|road|track|patrol)s?\b`)
)

// leadsOn reports whether a link looks like a step of a path, and not like a switch and its door.
func leadsOn(from tilemap.Object, link tilemap.Link) bool {
	return isNext(link) || from.Size == tilemap.Point{}
}

func isNext(link tilemap.Link) bool { return strings.HasPrefix(strings.ToLower(link.Field), "next") }

// guess goes by a class's shape first, and then by its name. sameName is the
// entity of that name, if any, and followed holds the objects that are chained.
func guess(c Class, sameName Role, followed map[string]bool) Role {
	words := wordsOf(c.Name)
	for _, shape := range []string{".tiles", ".points", ".shapes"} {
		words = strings.TrimSuffix(words, shape)
	}
	some := func(is func(tilemap.Object) bool) bool { return slices.ContainsFunc(c.objects, is) }
	drawn := some(func(o tilemap.Object) bool { return o.Tile && !o.Hidden })
	switch {
	case some(func(o tilemap.Object) bool { return o.Line != nil && !o.Closed || followed[o.ID] }):
		return Path
	case sameName != "":
		return sameName
	case spotWords.MatchString(words) && !strings.Contains(words, "building"):
		return Spot
	case pathWords.MatchString(words) && (!drawn || strings.Contains(words, "point")):
		return Path
	case some(func(o tilemap.Object) bool { return len(propsOf(o)) > 0 }):
		return Scenery
	default:
		return Skip
	}
}
