package ui

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/canvas"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAGameWaitsWhileAnotherStageIsMadeImportedOrLookedAt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bay.tmx")
	const tmx = `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"><objectgroup name="paths">
		<object id="1" x="0" y="8"><polyline points="0,0 64,0"/></object></objectgroup></map>`
	if err := os.WriteFile(path, []byte(tmx), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		leave func(harness)
		tool  canvas.Tool
	}{
		"import": {func(s harness) { s.bench.takeFiles([]string{path}); s.press("Import") }, canvas.Select},
		"make":   {func(s harness) { s.bench.Create(edit.Create(s.bench.Project(), content.Stages, "New"), "") }, canvas.Path},
		"select": {func(s harness) { s.press("Record stages/t") }, canvas.Path},
		"pick":   {func(s harness) { s.bench.middle.pane.ShowStage("t") }, canvas.Path},
	} {
		t.Run(name, func(t *testing.T) {
			files := leakyLane()
			files["stages/t.json"] = `{"size": [4, 4]}`
			s := openEditor(t, files.Write(t), "")
			pane := s.bench.middle.pane
			pane.Canvas().Configure(func(s *canvas.Settings) { s.Tool = canvas.Place })
			s.hit(fyne.KeyF5, fyne.KeyF7, fyne.KeyF7)
			game := pane.Session()
			tick := game.World().Tick
			c.leave(s)
			if !pane.OnCanvas() || s.bench.Stage() == "s" || pane.Canvas().Settings().Tool != c.tool {
				t.Fatalf("the stage is %s, with the tool %d", s.bench.Stage(), pane.Canvas().Settings().Tool)
			}
			s.press("Back to the game")
			if pane.Session() != game || !game.Paused() || game.World().Tick != tick || game.History().Project() != s.bench.Project() {
				t.Fatal("the game has not come back as it was, with the edits since")
			}
			if s.bench.bottom.current != s.bench.bottom.problemsTab {
				t.Error("the game has another tab under it than it had")
			}
			pane.ShowStage("t")
			s.press("End it", "Record stages/s")
			if pane.Playing() {
				t.Error("a game that was ended comes back")
			}
		})
	}
}

func TestAGameWaitsWhileASpriteSheetIsCut(t *testing.T) {
	files := leakyLane()
	files["art/gem.png"], files["sprites/gem.json"] = fixture.Sheet(0), `{"image": "gem.png"}`
	s := openEditor(t, files.Write(t), "")
	pane := s.bench.middle.pane
	s.hit(fyne.KeyF5, fyne.KeyF7)
	game := pane.Session()
	for _, back := range []string{"Back to the game", "Record enemies/e"} {
		if s.press("Record sprites/gem"); pane.Session() != game {
			t.Fatal("selecting the sheet has put the game away")
		}
		cells := s.widget("Show its cells").(*kit.Button)
		right := kit.PositionOf(cells).X + cells.Size().Width
		if s.press("Show its cells"); kit.PositionOf(s.widget("End it").(*kit.Button)).X <= right {
			t.Error("a second click would end the game")
		}
		s.bench.Do(edit.Command{Do: func(e *edit.Edit) error {
			return e.Set("sprites/gem.json", jsondoc.Pointer{"name"}, jsondoc.Quote(back))
		}})
		if pane.Playing() || pane.OnCanvas() || !pane.Waiting() {
			t.Fatal("the sheet is not on show, with the game waiting")
		}
		if s.press(back); pane.Session() != game || game.History().Project() != s.bench.Project() {
			t.Fatalf("after %s, the game has not come back with the edit", back)
		}
	}
}

func TestRenamingTheStageInPlayKeepsItsGame(t *testing.T) {
	s := openEditor(t, leakyLane().Write(t), "")
	pane := s.bench.middle.pane
	s.press("Record stages/s")
	s.hit(fyne.KeyF5, fyne.KeyF7, fyne.KeyF7)
	tick := pane.Session().World().Tick
	s.bench.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Set("enemies/e.json", jsondoc.Pointer{"name"}, `"Imp"`) }})
	s.press("Problems tab")
	dialogs.Rename(s.bench.Document, usage.Of(s.bench.Record()))
	s.typeText("The lane")
	s.widget("New name").(*kit.Entry).SetText("lane")
	s.press("Rename")
	if name := s.bench.Record().Name(); name != "The lane" {
		t.Errorf("the selection is called %q", name)
	}
	if first := pane.Session().History().First().Record("stages/lane"); first.Name() != "The lane" {
		t.Errorf("before the edit it is called %q", first.Name())
	}
	for _, id := range []string{"lane", "s"} {
		if s.bench.bottom.current != s.bench.bottom.problemsTab {
			t.Error("another tab has opened")
		}
		if !pane.Playing() || pane.Session().World().Tick != tick || pane.Session().World().Program.ID != id || s.bench.Record().ID() != id {
			t.Fatalf("the game or the selection has not followed the stage to %s", id)
		}
		s.bench.undo()
	}
}

