package folder

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/schematext"
)

// Export is the one way to write an output that a user has named: a replay, a picture, a
// report or a sheet. It never writes over any project's files, and a failure leaves the
// old file whole. A link stays a link. A device or a pipe is written to as it is.
func Export(path string, data []byte) error {
	out, err := findOutput(path)
	if err == nil {
		err = out.write(data)
	}
	return cantWrite(path, err)
}

// CheckExport says why Export would refuse a path, or returns nil.
func CheckExport(path string) error {
	_, err := findOutput(path)
	return cantWrite(path, err)
}

func cantWrite(path string, err error) error {
	if err != nil {
		return fmt.Errorf("can't write %s: %w", path, atomicfile.Cause(err))
	}
	return nil
}

// An output is where a path leads.
type output struct {
	path string
	// old is what is there now, or nil.
	old fs.FileInfo
	// isStream is for what can't be replaced: a device, a pipe, or a file that the shell has opened.
	isStream bool
}

// descriptor matches where /dev/stdout, /dev/fd/3 and the like lead.
var descriptor = regexp.MustCompile(`^/(dev|proc/.+)/fd/\d+$`)

func findOutput(path string) (output, error) {
	old, err := os.Stat(path)
	switch {
	case err != nil:
	case old.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0, old.Mode()&fs.ModeSocket != 0 && standardStream(old) != nil:
		return output{path, old, true}, nil
	case !old.Mode().IsRegular():
		return output{}, errors.New("it is not a plain file")
	}
	names, err := linkChain(path)
	if err != nil {
		return output{}, err
	}
	spelled, _ := filepath.Abs(path) // linkChain has found the working folder
	for _, name := range append(names, spelled) {
		if err := checkProjectsAround(name, old); err != nil {
			return output{}, err
		}
	}
	if slices.ContainsFunc(names, descriptor.MatchString) {
		return output{path, old, true}, nil
	}
	return output{names[len(names)-1], old, false}, nil
}

// linkChain returns the absolute path of a file, and then of each link target in turn. The last needn't exist.
// A path is cleaned only once it has no links, since link/.. is not the folder that the link is in.
func linkChain(path string) (names []string, err error) {
	const maxLinks = 40
	from, err := os.Getwd()
	if err == nil {
		from, err = filepath.EvalSymlinks(from)
	} else if filepath.IsAbs(path) {
		err = nil
	}
	for err == nil && len(names) < maxLinks {
		dir, name := filepath.Split(path)
		switch {
		case filepath.IsAbs(path):
		case filepath.VolumeName(path) != "" || dir != "" && os.IsPathSeparator(dir[0]): // Windows' C:name and \name
			dir, _ = filepath.Abs(dir)
		default:
			dir = from + string(filepath.Separator) + dir
		}
		if from, err = filepath.EvalSymlinks(dir); err != nil {
			if info, err := os.Stat(dir); err != nil || !info.IsDir() {
				return nil, errors.New("there is no such folder")
			}
			from = filepath.Clean(dir) // on Windows, it may go through a junction
		}
		from = followJunctions(from)
		names = append(names, filepath.Join(from, name))
		if path, err = os.Readlink(names[len(names)-1]); err != nil {
			return names, nil //nolint:nilerr // it is no link
		}
	}
	if err == nil {
		err = errors.New("its links go round in a circle")
	}
	return nil, err
}

// followJunctions follows the links to folders that EvalSymlinks leaves, which only Windows has.
func followJunctions(dir string) string {
	if parent := filepath.Dir(dir); parent != dir {
		dir = filepath.Join(followJunctions(parent), filepath.Base(dir))
	}
	if target, err := os.Readlink(dir); err == nil && filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return dir
}

var (
	errRecords  = errors.New("a project keeps its records there. Choose another name or folder")
	errProjects = errors.New("it is one of a project's files. Choose another name or folder")
)

func checkProjectsAround(path string, old fs.FileInfo) error {
	for dir := path; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Lstat(filepath.Join(dir, content.ProjectFile)); err != nil {
			continue
		}
		for _, file := range namesIn(dir, path, old) {
			file = disk.Folded(file)
			switch {
			case isRecordFile(file) || content.IsSchema(file):
				return errRecords
			case disk.IsPrivate(file), old != nil && (IsMedia(file) || isTooling(file)):
				return errProjects
			}
		}
	}
	return nil
}

// isTooling reports whether a file is among those that the schemas command writes for VS Code.
func isTooling(file string) bool {
	return file == schematext.VSCodeSettings || strings.HasPrefix(file, schematext.VSCodeFolder+"/") && strings.HasSuffix(file, ".schema.json")
}

// namesIn returns the paths by which the project in dir knows a file. It has more
// than one if a record, or one of the project's folders, is a link.
func namesIn(dir, path string, old fs.FileInfo) []string {
	inside, _ := filepath.Rel(dir, path) // path is in dir
	names := []string{filepath.ToSlash(inside)}
	for _, top := range TopLevel() {
		info, err := os.Stat(filepath.Join(dir, top))
		if err != nil {
			continue
		}
		for at := path; at != dir; at = filepath.Dir(at) {
			if other, err := os.Stat(at); err == nil && os.SameFile(info, other) {
				names = append(names, top+filepath.ToSlash(path[len(at):]))
			}
		}
		if old == nil {
			continue
		}
		_ = fs.WalkDir(os.DirFS(dir), top, func(file string, entry fs.DirEntry, _ error) error { // it returns no error of its own
			if entry != nil && entry.Type()&fs.ModeSymlink != 0 {
				if other, err := os.Stat(filepath.Join(dir, file)); err == nil && os.SameFile(old, other) {
					names = append(names, file)
				}
			}
			return nil
		})
	}
	return names
}

// standardStream returns standard output or standard error, if that is the file.
func standardStream(file fs.FileInfo) *os.File {
	return xslices.Find([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		info, err := stream.Stat()
		return err == nil && os.SameFile(file, info)
	})
}

func (o output) write(data []byte) error {
	if !o.isStream {
		return atomicfile.WriteFile(o.path, data, 0o666)
	}
	if stream := standardStream(o.old); stream != nil { // opened again, it would be written over by what is printed next
		_, err := stream.Write(data)
		return err
	}
	file, err := os.OpenFile(o.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

// ExportWith is Export for what write makes, and writes nothing if that fails.
func ExportWith(path string, write func(io.Writer) error) error {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		return err
	}
	return Export(path, file.Bytes())
}
