package inspector

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

// facts sums up how a record plays, and says what it still needs to play a part.
func facts(project *content.Project, r *content.Record) string {
	if row := sim.RowOf(project, r); row != nil {
		return strings.TrimSpace(scene.Facts(row) + "\n" + entityHint(r, row))
	}
	unused := func() bool { return !r.Trait() && len(project.UsedBy(r)) == 0 }
	switch limit := form.Root(project, r).Child("maxPicks"); {
	case r.Kind() == content.Statuses && unused():
		return "Nothing applies it yet. Add it under a weapon's Applies, to an aura, or in a rule."
	case r.Kind() != content.Cards || !unused():
		return ""
	case limit.Value.Exists() && limit.Number() == 0:
		return "It is never offered, and nothing holds it yet. Add it under a stage's Cards to put it to work."
	case !slices.ContainsFunc(project.Records(), dropsXP):
		return "Cards are offered when the player levels up, but nothing drops XP yet. Give an enemy's Bounty some, or add the card under a stage's Cards."
	default:
		return "It can be offered when the player levels up."
	}
}

func dropsXP(r *content.Record) bool {
	for _, component := range r.Value().Get("components").Members() {
		if xp, _ := component.Get("xp").Number(); xp > 0 {
			return true
		}
	}
	return false
}

func entityHint(r *content.Record, row *sim.Row) string {
	acts := len(row.Weapons)+len(row.Traps)+len(row.Auras) > 0 || row.Contact != nil || row.Blocker != nil || row.Pickup != nil ||
		row.Collector != nil || r.Value().Get("components", "rules").Len() > 0
	switch {
	case r.Kind() == content.Enemies && row.Walker == nil:
		return "It stands still. Add a Walker to make it move."
	case r.Kind() == content.Towers && !acts:
		return "It hurts nothing. Add a Weapon, an Aura or Rules to put it to work."
	case r.Kind() == content.Objects && !acts:
		return "It hurts nothing. Add a Trap, a Contact or Rules to put it to work."
	default:
		return ""
	}
}
