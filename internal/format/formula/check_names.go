package formula

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/schema"
)

// name checks a name, and returns its type. After a mistake that is the one that was wanted.
func (c *checker) name(n *Node, s Scope, wanted Param) Type {
	words, last := n.Words(), n.Path[len(n.Path)-1]
	if global, _ := Match(Globals, words); global.Name != "" {
		c.available(global, n.Span, s)
		if global.Key != "" {
			c.refer(global.Key, last)
		}
		return ANumber
	}
	who, _, rest := Subject(words)
	switch {
	case words[0] == "this":
		if wanted.Type == AName || wanted.Type == AKind {
			c.field(n, s, &schema.Field{Type: schema.Text, Ref: refOrKin(wanted.Ref)})
			return AName
		}
		c.field(n, s, &schema.Field{Type: schema.Number})
		return ANumber
	case words[0] == "player":
		if _, known := s.Schemas.Number(strings.Join(words, ".")); !known {
			c.unknown(n.Path, n.Path[0].Span, numberNames(s.Schemas, true))
		}
		return ANumber
	case who.Name == "" && Find(slices.Concat(Functions, Searches), words[0]).Name != "":
		c.fail(n.Path[0].Span, "Write this as %s.", Find(slices.Concat(Functions, Searches), words[0]).Usage())
		return wanted.Type
	case who.Name == "" && !isRoot(words[0]) && isProperty(words, s):
		c.fail(n.Span, "Say whose that is, as in self.%s.", strings.Join(words, "."))
		return wanted.Type
	case who.Name == "":
		c.unknown(n.Path, n.Path[0].Span, slices.Concat(patterns(Globals), names(Roles), names(Groups), []string{"this", "player"}))
		return wanted.Type
	case who.Key != "" && len(words) == 1:
		c.fail(n.Span, "Say which, as in %s.NAME.", who.Name)
		return wanted.Type
	case who.Key != "":
		c.refer(who.Key, n.Path[1])
	}
	c.available(who, n.Path[0].Span, s)
	switch {
	case len(rest) == 0 && wanted.Type != AWho && Find(Groups, who.Name).Name != "":
		return ASearch
	case len(rest) == 0:
		return AWho
	case slices.Equal(rest, []string{KindOf}):
		if wanted.Type == AName && wanted.Ref != schema.RefEntity {
			c.fail(n.Span, "This is an entity, but the field names a %s.", wanted.Ref)
		}
		return AName
	}
	c.property(n.Path[len(words)-len(rest):], n.Span, s)
	return ANumber
}

func refOrKin(to schema.Ref) schema.Ref {
	if to == "" {
		return schema.RefKin
	}
	return to
}

func (c *checker) available(w Word, at Span, s Scope) {
	if reason := s.Lacks(w); reason != "" {
		c.fail(at, "%s", reason)
	}
}

func isProperty(words []string, s Scope) bool {
	_, isNumber := s.Schemas.Number(strings.Join(words, "."))
	return isNumber || slices.ContainsFunc(Properties, func(w Word) bool { return w.steps()[0] == words[0] })
}

// property checks what is read of an entity.
func (c *checker) property(steps []Step, whole Span, s Scope) {
	words := (&Node{Path: steps}).Words()
	if property, _ := Match(Properties, words); property.Name != "" {
		if property.Key != "" {
			c.refer(property.Key, steps[len(steps)-1])
		}
		return
	}
	number, known := s.Schemas.Number(strings.Join(words, "."))
	if !known {
		c.unknown(steps, whole, append(patterns(Properties), numberNames(s.Schemas, false)...))
		return
	}
	c.refer(schema.RefComponent, steps[0])
	if key := slices.Index(strings.Split(number.Name, "."), schema.AnyKey); key >= 0 && key < len(steps) {
		c.refer(number.Keys, steps[key])
	}
}

// patterns lists words as schema.Set.Numbers lists numbers.
func patterns(words []Word) []string {
	all := names(words)
	for i, w := range words {
		if w.Key != "" {
			all[i] += "." + schema.AnyKey
		}
	}
	return all
}

func numberNames(schemas *schema.Set, ofPlayer bool) (all []string) {
	for _, n := range schemas.Numbers() {
		if (n.Component == schemas.Player()) == ofPlayer {
			all = append(all, n.Name)
		}
	}
	return all
}

