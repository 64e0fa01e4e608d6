package schema_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

func TestFaultsDeepInLongListsAreToldAsInShortOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list := func(count int, good string, bad ...string) string {
		items := slices.Repeat([]string{good}, count)
		for _, item := range bad {
			items[random.IntN(count)] = item
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	for range 10 {
		points := list(150, "[1, 2]", "[1]", `[1, "2"]`, "[1e300, 0]")
		groups := list(100, `{"enemy": "e", "count": 1}`, `{"enemy": "e"}`, `{"enemy": "e", "cuont": 2}`)
		stage, err := jsondoc.ParseValue(fmt.Sprintf(`{"size": [9, 9], "paths": {"a/b ~%%й": {"points": %s}}, "waves": %s}`,
			points, list(100, `{"groups": [{"enemy": "e", "count": 1}]}`, `{"groups": `+groups+`}`, "7")))
		if err != nil {
			t.Fatal(err)
		}
		want := schema.Builtin().Validate(schema.Stage, stage.Plain())
		if diff := cmp.Diff(want, schema.Builtin().Validate(schema.Stage, stage)); diff != "" || len(want) < 3 {
			t.Fatalf("of %d problems:\n%s", len(want), diff)
		}
	}
}

func TestAFloodOfFaultsIsCutShortAndSaysSo(t *testing.T) {
	var unknown strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&unknown, `"x%d": 1, `, i)
	}
	stage, err := jsondoc.ParseValue(`{` + unknown.String() + `"size": [9, 9]}`)
	if err != nil {
		t.Fatal(err)
	}
	problems := schema.Builtin().Validate(schema.Stage, stage)
	if len(problems) != 1001 || !strings.Contains(problems[0].Message, "only the first") {
		t.Fatalf("%d problems, from %v on", len(problems), problems[0])
	}
	for _, problem := range problems[1:] {
		if problem.Cause != schema.UnknownField {
			t.Error(problem)
		}
	}
}
