package sim

import (
	"errors"
	"fmt"
	"math"

	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A Verb is what an action does.
type Verb string

// The verbs.
const (
	Build   Verb = "build"
	Sell    Verb = "sell"
	Upgrade Verb = "upgrade"
	Move    Verb = "move"
	Point   Verb = "point"
	Aim     Verb = "aim"
	Steer   Verb = "steer"
	Click   Verb = "click"
	Pick    Verb = "pick"
	Call    Verb = "call"
	// These are for playtests.
	Spawn    Verb = "spawn"
	Immortal Verb = "immortal"
)

// A verbType is one word of an action's "do".
type verbType struct {
	// writes lists the fields that a replay always has for it.
	writes []string
	do     func(*World, Action) error
	// options lists what it could do now, which is all that the bot needs to use it. It is nil for the pointer, the keys and the playtests' verbs.
	options func(*World) []Option
}

var verbs = declareWords(map[Verb]verbType{
	Build:   {[]string{"entity", "at"}, func(w *World, a Action) error { return buildAt(w, a.Entity, a.At) }, buildOptions},
	Sell:    {[]string{"at"}, func(w *World, a Action) error { return sellAt(w, a.At) }, optionsOn(Sell, sellOptions)},
	Upgrade: {[]string{"at"}, func(w *World, a Action) error { return upgradeAt(w, a.At, a.Level) }, optionsOn(Upgrade, upgradeOptions)},
	Move:    {[]string{"at", "to"}, func(w *World, a Action) error { return moveEntity(w, a.At, a.To) }, optionsOn(Move, moveOptions)},
	Click:   {[]string{"at"}, func(w *World, a Action) error { return clickAt(w, a.At) }, optionsOn(Click, clickOptions)},
	Pick:    {[]string{"card"}, func(w *World, a Action) error { return pickCard(w, a.Card) }, pickOptions},
	Call:    {nil, func(w *World, _ Action) error { return callWave(w) }, callOptions},
	Spawn:   {writes: []string{"entity", "at"}, do: func(w *World, a Action) error { return spawnByHand(w, a.Entity, a.At, a.Path) }},
	Immortal: {writes: []string{"on"}, do: func(w *World, a Action) error {
		w.Immortal = a.On
		return nil
	}},
	Point: {writes: []string{"at"}, do: func(w *World, a Action) error {
		w.Pointer, w.Pointing = a.At, true
		return nil
	}},
	Aim: {writes: []string{"at", "fire"}, do: func(w *World, a Action) error {
		w.Pointer, w.Pointing, w.Firing, w.clicked = a.At, true, a.Fire, w.clicked || a.Fire
		return nil
	}},
	Steer: {writes: []string{"direction"}, do: func(w *World, a Action) error {
		w.Steer = a.To
		if a.To.Len() > 1 {
			w.Steer = Vec{}.Toward(a.To, Vec{})
		}
		return nil
	}},
	startVerb: {}, // ParseReplay reads it as a Setup
}, "actions.do")

// An Action is one thing that the player does.
type Action struct {
	// Time is in seconds.
	Time float64
	Do   Verb
	// Entity is what to Build or Spawn, Level the Upgrade (or empty for the next), and Card the Pick.
	Entity, Level, Card string
	// Path is the one to Spawn on, or empty for the nearest.
	Path string
	// At is any point of the tile that is meant, or where the pointer is. To is
	// where to Move, or the direction to Steer in.
	At, To Vec
	// Fire says whether the button is down after an Aim, and On whether lives are endless after an Immortal.
	Fire, On bool
}

// Input is the state of the player's pointer and keys.
type Input struct {
	// Pointer counts once Pointing, which it is from its first move on.
	Pointer, Steer   Vec
	Pointing, Firing bool
	// clicked keeps a click that was over before the weapons' turn.
	clicked bool
}

// A Skip is an action that could not be done, and why.
type Skip struct {
	Action
	Reason error
}

// takeFirstOffer takes the first card of an offer that nobody has picked from.
func takeFirstOffer(w *World) {
	if len(w.Offer) > 0 {
		first := w.Offer[0]
		w.Offer = w.Offer[:0]
		giveCard(w, first)
	}
}

// Time returns the seconds played.
func (w *World) Time() float64 { return float64(w.Tick) / TicksPerSecond }

// Do does an action now, whatever its Time, or says why it can't. It is called between two ticks.
func (w *World) Do(a Action) error {
	if w.Over() {
		return errOver
	}
	if !fitsReplay(a.At) || !fitsReplay(a.To) {
		return errOutside
	}
	flush(w)
	defer flush(w)
	if verb := verbs[a.Do]; verb.do != nil {
		return verb.do(w, a)
	}
	return fmt.Errorf("there is no action %q", a.Do)
}

// maxCoordinate is the limit on a point of an action, in tiles, as the schema has it.
const maxCoordinate = 1_000_000

// fitsReplay reports whether a replay can hold a point.
func fitsReplay(v Vec) bool { return math.Abs(v.X) <= maxCoordinate && math.Abs(v.Y) <= maxCoordinate }

var errNoClick = errors.New("nothing there answers a click")

// Clickable returns the nearest entity under a point whose click some rule waits for.
func (w *World) Clickable(at Vec) (ecs.ID, bool) {
	found, _ := Nearest(w, at, w.Identities.IDs(), func(id ecs.ID) bool {
		return w.Positions.Get(id).Sub(at).Len() <= max(w.Row(id).Radius(), 0.6) && w.AnswersClick(id)
	})
	return found, found != ecs.ID{}
}

// Nearest returns the nearest of some entities that suits, or an infinite gap.
func Nearest(w *World, at Vec, ids []ecs.ID, suits func(ecs.ID) bool) (found ecs.ID, gap float64) {
	gap = math.Inf(1)
	for _, id := range ids {
		if d := w.Positions.Get(id).Sub(at).Len(); d < gap && suits(id) {
			found, gap = id, d
		}
	}
	return found, gap
}

// AnswersClick reports whether some rule waits for a click on an entity.
func (w *World) AnswersClick(id ecs.ID) bool {
	answers := w.Row(id).ownEvents.has(onClick) && !w.Row(id).Unseen
	if w.watchedFor.has(onClick) {
		eachWatcher(w, &ruleEvent{kind: onClick, subject: id}, false, func(*rule, ecs.ID) { answers = true })
	}
	return answers
}

func clickAt(w *World, at Vec) error {
	id, ok := w.Clickable(at)
	if !ok {
		return errNoClick
	}
	raise(w, ruleEvent{kind: onClick, subject: id})
	return nil
}
