package testrange

import (
	"fmt"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A Value is a number, unless the runs gave none: an enemy that never falls has no time to kill.
type Value struct {
	Number float64
	Known  bool
}

// A Measure is something that the range reports.
type Measure struct {
	Label, Unit, Help string
	// Favours is 1 if more of it is good for the player, -1 if less is, and else 0.
	Favours int
}

// The measures.
var (
	DamagePerSecond = &Measure{"Damage a second", "", "Over a minute, against enemies that are whole again as soon as they fall", 1}
	DamageInAll     = &Measure{"Damage in all", "", "All that it deals before it is used up", 1}
	ShotsToKill     = &Measure{"Shots to kill", "", "The hits that land on one enemy until it falls", -1}
	SecondsToKill   = &Measure{"Seconds to kill", "", "From the first hit on an enemy until it falls", -1}
	DamageForGold   = &Measure{"For 100 gold", "", "The damage that it deals or adds, for each 100 gold that it and its levels cost", 1}
	HealthLeft      = &Measure{"Health left", "%", "What an enemy of the scene has at its end, on average", -1}
	SecondsOnRoad   = &Measure{"Seconds alive", "", "How long an enemy of the scene is on the road", 0}
	GoldEarned      = &Measure{"Gold earned", "", "What the player gains in the scene", 1}
	XPEarned        = &Measure{"XP earned", "", "What the player gathers in the scene", 1}
)

// MostFigures is the most that a result has.
const MostFigures = 5

// A Figure is one measure of a record.
type Figure struct {
	*Measure
	Value
	// Without is its value with no such record, if the result Compares.
	Without Value
}

// Text writes a value of the measure.
func (m *Measure) Text(v Value) string {
	if !v.Known {
		return "–"
	}
	return scene.ShortNumber(v.Number) + m.Unit
}

// Change writes how a figure has changed from an earlier value, or "" if it
// shows no change. favour is above 0 if that is good for the player, and below if bad.
func (f Figure) Change(from Value) (text string, favour int) {
	switch by := f.Number - from.Number; {
	case f.Text(f.Value) == f.Text(from):
		return "", 0
	case !f.Known || !from.Known:
		return "was " + f.Text(from), 0
	case by > 0:
		return "+" + f.Text(Value{by, true}), f.Favours
	default:
		return "−" + f.Text(Value{-by, true}), -f.Favours
	}
}

// Figure returns a measure's figure, and whether the result has that.
func (r *Result) Figure(m *Measure) (Figure, bool) {
	if i := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Measure == m }); i >= 0 {
		return r.Figures[i], true
	}
	return Figure{Measure: m}, false
}

// values averages the runs of one side of a sample.
func (s *sample) values(side int) map[*Measure]Value {
	means := map[*Measure]mean{}
	merge := func(m *Measure, more mean) { means[m] = mean{means[m].sum + more.sum, means[m].count + more.count} }
	for _, t := range s.passes[side].runs {
		merge(ShotsToKill, t.shots)
		merge(SecondsToKill, t.seconds)
		merge(HealthLeft, mean{100 * t.health.sum, t.health.count})
		merge(SecondsOnRoad, t.lasted)
		merge(GoldEarned, mean{t.gold, 1})
		merge(XPEarned, mean{t.xp, 1})
	}
	// The scene's own kills count, unless some seed had none: then the steady runs' are used.
	if slices.ContainsFunc(s.passes[side].runs, func(t runStats) bool { return t.seconds.count == 0 }) {
		means[ShotsToKill], means[SecondsToKill] = mean{}, mean{}
		for _, t := range s.steady[side].runs {
			merge(ShotsToKill, t.shots)
			merge(SecondsToKill, t.seconds)
		}
	}
	for _, t := range s.steady[side].runs {
		if rate, known := t.rate(); known {
			merge(DamagePerSecond, mean{rate, 1})
		}
		merge(DamageInAll, mean{t.damage, 1})
	}
	values := map[*Measure]Value{}
	for measure, m := range means {
		values[measure] = m.value()
	}
	return values
}

