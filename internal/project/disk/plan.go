package disk

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

const maxPlanBytes = 32 << 20

func planIn(work string) string { return work + "/plan" }

// A state identifies what is at a path: one of these, a link's target, or the hash of a text.
type state string

const (
	absent     state = ""
	aFolder    state = "folder"
	special    state = "special"
	linkPrefix       = "link:"
)

func stateOfText(text []byte) state { return state(fmt.Sprintf("%x", sha256.Sum256(text))) }

func stateOfLink(target string) state { return state(linkPrefix + filepath.ToSlash(target)) }

func (s state) link() (target string, is bool) { return strings.CutPrefix(string(s), linkPrefix) }

func (t *tree) stateOf(path string) (state, error) {
	info, err := t.sys.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return absent, nil
	case err != nil:
		return absent, err
	case info.IsDir():
		return aFolder, nil
	case isLink(info):
		target, err := t.sys.Readlink(path)
		return stateOfLink(target), err
	case !info.Mode().IsRegular():
		return special, nil
	}
	file, err := t.openPlain(path)
	if err != nil {
		return absent, err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return state(fmt.Sprintf("%x", sum.Sum(nil))), err
}

// A step is one rename or one new folder of a commit, and one line of its plan.
type step struct {
	// Name is the file as the project knows it, and Path is where that leads.
	Name   string `json:"name"`
	Path   string `json:"path"`
	Before state  `json:"before"`
	After  state  `json:"after"`

	// work is the folder of the commit's work files.
	work   string
	number int
	text   []byte
	// seen is what was at Path when the step was planned, and like is the access that the new file keeps.
	seen fs.FileInfo
	like *atomicfile.Access
}

// staged is where the new file waits, and backup is where the old one is kept.
func (s step) staged() string { return fmt.Sprintf("%s/%d.new", s.work, s.number) }
func (s step) backup() string { return fmt.Sprintf("%s/%d.old", s.work, s.number) }

func encodePlan(plan []step) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	for _, s := range plan {
		if err := encoder.Encode(s); err != nil {
			return nil, err
		}
	}
	if text.Len() > maxPlanBytes {
		return nil, fmt.Errorf("%d files are too many for one save", len(plan))
	}
	return text.Bytes(), nil
}

// errForeign is for a work folder that no commit could have left. It may have come with somebody else's project.
var errForeign = errors.New("it is not the record of a save")

// readPlan also says when the plan was written. It returns no steps for a commit that had changed nothing yet, or had finished.
func (t *tree) readPlan(work string) (plan []step, written time.Time, err error) {
	info, err := t.sys.Lstat(planIn(work))
	if err != nil {
		return nil, written, unlessGone(err)
	} else if !info.Mode().IsRegular() {
		return nil, written, errForeign
	}
	text, err := t.readPlain(planIn(work), maxPlanBytes)
	if err != nil {
		return nil, written, err
	}
	for line := range bytes.Lines(text) {
		s := step{work: work, number: len(plan)}
		if json.Unmarshal(line, &s) != nil || checkPath(s.Name) != nil || checkPath(s.Path) != nil || s.Before == s.After || s.Before == aFolder {
			return nil, written, errForeign
		}
		plan = append(plan, s)
	}
	return plan, info.ModTime(), nil
}
