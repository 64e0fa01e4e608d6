package disk_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/cli"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// These tests run commands as other computers would on a shared drive: each has a name of its own, and no lock holds.

const elsewhereVariable = "TOWERSMITH_TEST_ELSEWHERE"

type remoteCommand struct {
	Args []string
	// PauseAt is the change to the disk before which the command says halted, and waits for its input to end.
	PauseAt int
}

func runElsewhere(text string) int {
	var e remoteCommand
	if err := json.Unmarshal([]byte(text), &e); err != nil {
		panic(err)
	}
	disk.BeAnotherComputer(text)
	disk.Intercept(func(op, _ string) error {
		if isChange(op) {
			e.PauseAt--
			if e.PauseAt == 0 {
				fmt.Println(halted)
				_, _ = io.Copy(io.Discard, os.Stdin)
			}
		}
		return nil
	})
	return cli.Run(e.Args, io.Discard, os.Stdout, nil)
}

// elsewhere starts a command, and waits until it pauses, if it is to. finish lets it go on, and waits for its end.
func elsewhere(t *testing.T, e remoteCommand) (paused bool, finish func() (succeeded bool, said string)) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	text, err := json.Marshal(e)
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), elsewhereVariable+"="+string(text), "HOME="+t.TempDir())
	input, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	printed := bufio.NewReader(output)
	if e.PauseAt > 0 {
		line, _ := printed.ReadString('\n')
		paused = line == halted+"\n"
	}
	return paused, func() (bool, string) {
		input.Close()
		said, _ := io.ReadAll(printed)
		return cmd.Wait() == nil, string(said)
	}
}

func arrowProject(t *testing.T) string {
	t.Helper()
	return fixture.Files{"towers/arrow.json": named("arrow"), "towers/heir.json": `{"extends": "arrow", "custom": []}`}.Write(t)
}

// duringARename calls meanwhile at each moment of another computer's rename, and then end with how that has ended.
func duringARename(t *testing.T, meanwhile func(dir string), end func(dir string, succeeded bool, said string)) {
	for at := 1; ; at += fixture.Rounds(1, 6) {
		dir := arrowProject(t)
		paused, finish := elsewhere(t, remoteCommand{[]string{"rename", dir, "towers/arrow", "bow"}, at})
		if paused {
			meanwhile(dir)
		}
		succeeded, said := finish()
		if !paused {
			if at < 15 {
				t.Errorf("a rename made only %d changes: %s", at, said)
			}
			return
		}
		end(dir, succeeded, said)
	}
}

// renamedIn fails unless a project holds all of that rename or none of it.
func renamedIn(t *testing.T, texts map[string]string) bool {
	t.Helper()
	is := func(id, other string) bool {
		return texts["towers/"+id+".json"] == named("arrow") && texts["towers/"+other+".json"] == "" && strings.Contains(texts["towers/heir.json"], `"`+id+`"`)
	}
	if !is("arrow", "bow") && !is("bow", "arrow") {
		t.Fatalf("the project is a mixture: %q", texts)
	}
	return is("bow", "arrow")
}

func TestAnotherComputersReaderLeavesALiveSaveAlone(t *testing.T) {
	duringARename(t, func(dir string) {
		left := treeOf(t, dir)
		renamedIn(t, textsOf(load(t, dir)))
		if status := cli.Run([]string{"validate", dir}, io.Discard, io.Discard, nil); status != 0 {
			t.Errorf("validate gave %d", status)
		}
		expectTree(t, dir, left, "after reading")
	}, func(dir string, succeeded bool, said string) {
		if files := fixture.Read(t, dir); !succeeded || !renamedIn(t, files) || len(files) != 3 {
			t.Fatalf("the rename said %q, and left %q", said, files)
		}
	})
}

func TestAnotherComputersWriterWaitsForALiveSave(t *testing.T) {
	disk.ShortenLockTimeout(t)
	waits := 0
	duringARename(t, func(dir string) {
		left := ownFiles(t, dir)
		if w, err := workspace.OpenLocked(dir); err == nil {
			w.Unlock()
		} else if waits++; !strings.Contains(err.Error(), "another Towersmith") {
			t.Error(err)
		}
		if diff := cmp.Diff(left, ownFiles(t, dir)); diff != "" {
			t.Fatal(diff)
		}
	}, func(dir string, succeeded bool, said string) {
		if !succeeded || !renamedIn(t, fixture.Read(t, dir)) {
			t.Fatalf("the rename said %q", said)
		}
	})
	if waits < fixture.Rounds(10, 1) {
		t.Errorf("it waited only %d times", waits)
	}
}

func TestASaveThatIsTakenOverInItsSleepSaysTrulyWhetherItHappened(t *testing.T) {
	disk.ShortenLease(t)
	refusals := 0
	duringARename(t, func(dir string) {
		if status := cli.Run([]string{"set", dir, "towers/heir", "/custom/-", "7"}, io.Discard, io.Discard, nil); status != 0 {
			t.Fatalf("set gave %d", status)
		}
	}, func(dir string, succeeded bool, said string) {
		files := fixture.Read(t, dir)
		if succeeded != renamedIn(t, files) || !strings.Contains(files["towers/heir.json"], "[7]") || len(files) != 3 {
			t.Fatalf("the rename said %q, and left %q", said, files)
		}
		if strings.Contains(said, "another computer took the project over") {
			refusals++
		}
	})
	if refusals < fixture.Rounds(5, 1) {
		t.Errorf("it was taken over only %d times", refusals)
	}
}

func TestCommandsAtOnceOnSixComputersAreAllKept(t *testing.T) {
	dir := arrowProject(t)
	var running []func() (bool, string)
	for range 6 {
		_, finish := elsewhere(t, remoteCommand{Args: []string{"set", dir, "towers/heir", "/custom/-", `"mark"`}})
		running = append(running, finish)
	}
	for _, finish := range running {
		if succeeded, said := finish(); !succeeded || said != "" {
			t.Errorf("a command said %q", said)
		}
	}
	if files := fixture.Read(t, dir); strings.Count(files["towers/heir.json"], "mark") != 6 || len(files) != 3 {
		t.Errorf("the folder holds %q", files)
	}
}

func TestAReaderReadsAgainIfAnotherComputerSavesMeanwhile(t *testing.T) {
	dir := arrowProject(t)
	_, finish := elsewhere(t, remoteCommand{[]string{"rename", dir, "towers/arrow", "bow"}, 1})
	longAgo := time.Unix(1e9, 0)
	must(t, os.Chtimes(dir, longAgo, longAgo)) // so that a coarse clock can't hide the save
	texts := map[string]string{}
	must(t, disk.View(dir, func(folder *disk.Folder) {
		for _, path := range []string{"towers/arrow.json", "towers/bow.json", "towers/heir.json"} {
			text, err := folder.Read(path, 100)
			must(t, err)
			texts[path] = string(text)
			if finish != nil {
				finish()
				finish = nil
			}
		}
	}))
	if !renamedIn(t, texts) {
		t.Error("the rename is missing")
	}
}
