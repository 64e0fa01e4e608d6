package sim

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// Most live numbers are a weapon's damage, which the game reads only as the weapon fires. An entity with no other live
// number is worked out just before that, and else only now and then, for whoever looks at it.

// idlePeriod is the ticks from one such look to the next.
const idlePeriod = TicksPerSecond / 2

var readOnFiring = map[Name]bool{nameOf("weapon.damage"): true, nameOf("weapon.critChance"): true, nameOf("weapon.critMultiplier"): true}

// followsOnFiring reports whether a row's live numbers can wait for its weapons.
func followsOnFiring(w *World, row *Row) bool {
	return row.reads&live != 0 && !row.eager && !w.Program.readsFiringNumbers
}

// beforeFiring is also for a row that follows on every tick, since its streak has only just changed.
func beforeFiring(w *World, id ecs.ID) {
	if row := w.Row(id); row.reads&anything != 0 || followsOnFiring(w, row) {
		followGame(w, id)
	}
}

// readsFiringNumbers reports whether any text in a value may be a formula, or a stored measure, that reads one of readOnFiring.
func readsFiringNumbers(v content.Value) bool {
	text := v.Text()
	found := strings.Contains(text, "weapon") && (strings.Contains(text, "damage") || strings.Contains(text, "crit")) && (text[0] == '=' || text[0] == 'w')
	for _, member := range v.Members() {
		found = found || readsFiringNumbers(member)
	}
	for _, item := range v.Items() {
		found = found || readsFiringNumbers(item)
	}
	return found
}
