package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func smallGame(t *testing.T) string {
	t.Helper()
	return fixture.Files{
		"towers/arrow.json": `{"name": "Arrow"}`, "towers/heir.json": `{"extends": "arrow"}`, "towers/other.json": "{}",
		"enemies/e.json": `{"components": {"walker": {"speed": 9}}}`,
		"stages/s.json":  strings.Replace(smallStage, "{", `{"placed": [], `, 1),
	}.Write(t)
}

// together runs commands at once, and returns their statuses.
func together(commands ...[]string) []int {
	statuses := make([]int, len(commands))
	var running sync.WaitGroup
	for i, args := range commands {
		running.Go(func() { statuses[i], _ = call(args...) })
	}
	running.Wait()
	return statuses
}

func placing(dir string, n int) []string {
	return []string{"set", dir, "stages/s", "/placed/-", fmt.Sprintf(`{"entity": "arrow", "at": [0.%d5, 3]}`, n)}
}

func TestCommandsAtOnceAreAllKept(t *testing.T) {
	dir, beside := smallGame(t), t.TempDir()
	writeFile(t, filepath.Join(beside, "tiles.svg"), `<svg viewBox="0 0 8 8"/>`)
	tiled := writeFile(t, filepath.Join(beside, "m.tmx"), fmt.Sprintf(tinyMap, "tiles"))
	commands := [][]string{{"schemas", dir}, {"import", dir, tiled, "--id", "one"}, {"import", dir, tiled, "--id", "two"}}
	for range 6 { // alike, so that no merge could tell them apart
		commands = append(commands, placing(dir, 1))
	}
	for i, status := range together(commands...) {
		if status != statusDone {
			t.Errorf("%q gave status %d", commands[i], status)
		}
	}
	files := fixture.Read(t, dir)
	if strings.Count(files["stages/s.json"], `"arrow"`) != 6 || files["stages/one.json"] == "" || files["stages/two.json"] == "" {
		t.Errorf("the stages are %s, %s and %s", files["stages/s.json"], files["stages/one.json"], files["stages/two.json"])
	}
}

func TestARenameBesideASetLeavesNoDanglingReference(t *testing.T) {
	for range fixture.Rounds(10, 2) {
		dir := smallGame(t)
		statuses := together([]string{"rename", dir, "towers/arrow", "bow"}, placing(dir, 1))
		succeed(t, "validate", dir)
		if placed := strings.Contains(fixture.Read(t, dir)["stages/s.json"], `"bow"`); statuses[0] != statusDone || placed != (statuses[1] == statusDone) {
			t.Fatalf("the statuses are %v, and the tower's being placed is %v", statuses, placed)
		}
	}
}

func TestTheEditorsSaveBesideCommandsKeepsBoth(t *testing.T) {
	dir := smallGame(t)
	w, err := workspace.Open(dir)
	if err == nil {
		err = w.Do(edit.Command{Do: func(e *edit.Edit) error { return e.Set("stages/s.json", []string{"lives"}, "77") }})
	}
	if err != nil {
		t.Fatal(err)
	}
	saved := make(chan error)
	go func() { saved <- w.Save() }()
	together(placing(dir, 1), placing(dir, 2), placing(dir, 3))
	if err, stage := <-saved, fixture.Read(t, dir)["stages/s.json"]; err != nil || strings.Count(stage, `"arrow"`) != 3 || !strings.Contains(stage, "77") {
		t.Errorf("the save gave %v, and the stage is %s", err, stage)
	}
}
