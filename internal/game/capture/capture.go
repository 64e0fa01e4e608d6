// Package capture makes pictures of a game to be shared: a still, or a GIF of a stretch of its past.
package capture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// stillWidth is in pixels.
const stillWidth = 1600

// Still draws the present moment, large, in the shape of a view of that size.
func Still(game *play.Session, view image.Point) *image.RGBA {
	defer game.SetPaused(game.Paused())
	game.SetPaused(false) // whoever takes a picture pauses first, and doesn't want it to say so
	size := image.Pt(stillWidth, min(max(stillWidth*view.Y/max(view.X, 1), stillWidth/3), stillWidth))
	picture := image.NewRGBA(image.Rectangle{Max: size})
	new(soft.Painter).Paint(picture, game.Scene().Draw(size.X, size.Y))
	return picture
}

// The lengths of a GIF, in seconds. All its frames are in memory until it is written.
const (
	UsualSeconds = 8
	MostSeconds  = 20
)

const (
	width, height = 720, 450
	ticksAFrame   = 3
	// frameDelay and offerDelay are in hundredths of a second. An offer takes no game time, but must be seen.
	frameDelay = 100 * ticksAFrame / sim.TicksPerSecond
	offerDelay = 120
	// prerollTicks is the ticks played before the first frame, so that it has the effects already under way.
	prerollTicks = 90
	// samples is how many frames the palette is chosen from.
	samples = 16
)

// A Clip is a stretch of a game's past. It no longer depends on the game, and is safe on any goroutine.
type Clip struct {
	rerun    rewind.Rerun
	from, to int64
}

// Suggest returns the stretch up to the present moment, in seconds. From the very start it is the one ahead.
func Suggest(h *rewind.History) (from, to float64) {
	first, last := h.Span()
	end := h.World().Tick
	if end-first < ticksAFrame {
		end = min(first+UsualSeconds*sim.TicksPerSecond, last)
	}
	return seconds(max(end-UsualSeconds*sim.TicksPerSecond, first)), seconds(end)
}

func seconds(tick int64) float64 { return float64(tick) / sim.TicksPerSecond }

// NewClip takes a stretch, in seconds, of a history that keeps its past.
func NewClip(h *rewind.History, from, to float64) (Clip, error) {
	first, last := h.Span()
	const slack = 0.1 // times are shown in tenths
	if !(from >= seconds(first)-slack && to <= seconds(last)+slack) {
		return Clip{}, fmt.Errorf("the game has been played from %.1f to %.1f seconds", seconds(first), seconds(last))
	}
	c := Clip{from: max(sim.TickAt(max(from, 0)), first), to: min(sim.TickAt(max(to, 0)), last)}
	if c.to-c.from < ticksAFrame || to-from > MostSeconds+slack {
		return Clip{}, fmt.Errorf("the end must come after the start, by at most %d seconds", MostSeconds)
	}
	c.rerun = h.Rerun(c.from - prerollTicks)
	return c, nil
}

// play goes through the clip, and paints one frame in every so many.
func (c Clip) play(ctx context.Context, every int64, take func(picture *image.RGBA, delay int, share float64)) error {
	world, step := c.rerun()
	for world.Tick < c.from-prerollTicks && !world.Over() && ctx.Err() == nil {
		step()
	}
	view, painter, picture := scene.New(world, spectator{}, art.NewCache()), new(soft.Painter), image.NewRGBA(image.Rect(0, 0, width, height))
	view.Draw(width, height) // effects are placed through the last picture's camera
	for tick := world.Tick; tick <= c.to && ctx.Err() == nil; tick++ {
		offered := len(world.Offer) > 0 && !world.Over()
		if tick >= c.from && (offered || (c.to-tick)%(every*ticksAFrame) == 0) {
			delay := frameDelay
			if offered {
				delay = offerDelay
				for range sim.TicksPerSecond { // the cards slide in
					view.Draw(width, height)
					view.Tick()
				}
			}
			painter.Paint(picture, view.Draw(width, height))
			take(picture, delay, float64(tick-c.from)/float64(c.to-c.from))
		}
		if !world.Over() {
			step()
		}
		view.Tick()
	}
	return ctx.Err()
}

// GIF plays the clip, and returns it as a file that loops. It tells progress its share of the way, from 0 to 1.
func (c Clip) GIF(ctx context.Context, progress func(float64)) ([]byte, error) {
	// One palette for all frames keeps still things still, and so the file small.
	colours := make(histogram, shades)
	err := c.play(ctx, max((c.to-c.from)/ticksAFrame/samples, 1), func(picture *image.RGBA, _ int, share float64) {
		colours.count(picture)
		progress(0.15 * share)
	})
	if err != nil {
		return nil, err
	}
	r := newGIFBuilder(colours.palette(transparentIndex), width, height)
	err = c.play(ctx, 1, func(picture *image.RGBA, delay int, share float64) {
		r.add(picture, delay)
		progress(0.15 + 0.75*share)
	})
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(contextWriter{ctx, &file}, &r.GIF); err != nil {
		return nil, err
	}
	progress(1)
	return file.Bytes(), nil
}

// A contextWriter is a writer that fails once its context is done.
type contextWriter struct {
	ctx context.Context
	to  io.Writer
}

func (s contextWriter) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.to.Write(p)
}

// A spectator gives a scene the controls of someone who only watches.
type spectator struct{}

func (spectator) Clicked()            {}
func (spectator) Muted() bool         { return false }
func (spectator) SetMuted(bool)       {}
func (spectator) Do(sim.Action) error { return nil }
func (spectator) Hear(sim.Event)      {}
func (spectator) Paused() bool        { return false }
func (spectator) SetPaused(bool)      {}
func (spectator) Speed() float64      { return 1 }
func (spectator) SetSpeed(float64)    {}
func (spectator) Restart()            {}
func (spectator) NextStage() func()   { return nil }
func (spectator) Menu() func()        { return nil }

var clockTime = regexp.MustCompile(`^(?:(\d+):)?(\d+(?:[.,]\d*)?)$`)

// ParseSeconds reads a moment as it is typed: "72.5", "72,5", or as the clock shows it, "1:12".
func ParseSeconds(text string) (float64, error) {
	parts := clockTime.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, fmt.Errorf("%q is not a time. Type one such as 72.5 or 1:12", text)
	}
	minutes, _ := strconv.ParseFloat("0"+parts[1], 64) // both are digits
	seconds, _ := strconv.ParseFloat(strings.Replace(parts[2], ",", ".", 1), 64)
	return 60*minutes + seconds, nil
}
