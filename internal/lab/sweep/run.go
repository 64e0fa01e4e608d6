package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
)

// GoldEvery is the seconds between two samples of the gold.
const GoldEvery = 5

// An Outcome is how a game ended.
type Outcome string

// The outcomes. A game that has passed a limit is Stopped.
const (
	Won     Outcome = "won"
	Lost    Outcome = "lost"
	Timeout Outcome = "timeout"
	Stopped Outcome = "stopped"
)

// OutcomeOf returns how a game stands, if it is played no further.
func OutcomeOf(w *sim.World) Outcome {
	switch {
	case w.Err != nil:
		return Stopped
	case w.Outcome == sim.Won:
		return Won
	case w.Outcome == sim.Lost:
		return Lost
	default:
		return Timeout
	}
}

// A Run is one game.
type Run struct {
	Seed    int64   `json:"seed"`
	Outcome Outcome `json:"outcome"`
	// Limit says what has stopped it.
	Limit string `json:"limit,omitempty"`
	// Skipped tells of the given actions that could not be done, if there were any.
	Skipped string `json:"skipped,omitempty"`
	Ticks   int64  `json:"ticks"`
	Lives   int64  `json:"lives"`
	Gold    int64  `json:"gold"`
	Leaked  int64  `json:"leaked"`
	Hash    string `json:"hash"`
	// NoLives says that lives had no part in it.
	NoLives bool `json:"noLives,omitempty"`
	// Waves holds those up to the latest that began.
	Waves []WaveRun `json:"waves"`
	// GoldOverTime is the gold in hand every GoldEvery seconds, from 0.
	GoldOverTime []int64 `json:"goldOverTime"`
	// Towers holds whatever the player bought or dealt damage with, by id.
	Towers []TowerRun `json:"towers"`
	// Cards holds the copies gained of each card.
	Cards map[string]int `json:"cards"`
	// Offered holds how often each card was on offer.
	Offered map[string]int `json:"offered,omitempty"`
	// LostTo holds the lives that each enemy's leaks took, by its ref.
	LostTo map[string]int64 `json:"lostTo,omitempty"`
	// Deaths holds where enemies died, row by row.
	Deaths []Deaths `json:"deaths"`
}

// Seconds returns how long the game took.
func (r *Run) Seconds() float64 { return float64(r.Ticks) / sim.TicksPerSecond }

// A WaveRun is what one wave did in one game. Lives that a rule takes count for the latest wave.
type WaveRun struct {
	Leaked    int64 `json:"leaked"`
	LivesLost int64 `json:"livesLost"`
}

// A TowerRun is what all entities of one record did in one game, with all that they spawned.
type TowerRun struct {
	// Ref names the record, as in "towers/arrow". A card or the stage deals damage too, if its rules do.
	Ref   string `json:"ref"`
	Built int64  `json:"built"`
	// Spent includes upgrades.
	Spent int64 `json:"spent"`
	// Damage is what health and shields lost, and Overkill what was dealt beyond that.
	Damage   float64 `json:"damage"`
	Overkill float64 `json:"overkill"`
	// Given is the part of those that the player didn't build, since the stage placed them.
	Given Yield `json:"given,omitzero"`
	// Sold counts those that were sold, and Refunded is the gold that this gave back.
	Sold     int64 `json:"sold,omitempty"`
	Refunded int64 `json:"refunded,omitempty"`
	// Levels holds how often each was gained.
	Levels map[string]int64 `json:"levels,omitempty"`
}

// A Yield is some damage, and the gold that was spent for it.
type Yield struct {
	Spent    int64   `json:"spent"`
	Damage   float64 `json:"damage"`
	Overkill float64 `json:"overkill"`
}

// Plus adds up two yields.
func (y Yield) Plus(more Yield) Yield {
	return Yield{y.Spent + more.Spent, y.Damage + more.Damage, y.Overkill + more.Overkill}
}

func (y Yield) rounded() Yield { return Yield{y.Spent, Round4(y.Damage), Round4(y.Overkill)} }

// Bought returns the yield of those that the player built.
func (t *TowerRun) Bought() Yield {
	return Yield{t.Spent - t.Given.Spent, max(t.Damage-t.Given.Damage, 0), max(t.Overkill-t.Given.Overkill, 0)}
}

// plus adds up two of one record.
func (t TowerRun) plus(more TowerRun) TowerRun {
	levels := maps.Clone(more.Levels)
	if levels == nil {
		levels = t.Levels
	} else {
		for key, count := range t.Levels {
			levels[key] += count
		}
	}
	return TowerRun{
		more.Ref, t.Built + more.Built, t.Spent + more.Spent, Round4(t.Damage + more.Damage), Round4(t.Overkill + more.Overkill),
		t.Given.Plus(more.Given).rounded(), t.Sold + more.Sold, t.Refunded + more.Refunded, levels,
	}
}

// Deaths counts the enemies that died on one tile.
type Deaths struct {
	X     int   `json:"x"`
	Y     int   `json:"y"`
	Count int64 `json:"count"`
}

// A Game is what to play.
type Game struct {
	sim.Setup
	// Actions are done as their times come. The bot plays beside them.
	Actions []sim.Action
	// Skill is the bot's, or empty for none.
	Skill bot.Skill
	// MaxSeconds is in game time. 0 means UsualSeconds.
	MaxSeconds float64
}

// UsualSeconds is how long a game may last, unless it is told otherwise.
const UsualSeconds = 3600

// Play plays one game, and returns what happened and its history, whose Replay gives the same game again.
// Its errors are those of sim.Compile, and the context's.
func Play(ctx context.Context, project *content.Project, game Game) (Run, *rewind.History, error) {
	h, err := rewind.New(project, game.Setup, game.Actions, rewind.Options{Scripted: true})
	if err != nil {
		return Run{}, nil, err
	}
	var player *bot.Bot
	if game.Skill != "" {
		player = bot.New(h, game.Skill)
	}
	w, end := h.World(), sim.TickAt(cmp.Or(game.MaxSeconds, UsualSeconds))
	o := newObserver(w)
	for w.Tick < end && !w.Over() {
		o.run.GoldOverTime = append(o.run.GoldOverTime, w.Gold)
		if err := bot.Play(ctx, h, player, min(w.Tick+GoldEvery*sim.TicksPerSecond, end)); err != nil {
			return Run{}, nil, err
		}
	}
	if n := len(game.Actions); n > 0 && sim.TickAt(game.Actions[n-1].Time) == end { // a recording may end on an action
		h.CatchUp()
	}
	o.run.Seed = game.Seed
	if skips := h.Skipped(); len(skips) > 0 {
		o.run.Skipped = fmt.Sprintf("%d of the actions could not be done, first the %s at %g s: %v", len(skips), skips[0].Do, skips[0].Time, skips[0].Reason)
	}
	return o.finish(), h, nil
}
