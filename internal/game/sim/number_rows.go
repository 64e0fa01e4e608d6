package sim

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A Setting is all that decides the numbers that an entity shares with others.
type Setting struct {
	Type TypeID
	Side Side
	// Terrain is the one that it stands on, and Wave the index of the wave that sent it, or -1.
	Terrain TerrainID
	Wave    int32
	// Level is the last that it has bought, or 0.
	Level Name
}

// packed is a setting as whole words, which a map finds far sooner than a struct with padding.
func (s Setting) packed() [2]uint64 {
	return [2]uint64{uint64(s.Type)<<40 | uint64(s.Wave+1)<<9 | uint64(s.Terrain)<<1 | uint64(s.Side), uint64(s.Level)}
}

// Rows works out the numbers of a program's types, once for each setting.
type Rows struct {
	program *Program
	// picked holds the copies of each card beyond the stage's own.
	picked []int32
	known  map[[2]uint64]*Row
	types  map[patchKey]*Type
	layers map[layerKey]*Row
}

// maxCached bounds the memory of Rows.types and Rows.layers. Statuses can come in more orders than any memory holds.
const maxCached = 2048

// A patchKey is a type with one more patch, or else one more neutral number.
type patchKey struct {
	base  *Type
	patch content.Value
	// A patch is a level's, or else giver names where it is from, which may be a status.
	level   *Level
	giver   string
	status  *Status
	neutral Name
}

// A layerKey is a shared row with the patch of one more status, or else one more neutral number.
type layerKey struct {
	base    *Row
	status  *Status
	neutral Name
}

// NewRows returns the rows of a program at the start of its stage.
func NewRows(program *Program) Rows {
	return Rows{program, nil, map[[2]uint64]*Row{}, map[patchKey]*Type{}, map[layerKey]*Row{}}
}

// In returns the numbers of an entity in a setting.
func (r Rows) In(s Setting) *Row {
	row := r.known[s.packed()]
	if row == nil {
		row = r.compute(s)
		r.known[s.packed()] = row
	}
	return row
}

// Built returns the numbers of a type that is built or placed on a terrain.
func (r Rows) Built(t TypeID, terrain TerrainID) *Row {
	return r.In(Setting{Type: t, Side: r.program.Types[t].Side(), Terrain: terrain, Wave: -1})
}

// Placed returns the numbers that a placed entity starts with.
func (r Rows) Placed(p Placed) *Row {
	return r.In(Setting{p.Type, r.program.Types[p.Type].Side(), r.program.Stage.TerrainAt(p.At), -1, p.Level})
}

var maxHealth = nameOf("health.max")

// compute applies levels, and then the components of the stage and the cards.
// Their modifiers come last, so that one card's tag can call for another's bonus.
func (r Rows) compute(s Setting) *Row {
	t, stage := r.program.Types[s.Type], &r.program.Stage
	if t.Unseen {
		return r.program.newRow(t, nil)
	}
	terrain, ref := &stage.Terrains[s.Terrain], r.program.ref()
	if terrain.Record != "" {
		ref = string(content.Terrains) + "/" + terrain.Record
	}
	groups := []modifierGroup{{modifiers: terrain.Modifiers, copies: 1, from: Source{cmp.Or(terrain.Name, terrain.Style), ref}}}
	for _, level := range t.levelsUpTo(s.Level) {
		t, groups = r.patched(patchKey{base: t, patch: level.patch, level: level}), append(groups, modifierGroup{modifiers: level.modifiers, copies: 1, from: Source{cmp.Or(level.Name, "Level "+level.Key), t.Ref()}})
	}
	r.eachChange(func(c *change, _ int) {
		if c.patch.Exists() && c.affects == s.Side && c.only.Matches(t) {
			t = r.patched(patchKey{base: t, patch: c.patch, giver: c.from.Ref + c.patch.Place().Pointer})
		}
	})
	r.eachChange(func(c *change, copies int) {
		if c.affects == s.Side && c.only.Matches(t) {
			groups = append(groups, c.group(copies))
		}
	})
	if s.Wave >= 0 {
		groups = append(groups, modifierGroup{modifiers: []Modifier{{Multiply: stage.Strength(int(s.Wave)), name: maxHealth}}, copies: 1, from: Source{"Wave " + strconv.Itoa(int(s.Wave)+1), r.program.ref()}})
	}
	return r.newRow(t, groups)
}

func (r Rows) newRow(t *Type, groups []modifierGroup) *Row {
	return r.program.newRow(r.withMovedNeutrals(r.withMovedNeutrals(t, groups), standingModifiers.of(t)), groups)
}

// eachChange visits the changes of the stage, and of the cards that are held.
func (r Rows) eachChange(visit func(c *change, copies int)) {
	for i := range r.program.changes {
		visit(&r.program.changes[i], 1)
	}
	for id := range r.program.Cards {
		if card, copies := &r.program.Cards[id], r.Held(CardID(id)); copies > 0 {
			for i := range card.changes {
				visit(&card.changes[i], copies)
			}
		}
	}
}

// Held returns how many copies of a card the player has.
func (r Rows) Held(id CardID) int {
	copies := r.program.Cards[id].Copies
	if int(id) < len(r.picked) {
		copies += int(r.picked[id])
	}
	return copies
}

