// Package bot plays any stage by a person's actions alone.
//
// It knows no ids. It surveys where enemies will come (survey.go), works out
// from their numbers what its towers do to them (power.go, army.go), buys what adds most
// for the gold (shop.go), picks cards the same way (cards.go), and works the
// pointer and a hero (hands.go).
//
// The same content, seed and skill give the same game on every machine, by the
// rules of package sim: no map order, no clock, and no fused arithmetic.
package bot

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Skill is how well the bot plays.
type Skill string

// The skills.
const (
	Novice  Skill = "novice"
	Average Skill = "average"
	Expert  Skill = "expert"
)

// Skills lists them, from the weakest.
func Skills() []Skill { return []Skill{Novice, Average, Expert} }

// ParseSkill reads a skill's name.
func ParseSkill(name string) (Skill, error) {
	if !slices.Contains(Skills(), Skill(name)) {
		return "", fmt.Errorf("there is no skill %q.%s", name, nearest.Hint(name, []string{string(Novice), string(Average), string(Expert)}))
	}
	return Skill(name), nil
}

// A temper is all that tells the skills apart.
type temper struct {
	// These are the ticks between two purchases, two moves of the pointer, and two thoughts for a hero.
	shopping, pointing, steering int64
	// taste is how far it misjudges a tower for a whole game, and whim how far one site, level or card.
	taste, whim float64
	// studies says that it reads enemies' defences, builds mazes and leads its aim.
	studies bool
}

var tempers = map[Skill]temper{
	Novice:  {shopping: 150, pointing: 150, steering: 30, taste: 0.8, whim: 0.7},
	Average: {shopping: 60, pointing: 60, steering: 15, taste: 0.5, whim: 0.25, studies: true},
	Expert:  {shopping: 20, pointing: 20, steering: 6, taste: 0.1, whim: 0.03, studies: true},
}

// A Bot plays one game. It is not safe for concurrent use.
type Bot struct {
	temper
	game *rewind.History
	// dice are its own, so its thinking takes nothing from the game's luck.
	dice *rand.PCG

	// program is the content that all below was worked out for.
	program *sim.Program
	tastes  []float64
	habits  map[*sim.Type][]sim.Habit
	survey  survey
	plan    plan
	// clicks counts them, so that each entity gets its turn.
	clicks int
	// busy says that there is a hero to steer or a weapon to aim, and held is the keys that are down.
	busy bool
	held sim.Vec
}

// New returns a player for a game, whose seed decides the bot's whims too. An unknown skill is Average.
func New(game *rewind.History, skill Skill) *Bot {
	t, known := tempers[skill]
	if !known {
		t = tempers[Average]
	}
	return &Bot{temper: t, game: game, dice: rand.NewPCG(uint64(game.Setup().Seed), 0x626f74)}
}

// Act does what the bot would do before the next tick. While a recording plays, it waits for its end.
func (b *Bot) Act() {
	if b.game.Replaying() {
		return
	}
	b.game.CatchUp()
	w := b.game.World()
	if w.Over() {
		return
	}
	if w.Program != b.program {
		b.learn(w.Program)
	}
	if len(w.Offer) > 0 {
		b.pickCard(w)
	}
	if w.Tick%b.shopping == 0 {
		b.shop(w)
	}
	if w.Tick%b.steering == 0 || w.Tick%b.pointing == 0 {
		b.useHands(w)
	}
}

// Play runs a game to its end or to a tick, with a bot or with nil for none. Its only error is the context's.
func Play(ctx context.Context, game *rewind.History, b *Bot, until int64) error {
	for w := game.World(); w.Tick < until && !w.Over(); game.Step() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b != nil {
			b.Act()
		}
	}
	return nil
}

func (b *Bot) learn(p *sim.Program) {
	b.program, b.habits, b.survey, b.plan = p, map[*sim.Type][]sim.Habit{}, survey{}, plan{}
	for len(b.tastes) < len(p.Types) {
		b.tastes = append(b.tastes, b.sway(b.taste))
	}
}

func (b *Bot) do(action sim.Action) bool { return b.game.Do(action) == nil }

// sway returns a random factor from 1-by to 1+by.
func (b *Bot) sway(by float64) float64 {
	return 1 + times(by, times(float64(b.dice.Uint64()>>11), 1.0/(1<<52))-1)
}

// times multiplies in a way that no processor fuses with a sum, and that stays finite.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return min(max(float64(a*b), -1e100), 1e100)
}
