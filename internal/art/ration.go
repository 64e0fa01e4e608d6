package art

import (
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// mostTraced is the pixels of outline that one drawing may trace. A few bytes of
// SVG can ask for a line of millions of dashes, far outside the picture.
const mostTraced = 100_000_000

// A rationed scanner ends a drawing that would take too long, by a panic, since rasterx has no other way out.
type rationed struct {
	rasterx.Scanner
	at   fixed.Point26_6
	left int
}

func (r *rationed) Start(at fixed.Point26_6) {
	r.at = at
	r.Scanner.Start(at)
}

func (r *rationed) Line(to fixed.Point26_6) {
	const eachLine = 16
	across, down := to.X.Floor()-r.at.X.Floor(), to.Y.Floor()-r.at.Y.Floor()
	if r.left -= eachLine + max(across, -across) + max(down, -down); r.left < 0 {
		panic("the drawing is too intricate")
	}
	r.at = to
	r.Scanner.Line(to)
}
