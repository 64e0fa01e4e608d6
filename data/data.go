// Package data holds the files that ship inside Towersmith.
package data

import (
	"embed"
	"io/fs"
)

//go:embed sprites templates
var files embed.FS

// FS returns the files: a project in each folder of templates/, and SVG
// pictures in the folders of sprites/.
func FS() fs.FS { return files }
