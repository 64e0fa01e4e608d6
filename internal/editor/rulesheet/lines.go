// Package rulesheet is a record's rules as lines of a page, and what is selected there. It has no widgets, and changes nothing.
package rulesheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// The keys of a rule that the sheet gives a place of their own.
const (
	whenKey    = "when"
	IfKey      = "if"
	DoKey      = "do"
	CommentKey = "comment"
	NameKey    = "name"
	NotKey     = "not"
)

// A Kind is what a line stands for.
type Kind uint8

// The kinds of line.
const (
	Section Kind = iota // says whose the rules below it are, or at the end what the record is meant to do
	Heading             // a rule
	Event
	Condition
	Effect
	Blank // the end of a list, where something can be added
)

// A Line is one row of the sheet.
type Line struct {
	Kind Kind
	// ID stays the same from one edit to the next.
	ID string
	// Cell is the rule, the event or the step, and for a Section or a Blank the list.
	Cell form.Cell
	// Rule is nil for a line that is in none.
	Rule *Rule
	// Depth counts what it is inside: 0 for a rule, 1 for a step of that.
	Depth int
	// Keyword, such as "If", begins the first line of a list.
	Keyword string
	Pieces  []Piece
	// Off says that it, or something around it, is switched off.
	Off bool
}

// A Rule is what the lines of one share.
type Rule struct {
	// ID is that of its heading.
	ID   string
	Cell form.Cell
	// Source is the record that it comes from, or nil for one of the record's own.
	Source *content.Record
	// Given says that a designer's component gives it. Its cells are then those of Source, and only that one's fields can be changed here.
	Given bool
	// Copy is then the cell of that component, as the record has it.
	Copy   form.Cell
	Folded bool

	words describe.Rule
}

// A Style is the part that a piece plays in its line.
type Style uint8

// The styles.
const (
	Words   Style = iota
	Verb          // stands for the step's kind
	Chip          // stands for a value
	Title         // of a rule
	Comment       // of a rule or a step
	Remark        // is dim, and can't be changed
	Adder         // adds to the list that is its cell
)

// A Piece is a stretch of a line.
type Piece struct {
	Text  string
	Style Style
	// Cell is what a click changes, and Span which part of its formula, if not all.
	Cell form.Cell
	Span formula.Span
}

// Editable reports whether the piece stands for something.
func (p Piece) Editable() bool { return p.Cell.Field != nil }

// Negates reports whether the piece turns its condition round.
func (p Piece) Negates() bool {
	return p.Editable() && p.Cell.Key() == NotKey && p.Cell.Parent().Field.Tag == "check"
}

// Path leads from the rule to the line's event or step.
func (l Line) Path() jsondoc.Pointer { return l.Cell.Pointer[len(l.Rule.Cell.Pointer):] }

// Locked reports whether the line belongs to another record.
func (l Line) Locked() bool { return l.Rule != nil && l.Rule.Given }

// IsPart reports whether the line can be moved, removed and switched off.
func (l Line) IsPart() bool {
	return (l.Kind == Heading || l.Kind == Condition || l.Kind == Effect) && !l.Locked() && !l.IsGone()
}

// IsGone reports whether the line only shows what the record takes away.
func (l Line) IsGone() bool { return l.Kind != Blank && (l.Cell.Removed() || l.Cell.TakesAway()) }

// Text returns what the line reads.
func (l Line) Text() string {
	text := l.Keyword + " "
	for _, p := range l.Pieces {
		text += p.Text
	}
	return strings.TrimSpace(text)
}

// mostCopies is how many of a designer's components, one within another, are looked into. Broken ones may give each other for ever.
const mostCopies = 64

// A builder lists a record's lines.
type builder struct {
	root   form.Cell
	folded map[string]bool
	lines  []Line
	copies int
}

