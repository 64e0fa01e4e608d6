// Package data holds the files that ship inside Towersmith.
package data

import (
	"embed"
	"io/fs"
)

//go:embed sounds sprites templates themes
var files embed.FS

// FS returns the files: a project in each folder of templates/, SVG pictures in
// the folders of sprites/, and the built-in sounds and themes in sounds/ and themes/.
func FS() fs.FS { return files }

//go:embed sounds sprites themes
var builtins embed.FS

// Builtins returns those of the files that a game can need: all but the templates. A program that never calls FS is linked without those.
func Builtins() fs.FS { return builtins }
