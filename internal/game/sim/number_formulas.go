package sim

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A number that has a formula, or a modifier with one, is worked out whenever its entity is refreshed. If
// the formula is live, that is also done once a tick, and so the entity's numbers are state: World.liveNumbers.

// liveState is what the world keeps for live numbers.
type liveState struct {
	liveNumbers ecs.Lists[float64]
	// lucks holds the one roll of each entity whose numbers call for luck.
	lucks ecs.Column[random]
	// working is the row that is being worked out, or nil.
	working *Row
	// restoring says that a refresh is to take live numbers as they are stored.
	restoring bool
	// blank marks a world that only stands in for a game that has not begun.
	blank bool
	// liveInputs is at least what all live numbers read, but for those that wait for a weapon. seenTotals are those that they were last worked out for, if totalsSeen.
	liveInputs inputs
	seenTotals [4]int64
	totalsSeen bool
}

// noteFormulas adds to a row's computed slots those that some modifiers with formulas name.
func (r *Row) noteFormulas(groups []modifierGroup) {
	for i := range groups {
		for j := range groups[i].modifiers {
			m := &groups[i].modifiers[j]
			for slot := 0; m.formulas != nil && slot < len(r.numbers); slot++ {
				if r.numbers[slot].isNamed(m.name) {
					r.noteComputed(Slot(slot), m.reads)
				}
			}
		}
	}
}

func (r *Row) noteComputed(slot Slot, reads inputs) {
	r.reads, r.eager = r.reads|reads, r.eager || reads&live != 0 && !readOnFiring[r.numbers[slot].shared]
	if !slices.Contains(r.computed, slot) {
		r.computed = append(r.computed, slot)
	}
}

// estimate works out a shared row's formulas as at the start of the stage, with nobody on it. That is exact unless they are live.
func (p *Program) estimate(row *Row) {
	for slot := range row.numbers {
		if f := row.numbers[slot].source.formula; f != nil {
			row.noteComputed(Slot(slot), f.reads)
		}
	}
	row.noteFormulas(row.groups)
	if len(row.computed) > 0 {
		w := p.blankWorld()
		workOut(w, &ruleContext{}, row, nil, nil)
		if w.Err != nil { // so that the game meets the circle too
			row.reads, row.eager = row.reads|anything, true
		}
	}
	row.RuleReach = p.ruleReach(row)
}

func (p *Program) blankWorld() *World {
	w := &World{Program: p, Totals: Totals{Gold: p.Stage.Gold, Lives: p.Stage.Lives, Level: 1}}
	w.blank = true
	return w
}

func (p *Program) ruleReach(row *Row) (widest float64) {
	for i := range row.rules {
		for j := range row.rules[i].steps {
			on := &row.rules[i].steps[j].on
			if on.who < foes || on.who > anyone || on.area.around != itself || on.area.directed {
				continue
			}
			reach := on.reach.constant
			if on.reach.formula != nil {
				w := p.blankWorld()
				w.working = row
				reach = on.reach.of(w, &ruleContext{})
			}
			if !math.IsInf(reach, 1) {
				widest = max(widest, reach)
			}
		}
	}
	return widest
}

// workOut sets a row's computed numbers, with some more modifiers than its shared ones, and reports whether any has changed.
func workOut(w *World, ctx *ruleContext, row *Row, groups []modifierGroup, boosts []Boost) (changed bool) {
	generator := w.random
	w.working = row
	for pass, moved := 0, true; moved && w.Err == nil; pass++ {
		moved = false
		for _, slot := range row.computed {
			n, total := &row.numbers[slot], row.totals[slot]
			n.accumulate(&total, groups)
			n.boost(&total, boosts)
			n.accumulateFormulas(w, ctx, &total, row.groups)
			n.accumulateFormulas(w, ctx, &total, groups)
			value := n.modifiedFrom(rollOwn(w, ctx, &n.source), total)
			moved, row.values[slot] = moved || value != row.values[slot], value
		}
		changed, moved = changed || moved, moved && row.reads&ownNumbers != 0
		if moved && pass >= len(row.computed) { // each pass settles one more link of a chain
			stopForCircle(w, row.Type)
		}
	}
	w.working, w.random = nil, generator
	return changed
}

// rollOwn works an amount out with the luck that its entity keeps. The caller must put the generator back.
func rollOwn(w *World, ctx *ruleContext, a *amount) float64 {
	if a.formula != nil && a.formula.reads&luck != 0 {
		w.random = a.formula.salt
		if w.lucks.Has(ctx.Self) {
			w.random ^= *w.lucks.Get(ctx.Self)
		}
	}
	return a.of(w, ctx)
}

// accumulateFormulas is accumulate for the modifiers that have formulas.
func (n *number) accumulateFormulas(w *World, ctx *ruleContext, total *Modifier, groups []modifierGroup) {
	for i := range groups {
		for j := range groups[i].modifiers {
			if m := &groups[i].modifiers[j]; m.formulas != nil && n.isNamed(m.name) {
				outer := ctx.Applier
				if groups[i].applier != (ecs.ID{}) {
					ctx.Applier = groups[i].applier
				}
				total.stack(m.workedOut(w, ctx), groups[i].copies)
				ctx.Applier = outer
			}
		}
	}
}

