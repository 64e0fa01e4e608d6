// Command replay plays a replay of the survivors template, and prints its result.
// Further arguments are projects with an actions.json, whose games' hashes it prints as "Others".
package main

import (
	"encoding/json"
	"io/fs"
	"log"
	"os"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/preview"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	project := must(content.Load(must(fs.Sub(data.FS(), "templates/survivors"))))
	game := must(preview.New(project, "", preview.Options{Actions: must(os.ReadFile(os.Args[1])), Headless: true}))
	must(game, game.RunTo(game.RecordedUntil()))
	var others []string
	for _, dir := range os.Args[2:] {
		other := must(preview.New(must(content.Load(os.DirFS(dir))), "s", preview.Options{Seed: 1, Actions: must(os.ReadFile(dir + "/actions.json")), Headless: true}))
		must(other, other.RunTo(3))
		others = append(others, other.Result().Hash)
	}
	must(os.Stdout.Write(must(json.Marshal(struct {
		preview.Result
		Others []string
	}{game.Result(), others}))))
}
