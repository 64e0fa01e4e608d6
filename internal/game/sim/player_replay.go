package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// A Replay is a file of actions. One that was recorded begins with a "start",
// which says how its game was set up, and how far it went.
type Replay struct {
	// Started says that it has a start. Until is in seconds, or 0 for no end.
	Started bool
	Setup
	Until float64
	// Ended says that the game was won or lost by then, and not just left.
	Ended   bool
	Actions []Action
}

// Deadline returns when to stop a game of the replay, in seconds, given how long a game may usually last. One that
// was played to its end gets that long again, since after an edit the same moves may need more time.
func (r Replay) Deadline(usual float64) float64 {
	if r.Until > 0 && !r.Ended {
		return r.Until
	}
	return r.Until + usual
}

const startVerb = "start"

// ParseReplay reads a file of actions. Its error lists every problem, each with its place.
func ParseReplay(schemas *schema.Set, name string, text []byte) (Replay, error) {
	doc := jsondoc.Parse(name, text)
	if err := doc.Err(); err != nil {
		return Replay{}, err
	}
	var faults []error
	fault := func(at *jsondoc.Node, message string) {
		line, column := doc.Place(at.KeyStart)
		faults = append(faults, fmt.Errorf("%s:%d:%d: %s", name, line, column, message))
	}
	for _, problem := range schemas.Validate(schema.Actions, doc.Root) {
		pointer, _ := jsondoc.ParsePointer(problem.Pointer)
		for doc.Root.At(pointer) == nil {
			pointer = pointer.Parent()
		}
		fault(doc.Root.At(pointer), problem.Message)
	}
	if faults != nil {
		return Replay{}, errors.Join(faults...)
	}
	var r Replay
	for i, item := range doc.Root.Items() {
		switch {
		case item.Get("do").Text != startVerb:
			r.Actions = append(r.Actions, readAction(item))
		case i > 0 || item.Get("time").Num != 0:
			fault(item, "A start must be the first action, at time 0.")
		case !r.readStart(item):
			fault(item.Get("seed"), "A seed must be plain digits, and fit in 64 bits.")
		}
	}
	return r, errors.Join(faults...)
}

func readAction(item *jsondoc.Node) Action {
	do := Verb(item.Get("do").Text)
	on := func(key string) bool { return item.Get(key) == nil || item.Get(key).True() }
	return Action{
		Time: item.Get("time").Num, Do: do, Entity: item.Get("entity").Str(), Level: item.Get("level").Str(), Card: item.Get("card").Str(),
		Path: item.Get("path").Str(), At: pointOf(item.Get("at")), To: pointOf(cmp.Or(item.Get("to"), item.Get("direction"))),
		Fire: do == Aim && on("fire"), On: do == Immortal && on("on"),
	}
}

func pointOf(n *jsondoc.Node) Vec {
	if n == nil {
		return Vec{}
	}
	return Vec{n.Get("0").Num, n.Get("1").Num}
}

// readStart reports whether the seed could be read.
func (r *Replay) readStart(item *jsondoc.Node) bool {
	number := func(key string, otherwise float64) float64 {
		if n := item.Get(key); n != nil {
			return n.Num
		}
		return otherwise
	}
	r.Started, r.Stage, r.Until, r.Ended = true, item.Get("stage").Text, number("until", 0), item.Get("ended").True()
	r.Seed, r.Wave, r.Gold, r.HasGold = 1, int(number("wave", 1))-1, int64(number("gold", 0)), item.Get("gold") != nil
	r.Cards = xslices.Map(item.Get("cards").Items(), (*jsondoc.Node).Str)
	var err error
	if seed := item.Get("seed"); seed != nil { // a float would round the largest
		r.Seed, err = strconv.ParseInt(seed.Text, 10, 64)
	}
	return err == nil
}

// Text returns the replay as a file, one action a line. It fails rather than return one that ParseReplay refuses.
func (r Replay) Text() ([]byte, error) {
	lines := xslices.Map(r.Actions, actionLine)
	if r.Started {
		lines = slices.Insert(lines, 0, r.startLine())
	}
	text := []byte("[\n  " + strings.Join(lines, ",\n  ") + "\n]\n")
	if len(text) > jsondoc.MaxBytes {
		return nil, fmt.Errorf("its %d actions would pass the limit of %d MiB on a replay. Record a shorter game", len(r.Actions), jsondoc.MaxBytes>>20)
	}
	if _, err := ParseReplay(schema.Builtin(), "replay", text); err != nil {
		return nil, fmt.Errorf("it could not be played again: %w", err)
	}
	return text, nil
}

// timeText is the shortest time that falls on the same tick.
func timeText(seconds float64) string {
	tick := TickAt(seconds)
	return jsondoc.Decimal(float64(tick*100/TicksPerSecond) / 100)
}

func (r Replay) startLine() string {
	line := fmt.Sprintf(`{"time": 0, "do": %q, "stage": %s, "seed": %d`, startVerb, jsondoc.Quote(r.Stage), r.Seed)
	if r.Wave > 0 {
		line += fmt.Sprintf(`, "wave": %d`, r.Wave+1)
	}
	if r.HasGold {
		line += fmt.Sprintf(`, "gold": %d`, r.Gold)
	}
	if len(r.Cards) > 0 {
		line += `, "cards": [` + strings.Join(xslices.Map(r.Cards, jsondoc.Quote), ", ") + "]"
	}
	if r.Until > 0 {
		line += `, "until": ` + timeText(r.Until)
	}
	if r.Ended {
		line += `, "ended": true`
	}
	return line + "}"
}

func actionLine(a Action) string {
	line := fmt.Sprintf(`{"time": %s, "do": %q`, timeText(a.Time), a.Do)
	writes := verbs[a.Do].writes
	for _, word := range [][2]string{{"entity", a.Entity}, {"level", a.Level}, {"card", a.Card}, {"path", a.Path}} {
		if word[1] != "" || slices.Contains(writes, word[0]) {
			line += fmt.Sprintf(`, %q: %s`, word[0], jsondoc.Quote(word[1]))
		}
	}
	for _, value := range [][2]string{{"at", a.At.JSON()}, {"to", a.To.JSON()}, {"direction", a.To.JSON()}, {"fire", strconv.FormatBool(a.Fire)}, {"on", strconv.FormatBool(a.On)}} {
		if slices.Contains(writes, value[0]) {
			line += fmt.Sprintf(`, %q: %s`, value[0], value[1])
		}
	}
	return line + "}"
}
