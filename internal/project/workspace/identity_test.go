package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// older is a project from before games had ids.
func older() fixture.Files {
	return fixture.Files{"project.json": "\xef\xbb\xbf{\r\n\t\"format\": 1, // kept\r\n\t\"name\": \"Saga\"\r\n}", arrow: `{}`}
}

func save(t *testing.T, w *Workspace) identity {
	t.Helper()
	must(t, w.Save())
	saved, err := folder.Load(w.Dir())
	must(t, err)
	if len(w.Unsaved())+len(saved.Problems()) > 0 {
		t.Fatalf("the save leaves %v unsaved, and %v", w.Unsaved(), saved.Problems())
	}
	return identity{saved.GameID(), saved.FormerName()}
}

func TestEachGameFromATemplateHasAnIdentityOfItsOwn(t *testing.T) {
	seen := map[string]bool{"": true}
	for _, name := range append(folder.Templates()[:fixture.Rounds(len(folder.Templates()), 1)], folder.DefaultTemplate) {
		w, err := OpenTemplate(name)
		must(t, err)
		must(t, w.SaveIn(t.TempDir()))
		got := save(t, w)
		if seen[got.gameID] || got.formerName != "" || w.Project().GameID() != got.gameID {
			t.Errorf("%s is saved as %v", name, got)
		}
		seen[got.gameID] = true
	}
}

func TestATemplateIsSavedAsTheGameThatItWasHandedOutAs(t *testing.T) {
	w, err := OpenTemplate(folder.DefaultTemplate)
	must(t, err)
	change(t, w, "", setTo(content.ProjectFile, "/name", `"Epic"`))
	w.IdentifyTemplate()
	out := w.Project().GameID()
	w.Undo()
	w.IdentifyTemplate()
	must(t, w.SaveIn(t.TempDir()))
	if got := save(t, w); out == "" || got != (identity{gameID: out}) {
		t.Errorf("it went out as %q, and is saved as %v", out, got)
	}
}

func TestAnOlderProjectKeepsTheNameThatItsPlayersProgressGoesBy(t *testing.T) {
	w := open(t, older())
	change(t, w, "", setTo(arrow, "/name", `"Bow"`))
	save(t, w)
	expectText(t, w, content.ProjectFile, older()[content.ProjectFile])
	for _, name := range []string{`"Epic"`, `"Tale"`} {
		change(t, w, "", setTo(content.ProjectFile, "/name", name))
	}
	if got := save(t, w); got != (identity{formerName: "Saga"}) {
		t.Errorf("it is saved as %v", got)
	}
	w.Undo()
	w.Undo()
	expectText(t, w, content.ProjectFile, older()[content.ProjectFile])
}

func TestOlderProjectsOfOneNameAreHandedOutAsDifferentGames(t *testing.T) {
	one, other := open(t, older()), open(t, older())
	if id := Identified(one.Project(), one.Dir()).GameID(); id == "" || id == Identified(other.Project(), other.Dir()).GameID() {
		t.Errorf("both go out as %q", id)
	}
}

func TestAnEarlierVersionOfTheSettingsDoesNotTakeTheIdentity(t *testing.T) {
	w := open(t, fixture.Files{"project.json": `{"format": 1, "name": "Epic", "gameId": "1", "formerName": "Saga"}`})
	must(t, w.Restore(content.ProjectFile, []byte(`{"format": 1, "name": "Tale"}`)))
	if got := save(t, w); got != (identity{"1", "Saga"}) {
		t.Error(got)
	}
}

func TestHandingOutAnOlderProjectGivesItALastingIdentityAndSavesNoEdit(t *testing.T) {
	w := open(t, older())
	change(t, w, "", setTo(content.ProjectFile, "/name", `"Epic"`))
	out := Identified(w.Project(), w.Dir())
	want := identity{out.GameID(), "Saga"}
	if out.GameID() == "" || out.FormerName() != "Saga" || out.Name() != "Epic" {
		t.Fatalf("it goes out as %s", out.Text(content.ProjectFile))
	}
	moved, err := folder.Load(fixture.Read(t, w.Dir()).Write(t))
	must(t, err)
	if moved.GameID() != want.gameID || moved.Name() != "Saga" {
		t.Errorf("the folder holds %s", moved.Text(content.ProjectFile))
	}
	if got := save(t, w); got != want {
		t.Errorf("it went out as %v, and is saved as %v", want, got)
	}
	// A build server begins each time with a fresh checkout.
	must(t, os.WriteFile(filepath.Join(w.Dir(), content.ProjectFile), []byte(older()["project.json"]), 0o666))
	if again := Identified(older().Load(t), w.Dir()); again.GameID() != want.gameID {
		t.Errorf("it went out as %v, and then as %q", want, again.GameID())
	}
}
