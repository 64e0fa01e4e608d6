package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/folder"
)

type sweepFlags struct {
	sweep.Options
	parameter                         sweep.Parameter
	seeds, skill, vary, winRate, html string
	steps                             int
	join                              []string
	asJSON                            bool
}

// A sweepOutput holds one of the three things that sweep can come to.
type sweepOutput struct {
	result *sweep.Result
	curve  *sweep.Curve
	answer *sweep.Answer
}

func sweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep DIR --stage ID --runs N",
		Short: "Have the bot play a stage with many seeds, and sum the games up",
		Example: `  towersmith sweep my-game --stage meadow --runs 200
  towersmith sweep my-game --stage meadow --vary towers/arrow:/components/weapon/damage --from 5 --to 15
  towersmith sweep my-game --stage meadow --vary stages/meadow:/gold --from 50 --to 300 --win-rate 60%`,
		Args: exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkOutput(f.html); err != nil {
				return err
			}
			project, err := folder.Load(args[0])
			if err != nil {
				return err
			}
			output, err := f.gather(cmd, project)
			if err == nil {
				err = f.write(cmd, project, output)
			}
			if err == nil && f.html != "" {
				err = output.writeHTML(f.html, project)
			}
			if err != nil {
				return err
			}
			return output.reportLimits(cmd)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.Stage, "stage", "", "the `ID` of the stage to play")
	flags.IntVar(&f.Runs, "runs", 100, "play the seeds from 1 to `N`")
	flags.StringVar(&f.seeds, "seeds", "", "play only the seeds `FROM-TO`, both included")
	flags.StringVar(&f.skill, "skill", string(bot.Average), "the bot's `SKILL`: novice, average or expert")
	flags.IntVar(&f.Jobs, "jobs", 0, "play `N` games at once (default one on each core)")
	flags.Float64Var(&f.MaxSeconds, "max-seconds", sweep.UsualSeconds, "stop each game after `S` game seconds")
	flags.StringVar(&f.vary, "vary", "", "sweep several values of the number at `REC:POINTER`, or of values.NAME")
	flags.Float64Var(&f.parameter.From, "from", 0, "the lowest `VALUE` for --vary")
	flags.Float64Var(&f.parameter.To, "to", 0, "the highest `VALUE` for --vary")
	flags.IntVar(&f.steps, "steps", 7, "try `N` values for --vary")
	flags.StringVar(&f.winRate, "win-rate", "", "with --vary, search for the value that gives this `RATE`, such as 60%")
	flags.StringArrayVar(&f.join, "join", nil, "play nothing, but sum up a `FILE` that --json wrote; give it once for each")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
	flags.StringVar(&f.html, "html", "", "also write the findings and charts to `FILE`, as one page")
	cmd.MarkFlagsRequiredTogether("vary", "from", "to")
	cmd.MarkFlagsMutuallyExclusive("steps", "win-rate")
	for _, other := range []string{"vary", "runs", "seeds", "skill", "stage", "max-seconds"} {
		cmd.MarkFlagsMutuallyExclusive("join", other)
	}
	return cmd
}

func (f *sweepFlags) gather(cmd *cobra.Command, project *content.Project) (o sweepOutput, err error) {
	if f.vary == "" && (cmd.Flags().Changed("steps") || f.winRate != "") {
		return o, usageError(cmd, "--steps and --win-rate need --vary, --from and --to")
	}
	if len(f.join) > 0 {
		o.result, err = joinSweeps(f.join)
		return o, err
	}
	if err := f.readOptions(cmd, project); err != nil {
		return o, err
	}
	var wipe func()
	f.Progress, wipe = showProgress(cmd, "game")
	defer wipe()
	if f.vary == "" {
		o.result, err = sweep.Sweep(cmd.Context(), project, f.Options)
		return o, err
	}
	if err := f.readParameter(cmd, project); err != nil {
		return o, err
	}
	if f.winRate == "" {
		o.curve, err = sweep.Vary(cmd.Context(), project, f.Options, f.parameter, f.steps)
		return o, err
	}
	target, err := parseShare(f.winRate)
	if err != nil {
		return o, err
	}
	o.answer, err = sweep.Search(cmd.Context(), project, f.Options, f.parameter, target)
	if err == nil {
		o.curve = &o.answer.Curve
	}
	return o, err
}

