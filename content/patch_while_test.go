package content_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAStateThatPatchesItselfIsCheckedOnce(t *testing.T) {
	project := fixture.Files{
		"enemies/e.json": `{"components": {"health": {"max": 5}, "while": {"w": {"components": {"while": {"w": {"components": {"armor": {"flat": "much"}}}}}}}}}`,
	}.Load(t)
	if problems := project.Problems(); len(problems) != 1 || problems[0].Pointer != "/components/while/w/components/while/w/components/armor/flat" {
		t.Error(problems)
	}
}
