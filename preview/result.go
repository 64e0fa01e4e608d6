package preview

import (
	"cmp"
	"fmt"
	"math"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/ruletrace"
)

// Outcome says how a game stands.
type Outcome string

// The outcomes. A game that is neither won nor lost when it is looked at has timed out.
const (
	Won     Outcome = "won"
	Lost    Outcome = "lost"
	Timeout Outcome = "timeout"
)

// Counts are of enemies.
type Counts struct {
	Spawned int64 `json:"spawned"`
	Killed  int64 `json:"killed"`
	Leaked  int64 `json:"leaked"`
}

// A Result sums up a game so far.
type Result struct {
	Stage   string  `json:"stage"`
	Seed    int64   `json:"seed"`
	Outcome Outcome `json:"outcome"`
	Ticks   int64   `json:"ticks"`
	Lives   int64   `json:"lives"`
	Gold    int64   `json:"gold"`
	// NoLives and NoGold say that the game has no use for them, so that their numbers mean nothing.
	NoLives bool `json:"noLives,omitempty"`
	NoGold  bool `json:"noGold,omitempty"`
	Counts
	// DamageBy is the health really removed, by the id of the entity that dealt it.
	DamageBy map[string]float64 `json:"damageBy"`
	// Hash covers the whole state, and compares only within one version.
	Hash  string   `json:"hash"`
	Waves []Counts `json:"waves"`
	// Skipped holds the given actions that could not be done.
	Skipped []Skip `json:"skipped"`
	// LeftOut names the broken records that the game did without, as in "towers/arrow".
	LeftOut []string `json:"leftOut"`
	// Rules is nil without Options.Rules. It has those that were never heard too.
	Rules []RuleCount `json:"rules,omitzero"`
}

// A RuleCount is what one rule of one record has done.
type RuleCount struct {
	// Record is the ref of the entity, or of the status, the card or the stage that gives the rule. Rule is its key.
	Record string `json:"record"`
	Rule   string `json:"rule"`
	// Component is the ref of the designer's component that it comes with, if it does.
	Component string `json:"component,omitempty"`
	// Heard counts the events that set it off, and Ran those on which it did its effects.
	Heard int `json:"heard"`
	Ran   int `json:"ran"`
	// StoppedBy says in words what has kept it from running, or is empty.
	StoppedBy string `json:"stoppedBy"`
	// NoEffect names, in words, the effects that have found nobody or changed nothing every time.
	NoEffect []string `json:"noEffect,omitempty"`
}

// A Skip is an action that could not be done.
type Skip struct {
	Time   float64    `json:"time"`
	Do     string     `json:"do"`
	Entity string     `json:"entity,omitempty"`
	At     [2]float64 `json:"at"`
	Reason string     `json:"reason"`
	// Level is an upgrade's, if it named one, and Card a pick's.
	Level string `json:"level,omitempty"`
	Card  string `json:"card,omitempty"`
	// To is where a move was to go.
	To [2]float64 `json:"to,omitzero"`
}

// String names the action, as in `build "arrow" at [4.5, 2.5]`.
func (s Skip) String() string {
	text := s.Do
	if name := cmp.Or(s.Entity, s.Level, s.Card); name != "" {
		text += fmt.Sprintf(" %q", name)
	}
	switch sim.Verb(s.Do) {
	case sim.Pick, sim.Call, sim.Steer, sim.Immortal:
		return text
	case sim.Move:
		return fmt.Sprintf("%s from [%g, %g] to [%g, %g]", text, s.At[0], s.At[1], s.To[0], s.To[1])
	default:
		return fmt.Sprintf("%s at [%g, %g]", text, s.At[0], s.At[1])
	}
}

var outcomes = map[sim.Outcome]Outcome{sim.Playing: Timeout, sim.Won: Won, sim.Lost: Lost}

// Result sums up the game so far.
func (g *Game) Result() Result {
	w := g.session.World()
	r := Result{
		Stage: w.Program.ID, Seed: g.session.History().Setup().Seed, Outcome: outcomes[w.Outcome], Ticks: w.Tick, Lives: w.Lives, Gold: w.Gold,
		Counts: Counts(w.Tally), DamageBy: map[string]float64{}, Hash: w.Hash(), Waves: []Counts{}, Skipped: []Skip{},
		LeftOut: w.Program.LeftOutRefs(), NoLives: !sim.HasLives(w), NoGold: !sim.HasGold(w),
	}
	for t, damage := range w.DamageBy {
		if damage > 0 {
			r.DamageBy[w.Program.Types[t].ID] += damage
		}
	}
	for id, damage := range r.DamageBy {
		if damage > 1e-3 && damage < 1e9 { // drops the noise of binary fractions
			r.DamageBy[id] = math.Round(damage*1e6) / 1e6
		}
	}
	for _, wave := range w.Waves {
		r.Waves = append(r.Waves, Counts(wave.Tally))
	}
	for _, skip := range g.session.History().Skipped() {
		r.Skipped = append(r.Skipped, Skip{
			Time: skip.Time, Do: string(skip.Do), Entity: skip.Entity, At: [2]float64{skip.At.X, skip.At.Y}, Reason: skip.Reason.Error(),
			Level: skip.Level, Card: skip.Card, To: [2]float64{skip.To.X, skip.To.Y},
		})
	}
	if g.traced {
		r.Rules = []RuleCount{}
		for _, row := range ruletrace.All(w) {
			r.Rules = append(r.Rules, RuleCount(row))
		}
	}
	return r
}
