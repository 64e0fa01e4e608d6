package content

import (
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// MaxLoops is the limit on how deep "repeat" and "forEach" are nested.
const MaxLoops = 6

// OffKey is the field that switches a rule, a condition or an effect off.
const OffKey = "off"

// CanBeOff reports whether a field, which may be nil, is a rule, a condition or an effect.
func CanBeOff(f *schema.Field) bool {
	return f != nil && f.Type == schema.Object && !f.Team && f.Child(OffKey, "") != nil
}

// A reader goes through a record's value. It lists what that refers to, and checks its formulas and roles.
type reader struct {
	builder
	record *Record
	scope  formula.Scope
	// number is the name that a modifier has for the value, or for what it lies in. It is "" outside the components.
	number string
	// modifiers is the map of them that the value lies in, if they change the entity that has them.
	modifiers *jsondoc.Node
	loops     int
	// off says that the value lies in a rule or a step that is switched off.
	off bool
	// live gathers the formulas of the entity's own numbers.
	live *[]liveNumber
}

func (rd reader) read(field *schema.Field, n *jsondoc.Node) {
	rd.scope, rd.live = formula.Root(rd.schemas, rd.record.kind.Schema(), rd.This(rd.record)), &[]liveNumber{}
	rd.walk(field, n)
	rd.record.checkCircles(*rd.live)
}

func (rd reader) refer(ref reference) {
	ref.off = rd.off
	rd.record.references = append(rd.record.references, ref)
}

func (rd reader) fail(problem Problem) { rd.record.problems = append(rd.record.problems, problem) }

func (rd reader) walk(field *schema.Field, n *jsondoc.Node) {
	// A patch is read when it has been applied.
	if field == nil || field.Type == schema.Any || field.Format == schema.Patch {
		return
	}
	switch {
	case n.Is(jsondoc.String):
		rd.text(field, n)
	case field.Type == schema.Names:
		for _, name := range n.Items() {
			rd.walk(field, name)
		}
	case field.Type == schema.List:
		for i, item := range n.Items() {
			if isStray(item) && !rd.record.unsure {
				rd.fail(strayProblem(field, item))
			}
			rd.within(field, n, strconv.Itoa(i)).walk(field.Item, item)
		}
	default:
		rd.members(field, n)
	}
}

func (rd reader) within(field *schema.Field, n *jsondoc.Node, key string) reader {
	rd.scope = rd.scope.Within(field, key, func(steps ...string) string { return n.At(steps).Str() })
	switch {
	case field.Format == schema.Components:
		rd.number = key
	case field.Ref == schema.RefNumber:
		rd.number, rd.modifiers = key, n
		if rd.scope.Has("target") { // an aura's change others
			rd.number = ""
		}
	case field.Type == schema.List, field.Apart:
		rd.number = ""
	case rd.number != "" && rd.modifiers == nil:
		rd.number += "." + key
	}
	return rd
}

func (rd reader) text(field *schema.Field, n *jsondoc.Node) {
	switch {
	case formula.Holds(field, n.Text, rd.scope) && !isTag(n):
		rd.formula(field, n)
	case field.Format == schema.Role && n.Text != "other": // a stored rule may ask for that in vain, which is a warning
		if reason := rd.scope.Lacks(formula.Find(formula.Roles, n.Text)); reason != "" {
			rd.fail(atValue(n, "%s", reason))
		}
	case field.Ref != "" && field.Ref != schema.RefPath && field.Ref != schema.RefParent && (field.Type == schema.Text || field.Type == schema.Names):
		rd.refer(reference{to: field.Ref, node: n, defines: field.Defines})
	}
}

func (rd reader) formula(field *schema.Field, n *jsondoc.Node) {
	refs, err := formula.Check(n.Text, field, rd.scope)
	if err != nil {
		rd.fail(atCharacter(n, err.Start, err.Message))
	} else if rd.number != "" && (field.Type == schema.Number || field.Type == schema.Integer) {
		*rd.live = append(*rd.live, rd.liveNumber(n))
	}
	for _, ref := range refs {
		if ref.To == schema.RefComponent {
			ref.Name = componentkey.Name(ref.Name)
		}
		if ref.To != schema.RefField && (ref.To != schema.RefComponent || rd.gives(ref.Name)) {
			rd.refer(reference{to: ref.To, node: n, inside: &ref})
		}
	}
}

func (rd reader) members(field *schema.Field, n *jsondoc.Node) {
	tag := n.Get(field.Tag)
	if field.Tag == "effect" {
		rd.effect(field, tag)
	}
	if off := n.Get(OffKey); off != nil && CanBeOff(field) {
		rd.off = rd.off || off.True()
		rd.record.switchesOn = rd.record.switchesOn || !off.True() && !rd.record.kind.IsEntity()
	}
	for _, member := range n.Members() {
		switch {
		case field.Type == schema.Map && field.Ref != "" && rd.scope.This != nil && formula.Field(member.Key) != "":
			if _, err := formula.Check(member.Key, &schema.Field{Type: schema.Text, Ref: field.Ref}, rd.scope); err != nil {
				rd.fail(atKey(member, "%s", err.Message))
			}
		case field.Type == schema.Map && field.Ref != "":
			rd.refer(reference{to: field.Ref, node: member, isKey: true, defines: field.Defines})
		case field.Format != schema.Components:
		case strings.HasPrefix(member.Key, "weapon") && field.Child(member.Key, "") == field.Child("weapon", ""):
			rd.refer(reference{to: schema.RefWeapon, node: member, isKey: true, defines: true})
		case rd.gives(member.Key):
			rd.refer(reference{to: schema.RefComponent, node: member, isKey: true, inside: &formula.Ref{Name: componentkey.Name(member.Key)}})
		}
		if len(member.Children) > 0 || member.Is(jsondoc.String) {
			rd.within(field, n, member.Key).walk(field.Child(member.Key, tag.Str()), member)
		}
	}
}

// effect checks that an effect can run where it is, and counts it if it is a loop.
func (rd *reader) effect(field *schema.Field, tag *jsondoc.Node) {
	if needs := field.Child(field.Tag, "").Option(tag.Str()).Needs; len(needs) > 0 && needs[0] == "before" && !rd.scope.Has("before") {
		rd.fail(atValue(tag, `A hit can only be changed before it lands. Choose the event "It is about to hit" or "It is about to be hurt".`))
	}
	if do := field.Child("do", tag.Str()); do != nil && len(do.Brings) > 0 {
		rd.loops++
		if rd.loops == MaxLoops+1 {
			rd.fail(atValue(tag, "Repeat and For each are nested more than %d deep here, which is the limit.", MaxLoops))
		}
	}
}

// isTag reports whether a text of a rule says what sort of thing its object is, which no field of a component can decide.
func isTag(n *jsondoc.Node) bool {
	return n.Key == "effect" || n.Key == "event" || n.Key == "check" || n.Key == "who" || n.Key == "type" || n.Key == "of"
}
