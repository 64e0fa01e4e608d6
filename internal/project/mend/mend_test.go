package mend

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func TestAPlainProblemHasAFixThatIsOneStepAndChangesOneWord(t *testing.T) {
	const tower, stage = "towers/a.json", "stages/s.json"
	good := fixture.Files{
		"towers/parent.json": `{"trait": true}`, "statuses/slow.json": `{"duration": 1}`, "enemies/grunt.json": `{"components": {"tags": {"flying": true}}}`,
		tower: "\xef\xbb\xbf" + `{"extends": ["parent"], // kept
			"components": {"look": {"sprite": "cannon"}, "weapon:b": {"range": 150, "cooldown": 1.5, "damage": 2, "critChance": 0.25, "pierceArmor": true, "target": "strongest",
				"only": {"tags": "flying"}, "delivery": {"type": "projectile", "speed": 3}, "applies": {"slow": {}}},
				"rules": {"r": {"when": {"event": "death"}, "do": [{"effect": "gold", "amount": "=4 * self.stacks.slow + game.wave"}]}}},
			"levels": {"2": {"cost": 2000}, "long": {"cost": 9, "after": "2", "modifiers": {"weapon.damage": {"add": 1}}, "components": {"weapon:b": {"splash": 7}}}}}`,
		stage: `{"size": [9, 8], "paths": {"north": {"points": [[0, 1], [5, 1]]}}, "placed": [{"entity": "a", "at": [1, 1], "level": "long"}],
			"waves": [{"groups": [{"enemy": "grunt", "count": 1, "path":  "north"}]}]}`,
	}
	if problems := good.Load(t).Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	for _, c := range [][3]string{
		{tower, `"extends"`, `"extend"`}, {tower, `"parent"`, `"parnet"`}, {tower, `"look"`, `"lok"`}, {tower, `"weapon:b": {"range"`, `"wepon:b": {"range"`},
		{tower, `"cooldown"`, `"coolDown"`}, {tower, `"cooldown"`, `"pause"`}, {tower, `"speed"`, `"sped"`}, {tower, `"type"`, `"typ"`}, {tower, `"splash"`, `"spash"`},
		{tower, `"strongest"`, `"stronges"`}, {tower, `"projectile"`, `"projetile"`}, {tower, `"death"`, `"dies"`},
		{tower, `"cannon"`, `"canon"`}, {tower, `"slow"`, `"slwo"`}, {tower, `"flying"`, `"flyng"`}, {tower, `"weapon.damage"`, `"weapon.damge"`},
		{tower, `150`, `"150"`}, {tower, `1.5`, `"1,5"`}, {tower, `0.25`, `"25%"`}, {tower, `2000`, `"2,000"`}, {tower, `true`, `"true"`}, {tower, `"after": "2"`, `"after": 2`},
		{tower, `stacks.slow`, `staks.slow`}, {tower, `stacks.slow`, `stacks.slwo`}, {tower, `game.wave`, `gmae.wave`},
		{stage, `"grunt"`, `"Grunt"`}, {stage, `  "north"`, `  "nort"`}, {stage, `"long"`, `"lnog"`}, {stage, `8]`, `"8"]`},
	} {
		files := maps.Clone(good)
		files[c[0]] = strings.Replace(good[c[0]], c[1], c[2], 1)
		w, err := workspace.Open(files.Write(t))
		if err != nil {
			t.Fatal(err)
		}
		var fixes []Fix
		for _, problem := range w.Problems() {
			fixes = append(fixes, For(w.Project(), problem)...)
		}
		if len(fixes) == 0 {
			t.Errorf("%s has no fix: %v", c[2], w.Problems())
			continue
		}
		if err := w.Do(fixes[0].Command); err != nil || string(w.Project().Text(c[0])) != good[c[0]] {
			t.Errorf("%s is fixed to %s: %v", c[2], fixes[0].To, err)
		}
		w.Undo()
		if len(w.Unsaved()) > 0 || w.UndoLabel() != "" {
			t.Errorf("the fix of %s is not one step", c[2])
		}
	}
}

func TestWhatIsNotPlainIsAskedOrLeft(t *testing.T) {
	for fields, want := range map[string]string{
		`"speed": "1,500"`: "1500 1.5", `"speed": "fast"`: "", `"speed": -1`: "", `"speed": 1, "sped": 2`: "", `"speed": 1, "zzzzzzzz": 2`: "", ``: "",
	} {
		project := fixture.Files{"enemies/e.json": `{"components": {"walker": {` + fields + `}}}`}.Load(t)
		var got []string
		for _, fix := range For(project, project.Problems()[0]) {
			got = append(got, fix.To)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s is offered %v", fields, got)
		}
	}
}

// slips lists the ways of writing each value of a cell slightly wrong.
func slips(c form.Cell, slip func(c form.Cell, isKey bool, value string)) {
	text := c.Written.Text()
	switch {
	case c.Field == nil || c.Field.Type == schema.Any:
		return
	case text != "" && (c.Field.Type == schema.Choice || c.Field.Ref != "" && !c.Field.Defines):
		slip(c, false, jsondoc.Quote(text+"q"))
	case c.Field.Type == schema.Number || c.Field.Type == schema.Integer || c.Field.Type == schema.Bool:
		slip(c, false, jsondoc.Quote(c.Written.String()))
	}
	for key, member := range c.Written.Members() {
		if !member.IsNull() {
			slips(c.Child(key), slip)
			if c.Field.Type == schema.Object {
				slip(c.Child(key), true, "q"+key)
			}
		}
	}
	for i := range c.Written.Items() {
		slips(c.Child(strconv.Itoa(i)), slip)
	}
}

func TestEverySuggestionOfAMessageIsAButton(t *testing.T) {
	gen, offered := rand.New(rand.NewPCG(1, 1)), 0
	for _, project := range []*content.Project{fixture.Battle().Load(t), fixture.NewGenerator(3, 0).Game().Load(t)} {
		for _, r := range project.Records() {
			slips(form.Root(project, r), func(c form.Cell, isKey bool, wrong string) {
				if gen.IntN(3) > 0 || c.Written != c.Stored() { // the latter is only how the form shows it
					return
				}
				doc := jsondoc.Parse(r.File(), project.Text(r.File()))
				if value, _ := jsondoc.ParseValue(wrong); isKey {
					doc, _ = doc.Rename(c.Pointer, wrong)
				} else {
					doc, _ = doc.Set(c.Pointer, value)
				}
				broken := project.With(map[string][]byte{r.File(): doc.Bytes()})
				for _, problem := range edit.AddedErrors(project.Problems(), broken.Problems()) {
					_, meant, suggests := strings.Cut(problem.Message, "Did you mean ")
					fixes := For(broken, problem)
					offered += len(fixes)
					if suggests && (len(fixes) != 1 || !strings.HasPrefix(fixes[0].To, strings.TrimSuffix(meant, `"?`))) || strings.Contains(problem.Message, "in quotes, which") && len(fixes) != 1 {
						t.Errorf("%v is offered %d fixes", problem, len(fixes))
					}
				}
			})
		}
	}
	if offered < 100 {
		t.Errorf("only %d fixes were offered", offered)
	}
}
