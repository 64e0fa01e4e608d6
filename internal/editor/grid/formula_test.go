package grid_test

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// withFormula has a formula as Arrow's damage, which Frost inherits.
func withFormula(t *testing.T, formula string) *harness {
	t.Helper()
	d := open(t)
	d.click("arrow", "weapon.damage", grid.Alone)
	if !d.table.Apply(formula) || len(d.Project().Problems()) > 0 {
		t.Fatal(formula, d.table.Notice.Text, d.Project().Problems())
	}
	return d
}

// stored reads a column without measuring anything.
func (d *harness) stored(key string) string {
	var texts []string
	for _, r := range d.table.Rows {
		texts = append(texts, d.table.Appearance(d.at(r.ID(), key)).Text)
	}
	return strings.Join(texts, "|")
}

func TestASumIsWorkedIntoAFormula(t *testing.T) {
	for _, c := range []struct{ formula, typed, want string }{
		{"=5 + game.wave", "×2", "=(5 + game.wave) * 2"},
		{"=(5 + game.wave) * 2", "+10%", "=(5 + game.wave) * 2.2"},
		{"=game.wave", "/3", "=game.wave / 3"},
		{"=game.wave * 50%", "-10%", "=game.wave * 50% * 0.9"},
		{"=game.wave + 5", "+0.5", "=game.wave + 5.5"},
		{"=game.wave + 5", "-7", "=game.wave + 5 - 7"},
		{"=game.gold - 5", "-1", "=game.gold - 6"},
		{"=game.wave > 2", "+1", "=(game.wave > 2) + 1"},
		{"=game.wave ^ 2", "x2", "=game.wave ^ 2 * 2"},
	} {
		d := withFormula(t, c.formula)
		d.click("", "weapon.damage", grid.Alone)
		d.table.Apply(c.typed)
		if got := d.stored("weapon.damage"); !strings.HasPrefix(got, c.want+"|"+c.want+"|") || d.IsUnsaved("towers/frost.json") || len(d.Project().Problems()) > 0 {
			t.Errorf("%v gives %s, and changed %v", c, got, d.Unsaved())
		}
		if !strings.Contains(d.table.Notice.Text, "2 formulas") {
			t.Errorf("%v: told %q", c, d.table.Notice.Text)
		}
	}
}

func TestAFormulaIsEditedCopiedAndPastedAsItsText(t *testing.T) {
	const formula = `=count(allies(), is(each, "gun")) * 50%`
	d := withFormula(t, formula)
	if mode, text, _ := d.table.Editing(); mode != grid.Typed || text != formula {
		t.Errorf("it is edited as %v, %q", mode, text)
	}
	if told, _ := d.table.Explain(d.table.Cursor); !strings.HasPrefix(told, formula+" is ") {
		t.Errorf("it is explained as %q", told)
	}
	copied, _ := d.table.Copy()
	if !strings.HasPrefix(copied, `"'=`) {
		t.Errorf("a spreadsheet would run %q", copied)
	}
	for _, text := range []string{copied, formula} {
		d.click("gun", "weapon.damage", grid.Alone)
		d.table.Paste(text)
		if got := d.stored("weapon.damage"); got != strings.Repeat(formula+"|", 3) {
			t.Errorf("pasting %q gives %s. %s", text, got, d.table.Notice.Text)
		}
		d.Undo()
	}
	if d.table.Apply("=2 * (game.wave") || !strings.Contains(d.table.Notice.Text, "character 16") {
		t.Errorf("a broken formula is told as %q", d.table.Notice.Text)
	}
	d.table.Apply("=game.wav")
	if told, worst := d.table.Explain(d.table.Cursor); worst == "" || !strings.Contains(told, "wave") {
		t.Errorf("an unknown name is told as %q", told)
	}
}

func TestAFormulaIsNoNumberToSortOrFilterBy(t *testing.T) {
	d := withFormula(t, "=game.wave")
	d.click("frost", "weapon.damage", grid.Alone)
	d.table.Apply("20")
	for descending, want := range map[bool]string{false: "3|20|=game.wave|", true: "20|3|=game.wave|"} {
		d.table.Sort("weapon.damage", descending)
		if got := d.stored("weapon.damage"); got != want {
			t.Errorf("sorted as %s, not %s", got, want)
		}
	}
	d.table.Sort("", false)
	for filter, want := range map[string]string{"damage < 10": "3", "game.wave": "=game.wave", "damage = =game.wave": "=game.wave"} {
		d.table.Filter(filter)
		if got := d.stored("weapon.damage"); got != want || strings.Contains(d.table.Notice.Text, "left out") != (want == "3") {
			t.Errorf("%s keeps %s, and tells %q", filter, got, d.table.Notice.Text)
		}
	}
}

func TestAStoredPlusIsNotCountedTwice(t *testing.T) {
	d := open(t)
	d.Do(edit.Command{Do: func(e *edit.Edit) error {
		e.Put("towers/wall.json", []byte(`{"name": "Wall", "components": {"bonuses": {"b": {"multiply": 10, "plus": {"of": "wave", "times": 3}}}}}`))
		return nil
	}})
	d.table.Choose("bonuses.b.plus.times", true)
	d.table.Choose("bonuses.b.multiply", true)
	d.click("wall", "bonuses.b.multiply", grid.Alone)
	d.table.Apply("×2")
	const want = `{"multiply": 20, "plus": {"of": "wave", "times": 3}}`
	if got := d.Project().Record("towers/wall.json").Value().Get("components", "bonuses", "b").String(); got != want || d.stored("bonuses.b.plus.times") != "|||3" {
		t.Errorf("the bonus is %s, and shows as %s", got, d.stored("bonuses.b.plus.times"))
	}
}
