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

func (a amount) of(w *World, ctx *ruleContext) float64 {
	if a.plus == nil {
		return a.constant
	}
	return min(max(a.constant+a.plus(w, ctx), -1e15), 1e15)
}

func readMeasure(p *Program, f fields) measure {
	read, declared := measures[f.get("of").text()]
	if !declared {
		return func(*World, *ruleContext) float64 { return 0 }
	}
	value, times := read(p, f), f.get("times").number()
	return func(w *World, ctx *ruleContext) float64 { return product(value(w, ctx), times) }
}

type measureReader func(*Program, fields) measure

var measures = declareWords(map[string]measureReader{
	"wave":        ofGame(func(w *World, _ *ruleContext) float64 { return float64(w.LatestWave()) }),
	"playerLevel": ofGame(func(w *World, _ *ruleContext) float64 { return float64(w.Level) }),
	"gold":        ofGame(func(w *World, _ *ruleContext) float64 { return float64(w.Gold) }),
	"lives":       ofGame(func(w *World, _ *ruleContext) float64 { return float64(w.Lives) }),
	"livesLost": ofGame(func(w *World, _ *ruleContext) float64 {
		return max(1-float64(w.Lives)/float64(w.Program.Stage.Lives), 0)
	}),
	"distance":    ofGame(func(_ *World, ctx *ruleContext) float64 { return ctx.At.Sub(ctx.OtherAt).Len() }),
	"event":       ofGame(func(_ *World, ctx *ruleContext) float64 { return ctx.Amount }),
	"time":        ofGame(func(w *World, _ *ruleContext) float64 { return w.Time() }),
	"random":      ofGame(func(w *World, _ *ruleContext) float64 { return w.random.next() }),
	"health":      ofVitals(func(v *Vitals) float64 { return v.Now }),
	"maxHealth":   ofVitals(func(v *Vitals) float64 { return v.Max }),
	"healthShare": ofVitals(func(v *Vitals) float64 { return v.Now / v.Max }),
	"shield":      func(_ *Program, f fields) measure { return ofEntity(f, (*World).ShieldLeft) },
	"level": func(_ *Program, f fields) measure {
		return ofEntity(f, func(w *World, id ecs.ID) float64 { return float64(w.Row(id).Rank) })
	},
	"counter": func(_ *Program, f fields) measure {
		counter := f.get("counter").name()
		return ofEntity(f, func(w *World, id ecs.ID) float64 { return counterValue(w, id, counter) })
	},
	"stacks": func(p *Program, f fields) measure {
		status := p.statusRef(f.get("status").text())
		return ofEntity(f, func(w *World, id ecs.ID) float64 {
			if a := statusOf(w, id, status); a != nil {
				return float64(a.Stacks)
			}
			return 0
		})
	},
	"number": func(p *Program, f fields) measure {
		name, neutral := f.get("number").name(), 0.0
		if number, known := p.Project.Schemas().Number(f.get("number").text()); known {
			neutral = number.Field.Neutral
		}
		return ofEntity(f, func(w *World, id ecs.ID) float64 {
			for _, row := range [...]*Row{w.Row(id), w.Player.row} {
				if value, has := row.named(name); has {
					return value
				}
			}
			return neutral
		})
	},
	"count": func(p *Program, f fields) measure {
		c := readSelector(p, f)
		return func(w *World, ctx *ruleContext) float64 {
			mark := len(w.stack)
			count := len(pushSelected(w, &c, ctx.Self, ctx.Side, ctx.At, c.reach))
			w.stack = w.stack[:mark]
			return float64(count)
		}
	},
}, "plus.of", "value.of")

// ofGame is for a measure with no fields of its own.
func ofGame(m measure) measureReader { return func(*Program, fields) measure { return m } }

// ofEntity measures the entity that "whose" names, or gives 0 if that is gone.
func ofEntity(f fields, value func(*World, ecs.ID) float64) measure {
	whose := roles[f.get("whose").text()]
	return func(w *World, ctx *ruleContext) float64 {
		if id := ctx.named(w, whose); w.Identities.Has(id) {
			return value(w, id)
		}
		return 0
	}
}

// ofVitals gives 0 for an entity with no health.
func ofVitals(value func(*Vitals) float64) measureReader {
	return func(_ *Program, f fields) measure {
		return ofEntity(f, func(w *World, id ecs.ID) float64 {
			if w.Vitals.Has(id) {
				return value(w.Vitals.Get(id))
			}
			return 0
		})
	}
}
