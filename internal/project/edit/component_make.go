package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// ComponentParts lists what of an entity can move into a component: each rule, state, bonus and counter, and each other component whole.
func ComponentParts(project *content.Project, r *content.Record) []form.Cell {
	var parts []form.Cell
	components := form.Root(project, r).Child("components")
	for _, key := range components.Keys() {
		switch c := components.Child(key); {
		case c.Field == nil || !c.Value.IsObject():
		case c.Field.Apart || c.Field.Ref == schema.RefCounter:
			for name := range c.Value.Members() {
				part := c.Titled(name)
				part.Title = prose.Capitalize(part.Title)
				parts = append(parts, part)
			}
		default:
			parts = append(parts, c)
		}
	}
	return parts
}

// A ComponentPlan is the move of some of an entity's parts into a new component, before that has a name and fields.
type ComponentPlan struct {
	// Knobs are what can become its fields.
	Knobs []Knob
	// Cautions say what to know before making it, a sentence each.
	Cautions []string

	// echoes holds the other places that name what a knob does, by its ID.
	echoes  map[string][]Knob
	project *content.Project
	entity  *content.Record
	// family is the entity and its heirs, each after its parents.
	family  []*content.Record
	parts   []form.Cell
	gives   *jsondoc.Doc
	bearers []bearer
}

// A bearer is one version of the entity's components: its own, an heir's, a level's, or those of one that a stage places.
type bearer struct {
	components form.Cell
	title      string
	// values holds what it has for each knob, by ID. It is nil if it does without all the parts.
	values map[string]string
}

// PlanComponent works out the move of some of an entity's ComponentParts, or says why the entity would not be the same afterwards.
func PlanComponent(project *content.Project, r *content.Record, parts []form.Cell) (*ComponentPlan, error) {
	if len(parts) == 0 {
		return nil, errors.New("tick at least one rule or component")
	}
	p := &ComponentPlan{project: project, entity: r, parts: parts, family: familyOf(project, r)}
	for _, part := range parts {
		if problems := form.IndexProblems(project.Blockers(r)).Within(part); len(problems) > 0 {
			return nil, fmt.Errorf("%s has an error to fix first. %s", part.Title, strings.TrimSuffix(problems[0].Message, "."))
		}
	}
	p.gives = p.partsOf(r.Value().Get("components"), parts)
	p.Knobs = p.knobsOf(p.gives)
	for _, b := range p.listBearers() {
		if err := p.compare(&b); err != nil {
			return nil, err
		}
		p.bearers = append(p.bearers, b)
	}
	p.Knobs = slices.DeleteFunc(p.Knobs, func(k Knob) bool { return k.rare && k.ChangedBy == "" })
	p.joinNames()
	p.checkOrder()
	p.checkCountersLeft()
	return p, p.checkNames()
}

func familyOf(project *content.Project, r *content.Record) []*content.Record {
	family := xslices.Reachable([]*content.Record{r}, func(parent *content.Record) []*content.Record {
		return slices.DeleteFunc(project.UsedBy(parent), func(user *content.Record) bool { return !slices.Contains(project.Parents(user), parent) })
	})
	ancestors := map[*content.Record]int{}
	for _, member := range family {
		ancestors[member] = len(form.Ancestry(project, member))
	}
	slices.SortStableFunc(family, func(a, b *content.Record) int { return ancestors[a] - ancestors[b] })
	return family
}

// listBearers returns each after those that it stands on.
func (p *ComponentPlan) listBearers() (bearers []bearer) {
	for _, r := range p.family {
		root := form.Root(p.project, r)
		bearers = append(bearers, bearer{components: root.Child("components"), title: r.Name()})
		for _, key := range root.Child("levels").Keys() {
			if level := root.Child("levels").Titled(key); r.AtLevel(key).Exists() {
				if level.Has("name") {
					level.Title = "The level " + level.Title
				}
				bearers = append(bearers, bearer{components: level.Child("components"), title: level.Title + " of " + r.Name()})
			}
		}
	}
	for _, stage := range p.project.Records(content.Stages) {
		for i, placed := range stage.Written().Get("placed").Items() {
			if r := p.project.Lookup(content.Towers, placed.Get("entity").Text()); stage.Placed(i).Exists() && slices.Contains(p.family, r) {
				components := form.Root(p.project, stage).At(jsondoc.Pointer{"placed", strconv.Itoa(i), "components"})
				bearers = append(bearers, bearer{components: components, title: "The " + r.Name() + " that is placed in " + stage.Name()})
			}
		}
	}
	return bearers
}

