package preview_test

import (
	"crypto/sha256"
	"image"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestCaptionsReachThePlayer(t *testing.T) {
	project := fixture.Battle().Load(t)
	// Each record is hovered where the HUD shows it.
	for file, at := range map[string]image.Point{"towers/gun.json": {280, 440}, "cards/edge.json": {547, 18}, "stages/s.json": {520, 18}} {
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
