//go:build cgo

package main

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// kill ends the editor as a crash would, once some journal has a file with that text.
func (d *designer) kill(journalled string) {
	d.t.Helper()
	d.Await("the journal", func() bool {
		files, _ := filepath.Glob(filepath.Join(d.Home(), ".config", "towersmith", "recovery", "journals", "*", "edits.json"))
		for _, file := range files {
			if text, _ := os.ReadFile(file); strings.Contains(string(text), base64.StdEncoding.EncodeToString([]byte(journalled))) {
				return true
			}
		}
		return false
	})
	pid, err := strconv.Atoi(d.Do("getwindowfocus", "getwindowpid"))
	check(d.t, err)
	process, err := os.FindProcess(pid)
	check(d.t, err)
	check(d.t, process.Kill())
	<-d.ended
}

func TestATypedValueComesBackAfterTheEditorIsKilled(t *testing.T) {
	const arrow = "towers/arrow.json"
	dir, want := lane().Write(t), lane()
	d := startEditor(t, dir)
	d.write("Field /components/weapon/damage", "4217")
	want[arrow] = strings.Replace(want[arrow], "10", "4217", 1)
	d.kill(want[arrow])

	d = startEditorOn(t, d.Display)
	d.awaitText("Restore your unsaved edits?")
	d.Key("Escape")
	d.click("Recent " + filepath.Base(dir))
	d.awaitText("Damage: 10 becomes 4217")
	d.click("Restore")
	d.save()
	if diff := cmp.Diff(want, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAClashShowsBothValuesAndTheRestMerges(t *testing.T) {
	const arrow = "towers/arrow.json"
	dir, want := lane().Write(t), lane()
	d := startEditor(t, dir)
	d.write("Field /components/weapon/range", "7")
	d.write("Field /components/weapon/damage", "12")
	d.Await("the typing", func() bool { return d.look().shows("12") })
	check(t, os.WriteFile(filepath.Join(dir, arrow), []byte(strings.NewReplacer("10", "15", `"cooldown": 1`, `"cooldown": 2`).Replace(want[arrow])), 0o600))
	d.awaitText("clash with your unsaved edits")
	d.Key("ctrl+s")
	d.find("Yours 1")
	if s := d.look(); !s.shows("Weapon › Damage") || !s.shows("12") || !s.shows("15") {
		t.Errorf("it asks %q", s.Texts)
	}
	d.click("Outside 1", "Keep these")
	d.Await("the save", func() bool { return d.look().Title == "Lane – Towersmith" })
	want[arrow] = strings.NewReplacer("3.0", "7", "10", "15", `"cooldown": 1`, `"cooldown": 2`).Replace(want[arrow])
	if diff := cmp.Diff(want, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}
