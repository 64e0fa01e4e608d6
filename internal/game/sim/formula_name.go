package sim

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A global compiles one of formula.Globals, given its key.
type global func(c *formulaCompiler, key string) expression

func reading(in inputs, read expression) global {
	return func(c *formulaCompiler, _ string) expression {
		c.reads |= in
		return read
	}
}

var globals = map[string]global{
	"game.wave":  reading(totals, func(w *World, _ *ruleContext) float64 { return float64(w.LatestWave()) }),
	"game.gold":  reading(totals, func(w *World, _ *ruleContext) float64 { return float64(w.Gold) }),
	"game.lives": reading(totals, func(w *World, _ *ruleContext) float64 { return float64(w.Lives) }),
	"game.level": reading(totals, func(w *World, _ *ruleContext) float64 { return float64(w.Level) }),
	"game.livesLost": reading(totals, func(w *World, _ *ruleContext) float64 {
		return float64(max(1-float64(w.Lives)/float64(max(w.Program.Stage.Lives, 1)), 0) * truth(!w.blank))
	}),
	"game.time": reading(anything, func(w *World, _ *ruleContext) float64 { return w.Time() }),
	"game.counters": func(c *formulaCompiler, key string) expression {
		c.reads |= anything
		counter := nameOf(key)
		return func(w *World, _ *ruleContext) float64 { return counterValue(w, w.Director, counter) }
	},
	"event.amount":   reading(anything, func(_ *World, ctx *ruleContext) float64 { return ctx.Amount }),
	"event.damage":   reading(anything, func(_ *World, ctx *ruleContext) float64 { return ctx.Damage }),
	"event.critical": reading(anything, func(_ *World, ctx *ruleContext) float64 { return truth(ctx.Critical) }),
	"event.byRule":   reading(anything, func(_ *World, ctx *ruleContext) float64 { return truth(ctx.ByRule) }),
	"event.overkill": reading(anything, func(_ *World, ctx *ruleContext) float64 { return ctx.Overkill }),
	"event.type": func(c *formulaCompiler, key string) expression {
		c.reads |= anything
		damageType := nameOf(key)
		return func(_ *World, ctx *ruleContext) float64 { return truth(ctx.DamageType == damageType) }
	},
	"loop.number": reading(anything, func(_ *World, ctx *ruleContext) float64 { return float64(ctx.Rounds[max(ctx.Loops-1, 0)].Done + 1) }),
	"values": func(c *formulaCompiler, key string) expression {
		value, _ := c.project.Settings().Value().Get("values", key).Number()
		return constant(finite(value))
	},
}

// A property reads one of formula.Properties of an entity that is in the game, given its key's hash.
type property func(w *World, id ecs.ID, key Name) float64

// rowProperties are those that an entity's row alone decides.
var rowProperties = map[string]func(row *Row, key Name) float64{
	"level": func(row *Row, _ Name) float64 { return float64(row.Rank) },
	"tags":  func(row *Row, tag Name) float64 { return truth(slices.Contains(row.tags, tag)) },
}

var properties = map[string]property{
	"health.now":   ofVitals(func(v *Vitals) float64 { return v.Now }),
	"health.share": ofVitals(func(v *Vitals) float64 { return v.Now / v.Max }),
	"shield.now":   func(w *World, id ecs.ID, _ Name) float64 { return w.ShieldLeft(id) },
	"speed":        func(w *World, id ecs.ID, _ Name) float64 { return trueSpeed(w, id) },
	"spent":        func(w *World, id ecs.ID, _ Name) float64 { return float64(w.Identities.Get(id).Spent) },
	"age": func(w *World, id ecs.ID, _ Name) float64 {
		return float64(w.Tick-w.Identities.Get(id).Born) / TicksPerSecond
	},
	"serial":    func(w *World, id ecs.ID, _ Name) float64 { return float64(w.Entities.Birth(id)) },
	"x":         func(w *World, id ecs.ID, _ Name) float64 { return w.Positions.Get(id).X },
	"y":         func(w *World, id ecs.ID, _ Name) float64 { return w.Positions.Get(id).Y },
	"walked":    func(w *World, id ecs.ID, _ Name) float64 { return routeOf(w, id).Distance },
	"tower":     func(w *World, id ecs.ID, _ Name) float64 { return truth(w.Row(id).Kind == content.Towers) },
	"returning": func(w *World, id ecs.ID, _ Name) float64 { return truth(routeOf(w, id).Back) },
	"carried":   func(w *World, id ecs.ID, _ Name) float64 { return truth(w.active(carrierOf(w, id))) },
	"carrying": func(w *World, id ecs.ID, _ Name) float64 {
		mark := len(w.stack)
		pushCarried(w, id)
		count := len(w.stack) - mark
		w.stack = w.stack[:mark]
		return float64(count)
	},
	"streak": func(w *World, id ecs.ID, _ Name) (longest float64) {
		for _, state := range w.WeaponStates.Get(id) {
			longest = max(longest, float64(state.Streak))
		}
		return longest
	},
	"generation": func(w *World, id ecs.ID, _ Name) float64 { return float64(w.Identities.Get(id).Generation) },
	"counters":   counterValue,
	"stacks": func(w *World, id ecs.ID, status Name) float64 {
		for _, a := range w.ActiveStatuses.Get(id) {
			if w.Program.Statuses[a.Status].id == status {
				return float64(a.Stacks)
			}
		}
		return 0
	},
	"families": func(w *World, id ecs.ID, family Name) (count float64) {
		for _, a := range w.ActiveStatuses.Get(id) {
			count += truth(slices.Contains(w.Program.Statuses[a.Status].families, family))
		}
		return count
	},
}

