package templatetest_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

func TestRenamingAnythingLeavesNoNewProblemAndTheSameGame(t *testing.T) {
	for _, name := range fixture.Cases(folder.Templates()) {
		t.Run(name, func(t *testing.T) {
			w, err := workspace.OpenTemplate(name)
			if err != nil {
				t.Fatal(err)
			}
			if name == edit.Cookbook { // its stages are short, and renaming all that it has takes minutes
				renameEverything(t, w, 1, pictureSeconds, 80)
			} else {
				renameEverything(t, w, 1, 45, math.MaxInt)
			}
		})
	}
	made := map[string]fixture.Files{"art": fixture.Battle()}
	games := uint64(12)
	if testing.Short() {
		games = 2
	}
	for seed := range games { // these put references in places that no template does
		made[fmt.Sprint("random ", seed)] = fixture.NewGenerator(seed, 0).Game()
	}
	for name, files := range made {
		t.Run(name, func(t *testing.T) {
			w, err := workspace.Open(files.Write(t))
			if err != nil {
				t.Fatal(err)
			}
			renameEverything(t, w, 2, 3, math.MaxInt)
		})
	}
}

// renameEverything gives each thing, up to a most, a random name, one after another, and then undoes it all.
func renameEverything(t *testing.T, w *workspace.Workspace, seed uint64, seconds float64, most int) {
	// The bot's games become playtests, so that the renames must carry their actions along too.
	playtests := map[string][]byte{}
	for _, stage := range sim.Stages(w.Project()) {
		replay, err := played(t, w.Project(), stage, preview.Options{Seed: 7, Bot: "average"}, seconds).Replay()
		if err != nil {
			t.Fatal(err)
		}
		playtests["playtests/bot-on-"+stage+".json"] = fmt.Appendf(nil, `{"stage": %q, "replay": %s}`, stage, replay)
	}
	if err := w.Do(edit.Command{Label: "Record", Do: func(e *edit.Edit) error {
		for file, text := range playtests {
			e.Put(file, text)
		}
		return nil
	}}); err != nil {
		t.Fatal(err)
	}
	gen, before, problems := rand.New(rand.NewPCG(seed, 0)), w.Project(), len(w.Problems())
	things := usage.NewIndex(before).Things()
	for _, r := range before.Records() {
		for level := range r.Written().Get("levels").Members() {
			things = append(things, usage.Thing{Kind: usage.Level, File: r.File(), Name: level})
		}
	}
	gen.Shuffle(len(things), func(i, j int) { things[i], things[j] = things[j], things[i] })
	files, steps := map[string]string{}, 0
	for _, thing := range things[:min(len(things), most)] {
		if moved, found := files[thing.File]; found {
			thing.File = moved
		}
		index := usage.NewIndex(w.Project())
		if !index.Has(thing) && thing.Kind.Map() != "" { // it went with a namesake
			continue
		}
		name, err := index.NewName(thing, fmt.Sprint(string([]rune("AzЖ7é_")[gen.IntN(6)]), "-", gen.Uint32()))
		if err == nil {
			err = w.Do(edit.Command{Label: "Rename", Do: func(e *edit.Edit) error { return e.Rename(thing, name) }})
		}
		steps++
		if err != nil {
			t.Fatalf("renaming %v: %v", thing, err)
		}
		if now := w.Project().Problems(); len(now) != len(before.Problems()) {
			t.Fatalf("renaming %v leaves %v", thing, now)
		}
		if thing.Kind == usage.Record {
			files[thing.File] = thing.Called(name).File
		}
	}
	after := w.Project()
	if len(w.Problems()) != problems {
		t.Errorf("the problems are now %v", w.Problems())
	}
	renamed := func(kind content.Kind, id string) string {
		if r := before.Lookup(kind, id); r != nil {
			return after.Record(cmp.Or(files[r.File()], r.File())).ID()
		}
		return id
	}
	for file := range playtests {
		want, got := replayed(t, before, file, seconds), replayed(t, after, cmp.Or(files[file], file), seconds)
		for _, id := range slices.Collect(maps.Keys(want.DamageBy)) {
			damage, to := want.DamageBy[id], renamed(content.Towers, id)
			if to == id { // a card's or a stage's own rules dealt it
				to = renamed(content.Stages, renamed(content.Cards, id))
			}
			delete(want.DamageBy, id)
			want.DamageBy[to] = damage
		}
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("%s plays differently: %s", file, diff)
		}
	}
	for range steps {
		w.Undo()
	}
	w.Undo()
	if w.UndoLabel() != "" || len(w.Unsaved()) > 0 {
		t.Errorf("one undo for each rename leaves %v changed", w.Unsaved())
	}
}

func played(t *testing.T, project *content.Project, stage string, options preview.Options, seconds float64) *preview.Game {
	t.Helper()
	options.Headless = true
	game, err := preview.New(project, stage, options)
	if err != nil {
		t.Fatal(err)
	}
	_ = game.RunTo(seconds) // a random game may pass a limit, and must then do so again
	return game
}

// replayed plays a playtest's replay, and leaves the names out of its result: the hash covers those of tags and counters.
func replayed(t *testing.T, project *content.Project, file string, seconds float64) preview.Result {
	t.Helper()
	playtest := project.Record(file).Value()
	result := played(t, project, playtest.Get("stage").Text(), preview.Options{Actions: []byte(playtest.Get("replay").String())}, seconds).Result()
	result.Stage, result.Hash = "", ""
	return result
}
