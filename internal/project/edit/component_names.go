package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// A counter, a weapon or an aura that moves into a component becomes its own. Nothing outside can name it
// any more, and inside its name means no other. This file finds what that would change.

// A naming is a place that names such a part.
type naming struct {
	part form.Cell
	// foreign says that it may be another entity's that is meant, and ofStage that it is the stage's counter.
	foreign, ofStage bool
	// anyCopy says that it takes every weapon or aura, whatever its name.
	anyCopy bool
}

func (p *ComponentPlan) checkNames() error {
	if !slices.ContainsFunc(p.parts, isPrivate) {
		return nil
	}
	var refusal error
	p.walkParts(p.gives, func(s *site) bool {
		for _, n := range p.namings(s) {
			switch by := p.titleAt(p.entity, jsondoc.Pointer{"components"}.Child(s.pointer...)); {
			case n.foreign && n.part.Field.Copies, n.ofStage, n.anyCopy && p.hasSeveral(n.part):
				refusal = cmp.Or(refusal, fmt.Errorf("%s also means another's %s, but inside a component it could mean only the component's own. Untick one of the two", by, n.part.Title))
			case n.foreign && p.otherWith(n.part) != nil:
				refusal = cmp.Or(refusal, fmt.Errorf("%s also names the %s of %s, but inside a component it could mean only the component's own. Untick %[2]s", by, n.part.Title, p.otherWith(n.part).Name()))
			case n.foreign:
				p.caution("%s names another's %s, and will find it only on those that have this component too.", by, n.part.Title)
			}
		}
		return true
	})
	for _, r := range slices.Concat(p.family, p.project.Records()) { // the nearest reason is the clearest
		refusal = cmp.Or(refusal, p.checkNamesIn(r))
	}
	return refusal
}

func isPrivate(part form.Cell) bool {
	return part.Field.Copies || stepsOf(part)[0] == "counters" || stepsOf(part)[0] == "bonuses"
}

// otherWith returns a record outside the family that has or gives a counter of a part's name, or nil.
func (p *ComponentPlan) otherWith(part form.Cell) *content.Record {
	return xslices.Find(p.project.Records(), func(r *content.Record) bool {
		return !slices.Contains(p.family, r) && !r.Trait() && r.Kind() != content.Components &&
			slices.ContainsFunc(objectsUnder(part.Key(), r.Value(), nil), func(at jsondoc.Pointer) bool { return len(at) > 2 && at.Parent().Last() == "counters" })
	})
}

// hasSeveral reports whether the entity has another copy of a part's component.
func (p *ComponentPlan) hasSeveral(part form.Cell) bool {
	for key := range p.project.Expanded(p.entity.Value().Get("components")).Members() {
		if key != part.Key() && componentkey.Name(key) == componentkey.Name(part.Key()) {
			return true
		}
	}
	return false
}

// checkNamesIn refuses where a record would lose touch with a part.
func (p *ComponentPlan) checkNamesIn(r *content.Record) (refusal error) {
	root, _ := jsondoc.ParseValue(r.Value().String())
	if root == nil || r.Kind() == content.Components && !slices.Contains(p.project.Uses(p.entity), r) {
		return nil
	}
	schemas, ours := p.project.Schemas(), slices.Contains(p.family, r)
	// What another component gives whole is its own.
	own := p.project.Patched(content.Value{}, r.Value().Get(content.GivesKey))
	top := site{field: schemas.Field(r.Kind().Schema()), node: root, scope: formula.Root(schemas, r.Kind().Schema(), p.project.This(r))}
	top.walk(func(s *site) bool {
		if len(s.pointer) > 0 && s.pointer[0] == "placed" || ours && p.isMoved(s.pointer) {
			return false
		}
		for _, n := range p.namings(s) {
			switch {
			case n.ofStage, n.anyCopy, own.Get(stepsOf(n.part)...).Exists():
			case ours && !n.foreign:
				refusal = cmp.Or(refusal, fmt.Errorf("%s of %s names %s, which only the component's own parts could. Tick that too if you can, or untick %[3]s", p.titleAt(r, s.pointer), r.Name(), n.part.Title))
			case n.foreign, r.Kind() == content.Statuses && p.mayBear(r), r.Kind() != content.Statuses && !r.Kind().IsEntity() && (s.inPatch || s.keyRef() == schema.RefNumber) && p.mayPass(s):
				refusal = cmp.Or(refusal, fmt.Errorf("the %s %s names %s, and would not reach the one in the component. Untick %[3]s, or change %[2]s first", r.Kind().Noun(), r.Name(), n.part.Title))
			}
		}
		return true
	})
	return refusal
}

// mayBear reports whether a status may come to be on one of the family. It can't if only their own side's hits apply it.
func (p *ComponentPlan) mayBear(status *content.Record) bool {
	users := p.project.UsedBy(status)
	return len(users) == 0 || slices.ContainsFunc(users, func(user *content.Record) bool {
		isFoe := func(r *content.Record) bool { return (r.Kind() == content.Enemies) != (user.Kind() == content.Enemies) }
		return slices.ContainsFunc(usage.In(p.project, user), func(u usage.Use) bool {
			byOwnHit := len(u.Pointer) == 4 && u.Pointer[2] == "applies" && !user.Trait() && (user.Kind() == content.Towers || user.Kind() == content.Enemies)
			return u.Thing == usage.Of(status) && (!byOwnHit || slices.ContainsFunc(p.family, isFoe))
		})
	})
}

