//go:build cgo

package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAddAnAtlasGatherFramesAndSeeItReload(t *testing.T) {
	const drawing = `<svg viewBox="0 0 64 32"><rect width="32" height="32" fill="#00f"/><rect x="32" width="32" height="32" fill="#f0f"/></svg>`
	atlas := func(x string) []byte {
		return []byte(`<TextureAtlas imagePath="ships.svg"><SubTexture name="hull.png" x="` + x + `" y="0" width="32" height="32"/>
			<SubTexture name="wing.png" x="0" y="0" width="32" height="32"/></TextureAtlas>`)
	}
	files, bought := plot(), t.TempDir()
	files["stages/plot.json"] = `{"size": [8, 5], "placed": [{"entity": "gun", "at": [3.5, 2.5]}]}`
	files["towers/gun.json"] = `{"components": {"look": {"sprite": "ships:hull"}}}`
	check(t, os.WriteFile(filepath.Join(bought, "ships.svg"), []byte(drawing), 0o600))
	check(t, os.WriteFile(filepath.Join(bought, "ships.xml"), atlas("0"), 0o600))
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.goTo("add an image")
	d.write("Path", filepath.Join(bought, "ships.svg"))
	d.Key("Return")
	d.awaitText("2 cells from its files")

	middle := centre(d.find("Stage view")).Sub(image.Pt(0, 50))
	d.Do("keydown", "shift")
	for _, x := range []int{40, -40, 60} {
		d.Click(middle.Add(image.Pt(x, 0)))
	}
	d.Do("keyup", "shift")
	d.awaitText("then press Enter")
	d.Key("Return")
	d.write("Seconds for each", "0.5 0.1")
	d.click("Animated tile")
	d.click("Add")
	d.save()
	got := strings.Join(strings.Fields(fixture.Read(t, dir)["sprites/ships.json"]), " ")
	if !strings.Contains(got, `"atlas": "ships.xml"`) || !strings.Contains(got, `"walk": { "cells": [1, 0, 1], "lengths": [0.5, 0.1], "tile": true }`) {
		t.Errorf("the sheet is %s", got)
	}

	d.click("Record stages/plot")
	d.Await("the stage", func() bool { return !d.look().shows("from its files") })
	if _, seen := d.findColour(magenta); seen > 1000 {
		t.Fatal("the tower is magenta too soon")
	}
	check(t, os.WriteFile(filepath.Join(dir, "art", "ships.xml"), atlas("32"), 0o600))
	d.Await("the tower to change colour", func() bool { _, seen := d.findColour(magenta); return seen > 1000 })
}
