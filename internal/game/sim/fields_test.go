package sim_test

import (
	"fmt"
	"hash/crc32"
	"image"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
	"github.com/towersmith/towersmith/schema"
)

const battleActions = `[{"time": 0.5, "do": "build", "entity": "gun", "at": [5.5, 2.5]}, {"time": 3, "do": "sell", "at": [5.5, 2.5]},
	{"time": 4, "do": "build", "entity": "pit", "at": [4.5, 1.5]}]`

// A subject is a game to try changes on.
type subject struct {
	project *content.Project
	options preview.Options
	seconds []float64
}

// observe plays a game, and sums up all that a player could see of it.
func (s subject) observe(project *content.Project) (summary string, playable bool) {
	game, err := preview.New(project, "s", s.options)
	if err != nil || len(game.LeftOut()) > 0 {
		return "", false
	}
	picture := image.NewRGBA(image.Rect(0, 0, 480, 320))
	for _, seconds := range s.seconds {
		_ = game.RunTo(seconds) // a limit shows in the hash
		game.Draw(picture)
		summary += fmt.Sprintf("%s %x ", game.Result().Hash, crc32.ChecksumIEEE(picture.Pix))
	}
	return summary, true
}

// alternatives are other values for a cell, as JSON.
func alternatives(c form.Cell) []string {
	var values []string
	switch f := c.Field; {
	case f.Format == schema.Formula:
		values = []string{`"=0"`, `"=1"`}
	case f.Type == schema.Number || f.Type == schema.Integer:
		n, _ := c.Value.Number()
		values = []string{fmt.Sprint(n * 2), fmt.Sprint(n + 1), fmt.Sprint(n / 2), "0", "1000"}
	case f.Type == schema.Bool:
		values = []string{strconv.FormatBool(!c.Value.Bool())}
	case f.Format == schema.Color:
		values = []string{`"#f80"`}
	case f.Type == schema.Text && f.Ref == "": // a row of terrain or of tiles, or words to show
		values = []string{`"m"`, `"3"`}
	case f.Type == schema.Choice:
		for _, option := range f.Choices {
			values = append(values, jsondoc.Quote(option.Value))
		}
	default:
		for _, name := range append(c.Project.Candidates(c.Record, f.Ref), "other") {
			values = append(values, jsondoc.Quote(name))
		}
	}
	return values
}

// nameOf tells fields apart, but not the copies of one that many events or effects have.
func nameOf(holder, f *schema.Field) string {
	if holder.Format == schema.Filter {
		return "Filter: " + f.Label
	}
	return holder.Label + ": " + f.Label + " (" + f.Help + ")"
}

// leaves visits the written fields that hold one value, with the names of each and of all that it lies in.
func leaves(names []string, c form.Cell, visit func(names []string, c form.Cell)) {
	if c.Field.Fields == nil && c.Field.Item == nil && c.Written.Exists() && !c.Written.IsNull() {
		visit(names, c)
	}
	keys := c.Keys()
	for _, f := range c.Field.Fields {
		if f.Hidden {
			keys = append(keys, f.Key)
		}
	}
	for _, key := range keys {
		if child := c.Child(key); child.Written.Exists() && !slices.Contains(uncounted, key) {
			leaves(append(slices.Clip(names), nameOf(c.Field, child.Field)), child, visit)
		}
	}
}

// uncounted are about the record, and not the game, or only for the menus and progress.
// preview's TestCaptionsReachThePlayer covers those that players see, and game/play the last four.
var uncounted = []string{
	"$schema", "format", "name", "description", "icon", "notes", "comment", "custom", "extends", "trait", "unlock", "gameId", "formerName", "firstIds",
}

func declared(f *schema.Field, seen map[*schema.Field]bool, visit func(name string)) {
	children := slices.Clone(f.Fields)
	for _, child := range f.Fields {
		for _, option := range child.Choices {
			if !option.Former {
				children = append(children, option.Fields...)
			}
		}
	}
	if f.Item != nil {
		children = append(children, f.Item)
	}
	for _, child := range children {
		// What is heard is the matter of game/sound's tests.
		heard := child.Ref == schema.RefSound || len(child.Fields) > 0 && child.Fields[0].Ref == schema.RefSound
		if !seen[child] && !heard && !child.Former && f.Format != schema.Patch && !slices.Contains(uncounted, child.Key) && child.Label != "Menu order" {
			seen[child] = true
			visit(nameOf(f, child))
			declared(child, seen, visit)
		}
	}
}

