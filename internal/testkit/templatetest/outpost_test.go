package templatetest_test

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/schema"
)

// picturesIn returns every sprite and icon that a value names, wherever its schema has one.
func picturesIn(field *schema.Field, v content.Value) (names []string) {
	if field == nil {
		return nil
	}
	if v.Text() != "" && (field.Ref == schema.RefSprite || field.Ref == schema.RefIcon) {
		return []string{v.Text()}
	}
	for i, item := range v.Items() {
		names = append(names, picturesIn(field.Child(strconv.Itoa(i), ""), item)...)
	}
	for key, member := range v.Members() {
		names = append(names, picturesIn(field.Child(key, v.Get(field.Tag).Text()), member)...)
	}
	return names
}

func TestOutpostNamesOnlyItsOwnPictures(t *testing.T) {
	project, shown := openTemplate(t, "outpost"), map[string]bool{}
	for _, r := range append(slices.Clone(project.Records()), project.Settings()) {
		for _, name := range picturesIn(project.Schemas().Field(r.Kind().Schema()), r.Value()) {
			sheet, _, _ := strings.Cut(name, ":")
			if project.Lookup(content.Sprites, sheet) == nil || !art.Find(project, name).Body.Exists() {
				t.Errorf("%s names %q, which is not in its art", r.File(), name)
			}
			shown[name] = true
		}
	}
	// These lie deepest: in a level's patch, in a weapon, in a theme's list and in the settings.
	for _, name := range []string{"towers:arc-turret-3", "beams:lance", "props:fungus", "effects:orb"} {
		if !shown[name] {
			t.Errorf("the walk missed %s", name)
		}
	}
}

// Where a record names no picture, the game draws a built-in one.
func TestOutpostLeavesNoPictureToTheGame(t *testing.T) {
	project := openTemplate(t, "outpost")
	needs := func(r *content.Record, paths ...string) {
		for _, path := range paths {
			if !r.Value().Get(strings.Split(path, ".")...).Exists() {
				t.Errorf("%s lacks %s", r.File(), path)
			}
		}
	}
	needs(project.Settings(), "orb")
	for _, r := range withoutTraits(project, content.Towers, content.Enemies, content.Objects) {
		needs(r, "components.look.sprite", "components.look.parts.shadow.sprite")
		if project.HasComponent(r, "weapon") {
			needs(r, "components.look.muzzle", "components.weapon.shot.sprite", "components.weapon.impact.sprite")
		}
		if r.Kind() == content.Enemies {
			needs(r, "components.look.animations.die")
		}
		for _, drawn := range []string{"shield", "particles", "light", "aura"} {
			if project.HasComponent(r, drawn) {
				t.Errorf("%s has %s, which the game draws", r.File(), drawn)
			}
		}
	}
	for _, r := range withoutTraits(project, content.Statuses, content.Cards, content.Stages) {
		needs(r, "icon")
	}
	for _, r := range project.Records(content.Themes) {
		needs(r, "ground.terrain", "road.terrain", "gates.start", "gates.end", "buildSpot")
	}
	for _, r := range project.Records(content.Terrains) {
		needs(r, "sheet", "tiles")
	}
	for _, r := range withoutTraits(project, content.Stages) {
		if project.Lookup(content.Themes, r.Value().Get("theme").Text()) == nil {
			t.Errorf("%s has a built-in theme", r.File())
		}
		for letter, terrain := range r.Value().Get("terrains").Members() {
			if !terrain.Get("terrain").Exists() && terrain.Get("style").Text() != "none" {
				t.Errorf("the terrain %s of %s is drawn in a built-in style", letter, r.File())
			}
		}
	}
}

// The editor and every exported game carry it.
func TestOutpostsArtIsSmall(t *testing.T) {
	files, err := fs.ReadDir(data.FS(), "templates/outpost/art")
	if err != nil {
		t.Fatal(err)
	}
	var size int64
	for _, file := range files {
		info, err := file.Info()
		if err != nil {
			t.Fatal(err)
		}
		size += info.Size()
	}
	if size > 400<<10 {
		t.Errorf("it takes %d KiB", size>>10)
	}
}

func TestOutpostPassesItsPlaytestsAndGrowsHarder(t *testing.T) {
	if testing.Short() {
		t.Skip("the bot plays dozens of games")
	}
	project := openTemplate(t, "outpost")
	records := playtest.All(project)
	results, err := playtest.Run(t.Context(), project, records, playtest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	rates := map[string]float64{}
	for i, result := range results {
		for _, problem := range result.Problems {
			t.Error(problem)
		}
		v := records[i].Value()
		rates[v.Get("stage").Text()+" "+v.Get("bot").Text()] = result.WinRate.Rate
	}
	before := 2.0
	for _, stage := range sim.Stages(project) {
		if idle, tried := rates[stage+" "]; !tried || idle > 0 || rates[stage+" expert"] == 0 {
			t.Errorf("%s needs a playtest that is lost with no player, and one that the expert wins", stage)
		}
		rate := rates[stage+" average"]
		if rate == 0 || rate >= before {
			t.Errorf("the average bot's win rate is %v on %s, after %v", rate, stage, before)
		}
		before = rate
	}
}
