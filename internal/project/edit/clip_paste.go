package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// Paste puts what Copy has made, or bare JSON of such parts, into a record at the nearest fitting place at or after at, and
// returns where they are. What they need and the project lacks comes along. Only an event that is pasted on an event replaces anything.
func (e *Edit) Paste(file string, at jsondoc.Pointer, clip string) (pasted []jsondoc.Pointer, err error) {
	c, err := readClip(clip)
	if err != nil {
		return nil, err
	}
	root, err := e.open(file, nil)
	if err != nil {
		return nil, err
	}
	if bound := c.root.Get("bound"); bound != nil && c.isFrom(e.Project()) && root.Record == e.Project().Lookup(content.Components, c.root.Get("component").Str()) {
		if c.parts = partsIn(bound); c.check() != nil {
			return nil, errNoClip
		}
	}
	carrier, err := e.unpack(c)
	if err != nil {
		return nil, err
	}
	p := &paster{Edit: e, file: file, at: at, ofGame: c.root.Get("ofGame").True() || c.root == nil}
	components := carrier.Get("components")
	loose := components.Get("rules", carried)
	for _, paste := range []func() error{
		func() error { return p.steps(loose, c.when != nil) },
		func() error { return p.components(components) },
		func() error { return p.rules(components.Get("rules")) },
		func() error { return p.levels(carrier.Get("levels")) },
	} {
		if err := paste(); err != nil {
			return nil, err
		}
	}
	return p.pasted, nil
}

// unpack brings in what a clip's parts need. It returns their carrier, with the names that those things have here.
func (e *Edit) unpack(clip clipping) (content.Value, error) {
	from, err := clip.project(clip.carrier(clip.root.Get("event")))
	if err != nil {
		return content.Value{}, err
	}
	c := copier{from: from, into: e.Project(), keeps: clip.isFrom(e.Project())}
	for _, file := range clip.root.Get("without").Items() {
		if c.into.Text(file.Str()) == nil {
			return content.Value{}, fmt.Errorf("that needs %s, for which the clipboard had no room. Add it to this project first", jsondoc.Clip(file.Str()))
		}
	}
	c.carry(from.Record(carrierFile))
	c.assignNames()
	brought := c.teamSchemas()
	for _, t := range c.things {
		if t.Kind != usage.Value && !c.isThere(t) {
			brought = append(brought, c.file(t))
		}
	}
	for _, file := range brought {
		folder, name, _ := strings.Cut(file, "/")
		if err := usage.CheckPath(folder, name); err != nil && c.into.Text(file) == nil {
			return content.Value{}, fmt.Errorf("%s can't be copied: %w", file, err)
		}
	}
	doc, err := c.rewritten(c.carrier)
	if err == nil {
		err = c.copy(e)
	}
	if err != nil {
		return content.Value{}, err
	}
	return from.With(map[string][]byte{carrierFile: doc.Bytes()}).Record(carrierFile).Written(), nil
}

// A paster puts parts into one record.
type paster struct {
	*Edit
	file string
	at   jsondoc.Pointer
	// ofGame says that the rules may be a stage's or a card's own, rather than an entity's.
	ofGame bool
	pasted []jsondoc.Pointer
}

func (p *paster) cellAt(pointer jsondoc.Pointer) form.Cell {
	c, _ := p.cell(p.file, pointer) // Paste has found the record
	return c
}

// around returns the nearest cell that fits, from the one that is pasted on outwards.
func (p *paster) around(fits func(form.Cell) bool) (form.Cell, bool) {
	for depth := len(p.at); depth >= 0; depth-- {
		if c := p.cellAt(p.at[:depth]); c.Field != nil && fits(c) {
			return c, true
		}
	}
	return form.Cell{}, false
}

