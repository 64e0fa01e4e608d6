//go:build cgo

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

func TestEveryKindOfFieldOfEveryKindOfRecordKeepsAllThatIsTyped(t *testing.T) {
	met := map[schema.Name]bool{}
	for _, kind := range append(content.Kinds(), content.Settings) {
		again := met[kind.Schema()]
		met[kind.Schema()] = true
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel() // much of the time goes in waiting between keys
			s := newSpecimen(t, kind, again)
			if len(s.fields) < 3 {
				t.Fatalf("the schema gives only %v", s.fields)
			}
			t.Log(s.fields)
			d := startEditor(t, s.Dir())
			if kind == content.Settings {
				d.click("Project")
			} else {
				d.click("Record " + strings.TrimSuffix(s.file, ".json"))
			}
			tabs := d.tabs()
			for half, playing := range []bool{false, true} {
				if playing {
					d.click("Play")
					d.find("Stop")
					slices.Reverse(s.fields) // back up the form
				}
				// The fields are dealt out to the tabs, until each field and each tab has had a turn.
				turns := max(len(s.fields), len(tabs))
				for turn := range turns {
					f, tab := s.fields[turn%len(s.fields)], tabs[(turn*len(tabs)/turns+half)%len(tabs)]
					d.click(tab)
					d.typeAndFind(s, f, half*turns+turn, fmt.Sprintf("with the %s open, and playing: %v", tab, playing))
				}
				if _, stoppable := d.look().Widgets["Stop"]; stoppable != playing {
					t.Errorf("after the typing, a game is on show: %v", stoppable)
				}
			}
		})
	}
}

// tabs lists those under the stage.
func (d *designer) tabs() (tabs []string) {
	d.find("Problems tab")
	for name := range d.look().Widgets {
		if strings.HasSuffix(name, " tab") {
			tabs = append(tabs, name)
		}
	}
	slices.Sort(tabs)
	return tabs
}

// unfold opens the cards around a field until it is on show.
func (d *designer) unfold(pointer jsondoc.Pointer) {
	d.t.Helper()
	d.Await("the field "+pointer.String(), func() bool {
		shown := d.look().Widgets
		for at := pointer; len(at) > 0; at = at.Parent() {
			for _, name := range []string{"Field " + at.String(), "Heading " + at.String(), "List " + at.String()} {
				if _, there := shown[name]; there && len(at) == len(pointer) {
					return true
				} else if there {
					d.click(name)
					return false
				}
			}
		}
		if _, inPart := shown["Whole record"]; inPart {
			d.click("Whole record")
		}
		return false
	})
}

// typeAndFind types a sample into a field, saves, and looks for it in the file.
func (d *designer) typeAndFind(s *specimen, f typable, round int, circumstances string) {
	d.t.Helper()
	typed, want := f.way.sample(round)
	d.unfold(f.pointer)
	field := "Field " + f.pointer.String()
	d.click(field)
	if f.way.entry == "" && d.look().Focused != field { // nothing has been typed yet, and a person would click again
		d.t.Logf("a second click on %s, %s", field, circumstances)
		d.click(field)
	}
	d.Await("the keyboard to be in "+field, func() bool { return d.look().Focused == cmp.Or(f.way.entry, field) })
	d.Key("ctrl+a")
	d.TypeSlowly(typed)
	if f.way.entry != "" {
		d.Key("Return")
	}
	d.Key("ctrl+s")
	d.Await(fmt.Sprintf("%s to be saved as the %v, %s", want, f, circumstances), func() bool {
		return slices.Contains(savedAt(filepath.Join(s.Dir(), s.file), f.pointer), want)
	})
	d.Await("the end of the save", func() bool { return !strings.HasPrefix(d.look().Title, "•") })
}

// savedAt returns what a file holds at a pointer, as JSON, and after it each of its items.
func savedAt(file string, pointer jsondoc.Pointer) []string {
	text, _ := os.ReadFile(file) // it may be being replaced
	node := jsondoc.Parse(file, text).Root.At(pointer)
	if node == nil {
		return nil
	}
	values := []string{jsondoc.Compact(node)}
	for _, item := range node.Items() {
		values = append(values, jsondoc.Compact(item))
	}
	return values
}

func TestAWavesCountKeepsAllThatIsTypedUnderTheStage(t *testing.T) {
	dir := waitingRoom().Write(t)
	d := startEditor(t, dir)
	d.click("Record stages/lane")
	for _, count := range []string{"345", "678"} {
		d.enter("Group count 0/0")
		d.TypeSlowly(count)
		d.Key("ctrl+s")
		d.Await("a count of "+count, func() bool {
			return slices.Contains(savedAt(filepath.Join(dir, "stages", "lane.json"), jsondoc.Pointer{"waves", "0", "groups", "0", "count"}), count)
		})
		d.Await("the end of the save", func() bool { return !strings.HasPrefix(d.look().Title, "•") })
		d.Key("F5")
		d.find("Stop")
	}
}
