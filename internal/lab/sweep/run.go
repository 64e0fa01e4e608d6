package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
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
	// Waves holds those up to the latest that began.
	Waves []WaveRun `json:"waves"`
	// GoldOverTime is the gold in hand every GoldEvery seconds, from 0.
	GoldOverTime []int64 `json:"goldOverTime"`
	// Towers holds whatever the player bought or dealt damage with, by id.
	Towers []TowerRun `json:"towers"`
	// Cards holds the copies gained of each card.
	Cards map[string]int `json:"cards"`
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

// An observer gathers a Run as its game goes on.
type observer struct {
	*sim.World
	run    Run
	lives  int64
	towers map[string]*TowerRun
	// credit holds who gets the credit for each entity of the player's, living or gone, and spent what has been counted of its price.
	credit map[ecs.ID]*TowerRun
	spent  map[ecs.ID]int64
	deaths map[[2]int]int64
}

func newObserver(w *sim.World) *observer {
	o := &observer{
		World: w, run: Run{Waves: []WaveRun{}, Towers: []TowerRun{}, Cards: map[string]int{}}, lives: w.Lives,
		towers: map[string]*TowerRun{}, credit: map[ecs.ID]*TowerRun{}, spent: map[ecs.ID]int64{}, deaths: map[[2]int]int64{},
	}
	for _, id := range w.Identities.IDs() {
		o.assignCredit(id)
	}
	w.Listen(o.onEvent, sim.Appeared, sim.Built, sim.Upgraded, sim.Died, sim.Leaked, sim.LivesChanged, sim.CardTaken)
	w.Trace(ecs.ID{}, o.onHit)
	return o
}

func (o *observer) tower(t *sim.Type) *TowerRun {
	ref := t.Ref()
	if o.towers[ref] == nil {
		o.towers[ref] = &TowerRun{Ref: ref}
	}
	return o.towers[ref]
}

// assignCredit credits an entity to what spawned it, or else to its own record.
func (o *observer) assignCredit(id ecs.ID) {
	identity := o.Identities.Get(id)
	if identity.Side != sim.Player {
		return
	}
	o.credit[id] = o.credit[identity.Owner]
	if o.credit[id] != nil {
		return
	}
	if o.Identities.Has(identity.Owner) && o.Row(identity.Owner).Unseen { // a card that was picked later
		o.credit[id] = o.tower(o.Row(identity.Owner).Type)
	} else {
		o.credit[id] = o.tower(o.Row(id).Type)
	}
}

func (o *observer) onEvent(e sim.Event) {
	switch e.Kind {
	case sim.Appeared:
		o.assignCredit(e.Entity)
	case sim.Built, sim.Upgraded:
		if tower := o.credit[e.Entity]; tower != nil {
			spent := o.Identities.Get(e.Entity).Spent
			tower.Spent, o.spent[e.Entity] = tower.Spent+spent-o.spent[e.Entity], spent
			if e.Kind == sim.Built {
				tower.Built++
			}
		}
	case sim.Died:
		if size := o.Program.Stage.Size; o.Identities.Get(e.Entity).Counted {
			o.deaths[[2]int{int(max(min(e.At.Y, size.Y-0.5), 0)), int(max(min(e.At.X, size.X-0.5), 0))}]++
		}
	case sim.CardTaken:
		o.run.Cards[o.Program.Cards[int(e.Amount)].ID]++
	default:
		o.countLives(e)
	}
}

func (o *observer) countLives(e sim.Event) {
	index, leaked := max(o.LatestWave()-1, 0), e.Kind == sim.Leaked && o.Identities.Get(e.Entity).Counted
	if leaked && o.Identities.Get(e.Entity).Wave >= 0 {
		index = int(o.Identities.Get(e.Entity).Wave)
	}
	o.reach(index + 1)
	if leaked {
		o.run.Waves[index].Leaked++
	}
	o.run.Waves[index].LivesLost += max(o.lives-o.Lives, 0)
	o.lives = o.Lives
}

func (o *observer) reach(waves int) {
	for len(o.run.Waves) < waves {
		o.run.Waves = append(o.run.Waves, WaveRun{})
	}
}

func (o *observer) onHit(t sim.Trace) {
	if o.Identities.Get(t.Victim).Side != sim.Enemy {
		return
	}
	tower := o.credit[t.Attacker]
	if tower == nil && !t.By.Unseen { // enemies that hurt their own
		return
	} else if tower == nil {
		tower = o.tower(t.By)
	}
	tower.Damage += t.Absorbed + t.Removed
	tower.Overkill += max(t.Capped-t.Absorbed-t.Removed, 0)
}

func (o *observer) finish() Run {
	o.Listen(nil)
	o.Trace(ecs.ID{}, nil)
	o.reach(o.LatestWave())
	r := o.run
	r.Outcome, r.Ticks, r.Lives, r.Gold, r.Leaked, r.Hash = OutcomeOf(o.World), o.Tick, o.Lives, o.Gold, o.Leaked, o.Hash()
	if o.Err != nil {
		r.Limit = o.Err.Error()
	}
	for _, ref := range slices.Sorted(maps.Keys(o.towers)) {
		if t := *o.towers[ref]; t.Built > 0 || t.Spent > 0 || t.Damage > 0 {
			t.Damage, t.Overkill = round4(t.Damage), round4(t.Overkill)
			r.Towers = append(r.Towers, t)
		}
	}
	r.Deaths = listDeaths(o.deaths)
	return r
}

// listDeaths lists counts that are kept by row and column.
func listDeaths(counts map[[2]int]int64) []Deaths {
	deaths := []Deaths{}
	for _, tile := range slices.SortedFunc(maps.Keys(counts), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		deaths = append(deaths, Deaths{tile[1], tile[0], counts[tile]})
	}
	return deaths
}

// round4 drops the noise of binary fractions, and keeps a sum within what JSON can hold.
func round4(x float64) float64 { return math.Round(min(x, 1e200)*1e4) / 1e4 }
