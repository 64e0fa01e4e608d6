package measure

import (
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
)

// A Value is a number, unless the fights gave none: an enemy that never falls has no time to kill.
type Value struct {
	Number float64
	Known  bool
	// Remark qualifies the number, or says why there is none. It may be empty.
	Remark string
}

// The remarks. Never, GetsBy and endless stand in place of a number.
const (
	endless = "endless"
	Never   = "never"
	GetsBy  = "gets by"
	over    = "over"
	rising  = "and rising"
	inAll   = "in all"
	// ifItSurvives is for an enemy that the scene sees killed.
	ifItSurvives = "if it survives"
)

func known(number float64) Value {
	return Value{Number: number, Known: !math.IsInf(number, 0) && !math.IsNaN(number)}
}

func (v Value) times(factor float64) Value {
	v.Number *= factor
	return v
}

// Rank orders values by their number, and has those that stand for no end last.
func (v Value) Rank() float64 {
	switch v.Remark {
	case over:
		return v.Number + 1
	case GetsBy:
		return math.MaxFloat64 / 2
	case Never, endless:
		return math.MaxFloat64
	}
	return v.Number
}

// A Measure is something that is reported of records. It has the same label wherever it is shown.
type Measure struct {
	// Key is its name in JSON.
	Key, Label, Unit, Help string
	// Favours is 1 if more of it is good for the player, -1 if less is, and else 0.
	Favours int
}

// The measures.
var (
	DamagePerSecond = &Measure{"damagePerSecond", "Damage a second", "", "What it deals in a long fight, with all that it applies and brings. A foe that falls is whole again at once, and keeps its statuses, so stacks build up. Overkill counts", 1}
	DamageInAll     = &Measure{"damageInAll", "Damage in all", "", "All that it deals before it is used up", 1}
	DamageAdded     = &Measure{"damageAdded", "Damage added", "", "How much more damage a second its ally deals beside it", 1}
	DamageTaken     = &Measure{"damageTaken", "Damage taken a second", "", "What the tower deals to it in a long fight", 1}
	DamageForGold   = &Measure{"damageForGold", "Damage for 100 gold", "", "The damage a second that it deals or adds, for each 100 gold that it and its levels cost", 1}
	HitsToKill      = &Measure{"hitsToKill", "Hits to kill", "", "The hits on a fresh enemy until it falls, dodged and blocked ones too, while statuses and rules do their part. With luck, the middle count of 15", -1}
	SecondsToKill   = &Measure{"secondsToKill", "Seconds to kill", "", "From the first hit on a fresh enemy until it falls", -1}
	KillsPerMinute  = &Measure{"killsPerMinute", "Kills a minute", "", "In a long fight, in which a fresh enemy, with no statuses, follows each that falls", 1}
	Slowing         = &Measure{"slowingSeconds", "Slowing in all", " s", "How much longer an enemy that survives takes to walk by, for all the times that it is slowed, stunned, held, pushed or led round", 1}
	Healing         = &Measure{"healingPerSecond", "Healing a second", "", "The health that it gives back to itself and to an ally of 100 health beside it, while both are badly hurt. For a crowd, it is that of all together", 1}
	HealingInAll    = &Measure{"healingInAll", "Healing in all", "", "All the health that it gives back before it stops, or is destroyed", 1}
	ExtraGold       = &Measure{"extraGoldPerMinute", "Extra gold a minute", "", "What the player gains in a long fight, beyond what the enemies pay by their own bounties and rules. It is below 0 if it destroys them, since they then pay none", 1}
	GoldEarned      = &Measure{"goldEarned", "Gold earned", "", "What the player gains in the scene, which is one wave", 1}
	LivesGained     = &Measure{"livesGained", "Lives gained", "", "The lives that the player gains in the scene", 1}
	XPEarned        = &Measure{"xpEarned", "XP earned", "", "What the player gathers in the scene", 1}
	HealthLeft      = &Measure{"healthLeft", "Enemy health left", "%", "What an enemy of the scene has at its end, on average", -1}
	SecondsAlive    = &Measure{"secondsAlive", "Seconds alive", "", "How long an enemy of the scene is on the road", 0}
	HealthInAll     = &Measure{"healthInAll", "Health in all", "", "All that must be taken off to be rid of it, a tenth of its health at a time: health, shields, further lives, and what it leaves behind", -1}
	HealthForGold   = &Measure{"healthForGold", "Health for 1 gold", "", "Its health in all, for each gold that it and what it leaves behind pay", -1}
)

