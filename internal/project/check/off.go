package check

import (
	"bytes"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/project/form"
)

func isOff(v content.Value) bool { return v.Get(content.OffKey).Bool() }

// asleep returns a reader for what is switched off. Its needs and warnings are never told.
func (r reader) asleep() reader {
	if r.dormant == nil {
		r.dormant = map[string]*parts{}
	}
	if r.dormant[r.rule] == nil {
		r.dormant[r.rule] = &parts{dormant: r.dormant}
	}
	r.parts = r.dormant[r.rule]
	if r.this != nil { // it is no action of its component
		aside := *r.this
		aside.actions = nil
		r.this = &aside
	}
	return r
}

// switchesOn reports whether a patch of a rule may switch it on, or one of its steps.
func switchesOn(patch content.Value) bool {
	for key, member := range patch.Members() {
		if key == content.OffKey && !member.Bool() || switchesOn(member) {
			return true
		}
	}
	return false
}

func (c *Checker) listActive() {
	c.active = c.active[:0]
	woken := map[string]bool{}
	for _, n := range c.records {
		c.active = append(c.active, &n.parts)
		for _, rule := range n.wakes {
			woken[rule] = true
		}
	}
	for i := 0; len(woken) > 0 && i < len(c.records); i++ {
		for rule, dormant := range c.records[i].dormant {
			if woken[rule] {
				c.active = append(c.active, dormant)
			}
		}
	}
}

// usesWhileOn reports whether one of a record's users may name it outside what is switched off.
func usesWhileOn(project *content.Project, user, used *content.Record) bool {
	hasSwitch := func(r *content.Record) bool {
		return bytes.Contains(project.Text(r.File()), []byte(`"`+content.OffKey+`"`))
	}
	return !slices.ContainsFunc(form.Ancestry(project, user), hasSwitch) || slices.Contains(project.Parents(user), used) || namesWhileOn(user.Value(), used.ID())
}

func namesWhileOn(v content.Value, id string) bool {
	if isOff(v) {
		return false
	}
	for _, item := range v.Items() {
		if namesWhileOn(item, id) {
			return true
		}
	}
	for key, member := range v.Members() {
		if key == id || namesWhileOn(member, id) {
			return true
		}
	}
	return v.Text() == id || formula.Is(v.Text()) && strings.Contains(v.Text(), id)
}
