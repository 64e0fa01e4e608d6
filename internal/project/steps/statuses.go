package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A purpose is something that designers want a status for.
type purpose struct {
	keywords string
	servedBy func(status content.Value) bool
	// name, does and members make up the status to offer where none serves. Without a name, none is offered.
	name, does, members string
}

func factor(status content.Value, number string) float64 {
	return form.Factor(status.Get("modifiers", number))
}

const (
	speed    = "walker.speed"
	fireRate = "weapon.fireRate"
	// firstDuration is that of a status that an offer makes, in seconds.
	firstDuration = "3"
)

var purposes = []purpose{
	{"slow, slow down, slowed, chill, snare, cripple, frost", func(s content.Value) bool { return factor(s, speed) > 0 && factor(s, speed) < 1 },
		"Slowed", "moves slower, by half unless you type a percentage", `"icon": "snowflake", "tint": "#8fd8ff", "modifiers": {"walker.speed": {"multiply": 0.5}}`},
	{"helpless, be helpless, stun, stunned, freeze, frozen, paralyze, paralyse, disable, daze, knock out, digest, can't move or fire",
		func(s content.Value) bool { return factor(s, speed) == 0 && factor(s, fireRate) == 0 },
		"Helpless", "can't move or fire", `"icon": "stun", "tint": "#fff3a0", "modifiers": {"walker.speed": {"multiply": 0}, "weapon.fireRate": {"multiply": 0}}`},
	{"burn, burning, ignite, set on fire, poison, poisoned, bleed, bleeding, dot, damage over time", func(s content.Value) bool {
		return !slices.Contains([]string{"", "0"}, s.Get("damagePerSecond").String())
	},
		"Burning", "takes 5 damage a second", `"icon": "flame", "tint": "#ff8a3d", "damagePerSecond": 5`},
	{keywords: "root, stop, hold, immobilize, can't move", servedBy: func(s content.Value) bool { return factor(s, speed) == 0 }},
	{keywords: "disarm, silence, jam, can't fire", servedBy: func(s content.Value) bool { return factor(s, fireRate) == 0 }},
	{keywords: "haste, speed up, faster, enrage", servedBy: func(s content.Value) bool { return factor(s, speed) > 1 || factor(s, fireRate) > 1 }},
	{keywords: "weaken, weaker", servedBy: func(s content.Value) bool { return factor(s, "weapon.damage") < 1 }},
	{keywords: "vulnerable, expose, takes more damage", servedBy: func(s content.Value) bool { return factor(s, "health.damageTaken") > 1 }},
	{keywords: "invulnerable, invincible", servedBy: func(s content.Value) bool { return factor(s, "health.damageTaken") == 0 }},
	{keywords: "invisible, hide, cloak", servedBy: func(s content.Value) bool { return s.Get("components", "stealth").IsObject() }},
}

// purposesOf returns the keywords of all that a status serves, each after a space.
func purposesOf(status *content.Record) (keywords string) {
	for _, purpose := range purposes {
		if purpose.servedBy(status.Value()) {
			keywords += " " + purpose.keywords
		}
	}
	return keywords
}

// A candidate is a status that can be applied. record is nil for one that has to be made first.
type candidate struct {
	record  *content.Record
	purpose purpose
	// sought holds the keywords that it is the best for, and loose those that it serves too.
	sought, loose []string
}

