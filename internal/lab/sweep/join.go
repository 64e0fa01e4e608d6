package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
)

// A Part is a sweep to be joined, and what to call it in an error.
type Part struct {
	Name string
	*Result
}

// Join returns the sweep that has the runs of several. They must differ in nothing but their seeds, and share none.
func Join(parts ...Part) (*Result, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no sweeps to join")
	}
	whole := *parts[0].Result
	whole.Runs, whole.LeftOut = nil, append([]string{}, whole.LeftOut...)
	holders := map[int64]string{}
	for i, part := range parts {
		if i > 0 {
			if err := parts[0].checkSame(part); err != nil {
				return nil, fmt.Errorf("the sweeps can't be joined: %w", err)
			}
		}
		for _, run := range part.Runs {
			if holder, taken := holders[run.Seed]; taken {
				return nil, fmt.Errorf("seed %d is in more than one sweep: in %s and in %s", run.Seed, holder, part.Name)
			}
			holders[run.Seed] = part.Name
		}
		whole.Runs = append(whole.Runs, part.Runs...)
	}
	slices.SortFunc(whole.Runs, func(a, b Run) int { return cmp.Compare(a.Seed, b.Seed) })
	whole.Summary = Summarise(whole.Runs)
	return &whole, nil
}

// checkSame says why the games of two parts are not of one kind, or returns nil.
func (a Part) checkSame(b Part) error {
	for _, part := range []Part{a, b} {
		if len(part.Content) == 0 {
			return fmt.Errorf("%s doesn't say what content it was played with. Run that sweep again", part.Name)
		}
	}
	for _, term := range [][3]string{
		{"stage", a.Stage, b.Stage},
		{"skill", string(a.Skill), string(b.Skill)},
		{"time limit", fmt.Sprint(a.MaxSeconds, " s"), fmt.Sprint(b.MaxSeconds, " s")},
		{"version of Towersmith", a.Version, b.Version},
	} {
		if term[1] != term[2] {
			return fmt.Errorf("the %s is %q in %s, but %q in %s", term[0], term[1], a.Name, term[2], b.Name)
		}
	}
	if refs := a.Content.Differences(b.Content); len(refs) > 0 {
		return fmt.Errorf("%s and %s were played with different content. They differ in %s", a.Name, b.Name, prose.Few(refs, 10))
	}
	return nil
}
