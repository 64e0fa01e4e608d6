package workspace

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/jsondoc"
)

// IsImageFile reports whether a file's name is that of an image that a project can hold.
func IsImageFile(name string) bool {
	return content.IsImage(content.ArtFolder + "/x" + filepath.Ext(name))
}

// readImage stops one byte past the limit, which is enough to refuse the file.
func readImage(open func(string) (*os.File, error), stat func(string) (os.FileInfo, error), name string) ([]byte, error) {
	if info, err := stat(name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, content.MaxImageBytes+1))
}

// AddImages copies image files into the art folder, each with a sprite sheet to
// slice it by, as one step. An image of the same name is replaced, and keeps its
// sheet. It returns the file of the last sheet.
func (w *Workspace) AddImages(sources ...string) (string, error) {
	var sheet string
	label := fmt.Sprint("Add ", len(sources), " images")
	if len(sources) == 1 {
		label = "Add " + filepath.Base(sources[0])
	}
	err := w.Do(Command{Label: label, Do: func(e *Edit) error {
		for _, source := range sources {
			text, err := readImage(os.Open, os.Stat, source)
			if err == nil && !IsImageFile(source) {
				err = errors.New("only PNG, JPEG and SVG images can be used")
			} else if err == nil {
				err = art.Check(source, text)
			}
			if err == nil {
				sheet, err = e.addImage(strings.TrimLeft(filepath.Base(source), "."), text)
			}
			if err != nil {
				return fmt.Errorf("can't add %s: %w", filepath.Base(source), cause(err))
			}
		}
		return nil
	}})
	return sheet, err
}

// pixelArtUpTo is the height up to which a bitmap is taken for pixel art.
const pixelArtUpTo = 48

func (e *Edit) addImage(name string, text []byte) (sheet string, err error) {
	for _, known := range e.Project().Images() {
		if strings.EqualFold(known, name) { // one file, on Windows and macOS
			name = known
		}
	}
	e.Put(path.Join(content.ArtFolder, name), text)
	for _, r := range e.Project().Records(content.Sprites) {
		if r.Value().Get("image").Text() == name {
			return r.File(), nil
		}
	}
	stem, record := strings.TrimSuffix(name, path.Ext(name)), `{"image": `+jsondoc.Quote(name)
	if e.project.Image(name).Size().Y <= pixelArtUpTo && !strings.EqualFold(path.Ext(name), ".svg") {
		record += `, "smooth": false`
	}
	sheet = newFile(e.project, content.Sprites, string(content.Sprites), stem)
	return sheet, e.create(sheet, stem, record+"}")
}
