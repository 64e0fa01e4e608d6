package mapimport

import (
	"encoding/json"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

var savedPointer = jsondoc.Pointer{"custom", "import"}

// saved is what an import stores in the stage for the next one.
type saved struct {
	Map   string `json:"map"`
	Level string `json:"level,omitempty"`
	// Classes and Marks hold the designer's choices, and no guesses.
	Classes map[string]Role `json:"classes,omitempty"`
	Marks   map[string]Role `json:"marks,omitempty"`
	// Terrains holds those of the stage that came from marks.
	Terrains map[string]importedTerrain `json:"terrains,omitempty"`
	// Fields lists those of the stage that the map has filled.
	Fields []string `json:"fields,omitempty"`
	// Images and Sheets hold what the map's images and tilesets are called in the project.
	Images map[string]string `json:"images,omitempty"`
	Sheets map[string]string `json:"sheets,omitempty"`
}

type importedTerrain struct {
	Symbol string `json:"symbol"`
	Role   Role   `json:"as"`
}

// readSaved reads what the last import stored in a stage, which may be nil.
func readSaved(stage *content.Record) saved {
	var m saved
	if stage != nil {
		_ = json.Unmarshal([]byte(stage.Written().Get(savedPointer...).String()), &m) // what can't be read is guessed again
	}
	return m
}

// LevelOf returns the level that a stage was imported from, if it came from that file.
func LevelOf(stage *content.Record, file string) string {
	if m := readSaved(stage); m.Map == file {
		return m.Level
	}
	return ""
}

func (p *planner) writeSaved() {
	if custom := p.doc.Root.Get("custom"); custom != nil && !custom.Is(jsondoc.Object) && !custom.Is(jsondoc.Null) {
		p.Notes.Add("The custom data of %s is not an object, so this import can't be remembered in it.", p.File)
		return
	}
	text, _ := json.Marshal(p.saved) // it holds only texts
	p.set(savedPointer, string(text))
}
