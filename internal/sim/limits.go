package sim

import (
	"fmt"
	"strings"
)

// The limits on a running game.
const (
	MaxEntities     = 200_000
	MaxShotsPerTick = 1_000_000
)

const (
	entityLimit = "200,000 live entities, shots included"
	eventLimit  = "1,000,000 shots and rule events in one tick"
	waitLimit   = "200,000 rules waiting at once"
	searchLimit = "100,000,000 entities looked at by rules, chains and touches in one tick"
)

// patience is how many entities are looked at in one tick, before a gun that is
// due more shots than the limit is taken not to run out of targets. Firing them
// all into a crowd would take hours. mostSearched is searchLimit.
const (
	patience     = 30_000_000
	mostSearched = 100_000_000
)

// A budget counts the work of one tick.
type budget struct {
	// spending counts shots, rules set off, and their effects.
	spending int
	// searched counts the entities that were looked at, and ruleSearched those of them for rules, chains and touches.
	searched, ruleSearched int
}

// spend counts a shot or a rule event, and reports whether the game goes on.
func (w *World) spend(blame *Type) bool {
	if w.spending++; w.spending > MaxShotsPerTick {
		w.stop(blame, eventLimit)
	}
	return w.Err == nil
}

// searchedSince counts what a rule or a touch has looked at.
func (w *World) searchedSince(before int, blame *Type) {
	if w.ruleSearched += w.searched - before; w.ruleSearched > mostSearched {
		w.stop(blame, searchLimit)
	}
}

// A LimitError says that a game has passed a limit.
type LimitError struct {
	// Record is the one at fault, as in "towers/arrow", and Rule the name of its rule, if one was running.
	Record, Rule, Limit string
	Tick                int64
}

func (e *LimitError) Error() string {
	culprit := e.Record
	if e.Rule != "" {
		culprit = fmt.Sprintf("the rule %q of %s", e.Rule, e.Record)
	}
	return fmt.Sprintf("the game was stopped at %.2f s: %s took it past the limit of %s", float64(e.Tick)/TicksPerSecond, culprit, e.Limit)
}

// stop ends the game, and blames the rule that is running, or else a type.
func (w *World) stop(blame *Type, limit string) {
	if w.Err != nil {
		return
	}
	if rule := w.running; rule != nil {
		w.Err = &LimitError{strings.TrimSuffix(rule.written.Place().File, ".json"), rule.key, limit, w.Tick}
	} else {
		w.Err = &LimitError{blame.Ref(), "", limit, w.Tick}
	}
}
