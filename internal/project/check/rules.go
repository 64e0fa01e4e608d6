package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// A ruleContext is what is known of a rule's parties at one of its steps.
type ruleContext struct {
	self, other subject
	// each is whom the "forEach" around it goes through, or nil.
	each *subject
	// aliases holds the party, "self" or "other", that the attacker and the victim are, where that is known.
	aliases map[string]string
	// needs are those of its event.
	needs []need
	// brings is what its event has to offer.
	brings []string
	// gone holds the parties that have left the game by now.
	gone []string
	// dying says that it is its own death, and that nothing has healed it yet.
	dying bool
	// unsure says that a step may have turned someone into something else.
	unsure bool
}

func (o *ruleContext) has(word string) bool {
	return slices.Contains(o.brings, word) || word == "other" && slices.Contains(o.brings, "foe")
}

var anyone = subject{sides: bothSides, stages: true}

func (r reader) rules(self subject, rules content.Value) {
	field := r.project.Schemas().Components().Child("rules", "").Item
	for key, rule := range rules.Members() {
		r := r
		r.rule = key
		if isOff(rule) {
			r = r.asleep()
		}
		mark := len(r.needs)
		o := r.event(self, field.Child("when", ""), rule.Get("when"))
		o.needs = slices.Clone(r.needs[mark:])
		if nth, _ := rule.Get("nth").Number(); nth > 1 && slices.Contains(o.gone, "self") {
			r.warn(rule.Get("nth"), "This never happens: each counts for itself, and it leaves the game the first time. To count them all, give the rule to the stage.")
		}
		r.steps(o, field.Child("if", ""), rule.Get("if"))
		r.steps(o, field.Child("do", ""), rule.Get("do"))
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
	o.dying = who == "" && o.has("dying")
	if event.Value == "signal" { // a stage or a card may send one, and get one
		o.other = anyone
	}
	if o.has("sides") {
		o.aliases = aliasesOf(event, who != "")
	}
	n.of, n.advice = to, addThat(to)
	r.partNeeds(n, field, when, event, who != "")
	return o
}

// aliasesOf says who the two ends of a hit are. An event that needs health happens to the victim.
func aliasesOf(event schema.Option, watching bool) map[string]string {
	it, opposite := "attacker", "victim"
	if slices.Contains(event.Needs, "health") {
		it, opposite = opposite, it
	}
	if watching {
		return map[string]string{it: "other"}
	}
	return map[string]string{it: "self", opposite: "other"}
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

// steps reads a value that holds conditions or effects, as it is written.
func (r reader) steps(o *ruleContext, field *schema.Field, v content.Value) {
	r.step(o, field, content.Upgraded(field, v))
}

// step reads a condition or an effect, or a value that holds some.
func (r reader) step(o *ruleContext, field *schema.Field, v content.Value) {
	if field == nil {
		return
	}
	if isOff(v) && content.CanBeOff(field) {
		aside := *o
		aside.gone = slices.Clip(o.gone)
		r, o = r.asleep(), &aside
	}
	if field.Formula && formula.Is(v.Text()) {
		r.formula(o, v)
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
		if field.Tag == "effect" && member.IsList() && key != "if" {
			r.nested(o, child, v, member)
		} else {
			r.step(o, child, member)
		}
	}
	if field.Tag == "who" && tag.Text() != "remembered" && v.Get("as").Exists() && v.Get("around").Text() != "remembered" && v.Get("toward").Text() != "remembered" {
		r.warn(v.Get("as"), "This name is not used: set Around or Toward to what it remembers.")
	}
	if v.IsObject() && (field.Tag == "effect" || field.Tag == "check") {
		r.stepNeeds(o, field, v, field.Child(field.Tag, "").Option(tag.Text()))
	}
}

// nested reads the effects inside another. They may not run, and may run again after the last of them.
func (r reader) nested(o *ruleContext, field *schema.Field, holder, effects content.Value) {
	o.unsure = o.unsure || strings.Contains(effects.String(), `"transform"`)
	inner := *o
	inner.gone = slices.Clip(o.gone)
	if on := holder.Get("on"); on.Exists() {
		each, _ := r.party(o, on.Get("who").Text(), on.Get("only"))
		inner.each = &each
	}
	r.step(&inner, field, effects)
}

// party returns those that a role may mean, and whether it searches for them by side.
func (r reader) party(o *ruleContext, who string, only content.Value) (of subject, isSearch bool) {
	switch who = cmp.Or(o.aliases[who], who); {
	case who == "self":
		return o.self, false
	case who == "other":
		return o.other, false
	case who == "each" && o.each != nil:
		return *o.each, false
	case who == "stage" && r.record.Kind() == content.Stages:
		return subject{one: r.record}, false
	case who == "stage":
		return subject{stages: true}, false
	case formula.Find(formula.Searches, who).Name != "":
		return o.self.search(who, only), true
	}
	return anyone, false
}

// formula notes what a formula reads of the rule's parties, which they must be able to have.
func (r reader) formula(o *ruleContext, v content.Value) {
	tree, err := formula.Parse(v.Text())
	if err != nil {
		return
	}
	tree.Walk(func(n *formula.Node) { r.comparesWithShare(v, n) })
	if o.unsure {
		return
	}
	tree.Walk(func(n *formula.Node) {
		words := n.Words()
		if len(words) < 3 || words[0] == "each" || words[0] == "target" { // a search inside it has an "each" of its own
			return
		}
		var p path
		switch who, _, rest := formula.Subject(words); {
		case words[0] == "game":
			words[0], p = "stage", r.pathOf(schema.RefCounter, words[2])
		case formula.Find(formula.Roles, who.Name).Name == "":
		case r.project.Schemas().Components().Child(rest[0], "") != nil && rest[0] != "counters" && rest[0] != "tags" && rest[0] != "shield":
			p = path{rest[0]}
		default:
			property, key := formula.Match(formula.Properties, rest)
			p = r.pathOf(property.Key, key)
		}
		if of, _ := r.party(o, words[0], content.Value{}); p != nil && (words[0] != "other" || o.has("other")) {
			r.need(need{at: v, of: of, paths: []path{p}, verdict: v.Text()[n.Start:n.End] + " is always the same"})
		}
	})
}

// comparesWithShare warns of "health.now < 50%", which is a matter of half a point.
func (r reader) comparesWithShare(v content.Value, n *formula.Node) {
	if n.Kind != formula.Call || len(n.Args) != 2 || !strings.ContainsAny(n.Text, "<>=") {
		return
	}
	for i, side := range n.Args {
		share := n.Args[1-i]
		if name, isNow := strings.CutSuffix(strings.Join(side.Words(), "."), ".health.now"); isNow && share.Kind == formula.Call && share.Text == "%" && share.Args[0].Kind == formula.Number {
			r.warn(v, "This compares points of health with %s, which is %v of a point. Type a percentage over the number in the rule sheet, or write %s.health.share.", v.Text()[share.Start:share.End], share.Args[0].Num/100, name)
		}
	}
}

// stepNeeds notes what an effect or a condition needs of the party that it is about.
func (r reader) stepNeeds(o *ruleContext, field *schema.Field, v content.Value, option schema.Option) {
	tag, target, who, mark := v.Get(field.Tag), v, choiceOf(field, v, "who"), len(r.needs)
	if field.Child("on", option.Value) != nil {
		target, who = v.Get("on"), cmp.Or(v.Get("on", "who").Text(), "self")
	}
	n, isSearch := need{at: tag, verdict: "This is always the same"}, false
	n.of, isSearch = r.party(o, who, target.Get("only"))
	who = cmp.Or(o.aliases[who], who)
	if field.Tag == "effect" {
		n.verdict = doesNothing
		if who == "self" && !v.Get("on").Exists() {
			n.advice = "If it is meant for someone else, choose whom."
		}
	}
	amount, hasAmount := v.Get("amount").Number()
	switch chance, isChance := v.Get("chance").Number(); {
	case slices.Contains(option.Needs, "present") && slices.Contains(o.gone, who):
		r.warn(tag, "%s: %s has left the game by then.", doesNothing, map[string]string{"self": "it", "other": "the other party"}[who])
	case hasAmount && amount == 0 && option.Value != "signal" && leaves(v.Get("set"), 0) && !v.Get("set").Bool():
		r.warn(v.Get("amount"), "%s: its amount is 0.", doesNothing)
	case isChance && chance == 0 && leaves(v.Get("not"), 0) && !v.Get("not").Bool():
		r.warn(v.Get("chance"), "This never holds: its chance is 0.")
	case option.Value == "remember" && v.Get("replace").Exists(): // to find nobody is then to forget
	case !o.unsure && (who != "other" || o.has("other")):
		r.partNeeds(n, field, v, option, isSearch)
	}
	if field.Tag == "effect" {
		r.effect(o, v, n.of, who)
		if !v.Get("do").Exists() {
			r.acts(mark, o.needs...)
		}
	}
}

// effect notes what an effect gives, and what it means for the steps after it.
func (r reader) effect(o *ruleContext, v content.Value, to subject, who string) {
	switch v.Get("effect").Text() {
	case "apply":
		if o.unsure {
			to = anyone
		}
		r.applies(to, v.Get("status").Text())
	case "transform":
		o.unsure, r.transformsInto = true, append(r.transformsInto, r.ids(v.Get("entity").Text())...)
	case "reroute":
		r.reroutes = append(r.reroutes, r.this.text(v.Get("path").Text()))
	case "side":
		r.changesSides = true
	case "send", "carry":
		r.relocates = true
	case "heal", "branch", "repeat", "forEach": // a heal may be inside
		o.dying = false
	case "wait":
		if o.dying {
			o.gone = append(o.gone, "self")
		}
	case "destroy":
		if (who == "self" || who == "other") && !to.isGame() && !o.has("before") { // before a hit, it waits for the next tick
			o.gone = append(o.gone, who)
		}
	}
}

// partNeeds notes the needs that the schema lists for a part, and those of the names in its fields.
func (r reader) partNeeds(n need, field *schema.Field, v content.Value, option schema.Option, isSearch bool) {
	for _, word := range option.Needs {
		if word != "present" && word != "before" {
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
		if child == nil || r.this.text(name.Text()) == "" {
			continue
		}
		if p := r.pathOf(child.Ref, r.this.text(name.Text())); p != nil && (p[0] != aStatus || option.Value != "apply") {
			if p[0] == aStatus && n.advice == addThat(n.of) { // a status is no component
				n.advice = ""
			}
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
	default:
	}
	return nil
}
