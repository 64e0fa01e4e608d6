package sound

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// silence is the built-in sound that is none, and takes no voice.
const silence = "none"

// A cue is what an event sounds like.
type cue struct {
	name string
	// gap is the least seconds between two starts of the sound.
	gap float64
	// crowd marks what comes in hundreds, and won't be missed.
	crowd bool
}

func crowdCue(name string) cue { return cue{name, 0.08, true} }

func notableCue(name string) cue { return cue{name, 0.12, false} }

var defaultCues = map[sim.EventKind]cue{
	sim.Fired:       crowdCue("shoot"),
	sim.Zapped:      crowdCue("zap"),
	sim.Arced:       crowdCue("zap"),
	sim.Beamed:      {"laser", 0.15, true},
	sim.Sprayed:     {"flame", 0.2, true},
	sim.Blasted:     {"boom", 0.2, true},
	sim.Hurt:        crowdCue("hit"),
	sim.Crit:        {"crit", 0.15, true},
	sim.Absorbed:    {"clank", 0.15, true},
	sim.ShieldBroke: notableCue("shatter"),
	sim.Healed:      {"heal", 2, true},
	sim.Sprung:      crowdCue("thump"),
	sim.Appeared:    crowdCue(""),
	sim.Transformed: {"magic", 0.5, true},
	sim.Died:        crowdCue("pop"),
	sim.Leaked:      {"leak", 0.3, false},
	sim.Built:       notableCue("build"),
	sim.Moved:       notableCue("build"),
	sim.Sold:        notableCue("sell"),
	sim.Upgraded:    notableCue("upgrade"),
	sim.Collected:   notableCue("coin"),
	sim.Gathered:    {"orb", 0.06, true},
	sim.WaveBegan:   {"horn", 1, false},
	sim.LeveledUp:   {"level-up", 0.5, false},
	sim.CardTaken:   notableCue("card"),
}

func cueOf(e sim.Event) cue {
	c := defaultCues[e.Kind]
	var own sim.Sounds
	var boss, lobs bool
	if t := e.Type; t != nil {
		own, boss = t.Sounds, t.Health != nil && t.Health.Bar == sim.BossBar
		lobs = e.Kind == sim.Fired && slices.ContainsFunc(t.Weapons, func(w sim.Weapon) bool { return w.Kind == sim.Mortar })
	}
	switch kind := e.Kind; {
	case kind == sim.Cued && e.Cue != nil:
		return notableCue(e.Cue.Sound)
	case kind == sim.Arced && e.Amount > 0: // the first leap is the shot
		return cue{}
	case lobs:
		c.name = cmp.Or(own.Fire, "thump")
	case kind == sim.Fired, kind == sim.Zapped, kind == sim.Arced, kind == sim.Beamed, kind == sim.Sprayed, kind == sim.Sprung:
		c.name = cmp.Or(own.Fire, c.name)
	case kind == sim.Hurt, kind == sim.Crit:
		c.name = cmp.Or(own.Hurt, c.name)
	case kind == sim.Appeared && boss:
		return notableCue(cmp.Or(own.Appear, "roar"))
	case kind == sim.Appeared:
		c.name = own.Appear
	case kind == sim.Built && own.Appear != "": // it has just been heard to appear, unless a crowd drowned that
		c.name = own.Appear
	case kind == sim.Died && boss:
		return notableCue(cmp.Or(own.Death, "boom"))
	case kind == sim.Died:
		c.name = cmp.Or(own.Death, c.name)
	case kind == sim.Paid && e.Amount > 0:
		return cue{"coin", 0.3, true}
	case kind == sim.LivesChanged && e.Amount < 0:
		return defaultCues[sim.Leaked]
	case kind == sim.LivesChanged && e.Amount > 0:
		return notableCue("heal")
	}
	return c
}
