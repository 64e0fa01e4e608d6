package main

import (
	"cmp"
	"image"
	"os"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/towersmith/towersmith/internal/draw"
	"github.com/towersmith/towersmith/internal/link"
	"github.com/towersmith/towersmith/internal/paint/gpu"
	"github.com/towersmith/towersmith/internal/play"
)

// A window ties a campaign to Ebitengine's loop, input and screen.
type window struct {
	campaign *play.Campaign
	painter  *gpu.Painter
	cursor   image.Point
	keys     []ebiten.Key
	// feed brings the editor's content, or is nil.
	feed     *link.Feed
	recorder recorder
	// interrupted hears of Ctrl+C while there is a recording to be written first.
	interrupted chan os.Signal
}

func newWindow(campaign *play.Campaign) (*window, error) {
	painter, err := gpu.New()
	return &window{campaign: campaign, painter: painter, interrupted: make(chan os.Signal, 1)}, err
}

func (w *window) Update() error {
	if w.feed != nil {
		w.campaign.Reload(w.feed.Project())
	}
	w.readMouse()
	w.readKeys()
	if !ebiten.IsFocused() {
		w.campaign.Session().Scene().ReleaseAll()
	}
	if w.campaign.Advance(time.Second / ebiten.DefaultTPS); w.campaign.Done() || len(w.interrupted) > 0 {
		return ebiten.Termination
	}
	w.recorder.follow(w.campaign)
	return nil
}

func (w *window) readMouse() {
	scene := w.campaign.Session().Scene()
	clicked := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	// The arrow keys move the scene's pointer too, so a resting mouse must leave it be.
	if cursor := image.Pt(ebiten.CursorPosition()); cursor != w.cursor || clicked {
		w.cursor = cursor
		w.campaign.MovePointer(draw.Point{X: float32(cursor.X), Y: float32(cursor.Y)})
	}
	if clicked {
		w.campaign.Screen().Press()
	}
	if !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		scene.Release()
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		w.campaign.Screen().Cancel()
	}
	if _, wheel := ebiten.Wheel(); !w.campaign.InMenu() {
		scene.Zoom(min(max(wheel, -2), 2))
	}
}

func (w *window) readKeys() {
	scene := w.campaign.Session().Scene()
	w.keys = inpututil.AppendJustPressedKeys(w.keys[:0])
	for _, key := range w.keys {
		if key == ebiten.KeyF11 {
			ebiten.SetFullscreen(!ebiten.IsFullscreen())
		}
		if key == ebiten.KeyF2 {
			saveReplay(w.campaign)
		}
		if !w.campaign.InMenu() {
			scene.KeyDown(keyName(key))
		}
		w.campaign.Screen().PressKey(keyName(key))
	}
	w.keys = inpututil.AppendJustReleasedKeys(w.keys[:0])
	for _, key := range w.keys {
		scene.KeyUp(keyName(key))
	}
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
	w.painter.Paint(screen, w.campaign.Draw(size.X, size.Y))
}

// Layout asks for the screen's real pixels, so that nothing is blurred.
func (w *window) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1)
}
