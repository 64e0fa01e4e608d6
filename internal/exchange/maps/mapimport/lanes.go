package mapimport

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

var (
	lastNumber = regexp.MustCompile(`\d+$`)
	startWords = regexp.MustCompile(`\b(start|spawn(er)?|begin|entry|entrance)(point)?s?\b`)
	endWords   = regexp.MustCompile(`\b(end|goal|exit|finish|destination)(point)?s?\b`)
	// terminalClass is a class that is nothing but a path's start or end, as "PlayerStart" is not.
	terminalClass = regexp.MustCompile(`^((enemy|path|wave|creep) ?)?(start|spawn(er)?|begin|entry|entrance|end|goal|exit|finish|destination)( ?point)?s?$`)
)

// is reports whether an object's name, or else its class, has one of some words.
func is(o tilemap.Object, words *regexp.Regexp) bool {
	return words.MatchString(wordsOf(o.Name)) || terminalClass.MatchString(wordsOf(o.Class)) && words.MatchString(wordsOf(o.Class))
}

func isStart(o tilemap.Object) bool { return o.Start || is(o, startWords) }

// A lane is unlinked points that make one path.
type lane struct {
	name   string
	points []tilemap.Object
}

// joinLoose makes paths of the unlinked points of each class. Each goes from the nearest start to the nearest end.
func (p *planner) joinLoose(classes [][]tilemap.Object) {
	var starts, ends []tilemap.Object
	var lanes []lane
	for _, class := range classes {
		var between, terminals []tilemap.Object
		for _, o := range class {
			switch {
			case isStart(o):
				starts, terminals = append(starts, o), append(terminals, o)
			case is(o, endWords):
				ends, terminals = append(ends, o), append(terminals, o)
			default:
				between = append(between, o)
			}
		}
		lanes = append(lanes, p.lanesOf(between, terminals)...)
	}
	// Beside other paths, a start and an end only label them.
	if len(lanes) == 0 && len(p.routes) == 0 && len(ends) > 0 {
		lanes = xslices.Map(starts, func(start tilemap.Object) lane { return lane{points: []tilemap.Object{start}} })
		starts = nil
	}
	if len(lanes) > maxRoutes {
		p.Notes.Add("The unlinked points make more than %d paths. The rest are skipped.", maxRoutes)
		lanes = lanes[:maxRoutes]
	}
	used := map[tilemap.Point]bool{}
	for _, l := range lanes {
		var way []tilemap.Point
		for _, o := range slices.Concat(closest(starts, l.points[0]), l.points, closest(ends, l.points[len(l.points)-1])) {
			way, used[o.Middle] = append(way, o.Middle), true
		}
		p.addRoute(l.name, l.points[0], way)
	}
	for _, o := range slices.Concat(starts, ends) {
		if !used[o.Middle] {
			p.Notes.Add("The start or end at %s, of class %q, is skipped: it is on no path. Link it, or give it a layer with its waypoints.", point(o.Middle), o.Class)
		}
	}
}

// lanesOf splits points by their layers, and then by their names without the numbers, where each part is a way to walk.
func (p *planner) lanesOf(points, terminals []tilemap.Object) []lane {
	if len(points) == 0 {
		return nil
	}
	ended := map[string]bool{}
	for _, o := range terminals {
		ended[o.Layer] = true
	}
	var lanes []lane
	for _, layer := range split(lane{points: points}, func(o tilemap.Object) string { return o.Layer }, ended) {
		if slices.ContainsFunc(layer.points, unnumbered) || !repeatsANumber(layer.points) {
			lanes = append(lanes, layer)
			continue
		}
		stem := func(o tilemap.Object) string { return strings.TrimRight(o.Name, "0123456789 _-.") }
		lanes = append(lanes, split(layer, stem, nil)...)
	}
	for _, l := range lanes {
		numbered := !slices.ContainsFunc(l.points, unnumbered)
		if numbered {
			slices.SortStableFunc(l.points, func(a, b tilemap.Object) int { return cmp.Compare(numberOf(a), numberOf(b)) })
		}
		if len(l.points) > 1 && (!numbered || repeatsANumber(l.points)) {
			p.Notes.Add("Points of class %q that have no number of their own are joined in the order that they were made.", l.points[0].Class)
		}
	}
	return lanes
}

// split parts a lane by a key, unless that leaves a point all alone. One whose key is in ended is not alone, since it has a start or an end.
func split(whole lane, key func(tilemap.Object) string, ended map[string]bool) []lane {
	var parts []lane
	index := map[string]int{}
	for _, o := range whole.points {
		name := key(o)
		if _, known := index[name]; !known {
			index[name], parts = len(parts), append(parts, lane{name: name})
		}
		parts[index[name]].points = append(parts[index[name]].points, o)
	}
	if len(parts) == 1 || slices.ContainsFunc(parts, func(l lane) bool { return len(l.points) < 2 && !ended[l.name] }) {
		return []lane{whole}
	}
	return parts
}

// numberOf returns a point's place in its lane, or -1.
func numberOf(o tilemap.Object) int {
	if n, err := strconv.Atoi(cmp.Or(o.Order, lastNumber.FindString(o.Name))); err == nil {
		return n
	}
	return -1
}

func unnumbered(o tilemap.Object) bool { return numberOf(o) < 0 }

func repeatsANumber(points []tilemap.Object) bool {
	numbers := map[int]bool{}
	for _, o := range points {
		numbers[numberOf(o)] = true
	}
	return len(numbers) < len(points)
}

// closest returns the one of some objects that is nearest to another, on its layer if any is, or none.
func closest(all []tilemap.Object, to tilemap.Object) []tilemap.Object {
	if same := slices.DeleteFunc(slices.Clone(all), func(o tilemap.Object) bool { return o.Layer != to.Layer }); len(same) > 0 {
		all = same
	}
	if len(all) == 0 {
		return nil
	}
	gap := func(o tilemap.Object) float64 { return math.Hypot(o.Middle.X-to.Middle.X, o.Middle.Y-to.Middle.Y) }
	return []tilemap.Object{slices.MinFunc(all, func(a, b tilemap.Object) int { return cmp.Compare(gap(a), gap(b)) })}
}
