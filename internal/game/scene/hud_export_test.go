package scene

import (
	"strings"

	"github.com/towersmith/towersmith/internal/game/draw"
)

// Buttons returns what the last frame had to click on, by name.
func (ui *widgets) Buttons() map[string]draw.Rect {
	areas := map[string]draw.Rect{}
	for _, b := range ui.buttons {
		areas[b.name] = b.area
	}
	return areas
}

// Tip returns the words of the last frame's tooltip.
func (ui *widgets) Tip() string {
	text := ui.tooltip.title
	for _, p := range ui.tooltip.body {
		text += "\n" + p.text
	}
	return text
}

func (s *Scene) Readings() string {
	var all []string
	for _, r := range s.hud.topBar.readings() {
		all = append(all, r.symbol+" "+r.text)
	}
	return strings.Join(all, ", ")
}

func (s *Scene) Ending() string {
	e := s.hud.ending()
	return e.title + " | " + e.cause + " | " + e.figures
}

func (s *Scene) Banners() (texts []string) {
	for _, b := range s.messages.banners {
		texts = append(texts, b.text)
	}
	return texts
}

func (s *Scene) Refusal() error {
	p, _ := s.planned()
	return p.refusal
}
