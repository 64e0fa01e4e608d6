package measure

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

func (a *arrangement) fought() bool {
	return a.steady(true, true)[allDamage].total > 0 || a.pass(true).harmed
}

// leavesWhenAlone reports whether a defender vanished with no trap, contact or lifetime to explain it, as one may that needs an ally.
func (a *arrangement) leavesWhenAlone() bool {
	has := func(component string) bool { return a.project.HasComponent(a.subject, component) }
	return a.role == Defender && !a.launched && !has("trap") && !has("contact") && !has("lifetime") &&
		a.damage(true).ended && a.pass(true).spent
}

// showsEffect reports whether the subject is seen to do something, or an enemy to be hurt. It plays no more fights than it takes to tell.
func (a *arrangement) showsEffect() bool {
	switch {
	case a.err != nil:
		return false
	case !a.compares() && a.fought():
		return !a.leavesWhenAlone()
	case a.role == Attacker:
		return false
	}
	return !a.compares() && (a.maze || a.pass(true).diverted) || slices.ContainsFunc(measuresOf[a.role], func(m *Measure) bool {
		f := a.figure(m)
		return f.differs() || !f.Compared && f.Number != 0 && m != HealthLeft && m != SecondsAlive
	})
}

// notable reports whether a figure says something of the record.
func (a *arrangement) notable(f Figure) bool {
	switch f.Measure {
	case DamagePerSecond:
		return a.role != Defender && a.role != Attacker || !a.damage(true).ended && (f.Number > 0 || a.role == Defender && !a.showsEffect())
	case HitsToKill, SecondsToKill:
		return a.fought() && (f.Known || f.Remark != "") || a.role == Attacker
	case HealthLeft, DamageTaken:
		return true
	case KillsPerMinute:
		return f.Number > 0 && !a.damage(true).ended || f.differs()
	case SecondsAlive:
		return a.role == Attacker || f.differs()
	case HealthForGold:
		return f.Known && a.cast.Hurt == 0
	case HealthInAll:
		row := a.rowOf(a.subject)
		return row.Health != nil && a.cast.Hurt == 0 && f.Text(f.Value) != f.Text(known(row.Get(row.Health.Max)))
	case XPEarned:
		return f.differs() || !a.compares() && !a.fought() && f.Number != 0
	default:
		return f.differs() || !f.Compared && f.Number != 0
	}
}

func (a *arrangement) result() *Result {
	r := &Result{Choice: a.cast, Opponent: a.opponent(), Figures: xslices.Map(measuresOf[a.role], a.figure), ShowsEffect: a.showsEffect()}
	if a.err != nil {
		return r
	}
	r.Notable, r.Verdict = slices.DeleteFunc(slices.Clone(r.Figures), func(f Figure) bool { return !a.notable(f) }), a.pass(true).verdict
	r.Passing = a.steadyScenario() == stream
	if a.compares() {
		r.Scenes = append(r.Scenes, &Fight{arrangement: a})
	}
	r.Scenes = append(r.Scenes, &Fight{arrangement: a, with: true})
	if a.pass(true).lucky {
		r.Verdict += " Luck has a part, so the figures are averages."
	}
	switch {
	case a.rangeApplies:
		r.Verdict += " The range applies the status again and again."
	case !r.ShowsEffect && a.compares():
		r.Verdict += " " + a.subject.Name() + " makes no difference here."
	}
	return r
}

// opponent words who else takes part.
func (a *arrangement) opponent() string {
	var parts []string
	if a.role != Attacker && a.cast.Count > 1 {
		parts = append(parts, "against a crowd of "+a.enemy.Name())
	} else if a.role != Attacker {
		parts = append(parts, "against one "+a.enemy.Name())
	}
	if tower := a.entity(a.cast.Tower); tower != nil && a.role == Attacker {
		parts = append(parts, "against "+tower.Name())
	} else if tower == a.subject {
		parts = append(parts, "with a second "+tower.Name())
	} else if tower != nil {
		parts = append(parts, "with "+tower.Name())
	}
	if a.cast.Hurt > 0 {
		parts = append(parts, "from "+prose.ShortNumber(100*(1-a.cast.Hurt))+"% enemy health")
	}
	return strings.Join(parts, ", ")
}

// headlines are the measures that sum a record up, if they are notable.
var headlines = []*Measure{DamagePerSecond, DamageInAll, DamageAdded, Slowing, Healing, HealingInAll, ExtraGold, LivesGained, KillsPerMinute, HealthInAll}

// Summary sums an entity up in a line, as in "42 damage a second · 30 kills a minute, against one Goblin". It may be empty.
func (r *Result) Summary() string {
	var phrases []string
	for _, f := range r.Notable {
		// The ally's kills are not its own.
		if slices.Contains(headlines, f.Measure) && f.Rank() != 0 && (!f.Compared || f.Without.Number == 0 && f.Measure != KillsPerMinute) {
			phrases = append(phrases, f.Phrase(f.Value))
		}
	}
	if r.Scenes[0].role == Attacker { // only its hits to kill are against the tower
		if len(phrases) > 0 && r.Choice.Count > 1 {
			phrases[0] = "in a crowd: " + phrases[0]
		}
		if hits := r.Figure(HitsToKill); hits.Known {
			phrases = append(phrases, hits.Phrase(hits.Value)+" "+r.Opponent)
		}
	} else if len(phrases) > 0 {
		phrases[len(phrases)-1] += ", " + r.Opponent
	}
	return strings.Join(phrases, " · ")
}
