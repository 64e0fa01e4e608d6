package edit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Knob is a number, a name or a switch in the parts of a new component, which can become one of its fields.
type Knob struct {
	// Where leads to it, as in "Mend › Heal › Amount". Shown is its value in words, with any formula around it.
	Where, Shown string
	// Value is JSON, and becomes the field's default.
	Value string
	// ChangedBy names the first level or heir that has another value, or is empty. Only a field can keep that.
	ChangedBy string
	// These describe the field, as the designer types them. They begin as the schema has them.
	Label, Help, Unit, Least, Most string

	field   *schema.Field
	pointer jsondoc.Pointer
	isKey   bool
	// nth counts from 1 the knobs in one formula, and span is this one's place there.
	nth  int
	span formula.Span
	// call begins the function that takes the span's place, for a name that a field can't stand in, as in "stacks(target, ".
	call string
	// rare says that it is offered only if someone changes it.
	rare bool
}

// ID tells a knob from the others of its entity, whichever parts are moved.
func (k Knob) ID() string { return fmt.Sprint(k.pointer, " ", k.isKey, " ", k.nth) }

// IsNumber reports whether the knob has a unit and a range.
func (k Knob) IsNumber() bool { return isNumber(k.field) }

func isNumber(f *schema.Field) bool { return f.Type == schema.Number || f.Type == schema.Integer }

// FieldKey returns a key for a component's field that is not taken, and that a formula can say without quotes: "shareReturned".
func FieldKey(label string, taken func(key string) bool) string {
	words := strings.Split(Slug(label, "field"), "-")
	key := words[0] + strings.Join(xslices.Map(words[1:], prose.Capitalize), "")
	if !unicode.IsLetter([]rune(key)[0]) {
		key = "field" + key
	}
	return prose.Unused(key, "", taken)
}

// A site is one value on a walk that the schemas lead.
type site struct {
	field   *schema.Field
	node    *jsondoc.Node
	pointer jsondoc.Pointer
	scope   formula.Scope
	// holder is nil at the top. inPatch says that a patch of components is on the way from there.
	holder  *site
	inPatch bool
}

// walk visits a site and then, if visit says so, all that is in it.
func (s *site) walk(visit func(*site) bool) {
	if s.field == nil || s.field.Type == schema.Any || !visit(s) {
		return
	}
	for i, child := range s.node.Children {
		key := child.Key
		if s.node.Is(jsondoc.Array) {
			key = strconv.Itoa(i)
		}
		inner := &site{s.field, child, s.pointer.Child(key), s.scope, s, s.inPatch || s.field.Format == schema.Patch}
		if s.field.Type != schema.Names {
			inner.field = s.field.Child(key, s.node.Get(s.field.Tag).Str())
			inner.scope = s.scope.Within(s.field, key, func(steps ...string) string { return s.node.At(steps).Str() })
		}
		inner.walk(visit)
	}
}

// keyRef returns what the site's key refers to, if anything.
func (s *site) keyRef() schema.Ref {
	if s.holder == nil || s.holder.field.Type != schema.Map {
		return ""
	}
	return s.holder.field.Ref
}

func (p *ComponentPlan) walkParts(gives *jsondoc.Doc, visit func(*site) bool) {
	schemas := p.project.Schemas()
	top := site{field: schemas.Components(), node: gives.Root, scope: formula.Root(schemas, schema.Entity, nil)}
	top.walk(visit)
}

// knobsOf lists the knobs in some parts.
func (p *ComponentPlan) knobsOf(gives *jsondoc.Doc) (knobs []Knob) {
	add := func(k Knob) {
		p.describe(&k)
		if k.rare {
			k.Label = strings.ReplaceAll(k.Where, " › ", " ")
		}
		knobs = append(knobs, k)
	}
	p.walkParts(gives, func(s *site) bool {
		if to := s.keyRef(); len(s.pointer) > 2 && p.canName(to, s.node.Key) {
			add(Knob{Value: jsondoc.Quote(s.node.Key), field: nameField(to, s.holder.field), pointer: s.pointer, isKey: true})
		}
		switch f, n := s.field, s.node; {
		case formula.Holds(f, n.Str(), s.scope):
			for _, k := range p.knobsInFormula(s) {
				add(k)
			}
		case n.Is(jsondoc.Number) && isNumber(f) && f.Formula, n.Is(jsondoc.Bool) && f.Type == schema.Bool,
			n.Is(jsondoc.String) && (f.Format == schema.Color || p.canName(f.Ref, n.Text)):
			add(Knob{Value: jsondoc.Compact(n), field: f, pointer: s.pointer, rare: n.Is(jsondoc.Bool)})
		case f.Type == schema.Object && n.Is(jsondoc.Object) && !s.inPatch: // in a patch, what is left out stays as it is
			for _, member := range f.Members(n.Get(f.Tag).Str()) {
				if n.Get(member.Key) == nil && member.Default != "" && !member.Hidden && (isNumber(member) && member.Formula || member.Type == schema.Bool) {
					rare := member.Extra || member.Type == schema.Bool || s.keyRef() == schema.RefNumber
					add(Knob{Value: member.Default, field: member, pointer: s.pointer.Child(member.Key), rare: rare})
				}
			}
		}
		return true
	})
	// What is written comes before what is left at its default, within each part.
	slices.SortStableFunc(knobs, func(a, b Knob) int {
		rank := func(k Knob) int {
			i := 2 * slices.IndexFunc(p.parts, func(part form.Cell) bool { return k.pointer.Within(stepsOf(part)) })
			if gives.Root.At(k.pointer) == nil {
				i++
			}
			return i
		}
		return rank(a) - rank(b)
	})
	return knobs
}

