package edit_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAnOverrideStaysWhateverIsDoneToItsParent(t *testing.T) {
	const stage, other = "stages/s.json", "towers/other.json"
	// Each override is given the value that it would inherit.
	values := map[string]string{
		"/weapon/damage": "10", "/weapon/pierceArmor": "true", "/weapon/target": `"last"`, "/weapon/splash": "0", "/weapon/delivery/speed": "4",
		"/weapon/only/tags": `["a", "b"]`, "/look/sprite": `"cannon"`, "/tags/a": "true",
	}
	holders := map[string]string{frost: "/components", stage: "/placed/0/components", "towers/levelled.json": "/levels/2/components"}
	toAll := func(do func(e *edit.Edit, pointer, value string) error) func(*edit.Edit) error {
		return func(e *edit.Edit) error {
			for pointer, value := range values {
				if err := do(e, "/components"+pointer, value); err != nil {
					return err
				}
			}
			return nil
		}
	}
	parent := func(e *edit.Edit) usage.Thing { return usage.Of(e.Project().Record(arrow)) }
	for name, do := range map[string]func(*edit.Edit) error{
		"other values":    func(e *edit.Edit) error { e.Put(arrow, e.Project().Text(other)); return nil },
		"the same values": toAll(func(e *edit.Edit, pointer, value string) error { return e.Set(arrow, at(pointer), value) }),
		"reset":           toAll(func(e *edit.Edit, pointer, _ string) error { return e.Reset(arrow, at(pointer)) }),
		"removed":         func(e *edit.Edit) error { return e.Remove(arrow, at("/components/weapon")) },
		"another type":    func(e *edit.Edit) error { return e.Choose(arrow, at("/components/weapon/delivery/type"), "mortar") },
		"another parent":  func(e *edit.Edit) error { return e.SetNames(frost, at("/extends"), []string{"other"}) },
		"one more parent": func(e *edit.Edit) error { return e.Extend(frost, "other") },
		"no parent":       func(e *edit.Edit) error { return e.SetNames(frost, at("/extends"), nil) },
		"a grandparent":   func(e *edit.Edit) error { return e.Extend(arrow, "other") },
		"renamed":         func(e *edit.Edit) error { return e.Rename(parent(e), "bow") },
		"deleted":         func(e *edit.Edit) error { return e.Delete(parent(e), "") },
		"replaced":        func(e *edit.Edit) error { return e.Delete(parent(e), "other") },
		"broken":          func(e *edit.Edit) error { e.Put(arrow, []byte("{")); return nil },
	} {
		w := open(t, fixture.Files{
			arrow: `{"components": {"look": {"sprite": "cannon"}, "tags": {"a": true}, "weapon": {"range": 1, "cooldown": 1, "damage": 10, "pierceArmor": true,
				"target": "last", "only": {"tags": ["a", "b"]}, "delivery": {"type": "projectile", "speed": 4}}}}`,
			other: `{"components": {"look": {"sprite": "saw"}, "tags": {"a": false}, "weapon": {"range": 1, "cooldown": 1, "damage": 7, "pierceArmor": false,
				"target": "first", "splash": 2, "only": {"tags": "c"}, "delivery": {"type": "projectile", "speed": 9}}}}`,
			frost: `{"extends": "arrow"}`, "towers/levelled.json": `{"extends": "arrow", "levels": {"2": {"cost": 1}}}`, stage: `{"placed": [{"entity": "arrow", "at": [1, 1]}]}`,
		})
		for file, holder := range holders {
			for pointer, value := range values {
				change(t, w, setTo(file, holder+pointer, value))
			}
		}
		change(t, w, do)
		must(t, w.Save())
		saved, err := folder.Load(w.Dir())
		must(t, err)
		for file, holder := range holders {
			for pointer, value := range values {
				if c := form.Root(saved, saved.Record(file)).At(at(holder + pointer)); c.Origin() != form.Own || c.JSON() != value {
					t.Errorf("%s: %s%s is %q, from %v", name, file, c.Pointer, c.JSON(), c.Origin())
				}
			}
		}
	}
}

func TestOverrides(t *testing.T) {
	w := open(t, fixture.Towers())
	change(t, w, setTo(frost, "/components/weapon/damage", "10"))
	change(t, w, setTo(arrow, "/components/weapon/damage", "99"))
	if c := form.Root(w.Project(), w.Project().Record(frost)).At(at("/components/weapon/damage")); c.Text() != "10" || !c.Overrides() {
		t.Errorf("an override that equalled its parent is now %s", c.Text())
	}
	change(t, w, func(e *edit.Edit) error { return e.Reset(frost, at("/components/weapon/damage")) })
	expectText(t, w, frost, fixture.Towers()[frost])
	change(t, w, func(e *edit.Edit) error { return e.Remove(frost, at("/components/armor")) })
	expectText(t, w, frost, `{"extends": "arrow", "components": {"armor": null}}`)
	change(t, w, func(e *edit.Edit) error { return e.Choose(frost, at("/components/weapon/delivery/type"), "projectile") })
	expectText(t, w, frost, `{"extends": "arrow", "components": {"armor": null, "weapon": {"delivery": {"type": "projectile", "speed": 10}}}}`)
	change(t, w, func(e *edit.Edit) error { return e.Choose(frost, at("/components/weapon/delivery/type"), "instant") })
	expectText(t, w, frost, `{"extends": "arrow", "components": {"armor": null, "weapon": {"delivery": {"type": "instant"}}}}`)
}

func TestAPlacedEntityOverridesItsRecord(t *testing.T) {
	files := fixture.Towers()
	files["stages/s.json"] = `{"size": [5, 5], "placed": [{"entity": "frost", "at": [1, 1]}], "buildSpots": [[2, 2]]}`
	w, pointer := open(t, files), at("/placed/0/components/weapon/range")
	cell := func() form.Cell { return form.Root(w.Project(), w.Project().Record("stages/s")).At(pointer) }
	if c := cell(); c.Origin() != form.Inherited || c.Source().ID() != "arrow" {
		t.Errorf("origin %v", c.Origin())
	}
	change(t, w, func(e *edit.Edit) error { return e.Set("stages/s.json", pointer, "5") })
	if c := cell(); c.Origin() != form.Own || !c.Overrides() || c.Text() != "5" {
		t.Errorf("origin %v, text %s", c.Origin(), c.Text())
	}
	change(t, w, func(e *edit.Edit) error { return e.Reset("stages/s.json", pointer) })
	change(t, w, func(e *edit.Edit) error { return e.Remove("stages/s.json", at("/buildSpots/0")) })
	expectText(t, w, "stages/s.json", `{"size": [5, 5], "placed": [{"entity": "frost", "at": [1, 1]}]}`)
}
