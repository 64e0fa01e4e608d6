package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/parcel"
	"github.com/towersmith/towersmith/internal/workspace"
)

// An export replaces only what an export wrote. It knows a file by the list that it
// leaves in the folder, in the format of sha256sum, and a zip by its comment.
const (
	listFile   = "towersmith-export.sha256"
	zipComment = "Exported from Towersmith"
)

func zipOf(folder string) string { return folder + ".zip" }

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// A written holds the sums of what the last export wrote, by name.
type written map[string]string

func readList(folder string) written {
	last := written{}
	text, _ := readPlain(filepath.Join(folder, listFile)) // without it, nothing is ours
	for line := range strings.Lines(string(text)) {
		if sum, name, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "  "); ok && filepath.IsLocal(name) {
			last[name] = sum
		}
	}
	return last
}

// holds reports whether a file is as the last export wrote it, but for the line ends that git may change.
func (w written) holds(name string, data []byte) bool {
	return w[name] == sum(data) || w[name] == sum(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
}

// readPlain follows no link, and waits for no pipe.
func readPlain(file string) ([]byte, error) {
	if info, err := os.Lstat(file); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return os.ReadFile(file)
}

// CheckFolder says why an export can't go into a folder, as far as that is known before it is made.
func CheckFolder(out string, target Target) error {
	folder, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is a file. An export needs a folder", dir)
		}
	}
	if strings.EqualFold(filepath.Ext(folder), ".zip") {
		return fmt.Errorf("name a folder, such as %s. A game's zip is written beside it", out[:max(len(out)-len(".zip"), 0)])
	}
	for _, dir := range []string{folder, resolved(folder)} {
		if project := readBy(dir); project != "" {
			return fmt.Errorf("%s belongs to the project in %s. Export to a folder of its own", out, project)
		}
	}
	if target != Rosters {
		return checkZip(zipOf(folder))
	}
	return nil
}

// resolved follows the links in as much of a path as is there.
func resolved(file string) string {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		return target
	}
	if parent := filepath.Dir(file); parent != file {
		return filepath.Join(resolved(parent), filepath.Base(file))
	}
	return file
}

// readBy returns the project that a folder is, or whose content it holds, or "".
func readBy(folder string) string {
	for dir, below := folder, ""; ; dir, below = filepath.Dir(dir), strings.ToLower(filepath.Base(dir)) {
		isContent := below == "" || below == content.ArtFolder || below == content.ComponentsFolder || slices.Contains(content.Kinds(), content.Kind(below))
		if isContent && isProject(dir) {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// isProject is not misled by a roster that is called as a project's file.
func isProject(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, content.ProjectFile))
	return err == nil && readList(dir)[content.ProjectFile] == ""
}

func checkZip(file string) error {
	data, err := readPlain(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil && archive.Comment == zipComment {
		return nil
	}
	return stranger(file)
}

func stranger(file string) error {
	return fmt.Errorf("%s is in the way, and no export wrote it. Move it, or export to another folder", file)
}

// checkReplaceable refuses to lose anything that an export didn't write.
func checkReplaceable(folder string, f parcel.File, last written) error {
	for dir := path.Dir(f.Name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(folder, dir)); err == nil && !info.IsDir() { // a link may lead anywhere
			return stranger(filepath.Join(folder, dir))
		}
	}
	file := filepath.Join(folder, f.Name)
	switch data, err := readPlain(file); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("can't replace %s: %w", file, workspace.Cause(err))
	case last.holds(f.Name, data) || bytes.Equal(data, f.Data) || f.Name == listFile && len(last) > 0:
		return nil
	case last[f.Name] != "":
		return fmt.Errorf("%s has been changed since it was exported. Move or delete it, or export to another folder", file)
	default:
		return stranger(file)
	}
}

// write puts files in a folder, and a zip, if there is one, beside it. Each is
// whole on the disk before any takes its place, so a full disk changes nothing.
func write(folder string, files []parcel.File, zip []byte) error {
	last, list := readList(folder), parcel.File{Name: listFile}
	for _, f := range files {
		list.Data = fmt.Appendf(list.Data, "%s  %s\n", sum(f.Data), f.Name)
	}
	files = append(slices.Clone(files), list)
	for _, f := range files {
		if err := checkReplaceable(folder, f, last); err != nil {
			return err
		}
	}
	type move struct{ from, to string }
	var moves []move
	defer func() {
		for _, m := range moves {
			_ = os.Remove(m.from) // it is gone if it was moved
		}
	}()
	stage := func(file string, f parcel.File) error {
		m := move{filepath.Join(filepath.Dir(file), ".export-"+rand.Text()), file}
		moves = append(moves, m)
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if err == nil {
			err = os.WriteFile(m.from, f.Data, f.Mode())
		}
		return cantWrite(file, err)
	}
	if zip != nil {
		if err := cmp.Or(checkZip(zipOf(folder)), stage(zipOf(folder), parcel.File{Data: zip})); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := stage(filepath.Join(folder, f.Name), f); err != nil {
			return err
		}
	}
	for _, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			return cantWrite(m.to, errors.Unwrap(err))
		}
	}
	removeStale(folder, files, last)
	return nil
}

func cantWrite(file string, err error) error {
	if err != nil {
		return fmt.Errorf("can't write %s: %w", file, workspace.Cause(err))
	}
	return nil
}

// removeStale takes away what the last export wrote and this one lacks, such as
// a game under its old name. What has been changed since, or can't be removed, stays.
func removeStale(folder string, files []parcel.File, last written) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return
	}
	defer root.Close()
	for name := range last {
		if slices.ContainsFunc(files, func(f parcel.File) bool { return strings.EqualFold(f.Name, name) }) {
			continue
		}
		if data, err := readPlain(filepath.Join(folder, name)); err == nil && last.holds(name, data) {
			for name != "." && root.Remove(name) == nil { // and the folders that it leaves empty
				name = path.Dir(name)
			}
		}
	}
}
