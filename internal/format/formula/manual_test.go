package formula_test

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/docs"
	"github.com/towersmith/towersmith/internal/format/formula"
)

func TestTheManualListsEveryWord(t *testing.T) {
	page, err := fs.ReadFile(docs.FS(), "designers/formulas.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range slices.Concat(formula.Functions, formula.Searches, formula.Groups, formula.Roles, formula.Properties, formula.Globals) {
		if !regexp.MustCompile("\n\\| `" + regexp.QuoteMeta(w.Name) + "[.(`]").Match(page) {
			t.Errorf("docs/designers/formulas.md has no row for %s", w.Name)
		}
	}
}
