package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

type measureFlags struct {
	enemy, tower, level string
	health              float64
	crowd, asJSON       bool
}

func measureCommand() *cobra.Command {
	var flags measureFlags
	cmd := &cobra.Command{
		Use:     "measure DIR REC",
		Short:   "Play a record in small games, and print what it does",
		Example: "  towersmith measure my-game towers/cannon\n  towersmith measure my-game towers/cannon --enemy knight --crowd --json",
		Args:    exactly(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, r, err := loadRecord(args[0], args[1])
			if err != nil {
				return err
			}
			asked, bearer := r, ""
			if r.Kind() == content.Components {
				if blockers := project.Blockers(r); len(blockers) > 0 {
					printProblems(cmd.ErrOrStderr(), blockers)
					return errReported
				}
				project, r, bearer = measure.Bearer(project, r, "")
			}
			choice, err := flags.choice(project, r)
			if err != nil {
				return err
			}
			result, err := measure.New(project).Try(cmd.Context(), r, choice)
			if blocked, ok := errors.AsType[*sim.BlockedError](err); ok {
				printProblems(cmd.ErrOrStderr(), blocked.Problems)
				return errReported
			} else if err != nil {
				return contentError{fmt.Errorf("%s can't be measured: %w", asked.Ref(), err)}
			}
			if flags.asJSON {
				all := measurementOf(asked, result)
				if bearer != "" {
					all["bearer"] = bearer
				}
				return printJSON(cmd.OutOrStdout(), all)
			}
			if bearer != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "With %s, ", asked.Name())
			}
			return printMeasurement(cmd.OutOrStdout(), r, result)
		},
	}
	cmd.Flags().StringVar(&flags.enemy, "enemy", "", "the `ID` of the enemy to try it against (default the plainest that it has an effect on)")
	cmd.Flags().StringVar(&flags.tower, "tower", "", "the `ID` of the tower to try it with or against")
	cmd.Flags().StringVar(&flags.level, "level", "", "try it at the level with this `KEY`")
	cmd.Flags().Float64Var(&flags.health, "health", 100, "start each enemy with this `PERCENT` of its health")
	cmd.Flags().BoolVar(&flags.crowd, "crowd", false, fmt.Sprintf("send %d enemies, and not one", measure.Crowd))
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print the result as JSON")
	return cmd
}

// choice refuses what the meter would fill in otherwise, since a script would not notice.
func (f *measureFlags) choice(project *content.Project, r *content.Record) (measure.Choice, error) {
	choice, role := measure.Choice{Level: f.level, Hurt: 1 - f.health/100}, measure.RoleOf(r)
	if f.crowd {
		choice.Count = measure.Crowd
	}
	var levels []string
	for key := range r.Value().Get("levels").Members() {
		levels = append(levels, key)
	}
	switch {
	case role == measure.NoRole:
		return choice, fmt.Errorf("%s can't be measured: only towers, objects, enemies, statuses, cards and components can", r.Ref())
	case !(f.health >= 1 && f.health <= 100):
		return choice, errors.New("--health must be from 1 to 100")
	case f.enemy != "" && role == measure.Attacker:
		return choice, errors.New("an enemy is tried against a --tower, not an --enemy")
	case f.level != "" && role != measure.Defender:
		return choice, errors.New("--level is for a tower or an object")
	case f.level != "" && !slices.Contains(levels, f.level):
		return choice, fmt.Errorf("%s has no level %q.%s", r.Ref(), f.level, nearest.Hint(f.level, levels))
	}
	var enemyErr, towerErr error
	choice.Enemy, enemyErr = participant(project, f.enemy, "enemy", content.Enemies)
	choice.Tower, towerErr = participant(project, f.tower, "tower", content.Towers, content.Objects)
	return choice, cmp.Or(enemyErr, towerErr)
}

// participant returns the id of a record of some kinds, given as an id or as a REC, or "" for none.
func participant(project *content.Project, name, noun string, kinds ...content.Kind) (string, error) {
	records := slices.DeleteFunc(project.Records(kinds...), (*content.Record).Trait)
	if r := cmp.Or(project.Lookup(kinds[0], name), project.Record(name)); slices.Contains(records, r) {
		return r.ID(), nil
	} else if name == "" {
		return "", nil
	}
	return "", fmt.Errorf("there is no %s %q.%s", noun, name, nearest.Hint(name, xslices.Map(records, (*content.Record).ID)))
}

func printMeasurement(w io.Writer, r *content.Record, result *measure.Result) error {
	fmt.Fprintf(w, "%s %s: %s\n", r.Name(), result.Opponent, result.Verdict)
	table := newTable(w)
	for _, f := range result.Notable {
		line := f.Label + "\t" + f.Text(f.Value)
		if f.Compared {
			line += "\t" + f.Text(f.Without) + " without"
		}
		fmt.Fprintln(table, line)
	}
	return table.Flush()
}

// measurementOf is the JSON of a result: who took part, and each figure under its key.
func measurementOf(r *content.Record, result *measure.Result) map[string]any {
	c, without, remarks := result.Choice, map[string]any{}, map[string]string{}
	all := map[string]any{
		"record": r.Ref(), "enemy": c.Enemy, "tower": strings.TrimPrefix(c.Tower, measure.Nobody), "count": c.Count, "level": c.Level,
		"health": sweep.Round4(100 * (1 - c.Hurt)), "passing": result.Passing, "verdict": result.Verdict, "without": without, "remarks": remarks,
	}
	number := func(v measure.Value) any {
		if !v.Known {
			return nil
		}
		return sweep.Round4(v.Number)
	}
	for _, f := range result.Figures {
		all[f.Key] = number(f.Value)
		if f.Compared {
			without[f.Key] = number(f.Without)
		}
		if f.Remark != "" {
			remarks[f.Key] = f.Remark
		}
	}
	return all
}
