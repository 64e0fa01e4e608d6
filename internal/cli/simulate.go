package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/preview"
)

func simulateCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:   "simulate DIR --stage ID",
		Short: "Play a stage without a window, and print the result",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := flags.start(cmd, args[0], true)
			if err != nil {
				return err
			}
			if err := flags.run(game, flags.maxSeconds); err != nil {
				return err
			}
			return flags.report(cmd, game.Result(), printResult)
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.rules, "rules", false, "also say how often each rule was heard and ran, and what stopped it")
	return cmd
}

func printResult(w io.Writer, r preview.Result) {
	counts := func(c preview.Counts) string {
		return fmt.Sprintf("%d spawned, %d killed, %d leaked", c.Spawned, c.Killed, c.Leaked)
	}
	var left []string
	if !r.NoLives {
		left = append(left, fmt.Sprint(r.Lives, " lives"))
	}
	if !r.NoGold {
		left = append(left, fmt.Sprint(r.Gold, " gold"))
	}
	with := strings.TrimSuffix(", with "+strings.Join(left, " and "), ", with ")
	fmt.Fprintf(w, "%s, seed %d: %s after %.1f s%s\n", r.Stage, r.Seed, r.Outcome, float64(r.Ticks)/preview.TicksPerSecond, with)
	if len(r.LeftOut) > 0 {
		fmt.Fprintf(w, "left out for errors: %s\n", strings.Join(r.LeftOut, ", "))
	}
	fmt.Fprintf(w, "enemies: %s\n", counts(r.Counts))
	for i, wave := range r.Waves {
		fmt.Fprintf(w, "  wave %d: %s\n", i+1, counts(wave))
	}
	for _, id := range slices.Sorted(maps.Keys(r.DamageBy)) {
		fmt.Fprintf(w, "damage by %s: %.6g\n", id, r.DamageBy[id])
	}
	if r.Rules != nil {
		printRules(w, r.Rules)
	}
}

func printRules(w io.Writer, rules []preview.RuleCount) {
	fmt.Fprintf(w, "rules: %d\n", len(rules))
	for _, rule := range rules {
		fmt.Fprintf(w, "  %s %s%s: heard %d, ran %d\n", rule.Record, rule.Rule, prose.Parenthesize(rule.Component), rule.Heard, rule.Ran)
		for _, remark := range append([]string{rule.StoppedBy}, rule.NoEffect...) {
			if remark != "" {
				fmt.Fprintf(w, "    %s\n", remark)
			}
		}
	}
}
