package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func TestAddingSounds(t *testing.T) {
	w, dir := open(t, towers()), t.TempDir()
	add := func(name, text string) error {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		_, err := addMedia(w, filepath.Join(dir, name))
		return err
	}
	low, high := soundtest.Beep(220, 0.1), soundtest.Beep(880, 0.1)
	must(t, add("Twang.wav", low))
	must(t, add("twang.WAV", high))
	if err := add("twang.wav", low[:200]); err == nil || !strings.Contains(err.Error(), "twang.wav: the file is cut short") {
		t.Errorf("half a sound: %v", err)
	}
	if err := add("song.flac", "fLaC"); err == nil || !strings.Contains(err.Error(), "WAV, OGG and MP3") {
		t.Errorf("an MP3: %v", err)
	}
	must(t, w.Save())
	if fixture.Read(t, w.Dir())["sounds/Twang.wav"] != high {
		t.Error("the second sound was not saved over the first")
	}
	w.Undo()
	w.Undo()
	must(t, w.Save())
	expectDisk(t, w, towers())
}

func TestSoundsReloadButNeverHalfWritten(t *testing.T) {
	w := open(t, towers())
	await := watching(t, w)
	const twang = "sounds/bows/twang.wav"
	low, high := soundtest.Beep(220, 0.1), soundtest.Beep(880, 0.1)
	must(t, os.MkdirAll(filepath.Dir(w.onDisk(twang)), 0o700))
	must(t, os.WriteFile(w.onDisk(twang), []byte(low), 0o600))
	await(twang, low)

	must(t, os.WriteFile(w.onDisk(twang), []byte(high[:300]), 0o600))
	must(t, os.WriteFile(w.onDisk("sounds/later.wav"), []byte(low), 0o600))
	await("sounds/later.wav", low)
	expectText(t, w, twang, low)

	must(t, os.WriteFile(w.onDisk(twang), []byte(high), 0o600))
	await(twang, high)
	must(t, os.Remove(w.onDisk(twang)))
	await(twang, "")
}
