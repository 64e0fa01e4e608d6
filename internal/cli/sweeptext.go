package cli

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func printSweep(w io.Writer, r *sweep.Result) error {
	s, games := r.Summary, float64(len(r.Runs))
	first, last, gaps := r.Runs[0].Seed, r.Runs[len(r.Runs)-1].Seed, ""
	if last-first != int64(len(r.Runs)-1) {
		gaps = ", with gaps"
	}
	fmt.Fprintf(w, "%s, seeds %d to %d%s: the %s bot wins %s\n", r.Stage, first, last, gaps, r.Skill, s.WinRate)
	fmt.Fprintf(w, "%d lost, %d timed out; on average %.1f lives are left after %.0f s\n", s.Lost, s.TimedOut, s.Lives, s.Seconds)
	table := newTable(w)
	if len(s.Waves) > 0 {
		fmt.Fprintln(table, "\nwave\treached\tlost there\tleaks a game\tlives a game")
	}
	for i, wave := range s.Waves {
		fmt.Fprintf(table, "%d\t%d\t%d\t%.2f\t%.2f\n", i+1, wave.Reached, wave.Ended, float64(wave.Leaked)/games, float64(wave.LivesLost)/games)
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
	fmt.Fprintln(table, "value\tlives left\twon")
	for _, p := range c.Points {
		fmt.Fprintf(table, "%s\t%.1f\t%s\n", jsondoc.Decimal(p.Value), p.Summary.Lives, p.Summary.WinRate)
	}
	if answer != nil {
		fmt.Fprintln(table, answer.Verdict)
	}
	return table.Flush()
}
