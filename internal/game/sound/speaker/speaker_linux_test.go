package speaker

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

// inProcess runs the test again in a process of its own, since each has one
// device. There it has no sound server, and ALSA has only this configuration,
// in which DIR is a new folder.
func inProcess(t *testing.T, alsa string, test func(dir string)) {
	t.Helper()
	if dir := os.Getenv("SPEAKER_TEST"); dir != "" {
		test(dir)
		return
	}
	dir := t.TempDir()
	config := filepath.Join(dir, "alsa.conf")
	if err := os.WriteFile(config, []byte(strings.ReplaceAll(alsa, "DIR", dir)), 0o600); err != nil {
		t.Fatal(err)
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=2m")
	child.Env = append(os.Environ(), "SPEAKER_TEST="+dir, "ALSA_CONFIG_PATH="+config, "PULSE_SERVER=unix:"+filepath.Join(dir, "none"))
	var complaints strings.Builder
	child.Stderr = &complaints
	if out, err := child.Output(); err != nil || complaints.Len() > 0 {
		t.Errorf("%v\n%s%s", err, out, &complaints)
	}
}

func TestWithoutADeviceAllIsSilent(t *testing.T) {
	inProcess(t, "", func(string) {
		if err := open(sound.Speakers); err == nil {
			t.Error("it found a device")
		}
		Open(sound.Speakers)
		if allocations := testing.AllocsPerRun(100, func() { sound.Speakers.Play(nil, "boom") }); allocations > 0 {
			t.Errorf("a sound that nobody hears costs %v allocations", allocations)
		}
	})
}

func TestMusicReachesTheDevice(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays in real time")
	}
	if _, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY); err != nil {
		t.Skip("ALSA is not installed")
	}
	inProcess(t, `pcm.default { type file; file "DIR/out"; format raw; slave.pcm { type null } }`, func(dir string) {
		// A pipe lets the test set the pace, as a device would.
		if err := syscall.Mkfifo(filepath.Join(dir, "out"), 0o600); err != nil {
			t.Fatal(err)
		}
		wav := soundtest.Tone{Hz: []float64{440, 660}, Seconds: 1, Rate: 48000, Bits: 24}.WAV()
		sound.Speakers.Music(fixture.Files{"sounds/a.wav": string(wav)}.Load(t), "a.wav")
		Open(sound.Speakers)
		pipe, err := os.Open(filepath.Join(dir, "out"))
		if err != nil {
			t.Fatal(err)
		}
		frames, heard := make([]byte, 1024*sound.FrameBytes), ""
		for range 3000 {
			time.Sleep(10 * time.Millisecond)
			if _, err := io.ReadFull(pipe, frames); err != nil {
				t.Fatal(err)
			}
			left, right := soundtest.Stereo(frames)
			if heard = fmt.Sprintf("%.0f and %.0f Hz", left.Pitch(sound.Rate), right.Pitch(sound.Rate)); heard == "440 and 660 Hz" {
				return
			}
		}
		t.Errorf("heard %s", heard)
	})
}

func TestTheStaticEditorLinksNoDriver(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "github.com/towersmith/towersmith/cmd/editor")
	list.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := list.Output()
	if packages := strings.Fields(string(out)); err != nil || slices.Contains(packages, "github.com/ebitengine/purego") {
		t.Errorf("%v\n%s", err, out)
	}
}