func (r Rows) patched(p patchKey) *Type {
	t := r.types[p]
	if t != nil {
		return t
	}
	// There are too many orders of statuses to keep their types for as long as the program.
	if p.status != nil || p.neutral != 0 {
		t = r.program.patch(p)
	} else if shared, made := r.program.patches.Load(p); made {
		t = shared.(*Type)
	} else {
		t = r.program.patch(p)
		r.program.patches.Store(p, t)
	}
	putCached(r.types, p, t)
	return t
}

func (p *Program) patch(key patchKey) *Type {
	if key.neutral != 0 {
		return p.withNeutral(key.base, key.neutral)
	}
	t := key.base.blank()
	t.written, t.patches = key.applyTo(p.Project, t.written), append(slices.Clip(t.patches), key)
	if key.level != nil {
		t.Level, t.Rank = key.level, key.base.Rank+1
	} else if key.status != nil {
		t.status, t.beforeStatus = key.status, key.base
	}
	return p.bind(p.resolve(t))
}

func (key patchKey) applyTo(project *content.Project, components content.Value) content.Value {
	if key.level != nil {
		return project.Patched(components, key.patch)
	}
	return project.Given(components, key.patch, key.giver)
}

func (r Rows) layered(l layerKey) *Row {
	row := r.layers[l]
	if row != nil {
		return row
	}
	p := patchKey{base: l.base.Type, neutral: l.neutral}
	if l.status != nil {
		p.patch, p.giver, p.status = l.status.patch, l.status.giver, l.status
	}
	row = l.base
	if t := r.patched(p); t != row.Type {
		row = r.newRow(t, row.groups[:row.ofSetting])
	}
	putCached(r.layers, l, row)
	return row
}

// putCached adds to a cache, which starts afresh when it is full. A type that is made again plays as the old one did.
func putCached[K comparable, V any](cache map[K]V, key K, value V) {
	if len(cache) >= maxCached {
		clear(cache)
	}
	cache[key] = value
}

// Row returns an entity's type and numbers. Ask again after anything that may change them.
func (w *World) Row(id ecs.ID) *Row { return w.rowOf[id.Slot] }

// ownRow returns a shared row with an entity's statuses, counters, states, auras
// and live numbers on top. That is the shared row itself, if it has none.
func ownRow(w *World, id ecs.ID, shared *Row) *Row {
	groups, boosts := ownModifiers(w, w.groups[:0], id, shared.Type), w.Boosts.Get(id)
	w.groups = groups
	if len(groups)+len(boosts) == 0 && shared.reads&live == 0 {
		w.liveNumbers.Remove(id)
		return shared
	}
	if w.ownRows[id.Slot] == nil {
		w.ownRows[id.Slot] = &w.rowRoom.Grow(nil, 1)[:1][0]
	}
	own := w.ownRows[id.Slot]
	own.Type, own.values = shared.Type, append(w.valueRoom.Grow(own.values[:0], len(shared.values)), shared.values...)
	own.groups, own.totals, own.computed, own.reads = shared.groups, shared.totals, append(own.computed[:0], shared.computed...), shared.reads
	own.eager = shared.eager
	own.noteFormulas(groups)
	var modified nameFilter
	for i := range groups {
		for j := range groups[i].modifiers {
			modified.add(groups[i].modifiers[j].name)
		}
	}
	for i := range boosts {
		modified.add(boosts[i].Number)
	}
	for slot := range shared.numbers {
		n := &shared.numbers[slot]
		if !modified.mayHave(n.own) && !modified.mayHave(n.shared) {
			continue
		}
		total := shared.totals[slot]
		if named, boosted := n.accumulate(&total, groups), n.boost(&total, boosts); named || boosted {
			own.values[slot] = n.modified(total)
		}
	}
	if len(own.computed) > 0 {
		settleFormulas(w, id, own, groups)
	} else {
		w.liveNumbers.Remove(id)
	}
	return own
}

// ownModifiers appends those of an entity's statuses, counters and states.
func ownModifiers(w *World, groups []modifierGroup, id ecs.ID, t *Type) []modifierGroup {
	for _, a := range w.ActiveStatuses.Get(id) {
		if status := w.Program.Statuses[a.Status]; len(status.modifiers) > 0 {
			groups = append(groups, modifierGroup{status.modifiers, int(a.Stacks), status.source, a.Source})
		}
	}
	return innateModifiers(w, groups, id, t)
}

// innateModifiers appends those of an entity's counters and states.
func innateModifiers(w *World, groups []modifierGroup, id ecs.ID, t *Type) []modifierGroup {
	for i, count := range w.Counts.Get(id) {
		if counter := &t.Counters[i]; len(counter.modifiers) > 0 && count.points() > 0 {
			groups = append(groups, modifierGroup{modifiers: counter.modifiers, copies: count.points(), from: counter.source})
		}
	}
	return stateModifiers(w, groups, id, t)
}

// refreshAll brings the game in line with a change to the cards or the program.
func refreshAll(w *World) {
	recomputeRows(w)
	syncRuleHosts(w)
}

// recomputeRows works all numbers out again.
func recomputeRows(w *World) {
	w.Rows.picked = w.Picked
	clear(w.Rows.known)
	clear(w.Rows.layers)
	w.Player.update(w)
	updateShop(w)
	for _, id := range w.Identities.IDs() {
		if w.Entities.Alive(id) {
			refresh(w, id)
		}
	}
	if !w.restoring {
		w.Player.follow(w)
	}
	countSearched(w, 100*w.Entities.Len())
}
