package export

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// An export replaces only what an export wrote. It knows a file by the list that it
// leaves in the folder, in the format of sha256sum, and a zip by its comment.
const (
	listFile   = "towersmith-export.sha256"
	zipComment = "Exported from Towersmith"
)

func zipOf(folder string) string { return folder + ".zip" }

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// An export's files wait in its folder under names like these, until all are whole.
const stagedPrefix = ".export-"

var (
	stagedName = regexp.MustCompile(`^\.export-[A-Z2-7]{26,}$`)
	listLine   = regexp.MustCompile(`^([0-9a-f]{64})  (.+)$`)
)

// staged returns the staged files that a killed export has left behind.
func staged(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // it may be new
	for _, entry := range entries {
		if stagedName.MatchString(entry.Name()) {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

// checksums holds the sums of what earlier exports wrote, by name.
type checksums map[string][]string

// readList reads the checksums in a folder. That includes the staged list of an export that was killed,
// since the list is the last file to be moved into place.
func readList(folder string) checksums {
	last := checksums{}
	for _, file := range append(staged(folder), filepath.Join(folder, listFile)) {
		text, _ := readPlain(file) // without it, nothing is ours
		for line := range bytes.Lines(text) {
			if found := listLine.FindSubmatch(bytes.TrimRight(line, "\r\n")); found != nil && filepath.IsLocal(string(found[2])) {
				last[string(found[2])] = append(last[string(found[2])], string(found[1]))
			}
		}
	}
	return last
}

// holds reports whether a file is as an export wrote it, but for the line ends that git may change.
func (w checksums) holds(name string, data []byte) bool {
	return slices.Contains(w[name], sum(data)) || slices.Contains(w[name], sum(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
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
	return err == nil && readList(dir)[content.ProjectFile] == nil
}

func checkZip(file string) error {
	data, err := readPlain(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil && archive.Comment == zipComment {
		return nil
	}
	return notOursError(file)
}

func notOursError(file string) error {
	return fmt.Errorf("%s is in the way, and no export wrote it. Move it, or export to another folder", file)
}

// checkReplaceable refuses to lose anything that an export didn't write.
func checkReplaceable(folder string, f archive.File, last checksums) error {
	for dir := path.Dir(f.Name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(folder, dir)); err == nil && !info.IsDir() { // a link may lead anywhere
			return notOursError(filepath.Join(folder, dir))
		}
	}
	file := filepath.Join(folder, f.Name)
	switch data, err := readPlain(file); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("can't replace %s: %w", file, atomicfile.Cause(err))
	case last.holds(f.Name, data) || bytes.Equal(data, f.Data) || f.Name == listFile && len(last) > 0:
		return nil
	case last[f.Name] != nil:
		return fmt.Errorf("%s has been changed since it was exported. Move or delete it, or export to another folder", file)
	default:
		return notOursError(file)
	}
}

// write puts files in a folder, and a zip, if there is one, beside it. Each is
// whole on the disk before any takes its place, so a full disk changes nothing.
func write(folder string, files []archive.File, zip []byte) error {
	last, list := readList(folder), archive.File{Name: listFile}
	for _, f := range files {
		list.Data = fmt.Appendf(list.Data, "%s  %s\n", sum(f.Data), f.Name)
	}
	files = append(slices.Clone(files), list)
	for _, f := range files {
		if err := checkReplaceable(folder, f, last); err != nil {
			return err
		}
	}
	leftovers := staged(folder)
	moves, err := stage(folder, files, zip)
	if err != nil {
		for _, m := range moves {
			_ = os.Remove(m.from) // the last may never have been made
		}
		return err
	}
	for i, m := range moves {
		if i == len(moves)-1 { // while the old list still names them
			removeStale(folder, files, last)
		}
		if err := rename(m.from, m.to); err != nil {
			for _, m := range moves[i : len(moves)-1] { // the list stays, and tells the next export what is ours
				_ = os.Remove(m.from)
			}
			return fmt.Errorf("can't write %s: %w. The export is not whole, so export again", m.to, errors.Unwrap(err))
		}
	}
	for _, file := range leftovers {
		_ = os.Remove(file) // it is in nobody's way
	}
	return nil
}

// rename is a variable so that a test can cut an export off.
var rename = atomicfile.Rename

type move struct{ from, to string }

// stage does all that needs room on the disk.
func stage(dir string, files []archive.File, zip []byte) (moves []move, err error) {
	add := func(m move, f archive.File) error {
		if err := os.MkdirAll(filepath.Dir(m.to), 0o777); err != nil {
			return cantWrite(m.to, err)
		}
		if err := folder.CheckExport(m.to); err != nil {
			return err
		}
		moves = append(moves, m)
		return cantWrite(m.to, atomicfile.Create(m.from, f.Data, f.Mode()))
	}
	if zip != nil {
		// Other exports may be at work beside this one, so only its own name tells what a killed one has left there.
		m := move{filepath.Join(filepath.Dir(dir), stagedPrefix+sum([]byte(filepath.Base(dir)))), zipOf(dir)}
		_ = os.Remove(m.from)
		if err = checkZip(m.to); err == nil {
			err = add(m, archive.File{Data: zip})
		}
	}
	for _, f := range files {
		if err == nil {
			err = add(move{filepath.Join(dir, stagedPrefix+rand.Text()), filepath.Join(dir, f.Name)}, f)
		}
	}
	return moves, err
}

func cantWrite(file string, err error) error {
	if err != nil {
		return fmt.Errorf("can't write %s: %w", file, atomicfile.Cause(err))
	}
	return nil
}

// removeStale takes away what the last export wrote and this one lacks, such as
// a game under its old name. What has been changed since, or can't be removed, stays.
func removeStale(folder string, files []archive.File, last checksums) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return
	}
	defer root.Close()
	for name := range last {
		if slices.ContainsFunc(files, func(f archive.File) bool { return strings.EqualFold(f.Name, name) }) {
			continue
		}
		if data, err := readPlain(filepath.Join(folder, name)); err == nil && last.holds(name, data) {
			for name != "." && root.Remove(name) == nil { // and the folders that it leaves empty
				name = path.Dir(name)
			}
		}
	}
}
