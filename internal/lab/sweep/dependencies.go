package sweep

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Dependencies are the records that decide a stage's games.
type Dependencies struct {
	// records are those that a game can meet: the stage, the rest in the project's order, and the settings.
	records []*content.Record
	// leftOut are the broken records, which every game does without.
	leftOut []*content.Record
	// held has the cards that any stage starts with, since those are offered on no stage.
	held map[*content.Record]bool
}

// DependenciesOf finds those of a stage, and of any records that a game is given besides, as by a replay.
// It compiles nothing, so it is cheap enough for each playtest after each edit.
func DependenciesOf(project *content.Project, stage string, besides ...*content.Record) Dependencies {
	d := Dependencies{held: sim.HeldCards(project)}
	own, all := project.Lookup(content.Stages, stage), project.Records()
	queue := slices.Concat(besides, project.Uses(project.Settings()))
	if own != nil {
		d.records, queue = append(d.records, own), append(queue, project.Uses(own)...)
	}
	met := map[*content.Record]bool{}
	if own != nil { // a theme is only looks, but for the terrain of its roads
		theme := project.StageTheme(own)
		if road := project.Lookup(content.Terrains, theme.Value().Get("road", "terrain").Text()); road != nil {
			met[theme], queue = true, append(queue, road)
		}
	}
	for _, r := range all {
		switch {
		case r.Kind() == content.Playtests:
		case len(project.Blockers(r)) > 0:
			d.leftOut = append(d.leftOut, r)
		case !r.Trait() && (r.Kind() == content.Cards || r.Kind().IsEntity() && project.HasComponent(r, "buildable")):
			queue = append(queue, r) // the player may get it on any stage
		}
	}
	for i := 0; i < len(queue); i++ {
		if r := queue[i]; r != nil && !met[r] && (r.Kind().IsEntity() || slices.Contains([]content.Kind{content.Statuses, content.Cards, content.Components, content.Terrains}, r.Kind())) {
			met[r], queue = true, append(queue, project.Uses(r)...)
		}
	}
	rest := slices.DeleteFunc(all, func(r *content.Record) bool { return !met[r] })
	d.records = append(append(d.records, rest...), project.Settings())
	return d
}

// Records lists those that a game can meet.
func (d Dependencies) Records() []*content.Record { return slices.Clone(d.records) }

// Same reports whether no edit between two versions of a project has touched the dependencies. It compares
// pointers, since Project.With makes a new record only of what it changes, so two separate loads always differ.
func (d Dependencies) Same(other Dependencies) bool {
	return slices.Equal(d.records, other.records) && slices.Equal(d.leftOut, other.leftOut) && maps.Equal(d.held, other.held)
}

// Inputs lists the records that a stage's games can meet: the stage, the rest in the
// project's order, and the settings. A stage that can't be played has none.
func Inputs(project *content.Project, stage string) []*content.Record {
	if !isPlayable(project, stage) {
		return nil
	}
	return DependenciesOf(project, stage).records
}

func isPlayable(project *content.Project, stage string) bool {
	r := project.Lookup(content.Stages, stage)
	return r != nil && !r.Trait() && len(project.Blockers(r)) == 0
}
