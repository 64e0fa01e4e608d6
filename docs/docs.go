// Package docs holds the manual, which ships inside the editor.
package docs

import (
	"embed"
	"io/fs"
)

//go:embed designers/*.md programmers/*.md images/*.png
var files embed.FS

// FS returns the folders designers and programmers, of Markdown pages, and images. Their names may change between releases.
func FS() fs.FS { return files }
