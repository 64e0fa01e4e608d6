package form

import (
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAComponentThatAPatchGivesShowsItsDefaults(t *testing.T) {
	p := fixture.Files{
		"components/bomb.json": `{"type": "object", "x-gives": {}, "properties": {
			"damage": {"title": "Damage", "type": "number", "default": 30, "x-unit": "damage"},
			"radius": {"type": "number", "default": 1, "x-unit": "tiles"},
			"allies": {"type": "boolean", "default": true},
			"leaves": {"type": "string", "x-ref": "status", "default": "primed"},
			"spares": {"type": "string", "x-ref": "tag"}}}`,
		"statuses/primed.json": `{"name": "Primed", "components": {"bomb": {}, "weapon": {"damage": 1}}}`,
	}.Load(t)
	for pointer, want := range map[string]string{
		"/bomb/damage": "30 by default", "/bomb/radius": "1 tile by default", "/bomb/allies": "On by default",
		"/bomb/leaves": "Primed by default", "/bomb/spares": "As it is",
		"/weapon/splash": "As it is", // that is only a change, so no entity gets a weapon by it
	} {
		at, _ := jsondoc.ParsePointer("/components" + pointer)
		if got := Root(p, p.Record("statuses/primed")).At(at).UnsetText(); got != want {
			t.Errorf("%s says %q, want %q", pointer, got, want)
		}
	}
}