func linesOf(root form.Cell, folded map[string]bool) []Line {
	b := builder{root: root, folded: folded}
	for i, s := range sourcesIn(root) {
		c, start := root.At(s.pointer), len(b.lines)
		holder := c.Parent()
		if c.Field.Gives {
			b.copies = 0
			b.given(c, []describe.Copy{{Key: c.Key(), Value: c.Value}})
		} else {
			b.own(c, s.value, i < len(usualHomes(root.Record)))
		}
		title := whose(holder)
		if c.Field.Gives && title == "" {
			title = "From its components"
		}
		if last := b.lastSection(); title != "" && len(b.lines) > start && title != last {
			b.lines = slices.Insert(b.lines, start, Line{Kind: Section, ID: b.idOf(c) + " section", Cell: c, Pieces: []Piece{{Text: title, Style: Remark}}})
		}
	}
	if about := strings.Join(strings.Fields(root.Value.Get("description").Text()), " "); about != "" {
		b.lines = append(b.lines, Line{Kind: Section, ID: b.idOf(root) + " description", Cell: root, Pieces: []Piece{{Text: "Its description: " + about, Style: Remark}}})
	}
	return b.lines
}

func (b *builder) lastSection() string {
	for _, l := range slices.Backward(b.lines) {
		if l.Kind == Section {
			return l.Text()
		}
	}
	return ""
}

func (b *builder) idOf(c form.Cell) string { return b.root.Record.File() + c.Pointer.String() }

// own lists the rules in a map. Of a patch, only those that it mentions are listed.
func (b *builder) own(rules form.Cell, mentioned content.Value, isHome bool) {
	for _, key := range rules.Keys() {
		c := rules.Titled(key)
		if !isHome && !mentioned.Get(key).Exists() {
			continue
		}
		r := &Rule{Cell: c, ID: b.idOf(c), words: describe.RuleAt(c.Project, c.Record, c.Pointer, c.Value)}
		if source := c.Source(); source != c.Record {
			r.Source = source
		}
		b.rule(r)
	}
	if isHome {
		b.lines = append(b.lines, Line{Kind: Blank, ID: b.idOf(rules) + " end", Cell: rules, Pieces: []Piece{{Text: "+ Add a rule", Style: Adder, Cell: rules}}})
	}
}

// given lists the rules that the last of some copies of a designer's component gives. first is the cell of the one that the record has.
func (b *builder) given(first form.Cell, copies []describe.Copy) {
	component := componentOf(first.Project, copies[len(copies)-1].Key)
	if b.copies++; component == nil || b.copies > mostCopies {
		return
	}
	root := form.Root(first.Project, component)
	for _, s := range sourcesIn(root) {
		c := root.At(s.pointer)
		if c.Field.Gives {
			b.given(first, append(slices.Clone(copies), describe.Copy{Key: c.Key(), Value: c.Value}))
			continue
		}
		for _, key := range c.Keys() {
			rule, id := c.Titled(key), b.idOf(first)
			for _, inner := range copies[1:] {
				id += " " + inner.Key
			}
			b.rule(&Rule{
				Cell: rule, Source: component, Given: true, Copy: first, ID: id + " " + rule.Pointer.String(),
				words: describe.GivenRule(first.Project, first.Record, copies, rule.Pointer, rule.Value),
			})
		}
	}
}

func (b *builder) add(kind Kind, r *Rule, c form.Cell, depth int, keyword string, off bool, pieces ...Piece) {
	id := r.ID + c.Pointer[len(r.Cell.Pointer):].String()
	if comment := c.Child(CommentKey); kind != Blank && comment.Field != nil && strings.TrimSpace(comment.Text()) != "" {
		pieces = append(pieces, Piece{Text: "  "}, r.piece("— "+strings.Join(strings.Fields(comment.Text()), " "), Comment, comment))
	}
	b.lines = append(b.lines, Line{Kind: kind, ID: id, Cell: c, Rule: r, Depth: depth, Keyword: keyword, Pieces: pieces, Off: off})
}