// bind marks the fields of a game whose change makes a difference.
func (s subject) bind(t *testing.T, bound map[string]bool) {
	baseline, playable := s.observe(s.project)
	if !playable {
		t.Fatal(s.project.Problems())
	}
	for _, r := range append(s.project.Records(), s.project.Settings()) {
		leaves(nil, form.Root(s.project, r), func(names []string, c form.Cell) {
			for _, value := range alternatives(c) {
				if !slices.ContainsFunc(names, func(name string) bool { return !bound[name] }) {
					return
				}
				pointer, text := c.Pointer, value
				if holder := c.Parent(); holder.Field.Tag == c.Key() && value != c.JSON() {
					pointer, text = holder.Pointer, fmt.Sprintf("{%q: %s}", c.Key(), value)
				}
				node, _ := jsondoc.ParseValue(text)
				doc, err := jsondoc.Parse("", s.project.Text(r.File())).Set(pointer, node)
				if c.Written.Exists() && !c.Stored().Exists() { // the form shows it in a longer form than the file has
					return
				} else if err != nil {
					t.Fatal(err)
				}
				if summary, playable := s.observe(s.project.With(map[string][]byte{r.File(): doc.Bytes()})); playable && summary != baseline {
					for _, name := range names {
						bound[name] = true
					}
				}
			}
		})
	}
}

// decorated is a stage with all that an imported map can have.
func decorated() fixture.Files {
	const finish = `"opacity": 0.9, "tint": "#cdf", "crop": {"from": [1, 1], "size": [6, 6]}`
	return fixture.Files{
		"art/a.png": fixture.Sheet(0), "sprites/own.json": `{"image": "a.png", "cell": [8, 8]}`, "sprites/other.json": `{"image": "a.png"}`,
		"stages/s.json": `{"size": [8, 6], "goal": {"type": "none"}, "background": "#123",
			"scenery": [{"sprite": "own:1", "at": [1, 2], "scale": 3, "stretch": 2, "under": 1, ` + finish + `}],
			"layers": [{"sheet": "own", "pixels": [3, 3], "order": "right-down", "rows": ["", "0 1", "2"], ` + finish + `},
				{"sheet": "own", "offset": [0, 1], "interleave": true, "rows": ["1"]},
				{"sheet": "own", "sheets": ["own"], "depth": "surface", "hidden": false, "offset": [0, 5], "rows": ["1:2"]},
				{"sheet": "own", "offset": [0, 5], "repeat": "across", "rows": ["1"]}]}`,
	}
}

// paved is a stage with a project's terrains, painted and as a road.
func paved() fixture.Files {
	return fixture.Files{
		"terrains/ash.json": `{"color": "#111"}`, "terrains/clay.json": `{"color": "#a52"}`,
		"stages/s.json": `{"size": [8, 6], "goal": {"type": "none"}, "terrains": {"a": {"terrain": "ash"}}, "terrain": ["aa"],
			"paths": {"main": {"terrain": "clay", "width": 1, "points": [[0, 3.5], [8, 3.5]]}}}`,
	}
}

