package jsondoc

import (
	"slices"
	"sort"
	"strings"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Difference is one place where two documents hold different values. Each node
// is in its own document, and is nil where that has nothing.
type Difference struct{ From, To *Node }

// Compare lists the smallest values that differ, whatever their layout. An item
// put into a list is one difference, and not one for each item after it.
func Compare(from, to *Node) []Difference {
	var found []Difference
	switch {
	case from.Is(Object) && to.Is(Object):
		finder := Finder{}
		for _, member := range to.Children {
			found = append(found, Compare(finder.Get(from, member.Key), member)...)
		}
		for _, member := range from.Children {
			if finder.Get(to, member.Key) == nil {
				found = append(found, Difference{From: member})
			}
		}
	case sameValue(from, to):
	case isList(from) && isList(to) && (isContainer(from.Get("0")) || isContainer(to.Get("0"))):
		a := align(from, to)
		for i, added := range a.added {
			for _, j := range added {
				found = append(found, Difference{To: to.Children[j]})
			}
			if i < len(from.Children) {
				found = append(found, Compare(from.Children[i], a.item(i))...)
			}
		}
	default:
		found = []Difference{{from, to}}
	}
	return found
}

// isList tells an array of things from an array of numbers, which is one thing: a point or a size.
func isList(n *Node) bool { return n.Is(Array) && !n.Get("0").Is(Number) }

func sameValue(a, b *Node) bool { return canonical(a) == canonical(b) }

// canonical is the same text for equal values, however they are written.
func canonical(n *Node) string {
	switch {
	case n == nil:
		return ""
	case n.Kind == Number:
		return Decimal(n.Num)
	case n.Kind == Array:
		return "[" + strings.Join(xslices.Map(n.Children, canonical), ",") + "]"
	case n.Kind != Object:
		return Compact(n)
	}
	children := xslices.Map(n.Children, func(member *Node) string { return Quote(member.Key) + canonical(member) })
	slices.Sort(children)
	return "{" + strings.Join(children, ",") + "}"
}

// An alignment says what became of the items of one list in another.
type alignment struct {
	to *Node
	// became holds the new index of each item, changed or not, or -1.
	became []int
	// added holds the indexes of the items that are new before each old one, and at the end.
	added [][]int
}

func (a alignment) item(i int) *Node {
	if a.became[i] < 0 {
		return nil
	}
	return a.to.Children[a.became[i]]
}

// align pairs equal items, and then those that took each other's places between them.
// An item that has moved counts as removed and added.
func align(from, to *Node) alignment {
	old, now := xslices.Map(from.Children, canonical), xslices.Map(to.Children, canonical)
	a := alignment{to, slices.Repeat([]int{-1}, len(old)), make([][]int, len(old)+1)}
	equal := commonItems(old, now)
	if isTextRows(from) && len(old) == len(now) {
		equal = nil // many rows are alike, and none moves
	}
	moved := movedItems(old, now, equal)
	isMoved := func(item string) bool { return moved[item] && !isTextRows(from) }
	i, j := 0, 0
	for _, next := range append(equal, [2]int{len(old), len(now)}) {
		changed := next[0]-i == next[1]-j && !slices.ContainsFunc(old[i:next[0]], isMoved) && !slices.ContainsFunc(now[j:next[1]], isMoved)
		for ; j < next[1]; j++ {
			if changed {
				a.became[i], i = j, i+1
			} else {
				a.added[next[0]] = append(a.added[next[0]], j)
			}
		}
		i = next[0]
		if i < len(old) {
			a.became[i], i, j = j, i+1, j+1
		}
	}
	return a
}

// movedItems finds the items that both lists have outside the equal pairs.
func movedItems(old, now []string, equal [][2]int) map[string]bool {
	spare, moved := map[string]int{}, map[string]bool{}
	paired := make([]bool, len(now))
	for _, item := range old {
		spare[item]++
	}
	for _, pair := range equal {
		spare[old[pair[0]]]--
		paired[pair[1]] = true
	}
	for j, item := range now {
		if !paired[j] && spare[item] > 0 {
			moved[item] = true
		}
	}
	return moved
}

// commonItems returns the indexes of a long run of items that two lists have in the same order.
// Between their common ends, the nth copy of an item is paired with its nth copy,
// which keeps it quick on a stage with thousands of things.
func commonItems(old, now []string) [][2]int {
	head, tail, shorter := 0, 0, min(len(old), len(now))
	for head < shorter && old[head] == now[head] {
		head++
	}
	for head+tail < shorter && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	places := map[string][]int{}
	for j := head; j < len(now)-tail; j++ {
		places[now[j]] = append(places[now[j]], j)
	}
	var pairs [][2]int
	for i, item := range old {
		switch {
		case i < head:
			pairs = append(pairs, [2]int{i, i})
		case i >= len(old)-tail:
			pairs = append(pairs, [2]int{i, i + len(now) - len(old)})
		case len(places[item]) > 0:
			pairs, places[item] = append(pairs, [2]int{i, places[item][0]}), places[item][1:]
		}
	}
	return longestIncreasing(pairs)
}

// longestIncreasing picks the most pairs whose second numbers rise.
func longestIncreasing(pairs [][2]int) [][2]int {
	var ends []int // of the best run of each length
	previous := make([]int, len(pairs))
	for i, pair := range pairs {
		length := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]][1] > pair[1] })
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	run := make([][2]int, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = pairs[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}
