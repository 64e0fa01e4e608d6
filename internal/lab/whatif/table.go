package whatif

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/inspect"
)

// A Row is one figure of both games. Its tone says whether the change did the player good.
type Row struct {
	Label, Before, After string
	Tone                 inspect.Tone
}

// toneOf takes how a figure moved, with more being better.
func toneOf(moved int) inspect.Tone {
	return [...]inspect.Tone{inspect.Bad, inspect.Plain, inspect.Good}[moved+1]
}

func counted(label string, before, after int64, better int) Row {
	row := Row{label, strconv.FormatInt(before, 10), strconv.FormatInt(after, 10), toneOf(better * cmp.Compare(after, before))}
	if before != after {
		row.After += fmt.Sprintf(" (%+d)", after-before)
	}
	return row
}

func (s *Side) outcome() (word string, rank int) {
	switch {
	case s.Err != nil:
		return "Stopped", 0
	case s.Outcome == sim.Lost:
		return "Lost", 0
	case s.Outcome == sim.Won:
		return "Won", 2
	}
	return "Playing", 1
}

// Table sets the games side by side.
func (c *Comparison) Table() []Row {
	b, a := c.Before, c.After
	was, wasRank := b.outcome()
	is, isRank := a.outcome()
	rows := []Row{
		{"Outcome", was + ", " + inspect.Clock(b.Tick), is + ", " + inspect.Clock(a.Tick), toneOf(cmp.Compare(isRank, wasRank))},
	}
	lives := sim.HasLives(b.World) || sim.HasLives(a.World)
	if lives {
		rows = append(rows, counted("Lives", b.Lives, a.Lives, 1))
	}
	if sim.HasGold(b.World) || sim.HasGold(a.World) {
		rows = append(rows, counted("Gold", b.Gold, a.Gold, 1))
	}
	if lives {
		rows = append(rows, counted("Leaks", b.Leaked, a.Leaked, -1))
	}
	for i := 0; lives && i < max(b.LatestWave(), a.LatestWave()); i++ {
		row := Row{Label: fmt.Sprint("Leaks in wave ", i+1), Before: b.leaksIn(i), After: a.leaksIn(i), Tone: inspect.Changed}
		if b.reached(i) && a.reached(i) {
			row.Tone = toneOf(cmp.Compare(b.Waves[i].Leaked, a.Waves[i].Leaked))
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *Side) reached(wave int) bool { return wave < len(s.Waves) && s.Waves[wave].Begun }

func (s *Side) leaksIn(wave int) string {
	if !s.reached(wave) {
		return "not reached"
	}
	text := strconv.FormatInt(s.Waves[wave].Leaked, 10)
	if !s.Waves[wave].Ended && !s.Over() {
		text += " so far"
	}
	return text
}

// Verdict says the most important difference.
func (c *Comparison) Verdict() (string, inspect.Tone) {
	b, a := c.Before, c.After
	switch {
	case a.Outcome == sim.Lost && b.Outcome != sim.Lost:
		return "Now the game is lost", inspect.Bad
	case a.Leaked == 0 && b.Leaked > 0:
		return "No leaks now, down from " + strconv.FormatInt(b.Leaked, 10), inspect.Good
	case a.Outcome == sim.Won && b.Outcome == sim.Lost:
		return "Now the game is won", inspect.Good
	case b.Outcome == sim.Lost && a.Tick > b.Tick:
		return "It holds out " + inspect.Clock(a.Tick-b.Tick) + " longer", inspect.Good
	case a.Outcome == sim.Lost && a.Tick < b.Tick:
		return "It is lost " + inspect.Clock(b.Tick-a.Tick) + " sooner", inspect.Bad
	case a.Leaked != b.Leaked:
		return fmt.Sprintf("%s now, %d before", prose.Count(a.Leaked, "leak"), b.Leaked), toneOf(cmp.Compare(b.Leaked, a.Leaked))
	case slices.ContainsFunc(c.Table(), func(r Row) bool { return r.Before != r.After }):
		return "As many leaks as before", inspect.Plain
	}
	return "No difference in these figures", inspect.Plain
}

// Fate describes what the change does to one enemy, known by its entity's id and the
// tick of its birth in either game. It tells nothing if the other game has no such enemy.
func (c *Comparison) Fate(t *sim.Type, born int64) []inspect.Line {
	for _, in := range []*Side{c.Before, c.After} {
		born := func(e enemy) bool { return e.born == born && (e.kind.entity == t.ID || e.last == t.ID) }
		i := slices.IndexFunc(in.enemies, func(e enemy) bool { return born(e) && e.end == sim.Leaked })
		if i < 0 {
			i = slices.IndexFunc(in.enemies, born)
		}
		if i < 0 {
			continue
		}
		k := in.enemies[i].kind
		place := len(ofKind(in.enemies[:i], k))
		before, after := ofKind(c.Before.enemies, k), ofKind(c.After.enemies, k)
		if place >= min(len(before), len(after)) {
			break
		}
		was, is := before[place], after[place]
		line := inspect.Line{Text: fmt.Sprintf("That %s: before, it %s. After, it %s.", t.Name, was.fate(), is.fate())}
		if was.end == sim.Leaked && is.end == sim.Died {
			line.Tone = inspect.Good
		} else if is.end == sim.Leaked {
			line.Tone = inspect.Bad
		}
		return []inspect.Line{line}
	}
	return nil
}

func ofKind(enemies []enemy, k enemyKind) []enemy {
	return slices.DeleteFunc(slices.Clone(enemies), func(e enemy) bool { return e.kind != k })
}

func (e enemy) fate() string {
	switch e.end {
	case sim.Leaked:
		return "leaks with " + prose.ShortNumber(e.health) + " health"
	case sim.Died:
		return "dies at " + inspect.Clock(e.tick)
	case sim.Vanished:
		return "vanishes at " + inspect.Clock(e.tick)
	default:
		return "is still on the field"
	}
}
