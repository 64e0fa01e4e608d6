package stagepane

import (
	"image"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/view"
)

// A themeMode shows a theme on a little stage that has one of everything.
type themeMode struct {
	baseMode
	project *content.Project
	theme   *content.Record
	view    *view.View
}

// unseenTheme returns the selected record if it is a theme, but not that of the current stage.
func unseenTheme(project *content.Project, selected *content.Record, stage string) *content.Record {
	current := project.Lookup(content.Stages, stage)
	if selected == nil || selected.Kind() != content.Themes || current != nil && project.StageTheme(current) == selected {
		return nil
	}
	return selected
}

// showTheme shows the selected theme.
func (p *Pane) showTheme() {
	if p.themeView == nil {
		p.themeView = view.New(art.NewCache())
	}
	p.Surface.show(themeMode{project: p.project, theme: p.theme, view: p.themeView})
}

func (m themeMode) draw(dst *image.RGBA, _ float32) {
	thumb.PaintTheme(dst, m.view, m.project, m.theme)
}
