package content

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A liveNumber is a formula that one of an entity's numbers comes from, or that modifies it.
type liveNumber struct {
	node *jsondoc.Node
	// name is the number's, and reads those of the entity's own that the formula needs.
	name  string
	reads []string
	// modifiers is the map that it is in, or nil for a component's own number.
	modifiers *jsondoc.Node
}

// follows names the number that a property of an entity changes with.
var follows = map[string]string{"health.now": "health.max", "shield.now": "shield.max"}

func (rd reader) liveNumber(n *jsondoc.Node) liveNumber {
	live := liveNumber{node: n, name: rd.number, modifiers: rd.modifiers}
	tree, _ := formula.Parse(n.Text) // it has been checked
	tree.Walk(func(part *formula.Node) {
		if words := part.Words(); len(words) > 1 && words[0] == "self" {
			name := strings.Join(words[1:], ".")
			live.reads = append(live.reads, name, follows[name])
		} else if len(words) == 2 && words[0] == "this" {
			live.reads = append(live.reads, rd.record.id+"."+words[1])
		}
	})
	return live
}

// decides reports whether the formula has a part in a number. A modifier of a component reaches all its copies.
func (l liveNumber) decides(number string) bool {
	key, rest, _ := strings.Cut(number, ".")
	return l.name == number || l.modifiers != nil && l.name == componentkey.Name(key)+"."+rest
}

// checkCircles reports the first circle among some formulas. Two maps of modifiers may never meet, as those of two
// branches of levels don't, so a circle has those of one at most. The game stops at any that forms between records.
func (r *Record) checkCircles(all []liveNumber) {
	all = slices.DeleteFunc(all, func(l liveNumber) bool { return len(l.reads) == 0 })
	tried := map[*jsondoc.Node]bool{}
	for _, l := range all {
		if tried[l.modifiers] {
			continue
		}
		tried[l.modifiers] = true
		circle := findCircle(slices.DeleteFunc(slices.Clone(all), func(m liveNumber) bool { return m.modifiers != nil && m.modifiers != l.modifiers }))
		if circle == nil {
			continue
		}
		path := circle[0].name
		for _, next := range slices.Concat(circle[1:], circle[:1]) {
			path += " needs " + next.name + ", which"
		}
		advice := ""
		if slices.ContainsFunc(circle, func(m liveNumber) bool { return m.modifiers != nil }) {
			advice = " To change a number by a share of itself, use Percent."
		}
		r.problems = append(r.problems, atCharacter(circle[0].node, 1, "These formulas need each other in a circle: "+strings.TrimSuffix(path, ", which")+"."+advice))
		return
	}
}

// findCircle returns some formulas of which each needs the next, and the last the first, or nil.
func findCircle(all []liveNumber) []liveNumber {
	var path []liveNumber
	open, done := map[int]int{}, map[int]bool{}
	var visit func(i int) []liveNumber
	visit = func(i int) []liveNumber {
		if from, circular := open[i]; circular && !done[i] {
			return path[from:]
		} else if done[i] {
			return nil
		}
		open[i], path = len(path), append(path, all[i])
		for j, next := range all {
			if slices.ContainsFunc(all[i].reads, next.decides) {
				if circle := visit(j); circle != nil {
					return circle
				}
			}
		}
		done[i], path = true, path[:len(path)-1]
		return nil
	}
	for i := range all {
		if circle := visit(i); circle != nil {
			return circle
		}
	}
	return nil
}
