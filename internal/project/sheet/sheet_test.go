package sheet_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var towers = fixture.Files{
	"statuses/slow.json": `{"duration": 1}`,
	"towers/arrow.json":  `{"name": "Arrow", "components": {"buildable": {"cost": 50}, "weapon": {"range": 3.0, "cooldown": 1, "damage": 10, "delivery": {"type": "projectile", "speed": 9}}}, "levels": {"2": {"cost": 40, "modifiers": {"weapon.damage": {"percent": 50}}}}}`,
	"towers/frost.json":  `{"extends": "arrow", "components": {"weapon": {"damage": 4}, "weapon:flame": {"range": 1, "cooldown": 1, "damage": 1, "applies": {"slow": {}}}}}`,
	"towers/wall.json":   `{"components": {"buildable": {"cost": 5}}, "custom": {"tier": "12"}}`,
}

func open(t *testing.T) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(towers.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func find(t *testing.T, p *content.Project, name string) sheet.Column {
	t.Helper()
	c, err := sheet.NewFinder(p, content.Towers).Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestColumns(t *testing.T) {
	p := towers.Load(t)
	var names []string
	for _, c := range sheet.Columns(p, content.Towers) {
		names = append(names, c.Name)
	}
	if !slices.Equal(names[:3], []string{"id", "name", "extends"}) {
		t.Errorf("they begin with %v", names[:3])
	}
	for _, name := range []string{"weapon.damage", "weapon.delivery.speed", "weapon:flame.applies.slow.chance", "levels.2.modifiers.weapon.damage.percent", "custom.tier"} {
		if !slices.Contains(names, name) {
			t.Errorf("no %s among %v", name, names)
		}
	}
	further := func(name string) bool {
		return slices.ContainsFunc(sheet.Further(p, content.Towers), func(c sheet.Column) bool { return c.Name == name })
	}
	if !further("weapon.splash") || !further("health.max") || further("weapon.damage") {
		t.Error("the further columns are not those that are unused")
	}
}

func TestFind(t *testing.T) {
	p := towers.Load(t)
	for name, want := range map[string]string{
		"WEAPON.FIRERATE":                     "/components/weapon/fireRate",
		"Weapon:Ice.Range":                    "/components/weapon:Ice/range",
		"weapon:FLAME.applies.burn.chance":    "/components/weapon:flame/applies/burn/chance",
		"levels.3.modifiers.weapon.range.add": "/levels/3/modifiers/weapon.range/add",
		"levels.3.components.weapon.splash":   "/levels/3/components/weapon/splash",
	} {
		if got := find(t, p, name).Pointer.String(); got != want {
			t.Errorf("%s is at %s, not %s", name, got, want)
		}
	}
	for name, want := range map[string]string{"weapon.damge": `"weapon.damage"`, "Cooldown": `"weapon.cooldown"`, "weapon": "no column", "levels..cost": "no column"} {
		if _, err := sheet.NewFinder(p, content.Towers).Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCells(t *testing.T) {
	p := towers.Load(t)
	for _, test := range []struct {
		id, column, text string
		origin           form.Origin
	}{
		{"frost", "id", "frost", form.Own},
		{"frost", "name", "", form.Unset},
		{"frost", "extends", "arrow", form.Own},
		{"frost", "weapon.damage", "4", form.Own},
		{"frost", "weapon.range", "3.0", form.Inherited},
		{"frost", "weapon.fireRate", "1", form.Default},
		{"frost", "weapon:flame.delivery.type", "instant", form.Default},
		{"wall", "weapon.fireRate", "", form.Unset},
		{"wall", "weapon.delivery.type", "", form.Unset},
		{"wall", "custom.tier", `"12"`, form.Own},
	} {
		if got := find(t, p, test.column).Cell(p, p.Record("towers/"+test.id)); got.Text != test.text || got.Origin != test.origin {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

// apply takes an id, a column and a text for each change.
func apply(t *testing.T, w *workspace.Workspace, cells ...string) error {
	t.Helper()
	var changes []sheet.Change
	for cell := range slices.Chunk(cells, 3) {
		changes = append(changes, sheet.Change{File: "towers/" + cell[0] + ".json", Column: find(t, w.Project(), cell[1]), Text: cell[2]})
	}
	return w.Do(edit.Command{Do: func(e *edit.Edit) error { return sheet.Apply(e, changes) }})
}

func TestApply(t *testing.T) {
	for name, test := range map[string]struct {
		cells        []string
		id, from, to string
	}{
		"a value":                     {[]string{"arrow", "weapon.damage", "12,5"}, "arrow", `"damage": 10`, `"damage": 12.5`},
		"the same value":              {[]string{"arrow", "weapon.range", "3"}, "arrow", "", ""},
		"what is inherited":           {[]string{"frost", "weapon.range", "3", "frost", "weapon.fireRate", "100%"}, "frost", "", ""},
		"the parent's new value":      {[]string{"frost", "weapon.range", "4", "arrow", "weapon.range", "4"}, "frost", "", ""},
		"inherit again":               {[]string{"frost", "weapon.damage", ""}, "frost", `"weapon": {"damage": 4}, `, ""},
		"a percent":                   {[]string{"arrow", "levels.2.modifiers.weapon.damage.percent", "25%"}, "arrow", "50}}}}}", "25}}}}}"},
		"another type":                {[]string{"arrow", "weapon.delivery.type", "Cone", "arrow", "weapon.delivery.angle", "30"}, "arrow", `"projectile", "speed": 9`, `"cone", "angle": 30`},
		"a whole component, emptied":  {[]string{"arrow", "buildable.cost", ""}, "arrow", `"buildable": {"cost": 50}, `, ""},
		"defaults of a new component": {[]string{"wall", "health.damageTaken", "1", "wall", "health.max", "9"}, "wall", `5}}`, `5}, "health": {"max": 9}}`},
		"a default alone":             {[]string{"wall", "armor.flat", "0"}, "wall", `5}}`, `5}, "armor": {"flat": 0}}`},
	} {
		w, file := open(t), "towers/"+test.id+".json"
		if err := apply(t, w, test.cells...); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if got, want := string(w.Project().Text(file)), strings.Replace(towers[file], test.from, test.to, 1); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestATagThatARecordLacksIsEmptyAndCanBeGiven(t *testing.T) {
	w := open(t)
	tag := func(id, name string) string {
		return find(t, w.Project(), "tags."+name).Cell(w.Project(), w.Project().Record("towers/"+id)).Text
	}
	if err := apply(t, w, "wall", "tags.stone", "true", "arrow", "tags.wood", "true"); err != nil {
		t.Fatal(err)
	}
	if got := tag("wall", "wood"); got != "" {
		t.Errorf("a tag that the wall lacks reads %q", got)
	}
	if err := apply(t, w, "wall", "tags.wood", "true"); err != nil || !w.Project().Record("towers/wall").Value().Get("components", "tags", "wood").Exists() {
		t.Errorf("a second tag was not written: %v\n%s", err, w.Project().Text("towers/wall.json"))
	}
}

func TestWhatIsRefused(t *testing.T) {
	for _, test := range [][3]string{
		{"weapon.damage", "1,500", "may mean 1500 or 1.5"},
		{"weapon.damage", "01.05.2026", "is a date"},
		{"weapon.damage", "lots", "must be a number"},
		{"weapon.damage", "-1", "at least 0"},
		{"buildable.cost", "1.5", "whole number"},
		{"weapon.target", "frist", `Did you mean "first"`},
		{"weapon.pierceArmor", "maybe", "true or false"},
		{"id", "bow", "can't be changed"},
	} {
		w := open(t)
		if err := apply(t, w, "frost", "weapon.range", "9", "arrow", test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) || len(w.Unsaved()) > 0 {
			t.Errorf("%v: %v, and %v changed", test, err, w.Unsaved())
		}
	}
}

func TestEveryCellOfTheTemplatesReadsBack(t *testing.T) {
	for _, template := range folder.Templates() {
		w, err := workspace.OpenTemplate(template)
		if err != nil {
			t.Fatal(err)
		}
		p := w.Project()
		for _, kind := range content.Kinds() {
			finder, columns := sheet.NewFinder(p, kind), sheet.Columns(p, kind)
			for _, c := range slices.Concat(columns, sheet.Further(p, kind)) {
				if found, err := finder.Find(c.Name); err != nil || !slices.Equal(found.Pointer, c.Pointer) {
					t.Errorf("%s: %s is found at %s: %v", template, c.Name, found.Pointer, err)
				}
			}
			for _, c := range columns[1:] {
				for _, r := range p.Records(kind) {
					if _, err := c.Parse(c.Cell(p, r).Text); err != nil {
						t.Errorf("%s: %s, %s: %v", template, r.Ref(), c.Name, err)
					}
				}
			}
		}
	}
}

func TestAShareTakesAPercentageInACellAndInsideAList(t *testing.T) {
	for _, test := range [][3]string{
		{"weapon.critChance", "50%", "0.5"},
		{"weapon.critMultiplier", "150 %", "1.5"},
		{"levels.2.modifiers.weapon.critChance.add", "+5%", "0.05"},
		{"levels.2.modifiers.weapon.damage.percent", "25%", "25"},
		{"rules.r.if", `[{"check": "chance", "chance": 50%}]`, `[{"check": "chance", "chance": 0.5}]`},
		{"rules.r.do", `[{"effect": "heal", "amount": 50%}]`, `[{"effect": "heal", "amount": "50%"}]`},
		{"rules.r.if", `[{"check": "chance", "chance": "=game.wave * 5%"}]`, `[{"check": "chance", "chance": "=game.wave * 5%"}]`},
	} {
		p := towers.Load(t)
		column := find(t, p, test[0])
		p, err := edit.Preview(p, func(e *edit.Edit) error {
			return sheet.Apply(e, []sheet.Change{{File: "towers/arrow.json", Column: column, Text: test[1]}})
		})
		if err != nil {
			t.Errorf("%v: %v", test, err)
		} else if got := column.Cell(p, p.Record("towers/arrow")).Text; got != test[2] {
			t.Errorf("%v gives %s", test, got)
		}
	}
}
