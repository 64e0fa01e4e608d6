package play

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/sim"
)

// soundStage returns the first of these stages that can be played, or "".
func soundStage(project *content.Project, stages []string) string {
	for _, id := range stages {
		if len(project.Blockers(project.Lookup(content.Stages, id))) == 0 {
			return id
		}
	}
	return ""
}

// FirstStage returns the first stage that can be played; failing that, the
// first one; and "" if there are none.
func FirstStage(project *content.Project) string {
	stages := sim.Stages(project)
	if id := soundStage(project, stages); id != "" || len(stages) == 0 {
		return id
	}
	return stages[0]
}

// NextStage returns what starts the next stage that can be played, or nil.
func (s *Session) NextStage() func() {
	if !s.options.Campaign {
		return nil
	}
	stages := sim.Stages(s.project)
	id := soundStage(s.project, stages[slices.Index(stages, s.world.Program.ID)+1:])
	if id == "" {
		return nil
	}
	return func() {
		if program, err := sim.Compile(s.project, id, nil); err == nil {
			s.start(program)
		}
	}
}

// LeftOutWarning says why a game does without a broken record.
func LeftOutWarning(project *content.Project, r *content.Record) content.Problem {
	cause := project.Blockers(r)[0]
	return content.Problem{Severity: content.Warning, Place: cause.Place, Message: r.Ref() + " is left out. " + cause.Message}
}
