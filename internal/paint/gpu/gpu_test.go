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
	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/fixture"
	"github.com/towersmith/towersmith/internal/paint/soft"
	"github.com/towersmith/towersmith/internal/play"
	"github.com/towersmith/towersmith/internal/xtest"
)

// Ebitengine wants a process's main thread and a display, so the test runs this
// binary again to paint into the folder that this variable names.
const paintVariable = "TOWERSMITH_TEST_PAINT"

var size = image.Rect(0, 0, 900, 560)

// moments are ticks of a battle: its start, its height, and its end screen.
var moments = []int{0, 200, 3000}

func frameAt(tick int) *draw.Frame {
	project, err := content.Load(fixture.Battle().FS())
	if err != nil {
		log.Fatal(err)
	}
	session, err := play.New(project, "s", play.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for range tick {
		session.Step()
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
	for _, tick := range moments {
		target, pixels := ebiten.NewImage(size.Dx(), size.Dy()), image.NewRGBA(size)
		painter.Paint(target, frameAt(tick))
		target.ReadPixels(pixels.Pix)
		if err := os.WriteFile(filepath.Join(p.dir, fmt.Sprint(tick)), pixels.Pix, 0o600); err != nil {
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
	if err := ebiten.RunGame(painting{dir}); err != nil {
		log.Fatal(err)
	}
}

func TestBothPaintersGiveNearlyTheSamePicture(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir, cmd := t.TempDir(), xtest.Start(t, 640, 480).Command(self)
	cmd.Env = append(cmd.Env, paintVariable+"="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, tick := range moments {
		want, got := image.NewRGBA(size), image.NewRGBA(size)
		new(soft.Painter).Paint(want, frameAt(tick))
		if got.Pix, err = os.ReadFile(filepath.Join(dir, fmt.Sprint(tick))); err != nil {
			t.Fatal(err)
		}
		mean, unlike := xtest.Difference(want, got, size)
		t.Logf("tick %d: channels differ by %.2f of 255 on average, and %.4f%% of pixels plainly", tick, mean, 100*unlike)
		if mean > 1.5 || unlike > 0.0002 {
			t.Errorf("tick %d: the pictures differ", tick)
		}
	}
}
