//go:build cgo

package main

import (
	"image"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// measures run inside the editor, by the probe.
var measures = map[string]func(fyne.Window) map[string]float64{"play": measurePlay, "rate": measureRate}

func press(window fyne.Window, key fyne.KeyName) {
	window.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
}

// measurePlay times F5 until the game's first frame has been handed to the screen.
func measurePlay(window fyne.Window) map[string]float64 {
	afterFrame(func() { press(window, fyne.KeyF8) })
	var began time.Time
	afterFrame(func() {
		began = time.Now()
		press(window, fyne.KeyF5)
	})
	return map[string]float64{"ms": time.Since(began).Seconds() * 1000}
}

// frameRate counts the window's repaints for a while, calling each before every one.
func frameRate(each func()) float64 {
	frames := 0
	counter := &fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		frames++
		each()
	}}
	afterFrame(counter.Start)
	var began time.Time
	var rate float64
	fyne.DoAndWait(func() { began, frames = time.Now(), 0 })
	time.Sleep(2 * time.Second)
	fyne.DoAndWait(func() {
		rate = float64(frames) / time.Since(began).Seconds()
		counter.Stop()
	})
	return rate
}

// measureRate compares the running game with a still image in its place: first
// in the editor's window, and then with nothing else in a window of 960×540.
func measureRate(window fyne.Window) map[string]float64 {
	var surface *stagepane.Surface
	var holder *fyne.Container
	whole := window.Content()
	afterFrame(func() {
		press(window, fyne.KeyF5)
		walk(whole, fyne.Position{}, image.Rectangle{}, func(o fyne.CanvasObject, _ widgetBox) {
			if c, ok := o.(*fyne.Container); ok && len(c.Objects) > 0 {
				if s, ok := c.Objects[0].(*stagepane.Surface); ok {
					surface, holder = s, c
				}
			}
		})
	})
	time.Sleep(5 * time.Second) // the field fills up
	compare := func(put func(fyne.CanvasObject)) (game, still float64) {
		afterFrame(func() { put(surface) })
		game = frameRate(func() {})
		var picture *canvas.Image
		afterFrame(func() {
			press(window, fyne.KeyF6)
			pixels := image.NewRGBA(boxOf(fyne.Position{}, surface.Size()))
			for i := range pixels.Pix {
				pixels.Pix[i] = uint8(i) | uint8(255*(i%4/3))
			}
			picture = &canvas.Image{Image: pixels, ScaleMode: canvas.ImageScaleFastest}
			put(picture)
		})
		still = frameRate(picture.Refresh)
		afterFrame(func() {
			put(surface)
			press(window, fyne.KeyF6)
		})
		return game, still
	}
	figures := map[string]float64{}
	game, still := compare(func(o fyne.CanvasObject) {
		holder.Objects[0] = o
		holder.Refresh()
	})
	figures["editor-fps"], figures["editor-%"] = game, 100*game/still
	game, still = compare(func(o fyne.CanvasObject) {
		window.SetMainMenu(nil)
		window.SetContent(o)
		window.Resize(fyne.NewSize(960, 540))
	})
	figures["alone-fps"], figures["alone-%"] = game, 100*game/still
	return figures
}

func starterFolder(b *testing.B) string {
	b.Helper()
	sample, err := workspace.OpenTemplate(folder.DefaultTemplate)
	check(b, err)
	check(b, sample.SaveIn(b.TempDir()))
	return sample.Dir()
}

// BenchmarkPlayToFirstFrame reports the first Play of a fresh editor, and the best of all.
func BenchmarkPlayToFirstFrame(b *testing.B) {
	d := startEditor(b, starterFolder(b))
	d.find("Play")
	time.Sleep(time.Second) // the window has settled by the time that anyone can press Play
	first := d.ask("play").Figures["ms"]
	best := first
	for b.Loop() {
		best = min(best, d.ask("play").Figures["ms"])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(first, "first-ms")
	b.ReportMetric(best, "best-ms")
}

// BenchmarkPreviewFrameRate plays 24 towers against about 170 enemies.
func BenchmarkPreviewFrameRate(b *testing.B) { benchmarkRate(b, fixture.Crowd()) }

// BenchmarkThrongFrameRate shows 2,000 turned, tinted sprites, which are 32 pixels wide in the window of 960×540.
func BenchmarkThrongFrameRate(b *testing.B) { benchmarkRate(b, fixture.DenseStage(2000)) }

func benchmarkRate(b *testing.B, files fixture.Files) {
	b.Helper()
	dir := files.Write(b)
	for b.Loop() {
		d := startEditor(b, dir)
		d.find("Play")
		for unit, figure := range d.ask("rate").Figures {
			b.ReportMetric(figure, unit)
		}
	}
	b.ReportMetric(0, "ns/op")
}
