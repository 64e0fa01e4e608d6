package bot

import (
	"cmp"
	"math"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A kind is a type at a level, wherever it stands.
type kind struct {
	sim.TypeID
	level sim.Name
}

func kindOf(s sim.Setting) kind { return kind{s.Type, s.Level} }

func (k kind) setting() sim.Setting { return sim.Setting{Type: k.TypeID, Level: k.level, Wave: -1} }

// A yardstick is the gauntlet of one type of enemy, and what each kind has done in it.
type yardstick struct {
	*measure.Gauntlet
	// strength is that of its enemies, and cards those that it is played under.
	strength float64
	cards    []string
	// flow is the health that comes in a second, at a strength of 1, and seconds how long the gauntlet takes unopposed.
	flow, seconds float64
	// lifeHealth is the health that comes for each life at stake, goldHealth that for each gold of bounty, and bounty what one enemy pays.
	lifeHealth, goldHealth, bounty float64
	trials                         map[kind]*measure.Trial
}

func (y *yardstick) defence(kinds ...kind) measure.Defence {
	return measure.Defence{Towers: xslices.Map(kinds, kind.setting), Cards: y.cards}
}

func (y *yardstick) trialOf(k kind) *measure.Trial {
	return cached(y.trials, k, func() *measure.Trial { return new(y.Try(y.defence(k))) })
}

// yardstickFor returns one for some enemies. It serves until they may be twice as strong, since gauntlets take time.
// It leaves out the cards that were picked in this game, so that the other games of a sweep can share what it measures.
func (b *Bot) yardstickFor(w *sim.World, c coming) *yardstick {
	if y := b.yardsticks[c.Type]; y != nil && c.strength <= y.strength {
		return y
	}
	y := &yardstick{strength: 1, cards: b.game.Setup().Cards, trials: map[kind]*measure.Trial{}}
	for y.strength < min(c.strength, 1e100) {
		y.strength *= 2
	}
	y.Gauntlet = measure.NewGauntlet(w.Program, c.Group, y.strength)
	all := y.Unopposed(y.defence())
	y.seconds, y.lifeHealth = max(all.Seconds, 1), all.Left/float64(y.Count())/max(all.Stake, 1)
	y.goldHealth, y.bounty = all.Left/max(all.Gold, 1), max(all.Gold, 0)/float64(y.Count())
	y.flow, b.yardsticks[c.Type] = max(all.Left/y.seconds/y.strength, 1e-9), y
	return y
}

// A capability is what a kind was seen to do to the coming enemies.
type capability struct {
	kind
	// harm holds, by foe, the health that it takes a second, for a unit of exposure. power is that over all foes.
	harm  []float64
	power float64
	// seen is how far from it an enemy was affected.
	seen float64
	// gold and lives are what it brings in a wave.
	gold, lives float64
	// wins and loses say that it ends a game so, spent that it is used up, and the others are as in a measure.Trial.
	wins, loses, spent, fleeting, summons bool
}

// anywhere is the reach of what was seen to touch no enemy, so that its site doesn't matter.
const anywhere = 1000

// spanOf returns a row's weapons' ranges, or else what was seen.
func spanOf(row *sim.Row, seen float64) span {
	if row.Reach() == 0 {
		return span{reach: max(cmp.Or(seen, anywhere), 0.6), fixed: true}
	}
	blind, _ := row.FiringRange()
	return span{blind: blind, reach: row.Reach(), walks: row.Walker != nil}
}

func (b *Bot) capabilityOf(k kind) *capability {
	return cached(b.forecast.capabilities, k, func() *capability {
		c, spent := &capability{kind: k}, 0.0
		for _, f := range b.forecast.foes {
			t := f.trialOf(k)
			c.seen = max(c.seen, t.Reach)
			c.gold, c.lives = c.gold+times(f.weight, t.Gold), c.lives+times(f.weight, t.Lives)
			c.wins, c.loses, c.fleeting = c.wins || t.Outcome == sim.Won, c.loses || t.Outcome == sim.Lost || t.Stopped, c.fleeting || t.Fleeting && t.Harm > 0
			c.summons = c.summons || t.Summons
			if t.Spent {
				spent += f.weight
			}
		}
		c.spent = spent > 0.5
		reach := spanOf(b.bareRows.In(k.setting()), c.seen).reach
		for _, f := range b.forecast.foes {
			t := f.trialOf(k)
			// A life gained is as good as the health of the enemy that would have taken it.
			// And to destroy enemies, so that they pay no bounty, is of the less use the more the army has yet to grow.
			forfeited := times(times(min(t.Gold, 0), f.goldHealth), b.forecast.unearned)
			harm := max(t.Harm+times(t.Lives, f.lifeHealth)+times(forfeited, t.Toughness()), 0) / max(t.Seconds, f.seconds)
			c.harm, c.power = append(c.harm, harm/math.Sqrt(measure.Cover(reach))), c.power+times(f.weight, harm)
		}
		return c
	})
}
