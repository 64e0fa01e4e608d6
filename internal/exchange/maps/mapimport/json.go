package mapimport

import (
	"image"
	"math"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// An object is the members of a JSON object, as text and in order.
type object []string

// with adds a member, unless its value is empty.
func (o object) with(key, value string) object {
	if value == "" {
		return o
	}
	return append(o, jsondoc.Quote(key)+": "+value)
}

func (o object) String() string { return "{" + strings.Join(o, ", ") + "}" }

// list writes an array, or nothing if there are no items.
func list(items []string) string {
	return unless("[]", "["+strings.Join(items, ", ")+"]")
}

// unless leaves a value out where it is the default.
func unless(usual, value string) string {
	if value == usual {
		return ""
	}
	return value
}

// round keeps what a pixel can tell apart. Adding zero turns -0 into 0.
func round(n float64) float64 { return math.Round(n*1e4)/1e4 + 0 }

func number(n float64) string { return jsondoc.Decimal(round(n)) }

func point(p tilemap.Point) string { return "[" + number(p.X) + ", " + number(p.Y) + "]" }

func pair(x, y int) string { return point(tilemap.Point{X: float64(x), Y: float64(y)}) }

// text writes a string, or nothing if it is empty.
func text(s string) string { return unless(`""`, jsondoc.Quote(s)) }

func opacity(share float64) string { return unless("1", number(min(max(share, 0), 1))) }

func crop(r image.Rectangle) string {
	if r.Empty() {
		return ""
	}
	return object{}.with("from", unless("[0, 0]", pair(r.Min.X, r.Min.Y))).with("size", pair(r.Dx(), r.Dy())).String()
}
