package report

import (
	"fmt"
	"math"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// sure is how many standard errors apart two rates must be. Of thirty cards
// that make no difference, one would pass 2 in most sweeps, and 3 in few.
const sure = 3

// gap returns by how many standard errors one rate is above another, or 0 if either has too few games.
func gap(a, b sweep.Rate) float64 {
	if min(a.Games, b.Games) < FewestGames || a.Rate == b.Rate {
		return 0
	}
	pooled := float64(a.Wins+b.Wins) / float64(a.Games+b.Games)
	return (a.Rate - b.Rate) / math.Sqrt(pooled*(1-pooled)*(1/float64(a.Games)+1/float64(b.Games)))
}

// Usual returns the win rate of the games with a card, over all cards but one, which may be "".
// Winners live to gain more cards, so it is this that a card must beat, and not the sweep's own rate.
func Usual(summary *sweep.Summary, but string) sweep.Rate {
	wins, games := 0, 0
	for _, card := range summary.Cards {
		if card.ID != but && card.Without.Games > 0 {
			wins, games = wins+card.With.Wins, games+card.With.Games
		}
	}
	return sweep.RateOf(wins, games)
}

func (s *study) cards() {
	for _, card := range s.Summary.Cards {
		usual := Usual(&s.Summary, card.ID)
		overRest, overUsual := gap(card.With, card.Without), gap(card.With, usual)
		often := ""
		switch {
		case math.Abs(card.With.Rate-usual.Rate) < 0.1:
			continue
		case overRest >= sure && overUsual >= sure:
			often = "more"
		case overRest <= -sure && overUsual <= -sure:
			often = "less"
		default:
			continue
		}
		ref := string(content.Cards) + "/" + card.ID
		s.add(Cards, ref, fmt.Sprintf("Games with %s are won %s often: %s of %d, against %s with other cards.",
			Name(s.program.Project, ref), often, sweep.Percent(card.With.Rate), card.With.Games, sweep.Percent(usual.Rate)))
	}
}
