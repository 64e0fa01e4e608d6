package play

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// campaignFiles has stages that win themselves in a second, but for a broken one. Their order is c, a, b, d.
func campaignFiles() fixture.Files {
	return fixture.Files{
		"project.json":     `{"format": 1, "name": "Saga", "unlock": "inOrder", "music": "title"}`,
		"stages/base.json": `{"trait": true, "size": [4, 4], "goal": {"type": "survive", "seconds": 1}, "music": "march"}`,
		"stages/a.json":    `{"extends": "base", "order": 2}`,
		"stages/b.json":    `{"extends": "base", "order": 2, "size": [0, 0]}`,
		"stages/c.json":    `{"extends": "base", "order": 1, "lives": 7, "paths": {"main": {"points": [[0, 0], [1, 0]]}}}`,
		"stages/d.json":    `{"extends": "base", "order": 3}`,
	}
}

func launch(t *testing.T, files fixture.Files, options CampaignOptions) *Campaign {
	t.Helper()
	c, err := NewCampaign(files.Load(t), options)
	if err != nil {
		t.Fatal(err)
	}
	c.Draw(680, 470)
	return c
}

// enter gives keys, each followed by a frame. "wait" lets two seconds pass.
func enter(c *Campaign, keys string) {
	for key := range strings.FieldsSeq(keys) {
		c.Screen().PressKey(key)
		for range map[bool]int{true: 120, false: 1}[key == "wait"] {
			c.Advance(frame)
		}
		c.Draw(680, 470)
	}
}

func standing(c *Campaign) string {
	text := "in " + c.session.world.Program.ID + ":"
	if c.InMenu() {
		text = "menu:"
	}
	for _, l := range c.Listings() {
		switch text += " " + l.Stage.ID(); {
		case l.Closed != "":
			text += "-closed"
		case l.Won:
			text += fmt.Sprint("-won", l.BestLives)
		}
	}
	return text
}

func TestStagesOpenInOrderAndAreRemembered(t *testing.T) {
	heard := &fakeSpeakers{}
	options := CampaignOptions{Options: Options{Speakers: heard}, ProgressFile: filepath.Join(t.TempDir(), "new", "saga.json")}
	c := launch(t, campaignFiles(), options)
	for _, step := range []struct{ keys, want, music string }{
		{"Enter Right Enter", "menu: c a-closed b-closed d-closed", "title"},
		{"Left Enter", "in c: c a-closed b-closed d-closed", "march"},
		{"Escape wait", "menu: c a-closed b-closed d-closed", "title"},
		{"Escape wait", "in c: c-won7 a b-closed d-closed", ""},
		{"Enter wait M", "in a: c-won7 a-won0 b-closed d", ""},
		{"Enter", "in d: c-won7 a-won0 b-closed d", "march"},
	} {
		enter(c, step.keys)
		if standing(c) != step.want || heard.music != step.music {
			t.Fatalf("after %s: %s, with music %q; want %s, %q", step.keys, standing(c), heard.music, step.want, step.music)
		}
	}
	options.Speakers = &fakeSpeakers{}
	c = launch(t, campaignFiles(), options)
	enter(c, "Enter Enter")
	if standing(c) != "in d: c-won7 a-won0 b-closed d" || !c.Muted() {
		t.Errorf("the next run: %s, muted %v", standing(c), c.Muted())
	}
	if c = launch(t, campaignFiles(), CampaignOptions{Stage: "d"}); !strings.HasPrefix(standing(c), "in d:") {
		t.Errorf("given a stage: %s", standing(c))
	}
}

func TestTheMenusWorkWithTheMouseAlone(t *testing.T) {
	files := fixture.Files{}
	for i := range 14 {
		files[fmt.Sprintf("stages/s%02d.json", i)] = `{"size": [4, 4]}`
	}
	c := launch(t, files, CampaignOptions{})
	click := func(x, y float32) {
		c.MovePointer(draw.Point{X: x, Y: y})
		c.Draw(680, 470)
		c.Screen().Press()
		c.Draw(680, 470)
	}
	click(340, 252) // Play
	click(657, 228) // the next page
	click(265, 110)
	if got := standing(c); !strings.HasPrefix(got, "in s13:") || strings.Contains(got, "closed") {
		t.Fatal(got)
	}
	click(658, 18) // Stages
	click(50, 28)  // Title
	click(340, 302)
	if !c.Done() {
		t.Error("Quit did nothing")
	}
}

