//go:build cgo

package main

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/capture"
)

// film keeps pictures of the screen until the function that it returns is called, which writes them as a GIF.
func (d *designer) film(file string) (cut func()) {
	const delay = 12 // hundredths of a second
	stop, reel := make(chan struct{}), make(chan []*image.RGBA)
	go func() {
		var pictures []*image.RGBA
		for clock := time.NewTicker(delay * 10 * time.Millisecond); ; {
			select {
			case <-clock.C:
				pictures = append(pictures, d.Screen())
			case <-stop:
				reel <- pictures
				return
			}
		}
	}()
	return func() {
		close(stop)
		var gif bytes.Buffer
		check(d.t, capture.Loop(&gif, <-reel, delay))
		check(d.t, os.WriteFile(file, gif.Bytes(), 0o666))
	}
}

// TestScreenshots follows the tutorial, and takes the manual's pictures into the folder that SCREENSHOTS names.
func TestScreenshots(t *testing.T) {
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		t.Skip(`"make screenshots" runs this`)
	}
	d := startEditor(t)
	take := func(name string, after time.Duration) {
		d.Move(image.Pt(600, 10))
		time.Sleep(after)
		d.look()
		d.Save(filepath.Join(folder, "images", name+".png"))
	}
	d.find("Edit starter")
	take("welcome", 2*time.Second)

	d.click("Edit starter", "New tower")
	d.write("Name", "Frost tower")
	d.Key("Return")
	d.click("Field /components/look/sprite")
	d.Type("crystal")
	d.Key("Return")
	cut := d.film(filepath.Join(folder, "images", "loop.gif"))
	d.click("Add component")
	time.Sleep(700 * time.Millisecond)
	d.click("Option Weapon")
	take("tower", 2*time.Second)

	d.click("Play")
	d.look()
	d.Click(d.inView(0.23, 0.335))
	d.Key("Escape")
	d.awaitText("0:06")
	take("playing", 0)
	label := centre(d.find("Label /components/weapon/damage"))
	d.Drag(label, label.Add(image.Pt(50, 0)), label.Add(image.Pt(100, 0)), label.Add(image.Pt(170, 0)))
	time.Sleep(3 * time.Second)
	cut()

	d.Key("F8")
	d.click("Add to /components/weapon/applies")
	d.Type("Chill")
	d.Key("Return")
	d.write("Field /components/weapon/damage", "4")
	d.goTo("chill status")
	d.click("Add modifier")
	d.Type("walker speed")
	d.Key("Return")
	d.write("Field /modifiers/walker.speed/percent", "-50")
	take("status", 4*time.Second)

	d.goTo("pinewood")
	d.click("Heat map of a tower's cover", "Draw paths")
	take("drawing", 0)

	d.goTo("knight")
	d.click("Show the rules", "Add at /components/rules")
	for _, words := range []string{"every", "2", "under half health", "heal", "show"} {
		d.say(words)
	}
	d.Key("Insert")
	for _, words := range []string{"hurt", "chance", "shield"} {
		d.say(words)
	}
	take("rules", 9*time.Second)
}
