package content

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// check finds the problems that r has whatever else the project holds, and
// lists what it refers to.
func (b builder) check(r *Record) {
	doc := r.file.doc
	for _, fault := range doc.Faults {
		r.problems = append(r.problems, Problem{Error, placeAt(doc, fault.Offset, fault.Pointer), fault.Message})
	}
	if r.kind == Components {
		b.checkComponent(r)
	}
	if r.value == nil || r.kind == Components {
		return
	}
	b.validate(r, layers{schema: r.kind.Schema(), written: doc.Root, merged: r.value, incomplete: r.unsure || r.Trait(), missing: r.missing})
	if r.kind.IsEntity() {
		r.checkMortars(r.value.Get("components"))
		b.checkLevels(r)
		b.checkWhiles(r, r.value.Get("components"), r.value.Get("components"))
	} else {
		b.checkPatches(r, b.schemas.Field(r.kind.Schema()), r.value)
	}
	switch r.kind {
	case Stages:
		b.checkStage(r)
	case Terrains:
		r.checkMarks()
	case Sounds:
		r.checkTunes()
	case Playtests:
		r.checkPlaytest()
	}
}

// layers is a patch, as it is written and as it comes out over its base.
type layers struct {
	schema          schema.Name
	written, merged *jsondoc.Node
	// incomplete excuses required fields that a later patch could still supply.
	incomplete bool
	// missing holds the required fields that have been reported already. validate adds to it.
	missing map[string]bool
}

// validate checks the merged value, and puts each problem where its cause is
// written. A child thus repeats its parent's problems, and sortProblems drops the copies.
func (b builder) validate(r *Record, l layers) {
	finder := jsondoc.Finder{}
	missing := map[string]bool{}
	checked := l.merged
	if custom := l.merged.Get("custom"); custom != nil { // anything is valid there
		checked = l.merged.WithChildren(slices.DeleteFunc(slices.Clone(l.merged.Children), func(n *jsondoc.Node) bool { return n == custom }))
	}
	for _, problem := range b.schemas.Validate(l.schema, checked) {
		pointer, _ := jsondoc.ParsePointer(problem.Pointer)
		n, rest, inList := descend(finder, l.merged, pointer)
		switch {
		case n.Faulty:
		case problem.Cause == schema.BadValue && r.kind == Components && formula.Field(n.Str()) != "" && !isTag(n): // readFormulas checks it
		case problem.Cause == schema.UnknownField && len(pointer) > 2 && pointer[len(pointer)-3] == "modifiers" &&
			b.dottedName(l.merged.At(pointer.Parent())) != "": // the modifier's name has the error
		case problem.Cause == schema.BadValue:
			r.problems = append(r.problems, atValue(n, "%s", problem.Message))
		case problem.Cause == schema.UnknownField:
			r.problems = append(r.problems, atKey(n, "%s", problem.Message))
		case l.missing[problem.Pointer]:
			missing[problem.Pointer] = true
		case inList || !l.incomplete: // a patch replaces a list whole, so it can't complete an item
			if !inList {
				n, rest, _ = descend(finder, l.written, pointer)
				missing[problem.Pointer] = true
			}
			r.problems = append(r.problems, Problem{Error, placeAt(n.Doc, n.KeyStart, n.Pointer().Child(rest...)), problem.Message})
		}
	}
	clear(l.missing)
	maps.Copy(l.missing, missing)
	reader{builder: b, record: r}.read(b.schemas.Field(l.schema), l.merged)
}

// descend follows a pointer as far as it goes. It returns the steps that are
// left, and whether it passed through an array.
func descend(finder jsondoc.Finder, n *jsondoc.Node, pointer jsondoc.Pointer) (last *jsondoc.Node, rest jsondoc.Pointer, inList bool) {
	for ; len(pointer) > 0; pointer = pointer[1:] {
		next := finder.Get(n, pointer[0])
		if next == nil {
			break
		}
		n, inList = next, inList || n.Is(jsondoc.Array)
	}
	return n, pointer, inList
}

// checkPlaytest finds what no game could pass, and a replay that doesn't belong.
func (r *Record) checkPlaytest() {
	for _, bounds := range r.value.Get("expect").Members() {
		if least, most := bounds.Get("min"), bounds.Get("max"); least.Is(jsondoc.Number) && most.Is(jsondoc.Number) && least.Num > most.Num {
			r.problems = append(r.problems, atValue(most, "Nothing is at least %s and at most %s. Swap the two, or take one out.", least.Text, most.Text))
		}
	}
	for i, action := range r.value.Get("replay").Items() {
		if action.Get("do").Str() != "start" {
			continue
		}
		recorded, stage := action.Get("stage"), r.value.Get("stage")
		if i > 0 || action.Get("time").Is(jsondoc.Number) && action.Get("time").Num != 0 {
			r.problems = append(r.problems, atValue(action, "A start must be the first action, at time 0."))
		} else if recorded.Is(jsondoc.String) && stage.Is(jsondoc.String) && keyOf(Stages, recorded.Text) != keyOf(Stages, stage.Text) {
			r.problems = append(r.problems, atValue(stage, "The replay was recorded on the stage %s, not on %s.", quote(recorded.Text), quote(stage.Text)))
		}
	}
}
