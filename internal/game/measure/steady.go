package measure

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// checkpoints are the seconds at which a long fight looks whether its rates have settled.
var checkpoints = []int64{30, 60, 120, 240, 480}

// fewestCheckpoints leaves the first half minute for warming up, and two stretches to compare.
const fewestCheckpoints = 3

// A mark is a total, just after something was added to it.
type mark struct {
	tick  int64
	total float64
}

// rateSince is exact for anything that keeps time, even in bursts, since both marks are at like moments.
func (m mark) rateSince(earlier mark) float64 {
	if m.tick <= earlier.tick {
		return 0
	}
	return (m.total - earlier.total) * sim.TicksPerSecond / float64(m.tick-earlier.tick)
}

// A pace follows a total through a long fight.
type pace struct {
	total       float64
	begun       bool
	first, last mark
	// struck is 1 + the tick of the last amount that was no status's.
	struck int64
	// marks holds what last was at each checkpoint.
	marks []mark
	// strikes holds each tick that had an amount that was no status's.
	strikes []strike
}

// A strike is what one tick added, and the total after it.
type strike struct {
	mark
	amount float64
}

// add counts an amount, which is lasting if it is a tick of a status.
func (p *pace) add(tick int64, amount float64, lasting bool) {
	p.total += amount
	if !lasting {
		if p.struck != tick+1 {
			p.struck, p.strikes = tick+1, append(p.strikes, strike{})
		}
		p.strikes[len(p.strikes)-1].amount += amount
	}
	if p.struck == tick+1 {
		p.strikes[len(p.strikes)-1].mark = mark{tick, p.total}
	}
	// To end on a tick of poison would count a part of a cooldown as a whole one.
	if p.struck == 0 || tick < p.struck || tick > p.struck+10*sim.TicksPerSecond {
		p.last = mark{tick, p.total}
	}
	if !p.begun || tick == p.first.tick {
		p.begun, p.first = true, p.last
	}
}

// since returns the mark of a checkpoint, or the first if that is later.
func (p *pace) since(checkpoint int) mark {
	if p.marks[checkpoint].tick < p.first.tick || p.marks[checkpoint] == (mark{}) {
		return p.first
	}
	return p.marks[checkpoint]
}

// stretch returns the rate between two checkpoints: the last two, or with back above 0, earlier ones.
func (p *pace) stretch(back int) float64 {
	i := len(p.marks) - 1 - back
	if i < 1 {
		return p.marks[0].rateSince(p.first)
	}
	return p.marks[i].rateSince(p.since(i - 1))
}

// betweenPeaks returns the rate over whole cycles after a mark, if a few strikes stand out again and again, as finishing blows do.
// A stretch that cuts such a cycle has one of them too many or too few.
func (p *pace) betweenPeaks(from mark) (perSecond float64, found bool) {
	strikes := slices.DeleteFunc(slices.Clone(p.strikes), func(s strike) bool { return s.tick < from.tick })
	all, most := len(strikes), 0.0
	for _, s := range strikes {
		most = max(most, s.amount)
	}
	peaks := slices.DeleteFunc(strikes, func(s strike) bool { return s.amount < 0.95*most })
	if len(peaks) < 2 || 2*len(peaks) > all {
		return 0, false
	}
	first, last, middle := peaks[0].mark, peaks[len(peaks)-1].mark, (from.tick+p.last.tick)/2
	return last.rateSince(first), first.tick < middle && middle < last.tick
}

func (p *pace) paused() bool { return p.begun && p.stretch(0) == 0 }

func (p *pace) settled() bool {
	return !p.begun || p.stretch(0) != 0 && math.Abs(p.stretch(0)-p.stretch(1)) <= math.Abs(p.stretch(0))/100
}

// A rate is an amount a second.
type rate struct {
	Value
	// ended says that it came to a stop, after total in all. The value is then that while it lasted, and overall that of the whole fight.
	ended bool
	// erratic says that it differs widely from seed to seed, however long the fight.
	erratic bool
	// marked is as in its Game.
	marked         bool
	total, overall float64
}

func (p *pace) rate(seconds float64, lucky bool) rate {
	r, from := rate{Value: known(0), total: p.total, overall: p.total / seconds}, 0
	if p.settled() {
		from = max(len(p.marks)-3, 0)
	}
	inCycles, cycles := p.betweenPeaks(p.since(from))
	switch {
	case !p.begun:
	case p.stretch(0) == 0:
		r.ended, r.Value = true, Value{Number: p.last.rateSince(p.first), Known: p.last != p.first}
	case len(p.marks) > 3 && p.stretch(0) > 1.25*p.stretch(1) && p.stretch(1) > 1.25*p.stretch(2) && p.marks[1].tick > p.first.tick:
		r.Value = Value{p.marks[1].rateSince(p.first), true, rising}
	case cycles && !lucky:
		r.Number = inCycles
	case p.settled() && !lucky || len(p.marks) == 1:
		r.Number = p.stretch(0)
	default:
		r.Number = p.last.rateSince(p.since(0))
	}
	return r
}

func (r rate) keepsOn() bool { return r.Known && !r.ended }

// perMinute is for what may come so seldom that a stretch has none.
func (r rate) perMinute() Value { return r.perSecond().times(60) }

func (r rate) perSecond() Value {
	if r.ended {
		return known(r.overall)
	}
	return r.Value
}

// lasting is 0 for what has come to a stop, and inAll is known only for that.
func (r rate) lasting() Value {
	if r.ended {
		return known(0)
	}
	return r.Value
}

func (r rate) inAll() Value { return Value{Number: r.total, Known: r.ended} }

