package usage

import (
	"regexp"
	"slices"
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
	for _, ref := range r.refsIn(f, text) {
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

// refsIn lists what a formula names. A mistake may keep a check from reading on, so then each of its pieces is read by itself too.
func (r reader) refsIn(f *schema.Field, text string) []formula.Ref {
	refs, mistake := formula.Check(text, f, r.scope)
	if mistake == nil {
		return refs
	}
	for _, at := range formulaPiece.FindAllStringIndex(text, formula.MaxLength) {
		found, _ := formula.Check(alone(text[at[0]:at[1]]), f, r.scope)
		for _, ref := range found {
			ref.Start, ref.End = ref.Start+at[0]-1, ref.End+at[0]-1
			if !slices.ContainsFunc(refs, func(known formula.Ref) bool { return known.Span == ref.Span }) {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

const (
	wordPattern   = `[\pL\pN\pM_]+`
	quotedPattern = `(?:"[^"]*")+|(?:'[^']*')+|“[^”]*”|‘[^’]*’|„[^“]*“`
	stepPattern   = `\.(?:` + quotedPattern + `|` + wordPattern + `(?:[:-]` + wordPattern + `)*\(?)`
	namePattern   = wordPattern + `(?:` + stepPattern + `)*`
)

// A formulaPiece is a function that takes a name in quotes, a text, or a name. That may run on into a minus, and a function's bracket.
var formulaPiece = regexp.MustCompile(`(?i:is|tagged|stacks)\s*\(\s*` + namePattern + `\s*,\s*(?:` + quotedPattern + `)|` + quotedPattern + `|` + namePattern)

// alone makes a formula of a piece, and closes any bracket that it opens.
func alone(piece string) string {
	if _, mistake := formula.Parse("=" + piece); mistake != nil {
		piece += ")"
	}
	return "=" + piece
}

// stepAfter returns the word that follows another in one of a formula's names.
func stepAfter(text string, before formula.Span) formula.Step {
	const root = "=x"
	tree, _ := formula.Parse(alone(formulaPiece.FindString(root[1:] + text[before.End:])))
	var step formula.Step
	if tree != nil {
		tree.Walk(func(n *formula.Node) {
			if n.Start == 1 && len(n.Path) > 1 {
				step = n.Path[1]
				step.Start, step.End = step.Start+before.End-len(root), step.End+before.End-len(root)
			}
		})
	}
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
