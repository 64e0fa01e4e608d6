package recovery

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// A Draft is the unsaved edits of an editor that has ended. It stays in the store until it is taken.
type Draft struct {
	Origin
	// Name is what the designer calls the project, and Time is when it was last edited.
	Name  string
	Time  time.Time
	Edits []Change
	// Err says why the journal can't be read. It then has no Edits, and may have no Origin.
	Err error

	store Store
	dir   string
}

// Drafts lists the edits that were never saved or given up, the latest first.
// Those of running editors are not among them.
func (s Store) Drafts() ([]*Draft, error) {
	var left []string
	err := s.withLock(func() (err error) {
		_, left, err = s.scanJournals()
		return err
	})
	var drafts []*Draft
	for _, dir := range left {
		d := &Draft{store: s, dir: dir}
		if err := d.read(); err != nil {
			d.Edits, d.Err = nil, fmt.Errorf("%s can't be read: %w", filepath.Join(dir, editsFile), err)
		}
		if d.Err == nil || hasEdits(dir) { // or another editor has just taken it
			drafts = append(drafts, d)
		}
	}
	slices.SortFunc(drafts, func(a, b *Draft) int { return b.Time.Compare(a.Time) })
	return drafts, err
}

func (d *Draft) read() error {
	encoded, err := os.ReadFile(filepath.Join(d.dir, editsFile))
	if err != nil {
		return err
	}
	var e entry
	err = json.Unmarshal(encoded, &e)
	if e.Format > journalFormat {
		return errors.New("a newer Towersmith wrote it")
	} else if err != nil || len(e.Files) == 0 {
		return errors.New("it is damaged")
	}
	d.Origin, d.Name, d.Time = e.Origin, e.Name, e.Time
	for _, file := range e.Files {
		before, errBefore := d.get(file.Before)
		after, errAfter := d.get(file.After)
		if errors.Join(errBefore, errAfter) != nil {
			return fmt.Errorf("its copy of %s is damaged or missing", file.Path)
		}
		d.Edits = append(d.Edits, Change{file.Path, before, after})
	}
	return nil
}

func (d *Draft) get(t text) ([]byte, error) {
	if t.In == "" {
		return t.Bytes, nil
	}
	data, err := os.ReadFile(filepath.Join(d.dir, filepath.Base(t.In)))
	if err == nil && fmt.Sprintf("%x", sha256.Sum256(data)) != t.In {
		err = errors.New("it has changed")
	}
	return data, err
}

// ErrTaken is Take's error when another editor was first.
var ErrTaken = errors.New("another Towersmith window has restored or discarded these edits")

// Take calls use while no other editor can take the draft, and removes the draft unless that fails.
func (d *Draft) Take(use func() error) error {
	var lock *flock.Flock
	err := d.store.withLock(func() (err error) {
		if hasEdits(d.dir) {
			lock, err = tryLock(d.dir)
		}
		return err
	})
	if err != nil {
		return err
	} else if lock == nil {
		return ErrTaken
	}
	if err := use(); err != nil {
		return errors.Join(err, lock.Unlock())
	}
	return remove(d.dir, lock)
}
