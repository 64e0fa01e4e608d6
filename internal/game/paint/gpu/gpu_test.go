package gpu

import (
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/xtest"
)

// Ebitengine wants a process's main thread and a display, so the test runs this
// binary again to paint into the folder that this variable names.
const paintVariable = "TOWERSMITH_TEST_PAINT"

var size = image.Rect(0, 0, 900, 560)

// A moment is a tick of a stage.
type moment struct {
	stage string
	tick  int
}

// moments are a battle's start, height and end screen, and then a parade of effects under each veil.
var moments = []moment{{"s", 0}, {"s", 200}, {"s", 3000}, {"night", 440}, {"fog", 370}, {"rain", 500}}

// frameAt plays up to a moment. It shows one earlier frame on the way, so that a painter has something to keep.
func frameAt(m moment, show func(*draw.Frame)) *draw.Frame {
	files := fixture.Battle().FS()
	if m.stage != "s" {
		files = os.DirFS("../../scene/testdata/parade")
	}
	project, err := content.Load(files)
	if err != nil {
		log.Fatal(err)
	}
	session, err := play.New(project, m.stage, play.Options{Setup: sim.Setup{Seed: 1}})
	if err != nil {
		log.Fatal(err)
	}
	for tick := range m.tick {
		session.Step()
		if tick == m.tick/2 {
			show(session.Scene().Draw(size.Dx(), size.Dy()))
		}
	}
	session.Scene().Hold("gun")
	session.Scene().MovePointer(draw.Point{X: 300, Y: 330})
	return session.Scene().Draw(size.Dx(), size.Dy())
}

type painting struct{ dir string }

func (painting) Draw(*ebiten.Image)         {}
func (painting) Layout(_, _ int) (int, int) { return 64, 64 }

func (p painting) Update() error {
	painter, err := New()
	if err != nil {
		return err
	}
	for _, m := range moments {
		target, pixels := ebiten.NewImage(size.Dx(), size.Dy()), image.NewRGBA(size)
		paint := func(frame *draw.Frame) { painter.Paint(target, frame) }
		paint(frameAt(m, paint))
		target.ReadPixels(pixels.Pix)
		if err := os.WriteFile(filepath.Join(p.dir, fmt.Sprint(m)), pixels.Pix, 0o600); err != nil {
			return err
		}
	}
	return ebiten.Termination
}

func TestMain(m *testing.M) {
	dir := os.Getenv(paintVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	var game ebiten.Game = painting{dir}
	if dir == counting {
		game = counter{}
	}
	if err := ebiten.RunGame(game); err != nil {
		log.Fatal(err)
	}
}

func TestBothPaintersGiveNearlyTheSamePicture(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a window")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir, cmd := t.TempDir(), xtest.Start(t, 640, 480).Command(self)
	cmd.Env = append(cmd.Env, paintVariable+"="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, m := range moments {
		want, got := image.NewRGBA(size), image.NewRGBA(size)
		new(soft.Painter).Paint(want, frameAt(m, func(*draw.Frame) {}))
		if got.Pix, err = os.ReadFile(filepath.Join(dir, fmt.Sprint(m))); err != nil {
			t.Fatal(err)
		}
		mean, unlike := xtest.Difference(want, got, size)
		t.Logf("%v: channels differ by %.2f of 255 on average, and %.4f%% of pixels plainly", m, mean, 100*unlike)
		if mean > 1.5 || unlike > 0.0002 {
			t.Errorf("%v: the pictures differ", m)
		}
	}
}
