//go:build cgo

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheDesignerChoosesAnEncodingByItsPreview(t *testing.T) {
	const arrow, old = "towers/arrow.json", "towers/old.json"
	files := armoury()
	files[old] = "{\"extends\": \"arrow\", \"name\": \"\xa3ucznik\"}\n"
	dir, path := files.Write(t), filepath.Join(t.TempDir(), "towers.csv")
	check(t, os.WriteFile(path, []byte("id;name\r\narrow;\xcb\xf3\xf7\xed\xe8\xea\r\n"), 0o666))
	d := startEditor(t, dir)
	choose := func(encoding, preview string) {
		d.click("Encoding")
		d.Type(encoding)
		d.Key("Return")
		d.awaitText(preview)
	}

	d.click("Record towers/old")
	d.click("Choose its encoding…")
	choose("1250", `"Łucznik"`)
	d.click("Use it")

	d.goTo("import a sheet")
	d.write("Path", path)
	d.Key("Return")
	d.awaitText("towers.csv is not UTF-8")
	d.click("Use it") // which does nothing until one is chosen
	choose("1252", "2: arrow;Ëó÷íèê")
	choose("utf-16be", "try another")
	choose("1251", "2: arrow;Лучник")
	d.click("Use it")
	d.awaitText("becomes Лучник")
	d.click("Import")
	d.Await("the dialog to close", func() bool { return !d.look().shows("Import towers.csv") })
	d.save()
	files[arrow], files[old] = strings.Replace(files[arrow], "Arrow tower", "Лучник", 1), strings.Replace(files[old], "\xa3", "Ł", 1)
	if diff := cmp.Diff(files, fixture.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
}
