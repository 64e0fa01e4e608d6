//go:build cgo

package main

import (
	"encoding/json"
	"image"
	"os"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// The tests run this very binary as the editor. It then has one thing more: a
// probe that tells them where its widgets are, so that they need no fixed
// coordinates. Every click and key still comes from the X server.
const probeVariable = "TOWERSMITH_TEST_PROBE"

func TestMain(m *testing.M) {
	if os.Getenv(probeVariable) == "" {
		os.Exit(m.Run())
	}
	onStarted = func(window fyne.Window) { go answer(window) }
	main()
}

// A snapshot is all that the window shows.
type snapshot struct {
	Title string
	// Widgets holds those of the topmost layer, by name.
	Widgets map[string]widgetBox
	Texts   []string
	Focused string
	// Origin is the screen's pixel of the canvas's point 0, 0, and Tile the size of a tile.
	Origin image.Point
	Tile   float64
	// Figures answer a benchmark.
	Figures map[string]float64
}

// A widgetBox is a widget's box, and the part of the window in which it can be seen.
type widgetBox struct{ Box, Clip image.Rectangle }

func answer(window fyne.Window) {
	questions, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var question string
		if questions.Decode(&question) != nil {
			return
		}
		s := snapshot{Widgets: map[string]widgetBox{}}
		if measure := measures[question]; measure != nil {
			s.Figures = measure(window)
		}
		// What the last input changed is laid out by the next frame.
		afterFrame(func() {})
		fyne.DoAndWait(func() { s.look(window) })
		if answers.Encode(s) != nil {
			return
		}
	}
}

// afterFrame does something on the window's thread, and waits until the frame
// after it has been painted.
func afterFrame(do func()) {
	painted := make(chan struct{})
	fyne.Do(func() {
		do()
		var ticker *fyne.Animation
		ticker = &fyne.Animation{Duration: 1 << 40, Tick: func(float32) {
			ticker.Stop()
			go fyne.Do(func() { close(painted) })
		}}
		ticker.Start()
	})
	<-painted
}

func (s *snapshot) look(window fyne.Window) {
	on := window.Canvas()
	s.Title = window.Title()
	if named, ok := on.Focused().(kit.Named); ok {
		s.Focused = named.Name()
	}
	top := on.Overlays().Top()
	if top == nil {
		top = on.Content()
	}
	walk(top, fyne.Position{}, boxOf(fyne.Position{}, on.Size()), func(o fyne.CanvasObject, at widgetBox) {
		if surface, ok := o.(*stagepane.Surface); ok {
			origin := surface.PixelOf(sim.Vec{})
			s.Origin, s.Tile = at.Box.Min.Add(origin), float64(surface.PixelOf(sim.Vec{X: 1000}).X-origin.X)/1000
		}
		switch o := o.(type) {
		case kit.Named:
			s.Widgets[o.Name()] = at
		case *kit.Text:
			s.Texts = append(s.Texts, o.Text())
		case *canvas.Text:
			s.Texts, s.Widgets["Text "+o.Text] = append(s.Texts, o.Text), at
		}
	})
}

func boxOf(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rect(int(at.X), int(at.Y), int(at.X+size.Width), int(at.Y+size.Height))
}

func walk(o fyne.CanvasObject, origin fyne.Position, clip image.Rectangle, visit func(fyne.CanvasObject, widgetBox)) {
	if !o.Visible() {
		return
	}
	origin = origin.Add(o.Position())
	box := boxOf(origin, o.Size())
	visit(o, widgetBox{box, clip})
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	_, isList := o.(*widget.List)
	if _, scrolls := o.(fyne.Scrollable); scrolls || isList {
		clip = clip.Intersect(box)
	}
	for _, child := range children {
		walk(child, origin, clip, visit)
	}
}
