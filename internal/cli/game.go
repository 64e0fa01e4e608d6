package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/nearest"
	"github.com/towersmith/towersmith/internal/play"
	"github.com/towersmith/towersmith/internal/sim"
	"github.com/towersmith/towersmith/internal/workspace"
	"github.com/towersmith/towersmith/preview"
)

// gameFlags are the flags of every command that plays a stage.
type gameFlags struct {
	stage, actions string
	seed           int64
	maxSeconds     float64
	asJSON         bool
}

func (f *gameFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.stage, "stage", "", "the `ID` of the stage to play")
	flags.Int64Var(&f.seed, "seed", 1, "the `N` that decides every roll")
	flags.StringVar(&f.actions, "actions", "", "a `FILE` of the player's actions")
	flags.Float64Var(&f.maxSeconds, "max-seconds", 3600, "stop after `S` game seconds")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
}

func checkSeconds(flag string, seconds float64) error {
	if !(seconds >= 0 && seconds <= 1e9) { // NaN fails this too
		return fmt.Errorf("--%s must be from 0 to 1000000000 seconds, not %v", flag, seconds)
	}
	return nil
}

// start sets the game up, and warns of the records that it does without.
func (f *gameFlags) start(cmd *cobra.Command, dir string, headless bool) (*preview.Game, error) {
	if err := checkSeconds("max-seconds", f.maxSeconds); err != nil {
		return nil, err
	}
	project, err := workspace.Load(dir)
	if err != nil {
		return nil, err
	}
	if f.stage == "" {
		return nil, usageError(cmd, "--stage is needed."+nearest.Hint("", sim.Stages(project)))
	}
	options := preview.Options{Seed: f.seed, ActionsName: f.actions, Headless: headless}
	if f.actions != "" {
		if options.Actions, err = os.ReadFile(f.actions); err != nil {
			return nil, fmt.Errorf("can't read the actions: %w", err)
		}
	}
	game, err := preview.New(project, f.stage, options)
	if err != nil {
		return nil, err
	}
	for _, r := range game.LeftOut() {
		fmt.Fprintln(cmd.ErrOrStderr(), play.LeftOutWarning(project, r))
	}
	return game, nil
}

func reportSkips(cmd *cobra.Command, result preview.Result) {
	for _, skip := range result.Skipped {
		what := skip.Do
		if skip.Entity != "" {
			what += fmt.Sprintf(" %q", skip.Entity)
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: skipped %s at [%g, %g] at %g s: %s\n", what, skip.At[0], skip.At[1], skip.Time, skip.Reason)
	}
}
