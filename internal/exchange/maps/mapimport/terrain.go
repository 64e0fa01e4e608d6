package mapimport

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// The roles of a mark, besides Skip.
const (
	// Build is the only ground that can be built on.
	Build   Role = "build"
	NoBuild Role = "no-build"
	Wall    Role = "wall"
	// Ground is a terrain with no effect yet.
	Ground Role = "ground"
)

// markRoles run from the weakest to the one that wins, among the marks of one tile.
var markRoles = []Role{Skip, Ground, Build, NoBuild, Wall}

// elsewhere is the terrain of all that is not marked, once some ground is marked to build on.
const elsewhere = "No building"

// maxListed bounds the skipped marks that a plan offers, since each tile may have a property of its own.
const maxListed = 200

var (
	buildKey   = regexp.MustCompile(`^(is|can|allows?)?(build(able|ing)?|place(able|ment)?|(build|tower)(area|zone|spot|site|slot|ground))s?$`)
	noBuildKey = regexp.MustCompile(`^(is)?((no|non|not|un|cannot|cant)(build(able|ing)?|place(able|ment)?|tower)|water|lava)s?$`)
	wallKey    = regexp.MustCompile(`^(is)?(wall|solid|obstacle|block(ed|ing)?|colli(de|sion|dable)|impassable)s?$`)
)

// guessMark goes by a mark's value, or by its key if the value only says yes or no.
func guessMark(m tilemap.Mark) Role {
	word, on := letters(m.Value), true
	if n, err := strconv.Atoi(m.Value); err == nil || slices.Contains([]string{"", "true", "yes", "false", "no"}, word) {
		word, on = letters(m.Key), n != 0 || err != nil && word != "false" && word != "no"
	}
	switch {
	case buildKey.MatchString(word) && !strings.HasPrefix(word, "building"):
		if on {
			return Build
		}
		return NoBuild
	case on && noBuildKey.MatchString(word):
		return NoBuild
	case on && wallKey.MatchString(word):
		return Wall
	default:
		return Skip
	}
}

