package preview_test

import (
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/preview"
)

func tower(damage int) []byte {
	return fmt.Appendf(nil, `{"components": {"weapon": {"range": 2, "cooldown": 1, "damage": %d}}}`, damage)
}

// lane is one tower beside a road, along which ten enemies walk.
func lane() *content.Project {
	project, err := content.Load(fstest.MapFS{
		"project.json":       {Data: []byte(`{"format": 1, "name": "Lane"}`)},
		"towers/arrow.json":  {Data: tower(1)},
		"enemies/grunt.json": {Data: []byte(`{"components": {"health": {"max": 30}, "walker": {"speed": 1}}}`)},
		"stages/lane.json": {Data: []byte(`{"size": [8, 4], "paths": {"main": {"points": [[0, 1.5], [8, 1.5]]}},
			"placed": [{"entity": "arrow", "at": [4.5, 2.5]}],
			"waves": [{"wait": 0, "groups": [{"enemy": "grunt", "count": 10, "interval": 10}]}]}`)},
	})
	if err != nil {
		log.Fatal(err)
	}
	return project
}

// Play a stage to its end, and draw the last moment.
func Example() {
	game, err := preview.New(lane(), "lane", preview.Options{Seed: 1})
	if err == nil {
		err = game.RunTo(600)
	}
	if err != nil {
		log.Fatal(err)
	}
	game.Draw(image.NewRGBA(image.Rect(0, 0, 960, 540)))
	result := game.Result()
	fmt.Println(result.Outcome, "with", result.Lives, "lives")
	// Output: won with 10 lives
}

// A running game takes edited content, and goes on.
func ExampleGame_Reload() {
	project := lane()
	game, err := preview.New(project, "lane", preview.Options{Seed: 1})
	if err == nil {
		err = game.RunTo(29)
	}
	if err == nil {
		err = game.Reload(project.With(map[string][]byte{"towers/arrow.json": tower(30)}))
	}
	if err == nil {
		err = game.RunTo(600)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Result().Leaked, "got through before the edit, and", game.Result().Killed, "were killed after it")
	// Output: 3 got through before the edit, and 7 were killed after it
}
