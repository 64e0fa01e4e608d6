// Package bot plays any stage by a person's actions alone.
//
// It knows no ids, and reads no rules. It forecasts which enemies will come and where (forecast.go), and measures what
// each tower, level and card does to them in small games (capability.go, cards.go). From that it works out what one
// would add at each site (army.go), and buys what adds most for the gold (shop.go, plan.go). By playing ahead
// (foresight.go) it checks those choices (rehearsal.go), and judges every other option that the game gives it (review.go). It also moves
// the pointer and a hero (hands.go).
//
// The same content, seed and skill give the same game on every machine, by the
// rules of package sim: no map order, no clock, and no fused arithmetic.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/game/ecs"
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

// A skillProfile is all that tells the skills apart.
type skillProfile struct {
	// These are the ticks between two purchases, two moves of the pointer, and two decisions for a hero.
	shopEvery, pointEvery, steerEvery int64
	// bias is how far it misjudges a tower for a whole game, and noise how far one site, level or card.
	bias, noise float64
	// tactical says that it builds mazes, moves and replaces towers, and leads its aim. playsAhead says that it checks its choices so.
	tactical, playsAhead bool
	// sampled is how many types of its towers it tries a card with, against half as many of the enemies'.
	sampled int
	// thinks is the work that it may spend on playing ahead, for each that the game itself takes.
	thinks float64
}

var skillProfiles = map[Skill]skillProfile{
	Novice:  {shopEvery: 150, pointEvery: 150, steerEvery: 30, bias: 0.8, noise: 0.7, sampled: 2, thinks: 0.1},
	Average: {shopEvery: 60, pointEvery: 60, steerEvery: 15, bias: 0.5, noise: 0.25, tactical: true, sampled: 2, thinks: 0.2},
	Expert:  {shopEvery: 20, pointEvery: 20, steerEvery: 6, bias: 0.1, noise: 0.03, tactical: true, playsAhead: true, sampled: 4, thinks: 22},
}

// headStart is the work of a game for which the bot has an allowance from the start.
const headStart = 150_000

// A Bot plays one game. It is not safe for concurrent use.
type Bot struct {
	skillProfile
	game *rewind.History
	// rng is its own, so that its decisions don't change the game's rolls.
	rng *rand.PCG

	// program is the content that all below was worked out for.
	program *sim.Program
	biases  []float64
	// yardsticks holds one for each type of enemy, and bareRows the numbers that towers have in them.
	yardsticks map[sim.TypeID]*yardstick
	bareRows   sim.Rows
	// chief is the type that synergies are measured for: see chooseChief. It is -1 until there is one.
	chief     sim.TypeID
	synergies map[[2]kind]synergy
	crowding  map[sim.TypeID]float64
	forecast  forecast
	plan      plan
	foresight
	hands hands

	// nextReview is the tick at which it next plays ahead, unless it gets more options than it last reviewed. troubled says that it then saw the game lost.
	nextReview int64
	reviewed   int
	troubled   bool
	// bought says that it has paid for something.
	bought bool
	// settlesAt holds until when each tower stays where it is, and settledIn is the last wave in which it found none worth moving.
	settlesAt map[ecs.ID]int64
	settledIn int
	// harmfulClicks holds whether a click on each type was seen to do harm.
	harmfulClicks map[*sim.Type]bool
}

// New returns a player for a game, whose seed decides the bot's noise too. An unknown skill is Average.
func New(game *rewind.History, skill Skill) *Bot {
	profile := cmp.Or(skillProfiles[skill], skillProfiles[Average])
	b := &Bot{skillProfile: profile, game: game, rng: rand.NewPCG(uint64(game.Setup().Seed), 0x626f74), settledIn: -1, settlesAt: map[ecs.ID]int64{}}
	b.allowance, b.hands = times(headStart, b.thinks), hands{bot: b, do: b.do}
	return b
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
		b.reset(w.Program)
	}
	if len(w.Offer) > 0 {
		b.pickCard(w)
	}
	if w.Tick%b.shopEvery == 0 {
		more := times(b.thinks, float64(b.shopEvery)*workOf(w))
		b.allowance, b.earned = b.allowance+more, b.earned+more
		b.shop(w)
		b.strike(w)
		b.review(w)
	}
	if w.Tick%b.pointEvery == 0 || w.Tick%b.steerEvery == 0 && b.hands.busy {
		b.hands.play(w, w.Tick%b.pointEvery == 0)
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

func (b *Bot) reset(p *sim.Program) {
	b.program, b.forecast, b.plan, b.scratch, b.harmfulClicks = p, forecast{}, plan{}, nil, map[*sim.Type]bool{}
	b.yardsticks, b.bareRows, b.chief, b.synergies = map[sim.TypeID]*yardstick{}, sim.NewRows(p), -1, map[[2]kind]synergy{}
	b.crowding = map[sim.TypeID]float64{}
	for len(b.biases) < len(p.Types) {
		b.biases = append(b.biases, b.jitter(b.bias))
	}
}

func (b *Bot) do(action sim.Action) bool { return b.game.Do(action) == nil }

// jitter returns a random factor from 1-by to 1+by.
func (b *Bot) jitter(by float64) float64 {
	return 1 + times(by, times(float64(b.rng.Uint64()>>11), 1.0/(1<<52))-1)
}

// times multiplies in a way that no processor fuses with a sum, and that stays finite.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return min(max(float64(a*b), -1e100), 1e100)
}

// cached returns a map's entry, which it works out the first time.
func cached[K comparable, V any](cache map[K]V, key K, compute func() V) V {
	value, known := cache[key]
	if !known {
		value = compute()
		cache[key] = value
	}
	return value
}
