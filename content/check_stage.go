package content

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/schema"
)

// checkStage finds the faults of a stage that a schema can't express.
func (b builder) checkStage(r *Record) {
	for _, path := range r.value.Get("paths").Members() {
		if points := path.Get("points"); hasNoLength(points) {
			r.problems = append(r.problems, atKey(points, "Path %s has no length: all its points are the same.", quote(path.Key)))
		}
	}
	for i, placed := range r.value.Get("placed").Items() {
		if placed.Get("components").Is(jsondoc.Object) {
			b.patchPlaced(r, i, placed)
		}
		if level := placed.Get("level"); level.Is(jsondoc.String) {
			b.checkPlacedLevel(r, placed, level)
		}
	}
	r.checkGround()
	if r.unsure || r.Trait() {
		return
	}
	// A misspelt "paths" or "waves" has its own error.
	field := b.schemas.Field(schema.Stage)
	if slices.ContainsFunc(r.value.Members(), func(n *jsondoc.Node) bool {
		meant, near := nearest.Match(n.Key, []string{"paths", "waves"})
		return field.Child(n.Key, "") == nil && near && r.value.Get(meant) == nil
	}) {
		return
	}
	r.checkGroupPaths()
	waves, endsOtherwise := r.value.Get("waves"), len(r.value.Get("rules").Members()) > 0 || r.value.Get("goal").Get("type").Str() == "survive"
	if from := r.value.Get("repeatFrom"); from.Is(jsondoc.Number) && from.Num > float64(len(waves.Items())) {
		r.problems = append(r.problems, atValue(from, "The waves can't repeat from wave %s: the stage has %d.", from.Text, len(waves.Items())))
	}
	if (waves == nil || waves.Is(jsondoc.Array) && len(waves.Children) == 0) && !endsOtherwise && !b.placesEnemies(r) {
		place := placeAt(r.file.doc, r.file.doc.Root.Start, jsondoc.Pointer{"waves"})
		r.problems = append(r.problems, Problem{Warning, place, "This stage has no waves, and places no enemies. Add a wave."})
	}
}

func hasNoLength(points *jsondoc.Node) bool {
	items := points.Items()
	return len(items) >= 2 && !slices.ContainsFunc(items, func(point *jsondoc.Node) bool {
		differs := func(axis string) bool {
			n := point.Get(axis)
			return !n.Is(jsondoc.Number) || n.Faulty || n.Num != items[0].Get(axis).Num
		}
		return differs("0") || differs("1")
	})
}

func (b builder) placesEnemies(r *Record) bool {
	return slices.ContainsFunc(r.value.Get("placed").Items(), func(placed *jsondoc.Node) bool {
		entity := b.dependOn(r, Enemies, placed.Get("entity").Str())
		return entity != nil && entity.kind == Enemies
	})
}

// patchPlaced applies a placed entity's patch, and checks the outcome as it
// would an entity that extends the placed one.
func (b builder) patchPlaced(r *Record, i int, placed *jsondoc.Node) {
	l := layers{incomplete: true, missing: map[string]bool{}}
	var base *jsondoc.Node
	if entity := b.dependOn(r, Towers, placed.Get("entity").Str()); entity != nil {
		base, l.incomplete = entity.value.Get("components"), entity.unsure || entity.Trait()
		maps.Copy(l.missing, entity.missing)
	}
	components := b.checkPatch(r, placed, base, l)
	r.checkMortars(components)
	if r.placed == nil {
		r.placed = map[int]*jsondoc.Node{}
	}
	r.placed[i] = components
}

func (b builder) checkPlacedLevel(r *Record, placed, level *jsondoc.Node) {
	entity := b.dependOn(r, Towers, placed.Get("entity").Str())
	if entity == nil || entity.unsure || entity.value.Get("levels").Get(level.Text) != nil {
		return
	}
	keys := entity.value.Get("levels").Keys()
	r.problems = append(r.problems, atValue(level, "%s has no level %s.%s", entity.Name(), quote(level.Text), nearest.Hint(level.Text, keys)))
}

// checkGroupPaths makes sure that each group has a path to walk.
func (r *Record) checkGroupPaths() {
	paths := r.value.Get("paths")
	if paths != nil && !paths.Is(jsondoc.Object) {
		return
	}
	names, finder := paths.Keys(), jsondoc.Finder{}
	for w, wave := range r.value.Get("waves").Items() {
		for _, group := range wave.Get("groups").Items() {
			switch name := group.Get("path"); {
			case !group.Is(jsondoc.Object), group.Get("from").Str() == "edges" && name == nil:
			case len(names) == 0:
				r.blameForPath(group, "Wave %d has no path to walk. Add a path to the stage.", w+1)
				return
			case name == nil && len(names) > 1 && finder.Get(paths, "main") == nil:
				r.blameForPath(group, `Wave %d must say which path to walk, since there are several and none is called "main".`, w+1)
			case name.Is(jsondoc.String) && finder.Get(paths, name.Text) == nil:
				r.blameForPath(name, "Wave %d walks %s, but there is no such path.%s", w+1, quote(name.Text), nearest.Hint(name.Text, names))
			}
		}
	}
}

// blameForPath reports a group's fault where it is written, unless that is in a
// parent and this stage has changed the paths under it.
func (r *Record) blameForPath(n *jsondoc.Node, format string, args ...any) {
	problem := atValue(n, format, args...)
	if n.Doc != r.file.doc {
		if slices.ContainsFunc(r.dependencies, func(parent dependency) bool {
			return parent.record != nil && slices.ContainsFunc(parent.record.problems, func(p Problem) bool { return p.Place == problem.Place })
		}) {
			return
		}
		own, _, _ := descend(jsondoc.Finder{}, r.file.doc.Root, jsondoc.Pointer{"paths"})
		problem = atKey(own, "%s That wave is inherited from %s.", fmt.Sprintf(format, args...), n.Doc.Name)
	}
	r.problems = append(r.problems, problem)
}

// PlainGround holds the characters of a stage's terrain that stand for no terrain.
const PlainGround = ". "

// maxTerrains is the limit on the sorts of ground of one stage.
const maxTerrains = 255

// checkGround checks the texts that a stage's terrain and tile layers are written in.
func (r *Record) checkGround() {
	known, complete := map[rune]bool{}, !r.unsure && !r.Trait()
	for i, terrain := range r.value.Get("terrains").Members() {
		symbol, _ := utf8.DecodeRuneInString(terrain.Key)
		known[symbol] = true
		if utf8.RuneCountInString(terrain.Key) != 1 || strings.ContainsRune(PlainGround, symbol) {
			r.problems = append(r.problems, atKey(terrain, "A terrain stands under one character, other than a dot or a space, not under %s.", quote(terrain.Key)))
		} else if i == maxTerrains {
			r.problems = append(r.problems, atKey(terrain, "This stage has more than %d terrains, which is the limit.", maxTerrains))
		}
	}
	for y, row := range r.value.Get("terrain").Items() {
		x := 0
		for _, symbol := range row.Str() {
			x++
			if complete && symbol != '.' && symbol != ' ' && !known[symbol] && len(known) < 2*maxTerrains {
				known[symbol] = true // it is one fault, however often it is written
				r.problems = append(r.problems, atValue(row, "Row %d, tile %d of the terrain is %q, but the stage has no terrain under that character. Paint over it, or add one.", y+1, x, symbol))
			}
		}
	}
	r.checkLayers()
}
