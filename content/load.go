package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// ErrNotProject is Load's error for a folder with no project.json.
var ErrNotProject = errors.New("it has no " + ProjectFile + ", so it is not a Towersmith project")

// Load reads the project at the root of fsys. It fails only if project.json
// can't be read: all else that is wrong is among the Problems.
//
// Links lead wherever fsys lets them. The FS of an [os.Root] keeps them inside its folder.
func Load(fsys fs.FS) (*Project, error) {
	text, err := readFile(fsys, ProjectFile, jsondoc.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotProject
	} else if err != nil {
		return nil, err
	}
	s := source{
		schemas: schema.Builtin(), files: map[string]*file{ProjectFile: newFile(ProjectFile, text)},
		images: map[string]*Image{}, recordings: map[string]*Recording{},
		atlases: map[string]*Atlas{}, frames: &frameCache{sets: map[string]*frameSet{}},
	}
	for _, kind := range Kinds() {
		s.walk(fsys, string(kind))
	}
	s.walk(fsys, ArtFolder)
	s.walk(fsys, ComponentsFolder)
	return build(s.withTeam(), nil), nil
}

// A source is all that a project is built from.
type source struct {
	schemas    *schema.Set
	files      map[string]*file
	images     map[string]*Image
	atlases    map[string]*Atlas
	frames     *frameCache
	recordings map[string]*Recording
	// unread holds a problem for each folder that wasn't listed, and the problems of schemaFiles.
	unread      []Problem
	schemaFiles []string
}

// walk reads the files below a folder that may be missing, but no dot files.
func (s *source) walk(fsys fs.FS, folder string) {
	_ = fs.WalkDir(fsys, folder, func(path string, entry fs.DirEntry, err error) error { // it returns no error of its own
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			s.unread = append(s.unread, atFile(path, "%s", unreadable("folder", err)))
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
		case entry.Type() == fs.ModeSymlink && !strings.HasPrefix(entry.Name(), ".") && isFolder(fsys, path):
			s.unread = append(s.unread, atFile(path, "This is a link to a folder, whose files are not part of the project. Move that folder here, or link each file.").asWarning())
		case IsImage(path):
			s.images[imageName(path)] = loadImage(fsys, path)
		case IsAtlas(path):
			s.atlases[imageName(path)] = loadAtlas(fsys, path)
		case IsRecording(path):
			s.recordings[recordingName(path)] = loadRecording(fsys, path)
		case kindOf(path) != "" || IsSchema(path):
			s.files[path] = loadFile(fsys, path)
		}
		return nil
	})
}

func isFolder(fsys fs.FS, path string) bool {
	info, err := fs.Stat(fsys, path)
	return err == nil && info.IsDir()
}

// kindOf returns the kind of record that a path holds, or "" for any other file.
func kindOf(file string) Kind {
	folder, _, _ := strings.Cut(file, "/")
	if path.Ext(file) != ".json" || strings.Contains(file, "/.") || !slices.Contains(Kinds(), Kind(folder)) {
		return ""
	}
	return Kind(folder)
}

// A file is one text and its parse.
type file struct {
	text []byte
	doc  *jsondoc.Doc
}

func newFile(path string, text []byte) *file { return &file{text, jsondoc.Parse(path, text)} }

func loadFile(fsys fs.FS, path string) *file {
	text, err := readFile(fsys, path, jsondoc.MaxBytes)
	f := newFile(path, text)
	if err != nil {
		f.doc.Faults = []jsondoc.Fault{{Message: unreadable("file", err)}}
	}
	return f
}

func unreadable(what string, err error) string {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Sprintf("This %s can't be read: %v.", what, err)
}

// readFile stops one byte past the limit, which is enough to refuse the file.
func readFile(fsys fs.FS, path string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is not a plain file")}
	}
	f, err := fsys.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text := bytes.NewBuffer(make([]byte, 0, min(info.Size(), limit+1)+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}

// ComponentsFolder holds the JSON Schemas of a team's own components.
const ComponentsFolder = "components"

// IsSchema reports whether a path from a project's root is read as the schema of a team's component.
func IsSchema(file string) bool {
	return strings.HasPrefix(file, ComponentsFolder+"/") && path.Ext(file) == ".json" && !strings.Contains(file, "/.")
}

// SchemaFiles lists the paths of the team's schemas, broken ones too, in order.
func (p *Project) SchemaFiles() []string { return slices.Clone(p.schemaFiles) }

// withTeam returns the source with the schemas that its files describe, and their problems.
func (s source) withTeam() source {
	s.unread = slices.DeleteFunc(slices.Clone(s.unread), func(p Problem) bool { return slices.Contains(s.schemaFiles, p.File) })
	texts := map[string][]byte{}
	for path, f := range s.files {
		if IsSchema(path) {
			texts[path] = f.text
		}
	}
	var faults []schema.Fault
	s.schemaFiles = slices.Sorted(maps.Keys(texts))
	s.schemas, faults = schema.WithComponents(texts)
	for _, fault := range faults {
		problem := Problem{Severity: Error, Place: Place{fault.File, fault.Line, fault.Column, fault.Pointer}, Message: fault.Message}
		if f := s.files[fault.File]; f.text == nil { // it couldn't be read, which is not the same as empty
			problem.Message = f.doc.Faults[0].Message
		}
		if fault.Warning {
			problem = problem.asWarning()
		}
		s.unread = append(s.unread, problem)
	}
	return s
}
