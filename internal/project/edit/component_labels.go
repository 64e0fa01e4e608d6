package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// subjectOf says what a site's formula works out, as in "damage amount".
func subjectOf(s *site) string {
	label := strings.ToLower(s.field.Label)
	switch holder := s.holder; {
	case !isNumber(s.field):
		return "condition"
	case s.node.Key != "amount" || holder.field.Tag == "":
		return label
	default:
		effect := strings.ToLower(holder.field.Child(holder.field.Tag, "").Option(holder.node.Get(holder.field.Tag).Str()).Label)
		return effect[strings.LastIndexByte(effect, ' ')+1:] + " " + label // "Change gold" has a gold amount
	}
}

// eachNumber visits the numbers and percentages in a part of a formula, each with words for what it is. subject is what that part is.
func eachNumber(n *formula.Node, subject string, visit func(n *formula.Node, label string)) {
	if n.Kind == formula.Number || isPercent(n) {
		visit(n, subject)
		return
	}
	for i, arg := range n.Args {
		role := subject // a part that names something has its own roles for its numbers
		if nounOf(arg) == "" || formula.Find(formula.Searches, n.Text).Name != "" {
			role = roleIn(n, i, subject)
		}
		eachNumber(arg, role, visit)
	}
}

func isPercent(n *formula.Node) bool {
	return n.Kind == formula.Call && n.Text == "%" && n.Args[0].Kind == formula.Number
}

// roleIn says what one of a call's values is for.
func roleIn(call *formula.Node, i int, subject string) string {
	other := nounOf(call.Args[len(call.Args)-1-i])
	if search := formula.Find(formula.Searches, call.Text); search.Name != "" {
		return search.Name + " " + search.Params[0].Name
	}
	pick := func(roles ...string) string { return roles[min(i, len(roles)-1)] }
	switch call.Text {
	case "+":
		return "base " + subject
	case "-":
		return pick("base "+subject, subject+" reduction")
	case "*":
		if isPercent(call.Args[i]) {
			return "share of " + cmp.Or(other, subject)
		}
		if other != "" {
			return subject + " per " + other
		}
		return subject + " factor"
	case "/", "mod":
		return pick(subject, cmp.Or(other, subject)+" divisor")
	case "^":
		return pick(subject+" growth", subject+" exponent")
	case "<", "<=", ">", ">=", "==", "!=":
		return cmp.Or(other, subject) + " threshold"
	case "min":
		return "most " + subject
	case "max":
		return "least " + subject
	case "clamp":
		return pick(subject, "least "+subject, "most "+subject)
	case "if":
		return pick("condition", subject+" if true", subject+" otherwise")
	case "pick":
		return subject + " choice"
	default:
		return subject
	}
}

// nounOf says what a part of a formula reads, as in "max health", or returns "" if it has only numbers.
func nounOf(n *formula.Node) string {
	switch {
	case n.Kind == formula.Name:
		words := slices.DeleteFunc(n.Words()[1:], func(word string) bool { return word == "now" || word == "counters" })
		if len(words) == 2 && (words[1] == "max" || words[0] == "stacks") {
			slices.Reverse(words)
		}
		return strings.Join(words, " ")
	case n.Kind != formula.Call:
		return ""
	case n.Text == "count" && len(n.Args) > 0:
		return cmp.Or(nounOf(n.Args[0]), n.Args[0].Text) + " count"
	}
	noun := cmp.Or(xslices.Map(n.Args, nounOf)...)
	if noun == "" && slices.Contains([]string{"distance", "random", "stacks", "kinds"}, n.Text) {
		return n.Text
	}
	return noun
}
