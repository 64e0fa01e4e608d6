package usage

import (
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// DefaultPath returns the path that a stage's groups walk when they name none, or "".
func DefaultPath(stage *content.Record) string {
	paths := stage.Value().Get(Path.Map())
	for name := range paths.Members() {
		if name == "main" || paths.Len() == 1 {
			return name
		}
	}
	return ""
}

// Pathless returns where each group that takes its stage's default path would name one.
func Pathless(stage *content.Record) []jsondoc.Pointer {
	var pointers []jsondoc.Pointer
	for w, wave := range stage.Value().Get("waves").Items() {
		for g, group := range wave.Get("groups").Items() {
			if group.IsObject() && !group.Get("path").Exists() && group.Get("from").Text() != "edges" {
				pointers = append(pointers, jsondoc.Pointer{"waves", strconv.Itoa(w), "groups", strconv.Itoa(g), "path"})
			}
		}
	}
	return pointers
}

func (r reader) readImpliedPaths() {
	if name := DefaultPath(r.record); name != "" {
		for _, pointer := range Pathless(r.record) {
			r.found(Use{Thing: Thing{Path, r.record.File(), name}, Record: r.record, Pointer: pointer, To: schema.RefPath, Implied: true})
		}
	}
}

// stagesWith returns those of some stages that a record can come into play on.
func (x *Index) stagesWith(r *content.Record, among []*content.Record) []*content.Record {
	line, seen := []*content.Record{r}, map[*content.Record]bool{r: true}
	if r.Kind() == content.Playtests {
		seen[x.project.Lookup(content.Stages, r.Value().Get("stage").Text())] = true
	}
	for i := 0; i < len(line); i++ {
		if x.isOffered(line[i]) {
			return among
		}
		for _, u := range x.uses[Of(line[i]).key()] {
			if u.To != schema.RefKin && !seen[u.Record] { // a filter brings nothing into play
				line, seen[u.Record] = append(line, u.Record), true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(among), func(stage *content.Record) bool { return !seen[stage] })
}

// isOffered reports whether a player can get a record on any stage, though nothing names it.
func (x *Index) isOffered(r *content.Record) bool {
	if picks, limited := r.Value().Get("maxPicks").Number(); r.Kind() == content.Cards {
		return !r.Trait() && (!limited || picks > 0)
	}
	return !r.Trait() && x.project.HasComponent(r, "buildable")
}
