package ui

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// exporting opens a project called Quest in an editor that has a stand-in for the web
// player. It returns the folder that holds the project. scripts/dist tests the real players.
func exporting(t *testing.T, tower string) (harness, string) {
	parent := fixture.Files{
		"game/project.json": `{"format": 1, "name": "Quest"}`, "game/towers/a.json": tower, "game/stages/s.json": `{"size": [4, 4]}`,
		"players/web/player.bin": "program", "players/web/wasm_exec.js": "loader", "players/web/LICENSES.txt": "terms", "mine/index.html": "my page",
	}.Write(t)
	supply, patience := dialogs.Players, modal.Patience
	t.Cleanup(func() { dialogs.Players, modal.Patience = supply, patience })
	dialogs.Players, modal.Patience = func() binaries.Supply { return binaries.Supply{Home: parent, Packaged: true} }, time.Hour
	return openEditor(t, filepath.Join(parent, "game"), ""), parent
}

func (s harness) dialogText() (said string) {
	for _, o := range test.LaidOutObjects(s.canvas().Overlays().Top()) {
		if text, ok := o.(*kit.Text); ok {
			said += text.Text() + "\n"
		}
	}
	return said
}

func (s harness) expectDialogToSay(want string) {
	s.t.Helper()
	if said := s.dialogText(); !strings.Contains(said, want) {
		s.t.Errorf("the dialog doesn't say %q, but:\n%s", want, said)
	}
}

func TestAnExportHoldsWhatIsBeingTypedAndCanBeTried(t *testing.T) {
	s, parent := exporting(t, armed)
	s.typeInto("Field /components/weapon/damage", "78")
	dialogs.ExportGame(s.bench.Document)
	s.press("Export")
	s.expectDialogToSay("quest-web.zip")
	s.press("Try it")
	address := regexp.MustCompile(`http://\S+`).FindString(s.dialogText())
	response, err := http.Get(address + archive.PackFile)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	served, err := io.ReadAll(response.Body)
	if err != nil || string(served) != fixture.Read(t, filepath.Join(parent, "quest-web"))[archive.PackFile] {
		t.Fatalf("what is served is not what was written (%v)", err)
	}
	if game, err := archive.ReadPack(served); err != nil || !strings.Contains(string(game.Text("towers/a.json")), "78") {
		t.Errorf("the game lacks the edit (%v)", err)
	} else if game.GameID() == "" {
		t.Error("the game went out with no id")
	}
}

func TestTheNextExportIsAsTheLastOne(t *testing.T) {
	s, parent := exporting(t, armed)
	dialogs.ExportGame(s.bench.Document)
	s.press("JSON")
	s.widget("Folder").(*kit.Entry).SetText("rosters")
	s.press("Export", "Done")
	if err := os.RemoveAll(filepath.Join(parent, "rosters")); err != nil {
		t.Fatal(err)
	}
	dialogs.ExportGame(s.bench.Document)
	s.press("Export")
	if fixture.Read(t, parent)["rosters/towers.json"] == "" {
		t.Error("there are no rosters beside the project")
	}
}

func TestAnExportThatFailsSaysWhyAndKeepsTheFolder(t *testing.T) {
	s, parent := exporting(t, armed)
	dialogs.ExportGame(s.bench.Document)
	mine := filepath.Join(parent, "mine")
	s.widget("Folder").(*kit.Entry).SetText(mine)
	s.press("Export")
	s.expectDialogToSay("index.html is in the way")
	if folder := s.widget("Folder").(*kit.Entry).Text; folder != mine {
		t.Errorf("the folder is now %s", folder)
	}
}

func TestTheExportDialogNamesTheErrorsThatStopIt(t *testing.T) {
	s, _ := exporting(t, `{"name": "Archer", "components": {"armor": {"flta": 1}}}`)
	dialogs.ExportGame(s.bench.Document)
	s.expectDialogToSay("has 1 error")
	s.expectDialogToSay("Archer: ")
}

func TestNoTwoMenuItemsHaveTheSameKeys(t *testing.T) {
	taken := map[string]string{}
	var look func(*fyne.Menu)
	look = func(menu *fyne.Menu) {
		for _, item := range menu.Items {
			if item.ChildMenu != nil {
				look(item.ChildMenu)
			}
			if keys := dialogs.KeysOf(item.Shortcut); taken[keys] != "" {
				t.Errorf("%s is both %q and %q", keys, taken[keys], item.Label)
			} else if keys != "" {
				taken[keys] = item.Label
			}
		}
	}
	for _, menu := range openEditor(t, twoTowers(t), "").window.MainMenu().Items {
		look(menu)
	}
	if taken[dialogs.KeysOf(kit.ControlShift(fyne.KeyE))] != "Export the game…" {
		t.Errorf("the menus have these keys: %v", taken)
	}
}
