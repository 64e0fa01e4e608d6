package controls_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// followed has a game follow the renames of its workspace, as the pane does.
func followed(g *game) {
	before := g.files.Project()
	g.files.Subscribe(func() {
		var err error
		if renamed := g.files.Renamed; renamed != nil {
			g.History, err = g.Renamed(&controls.Renamer{Renaming: renamed, Before: before, After: g.files.Project()})
		} else {
			err = g.Reload(g.files.Project())
		}
		check(g.t, err)
		before = g.files.Project()
	})
}

// story tells all that has happened, in no names.
func (g game) story() []string {
	w := g.World()
	from, to := g.Span()
	lines := []string{fmt.Sprint(w.Tick, from, to, w.Gold, w.Lives, w.Entities.Len(), len(g.Skipped()))}
	for _, m := range g.Moments() {
		lines = append(lines, fmt.Sprint(m.Tick, m.Kind, m.Entity, m.Health, m.MaxHealth))
	}
	return lines
}

// eventful is a game that uses each kind of name, and in which an edit has come in between.
func eventful(t testing.TB) *game {
	const grunt = `{"components": {"health": {"max": 30}, "walker": {"speed": 2}, "bounty": {"gold": 5}, "tags": {"green": true}}}`
	const gun = `{"components": {"buildable": {"cost": 10}, "counters": {"shots": {"start": 12}},
		"weapon": {"range": 9, "cooldown": 0.5, "damage": 6, "spends": {"shots": 1}, "only": {"tags": "green"}, "applies": {"chill": {}}},
		"rules": {"gift": {"when": {"event": "kill"}, "cooldown": 100, "do": [{"effect": "gold", "amount": 7}]}}, "tithe": {"cut": 3}},
		"levels": {"keen": {"cost": 5, "modifiers": {"weapon.damage": {"add": 3}}}}}`
	files := lane(`"cards": {"luck": 1},`)
	files["enemies/grunt.json"], files["towers/gun.json"] = grunt, gun
	files["statuses/chill.json"] = `{"duration": 3, "modifiers": {"walker.speed": {"add": -1}}}`
	files["cards/luck.json"] = `{"modifiers": {"weapon.damage": {"add": 1}, "tithe.cut": {"add": 1}}}`
	files["project.json"] = `{"format": 1, "values": {"tax": 2}}`
	files["components/tithe.json"] = `{"type": "object", "properties": {"cut": {"type": "number"}}, "x-gives": {"counters": {"hits": {}},
		"rules": {"pay": {"when": {"event": "hit"}, "do": [{"effect": "counter", "counter": "hits", "amount": 1},
			{"effect": "gold", "amount": "=this.cut * values.tax + self.counters.hits + victim.stacks.chill + victim.tags.green"}]}}}}`
	g := begin(t, files)
	followed(&g)
	spawn := sim.Action{Do: sim.Spawn, Entity: "grunt", At: at(8), Path: "side"}
	g.do(build(1), sim.Action{Do: sim.Build, Entity: "gun", At: at(3)}, sim.Action{Do: sim.Upgrade, At: at(3), Level: "keen"})
	g.do(spawn, sim.Action{Do: sim.Upgrade, At: at(1), Level: "keen"})
	g.play(1)
	g.edit("enemies/grunt.json", strings.Replace(grunt, `"gold": 5`, `"gold": 50`, 1))
	g.edit("towers/half-typed.json", `{"compon`)
	g.do(spawn)
	g.edit("towers/half-typed.json", `{}`)
	g.do(spawn, spawn)
	if problems := g.files.Project().Problems(); len(edit.AddedErrors(nil, problems)) > 0 {
		t.Fatal(problems)
	}
	return &g
}

func (g *game) rename(ref string) {
	thing, found := usage.NewIndex(g.files.Project()).Find(ref)
	check(g.t, g.files.Do(edit.Command{Label: "Rename", Do: func(e *edit.Edit) error {
		if !found {
			return e.RenameKey("towers/gun.json", jsondoc.Pointer{"components", "rules", ref}, "zz")
		}
		return e.Rename(thing, "zz")
	}}))
}

func TestNoRenameChangesAGameOrItsPast(t *testing.T) {
	for _, ref := range []string{
		"enemies/grunt", "towers/gun", "statuses/chill", "cards/luck", "stages/lane", "stages/lane/paths/main", "stages/lane/paths/side",
		"towers/gun/levels/keen", "tags/green", "counters/shots", "gift", "components/tithe", "components/tithe/properties/cut", "values/tax", "counters/hits",
	} {
		for _, back := range []int64{0, 200} {
			t.Run(fmt.Sprint(ref, " rewound by ", back), func(t *testing.T) {
				plain, renamed := eventful(t), eventful(t)
				both := func(when string, do func(*game)) {
					do(plain)
					do(renamed)
					if diff := cmp.Diff(plain.story(), renamed.story()); diff != "" {
						t.Fatalf("%s: %s", when, diff)
					}
				}
				both("before", func(g *game) { g.GoTo(g.World().Tick - back) })
				renamed.rename(ref)
				both("after the rename", func(*game) {})
				renamed.files.Undo()
				both("after its undo", func(*game) {})
				renamed.files.Redo()
				both("played on", func(g *game) { g.play(12) })
				both("played again", func(g *game) { g.GoTo(0); g.play(20) })
			})
		}
	}
}

func TestAReplayAndTheFirstContentHaveTheNewName(t *testing.T) {
	g := eventful(t)
	g.rename("towers/gun")
	g.rename("stages/lane")
	replay, err := g.Replay()
	check(t, err)
	if replay.Stage != "zz" || replay.Actions[1].Entity != "zz" || g.First().Record("towers/zz") == nil {
		t.Errorf("the replay is %+v", replay)
	}
	if gold := g.First().Record("enemies/grunt").Value().Get("components", "bounty", "gold").String(); gold != "5" {
		t.Errorf("the bounty at first is %s", gold)
	}
}

// BenchmarkRename renames an enemy whose speed has been dragged during a minute of play.
func BenchmarkRename(b *testing.B) {
	for _, edits := range []int{1, 300} {
		b.Run(fmt.Sprint(edits, " edits"), func(b *testing.B) {
			w, err := workspace.OpenTemplate("survivors")
			check(b, err)
			h, err := rewind.New(w.Project(), sim.Setup{Stage: sim.Stages(w.Project())[0]}, []sim.Action{{Do: sim.Immortal, On: true}}, rewind.Options{Budget: rewind.Budget})
			check(b, err)
			g, enemy := &game{h, w, b}, h.World().Program.Types[h.World().Program.Stage.Waves[0].Groups[0].Type].Record()
			followed(g)
			for i := range edits {
				g.play(60 / float64(edits))
				check(b, w.Do(edit.Command{Do: func(e *edit.Edit) error {
					return e.Set(enemy.File(), jsondoc.Pointer{"components", "walker", "speed"}, fmt.Sprint(1+float64(i)/1000))
				}}))
			}
			g.rename(enemy.Ref())
			for b.Loop() {
				if _, undone := w.Undo(); !undone || w.RedoLabel() == "" {
					b.Fatal("nothing is undone")
				}
				w.Redo()
			}
		})
	}
}
