package main

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/link"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

func TestItPlaysATemplateWithUnsavedArtFromAnyFolder(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	display, dir := xtest.Start(t, 1024, 680), filepath.Join(t.TempDir(), "мои игры ~ $塔")
	check(os.Mkdir(dir, 0o700))
	check(os.Symlink(self(t), filepath.Join(dir, "game")))
	for _, variable := range append(display.Command("").Env, playVariable+"=1") {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	sample, err := workspace.OpenTemplate(folder.DefaultTemplate)
	check(err)
	flat := func(colour string) map[string][]byte {
		return map[string][]byte{"art/плита.svg": []byte(`<svg viewBox="0 0 8 8"><rect width="8" height="8" fill="` + colour + `"/></svg>`)}
	}
	project := sample.Project().With(flat("#ff00ff")).With(map[string][]byte{
		"objects/slab.json":  []byte(`{"components": {"look": {"sprite": "плита.svg", "scale": 3}}}`),
		"stages/поле-1.json": []byte(`{"size": [5, 5], "placed": [{"entity": "slab", "at": [2.5, 2.5]}]}`),
	})
	player, err := link.FindPlayer(filepath.Join(dir, "editor"))
	check(err)
	ended := make(chan error, 1)
	window, err := link.Open(player, project, "поле-1", func(err error) { ended <- err })
	check(err)
	shows := func(blue uint8) func() bool {
		return func() bool {
			if len(ended) > 0 {
				t.Fatal("the game ended: ", <-ended)
			}
			return display.Screen().RGBAAt(512, 320) == color.RGBA{255, 0, blue, 255}
		}
	}
	defer window.Close()
	display.Await("the first image", shows(255))
	window.Show(project.With(flat("#ff0000")))
	display.Await("the second image", shows(0))
}
