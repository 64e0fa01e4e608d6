package playtest

import (
	"slices"

	"github.com/towersmith/towersmith/content"
)

// Affected reports whether the playtest with an id may go otherwise after some edits. It plays and compiles
// nothing. It relies on after having come from before by Project.With; for two separate loads it is always true.
func Affected(before, after *content.Project, id string) bool {
	was, is := before.Lookup(content.Playtests, id), after.Lookup(content.Playtests, id)
	return was == nil || was != is || !slices.Equal(basis(before, was), basis(after, is)) ||
		!slices.Equal(stageCards(before), stageCards(after)) || !slices.Equal(before.Blockers(was), after.Blockers(is)) ||
		!slices.Equal(broken(before), broken(after))
}

// broken returns the records that every game leaves out, if it can be played at all.
func broken(project *content.Project) []*content.Record {
	return slices.DeleteFunc(project.Records(), func(r *content.Record) bool {
		return r.Kind() == content.Playtests || len(project.Blockers(r)) == 0
	})
}

// basis returns the records that a playtest's games are compiled from. An edit of a record makes a new one of it, and of all that are based on it.
func basis(project *content.Project, playtest *content.Record) []*content.Record {
	records := []*content.Record{playtest, project.Settings()}
	for _, r := range project.Records() {
		if r.Kind() == content.Cards || r.Kind().IsEntity() && r.Value().Get("components", "buildable").Exists() {
			records = append(records, r)
		}
	}
	seen := map[*content.Record]bool{}
	for _, r := range records {
		seen[r] = true
	}
	for i := 0; i < len(records); i++ {
		for _, used := range project.Uses(records[i]) {
			if !seen[used] {
				records, seen[used] = append(records, used), true
			}
		}
	}
	return records
}

// stageCards lists the cards that stages hold, since those are offered on no stage.
func stageCards(project *content.Project) (ids []string) {
	for _, stage := range project.Records(content.Stages) {
		for id := range stage.Value().Get("cards").Members() {
			ids = append(ids, id)
		}
	}
	return ids
}