// piece makes one that changes a cell, unless that is another record's.
func (r *Rule) piece(text string, style Style, c form.Cell) Piece {
	if r.Given {
		c = form.Cell{}
	}
	return Piece{Text: text, Style: style, Cell: c}
}

func (b *builder) rule(r *Rule) {
	c := r.Cell
	r.Folded = b.folded[r.ID]
	off, title := c.Value.Get(content.OffKey).Bool(), r.piece(c.Title, Title, c.Child(NameKey))
	switch when := c.Child(whenKey); {
	case c.Removed() || c.TakesAway():
		b.add(Heading, r, c, 0, "", true, Piece{Text: c.Title, Style: Title}, Piece{Text: "  is taken away", Style: Remark})
	case r.Folded:
		b.add(Heading, r, c, 0, "", off, title)
	case !when.Value.Exists() && c.Loose:
		b.add(Heading, r, c, 0, "", off, append([]Piece{title, {Text: "  changes each rule of that name", Style: Remark}}, r.limits()...)...)
		b.lists(r, c, 1, off)
	default:
		b.add(Heading, r, c, 0, "", off, title)
		b.add(Event, r, when, 1, "When", off, append(r.sentence(when), r.limits()...)...)
		b.lists(r, c, 1, off)
	}
}

// limits words the rule's fields that hold it back, such as "only once".
func (r *Rule) limits() (pieces []Piece) {
	for _, key := range r.Cell.Keys() {
		c := r.Cell.Child(key)
		if c.Field == nil || !c.Value.Exists() || c.JSON() == c.Field.Default || key == content.OffKey {
			continue
		}
		switch label := strings.ToLower(c.Field.Label); c.Field.Type {
		case schema.Bool:
			pieces = append(pieces, Piece{Text: ", "}, r.piece(label, Chip, c))
		case schema.Number, schema.Integer:
			pieces = append(append(pieces, Piece{Text: ", " + label + " "}), r.sentence(c)...)
		default:
		}
	}
	return pieces
}

// listsIn returns the lists of conditions and of effects in a rule or a step.
func listsIn(c form.Cell) (lists []form.Cell) {
	for _, key := range c.Keys() {
		if list := c.Child(key); content.HoldsSteps(list.Field) {
			lists = append(lists, list)
		}
	}
	return lists
}

// KindIn returns the kind of line that a list holds.
func KindIn(list form.Cell) Kind {
	switch {
	case holdsRules(list.Field):
		return Heading
	case list.Field.Item.Tag == "check":
		return Condition
	}
	return Effect
}

// lists adds the lines of all the steps in a rule or a step.
func (b *builder) lists(r *Rule, holder form.Cell, depth int, off bool) {
	all := listsIn(holder)
	for _, list := range all {
		keyword, keys := list.Field.Label, list.Keys()
		if len(all) == 1 { // its line above says what they are
			keyword = ""
		}
		if list.Value.IsObject() {
			b.add(Blank, r, list, depth, keyword, off, Piece{Text: "some of its steps change", Style: Remark})
			continue
		}
		if len(keys) == 0 && list.Field.Required && (!holder.Loose || holder.Has(whenKey)) && !r.Given {
			b.add(Blank, r, list, depth, keyword, off, Piece{Text: "+ Add " + map[Kind]string{Condition: "a condition", Effect: "an effect"}[KindIn(list)], Style: Adder, Cell: list})
		}
		for _, key := range keys {
			b.step(r, list.Child(key), KindIn(list), depth, keyword, off)
			if keyword = ""; KindIn(list) == Condition && len(all) > 1 {
				keyword = "and"
			}
		}
	}
}

