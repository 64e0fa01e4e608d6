package insight

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
)

// events is the Events tab.
type events struct {
	*Tabs
	page
	list          *list
	topic, entity kit.Select
	leaks, merge  *kit.Button
	count         *kit.Text
	heading       *fyne.Container

	filter inspect.Filter
	// inspected says that the filter is whatever is inspected.
	inspected bool
	// passed holds what is listed.
	passed   []inspect.Entry
	unfolded unfolding
	// pointed holds the list still under the pointer, and chosen is the moment that was last clicked.
	pointed bool
	chosen  rewind.Moment
}

func newEvents(t *Tabs) *events {
	e := &events{Tabs: t, count: kit.NewNote("", 1)}
	e.list = newList(44, 0, e.fill)
	e.topic, e.entity = kit.NewSelect("Kind of event", e.pickTopic), kit.NewSelect("Entity of event", e.pickEntity)
	e.leaks = kit.NewButton(kit.Plain, nil, "Only leaks", func() {
		if e.filter.Topic == inspect.LeaksTopic {
			e.setTopic(0)
		} else {
			e.setTopic(inspect.LeaksTopic)
		}
	})
	e.merge = kit.NewButton(kit.Plain, nil, "Merge repeats", func() {
		e.filter.Apart = !e.filter.Apart
		e.refresh()
	})
	e.merge.Tip = "One line for all that a rule, a heal or a status does to one kind of entity in ten seconds"
	e.heading = kit.Row(6, 4, kit.Sized(164, 0, e.topic.Button), kit.Sized(164, 0, e.entity.Button), e.leaks, e.merge, kit.Indent(4, e.count))
	e.page = newPage(under(e.heading, kit.Pad(4, 2, e.list)))
	return e
}

func (e *events) fill(r *row) {
	i, cause := e.unfolded.entryAt(r.index)
	if e.history == nil || i >= len(e.passed) {
		return
	}
	r.OnHover = func(in bool) { e.pointed = in }
	if cause != nil {
		e.putCause(r, e.unfolded, *cause)
		return
	}
	entry, w := e.passed[i], e.game.World()
	line := entry.Line(w.Program)
	if inspect.TickOf(entry.Moment) > w.Tick && line.Tone == inspect.Plain {
		line.Tone = inspect.Quiet
	}
	e.put(r, "Event", line)
	r.ID = fmt.Sprint("Event ", i+1)
	if entry.Kind == sim.Leaked {
		r.ID = fmt.Sprint("Leak at ", line.Time)
	}
	r.SetSelected(entry.Moment == e.chosen)
	r.Tip, r.OnPress = "", func() { e.goTo(entry.Moment, line.Link) }
}

func (e *events) goTo(m rewind.Moment, link inspect.Link) {
	e.chosen, e.pointed = m, false
	e.pane.GoTo(inspect.TickOf(m))
	if m.Type != nil && !m.Type.Unseen {
		e.pick(inspect.PickAt(e.history, m))
	}
	if m.Kind == sim.Leaked {
		e.host.OpenTab(InspectTab)
	}
	e.host.OpenRecord(link)
	e.refresh()
	e.unfolded.reveal(e.list)
}

func (e *events) show() {
	if e.game == nil {
		e.explain("Press Play. Waves, leaks, deaths, builds, rules, heals and statuses are listed here. A click on one rewinds to it, and shows its causes.")
		return
	}
	e.explain("")
	e.filter.Subject = nil
	if e.inspected {
		e.filter.Subject = e.subject
	}
	before := len(e.passed)
	atEnd := e.list.GetScrollOffset()+e.list.Size().Height >= float32(e.list.length-2)*(rowHeight+theme.Padding())
	e.passed, e.unfolded = e.filter.Apply(e.passed[:0], e.history), unfolding{}
	listed := 0
	for i := range e.passed {
		if listed += e.passed[i].Times; e.passed[i].Order == e.chosen.Order && e.passed[i].Moment == e.chosen {
			e.unfolded = unfolding{i, inspect.Causes(e.game.World().Program.Project, e.chosen.Cause)}
		}
	}
	e.list.show(len(e.passed) + len(e.unfolded.causes))
	if len(e.passed) < before || len(e.passed) > before && atEnd && !e.pointed {
		e.list.ScrollToBottom()
	}
	e.showFilter()
	details, thinned := e.history.Details()
	all := len(e.history.Moments()) + len(details)
	count := prose.Count(all, "event")
	if listed < all {
		count = fmt.Sprint(listed, " of ", count)
	}
	if thinned {
		count += "; older repeats were dropped"
	}
	e.count.SetText(count)
}

func (e *events) showFilter() {
	ref, name := "", "Every entity"
	if s := e.filter.Subject; s != nil {
		ref, name = s.Type.Ref(), "This "+s.Type.Name
	} else if id, known := e.game.World().Program.TypeOf(e.filter.Entity); known {
		ref, name = e.game.World().Program.Types[id].Ref(), e.game.World().Program.Types[id].Name
	} else {
		e.filter.Entity = ""
	}
	e.entity.Put(e.pictureOf(ref, 40), name, theme.ColorNameForeground)
	e.topic.Put(nil, inspect.Topics[e.filter.Topic].Name, theme.ColorNameForeground)
	e.merge.SetSelected(!e.filter.Apart)
	e.leaks.SetSelected(e.filter.Topic == inspect.LeaksTopic)
}

func (e *events) setTopic(topic int) {
	e.filter.Topic = topic
	e.refresh()
}

func (e *events) pickTopic() {
	var items []*fyne.MenuItem
	for i, topic := range inspect.Topics {
		items = append(items, &fyne.MenuItem{Label: topic.Name, Checked: i == e.filter.Topic, Action: func() { e.setTopic(i) }})
	}
	kit.MenuUnder(e.topic.Button, items...)
}

func (e *events) pickEntity() {
	take := func(id string, inspected bool) {
		e.filter.Entity, e.inspected = id, inspected
		e.refresh()
	}
	picker := kit.Picker{Current: e.filter.Entity, OnPick: func(id string) { take(id, false) }, Options: []kit.Option{{Label: "Every entity"}}}
	if e.subject != nil {
		picker.Options = append(picker.Options, kit.Option{Label: "The one that is inspected", Do: func() { take("", true) }})
	}
	for _, t := range inspect.Entities(e.history) {
		picker.Options = append(picker.Options, kit.Option{Value: t.ID, Label: t.Name, Picture: func(pixels int) *image.RGBA { return e.pictureOf(t.Ref(), pixels) }})
	}
	picker.Open(e.entity.Button)
}
