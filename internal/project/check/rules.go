package check

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/schema"
)

// A ruleContext is what is known of a rule's parties at one of its steps.
type ruleContext struct {
	self, other subject
	// brings is what its event has to offer.
	brings []string
	// gone holds the parties that have left the game by now.
	gone []string
	// unsure says that a step may have turned someone into something else.
	unsure bool
}

func (o *ruleContext) has(word string) bool {
	return slices.Contains(o.brings, word) || word == "other" && slices.Contains(o.brings, "foe")
}

var anyone = subject{sides: bothSides, stages: true}

func (r reader) rules(self subject, rules content.Value) {
	field := r.project.Schemas().Components().Child("rules", "").Item
	for _, rule := range rules.Members() {
		o := r.event(self, field.Child("when", ""), rule.Get("when"))
		r.step(o, field.Child("if", ""), rule.Get("if"))
		r.step(o, field.Child("do", ""), rule.Get("do"))
	}
}

// event notes what an event needs of those that it happens to.
func (r reader) event(self subject, field *schema.Field, when content.Value) *ruleContext {
	tag := when.Get(field.Tag)
	event, who := field.Child(field.Tag, "").Option(tag.Text()), when.Get("of", "who").Text()
	o := &ruleContext{self: self, other: anyone, brings: event.Brings}
	if !tag.Exists() { // a patch that leaves the event as it is
		o.brings = []string{"other", "amount"}
		return o
	}
	if who == "self" {
		who = ""
	}
	if who == "" && self.isGame() && event.Value != "appear" && field.Child("of", event.Value) != nil {
		who = "anyone"
	}
	to, n := self, need{at: tag, verdict: "This never happens"}
	switch {
	case who != "":
		to = self.search(who, when.Get("of", "only"))
		o.other, o.brings = to, append(slices.Clip(o.brings), "other")
		if o.has("gone") || o.has("dying") {
			o.gone = []string{"other"}
		}
	case field.Child("who", event.Value) != nil:
		o.other = self.search(choiceOf(field, when, "who"), when.Get("only"))
		r.need(need{at: tag, of: o.other, paths: needOf("entity"), verdict: n.verdict})
	case o.has("foe"):
		o.other = self.search("foes", content.Value{})
	case o.has("gone"):
		o.gone = []string{"self"}
	case o.has("otherGone"):
		o.gone = []string{"other"}
	}
	n.of, n.advice = to, addThat(to)
	r.partNeeds(n, field, when, event, who != "")
	return o
}

// choiceOf returns a choice as it is written, or else its default.
func choiceOf(field *schema.Field, v content.Value, key string) string {
	if text := v.Get(key).Text(); text != "" {
		return text
	}
	if child := field.Child(key, v.Get(field.Tag).Text()); child != nil {
		return strings.Trim(child.Default, `"`)
	}
	return ""
}

// step reads a condition, an effect or a measure, or a value that holds some.
func (r reader) step(o *ruleContext, field *schema.Field, v content.Value) {
	if field == nil {
		return
	}
	for _, item := range v.Items() {
		r.step(o, field.Item, item)
	}
	tag := v.Get(field.Tag)
	for key, member := range v.Members() {
		child := field.Child(key, tag.Text())
		if member.Text() == "other" && child != nil && child.Type == schema.Choice && !o.has("other") {
			r.warn(member, "This event has no other party. Search for foes or allies instead.")
		}
		r.step(o, child, member)
	}
	if v.IsObject() && (field.Tag == "effect" || field.Tag == "check" || field.Tag == "of") {
		r.stepNeeds(o, field, v, field.Child(field.Tag, "").Option(tag.Text()))
	}
}

