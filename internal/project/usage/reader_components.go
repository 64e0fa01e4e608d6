package usage

import (
	"regexp"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// formula reads the names inside a formula.
func (r reader) formula(u Use, f *schema.Field, text string) {
	within := func(ref formula.Ref) Use {
		u.To, u.text, u.span, u.inFormula = ref.To, text, ref.Span, &ref
		return u
	}
	refs, _ := formula.Check(text, f, r.scope)
	for _, ref := range refs {
		switch ref.To {
		case schema.RefField:
			r.field(within(ref), r.record.ID(), ref.Name)
		case schema.RefComponent:
			if r.component(within(ref), ref.Name) {
				step := stepAfter(text, ref.Span)
				r.field(within(formula.Ref{Span: step.Span}), ref.Name, step.Word)
			}
		default:
			r.name(within(ref), ref.Name)
		}
	}
}

// stepAfter returns the word that follows another in one of a formula's names.
func stepAfter(text string, before formula.Span) (step formula.Step) {
	tree, _ := formula.Parse(text) // it has given a reference, so it parses
	tree.Walk(func(n *formula.Node) {
		for i := 1; i < len(n.Path); i++ {
			if n.Path[i-1].Span == before {
				step = n.Path[i]
			}
		}
	})
	return step
}

// component reads a component's key, and reports whether that is one of the designer's own.
func (r reader) component(u Use, key string) bool {
	id := componentkey.Name(key)
	own := r.project.Lookup(content.Components, id)
	if own == nil || r.project.This(own) == nil { // a file that has a built-in one's name describes nothing
		return false
	}
	u.To, u.suffix = schema.RefComponent, key[len(id):]
	r.emit(Of(own), u)
	return true
}

// field reads the name of a field of the designer's component that has a key.
func (r reader) field(u Use, component, name string) {
	if own := r.project.Lookup(content.Components, componentkey.Name(component)); own != nil && own.Written().Get(Field.Map(), name).Exists() {
		u.To = schema.RefField
		r.emit(Thing{Field, own.File(), name}, u)
	}
}

var (
	// A piece of x-says begins with a field, and may take a second: {share}, {count=1}, {damage:per every}.
	saidField = regexp.MustCompile(`\{([^{}:?!=<>.]+)(?:[^{}:]*:(?:per|sum) ([^{}.]+))?`)
	// An entry of x-needs names components, with a bar between them.
	neededComponent = regexp.MustCompile(`[^|]+`)
)

// readComponent reads the parts of a component's file whose meaning its own fields decide.
func (r reader) readComponent() {
	written, id := r.record.Written(), r.record.ID()
	for _, f := range r.scope.This.Fields {
		described, at := written.Get(Field.Map(), f.Key), r.in(Field.Map()).in(f.Key)
		at.in("default").walk(f, described.Get("default"), content.Value{})
		for i, example := range described.Get("examples").Items() {
			at.in("examples").in(strconv.Itoa(i)).walk(f, example, content.Value{})
		}
	}
	r.eachText("required", func(at reader, u Use) {
		u.Defines, u.InSet = true, true
		at.field(u, id, u.text)
	})
	r.eachText("x-says", func(at reader, u Use) {
		for _, match := range saidField.FindAllStringSubmatchIndex(u.text, -1) {
			for i := 2; i < len(match) && match[i] >= 0; i += 2 {
				name := u.text[match[i]:match[i+1]]
				at.field(u.part(match[i], name), id, name)
			}
		}
	})
	r.eachText("x-needs", func(at reader, u Use) {
		for _, match := range neededComponent.FindAllStringIndex(u.text, -1) {
			name := u.text[match[0]:match[1]]
			at.component(u.part(match[0], name), name)
		}
	})
}

// eachText visits the text, or the list of them, under one of the record's keys.
func (r reader) eachText(key string, visit func(reader, Use)) {
	value := r.record.Written().Get(key)
	if value.Text() != "" {
		visit(r.in(key), Use{}.whole(value.Text()))
	}
	for i, item := range value.Items() {
		visit(r.in(key).in(strconv.Itoa(i)), Use{}.whole(item.Text()))
	}
}
