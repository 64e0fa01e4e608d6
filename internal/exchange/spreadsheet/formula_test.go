package spreadsheet_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const costFormula = `=1000 + 15 % * count(allies(), is(each, "arrow"))`

func withThorns(t *testing.T, more fixture.Files) *workspace.Workspace {
	t.Helper()
	files := maps.Clone(game)
	files["components/thorns.json"] = `{"type": "object", "x-gives": {},
		"properties": {"share": {"type": "number", "default": 0.2}, "reach": {"type": "integer", "default": 2}}}`
	maps.Copy(files, more)
	return must(workspace.Open(files.Write(t)))
}

func TestFormulasComeBackTheSameAndNoSpreadsheetRunsThem(t *testing.T) {
	from := withThorns(t, fixture.Files{"towers/gun.json": `{"components": {
		"buildable": {"cost": "=1000 + 15 % * count(allies(), is(each, \"arrow\"))"}, "thorns": {"share": "=game.wave * 1%"},
		"weapon": {"range": "=3", "cooldown": 1, "damage": "=-1 + game.wave", "only": {"where": "=each.health.share < 50%"}},
		"rules": {"pay": {"when": {"event": "kill"}, "if": ["=event.critical"], "do": [{"effect": "heal", "amount": "=target.health.max * 10%"}]}}}}`})
	for _, ending := range []string{".csv", ".tsv", ".xlsx"} {
		if got := roundTrip(t, from, from, content.Towers, ending); got != "" {
			t.Errorf("%s changes %s", ending, got)
		}
		path, into := filepath.Join(t.TempDir(), "sheet"+ending), withThorns(t, nil)
		must(spreadsheet.Export(t.Context(), from.Project(), content.Towers, path, nil))
		told := outcome(into, content.Towers, path, spreadsheet.Options{AllCells: true})
		got := into.Project().Lookup(content.Towers, "gun")
		if got == nil {
			t.Fatal(ending, told)
		}
		for _, at := range []string{"buildable/cost", "thorns/share", "weapon/range", "weapon/damage", "weapon/only/where", "rules/pay/if", "rules/pay/do"} {
			steps := strings.Split("components/"+at, "/")
			if want := from.Project().Lookup(content.Towers, "gun").Value().Get(steps...).String(); got.Value().Get(steps...).String() != want {
				t.Errorf("%s: %s is %s, not %s", ending, at, got.Value().Get(steps...), want)
			}
		}
		if ending != ".xlsx" {
			if text := string(must(os.ReadFile(path))); !strings.Contains(text, "'=-1 + game.wave") || !strings.Contains(text, "thorns.reach") {
				t.Errorf("%s holds %s", ending, text)
			}
			continue
		}
		book := must(excelize.OpenFile(path))
		for x := range must(book.GetCols("towers")) {
			if run := must(book.GetCellFormula("towers", must(excelize.CoordinatesToCellName(x+1, 5)))); run != "" {
				t.Errorf("a spreadsheet would run %s", run)
			}
		}
	}
}

func TestAFormulaInASheetOfOnesOwn(t *testing.T) {
	for text, want := range map[string]string{
		"id,weapon.damage\narrow,=2 * game.wave\n":                                           "arrow weapon.damage==2 * game.wave",
		"id;weapon.damage;weapon.range\narrow; '=max(1,500) ;2,5\n":                          "weapon.damage==max(1,500)",
		"id,buildable.cost\narrow,\"'" + strings.ReplaceAll(costFormula, `"`, `""`) + "\"\n": "buildable.cost=" + costFormula,
		"id,weapon.damage\narrow,=B2*2\n":                                                    `"b2"`,
		"id,weapon.damage\narrow,=2 *\n":                                                     "stops short",
		"id,weapon.damage\narrow,#NAME?\n":                                                   "apostrophe",
	} {
		if got := outcome(withThorns(t, nil), content.Towers, write(t, []byte(text)), spreadsheet.Options{}); !strings.Contains(got, want) {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
