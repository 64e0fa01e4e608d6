package playtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// A note keeps a project's passes for another day: the texts of one version, and how each pass differs from that.
type note struct {
	Texts  texts                `json:"texts"`
	Passes map[string]notedPass `json:"passes"`
}

type notedPass struct {
	At      time.Time `json:"at"`
	Changes texts     `json:"changes"`
}

// texts are files by their paths. Among changes, nil is a file that goes.
type texts map[string][]byte

// textsOf leaves out art and sound, which decide no game.
func textsOf(project *content.Project) texts {
	all := texts{}
	for _, file := range folder.Files(project) {
		if text := project.Text(file); text != nil && !folder.IsMedia(file) {
			all[file] = text
		}
	}
	return all
}

func (t texts) changesTo(other texts) texts {
	changes := texts{}
	for _, side := range []texts{t, other} {
		for file := range side {
			if !bytes.Equal(t[file], other[file]) && folder.IsProjectFile(file) {
				changes[file] = other[file]
			}
		}
	}
	return changes
}

// NoteIn returns the file, in a folder of notes, for the project in dir. It is "" if either is.
func NoteIn(notes, dir string) string {
	if notes == "" || dir == "" {
		return ""
	}
	return filepath.Join(notes, fmt.Sprintf("%.10x.passes", sha256.Sum256([]byte(disk.RealPath(dir)))))
}

// readNote finds no passes in a note that is missing or damaged.
func readNote(file string, opened *content.Project) map[string]Pass {
	var n note
	if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, &n) != nil {
		return nil
	}
	passes, present := map[string]Pass{}, textsOf(opened)
	for id, pass := range n.Passes {
		then := texts{}
		maps.Copy(then, n.Texts)
		maps.Copy(then, pass.Changes)
		passes[id] = Pass{Project: opened.With(present.changesTo(then)), At: pass.At}
	}
	return passes
}

// Save writes the passes of a project's playtests to a note, if there is news and file is not "".
func (p *Passes) Save(file string, project *content.Project) error {
	p.saving.Lock()
	defer p.saving.Unlock()
	p.mutex.Lock()
	due := p.unsaved && file != ""
	p.unsaved = p.unsaved && !due
	p.mutex.Unlock()
	if !due {
		return nil
	}
	n := note{textsOf(project), map[string]notedPass{}}
	for _, r := range All(project) {
		pass, known, at, renames := p.look(r.ID())
		if !known {
			pass = p.noted()[at]
		}
		if pass.Project == nil {
			continue
		}
		renamed := pass.after(renames)
		if known && renamed.Project != pass.Project { // so that it is renamed only once
			p.replace(at, pass, renamed)
		}
		n.Passes[r.ID()] = notedPass{pass.At, n.Texts.changesTo(textsOf(renamed.Project))}
	}
	text, err := json.Marshal(n)
	if err != nil {
		return err
	}
	forgetOldNotes(filepath.Dir(file))
	return atomicfile.WritePrivate(file, text)
}

// longestKept is how long a note lasts when none of its playtests passes again.
const longestKept = 180 * 24 * time.Hour

func forgetOldNotes(notes string) {
	entries, _ := os.ReadDir(notes) // with no folder there are none
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".passes" && time.Since(info.ModTime()) > longestKept {
			_ = os.Remove(filepath.Join(notes, entry.Name())) // the next save tries again
		}
	}
}
