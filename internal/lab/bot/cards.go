package bot

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// pickCard takes the card that makes the army strongest against what is coming.
func (b *Bot) pickCard(w *sim.World) {
	s := b.newShopper(w)
	var picks []purchase
	for _, o := range sim.Options(w) {
		if o.Do == sim.Pick {
			// The noise is about as large as a usual card's worth.
			picks = append(picks, purchase{actions: []sim.Action{o.Action}, value: s.cardWorth(o.Action) + times(b.jitter(b.noise), 0.3)})
		}
	}
	slices.SortStableFunc(picks, func(a, b purchase) int { return cmp.Compare(b.value, a.value) })
	b.do(b.chooseCard(w, picks))
	b.plan.made = false
}

// chooseCard returns the best of some picks, unless playing ahead shows a loss with it that another would halve.
func (b *Bot) chooseCard(w *sim.World, picks []purchase) sim.Action {
	chosen := picks[0]
	if b.canCheck() && len(picks) > 1 {
		f := b.future(w)
		least := f.after(chosen).loss
		for i := 1; i < min(len(picks), rehearsed) && least > 2; i++ {
			if loss := f.after(picks[i]).loss; loss < least/2 {
				chosen, least = picks[i], loss
			}
		}
	}
	return chosen.actions[0]
}

// A share is a type's part of the army's strength.
type share struct {
	kind
	worth float64
}

// sample returns the few types that stand for the army, the strongest first. Their levels are passed over, to keep the gauntlets few.
func (a *army) sample() (shares []share) {
	for _, u := range a.units {
		if i := slices.IndexFunc(shares, func(s share) bool { return s.TypeID == u.TypeID }); i >= 0 {
			shares[i].worth += max(u.worth, 0)
		} else {
			shares = append(shares, share{kind{TypeID: u.TypeID}, max(u.worth, 1e-9)})
		}
	}
	if len(shares) == 0 && a.chief >= 0 {
		return []share{{kind{TypeID: a.chief}, 1}}
	}
	slices.SortStableFunc(shares, func(x, y share) int { return cmp.Compare(y.worth, x.worth) })
	return shares[:min(len(shares), a.sampled)]
}

// cardWorth returns the share of strength that a card adds.
func (s *shopper) cardWorth(pick sim.Action) (worth float64) {
	// Gold pays only for as long as the game goes on.
	goldWorth, weights := times(min(wavesLeft(s.world)/float64(len(s.program.Stage.Waves)+1), 1), 1.3), 1e-300
	for _, f := range s.forecast.chiefFoes(s.sampled / 2) {
		for _, tower := range s.sample() {
			weight := times(f.weight, tower.worth)
			worth, weights = worth+times(weight, s.cardGain(f.yardstick, tower.kind, pick.Card, goldWorth)), weights+weight
		}
	}
	return worth/weights + times(s.discount(pick), goldWorth)
}

// waveGold is what a wave is taken to pay at least, since a gauntlet has only a few of its enemies.
const waveGold = 80

// cardGain measures what a card adds to one kind of tower against one type of enemy.
func (s *shopper) cardGain(y *yardstick, tower kind, card string, goldWorth float64) float64 {
	d := y.defence(tower)
	d.Toughened = y.trialOf(tower).Toughened
	// An enemy with more health is as bad as a tower that takes less off it, so both are set against the enemies without the card.
	all, before := y.Unopposed(d), y.Run(d)
	d.Cards = append(slices.Clip(d.Cards), card)
	after := y.Run(d)
	switch {
	case after.Stopped && !before.Stopped || after.Outcome == sim.Lost && before.Outcome != sim.Lost:
		return -decisive
	case after.Outcome == sim.Won && before.Outcome != sim.Won:
		return decisive
	}
	// What a card does to the enemies, or by itself, is not the one tower's doing, and doesn't grow with the army.
	own := all.Left - y.Unopposed(d).Left
	gain := (before.Left-after.Left-own)/max(all.Left-before.Left, all.Left/100, 1e-9) + own/max(all.Left, 1e-9)
	gain -= times(0.3, min(max(y.Unopposed(d).Stake-all.Stake, -1), 1))
	lives := float64(max(s.world.Lives, 1))
	gold := min((after.Gold-before.Gold)/max(before.Gold, waveGold), 1)
	return min(max(gain, -1), 3) + times(gold, goldWorth) + times(min(after.Lives-before.Lives, lives), 0.1)/lives
}

// discount returns the share by which an action lowers the game's prices.
func (s *shopper) discount(action sim.Action) float64 {
	prices := func(w *sim.World) (total float64) {
		for _, o := range sim.Options(w) {
			if o.Do == sim.Upgrade || o.Do == sim.Build && slices.ContainsFunc(s.units, func(u unit) bool { return u.TypeID == o.Result.Type }) {
				total += float64(o.Cost)
			}
		}
		return total
	}
	imagined := s.imagine(s.world.Snapshot(), 0)
	if imagined.Do(action) != nil {
		return 0
	}
	return (prices(s.world)+1)/(prices(imagined)+1) - 1
}
