package canvas

import (
	"math/rand/v2"
	"testing"
)

func TestAWobblyDragBecomesAPathOfItsCorners(t *testing.T) {
	corners := [][2]float64{{0.5, 9.5}, {2.5, 9.5}, {2.5, 3.5}, {9.5, 3.5}, {9.5, 6.5}, {12.5, 9.5}, {17.5, 9.5}}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		var trail []float64
		for i := 1; i < len(corners); i++ {
			for along := 0.0; along <= 1; along += 0.0625 {
				for axis := range 2 {
					trail = append(trail, corners[i-1][axis]+along*(corners[i][axis]-corners[i-1][axis])+0.3*(random.Float64()-0.5))
				}
			}
		}
		b := open(t, `{"size": [20, 12]}`)
		b.use(Path)
		b.drag(trail...)
		b.expect("paths", `{"main": {"points": [[0.5, 9.5], [2.5, 9.5], [2.5, 3.5], [9.5, 3.5], [9.5, 6.5], [12.5, 9.5], [17.5, 9.5]]}}`)
		if b.pen.down {
			t.Error("the pen is still down")
		}
	}
}

func TestAClickThatSlipsOnlyPutsThePenDown(t *testing.T) {
	b := open(t, `{"size": [8, 4]}`)
	b.use(Path)
	b.drag(1.5, 1.5, 2.2, 1.6)
	b.click(5.5, 1.5)
	b.expect("paths", `{"main": {"points": [[1.5, 1.5], [5.5, 1.5]]}}`)
}
