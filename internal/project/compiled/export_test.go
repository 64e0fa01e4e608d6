package compiled

import (
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// CountCompiles starts afresh, and counts the compiles until the end of a test.
func CountCompiles(t *testing.T) *int {
	count := new(int)
	sketch = func(project *content.Project, stage *content.Record, earlier *sim.Program, extras ...string) *sim.Program {
		*count++
		return sim.Sketch(project, stage, earlier, extras...)
	}
	t.Cleanup(func() {
		sketch = sim.Sketch
		Forget()
	})
	return count
}
