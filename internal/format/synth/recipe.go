// Package synth makes sound effects and tunes from the fields of a sound record.
package synth

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/data"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// Builtins lists the built-in sounds. The slice is shared.
var Builtins = sync.OnceValue(func() []string {
	files, _ := fs.Glob(data.Builtins(), "sounds/*.json") // the pattern is well formed
	return xslices.Map(files, func(file string) string { return strings.TrimSuffix(path.Base(file), ".json") })
})

// Builtin returns the record of a built-in sound, or nil.
func Builtin(name string) []byte {
	text, _ := fs.ReadFile(data.Builtins(), "sounds/"+name+".json") // nil says that there is none
	return text
}

// The limits on a sound, which bound the memory and the time that it takes to make.
const (
	maxVoices      = 8
	maxTuneSeconds = 180
	// maxRinging is for the lengths of all its notes, added up.
	maxRinging = 3600
)

type recipe struct {
	volume, echo float64
	// step is the seconds that a word of a tune takes, and steps the words of the longest.
	step   float64
	steps  int
	voices []voice
}

type voice struct {
	wave                              string
	pitch, slide, wobble, brightness  float64
	length, attack, hold, gain, delay float64
	notes                             []note
}

// A Fault is something wrong that the schema can't see.
type Fault struct {
	At      *jsondoc.Node
	Message string
}

// Check returns the faults of a sound record's tunes.
func Check(record *jsondoc.Node) []Fault {
	_, faults := read(record)
	return faults
}

// read makes what it can of a record: a number out of range is brought into it.
func read(record *jsondoc.Node) (r recipe, faults []Fault) {
	whole := schema.Builtin().Field(schema.Sound)
	part := whole.Child("voices", "").Item
	r.volume, r.echo, r.step = number(whole, record, "volume"), number(whole, record, "echo"), 30/number(whole, record, "tempo")
	nodes := append([]*jsondoc.Node{record}, record.Get("voices").Items()...)
	var tunes []tune
	var longest *jsondoc.Node
	for _, n := range nodes[:min(len(nodes), maxVoices)] {
		v := voice{
			wave: n.Get("wave").Str(), pitch: number(part, n, "pitch"), slide: number(part, n, "slide"), wobble: number(part, n, "wobble"),
			brightness: number(part, n, "brightness"), length: number(part, n, "length"), attack: number(part, n, "attack"),
			hold: number(part, n, "hold"), gain: 1,
		}
		if n != record {
			v.gain, v.delay = number(part, n, "volume"), number(part, n, "delay")
		}
		t, fault := parseTune(n.Get("tune").Str(), v.pitch)
		if fault != "" {
			faults = append(faults, Fault{n.Get("tune"), fault})
		}
		if t.steps > r.steps {
			r.steps, longest = t.steps, n.Get("tune")
		}
		r.voices, tunes = append(r.voices, v), append(tunes, t)
	}
	if seconds := float64(r.steps) * r.step; seconds > maxTuneSeconds {
		return r, append(faults, Fault{longest, fmt.Sprintf("This tune lasts %.0f seconds, and the limit is %d. Shorten it, or raise the tempo.", seconds, maxTuneSeconds)})
	}
	var ringing float64
	for i, t := range tunes {
		v := &r.voices[i]
		v.notes = t.repeated(r.steps)
		if t.steps == 0 {
			v.notes = []note{{pitch: v.pitch}}
		}
		for _, n := range v.notes {
			ringing += v.length + float64(n.held)*r.step
		}
	}
	if ringing > maxRinging {
		faults = append(faults, Fault{longest, fmt.Sprintf(
			"This sound's notes ring for %.0f seconds in all, and the limit is 3,600. Use fewer notes, or a shorter Length.", ringing)})
	}
	return r, faults
}

func number(object *schema.Field, n *jsondoc.Node, key string) float64 {
	field := object.Child(key, "")
	if value := n.Get(key); value.Is(jsondoc.Number) {
		return min(max(value.Num, field.Min), field.Max)
	}
	usual, _ := strconv.ParseFloat(field.Default, 64) // each number of the schema has one
	return usual
}
