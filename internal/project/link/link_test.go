package link

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

// The tests run this very binary as a player that misbehaves as its stage says.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "--stage=hang":
		time.Sleep(time.Minute)
	case "--stage=crash":
		os.Stdout.WriteString(strings.Repeat("chatter\n", 50000))
		panic("the tower fell over")
	case "--stage=quit":
	default:
		os.Exit(m.Run())
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAllIsSentOnceAndThenOnlyChanges(t *testing.T) {
	project := fixture.Files{"art/орк 1.png": fixture.Sheet(0), "sounds/a.wav": soundtest.Beep(440, 0.2), "towers/a.json": "{}", "towers/b.json": "{}"}.Load(t)
	var pipe bytes.Buffer
	s, from, got := sender{to: gob.NewEncoder(&pipe)}, gob.NewDecoder(&pipe), fixture.Files{}.Load(t)
	for i, edit := range []map[string][]byte{nil, {"towers/a.json": []byte(`{"name": "A"}`)}, {"towers/b.json": {}}, {"towers/b.json": nil, "sounds/a.wav": nil}} {
		project = project.With(edit)
		must(t, s.send(project))
		if i > 0 && pipe.Len() > 100 {
			t.Errorf("edit %d took %d bytes", i, pipe.Len())
		}
		var err error
		got, err = receive(from, got)
		must(t, err)
		if !slices.EqualFunc(folder.Files(got), folder.Files(project), func(a, b string) bool { return a == b && bytes.Equal(got.Text(a), project.Text(b)) }) {
			t.Errorf("after edit %d the game has %v, want %v", i, folder.Files(got), folder.Files(project))
		}
	}
	must(t, s.send(project))
	if pipe.Len() > 0 {
		t.Error("unchanged content was sent")
	}
}

func TestNoPlayerHoldsTheEditorUp(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	project := fixture.Files{"art/big.png": strings.Repeat("more than a pipe holds", 1<<16)}.Load(t)
	for stage, want := range map[string]string{"hang": "", "quit": "", "crash": "(exit status 2).\npanic: the tower fell over"} {
		ended := make(chan error)
		w, err := Open(self, project, stage, func(err error) { ended <- err })
		must(t, err)
		for range 100 {
			w.Show(project)
		}
		if stage == "hang" {
			w.Close()
		}
		if err := <-ended; (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", stage, err)
		}
		w.Show(project)
		w.Close()
	}
}

func TestThePlayerIsFoundBesideTheEditor(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	editor := filepath.Join(dir, "editor")
	must(t, os.Mkdir(filepath.Join(dir, "towersmith-game"), 0o700))
	if _, err := FindPlayer(editor); err == nil || !strings.Contains(err.Error(), dir+". Copy it there") {
		t.Errorf("with none: %v", err)
	}
	player := filepath.Join(dir, map[bool]string{false: "game", true: "game.exe"}[runtime.GOOS == "windows"])
	must(t, os.WriteFile(player, nil, 0o600))
	if got, err := FindPlayer(editor); got != player {
		t.Errorf("found %q, %v", got, err)
	}
	if _, err := Open(player, nil, "", nil); err == nil || !strings.Contains(err.Error(), player) {
		t.Errorf("with one that can't run: %v", err)
	}
}
