package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/schema"
)

// A Suggestion is one way to go on with a formula.
type Suggestion struct {
	// Text is what it writes. One that ends in a dot or a bracket has more to come.
	Text string
	// Label shows it: a function with its values, or else its Text.
	Label, Help string
}

// A Completion is what can be said at one place in a formula.
type Completion struct {
	// Span is what a suggestion replaces.
	formula.Span
	Suggestions []Suggestion
	// Inside is the function whose values are being written, or the zero Word.
	Inside formula.Word
}

// Apply returns a formula with a suggestion in it, and the place after that.
func (c Completion) Apply(text string, s Suggestion) (completed string, caret int) {
	rest := text[c.End:]
	if last := s.Text[len(s.Text)-1:]; last == "(" || last == "." {
		rest = strings.TrimPrefix(rest, last)
	}
	return text[:c.Start] + s.Text + rest, c.Start + len(s.Text)
}

var (
	nameBefore = regexp.MustCompile(`[\pL\pN\pM_]+(\.[\pL\pN\pM_:-]*)*$`)
	wordAfter  = regexp.MustCompile(`^[\pL\pN\pM_]*`)
	textAfter  = regexp.MustCompile(`^[\pL\pN\pM_-]*["']`)
	// wantsValue matches a formula that a value must come next in, rather than an operator.
	wantsValue = regexp.MustCompile(`(?i)([-+*/^<>=(,×÷−≤≥≠]|(^|[^\pL\pN_.])(and|or|not))\s*$`)
)

// Complete says how a formula in the cell can go on from a place in it, in bytes. It suggests
// nothing for a name that is whole, so that the keys that take a suggestion never change one.
func (c Cell) Complete(text string, caret int) Completion {
	if !formula.Is(text[:caret]) {
		return Completion{}
	}
	v := vocabulary{Cell: c, scope: c.Scope(), wants: formula.Param{Type: formula.ANumber}}
	if c.Field.Ref != "" {
		v.wants = formula.Param{Type: formula.AName, Ref: c.Field.Ref}
	}
	inside, quote := v.enter(text[:caret])
	typed := nameBefore.FindString(text[:caret])
	result := Completion{Span: formula.Span{Start: caret - len(typed), End: caret + len(wordAfter.FindString(text[caret:]))}, Inside: inside}
	switch {
	case quote >= 0 && text[quote-1] != '.':
		result.Span = formula.Span{Start: quote, End: caret + len(textAfter.FindString(text[caret:]))}
		result.Suggestions = matching(v.ids(), text[quote+1:caret])
	case quote >= 0, typed == "" && strings.TrimSpace(text[caret:]) != "", typed != "" && typed[0] <= '9':
	case wantsValue.MatchString(text[:result.Start]):
		result.Suggestions = matching(v.names(typed), typed)
		// What looked like a hyphen may be a minus, as in "self.level-tar".
		if minus := strings.LastIndexByte(typed, '-'); minus >= 0 && len(result.Suggestions) == 0 && !v.knows(typed) {
			result.Start, typed = result.Start+minus+1, typed[minus+1:]
			result.Suggestions = matching(v.names(typed), typed)
		}
	case typed != "":
		result.Suggestions = matching([]Suggestion{{"and", "and", "True if both sides are."}, {"or", "or", "True if either side is."}}, typed)
	}
	return result
}

// matching returns those that begin with what is typed, and then those with a later word that does. It returns none if one is just that.
func matching(all []Suggestion, typed string) []Suggestion {
	var first, later []Suggestion
	folded := prose.Fold(typed)
	// In "self.dam", the "self." is settled, and "dam" may begin any word after it.
	settled := folded[:strings.LastIndexByte(folded, '.')+1]
	for _, s := range all {
		switch name := strings.ReplaceAll(prose.Fold(s.Text), `"`, ""); {
		case s.Text == typed && !strings.HasSuffix(typed, "."):
			return nil
		case s.Text == typed:
		case strings.HasPrefix(name, folded):
			first = append(first, s)
		case strings.HasPrefix(name, settled) && strings.Contains(name[len(settled):], "."+folded[len(settled):]):
			later = append(later, s)
		}
	}
	return append(first, later...)
}

// A vocabulary lists what can be written at one place in a formula.
type vocabulary struct {
	Cell
	scope formula.Scope
	wants formula.Param
	// perEach says that the place is after a search, in a function such as count.
	perEach bool
}

// enter goes into the brackets that the beginning of a formula leaves open. It returns the
// innermost function, and the place of a quote that is open too, or -1.
func (v *vocabulary) enter(before string) (inside formula.Word, quote int) {
	type call struct {
		formula.Word
		commas int
	}
	var open []call
	quote = -1
	for i, char := range []byte(before) {
		switch {
		case quote >= 0:
			if char == before[quote] {
				quote = -1
			}
		case char == '"' || char == '\'':
			quote = i
		case char == '(':
			name := strings.ToLower(nameBefore.FindString(strings.TrimSpace(before[:i])))
			open = append(open, call{Word: formula.Find(slices.Concat(formula.Functions, formula.Searches), name)})
		case char == ')' && len(open) > 0:
			open = open[:len(open)-1]
		case char == ',' && len(open) > 0:
			open[len(open)-1].commas++
		}
	}
	for _, c := range open {
		if len(c.Params) == 0 {
			continue
		}
		param := c.Params[min(c.commas, len(c.Params)-1)]
		inside, v.perEach = c.Word, v.perEach || param.PerEach
		if param.Type != formula.AChoice {
			v.wants = param
		}
	}
	return inside, quote
}

