package bot

import (
	"math"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// pickCard takes the card that makes the army strongest against what is coming.
func (b *Bot) pickCard(w *sim.World) {
	b.updateForecast(w)
	now, best, most := b.assessArmy(w, w.Rows), w.Offer[0], math.Inf(-1)
	for _, id := range w.Offer {
		// The noise is about as large as a usual card's worth.
		if worth := now.cardWorth(w, id) + times(b.jitter(b.noise), 0.3); worth > most {
			best, most = id, worth
		}
	}
	b.do(sim.Action{Do: sim.Pick, Card: w.Program.Cards[best].ID})
	b.plan.made = false
}

// cardWorth returns the share of strength that a card adds.
func (a *army) cardWorth(w *sim.World, id sim.CardID) (worth float64) {
	card := &w.Program.Cards[id]
	rows, player := w.Rows.WithCard(id)
	with := a.newEvaluator(rows)
	for _, victim := range with.victims {
		if victim.Health == nil { // nothing could be killed any more
			return -1
		}
	}
	for _, u := range a.units {
		if before := a.strength(u.capability); before > 0 {
			// Against the same foes, since what it does to them counts below.
			after := a.strength(a.evaluate(rows.In(u.setting), 0))
			worth += times(u.worth, after/before-1)
		}
	}
	for f, before := range a.victims {
		gain := toughness(before)/toughness(with.victims[f]) - 1
		if after := with.victims[f]; before.Leak != nil && after.Leak != nil && after.Get(after.Leak.Lives) > before.Get(before.Leak.Lives) {
			gain -= 0.15
		}
		worth += times(a.forecast.foes[f].weight, gain)
	}
	// Gold and XP pay only for as long as the game goes on.
	left := max(1-float64(w.LatestWave())/float64(len(w.Program.Stage.Waves)+1), 0.1)
	economy := player.GoldGain - w.Player.GoldGain + times(player.XPGain-w.Player.XPGain+w.Player.UpgradeCost-player.UpgradeCost, 0.4)
	worth += times(economy, times(left, 0.8))
	if card.HasRules() || card.Record.Value().Get("components").Exists() { // its numbers don't tell all, and a rare card is meant to be good
		worth += times(0.03, float64(card.Rarity+1))
	}
	return worth
}
