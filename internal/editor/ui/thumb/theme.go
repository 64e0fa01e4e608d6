package thumb

import (
	"fmt"
	"image"
	"image/color"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/view"
)

// PaintTheme fills a picture with a little stage that has one of everything in a theme.
func PaintTheme(dst *image.RGBA, v *view.View, project *content.Project, theme *content.Record) {
	stage, _ := view.Sample(project, theme)
	screen := draw.Rect{W: float32(dst.Rect.Dx()), H: float32(dst.Rect.Dy())}
	list := v.Begin(project, view.Fit(stage.Size, screen.Inset(min(screen.W, screen.H)/12)), screen)
	v.DrawGround(&stage)
	soft.Over(dst, list)
}

// Colour returns the mean colour of a sprite, as a record has colours, or "" if there is no such sprite.
func (m *Maker) Colour(name string) string {
	part := art.Find(m.Project, name).Body
	if name == "" || !part.Exists() {
		return ""
	}
	mean, _ := color.NRGBAModel.Convert(m.art.Tile(part, image.Pt(1, 1), 0).RGBAAt(0, 0)).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", mean.R, mean.G, mean.B)
}
