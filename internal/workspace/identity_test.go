package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/fixture"
)

// older is a project from before games had ids.
func older() fixture.Files {
	return fixture.Files{"project.json": "\xef\xbb\xbf{\r\n\t\"format\": 1, // kept\r\n\t\"name\": \"Saga\"\r\n}", arrow: `{}`}
}

func save(t *testing.T, w *Workspace) identity {
	t.Helper()
	w.identifyForSave()
	must(t, w.Save())
	saved, err := Load(w.Dir())
	must(t, err)
	if len(w.Unsaved())+len(saved.Problems()) > 0 {
		t.Fatalf("the save leaves %v unsaved, and %v", w.Unsaved(), saved.Problems())
	}
	return identity{saved.GameID(), saved.FormerName()}
}

func TestEachGameFromATemplateHasAnIdentityOfItsOwn(t *testing.T) {
	seen := map[string]bool{"": true}
	for _, name := range append(Templates(), DefaultTemplate) {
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
	w, err := OpenTemplate(DefaultTemplate)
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

func TestAnOlderProjectGetsItsIdentityWithItsFirstSavedEdit(t *testing.T) {
	one, other := open(t, older()), open(t, older())
	save(t, one)
	expectDisk(t, one, older())
	change(t, one, "", setTo(arrow, "/name", `"Bow"`))
	change(t, other, "typing", setTo(content.ProjectFile, "/name", `"Epic"`))
	first, second := save(t, one), save(t, other)
	if first.gameID == "" || second.gameID == "" || first.gameID == second.gameID || first.formerName != "Saga" || second.formerName != "Saga" {
		t.Fatal(first, second)
	}
	expectText(t, one, content.ProjectFile, "\xef\xbb\xbf{\r\n\t\"format\": 1, // kept\r\n\t\"name\": \"Saga\",\r\n\t\"gameId\": \""+first.gameID+"\",\r\n\t\"formerName\": \"Saga\"\r\n}")
	if other.Undo(); other.Project().Name() != "Saga" || other.Project().GameID() != second.gameID {
		t.Errorf("undo leaves %s", other.Project().Text(content.ProjectFile))
	}
}

func TestAnEarlierVersionOfTheSettingsDoesNotTakeTheIdentity(t *testing.T) {
	w := open(t, fixture.Files{"project.json": `{"format": 1, "name": "Epic", "gameId": "1", "formerName": "Saga"}`})
	must(t, w.Restore(content.ProjectFile, []byte(`{"format": 1, "name": "Tale"}`)))
	if got := save(t, w); got != (identity{"1", "Saga"}) {
		t.Error(got)
	}
}

func TestSettingsThatCannotBeChangedHoldUpNoSave(t *testing.T) {
	for text, mode := range map[string]os.FileMode{`{"format": 1}`: 0o444, `{"format": 1`: 0o666} {
		w := open(t, fixture.Files{"project.json": text, arrow: `{"name": "A"}`})
		must(t, os.Chmod(filepath.Join(w.Dir(), content.ProjectFile), mode))
		change(t, w, "", setTo(arrow, "/name", `"Bow"`))
		w.identifyForSave()
		must(t, w.Save())
		expectDisk(t, w, fixture.Files{"project.json": text, arrow: `{"name": "Bow"}`})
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
	moved, err := Load(fixture.Read(t, w.Dir()).Write(t))
	if must(t, err); moved.GameID() != want.gameID || moved.Name() != "Saga" {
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
