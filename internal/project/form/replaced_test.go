package form

import (
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAFieldKnowsTheComponentThatReplacesIt(t *testing.T) {
	p := fixture.Files{
		"components/ray.json": `{"type": "object", "properties": {"reach": {"type": "number", "default": 5}},
			"x-gives": {"weapon": {"range": "=this.reach", "critChance": 0.5, "delivery": {"type": "beam", "width": 1}}}}`,
		"towers/base.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 1, "delivery": {"type": "projectile", "speed": 7}}}}`,
		"towers/t.json":    `{"extends": "base", "components": {"ray": {}}}`,
	}.Load(t)
	for pointer, want := range map[string]bool{
		"/weapon/range": true, "/weapon/critChance": true, "/weapon/delivery/type": true, "/weapon/delivery/speed": true,
		"/weapon/damage": false, "/weapon/splash": false, "/ray/reach": false,
	} {
		at, _ := jsondoc.ParsePointer("/components" + pointer)
		if got := Root(p, p.Record("towers/t")).At(at).ReplacedBy(); (got == p.Record("components/ray")) != want || got != nil && !want {
			t.Errorf("%s is replaced: %v, want %v", pointer, got != nil, want)
		}
		if Root(p, p.Record("towers/base")).At(at).ReplacedBy() != nil {
			t.Errorf("%s is replaced without the component", pointer)
		}
	}
}