// steps pastes the loose parts of a rule. Where there is no rule, or they bring an event and none is pasted on, they make a new one.
func (p *paster) steps(loose content.Value, hasEvent bool) error {
	if !hasEvent && !loose.Get("if").Exists() && !loose.Get("do").Exists() {
		return nil
	}
	_, _, takesEffects := p.stepPlace("effect", "do")
	_, _, takesConditions := p.stepPlace("check", "if")
	when, onEvent := p.around(func(c form.Cell) bool { return c.Field.Tag == "event" && c.Parent().Value.Exists() })
	if hasEvent && !onEvent || loose.Get("do").Exists() && !takesEffects || loose.Get("if").Exists() && !takesConditions {
		return p.newRule(loose)
	}
	if hasEvent {
		if err := p.put(when, loose.Get("when")); err != nil {
			return err
		}
	}
	for _, kind := range [][2]string{{"check", "if"}, {"effect", "do"}} {
		list, index, _ := p.stepPlace(kind[0], kind[1])
		steps := xslices.Map(itemsOf(loose.Get(kind[1])), content.Value.String)
		if err := p.Insert(p.file, list, index, steps...); err != nil {
			return err
		}
		for i := range steps {
			p.pasted = append(p.pasted, list.Child(strconv.Itoa(index+i)))
		}
	}
	return nil
}

// stepPlace finds where steps with a tag go: after such a step, or at the end of the nearest list of them, which its holder has under key.
func (p *paster) stepPlace(tag, key string) (list jsondoc.Pointer, index int, found bool) {
	c, found := p.around(func(c form.Cell) bool {
		switch {
		case c.Field.Tag == tag:
			return c.Value.Exists() || c.Removed()
		case content.HoldsSteps(c.Field):
			return c.Field.Item.Tag == tag && c.Parent().Value.Exists()
		case len(c.Pointer) == 0, c.Field.Tag == "effect" && len(c.Pointer) < len(p.at): // a card's own If, or that of a branch, has to be aimed at
			return false
		default:
			return c.Value.Exists() && content.HoldsSteps(c.Child(key).Field)
		}
	})
	switch {
	case !found:
		return nil, 0, false
	case c.Field.Tag == tag:
		steps := c.Parent()
		for _, key := range steps.Keys()[:slices.Index(steps.Keys(), c.Key())+1] {
			if _, isThere := jsondoc.Index(key); isThere {
				index++
			}
		}
		return steps.Pointer, index, true
	case !content.HoldsSteps(c.Field):
		c = c.Child(key)
	}
	return c.Pointer, c.Value.Len(), true
}

func (p *paster) newRule(loose content.Value) error {
	rules, _, err := p.rulePlace()
	if err != nil {
		return err
	}
	when := cmp.Or(loose.Get("when").String(), `{"event": "appear"}`)
	value := `{"when": ` + when
	if loose.Get("if").Exists() {
		value += `, "if": ` + loose.Get("if").String()
	}
	value += `, "do": ` + cmp.Or(loose.Get("do").String(), "[]") + "}"
	return p.addRules([]string{NewKey(rules, cmp.Or(loose.Get("when", "event").Text(), "appear"))}, []string{value})
}

func (p *paster) put(c form.Cell, value content.Value) error {
	p.pasted = append(p.pasted, c.Pointer)
	return p.SetWhole(p.file, c.Pointer, value.String())
}

// componentsOf returns the components that a cell is, or has.
func componentsOf(c form.Cell) (form.Cell, bool) {
	for _, inner := range []form.Cell{c, c.Child("components"), c.Child(content.GivesKey)} {
		if inner.HoldsComponents() && inner.Parent().Value.Exists() {
			return inner, true
		}
	}
	return c, false
}

// rulePlace returns the rules that others join, and the index that the first of them gets.
func (p *paster) rulePlace() (rules form.Cell, index int, err error) {
	c, found := p.around(func(c form.Cell) bool {
		_, holds := componentsOf(c)
		return holds || c.IsRule() && c.Value.Exists() || c.HoldsRules() || c.Child("rules").HoldsRules()
	})
	// A card has both. An entity's rule is for the entities that it affects, and a stage's for the card itself.
	switch components, holds := componentsOf(c); {
	case !found:
		return c, 0, fmt.Errorf("%s can't have rules", p.cellAt(nil).Title)
	case c.IsRule():
		return c.Parent(), slices.Index(keysOf(c.Parent().Value), c.Key()) + 1, nil
	case c.HoldsRules():
	case holds && (!p.ofGame || !c.Child("rules").HoldsRules()):
		c = components.Child("rules")
	default:
		c = c.Child("rules")
	}
	return c, c.Value.Len(), nil
}

func (p *paster) rules(copied content.Value) error {
	var keys, values []string
	for key, rule := range copied.Members() {
		if key == carried {
			continue
		}
		rules, _, err := p.rulePlace()
		if err != nil {
			return err
		}
		if form.IsMadeUp(key) && !strings.HasPrefix(key, rules.Record.ID()+"-") && rule.Get("when", "event").Exists() {
			key = NewKey(rules, rule.Get("when", "event").Text())
		}
		keys, values = append(keys, key), append(values, rule.String())
	}
	return p.addRules(keys, values)
}