// ofVitals gives 0 for an entity with no health.
func ofVitals(value func(*Vitals) float64) property {
	return func(w *World, id ecs.ID, _ Name) float64 {
		if w.Vitals.Has(id) {
			return value(w.Vitals.Get(id))
		}
		return 0
	}
}

// property compiles the reading of someone's number, which is 0 if that one isn't there.
func (c *formulaCompiler) property(subject, steps []string) expression {
	word, key := formula.Match(formula.Properties, steps)
	name := c.nameOf(word.Key, key)
	read, missing := properties[word.Name], 0.0
	if slices.Equal(steps, []string{formula.KindOf}) {
		read, missing = kindOf, -1
	} else if read == nil {
		return c.ofRow(subject, c.rowProperty(word.Name, name, strings.Join(steps, ".")))
	}
	whole := strings.Join(slices.Concat(subject, steps), ".")
	who, known, foreseen := c.entity(subject), knownWhenGone[whole], knownBeforehand[whole]
	return func(w *World, ctx *ruleContext) float64 {
		if id := who(w, ctx); w.Identities.Has(id) {
			return read(w, id, name)
		} else if known != nil && ctx.Facing != (Vec{}) {
			return known(&ctx.Identity)
		} else if foreseen != nil && id == (ecs.ID{}) && w.working != nil && w.working.Health != nil {
			return foreseen(w.working)
		}
		return missing
	}
}

// knownBeforehand holds what is known of an entity with health that is yet to come, as in the shop.
var knownBeforehand = map[string]func(*Row) float64{
	"self.health.share": func(*Row) float64 { return 1 },
	"self.health.now":   func(row *Row) float64 { return row.Get(row.Health.Max) },
}

// knownWhenGone holds what a rule still knows of an entity that has left the game.
var knownWhenGone = map[string]func(*Identity) float64{
	"self.generation": func(self *Identity) float64 { return float64(self.Generation) },
	"self.kind":       func(self *Identity) float64 { return float64(self.Type) },
	"owner.kind":      ownerKind,
}

func ownerKind(self *Identity) float64 {
	if self.Generation == 0 {
		return -1
	}
	return float64(self.OwnerType)
}

// kindOf is an entity's TypeID, or -1 for a stage or a card.
func kindOf(w *World, id ecs.ID, _ Name) float64 {
	if w.Row(id).Unseen {
		return -1
	}
	return float64(w.Identities.Get(id).Type)
}

// rowProperty reads one of rowProperties, or else a number that modifiers can name.
func (c *formulaCompiler) rowProperty(word string, key Name, number string) func(*World, *Row) float64 {
	if read := rowProperties[word]; read != nil {
		return func(_ *World, row *Row) float64 { return read(row, key) }
	}
	name, neutral := nameOf(number), 0.0
	if n, known := c.project.Schemas().Number(number); known {
		neutral = n.Field.Neutral
	}
	if strings.HasPrefix(number, "player.") {
		c.reads |= anything
		return func(w *World, _ *Row) float64 { return w.Player.named(name) }
	}
	return func(_ *World, row *Row) float64 {
		if value, has := row.named(name); has {
			return value
		}
		return neutral
	}
}

func (c *formulaCompiler) ofRow(subject []string, read func(*World, *Row) float64) expression {
	if slices.Equal(subject, []string{"self"}) {
		c.reads |= ownNumbers
		return func(w *World, ctx *ruleContext) float64 {
			if row := ownRowOf(w, ctx); row != nil {
				return read(w, row)
			}
			return 0
		}
	}
	who := c.entity(subject)
	return func(w *World, ctx *ruleContext) float64 {
		if id := who(w, ctx); w.Identities.Has(id) {
			return read(w, w.Row(id))
		}
		return 0
	}
}

// entity compiles a role, or the first of a group.
func (c *formulaCompiler) entity(words []string) func(*World, *ruleContext) ecs.ID {
	c.reads |= anything
	if len(words) == 0 {
		return func(*World, *ruleContext) ecs.ID { return ecs.ID{} }
	}
	s := groupSelector(words)
	if !s.who.isSearch() {
		return func(w *World, ctx *ruleContext) ecs.ID { return ctx.named(w, s.who) }
	}
	return func(w *World, ctx *ruleContext) (first ecs.ID) {
		mark := len(w.stack)
		if found := pushForFormula(w, s, ctx); len(found) > 0 {
			first = found[0]
		}
		w.stack = w.stack[:mark]
		return first
	}
}

// place compiles where someone is, or last was.
func (c *formulaCompiler) place(words []string) func(*World, *ruleContext) (Vec, bool) {
	who := c.entity(words)
	if len(words) == 0 {
		words = []string{""}
	}
	if s := groupSelector(words); s.who == itself || s.who == theOther || s.who == remembered {
		return func(w *World, ctx *ruleContext) (Vec, bool) {
			at, _, known := placeOf(w, ctx, s.who, s.name)
			return at, known
		}
	}
	return func(w *World, ctx *ruleContext) (Vec, bool) { return positionOf(w, ctx, who(w, ctx)) }
}
