package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Topic is kinds of event, or of detail, that belong together. One with neither takes all.
type Topic struct {
	Name    string
	kinds   []sim.EventKind
	details []sim.CauseKind
}

// Topics are what the events can be filtered by. The first takes all.
var Topics = []Topic{
	{Name: "All events"},
	{Name: "Leaks and lives", kinds: []sim.EventKind{sim.Leaked, sim.LivesChanged}},
	{Name: "Deaths", kinds: []sim.EventKind{sim.Died}},
	{Name: "Waves", kinds: []sim.EventKind{sim.WaveBegan}},
	{Name: "Building", kinds: []sim.EventKind{sim.Built, sim.Sold, sim.Upgraded, sim.Moved}},
	{Name: "Levels and cards", kinds: []sim.EventKind{sim.LeveledUp, sim.CardTaken}},
	{Name: "Shields and changes", kinds: []sim.EventKind{sim.ShieldBroke, sim.Transformed}},
	{Name: "Rules", details: []sim.CauseKind{sim.RuleRan}},
	{Name: "Heals", details: []sim.CauseKind{sim.HealthGiven}},
	{Name: "Statuses", details: []sim.CauseKind{sim.StatusPut}},
}

// LeaksTopic is the index of the topic that has the leaks.
const LeaksTopic = 1

// A Filter chooses events. The zero Filter takes all, and merges repeats.
type Filter struct {
	// Topic is an index of Topics, and Entity the id of a kind of entity or empty.
	Topic   int
	Entity  string
	Subject *Subject
	// Apart lists each run of a rule, each heal and each status by itself.
	Apart bool
}

// An Entry is one line of the events.
type Entry struct {
	rewind.Moment
	// Detail is the run of a rule, the heal or the status that it is, or nil. The Moment then has no Kind.
	Detail *sim.Cause
	// Times counts it with the repeats that it stands for, and Sum adds up their amounts.
	Times int
	Sum   float64
}

// Apply appends the entries that pass, oldest first.
func (f Filter) Apply(entries []Entry, h *rewind.History) []Entry {
	topic, open := Topics[f.Topic], map[sort]int{}
	all, moments := topic.kinds == nil && topic.details == nil, h.Moments()
	about := func(t *sim.Type, id ecs.ID, born int64) bool {
		return (f.Entity == "" || t != nil && t.ID == f.Entity) && (f.Subject == nil || f.Subject.ID == id && f.Subject.Born == born)
	}
	takeMoments := func(before int64) {
		for ; len(moments) > 0 && moments[0].Order < before; moments = moments[1:] {
			if m := &moments[0]; (all && m.Kind != sim.Cued || slices.Contains(topic.kinds, m.Kind)) && about(m.Type, m.Entity, m.Born) {
				entries = append(entries, Entry{Moment: *m, Times: 1})
			}
		}
	}
	details, _ := h.Details()
	for _, d := range details {
		if !all && !slices.Contains(topic.details, d.Kind) || !about(d.Of, d.Entity, d.Born) {
			continue
		}
		takeMoments(d.Order)
		key := sortOf(d.Cause)
		if i, begun := open[key]; begun && !f.Apart && d.Tick < entries[i].Tick+repeatTicks {
			entries[i].Times, entries[i].Sum = entries[i].Times+1, entries[i].Sum+d.Amount
			continue
		}
		m := rewind.Moment{Event: sim.Event{Entity: d.Entity, Type: d.Of}, Tick: d.Tick, Born: d.Born, Wave: d.Wave, Cause: d.Parent, Order: d.Order}
		open[key], entries = len(entries), append(entries, Entry{m, d.Cause, 1, d.Amount})
	}
	takeMoments(math.MaxInt64)
	return entries
}

// Line describes the entry, and ends with its cause if that is a rule or a status. Only a rule's has a Link.
func (e Entry) Line(program *sim.Program) Line {
	project := program.Project
	if e.Detail == nil {
		return Event(program, e.Moment)
	}
	line := causeLine(project, e.Detail, e.Times, e.Sum)
	if line.Tail = sourceName(project, e.Cause); line.Tail != "" {
		line.Tail = "from " + line.Tail
	}
	if e.Detail.Kind != sim.RuleRan {
		line.Link = Link{}
	}
	return line
}

// Entities returns the kinds of entity that some event is about, by name.
func Entities(h *rewind.History) []*sim.Type {
	var types []*sim.Type
	seen := map[string]bool{}
	for _, e := range (Filter{}).Apply(nil, h) {
		if t := e.Type; t != nil && !t.Unseen && !seen[t.ID] {
			types, seen[t.ID] = append(types, t), true
		}
	}
	slices.SortFunc(types, func(a, b *sim.Type) int { return strings.Compare(a.Name, b.Name) })
	return types
}

// TickOf returns the tick that shows a moment best: before what takes something away, and else after.
func TickOf(m rewind.Moment) int64 {
	if ends(m.Kind) || m.Kind == sim.CardTaken {
		return m.Tick
	}
	return m.Tick + 1
}

var sideNames = [...]string{sim.Player: "the player's side", sim.Enemy: "the enemies' side"}

// Event describes a moment of a game.
func Event(program *sim.Program, m rewind.Moment) Line {
	line, name, amount := Line{Time: Clock(m.Tick)}, "", prose.ShortNumber(m.Amount)
	if m.Type != nil && !m.Type.Unseen {
		name, line.Picture = m.Type.Name, m.Type.Ref()
	}
	if m.Wave >= 0 {
		line.Tail = fmt.Sprint("wave ", m.Wave+1)
	}
	switch lives := prose.CountOf(int64(max(m.Amount, -m.Amount)), "life", "lives"); m.Kind {
	case sim.WaveBegan:
		line.Text, line.Tone, line.Picture = fmt.Sprintf("Wave %d began", int(m.Amount)+1), Changed, "stages/"+program.ID
	case sim.Leaked:
		line.Text, line.Tone = name+" leaked"+leftOf(&m)+", and cost "+lives, Bad
		if m.Side == sim.Player && m.Type.Side() == sim.Enemy {
			line.Text, line.Tone = name+" left the stage, on "+sideNames[m.Side], Plain
		}
	case sim.Died:
		line.Text = name + " died"
		if m.Amount > 0 {
			line.Text += ", and paid " + amount + " gold"
		}
	case sim.Built:
		line.Text = name + " was built for " + amount + " gold"
	case sim.Sold:
		line.Text = name + " was sold for " + amount + " gold"
	case sim.Upgraded:
		line.Text = name + " was upgraded"
		if m.Type.Level != nil {
			line.Text += " to " + cmp.Or(m.Type.Level.Name, "level "+m.Type.Level.Key)
		}
	case sim.Moved:
		line.Text = name + " was moved"
	case sim.ShieldBroke:
		line.Text = name + " lost its shield"
	case sim.Transformed:
		line.Text = "Something turned into " + name
		if m.Amount > 0 {
			line.Text = name + " joined " + sideNames[m.Side]
		}
	case sim.LivesChanged:
		line.Text, line.Tone = cmp.Or(name, "A rule")+" gave "+lives, Good
		if m.Amount < 0 {
			line.Text, line.Tone = cmp.Or(name, "A rule")+" took "+lives, Bad
		}
	case sim.LeveledUp:
		line.Text = "The player reached level " + amount
	case sim.CardTaken:
		line.Text = "The player took a card"
		if int(m.Amount) < len(program.Cards) { // in the past, it may not have been made yet
			card := &program.Cards[int(m.Amount)]
			line.Text, line.Picture = "The player took "+card.Name, card.Record.Ref()
		}
	default:
	}
	return line
}
