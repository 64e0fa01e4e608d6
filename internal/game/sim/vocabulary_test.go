package sim

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// passedOn are the choices that the game hands to the scene as text.
var passedOn = []string{"stage.weather", "terrains.style", "particles.style", "do.visual"}

func TestEachTableHasTheWordsOfItsSchema(t *testing.T) {
	words := schemaWords(schema.Builtin())
	if err := checkVocabulary(words); err != nil {
		t.Error(err)
	}
	for field := range words {
		covered := slices.ContainsFunc(vocabulary, func(table wordTable) bool { return table.covers(field) })
		if covered == slices.Contains(passedOn, field) {
			t.Errorf("the choice %s needs either a table, made with declareWords, or a place in passedOn", field)
		}
	}
}

func TestAWordOnOneSideOnlyIsNamedWithItsPlace(t *testing.T) {
	words := schemaWords(schema.Builtin())
	words["do.effect"] = append(slices.DeleteFunc(words["do.effect"], func(word string) bool { return word == "heal" }), "teleport")
	const want = `the schema allows "teleport" for do.effect, but the game doesn't declare it. Add it to the table in internal/game/sim/rule_effect.go
the table in internal/game/sim/rule_effect.go declares "heal", but no schema allows it. Add it to do.effect in schema/files`
	if got := fmt.Sprint(checkVocabulary(words)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEachDeliveryAndSteeringHasAKindOfItsOwn(t *testing.T) {
	deliveryKinds, steeringKinds := map[DeliveryKind]bool{}, map[SteeringKind]bool{}
	for _, d := range deliveries {
		deliveryKinds[d.kind] = true
	}
	for _, s := range steerings {
		steeringKinds[s.kind] = true
	}
	if len(deliveryKinds) != len(deliveries) || len(steeringKinds) != len(steerings) {
		t.Error("two words share a kind. Give the new one a constant")
	}
}

func TestTheGameHasEachWordOfFormulas(t *testing.T) {
	for _, c := range []struct {
		words    []formula.Word
		declared []string
	}{
		{formula.Functions, slices.DeleteFunc(slices.Collect(maps.Keys(functions)), func(name string) bool {
			return name < "a" || slices.Contains([]string{"and", "or", "not", formula.Negate}, name)
		})},
		{formula.Globals, slices.Collect(maps.Keys(globals))},
		{formula.Properties, slices.AppendSeq(slices.Collect(maps.Keys(properties)), maps.Keys(rowProperties))},
		{slices.Concat(formula.Roles, formula.Groups, formula.Searches, []formula.Word{{Name: "point"}}), slices.Collect(maps.Keys(roles))},
	} {
		want := slices.Sorted(slices.Values(xslices.Map(c.words, func(w formula.Word) string { return w.Name })))
		if slices.Sort(c.declared); !slices.Equal(c.declared, want) {
			t.Errorf("the game has %v, and formulas have %v", c.declared, want)
		}
	}
}
