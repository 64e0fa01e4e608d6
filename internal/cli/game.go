package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/preview"
)

// gameFlags are the flags of every command that plays a stage.
type gameFlags struct {
	stage, actions, record string
	seed                   int64
	maxSeconds             float64
	asJSON, rules          bool
	bot, skill             string
}

func (f *gameFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.stage, "stage", "", "the `ID` of the stage to play")
	flags.Int64Var(&f.seed, "seed", 1, "the `N` that decides every roll")
	flags.StringVar(&f.actions, "actions", "", "a `FILE` of the player's actions, or a replay, which brings its own stage, seed and end")
	flags.StringVar(&f.record, "record", "", "write the game as a replay to `FILE`")
	flags.StringVar(&f.bot, "bot", "", "let the bot play, or with --bot=`SKILL` as a novice, average or expert")
	flags.Lookup("bot").NoOptDefVal = string(bot.Average)
	flags.StringVar(&f.skill, "skill", "", "the same as --bot=`SKILL`")
	flags.Float64Var(&f.maxSeconds, "max-seconds", 3600, "stop after `S` game seconds")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
}

// mostSeconds is the latest time that a replay can hold.
const mostSeconds = 1e9

func checkSeconds(flag string, seconds float64) error {
	if !(seconds >= 0 && seconds <= mostSeconds) { // NaN fails this too
		return fmt.Errorf("--%s must be from 0 to 1000000000 seconds, not %v", flag, seconds)
	}
	return nil
}

// start sets the game up, and warns of the records that it does without.
func (f *gameFlags) start(cmd *cobra.Command, dir string, headless bool) (*preview.Game, error) {
	if err := checkSeconds("max-seconds", f.maxSeconds); err != nil {
		return nil, err
	}
	if err := checkOutput(f.record); err != nil {
		return nil, err
	}
	project, err := folder.Load(dir)
	if err != nil {
		return nil, err
	}
	options := preview.Options{Seed: f.seed, Reseed: cmd.Flags().Changed("seed"), ActionsName: f.actions, Headless: headless, Rules: f.rules, Bot: cmp.Or(f.skill, f.bot)}
	if f.actions != "" {
		if options.Actions, err = atomicfile.ReadUpTo(f.actions, jsondoc.MaxBytes); err != nil {
			return nil, fmt.Errorf("can't read the actions: %w", err)
		}
	}
	if f.stage == "" {
		if replay, err := sim.ParseReplay(project.Schemas(), f.actions, options.Actions); f.actions == "" || err == nil && !replay.Started {
			return nil, usageError(cmd, "--stage is needed."+nearest.Hint("", sim.Stages(project)))
		}
	}
	game, err := preview.New(project, f.stage, options)
	if err != nil {
		return nil, err
	}
	if !cmd.Flags().Changed("max-seconds") {
		f.maxSeconds = min(game.Deadline(f.maxSeconds), mostSeconds)
	}
	for _, r := range game.LeftOut() {
		fmt.Fprintln(cmd.ErrOrStderr(), play.LeftOutWarning(project, r))
	}
	return game, nil
}

// run plays to a moment, and records the game even if a limit has stopped it, since that is one to look into.
func (f *gameFlags) run(game *preview.Game, seconds float64) error {
	stopped := game.RunTo(min(seconds, f.maxSeconds))
	if f.record == "" {
		return stopped
	}
	replay, err := game.Replay()
	if err != nil {
		return fmt.Errorf("can't write the replay: %w", err)
	}
	return cmp.Or(folder.Export(f.record, replay), stopped)
}

// report warns of the actions that were skipped, and prints the result: as JSON, or else by printText.
func (f *gameFlags) report(cmd *cobra.Command, result preview.Result, printText func(io.Writer, preview.Result)) error {
	for _, skip := range result.Skipped {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: skipped %s at %g s: %s\n", skip, skip.Time, skip.Reason)
	}
	if f.asJSON {
		return printJSON(cmd.OutOrStdout(), result)
	}
	printText(cmd.OutOrStdout(), result)
	return nil
}
