// Command replay plays a replay of the survivors template, and prints its result.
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
	must(os.Stdout.Write(must(json.Marshal(game.Result()))))
}
