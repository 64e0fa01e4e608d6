// Package data holds the files that ship inside Towersmith.
package data

import (
	"embed"
	"io/fs"
)

//go:embed sounds sprites templates
var files embed.FS

// FS returns the files: a project in each folder of templates/, SVG pictures in
// the folders of sprites/, and the built-in sounds in sounds/.
func FS() fs.FS { return files }
