// Package recheck tells which results an edit has outdated, and runs a project's playtests again in the background.
package recheck

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/sim"
)

// A Digest stands for all that decides a stage's games. An edit that leaves it
// alone changes no game there, and an undo brings it back.
type Digest [sha256.Size]byte

// wording holds the fields of a record that no game reads.
var wording = []string{"name", "description", "notes", "icon"}

// DigestOf returns that of a stage. extras are as for sim.Compile.
func DigestOf(project *content.Project, stage string, extras ...string) Digest {
	hash := sha256.New()
	for _, r := range Inputs(project, stage, extras...) {
		fmt.Fprintf(hash, "%q\n", r.File())
		for key, value := range r.Value().Members() {
			if !slices.Contains(wording, key) {
				fmt.Fprintf(hash, "%q: %s\n", key, value)
			}
		}
	}
	for _, other := range project.Records(content.Stages) { // a card that any stage holds is offered on none
		for id := range other.Value().Get("cards").Members() {
			fmt.Fprintf(hash, "held %q\n", id)
		}
	}
	return Digest(hash.Sum(nil))
}

// Inputs lists the records that a stage's games can meet: the stage, the rest in the
// project's order, and the settings. A stage that can't be played has none.
func Inputs(project *content.Project, stage string, extras ...string) []*content.Record {
	program, err := sim.Compile(project, stage, nil, extras...)
	if err != nil {
		return nil
	}
	own := project.Lookup(content.Stages, stage)
	queue := slices.Concat(project.Uses(own), project.Uses(project.Settings()))
	for _, t := range program.Types {
		queue = append(queue, t.Record())
	}
	for _, card := range program.Cards {
		queue = append(queue, card.Record)
	}
	// What those refer to counts too, since a patch is compiled only once it is needed.
	met := map[*content.Record]bool{}
	for i := 0; i < len(queue); i++ {
		if r := queue[i]; r != nil && !met[r] && plays(r.Kind()) {
			met[r], queue = true, append(queue, project.Uses(r)...)
		}
	}
	rest := slices.DeleteFunc(slices.Clone(project.Records()), func(r *content.Record) bool { return !met[r] })
	return slices.Concat([]*content.Record{own}, rest, []*content.Record{project.Settings()})
}

func plays(kind content.Kind) bool {
	return kind.IsEntity() || kind == content.Statuses || kind == content.Cards
}
