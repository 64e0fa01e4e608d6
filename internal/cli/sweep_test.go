package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestASweepIsJoinedHoweverAShellSavedIt(t *testing.T) {
	dir := fixture.Files{"stages/s.json": `{"size": [3, 3]}`}.Write(t)
	var files []string
	for seed, saved := range map[string]encoding.Encoding{"1": unicode.UTF8, "2": unicode.UTF8BOM, "3": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		var out bytes.Buffer
		Run([]string{"sweep", dir, "--stage", "s", "--seeds", seed, "--max-seconds", "1", "--json"}, &out, io.Discard, nil)
		text, err := saved.NewEncoder().Bytes(bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")))
		files = append(files, filepath.Join(t.TempDir(), "part.json"))
		if err != nil || os.WriteFile(files[len(files)-1], text, 0o666) != nil {
			t.Fatal("can't write a part:", err)
		}
	}
	if whole, err := joinSweeps(files); err != nil || len(whole.Runs) != 3 {
		t.Errorf("%+v, %v", whole, err)
	}
}
