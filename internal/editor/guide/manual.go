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
	"github.com/yuin/goldmark/renderer/html"

	"github.com/towersmith/towersmith/docs"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

//go:embed page.html
var pageTemplate string

// pageLink is a link from one page to another, up to its extension.
var pageLink = regexp.MustCompile(`(href="[a-z./-]+)\.md`)

// contents has the pages of each folder, in the order that the menu lists them.
var contents = map[string][]string{
	"designers":   {"tutorial", "editor", "mechanics", "rules", "formulas", "components", "stages", "painting", "layers", "terrains", "art", "looks", "playing", "playtesting", "sheets", "balancing", "saving", "exporting"},
	"programmers": {"commands", "format", "reference", "integrating", "architecture", "extending", "contributing", "performance"},
}

// WriteManual writes the manual into dir, as FOLDER/NAME.html for each page, with its pictures.
func WriteManual(dir string) error {
	// WithUnsafe keeps the <br> in the reference's tables. The pages are our own.
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()), goldmark.WithRendererOptions(html.WithUnsafe()))
	frame := template.Must(template.New("").Funcs(template.FuncMap{"title": title}).Parse(pageTemplate))
	err := fs.WalkDir(docs.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(dir, name), 0o777)
		}
		data, err := fs.ReadFile(docs.FS(), name)
		if err == nil && path.Ext(name) == ".md" {
			page := strings.TrimSuffix(name, ".md")
			name = page + ".html"
			data, err = render(markdown, frame, page, data)
		}
		if err != nil {
			return err
		}
		return atomicfile.WriteFile(filepath.Join(dir, name), data, 0o666)
	})
	if err != nil {
		return fmt.Errorf("can't write the manual: %w", err)
	}
	return nil
}

// render turns a page's Markdown into a web page, with the menu beside it.
func render(markdown goldmark.Markdown, frame *template.Template, page string, text []byte) ([]byte, error) {
	var body, whole bytes.Buffer
	if err := markdown.Convert(text, &body); err != nil {
		return nil, err
	}
	err := frame.Execute(&whole, struct {
		Page     string
		Body     template.HTML
		Contents map[string][]string
	}{page, template.HTML(pageLink.ReplaceAllString(body.String(), "$1.html")), contents})
	return whole.Bytes(), err
}

// title returns a page's first heading.
func title(page string) (string, error) {
	text, err := fs.ReadFile(docs.FS(), page+".md")
	heading, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimPrefix(heading, "# "), err
}
