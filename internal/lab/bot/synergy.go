package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A synergy is what one kind was seen to do for another beside it.
type synergy struct {
	// gain is the share that it adds to the other's harm.
	gain float64
	// lifts is how far away it changes the other's numbers. At 0 it works on the enemies instead.
	lifts float64
}

// slightSynergy is what two towers gain or lose by mere chance, as when both fire at one who is already doomed.
const slightSynergy = 0.12

// synergyOf measures what a kind does for a type, once in a game, and against the chief of the enemies then to come.
// The type's levels are passed over, to keep the gauntlets few.
func (b *Bot) synergyOf(helper kind, helped sim.TypeID) synergy {
	partner := kind{TypeID: helped}
	return cached(b.synergies, [2]kind{helper, partner}, func() (s synergy) {
		var usual, gained float64
		for _, f := range b.forecast.chiefFoes(3) {
			compare := func(kinds ...kind) measure.Trial {
				d := f.defence(kinds...)
				d.Toughened = max(f.trialOf(helper).Toughened, f.trialOf(partner).Toughened)
				return f.Compare(d)
			}
			pair, alone := compare(helper, partner), compare(partner)
			more := pair.Harm - compare(helper).Harm - alone.Harm
			// To hold the gauntlet's few enemies up gives the partner far more time than it would in a wave's long stream.
			if longer := max(pair.Seconds/max(alone.Seconds, 1)-1, 0); more > 0 {
				byTime := min(more, times(alone.Harm, longer))
				more = (more-byTime)/(1+longer) + min(byTime, times(alone.Harm, 0.4))
			}
			usual, gained = usual+times(f.weight, alone.Harm), gained+times(f.weight, more)
			if pair.Changed && s.lifts == 0 {
				s.lifts = f.liftOf(helper, partner)
			}
		}
		if usual <= 0 || math.Abs(gained/usual) < slightSynergy || gained < 0 && s.lifts == 0 {
			return synergy{}
		}
		s.gain = min(gained/usual, 3)
		return s
	})
}

// crowdingOf measures the share that a second of a type loses beside the first, as when both poison one enemy.
func (b *Bot) crowdingOf(t sim.TypeID) float64 {
	return cached(b.crowding, t, func() (lost float64) {
		one := kind{TypeID: t}
		for _, f := range b.forecast.chiefFoes(1) {
			d := f.defence(one)
			d.Toughened = f.trialOf(one).Toughened + 1
			alone := f.Compare(d).Harm
			if d.Towers = append(d.Towers, one.setting()); alone > 0 {
				lost = min(2-f.Compare(d).Harm/alone, 1)
			}
		}
		if lost < slightSynergy {
			return 0
		}
		return lost
	})
}

// chiefFoes returns those that matter most, up to a number of them.
func (s *forecast) chiefFoes(most int) []foe {
	foes := slices.SortedStableFunc(slices.Values(s.foes), func(a, b foe) int { return cmp.Compare(b.weight, a.weight) })
	return foes[:min(len(foes), most)]
}

// liftDistances are those of the tiles around one.
var liftDistances = []float64{1, 1.42, 2, 2.24, 2.83, 3.61, 5}

// liftOf finds how far away a kind changes another's numbers. It is 0 if they change without it too.
func (y *yardstick) liftOf(helper, partner kind) float64 {
	if y.trialOf(partner).Changed {
		return 0
	}
	d := y.defence(helper, partner)
	for i, apart := range liftDistances[1:] {
		if d.Apart = apart; !y.Run(d).Changed {
			return liftDistances[i]
		}
	}
	return math.Inf(1)
}

// chooseChief picks, once, the type that does most harm for its price with a weapon of its own, of those on the field or else for sale.
func (b *Bot) chooseChief(w *sim.World) {
	most := 0.0
	for _, types := range [][]sim.TypeID{xslices.Map(w.Program.Stage.Placed, func(p sim.Placed) sim.TypeID { return p.Type }), w.Shop} {
		if b.chief >= 0 {
			return
		}
		for _, t := range types {
			if row := w.ShopRow(t); row.Side() == sim.Player && row.Reach() > 0 {
				if c := b.capabilityOf(kind{TypeID: t}); !c.spent && c.power/float64(row.Cost()+1) > most {
					b.chief, most = t, c.power/float64(row.Cost()+1)
				}
			}
		}
	}
}
