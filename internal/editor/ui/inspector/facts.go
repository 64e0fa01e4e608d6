package inspector

import (
	"context"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

const stillMeasuring = "Measuring…"

// A factFinder sums up the record on show. It measures an entity in the background, and for a moment keeps to what it last said of that one.
type factFinder struct {
	measuring job.Latest
	// project and file are what was last asked about, and measured what was last found of that file.
	project        *content.Project
	file, measured string
	// casts holds who the designer has put on the test range with each record, by its file.
	casts map[string]measure.Choice
}

// SetCast has a record summed up against those who are on the test range with it.
func (in *Inspector) SetCast(file string, cast measure.Choice) {
	in.facts.setCast(file, cast)
	in.explain("")
}

func (f *factFinder) setCast(file string, cast measure.Choice) {
	if f.casts == nil {
		f.casts = map[string]measure.Choice{}
	}
	f.casts[file], f.project = measure.Choice{Enemy: cast.Enemy, Tower: cast.Tower, Count: cast.Count}, nil
}

// facts says how a record plays, and what it still needs to play a part. onMeasured is called when there is more to say.
func (f *factFinder) facts(project *content.Project, r *content.Record, onMeasured func()) string {
	row := sim.RowOf(project, r)
	if row == nil {
		f.measuring.Cancel()
		f.file = ""
		return hint(project, r)
	}
	if r.File() != f.file {
		f.measured = stillMeasuring
	}
	if project != f.project || r.File() != f.file {
		f.project, f.file = project, r.File()
		cast := f.casts[f.file]
		f.measuring.Start(0, func(ctx context.Context) func() {
			ctx, cancel := context.WithTimeout(ctx, measure.Patience)
			defer cancel()
			defer job.ReportIfSlow(ctx, func() {
				f.measured = stillMeasuring
				onMeasured()
			})()
			result, err := measure.New(project).Try(ctx, r, cast)
			return func() {
				f.measured = measuredFacts(r, row, result, err)
				onMeasured()
			}
		})
	}
	// The range beside it may be showing another level, or a hurt enemy.
	numbers := scene.Numbers(row)
	if len(row.Levels) > 0 {
		numbers = slices.Insert(numbers, 0, "as built")
	} else if r.Kind() == content.Enemies && row.Health != nil {
		numbers = slices.Insert(numbers, 0, "unhurt")
	}
	return strings.TrimSpace(prose.Capitalize(strings.Join(numbers, " · ")) + "\n" + f.measured)
}

func measuredFacts(r *content.Record, row *sim.Row, result *measure.Result, err error) string {
	switch {
	case err != nil:
		return measure.Explain(r, err)
	case r.Kind() == content.Enemies && row.Walker == nil:
		return "It stands still. Add a Walker to make it move."
	case result.ShowsEffect || r.Kind() == content.Enemies:
		return result.Summary()
	case len(row.Weapons)+len(row.Auras)+len(row.Traps)+row.Components().Get("rules").Len() > 0:
		return "It does nothing on the test range, " + result.Opponent + "."
	case r.Kind() == content.Towers:
		return "It does nothing on the test range. A Weapon, an Aura or Rules put it to work."
	default:
		return "It does nothing on the test range. A Trap, a Contact or Rules put it to work."
	}
}

// hint says what a status or a card still needs to play a part.
func hint(project *content.Project, r *content.Record) string {
	unused := func() bool { return !r.Trait() && len(project.UsedBy(r)) == 0 }
	switch limit := form.Root(project, r).Child("maxPicks"); {
	case r.Kind() == content.Statuses && unused():
		return "Nothing applies it yet. Add it under a weapon's Applies, to an aura, or in a rule."
	case r.Kind() == content.Statuses && !r.Trait() && isMarker(form.Root(project, r)):
		return "It only marks whoever has it, for rules to ask about. Damage, a modifier or a component makes it do more."
	case r.Kind() != content.Cards || !unused():
		return ""
	case limit.Value.Exists() && limit.Number() == 0:
		return "It is never offered, and nothing holds it yet. Add it under a stage's Cards to put it to work."
	case !slices.ContainsFunc(project.Records(), func(r *content.Record) bool { return dropsXP(project.ComponentsOf(r)) }):
		return "Cards are offered when the player levels up, but nothing drops XP yet. Give an enemy's Bounty some, or add the card under a stage's Cards."
	default:
		return "It can be offered when the player levels up."
	}
}

func isMarker(status form.Cell) bool {
	damage := status.Child("damagePerSecond")
	return !damage.IsFormula() && damage.Number() == 0 && status.Value.Get("modifiers").Len()+status.Value.Get("components").Len() == 0
}

func dropsXP(components content.Value) bool {
	for _, component := range components.Members() {
		if xp, isNumber := component.Get("xp").Number(); xp > 0 || !isNumber && component.Get("xp").Exists() { // it may be a formula
			return true
		}
	}
	return false
}
