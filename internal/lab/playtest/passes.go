package playtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A Pass is content with which a playtest passed.
type Pass struct {
	Project *content.Project
	At      time.Time
	// runs is nil until this very content has been played, by this program.
	runs []sweep.Run
	// renamed is how many of the renames it has had.
	renamed int
	// earlier is the last pass from before the playtest itself was changed, or nil. It counts again when that is undone.
	earlier *Pass
}

// Passes remembers the content with which each of a project's playtests last passed. It is safe for concurrent use.
type Passes struct {
	opened Pass
	// noted returns the passes of earlier days, by id.
	noted func() map[string]Pass

	// saving keeps one note from overtaking another, and mutex guards the rest.
	saving  sync.Mutex
	mutex   sync.Mutex
	renames []*edit.Renaming
	// last goes by key. One with no Project says that there is none to be found.
	last    map[string]Pass
	unsaved bool
}

// NewPasses begins with a project as it is opened, and the note that Save has left of it, which may be "" for none.
func NewPasses(opened *content.Project, note string) *Passes {
	return &Passes{
		opened: Pass{Project: opened, At: time.Now()}, last: map[string]Pass{},
		noted: sync.OnceValue(func() map[string]Pass { return readNote(note, opened) }),
	}
}

// Rename has the remembered content follow a rename, which is no difference in a game.
func (p *Passes) Rename(r *edit.Renaming) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.renames, p.unsaved = append(p.renames, r), true
}

// key is the id that a playtest had when the project was opened.
func key(renames []*edit.Renaming, id string) string {
	for i, r := range slices.Backward(renames) {
		switch {
		case r.Kind != usage.Record || !strings.HasPrefix(r.File, string(content.Playtests)+"/"):
		case r.To == id:
			id = r.Name
		case r.Name == id: // it has taken an id that another left
			return fmt.Sprint(id, "/", i)
		}
	}
	return id
}

// Add takes a result of the present content, and keeps that if it has passed.
func (p *Passes) Add(project *content.Project, result Result) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if result.Status != Passed {
		return
	}
	at := key(p.renames, result.ID)
	last := p.last[at]
	earlier := last.earlier
	if last.Project != nil && !last.asks(project, result.ID) {
		earlier, last.earlier = &last, nil
	}
	p.last[at], p.unsaved = Pass{project, time.Now(), result.Runs, len(p.renames), earlier}, true
}

// asks reports whether a playtest was, in a pass, just what it is in a project.
func (pass Pass) asks(project *content.Project, id string) bool {
	then, now := pass.Project.Lookup(content.Playtests, id), project.Lookup(content.Playtests, id)
	return then != nil && now != nil && jsondoc.Same(then.Value().String(), now.Value().String())
}

// look returns what is kept of a playtest, under which key, and the renames so far.
func (p *Passes) look(id string) (last Pass, known bool, at string, renames []*edit.Renaming) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	at = key(p.renames, id)
	last, known = p.last[at]
	return last, known, at, p.renames
}

// replace keeps a pass in place of one that was looked at, unless a newer one has come since.
func (p *Passes) replace(at string, was, now Pass) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.last[at].Project == was.Project {
		p.last[at], p.unsaved = now, p.unsaved || now.Project != was.Project
	}
}

// Last returns a playtest's last pass, with no Project if none is known. If it has not passed since the project was opened, that is the
// project as it was then, or else as in the note. Whichever it is has been played, and seen to pass. Its only error is the context's.
func (p *Passes) Last(ctx context.Context, project *content.Project, id string, o Options) (Pass, error) {
	last, known, at, renames := p.look(id)
	candidates := []Pass{last}
	if !known {
		candidates = []Pass{p.opened, p.noted()[at]}
	} else if last.earlier != nil && !last.after(renames).asks(project, id) && last.earlier.after(renames).asks(project, id) {
		candidates = []Pass{*last.earlier, last}
	}
	for _, pass := range candidates {
		pass = pass.after(renames)
		if pass.Project == nil || pass.Project.Lookup(content.Playtests, id) == nil {
			continue
		}
		if pass.runs == nil {
			results, err := Run(ctx, pass.Project, []*content.Record{pass.Project.Lookup(content.Playtests, id)}, o)
			if err != nil {
				return Pass{}, err
			}
			if results[0].Status != Passed {
				continue
			}
			pass.runs = results[0].Runs
		}
		p.replace(at, last, pass)
		return pass, nil
	}
	p.replace(at, last, Pass{})
	return Pass{}, nil
}

// after returns a pass with the renames that it has not had.
func (pass Pass) after(renames []*edit.Renaming) Pass {
	for ; pass.Project != nil && pass.renamed < len(renames); pass.renamed++ {
		renamed, _ := renames[pass.renamed].Apply(pass.Project) // if the name was taken then, the rename shows as an edit
		pass.Project, pass.runs = cmp.Or(renamed, pass.Project), nil
	}
	return pass
}
