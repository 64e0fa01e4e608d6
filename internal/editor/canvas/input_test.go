package canvas

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
)

func TestTheArrowsDrawAPathToTheEdgeAndDragWhatIsPlaced(t *testing.T) {
	b := open(t, `{"size": [9, 5]}`)
	left, right, down := sim.Vec{X: -1}, sim.Vec{X: 1}, sim.Vec{Y: 1}
	click := func() {
		b.Press(Main)
		b.Release()
	}
	b.use(Path)
	b.Arrow(left, false) // shows the pointer, in the middle
	for range 9 {
		b.Arrow(left, false)
	}
	click()
	for range 3 {
		b.Arrow(right, false)
	}
	click()
	b.EndPath()
	b.use(Place)
	b.Arrow(down, false)
	click()
	b.use(Select)
	b.Press(Main)
	b.Arrow(right, true)
	b.Release()
	b.Arrow(left, true)
	text := strings.Join(strings.Fields(string(b.w.Project().Text("stages/s.json"))), "")
	for _, want := range []string{`[[0,2.5],[2.5,2.5]]`, `"at":[7.4,3.5]`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
}
