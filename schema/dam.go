package schema

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// mostFaults is about as many as are explained in one value. The library takes
// kilobytes for each, and a file has room for millions.
const mostFaults = 1000

// A dam keeps from the library the valid items of long lists, and the rest of
// long lists and maps once it has passed enough faults.
type dam struct {
	room int
	held bool
	// root is what has passed.
	root *jsondoc.Node
	// places holds the true indexes of each list that has lost valid items. If it is nil, none does.
	places map[*jsondoc.Node][]int
}

// hold returns n without what comes after too many faults. All the sieves describe n.
func (d *dam) hold(sieves []*sieve, n *jsondoc.Node) *jsondoc.Node {
	const short = 64 // so that no list becomes too short for its schema
	var parts []*sieve
	for _, s := range sieves {
		parts = s.partsFor(n, parts)
	}
	room, children := d.room, make([]*jsondoc.Node, 0, min(len(n.Children), short))
	thins := d.places != nil && len(n.Items()) > short &&
		!slices.ContainsFunc(parts, func(s *sieve) bool { return s.unsure || s.minItems > short || s.maxItems < len(n.Children) })
	var places []int
	var own []*sieve
	for i, child := range n.Children {
		named := n.Kind == jsondoc.Object && slices.ContainsFunc(parts, func(s *sieve) bool { return s.properties[child.Key] != nil })
		if d.room <= 0 && i >= short && !named {
			d.held = true
			continue
		}
		own = own[:0]
		for _, s := range parts {
			own = s.forChild(n, i, own)
		}
		v := valid
		for _, s := range own {
			v = min(v, s.judge(child))
		}
		if v == invalid {
			child = d.hold(own, child)
		} else if v == valid && thins && i >= short {
			continue
		}
		children = append(children, child)
		if thins {
			places = append(places, i)
		}
	}
	if d.room == room { // the fault is its own
		d.room--
	}
	n = n.WithChildren(children)
	if thins {
		d.places[n] = places
	}
	return n
}

// relocate gives the library's findings their true indexes.
func (d *dam) relocate(failure *jsonschema.ValidationError) {
	n, steps := d.root, strings.Split(failure.InstanceLocation, "/")
	for i := 1; i < len(steps); i++ {
		step, _ := url.PathUnescape(steps[i]) // the validator escaped it
		pointer, _ := jsondoc.ParsePointer("/" + step)
		if index, is := jsondoc.Index(step); is && index < len(d.places[n]) {
			steps[i] = strconv.Itoa(d.places[n][index])
		}
		n = n.At(pointer)
	}
	failure.InstanceLocation = strings.Join(steps, "/")
	for _, cause := range failure.Causes {
		d.relocate(cause)
	}
}

// spread moves the items of n's plain value to their true indexes.
func (d *dam) spread(n *jsondoc.Node, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range n.Children {
			value[member.Key] = d.spread(member, value[member.Key])
		}
	case []any:
		for i, item := range n.Children {
			value[i] = d.spread(item, value[i])
		}
		if places := d.places[n]; places != nil {
			wide := make([]any, places[len(places)-1]+1)
			for i, place := range places {
				wide[place] = value[i]
			}
			return wide
		}
	}
	return value
}

// partsFor appends s, and the sieves within it that hold for n as a whole.
func (s *sieve) partsFor(n *jsondoc.Node, parts []*sieve) []*sieve {
	if s == nil {
		return parts
	} else if s.unsure {
		return append(parts, &sieve{unsure: true})
	}
	parts = append(parts, s)
	for _, part := range s.all {
		parts = part.partsFor(n, parts)
	}
	if s.when == nil {
		return parts
	}
	switch s.when.judge(n) {
	case valid:
		return s.then.partsFor(n, parts)
	case invalid:
		return s.otherwise.partsFor(n, parts)
	default:
		return append(parts, &sieve{unsure: true})
	}
}

// forChild appends the sieves that s itself has for child i of n.
func (s *sieve) forChild(n *jsondoc.Node, i int, own []*sieve) []*sieve {
	if s.unsure {
		return append(own, s)
	}
	if n.Kind == jsondoc.Array {
		if i < len(s.tuple) {
			return append(own, s.tuple[i])
		}
		return append(own, s.item)
	}
	key := n.Children[i].Key
	property, known := s.properties[key]
	own = append(own, property)
	for _, p := range s.patterned {
		if p.matches(key) {
			own, known = append(own, p.sieve), true
		}
	}
	if !known {
		own = append(own, s.others)
	}
	return own
}