// candidates lists the project's statuses, and those that it lacks for a purpose. A keyword is
// best served by a status of that name, and else by the one that does least besides.
func (p place) candidates() (all []*candidate) {
	for _, r := range p.statuses() {
		all = append(all, &candidate{record: r, sought: []string{r.Name(), r.ID()}})
	}
	existing := slices.Clip(all)
	besides := func(c *candidate) int {
		return c.record.Value().Get("modifiers").Len() + 2*c.record.Value().Get("components", "rules").Len() + c.record.Value().Get("components").Len()
	}
	for _, purpose := range purposes {
		serving := slices.DeleteFunc(slices.Clone(existing), func(c *candidate) bool { return !purpose.servedBy(c.record.Value()) })
		slices.SortStableFunc(serving, func(a, b *candidate) int { return besides(a) - besides(b) })
		if len(serving) == 0 && purpose.name != "" {
			serving = []*candidate{{purpose: purpose}}
			all = append(all, serving[0])
		}
		for keyword := range strings.SplitSeq(purpose.keywords, ", ") {
			best := serving
			if named := slices.IndexFunc(existing, func(c *candidate) bool { return c.isCalled(keyword) }); named >= 0 {
				best = existing[named:]
			}
			if len(best) > 0 {
				best[0].sought = append(best[0].sought, keyword)
			}
		}
		for _, c := range serving {
			c.loose = append(c.loose, purpose.keywords)
		}
	}
	return all
}

func (c *candidate) isCalled(word string) bool {
	return strings.HasPrefix(prose.Fold(c.record.Name()), word) || strings.HasPrefix(prose.Fold(c.record.ID()), word)
}

// statusEffects offers each status for its likeliest target, and then for the others that are at hand.
func (p place) statusEffects() (offers []Offer) {
	var others []Offer
	for _, c := range p.candidates() {
		help := "Makes a new status. One that has it " + c.purpose.does + "."
		if c.record != nil {
			help = strings.Join(describe.Record(p.list.Project, c.record), " ")
		}
		for i, on := range p.targets(form.IsBoon(c.record)) {
			o := Offer{
				"Apply " + c.name() + " to " + targetLabel(on), help, strings.Join(append(c.sought, loosely(strings.Join(c.loose, " "))), ", "), "Statuses", p.applying(c, on),
			}
			if i == 0 {
				offers = append(offers, o)
			} else {
				o.Group = "Statuses, on others"
				others = append(others, o)
			}
		}
	}
	return append(offers, others...)
}

func (c *candidate) name() string {
	if c.record == nil {
		return c.purpose.name
	}
	return c.record.Name()
}

// targets lists, as JSON, those whom a status is likely to be put on here, the likeliest first.
func (p place) targets(boon bool) (all []string) {
	const itself = `{"who": "self"}`
	likely := []string{cmp.Or(p.starter.Whom(form.Kinds(effects()).Option("apply"), boon), itself), itself, `{"who": "foes", "range": 2}`}
	if boon {
		likely[2] = `{"who": "allies", "range": 2}`
	}
	if p.isGame() {
		likely = []string{likely[0], enemies, towers}
	}
	if foe := p.starter.Foe(); foe != "" {
		likely = slices.Insert(likely, 1, `{"who": `+jsondoc.Quote(foe)+"}")
	}
	for _, on := range likely {
		if !slices.Contains(all, on) {
			all = append(all, on)
		}
	}
	return all
}

func targetLabel(on string) string {
	target, _ := jsondoc.ParseValue(on) // it is one of those above
	switch who := target.Get("who").Str(); {
	case target.Get("range") != nil:
		return who + " nearby"
	case who == "foes" || who == "allies":
		return "all " + who
	default:
		return strings.ToLower(roleLabel(who))
	}
}

// applying returns the Add of a status. The step has the status's duration as its own, so that it can be typed over.
func (p place) applying(c *candidate, on string) func(*edit.Edit, string, int) (jsondoc.Pointer, error) {
	return func(e *edit.Edit, file string, index int) (jsondoc.Pointer, error) {
		status := c.record
		if status == nil {
			var err error
			if status, err = e.Create(content.Statuses, c.purpose.name, `{"duration": `+firstDuration+", "+c.purpose.members+"}"); err != nil {
				return nil, err
			}
		}
		step := `{"effect": "apply", "status": ` + jsondoc.Quote(status.ID())
		if !strings.Contains(on, `"self"`) {
			step += `, "on": ` + on
		}
		if seconds, isNumber := status.Value().Get("duration").Number(); isNumber {
			step += `, "duration": ` + jsondoc.Decimal(seconds)
		}
		return p.inserting(step+"}")(e, file, index)
	}
}
