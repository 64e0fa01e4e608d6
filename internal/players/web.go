package players

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The web player must stay under 5 MB gzipped, and an ordinary build is 6. Three things bring it down.

// inlined are the packages that run on every tick or frame. The rest, which
// mostly load content and compile shaders, are 0.6 MB smaller without inlining.
var inlined = []string{
	"runtime", "internal/...", "math", "math/bits", "sync/...", "image/...",
	ours + "sim", ours + "ecs", ours + "draw", ours + "paint/...", ours + "sound/...", ours + "svg",
}

const ours = "github.com/towersmith/towersmith/internal/"

// overlay returns the flag that builds text/template with no way to call a
// method by name, which makes the linker keep every exported method: 0.4 MB.
// Ebitengine's templates read only fields. A toolchain that Go has downloaded
// into its module cache can't be overlaid, and gets no flag.
func (b Builder) overlay(ctx context.Context, dir string) ([]string, error) {
	env, err := b.run(ctx, nil, "env", "GOROOT", "GOMODCACHE")
	root, cache, _ := strings.Cut(strings.TrimSpace(string(env)), "\n")
	if err != nil || strings.HasPrefix(root, cache+string(filepath.Separator)) {
		return nil, err
	}
	original, changed, list := filepath.Join(root, "src", "text", "template", "exec.go"), filepath.Join(dir, "exec.go"), filepath.Join(dir, "overlay.json")
	text, err := os.ReadFile(original)
	if err != nil {
		return nil, err
	}
	text = bytes.Replace(text, []byte("ptr.MethodByName(fieldName)"), []byte("(reflect.Value{})"), 1)
	if err := os.WriteFile(changed, text, 0o600); err != nil {
		return nil, err
	}
	text, _ = json.Marshal(map[string]map[string]string{"Replace": {original: changed}}) // strings always marshal
	return []string{"-overlay=" + list}, os.WriteFile(list, text, 0o600)
}

// leanFlags returns the flags of go build for a small program. It writes a go.mod
// in dir that swaps golang.org/x/net for the folder "lean", which saves 0.3 MB.
func (b Builder) leanFlags(ctx context.Context, dir string) ([]string, error) {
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
	overlay, err := b.overlay(ctx, dir)
	return append(flags, overlay...), err
}
