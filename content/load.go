package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// ErrNotProject is Load's error for a folder with no project.json.
var ErrNotProject = errors.New("it has no " + ProjectFile + ", so it is not a Towersmith project")

// Load reads the project at the root of fsys. It fails only if project.json or
// a folder can't be read: all else that is wrong is among the Problems.
func Load(fsys fs.FS) (*Project, error) {
	text, err := readFile(fsys, ProjectFile, jsondoc.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotProject
	} else if err != nil {
		return nil, err
	}
	files := map[string]*file{ProjectFile: newFile(ProjectFile, text)}
	for _, kind := range Kinds() {
		err := walk(fsys, string(kind), func(path string) {
			if kindOf(path) != "" {
				files[path] = loadFile(fsys, path)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	images := map[string]*Image{}
	if err := walk(fsys, ArtFolder, func(path string) {
		if IsImage(path) {
			images[imageName(path)] = loadImage(fsys, path)
		}
	}); err != nil {
		return nil, err
	}
	return build(schema.Builtin(), files, images, nil), nil
}

// walk visits the files below a folder that may be missing, but no dot files.
func walk(fsys fs.FS, folder string, visit func(path string)) error {
	return fs.WalkDir(fsys, folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			visit(path)
		}
		return nil
	})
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
		f.doc.Faults = []jsondoc.Fault{{Message: unreadable(err)}}
	}
	return f
}

func unreadable(err error) string {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Sprintf("This file can't be read: %v.", err)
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
	text := bytes.NewBuffer(make([]byte, 0, min(info.Size(), limit)+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}