// workedOut returns a modifier with its formulas' values. The caller must put the generator back.
func (m *Modifier) workedOut(w *World, ctx *ruleContext) Modifier {
	if m.formulas == nil {
		return *m
	}
	return Modifier{name: m.name, Add: rollOwn(w, ctx, &m.formulas[0]), Percent: rollOwn(w, ctx, &m.formulas[1]), Multiply: rollOwn(w, ctx, &m.formulas[2])}
}

// settleFormulas works out the formulas of an entity's own row, and reports whether any number has changed.
func settleFormulas(w *World, id ecs.ID, own *Row, groups []modifierGroup) bool {
	if own.reads&live == 0 {
		w.liveNumbers.Remove(id)
		return workOut(w, queryContext(w, id, ecs.ID{}), own, groups, w.Boosts.Get(id))
	}
	if !followsOnFiring(w, own) {
		w.liveInputs, w.totalsSeen = w.liveInputs|own.reads, false
	}
	if w.restoring {
		copy(own.values, w.liveNumbers.Get(id))
		return false
	}
	giveLuck(w, id, own.reads)
	changed := workOut(w, queryContext(w, id, ecs.ID{}), own, groups, w.Boosts.Get(id))
	w.liveNumbers.Replace(id, own.values)
	return changed
}

func giveLuck(w *World, id ecs.ID, reads inputs) {
	if reads&luck != 0 && !w.lucks.Has(id) {
		w.random.next()
		w.lucks.Set(id, w.random)
	}
}

// followGame brings an entity's live numbers up to date.
func followGame(w *World, id ecs.ID) {
	own := w.Row(id)
	w.groups = ownModifiers(w, w.groups[:0], id, own.Type)
	if settleFormulas(w, id, own, w.groups) {
		numbersChanged(w, id)
	}
}

// tickFormulas has the states of "while", and then all live numbers, follow the game. Numbers
// that read only the totals are left alone while those stay the same.
func tickFormulas(w *World) {
	tickWhiles(w)
	idle := w.Tick%idlePeriod == 0 && len(w.liveNumbers.IDs()) > 0
	if w.liveInputs == 0 && !idle {
		return
	}
	now, due := [...]int64{int64(w.LatestWave()), w.Gold, w.Lives, w.Level}, anything
	if !w.totalsSeen || now != w.seenTotals {
		due |= totals
	}
	if w.liveInputs&due != 0 || idle {
		w.Player.follow(w)
		for id := range w.each(&w.liveNumbers.Members) {
			if row := w.Row(id); idle || row.reads&due != 0 && !followsOnFiring(w, row) {
				followGame(w, id)
			}
		}
	}
	w.seenTotals, w.totalsSeen = now, len(w.dying.IDs()) == 0 // the slain have been left out, and may yet be saved
}

// quietly asks something of the game without changing it, as a tooltip must.
func quietly(w *World, ask func()) {
	generator, spent, err := w.random, w.budget, w.Err
	w.Err = nil
	ask()
	w.random, w.budget, w.Err = generator, spent, err
}

// rowNow returns a shared row with its live numbers as they would be now, for the entity of a context, which may be none.
func rowNow(w *World, shared *Row, ctx *ruleContext) *Row {
	if shared.reads&live == 0 {
		return shared
	}
	return reworked(w, *shared, func(row *Row) { workOut(w, ctx, row, nil, nil) })
}

// reworked returns a copy of a row whose numbers have quietly been worked out again.
func reworked(w *World, row Row, work func(*Row)) *Row {
	row.values = slices.Clone(row.values)
	quietly(w, func() { work(&row) })
	return &row
}

// CurrentRow returns an entity's numbers as they would be if it fired now. Until it does, its own row may lag behind by idlePeriod.
func CurrentRow(w *World, id ecs.ID) *Row {
	if !followsOnFiring(w, w.Row(id)) {
		return w.Row(id)
	}
	return reworked(w, *w.Row(id), func(row *Row) {
		workOut(w, queryContext(w, id, ecs.ID{}), row, ownModifiers(w, nil, id, row.Type), w.Boosts.Get(id))
	})
}

// startingNumber returns a number of a shared row as it is for an entity that has just come to have it.
func startingNumber(w *World, id ecs.ID, shared *Row, slot Slot) float64 {
	if shared.reads&live == 0 {
		return shared.Get(slot)
	}
	room := w.trialRow.values[:0]
	room = append(room, shared.values...)
	w.trialRow = *shared
	w.trialRow.values = room
	giveLuck(w, id, shared.reads)
	workOut(w, queryContext(w, id, ecs.ID{}), &w.trialRow, nil, nil)
	return room[slot]
}

// keepingLiveNumbers has rows made again in a game that is to go on as it would have. player holds the player's numbers.
func keepingLiveNumbers(w *World, player []float64, remake func()) {
	w.restoring = true
	remake()
	w.restoring = false
	copy(w.Player.row.values, player)
	w.Player.read()
}
