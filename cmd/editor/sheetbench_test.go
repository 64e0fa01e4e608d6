//go:build cgo

package main

import (
	"fmt"
	"image"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

func init() { measures["sheet"] = measureSheet }

// measureSheet gives the median time from an input to the end of its frame. The sheet has the keyboard.
func measureSheet(window fyne.Window) map[string]float64 {
	on := window.Canvas()
	turn := func(i int) { // a notch at a time, down and back up
		if grid, ok := on.Focused().(fyne.Scrollable); ok {
			grid.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: float32(i/10%2*50 - 25)}})
		}
	}
	edit := func(int) {
		for _, r := range "+1" {
			on.Focused().TypedRune(r)
		}
		on.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	}
	figures := map[string]float64{"scroll-ms": medianMilliseconds(20, turn), "edit-ms": medianMilliseconds(9, edit)}
	afterFrame(func() {
		if grid, ok := on.Focused().(fyne.Shortcutable); ok {
			grid.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeySpace, Modifier: fyne.KeyModifierControl})
		}
	})
	began := time.Now()
	for busy := medianMilliseconds(1, edit) > 0; busy; { // it may go on behind a dialog
		afterFrame(func() { busy = on.Overlays().Top() != nil })
	}
	figures["column-ms"] = time.Since(began).Seconds() * 1000
	return figures
}

// BenchmarkSheet times a notch of the wheel, an edit of one cell, and an edit of a whole column.
func BenchmarkSheet(b *testing.B) {
	for _, rows := range []int{60, 5000} {
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			files := armoury()
			for i := range rows - 3 {
				files[fmt.Sprintf("towers/t%04d.json", i)] = fmt.Sprintf(`{"extends": "arrow", "components": {"weapon": {"damage": %d}}}`, 1+i%90)
			}
			d := startEditor(b, files.Write(b))
			d.click("Show the sheet", "Cell towers/gun weapon.damage")
			d.Move(image.Point{})
			for b.Loop() {
				for unit, figure := range d.ask("sheet").Figures {
					b.ReportMetric(figure, unit)
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
