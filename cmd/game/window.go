// Command game plays a Towersmith project on Ebitengine, on a desktop or in a browser.
// It ships as towersmith-game, and is the program of every exported game.
package main

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/gpu"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/game/sound/speaker"
)

// A window ties a campaign to Ebitengine's loop, input and screen.
type window struct {
	campaign *play.Campaign
	painter  *gpu.Painter
	cursor   image.Point
	keys     []ebiten.Key
	touches  []ebiten.TouchID
	// host is the desktop's or the browser's.
	host *host
}

// runWindow plays until the player or the host ends it.
func runWindow(campaign *play.Campaign, h *host) error {
	painter, err := gpu.New()
	if err != nil {
		return err
	}
	speaker.Open(sound.Speakers)
	return ebiten.RunGame(&window{campaign: campaign, painter: painter, host: h})
}

func warn(text string) { fmt.Fprintln(os.Stderr, "towersmith-game: warning:", text) }

func sayUnsaved(campaign *play.Campaign, err error) {
	warn(err.Error())
	campaign.Say(scene.Notice{Title: "The replay was not saved", Text: err.Error(), Bad: true})
}

func (w *window) Update() error {
	if !w.host.beforeUpdate(w.campaign) || w.campaign.Done() {
		return ebiten.Termination
	}
	w.readMouse()
	w.readKeys()
	if !ebiten.IsFocused() {
		w.campaign.Session().Scene().ReleaseAll()
	}
	w.campaign.Advance(time.Second / ebiten.DefaultTPS)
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
	if touched := w.readFinger(); !touched && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		scene.Release()
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		w.campaign.Screen().Cancel()
	}
	if _, wheel := ebiten.Wheel(); !w.campaign.InMenu() {
		scene.Zoom(min(max(wheel, -2), 2))
	}
}

// readFinger takes the first finger on a touch screen for the mouse, and reports whether there is one.
func (w *window) readFinger() bool {
	w.touches = ebiten.AppendTouchIDs(w.touches[:0])
	if len(w.touches) == 0 {
		return false
	}
	x, y := ebiten.TouchPosition(w.touches[0])
	w.campaign.MovePointer(draw.Point{X: float32(x), Y: float32(y)})
	if inpututil.TouchPressDuration(w.touches[0]) == 1 {
		w.campaign.Screen().Press()
	}
	return true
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
