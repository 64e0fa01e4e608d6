package sweep

import (
	"fmt"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// Dependencies are found without compiling, so this holds them to what the game does compile.
func TestDependenciesHoldAllThatTheGameCompiles(t *testing.T) {
	projects := fixture.Samples(t)
	for seed := range uint64(40) {
		gen := fixture.NewGenerator(seed, 0)
		files, spoilt := gen.Game(), fixture.RandomRecords[gen.IntN(len(fixture.RandomRecords))]
		projects[fmt.Sprint("random ", seed)] = files.Load(t)
		files[spoilt] = gen.Corrupt(files[spoilt])
		projects[fmt.Sprint("spoilt ", seed)] = files.Load(t)
	}
	for name, project := range projects {
		for _, stage := range project.Records(content.Stages) {
			program, err := sim.Compile(project, stage.ID(), nil)
			if isPlayable(project, stage.ID()) != (err == nil) {
				t.Errorf("%s, %s: compiling gives %v", name, stage.ID(), err)
			}
			if err != nil {
				continue
			}
			deps := DependenciesOf(project, stage.ID())
			if !slices.Equal(deps.leftOut, program.LeftOut) {
				t.Errorf("%s, %s: the game leaves out %v", name, stage.ID(), program.LeftOutRefs())
			}
			var compiled []*content.Record
			for _, entity := range program.Types {
				compiled = append(compiled, entity.Record())
			}
			for _, card := range program.Cards {
				compiled = append(compiled, card.Record)
			}
			for _, status := range program.Statuses {
				compiled = append(compiled, status.Record)
			}
			for _, r := range compiled {
				if r != nil && !slices.Contains(deps.records, r) {
					t.Errorf("%s, %s: %s is missing", name, stage.ID(), r.Ref())
				}
			}
		}
	}
}
