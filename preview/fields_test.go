package preview_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/fixture"
	"github.com/towersmith/towersmith/internal/form"
	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/preview"
	"github.com/towersmith/towersmith/schema"
)

const battleActions = `[{"time": 0.5, "do": "build", "entity": "gun", "at": [5.5, 2.5]}, {"time": 3, "do": "sell", "at": [5.5, 2.5]},
	{"time": 4, "do": "build", "entity": "pit", "at": [4.5, 1.5]}]`

// observe plays the battle, and sums up all that a player could notice of it.
func observe(t *testing.T, project *content.Project) (summary string, playable bool) {
	t.Helper()
	game, err := preview.New(project, "s", preview.Options{Seed: 1, Actions: []byte(battleActions)})
	if err != nil || len(game.LeftOut()) > 0 {
		return "", false
	}
	picture := image.NewRGBA(image.Rect(0, 0, 480, 320))
	for _, seconds := range []float64{2, 6} {
		if err := game.RunTo(seconds); err != nil {
			t.Fatal(err)
		}
		game.Draw(picture)
		summary += fmt.Sprintf("%s %x ", game.Result().Hash, sha256.Sum256(picture.Pix))
	}
	return summary, true
}

// alternatives are other values for a cell, as JSON.
func alternatives(c form.Cell) []string {
	var values []string
	switch f := c.Field; {
	case f.Type == schema.Number || f.Type == schema.Integer:
		n, _ := c.Value.Number()
		values = []string{fmt.Sprint(n * 2), fmt.Sprint(n + 1), fmt.Sprint(n / 2)}
	case f.Type == schema.Bool:
		values = []string{strconv.FormatBool(!c.Value.Bool())}
	case f.Format == schema.Color:
		values = []string{`"#f80"`}
	case f.Type == schema.Text && f.Ref == "": // a row of terrain or of tiles
		values = []string{`"m"`, `"3"`}
	case f.Type == schema.Choice:
		for _, option := range f.Choices {
			values = append(values, jsondoc.Quote(option.Value))
		}
	default:
		for _, name := range c.Project.Candidates(c.Record, f.Ref) {
			values = append(values, jsondoc.Quote(name))
		}
	}
	return values
}

// leaves visits the fields that hold one value, by the names that declared gives them.
func leaves(name string, c form.Cell, visit func(name string, c form.Cell)) {
	if c.Field.Fields == nil && c.Field.Item == nil && c.Value.Exists() {
		visit(name, c)
	}
	keys := c.Keys()
	for _, f := range c.Field.Fields {
		if f.Hidden {
			keys = append(keys, f.Key)
		}
	}
	for _, key := range keys {
		if child := c.Child(key); child.Field.Format != schema.Patch {
			leaves(name+"/"+child.Field.Key, child, visit)
		}
	}
}

func declared(name string, f *schema.Field, visit func(name string)) {
	children := slices.Clone(f.Fields)
	for _, child := range f.Fields {
		for _, option := range child.Choices {
			children = append(children, option.Fields...)
		}
	}
	if f.Item != nil {
		children = append(children, f.Item)
	}
	if len(children) == 0 {
		visit(name)
	}
	for _, child := range children {
		if child.Format != schema.Patch {
			declared(name+"/"+child.Key, child, visit)
		}
	}
}

// A field is bound to the game if changing it changes how the game goes, or how it looks.
func TestEveryFieldIsBoundToTheGame(t *testing.T) {
	project := fixture.Battle().Load(t)
	baseline, playable := observe(t, project)
	if !playable {
		t.Fatal(project.Problems())
	}
	bound := map[string]bool{}
	for _, r := range project.Records() {
		leaves(string(r.Kind().Schema()), form.Root(project, r), func(name string, c form.Cell) {
			for _, value := range alternatives(c) {
				if bound[name] {
					return
				}
				pointer, text := c.Pointer, value
				if holder := form.Root(project, r).At(pointer.Parent()); holder.Field.Tag == c.Key() && value != c.JSON() {
					pointer, text = holder.Pointer, fmt.Sprintf("{%q: %s}", c.Key(), value)
				}
				node, _ := jsondoc.ParseValue(text)
				doc, err := jsondoc.Parse("", project.Text(r.File())).Set(pointer, node)
				if err != nil {
					t.Fatal(err)
				}
				summary, playable := observe(t, project.With(map[string][]byte{r.File(): doc.Bytes()}))
				bound[name] = playable && summary != baseline
			}
		})
	}
	// These are about the record, not the game. TestCaptionsReachThePlayer covers those that players see.
	about := []string{"$schema", "name", "description", "icon", "notes", "custom", "extends", "trait"}
	for _, kind := range []schema.Name{schema.Entity, schema.Card, schema.Stage, schema.Sprites} {
		for _, f := range project.Schemas().Field(kind).Fields {
			declared(string(kind)+"/"+f.Key, f, func(name string) {
				if !bound[name] && !slices.Contains(about, f.Key) && path.Base(name) != "name" {
					t.Errorf("changing %s changes nothing: bind it in the game, and give it a part in fixture.Battle", name)
				}
			})
		}
	}
}

func TestCaptionsReachThePlayer(t *testing.T) {
	project := fixture.Battle().Load(t)
	// Each record is hovered where the HUD shows it.
	for file, at := range map[string]image.Point{"towers/gun.json": {280, 440}, "cards/edge.json": {575, 18}, "stages/s.json": {548, 18}} {
		seen := map[[32]byte]bool{}
		for _, change := range [][2]string{{"notes", `""`}, {"name", `"Other"`}, {"description", `"Other."`}, {"icon", `"skull"`}} {
			node, _ := jsondoc.ParseValue(change[1])
			doc, _ := jsondoc.Parse("", project.Text(file)).Set(jsondoc.Pointer{change[0]}, node)
			game := start(t, project.With(map[string][]byte{file: doc.Bytes()}))
			picture := image.NewRGBA(image.Rect(0, 0, 680, 470))
			game.MovePointer(at)
			game.Draw(picture)
			if sum := sha256.Sum256(picture.Pix); seen[sum] {
				t.Errorf("the %s of %s is not shown", change[0], file)
			} else {
				seen[sum] = true
			}
		}
	}
}
