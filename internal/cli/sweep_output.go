package cli

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/folder"
)

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func printSweep(w io.Writer, r *sweep.Result) error {
	s, games := r.Summary, float64(len(r.Runs))
	first, last, gaps := r.Runs[0].Seed, r.Runs[len(r.Runs)-1].Seed, ""
	if last-first != int64(len(r.Runs)-1) {
		gaps = ", with gaps"
	}
	fmt.Fprintf(w, "%s, seeds %d to %d%s: the %s bot wins %s\n", r.Stage, first, last, gaps, r.Skill, s.WinRate)
	table := newTable(w)
	if s.NoLives {
		fmt.Fprintf(w, "%d lost, %d timed out; on average a game lasts %.0f s\n", s.Lost, s.TimedOut, s.Seconds)
	} else {
		fmt.Fprintf(w, "%d lost, %d timed out; on average %.1f lives are left after %.0f s\n", s.Lost, s.TimedOut, s.Lives, s.Seconds)
	}
	ifLives := func(columns string) string {
		if s.NoLives {
			return ""
		}
		return columns
	}
	if len(s.Waves) > 0 {
		fmt.Fprintln(table, "\nwave\treached\tlost there"+ifLives("\tleaks a game\tlives a game"))
	}
	for i, wave := range s.Waves {
		fmt.Fprintf(table, "%d\t%d\t%d%s\n", i+1, wave.Reached, wave.Ended, ifLives(fmt.Sprintf("\t%.2f\t%.2f", float64(wave.Leaked)/games, float64(wave.LivesLost)/games)))
	}
	if len(s.Towers) > 0 {
		fmt.Fprintln(table, "\nin a game\tbuilt\tgold\tdamage\toverkill")
	}
	for _, t := range s.Towers {
		fmt.Fprintf(table, "%s\t%.2f\t%.0f\t%.0f\t%.0f\n", t.Ref, float64(t.Built)/games, float64(t.Spent)/games, t.Damage/games, t.Overkill/games)
	}
	if len(s.Cards) > 0 {
		fmt.Fprintln(table, "\ncard\tgames\twon")
	}
	for _, card := range s.Cards {
		fmt.Fprintf(table, "%s\t%d\t%s\n", card.ID, card.With.Games, sweep.Percent(card.With.Rate))
	}
	return table.Flush()
}

// printCurve ends on the answer, if there is one.
func printCurve(w io.Writer, c *sweep.Curve, answer *sweep.Answer) error {
	fmt.Fprintf(w, "%s, as %s of %s changes (it is %s now)\n", c.Stage, c.Pointer, c.Record, jsondoc.Decimal(c.Now))
	if len(c.LeftOut) > 0 {
		fmt.Fprintln(w, report.LeftOut(c.LeftOut))
	}
	table := newTable(w)
	title, figure := "lives left", func(s *sweep.Summary) float64 { return s.Lives }
	if !slices.ContainsFunc(c.Points, func(p sweep.Point) bool { return !p.Summary.NoLives }) {
		title, figure = "seconds", func(s *sweep.Summary) float64 { return s.Seconds }
	}
	fmt.Fprintln(table, "value\t"+title+"\twon")
	for _, p := range c.Points {
		fmt.Fprintf(table, "%s\t%.1f\t%s\n", jsondoc.Decimal(p.Value), figure(&p.Summary), p.Summary.WinRate)
	}
	if answer != nil {
		fmt.Fprintln(table, answer.Verdict)
	}
	return table.Flush()
}

// write gives the output in each form that the flags ask for.
func (f *sweepFlags) write(cmd *cobra.Command, project *content.Project, o sweepOutput) error {
	switch out := cmd.OutOrStdout(); {
	case o.answer != nil && f.asJSON:
		return printJSON(out, o.answer)
	case o.curve != nil && f.asJSON:
		return printJSON(out, o.curve)
	case f.asJSON:
		return printJSON(out, struct {
			*sweep.Result
			Findings []report.Finding `json:"findings"`
		}{o.result, append([]report.Finding{}, report.Findings(project, o.result)...)})
	case o.curve != nil:
		return printCurve(out, o.curve, o.answer)
	default:
		err := printSweep(out, o.result)
		for i, finding := range report.Findings(project, o.result) {
			if i == 0 {
				fmt.Fprintln(out)
			}
			fmt.Fprintln(out, finding.Text)
		}
		return err
	}
}

func (o sweepOutput) writeHTML(file string, project *content.Project) (err error) {
	var page bytes.Buffer
	if o.curve != nil {
		err = report.WriteCurve(&page, project, o.curve, o.answer)
	} else {
		err = report.Of(project, o.result).WriteHTML(&page)
	}
	if err != nil {
		return fmt.Errorf("can't write the report: %w", err)
	}
	return folder.Export(file, page.Bytes())
}

// reportLimits names the games that passed a limit, and fails if there are any.
func (o sweepOutput) reportLimits(cmd *cobra.Command) error {
	stopped := 0
	if o.curve != nil {
		for _, point := range o.curve.Points {
			stopped += point.Summary.Stopped
			if point.Limit != "" {
				fmt.Fprintf(cmd.ErrOrStderr(), "at %g: %s\n", point.Value, point.Limit)
			}
		}
	} else {
		for _, run := range o.result.Stopped() {
			stopped++
			fmt.Fprintf(cmd.ErrOrStderr(), "seed %d: %s\n", run.Seed, run.Limit)
		}
	}
	if stopped == 0 {
		return nil
	}
	return contentError{fmt.Errorf("%s passed a limit", prose.Count(stopped, "game"))}
}
