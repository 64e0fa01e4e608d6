// Package controls is the playtest controls without their widgets: what a game's
// timeline shows, how it starts, and how its towers are copied into the stage.
package controls

import (
	"fmt"
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	// shortestSpan is the ticks that a new game's timeline has room for.
	shortestSpan = 30 * sim.TicksPerSecond
	// markPitch is the least distance between two marks of a kind, and snapReach how near a pointer must come to one.
	markPitch = 7
	snapReach = 6
)

// A Timeline lays a game's past out along a line. The zero value is ready for Follow.
type Timeline struct {
	// Marks are in the order of time. There are never more than fit on the line.
	Marks []Mark
	// From and To are the ticks at the line's ends, Now is on show, and Head the furthest played.
	From, To, Now, Head int64

	history *rewind.History
	width   float32
	key     marksKey
	spare   []Mark
}

// A marksKey is all that the marks depend on.
type marksKey struct {
	from, to int64
	width    float32
	moments  int
	last     rewind.Moment
}

// Follow brings a line of some width up to date, and reports whether its marks must be drawn again.
func (t *Timeline) Follow(h *rewind.History, width float32) bool {
	if h != t.history {
		*t = Timeline{history: h}
	}
	t.From, t.Head = h.Span()
	t.Now, t.width = h.World().Tick, max(width, 1)
	// It grows in leaps and never shrinks, so that marks stay put under the pointer, and through an edit in the past.
	for t.To = max(t.To, t.From+shortestSpan); t.To < t.Head; {
		t.To += (t.To - t.From) / 2
	}
	moments := h.Moments()
	now := marksKey{from: t.From, to: t.To, width: t.width, moments: len(moments)}
	if len(moments) > 0 {
		now.last = moments[len(moments)-1]
	}
	if now == t.key {
		return false
	}
	rescaled := now.from != t.key.from || now.to != t.key.to || now.width != t.key.width
	t.key, t.spare, t.Marks = now, t.Marks, t.gather(moments, t.spare[:0])
	return rescaled || !slices.EqualFunc(t.Marks, t.spare, func(a, b Mark) bool { return a.Kind == b.Kind && a.Tick == b.Tick })
}

func (t *Timeline) gather(moments []rewind.Moment, marks []Mark) []Mark {
	pitch := int64(math.Ceil(markPitch * float64(t.To-t.From) / float64(t.width)))
	var latest [Kinds]int // each kind's last mark, counted from 1
	for i := range moments {
		kind, marked := kindOf(moments[i].Kind)
		switch tick := moments[i].Tick; {
		case !marked:
		case latest[kind] > 0 && tick-marks[latest[kind]-1].Tick < pitch:
			marks[latest[kind]-1].Count++
		default:
			marks = append(marks, Mark{kind, tick, 1, i})
			latest[kind] = len(marks)
		}
	}
	return marks
}

// X returns how far along the line a tick is.
func (t *Timeline) X(tick int64) float32 {
	return float32(float64(tick-t.From) / float64(max(t.To-t.From, 1)) * float64(t.width))
}

// TickAt returns the nearest tick to a point of the line that has been played.
func (t *Timeline) TickAt(x float32) int64 {
	return min(max(t.From+int64(math.Round(float64(x/t.width)*float64(t.To-t.From))), t.From), t.Head)
}

// Near returns the mark that a pointer means, if any. Each kind is drawn at a height of its own.
func (t *Timeline) Near(x, y float32, heights [Kinds]float32) (mark Mark, found bool) {
	least := math.Inf(1)
	for _, m := range t.Marks {
		across := float64(t.X(m.Tick) - x)
		if gap := math.Hypot(across, float64(heights[m.Kind]-y)); math.Abs(across) <= snapReach && gap < least {
			mark, found, least = m, true, gap
		}
	}
	return mark, found
}

// Before returns the tick of the last mark before a tick, or failing that the start.
func (t *Timeline) Before(tick int64) int64 {
	for _, m := range slices.Backward(t.Marks) {
		if m.Tick < tick {
			return m.Tick
		}
	}
	return t.From
}

// After returns the tick of the first mark after a tick, or failing that the head.
func (t *Timeline) After(tick int64) int64 {
	if i := slices.IndexFunc(t.Marks, func(m Mark) bool { return m.Tick > tick }); i >= 0 {
		return t.Marks[i].Tick
	}
	return t.Head
}

// Describe tells what one of the present Marks stands for.
func (t *Timeline) Describe(m Mark) string {
	text := Clock(m.Tick) + " · " + describeMoment(&t.history.Moments()[m.first], t.history.World().Program)
	if m.Count > 1 {
		text += fmt.Sprintf(", and %d more", m.Count-1)
	}
	return text
}

var endings = [...]string{sim.Playing: "has been stopped", sim.Won: "is won", sim.Lost: "is lost"}

// Notice says what a designer must know of where the game stands, or is empty for a game in its present.
func Notice(h *rewind.History) string {
	switch w := h.World(); {
	case w.Over():
		return "The game " + endings[w.Outcome] + ". Drag back along the timeline to see it again, or to play on from there."
	case h.Choosing():
		return "The game waits for you to pick a card."
	case h.Replaying():
		return "In the past. Playing on repeats the recorded actions with the present content. A new action starts a new future."
	default:
		return ""
	}
}

// A Kind is a sort of mark on the timeline.
type Kind uint8

// The kinds of mark.
const (
	Wave Kind = iota
	Leak
	Build
	Card
	// Kinds is how many there are.
	Kinds
)

// A Mark stands for moments of one kind that lie too close to tell apart.
type Mark struct {
	Kind Kind
	// Tick is that of the first of them.
	Tick  int64
	Count int
	// first is its index in the journal.
	first int
}

func kindOf(event sim.EventKind) (kind Kind, marked bool) {
	switch event {
	case sim.WaveBegan:
		return Wave, true
	case sim.Leaked:
		return Leak, true
	case sim.Built, sim.Upgraded, sim.Sold, sim.Moved:
		return Build, true
	case sim.CardTaken:
		return Card, true
	default:
		return 0, false
	}
}

// Clock writes a tick as minutes and seconds.
func Clock(tick int64) string { return prose.Clock(float64(tick) / sim.TicksPerSecond) }

var buildVerbs = map[sim.EventKind]string{sim.Built: "Built", sim.Upgraded: "Upgraded", sim.Sold: "Sold", sim.Moved: "Moved"}

// describeMoment words a moment briefly.
func describeMoment(m *rewind.Moment, program *sim.Program) string {
	switch m.Kind {
	case sim.WaveBegan:
		return fmt.Sprintf("Wave %d began", int(m.Amount)+1)
	case sim.CardTaken:
		if card := int(m.Amount); card < len(program.Cards) {
			return "Took " + program.Cards[card].Name
		}
		return "Took a card" // one that was made after the moment on show
	case sim.Leaked:
		return fmt.Sprintf("%s leaked with %g health", m.Type.Name, math.Ceil(m.Health))
	default:
		return buildVerbs[m.Kind] + " " + m.Type.Name
	}
}
