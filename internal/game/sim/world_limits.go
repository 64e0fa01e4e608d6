package sim

import "fmt"

// The limits on a running game.
const (
	MaxEntities     = 200_000
	MaxShotsPerTick = 1_000_000
)

const (
	entityLimit = "200,000 live entities, shots included"
	eventLimit  = "1,000,000 shots and rule events in one tick"
	waitLimit   = "200,000 rules waiting at once"
	searchLimit = "200,000,000 steps of searching for entities in one tick"
	circleLimit = "working out its numbers, whose formulas need each other in a circle"
)

const (
	// hopelessSearches is how many entities a tick may look at before a weapon that is due more shots than
	// the limit stops the game at once. It might yet run out of targets, but finding out would take hours.
	hopelessSearches = 30_000_000
	// maxSearched is the number in searchLimit.
	maxSearched = 200_000_000
)

// A budget counts the work of one tick.
type budget struct {
	// spent counts shots, rules set off, and their effects.
	spent int
	// searched counts the entities that were looked at, and acting is the type whose turn it is.
	searched int
	acting   *Type
}

// spendBudget counts a shot or a rule event, and reports whether the game goes on.
func spendBudget(w *World, blame *Type) bool {
	w.spent++
	if w.spent > MaxShotsPerTick {
		stopAtLimit(w, blame, eventLimit)
	}
	return w.Err == nil
}

// countSearched counts entities that a search has gone through. Without this limit,
// a crowd that searches a crowd could take hours over one tick.
func countSearched(w *World, entities int) {
	w.searched += entities
	if w.searched > maxSearched {
		stopAtLimit(w, w.acting, searchLimit)
	}
}

// A LimitError says that a game has passed a limit.
type LimitError struct {
	// Record is the one at fault, as in "towers/arrow", and Rule the name of its rule, if one was running.
	Record, Rule, Limit string
	Tick                int64
}

func (e *LimitError) Error() string {
	culprit, advice := e.Record, ""
	if e.Rule != "" {
		culprit = fmt.Sprintf("the rule %q of %s", e.Rule, e.Record)
	}
	if e.Rule != "" && e.Limit == eventLimit {
		advice = ". It may be setting itself off, or looping too often"
	}
	return fmt.Sprintf("the game was stopped at %.2f s: %s took it past the limit of %s%s", float64(e.Tick)/TicksPerSecond, culprit, e.Limit, advice)
}

// stopAtLimit ends the game, and blames the rule that is running, or else a type, or else the stage.
func stopAtLimit(w *World, blame *Type, limit string) {
	if w.Err != nil {
		return
	}
	err := &LimitError{Record: w.Program.ref(), Limit: limit, Tick: w.Tick}
	if rule := w.running; rule != nil {
		err.Record, err.Rule = holderOf(w.Program.Project, rule.written), rule.key
	} else if blame != nil {
		err.Record = blame.Ref()
	}
	w.Err = err
}

// stopForCircle blames a type, whichever rule has brought its formulas together.
func stopForCircle(w *World, t *Type) {
	err := &LimitError{Record: w.Program.ref(), Limit: circleLimit, Tick: w.Tick}
	if t.record != nil { // the player's numbers have none
		err.Record = t.Ref()
	}
	if w.Err == nil {
		w.Err = err
	}
}
