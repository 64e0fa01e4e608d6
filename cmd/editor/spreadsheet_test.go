//go:build cgo

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnImportedSheetKeepsTheEditorsEditsAndAsksOfClashes(t *testing.T) {
	dir, path := armoury().Write(t), filepath.Join(t.TempDir(), "towers.csv")
	d := startEditor(t, dir)
	d.find("Record towers/arrow")
	d.goTo("export a sheet towers")
	d.write("Path", path)
	d.Key("Return")
	var exported []byte
	d.Await("the sheet", func() bool {
		exported, _ = os.ReadFile(path)
		return exported != nil
	})
	importWith := func(replacements ...string) {
		check(t, os.WriteFile(path, []byte(strings.NewReplacer(replacements...).Replace(string(exported))), 0o666))
		d.goTo("import a sheet")
		d.write("Path", path)
		d.Key("Return")
	}

	d.click("Show the sheet")
	for _, edit := range [][2]string{{"arrow buildable.cost", "50"}, {"gun buildable.cost", "120"}, {"gun weapon.damage", "8"}} {
		d.click("Cell towers/" + edit[0])
		d.Type(edit[1])
		d.Key("Return")
	}
	importWith("Arrow tower,,45,3,", "Arrow tower,,46,4,", ",100,", ",101,")
	d.awaitText("clash in 2 cells")
	d.awaitText("Before either change: 45")
	d.click("Sheet 1")
	d.awaitText("clash in 1 cell.")
	d.click("Import")
	d.awaitText("clash in 1 cell.")
	d.click("Project 2")
	d.awaitText("1 tower changed")
	d.click("Import")
	d.Await("the dialog to close", func() bool { return !d.look().shows("Import towers.csv") })

	importWith("Arrow tower,,45,3,", "Arrow tower,,47,4,", ",100,", ",101,")
	d.awaitText("46 becomes 47")
	d.click("Import")
	const arrow, gun = "towers/arrow.json", "towers/gun.json"
	d.awaitFiles(dir, [3]string{arrow, "45", "47"}, [3]string{arrow, `"range": 3`, `"range": 4`}, [3]string{gun, "100", "120"}, [3]string{gun, `"damage": 3`, `"damage": 8`})
}
