package content

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/schema"
)

// A word is a name that is no record's id: a tag, a counter, a type of damage.
type word struct {
	to   schema.Ref
	text string
	// off is for a definition that is switched off.
	off bool
}

// anySwitch is counted among the words for each record that may switch others' steps on.
var anySwitch = word{off: true}

// wordFaults say that nothing defines a word. All but that of a value are warnings, since the game
// can do without it, and the record that defines it may only be broken for now.
var wordFaults = map[schema.Ref]string{
	schema.RefTag:        "Nothing has the tag %s.",
	schema.RefDamageType: "Nothing deals damage of the type %s.",
	schema.RefCounter:    "Nothing has a counter called %s.",
	schema.RefLevel:      "Nothing has a level called %s.",
	schema.RefWeapon:     "Nothing has a weapon called %s.",
	schema.RefRoad:       "No stage has a path called %s.",
	schema.RefFamily:     "No status is of the family %s.",
	schema.RefMemory:     "Nothing is remembered as %s.",
	schema.RefLink:       "Nothing has a link called %s.",
	schema.RefSignal:     "Nothing sends the signal %s.",
	schema.RefAnimation:  "No look has an animation called %s.",
	schema.RefValue:      "The project has no value called %s. Add it under Named values, in its settings.",
}

// keyedWords are the maps of a record whose keys are words.
var keyedWords = map[schema.Ref]string{schema.RefLevel: "levels", schema.RefRoad: "paths"}

// wordsFor lists the known words of one sort. A record with levels or paths means its own.
func (p *Project) wordsFor(r *Record, to schema.Ref) []string {
	if key, keyed := keyedWords[to]; keyed && r != nil && len(r.value.Get(key).Members()) > 0 {
		return r.value.Get(key).Keys()
	}
	var words []string
	for w := range p.words {
		if w.to == to {
			words = append(words, w.text)
		}
	}
	slices.Sort(words)
	if to == schema.RefAnimation {
		words = slices.Concat(sprite.States, slices.DeleteFunc(words, func(name string) bool { return slices.Contains(sprite.States, name) }))
	}
	return slices.Compact(words)
}

func (l linker) wordFault(r *Record, ref reference) string {
	// A trait may ask for what only its heirs will have. A level outside any rule has an error of its own.
	if ref.defines || l.words[word{to: ref.to, text: ref.name()}] > 0 || (r.Trait() || ref.off) && ref.to != schema.RefValue || ref.to == schema.RefLevel && !slices.Contains(ref.node.Pointer(), "do") {
		return ""
	}
	switch fault := fmt.Sprintf(wordFaults[ref.to], quote(ref.name())); {
	case l.words[word{ref.to, ref.name(), true}] == 0:
		return fault
	case l.words[anySwitch] == 0:
		return fault + " The step that would is switched off."
	default:
		return ""
	}
}

// numberNames lists what a modifier of r can name, with each key that a map may have.
func (p *Project) numberNames(r *Record) []string {
	var names []string
	keys := map[schema.Ref][]string{}
	for _, number := range p.schemas.Numbers() {
		if number.Keys == "" {
			names = append(names, number.Name)
			continue
		}
		if _, known := keys[number.Keys]; !known {
			keys[number.Keys] = p.Candidates(r, number.Keys)
		}
		for _, key := range keys[number.Keys] {
			if !strings.Contains(key, ".") {
				names = append(names, strings.Replace(number.Name, schema.AnyKey, key, 1))
			}
		}
	}
	return names
}