// stepsOf returns a part's place among the components.
func stepsOf(part form.Cell) jsondoc.Pointer { return part.Pointer[1:] }

// partsOf returns those of some parts that the components have, in today's words.
func (p *ComponentPlan) partsOf(components content.Value, parts []form.Cell) *jsondoc.Doc {
	components = content.Upgraded(p.project.Schemas().Components(), components)
	all, _ := jsondoc.ParseValue(cmp.Or(components.String(), "{}")) // it was parsed before
	return jsondoc.Parse("", []byte(jsondoc.Compact(sift(all, parts, true))))
}

// sift keeps only some parts of the components, or all but those. A map of rules or counters that is left empty goes.
func sift(components *jsondoc.Node, parts []form.Cell, keep bool) *jsondoc.Node {
	isPart := func(steps ...string) bool {
		return slices.ContainsFunc(parts, func(part form.Cell) bool { return slices.Equal(stepsOf(part), steps) })
	}
	var kept []*jsondoc.Node
	for _, component := range components.Members() {
		if slices.ContainsFunc(parts, func(part form.Cell) bool { return len(stepsOf(part)) > 1 && stepsOf(part)[0] == component.Key }) {
			entries := slices.DeleteFunc(slices.Clone(component.Members()), func(entry *jsondoc.Node) bool { return isPart(component.Key, entry.Key) != keep })
			if len(entries) > 0 {
				kept = append(kept, component.WithChildren(entries))
			}
		} else if isPart(component.Key) == keep {
			kept = append(kept, component)
		}
	}
	return components.WithChildren(kept)
}

// compare fills in a bearer's values, and marks the knobs in which it differs from the entity. It fails if there are other differences.
func (p *ComponentPlan) compare(b *bearer) error {
	theirs := p.partsOf(b.components.Value, p.parts)
	if len(theirs.Root.Members()) == 0 {
		return nil
	}
	knobs := p.Knobs
	if !jsondoc.Same(jsondoc.Compact(theirs.Root), jsondoc.Compact(p.gives.Root)) {
		knobs = p.knobsOf(theirs)
		our, their := outline(p.gives, p.Knobs), outline(theirs, knobs)
		for _, part := range p.parts {
			switch mine, other := our.At(stepsOf(part)), their.At(stepsOf(part)); {
			case other == nil:
				return fmt.Errorf("%s does without %s but keeps other ticked parts, and a component comes whole. Untick %[2]s, or make a component of it alone", b.title, part.Title)
			case !jsondoc.Same(jsondoc.Compact(mine), jsondoc.Compact(other)):
				return fmt.Errorf("%s changes %s in more than its numbers and names, which no field can hold. Untick %[2]s, or take that change back first", b.title, part.Title)
			}
		}
	}
	b.values = map[string]string{}
	for _, k := range knobs {
		b.values[k.ID()] = k.Value
	}
	for i, k := range p.Knobs {
		if k.ChangedBy == "" && !jsondoc.Same(k.Value, b.values[k.ID()]) {
			p.Knobs[i].ChangedBy = b.title
		}
	}
	return nil
}

// joinNames offers a record or a word once, however many places name it, and gives each knob a label of its own. Were only one
// of those places to become a field, a rule could apply the entity's own status and go on counting the stacks of the first.
func (p *ComponentPlan) joinNames() {
	all := p.Knobs
	p.Knobs, p.echoes = nil, map[string][]Knob{}
	for i, k := range all {
		isLike := func(other Knob) bool {
			return k.field.Ref != "" && other.field.Ref == k.field.Ref && other.Value == k.Value &&
				!slices.ContainsFunc(p.bearers, func(b bearer) bool { return b.values[k.ID()] != b.values[other.ID()] })
		}
		// One outside a formula stands for them, since it has a help.
		first := slices.IndexFunc(all, func(other Knob) bool { return other.nth == 0 && isLike(other) })
		if first < 0 {
			first = slices.IndexFunc(all, isLike)
		}
		if first < 0 || first == i {
			p.Knobs = append(p.Knobs, k)
		} else {
			p.echoes[all[first].ID()] = append(p.echoes[all[first].ID()], k)
		}
	}
	for i, k := range p.Knobs {
		p.Knobs[i].Label = prose.Unused(k.Label, " ", func(label string) bool {
			return slices.ContainsFunc(p.Knobs[:i], func(other Knob) bool { return other.Label == label })
		})
		if more := len(p.echoes[k.ID()]); more > 0 {
			p.Knobs[i].Shown += ", and in " + prose.Count(more, "more place")
		}
	}
}

