package measure

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A roster is all who can take part in a project's fights.
type roster struct {
	// project has the extras, and extras holds their ids.
	project *content.Project
	extras  map[string]string
	// enemies and towers are the project's own, the plainest first. So every record meets the same ones, unless it needs others.
	enemies, towers []*content.Record
}

var extras = map[string]struct {
	kind       content.Kind
	name, text string
}{
	Dummy:      {content.Enemies, "dummy", `{"name": "Dummy", "components": {"health": {"max": 100}, "walker": {"speed": 1.5}, "bounty": {"gold": 10, "xp": 1}}}`},
	PlainTower: {content.Towers, "tower", `{"name": "Plain tower", "components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`},
	patient:    {content.Towers, "patient", `{"name": "Patient", "components": {"health": {"max": 100}}}`},
}

func newRoster(project *content.Project) *roster {
	r, texts := &roster{extras: map[string]string{}}, map[string][]byte{}
	for choice, extra := range extras {
		id, file := freeFile(project, extra.kind, extra.name)
		r.extras[choice], texts[file] = id, []byte(extra.text)
	}
	r.project = project.With(texts)

	sent := map[*content.Record]int{}
	for _, stage := range project.Records(content.Stages) {
		for _, used := range project.Uses(stage) {
			sent[used]++
		}
	}
	fit := slices.DeleteFunc(Candidates(project, content.Enemies), func(r *content.Record) bool {
		return !project.HasComponent(r, "health") || !project.HasComponent(r, "walker")
	})
	r.enemies = plainestFirst(project, fit, func(r *content.Record) float64 { return -float64(sent[r]) })
	r.towers = plainestFirst(project, Candidates(project, content.Towers, content.Objects), func(r *content.Record) float64 {
		cost := project.ComponentsOf(r).Get("buildable", "cost")
		if gold, isNumber := cost.Number(); isNumber {
			return gold
		}
		if cost.Exists() { // it is a formula
			return float64(sim.RowOf(project, r).Cost())
		}
		return 1e300
	})
	return r
}

// freeFile names a record that is to be added to a copy of a project.
func freeFile(project *content.Project, kind content.Kind, name string) (id, file string) {
	id = prose.Unused("range-"+name, "-", func(id string) bool { return project.CheckID(kind, id) != nil })
	return id, string(kind) + "/" + id + ".json"
}

// Candidates lists the error-free records of some kinds that can take part.
func Candidates(project *content.Project, kinds ...content.Kind) []*content.Record {
	return slices.DeleteFunc(project.Records(kinds...), func(r *content.Record) bool { return r.Trait() || len(project.Blockers(r)) > 0 })
}

// plainestFirst sorts records by their unusualness, and then by a further order.
func plainestFirst(project *content.Project, records []*content.Record, order func(*content.Record) float64) []*content.Record {
	type entry struct {
		record      *content.Record
		unusualness int
		order       float64
	}
	entries := xslices.Map(records, func(r *content.Record) entry { return entry{r, unusualness(project.ComponentsOf(r)), order(r)} })
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(a.unusualness-b.unusualness, cmp.Compare(a.order, b.order)) })
	return xslices.Map(entries, func(e entry) *content.Record { return e.record })
}

// usual holds the components that make an entity no special case.
var usual = map[string]bool{
	"look": true, "tags": true, "sounds": true, "light": true, "particles": true,
	"health": true, "walker": true, "bounty": true, "leak": true, "buildable": true, "weapon": true,
}

// unusualness counts what would make an entity a poor yardstick.
func unusualness(components content.Value) int {
	count := 0
	for key := range components.Members() {
		if !usual[key] && key != "contact" && key != "body" {
			count++
		}
	}
	for _, key := range []string{"splash", "applies", "critChance", "only", "shots", "spends"} {
		if components.Get("weapon", key).Exists() {
			count++
		}
	}
	if kind := components.Get("weapon", "delivery", "type").Text(); kind != "" && kind != "projectile" {
		count++
	}
	return count
}
