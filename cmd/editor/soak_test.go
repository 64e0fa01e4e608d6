//go:build cgo

package main

import (
	"flag"
	"fmt"
	"image"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"fyne.io/fyne/v2"
)

var soak = flag.Duration("soak", 4*time.Minute, "how long BenchmarkLongSitting works")

func init() { measures["memory"] = measureMemory }

func measureMemory(fyne.Window) map[string]float64 {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	var pages, resident int
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(text), &pages, &resident)
	}
	return map[string]float64{"heap-MB": float64(stats.HeapAlloc) / 1e6, "resident-MB": float64(resident*os.Getpagesize()) / 1e6, "goroutines": float64(runtime.NumGoroutine())}
}

// workARound makes a tower, tunes it in a game, looks through the other views, saves, and deletes it again.
func (d *designer) workARound(n int) {
	d.click("New tower")
	d.write("Name", fmt.Sprint("Tower ", n))
	d.Key("Return")
	d.click("Add component", "Option Weapon")
	d.write("Field /components/weapon/range", fmt.Sprint(3+n%4))
	d.click("Play")
	d.Click(d.inView(0.53, 0.41))
	d.Key("Escape", "f", "f")
	label := centre(d.find("Label /components/weapon/damage"))
	d.Drag(label, label.Add(image.Pt(10+n%50, 0)))
	time.Sleep(8 * time.Second)
	d.Key("F4", "F8", "ctrl+t", "ctrl+t", "ctrl+j", "ctrl+j")
	d.save()
	d.click(fmt.Sprint("Record towers/tower-", n))
	d.Key("Delete")
	d.click("Record enemies/grunt")
	d.write("Field /components/health/max", fmt.Sprint(1000+n))
	d.Key("Tab", "ctrl+z")
	d.goTo("meadow")
	d.click("Problems tab")
	d.goTo("arrow tower")
	d.save()
}

// BenchmarkLongSitting edits and plays for as long as -soak says, and reports the mean of the memory
// in use after each round, for the second quarter of that time and for the last.
func BenchmarkLongSitting(b *testing.B) {
	for b.Loop() {
		d := startEditor(b, starterFolder(b))
		var quarters [4][]map[string]float64
		began, rounds := time.Now(), 0
		for ; time.Since(began) < *soak; rounds++ {
			quarter := 4 * time.Since(began) / *soak
			d.workARound(rounds)
			quarters[min(quarter, 3)] = append(quarters[min(quarter, 3)], d.ask("memory").Figures)
		}
		b.ReportMetric(float64(rounds), "rounds")
		for name, samples := range map[string][]map[string]float64{"early-": quarters[1], "late-": quarters[3]} {
			means := map[string]float64{}
			for _, figures := range samples {
				for unit, figure := range figures {
					means[name+unit] += figure / float64(len(samples))
				}
			}
			for unit, mean := range means {
				b.ReportMetric(mean, unit)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
}
