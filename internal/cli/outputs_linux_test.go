package cli

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const shoot = "towersmith shot game --stage s --at 0 "

// shell runs a line beside a project's folder.
func shell(t *testing.T, dir, line string) (status int, said string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir = filepath.Dir(dir)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

// writers are the commands that write to a path, which comes last.
var writers = []string{shoot + "-o ", "towersmith simulate game --stage s --record ", "towersmith test game --junit "}

func TestNoOutputOverwritesARecord(t *testing.T) {
	dir := smallGame(t)
	want := fixture.Read(t, dir)
	for _, command := range writers {
		for _, path := range []string{"game/towers/arrow.json", "game/project.json", "/dev/stdout >>game/towers/arrow.json"} {
			if status, said := shell(t, dir, command+path); status != statusBadCall || !strings.Contains(said, "keeps its records") {
				t.Errorf("%s gave %d: %s", command+path, status, said)
			}
		}
	}
	expectFiles(t, dir, want)
}

func TestAFullDiskLeavesTheOldOutputWhole(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	dir := smallGame(t)
	writeFile(t, filepath.Join(dir, "old.csv"), "old")
	want := fixture.Read(t, filepath.Dir(dir))
	for _, command := range writers {
		for _, path := range []string{"game/old.csv", "new.csv"} {
			status, said := shell(t, dir, "ulimit -f 0; "+command+path)
			if status != statusBadCall || !strings.Contains(said, "can't write "+path) || !maps.Equal(want, fixture.Read(t, filepath.Dir(dir))) {
				t.Errorf("%s gave %d: %s", command+path, status, said)
			}
		}
	}
}

func TestDevicesAndPipesAreOutputsToo(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	dir := smallGame(t)
	_, picture := shell(t, dir, shoot+"-o a.png >/dev/null && cat a.png")
	for line, want := range map[string]string{
		shoot + "-o /dev/null":                                                  "Wrote /dev/null",
		shoot + "-o /dev/stdout | cat":                                          picture + "Wrote /dev/stdout",
		shoot + "-o /dev/stdout >out; cat out":                                  picture + "Wrote /dev/stdout",
		"printf old >log; " + shoot + "-o /dev/fd/3 3>>log >/dev/null; cat log": "old" + picture,
		"mkfifo fifo; " + shoot + "-o fifo >/dev/null & cat fifo; wait":         picture,
		shoot + "-o /dev/full":                                                  "towersmith: can't write /dev/full: no space",
	} {
		if _, said := shell(t, dir, line); !strings.HasPrefix(said, want) || !strings.HasPrefix(picture, "\x89PNG") {
			t.Errorf("%s said %.80q", line, said)
		}
	}
}

func TestAFailedWriteToStandardOutputExitsWith2(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	dir := smallGame(t)
	writeFile(t, filepath.Join(dir, "towers/bad.json"), `{"nme": 1}`)
	for _, command := range []string{
		"--help", "--version", "new fresh", "validate game", "validate game --json", "show game towers/arrow", "schemas game",
		"simulate game --stage s", "test game --json", "sheet export game enemies -o out.csv", "shot game --stage s -o out.png",
	} {
		if status, said := shell(t, dir, "towersmith "+command+" >/dev/full"); status != statusBadCall || strings.Count(said, "no space left") != 1 {
			t.Errorf("%s gave %d: %s", command, status, said)
		}
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	var said bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "towersmith", "show", dir, "towers/arrow")
	cmd.Stdout, cmd.Stderr = writer, &said
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != statusBadCall || said.Len() > 0 {
		t.Errorf("into a closed pipe it gave %v: %s", err, &said)
	}
}
