package measure

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// Bearers lists the entities that have a designer's component, broken or not. It is measured through one of them.
func Bearers(project *content.Project, component *content.Record) []*content.Record {
	return slices.DeleteFunc(project.UsedBy(component), func(r *content.Record) bool {
		for key := range r.Value().Get("components").Members() {
			if componentkey.Name(key) == component.ID() {
				return !r.Kind().IsEntity() || r.Trait()
			}
		}
		return true
	})
}

// Bearer returns an entity that has a designer's component, and the project that it is in. choice is the id of one
// of its Bearers, or Dummy or PlainTower for that extra with the component added. Any other is replaced by the likeliest.
func Bearer(project *content.Project, component *content.Record, choice string) (within *content.Project, bearer *content.Record, chosen string) {
	if choice != Dummy && choice != PlainTower {
		bearers := Bearers(project, component)
		if r := xslices.Find(bearers, func(r *content.Record) bool { return r.ID() == choice }); r != nil {
			return project, r, choice
		} else if len(bearers) > 0 {
			return project, bearers[0], bearers[0].ID()
		}
		choice = likelyExtra(component)
	}
	extra := extras[choice]
	_, file := freeFile(project, extra.kind, "bearer")
	text := strings.Replace(extra.text, `"components": {`, `"components": {`+jsondoc.Quote(component.ID())+`: {}, `, 1)
	within = project.With(map[string][]byte{file: []byte(text)})
	return within, within.Record(file), choice
}

// likelyExtra guesses from a component's words whether it is for an enemy. The designer can choose otherwise.
func likelyExtra(component *content.Record) string {
	meant, gives := component.Value().Get("custom", "for", "0").Text(), component.Value().Get(content.GivesKey).String()
	mentions := func(word string) bool { return strings.Contains(gives, word) }
	if meant == string(content.Enemies) || meant == "" && slices.ContainsFunc([]string{`"hurt"`, `"beforeHurt"`, `"death"`, `"health`, `"walker`, `"shield`, `"armor`, "self.health"}, mentions) {
		return Dummy
	}
	return PlainTower
}
