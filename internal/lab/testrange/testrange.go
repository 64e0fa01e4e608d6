// Package testrange shows one record at work, and measures it.
//
// [Try] picks enemies and towers to try the record with, adds a few small stages to a copy of the
// project, and plays them: so all that it reports has happened in the real game.
// A [Loop] plays its [Result] as an animation.
package testrange

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Choice is who takes part beside the record. The range fills in what is left empty, or is gone.
type Choice struct {
	// Enemy is an enemy's id, or Dummy. Tower is the id of a tower or an object, PlainTower or Nobody.
	Enemy, Tower string
	// Count is 1 or Crowd.
	Count int
	// Level is the key of the last level that the record has bought.
	Level string
}

// The range's own extras. No id can be written so.
const (
	Dummy      = "(dummy)"
	PlainTower = "(plain)"
	Nobody     = "(nobody)"
)

// Crowd is the number of enemies in one.
const Crowd = 8

// A Role is what a record is on the range.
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

// RoleOf returns NoRole for nil, and for a record that the range can't show.
func RoleOf(r *content.Record) Role {
	if r == nil {
		return NoRole
	}
	return map[content.Kind]Role{content.Towers: Defender, content.Objects: Defender, content.Enemies: Attacker, content.Statuses: Status, content.Cards: Card}[r.Kind()]
}

// A Result is a record's scene and its figures. It never changes.
type Result struct {
	// Choice is who did take part.
	Choice  Choice
	Figures []Figure
	// Verdict says in a sentence or two how the scene ends.
	Verdict string

	// passes ends with the scene. If there is a comparison, the same without the record comes first.
	passes []*trial
	// showsEffect says that the record is seen to do something.
	showsEffect bool
}

// Compares reports whether the scene is played both without the record and with it.
func (r *Result) Compares() bool { return len(r.passes) > 1 }

var (
	// ErrIncomplete is for a trait that does nothing by itself, which is no fault.
	ErrIncomplete = errors.New("it is a trait, and is not complete by itself. Select a record that is based on it")
	errTooMuch    = errors.New("too much happens at once for the range to measure. Press Play to see it")
)

// Try shows a record at work. If it or one that the designer chose is broken,
// the error is a *sim.BlockedError, and if a game passes a limit, a
// *sim.LimitError. Given the record's earlier result, it keeps that one's cast
// for as long as that has something to show, so that figures can be compared.
func Try(ctx context.Context, project *content.Project, r *content.Record, choice Choice, earlier *Result) (*Result, error) {
	if problems := project.Blockers(r); len(problems) > 0 {
		return nil, &sim.BlockedError{Problems: problems}
	}
	c, err := newCastPool(project, r)
	if err != nil {
		return nil, err
	}
	var kept *sample
	casts := c.casts(choice)
	if earlier != nil {
		same := c.casts(choice.Or(earlier.Choice))[0]
		if !earlier.showsEffect { // a search that has found nothing is not made again for each edit
			casts = casts[:1]
		}
		casts = slices.Insert(slices.DeleteFunc(casts, func(cast Choice) bool { return cast == same }), 0, same)
	}
	for _, cast := range casts {
		s, err := c.tryCast(ctx, cast)
		if err != nil && (kept == nil || ctx.Err() != nil) {
			return nil, err
		}
		// If none shows a difference, a card or a status is at least seen in a fight.
		if err == nil && (kept == nil || s.showsEffect() || kept.compares() && earlier == nil && !kept.fought() && s.fought()) {
			kept = s
			if s.showsEffect() {
				break
			}
		}
	}
	if r.Trait() && !kept.showsEffect() {
		return nil, ErrIncomplete
	}
	if err := kept.average(ctx); err != nil {
		return nil, err
	}
	return kept.result(), nil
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
