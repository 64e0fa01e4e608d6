package edit

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// Waves makes the commands that change the waves of the stage in a file. They
// take waves and groups by their indexes.
type Waves struct{ File string }

// The most that AddStronger takes.
const (
	MostCopies  = 100
	MostPercent = 1000
)

var waveList = jsondoc.Pointer{"waves"}

// WaveAt returns the pointer to a wave of a stage.
func WaveAt(wave int) jsondoc.Pointer { return waveList.Child(strconv.Itoa(wave)) }

// GroupAt returns the pointer to a group of a stage.
func GroupAt(wave, group int) jsondoc.Pointer {
	return WaveAt(wave).Child("groups", strconv.Itoa(group))
}

// command hands do the cell at a pointer, which must be there unless it is the list of waves.
func (w Waves) command(label string, pointer jsondoc.Pointer, do func(*Edit, form.Cell) error) Command {
	return Command{Label: label, File: w.File, Pointer: pointer, Do: func(e *Edit) error {
		c, err := e.cell(w.File, pointer)
		if err != nil {
			return err
		}
		if len(pointer) > len(waveList) && !c.Value.Exists() {
			return fmt.Errorf("%s has nothing at %s", w.File, pointer)
		}
		return do(e, c)
	}}
}

// Add puts a new wave at the end. It sends the first enemy in recent, or else any.
func (w Waves) Add(recent []string) Command {
	return w.command("Add a wave", waveList, func(e *Edit, list form.Cell) error { return w.append(e, list, recent) })
}

// AddGroup puts a new group at the end of a wave, with an enemy chosen as Add does.
func (w Waves) AddGroup(wave int, recent []string) Command {
	return w.command("Add a group", WaveAt(wave), func(e *Edit, c form.Cell) error { return w.append(e, c.Child("groups"), recent) })
}

func (w Waves) append(e *Edit, list form.Cell, recent []string) error {
	if len(list.Project.Records(content.Enemies)) == 0 {
		return errors.New("there is no enemy to send yet: press + beside Enemies in the library to make one")
	}
	starter := form.Starter{Project: list.Project, Record: list.Record, Recent: recent}
	return e.Insert(w.File, list.Pointer, list.Value.Len(), starter.Item(list))
}

// Delete takes a wave away.
func (w Waves) Delete(wave int) Command {
	return w.command(fmt.Sprint("Delete wave ", wave+1), WaveAt(wave), w.remove)
}

// DeleteGroup takes a group out of its wave.
func (w Waves) DeleteGroup(wave, group int) Command {
	return w.command("Delete a group", GroupAt(wave, group), w.remove)
}

func (w Waves) remove(e *Edit, c form.Cell) error { return e.Remove(w.File, c.Pointer) }

// SetGroup writes one field of a group. The value is JSON.
func (w Waves) SetGroup(wave, group int, key, value string) Command {
	return w.command("Change a group's "+key, GroupAt(wave, group), func(e *Edit, c form.Cell) error {
		if c.Child(key).JSON() == value { // an inherited list stays inherited
			return nil
		}
		return e.Set(w.File, c.Pointer.Child(key), value)
	})
}

// Move makes a wave the one at another index. Each wave keeps its own text.
func (w Waves) Move(from, to int) Command {
	return w.command(fmt.Sprint("Move wave ", from+1), WaveAt(to), func(e *Edit, _ form.Cell) error {
		if from == to {
			return nil
		}
		return e.patch(w.File, waveList, func(doc *jsondoc.Doc) (_ *jsondoc.Doc, err error) {
			for at := from; at != to && err == nil; {
				next := at + min(max(to-at, -1), 1)
				doc, err = doc.Swap(waveList, at, next)
				at = next
			}
			return doc, err
		})
	})
}

// Duplicate puts a copy of a wave after it.
func (w Waves) Duplicate(wave int) Command {
	return w.command(fmt.Sprint("Duplicate wave ", wave+1), WaveAt(wave), func(e *Edit, c form.Cell) error {
		return w.repeat(e, c, 1, 0)
	})
}

// AddStronger repeats the last wave, each copy some percent stronger than the one before.
func (w Waves) AddStronger(copies int, percent float64) Command {
	return w.command("Add stronger waves", waveList, func(e *Edit, list form.Cell) error {
		if !list.Value.IsList() || list.Value.Len() == 0 {
			return errors.New("there is no wave to repeat yet")
		}
		if copies < 1 || copies > MostCopies || !(percent >= 0 && percent <= MostPercent) {
			return fmt.Errorf("add from 1 to %d waves, each from 0 to %d%% stronger", MostCopies, MostPercent)
		}
		return w.repeat(e, list.Child(strconv.Itoa(list.Value.Len()-1)), copies, percent)
	})
}

// repeat puts copies after a wave. If it goes by the clock, each starts once
// the one before has sent its last enemy and its wait is over.
func (w Waves) repeat(e *Edit, wave form.Cell, copies int, percent float64) error {
	at, byClock := wave.Value.Get("at").Number()
	period := max(math.Ceil(sendingTime(wave)+wave.Child("wait").Number()), 1)
	texts := make([]string, copies)
	for i := range texts {
		doc, err := jsondoc.Parse("", []byte(wave.Value.String())), error(nil)
		if byClock {
			doc, err = setNumber(doc, wave.Child("at"), math.Round((at+period*float64(i+1))*1e6)/1e6)
		}
		if err == nil && percent != 0 {
			doc, err = setNumber(doc, wave.Child("strength"), Stronger(wave.Child("strength").Number(), percent, i+1))
		}
		if err != nil {
			return err
		}
		texts[i] = string(doc.Bytes())
	}
	index, _ := jsondoc.Index(wave.Key())
	return e.Insert(w.File, waveList, index+1, texts...)
}

// Stronger returns a strength after it has grown by a percentage so many times,
// to three digits or a whole number. It rounds once, so errors don't compound.
func Stronger(strength, percent float64, times int) float64 {
	exact := strength * math.Pow(1+percent/100, float64(times))
	if exact >= 100 {
		return math.Round(exact)
	}
	return jsondoc.Round(exact, 3)
}

func setNumber(wave *jsondoc.Doc, c form.Cell, value float64) (*jsondoc.Doc, error) {
	if value > c.Field.Max {
		return nil, fmt.Errorf("%q would pass its limit of %.0f", c.Title, c.Field.Max)
	}
	return set(wave, jsondoc.Pointer{c.Key()}, jsondoc.Decimal(value))
}

func sendingTime(wave form.Cell) float64 {
	seconds, groups := 0.0, wave.Child("groups")
	for _, key := range groups.Keys() {
		g := groups.Child(key)
		seconds = max(seconds, g.Child("delay").Number()+max(g.Child("count").Number()-1, 0)*g.Child("interval").Number())
	}
	return seconds
}
