package main

import (
	"cmp"
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/paint/gpu"
	"github.com/towersmith/towersmith/internal/play"
)

// A window ties a session to Ebitengine's loop, input and screen.
type window struct {
	session *play.Session
	painter *gpu.Painter
	cursor  image.Point
	keys    []ebiten.Key
}

func newWindow(session *play.Session) (*window, error) {
	painter, err := gpu.New()
	return &window{session: session, painter: painter}, err
}

func (w *window) Update() error {
	scene := w.session.Scene()
	clicked := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	// The arrow keys move the scene's pointer too, so a resting mouse must leave it be.
	if cursor := image.Pt(ebiten.CursorPosition()); cursor != w.cursor || clicked {
		w.cursor = cursor
		scene.MovePointer(draw.Point{X: float32(cursor.X), Y: float32(cursor.Y)})
	}
	if clicked {
		scene.Click()
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		scene.Cancel()
	}
	_, wheel := ebiten.Wheel()
	scene.Zoom(min(max(wheel, -2), 2))
	w.keys = inpututil.AppendJustPressedKeys(w.keys[:0])
	for _, key := range w.keys {
		if key == ebiten.KeyF11 {
			ebiten.SetFullscreen(!ebiten.IsFullscreen())
		}
		scene.PressKey(keyName(key))
	}
	w.session.Advance(time.Second / ebiten.DefaultTPS)
	return nil
}

// keyName gives a key the name that the scene knows it by.
func keyName(key ebiten.Key) string {
	name := key.String()
	for _, prefix := range []string{"Digit", "Numpad", "Arrow"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return cmp.Or(map[string]string{"Equal": "+", "Add": "+", "Minus": "-", "Subtract": "-"}[name], name)
}

func (w *window) Draw(screen *ebiten.Image) {
	size := screen.Bounds().Size()
	w.painter.Paint(screen, w.session.Scene().Draw(size.X, size.Y))
}

// Layout asks for the screen's real pixels, so that nothing is blurred.
func (w *window) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1)
}
