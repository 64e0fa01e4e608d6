package guide

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"github.com/towersmith/towersmith/docs"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

//go:embed page.html
var pageTemplate string

// pageLink is a link from one page to another, up to its extension.
var pageLink = regexp.MustCompile(`(href="[a-z./-]+)\.md`)

type page struct {
	File, Title string
	Body        template.HTML
}

// WriteManual writes the manual into a folder, as NAME.html for each page.
func WriteManual(dir string) error {
	files, err := Manual()
	for name, text := range files {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777)
		}
		if err == nil {
			err = atomicfile.WriteFile(filepath.Join(dir, name), text, 0o666)
		}
	}
	if err != nil {
		return fmt.Errorf("can't write the manual: %w", err)
	}
	return nil
}

// Manual returns the web pages and their pictures, by name.
func Manual() (map[string][]byte, error) {
	top, _ := fs.Glob(docs.FS(), "*.md")
	names, err := fs.Glob(docs.FS(), "*/*")
	if err != nil {
		return nil, err
	}
	files, markdown := map[string][]byte{}, goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	var pages []page
	for _, name := range append(top, names...) {
		text, err := fs.ReadFile(docs.FS(), name)
		if err != nil {
			return nil, err
		}
		if path.Ext(name) != ".md" {
			files[name] = text
			continue
		}
		var body bytes.Buffer
		if err := markdown.Convert(text, &body); err != nil {
			return nil, err
		}
		title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		pages = append(pages, page{strings.TrimSuffix(name, "md") + "html", title, template.HTML(pageLink.ReplaceAllString(body.String(), "$1.html"))})
	}
	frame := template.Must(template.New("").Parse(pageTemplate))
	for _, this := range pages {
		var text bytes.Buffer
		if err := frame.Execute(&text, struct {
			This  page
			Pages []page
		}{this, pages}); err != nil {
			return nil, err
		}
		files[this.File] = text.Bytes()
	}
	return files, nil
}
