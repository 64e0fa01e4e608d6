package gpu

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

// counting, as the value of paintVariable, makes this binary print its draw calls.
const counting = "count"

type counter struct{ painting }

func (counter) Update() error {
	painter, err := New()
	if err != nil {
		return err
	}
	target := ebiten.NewImage(size.Dx(), size.Dy())
	for _, files := range []fixture.Files{fixture.DenseStage(10), fixture.Crowd(), fixture.DenseStage(5000)} {
		project, err := content.Load(files.FS())
		if err != nil {
			return err
		}
		session, err := play.New(project, "s", play.Options{})
		if err != nil {
			return err
		}
		for range 300 {
			session.Step()
		}
		frame := session.Scene().Draw(size.Dx(), size.Dy())
		for range 3 { // the first may outgrow the atlas, and the second fills the next
			painter.Paint(target, frame)
		}
		fmt.Println("calls", painter.calls)
	}
	fmt.Println("wrong", overflow(painter, target))
	return ebiten.Termination
}

// overflow paints more images than the largest atlas holds, and one that is wider
// than it, and counts those that come out in another's colour.
func overflow(painter *Painter, target *ebiten.Image) (wrong int) {
	const stamps = 24
	frame, colourOf := draw.Frame{Backdrop: &draw.List{}}, func(i int) color.RGBA { return color.RGBA{uint8(10 * i), 9, 99, 255} }
	for i := range stamps {
		img, c := image.NewRGBA(image.Rect(0, 0, 1000, 1000)), colourOf(i)
		if i == stamps/2 {
			img = image.NewRGBA(image.Rect(0, 0, maxSide+8, 8))
		}
		for at := 0; at < len(img.Pix); at += 4 {
			copy(img.Pix[at:], []byte{c.R, c.G, c.B, c.A})
		}
		frame.Ops = append(frame.Ops, draw.Op{Image: img, X: float32(20*i + 10), Y: 10, W: 20, H: 20, Color: draw.White})
	}
	painter.Paint(target, &frame)
	for i := range stamps {
		if target.At(20*i+10, 10) != colourOf(i) {
			wrong++
		}
	}
	return wrong
}

func TestDrawCallsDoNotGrowWithTheEntitiesAndAFullAtlasLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a window")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := xtest.Start(t, 640, 480).Command(self)
	cmd.Env = append(cmd.Env, paintVariable+"="+counting)
	// One call copies the backdrop, and one paints all the rest.
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "calls 2\ncalls 2\ncalls 2\nwrong 0\n") {
		t.Fatalf("%v: %s", err, out)
	}
}
