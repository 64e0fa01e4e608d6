package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/towersmith/towersmith/content"
)

// CheckExport says why a replay or a picture can't be written to a path, or returns nil.
func CheckExport(path string) error {
	if err := checkExport(path); err != nil {
		return fmt.Errorf("can't write %s: %w", path, Cause(err))
	}
	return nil
}

func checkExport(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return errors.New("there is no such folder")
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a plain file")
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil { // it is new
		target = filepath.Join(folder, filepath.Base(path))
	}
	if isSomeRecord(path) || isSomeRecord(target) {
		return errors.New("a project keeps its records there. Choose another name or folder")
	}
	return nil
}

// isSomeRecord reports whether any project around a file would read it as a record.
func isSomeRecord(path string) bool {
	for dir := path; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		inside, _ := filepath.Rel(dir, path)
		// Windows and macOS take any letter case for the same file.
		if _, err := os.Stat(filepath.Join(dir, content.ProjectFile)); err == nil && isRecordFile(strings.ToLower(filepath.ToSlash(inside))) {
			return true
		}
	}
	return false
}

// Export writes a replay or a picture in one step, so a failure leaves no half file. It never writes a record.
func Export(path string, text []byte) error {
	if err := CheckExport(path); err != nil {
		return err
	}
	if err := replaceFile(path, text); err != nil {
		return fmt.Errorf("can't write %s: %w", path, Cause(err))
	}
	return nil
}

// replaceFile writes a file in one step. A link stays a link, and a
// file keeps its permissions.
func replaceFile(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err == nil && info.Mode().Perm()&0o222 == 0 { // renaming over it would succeed
		return errors.New("it is read-only")
	}
	if err := atomic.WriteFile(path, bytes.NewReader(text)); err != nil || !isNew {
		return err
	}
	// It was a private temporary file. Give it the access that its folder gives.
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return err
	}
	return os.Chmod(path, folder.Mode().Perm()&0o666)
}
