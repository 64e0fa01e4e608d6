//go:build cgo

package main

import (
	"image"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/towersmith/towersmith/internal/editor/ui/stagepane"
)

func init() {
	measures["repaints"] = countRepaints
	measures["tire"] = func(fyne.Window) map[string]float64 {
		fyne.DoAndWait(func() { stagepane.IdleAfter = time.Second })
		return nil
	}
}

// A repaintCounter counts the walks over the window's objects, of which each repaint makes some.
type repaintCounter struct {
	canvas.Rectangle
	walks int
}

func (w *repaintCounter) Visible() bool {
	w.walks++
	return false
}

// countRepaints watches for longer than a cursor takes to blink.
func countRepaints(window fyne.Window) map[string]float64 {
	var wire repaintCounter
	var whole *fyne.Container
	fyne.DoAndWait(func() {
		whole, _ = window.Content().(*fyne.Container)
		whole.Objects = append(whole.Objects, &wire)
	})
	time.Sleep(1200 * time.Millisecond)
	fyne.DoAndWait(func() { whole.Objects = whole.Objects[:len(whole.Objects)-1] })
	return map[string]float64{"walks": float64(wire.walks)}
}

func TestAnIdleEditorStopsRepainting(t *testing.T) {
	d := startEditor(t, lane().Write(t))
	still := func() bool { return d.ask("repaints").Figures["walks"] == 0 }
	d.click("Record towers/arrow")
	d.write("Field /components/weapon/damage", "7")
	d.Await("the test range to move", func() bool { return !still() })
	d.ask("tire")
	d.Await("the window to rest", still)
	for range 2 {
		if !still() {
			t.Error("something woke the window")
		}
	}
	d.Await("the pointer to wake the range", func() bool {
		d.Move(d.inView(0.4, 0.5))
		d.Move(d.inView(0.5, 0.5))
		return !still()
	})
}

// Fyne keeps an object's canvas for FYNE_CACHE, and tidies up every ten seconds, after a repaint.
func TestAButtonThatWasLeftAloneStillHearsAClick(t *testing.T) {
	t.Setenv("FYNE_CACHE", "25s")
	d := startEditor(t, lane().Write(t))
	tab, row := centre(d.find("Balance tab")), centre(d.find("Record towers/arrow"))
	for i := range 22 { // the window is repainted, and the tab is not asked about
		d.Move(row.Add(image.Pt(0, i%2*-60)))
		time.Sleep(time.Second)
	}
	time.Sleep(11 * time.Second)
	d.Click(tab)
	d.find("Run")
}
