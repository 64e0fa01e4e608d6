package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/schema"
)

// passedOn are the choices that the game hands to the scene as text.
var passedOn = []string{"stage.theme", "stage.weather", "terrains.style", "particles.style", "do.visual"}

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