func TestTheLibraryAndTheSheetGoByNames(t *testing.T) {
	files := fixture.Files{"towers/a.json": `{"name": "zap"}`, "towers/b.json": `{"name": "Łuk"}`, "towers/c.json": `{"name": "arrow"}`}
	s := openEditor(t, files.Write(t), "")
	top := func(id string) float32 { return kit.PositionOf(s.widget("Record towers/" + id)).Y }
	if top("c") > top("b") || top("b") > top("a") {
		t.Errorf("arrow is at %v, Łuk at %v and zap at %v", top("c"), top("b"), top("a"))
	}
	s.press("Show the sheet")
	row := func(id string) float32 { return kit.PositionOf(s.widget("Cell towers/" + id + " name")).Y }
	if row("c") > row("b") || row("b") > row("a") {
		t.Errorf("in the sheet they are at %v, %v and %v", row("c"), row("b"), row("a"))
	}
}

func TestTheGamesOwnWindowGetsEditsUnderTheNamesThatItKnows(t *testing.T) {
	s := openEditor(t, leakyLane().Write(t), "")
	for _, id := range []string{"f", "g"} {
		enemy := usage.Of(s.bench.Project().Records(content.Enemies)[0])
		s.bench.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Rename(enemy, id) }})
	}
	s.bench.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Set("enemies/g.json", jsondoc.Pointer{"name"}, `"Imp"`) }})
	fed := s.bench.player.content()
	if r := fed.Record("enemies/e"); r == nil || r.Name() != "Imp" || !bytes.Contains(fed.Text("stages/s.json"), []byte(`"enemy": "e"`)) {
		t.Errorf("it gets %v", folder.Files(fed))
	}
}

func TestARenameLeavesThePictureAndTheTowerInHand(t *testing.T) {
	files := leakyLane()
	files["stages/t.json"] = `{"size": [4, 4]}`
	files["towers/c.json"] = `{"name": "Gun", "components": {"buildable": {"cost": 0}, "look": {"sprite": "cannon"}, "weapon": {"range": 3, "cooldown": 1, "damage": 1}}}`
	s := openEditor(t, files.Write(t), "")
	s.press("Record towers/c")
	s.hit(fyne.KeyF5)
	game := s.bench.middle.pane.Session()
	if err := game.Do(sim.Action{Do: sim.Build, Entity: "c", At: sim.Vec{X: 2, Y: 3}}); err != nil {
		t.Fatal(err)
	}
	s.hit(slices.Repeat([]fyne.KeyName{fyne.KeyF7}, 6)...)
	s.press("Inspect tab")
	game.Scene().Lens.OnClick(game.World().Identities.IDs()[0], false)
	s.hit(fyne.KeyF7)
	inspected := game.Scene().Lens.Marked
	before, after := image.NewRGBA(image.Rect(0, 0, 400, 300)), image.NewRGBA(image.Rect(0, 0, 400, 300))
	game.Paint(before)
	s.bench.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Rename(usage.Of(s.bench.Record()), "a") }})
	game.Paint(after)
	if game.World().Program.Project.Record("towers/a") == nil || !bytes.Equal(before.Pix, after.Pix) {
		t.Error("the game lacks the new id, or looks different")
	}
	if inspected == (ecs.ID{}) || game.Scene().Lens.Marked != inspected {
		t.Errorf("%v was inspected, and now %v is", inspected, game.Scene().Lens.Marked)
	}
	s.press("Record stages/t", "Back to the game")
	if game.Scene().Lens.Marked != inspected {
		t.Error("it is no longer inspected after a look at another stage")
	}
	if s.bench.undo(); s.bench.File() != "towers/c.json" {
		t.Errorf("the undo shows %s", s.bench.File())
	}
}

func TestARenamesSideEffectShowsAsItIsTyped(t *testing.T) {
	s := openEditor(t, fixture.Files{"stages/a.json": `{"size": [4, 4]}`, "stages/b.json": `{"size": [4, 4]}`}.Write(t), "")
	dialogs.Rename(s.bench.Document, usage.Of(s.bench.Project().Record("stages/a")))
	s.typeInto("New name", "c")
	if !s.says("same Menu order") {
		t.Error("it doesn't say that the stage moves in the menu")
	}
	if s.press("Rename"); s.bench.Project().Record("stages/c") == nil {
		t.Error("one press doesn't rename it")
	}
}
