package playtest

import (
	"crypto/sha256"
	"fmt"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// A Digest stands for all that decides a stage's games. An edit that leaves it
// alone changes no game there, and an undo brings it back.
type Digest [sha256.Size]byte

// DigestOf returns that of a stage.
func DigestOf(project *content.Project, stage string) Digest {
	return sha256.Sum256(fmt.Append(nil, sweep.ContentOf(project, stage))) // fmt sorts a map
}