func (s *sample) figures() []Figure {
	with, without := s.values(len(s.passes)-1), map[*Measure]Value{}
	if s.compares() {
		without = s.values(0)
	}
	damage, steady := DamagePerSecond, withSubject(s.steady)
	if steady.spent && s.role != Attacker && !s.compares() {
		damage = DamageInAll
	}
	measures := []*Measure{damage, ShotsToKill, SecondsToKill}
	forGold := func(damage, cost float64) Value { return mean{100 * damage, cost}.value() }
	switch {
	case steady.cost == 0 || !with[damage].Known || s.role == Defender && with[damage].Number == without[damage].Number:
	case s.role == Defender:
		with[DamageForGold], measures = forGold(with[damage].Number-without[damage].Number, steady.cost), append(measures, DamageForGold)
	case s.role == Card && s.steady[0].runs[0].cost != steady.cost:
		with[DamageForGold], without[DamageForGold] = forGold(with[damage].Number, steady.cost), forGold(without[damage].Number, s.steady[0].runs[0].cost)
		measures = append(measures, DamageForGold)
	}
	measures = append(measures, HealthLeft)
	// The other measures are shown only where they are informative.
	for _, m := range []*Measure{GoldEarned, XPEarned, SecondsOnRoad} {
		switch {
		case s.compares() && m.Text(with[m]) != m.Text(without[m]),
			s.role == Attacker && m == SecondsOnRoad,
			s.role == Defender && !s.compares() && steady.damage == 0 && with[m].Number != 0:
			measures = append(measures, m)
		}
	}
	return xslices.Map(measures[:min(len(measures), MostFigures)], func(m *Measure) Figure { return Figure{m, with[m], without[m]} })
}

func (s *sample) fought() bool { return withSubject(s.passes).damage+withSubject(s.steady).damage > 0 }

// leavesWhenAlone reports whether a defender vanished with no trap, contact or lifetime to explain it, as one may that needs an ally.
func (s *sample) leavesWhenAlone() bool {
	has := func(component string) bool { return form.HasComponent(s.subject, component) }
	return s.role == Defender && withSubject(s.passes).spent && !s.launched && !has("trap") && !has("contact") && !has("lifetime")
}

// showsEffect reports whether the subject is seen to do something, or an enemy to be hurt.
func (s *sample) showsEffect() bool {
	if !s.compares() {
		t := withSubject(s.passes)
		return s.fought() && !s.leavesWhenAlone() || s.role == Defender && !s.fought() && (t.gold != 0 || t.xp != 0 || s.maze)
	}
	return slices.ContainsFunc(s.figures(), func(f Figure) bool {
		return f.Without.Known && math.Abs(f.Number-f.Without.Number) > 1e-6 || f.Known != f.Without.Known && f.Measure != DamageForGold
	})
}

func (s *sample) result() *Result {
	r := &Result{Choice: s.cast, Figures: s.figures(), Verdict: s.verdict(), showsEffect: s.showsEffect()}
	for _, one := range s.passes {
		r.passes = append(r.passes, one.trial)
	}
	switch {
	case s.rangeApplies:
		r.Verdict += " The range applies the status."
	case !r.showsEffect && s.compares():
		r.Verdict += " " + s.subject.Name() + " makes no difference here."
	}
	return r
}

// verdict tells how the scene ends.
func (s *sample) verdict() string {
	t, name := withSubject(s.passes), s.enemy.Name()
	health := HealthLeft.Text(Value{100 * t.health.value().Number, true})
	var text string
	switch {
	case t.leaked > 0 && s.cast.Count > 1:
		text = fmt.Sprintf("Of %d, %d got through.", s.cast.Count, t.leaked)
	case t.leaked > 0 && t.damage == 0:
		text = name + " got through unhurt."
	case t.leaked > 0:
		text = fmt.Sprintf("%s got through, with %s of its health.", name, health)
	case t.stayed > 0 && s.cast.Count > 1:
		text = fmt.Sprintf("Of %d, %d lasted to the end.", s.cast.Count, t.stayed)
	case t.stayed > 0:
		text = fmt.Sprintf("%s lasted to the end, with %s of its health.", name, health)
	case s.cast.Count > 1:
		text = fmt.Sprintf("All %d were killed.", s.cast.Count)
	default:
		text = name + " was killed."
	}
	if t.spawnedLeaks > 0 {
		text += fmt.Sprintf(" Of those that it brought, %d got through.", t.spawnedLeaks)
	}
	return text
}
