package edit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/aseprite"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/svg"
	"github.com/towersmith/towersmith/internal/game/art"
)

// AddMedia returns a command that copies files, and the media in folders, into the project: recordings into the sounds
// folder, and images into the art folder, each with a sprite sheet. An atlas and its image bring each other
// along, and numbered images share a sheet. A file of the same name is replaced, and an image keeps its sheet.
// The command sets *sheets to the files of the sheets.
func AddMedia(sheets *[]string, paths ...string) Command {
	label := fmt.Sprint("Add ", len(paths), " files")
	if len(paths) == 1 {
		label = "Add " + filepath.Base(paths[0])
	}
	return Command{Label: label, Do: func(e *Edit) error {
		sources, err := readSources(paths)
		if err == nil {
			*sheets, err = e.addSources(sources)
		}
		return err
	}}
}

func (e *Edit) addSources(sources []source) (sheets []string, err error) {
	pairs, sources, err := findPacked(sources)
	groups, sources := groupFrames(e.Project(), sources)
	note := func(sheet string, failure error) {
		if err = failure; sheet != "" && !slices.Contains(sheets, sheet) {
			sheets = append(sheets, sheet)
		}
	}
	// Files from several folders may share a name, and one must not replace the other.
	taken := map[string]string{}
	named := func(s source) source {
		ending := path.Ext(s.name)
		s.name = prose.Unused(stemOf(s.name), "-", func(stem string) bool {
			return cmp.Or(taken[strings.ToLower(stem+ending)], s.path) != s.path
		}) + ending
		taken[strings.ToLower(s.name)] = s.path
		return s
	}
	for i := 0; i < len(pairs) && err == nil; i++ {
		note(e.addPacked(packed{named(pairs[i].atlas), named(pairs[i].image)}))
	}
	for i := 0; i < len(groups) && err == nil; i++ {
		note(e.addFrames(groups[i]))
	}
	for i := 0; i < len(sources) && err == nil; i++ {
		switch s := named(sources[i]); {
		case clip.IsFile(s.name):
			err = e.addRecording(s)
		case IsImageFile(s.name):
			note(e.addImage(s))
		default:
			err = s.refuse(errors.New("only PNG, JPEG, GIF, WebP, SVG and Aseprite images, their atlases, and WAV, OGG and MP3 sounds, can be used. Save an image as PNG, or a sound as WAV"))
		}
	}
	return sheets, err
}

// spelledAs returns the known name that is the same file on Windows and macOS, or else name.
func spelledAs(known []string, name string) string {
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); i >= 0 && !slices.Contains(known, name) {
		return known[i]
	}
	return name
}

func (e *Edit) addRecording(s source) error {
	if err := clip.Check(s.name, s.text); err != nil {
		return s.refuse(err)
	}
	e.Put(path.Join(string(content.Sounds), spelledAs(e.Project().Recordings(), s.name)), s.text)
	return nil
}

// putImage returns the image's name in the art folder.
func (e *Edit) putImage(s source) (string, error) {
	if err := art.Check(s.name, s.text); err != nil {
		return "", s.refuse(err)
	}
	name := spelledAs(e.Project().Images(), s.name)
	e.Put(path.Join(content.ArtFolder, name), s.text)
	return name, nil
}

func (e *Edit) addImage(s source) (sheet string, err error) {
	name, err := e.putImage(s)
	if err != nil {
		return "", err
	}
	for _, r := range e.Project().Records(content.Sprites) {
		if slices.Contains(content.SheetImages(r), name) {
			return r.File(), e.checkSheet(s, r.File())
		}
	}
	return e.newSheet(s, stemOf(s.name), `"image": `+jsondoc.Quote(name))
}

func (e *Edit) addPacked(p packed) (sheet string, err error) {
	image, err := e.putImage(p.image)
	if err != nil {
		return "", err
	}
	name := spelledAs(e.Project().Atlases(), p.atlas.name)
	e.Put(path.Join(content.ArtFolder, name), p.atlas.text)
	// A sheet that slices the image by a grid stays as it is, since stages hold the numbers of its cells.
	for _, r := range e.Project().Records(content.Sprites) {
		if r.Value().Get("image").Text() == image && r.Value().Get("atlas").Text() == name {
			return r.File(), e.checkSheet(p.atlas, r.File())
		}
	}
	return e.newSheet(p.atlas, stemOf(p.atlas.name), `"image": `+jsondoc.Quote(image)+`, "atlas": `+jsondoc.Quote(name))
}

// pixelArtUpTo is the height up to which a bitmap is taken for pixel art.
const pixelArtUpTo = 48

// newSheet makes a sheet with the members that name its files, and the settings that suit those.
func (e *Edit) newSheet(of source, title, members string) (sheet string, err error) {
	sheet = newFile(e.Project(), content.Sprites, string(content.Sprites), title)
	if err := e.create(sheet, title, "{"+members+"}"); err != nil {
		return "", err
	}
	if err := e.checkSheet(of, sheet); err != nil {
		return "", err
	}
	r := e.Project().Record(sheet)
	grid, first := e.Project().Grid(r), e.Project().Image(r.Value().Get("image").Text())
	if !grid.Regular() {
		members += fmt.Sprint(`, "pixelsPerTile": `, max(grid.Cell.X, grid.Cell.Y))
	}
	if !first.IsDrawing() && (grid.Cell.Y <= pixelArtUpTo || aseprite.Is(first.Bytes())) {
		members += `, "smooth": false`
	} else if svg.HasOwnUnits(first.Bytes()) {
		members += `, "units": "pixels"`
	}
	return sheet, e.create(sheet, title, "{"+members+"}")
}

// checkSheet says why a sheet can't take its cells from the files that were just added, or returns nil.
func (e *Edit) checkSheet(of source, sheet string) error {
	project := e.Project()
	for _, problem := range project.Blockers(project.Record(sheet)) {
		if _, cause, _ := strings.Cut(problem.Message, ": "); strings.HasPrefix(problem.File, content.ArtFolder+"/") {
			return of.refuse(errors.New(strings.TrimSuffix(cause, ".")))
		}
	}
	if grid := project.Grid(project.Record(sheet)); grid.FromFiles() {
		if _, err := grid.Image.Pixels(); err != nil {
			return of.refuse(err)
		}
	}
	return nil
}
