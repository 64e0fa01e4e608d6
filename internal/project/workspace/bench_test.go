package workspace

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// BenchmarkValidate opens and checks 5,000 records, beside only reading and
// parsing them, and beside a tenth as many. Each figure is the best of its runs.
func BenchmarkValidate(b *testing.B) {
	large, small := fixture.Large(b, 5000).Write(b), fixture.Large(b, 500).Write(b)
	validate := func(dir string) error {
		w, err := Open(dir)
		if err == nil {
			w.Problems()
		}
		return err
	}
	parse := func(dir string) error {
		return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			var value any
			return json.Unmarshal(text, &value)
		})
	}
	best := [3]time.Duration{time.Hour, time.Hour, time.Hour}
	timed := func(i int, do func(string) error, dir string) {
		runtime.GC()
		began := time.Now()
		if err := do(dir); err != nil {
			b.Fatal(err)
		}
		best[i] = min(best[i], time.Since(began))
	}
	for b.Loop() {
		for range 3 {
			timed(0, validate, large)
			timed(1, parse, large)
			timed(2, validate, small)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[0].Seconds()*1000, "ms")
	b.ReportMetric(best[0].Seconds()/best[1].Seconds(), "x-parsing")
	b.ReportMetric(best[0].Seconds()/best[2].Seconds(), "x-a-tenth")
}