// stepNeeds notes what an effect, a condition or a measure needs of the party that it is about.
func (r reader) stepNeeds(o *ruleContext, field *schema.Field, v content.Value, option schema.Option) {
	tag, target := v.Get(field.Tag), v
	who := choiceOf(field, v, "whose") + choiceOf(field, v, "who")
	if field.Child("on", option.Value) != nil {
		target, who = v.Get("on"), v.Get("on", "who").Text()
		if who == "" {
			who = "self"
		}
	}
	n := need{at: tag, verdict: "This is always the same"}
	if field.Tag == "effect" {
		n.verdict = doesNothing
	}
	isSearch := false
	switch who {
	case "self":
		n.of = o.self
		if field.Tag == "effect" && !v.Get("on").Exists() {
			n.advice = "If it is meant for someone else, choose whom."
		}
	case "other":
		n.of = o.other
	case "owner":
		n.of = anyone
	case "stage":
		n.of.stages = true
		if r.record.Kind() == content.Stages {
			n.of = subject{one: r.record}
		}
	default:
		n.of, isSearch = o.self.search(who, target.Get("only")), who != ""
	}
	defer r.effect(o, v, n.of, who)
	amount, hasAmount := v.Get("amount").Number()
	switch chance, isChance := v.Get("chance").Number(); {
	case slices.Contains(option.Needs, "other") && !o.has("other"):
		r.warn(tag, "This is always 0: the event has no other party.")
	case slices.Contains(option.Needs, "amount") && !o.has("amount"):
		r.warn(tag, "This is always 0: the event has no amount.")
	case slices.Contains(option.Needs, "present") && slices.Contains(o.gone, who):
		r.warn(tag, "%s: %s has left the game by then.", doesNothing, map[string]string{"self": "it", "other": "the other party"}[who])
	case field.Tag == "effect" && hasAmount && amount == 0 && !v.Get("plus").Exists() && !v.Get("set").Bool():
		r.warn(v.Get("amount"), "%s: its amount is 0.", doesNothing)
	case isChance && chance == 0 && !v.Get("not").Bool():
		r.warn(v.Get("chance"), "This never holds: its chance is 0.")
	case !o.unsure && (who != "other" || o.has("other")):
		r.partNeeds(n, field, v, option, isSearch)
	}
}

// effect notes what an effect gives, and what it means for the steps after it.
func (r reader) effect(o *ruleContext, v content.Value, to subject, who string) {
	switch v.Get("effect").Text() {
	case "apply":
		if o.unsure {
			to = anyone
		}
		r.applications = append(r.applications, application{to, v.Get("status").Text()})
	case "transform":
		o.unsure, r.transformsInto = true, append(r.transformsInto, v.Get("entity").Text())
	case "reroute":
		r.reroutes = append(r.reroutes, v.Get("path").Text())
	case "destroy":
		if (who == "self" || who == "other") && !to.isGame() {
			o.gone = append(o.gone, who)
		}
	}
}

// partNeeds notes the needs that the schema lists for a part, and those of the names in its fields.
func (r reader) partNeeds(n need, field *schema.Field, v content.Value, option schema.Option, isSearch bool) {
	for _, word := range option.Needs {
		if word != "present" && word != "other" && word != "amount" {
			n.paths, isSearch = needOf(word), false
			r.need(n)
		}
	}
	if isSearch {
		n.paths = needOf("entity")
		r.need(n)
	}
	for key, name := range v.Members() {
		child := field.Child(key, option.Value)
		if child == nil || name.Text() == "" {
			continue
		}
		if p := r.pathOf(child.Ref, name.Text()); p != nil && (p[0] != aStatus || option.Value != "apply") {
			r.need(need{at: name, of: n.of, paths: []path{p}, verdict: n.verdict, advice: n.advice})
		}
	}
}

// pathOf returns what a name asks its subject to have, or nil.
func (r reader) pathOf(ref schema.Ref, name string) path {
	switch ref {
	case schema.RefCounter:
		return path{"counters", name}
	case schema.RefLevel:
		return path{aLevel, name}
	case schema.RefWeapon:
		return path{name}
	case schema.RefStatus:
		if r.project.Lookup(content.Statuses, name) != r.record {
			return path{aStatus, name}
		}
	case schema.RefNumber:
		if number, known := r.project.Schemas().Number(name); known && number.Component != r.project.Schemas().Player() {
			return strings.Split(name, ".")
		}
	default:
	}
	return nil
}
