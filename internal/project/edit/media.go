package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/bitmap"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/svg"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// IsImageFile reports whether a file's name is that of an image that a project can hold.
func IsImageFile(name string) bool {
	return content.IsImage(content.ArtFolder + "/x" + filepath.Ext(name))
}

// readMedia never opens a pipe, which would wait for ever.
func readMedia(name string) ([]byte, error) {
	if info, err := os.Stat(name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return atomicfile.ReadUpTo(name, folder.MaxFileBytes)
}

// AddMedia returns a command that copies files into the project: recordings into the sounds
// folder, and images into the art folder, each with a sprite sheet to slice it by.
// A file of the same name is replaced, and an image keeps its sheet. The command
// sets *sheet to the file of the last sheet.
func AddMedia(sheet *string, sources ...string) Command {
	label := fmt.Sprint("Add ", len(sources), " files")
	if len(sources) == 1 {
		label = "Add " + filepath.Base(sources[0])
	}
	return Command{Label: label, Do: func(e *Edit) error {
		for _, source := range sources {
			name := strings.TrimLeft(filepath.Base(source), ".")
			text, err := readMedia(source)
			switch {
			case err != nil:
			case clip.IsFile(name):
				err = e.addRecording(name, text)
			case !IsImageFile(source):
				err = errors.New("only PNG, JPEG, GIF, WebP and SVG images, and WAV, OGG and MP3 sounds, can be used. Save an image as PNG, or a sound as WAV")
			default:
				err = art.Check(source, text)
				if err == nil {
					*sheet, err = e.addImage(name, text)
				}
			}
			if err != nil {
				return fmt.Errorf("can't add %s: %w", filepath.Base(source), atomicfile.Cause(err))
			}
		}
		return nil
	}}
}

// spelledAs returns the known name that is the same file on Windows and macOS, or else name.
func spelledAs(known []string, name string) string {
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); i >= 0 && !slices.Contains(known, name) {
		return known[i]
	}
	return name
}

func (e *Edit) addRecording(name string, text []byte) error {
	err := clip.Check(name, text)
	if err == nil {
		e.Put(path.Join(string(content.Sounds), spelledAs(e.Project().Recordings(), name)), text)
	}
	return err
}

// pixelArtUpTo is the height up to which a bitmap is taken for pixel art.
const pixelArtUpTo = 48

// addImage turns an animated GIF into a PNG of all its frames, whose sheet plays them.
func (e *Edit) addImage(name string, text []byte) (sheet string, err error) {
	var frames bitmap.Animation
	stem := strings.TrimSuffix(name, path.Ext(name))
	if info, _ := bitmap.Measure(text); info.Frames > 1 {
		var file bytes.Buffer
		frames, err = bitmap.Unroll(text)
		if err == nil {
			err = png.Encode(&file, frames.Sheet)
		}
		if err != nil {
			return "", err
		}
		name, text = stem+" frames.png", file.Bytes()
	}
	sheet, err = e.addPicture(stem, name, text, frames.Cell.Y)
	if err != nil || frames.Frames == 0 {
		return sheet, err
	}
	return sheet, errors.Join(e.Set(sheet, jsondoc.Pointer{"cell"}, fmt.Sprintf("[%d, %d]", frames.Cell.X, frames.Cell.Y)),
		e.Set(sheet, jsondoc.Pointer{"animations", "play"}, fmt.Sprintf(`{"first": 0, "frames": %d, "rate": %.4g}`, frames.Frames, frames.Rate)))
}

// addPicture takes the name for a new sheet, and the height of a cell, or 0 for that of the image.
func (e *Edit) addPicture(stem, name string, text []byte, height int) (sheet string, err error) {
	name = spelledAs(e.Project().Images(), name)
	e.Put(path.Join(content.ArtFolder, name), text)
	for _, r := range e.Project().Records(content.Sprites) {
		if r.Value().Get("image").Text() == name {
			return r.File(), nil
		}
	}
	record := `{"image": ` + jsondoc.Quote(name)
	if cmp.Or(height, e.project.Image(name).Size().Y) <= pixelArtUpTo && !strings.EqualFold(path.Ext(name), ".svg") {
		record += `, "smooth": false`
	} else if svg.HasOwnUnits(text) {
		record += `, "units": "pixels"`
	}
	sheet = newFile(e.project, content.Sprites, string(content.Sprites), stem)
	return sheet, e.create(sheet, stem, record+"}")
}
