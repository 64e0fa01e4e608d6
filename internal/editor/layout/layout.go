// Package layout remembers how the editor's window was arranged, and where the
// designer was in each project. It is a convenience, so a file that is missing,
// damaged or silly gives the usual layout, and is never an error.
package layout

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Window is the arrangement that all projects share. Lengths are in points.
type Window struct {
	Width     float32 `json:"width"`
	Height    float32 `json:"height"`
	Library   float32 `json:"library"`
	Inspector float32 `json:"inspector"`
	// Tab is the title of the open one, and Depths holds how deep each is.
	Tab    string             `json:"tab"`
	Depths map[string]float32 `json:"depths"`
	// Families says that the library sets variants in under what they are based on.
	Families bool `json:"families"`
}

// Usual returns the arrangement of a first start.
func Usual() Window { return Window{Width: 1280, Height: 720, Library: 196, Inspector: 344} }

// A Place is where the designer was in the project in a folder.
type Place struct {
	Dir string `json:"dir"`
	// Selected is a file, and Stage an id. Either may be gone since.
	Selected string         `json:"selected"`
	Stage    string         `json:"stage"`
	View     string         `json:"view"`
	Folded   []content.Kind `json:"folded"`
	// Cards holds which of the inspector's are open.
	Cards map[string]bool `json:"cards"`
}

// A Memory is all that is remembered.
type Memory struct {
	Window Window `json:"window"`
	// Places has the latest first.
	Places []Place `json:"places"`
}

const (
	// No window is smaller or larger than these.
	leastSide, mostSide = 400, 8192
	mostPlaces          = 20
)

// Load reads a file, which may be "" for none.
func Load(file string) Memory {
	var m Memory
	if text, err := os.ReadFile(file); err == nil {
		_ = json.Unmarshal(text, &m) // what is damaged stays zero, and is replaced below
	}
	w, usual := &m.Window, Usual()
	hold := func(length *float32, least, most, otherwise float32) {
		if *length < least || *length > most {
			*length = otherwise
		}
	}
	hold(&w.Width, leastSide, mostSide, usual.Width)
	hold(&w.Height, leastSide, mostSide, usual.Height)
	hold(&w.Library, 1, w.Width, usual.Library)
	hold(&w.Inspector, 1, w.Width, usual.Inspector)
	maps.DeleteFunc(w.Depths, func(_ string, depth float32) bool { return depth < 1 || depth > w.Height })
	return m
}

// In returns the place in a project, which is empty if none is remembered.
func (m *Memory) In(dir string) Place {
	return xslices.Find(m.Places, func(p Place) bool { return p.Dir == dir && dir != "" })
}

// Put remembers a place, unless its project has no folder yet.
func (m *Memory) Put(place Place) {
	if place.Dir != "" {
		others := slices.DeleteFunc(m.Places, func(p Place) bool { return p.Dir == place.Dir })
		m.Places = append([]Place{place}, others[:min(len(others), mostPlaces-1)]...)
	}
}

// Update changes a file in one step, and only if it would differ. It reads the file
// afresh, so that it keeps the places that another editor has put there.
func Update(file string, change func(*Memory)) error {
	m := Load(file)
	change(&m)
	text, err := json.Marshal(m)
	if old, _ := os.ReadFile(file); err != nil || file == "" || bytes.Equal(old, text) {
		return err
	}
	return atomicfile.WritePrivate(file, text)
}
