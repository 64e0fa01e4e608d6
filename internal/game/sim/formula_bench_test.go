package sim

import (
	"regexp"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// What the usual game costs with each tower's damage as a live formula, against the same game with numbers. Each
// formula comes to the number that it replaces, and reads something that is followed in its own way.
func BenchmarkLiveFormulas(b *testing.B) {
	formulas := map[string]string{
		"plain": "", "wave": "1 + 0 * game.wave", "gold": "1 + 0 * game.gold", "time": "1 + 0 * game.time", "own": "1 + 0 * self.age", "search": "1 + 0 * count(foes(3))",
	}
	programs, best := map[string]*Program{}, map[string]time.Duration{}
	for name, factor := range formulas {
		files := fixture.ParallelRoads(1)
		for file, text := range files {
			if factor != "" {
				files[file] = regexp.MustCompile(`"damage": (\d+)`).ReplaceAllString(text, `"damage": "=$1 * (`+factor+`)"`)
			}
		}
		var err error
		if programs[name], err = Compile(files.Load(b), "s", nil); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		for range 15 {
			for name, program := range programs {
				w, began := NewWorld(program, 1), time.Now()
				for w.Time() < 240 && !w.Over() {
					w.Step()
				}
				if took := time.Since(began); best[name] == 0 || took < best[name] {
					best[name] = took
				}
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(best["plain"])/1000/240/TicksPerSecond, "plain-µs/tick")
	for name, took := range best {
		if name != "plain" {
			b.ReportMetric(float64(took)/float64(best["plain"]), name+"/plain")
		}
	}
}
