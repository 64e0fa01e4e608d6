// Package docs holds the manual, which ships inside the editor.
package docs

import (
	"embed"
	"io/fs"
)

//go:embed *.md programmers/*.md images/*.png
var files embed.FS

// FS returns the manual's Markdown pages and their pictures. Their names may change between releases.
func FS() fs.FS { return files }
