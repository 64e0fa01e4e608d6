package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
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

// An analysis is a sweep, the stage as it was played, and what has been found so far.
type analysis struct {
	*sweep.Result
	program *sim.Program
	found   []Finding
}

// Findings returns the findings of a sweep. Most need the content that was swept, so with any other it says that instead.
func Findings(project *content.Project, result *sweep.Result) []Finding {
	a := &analysis{Result: result}
	if len(result.LeftOut) > 0 {
		a.add(Games, result.LeftOut[0], LeftOut(result.LeftOut))
	}
	var err error
	a.program, err = sim.Compile(project, result.Stage, nil)
	if err != nil {
		a.add(Games, "", "This project can't play the stage of these games, so nothing more is made of them.")
		return a.found
	}
	if refs := result.Outdated(project); len(refs) > 0 {
		a.add(Games, "", "These games were played with other content than the project has now, so nothing more is made of them. It differs in "+prose.Few(refs, 10)+".")
		return a.found
	}
	a.unfinished()
	if len(a.Runs) >= FewestGames {
		a.extremes()
		a.waves()
		a.culprit()
		a.towers()
		a.cards()
		a.unused()
		a.gold()
	}
	return a.found
}

func (a *analysis) add(topic Topic, record, text string) {
	a.found = append(a.found, Finding{Topic: topic, Text: text, Record: record})
}

func (a *analysis) stage() string { return string(content.Stages) + "/" + a.Stage }

func (a *analysis) unfinished() {
	if stopped := a.Stopped(); len(stopped) > 0 {
		a.add(Games, "", fmt.Sprintf("%d of %d games had to be stopped, as with seed %d: %s", len(stopped), len(a.Runs), stopped[0].Seed, stopped[0].Limit))
	}
	if n := a.Summary.TimedOut; n > 0 && a.winnable() {
		a.add(Games, a.stage(), fmt.Sprintf("%d of %d games were neither won nor lost after %s s. They count as not won.", n, len(a.Runs), prose.ShortNumber(a.MaxSeconds)))
	}
}

func (a *analysis) winnable() bool {
	stage := &a.program.Stage
	return stage.Goal == sim.Survive || stage.Goal == sim.Clear && stage.RepeatFrom < 0
}

func (a *analysis) extremes() {
	hurt := slices.ContainsFunc(a.Summary.Waves, func(w sweep.Wave) bool { return w.LivesLost > 0 || w.Leaked > 0 })
	switch games := len(a.Runs); {
	case a.Summary.WinRate.Wins == games && a.Summary.NoLives:
		a.add(Games, a.stage(), fmt.Sprintf("%s wins all %d games.", Player(a.Result), games))
	case a.Summary.WinRate.Wins == games && !hurt:
		a.add(Games, a.stage(), fmt.Sprintf("%s wins all %d games, and nothing ever gets through.", Player(a.Result), games))
	case a.Summary.Lost == games && a.winnable():
		a.add(Games, a.stage(), fmt.Sprintf("%s loses all %d games.", Player(a.Result), games))
	}
}

// gold reports games that end with much of their gold unspent.
func (a *analysis) gold() {
	var left, spent float64
	rich := 0
	for _, run := range a.Runs {
		paid := 0.0
		for _, t := range run.Towers {
			paid += float64(t.Spent - t.Refunded)
		}
		left, spent = left+float64(run.Gold), spent+paid
		if paid > 0 && float64(run.Gold) >= paid/2 {
			rich++
		}
	}
	if rich >= FewestGames && 2*rich > len(a.Runs) && left >= spent/2 {
		a.add(Gold, a.stage(), fmt.Sprintf("Games end with %s gold unspent, %s of all that the bot had.", prose.ShortNumber(float64(int64(left)/int64(len(a.Runs)))), sweep.Percent(left/(left+spent))))
	}
}

// fewestWaveGames is how many games a wave must have hurt in, or ended.
const fewestWaveGames = FewestGames / 2

