package steps

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// A readyStep is a usual effect or condition, filled in.
type readyStep struct {
	label, help, keywords string
	// brings lists the x-brings without which it is not offered, and needs the x-needs of the one that has the rule.
	brings, needs string
	// step is JSON, or a condition's formula. In it and in the label, FOE stands for the event's foe.
	step string
}

var readyEffects = []readyStep{
	{"Heal itself by a share", "By 10% of its max health.", "heal self, heal itself, percent", "", "health", `{"effect": "heal", "amount": "=10% * target.health.max"}`},
	{"Heal the nearest ally", "By 10% of that one's max health.", "heal ally, heal nearest, heal friend, healer, medic, ally", "", "entity",
		`{"effect": "heal", "amount": "=10% * target.health.max", "on": {"who": "allies", "count": 1}}`},
	{"Heal the most wounded ally", "By 10% of that one's max health.", "weakest, lowest health, most hurt, friend", "", "",
		`{"effect": "heal", "amount": "=10% * target.health.max", "on": {"who": "allies", "count": 1, "order": "wounded"}}`},
	{"Heal allies nearby", "Each by 10% of its max health.", "heal allies, heal all, area heal, aoe, friends", "", "entity",
		`{"effect": "heal", "amount": "=10% * target.health.max", "on": {"who": "allies", "range": 2}}`},
	{"Heal itself by the damage dealt", "By half of the hit.", "lifesteal, life steal, leech, drain, vampire", "foe hit", "health", `{"effect": "heal", "amount": "=50% * event.damage"}`},
	{"Come back to life", "With half of its health. Set the rule to Only once, or it never dies.", "revive, resurrect, rebirth, respawn, second life", "dying", "health",
		`{"effect": "heal", "amount": "=50% * target.health.max"}`},
	{"Damage foes nearby", "All within 2 tiles.", "explode, explosion, blast, splash, aoe, area damage, nova, bomb, enemies", "", "entity",
		`{"effect": "damage", "amount": 10, "on": {"who": "foes", "range": 2}}`},
	{"Damage the nearest foe", "Within 3 tiles.", "zap, closest, enemy, smite", "", "entity", `{"effect": "damage", "amount": 10, "on": {"who": "foes", "range": 3, "count": 1}}`},
	{"Damage FOE by a share of its health", "By 10% of its max health.", "percent damage, percentage, max health", "", "",
		`{"effect": "damage", "amount": "=10% * target.health.max", "on": {"who": "FOE"}}`},
	{"Return the damage to FOE", "Half of the hit.", "thorns, reflect, retaliate, spikes, hit back", "hit", "health",
		`{"effect": "damage", "amount": "=50% * event.damage", "on": {"who": "FOE"}}`},
	{"Make the hit miss", "It deals nothing, and applies nothing.", "dodge, evade, block, miss, parry, cancel, immune", "before", "", `{"effect": "changeHit", "damage": 0}`},
	{"Double the hit", "Before armor.", "more damage, critical, bonus damage, multiply", "before", "", `{"effect": "changeHit", "damage": "=2 * event.damage"}`},
	{"Halve the hit", "Before armor.", "less damage, half damage, resist", "before", "", `{"effect": "changeHit", "damage": "=50% * event.damage"}`},
	{"Shield allies nearby", "All within 2 tiles.", "shield allies, protect friends", "", "entity", `{"effect": "shield", "amount": 10, "on": {"who": "allies", "range": 2}}`},
	{"Destroy itself", "It leaves the game, with no bounty.", "self destruct, self-destruct, disappear, destroy self", "", "entity", `{"effect": "destroy"}`},
	{"Take gold", "From the player.", "lose gold, steal gold, cost, spend, tax", "", "", `{"effect": "gold", "amount": -10}`},
	{"Take a life", "From the player.", "lose a life, lose life, lose lives", "", "", `{"effect": "lives", "amount": -1}`},
	{"Show words", "They float up from it.", "text, say, popup, label, print, speak", "", "entity", `{"effect": "show", "visual": "text", "text": "Hey!"}`},
	{"Show a banner", "Words across the top of the screen.", "announce, title, headline, text", "", "", `{"effect": "show", "visual": "banner", "text": "Look out!"}`},
	{"Win the stage", "At once.", "win, victory", "", "", `{"effect": "end"}`},
	{"Lose the stage", "At once.", "lose, defeat, fail", "", "", `{"effect": "end", "outcome": "lost"}`},
}

var gameConditions = []readyStep{
	{"There are foes nearby", "At least 1 within 3 tiles.", "foes near, enemies near, in range, surrounded, count, crowd, close", "", "entity", "=count(foes(3)) >= 1"},
	{"There are no foes nearby", "None within 3 tiles.", "no enemies, safe, idle, out of combat", "", "entity", "=count(foes(3)) == 0"},
	{"There are allies nearby", "At least 1 within 2 tiles.", "allies near, friends near, neighbours, neighbors, adjacent", "", "entity", "=count(allies(2)) >= 1"},
	{"It is alone", "No ally is within 2 tiles.", "no allies, isolated, lonely", "", "entity", "=count(allies(2)) == 0"},
	{"The hit is critical", "", "crit", "hit", "", "=event.critical"},
	{"The hit deals at least 10", "", "damage above, big hit, heavy, amount", "hit", "", "=event.damage >= 10"},
	{"Gold is at least 100", "The player's.", "money, rich, coins, afford, gold above, more gold", "", "", "=game.gold >= 100"},
	{"Gold is below 100", "The player's.", "poor, broke, less gold, gold under", "", "", "=game.gold < 100"},
	{"The wave is 5 or later", "", "wave, round, after wave, wave at least, wave above, late game", "", "", "=game.wave >= 5"},
	{"It is every 5th wave", "", "nth wave, fifth, multiple", "", "", "=mod(game.wave, 5) == 0"},
	{"Lives are below 5", "The player's.", "lives, few lives, hearts, losing", "", "", "=game.lives < 5"},
	{"60 seconds have been played", "", "time, clock, elapsed, after, minute", "", "", "=game.time >= 60"},
	{"Its level is at least 2", "It is 1 until it is upgraded.", "level, rank, tier", "", "levels", "=self.level >= 2"},
}