// classifyMarks gives each of the map's marks its role.
func (p *planner) classifyMarks(choices map[string]Role) error {
	index := map[string]int{}
	for _, patch := range p.source.Patches {
		for _, mark := range patch.Marks {
			name := mark.Name()
			if _, known := index[name]; !known {
				index[name] = len(p.Terrains)
				p.Terrains = append(p.Terrains, Class{Name: name, Role: guessMark(mark), color: mark.Color})
			}
			p.Terrains[index[name]].Count += len(patch.Cells)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		if _, known := index[name]; !known {
			return fmt.Errorf("the map has no tiles marked %q.%s", name, nearest.Hint(name, xslices.Map(p.Terrains, func(c Class) string { return c.Name })))
		}
		if !slices.Contains(markRoles, choices[name]) {
			return fmt.Errorf("%q can become build, no-build, wall, ground or skip, but not %q", name, choices[name])
		}
		p.saved.Marks[name] = choices[name]
	}
	var skipped []string
	listed := p.Terrains[:0]
	for _, class := range p.Terrains {
		if role := p.saved.Marks[class.Name]; slices.Contains(markRoles, role) {
			class.Role, class.Chosen = role, true
		}
		if class.Role == Skip {
			skipped = append(skipped, jsondoc.Clip(class.Name))
		}
		if class.Role != Skip || class.Chosen || len(skipped) <= maxListed {
			listed = append(listed, class)
		}
	}
	p.Terrains = listed
	p.Notes.AddList("These tile properties and IntGrid values become no terrain", skipped)
	return nil
}

// markedGround returns the terrain of each tile, or nil, and those terrains in order. An upper layer wins.
func (p *planner) markedGround() (tiles, used []*Class) {
	byName := map[string]*Class{}
	for i := range p.Terrains {
		if class := &p.Terrains[i]; class.Role != Skip {
			byName[class.Name], used = class, append(used, class)
		}
	}
	tiles = make([]*Class, p.source.Size.X*p.source.Size.Y)
	if slices.ContainsFunc(used, func(c *Class) bool { return c.Role == Build }) {
		rest := &Class{Name: elsewhere, Role: NoBuild}
		tiles, used = slices.Repeat([]*Class{rest}, len(tiles)), append(used, rest)
	}
	for _, patch := range p.source.Patches {
		var strongest *Class
		for _, mark := range patch.Marks {
			if c := byName[mark.Name()]; c != nil && (strongest == nil || slices.Index(markRoles, c.Role) > slices.Index(markRoles, strongest.Role)) {
				strongest = c
			}
		}
		if strongest == nil {
			continue
		}
		for _, cell := range patch.Cells {
			// A terrain with no effect never undoes what another mark says about building.
			if under := tiles[cell]; strongest.Role != Ground || under == nil || under.Role == Ground || under.Role == Build {
				tiles[cell] = strongest
			}
		}
	}
	p.clearSpots(tiles)
	return tiles, used
}

// clearSpots sees that the map's own build spots can be built on.
func (p *planner) clearSpots(tiles []*Class) {
	size := p.source.Size
	for _, class := range p.Classes {
		for _, o := range class.objects {
			if at := o.Middle; class.Role == Spot && min(at.X, at.Y) >= 0 && at.X < float64(size.X) && at.Y < float64(size.Y) {
				if tile := &tiles[int(at.Y)*size.X+int(at.X)]; *tile != nil && !buildable((*tile).Role) {
					p.Notes.Add("Terrain %q is left out under build spots.", (*tile).Name)
					*tile = nil
				}
			}
		}
	}
}

func buildable(role Role) bool { return role != NoBuild && role != Wall }

// writeTerrain replaces the terrain that came from the map. What was painted with other terrains stays on top.
func (p *planner) writeTerrain(hasArt bool) {
	tiles, used := p.markedGround()
	if len(used) == 0 && len(p.before.Terrains) == 0 {
		return
	}
	var old content.Value
	if p.stage != nil {
		old = p.stage.Value()
	}
	symbols, imported := map[*Class]rune{nil: '.'}, content.PlainGround
	for _, name := range slices.Sorted(maps.Keys(p.before.Terrains)) {
		was := p.before.Terrains[name]
		imported += was.Symbol
		gone := !slices.ContainsFunc(used, func(c *Class) bool { return c.Name == name })
		if gone && (old.Get("terrains", was.Symbol, "modifiers").Exists() || len(p.project.UsedBy(p.stage)) > 0) {
			p.saved.Terrains[name] = was // the designer's numbers, or another stage's ground, would go with it
		} else if gone {
			p.set(jsondoc.Pointer{"terrains", was.Symbol}, "")
		}
	}
	for _, class := range used {
		symbols[class] = p.defineTerrain(class, old.Get("terrains"), hasArt)
	}
	rows := make([]string, p.source.Size.Y)
	for y := range rows {
		painted, row := []rune(old.Get("terrain", strconv.Itoa(y)).Text()), make([]rune, p.source.Size.X)
		for x := range row {
			row[x] = symbols[tiles[y*len(row)+x]]
			if x < len(painted) && !strings.ContainsRune(imported, painted[x]) {
				row[x] = painted[x]
			}
		}
		rows[y] = strings.TrimRight(string(row), ".")
	}
	p.set(jsondoc.Pointer{"terrain"}, jsondoc.Rows(rows))
}

// defineTerrain returns a terrain's character. One that is there already keeps the designer's changes.
func (p *planner) defineTerrain(class *Class, old content.Value, hasArt bool) rune {
	was := p.before.Terrains[class.Name]
	if len([]rune(was.Symbol)) != 1 || !old.Get(was.Symbol).Exists() {
		was = importedTerrain{Symbol: p.freeSymbol(old)}
		// With no art over it, an IntGrid is all that there is to see.
		style := "none"
		if !hasArt && class.color != "" {
			style = "dirt"
		}
		p.set(jsondoc.Pointer{"terrains", was.Symbol}, object{}.with("name", jsondoc.Quote(class.Name)).with("style", jsondoc.Quote(style)).
			with("color", text(cmp.Or(class.color, roleColors[class.Role]))).String())
	}
	if was.Role != class.Role {
		blocks := ""
		if class.Role == Wall {
			blocks = `"all"`
		}
		p.set(jsondoc.Pointer{"terrains", was.Symbol, "buildable"}, unless("true", strconv.FormatBool(buildable(class.Role))))
		p.set(jsondoc.Pointer{"terrains", was.Symbol, "blocks"}, blocks)
	}
	p.saved.Terrains[class.Name] = importedTerrain{was.Symbol, class.Role}
	return []rune(was.Symbol)[0]
}

// roleColors are for the canvas, whose own colour for unseen terrain says "no building".
var roleColors = map[Role]string{Build: "#4caf50", Ground: "#4a90f0"}

func (p *planner) freeSymbol(old content.Value) string {
	taken := map[string]bool{}
	for _, terrains := range []map[string]importedTerrain{p.before.Terrains, p.saved.Terrains} {
		for _, t := range terrains {
			taken[t.Symbol] = true
		}
	}
	symbol := 'a'
	for taken[string(symbol)] || old.Get(string(symbol)).Exists() {
		symbol++
		if symbol == 'z'+1 {
			symbol = 'À'
		}
	}
	return string(symbol)
}
