package sweep

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// A Rate is a share of games won, with its 95% Wilson interval. Of no games, it is 0, and anywhere from 0 to 1.
type Rate struct {
	Games int     `json:"games"`
	Wins  int     `json:"wins"`
	Rate  float64 `json:"rate"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// RateOf returns the rate of some wins.
func RateOf(wins, games int) Rate {
	if games == 0 {
		return Rate{High: 1}
	}
	const z = 1.959964
	n := float64(games)
	p := float64(wins) / n
	centre, spread := p+z*z/(2*n), float64(z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)))
	return Rate{games, wins, p, Round4(max((centre-spread)/(1+z*z/n), 0)), Round4(min((centre+spread)/(1+z*z/n), 1))}
}

// String gives the rate as in "13 of 20 games: 65% (43% to 82%)".
func (r Rate) String() string {
	return fmt.Sprintf("%d of %d games: %s (%s to %s)", r.Wins, r.Games, Percent(r.Rate), Percent(r.Low), Percent(r.High))
}

// Percent writes a share in whole percents, but never as all or nothing unless it is.
func Percent(share float64) string {
	if whole := math.Round(share * 100); share == 0 || share == 1 || whole != 0 && whole != 100 {
		return fmt.Sprintf("%.0f%%", whole)
	}
	return fmt.Sprintf("%.4g%%", share*100)
}

// A Summary sums some runs up. Its means are by game, unless they say otherwise.
type Summary struct {
	WinRate Rate `json:"winRate"`
	// These count the games that were not won.
	Lost     int `json:"lost"`
	TimedOut int `json:"timedOut"`
	Stopped  int `json:"stopped"`
	// Lives is the mean of those left, and Seconds of the games' lengths.
	Lives   float64 `json:"lives"`
	Seconds float64 `json:"seconds"`
	// NoLives says that lives had a part in no game.
	NoLives bool `json:"noLives,omitempty"`

	Waves []Wave `json:"waves"`
	// Gold has a sample every GoldEvery seconds.
	Gold []Gold `json:"gold"`
	// Towers holds those of any run, by ref. What was never bought and did nothing is missing.
	Towers []Tower `json:"towers"`
	// Cards holds those that were ever gained, by id.
	Cards []Card `json:"cards"`
	// Deaths holds the sums over all games.
	Deaths []Deaths `json:"deaths"`
}

// A Wave is what one wave did.
type Wave struct {
	// Reached counts the games in which it began, and Ended those that were lost while it was the latest.
	Reached int `json:"reached"`
	Ended   int `json:"ended"`
	// Leaked and LivesLost are sums over all games.
	Leaked    int64 `json:"leaked"`
	LivesLost int64 `json:"livesLost"`
}

// Gold is the gold in hand at one time, over the games that had lasted that long.
type Gold struct {
	Seconds float64 `json:"seconds"`
	Games   int     `json:"games"`
	Mean    float64 `json:"mean"`
	// Low and High leave out the poorest and the richest tenth.
	Low  int64 `json:"low"`
	High int64 `json:"high"`
}

// A Tower holds the sums of one record over all games.
type Tower struct {
	TowerRun
	// WinRate is over the games in which it was bought, or dealt damage.
	WinRate Rate `json:"winRate"`
}

// A Card compares the games in which one was gained with the rest. A long game
// gains more cards, so nearly every card looks good: compare them with each other.
type Card struct {
	ID      string `json:"id"`
	With    Rate   `json:"with"`
	Without Rate   `json:"without"`
}

// Summarise sums runs up, in their order.
func Summarise(runs []Run) Summary {
	s := Summary{Waves: []Wave{}, Gold: summariseGold(runs), Towers: []Tower{}, Cards: []Card{}}
	outcomes, towers, cards, deaths := map[Outcome]int{}, map[string]Tower{}, map[string]Rate{}, map[[2]int]int64{}
	for _, r := range runs {
		outcomes[r.Outcome]++
		s.Lives, s.Seconds = s.Lives+float64(r.Lives), s.Seconds+r.Seconds()
		s.addWaves(&r)
		for _, t := range r.Towers {
			sum := towers[t.Ref]
			towers[t.Ref] = Tower{sum.plus(t), sum.WinRate.plus(&r)}
		}
		for id := range r.Cards {
			cards[id] = cards[id].plus(&r)
		}
		for _, d := range r.Deaths {
			deaths[[2]int{d.Y, d.X}] += d.Count
		}
	}
	s.WinRate, s.Lost, s.TimedOut, s.Stopped = RateOf(outcomes[Won], len(runs)), outcomes[Lost], outcomes[Timeout], outcomes[Stopped]
	s.NoLives = len(runs) > 0 && !slices.ContainsFunc(runs, func(r Run) bool { return !r.NoLives })
	games := float64(max(len(runs), 1))
	s.Lives, s.Seconds, s.Deaths = Round4(s.Lives/games), Round4(s.Seconds/games), listDeaths(deaths)
	for _, ref := range slices.Sorted(maps.Keys(towers)) {
		s.Towers = append(s.Towers, towers[ref])
	}
	for _, id := range slices.Sorted(maps.Keys(cards)) {
		s.Cards = append(s.Cards, Card{id, cards[id], RateOf(s.WinRate.Wins-cards[id].Wins, len(runs)-cards[id].Games)})
	}
	return s
}

func (r Rate) plus(run *Run) Rate {
	if run.Outcome == Won {
		r.Wins++
	}
	return RateOf(r.Wins, r.Games+1)
}

func (s *Summary) addWaves(r *Run) {
	for i, wave := range r.Waves {
		if i == len(s.Waves) {
			s.Waves = append(s.Waves, Wave{})
		}
		sum := &s.Waves[i]
		sum.Reached, sum.Leaked, sum.LivesLost = sum.Reached+1, sum.Leaked+wave.Leaked, sum.LivesLost+wave.LivesLost
		if r.Outcome == Lost && i == len(r.Waves)-1 {
			sum.Ended++
		}
	}
}

func summariseGold(runs []Run) []Gold {
	samples := []Gold{}
	for i := 0; ; i++ {
		var held []int64
		total := 0.0
		for _, r := range runs {
			if i < len(r.GoldOverTime) {
				held, total = append(held, r.GoldOverTime[i]), total+float64(r.GoldOverTime[i])
			}
		}
		n := len(held)
		if n == 0 {
			return samples
		}
		slices.Sort(held)
		samples = append(samples, Gold{float64(i * GoldEvery), n, Round4(total / float64(n)), held[n/10], held[n-1-n/10]})
	}
}