func TestADamagedProgressFileIsKept(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "saga.json")
	for i, text := range []string{`{"stages": {"c": {"won": tr`, ``, `{"stars": 3}`, `{"muted": true} more`, `[]`} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var warnings []string
		c := launch(t, campaignFiles(), CampaignOptions{ProgressFile: file, Warn: func(text string) { warnings = append(warnings, text) }})
		enter(c, "Enter Enter wait")
		aside := fmt.Sprint("saga.json.damaged-", i+1)
		if kept, there := fixture.Read(t, dir)[aside]; !there || kept != text || len(warnings) != 2 || !strings.Contains(c.Notice(), aside) {
			t.Errorf("%q: kept %q, and warned %q", text, kept, warnings)
		}
		if p, err := readProgress(file); err != nil || !p.Stages["c"].Won {
			t.Errorf("%q: saved %v, %v", text, p, err)
		}
	}
}

func TestTheGameGoesOnWhereProgressCannotBeKept(t *testing.T) {
	dir := fixture.Files{"taken.json/inside": "mine", "plain": "mine too"}.Write(t)
	before := fmt.Sprint(fixture.Read(t, dir))
	for _, file := range []string{"taken.json", "plain/saga.json"} {
		c := launch(t, campaignFiles(), CampaignOptions{ProgressFile: filepath.Join(dir, file)})
		enter(c, "Enter Enter wait Escape")
		if standing(c) != "menu: c-won7 a b-closed d-closed" || !strings.Contains(c.Notice(), "can't be saved") {
			t.Errorf("%s: %s, with the notice %q", file, standing(c), c.Notice())
		}
	}
	if after := fmt.Sprint(fixture.Read(t, dir)); after != before {
		t.Errorf("the files are now %s", after)
	}
}

func TestTwoWindowsKeepEachOthersWins(t *testing.T) {
	file := filepath.Join(t.TempDir(), "saga.json")
	one, other := launch(t, campaignFiles(), CampaignOptions{ProgressFile: file, Stage: "c"}), launch(t, campaignFiles(), CampaignOptions{ProgressFile: file, Stage: "d"})
	enter(one, "wait")
	enter(other, "wait")
	if got := standing(launch(t, campaignFiles(), CampaignOptions{ProgressFile: file})); got != "menu: c-won7 a b-closed d-won0" {
		t.Error(got)
	}
}

func TestEachProjectHasItsOwnProgressFile(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	seen := map[string]bool{}
	for _, text := range []string{"Saga", "saga!", "../../Saga", strings.Repeat("漢", 300)} {
		for _, key := range []string{"name", "gameId"} {
			file, err := ProgressFile(fixture.Files{"project.json": fmt.Sprintf(`{"format": 1, %q: %q}`, key, text)}.Load(t))
			if err != nil || seen[file] || filepath.Base(filepath.Dir(file)) != "progress" || len(filepath.Base(file)) > 200 {
				t.Errorf("the %s %q: %q, %v", key, text, file, err)
			}
			seen[file] = true
		}
	}
}

func TestARenamedStageStaysWonAndANewOneOfItsOldIDIsNot(t *testing.T) {
	options := CampaignOptions{ProgressFile: filepath.Join(t.TempDir(), "saga.json"), Stage: "c"}
	enter(launch(t, campaignFiles(), options), "wait")
	files := campaignFiles()
	files["project.json"] = `{"format": 1, "firstIds": {"stages/z": "c", "stages/y": "d"}}`
	files["stages/z.json"], files["stages/y.json"] = files["stages/c.json"], files["stages/d.json"]
	delete(files, "stages/d.json")
	options.Stage = "y"
	c := launch(t, files, options)
	enter(c, "wait")
	if standing(c) != "in y: c z-won7 a b-closed y-won0" {
		t.Error(standing(c))
	}
	if got := standing(launch(t, campaignFiles(), CampaignOptions{ProgressFile: options.ProgressFile})); got != "menu: c-won7 a b-closed d-won0" {
		t.Error("in the version from before the renames:", got)
	}
}