func (a *analysis) waves() {
	// One wave of two has half of everything as a matter of course.
	count := max(len(a.program.Stage.Waves), len(a.Summary.Waves))
	if count < 3 {
		return
	}
	var lives int64
	for _, wave := range a.Summary.Waves {
		lives += wave.LivesLost
	}
	standsOut := max(0.4, 2/float64(count))
	for i, wave := range a.Summary.Waves {
		taken, ended := float64(wave.LivesLost)/float64(max(lives, 1)), float64(wave.Ended)/float64(max(a.Summary.Lost, 1))
		takes, ends := fmt.Sprintf("Wave %d takes %s of all lives lost", i+1, sweep.Percent(taken)), fmt.Sprintf("%d of the %d lost games end during", wave.Ended, a.Summary.Lost)
		hurt := xslices.Count(a.Runs, func(run sweep.Run) bool { return i < len(run.Waves) && run.Waves[i].LivesLost > 0 })
		switch deadly, last := taken >= standsOut && hurt >= fewestWaveGames, ended >= max(standsOut, 0.5) && wave.Ended >= fewestWaveGames; {
		case deadly && last:
			a.addWave(i, takes+", and "+ends+" it.")
		case deadly:
			a.addWave(i, takes+".")
		case last: // the enemies that end them may be an earlier wave's
			a.addWave(i, fmt.Sprintf("%s wave %d.", ends, i+1))
		}
	}
}

// culprit names the enemy that takes most of the lives, where the stage sends enough kinds for that to be news.
func (a *analysis) culprit() {
	kinds, lostTo, games := map[sim.TypeID]bool{}, map[string]int64{}, map[string]int{}
	for _, wave := range a.program.Stage.Waves {
		for _, group := range wave.Groups {
			kinds[group.Type] = true
		}
	}
	var lives int64
	for _, run := range a.Runs {
		for ref, lost := range run.LostTo {
			lostTo[ref], games[ref] = lostTo[ref]+lost, games[ref]+1
		}
		for _, wave := range run.Waves {
			lives += wave.LivesLost
		}
	}
	for ref, lost := range lostTo { // only one can have so large a share
		if share := float64(lost) / float64(lives); share >= 0.6 && len(kinds) >= 3 && games[ref] >= fewestWaveGames {
			a.add(Waves, ref, fmt.Sprintf("Leaks of %s take %s of all lives lost.", Name(a.program.Project, ref), sweep.Percent(share)))
		}
	}
}

func (a *analysis) addWave(index int, text string) {
	f := Finding{Topic: Waves, Text: text, Record: a.stage()}
	if index < len(a.program.Stage.Waves) { // later ones are repeats
		f.Pointer = "/waves/" + strconv.Itoa(index)
	}
	a.found = append(a.found, f)
}

// minZScore is how many standard errors apart two rates must be. Of thirty cards
// that make no difference, one would pass 2 in most sweeps, and 3 in few.
const minZScore = 3

// zScore returns by how many standard errors one rate is above another, or 0 if either has too few games.
func zScore(a, b sweep.Rate) float64 {
	if min(a.Games, b.Games) < FewestGames || a.Rate == b.Rate {
		return 0
	}
	pooled := float64(a.Wins+b.Wins) / float64(a.Games+b.Games)
	return (a.Rate - b.Rate) / math.Sqrt(pooled*(1-pooled)*(1/float64(a.Games)+1/float64(b.Games)))
}

// averageCardRate returns the win rate of the games with a card, over all cards but one, which may be "".
// Winners live to gain more cards, so it is this that a card must beat, and not the sweep's own rate.
func averageCardRate(summary *sweep.Summary, but string) sweep.Rate {
	wins, games := 0, 0
	for _, card := range summary.Cards {
		if card.ID != but && card.Without.Games > 0 {
			wins, games = wins+card.With.Wins, games+card.With.Games
		}
	}
	return sweep.RateOf(wins, games)
}

func (a *analysis) cards() {
	for _, card := range a.Summary.Cards {
		usual := averageCardRate(&a.Summary, card.ID)
		overRest, overUsual := zScore(card.With, card.Without), zScore(card.With, usual)
		often := ""
		switch {
		case math.Abs(card.With.Rate-usual.Rate) < 0.1:
			continue
		case overRest >= minZScore && overUsual >= minZScore:
			often = "more"
		case overRest <= -minZScore && overUsual <= -minZScore:
			often = "less"
		default:
			continue
		}
		ref := string(content.Cards) + "/" + card.ID
		a.add(Cards, ref, fmt.Sprintf("Games with %s are won %s often: %s of %d, against %s with other cards.",
			Name(a.program.Project, ref), often, sweep.Percent(card.With.Rate), card.With.Games, sweep.Percent(usual.Rate)))
	}
}
