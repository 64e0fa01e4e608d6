package schema_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/towersmith/towersmith/schema"
)

// A tool can build its own forms from the fields.
func ExampleSet_Components() {
	walker := schema.Builtin().Components().Child("walker", "")
	speed := walker.Child("speed", "")
	fmt.Printf("%s: %s, in %s\n", walker.Label, speed.Label, speed.Unit)
	// Output: Walker: Speed, in tiles/s
}

func ExampleSet_Validate() {
	var enemy any
	if err := json.Unmarshal([]byte(`{"components": {"walker": {"speed": 2, "sped": 3}}}`), &enemy); err != nil {
		log.Fatal(err)
	}
	for _, problem := range schema.Builtin().Validate(schema.Entity, enemy) {
		fmt.Println(problem.Pointer, problem.Message)
	}
	// Output: /components/walker/sped Walker has no "sped". Did you mean "speed"?
}
