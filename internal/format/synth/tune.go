package synth

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A note begins at a step, and is held for some more.
type note struct {
	pitch      float64
	step, held int
}

type tune struct {
	notes []note
	steps int
}

const maxChord = 6

var noteName = regexp.MustCompile(`^([A-Ga-g])(#|♯|b|♭)?([0-8])$`)

// pitchOf returns the Hz of a note such as "F#4", or 0.
func pitchOf(name string) float64 {
	parts := noteName.FindStringSubmatch(name)
	if parts == nil {
		return 0
	}
	semitone := strings.Index("C D EF G A B", strings.ToUpper(parts[1])) + 12*int(parts[3][0]-'0')
	switch parts[2] {
	case "#", "♯":
		semitone++
	case "b", "♭":
		semitone--
	}
	const a4 = 4*12 + 9
	return 440 * math.Exp2(float64(semitone-a4)/12)
}

// parseTune reads notes as far as the first fault. An x has the pitch own.
func parseTune(text string, own float64) (t tune, fault string) {
	var sounding []note
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "|", " ")) {
		where := func() string { return fmt.Sprintf("Step %d of the tune is %q", t.steps+1, jsondoc.Clip(word)) }
		switch {
		case word == ".":
			sounding = nil
		case word == "-" && t.steps == 0:
			return t, where() + ", but there is no note before it to hold. Write . for a rest."
		case word == "-":
			for i := range sounding {
				sounding[i].held++
			}
		case strings.Count(word, "+") >= maxChord:
			return t, fmt.Sprintf("%s, but a chord has at most %d notes.", where(), maxChord)
		default:
			first := len(t.notes)
			for name := range strings.SplitSeq(word, "+") {
				pitch := pitchOf(name)
				switch {
				case strings.EqualFold(name, "x"):
					pitch = own
				case pitchOf(name+"4") > 0:
					return t, fmt.Sprintf("%s, which needs an octave from 0 to 8, as in %q.", where(), name+"4")
				case pitch == 0:
					return t, where() + ", which is not a note. Write a letter from A to G, then # or b if need be, then an octave from 0 to 8, as in \"F#4\", with a space between steps."
				}
				t.notes = append(t.notes, note{pitch: pitch, step: t.steps})
			}
			sounding = t.notes[first:]
		}
		t.steps++
	}
	return t, ""
}

// repeated returns the notes of the tune, played over and over for that many steps.
func (t tune) repeated(steps int) (notes []note) {
	for start := 0; start < steps && t.steps > 0; start += t.steps {
		for _, n := range t.notes {
			n.step += start
			if n.step < steps {
				notes = append(notes, n)
			}
		}
	}
	return notes
}
