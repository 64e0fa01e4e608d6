package inspect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func lane() fixture.Files {
	return fixture.Files{
		"towers/arrow.json":  `{"name": "Arrow", "components": {"weapon": {"range": 3, "cooldown": 0.5, "damage": 8, "delivery": {"type": "instant"}, "applies": {"burn": {}}}}}`,
		"statuses/burn.json": `{"name": "Burn", "duration": 1, "damagePerSecond": 3}`,
		"cards/heavy.json":   `{"name": "Heavy bolts", "modifiers": {"weapon.damage": {"add": 2}}}`,
		"enemies/grunt.json": `{"name": "Grunt", "components": {"health": {"max": 40}, "armor": {"flat": 1}, "walker": {"speed": 4}}}`,
		"stages/s.json": `{"size": [16, 5], "paths": {"main": {"points": [[0, 2.5], [16, 2.5]]}}, "placed": [{"entity": "arrow", "at": [5.5, 1.5]}],
			"cards": {"heavy": 1}, "waves": [{"wait": 1, "groups": [{"enemy": "grunt", "count": 2, "interval": 5}]}]}`,
	}
}

func begin(t *testing.T, files fixture.Files) *rewind.History {
	t.Helper()
	h, err := rewind.New(files.Load(t), sim.Setup{Stage: "s", Seed: 1}, nil, rewind.Options{Budget: rewind.Budget, Traced: true})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func playTo(h *rewind.History, tick int64, s *inspect.Subject) {
	for h.World().Tick < tick && !h.World().Over() {
		h.Step()
		if s != nil {
			s.Follow(false)
		}
	}
}

func pick(h *rewind.History, entity string) *inspect.Subject {
	w := h.World()
	s := inspect.Pick(h, w.Identities.IDs()[slices.IndexFunc(w.Identities.IDs(), func(id ecs.ID) bool { return w.Row(id).ID == entity })])
	s.Recall()
	return s
}

func hitsOf(s *inspect.Subject) (texts []string) {
	count, summary := s.Hits()
	for i := range count {
		texts = append(texts, s.Hit(i).Label+": "+s.Hit(i).Text)
	}
	return append(texts, summary)
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func heading(s *inspect.Subject) string {
	text, _ := s.Heading()
	return text
}

func TestALeakTellsTheSameHitsWatchedOrRecalled(t *testing.T) {
	h := begin(t, lane())
	playTo(h, 130, nil)
	watched := pick(h, "grunt")
	playTo(h, 330, watched)
	want := []string{"Arrow: 10, − 1 armor = 9", "Arrow: 10, − 1 armor = 9", "Burn: 6 over 2.0 s", "Status: Burn, from Arrow", "Arrow: 10, − 1 armor = 9", "It took 27 in 3 hits plus 6 through statuses"}
	same(t, hitsOf(watched), want)
	same(t, heading(watched), "Leaked at 0:04.9 with 7 of 40 health left.")
	same(t, watched.Facts()[0].Text, "7 of 40")
	same(t, watched.LikeliestFix(), inspect.Link{Record: "towers/arrow", Pointer: "/components/weapon/damage"})

	leak := inspect.Filter{Topic: inspect.LeaksTopic}.Apply(nil, h)[0].Moment
	h.GoTo(inspect.TickOf(leak))
	recalled := inspect.PickAt(h, leak)
	recalled.Recall()
	same(t, hitsOf(recalled), want)
	same(t, heading(recalled), "Leaks at 0:04.9 with 7 of 40 health left.")
}

func TestASubjectStaysThroughSeeksAndEdits(t *testing.T) {
	files := lane()
	h := begin(t, files)
	playTo(h, 200, nil)
	s := pick(h, "grunt")
	want := hitsOf(s)
	h.GoTo(10)
	s.Follow(true)
	same(t, heading(s), "Not here yet. It appears at 0:01.0.")
	h.GoTo(200)
	s.Follow(true)
	same(t, s.Stale(), true)
	s.Recall()
	same(t, hitsOf(s), want)

	// One more placed tower plays the game anew, and shifts every later id.
	id := s.ID
	files["stages/s.json"] = strings.Replace(files["stages/s.json"], `"placed": [`, `"placed": [{"entity": "arrow", "at": [15.5, 0.5]}, `, 1)
	tower := pick(h, "arrow")
	if err := h.Reload(files.Load(t)); err != nil {
		t.Fatal(err)
	}
	s.Follow(true)
	s.Recall()
	if !s.Alive() || s.ID == id {
		t.Errorf("alive %v, with the id %v after %v", s.Alive(), s.ID, id)
	}
	same(t, hitsOf(s), want)
	tower.Follow(true)
	same(t, tower.At, sim.Vec{X: 5.5, Y: 1.5})
}

func TestAChangedNumberComesFirstAndLeadsToItsSource(t *testing.T) {
	facts := pick(begin(t, lane()), "arrow").Facts()
	same(t, facts[1:3], []inspect.Line{
		{Label: "Weapon: Damage", Text: "10 = 8 + 2 Heavy bolts", Tone: inspect.Changed, Link: inspect.Link{Record: "towers/arrow", Pointer: "/components/weapon/damage"}},
		{Text: "from Heavy bolts", Tone: inspect.Quiet, Picture: "cards/heavy", Link: inspect.Link{Record: "cards/heavy", Pointer: "/modifiers/weapon.damage"}},
	})
}

func TestEventsAreFilteredAndWorded(t *testing.T) {
	h := begin(t, lane())
	playTo(h, 100, nil)
	first := pick(h, "grunt")
	playTo(h, 1000, first)
	told := func(f inspect.Filter) (texts []string) {
		for _, e := range f.Apply(nil, h) {
			texts = append(texts, e.Line(h.World().Program).Text)
		}
		return texts
	}
	const leak = "Grunt leaked with 7 of 40 health left, and cost 1 life"
	const burn = "Arrow put Burn on Grunt"
	same(t, told(inspect.Filter{}), []string{"Wave 1 began", burn + " 2 times", leak, leak})
	same(t, told(inspect.Filter{Entity: "grunt", Apart: true}), []string{burn, leak, burn, leak})
	same(t, told(inspect.Filter{Subject: first}), []string{burn, leak})
	same(t, told(inspect.Filter{Entity: "arrow"}), nil)
}

func TestAnythingInAnyGameCanBeToldAndLeadsToARecord(t *testing.T) {
	games := []fixture.Files{fixture.Battle()}
	for seed := range uint64(6) {
		games = append(games, fixture.NewGenerator(seed, 0).Game())
	}
	for _, files := range games {
		h := begin(t, files)
		for w := h.World(); w.Tick < 120 && !w.Over() && w.Entities.Len() < 60; { // random content may breed without end
			h.Step()
		}
		ids := h.World().Identities.IDs()
		for _, id := range ids[:min(len(ids), 10)] {
			if h.World().Row(id).Unseen {
				continue
			}
			s := inspect.Pick(h, id)
			s.Recall()
			lines := slices.Clone(s.Facts())
			for count, _ := s.Hits(); count > 0; count-- {
				lines = append(append(lines, s.Hit(count-1)), s.Causes(count-1)...)
			}
			for _, line := range lines {
				if line.Text == "" || line.Link != (inspect.Link{}) && h.Project().Record(line.Link.Record) == nil {
					t.Errorf("%s has the line %+v", s.Type.Name, line)
				}
			}
		}
		for _, e := range (inspect.Filter{}).Apply(nil, h) {
			if e.Line(h.World().Program).Text == "" || slices.ContainsFunc(inspect.Causes(h.Project(), e.Cause), func(l inspect.Line) bool { return l.Text == "" }) {
				t.Errorf("no words for %+v", e)
			}
		}
	}
}
