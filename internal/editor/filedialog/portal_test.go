//go:build !windows && !(darwin && cgo)

package filedialog

import (
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"
)

func TestAResponseGivesThePathAsItIsSpelt(t *testing.T) {
	for _, c := range []struct {
		status    uint32
		uri, want string
	}{
		{0, "file:///games/C++%20tiles/100%25%20%C3%A9.png", "/games/C++ tiles/100% é.png"},
		{1, "file:///games", ""},
		{2, "", ""},
	} {
		results := map[string]dbus.Variant{}
		if c.uri != "" {
			results["uris"] = dbus.MakeVariant([]string{c.uri})
		}
		if got, err := chosen([]any{c.status, results}); got != c.want || err != nil {
			t.Errorf("%d %s gives %q, %v", c.status, c.uri, got, err)
		}
	}
}

func TestAnExtensionMatchesInAnyCase(t *testing.T) {
	for name, want := range map[string]bool{"a.mp3": true, "B.MP3": true, "amp3": false} {
		if got, err := filepath.Match(anyCase(".mp3").Glob, name); got != want || err != nil {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestWithNoDesktopThereIsAnError(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if path, err := Show(Request{}); err == nil {
		t.Errorf("it has chosen %q", path)
	}
}
