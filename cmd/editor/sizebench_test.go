//go:build cgo

package main

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

func init() { measures["keystroke"], measures["select"] = measureKeystroke, measureSelect }

// medianMilliseconds times an input, on the window's thread, until its frame has been handed to the screen.
func medianMilliseconds(times int, input func(i int)) float64 {
	all := make([]float64, times)
	for i := range all {
		var began time.Time
		afterFrame(func() {
			began = time.Now()
			input(i)
		})
		all[i] = time.Since(began).Seconds() * 1000
	}
	slices.Sort(all)
	return all[times/2]
}

// measureKeystroke types other digits over the text that has the keyboard.
func measureKeystroke(window fyne.Window) map[string]float64 {
	entry := window.Canvas().Focused()
	return map[string]float64{"ms": medianMilliseconds(15, func(i int) {
		if all, ok := entry.(fyne.Shortcutable); ok {
			all.TypedShortcut(&fyne.ShortcutSelectAll{})
		}
		entry.TypedRune(rune('1' + i%9))
	})}
}

// measureSelect goes down and up in the library, which has the keyboard.
func measureSelect(window fyne.Window) map[string]float64 {
	return map[string]float64{"ms": medianMilliseconds(15, func(i int) {
		window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: []fyne.KeyName{fyne.KeyDown, fyne.KeyUp}[i%2]})
	})}
}

// waits opens a project, and keeps the best time for each thing that a designer waits for.
func waits(b *testing.B, display *xtest.Display, dir string, best map[string]float64) {
	b.Helper()
	note := func(what string, ms float64) {
		if was, known := best[what]; known {
			ms = math.Min(ms, was)
		}
		best[what] = ms
	}
	began := time.Now()
	d := startEditorOn(b, display, dir)
	d.ask("")
	note("open", time.Since(began).Seconds()*1000)
	d.Move(image.Point{})
	d.goTo("towers bare")
	note("select", d.ask("select").Figures["ms"])
	for _, playing := range []string{"", "-playing"} {
		for what, tower := range map[string]string{"key": "bare", "parent-key": "cannon"} {
			if playing != "" {
				d.Key("F5")
			}
			d.goTo("towers " + tower)
			d.click("Field /components/weapon/damage")
			note(what+playing, d.ask("keystroke").Figures["ms"])
		}
	}
	d.Key("ctrl+q")
	d.click("Don't save")
	<-d.ended
}

// BenchmarkAtSize compares the starter sample with the same and 5,000 more records, of which 625 are based on
// the cannon. The two towers that are selected by turns, and the first of which is typed into, have no heirs.
func BenchmarkAtSize(b *testing.B) {
	write := func(files fixture.Files) string {
		files["towers/bare.json"], files["towers/bare2.json"] = `{"extends": "arrow", "name": "Bare"}`, `{"extends": "sniper", "name": "Bare again"}`
		return files.Write(b)
	}
	display, starter, large := xtest.Start(b, 1280, 720), write(fixture.Template(b, "starter")), write(fixture.Large(b, 5000))
	few, many := map[string]float64{}, map[string]float64{}
	for b.Loop() {
		for range 2 {
			waits(b, display, starter, few)
			waits(b, display, large, many)
		}
	}
	b.ReportMetric(0, "ns/op")
	for what, ms := range many {
		b.ReportMetric(ms, what+"-ms")
		b.ReportMetric(ms/few[what], what+"-x")
	}
}
