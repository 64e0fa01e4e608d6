package report

import (
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// FewestGames is how many games a pattern must be seen in.
const FewestGames = 10

// A Topic is what a finding is about.
type Topic string

// The topics.
const (
	Games  Topic = "games"
	Waves  Topic = "waves"
	Towers Topic = "towers"
	Cards  Topic = "cards"
	Gold   Topic = "gold"
)

// A Finding is one thing that stands out.
type Finding struct {
	Topic Topic  `json:"topic"`
	Text  string `json:"text"`
	// Record is the ref of what to change, and Pointer the part of it. Either may be empty.
	Record  string `json:"record,omitempty"`
	Pointer string `json:"pointer,omitempty"`
}

// A study is a sweep, the stage as it was played, and what has been found so far.
type study struct {
	*sweep.Result
	program *sim.Program
	found   []Finding
}

// Findings returns the findings of a sweep. Most need the content that was swept, so with any other it says that instead.
func Findings(project *content.Project, result *sweep.Result) []Finding {
	s := &study{Result: result}
	if len(result.LeftOut) > 0 {
		s.add(Games, result.LeftOut[0], LeftOut(result.LeftOut))
	}
	var err error
	if s.program, err = sim.Compile(project, result.Stage, nil); err != nil {
		s.add(Games, "", "This project can't play the stage of these games, so nothing more is made of them.")
		return s.found
	}
	if refs := result.Outdated(project); len(refs) > 0 {
		s.add(Games, "", "These games were played with other content than the project has now, so nothing more is made of them. It differs in "+sweep.List(refs)+".")
		return s.found
	}
	s.unfinished()
	if len(s.Runs) >= FewestGames {
		s.extremes()
		s.waves()
		s.towers()
		s.cards()
		s.gold()
	}
	return s.found
}

// LeftOut says that games were played without some broken records.
func LeftOut(refs []string) string {
	return "These games are not of the whole project. Left out for errors: " + sweep.List(refs) + "."
}

// Name returns what a designer calls the record with a ref.
func Name(project *content.Project, ref string) string {
	if r := project.Record(ref); r != nil {
		return r.Name()
	}
	return ref
}

// Player returns who played at a skill, to begin a sentence with.
func Player(result *sweep.Result) string {
	if result.Skill == "" {
		return "Doing nothing"
	}
	return "The " + string(result.Skill) + " bot"
}

func (s *study) add(topic Topic, record, text string) {
	s.found = append(s.found, Finding{Topic: topic, Text: text, Record: record})
}

func (s *study) stage() string { return string(content.Stages) + "/" + s.Stage }

func (s *study) unfinished() {
	if stopped := s.Stopped(); len(stopped) > 0 {
		s.add(Games, "", fmt.Sprintf("%d of %d games had to be stopped, as with seed %d: %s", len(stopped), len(s.Runs), stopped[0].Seed, stopped[0].Limit))
	}
	if n := s.Summary.TimedOut; n > 0 && s.winnable() {
		s.add(Games, s.stage(), fmt.Sprintf("%d of %d games were neither won nor lost after %s s. They count as not won.", n, len(s.Runs), scene.Short(s.MaxSeconds)))
	}
}

func (s *study) winnable() bool {
	stage := &s.program.Stage
	return stage.Goal == sim.Survive || stage.Goal == sim.Clear && stage.RepeatFrom < 0
}

func (s *study) extremes() {
	hurt := slices.ContainsFunc(s.Summary.Waves, func(w sweep.Wave) bool { return w.LivesLost > 0 || w.Leaked > 0 })
	switch games := len(s.Runs); {
	case s.Summary.WinRate.Wins == games && !hurt:
		s.add(Games, s.stage(), fmt.Sprintf("%s wins all %d games, and nothing ever gets through.", Player(s.Result), games))
	case s.Summary.Lost == games && s.winnable():
		s.add(Games, s.stage(), fmt.Sprintf("%s loses all %d games.", Player(s.Result), games))
	}
}

// gold tells of a purse that outgrows the shop.
func (s *study) gold() {
	var left, spent float64
	rich := 0
	for _, run := range s.Runs {
		paid := spentIn(run.Towers)
		left, spent = left+float64(run.Gold), spent+paid
		if paid > 0 && float64(run.Gold) >= paid/2 {
			rich++
		}
	}
	if rich >= FewestGames && 2*rich > len(s.Runs) && left >= spent/2 {
		s.add(Gold, s.stage(), fmt.Sprintf("Games end with %s gold unspent, %s of all that the bot had.", scene.Short(float64(int64(left)/int64(len(s.Runs)))), sweep.Percent(left/(left+spent))))
	}
}
