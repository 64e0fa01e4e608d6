package sim

import "github.com/towersmith/towersmith/internal/game/ecs"

// A measure reads a number of the running game.
type measure func(*World, *ruleContext) float64

// An amount is a constant, plus perhaps a measure.
type amount struct {
	constant float64
	plus     measure
}

// readAmount reads a number, and the "plus" beside it.
func readAmount(p *Program, f fields, key string) amount {
	a := amount{constant: f.get(key).number()}
	if plus := f.get("plus"); plus.present() {
		a.plus = readMeasure(p, plus)
	}
	return a
}

func (a amount) of(w *World, o *ruleContext) float64 {
	if a.plus == nil {
		return a.constant
	}
	return min(max(a.constant+a.plus(w, o), -1e15), 1e15)
}

func readMeasure(p *Program, f fields) measure {
	read, times := p.gameMeasure(f), f.get("times").number()
	if read == nil {
		whose, of := roles[f.get("whose").text()], p.entityMeasure(f)
		read = func(w *World, o *ruleContext) float64 {
			if id := o.named(w, whose); w.Identities.Has(id) {
				return of(w, id)
			}
			return 0
		}
	}
	return func(w *World, o *ruleContext) float64 { return product(read(w, o), times) }
}

// gameMeasure returns nil for a number that belongs to an entity.
func (p *Program) gameMeasure(f fields) measure {
	switch f.get("of").text() {
	case "wave":
		return func(w *World, _ *ruleContext) float64 { return float64(w.LatestWave()) }
	case "playerLevel":
		return func(w *World, _ *ruleContext) float64 { return float64(w.Level) }
	case "gold":
		return func(w *World, _ *ruleContext) float64 { return float64(w.Gold) }
	case "lives":
		return func(w *World, _ *ruleContext) float64 { return float64(w.Lives) }
	case "livesLost":
		return func(w *World, _ *ruleContext) float64 {
			return max(1-float64(w.Lives)/float64(w.Program.Stage.Lives), 0)
		}
	case "count":
		c := readSelector(p, f)
		return func(w *World, o *ruleContext) float64 {
			mark := len(w.stack)
			count := len(pushSelected(w, &c, o.Self, o.Side, o.At, c.reach))
			w.stack = w.stack[:mark]
			return float64(count)
		}
	case "distance":
		return func(_ *World, o *ruleContext) float64 { return o.At.Sub(o.OtherAt).Len() }
	case "event":
		return func(_ *World, o *ruleContext) float64 { return o.Amount }
	case "time":
		return func(w *World, _ *ruleContext) float64 { return w.Time() }
	case "random":
		return func(w *World, _ *ruleContext) float64 { return w.random.next() }
	}
	return nil
}

// entityMeasure gives 0 for a number that the entity lacks, unless that has a neutral value.
func (p *Program) entityMeasure(f fields) func(*World, ecs.ID) float64 {
	switch f.get("of").text() {
	case "counter":
		counter := f.get("counter").name()
		return func(w *World, id ecs.ID) float64 { return counterValue(w, id, counter) }
	case "level":
		return func(w *World, id ecs.ID) float64 { return float64(w.Row(id).Rank) }
	case "shield":
		return (*World).ShieldLeft
	case "stacks":
		status := p.statusRef(f.get("status").text())
		return func(w *World, id ecs.ID) float64 {
			if a := statusOf(w, id, status); a != nil {
				return float64(a.Stacks)
			}
			return 0
		}
	case "number":
		name, otherwise := f.get("number").name(), 0.0
		if number, known := p.Project.Schemas().Number(f.get("number").text()); known {
			otherwise = number.Field.Neutral
		}
		return func(w *World, id ecs.ID) float64 {
			for _, row := range [...]*Row{w.Row(id), w.Player.row} {
				if value, has := row.named(name); has {
					return value
				}
			}
			return otherwise
		}
	case "maxHealth":
		return ofVitals(func(v *Vitals) float64 { return v.Max })
	case "healthShare":
		return ofVitals(func(v *Vitals) float64 { return v.Now / v.Max })
	default:
		return ofVitals(func(v *Vitals) float64 { return v.Now })
	}
}

func ofVitals(read func(*Vitals) float64) func(*World, ecs.ID) float64 {
	return func(w *World, id ecs.ID) float64 {
		if w.Vitals.Has(id) {
			return read(w.Vitals.Get(id))
		}
		return 0
	}
}
