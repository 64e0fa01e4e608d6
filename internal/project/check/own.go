package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/schema"
)

// An instance is a copy of a designer's component. It is warned of only if all that it does comes to
// nothing: one that is made for many sorts of entity has idle parts on each, which its user can't mend.
type instance struct {
	field *schema.Field
	value content.Value
	// outer is the copy that gives this one, or nil.
	outer *instance
	// actions holds, for each thing that it does, all that that needs.
	actions [][]need
	// room is how many more components the outermost may give. Broken ones may give each other for ever.
	room int
}

const mostGiven = 64

// own reads what a designer's component gives to a subject.
func (r reader) own(of subject, field *schema.Field, v content.Value) {
	record, this := r.project.Lookup(content.Components, field.Key), &instance{field: field, value: v, outer: r.this, room: mostGiven}
	outermost := this
	for outermost.outer != nil {
		outermost = outermost.outer
	}
	outermost.room--
	if record == nil || outermost.room < 0 {
		return
	}
	needs, warnings, inner := len(r.needs), len(r.warnings), r
	inner.this = this
	inner.grant(of, record.Value().Get(content.GivesKey))
	r.needs, r.warnings = r.needs[:needs], r.warnings[:warnings] // its own record has those warnings
	if r.this != nil {
		r.this.actions = append(r.this.actions, this.actions...)
	} else if len(this.actions) > 0 {
		r.needs = append(r.needs, need{at: v, actions: this.actions, verdict: field.Label + " does nothing here"})
	}
}

// acts notes one thing that a designer's component does. It needs all that has been noted since mark, and some more.
func (r reader) acts(mark int, more ...need) {
	if r.this != nil {
		r.this.actions = append(r.this.actions, slices.Concat(more, r.needs[mark:]))
	}
}

// idle says why nothing that a designer's component does can work, or returns "" if something can.
func (s *capabilities) idle(actions [][]need) (reason string) {
	for _, needs := range actions {
		i := slices.IndexFunc(needs, func(n need) bool { return s.unmet(n) != "" })
		if i < 0 {
			return ""
		}
		reason = cmp.Or(reason, s.unmet(needs[i]))
	}
	return reason
}

// text returns a name as it is written, or for "=this.FIELD" what that field holds.
func (in *instance) text(written string) string {
	key := formula.Field(written)
	if in == nil || in.field.Child(key, "") == nil {
		return written
	}
	if v := in.value.Get(key); v.Exists() {
		return in.outer.text(v.Text())
	}
	return strings.Trim(in.field.Child(key, "").Default, `"`)
}

// anyEntity stands among ids for one that only the game knows.
const anyEntity = "*"

// ids lists all that a name may come to, which is several for a formula.
func (r reader) ids(written string) (ids []string) {
	tree, err := formula.Parse(r.this.text(written))
	if err != nil {
		return []string{r.this.text(written)}
	}
	tree.Walk(func(n *formula.Node) {
		switch words := n.Words(); {
		case n.Kind == formula.Text:
			ids = append(ids, n.Text)
		case len(words) == 2 && words[0] == "this":
			ids = append(ids, r.this.text("="+formula.Join("this", words[1])))
		case slices.Contains(words, formula.KindOf):
			ids = append(ids, anyEntity)
		}
	})
	return ids
}

// component reads the record of a designer's component. What it needs and gives depends on who has it, so only its warnings count here.
func (r reader) component() {
	alone := reader{parts: &parts{}, project: r.project, record: r.record}
	alone.components(subject{sides: bothSides}, r.record.Value().Get(content.GivesKey))
	r.warnings = append(r.warnings, alone.warnings...)
	for _, place := range describe.UnknownPlaces(r.project, r.record) {
		keys := xslices.Map(r.project.This(r.record).Fields, func(f *schema.Field) string { return f.Key })
		r.warn(r.record.Value().Get(describe.SaysKey), "The description has %s, but there is no such field, so it is shown as it is.%s", place, nearest.Hint(strings.Trim(place, "{ }"), keys))
	}
}
