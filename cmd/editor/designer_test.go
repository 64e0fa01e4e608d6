//go:build cgo

package main

import (
	"encoding/json"
	"image"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

// A designer works the real editor with the pointer and the keyboard.
type designer struct {
	*xtest.Display
	t         testing.TB
	questions *json.Encoder
	answers   *json.Decoder
	ended     <-chan struct{}
}

func startEditor(t testing.TB, args ...string) *designer {
	t.Helper()
	return startEditorOn(t, xtest.Start(t, 1280, 720), args...)
}

func startEditorOn(t testing.TB, display *xtest.Display, args ...string) *designer {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	cmd := display.Command(self, args...)
	cmd.Env = append(cmd.Env, probeVariable+"=1")
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	d := &designer{Display: display, t: t, questions: json.NewEncoder(in), answers: json.NewDecoder(out), ended: display.Launch(cmd)}
	d.Do("search", "--sync", "--onlyvisible", "--name", "Towersmith", "windowfocus", "--sync")
	return d
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d *designer) ask(question string) snapshot {
	d.t.Helper()
	var s snapshot
	check(d.t, d.questions.Encode(question))
	check(d.t, d.answers.Decode(&s))
	return s
}

// look asks twice, since the first frame may have begun before the last input came.
func (d *designer) look() snapshot {
	d.t.Helper()
	d.ask("")
	return d.ask("")
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// find waits for a widget, turns the wheel until it is in view, and returns its box.
func (d *designer) find(name string) image.Rectangle {
	d.t.Helper()
	var at widgetBox
	d.Await(name, func() bool {
		var there bool
		if at, there = d.look().Widgets[name]; !there || centre(at.Box).In(at.Clip.Inset(4)) {
			return there
		}
		const perNotch = 25
		wheel, way := "5", centre(at.Box).Y-centre(at.Clip).Y
		if way < 0 {
			wheel, way = "4", -way
		}
		d.Move(image.Pt(at.Clip.Min.X+30, centre(at.Clip).Y))
		d.Do("click", "--repeat", strconv.Itoa(max(way/perNotch, 1)), "--delay", "2", wheel)
		return false
	})
	return at.Box
}

func (d *designer) click(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.Click(centre(d.find(name)))
	}
}

// enter clicks on a field, unless it has the keyboard already.
func (d *designer) enter(field string) {
	d.t.Helper()
	if d.look().Focused != field {
		d.click(field)
	}
	d.Await("the keyboard to be in "+field, func() bool { return d.look().Focused == field })
}

// write types over the text of the field that has, or is about to get, the keyboard.
func (d *designer) write(field, text string) {
	d.t.Helper()
	d.enter(field)
	d.Key("ctrl+a")
	d.Type(text)
}

// goTo finds a record or a command in the palette.
func (d *designer) goTo(words string) {
	d.Key("ctrl+p")
	d.Type(words)
	d.look()
	d.Key("Return")
	d.look()
}

func (s snapshot) shows(text string) bool {
	return slices.ContainsFunc(s.Texts, func(shown string) bool { return strings.Contains(shown, text) })
}

func (d *designer) awaitText(text string) {
	d.t.Helper()
	d.Await("the text "+text, func() bool { return d.look().shows(text) })
}

// save presses Ctrl+S, and waits for the title to lose its mark.
func (d *designer) save() {
	d.t.Helper()
	d.Key("ctrl+s")
	d.Await("the save", func() bool { return !strings.HasPrefix(d.look().Title, "•") })
}

// findColour returns the middle of the pixels of the stage view that have a colour, and their number.
func (d *designer) findColour(is func(r, g, b int) bool) (middle image.Point, count int) {
	area := d.find("Stage view")
	area.Min.Y, area.Max.Y = area.Min.Y+40, area.Max.Y-72 // between the game's bars
	return findColour(d.Screen(), area, is)
}

func findColour(screen *image.RGBA, area image.Rectangle, is func(r, g, b int) bool) (middle image.Point, count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := screen.RGBAAt(x, y); is(int(c.R), int(c.G), int(c.B)) {
				middle, count = middle.Add(image.Pt(x, y)), count+1
			}
		}
	}
	return middle.Div(max(count, 1)), count
}
