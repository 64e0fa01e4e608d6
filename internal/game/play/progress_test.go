package play

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// What a game called "Saga" stored before games had ids. In a browser, the path is the key.
const (
	olderFile     = "towersmith/progress/saga-4d522e41.json"
	olderProgress = "{\n  \"muted\": true,\n  \"stages\": {\n    \"c\": {\n      \"won\": true,\n      \"bestLives\": 5\n    }\n  }\n}\n"
)

// olderPlayer makes a user who has won a stage of such a game, and returns that file.
func olderPlayer(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	dir, err := storeFolder()
	if err == nil {
		err = os.CopyFS(dir, fixture.Files{olderFile: olderProgress}.FS())
	}
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, olderFile)
}

// start launches the campaign as the player's program does, with these settings.
func start(t *testing.T, settings, stage string) *Campaign {
	t.Helper()
	files := campaignFiles()
	files["project.json"] = `{"format": 1, ` + settings + `}`
	file, err := ProgressFile(files.Load(t))
	if err != nil {
		t.Fatal(err)
	}
	return launch(t, files, CampaignOptions{ProgressFile: file, Stage: stage})
}

func TestProgressGoesByTheGamesIDAndIsCarriedOverFromItsName(t *testing.T) {
	const (
		older   = `"name": "Saga"`
		one     = `"name": "Saga", "gameId": "1", "formerName": "Saga"`
		renamed = `"name": "Epic", "gameId": "1", "formerName": "Saga"`
		other   = `"name": "Saga", "gameId": "2", "formerName": "Saga"`
		fresh   = `"name": "Saga", "gameId": "Saga"`
	)
	olderPlayer(t)
	if c := start(t, other, ""); !c.Muted() {
		t.Error("the sound is on again")
	}
	enter(start(t, one, "a"), "wait")
	enter(start(t, older, "d"), "wait")
	for settings, want := range map[string]string{
		older: "c-won5 a b-closed d-won0", one: "c-won5 a-won0 b-closed d", renamed: "c-won5 a-won0 b-closed d",
		other: "c-won5 a b-closed d", fresh: "c a b-closed d",
	} {
		if c := start(t, settings, ""); standing(c) != "menu: "+want || c.Notice() != "" {
			t.Errorf("%s: %s %s", settings, standing(c), c.Notice())
		}
	}
}

func TestANewPlayerGetsNoWinsFromAnOlderNamesakeLater(t *testing.T) {
	const one = `"gameId": "1", "formerName": "Epic"`
	olderPlayer(t)
	start(t, one, "")
	enter(start(t, `"name": "Epic"`, "d"), "wait")
	if got := standing(start(t, one, "")); strings.Contains(got, "won") {
		t.Error(got)
	}
}

func TestOlderProgressThatCannotBeReadYetIsNotGivenUp(t *testing.T) {
	const one = `"gameId": "1", "formerName": "Saga"`
	file := olderPlayer(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.Rename(file, file+".away"))
	must(os.Mkdir(file, 0o700))
	c := start(t, one, "d")
	enter(c, "wait")
	if !strings.Contains(c.Notice(), "can't be saved") {
		t.Errorf("the notice is %q", c.Notice())
	}
	must(os.Remove(file))
	must(os.Rename(file+".away", file))
	enter(c, "M")
	if standing(start(t, one, "")) != "menu: c-won5 a b-closed d-won0" {
		t.Error(standing(start(t, one, "")))
	}
}
