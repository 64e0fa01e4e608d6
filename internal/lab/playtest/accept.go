package playtest

import (
	"errors"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Accept returns the command that rewrites what a playtest expects to a result that has Failed with a project, and the
// edits that it makes there. What still holds stays as it is. The command is for that project, or one that leaves the playtest unaffected.
func Accept(project *content.Project, result Result) (edit.Command, []Edit, error) {
	if slices.ContainsFunc(result.Runs, func(run sweep.Run) bool { return run.Outcome == sweep.Stopped }) {
		return edit.Command{}, nil, errors.New("a game that passes a limit has no result to accept")
	}
	command := edit.Command{Label: "Accept the result of " + result.Name, File: result.File, Pointer: jsondoc.Pointer{"expect"}, Do: result.accept}
	after, err := edit.Preview(project, command.Do)
	if err != nil {
		return edit.Command{}, nil, err
	}
	return command, editsIn(project, after, result.File), nil
}

func (result *Result) accept(e *edit.Edit) error {
	project := e.Project()
	r := project.Record(result.File)
	game, _ := firstGame(project, r)
	errs := []error{result.acceptRange(e, "winRate", []float64{result.WinRate.Rate}, 1e4, 1), result.acceptOutcome(e), result.acceptBuilds(e)}
	for _, m := range measures {
		errs = append(errs, result.acceptRange(e, m.key, xslices.Map(result.Runs, func(run sweep.Run) float64 { return m.of(&run) }), 100, math.Inf(1)))
	}
	// When a replay's game is stopped depends on what is expected of it, and the games must stay those that are accepted.
	if now, _ := firstGame(e.Project(), e.Project().Record(result.File)); now.MaxSeconds != game.MaxSeconds &&
		slices.ContainsFunc(result.Runs, func(run sweep.Run) bool { return run.Outcome == sweep.Timeout || run.Seconds() > now.MaxSeconds }) {
		errs = append(errs, e.Set(result.File, jsondoc.Pointer{"maxSeconds"}, jsondoc.Decimal(game.MaxSeconds)))
	}
	return errors.Join(errs...)
}

func (result *Result) expected(e *edit.Edit, steps ...string) (content.Value, jsondoc.Pointer) {
	pointer := jsondoc.Pointer{"expect"}.Child(steps...)
	return e.Project().Record(result.File).Value().Get(pointer...), pointer
}

// acceptOutcome expects a win rate of games that end in different ways.
func (result *Result) acceptOutcome(e *edit.Edit) error {
	outcome, pointer := result.expected(e, "outcome")
	was := sweep.Outcome(outcome.Text())
	allAre := func(o sweep.Outcome) bool {
		return !slices.ContainsFunc(result.Runs, func(run sweep.Run) bool { return run.Outcome != o })
	}
	switch first := result.Runs[0].Outcome; {
	case outcomeWords[was] == "" || allAre(was):
		return nil
	case allAre(first):
		return e.Set(result.File, pointer, jsondoc.Quote(string(first)))
	}
	end, rate := "max", roundUp(result.WinRate.Rate, 1e4)
	if was == sweep.Won {
		end, rate = "min", roundDown(result.WinRate.Rate, 1e4)
	}
	return errors.Join(e.Set(result.File, pointer, `"any"`), e.Set(result.File, pointer.Parent().Child("winRate", end), jsondoc.Decimal(rate)))
}

// acceptRange moves a range just far enough to hold some values, in steps of 1/parts. One with two ends keeps its width if it can.
func (result *Result) acceptRange(e *edit.Edit, key string, values []float64, parts, ceiling float64) error {
	expected, pointer := result.expected(e, key)
	least, most := slices.Min(values), slices.Max(values)
	low, hasLow := expected.Get("min").Number()
	high, hasHigh := expected.Get("max").Number()
	width := max(high-low, 0)
	switch {
	case hasLow && bounds[0].broken(least, low):
		low = roundDown(least, parts)
		high = roundUp(max(most, min(low+width, ceiling)), parts)
	case hasHigh && bounds[1].broken(most, high):
		high = roundUp(most, parts)
		low = roundDown(min(least, max(high-width, 0)), parts)
	default:
		return nil
	}
	var err error
	if hasHigh {
		err = e.Set(result.File, pointer.Child("max"), jsondoc.Decimal(high))
	}
	if hasLow && low < 0 { // which no limit may be
		return errors.Join(err, e.Remove(result.File, pointer.Child("min")))
	} else if hasLow {
		return errors.Join(err, e.Set(result.File, pointer.Child("min"), jsondoc.Decimal(low)))
	}
	return err
}

// roundDown and roundUp leave alone what is off a step only by a rounding error. No upper limit is below 0.
func roundDown(x, parts float64) float64 { return math.Floor(x*parts+1e-8) / parts }
func roundUp(x, parts float64) float64   { return max(math.Ceil(x*parts-1e-8), 0) / parts }

func (result *Result) acceptBuilds(e *edit.Edit) error {
	builds, pointer := result.expected(e, "builds")
	all := builtNames(builds)
	kept := slices.DeleteFunc(slices.Clone(all), func(name content.Value) bool { return result.neverBuilds(e.Project(), name.Text()) })
	if len(kept) == len(all) {
		return nil
	}
	return e.SetNames(result.File, pointer, xslices.Map(kept, content.Value.Text))
}
