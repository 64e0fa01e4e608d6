package atlas

import (
	"image"
	"math"
	"strconv"
	"strings"
)

// fields reads the numbers of one frame, and keeps the first fault.
type fields struct {
	name  string
	place Place
	// text returns a field as it is written, or "".
	text  func(key string) string
	fault *Error
}

func (f *fields) fail(format string, args ...any) {
	if f.fault == nil {
		f.fault = f.place.errorf("%.60q "+format, append([]any{f.name}, args...)...)
	}
}

// number returns 0 for a field that is left out.
func (f *fields) number(key string) float64 {
	text := strings.TrimSpace(f.text(key))
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case text == "":
	case err != nil || math.IsNaN(n):
		f.fail("has %.20q as its %s, which is not a number", text, key)
	case math.Abs(n) > 1e7:
		f.fail("has %.20s as its %s, which is far too large", text, key)
	default:
		return n
	}
	return 0
}

func (f *fields) point(x, y string) image.Point {
	return image.Pt(int(math.Round(f.number(x))), int(math.Round(f.number(y))))
}

// rectangle needs all four fields.
func (f *fields) rectangle(x, y, width, height string) image.Rectangle {
	for _, key := range []string{x, y, width, height} {
		if f.text(key) == "" {
			f.fail("has no %s", key)
		} else if f.number(key) < 0 {
			f.fail("has %.20s as its %s, which can't be negative", f.text(key), key)
		}
	}
	return image.Rectangle{Max: f.point(width, height)}.Add(f.point(x, y))
}
