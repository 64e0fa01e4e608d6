// Package mapimport brings maps from other editors into a project.
//
// [Read] turns a Tiled or LDtk file into a [tilemap.Map]. [NewPlan] works out,
// without changing anything, what that map would become and what would be
// skipped. [Plan.Apply] then does it, as one step of undo.
package mapimport

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/maps/ldtk"
	"github.com/towersmith/towersmith/internal/exchange/maps/tiled"
	"github.com/towersmith/towersmith/internal/exchange/maps/tilemap"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
)

// Extensions lists how the names of maps and tilesets usually end.
func Extensions() []string { return []string{".tmx", ".tmj", ".ldtk", ".tsx", ".tsj"} }

// IsMap reports whether a file's name is that of a map or a tileset.
func IsMap(file string) bool {
	return slices.Contains(Extensions(), strings.ToLower(filepath.Ext(file)))
}

// Read reads a map and the files that it names. level picks one of an LDtk
// project's levels, and if it is empty the first. encoding names that of
// the files, if it is neither UTF-8 nor declared in them.
func Read(file, level, encoding string) (*tilemap.Map, error) {
	named, err := encodings.Lookup(encoding)
	if err != nil {
		return nil, err
	}
	folder := tilemap.NewFolder(filepath.Dir(file))
	folder.Encoding = named
	m, err := read(folder, file, level)
	if err := cmp.Or(err, folder.Undecoded); err != nil {
		return nil, fmt.Errorf("can't import %s: %w", file, err)
	}
	m.File = filepath.Base(file)
	return m, nil
}

func read(folder *tilemap.Folder, file, level string) (*tilemap.Map, error) {
	text, err := folder.ReadText(filepath.Base(file))
	if err != nil {
		return nil, err
	}
	// Either editor may save under .json.
	if strings.HasPrefix(strings.ToLower(filepath.Ext(file)), ".ldtk") || !IsMap(file) && bytes.Contains(text, []byte(`"layerInstances"`)) {
		return ldtk.Read(text, folder, level)
	}
	if level != "" {
		return nil, errors.New("a Tiled map has no levels to choose from")
	}
	return tiled.Read(text, folder)
}
