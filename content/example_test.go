package content_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/towersmith/towersmith/content"
)

// game stands for a folder, which os.DirFS would give.
var game = fstest.MapFS{
	"project.json":       {Data: []byte(`{"format": 1, "name": "My game"}`)},
	"enemies/grunt.json": {Data: []byte(`{"components": {"health": {"max": 30}, "walker": {"speed": 1}}}`)},
	"enemies/wolf.json":  {Data: []byte(`{"extends": "grunt", "components": {"walker": {"speed": 3}}}`)},
}

// Each value of a merged record knows the file that it comes from.
func ExampleLoad() {
	project, err := content.Load(game)
	if err != nil {
		log.Fatal(err)
	}
	wolf := project.Record("enemies/wolf").Value().Get("components")
	for _, value := range []content.Value{wolf.Get("health", "max"), wolf.Get("walker", "speed")} {
		fmt.Println(value, "from", value.Place().File)
	}
	// Output:
	// 30 from enemies/grunt.json
	// 3 from enemies/wolf.json
}

// An edit gives a new project, and leaves the old one as it was.
func ExampleProject_With() {
	project, err := content.Load(game)
	if err != nil {
		log.Fatal(err)
	}
	edited := project.With(map[string][]byte{"enemies/wolf.json": []byte(`{"extends": "grnut"}`)})
	for _, problem := range edited.Problems() {
		fmt.Println(problem.File, problem.Severity, problem.Pointer)
	}
	fmt.Println(len(project.Problems()), "problems before")
	// Output:
	// enemies/wolf.json error /extends
	// 0 problems before
}
