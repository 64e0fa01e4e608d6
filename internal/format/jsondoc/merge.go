package jsondoc

import (
	"bytes"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Clash is a value that two people changed in different ways. Each node is in
// its own document, and is nil where that has nothing.
type Clash struct{ Base, Mine, Theirs *Node }

// Merge returns a file with both the changes from base to mine and those from base to
// theirs: values, comments and layout. Every byte that neither changed stays. Where
// they clash it takes mine, unless theirsAt has true at that clash's index. The
// file is nil if any of the three has a fault, or the merged one would.
func Merge(base, mine, theirs *Doc, theirsAt []bool) (file []byte, clashes []Clash) {
	if len(base.Faults)+len(mine.Faults)+len(theirs.Faults) > 0 {
		return nil, nil
	}
	lineEnds := []string{base.style().lineEnd, mine.style().lineEnd, theirs.style().lineEnd}
	m := merger{theirsAt: theirsAt, lineEnd: changedOne(lineEnds[0], lineEnds[1], lineEnds[2])}
	head := func(d *Doc) string { return string(d.text[:d.Root.Start]) }
	foot := func(d *Doc) string { return string(d.text[d.Root.End:]) }
	text := mergeBlanks(head(base), head(mine), head(theirs)) + m.value(base.Root, mine.Root, theirs.Root) + mergeBlanks(foot(base), foot(mine), foot(theirs))
	if len(slices.Compact(lineEnds)) > 1 {
		text = strings.NewReplacer("\r\n", m.lineEnd, "\r", m.lineEnd, "\n", m.lineEnd).Replace(text)
	}
	file = theirs.bom.Encode([]byte(text))
	if theirs.bom == base.bom {
		file = mine.bom.Encode([]byte(text))
	}
	if len(Parse(mine.Name, file).Faults) > 0 {
		return nil, nil
	}
	return file, m.clashes
}

// changedOne returns the one that is not as it was, or theirs if neither is.
func changedOne[T comparable](base, mine, theirs T) T {
	if theirs == base {
		return mine
	}
	return theirs
}

// mergeBlanks merges spaces and comments. If both sides reworded a comment, both wordings stay.
func mergeBlanks(base, mine, theirs string) string {
	alike := func(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
	switch {
	case alike(mine, base) || alike(mine, theirs):
		return changedOne(base, mine, theirs)
	case alike(theirs, base) || alike(theirs, ""):
		return mine
	case alike(mine, ""):
		return theirs
	default:
		return theirs + mine
	}
}

type merger struct {
	theirsAt []bool
	lineEnd  string
	clashes  []Clash
}

// value returns the merged text of one value, or "" if there is to be none.
func (m *merger) value(base, mine, theirs *Node) string {
	switch {
	case bytes.Equal(theirs.Source(), base.Source()):
		return string(mine.Source())
	case bytes.Equal(mine.Source(), base.Source()) || bytes.Equal(mine.Source(), theirs.Source()):
		return string(theirs.Source())
	case mine.Is(Object) && theirs.Is(Object) && (base == nil || base.Is(Object)):
		return m.container(base, mine, theirs, memberRows(base, mine, theirs))
	case isList(mine) && isList(theirs) && (base == nil || isList(base)):
		if rows, sure := itemRows(base, mine, theirs); sure {
			return m.container(base, mine, theirs, rows)
		}
	}
	switch {
	case sameValue(mine, base) || sameValue(mine, theirs):
		return string(theirs.Source())
	case sameValue(theirs, base):
		return string(mine.Source())
	}
	i := len(m.clashes)
	m.clashes = append(m.clashes, Clash{base, mine, theirs})
	if i < len(m.theirsAt) && m.theirsAt[i] {
		return string(theirs.Source())
	}
	return string(mine.Source())
}

// A row is one child of a container as each of the three has it, if it does.
type row struct{ base, mine, theirs *Node }

// memberRows lists the members of either side. One that a side lacks goes after its neighbour.
func memberRows(base, mine, theirs *Node) []row {
	finder := Finder{}
	sharedKeys := func(n, other *Node) (keys []string) {
		for _, member := range n.Members() {
			if finder.Get(other, member.Key) != nil {
				keys = append(keys, member.Key)
			}
		}
		return keys
	}
	leader, follower := theirs, mine
	if !slices.Equal(sharedKeys(base, mine), sharedKeys(mine, base)) { // it was put in another order
		leader, follower = mine, theirs
	}
	after := map[*Node][]*Node{}
	var neighbour *Node
	for _, member := range follower.Children {
		if shared := finder.Get(leader, member.Key); shared != nil {
			neighbour = shared
		} else {
			after[neighbour] = append(after[neighbour], member)
		}
	}
	members := after[nil]
	for _, member := range leader.Children {
		members = append(append(members, member), after[member]...)
	}
	return xslices.Map(members, func(m *Node) row {
		return row{finder.Get(base, m.Key), finder.Get(mine, m.Key), finder.Get(theirs, m.Key)}
	})
}

// itemRows lists the items of either side. It is not sure if one side took out or moved an
// item that the other changed or moved: an edit might then land on the wrong item.
func itemRows(base, mine, theirs *Node) (rows []row, sure bool) {
	if base == nil {
		base = &Node{Kind: Array}
	}
	if (isTextRows(mine) || isTextRows(theirs)) && (len(mine.Children) != len(base.Children) || len(theirs.Children) != len(base.Children)) {
		return nil, false
	}
	m, t := align(base, mine), align(base, theirs)
	adds := slices.ContainsFunc(slices.Concat(m.added, t.added), func(added []int) bool { return added != nil })
	for i := range m.added {
		alsoTheirs := map[string]int{}
		for _, j := range t.added[i] {
			rows = append(rows, row{theirs: theirs.Children[j]})
			alsoTheirs[canonical(theirs.Children[j])]++
		}
		for _, j := range m.added[i] {
			item := canonical(mine.Children[j])
			alsoTheirs[item]--
			if alsoTheirs[item] < 0 {
				rows = append(rows, row{mine: mine.Children[j]})
			}
		}
		if i == len(base.Children) {
			break
		}
		switch r := (row{base.Children[i], m.item(i), t.item(i)}); {
		case r.mine != nil && r.theirs != nil:
			rows = append(rows, r)
		case r.mine == nil && r.theirs == nil:
			if adds {
				return nil, false
			}
		case !sameValue(r.base, r.mine) && !sameValue(r.base, r.theirs):
			return nil, false
		}
	}
	return rows, true
}

// container writes an object or an array with the merged children of rows.
func (m *merger) container(base, mine, theirs *Node, rows []row) string {
	b, my, their := spacingOf(base), spacingOf(mine), spacingOf(theirs)
	var out strings.Builder
	// ending is what goes after a comma, to the end of its line.
	ending, first := mergeBlanks(b.opening, my.opening, their.opening), true
	goOn := func(blank string) {
		out.WriteString(ending)
		if strings.Contains(ending, "//") && (blank == "" || !isLineEnd(blank[0])) {
			out.WriteString(m.lineEnd)
		}
		out.WriteString(blank)
	}
	brackets := mine.Source()
	out.WriteByte(brackets[0])
	for _, r := range rows {
		value := m.value(r.base, r.mine, r.theirs)
		if value == "" {
			continue
		}
		around := mergeMargins(b.around[r.base], my.around[r.mine], their.around[r.theirs])
		if !first {
			out.WriteByte(',')
		} else if strings.Trim(around.lead, " \t") == "" {
			around.lead = ""
		}
		goOn(around.lead)
		out.WriteString(around.key + value + around.beforeComma)
		ending, first = around.ending, false
	}
	if !first && changedOne(b.lastComma, my.lastComma, their.lastComma) {
		out.WriteByte(',')
	}
	goOn(mergeBlanks(b.closing, my.closing, their.closing))
	out.WriteByte(brackets[len(brackets)-1])
	return out.String()
}

// A spacing is all the text of a container but its brackets, commas and values.
type spacing struct {
	opening, closing string
	around           map[*Node]*margins
	lastComma        bool
}

// margins are the text that goes where a child goes: the comments above it, its key, and those that end its line.
type margins struct{ lead, key, beforeComma, ending string }

func mergeMargins(base, mine, theirs *margins) margins {
	switch {
	case mine == nil:
		return *theirs
	case theirs == nil:
		return *mine
	case base == nil:
		base = &margins{}
	}
	return margins{
		mergeBlanks(base.lead, mine.lead, theirs.lead), changedOne(base.key, mine.key, theirs.key),
		mergeBlanks(base.beforeComma, mine.beforeComma, theirs.beforeComma), mergeBlanks(base.ending, mine.ending, theirs.ending),
	}
}

func spacingOf(n *Node) spacing {
	if n == nil {
		return spacing{}
	}
	text, at := n.Doc.text, n.Start+1
	upTo := func(end int) (taken string) {
		taken, at = string(text[at:end]), end
		return taken
	}
	restOfLine := func() string {
		if end := skipInLine(text, at); isLineEnd(text[end]) {
			return upTo(end)
		}
		return ""
	}
	s := spacing{opening: restOfLine(), around: make(map[*Node]*margins, len(n.Children))}
	for i, child := range n.Children {
		around := &margins{lead: upTo(child.KeyStart), key: upTo(child.Start)}
		if i == 0 && strings.Trim(around.lead, " \t") == "" { // it belongs to the bracket, whichever child comes first
			s.opening, around.lead = around.lead, " "
		}
		comma := n.Doc.commaAfter(child)
		at, s.lastComma = child.End, comma >= 0
		if s.lastComma {
			around.beforeComma = upTo(comma)
			at++
		}
		around.ending, s.around[child] = restOfLine(), around
	}
	s.closing = upTo(n.End - 1)
	return s
}
