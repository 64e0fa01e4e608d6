package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestEachAreaIndexesAllItsPackages(t *testing.T) {
	internal, missing := os.DirFS("../internal"), map[string]bool{}
	err := fs.WalkDir(internal, ".", func(file string, _ fs.DirEntry, err error) error {
		area, name, nested := strings.Cut(path.Dir(file), "/")
		if err != nil || path.Ext(file) != ".go" || strings.Contains(file, "testdata") {
			return err
		}
		index, err := fs.ReadFile(internal, area+"/doc.go")
		if nested && !regexp.MustCompile(`[ ,]`+name+`[,;\s]`).Match(index) {
			missing[area+"/"+name] = true
		}
		return err
	})
	if err != nil || len(missing) > 0 {
		t.Errorf("these are not in their area's doc.go: %v, %v", missing, err)
	}
}