// canName reports whether a field could hold a name. A counter that moves is the component's own, and no entity can name it.
func (p *ComponentPlan) canName(to schema.Ref, name string) bool {
	refs := p.project.Schemas().Field(schema.Component).Child("properties", "").Item.Child("x-ref", "string")
	return to != "" && refs.Option(string(to)).Value != "" && (to != schema.RefCounter || p.gives.Root.Get("counters").Get(name) == nil)
}

func nameField(to schema.Ref, within *schema.Field) *schema.Field {
	return &schema.Field{Type: schema.Text, Ref: to, Label: prose.Capitalize(strings.NewReplacer("-", " ", "kin", "entity").Replace(string(to))), Defines: within.Defines}
}

// askedBy holds the function that reads the same as a property, and can take a field for its name.
var askedBy = map[string]string{"stacks": "stacks", "tags": "tagged"}

// knobsInFormula lists a formula's numbers and names, from left to right.
func (p *ComponentPlan) knobsInFormula(s *site) (knobs []Knob) {
	text := s.node.Text
	tree, err := formula.Parse(text)
	if err != nil {
		return nil
	}
	eachNumber(tree, subjectOf(s), func(n *formula.Node, label string) {
		f := &schema.Field{Type: schema.Number, Label: prose.Capitalize(label), Min: math.Inf(-1), Max: math.Inf(1)}
		switch {
		case n.Kind == formula.Call:
			f.Unit, f.Step, f.Min = "×", 0.01, 0
			knobs = append(knobs, Knob{Value: jsondoc.Decimal(n.Args[0].Num / 100), field: f, span: n.Span})
		case !unicode.IsLetter(rune(text[n.Start])): // not true or false
			knobs = append(knobs, Knob{Value: jsondoc.Decimal(n.Num), field: f, span: n.Span})
		}
	})
	// One share needs nothing to tell it from another.
	if isShare := func(k Knob) bool { return k.field.Unit != "" }; xslices.Count(knobs, isShare) == 1 {
		xslices.Find(knobs, isShare).field.Label = "Share"
	}
	refs, _ := formula.Check(text, s.field, s.scope)
	for _, ref := range refs {
		if ref.IsText && p.canName(ref.To, ref.Name) {
			knobs = append(knobs, Knob{Value: jsondoc.Quote(ref.Name), field: nameField(ref.To, s.field), span: ref.Span})
		}
	}
	tree.Walk(func(n *formula.Node) {
		if last := len(n.Path) - 1; n.Kind == formula.Name && last >= 2 {
			_, _, rest := formula.Subject(n.Words())
			if f := formula.Find(formula.Functions, askedBy[n.Path[last-1].Word]); f.Name != "" && len(rest) == 2 {
				call := f.Name + "(" + text[n.Start:n.Path[last-2].End] + ", "
				knobs = append(knobs, Knob{Value: jsondoc.Quote(rest[1]), field: nameField(f.Params[1].Ref, s.field), span: n.Span, call: call})
			}
		}
	})
	slices.SortFunc(knobs, func(a, b Knob) int { return a.span.Start - b.span.Start })
	for i := range knobs {
		k := &knobs[i]
		around := text
		if before := []rune(text[:k.span.Start]); len(before) > 24 { // a row has room for little more
			around = "…" + string(before[len(before)-20:]) + text[k.span.Start:]
		}
		k.pointer, k.nth, k.Shown = s.pointer, i+1, text[k.span.Start:k.span.End]+" in "+around
	}
	return knobs
}

// boundless is the size from which a schema's limit is only there to keep sums finite.
const boundless = 1e6

