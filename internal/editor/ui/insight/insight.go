// Package insight is the tabs that explain the running game: Inspect, Events and
// What if, and the switches for the overlays.
package insight

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/lab/whatif"
)

// A Tab is one of the three, or none of them.
type Tab uint8

// The tabs.
const (
	NoTab Tab = iota
	InspectTab
	EventsTab
	WhatIfTab
)

// Host is what the tabs call back.
type Host interface {
	// OpenTab brings one of them to the front, and calls SetOpen.
	OpenTab(Tab)
	// OpenRecord shows a record in the inspector, and leaves the game as it is.
	OpenRecord(inspect.Link)
}

// Pane is what shows the game.
type Pane interface {
	Session() *play.Session
	Waiting() bool
	GoTo(tick int64)
	TogglePause()
	Redraw()
}

// Tabs follow the pane's game. Only the open one does any work for its widgets.
type Tabs struct {
	// Inspect, Events and WhatIf are the tabs' contents, and Overlays the switches.
	Inspect, Events, WhatIf, Overlays fyne.CanvasObject

	host Host
	pane Pane
	doc  *document.Document
	open Tab

	// game and history are nil while nothing is played, and subject while nothing is inspected.
	game    *play.Session
	history *rewind.History
	subject *inspect.Subject
	// left is the subject of the game that waits, or nil.
	left     *inspect.Subject
	extent   whatif.Extent
	overlays scene.Overlays
	// shown is when the open tab was last brought up to date.
	shown time.Time

	details    *details
	events     *events
	comparison *comparison
}

// New makes the tabs, with none of them open.
func New(doc *document.Document, host Host, pane Pane) *Tabs {
	t := &Tabs{host: host, pane: pane, doc: doc}
	doc.Subscribe(document.Renamed, func() {
		if t.subject != nil {
			t.history = t.game.History()
			t.subject.MoveTo(t.history)
		}
	})
	t.details, t.events, t.comparison = newDetails(t), newEvents(t), newComparison(t)
	t.Inspect, t.Events, t.WhatIf = t.details.whole, t.events.whole, t.comparison.whole
	t.Overlays = kit.Row(1, -1,
		t.newSwitch("ranges", "Show ranges", &t.overlays.Ranges),
		t.newSwitch("targets", "Show targets", &t.overlays.Targets),
		t.newSwitch("bodies", "Show bodies", &t.overlays.Bodies))
	return t
}

func (t *Tabs) newSwitch(icon, tip string, on *bool) *kit.Button {
	button := kit.NewTool(kit.Icon(icon), tip, nil)
	button.OnPress = func() {
		*on = !*on
		button.SetSelected(*on)
		t.refresh()
	}
	return button
}

// SetOpen says which tab is on show.
func (t *Tabs) SetOpen(tab Tab) {
	t.open = tab
	if tab != WhatIfTab {
		t.comparison.stop()
	}
	t.refresh()
}

// refresh is for after a click, which must show at once.
func (t *Tabs) refresh() {
	t.shown = time.Time{}
	t.Follow()
	if t.game != nil {
		t.pane.Redraw()
	}
}

// showEvery is how often the words follow a running game. Nobody reads faster, and each change of text costs a texture.
const showEvery = 250 * time.Millisecond

// Follow takes in the game as it stands. Call it on each frame, and whenever the game begins, jumps or stops.
func (t *Tabs) Follow() {
	var h *rewind.History
	if t.game = t.pane.Session(); t.game != nil {
		h = t.game.History()
	}
	if h != t.history {
		t.history, t.subject, t.left, t.shown = h, t.left.In(h), t.subject, time.Time{}
	}
	if !t.pane.Waiting() {
		t.left = nil
	}
	if h != nil {
		t.extent.Follow(h)
		if t.subject != nil {
			t.subject.Follow(t.game.Paused())
		}
		t.game.Scene().Lens = t.lens()
	}
	if t.open == NoTab || h != nil && !t.game.Paused() && !t.game.World().Over() && time.Since(t.shown) < showEvery {
		return
	}
	t.shown = time.Now()
	[...]func(){InspectTab: t.details.show, EventsTab: t.events.show, WhatIfTab: t.comparison.show}[t.open]()
}

func (t *Tabs) running() bool {
	return t.game != nil && !t.game.Paused() && !t.game.World().Over() && !t.game.Choosing()
}

func (t *Tabs) lens() scene.Lens {
	w := t.game.World()
	lens := scene.Lens{Overlays: t.overlays, OnClick: t.clicked, Reviewing: t.game.Paused() && (w.Tick < t.extent.Tick || w.Over())}
	switch s := t.subject; {
	case s == nil || t.open == NoTab:
	case s.Alive():
		lens.Marked = s.ID
	case s.Gone():
		lens.LastPlace = &s.At
	}
	return lens
}

// clicked leaves the tabs alone for someone who is busy playing: opening one would move the field under the pointer.
func (t *Tabs) clicked(id ecs.ID, played bool) {
	if t.subject == nil || t.subject.ID != id || !t.subject.Alive() {
		t.pick(inspect.Pick(t.history, id))
	}
	if t.game.Paused() || !played {
		t.host.OpenTab(InspectTab)
	}
}

func (t *Tabs) pick(subject *inspect.Subject) { t.subject, t.shown = subject, time.Time{} }