var seedRange = regexp.MustCompile(`^(-?\d+)(?:-(-?\d+))?$`)

// readOptions also warns of the records that the games do without.
func (f *sweepFlags) readOptions(cmd *cobra.Command, project *content.Project) (err error) {
	if f.Stage == "" {
		return usageError(cmd, "--stage is needed."+nearest.Hint("", sim.Stages(project)))
	}
	if f.Skill, err = bot.ParseSkill(f.skill); err != nil {
		return err
	}
	if err := checkSeconds("max-seconds", f.MaxSeconds); err != nil {
		return err
	}
	if f.MaxSeconds == 0 || f.Jobs < 0 {
		return errors.New("--max-seconds and --jobs must be above 0")
	}
	f.FirstSeed = 1
	if cmd.Flags().Changed("seeds") {
		if f.FirstSeed, f.Runs, err = parseSeeds(f.seeds); err != nil {
			return err
		}
	}
	program, err := sim.Compile(project, f.Stage, nil)
	if err != nil {
		return err
	}
	for _, r := range program.LeftOut {
		fmt.Fprintln(cmd.ErrOrStderr(), play.LeftOutWarning(project, r))
	}
	return nil
}

func parseSeeds(text string) (first int64, runs int, err error) {
	if ends := seedRange.FindStringSubmatch(text); ends != nil {
		first, badFirst := strconv.ParseInt(ends[1], 10, 64)
		last, badLast := strconv.ParseInt(cmp.Or(ends[2], ends[1]), 10, 64)
		if badFirst == nil && badLast == nil && first <= last && uint64(last-first) < sweep.MostRuns {
			return first, int(last-first) + 1, nil
		}
	}
	return 0, 0, fmt.Errorf("--seeds takes a rising range of at most %d seeds, such as 101-200, not %q", sweep.MostRuns, text)
}

func (f *sweepFlags) readParameter(cmd *cobra.Command, project *content.Project) error {
	if record, pointer, isValue := sweep.OfNamedValue(project, f.vary); isValue {
		f.parameter.Record, f.parameter.Pointer = record, pointer
		return nil
	}
	name, pointer, found := strings.Cut(f.vary, ":")
	if !found {
		return usageError(cmd, "--vary takes a record, a colon and a JSON Pointer, such as towers/arrow:/components/weapon/damage, or a named value, such as values.power")
	}
	r, err := findRecord(project, name)
	if err == nil {
		f.parameter.Record, f.parameter.Pointer = r.Ref(), pointer
	}
	return err
}

// parseShare reads "60%" or "0.6".
func parseShare(text string) (float64, error) {
	digits, percent := strings.CutSuffix(text, "%")
	share, err := strconv.ParseFloat(digits, 64)
	if percent {
		share /= 100
	}
	if err != nil || !(share >= 0 && share <= 1) {
		return 0, fmt.Errorf("--win-rate is from 0%% to 100%%, or from 0 to 1, not %q", text)
	}
	return share, nil
}

func joinSweeps(files []string) (*sweep.Result, error) {
	parts := make([]sweep.Part, len(files))
	for i, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("can't read a sweep: %w", err)
		}
		if text, err = textfile.Decode(text); err != nil { // PowerShell's > writes UTF-16, or a BOM
			return nil, fmt.Errorf("can't read %s: %w", file, err)
		}
		parts[i] = sweep.Part{Name: file, Result: &sweep.Result{}}
		if err := json.Unmarshal(text, parts[i].Result); err != nil {
			return nil, fmt.Errorf("%s is not what sweep --json writes: %w", file, err)
		}
		if len(parts[i].Runs) == 0 {
			return nil, fmt.Errorf("%s holds no runs. Only a sweep without --vary can be joined", file)
		}
	}
	return sweep.Join(parts...)
}
