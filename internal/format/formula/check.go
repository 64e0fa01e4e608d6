package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// A Ref is a place where a formula names something of the project. Whether that exists is for the caller to say.
// A component is named by its whole key, such as "weapon:flame", and may be a built-in one.
type Ref struct {
	To   schema.Ref
	Name string
	Span
	// IsText says that it is a text in quotes, and not a step of a name.
	IsText bool
}

// Spell writes another name as it must stand in the reference's place.
func (r Ref) Spell(name string) string {
	if r.IsText {
		return Quote(name)
	}
	return Key(name)
}

// Rewrite returns a formula with some of its references, which are in order, given other names.
func Rewrite(text string, refs []Ref, rename func(Ref) string) string {
	for _, ref := range slices.Backward(refs) {
		if name := rename(ref); name != ref.Name {
			text = text[:ref.Start] + ref.Spell(name) + text[ref.End:]
		}
	}
	return text
}

// Holds reports whether a field's text is a formula, in a scope. In a designer's component, any field may be "=this.FIELD".
func Holds(f *schema.Field, text string, s Scope) bool {
	return f != nil && Is(text) && (f.Formula || s.This != nil && Field(text) != "")
}

// Check returns what a field's formula refers to, in order, and its first mistake. It reads on past any mistake but one of syntax.
func Check(text string, f *schema.Field, s Scope) ([]Ref, *Error) {
	if len(text) > MaxLength && utf8.RuneCountInString(text) > MaxLength {
		return nil, errorAt(Span{0, 1}, "This formula is longer than %d characters, which is the limit.", MaxLength)
	}
	n, err := Parse(text)
	if err != nil {
		return nil, err
	}
	c := &checker{}
	switch {
	case !f.Formula && isNumber(f):
		c.fail(n.Span, "%s can't be a formula. Write a number.", f.Label)
	case !f.Formula:
		c.field(n, s, f)
	case f.Type == schema.Text && f.Ref != "":
		c.want(n, s, Param{Type: AName, Ref: f.Ref})
	default:
		c.want(n, s, Param{Type: ANumber})
	}
	return c.refs, c.err
}

type checker struct {
	refs []Ref
	err  *Error
}

func (c *checker) fail(at Span, format string, args ...any) {
	c.err = cmp.Or(c.err, errorAt(at, format, args...))
}

func (c *checker) refer(to schema.Ref, step Step) {
	c.refs = append(c.refs, Ref{To: to, Name: step.Word, Span: step.Span})
}

// want checks a node that has to be of a type.
func (c *checker) want(n *Node, s Scope, p Param) {
	var got Type
	switch n.Kind {
	case Number:
		got = ANumber
	case Text:
		got = AName
		if p.Type == AKind || p.Type == AName {
			c.refs = append(c.refs, Ref{cmp.Or(p.Ref, schema.RefKin), n.Text, n.Span, true})
		}
	case Name:
		got = c.name(n, s, p)
	case Call:
		got = c.call(n, s, p)
	}
	switch {
	case got == p.Type, p.Type == AKind && got != ANumber:
	case got == AWho && p.Type == ANumber:
		c.fail(n.Span, "This is someone, not a number. Say which of their numbers, as in %s.health.now.", n.Path[0].Word)
	case got == AWho && p.Ref == schema.RefEntity:
		c.fail(n.Span, "For the same entity as someone, write %s.%s.", n.Path[0].Word, KindOf)
	case got == ASearch && p.Type == ANumber:
		c.fail(n.Span, "This is a search, not a number. Put it inside count( ).")
	default:
		c.fail(n.Span, "This must be %s, but it is %s.", p.Type, strings.Split(string(got), ",")[0])
	}
}

func (c *checker) call(n *Node, s Scope, wanted Param) Type {
	if leadingWord(n.Text) == "" || n.Text == Negate && len(n.Args) == 1 || n.Text == "not" || (n.Text == "and" || n.Text == "or") && len(n.Args) == 2 {
		for _, arg := range n.Args {
			c.want(arg, s, Param{Type: ANumber})
		}
		if len(n.Args) != 1 && n.Text == "not" {
			c.fail(n.Span, `"not" takes one condition.`)
		}
		return ANumber
	}
	f, result := Find(Functions, n.Text), ANumber
	if f.Name == "" {
		f, result = Find(Searches, n.Text), ASearch
	}
	switch at := (Span{n.Start, min(n.Start+len(n.Text), n.End)}); {
	case n.Text == "and" || n.Text == "or":
		c.fail(at, "%q stands between its conditions, as in: a %s b %s c.", n.Text, n.Text, n.Text)
		return wanted.Type
	case f.Name == "":
		c.fail(at, "There is no function %q.%s", n.Text, nearest.Hint(n.Text, names(slices.Concat(Functions, Searches))))
		return wanted.Type
	case len(n.Args) < len(f.Params)-f.Optional, len(n.Args) > len(f.Params) && !f.Repeats:
		c.fail(at, "Write this as %s.", f.Usage())
		return wanted.Type
	}
	for i, arg := range n.Args {
		p, scope := f.Params[min(i, len(f.Params)-1)], s
		if p.PerEach {
			scope = s.with("each")
		}
		switch {
		case p.Type == AChoice && wanted.Type == AName && wanted.Name == "": // the field's own value
			p, result = wanted, AName
		case p.Type == AChoice:
			p.Type = ANumber
		case p.Type == AName && arg.Kind == Name && arg.Path[0].Word != "this":
			c.fail(arg.Span, "This must be %s.", p.Type)
		}
		c.want(arg, scope, p)
	}
	return result
}

// Usage shows how a function is written: "count(search, [where])".
func (w Word) Usage() string {
	params := xslices.Map(w.Params, func(p Param) string { return p.Name })
	for i := len(params) - w.Optional; i < len(params); i++ {
		params[i] = "[" + params[i] + "]"
	}
	if w.Repeats {
		params = append(params, "…")
	}
	return fmt.Sprintf("%s(%s)", w.Name, strings.Join(params, ", "))
}

func (w Word) steps() []string { return strings.Split(w.Name, ".") }

func names(words []Word) []string { return xslices.Map(words, func(w Word) string { return w.Name }) }