// checkOrder tells where two rules of one event would change places: a new component's run after all others that the entity begins with.
// To refuse would leave no way on, since a form can't reorder rules, and most are independent.
func (p *ComponentPlan) checkOrder() {
	for _, b := range p.bearers {
		if b.components.Pointer[0] == "levels" { // what a level adds comes last either way
			continue
		}
		moved := map[string]string{}
		for key, rule := range p.project.Expanded(b.components.Value).Get("rules").Members() {
			part, event := b.components.Child("rules").Titled(key), rule.Get("when", "event").Text()
			if _, giver := content.Giver(key); giver != "" {
				name, outermost := content.Owner(strings.TrimPrefix(giver, content.ComponentsFolder+"/"))
				part = b.components.Child(cmp.Or(outermost, name))
			}
			switch {
			case p.gives.Root.At(part.Pointer[len(b.components.Pointer):]) != nil:
				moved[event] = part.Title
			case moved[event] != "":
				p.caution("%s will run %s after %s, and not before. If the order matters, tick both.", b.title, moved[event], part.Title)
				return
			}
		}
	}
}

func (p *ComponentPlan) caution(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.Cautions, text) {
		p.Cautions = append(p.Cautions, text)
	}
}

// Command makes the component, with some of the Knobs as its fields, and gives it to the entity in place of the parts.
// Those that another bearer changes must be among them. Its pointer is the new card's.
func (p *ComponentPlan) Command(name, help string, picked []Knob) Command {
	id := FreeID(p.project, content.Components, Slug(name, "component"))
	return Command{Label: "Make the component " + name, File: p.entity.File(), Pointer: jsondoc.Pointer{"components", id}, Do: func(e *Edit) error {
		if e.Project() != p.project {
			return errors.New("the project has changed meanwhile. Choose Make a component again")
		}
		keys, properties, err := p.declare(picked)
		if err != nil {
			return err
		}
		places := slices.Clone(picked)
		for _, k := range picked {
			for _, echo := range p.echoes[k.ID()] {
				places, keys[echo.ID()] = append(places, echo), keys[k.ID()]
			}
		}
		gives, err := withFields(p.gives, places, keys)
		if err != nil {
			return err
		}
		icon := xslices.Find(xslices.Map(p.parts, func(part form.Cell) string { return part.Field.Icon }), func(icon string) bool { return icon != "" })
		if err := e.createComponent(id, name, help, icon, properties, jsondoc.Compact(gives.Root)); err != nil {
			return err
		}
		for _, b := range p.bearers {
			if err := p.exchange(e, b, id, keys); err != nil {
				return err
			}
		}
		return p.verify(e, id)
	}}
}

// NewComponent makes a component that has no fields and gives nothing yet, whose file is the command's.
func NewComponent(project *content.Project, name string) Command {
	id := FreeID(project, content.Components, Slug(name, "component"))
	return Command{Label: "New component " + name, File: componentFile(id), Do: func(e *Edit) error { return e.createComponent(id, name, "", "", "{}", "{}") }}
}

func componentFile(id string) string { return content.ComponentsFolder + "/" + id + ".json" }

func (e *Edit) createComponent(id, name, help, icon, properties, gives string) error {
	root, err := jsondoc.ParseValue(jsonObject("title", optionalText(name), "description", optionalText(help), "x-icon", optionalText(icon),
		"type", `"object"`, "additionalProperties", "false", "properties", properties, content.GivesKey, gives))
	if err == nil {
		e.Put(componentFile(id), []byte(jsondoc.Format(root)+"\n"))
	}
	return err
}

// exchange takes the parts from a bearer, and leaves it with the component set to its own values.
func (p *ComponentPlan) exchange(e *Edit, b bearer, id string, keys map[string]string) error {
	file, holder := b.components.Record.File(), b.components.Pointer
	for _, part := range p.parts {
		if err := e.takeOut(file, holder, stepsOf(part)); err != nil {
			return err
		}
	}
	had, err := e.cell(file, holder.Child(id))
	switch {
	case err != nil, b.values == nil && !had.Value.Exists():
		return err
	case b.values == nil:
		return e.Set(file, had.Pointer, "null")
	case !had.Value.Exists():
		err = e.Set(file, had.Pointer, "{}")
	}
	for _, k := range p.Knobs {
		if key, isField := keys[k.ID()]; isField && err == nil && !jsondoc.Same(had.Child(key).JSON(), b.values[k.ID()]) {
			err = e.Set(file, had.Pointer.Child(key), b.values[k.ID()])
		}
	}
	return err
}

