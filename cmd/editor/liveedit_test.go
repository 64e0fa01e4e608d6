//go:build cgo

package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

const draggedLabel = "Label /components/weapon/damage"

func init() { measures["edit"] = measureEdit }

// measureEdit drags a number to and fro. It times each move from its event until the frame after it has been handed
// to the screen, and the part of that in which the event is handled; and for comparison a frame with no edit.
func measureEdit(window fyne.Window) map[string]float64 {
	var label fyne.Draggable
	afterFrame(func() {
		walk(window.Content(), fyne.Position{}, image.Rectangle{}, func(o fyne.CanvasObject, _ widgetBox) {
			if named, ok := o.(kit.Named); ok && named.Name() == draggedLabel {
				label, _ = o.(fyne.Draggable)
			}
		})
	})
	times := map[string][]float64{}
	var began time.Time
	note := func(unit string) { times[unit] = append(times[unit], time.Since(began).Seconds()*1000) }
	for i := range 15 { // out, back and out again
		afterFrame(func() {
			began = time.Now()
			label.Dragged(&fyne.DragEvent{Dragged: fyne.Delta{DX: float32(12 - 24*(i/5%2))}})
			note("handling-ms")
		})
		note("on-screen-ms")
		afterFrame(func() { began = time.Now() })
		note("plain-frame-ms")
	}
	afterFrame(label.DragEnd)
	figures := map[string]float64{"slowest-ms": slices.Max(times["on-screen-ms"])}
	for unit, all := range times {
		slices.Sort(all)
		figures[unit] = all[len(all)/2]
	}
	return figures
}

// siegeFolder is survivors with a stage in which each tower fights a crowd that it can't thin. It returns one that has a weapon.
func siegeFolder(b *testing.B) (dir string, armed *content.Record) {
	sample, err := workspace.OpenTemplate("survivors")
	check(b, err)
	check(b, sample.SaveIn(b.TempDir()))
	project := sample.Project()
	var groups, placed []string
	for _, r := range project.Records(content.Enemies) {
		if !r.Trait() && r.Value().Get("components", "health", "bar").Text() != "boss" && len(groups) < 8 {
			groups = append(groups, fmt.Sprintf(`{"enemy": %q, "count": 25, "interval": 0.1}`, r.ID()))
		}
	}
	for i, r := range project.Records(content.Towers) {
		if r.Trait() {
			continue
		}
		if armed == nil && r.Value().Get("components", "weapon", "damage").Exists() {
			armed = r
		}
		placed = append(placed, fmt.Sprintf(`{"entity": %q, "at": [%d.5, %d.5]}`, r.ID(), 2+i%8*2, 3+i/8*2))
	}
	text := fmt.Sprintf(`{"name": "Siege", "extends": %q, "lives": 1000000000, "placed": [%s], "waves": [{"wait": 0, "strength": 1000, "groups": [%s]}]}`,
		sim.Stages(project)[0], strings.Join(placed, ", "), strings.Join(groups, ", "))
	check(b, os.WriteFile(filepath.Join(sample.Dir(), "stages", "siege.json"), []byte(text), 0o600))
	return sample.Dir(), armed
}

// BenchmarkLiveEditOnScreen reports medians, while the game runs.
func BenchmarkLiveEditOnScreen(b *testing.B) {
	dir, armed := siegeFolder(b)
	d := startEditor(b, dir)
	d.click("Record "+strings.TrimSuffix(armed.File(), ".json"), "Stage", "Option Siege", "Play")
	d.Await("the field to fill", func() bool {
		return slices.ContainsFunc(d.look().Texts, func(text string) bool { return len(text) == 4 && text[1] == ':' && text >= "0:03" })
	})
	d.Key("F6")
	from := d.pausedTick(-1)
	d.Key("F6")
	d.find(draggedLabel)
	for b.Loop() {
		for unit, figure := range d.ask("edit").Figures {
			b.ReportMetric(figure, unit)
		}
	}
	d.Key("F6")
	d.pausedTick(from)
	if !strings.HasPrefix(d.look().Title, "•") || d.look().shows("pick a card") {
		b.Fatal("the number did not change, or the game stood still")
	}
	// The window doesn't count its enemies, but the same game without one does.
	project, err := folder.Load(dir)
	check(b, err)
	program, err := sim.Compile(project, "siege", nil)
	check(b, err)
	w := sim.NewWorld(program, 1)
	for range from {
		w.Step()
	}
	alive := w.Spawned - w.Killed - w.Leaked
	b.ReportMetric(float64(alive), "enemies")
	if alive < 150 {
		b.Errorf("only %d enemies are alive", alive)
	}
	b.ReportMetric(0, "ns/op")
}
