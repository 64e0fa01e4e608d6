package disk

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

var (
	errOutside = errors.New("it leads out of the project's folder")
	errPrivate = errors.New("it leads into a folder that is not the project's own, such as .git")
)

// private matches the folders of version control, whose hooks and settings run
// programs, and our own. Windows also knows them by short names, with dots and
// spaces at the end, and as streams.
var private = regexp.MustCompile(`^(\.(git|hg|svn|jj|bzr|towersmith-save(-kept-.*)?)|(git|hg|svn|jj|bzr)~\d+)[. ]*(:.*)?$`)

// Folded is the same for two paths that Windows or macOS takes for one file.
func Folded(name string) string {
	return cases.Fold().String(norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)))
}

// checkPath judges a path by its spelling alone.
func checkPath(name string) error {
	if _, err := filepath.Localize(name); err != nil || name == "." {
		return errOutside
	}
	if IsPrivate(name) {
		return errPrivate
	}
	return nil
}

// IsPrivate reports whether a path within a project leads into a folder such as .git.
func IsPrivate(name string) bool {
	return slices.ContainsFunc(strings.Split(Folded(name), "/"), private.MatchString)
}

// CheckInside says why the file that a path leads to can't be written, or returns nil.
func (t *tree) CheckInside(name string) error {
	_, err := t.follow(name)
	return err
}

// follow returns the path without links that a path leads to. The file needn't exist.
func (t *tree) follow(name string) (string, error) {
	if err := checkPath(name); err != nil {
		return "", err
	}
	const maxLinks = 8 // as many as os.Root follows
	done, todo := ".", strings.Split(name, "/")
	for links := 0; len(todo) > 0; {
		next := path.Join(done, todo[0])
		todo = todo[1:]
		if next == ".." {
			return "", errOutside
		}
		info, err := t.sys.Lstat(next)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", atomicfile.Cause(err)
		}
		if err != nil || !isLink(info) {
			done = next
			continue
		}
		target, err := t.sys.Readlink(next)
		links++
		switch {
		case err != nil:
			return "", atomicfile.Cause(err)
		case links > maxLinks:
			return "", errors.New("its links go round in a circle")
		case path.IsAbs(filepath.ToSlash(target)) || filepath.VolumeName(target) != "":
			return "", errOutside
		}
		todo = append(strings.Split(filepath.ToSlash(target), "/"), todo...)
	}
	return done, checkPath(done)
}

// locate is follow for a file's folder, so that a link itself can be made or removed.
func (t *tree) locate(name string) (string, error) {
	if err := checkPath(name); err != nil || path.Dir(name) == "." {
		return name, err
	}
	dir, err := t.follow(path.Dir(name))
	if dir == "." { // a link to the top
		err = nil
	}
	return path.Join(dir, path.Base(name)), err
}

func isLink(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink != 0 }

// RealPath returns an absolute path with no links in it, as far as they can be followed.
func RealPath(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}
