package sim

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A socket lets an entity be linked to allies that have one of the same name.
type socket struct {
	name        Name
	reach, most Slot
	color       string
}

// A link is one entity's end of a link to another.
type link struct {
	Name Name
	To   ecs.ID
}

var (
	sockets = declareTypeField[[]socket]()
	// linkable holds the entities that have sockets.
	linkable = declareColumn[ecs.Set]()
	links    = declareColumn[ecs.Lists[link]]()
)

func init() {
	declareComponent("links", component{bind: bindLinks, onType: func(w *World, id ecs.ID) { linkable.in(w).Put(id, len(sockets.of(w.Row(id).Type)) > 0) }})
}

func bindLinks(t *Type, b binder) {
	for key := range b.value.Members() {
		l := b.inner(key)
		sockets.set(t, append(sockets.of(t), socket{nameOf(key), l.slot("range"), l.slot("count"), l.get("color").text()}))
	}
}

// A linkEnd is all that decides whom one socket is linked to.
type linkEnd struct {
	id          ecs.ID
	name        Name
	side        Side
	at          Vec
	reach, most float64
}

// linkCache holds the ends that the links were last made from, and room to make them anew.
type linkCache struct {
	ends, before []linkEnd
	fresh        bool
	pairs        []linkPair
	used         []float64
	// visited marks, by slot, those that a walk through a network has come to.
	visited []bool
}

type linkPair struct {
	a, b int32
	gap  float64
}

// tickLinks links each two allies of which one reaches the other, the nearest first. It works only if any has come, gone, moved or changed.
func tickLinks(w *World) {
	c, all := &w.linkCache, links.in(w)
	if len(linkable.in(w).IDs())+len(all.IDs()) == 0 {
		c.fresh = false
		return
	}
	c.ends, c.before = c.before[:0], c.ends
	for id := range w.each(&linkable.in(w).Members) {
		row := w.Row(id)
		for _, s := range sockets.of(row.Type) {
			c.ends = append(c.ends, linkEnd{id, s.name, w.Identities.Get(id).Side, *w.Positions.Get(id), row.Get(s.reach), row.Get(s.most)})
		}
	}
	if c.fresh && slices.Equal(c.ends, c.before) {
		return
	}
	for _, id := range all.Pin() {
		all.Remove(id)
	}
	all.Unpin()
	c.fresh, c.used = true, sized(c.used, len(c.ends))
	clear(c.used)
	for _, pair := range c.pairsInReach(w) {
		if a, b := c.ends[pair.a], c.ends[pair.b]; c.used[pair.a] < a.most && c.used[pair.b] < b.most {
			c.used[pair.a]++
			c.used[pair.b]++
			all.Append(a.id, link{a.name, b.id})
			all.Append(b.id, link{b.name, a.id})
		}
	}
}

func (c *linkCache) pairsInReach(w *World) []linkPair {
	c.pairs = c.pairs[:0]
	for i := 0; i < len(c.ends) && w.Err == nil; i++ {
		found := len(c.pairs)
		for j, b := range c.ends[:i] {
			if a := &c.ends[i]; a.name == b.name && a.side == b.side && a.at.Within(b.at, max(a.reach, b.reach)) {
				c.pairs = append(c.pairs, linkPair{int32(j), int32(i), a.at.Sub(b.at).Len()})
			}
		}
		countSearched(w, i+50*(len(c.pairs)-found))
	}
	slices.SortStableFunc(c.pairs, func(p, q linkPair) int { return cmp.Compare(p.gap, q.gap) })
	return c.pairs
}

// pushLinked adds those that an entity is linked to by a name to the stack.
func pushLinked(w *World, id ecs.ID, name Name) {
	countSearched(w, len(links.in(w).Get(id)))
	for _, l := range links.in(w).Get(id) {
		if l.Name == name && w.active(l.To) {
			w.stack = append(w.stack, l.To)
		}
	}
}

// pushNetwork adds an entity to the stack, and all that its links of a name lead to.
func pushNetwork(w *World, id ecs.ID, name Name) {
	if !w.Identities.Has(id) {
		return
	}
	for len(w.linkCache.visited) < w.Entities.Slots() {
		w.linkCache.visited = append(w.linkCache.visited, false)
	}
	mark, visited := len(w.stack), w.linkCache.visited
	w.stack, visited[id.Slot] = append(w.stack, id), true
	for i := mark; i < len(w.stack); i++ {
		found := len(w.stack)
		pushLinked(w, w.stack[i], name)
		for _, next := range filterStack(w, found, func(next ecs.ID) bool { return !visited[next.Slot] }) {
			visited[next.Slot] = true
		}
	}
	for _, member := range w.stack[mark:] {
		visited[member.Slot] = false
	}
}

// EachLink visits each link once, with the places of its ends and its colour, which is empty for the usual one.
func (w *World) EachLink(visit func(from, to Vec, colour string)) {
	for _, id := range links.in(w).IDs() {
		for _, l := range links.in(w).Get(id) {
			if w.Entities.Alive(id) && w.Entities.Alive(l.To) && w.Entities.Birth(id) < w.Entities.Birth(l.To) {
				visit(*w.Positions.Get(id), *w.Positions.Get(l.To), cmp.Or(w.Row(id).linkColor(l.Name), w.Row(l.To).linkColor(l.Name)))
			}
		}
	}
}

func (t *Type) linkColor(name Name) string {
	for _, s := range sockets.of(t) {
		if s.name == name {
			return s.color
		}
	}
	return ""
}
