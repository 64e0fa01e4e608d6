// Package report turns a sweep into findings and charts, for the Balance tab and for one HTML file.
//
// [Of] makes a [Report]. [Findings] are sentences about what stands out, charts.go
// has the charts, and html.go writes the page.
package report

import (
	"cmp"
	"fmt"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// A Report is all that is shown of one sweep.
type Report struct {
	Result *sweep.Result
	// Game and Stage are their names.
	Game, Stage string
	Findings    []Finding

	WinRate, Waves, Gold, Towers, Cards, Deaths chart.Chart
}

// Of makes the report of a sweep, given the content that was swept.
func Of(project *content.Project, result *sweep.Result) *Report {
	sum := &result.Summary
	return &Report{
		Result: result, Game: project.Name(), Stage: stageName(project, result.Stage), Findings: Findings(project, result),
		WinRate: winRate(result), Waves: waves(sum), Gold: gold(sum), Towers: towers(project, sum), Cards: cards(project, sum), Deaths: deaths(project, result),
	}
}

func stageName(project *content.Project, id string) string {
	return Name(project, string(content.Stages)+"/"+id)
}

// NothingFound is what to say in place of the findings, if there are none.
func (r *Report) NothingFound() string {
	if len(r.Result.Runs) < FewestGames {
		return fmt.Sprintf("It takes %d games or more to tell a pattern from luck.", FewestGames)
	}
	return "Nothing stands out in these games."
}

// RunHeadings name the cells of RunCells.
var RunHeadings = [...]string{"Seed", "Outcome", "Last wave", "Lives", "Leaks", "Gold", "Time"}

var outcomes = map[sweep.Outcome]string{sweep.Won: "Won", sweep.Lost: "Lost", sweep.Timeout: "Out of time", sweep.Stopped: "Stopped"}

// RunCells gives one game as a row of a table.
func RunCells(run *sweep.Run) [len(RunHeadings)]string {
	return [...]string{fmt.Sprint(run.Seed), outcomes[run.Outcome], fmt.Sprint(len(run.Waves)), fmt.Sprint(run.Lives), fmt.Sprint(run.Leaked), prose.ShortNumber(float64(run.Gold)), prose.Clock(run.Seconds())}
}

// CompareRuns orders two games by one of their RunCells.
func CompareRuns(a, b *sweep.Run, cell int) int {
	return [len(RunHeadings)]int{
		cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Outcome, b.Outcome), cmp.Compare(len(a.Waves), len(b.Waves)),
		cmp.Compare(a.Lives, b.Lives), cmp.Compare(a.Leaked, b.Leaked), cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Ticks, b.Ticks),
	}[cell]
}

// LeftOut says that games were played without some broken records.
func LeftOut(refs []string) string {
	return "These games are not of the whole project. Left out for errors: " + prose.Few(refs, 10) + "."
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
