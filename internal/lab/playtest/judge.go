package playtest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// A measure is a number that each game has, and the words for it.
type measure struct {
	key, should, does string
	of                func(*sweep.Run) float64
	// rises says that it only grows as a game goes on.
	rises bool
}

var measures = []measure{
	{"lives", "the lives left", "they are", func(r *sweep.Run) float64 { return float64(r.Lives) }, false},
	{"gold", "the gold left", "it is", func(r *sweep.Run) float64 { return float64(r.Gold) }, false},
	{"leaked", "the leaks", "they are", func(r *sweep.Run) float64 { return float64(r.Leaked) }, true},
	{"seconds", "the game's seconds", "they are", (*sweep.Run).Seconds, true},
}

var outcomeWords = map[sweep.Outcome]string{sweep.Won: "won", sweep.Lost: "lost", sweep.Timeout: "still going"}

// A bound is one end of a range.
type bound struct {
	key, words string
	broken     func(value, limit float64) bool
}

var bounds = []bound{
	{"min", "at least", func(value, limit float64) bool { return value < limit-1e-9 }},
	{"max", "at most", func(value, limit float64) bool { return value > limit+1e-9 }},
}

// judge fills a result in from its runs.
func (result *Result) judge(project *content.Project, r *content.Record) {
	expect := r.Value().Get("expect")
	result.Problems, result.WinRate = []content.Problem{}, sweep.Summarise(result.Runs).WinRate
	for _, run := range result.Runs {
		result.Skipped = cmp.Or(result.Skipped, run.Skipped)
	}
	result.inEachGame(r.Value().Get("stage"), func(run *sweep.Run) bool { return run.Outcome == sweep.Stopped },
		func(run *sweep.Run) string { return "a game passes a limit: " + run.Limit })
	if len(result.Problems) == 0 { // else the numbers are of half a game
		result.checkOutcome(expect.Get("outcome"))
		result.checkRanges(expect)
		result.checkBuilds(project, expect.Get("builds"))
	}
	result.Status = Passed
	if len(result.Problems) > 0 {
		result.Status = Failed
	}
}

// fail names the playtest, since the field may be written in one that it is based on.
func (result *Result) fail(at content.Value, what string) {
	result.Problems = append(result.Problems, failure(at, fmt.Sprintf("Playtest %q fails: %s.", result.Name, what)))
}

// inEachGame fails once for all the games that are wrong, and describes the first.
func (result *Result) inEachGame(at content.Value, wrong func(*sweep.Run) bool, describe func(*sweep.Run) string) {
	failed := slices.DeleteFunc(slices.Clone(result.Runs), func(run sweep.Run) bool { return !wrong(&run) })
	if len(failed) == 0 {
		return
	}
	what := strings.TrimSuffix(describe(&failed[0]), ".")
	if len(result.Runs) > 1 {
		what += fmt.Sprintf(" with seed %d (%d of %d games fail)", failed[0].Seed, len(failed), len(result.Runs))
	}
	if failed[0].Skipped != "" {
		what += ". " + failed[0].Skipped
	}
	result.fail(at, what)
}

func (result *Result) checkOutcome(outcome content.Value) {
	if want := sweep.Outcome(outcome.Text()); outcomeWords[want] != "" {
		result.inEachGame(outcome, func(run *sweep.Run) bool { return run.Outcome != want }, func(run *sweep.Run) string {
			return fmt.Sprintf("the game should be %s, but it is %s after %.0f s", outcomeWords[want], outcomeWords[run.Outcome], run.Seconds())
		})
	}
}

func (result *Result) checkRanges(expect content.Value) {
	for _, b := range bounds {
		at := expect.Get("winRate", b.key)
		if limit, set := at.Number(); set && b.broken(result.WinRate.Rate, limit) {
			result.fail(at, fmt.Sprintf("the win rate should be %s %.4g%%, but it is %s", b.words, limit*100, result.WinRate))
		}
		for _, m := range measures {
			at := expect.Get(m.key, b.key)
			if limit, set := at.Number(); set {
				result.inEachGame(at, func(run *sweep.Run) bool { return b.broken(m.of(run), limit) }, func(run *sweep.Run) string {
					return fmt.Sprintf("%s should be %s %s, but %s %s", m.should, b.words, jsondoc.Decimal(limit), m.does, jsondoc.Decimal(math.Round(m.of(run)*100)/100))
				})
			}
		}
	}
}

func (result *Result) checkBuilds(project *content.Project, builds content.Value) {
	for _, name := range builtNames(builds) {
		if result.neverBuilds(project, name.Text()) {
			result.fail(name, project.Lookup(content.Towers, name.Text()).Name()+" should be built, but it never is")
		}
	}
}

// builtNames returns the one name, or the list of them.
func builtNames(builds content.Value) (names []content.Value) {
	if builds.Text() != "" {
		return []content.Value{builds}
	}
	for _, name := range builds.Items() {
		names = append(names, name)
	}
	return names
}

func (result *Result) neverBuilds(project *content.Project, id string) bool {
	r := project.Lookup(content.Towers, id)
	return r != nil && !slices.ContainsFunc(result.Runs, func(run sweep.Run) bool {
		return slices.ContainsFunc(run.Towers, func(t sweep.TowerRun) bool { return t.Ref == r.Ref() && t.Built > 0 })
	})
}
