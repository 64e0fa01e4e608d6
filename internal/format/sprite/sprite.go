// Package sprite is the catalogue of built-in sprites.
//
// A sprite is data/sprites/GROUP/NAME.svg, one tile large. NAME.turret.svg, if
// there is one, is a part that turns, and NAME.shot.svg is what it fires. Both
// point right.
package sprite

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// The groups, in the order to show them. Creatures face right, and are
// mirrored when they go left.
const (
	Towers    = "towers"
	Creatures = "creatures"
	Objects   = "objects"
	Scenery   = "scenery"
	Symbols   = "symbols"
)

// A Sprite names its files in data.FS. Turret and Shot may be empty.
type Sprite struct {
	Name, Group        string
	Body, Turret, Shot string
}

var catalogue = sync.OnceValue(func() []Sprite {
	var all []Sprite
	for _, group := range []string{Towers, Creatures, Objects, Scenery, Symbols} {
		files, _ := fs.Glob(data.Builtins(), "sprites/"+group+"/*.svg") // the pattern is well formed
		for _, file := range files {
			stem := strings.TrimSuffix(file, ".svg")
			part := func(name string) string {
				if file := stem + "." + name + ".svg"; slices.Contains(files, file) {
					return file
				}
				return ""
			}
			if path.Ext(stem) == "" {
				all = append(all, Sprite{path.Base(stem), group, file, part("turret"), part("shot")})
			}
		}
	}
	return all
})

// All returns every built-in sprite, group by group. The slice is shared.
func All() []Sprite { return catalogue() }

// Find returns the sprite of that name.
func Find(name string) (Sprite, bool) {
	found := xslices.Find(All(), func(s Sprite) bool { return s.Name == name })
	return found, found.Name != ""
}
