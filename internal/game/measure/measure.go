// Package measure finds out what a record does by playing it in small real games, so that it is right about
// any mechanic. Every figure that the editor, the command line or the game shows of a record comes from here.
//
// A [Meter] picks who to try a record with (cast.go), places them (arrangement.go), and plays the fights that
// the figures need (figures.go): a walk past (pass.go), a long fight (steady.go) and a duel (duel.go). [Waves]
// adds up a stage's waves (reap.go), and a [Gauntlet] is the bot's test of towers against the enemies to come.
//
// Results are kept by content (cache.go), and are the same on every machine. All here is safe on any goroutine.
package measure

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Choice is who takes part beside the record. The meter fills in what is left empty, or is gone.
type Choice struct {
	// Enemy is an enemy's id, or Dummy. Tower is the id of a tower or an object, PlainTower, Twin or Nobody.
	Enemy, Tower string
	// Count is 1 or Crowd.
	Count int
	// Level is the key of the last level that the record has bought.
	Level string
	// Hurt is the share of its health that an enemy lacks at the start, from 0 to below 1.
	Hurt float64
}

// The meter's own extras. No id can be written so.
const (
	Dummy      = "(dummy)"
	PlainTower = "(plain)"
	Nobody     = "(nobody)"
	// Twin is a second one of the record, across the road.
	Twin = "(twin)"
	// patient is a tower with health and nothing else.
	patient = "(patient)"
)

// Crowd is the number of enemies in one.
const Crowd = 8

// Patience is how long the editor gives one measurement, whatever the content does.
const Patience = 20 * time.Second

// A Role is what a record is in a fight.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	// Defender is a tower or an object.
	Defender
	Attacker
	Status
	Card
)

var roles = map[content.Kind]Role{content.Towers: Defender, content.Objects: Defender, content.Enemies: Attacker, content.Statuses: Status, content.Cards: Card}

// RoleOf returns NoRole for nil, and for a record that can't be measured.
func RoleOf(r *content.Record) Role {
	if r == nil {
		return NoRole
	}
	return roles[r.Kind()]
}

// A Meter measures the records of one version of a project.
type Meter struct {
	project *content.Project
	// roster is worked out at the first question, since its cost grows with the project.
	roster func() *roster
	// within is nil unless the record is measured as it stands in a game.
	within *circumstances
}

// circumstances are what a running game does to one of its entities.
type circumstances struct {
	program *sim.Program
	cards   []string
	sim.Setting
}

// New returns a meter, at no cost.
func New(project *content.Project) *Meter {
	return &Meter{project: project, roster: sync.OnceValue(func() *roster { return newRoster(project) })}
}

// Project returns the version that it measures.
func (m *Meter) Project() *content.Project { return m.project }

// Within returns a meter for one entity of a game of this project, under that game's cards and changes, and on its terrain.
func (m *Meter) Within(w *sim.World, id ecs.ID) *Meter {
	return &Meter{m.project, m.roster, &circumstances{w.Program, PickedCards(w), w.Identities.Get(id).Setting}}
}

// PickedCards lists a game's cards beyond its stage's own, as a sim.Setup takes them.
func PickedCards(w *sim.World) (cards []string) {
	for id, copies := range w.Picked {
		cards = append(cards, slices.Repeat([]string{w.Program.Cards[id].ID}, int(copies))...)
	}
	return cards
}

// A Result is a record's scene and its figures. It never changes.
type Result struct {
	// Choice is who did take part, and Opponent says so in words, as in "against one Goblin, with Crossbow".
	Choice   Choice
	Opponent string
	// Passing says that the long fights were against a stream of enemies, since none that stood still was harmed for long.
	Passing bool
	// Figures holds all that its role has, and Notable those of them that say something of it, the most telling first.
	Figures, Notable []Figure
	// Verdict says in a sentence or two how the scene ends.
	Verdict string
	// Scenes ends with the scene. If there is a comparison, the same without the record comes first.
	Scenes []*Fight
	// ShowsEffect says that the record is seen to do something.
	ShowsEffect bool
}

// Method says how the figures come about that the scene doesn't show.
func (r *Result) Method() string {
	const lead = "Rates and times to kill are from longer fights, "
	switch {
	case r.Passing:
		return lead + "against a stream of enemies."
	case r.Choice.Count > 1:
		return lead + "with the crowd standing in a row, some perhaps out of reach."
	default:
		return lead + "with the enemy standing in range."
	}
}

// Compares reports whether the scene is played both without the record and with it.
func (r *Result) Compares() bool { return len(r.Scenes) > 1 }

var (
	// ErrIncomplete is for a trait that does nothing by itself, which is no fault.
	ErrIncomplete = errors.New("it is a trait, and is not complete by itself. Select a record that is based on it")
	errTooMuch    = errors.New("too much happens at once to measure. Press Play to see it")
)

// Try measures all that a record does. If it or one that the designer chose is broken,
// the error is a *sim.BlockedError, and if a game passes a limit, a
// *sim.LimitError.
func (m *Meter) Try(ctx context.Context, r *content.Record, choice Choice) (*Result, error) {
	a, err := m.arrangeBest(ctx, r, choice)
	if err != nil {
		return nil, err
	}
	result := a.result()
	switch {
	case a.err != nil:
		return nil, a.err
	case r.Trait() && !result.ShowsEffect:
		return nil, ErrIncomplete
	}
	return result, nil
}

// A Reading is one value, and who else took part, as in a Result.
type Reading struct {
	Value
	Opponent string
	// Shared says that the value is as much its ally's, who has some of it alone too.
	Shared bool
}

// Read returns one figure of what Try would, and plays only the fights that this needs.
func (m *Meter) Read(ctx context.Context, r *content.Record, choice Choice, of *Measure) (Reading, error) {
	a, err := m.arrangeBest(ctx, r, choice)
	if err != nil {
		return Reading{}, err
	}
	f := a.figure(of)
	return Reading{f.Value, a.opponent(), a.role == Defender && f.Without.Number != 0}, a.err
}

// arrangeBest takes the first cast in which the record is seen to do something.
func (m *Meter) arrangeBest(ctx context.Context, r *content.Record, choice Choice) (kept *arrangement, err error) {
	if problems := m.project.Blockers(r); len(problems) > 0 {
		return nil, &sim.BlockedError{Problems: problems}
	}
	pool, err := newCastPool(m, r)
	if err != nil {
		return nil, err
	}
	for cast := range pool.casts(choice) {
		a := pool.arrange(ctx, cast)
		if a.err == nil && choice.Enemy == cast.Enemy && choice.Tower == cast.Tower && choice.Count == cast.Count { // there is no other
			return a, nil
		}
		shows := a.showsEffect()
		switch {
		case a.err != nil && (kept == nil || ctx.Err() != nil):
			return nil, a.err
		case a.err != nil:
		case shows:
			return a, nil
		case kept == nil || kept.compares() && !kept.fought() && a.fought(): // a card or a status is at least seen in a fight
			kept = a
		}
	}
	return kept, nil
}

// Explain words an error of Try for the designer.
func Explain(r *content.Record, err error) string {
	if limit, ok := errors.AsType[*sim.LimitError](err); ok {
		return fmt.Sprintf("%s can't be shown, since %v.", r.Name(), limit)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errTooMuch
	}
	return fmt.Sprintf("%s can't be shown: %v.", r.Name(), err)
}