// What a long fight follows.
const (
	// allDamage is the player's side's, or in an assault the enemies'. ownDamage is the subject's part of it.
	allDamage = iota
	ownDamage
	kills
	// extraGold is what the player gains beyond the enemies' own bounties.
	extraGold
	healing
	rateCount
)

type rates [rateCount]rate

var longFights cache[rates]

// steady plays the long fight that suits. That is against enemies that stand still, unless only passing ones are harmed
// for long, or unless it is all down to luck, as with guards who are posted at random and stay there.
func (a *arrangement) steady(with, undying bool) rates {
	return a.long(a.steadyScenario(), with, undying)
}

func (a *arrangement) steadyScenario() scenario {
	still := a.long(standStill, true, true)[allDamage]
	if !a.walks || still.total > 0 && !still.ended && !still.erratic {
		return standStill
	}
	if passing := a.long(stream, true, true)[allDamage]; passing.total > still.total || still.erratic && passing.total > 0 {
		return stream
	}
	return standStill
}

// long plays a long fight. To count what is done at a death, enemies have to die, but then the shots that were meant for
// them are lost, as they are in no other fight. A third fight, in which deaths set nothing off, tells how much to add back.
func (a *arrangement) long(s scenario, with, undying bool) rates {
	fight := func(mortal, quiet bool) rates {
		return play(&longFights, &Fight{a, s, with, undying, mortal, quiet}, (*Fight).playLong)
	}
	usual := fight(false, false)
	if !usual[allDamage].marked {
		return usual
	}
	dying, quiet := fight(true, false), fight(true, true)
	for _, k := range []int{allDamage, ownDamage} {
		if usual[k].keepsOn() && dying[k].keepsOn() && quiet[k].keepsOn() {
			dying[k].Number = max(usual[k].Number+(dying[k].Number-quiet[k].Number), 0)
		}
	}
	return dying
}

// luckySeeds is how often a long fight is played at most.
const luckySeeds = 8

// playLong averages over seeds where luck has a part.
func (f *Fight) playLong() (rates, error) {
	var all []rates
	for seed, work := int64(1), 0; seed <= luckySeeds && work < 3*mostWork; seed++ {
		g := f.Begin(seed)
		one, err := g.playLong()
		if err != nil || !sim.Rolled(g.World, g.seed) {
			return one, err
		}
		all, work = append(all, one), work+g.work
	}
	var averaged rates
	for i := range averaged {
		averaged[i] = all[0][i]
		averaged[i].Number, averaged[i].total, averaged[i].overall = 0, 0, 0
		for _, one := range all {
			n := float64(len(all))
			averaged[i].Number += one[i].Number / n
			averaged[i].total += one[i].total / n
			averaged[i].overall += one[i].overall / n
			averaged[i].marked = averaged[i].marked || one[i].marked
			averaged[i].erratic = averaged[i].erratic || math.Abs(one[i].overall-all[0][i].overall) > max(one[i].overall, all[0][i].overall)/4
		}
	}
	return averaged, nil
}

func (g *Game) playLong() (result rates, err error) {
	w, gold := g.World, float64(g.World.Gold)
	var paces [rateCount]pace
	replaced := false // an enemy's healing is that of one life
	g.watchHits(func(hit sim.Trace) {
		paces[allDamage].add(w.Tick, hit.Capped, hit.Lasts > 0)
		if g.own[hit.Attacker] {
			paces[ownDamage].add(w.Tick, hit.Capped, hit.Lasts > 0)
		}
	})
	g.onEvent = func(e sim.Event) {
		if t := g.targets[e.Entity]; t != nil && t.harmed && ends(e) && e.Kind != sim.Leaked {
			paces[kills].add(w.Tick, 1, false)
		}
		replaced = replaced || g.role == Attacker && g.targets[e.Entity] != nil && ends(e)
		if e.Kind == sim.Healed && !replaced && slices.Contains(g.hurt, e.Entity) {
			paces[healing].add(w.Tick, e.Amount, false)
		}
		if e.Kind == sim.Died || e.Kind == sim.Vanished && g.targets[e.Entity] != nil && g.targets[e.Entity].harmed { // one that is destroyed pays none
			gold += float64(sim.OwnBounty(w, e.Entity) * w.Player.GoldGain)
		}
		if e.Kind == sim.Paid && g.role == Defender && RoleOf(e.By.Record()) == Attacker { // it pays that to any tower
			gold += e.Amount
		}
	}
	for i, seconds := range checkpoints {
		for w.Tick < seconds*sim.TicksPerSecond && !g.Over() && g.work < mostWork {
			if err := g.advance(); err != nil {
				return result, err
			}
			if extra := math.Trunc(float64(w.Gold) - gold); extra != 0 { // the game keeps the fractions of bounties for later
				paces[extraGold].add(w.Tick, extra, false)
				gold += extra
			}
		}
		settled := true
		for k := range paces {
			paces[k].marks = append(paces[k].marks, paces[k].last)
			settled = settled && paces[k].settled()
		}
		// The end of a fight may not be like its start.
		settled = settled && (g.scenario != standStill || g.spared+int(paces[kills].total) >= 2)
		// Only the damage is worth the longest fights, and none that the next checkpoint would cut short.
		exact := g.undying && g.scenario != ward && paces[allDamage].begun
		// What has paused may only come seldom.
		paused := g.scenario == ward && paces[healing].paused() || !g.undying && paces[kills].paused() && !paces[allDamage].paused()
		if g.Over() || 2*g.work > mostWork || i+1 >= fewestCheckpoints && !paused && (!exact || settled && !sim.Rolled(w, g.seed)) {
			break
		}
	}
	for k := range paces {
		result[k] = paces[k].rate(max(w.Time(), 1), sim.Rolled(w, g.seed))
		result[k].marked = g.marked
	}
	return result, nil
}
