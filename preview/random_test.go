package preview_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/fixture"
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/preview"
	"github.com/towersmith/towersmith/schema"
)

// randomEntity has any of the components, with numbers from the least allowed to a few.
func randomEntity(random *rand.Rand, components *schema.Field) string {
	var all []string
	for _, component := range components.Fields {
		if random.IntN(3) == 0 {
			continue
		}
		var fields []string
		for _, f := range component.Fields {
			switch {
			case f.Type == schema.Number || f.Type == schema.Integer:
				fields = append(fields, fmt.Sprintf("%q: %s", f.Key, form.Stepped(f, 0, random.IntN(40))))
			case f.Type == schema.Choice:
				fields = append(fields, fmt.Sprintf("%q: %q", f.Key, f.Choices[random.IntN(len(f.Choices))].Value))
			case f.Tag != "" && random.IntN(2) == 0:
				fields = append(fields, fmt.Sprintf(`%q: {"type": "projectile", "speed": 5}`, f.Key))
			}
		}
		all = append(all, fmt.Sprintf("%q: {%s}", component.Key, strings.Join(fields, ", ")))
	}
	return `{"components": {` + strings.Join(all, ", ") + `}}`
}

// Any component works on any entity, and may come or go while the game runs.
func TestAnyMixOfComponentsPlaysTheSameTwice(t *testing.T) {
	files := []string{"towers/gun.json", "towers/ray.json", "objects/spikes.json", "objects/pit.json", "enemies/hopper.json"}
	battle := fixture.Battle()
	battle["stages/s.json"] = strings.Replace(battle["stages/s.json"], `, "components": {"weapon": {"damage": 4}}`, "", 1)
	base, picture := battle.Load(t), image.NewRGBA(image.Rect(0, 0, 160, 120))
	play := func(seed uint64) preview.Result {
		random, project := rand.New(rand.NewPCG(seed, 0)), base
		game, err := preview.New(project, "s", preview.Options{Actions: []byte(battleActions)})
		if err != nil {
			t.Fatal(err)
		}
		for step := range 16 {
			project = project.With(map[string][]byte{files[random.IntN(len(files))]: []byte(randomEntity(random, project.Schemas().Components()))})
			reload(t, game, project)
			game.Draw(picture)
			runTo(t, game, float64(step)/2)
		}
		return game.Result()
	}
	for seed := range uint64(25) {
		first, second := play(seed), play(seed)
		if first.Hash != second.Hash || first.Killed+first.Leaked > first.Spawned || first.Lives < 0 || first.Gold < 0 {
			t.Fatalf("seed %d:\n%+v\n%+v", seed, first, second)
		}
	}
}
