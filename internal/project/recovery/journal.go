package recovery

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// The files of one editor's folder, beside the large texts.
const (
	lockFile  = "lock"
	editsFile = "edits.json"
)

const journalFormat = 1

// An entry is what edits.json holds. It is replaced in one step, after the large texts that it names.
type entry struct {
	Format int `json:"format"`
	Origin
	Name  string      `json:"name"`
	Time  time.Time   `json:"time"`
	Files []entryFile `json:"files"`
}

type entryFile struct {
	Path   string `json:"path"`
	Before text   `json:"before"`
	After  text   `json:"after"`
}

// A text is a file's bytes, or the name of the file beside edits.json that holds them.
type text struct {
	Bytes []byte `json:"bytes"`
	In    string `json:"in,omitempty"`
}

// largeFrom is the size from which a text is written once, and not again at each keystroke in another file.
const largeFrom = 64 << 10

// A Journal is one editor's folder in the store. The editor holds a lock on it,
// which ends with its process: that tells a running editor from one that crashed.
// A Journal is not safe for concurrent use.
type Journal struct {
	origin Origin
	dir    string
	lock   *flock.Flock
	// large holds the names of the large texts that are written, by their first bytes. Texts never change.
	large map[*byte]string
}

func (s Store) journals() string { return filepath.Join(string(s), "journals") }

// withLock runs do under the lock of the whole store. Testing a journal's lock takes it for a
// moment, and a new journal has none yet, so either would mislead an editor that looked just then.
func (s Store) withLock(do func() error) error {
	if err := os.MkdirAll(s.journals(), private); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	lock := flock.New(filepath.Join(s.journals(), lockFile))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return fmt.Errorf("can't lock %s: %w", lock.Path(), err)
	}
	return errors.Join(do(), lock.Unlock())
}

// tryLock locks an editor's folder, or returns nil if a running editor has it.
func tryLock(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockFile))
	if free, err := lock.TryLock(); !free {
		return nil, err
	}
	return lock, nil
}

// scanJournals lists the folders of running editors, and those in which an editor has left edits. It removes the rest.
func (s Store) scanJournals() (running, left []string, err error) {
	entries, err := os.ReadDir(s.journals())
	for _, e := range entries {
		if !e.IsDir() {
			continue
		}
		dir := filepath.Join(s.journals(), e.Name())
		lock, err := tryLock(dir)
		switch {
		case err != nil:
		case lock == nil:
			running = append(running, dir)
		case hasEdits(dir):
			left = append(left, dir)
			_ = lock.Unlock() // it goes with the process at the latest
		default:
			_ = remove(dir, lock) // the next scan tries again
		}
	}
	return running, left, err
}

func hasEdits(dir string) bool { return !isGone(filepath.Join(dir, editsFile)) }

// remove takes an editor's folder away. The edits go first, while the lock is
// held, and the lock's file last, since Windows won't remove one that is open.
func remove(dir string, lock *flock.Flock) error {
	return errors.Join(removeEdits(dir), lock.Unlock(), os.RemoveAll(dir))
}

func removeEdits(dir string) error {
	if err := os.Remove(filepath.Join(dir, editsFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Begin starts an empty journal of its own for an editor. shared says that another editor has the same folder open.
func (s Store) Begin(origin Origin) (j *Journal, shared bool, err error) {
	j = &Journal{origin: origin}
	prefix := origin.key() + "."
	err = s.withLock(func() error {
		running, _, err := s.scanJournals()
		if err != nil {
			return err
		}
		for _, dir := range running {
			shared = shared || origin.Dir != "" && strings.HasPrefix(filepath.Base(dir), prefix)
		}
		j.dir, err = os.MkdirTemp(s.journals(), prefix)
		if err == nil {
			j.lock, err = tryLock(j.dir)
		}
		return err
	})
	if err != nil {
		return nil, false, err
	}
	return j, shared, nil
}

// Write makes these the journal's edits. After a kill at any moment it holds all of them, or all of the last.
// name is what the designer calls the project.
func (j *Journal) Write(name string, edits []Change) error {
	if len(edits) == 0 {
		if err := removeEdits(j.dir); err != nil {
			return err
		}
		return j.prune(nil)
	}
	e, large := entry{Format: journalFormat, Origin: j.origin, Name: name, Time: time.Now()}, map[*byte]string{}
	for _, edit := range edits {
		before, errBefore := j.put(edit.Before, large)
		after, errAfter := j.put(edit.After, large)
		if err := errors.Join(errBefore, errAfter); err != nil {
			return err
		}
		e.Files = append(e.Files, entryFile{edit.Path, before, after})
	}
	if err := writeJSON(filepath.Join(j.dir, editsFile), e); err != nil {
		return err
	}
	return j.prune(large)
}

func (j *Journal) put(data []byte, large map[*byte]string) (text, error) {
	if len(data) < largeFrom {
		return text{Bytes: data}, nil
	}
	name := j.large[&data[0]]
	if name == "" {
		name = fmt.Sprintf("%x", sha256.Sum256(data))
		if err := atomicfile.WriteFile(filepath.Join(j.dir, name), data, 0o600); err != nil {
			return text{}, err
		}
	}
	large[&data[0]] = name
	return text{In: name}, nil
}

// prune removes the large texts that the journal no longer names.
func (j *Journal) prune(large map[*byte]string) error {
	j.large = large
	wanted := map[string]bool{lockFile: true, editsFile: true}
	for _, name := range large {
		wanted[name] = true
	}
	entries, err := os.ReadDir(j.dir)
	for _, e := range entries {
		if !wanted[e.Name()] {
			_ = os.Remove(filepath.Join(j.dir, e.Name())) // it goes with the folder at the latest
		}
	}
	return err
}

func (j *Journal) exists() bool {
	_, err := os.Stat(j.lock.Path())
	return err == nil
}

// Close ends the journal. If it holds edits, they become a Draft.
func (j *Journal) Close() error {
	if hasEdits(j.dir) {
		return j.lock.Unlock()
	}
	return remove(j.dir, j.lock)
}
