package content

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/schema"
)

// BuiltinThemes lists the ids of the themes that ship with Towersmith.
func BuiltinThemes() []string {
	files, _ := fs.Glob(data.Builtins(), string(Themes)+"/*.json") // the pattern is valid
	for i, file := range files {
		files[i] = idOf(file)
	}
	return files
}

// themeLibrary gives a project that holds only the built-in themes. It is set in init, since building any project may come to it.
var themeLibrary func() *Project

func init() {
	themeLibrary = sync.OnceValue(func() *Project {
		s := source{schemas: schema.Builtin(), files: map[string]*file{ProjectFile: newFile(ProjectFile, []byte("{}"))}}
		s.walk(data.Builtins(), string(Themes))
		return build(s, nil)
	})
}

func builtinTheme(id string) *Record { return themeLibrary().Lookup(Themes, id) }

// Theme returns the project's own theme with that id, or else the built-in one, or nil.
// A built-in theme is not among the project's Records.
func (p *Project) Theme(id string) *Record {
	if own := p.Lookup(Themes, id); own != nil {
		return own
	}
	return builtinTheme(id)
}

// IsBuiltinTheme reports whether a theme with that id ships with Towersmith.
func IsBuiltinTheme(id string) bool { return slices.Contains(BuiltinThemes(), id) }

// StageTheme returns the theme that a stage names. If it names none, or one that there isn't, that is the default one.
func (p *Project) StageTheme(stage *Record) *Record {
	return cmp.Or(p.Theme(stage.value.Get("theme").Str()), p.Theme(DefaultTheme()))
}

// DefaultTheme returns the id of the theme of a stage that names none.
func DefaultTheme() string {
	return strings.Trim(schema.Builtin().Field(schema.Stage).Child("theme", "").Default, `"`)
}