func (v vocabulary) knows(name string) bool {
	return slices.ContainsFunc(v.names(name), func(s Suggestion) bool { return s.Text == name })
}

// names lists all that could be meant by a name that is being typed, the likeliest first.
func (v vocabulary) names(typed string) []Suggestion {
	who, key, rest := formula.Subject(strings.Split(typed, "."))
	if !v.Field.Formula {
		return v.fields()
	}
	switch v.wants.Type {
	case formula.AWho:
		return slices.Concat(v.words(formula.Roles, ""), v.words(formula.Groups, ""))
	case formula.ASearch:
		return slices.Concat(calls(formula.Searches), v.words(formula.Groups, ""))
	case formula.AKind:
		return slices.Concat(v.fields(), v.ids(), v.words(formula.Roles, ""), calls(formula.Searches), v.words(formula.Groups, ""))
	case formula.AName:
		all := slices.Concat(v.fields(), v.ids())
		if v.wants.Name == "" { // the field's own value
			all = append(all, calls([]formula.Word{formula.Find(formula.Functions, "pick"), formula.Find(formula.Functions, "if")})...)
		}
		if v.wants.Ref == schema.RefEntity {
			all = append(all, v.words(formula.Roles, "."+formula.KindOf)...)
		}
		return all
	default:
	}
	if len(rest) > 0 && who.Key != "" {
		return v.properties(formula.Join(who.Name, key))
	} else if len(rest) > 0 && who.Name != "" && v.has(who) {
		return v.properties(who.Name)
	}
	all := slices.Concat(v.fields(), v.words(formula.Roles, "."), v.words(formula.Globals, ""), calls(formula.Functions), v.words(formula.Groups, "."))
	if typed == "" {
		return all
	}
	all = append(all, Suggestion{"not", "not", "True if what follows is false."})
	return slices.Concat(all, v.properties("self"), v.numbers(""))
}

func (v vocabulary) has(w formula.Word) bool {
	return v.scope.Has(w.Needs) || v.perEach && w.Needs == "each"
}

// words lists those that this place has, each with every key that it can take, and with an ending.
func (v vocabulary) words(words []formula.Word, ending string) (all []Suggestion) {
	for _, w := range words {
		if !v.has(w) || w.Name == "other" && !hasOther(v.scope, true) {
			continue
		}
		if w.Key == "" {
			all = append(all, Suggestion{w.Name + ending, w.Name + ending, w.Help})
			continue
		}
		for _, key := range v.Project.Candidates(v.Record, w.Key) {
			text, help := formula.Join(w.Name, key)+ending, w.Help
			if w.Key == schema.RefValue {
				help = "A named value of the project, which is " + NamedValue(v.Project, key).Text() + "."
			}
			all = append(all, Suggestion{text, text, help})
		}
	}
	return all
}

func calls(functions []formula.Word) (all []Suggestion) {
	for _, f := range functions {
		text := f.Name + "("
		if len(f.Params) == 0 {
			text += ")"
		}
		all = append(all, Suggestion{text, f.Usage(), f.Help})
	}
	return all
}

// fields lists those of the designer's component that fit.
func (v vocabulary) fields() (all []Suggestion) {
	c := v.Cell
	switch {
	case !v.Field.Formula:
	case v.wants.Type == formula.ANumber:
		c.Field = &schema.Field{Type: schema.Number}
	default:
		c.Field = &schema.Field{Type: schema.Text, Ref: cmp.Or(v.wants.Ref, schema.RefKin)}
	}
	for _, f := range c.Bindables() {
		all = append(all, Suggestion{f.Text[1:], f.Text[1:], strings.TrimSpace(f.Label + ". " + f.Help)})
	}
	return all
}

// ids lists the names in quotes that are wanted.
func (v vocabulary) ids() (all []Suggestion) {
	if v.wants.Type != formula.AName && v.wants.Type != formula.AKind {
		return nil
	}
	c := Cell{Project: v.Project, Record: v.Record, Field: &schema.Field{Ref: cmp.Or(v.wants.Ref, schema.RefKin)}}
	for _, id := range c.Candidates() {
		all = append(all, Suggestion{formula.Quote(id), formula.Quote(id), c.NameOf(id)})
	}
	return all
}

// properties lists what can be read of someone.
func (v vocabulary) properties(who string) []Suggestion {
	all := v.words(formula.Properties, "")
	for i, s := range all {
		all[i].Text, all[i].Label = who+"."+s.Text, who+"."+s.Text
	}
	return append(all, v.numbers(who)...)
}

// numbers lists those of someone that modifiers can name, or with "" the player's. The record's own come first.
func (v vocabulary) numbers(who string) (all []Suggestion) {
	schemas := v.Project.Schemas()
	likely, rest := v.Numbers()
	for _, name := range append(likely, rest...) {
		number, _ := schemas.Number(name)
		if (number.Component == schemas.Player()) != (who == "") {
			continue
		}
		text := strings.TrimPrefix(formula.Join(who, strings.Split(name, ".")...), ".")
		all = append(all, Suggestion{text, text, number.Field.Help})
	}
	return all
}
