package playtest

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// Affected reports whether the playtest with an id may go otherwise after some edits. It plays and compiles
// nothing. It relies on after having come from before by Project.With; for two separate loads it is always true.
func Affected(before, after *content.Project, id string) bool {
	r := before.Lookup(content.Playtests, id)
	if r == nil || r != after.Lookup(content.Playtests, id) || !slices.Equal(before.Blockers(r), after.Blockers(r)) {
		return true
	}
	stage := r.Value().Get("stage").Text()
	return !sweep.DependenciesOf(before, stage, before.Uses(r)...).Same(sweep.DependenciesOf(after, stage, after.Uses(r)...))
}

// A Digest stands for all that decides a stage's games. An edit that leaves it
// alone changes no game there, and an undo brings it back.
type Digest [sha256.Size]byte

// DigestOf returns a stage's Digest. Unlike Affected, it goes by values, and reads all of them.
func DigestOf(project *content.Project, stage string) Digest {
	return sha256.Sum256(fmt.Append(nil, sweep.ContentOf(project, stage))) // fmt sorts a map
}
