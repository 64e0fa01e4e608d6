package cli

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAComponentGoesFromOneProjectToAnother(t *testing.T) {
	from := fixture.Files{
		"components/sticky.json": `{"type": "object", "x-gives": {"trap": {"damage": 1, "applies": {"glue": {}}}}}`,
		"components/broken.json": `{"type": "object", "x-gives": {"trap": {"damage": 1, "applies": {"tar": {}}}}}`,
		"statuses/glue.json":     `{"duration": 1}`,
	}.Write(t)
	into, path := fixture.Files{"statuses/glue.json": `{"duration": 9}`}.Write(t), filepath.Join(t.TempDir(), "sticky.tscomponent")
	before := fixture.Read(t, into)
	for _, c := range []struct {
		args   []string
		status int
	}{
		{[]string{"export", from, "components/broken", "-o", path}, 1},
		{[]string{"export", from, "statuses/glue", "-o", path}, 2},
		{[]string{"export", from, "components/sticky", "-o", path + ".zip"}, 2},
		{[]string{"import", into, path}, 2},
		{[]string{"import", into, filepath.Join(from, "components", "sticky.json")}, 2},
	} {
		if status := Run(append([]string{"component"}, c.args...), io.Discard, io.Discard, nil); status != c.status {
			t.Errorf("%v exits %d", c.args, status)
		}
	}
	if diff := cmp.Diff(before, fixture.Read(t, into)); diff != "" {
		t.Error(diff)
	}
	succeed(t, "component", "export", from, "components/sticky", "-o", path)
	succeed(t, "component", "import", into, path)
	succeed(t, "rename", into, "components/sticky", "gluey")
	succeed(t, "validate", into)
	if got := fixture.Read(t, into)["components/gluey.json"]; got != `{"type": "object", "x-gives": {"trap": {"damage": 1, "applies": {"glue-2": {}}}}}` {
		t.Errorf("the copy is %s", got)
	}
}