// takeOut leaves some components or a patch with no mention of a part, but for a null against one that is inherited.
func (e *Edit) takeOut(file string, holder, steps jsondoc.Pointer) error {
	part := holder.Child(steps...)
	if e.Project().Record(file).Written().Get(part...).Exists() {
		if err := e.Reset(file, part); err != nil {
			return err
		}
	}
	r := e.Project().Record(file)
	if left := r.Value().Get(part...); left.Exists() && !left.IsNull() {
		return e.Set(file, part, "null")
	}
	if entries := r.Written().Get(part.Parent()...); len(steps) > 1 && entries.IsObject() && entries.Len() == 0 {
		return e.Reset(file, part.Parent())
	}
	return nil
}

// verify refuses an outcome in which any bearer has lost or gained something else, as may happen where several parents have a rule of one name.
func (p *ComponentPlan) verify(e *Edit, id string) error {
	if added := AddedErrors(p.project.Problems(), e.Project().Problems()); len(added) > 0 {
		return fmt.Errorf("it would leave an error in %s. %s", added[0].File, strings.TrimSuffix(added[0].Message, "."))
	}
	for _, b := range p.bearers {
		now, err := e.cell(b.components.Record.File(), b.components.Pointer)
		if err != nil {
			return err
		}
		gone := append(slices.Clip(p.parts), form.Cell{Pointer: jsondoc.Pointer{"components", id}})
		rest := func(components content.Value) string {
			all, _ := jsondoc.ParseValue(cmp.Or(components.String(), "{}")) // it was parsed before
			return jsondoc.Compact(sift(all, gone, false))
		}
		if !jsondoc.Same(rest(b.components.Value), rest(now.Value)) || len(p.partsOf(now.Value, p.parts).Root.Members()) > 0 || now.Has(id) != (b.values != nil) {
			return fmt.Errorf("%s would not stay as it is, because of what else it is based on. Untick what it has from there", b.title)
		}
	}
	return nil
}

// declare returns the key of each picked knob's field by its ID, and the schemas of those fields. Knobs of one label share a field.
func (p *ComponentPlan) declare(picked []Knob) (keys map[string]string, properties string, err error) {
	keys = map[string]string{}
	var members []string
	for i, k := range picked {
		label := strings.TrimSpace(k.Label)
		if label == "" {
			return nil, "", fmt.Errorf("the field for %s needs a label", k.Where)
		}
		if first := slices.IndexFunc(picked[:i], func(other Knob) bool { return strings.EqualFold(strings.TrimSpace(other.Label), label) }); first >= 0 {
			twin := picked[first]
			if slices.ContainsFunc(p.bearers, func(b bearer) bool { return b.values != nil && !jsondoc.Same(b.values[k.ID()], b.values[twin.ID()]) }) {
				return nil, "", fmt.Errorf("two fields are called %q, but their values differ. Give one of them another label", label)
			}
			keys[k.ID()] = keys[twin.ID()]
			continue
		}
		for _, twin := range picked[i+1:] { // a number inside a formula has no unit or range to offer, but its twin may
			if strings.EqualFold(strings.TrimSpace(twin.Label), label) {
				k.Unit, k.Help, k.Least, k.Most = cmp.Or(k.Unit, twin.Unit), cmp.Or(k.Help, twin.Help), cmp.Or(k.Least, twin.Least), cmp.Or(k.Most, twin.Most)
			}
		}
		property, err := k.property()
		if err != nil {
			return nil, "", err
		}
		keys[k.ID()] = FieldKey(label, func(key string) bool { return slices.Contains(slices.Collect(maps.Values(keys)), key) })
		members = append(members, keys[k.ID()], property)
	}
	if k := xslices.Find(p.Knobs, func(k Knob) bool { return k.ChangedBy != "" && keys[k.ID()] == "" }); k.ChangedBy != "" {
		return nil, "", fmt.Errorf("%s changes %s, so that has to be a field", k.ChangedBy, k.Where)
	}
	return keys, jsonObject(members...), nil
}

// jsonObject writes keys and their values, which come by turns. It leaves out a value that is empty.
func jsonObject(pairs ...string) string {
	var members []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			members = append(members, jsondoc.Quote(pair[0])+": "+pair[1])
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func optionalText(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return jsondoc.Quote(text)
}