// measuresOf holds what each role has, the most telling first.
var measuresOf = map[Role][]*Measure{
	Defender: {DamagePerSecond, DamageInAll, DamageAdded, Slowing, Healing, HealingInAll, ExtraGold, LivesGained, KillsPerMinute, HitsToKill, DamageForGold, GoldEarned, SecondsToKill, HealthLeft, XPEarned, SecondsAlive},
	Attacker: {HitsToKill, SecondsToKill, DamagePerSecond, Healing, HealingInAll, HealthInAll, DamageTaken, HealthLeft, SecondsAlive, GoldEarned, HealthForGold},
	Status:   changeMeasures,
	Card:     changeMeasures,
}

var changeMeasures = []*Measure{DamagePerSecond, Slowing, Healing, HealingInAll, ExtraGold, LivesGained, HitsToKill, KillsPerMinute, GoldEarned, XPEarned, DamageForGold, SecondsToKill, HealthLeft, SecondsAlive}

// A Figure is one measure of a record.
type Figure struct {
	*Measure
	Value
	// Without is its value with no such record, if it is Compared.
	Without  Value
	Compared bool
}

// Text writes a value of the measure.
func (m *Measure) Text(v Value) string {
	switch number := prose.ShortNumber(v.Number) + m.Unit; {
	case !v.Known && (v.Remark == "" || v.Remark == over):
		return "–"
	case !v.Known:
		return v.Remark
	case v.Remark == over:
		return over + " " + number
	default:
		return strings.TrimSpace(number + " " + v.Remark)
	}
}

// Phrase writes a value with its label, as in "41 damage a second".
func (m *Measure) Phrase(v Value) string {
	number := m.Text(Value{Number: v.Number, Known: v.Known})
	if v.Remark == over || v.Remark == endless {
		return m.Text(v) + " " + strings.ToLower(m.Label)
	}
	label := strings.ToLower(m.Label)
	if m == HealthInAll { // one great hit may leave no time to heal, or to bring others
		label += " if worn down slowly"
	}
	if things, rest, _ := strings.Cut(label, " "); number == "1" {
		label = describe.UnitOf(1, things) + " " + rest
	}
	return strings.TrimSuffix(number+" "+label+" "+v.Remark, " ")
}

// Change writes how a figure has changed from an earlier value, or "" if it
// shows no change. favour is above 0 if that is good for the player, and below if bad.
func (f Figure) Change(from Value) (text string, favour int) {
	switch by := f.Number - from.Number; {
	case f.Text(f.Value) == f.Text(from):
		return "", 0
	case !f.Known || !from.Known || f.Remark != from.Remark:
		return "(was " + f.Text(from) + ")", 0
	case by > 0:
		return "+" + f.Text(known(by)), f.Favours
	default:
		return "−" + f.Text(known(-by)), -f.Favours
	}
}

// differs reports whether the subject changes a compared figure by enough to be seen. Two counts that were given up say nothing.
func (f Figure) differs() bool {
	return f.Compared && f.Text(f.Value) != f.Text(f.Without) && (f.Remark != over || f.Without.Remark != over)
}

// Figure returns a measure's figure, which is not Known if the record's role lacks it.
func (r *Result) Figure(m *Measure) Figure {
	if i := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Measure == m }); i >= 0 {
		return r.Figures[i]
	}
	return Figure{Measure: m}
}

