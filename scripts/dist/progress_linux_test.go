//go:build cgo && amd64

package main

import (
	"image"
	"os"
	"path/filepath"
	"testing"
)

func TestAWebPlayerKeepsTheProgressOfAGameThatHadNoID(t *testing.T) {
	const (
		older = `localStorage["towersmith/progress/saga-4d522e41.json"]`
		kept  = `'{"muted": true, "stages": {"field": {"won": true, "bestLives": 5}}}'`
		own   = `JSON.parse(localStorage[Object.keys(localStorage).find((key) => key.endsWith(".game.json"))] ?? "{}")`
	)
	in := unpacked(t)
	in.newGame()
	check(t, os.WriteFile(filepath.Join(in.home, "game", "project.json"), []byte(`{"format": 1, "name": "Saga"}`), 0o666))
	url, page := in.tryIt(), startChromium(t, image.Pt(640, 434))
	page.call("Page.addScriptToEvaluateOnNewDocument", params{"source": older + " = " + kept}, nil)
	page.open(url)
	page.until(started)
	page.settle()
	page.press("KeyM")
	page.until(own + `.muted === false && ` + own + `.stages.field.bestLives == 5 && ` + older + " == " + kept)
}
