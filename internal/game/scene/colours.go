package scene

import (
	"image/color"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
)

var (
	goodColor   = draw.RGB(0x6fdc6a)
	badColor    = draw.RGB(0xff5d55)
	goldColor   = draw.RGB(0xffd34d)
	bubbleColor = draw.RGB(0x6cc8ff)
	extraColor  = draw.RGB(0xfff1b8)
)

var (
	barColor    = draw.RGB(0x1f2230)
	buttonColor = draw.RGB(0x323750)
	hoverColor  = draw.RGB(0x444b6c)
	accentColor = draw.RGB(0x4a90f0)
	dimColor    = draw.RGB(0xa9b0c8)
)

var xpColor = draw.RGB(0x52d6e8)

// colorOr reads a designer's colour, which may not be set.
func colorOr(text string, usual color.NRGBA) color.NRGBA {
	if colour, set := art.ParseColor(text); set {
		return colour
	}
	return usual
}
