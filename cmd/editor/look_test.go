//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestGiveATowerABaseATurretAndAShotAndDragThem(t *testing.T) {
	files := plot()
	files["towers/gun.json"] = `{"components": {"look": {}}}`
	files["art/kit.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="32"><rect x="2" y="2" width="28" height="28" fill="#888"/>
		<path d="M40 24L48 0L56 24Z" fill="#f0f"/><circle cx="80" cy="16" r="4" fill="#ff0"/></svg>`
	files["sprites/kit.json"] = `{"image": "kit.svg", "cell": [32, 32]}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	pick := func(cell int, buttons ...string) {
		d.click(buttons...)
		sheet := d.find("Sheet kit")
		d.Click(image.Pt(sheet.Min.X+sheet.Dx()*(2*cell+1)/6, centre(sheet).Y))
	}
	saved := func() string {
		d.save()
		return strings.Join(strings.Fields(fixture.Read(t, dir)["towers/gun.json"]), "")
	}
	pick(0, "Record towers/gun", "Field /components/look/sprite")
	pick(1, "Picture /components/look", "Add Turret")
	pick(2, "Add Shot")
	made := saved()
	for _, want := range []string{`"sprite":"kit:0"`, `"turret":{"sprite":"kit:1","turns":"aim","points":"up"}`, `"muzzle":[0.`, `"shot":{"sprite":"kit:2"}`, `"type":"projectile"`} {
		if !strings.Contains(made, want) {
			t.Fatalf("%s lacks %s", made, want)
		}
	}
	middle := centre(d.find("Look picture"))
	d.Drag(middle, middle.Add(image.Pt(0, -10)), middle.Add(image.Pt(1, -25)))
	if got := saved(); !strings.Contains(got, `"at":[0,-0.2]`) {
		t.Errorf("after a drag upwards, the tower is %s", got)
	}
	d.Key("ctrl+z")
	if got := saved(); got != made {
		t.Errorf("one undo leaves %s, and not %s", got, made)
	}
}