func (b *builder) step(r *Rule, c form.Cell, kind Kind, depth int, keyword string, off bool) {
	if c.Removed() {
		b.add(kind, r, c, depth, keyword, true, Piece{Text: strings.ToLower(c.Title) + " is taken away", Style: Remark})
		return
	}
	off = off || c.Value.Get(content.OffKey).Bool()
	inner := listsIn(c)
	if !slices.ContainsFunc(inner, func(list form.Cell) bool { return KindIn(list) == Condition }) {
		b.add(kind, r, c, depth, keyword, off, r.sentence(c)...)
		b.lists(r, c, depth+1, off)
		return
	}
	// Its conditions have lines of their own, which leaves only its name to say.
	tag := c.Child(c.Field.Tag)
	pieces := []Piece{r.piece(strings.ToLower(strings.TrimSuffix(tag.Summary(), "…")), Verb, tag), {Text: ":"}}
	if not := c.Child(NotKey); not.Value.Bool() {
		pieces = append([]Piece{r.piece("not", Chip, not), {Text: " "}}, pieces...)
	}
	for _, list := range inner {
		if !list.Field.Required && len(list.Keys()) == 0 && !r.Given {
			pieces = append(pieces, Piece{Text: "  "}, Piece{Text: "+ " + list.Field.Label, Style: Adder, Cell: list})
		}
	}
	b.add(kind, r, c, depth, keyword, off, pieces...)
	b.lists(r, c, depth+1, off)
}

// sentence words an event, a step or a number of a rule. Its first plain words stand for its kind.
func (r *Rule) sentence(c form.Cell) (pieces []Piece) {
	verb, path := -1, c.Pointer[len(r.Cell.Pointer):]
	for i, said := range r.words.Line(path) {
		p := Piece{Text: said.Text}
		switch {
		case said.Field != "":
			p.Style, p.Cell = Chip, r.Copy.Child(said.Field)
		case said.IsChip() && said.Path.Within(path):
			p.Style, p.Cell, p.Span = Chip, c.At(said.Path[len(path):]), said.Span
		case verb < 0 && !slices.Contains([]string{"", "within"}, strings.TrimSpace(said.Text)):
			verb = i
		}
		pieces = append(pieces, p)
	}
	if c.Field == nil || c.Field.Tag == "" {
		return pieces
	}
	tag := c.Child(c.Field.Tag)
	if len(pieces) == 0 {
		return []Piece{r.piece(cmp.Or(strings.ToLower(tag.Summary()), "…"), Verb, tag)}
	}
	if c.Field.Tag == "check" {
		return r.withNegation(pieces, c.Child(NotKey))
	}
	if verb >= 0 {
		pieces[verb] = r.piece(pieces[verb].Text, Verb, tag)
	}
	return pieces
}

// claimVerb finds the words of a condition that say whether it is turned round.
var claimVerb = regexp.MustCompile(`\b(?:it is not so that|(?:is|are|has)(?: not?)?|does not hold|holds|comes up|fails)\b`)

// withNegation gives the first verb of a condition a piece of its own, which turns that round. Names are not searched, but for their start.
func (r *Rule) withNegation(pieces []Piece, not form.Cell) []Piece {
	for i, p := range pieces {
		at := claimVerb.FindStringIndex(p.Text)
		if at == nil || not.Field == nil || p.Editable() && p.Cell.Field.Ref != "" && at[0] > 0 {
			continue
		}
		style := Verb
		if not.Value.Bool() {
			style = Chip
		}
		parts := slices.Concat(p.saying(p.Text[:at[0]]), []Piece{r.piece(p.Text[at[0]:at[1]], style, not)}, p.saying(p.Text[at[1]:]))
		return slices.Replace(pieces, i, i+1, parts...)
	}
	return pieces
}

// saying returns the piece with other words. The spaces around those are left out of it.
func (p Piece) saying(text string) []Piece {
	p.Text = strings.TrimSpace(text)
	before, after, _ := strings.Cut(text, p.Text)
	return slices.DeleteFunc([]Piece{{Text: before}, p, {Text: after}}, func(p Piece) bool { return p.Text == "" })
}