// following lists the steps that come after some others in any of the known names.
func following(known, steps []string) (next []string) {
	for _, name := range known {
		own := strings.Split(name, ".")
		if len(own) > len(steps) && !slices.Contains(next, own[len(steps)]) &&
			slices.EqualFunc(own[:len(steps)], steps, func(want, step string) bool { return want == schema.AnyKey || want == componentkey.Name(step) }) {
			next = append(next, own[len(steps)])
		}
	}
	return next
}

// unknown blames the first of some steps that leads to none of the known names.
func (c *checker) unknown(steps []Step, whole Span, known []string) {
	words := (&Node{Path: steps}).Words()
	for i, step := range steps {
		switch next := following(known, words[:i]); {
		case slices.Contains(next, schema.AnyKey), slices.Contains(next, componentkey.Name(step.Word)):
		case len(next) == 0:
			c.fail(step.Span, "%q is a number already, so it has no %q.", strings.Join(words[:i], "."), step.Word)
			return
		case strings.Contains(step.Word, "-") && slices.Contains(next, strings.Split(step.Word, "-")[0]):
			c.fail(step.Span, "There is no %q. For a minus, put spaces around it.", step.Word)
			return
		default:
			c.fail(step.Span, "There is no %q here.%s", step.Word, nearest.Hint(step.Word, next))
			return
		}
	}
	if next := following(known, words); len(next) > 0 {
		c.fail(Span{whole.Start, steps[len(steps)-1].End}, "The name %q stops short. Go on, as in %[1]s.%s.", strings.Join(words, "."), strings.ReplaceAll(next[0], schema.AnyKey, "NAME"))
	}
	c.fail(whole, "There is no number %q.", strings.Join(words, "."))
}

// field checks "this.FIELD", where it has to serve for another field.
func (c *checker) field(n *Node, s Scope, wanted *schema.Field) {
	if s.This == nil {
		c.fail(n.Span, `"this" is only known inside a component of your own. For the entity itself, write self.`)
		return
	}
	var known []string
	for _, f := range s.This.Fields {
		known = append(known, "this."+f.Key)
	}
	if len(n.Path) != 2 || s.This.Child(n.Path[1].Word, "") == nil {
		if len(known) == 0 {
			c.fail(n.Span, "This component has no fields yet. Add one under Fields.")
		}
		c.unknown(n.Path, n.Span, known)
		return
	}
	c.refer(schema.RefField, n.Path[1])
	if f := s.This.Child(n.Path[1].Word, ""); !serves(f, wanted) {
		c.fail(n.Span, "The field %q holds %s, but %s is wanted here.", f.Key, holds(f), holds(wanted))
	}
}

func isNumber(f *schema.Field) bool { return f.Type == schema.Number || f.Type == schema.Integer }

// serves reports whether every value of a component's field would do for another field.
func serves(f, wanted *schema.Field) bool {
	switch wanted.Type {
	case schema.Number, schema.Integer:
		return isNumber(f) || f.Type == schema.Bool
	case schema.Choice:
		return f.Type == schema.Choice && !slices.ContainsFunc(f.Choices, func(o schema.Option) bool { return wanted.Option(o.Value).Value == "" })
	case schema.Text, schema.Names:
		isEntity := f.Ref == schema.RefEnemy || f.Ref == schema.RefEntity
		return f.Type == schema.Text && (wanted.Format != schema.Color || f.Format == schema.Color) &&
			(f.Ref == wanted.Ref || wanted.Ref == "" || isEntity && (wanted.Ref == schema.RefEntity || wanted.Ref == schema.RefKin))
	default:
		return f.Type == schema.Bool && wanted.Type == schema.Bool
	}
}

func holds(f *schema.Field) string {
	switch {
	case isNumber(f):
		return "a number"
	case f.Type == schema.Bool:
		return "a switch"
	case f.Type == schema.Choice:
		return "one of its choices"
	case f.Format == schema.Color:
		return "a colour"
	case f.Ref == schema.RefKin || f.Ref == schema.RefEntity || f.Ref == schema.RefEnemy:
		return "an " + strings.Replace(string(f.Ref), "kin", "entity or a trait", 1)
	case f.Ref != "":
		return "a " + strings.ReplaceAll(string(f.Ref), "-", " ")
	case f.Type == schema.Text:
		return "plain text"
	default:
		return "a value with parts"
	}
}