func (a *arrangement) figure(m *Measure) Figure {
	f := Figure{Measure: m, Value: a.value(m, true)}
	// A defender's own figures have no value without it.
	own := m == Slowing || a.role == Defender && slices.Contains([]*Measure{DamagePerSecond, DamageInAll, DamageAdded, DamageForGold}, m)
	if f.Compared = a.compares() && !own; f.Compared {
		f.Without = a.value(m, false)
	}
	return f
}

// damage is the subject's own if it is an entity, and else all that the player's side deals.
func (a *arrangement) damage(with bool) rate {
	switch a.role {
	case Defender:
		return a.steady(with, true)[ownDamage]
	case Attacker:
		return a.long(assault, with, true)[ownDamage]
	default:
		return a.steady(with, true)[allDamage]
	}
}

// healed has an enemy left in peace, so that it doesn't matter whom the tower happens to aim at, unless it heals only in a fight.
func (a *arrangement) healed(with bool) rate {
	if a.role == Attacker {
		if inPeace := a.long(ward, false, true)[healing]; inPeace.total > 0 {
			return inPeace
		}
	}
	return a.long(ward, with, true)[healing]
}

// added is the damage a second that others deal for the subject's being there.
func (a *arrangement) added() Value {
	if !a.compares() {
		return Value{}
	}
	with, without := a.steady(true, true), a.steady(false, true)
	more := with[allDamage].perSecond().Number - with[ownDamage].perSecond().Number - without[allDamage].perSecond().Number
	if math.Abs(more) <= with[allDamage].Number/100 { // that is as near as the rates settle
		more = 0
	}
	return known(more)
}

func (a *arrangement) damageForGold(with bool) Value {
	damage := a.damage(with)
	if damage.ended {
		damage.Value = Value{damage.total, true, inAll}
	} else if a.role == Defender {
		damage.Number += a.added().Number
	}
	if cost := a.pass(with).cost; cost > 0 {
		return damage.times(100 / cost)
	}
	return Value{}
}

// readers holds how each measure is taken from the fights.
var readers = map[*Measure]func(a *arrangement, with bool) Value{
	DamagePerSecond: func(a *arrangement, with bool) Value { return a.damage(with).Value },
	DamageInAll:     func(a *arrangement, with bool) Value { return a.damage(with).inAll() },
	DamageAdded:     func(a *arrangement, _ bool) Value { return a.added() },
	DamageTaken:     func(a *arrangement, with bool) Value { return a.steady(with, true)[allDamage].perSecond() },
	DamageForGold:   (*arrangement).damageForGold,
	HitsToKill:      func(a *arrangement, with bool) Value { return a.duel(with).hits },
	SecondsToKill:   func(a *arrangement, with bool) Value { return a.duel(with).seconds },
	KillsPerMinute:  func(a *arrangement, with bool) Value { return a.steady(with, false)[kills].perMinute() },
	Slowing:         func(a *arrangement, _ bool) Value { return a.slowing() },
	Healing:         func(a *arrangement, with bool) Value { return a.healed(with).lasting() },
	HealingInAll:    func(a *arrangement, with bool) Value { return a.healed(with).inAll() },
	ExtraGold:       func(a *arrangement, with bool) Value { return a.steady(with, false)[extraGold].perMinute() },
	GoldEarned:      func(a *arrangement, with bool) Value { return a.pass(with).gold.value() },
	LivesGained:     func(a *arrangement, with bool) Value { return a.pass(with).lives.value() },
	XPEarned:        func(a *arrangement, with bool) Value { return a.pass(with).xp.value() },
	HealthLeft:      func(a *arrangement, with bool) Value { return a.pass(with).health.value() },
	SecondsAlive:    func(a *arrangement, with bool) Value { return a.pass(with).lasted.value() },
	HealthInAll:     (*arrangement).healthInAll,
	HealthForGold:   func(a *arrangement, _ bool) Value { return known(a.worth().Health / a.worth().Gold) },
}

func (a *arrangement) value(m *Measure, with bool) Value {
	if a.err != nil {
		return Value{}
	}
	v := readers[m](a, with)
	if !v.Known {
		v.Number = 0
	}
	return v
}
