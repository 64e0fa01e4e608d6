package schema

import (
	"cmp"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/teamschema"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// Our own schemas keep to a few forms, and say all that a form needs. A team's
// may be anything, so these fields are a best reading, and only the validator decides.

func describeComponent(c teamschema.Component) *Field {
	w := teamschema.View(c.Root)
	f := describeTeamField(c.Name, c.Name, w, maxInitialItems)
	if f.Type != Object && (f.Type != Map || f.Item.Type == Any && f.Ref == "") {
		f.Type, f.Item, f.Open = Object, nil, true
	}
	f.Label = cmp.Or(oneLine(w.Get("title").Str()), f.Label)
	f.Help = cmp.Or(f.Help, "One of this project's own components.")
	f.Icon, f.Copies = cmp.Or(f.Icon, "gear"), w.Get("x-copies").True() || c.Gives
	f.Gives = c.Gives
	// An entity has a component only where it is written.
	f.Example, f.Default, f.Hidden, f.Extra = cmp.Or(f.Example, f.Default), "", false, false
	if c.Root == nil {
		f.Help = "Its schema in the components folder has an error, so its fields can't be shown or checked."
	} else {
		f.Source = jsondoc.Compact(c.Root)
	}
	return f
}

// maxInitialItems bounds the items that a new value begins with, however many its lists ask for.
const maxInitialItems = 64

// describeTeamField reads one value. name gives it a label if it has no title, and room is what is left of maxInitialItems.
func describeTeamField(key, name string, w teamschema.Whole, room float64) *Field {
	f := annotated(key, w.Get)
	f.Label, f.Team, f.Type = labelFor(name), true, teamType(w)
	if len(w.Parts) > 0 { // the title of what it refers to names a type, such as "Vector", and not this field
		f.Label = cmp.Or(oneLine(w.Parts[0].Get("title").Str()), f.Label)
	}
	if f.Default != "" {
		f.Example = ""
	}
	switch f.Type {
	case Number, Integer:
		describeTeamNumber(f, w)
	case Text:
		f.Format = Format(w.Get("x-format").Str())
		if w.Get("format").Str() == string(Color) {
			f.Format = Color
		}
		f.refer(w)
		if f.Ref != "" {
			f.Unset = cmp.Or(f.Unset, "None")
		}
	case Choice:
		f.Choices, f.Unset = teamChoices(w), cmp.Or(f.Unset, "Not set")
	case Bool:
		f.startAt("false")
	case Tuple:
		for i, item := range w.Get("prefixItems").Items() {
			f.Fields = append(f.Fields, describeTeamField(strconv.Itoa(i), "part "+strconv.Itoa(i+1), teamschema.View(item), room))
			f.Fields[i].Required = true
		}
	case List:
		f.Min = min(number(w.Get("minItems"), 0), math.Floor(room))
		f.Item = describeEntry("item", teamschema.View(w.All("items")...), room/max(f.Min, 1))
		if f.Item.Type == Text && f.Item.Ref == "" {
			f.Item.refer(w)
		}
		if f.Min == 0 {
			f.startAt("[]")
		}
	case Map:
		entries := w.All("additionalProperties")
		if patterns := w.Get("patternProperties").Members(); len(patterns) > 0 {
			entries = patterns[:1]
			if len(patterns) > 1 || w.Get("additionalProperties").Is(jsondoc.Object) {
				entries = nil
			}
		}
		f.Item, f.Names = describeEntry("entry", teamschema.View(entries...), room), texts(w.Get("x-names"))
		names := teamschema.View(w.All("propertyNames")...)
		f.Names = append(f.Names, values(teamChoices(names))...)
		f.refer(names)
		if f.Ref == "" {
			f.refer(w)
		}
	case Object:
		f.Fields, f.Open = teamMembers(w, room), !isClosed(w)
		describeVariants(f, w, room)
	default:
		if listed := w.Values(); len(listed) > 0 {
			f.startAt(text(listed[0]))
		} else if len(w.Forms) > 0 {
			first := describeTeamField(key, name, teamschema.View(w.Forms[0]), room)
			f.startAt(cmp.Or(first.Example, first.Default, map[Type]string{Number: "0", Integer: "0", Object: "{}", Map: "{}", Tuple: "[]"}[first.Type]))
		}
		f.startAt(`""`)
	}
	return f
}

// describeEntry reads the values of a list or a map.
func describeEntry(name string, w teamschema.Whole, room float64) *Field {
	f := describeTeamField("", cmp.Or(w.Get("title").Str(), name), w, room)
	if w.Nullable { // a list keeps its nulls
		return &Field{Label: f.Label, Help: f.Help, Team: true, Type: Any, Example: `""`}
	}
	f.Hidden = false
	return f
}

func (f *Field) refer(w teamschema.Whole) {
	f.Ref = Ref(w.Get("x-ref").Str())
	f.Defines = f.Ref.IsWord() && w.Get("x-defines").True()
}

// startAt gives a field a first value, unless it has one.
func (f *Field) startAt(value string) {
	if f.Default == "" && f.Example == "" {
		f.Example = value
	}
}

func teamType(w teamschema.Whole) Type {
	types, listed := w.Types(), w.Values()
	all := func(kind jsondoc.Kind) bool {
		return len(listed) > 0 && !slices.ContainsFunc(listed, func(n *jsondoc.Node) bool { return !n.Is(kind) })
	}
	is := func(kind string) bool { return slices.Equal(types, []string{kind}) }
	switch {
	case len(teamChoices(w)) > 0:
		return Choice
	case is("integer"), all(jsondoc.Number) && !slices.ContainsFunc(listed, func(n *jsondoc.Node) bool { return n.Num != math.Trunc(n.Num) }):
		return Integer
	case is("number"), all(jsondoc.Number), len(types) == 2 && slices.Contains(types, "number") && slices.Contains(types, "integer"):
		return Number
	case is("boolean"), all(jsondoc.Bool):
		return Bool
	case len(listed) > 0:
		return Any
	case is("string"), types == nil && w.Forms == nil && w.Get("x-ref") != nil && cmp.Or(w.Get("items"), w.Get("additionalProperties")) == nil:
		return Text
	case is("array"), types == nil && cmp.Or(w.Get("items"), w.Get("prefixItems")) != nil:
		return arrayType(w)
	case types != nil && !is("object"):
		return Any
	case len(w.Get("properties").Members()) > 0, w.Forms != nil && !slices.ContainsFunc(w.Forms, func(form *jsondoc.Node) bool { return teamType(teamschema.View(form)) != Object }):
		return Object
	case w.Get("additionalProperties").Is(jsondoc.Bool) && !w.Get("additionalProperties").True() && w.Get("patternProperties") == nil:
		return Object
	case is("object"), w.Get("additionalProperties") != nil:
		return Map
	}
	return Any
}

// arrayType takes a few numbers, each in its place, for a tuple.
func arrayType(w teamschema.Whole) Type {
	parts := w.Get("prefixItems").Items()
	if parts == nil {
		return List
	}
	if len(parts) > 3 || slices.ContainsFunc(parts, func(part *jsondoc.Node) bool {
		whole := teamschema.View(part)
		return whole.Nullable || teamType(whole) != Number && teamType(whole) != Integer
	}) {
		return Any
	}
	return Tuple
}

// teamChoices returns nil unless the value is one of some texts, listed in an enum or each in a schema of its own.
func teamChoices(w teamschema.Whole) []Option {
	var options []Option
	for i, value := range w.Values() {
		if !value.Is(jsondoc.String) {
			return nil
		}
		at := strconv.Itoa(i)
		options = append(options, Option{Value: value.Text, Label: cmp.Or(w.Get("x-labels").Get(at).Str(), labelFor(value.Text)), Help: w.Get("x-help").Get(at).Str()})
	}
	if options != nil {
		return options
	}
	for _, form := range w.Forms {
		whole := teamschema.View(form)
		more := teamChoices(whole)
		if len(more) == 0 {
			return nil
		}
		if len(more) == 1 {
			more[0].Label, more[0].Help = cmp.Or(oneLine(whole.Get("title").Str()), more[0].Label), whole.Get("description").Str()
		}
		options = append(options, more...)
	}
	return options
}

func describeTeamNumber(f *Field, w teamschema.Whole) {
	f.Min, f.Max = math.Inf(-1), math.Inf(1)
	if listed := w.Values(); len(listed) > 0 {
		byValue := func(a, b *jsondoc.Node) int { return cmp.Compare(a.Num, b.Num) }
		f.Min, f.Max = slices.MinFunc(listed, byValue).Num, slices.MaxFunc(listed, byValue).Num
		f.startAt(listed[0].Text)
	}
	for _, bound := range w.All("minimum") {
		f.Min = max(f.Min, bound.Num)
	}
	for _, bound := range w.All("maximum") {
		f.Max = min(f.Max, bound.Num)
	}
	for _, bound := range w.All("exclusiveMinimum") {
		if bound.Num >= f.Min {
			f.Min, f.AboveMin = bound.Num, true
		}
	}
	for _, bound := range w.All("exclusiveMaximum") {
		f.Max = min(f.Max, bound.Num-1e-6)
	}
	step := 0.1
	if f.Type == Integer {
		if f.AboveMin {
			f.Min, f.AboveMin = math.Floor(f.Min)+1, false
		}
		f.Min, f.Max, step = math.Ceil(f.Min), math.Floor(f.Max), 1
	} else if f.Max-f.Min <= 1 {
		step = 0.05
	}
	f.Step = number(w.Get("x-step"), number(w.Get("multipleOf"), step))
	if f.AboveMin && f.Min >= 0 {
		f.startAt(jsondoc.Decimal(min(f.Min+1, f.Max)))
	} else if first := min(max(0, f.Min), f.Max); first != 0 {
		f.startAt(jsondoc.Decimal(first))
	}
}

// isClosed reports whether an object can have only the keys that its schemas list.
func isClosed(w teamschema.Whole) bool {
	refuses := func(n *jsondoc.Node) bool { return n.Is(jsondoc.Bool) && !n.True() }
	return w.Get("patternProperties") == nil && (slices.ContainsFunc(append(w.All("additionalProperties"), w.All("unevaluatedProperties")...), refuses) ||
		w.Forms != nil && !slices.ContainsFunc(w.Forms, func(form *jsondoc.Node) bool { return !isClosed(teamschema.View(form)) }))
}

// teamMembers lists the properties of all of an object's schemas, in written order.
func teamMembers(w teamschema.Whole, room float64) []*Field {
	if len(w.Parts) == 0 {
		return nil
	}
	var order []string
	schemas, required := map[string][]*jsondoc.Node{}, map[string]bool{}
	// What a schema builds on comes before what it adds.
	for _, part := range slices.Concat(w.Parts[1:], w.Parts[:1]) {
		for _, property := range part.Get("properties").Members() {
			if schemas[property.Key] == nil && property.Key != "" && (property.Is(jsondoc.Object) || property.True()) {
				order = append(order, property.Key)
			}
			schemas[property.Key] = append([]*jsondoc.Node{property}, schemas[property.Key]...)
		}
		for _, key := range texts(part.Get("required")) {
			required[key] = true
		}
	}
	fields := make([]*Field, len(order))
	for i, key := range order {
		whole := teamschema.View(schemas[key]...)
		fields[i] = describeTeamField(key, key, whole, room)
		fields[i].Required = required[key] && !whole.Nullable
	}
	return fields
}

// describeVariants adds the fields that an object has only in some of its forms. If one text
// tells the forms apart, that becomes its Tag. Otherwise they are all on offer, and none is required.
func describeVariants(f *Field, w teamschema.Whole, room float64) {
	forms, whens := slices.Clone(w.Forms), slices.Clone(w.Forms)
	var others []*jsondoc.Node
	for _, part := range w.Parts {
		if then := part.Get("then"); then.Is(jsondoc.Object) && part.Get("if").Is(jsondoc.Object) {
			forms, whens = append(forms, then), append(whens, part.Get("if"))
		}
		others = append(others, part.Get("else"))
	}
	membersOf := func(form *jsondoc.Node) []*Field {
		if !form.Is(jsondoc.Object) {
			return nil
		}
		return slices.DeleteFunc(teamMembers(teamschema.View(form), room), func(m *Field) bool { return find(f.Fields, m.Key) != nil })
	}
	if tag, options := tagOf(whens); tag != "" && (find(f.Fields, tag) == nil || find(f.Fields, tag).Type == Choice || find(f.Fields, tag).Type == Text) {
		choice := find(f.Fields, tag)
		if choice == nil {
			choice = &Field{Key: tag, Label: labelFor(tag), Team: true, Required: true}
			f.Fields = append([]*Field{choice}, f.Fields...)
		}
		f.Tag, choice.Type, choice.Ref, choice.Format, choice.Hidden = tag, Choice, "", "", false
		for i, option := range options {
			at := slices.IndexFunc(choice.Choices, func(o Option) bool { return o.Value == option.Value })
			if at < 0 {
				at, choice.Choices = len(choice.Choices), append(choice.Choices, option)
			}
			choice.Choices[at].Fields = membersOf(forms[i])
		}
		forms = nil
	}
	var loose []*Field
	for _, form := range append(forms, others...) {
		for _, member := range membersOf(form) {
			member.Required, member.Default = false, ""
			switch first := find(loose, member.Key); {
			case slices.ContainsFunc(f.Fields, func(m *Field) bool { return m.Key == f.Tag && len(optionsWith(m, member.Key)) > 0 }):
			case first == nil:
				loose = append(loose, member)
			case !reflect.DeepEqual(first, member): // the forms differ on it
				*first = Field{Key: first.Key, Label: first.Label, Help: first.Help, Team: true, Type: Any, Example: `""`}
			}
		}
	}
	f.Fields = append(f.Fields, loose...)
}

// tagOf returns the property that each of some schemas holds to a text of its own, and those texts.
func tagOf(schemas []*jsondoc.Node) (tag string, options []Option) {
	if len(schemas) == 0 {
		return "", nil
	}
	for _, properties := range teamschema.View(schemas[0]).All("properties") {
		for _, candidate := range properties.Members() {
			options = nil
			for _, schema := range schemas {
				w := teamschema.View(schema)
				own := xslices.Map(w.All("properties"), func(properties *jsondoc.Node) *jsondoc.Node { return properties.Get(candidate.Key) })
				only := teamChoices(teamschema.View(own...))
				if len(only) != 1 || slices.Contains(values(options), only[0].Value) {
					break
				}
				options = append(options, Option{Value: only[0].Value, Label: only[0].Label, Help: w.Get("description").Str()})
			}
			if len(options) == len(schemas) {
				return candidate.Key, options
			}
		}
	}
	return "", nil
}

var wordStart = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)

// labelFor makes "Max hp" of "maxHp", "max_hp" or "MAX-HP".
func labelFor(key string) string {
	words := oneLine(strings.NewReplacer("_", " ", "-", " ").Replace(wordStart.ReplaceAllString(key, "$1 $2")))
	if words == "" {
		return quote(key)
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToTitle(first)) + strings.ToLower(words[size:])
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
