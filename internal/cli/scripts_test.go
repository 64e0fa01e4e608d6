package cli

import (
	"fmt"
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// ownCache keeps what commands remember out of the user's cache folder.
type ownCache struct{ *testing.M }

func (m ownCache) Run() int {
	dir, err := os.MkdirTemp("", "cache")
	if err != nil || os.Setenv("XDG_CACHE_HOME", dir) != nil {
		return 2
	}
	defer os.RemoveAll(dir)
	return m.M.Run()
}

func TestMain(m *testing.M) {
	openWindow := func(dir string) error {
		fmt.Printf("window on %q\n", dir)
		return nil
	}
	testscript.Main(ownCache{m}, map[string]func(){
		"towersmith": func() { os.Exit(Run(os.Args[1:], os.Stdout, os.Stderr, openWindow)) },
		// "exits N ARGS…" succeeds only if towersmith's status is N.
		"exits": func() {
			if status := Run(os.Args[2:], os.Stdout, os.Stderr, openWindow); strconv.Itoa(status) != os.Args[1] {
				fmt.Fprintln(os.Stderr, "the status was", status)
				os.Exit(1)
			}
		},
	})
}

func TestScripts(t *testing.T) {
	params := testscript.Params{Dir: "testdata/scripts"}
	if testing.Short() { // the others play games, or make whole projects
		params = testscript.Params{Files: []string{"testdata/scripts/set.txtar", "testdata/scripts/sheet.txtar", "testdata/scripts/annotate.txtar"}}
	}
	testscript.Run(t, params)
}