// describe fills in a knob's words from its field and its place.
func (p *ComponentPlan) describe(k *Knob) {
	f, c := k.field, form.Root(p.project, p.entity).Child("components")
	var titles []string
	for i, key := range k.pointer {
		if c.Field == nil {
			break
		}
		c = c.Titled(key)
		leadsOn := i < len(k.pointer)-1 && c.Field != nil && (c.Field.Type == schema.List || c.Field.Apart || c.Field.Ref == schema.RefNumber || i == 0 && c.Field.Ref == schema.RefCounter)
		if c.Field != nil && !leadsOn && (!k.isKey || i < len(k.pointer)-1) {
			titles = append(titles, c.Title)
		}
	}
	k.Where, k.Label, k.Help, k.Unit = strings.Join(titles, " › "), f.Label, f.Help, f.Unit
	name, _ := jsondoc.ParseValue(k.Value) // it was written as JSON
	if target := p.project.Target(p.entity, f.Ref, name.Text); target != nil && f.Ref != schema.RefSprite {
		k.Shown = cmp.Or(k.Shown, target.Name())
	}
	k.Shown = cmp.Or(k.Shown, strings.TrimSpace(name.Text+" "+f.Unit))
	if k.IsNumber() && f.Min > -boundless {
		k.Least = jsondoc.Decimal(f.Min)
	}
	if k.IsNumber() && f.Max < boundless {
		k.Most = jsondoc.Decimal(f.Max)
	}
}

// property returns the JSON Schema of the knob's field.
func (k Knob) property() (string, error) {
	f, kind := k.field, "string"
	members := []string{"title", optionalText(k.Label), "description", optionalText(k.Help)}
	switch {
	case f.Type == schema.Bool:
		return jsonObject(append(members, "type", `"boolean"`, "default", k.Value)...), nil
	case k.IsNumber():
		kind = string(f.Type)
	}
	members = append(members, "type", jsondoc.Quote(kind), "default", k.Value, "x-ref", optionalText(string(f.Ref)), "x-format", optionalText(string(f.Format)))
	if f.Defines {
		members = append(members, "x-defines", "true")
	}
	if !k.IsNumber() {
		return jsonObject(members...), nil
	}
	value, _ := strconv.ParseFloat(k.Value, 64)
	for i, typed := range []string{k.Least, k.Most} {
		if strings.TrimSpace(typed) == "" {
			continue
		}
		key, text := []string{"minimum", "maximum"}[i], form.TypedNumber(f, typed)
		switch limit, err := strconv.ParseFloat(text, 64); {
		case err != nil:
			return "", fmt.Errorf("the range of %s needs numbers, and %q is not one", k.Label, typed)
		case i == 0 && value < limit || i == 1 && value > limit:
			return "", fmt.Errorf("%s is %s now, which is outside the range that you gave it", k.Label, k.Value)
		case i == 0 && f.AboveMin && limit == f.Min:
			key = "exclusiveMinimum"
		}
		members = append(members, key, text)
	}
	members = append(members, "x-unit", optionalText(k.Unit))
	if f.Step > 0 && f.Type == schema.Number {
		members = append(members, "x-step", jsondoc.Decimal(f.Step))
	}
	return jsonObject(members...), nil
}

// withFields returns some parts with "this.KEY" in place of each of some knobs. keys holds their keys by ID.
func withFields(gives *jsondoc.Doc, knobs []Knob, keys map[string]string) (*jsondoc.Doc, error) {
	// A formula's later numbers go before its earlier ones, and what is in an entry before its key, so that places stay true.
	knobs = slices.Clone(knobs)
	turn := func(k Knob) int {
		if k.isKey {
			return jsondoc.MaxDepth - len(k.pointer)
		}
		return -k.nth
	}
	slices.SortStableFunc(knobs, func(a, b Knob) int { return turn(a) - turn(b) })
	var err error
	for _, k := range knobs {
		switch name := formula.Join("this", keys[k.ID()]); {
		case k.isKey:
			gives, err = gives.Rename(k.pointer, "="+name)
		case k.nth == 0:
			gives, err = set(gives, k.pointer, jsondoc.Quote("="+name))
		default:
			text := gives.Root.At(k.pointer).Text
			before, after := text[:k.span.Start], text[k.span.End:]
			if after != "" && !strings.ContainsAny(after[:1], " ),;") { // a name would swallow a minus or a word
				after = " " + after
			}
			if !strings.ContainsAny(before[len(before)-1:], " (=") {
				before += " "
			}
			if k.call != "" {
				name = k.call + name + ")"
			}
			gives, err = set(gives, k.pointer, jsondoc.Quote(before+name+after))
		}
		if err != nil {
			return nil, err
		}
	}
	return gives, nil
}

// outline returns some parts with the values of their knobs blanked out, to see whether two differ in anything else.
func outline(gives *jsondoc.Doc, knobs []Knob) *jsondoc.Node {
	knobs = slices.DeleteFunc(slices.Clone(knobs), func(k Knob) bool { return k.isKey })
	blanked, err := withFields(gives, knobs, nil)
	if err != nil {
		return gives.Root
	}
	return blanked.Root
}