// mayPass reports whether the change of a card or a stage that a site is in may be for one of the family. Any other patch may.
func (p *ComponentPlan) mayPass(s *site) bool {
	for ; !isChange(s.field); s = s.holder {
		if s.holder == nil {
			return true
		}
	}
	names := func(key string) []string {
		filter := s.node.Get("only").Get(key)
		return slices.DeleteFunc(append(xslices.Map(filter.Items(), (*jsondoc.Node).Str), filter.Str()), func(name string) bool { return name == "" })
	}
	tags, bases := names("tags"), names("entities")
	// A tag may be given by anything but another entity.
	mayHaveTag := func(r *content.Record) bool {
		return (!r.Kind().IsEntity() || slices.ContainsFunc(p.family, func(member *content.Record) bool { return form.Descends(p.project, member, r) })) &&
			slices.ContainsFunc(usage.In(p.project, r), func(u usage.Use) bool {
				return u.Defines && u.Thing.Kind == usage.Tag && slices.Contains(tags, u.Thing.Name)
			})
	}
	return slices.ContainsFunc(p.family, func(r *content.Record) bool {
		isBase := func(id string) bool { return form.Descends(p.project, r, p.project.Lookup(content.Towers, id)) }
		onSide := r.Kind() == content.Objects || (r.Kind() == content.Enemies) == (s.node.Get("affects").Str() == string(content.Enemies))
		return onSide && (len(bases) == 0 || slices.ContainsFunc(bases, isBase))
	}) && (len(tags) == 0 || slices.ContainsFunc(p.project.Records(), mayHaveTag))
}

func isChange(f *schema.Field) bool {
	affects := f.Child("affects", "")
	return affects != nil && affects.Option(string(content.Towers)).Value != ""
}

// isMoved reports whether a pointer leads to one of the parts, in an entity's components or in a level's.
func (p *ComponentPlan) isMoved(pointer jsondoc.Pointer) bool {
	if len(pointer) > 2 && pointer[0] == "levels" {
		pointer = pointer[2:]
	}
	return slices.ContainsFunc(p.parts, func(part form.Cell) bool { return slices.Equal(pointer, part.Pointer) })
}

// titleAt names the rule, the component or the level that a pointer leads into.
func (p *ComponentPlan) titleAt(r *content.Record, pointer jsondoc.Pointer) string {
	if part := xslices.Find(ComponentParts(p.project, r), func(part form.Cell) bool { return pointer.Within(part.Pointer) }); part.Field != nil {
		return part.Title
	}
	return form.Root(p.project, r).At(pointer[:1]).Titled(pointer[min(1, len(pointer)-1)]).Title
}

// namings lists the private parts that a site's key or text names.
func (p *ComponentPlan) namings(s *site) (found []naming) {
	add := func(n naming, steps ...string) {
		if n.part = xslices.Find(p.parts, func(part form.Cell) bool { return isPrivate(part) && slices.Equal(stepsOf(part), steps) }); n.part.Field != nil {
			found = append(found, n)
		}
	}
	name := func(n naming, to schema.Ref, text string, byNumber bool) {
		switch to {
		case schema.RefCounter:
			add(n, "counters", text)
		case schema.RefComponent, schema.RefWeapon:
			n.anyCopy = byNumber && !strings.Contains(text, ":")
			add(n, text)
		default:
		}
	}
	refer := func(n naming, to schema.Ref, text string) {
		name(n, to, text, false)
		if number, known := p.project.Schemas().Number(text); known && to == schema.RefNumber {
			steps := strings.Split(text, ".")
			name(n, schema.RefComponent, steps[0], true)
			if key := slices.Index(strings.Split(number.Name, "."), schema.AnyKey); key >= 0 {
				name(n, number.Keys, steps[key], false)
			}
		}
	}
	if s.holder == nil {
		return nil
	}
	if s.holder.field.Format == schema.Patch {
		add(naming{}, s.node.Key)
	}
	// A patch that leaves out a field of the entity's own bonus changes that one. It would come on top of a component's.
	if s.inPatch && s.holder.node.Key == "bonuses" && s.node.Is(jsondoc.Object) {
		for key := range p.entity.Value().Get("components", "bonuses", s.node.Key).Members() {
			if s.node.Get(key) == nil {
				add(naming{}, "bonuses", s.node.Key)
			}
		}
	}
	refer(naming{foreign: s.keyRef() == schema.RefNumber && s.scope.Has("target")}, s.keyRef(), s.node.Key)
	if text := s.node.Str(); formula.Holds(s.field, text, s.scope) {
		refs, _ := formula.Check(text, s.field, s.scope)
		for _, ref := range refs {
			whose := strings.TrimSuffix(text[:ref.Start], "counters.")
			name(namingOf(func(who string) bool { return strings.HasSuffix(whose, who+".") }), ref.To, ref.Name, true)
		}
	} else if text != "" {
		around := s.holder.node
		whose := cmp.Or(around.Get("on").Get("who").Str(), around.Get("of").Get("who").Str(), around.Get("whose").Str(), "self")
		refer(namingOf(func(who string) bool { return who == whose }), s.field.Ref, text)
	}
	return found
}

// namingOf tells whose part is meant, given a test of the role that says so.
func namingOf(is func(who string) bool) naming {
	return naming{foreign: !is("self"), ofStage: is("stage") || is("game")}
}

// checkCountersLeft tells of the entity's counters that the parts name, but that stay behind.
func (p *ComponentPlan) checkCountersLeft() {
	left := *p
	left.parts = slices.DeleteFunc(ComponentParts(p.project, p.entity), func(part form.Cell) bool {
		return stepsOf(part)[0] != "counters" || p.isMoved(part.Pointer)
	})
	p.walkParts(p.gives, func(s *site) bool {
		for _, n := range left.namings(s) {
			if !n.foreign {
				p.caution("The counter %s stays behind, so others won't get it with the component. Tick it too.", n.part.Title)
			}
		}
		return true
	})
}
