package templatetest_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

func output(t *testing.T, env []string, command ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, complaints.String())
	}
	return string(out)
}

// program returns the first of some names that is on the path. make test installs them, and requires them.
func program(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("REQUIRE_WINDOW") != "" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// everyTower plays the last stage of survivors, with each tower in its turn.
func everyTower(t *testing.T) *survivorsPlayer {
	project := openTemplate(t, "survivors")
	stages := sim.Stages(project)
	compiled, err := sim.Compile(project, stages[len(stages)-1], nil)
	if err != nil {
		t.Fatal(err)
	}
	player := &survivorsPlayer{World: sim.Begin(compiled, richStart)}
	for _, r := range project.Records(content.Towers) {
		player.army = append(player.army, r.ID())
	}
	for !player.Over() && player.Time() < 240 {
		player.tick()
	}
	return player
}

// randomGames writes some small games of random rules and formulas, and returns their folders and their hashes after three seconds.
func randomGames(t *testing.T) (dirs, hashes []string) {
	for seed := range uint64(16) {
		files := fixture.NewGenerator(seed, 0).Game()
		files["actions.json"] = fixture.RandomActions
		game, err := preview.New(files.Load(t), "s", preview.Options{Seed: 1, Actions: []byte(fixture.RandomActions), Headless: true})
		if err != nil {
			t.Fatal(err)
		}
		for seconds := 0.125; err == nil && seconds <= 3 && len(game.Entities()) < 100; seconds += 0.125 {
			if err = game.RunTo(seconds); err == nil && seconds == 3 {
				dirs, hashes = append(dirs, files.Write(t)), append(hashes, game.Result().Hash)
			}
		}
	}
	if len(dirs) < 8 {
		t.Fatalf("only %d random games stay small", len(dirs))
	}
	return dirs, hashes
}

var richStart = sim.Setup{Seed: 5, Gold: 4000, HasGold: true}

func TestAReplayGivesTheSameHashOnEveryMachine(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the game for four machines")
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other machines are emulated from Linux on amd64")
	}
	player, dir := everyTower(t), t.TempDir()
	replay := sim.Replay{Started: true, Setup: richStart, Until: player.Time(), Actions: player.done}
	replay.Stage = player.Program.ID
	text, err := replay.Text()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "replay.json"), text, 0o666); err != nil || player.Killed < 200 || player.Level < 5 {
		t.Fatalf("%v; %d killed, at level %d", err, player.Killed, player.Level)
	}
	others, hashes := randomGames(t)
	// Node's loader has little room for the environment, so it gets none.
	node := func(t *testing.T) []string {
		return []string{"env", "-i", program(t, "node", "nodejs"), filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")}
	}
	for name, machine := range map[string]struct {
		env    []string
		runner func(*testing.T) []string
	}{
		"amd64": {[]string{"GOAMD64=v1"}, func(*testing.T) []string { return nil }},
		"amd64 v3": {[]string{"GOAMD64=v3"}, func(t *testing.T) []string {
			if cpu, _ := os.ReadFile("/proc/cpuinfo"); strings.Contains(string(cpu), " avx2 ") {
				return nil
			}
			return []string{program(t, "qemu-x86_64-static", "qemu-x86_64"), "-cpu", "max"}
		}},
		"arm64": {[]string{"GOARCH=arm64"}, func(t *testing.T) []string { return []string{program(t, "qemu-aarch64-static", "qemu-aarch64")} }},
		"wasm":  {[]string{"GOOS=js", "GOARCH=wasm"}, node},
	} {
		t.Run(name, func(t *testing.T) {
			runner, binary := machine.runner(t), filepath.Join(dir, strings.ReplaceAll(name, " ", "-"))
			output(t, append(machine.env, "CGO_ENABLED=0"), "go", "build", "-o", binary, "./testdata/replay")
			var result struct {
				Hash    string
				Others  []string
				Skipped []json.RawMessage
			}
			if err := json.Unmarshal([]byte(output(t, nil, slices.Concat(runner, []string{binary, filepath.Join(dir, "replay.json")}, others)...)), &result); err != nil {
				t.Fatal(err)
			}
			if result.Hash != player.Hash() || len(result.Skipped) > 0 {
				t.Errorf("the hash is %s, not %s, and %d actions were skipped", result.Hash, player.Hash(), len(result.Skipped))
			}
			if !slices.Equal(result.Others, hashes) {
				t.Errorf("the random games' hashes are %v, not %v", result.Others, hashes)
			}
		})
	}
}
