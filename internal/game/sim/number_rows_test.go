package sim

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// tagging is a game in which a crowd gets twelve statuses that each add a tag, in ever new orders.
func tagging(enemies int) fixture.Files {
	files := fixture.Files{}
	var applies []string
	for i := range 12 {
		files[fmt.Sprintf("statuses/s%d.json", i)] = fmt.Sprintf(`{"duration": %g, "components": {"tags": {"t%d": true}}}`, 1+float64(i)/7, i)
		applies = append(applies, fmt.Sprintf(`"s%d": {"chance": 0.2}`, i))
	}
	files["towers/t.json"] = `{"components": {"weapon": {"range": 20, "cooldown": 0.5, "damage": 0, "splash": 20, "applies": {` + strings.Join(applies, ", ") + `}}}}`
	files["enemies/e.json"] = `{"components": {"health": {"max": 10}, "walker": {"speed": 0.001}}}`
	files["stages/s.json"] = stage(fmt.Sprintf(`"placed": [{"entity": "t", "at": [1, 3]}], "waves": [{"wait": 0, "groups": [{"enemy": "e", "count": %d, "interval": 0}]}]`, enemies))
	return files
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestStatusesInEverNewOrdersKeepFewTypes(t *testing.T) {
	w := begin(t, tagging(50))
	met := map[*Type]bool{}
	for range 20 * TicksPerSecond {
		w.Step()
		for _, id := range w.Identities.IDs() {
			met[w.Row(id).Type] = true
		}
	}
	if kept := max(len(w.Rows.types), len(w.Rows.layers)); len(met) <= maxCached || kept > maxCached {
		t.Errorf("%d types were met, and %d are kept", len(met), kept)
	}
	// The copy starts with nothing kept, and so forgets at other moments.
	if copied := w.Snapshot().World(); copied.runTo(25).Hash() != w.runTo(25).Hash() {
		t.Error("forgetting types changes the game")
	}
}

// BenchmarkMemoryUnderStatuses gives the most that the heap holds in the fifth minute, against the first.
func BenchmarkMemoryUnderStatuses(b *testing.B) {
	for b.Loop() {
		w := begin(b, tagging(200))
		var most [5]float64
		for second := range 300 {
			w.runTo(float64(second + 1))
			most[second/60] = max(most[second/60], liveHeap())
		}
		b.ReportMetric(most[4]/1e6, "MB")
		b.ReportMetric(most[4]/most[0], "×first-minute")
	}
}