// roles lists those whom a condition can ask about here, the likeliest first.
func (p place) roles() []string {
	roles := []string{p.starter.Asked(), "self", p.starter.Foe()}
	if p.has("sides") && !p.has("watched") && roles[2] == "" { // the other end of a kill or a death
		roles[2] = map[bool]string{true: "attacker", false: "victim"}[p.has("dying")]
	}
	var distinct []string
	for _, role := range roles {
		if role != "" && !slices.Contains(distinct, role) && (role != "self" || !p.isGame()) {
			distinct = append(distinct, role)
		}
	}
	return distinct
}

// roleLabel is as the forms have it: "The victim".
func roleLabel(role string) string {
	return effects().Child("on", "damage").Child("who", "").Option(role).Label
}

func effects() *schema.Field {
	return schema.Builtin().Components().Child("rules", "").Item.Child("do", "").Item
}

func (p place) readyConditions() (all []readyStep) {
	for _, role := range p.roles() {
		whose, needs := roleLabel(role)+"'s", ""
		if role == "self" {
			whose, needs = "Its", "health"
		}
		share := "=" + role + ".health.share"
		all = append(all,
			readyStep{whose + " health is below 50%", "", "health, hp, half health, under half health, health below, low health, health under, wounded, less than", "", needs, share + " < 50%"},
			readyStep{whose + " health is above 50%", "", "healthy, health over, high health, more than half", "", needs, share + " > 50%"},
			readyStep{whose + " health is full", "", "full health, unhurt, undamaged, max", "", needs, share + " >= 100%"})
	}
	counter := func(whose, path string, counters content.Value) {
		for name := range counters.Members() {
			all = append(all, readyStep{whose + " " + name + " is at least 3", "A counter.", "counter, variable, " + name + " above", "", "", "=" + formula.Join(path, "counters", name) + " >= 3"})
		}
	}
	if home, found := p.list.Home(schema.RefCounter); found && p.isGame() {
		counter("The "+p.list.Record.Kind().Noun()+"'s", "self", home.Value)
	} else if found {
		counter("Its", "self", home.Value)
	}
	return append(all, gameConditions...)
}

func (p place) ready(steps []readyStep, group string) (offers []Offer) {
	for _, s := range steps {
		foe, needs := p.starter.Foe(), strings.Fields(s.needs)
		if slices.ContainsFunc(strings.Fields(s.brings), func(word string) bool { return !p.has(word) }) || p.isGame() && len(needs) > 0 ||
			strings.Contains(s.step, "FOE") && foe == "" || s.brings == "dying" && p.has("watched") || s.brings == "hit" && s.needs != "" && foe != "attacker" {
			continue
		}
		step := strings.ReplaceAll(s.step, "FOE", foe)
		if formula.Is(step) {
			step = `{"check": "formula", "formula": ` + jsondoc.Quote(step) + "}"
		}
		label := strings.ReplaceAll(s.label, "FOE", strings.ToLower(roleLabel(foe)))
		offers = append(offers, wanting(Offer{label, s.help, s.keywords, group, p.inserting(step)}, p.missing(needs)))
	}
	return offers
}

// mostTags keeps a project with a great many tags from burying the other conditions.
const mostTags = 40

// namedConditions asks for each of the project's statuses and tags.
func (p place) namedConditions() (offers []Offer) {
	project := p.list.Project
	for _, role := range p.roles() {
		who, subject := `"who": `+jsondoc.Quote(role)+", ", roleLabel(role)
		if role == "self" {
			who, subject = "", "It"
		}
		for _, status := range p.statuses() {
			offers = append(offers, Offer{
				subject + " has " + status.Name(), "", "is " + status.Name() + ", " + loosely(status.ID()+purposesOf(status)), "Statuses",
				p.inserting(`{"check": "status", ` + who + `"status": ` + jsondoc.Quote(status.ID()) + "}"),
			})
		}
	}
	for _, role := range p.roles() {
		tags := project.Candidates(p.list.Record, schema.RefTag)
		for i := 0; i < min(len(tags), mostTags) && role != "self"; i++ {
			offers = append(offers, Offer{
				roleLabel(role) + " is tagged " + tags[i], "", tags[i] + ", is a " + tags[i], "Tags",
				p.inserting(`{"check": "is", "who": ` + jsondoc.Quote(role) + `, "only": {"tags": ` + jsondoc.Quote(tags[i]) + "}}"),
			})
		}
	}
	return offers
}

func (p place) statuses() []*content.Record {
	return usage.ByName(slices.DeleteFunc(p.list.Project.Records(content.Statuses), (*content.Record).Trait))
}
