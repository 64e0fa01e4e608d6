package schema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// maxFaults is about as many as are explained in one value. The library takes
// kilobytes for each, and a file has room for millions.
const maxFaults = 1000

// An errorLimiter trims a value before the library validates it. It drops the valid items of long lists,
// and the rest of long lists and maps once it has let enough faults through.
type errorLimiter struct {
	room    int
	trimmed bool
	// root is the trimmed value.
	root *jsondoc.Node
	// places holds the true indexes of each list that has lost valid items. If it is nil, no list may lose any.
	places map[*jsondoc.Node][]int
}

// trim returns n without what comes after too many faults. All the prechecks describe n.
func (d *errorLimiter) trim(prechecks []*precheck, n *jsondoc.Node) *jsondoc.Node {
	const short = 64 // so that no list becomes too short for its schema
	var parts []*precheck
	for _, s := range prechecks {
		parts = s.partsFor(n, parts)
	}
	room, children := d.room, make([]*jsondoc.Node, 0, min(len(n.Children), short))
	dropsValid := d.places != nil && len(n.Items()) > short &&
		!slices.ContainsFunc(parts, func(s *precheck) bool { return s.unsure || s.minItems > short || s.maxItems < len(n.Children) })
	var places []int
	var own []*precheck
	for i, child := range n.Children {
		named := n.Kind == jsondoc.Object && slices.ContainsFunc(parts, func(s *precheck) bool { return s.properties[child.Key] != nil })
		if d.room <= 0 && i >= short && !named {
			d.trimmed = true
			continue
		}
		own = own[:0]
		for _, s := range parts {
			own = s.forChild(n, i, own)
		}
		v := valid
		for _, s := range own {
			v = min(v, s.check(child))
		}
		if v == invalid {
			child = d.trim(own, child)
		} else if v == valid && dropsValid && i >= short {
			continue
		}
		children = append(children, child)
		if dropsValid {
			places = append(places, i)
		}
	}
	if d.room == room { // the fault is its own
		d.room--
	}
	n = n.WithChildren(children)
	if dropsValid {
		d.places[n] = places
	}
	return n
}

// relocate gives the library's findings their true indexes.
func (d *errorLimiter) relocate(failure *jsonschema.ValidationError) {
	n, steps := d.root, strings.Split(failure.InstanceLocation, "/")
	for i := 1; i < len(steps); i++ {
		pointer := pointerIn("/" + steps[i])
		if index, is := jsondoc.Index(steps[i]); is && index < len(d.places[n]) {
			steps[i] = strconv.Itoa(d.places[n][index])
		}
		n = n.At(pointer)
	}
	failure.InstanceLocation = strings.Join(steps, "/")
	for _, cause := range failure.Causes {
		d.relocate(cause)
	}
}

// restoreIndexes moves the items of n's plain value to their true indexes.
func (d *errorLimiter) restoreIndexes(n *jsondoc.Node, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range n.Children {
			value[member.Key] = d.restoreIndexes(member, value[member.Key])
		}
	case []any:
		for i, item := range n.Children {
			value[i] = d.restoreIndexes(item, value[i])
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

// partsFor appends s, and the prechecks within it that hold for n as a whole.
func (s *precheck) partsFor(n *jsondoc.Node, parts []*precheck) []*precheck {
	if s == nil {
		return parts
	} else if s.unsure {
		return append(parts, undecidable)
	}
	parts = append(parts, s)
	for _, part := range s.all {
		parts = part.partsFor(n, parts)
	}
	return s.branch(n).partsFor(n, parts)
}

// forChild appends the prechecks that s itself has for child i of n.
func (s *precheck) forChild(n *jsondoc.Node, i int, own []*precheck) []*precheck {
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
			own, known = append(own, p.precheck), true
		}
	}
	if !known {
		own = append(own, s.others)
	}
	return own
}
