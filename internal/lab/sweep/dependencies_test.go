package sweep

import (
	"fmt"
	"slices"
	"strings"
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

func TestAComponentAndANamedValueAreAmongWhatDecidesAGame(t *testing.T) {
	own := func(title, gives string) string {
		return `{"title": "` + title + `", "type": "object", "x-gives": {` + gives + `}}`
	}
	const armed = `"buildable": {"cost": 1}, "weapon": {"range": 1, "cooldown": 1, "damage": "=values.power", "applies": {"burn": {}}}`
	before := fixture.Files{
		"project.json": `{"format": 1, "values": {"power": 1}}`, "stages/s.json": `{"size": [4, 4]}`, "statuses/burn.json": `{"duration": 1}`,
		"towers/t.json": `{"components": {"armed": {}}}`, "components/armed.json": own("Armed", armed), "components/spare.json": own("Spare", ""),
	}.Load(t)
	for _, c := range []struct{ file, text, differs string }{
		{"project.json", `{"format": 1, "values": {"power": 2}}`, "project"},
		{"statuses/burn.json", `{"duration": 2}`, "statuses/burn"},
		{"components/armed.json", own("Armed", armed+`, "stealth": {}`), "components/armed"},
		{"components/armed.json", own("Renamed", armed), ""},
		{"components/spare.json", own("Spare", `"stealth": {}`), ""},
	} {
		after := before.With(map[string][]byte{c.file: []byte(c.text)})
		if got := strings.Join(ContentOf(before, "s").Differences(ContentOf(after, "s")), " "); got != c.differs {
			t.Errorf("an edit of %s changes %q, want %q", c.file, got, c.differs)
		}
		if c.differs != "" && DependenciesOf(before, "s").Same(DependenciesOf(after, "s")) {
			t.Errorf("an edit of %s goes unnoticed", c.file)
		}
	}
}
