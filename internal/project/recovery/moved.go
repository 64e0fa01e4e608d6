package recovery

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// homeFile is in a history's folder, and says which project the history belongs to.
const homeFile = "project.json"

type home struct {
	Dir  string `json:"dir"`
	Mark string `json:"mark"`
}

// Follow notes that the project in dir is known by a mark. If a folder with the same mark is no
// longer there, the project has been moved, and its history and drafts are brought along.
func (s Store) Follow(dir, mark string) error {
	here := s.History(dir)
	if err := os.MkdirAll(string(here), private); err != nil {
		return err
	}
	return s.withLock(func() error {
		all := filepath.Dir(string(here))
		others, err := os.ReadDir(all)
		for _, other := range others {
			there := History(filepath.Join(all, other.Name()))
			if was := there.home(); there != here && was.Mark == mark && isGone(was.Dir) {
				err = errors.Join(err, s.migrate(there, here, was.Dir, dir))
			}
		}
		return errors.Join(err, writeJSON(filepath.Join(string(here), homeFile), home{dir, mark}))
	})
}

// home is empty if it was never noted, or can't be read.
func (h History) home() (was home) {
	encoded, _ := os.ReadFile(filepath.Join(string(h), homeFile))
	_ = json.Unmarshal(encoded, &was)
	return was
}

func isGone(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// migrate removes the old history last, so that after a failure the next Follow goes on from there.
func (s Store) migrate(from, to History, oldDir, newDir string) error {
	_, left, err := s.scanJournals()
	for _, journal := range left {
		err = errors.Join(err, redirect(filepath.Join(journal, editsFile), oldDir, newDir))
	}
	for _, m := range from.snapshots() {
		err = errors.Join(err, atomicfile.Rename(m.path, filepath.Join(string(to), filepath.Base(m.path))))
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(string(from))
}

// redirect gives a draft to another folder, if it is of the old one. One that can't be read is left as it is.
func redirect(file, oldDir, newDir string) error {
	var e entry
	encoded, _ := os.ReadFile(file)
	if readable := json.Unmarshal(encoded, &e) == nil && e.Format <= journalFormat; !readable || e.Dir != oldDir {
		return nil
	}
	e.Dir = newDir
	return writeJSON(file, e)
}
