package ruletrace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/schema"
)

// A wording puts what the rules of one record have found into a designer's words.
type wording struct {
	program *sim.Program
	holder  *content.Record
}

func nameOf(t *sim.Type) string {
	if t == nil {
		return "it"
	}
	return t.Name
}

func said(r sim.Reading) string { return strings.ReplaceAll(r.Why, "{}", nameOf(r.Who)) }

func (w wording) recordName(kind content.Kind, id string) string {
	if r := w.program.Project.Lookup(kind, id); r != nil {
		return r.Name()
	}
	return id
}

func (w wording) formula(text string) string {
	return describe.Formula(w.program.Project, w.holder, text)
}

// figure has two decimals, or as many more as tell it from another number.
func figure(x, other float64) string {
	text := ""
	for scale := 100.0; scale <= 1e8; scale *= 10 {
		text = strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', -1, 64)
		if x == other || math.Round(x*scale) != math.Round(other*scale) {
			break
		}
	}
	if math.Abs(x) >= 1e15 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return text
}

func percent(share, other float64) string { return figure(100*share, 100*other) + "%" }

func is(holds bool) string {
	if holds {
		return " is "
	}
	return " is not "
}

func absent(role string) string {
	switch role {
	case "", "self":
		return "it has gone"
	case "other":
		return "there is no other party"
	case "each":
		return "that one has gone"
	}
	return "there is no " + role
}

// failure says why a condition did not hold.
func (w wording) failure(condition content.Value, readings []sim.Reading) string {
	if len(readings) == 0 {
		return ""
	}
	r := readings[0]
	switch check := condition.Get("check").Text(); {
	case check == "chance" && r.Holds:
		return "the " + percent(r.A, r.A) + " chance came up"
	case check == "chance":
		return "the " + percent(r.A, r.A) + " chance failed"
	case check == "card":
		card := w.recordName(content.Cards, condition.Get("card").Text())
		if r.A == 0 {
			return "the player does not hold " + card
		}
		return "the player holds " + prose.CountOf(int(r.A), "copy", "copies") + " of " + card
	case check == "formula":
		text := condition.Get("formula").Text()
		claims := xslices.Map(readings, func(r sim.Reading) string { return w.claim(text, r) })
		return prose.List(slices.Compact(claims), "and")
	case r.Who == nil:
		return absent(condition.Get("who").Text())
	case check == "status":
		return r.Who.Name + is(r.Holds) + w.recordName(content.Statuses, condition.Get("status").Text())
	case r.Holds:
		return "it is " + r.Who.Name
	default:
		return w.unsuited(condition.Get("only"), r)
	}
}

var signWords = map[string]string{"<": "below ", "<=": "at most ", ">": "above ", ">=": "at least ", "==": "", "!=": ""}

// claim says how one part of a formula came out.
func (w wording) claim(text string, r sim.Reading) string {
	n := r.Node
	sign, compares := signWords[n.Text]
	compares = compares && n.Kind == formula.Call && len(n.Args) == 2
	left := n
	if compares {
		left = n.Args[0]
	}
	source := func(n *formula.Node) string { return partOf(text, n) }
	switch {
	case r.Field == "who":
		return absent(left.Words()[0])
	case !compares && n.Kind == formula.Number:
		return "it is always " + strconv.FormatBool(r.Holds)
	case !compares && r.Holds:
		if words := w.formula("=" + source(n)); strings.Contains(words, " is ") {
			return words
		}
		return w.formula("=(" + source(n) + ") != 0")
	case !compares:
		return w.formula("=not (" + source(n) + ")")
	}
	verb := is(r.Holds != (n.Text == "!=")) + sign
	if words := left.Words(); left.Kind == formula.Name && len(words) == 3 && words[1] == "health" && words[2] == "share" {
		if r.Full == 0 {
			return nameOf(r.Who) + " has no health"
		}
		return figure(r.A*r.Full, r.B*r.Full) + " of " + figure(r.Full, r.Full) + verb + percent(r.B, r.B)
	}
	value := figure(r.A, r.B) + verb + figure(r.B, r.A)
	if subject := w.formula("=" + source(left)); subject != "" && left.Kind != formula.Number && source(n) != strings.TrimSpace(text[1:]) {
		return value + " (" + subject + ")" // it is one of several
	}
	return value
}

// partOf returns the text of a part of a formula. Its span may leave out brackets at either end.
func partOf(text string, n *formula.Node) string {
	part, depth, least := text[n.Start:n.End], 0, 0
	quoted := rune(0)
	for _, c := range part {
		switch {
		case quoted != 0 && c != quoted:
		case c == '"' || c == '\'':
			quoted ^= c
		case c == '(':
			depth++
		case c == ')':
			depth--
			least = min(least, depth)
		}
	}
	return strings.Repeat("(", -least) + part + strings.Repeat(")", depth-least)
}

// unsuited says why someone doesn't pass a filter.
func (w wording) unsuited(filter content.Value, r sim.Reading) string {
	v := filter.Get(r.Field)
	names := []string{v.Text()}
	if v.IsList() {
		names = nil
		for _, item := range v.Items() {
			names = append(names, item.Text())
		}
	}
	switch r.Field {
	case "entities":
		return r.Who.Name + " is not " + prose.List(xslices.Map(names, func(id string) string { return w.recordName(content.Towers, id) }), "or")
	case "tags":
		return r.Who.Name + " is not tagged " + prose.List(names, "or")
	case "except":
		return r.Who.Name + " is tagged " + prose.List(names, "or")
	case "level":
		return fmt.Sprintf("%s is only at level %d", r.Who.Name, r.Who.Rank)
	default:
		return "for " + r.Who.Name + ", " + w.formula("=not ("+strings.TrimPrefix(v.Text(), "=")+")")
	}
}

// passed says why an event was not one for a rule's "when".
func (w wording) passed(when content.Value, r sim.Reading) string {
	switch {
	case r.Why != "":
		return said(r)
	case r.Field == "range":
		return r.Who.Name + " was " + figure(r.A, r.B) + " tiles away, which is beyond " + figure(r.B, r.A)
	case r.Field == "status":
		return "the status was " + w.program.Statuses[int(r.A)].Name
	case r.Field == "signal":
		return "the signal was " + cmp.Or(w.word(schema.RefSignal, r.Word), "another")
	case r.Field == "damageType" && r.Word == 0:
		return "the damage had no type"
	case r.Field == "damageType":
		return "the damage was " + cmp.Or(w.word(schema.RefDamageType, r.Word), "of another type")
	default:
		return w.unsuited(cmp.Or(when.Get("of", "only"), when.Get("only")), r)
	}
}

// word finds the project's word for a name of the game, or returns "".
func (w wording) word(to schema.Ref, name sim.Name) string {
	return xslices.Find(w.program.Project.Candidates(w.holder, to), name.Is)
}