// dressed is a game with all that a look, a shot and a sheet can have.
func dressed() fixture.Files {
	atlas := func(x int) string {
		return fmt.Sprintf(`<TextureAtlas imagePath="a.png"><SubTexture name="rock" x="%d" y="0" width="8" height="6"/></TextureAtlas>`, x)
	}
	return fixture.Files{
		"project.json": `{"format": 1, "orb": "own:2"}`, "cards/c.json": `{"modifiers": {"weapon.damage": {"add": 1}}}`,
		"art/a.png": fixture.Sheet(0), "art/b.png": fixture.Sheet(90), "art/c.png": fixture.Sheet(180), "art/a.xml": atlas(0), "art/b.xml": atlas(8),
		"sprites/own.json":    `{"image": "a.png", "cell": [8, 8], "animations": {"blink": {"cells": [1, 0, 2], "lengths": [0.3, 0.2], "tile": true}}}`,
		"sprites/packed.json": `{"image": "a.png", "atlas": "a.xml", "pixelsPerTile": 8, "cellNames": {"0": "rock"}}`,
		"sprites/loose.json":  `{"image": "a.png", "moreImages": ["b.png"]}`,
		"towers/gun.json": `{"components": {
			"look": {"sprite": "packed:rock", "turns": "aim", "points": "up", "muzzle": [0.5, 0.25], "animations": {"idle": "own:blink", "wave": "tree"}, "parts": {
				"top": {"sprite": "goblin", "turns": "aim", "points": "up", "at": [0.25, 0.25], "scale": 1, "order": 1, "ground": false, "pivot": [0.25, 0.25], "tint": "#0af", "opacity": 0.9},
				"fan": {"sprite": "gem", "turns": "spin", "spin": 100, "at": [-0.5, 0], "animations": {"idle": "coin"}}}},
			"weapon": {"range": 9, "cooldown": 0.5, "damage": 1, "delivery": {"type": "projectile", "speed": 6}, "shot": {"sprite": "goblin", "points": "up", "scale": 1, "spin": 0}, "impact": {"sprite": "own:1", "scale": 1}},
			"weapon:ray": {"range": 9, "cooldown": 0.1, "damage": 1, "delivery": {"type": "instant"}, "shot": {"sprite": "own:2", "fill": "tile"}},
			"rules": {"r": {"when": {"event": "every", "seconds": 1.95}, "do": [{"effect": "animate", "animation": "wave"}]}}}}`,
		"enemies/frail.json": `{"components": {"health": {"max": 1}, "walker": {"speed": 1}, "bounty": {"xp": 1}}}`,
		"enemies/tough.json": `{"components": {"look": {"sprite": "packed:rock"}, "health": {"max": 999}, "walker": {"speed": 1}}}`,
		"stages/s.json": `{"size": [8, 6], "paths": {"main": {"points": [[0, 4.5], [8, 4.5]]}}, "placed": [{"entity": "gun", "at": [4.5, 1.5]}],
			"layers": [{"sheet": "own", "rows": ["1"]}], "scenery": [{"sprite": "loose:1", "at": [5, 2], "scale": 1.5, "tall": true}, {"sprite": "packed:0", "at": [7, 1]}],
			"waves": [{"wait": 0, "groups": [{"enemy": "frail", "count": 1}, {"enemy": "tough", "count": 1, "delay": 0.5}]}]}`,
	}
}

// A field is bound to the game if changing it changes how the game goes, or how it looks.
func TestEveryFieldIsBoundToTheGame(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays thousands of games")
	}
	bound := map[string]bool{}
	subject{fixture.Battle().Load(t), preview.Options{Seed: 1, Actions: []byte(battleActions)}, []float64{2, 6}}.bind(t, bound)
	subject{decorated().Load(t), preview.Options{Seed: 1}, []float64{0}}.bind(t, bound)
	subject{paved().Load(t), preview.Options{Seed: 1}, []float64{0}}.bind(t, bound)
	subject{dressed().Load(t), preview.Options{Seed: 1}, []float64{0.4, 1.2, 1.4, 1.6, 1.8, 2}}.bind(t, bound)
	for _, name := range slices.Sorted(maps.Keys(trials)) {
		subject{trials[name].files().Load(t), trials[name].options(), []float64{2, 3}}.bind(t, bound)
	}
	seen := map[*schema.Field]bool{}
	for _, kind := range []schema.Name{schema.Project, schema.Entity, schema.Status, schema.Card, schema.Stage, schema.Sprites} {
		declared(schema.Builtin().Field(kind), seen, func(name string) {
			if !bound[name] {
				bound[name] = true
				t.Errorf("nothing shows that the game reads %s. Bind it, and give it a trial", name)
			}
		})
	}
}
