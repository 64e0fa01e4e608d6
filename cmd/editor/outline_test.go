//go:build cgo

package main

import (
	"image"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// wantInView fails unless widgets can be seen whole as the window stands.
func (d *designer) wantInView(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.Await(name+" to be in view", func() bool {
			at, shown := d.look().Widgets[name]
			return shown && at.Box.In(at.Clip)
		})
	}
}

func TestWhatDefinesARecordIsInViewAndTheRestAJumpAway(t *testing.T) {
	d := startEditor(t)
	d.click("Edit survivors")
	d.find("Stage view")
	for name, fields := range map[string][]string{
		"cannon":    {"Field /components/weapon/range", "Field /components/weapon/cooldown", "Field /components/weapon/damage"},
		"slow":      {"Field /duration", "Heading /modifiers/walker.speed"},
		"whetstone": {"Heading /modifiers/weapon.damage"},
		"nest egg":  {"Open /rules"},
		"lich":      {"Field /components/health/max", "Field /components/walker/speed"},
	} {
		d.goTo(name)
		d.wantInView(fields...)
	}
	d.goTo("lich")
	d.click("Jump to Look")
	d.wantInView("Field /components/look/sprite")
	left := d.find("Field /components/look/sprite")
	d.goTo("slow")
	d.wantInView("Field /name")
	d.Key("ctrl+e")
	d.find("Search options")
	d.Key("Escape", "alt+Left")
	d.Await("the form to be where it was left", func() bool { return d.look().Widgets["Field /components/look/sprite"].Box == left })
	d.Key("alt+Up")
	d.Await("the section before", func() bool { return d.look().Focused == "Heading /components/rules" })
}

func TestTheFieldUnderTheCursorStaysWhereItIs(t *testing.T) {
	const rule = "/components/rules/r"
	files := lane()
	files["towers/base.json"] = `{"name": "Base", "description": "Plain.", "components": {"rules": {"r": {"when": {"event": "kill"}, "do": [{"effect": "gold", "amount": "=1"}]}}}}`
	files["towers/heir.json"] = `{"extends": "base"}`
	d := startEditor(t, files.Write(t))
	// stays types each text in turn, and waits for what shows that the form has changed.
	stays := func(field string, typedAndShown ...string) {
		t.Helper()
		d.enter(field)
		var was image.Point
		for i := 0; i < len(typedAndShown); i += 2 {
			if i == 0 {
				was = d.look().Widgets[field].Box.Min
			}
			d.Key("ctrl+a")
			if typedAndShown[i] == "" {
				d.Key("BackSpace")
			} else {
				d.Type(typedAndShown[i])
			}
			d.awaitText(typedAndShown[i+1])
			if now := d.look().Widgets[field]; now.Box.Min != was || !now.Box.In(now.Clip) {
				t.Fatalf("typing %q has moved %s from %v to %v", typedAndShown[i], field, was, now)
			}
		}
		d.Key("Return")
	}
	d.click("Record towers/heir", "Heading "+rule, "Heading "+rule+"/do/0", "More "+rule)
	stays("Field "+rule+"/do/0/amount",
		"=game.wave + game.lives + game.gold + game.level", "the player's level", // the sentence and the description grow
		"=1 +", "Can't run", // a problem comes, here and in the outline
		"=2", "Comes to 2")
	stays("Field "+rule+"/cooldown", "123456", "at most every 123", "x", "Can't run", "", "Comes to 2")
	stays("Field "+rule+"/nth", "3", "once every 3")
}

func TestAStagesThingsAreSelectedWhereTheyAre(t *testing.T) {
	d := startEditor(t)
	d.click("Edit starter")
	d.find("Stage view")
	d.goTo("meadow")
	d.find("List /scenery")
	for name := range d.look().Widgets {
		if strings.HasPrefix(name, "Heading /waves") || strings.HasPrefix(name, "Heading /scenery") {
			t.Errorf("the stage's form lists %s", name)
		}
	}
	d.Click(d.tiles(6.5, 3.5)[0])
	d.wantInView("Field /placed/0/entity")
	d.Do("keydown", "shift")
	d.Click(d.tiles(8, 2.5)[0]) // a second thing, so that neither is shown alone
	d.Do("keyup", "shift")
	d.find("List /placed")
	d.Key("Escape")
	d.Click(d.tiles(8, 2.5)[0])
	d.wantInView("Field /paths/main/points/0/0")
	d.Key("Escape")
	d.find("List /placed")
	d.click("Waves tab", "Wave row 1")
	d.wantInView("Field /waves/1/wait")
	d.click("Group bar 1/0")
	d.wantInView("Field /waves/1/groups/0/delay")
	d.click("Whole record", "List /scenery", "Heading /scenery/0")
	d.wantInView("Field /scenery/0/sprite")
}

func TestAComponentIsCutAndPastedByMenuAndByKeys(t *testing.T) {
	files := lane()
	files["towers/post.json"], files["towers/wall.json"] = `{"name": "Post"}`, `{"components": {"health": {"max": 9}}}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Record towers/arrow", "Menu /components/weapon", "Text Copy", "Record towers/post", "Paste into /components")
	d.click("Record towers/wall", "Heading /components/health")
	d.Key("ctrl+x")
	d.click("Record towers/post", "Heading /components/weapon")
	d.Key("ctrl+v")
	d.find("Field /components/health/max")
	d.save()
	project := fixture.Read(t, dir).Load(t)
	post := project.Record("towers/post").Value().Get("components")
	if post.Get("weapon", "damage").String() != "10" || post.Get("health", "max").String() != "9" || project.Record("towers/wall").Value().Get("components", "health").Exists() {
		t.Errorf("the post has %s", post)
	}
}
