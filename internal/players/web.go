package players

import (
	"fmt"
	"os"
	"path/filepath"
)

// The web player must stay under 5 MB gzipped, and an ordinary build is 5.7. Two things bring it down.

// inlined are the packages that run on every tick or frame. The rest, which
// mostly load content and compile shaders, are 0.6 MB smaller without inlining.
var inlined = []string{
	"runtime", "internal/...", "math", "math/bits", "sync/...", "image/...",
	ours + "sim", ours + "ecs", ours + "draw", ours + "paint/...", ours + "sound/...",
}

const ours = "github.com/towersmith/towersmith/internal/"

// leanFlags returns the flags of go build for a small program. It writes a go.mod
// in dir that swaps golang.org/x/net for the folder "lean", which saves 0.3 MB.
func (b Builder) leanFlags(dir string) ([]string, error) {
	swap := fmt.Sprintf("\nreplace golang.org/x/net => %q\n", filepath.Join(b.Source, "internal", "players", "lean"))
	for name, more := range map[string]string{"go.mod": swap, "go.sum": ""} {
		text, err := os.ReadFile(filepath.Join(b.Source, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), append(text, more...), 0o600)
		}
		if err != nil {
			return nil, err
		}
	}
	// With -trimpath, a public page doesn't name the folders of whoever built it.
	flags := []string{"-modfile=" + filepath.Join(dir, "go.mod"), "-trimpath", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	return flags, nil
}
