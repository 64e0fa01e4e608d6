package workspace

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// An identity is what players' progress goes by: see content.Project.GameID and FormerName.
type identity struct{ gameID, formerName string }

// newIdentity is for a game that nobody has played yet.
func newIdentity() identity { return identity{gameID: strings.ToLower(rand.Text())} }

// identityIn returns the identity of the project that is saved in dir, or the one that it is to get.
//
// That one comes from the folder's path, not from chance. A build server that exports fresh
// checkouts never keeps the id, and must still not take the players' progress with each export.
func identityIn(dir string, saved *content.Project) identity {
	if saved.GameID() != "" {
		return identity{saved.GameID(), saved.FormerName()}
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	name := cmp.Or(saved.FormerName(), saved.Name())
	sum := sha256.Sum256([]byte(dir + "\x00" + name))
	id := base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(sum[:16])
	return identity{strings.ToLower(id), name}
}

// givenTo returns a project with this identity, unless it has one.
func (id identity) givenTo(project *content.Project) *content.Project {
	if !edit.LacksIdentity(project) {
		return project
	}
	given, err := edit.Preview(project, func(e *edit.Edit) error {
		err := e.Set(content.ProjectFile, jsondoc.Pointer{"gameId"}, jsondoc.Quote(id.gameID))
		if err == nil && id.formerName != "" {
			err = e.Set(content.ProjectFile, jsondoc.Pointer{"formerName"}, jsondoc.Quote(id.formerName))
		}
		return err
	})
	if err != nil { // the file is at the limit of its size
		return project
	}
	return given
}

// IdentifyTemplate gives a template with no folder its identity now, for what must outlive
// its first save. That is an unsaved edit, which SaveIn keeps, but no step of undo.
func (w *Workspace) IdentifyTemplate() {
	if w.dir == "" && edit.LacksIdentity(w.project) {
		w.EndGesture()
		w.adopt(newIdentity().givenTo(w.project), map[string][]byte{content.ProjectFile: nil})
		w.changed()
	}
}

// Identified returns a project that is about to be handed out, with the identity of the one
// in dir. If that has none it is given one, and none of the project's unsaved edits.
// It may be called on any goroutine.
func Identified(project *content.Project, dir string) *content.Project {
	if !edit.LacksIdentity(project) || dir == "" {
		return project
	}
	saved := project // if an editor's folder has gone, or its project.json is broken there
	if w, err := Open(dir); err == nil && w.project.Settings().Written().IsObject() {
		w.adopt(identityIn(w.dir, w.project).givenTo(w.project), map[string][]byte{content.ProjectFile: nil})
		if disk.Interruption(dir) == "" { // a save would take the unfinished one back, with nobody to tell
			_ = w.Save() // a folder that isn't written gives the same identity next time
		}
		saved, dir = w.project, w.dir
	}
	return identityIn(dir, saved).givenTo(project)
}

// Mark returns what the project is known by if its folder is moved: see recovery.Store.Follow.
// That is its game's id, or until it has one, all that its records say.
func (w *Workspace) Mark() string {
	if id := w.project.GameID(); id != "" {
		return id
	}
	sum := sha256.New()
	for _, r := range append(w.project.Records(), w.project.Settings()) {
		fmt.Fprintf(sum, "%s\x00%s\x00", r.File(), w.project.Text(r.File()))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
