package recovery

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// A Cause says what changed some files.
type Cause string

// The causes. The last two keep texts that were never on disk.
const (
	Saved   Cause = "saved"
	Command Cause = "command"
	Outside Cause = "outside"
	// Clashed is for unsaved edits as they were when they clashed with an outside change.
	Clashed Cause = "clashed"
	// Discarded is for edits that the designer chose not to save, or not to restore.
	Discarded Cause = "discarded"
)

// The bounds on one project's history, past which its oldest snapshots go, and how
// long that of a project is kept when nobody opens or changes it.
var (
	mostBytes     int64 = 64 << 20
	mostSnapshots       = 2000
	mostIdle            = 180 * 24 * time.Hour
)

// A History is the folder that holds the earlier versions of one project's files. Each
// snapshot is a zip file that never changes, so programs share a History without locks.
type History string

// History returns the history of the project in a folder. It creates nothing on disk.
func (s Store) History(dir string) History {
	return History(filepath.Join(string(s), "history", Origin{Dir: dir}.key()))
}

// Begin makes the history if there is none, and removes those of long forgotten projects.
func (h History) Begin() error {
	now, all := time.Now(), filepath.Dir(string(h))
	if err := errors.Join(os.MkdirAll(string(h), private), os.Chtimes(string(h), now, now)); err != nil {
		return err
	}
	others, err := os.ReadDir(all)
	for _, other := range others {
		if info, err := other.Info(); err == nil && now.Sub(info.ModTime()) > mostIdle {
			_ = os.RemoveAll(filepath.Join(all, other.Name())) // the next start tries again
		}
	}
	return err
}

// Begun reports whether an editor has ever begun this history.
func (h History) Begun() bool {
	_, err := os.Stat(string(h))
	return err == nil
}

// The two folders of a snapshot's zip file.
const (
	beforeFolder = "before/"
	afterFolder  = "after/"
)

const timeLayout = "20060102T150405.000000000Z"

// Add keeps both sides of some changes. The side after matters when it is later
// replaced while no editor is running.
func (h History) Add(at time.Time, cause Cause, changes []Change) error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	put := func(name string, text []byte) error {
		if text == nil {
			return nil
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at})
		if err == nil {
			_, err = file.Write(text)
		}
		return err
	}
	for _, c := range changes {
		if err := errors.Join(put(beforeFolder+c.Path, c.Before), put(afterFolder+c.Path, c.After)); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.Close(), os.MkdirAll(string(h), private)); err != nil {
		return err
	}
	snapshots := h.snapshots()
	for slices.ContainsFunc(snapshots, func(m snapshot) bool { return m.at.Equal(at) }) { // a coarse clock
		at = at.Add(1)
	}
	name, room := fmt.Sprintf("%s %s.zip", at.UTC().Format(timeLayout), cause), mostBytes-int64(packed.Len())
	if err := atomicfile.WriteFile(filepath.Join(string(h), name), packed.Bytes(), 0o600); err != nil {
		return err
	}
	for i, m := range slices.Backward(snapshots) {
		if info, err := os.Stat(m.path); err == nil {
			room -= info.Size()
		}
		if room < 0 || len(snapshots)-i >= mostSnapshots {
			_ = os.Remove(m.path) // the next snapshot tries again
		}
	}
	return nil
}

type snapshot struct {
	path  string
	at    time.Time
	cause Cause
}

// snapshots lists the zip files, the oldest first.
func (h History) snapshots() []snapshot {
	var snapshots []snapshot
	entries, _ := os.ReadDir(string(h)) // with no folder there are none
	for _, e := range entries {
		name, isZip := strings.CutSuffix(e.Name(), ".zip")
		stamp, cause, _ := strings.Cut(name, " ")
		if at, err := time.Parse(timeLayout, stamp); err == nil && isZip {
			snapshots = append(snapshots, snapshot{filepath.Join(string(h), e.Name()), at.Local(), Cause(cause)})
		}
	}
	return snapshots
}

// A Version is a text that a file once had.
type Version struct {
	Time  time.Time
	Cause Cause
	// Replaced says that Time and Cause are those of the change that replaced this text, since the one that wrote it was not seen.
	Replaced bool

	archive, name string
	sum           checksum
}

type checksum struct {
	crc  uint32
	size uint64
}

// Versions lists the versions of every file, by path, the latest first. It reads
// no texts, and passes over a snapshot that is damaged.
func (h History) Versions() map[string][]Version {
	versions := map[string][]Version{}
	for _, m := range h.snapshots() {
		archive, err := zip.OpenReader(m.path)
		if err != nil {
			continue
		}
		for _, file := range archive.File {
			_, path, _ := strings.Cut(file.Name, "/")
			v := Version{m.at, m.cause, strings.HasPrefix(file.Name, beforeFolder), m.path, file.Name, checksum{file.CRC32, file.UncompressedSize64}}
			// A change is seen twice when a command makes it and an editor takes it in.
			known := versions[path]
			if !v.Replaced {
				known = known[max(len(known)-1, 0):]
			}
			if !slices.ContainsFunc(known, func(k Version) bool { return k.sum == v.sum }) {
				versions[path] = append(versions[path], v)
			}
		}
		_ = archive.Close() // it was only read
	}
	for _, list := range versions {
		slices.Reverse(list)
	}
	return versions
}

// Text reads the version.
func (v Version) Text() ([]byte, error) {
	archive, err := zip.OpenReader(v.archive)
	if err != nil {
		return nil, fmt.Errorf("that version is no longer kept: %w", err)
	}
	defer archive.Close()
	file, err := archive.Open(v.name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if v.sum.size > uint64(mostBytes) {
		return nil, fmt.Errorf("%s is damaged", v.archive)
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", v.archive, err)
	}
	return text, nil
}
