package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Topic is kinds of event that belong together. One with no kinds takes all.
type Topic struct {
	Name  string
	kinds []sim.EventKind
}

// Topics are what the events can be filtered by. The first takes all.
var Topics = []Topic{
	{"All events", nil},
	{"Leaks and lives", []sim.EventKind{sim.Leaked, sim.LivesChanged}},
	{"Deaths", []sim.EventKind{sim.Died}},
	{"Waves", []sim.EventKind{sim.WaveBegan}},
	{"Building", []sim.EventKind{sim.Built, sim.Sold, sim.Upgraded, sim.Moved}},
	{"Levels and cards", []sim.EventKind{sim.LeveledUp, sim.CardTaken}},
	{"Shields and changes", []sim.EventKind{sim.ShieldBroke, sim.Transformed}},
}

// LeaksTopic is the index of the topic that has the leaks.
const LeaksTopic = 1

// A Filter chooses events. The zero Filter takes all.
type Filter struct {
	// Topic is an index of Topics, and Entity the id of a kind of entity or empty.
	Topic   int
	Entity  string
	Subject *Subject
}

// Apply appends the indexes of the moments that pass.
func (f Filter) Apply(indexes []int, moments []rewind.Moment) []int {
	kinds := Topics[f.Topic].kinds
	for i := range moments {
		m := &moments[i]
		if (kinds == nil && m.Kind != sim.Cued || slices.Contains(kinds, m.Kind)) && (f.Entity == "" || m.Type != nil && m.Type.ID == f.Entity) && (f.Subject == nil || f.Subject.is(m)) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Entities returns the kinds of entity that some moment is about, by name.
func Entities(moments []rewind.Moment) []*sim.Type {
	var types []*sim.Type
	seen := map[string]bool{}
	for i := range moments {
		if t := moments[i].Type; t != nil && !t.Unseen && moments[i].Kind != sim.Cued && !seen[t.ID] {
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
