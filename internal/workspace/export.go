package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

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