func (p *paster) addRules(keys, values []string) error {
	for i := range keys {
		rules, index, err := p.rulePlace()
		if err != nil {
			return err
		}
		added, err := p.AddRule(p.file, rules.Pointer, index+i, keys[i], values[i])
		if err != nil {
			return err
		}
		p.pasted = append(p.pasted, added)
	}
	return nil
}

func (p *paster) components(copied content.Value) error {
	for key, component := range copied.Members() {
		if key == "rules" {
			continue
		}
		holder, found := p.around(func(c form.Cell) bool { _, holds := componentsOf(c); return holds })
		if !found {
			return fmt.Errorf("%s can't have components", p.cellAt(nil).Title)
		}
		all, _ := componentsOf(holder)
		if err := p.component(all, key, component); err != nil {
			return err
		}
	}
	return nil
}

func (p *paster) component(all form.Cell, key string, value content.Value) error {
	switch c := all.Child(key); {
	case c.Field == nil:
		return fmt.Errorf("there is no component called %q", jsondoc.Clip(key))
	case all.Record.Kind() == content.Components && componentkey.Name(key) == all.Record.ID():
		return fmt.Errorf("%s can't give itself", all.Record.Name())
	case !c.Value.Exists():
		return p.put(c, value)
	case c.Field.Copies:
		return p.put(all.Child(form.FreeKey(all, componentkey.Name(key), ":")), value)
	case c.Field.Type == schema.Map && c.Value.IsObject() && value.IsObject():
		return p.join(c, value)
	default:
		return errTaken(c)
	}
}

func errTaken(c form.Cell) error {
	return fmt.Errorf("%s already has %s, and can have only one. Remove that first", c.Record.Name(), c.Title)
}

// join adds the entries of a component such as Tags or Bonuses to those that the record has.
func (p *paster) join(c form.Cell, entries content.Value) error {
	mark := len(p.pasted)
	for key, value := range entries.Members() {
		now := p.cellAt(c.Pointer)
		if now.HasOwnKeys() {
			key = form.FreeKey(now, key, "-")
		}
		switch entry := now.Child(key); {
		case !entry.Value.Exists():
			if err := p.put(entry, value); err != nil {
				return err
			}
		case !jsondoc.Same(entry.Value.String(), value.String()):
			return errTaken(entry)
		}
	}
	p.pasted = append(p.pasted[:mark], c.Pointer)
	return nil
}

// levels pastes each after the one that it followed, if that comes too, and else after the level that is pasted on, or the last.
func (p *paster) levels(copied content.Value) error {
	levels := p.cellAt(jsondoc.Pointer{"levels"})
	if copied.Len() == 0 {
		return nil
	} else if !levels.HoldsLevels() {
		return fmt.Errorf("%s can't have levels", levels.Record.Name())
	}
	first, keys := levels.LastLevel(), map[string]string{}
	if level, found := p.around(func(c form.Cell) bool { return c.IsLevel() && c.Value.Exists() }); found {
		first = level.Key()
	}
	for waiting := keysOf(copied); len(waiting) > 0; {
		i := max(0, slices.IndexFunc(waiting, func(key string) bool { return !slices.Contains(waiting, copied.Get(key, form.AfterKey).Text()) }))
		was, key := waiting[i], waiting[i]
		after := cmp.Or(keys[copied.Get(was, form.AfterKey).Text()], first)
		if levels = p.cellAt(levels.Pointer); levels.Has(key) || levels.Written.Get(key).Exists() {
			key = levels.KeyAfter(after)
		}
		level := nodeOf(copied.Get(was))
		members := slices.DeleteFunc(slices.Clone(level.Members()), func(n *jsondoc.Node) bool { return n.Key == form.AfterKey })
		if err := p.Set(p.file, levels.Pointer.Child(key), jsondoc.Compact(object(append([]*jsondoc.Node{textNode(form.AfterKey, after)}, members...)...))); err != nil {
			return err
		}
		keys[was], waiting, p.pasted = key, slices.Delete(waiting, i, i+1), append(p.pasted, levels.Pointer.Child(key))
	}
	return nil
}
