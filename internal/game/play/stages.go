package play

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Stages lists the ids of a project's stages as the menu has them: by their order, and then by id.
func Stages(project *content.Project) []string {
	order := func(id string) float64 {
		place, _ := project.Lookup(content.Stages, id).Value().Get("order").Number()
		return place
	}
	stages := sim.Stages(project)
	slices.SortStableFunc(stages, func(a, b string) int { return cmp.Compare(order(a), order(b)) })
	return stages
}

// firstPlayable returns the first of these stages that can be played, or "".
func firstPlayable(project *content.Project, stages []string) string {
	return xslices.Find(stages, func(id string) bool { return len(project.Blockers(project.Lookup(content.Stages, id))) == 0 })
}

// FirstStage returns the first stage that can be played; failing that, the
// first one; and "" if there are none.
func FirstStage(project *content.Project) string {
	stages := Stages(project)
	if id := firstPlayable(project, stages); id != "" || len(stages) == 0 {
		return id
	}
	return stages[0]
}

// NextStage returns what starts the next stage that can be played, or nil.
func (s *Session) NextStage() func() {
	if s.campaign == nil {
		return nil
	}
	stages := Stages(s.project)
	id := firstPlayable(s.project, stages[slices.Index(stages, s.world.Program.ID)+1:])
	if id == "" {
		return nil
	}
	return func() { s.campaign.Start(id) }
}

// Menu returns what leaves for the stage menu, or nil.
func (s *Session) Menu() func() {
	if s.campaign == nil {
		return nil
	}
	return s.campaign.showMenu
}

// LeftOutWarning says why a game does without a broken record.
func LeftOutWarning(project *content.Project, r *content.Record) content.Problem {
	cause := project.Blockers(r)[0]
	return content.Problem{Severity: content.Warning, Place: cause.Place, Message: r.Ref() + " is left out. " + cause.Message}
}
