package steps

import (
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A watch is an event of others. of is its source, as JSON.
type watch struct{ label, keywords, event, of string }

const (
	nearFoes   = `{"who": "foes", "range": 3}`
	nearAllies = `{"who": "allies", "range": 3}`
	// The sides as a stage or a card sees them.
	enemies = `{"who": "foes"}`
	towers  = `{"who": "allies"}`
)

var (
	entityWatches = []watch{
		{"A foe dies nearby", "enemy dies, nearby death, corpse, soul", "death", nearFoes},
		{"An ally dies nearby", "friend dies, avenge, revenge", "death", nearAllies},
		{"An ally is hurt nearby", "friend is hurt, ally takes damage, guard", "hurt", nearAllies},
		{"One that it spawned dies", "minion dies, summon dies, child dies", "death", `{"who": "owned"}`},
	}
	gameWatches = []watch{
		{"An enemy appears", "enemy spawns, foe appears, any unit appears", "appear", enemies},
		{"A tower is built", "build, tower appears, tower is placed", "appear", towers},
		{"An enemy dies", "foe dies, enemy is killed", "death", enemies},
	}
)

func (p place) events() (offers []Offer) {
	choice, watches := form.Kinds(p.list.Project.Schemas().Components().Child("rules", "").Item), entityWatches
	if p.isGame() {
		watches = gameWatches
	}
	// The labels are those of a new rule, whomever this one watches now.
	rules := p.list
	if !rules.HoldsRules() {
		rules = rules.Parent().Parent()
	}
	offered := rules.Offered(choice)
	for _, event := range offered {
		o, _ := p.making(Offer{event.Label, event.Help, event.Keywords + ", when " + event.Label, "Events", p.starting(event, "")}, p.starter.Lacks(choice, event.Value))
		if !p.isGame() {
			o = wanting(o, p.missing(event.Needs))
		}
		offers = append(offers, o)
	}
	for _, w := range watches {
		event := xslices.Find(offered, func(o schema.Option) bool { return o.Value == w.event })
		offers = append(offers, Offer{w.label, "That one is then the other party.", w.keywords + ", when " + w.label, "Events of others", p.starting(event, w.of)})
	}
	return offers
}

// starting returns the Add that makes a rule with an event, or gives a rule that event. of may be empty.
func (p place) starting(event schema.Option, of string) func(*edit.Edit, string, int) (jsondoc.Pointer, error) {
	return func(e *edit.Edit, file string, index int) (added jsondoc.Pointer, err error) {
		added = p.list.Pointer
		when := added
		if p.list.HoldsRules() {
			added, err = e.AddRule(file, added, index, edit.NewKey(p.list, event.Value), `{"when": {"event": "waveStart"}, "do": []}`)
			when = added.Child("when")
		}
		if err == nil {
			err = e.Choose(file, when.Child("event"), event.Value)
		}
		switch now := form.Root(e.Project(), e.Project().Record(file)).At(when); {
		case err != nil:
			return nil, err
		case of != "":
			return added, e.SetWhole(file, when.Child("of"), of)
		case now.Has("of"): // the offer's label has said whose event it is
			return added, e.Remove(file, when.Child("of"))
		default:
			return added, nil
		}
	}
}
