package content

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/schema"
)

// maxLevels is the limit on one entity's levels.
const maxLevels = 256

// Patched returns an entity's components with a valid patch of its own applied,
// such as a level's. What the patch leaves incomplete is left out, so a
// change to a weapon does nothing to an entity that has none.
func (p *Project) Patched(components, patch Value) Value {
	if !patch.IsObject() {
		return components
	}
	field := p.schemas.Components()
	return Value{completed(field, merge(field, components.node, patch.node, false))}
}

// completed returns a value less its parts that lack a required field, or nil if it lacks one itself.
func completed(field *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	if field == nil {
		return nil
	}
	if IsStepPatch(field, Value{n}) {
		return nil
	} else if HoldsSteps(field) {
		return withoutStrays(n, func(_, _ *jsondoc.Node) bool { return true })
	}
	if !n.Is(jsondoc.Object) || field.Type == schema.Any {
		return n
	}
	tag := n.Get(field.Tag).Str()
	var kept []*jsondoc.Node
	for _, member := range n.Children {
		if child := field.Child(member.Key, tag); child == nil && field.Team { // its schema may allow keys that it doesn't list
			kept = append(kept, member)
		} else if whole := completed(child, member); whole != nil {
			kept = append(kept, whole)
		}
	}
	if !slices.Equal(kept, n.Children) {
		n = n.WithChildren(kept)
	}
	if slices.ContainsFunc(field.Members(tag), func(f *schema.Field) bool { return f.Required && n.Get(f.Key) == nil }) {
		return nil
	}
	return n
}

// checkPatches checks the patches of a status, a card or a stage's changes, which may land on any entity.
func (b builder) checkPatches(r *Record, field *schema.Field, holder *jsondoc.Node) {
	for _, member := range holder.Members() {
		switch child := field.Child(member.Key, ""); {
		case child == nil || !member.Is(jsondoc.Object):
		case child.Format == schema.Patch:
			b.checkPatch(r, holder, nil, layers{incomplete: true, missing: map[string]bool{}})
		default:
			b.checkPatches(r, child, member)
		}
	}
}

// checkPatch applies the components of holder to base, and checks the outcome
// as it would an entity that extends base.
func (b builder) checkPatch(r *Record, holder, base *jsondoc.Node, l layers) *jsondoc.Node {
	components := b.validatePatch(r, holder, base, l)
	b.checkWhiles(r, components, holder.Get("components"))
	return components
}

func (b builder) validatePatch(r *Record, holder, base *jsondoc.Node, l layers) *jsondoc.Node {
	components := r.withoutInheritedStrays(merge(b.schemas.Components(), base, holder.Get("components"), false))
	l.schema, l.written, l.merged = schema.Entity, holder, holder.WithChildren([]*jsondoc.Node{components})
	b.validate(r, l)
	return components
}

// checkWhiles checks the patches of those states of "while" that are written in one place. Each stands on the components around it.
func (b builder) checkWhiles(r *Record, components, written *jsondoc.Node) {
	for _, state := range written.Get("while").Members() {
		if merged := components.Get("while").Get(state.Key); merged.Get("components").Is(jsondoc.Object) && state.Get("components") != nil {
			// It goes by what is written, which ends. A state that patches itself merges into one that does so again.
			b.checkWhiles(r, b.validatePatch(r, merged, components, layers{incomplete: true, missing: map[string]bool{}}), state.Get("components"))
		}
	}
}

// checkLevels works out the components at each level, and finds the levels that can't be reached.
func (b builder) checkLevels(r *Record) {
	levels := r.value.Get("levels").Members()
	if len(levels) == 0 {
		return
	}
	if len(levels) > maxLevels {
		r.problems = append(r.problems, atKey(levels[maxLevels], "This has more than %d levels, which is the limit.", maxLevels))
		return
	}
	r.levels = map[string]*jsondoc.Node{}
	incomplete := r.unsure || r.Trait()
	// A step is a level that has been reached, and the missing fields that were blamed on the way.
	type step struct {
		key        string
		components *jsondoc.Node
		missing    map[string]bool
	}
	steps := []step{{"", r.value.Get("components"), r.missing}}
	for i := 0; i < len(steps); i++ {
		for _, level := range levels {
			if _, reached := r.levels[level.Key]; reached || level.Get("after").Str() != steps[i].key {
				continue
			}
			next := step{level.Key, steps[i].components, maps.Clone(steps[i].missing)}
			if level.Get("components").Is(jsondoc.Object) {
				next.components = b.checkPatch(r, level, next.components, layers{incomplete: incomplete, missing: next.missing})
				r.checkMortars(next.components)
			}
			r.levels[level.Key], steps = next.components, append(steps, next)
		}
	}
	r.checkAfters(levels, incomplete)
}

// checkAfters blames the level at the root of each branch that can't be reached.
func (r *Record) checkAfters(levels []*jsondoc.Node, incomplete bool) {
	all := r.value.Get("levels")
	blamed := map[*jsondoc.Node]bool{}
	for _, level := range levels {
		after := level.Get("after")
		switch _, reached := r.levels[level.Key]; {
		case level.Key == "":
			r.problems = append(r.problems, atKey(level, "A level needs a name."))
		case reached || blamed[level]:
		case all.Get(after.Text) == nil && !incomplete:
			r.problems = append(r.problems, atValue(after, "Level %s comes after %s, but there is no such level.%s", quote(level.Key), quote(after.Text), nearest.Hint(after.Text, all.Keys())))
		default:
			var circle []*jsondoc.Node
			for n := all.Get(after.Text); n != nil && n != level && len(circle) <= len(levels); n = all.Get(n.Get("after").Str()) {
				circle = append(circle, n)
			}
			if last := append([]*jsondoc.Node{level}, circle...)[len(circle)]; last.Get("after").Str() == level.Key {
				r.problems = append(r.problems, atValue(after, "Level %s comes after itself, so it can never be bought.", quote(level.Key)))
				for _, n := range circle {
					blamed[n] = true
				}
			}
		}
	}
}

// checkMortars finds shells that could hit nothing.
func (r *Record) checkMortars(components *jsondoc.Node) {
	if r.unsure || r.Trait() {
		return
	}
	for _, component := range components.Members() {
		kind, splash := component.Get("delivery").Get("type"), component.Get("splash")
		if kind.Str() != "mortar" || componentkey.Name(component.Key) != "weapon" || splash != nil && (!splash.Is(jsondoc.Number) || splash.Num != 0) {
			continue
		}
		if splash == nil || kind.Doc == r.file.doc && splash.Doc != kind.Doc {
			splash = kind
		}
		r.problems = append(r.problems, atValue(splash, "A mortar hits only what is within its Splash, so that must be above 0."))
	}
}
