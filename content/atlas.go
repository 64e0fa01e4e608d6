package content

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/atlas"
)

// An Atlas is an XML or JSON file of the art folder, which may say where sprites lie in an image. It never changes.
// Other programs keep such files there too, so what is wrong with one is a problem only for a sheet that names it.
type Atlas struct {
	path string
	text []byte
	read func() (*atlas.Atlas, error)
}

// File returns the atlas's path from the project's root.
func (a *Atlas) File() string { return a.path }

// Usable reports whether the file can be read as an atlas.
func (a *Atlas) Usable() bool {
	_, err := a.read()
	return err == nil
}

// IsAtlas reports whether a path from a project's root is one that an atlas may have.
func IsAtlas(file string) bool {
	return strings.HasPrefix(file, ArtFolder+"/") && !strings.Contains(file, "/.") && atlas.IsFile(file)
}

// Atlases lists the XML and JSON files of the art folder, by their paths inside it.
func (p *Project) Atlases() []string { return slices.Sorted(maps.Keys(p.atlases)) }

// Atlas finds an atlas by its path inside the art folder, or returns nil.
func (p *Project) Atlas(name string) *Atlas {
	if len(p.atlases) == 0 {
		return nil
	}
	return p.atlases[norm.NFC.String(name)]
}

func loadAtlas(fsys fs.FS, file string) *Atlas {
	text, err := readFile(fsys, file, MaxImageBytes)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return &Atlas{path: file, read: func() (*atlas.Atlas, error) { return nil, err }}
	}
	return newAtlas(file, text)
}

func newAtlas(file string, text []byte) *Atlas {
	return &Atlas{file, text, sync.OnceValues(func() (*atlas.Atlas, error) { return atlas.Read(text) })}
}

// problem puts an error at its place in the atlas.
func (a *Atlas) problem(err error) Problem {
	place, message := Place{File: a.path, Line: 1, Column: 1}, err.Error()
	if fault, placed := errors.AsType[*atlas.Error](err); placed {
		place.Line, place.Column, message = fault.Line, fault.Column, fault.Message
	}
	return Problem{Error, place, "This atlas can't be used: " + message + "."}
}
