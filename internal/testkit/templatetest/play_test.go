package templatetest_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A stagePlayer plays one stage of a template.
type stagePlayer struct {
	t       *testing.T
	project *content.Project
	stage   string
	// seconds is when its games stop. At 0 they have three minutes.
	seconds float64
}

// edited returns the stagePlayer with a value set, or with "" removed. A place is a
// record's ref, or "stage", and then a pointer: "towers/arrow /components/weapon".
func (k stagePlayer) edited(place, value string) stagePlayer {
	k.t.Helper()
	ref, at, _ := strings.Cut(place, " ")
	if ref == "stage" {
		ref = "stages/" + k.stage
	}
	file := ref + ".json"
	doc := jsondoc.Parse(file, k.project.Text(file))
	pointer, err := jsondoc.ParsePointer(at)
	switch node, _ := jsondoc.ParseValue(value); {
	case err != nil:
	case value != "":
		doc, err = doc.Set(pointer, node)
	case doc.Root.At(pointer) == nil:
		k.t.Fatalf("there is no %s to take out", place)
	default:
		doc, err = doc.Remove(pointer)
	}
	if err != nil {
		k.t.Fatal(err)
	}
	k.project = k.project.With(map[string][]byte{file: doc.Bytes()})
	return k
}

// A moment is an event and its tick.
type moment struct {
	sim.Event
	tick int64
}

// A playedGame is a game that has been played, with all that happened in it.
type playedGame struct {
	*sim.World
	log     []moment
	Skipped []sim.Skip
}

func (k stagePlayer) play(actions ...sim.Action) playedGame { return k.watch(nil, actions...) }

// within returns the stagePlayer for games that stop after some seconds.
func (k stagePlayer) within(seconds float64) stagePlayer {
	k.seconds = seconds
	return k
}

// watch plays a game, and looks at the world after each tick.
func (k stagePlayer) watch(look func(*sim.World), actions ...sim.Action) playedGame {
	k.t.Helper()
	program, err := sim.Compile(k.project, k.stage, nil)
	if err != nil {
		k.t.Fatal(err)
	}
	game := playedGame{World: sim.NewWorld(program, 1)}
	actions = slices.SortedStableFunc(slices.Values(actions), func(a, b sim.Action) int { return cmp.Compare(a.Time, b.Time) })
	for game.Events(); game.Time() < cmp.Or(k.seconds, 180) && !game.Over(); {
		for ; len(actions) > 0 && sim.TickAt(actions[0].Time) <= game.Tick; actions = actions[1:] {
			if err := game.Do(actions[0]); err != nil {
				game.Skipped = append(game.Skipped, sim.Skip{Action: actions[0], Reason: err})
			}
		}
		game.Step()
		for _, e := range game.Events() {
			game.log = append(game.log, moment{e, game.Tick - 1})
		}
		if look != nil {
			look(game.World)
		}
	}
	if game.Err != nil {
		k.t.Fatal(game.Err)
	}
	return game
}

type moments []moment

// all returns the events of a kind about an entity's id, or with "" about anything.
func (game playedGame) all(kind sim.EventKind, id string) moments {
	return moments(game.log).where(func(m moment) bool { return m.Kind == kind && (id == "" || m.Type != nil && m.Type.ID == id) })
}

func (all moments) where(holds func(moment) bool) moments {
	return slices.DeleteFunc(slices.Clone(all), func(m moment) bool { return !holds(m) })
}

func (all moments) of(entity ecs.ID) moments {
	return all.where(func(m moment) bool { return m.Entity == entity })
}

func (all moments) at(tick int64) moments {
	return all.where(func(m moment) bool { return m.tick == tick })
}

// first returns the zero moment, at tick -1, if there is none.
func (all moments) first() moment {
	if len(all) == 0 {
		return moment{tick: -1}
	}
	return all[0]
}

// amounts returns each amount once, in the order that they first came.
func (all moments) amounts() []float64 {
	var amounts []float64
	for _, m := range all {
		if !slices.Contains(amounts, m.Amount) {
			amounts = append(amounts, m.Amount)
		}
	}
	return amounts
}

// hits returns each amount of damage that the entities with an id took from a plain hit.
func (game playedGame) hits(id string) []float64 { return game.all(sim.Hurt, id).amounts() }

// gaps returns the ticks from each moment to the next.
func (all moments) gaps() []int64 {
	var gaps []int64
	for i := 1; i < len(all); i++ {
		gaps = append(gaps, all[i].tick-all[i-1].tick)
	}
	return gaps
}

func (game playedGame) dealtBy(id string) float64 {
	if t, known := game.Program.TypeOf(id); known {
		return game.DamageBy[t]
	}
	return 0
}

// living returns the entities with an id.
func living(w *sim.World, id string) []ecs.ID {
	return slices.DeleteFunc(slices.Clone(w.Identities.IDs()), func(e ecs.ID) bool { return w.Row(e).ID != id })
}

func act(time float64, do sim.Verb, x, y float64, name string) sim.Action {
	return sim.Action{Time: time, Do: do, At: sim.Vec{X: x, Y: y}, Entity: name, Level: name, Card: name}
}

// trail plays a game, and returns what is read of the first entity with an id, each time that it changes.
func (k stagePlayer) trail(id string, read func(*sim.World, ecs.ID) float64, actions ...sim.Action) (values []float64) {
	k.t.Helper()
	var first ecs.ID
	k.watch(func(w *sim.World) {
		if all := living(w, id); len(all) > 0 && first == (ecs.ID{}) {
			first = all[0]
		}
		if w.Entities.Alive(first) {
			values = append(values, read(w, first))
		}
	}, actions...)
	return slices.Compact(values)
}

func speed(w *sim.World, id ecs.ID) float64    { return w.Row(id).Get(w.Row(id).Walker.Speed) }
func damage(w *sim.World, id ecs.ID) float64   { return w.Row(id).Get(w.Row(id).Weapons[0].Damage) }
func fireRate(w *sim.World, id ecs.ID) float64 { return w.Row(id).Get(w.Row(id).Weapons[0].FireRate) }
func health(w *sim.World, id ecs.ID) float64   { return w.Vitals.Get(id).Now }

// way is 1 for a walker on its way in, and -1 for one that has turned back.
func way(w *sim.World, id ecs.ID) float64 {
	if w.Routes.Get(id).Back {
		return -1
	}
	return 1
}

// figures writes numbers and lists of them to four digits, and anything else as it is.
func figures(all ...any) string {
	words := make([]string, len(all))
	for i, value := range all {
		switch value.(type) {
		case float64, []float64:
			words[i] = fmt.Sprintf("%.4g", value)
		default:
			words[i] = fmt.Sprint(value)
		}
	}
	return strings.Join(words, " ")
}
