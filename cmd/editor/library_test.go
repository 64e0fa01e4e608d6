//go:build cgo

package main

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheLibrarySortsShowsFamiliesAndRenames(t *testing.T) {
	files := lane()
	files["towers/tower-2.json"] = `{"name": "Tower 2", "extends": "arrow"}`
	files["towers/tower-10.json"] = `{"name": "Tower 10"}`
	files["towers/zed.json"] = `{"name": "Zed", "extends": "tower-2"}`
	files["towers/yew.json"] = `{"name": "Yew"}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	above := func(first, second string) bool {
		return d.find("Record towers/"+first).Min.Y < d.find("Record towers/"+second).Min.Y
	}
	d.awaitText("2 heirs")
	if !above("tower-2", "tower-10") || !above("tower-10", "zed") {
		t.Error("the towers are not in the order of their names")
	}

	d.click("Record towers/tower-10")
	d.write("Field /name", "Abbey")
	d.awaitText("Abbey")
	time.Sleep(time.Second)
	if above("tower-10", "arrow") {
		t.Error("the row has moved while its name is being typed")
	}
	d.Key("Tab")
	d.Await("the row to take its place", func() bool { return above("tower-10", "arrow") })

	d.click("Record towers/tower-2")
	d.Key("F2")
	d.find("New name")
	d.Type("Zz top")
	d.Key("Return")
	d.Await("the id to follow the name", func() bool { return above("zed", "zz-top") })
	d.click("Families")
	d.Await("the variant under its parent", func() bool { return above("zz-top", "zed") })
	d.Key("ctrl+z")
	d.find("Record towers/tower-2")

	for name, clicks := range map[string][]string{"Rock": {"Create"}, "Snare": {"For sale", "Create"}} {
		d.click("New object")
		d.write("Name", name)
		d.click(clicks...)
	}
	d.find("Record objects/rock")
	d.find("Record objects/snare")
	d.save()
	saved := fixture.Read(t, dir)
	if strings.Contains(saved["objects/rock.json"], "buildable") || !strings.Contains(saved["objects/snare.json"], "buildable") {
		t.Errorf("only the snare should be for sale: %v", saved)
	}
	if saved["towers/tower-2.json"] != files["towers/tower-2.json"] || saved["towers/zed.json"] != files["towers/zed.json"] {
		t.Errorf("one undo should take back the name and the id: %v", saved)
	}

	d.Key("ctrl+w")
	d.click("Recent " + filepath.Base(dir))
	d.Await("families to be remembered", func() bool { return d.find("Record towers/zed").Min.Y < d.find("Record towers/yew").Min.Y })
}
