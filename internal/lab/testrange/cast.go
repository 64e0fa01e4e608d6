package testrange

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A castPool is the record under test, and the enemies and towers that it can be tried with.
// A cast is one Choice among them, with nothing left open.
type castPool struct {
	// project has the range's extras, and subject is the record, or for a trait a bare heir.
	project *content.Project
	subject *content.Record
	role    Role
	// extras holds the ids of Dummy and PlainTower.
	extras map[string]string
	// words holds what the record speaks of: tags, ids, components.
	words map[string]bool
	// enemies and towers are those of the project that are worth a try, the likeliest first.
	enemies, towers []string
	// plain is the one of towers that is no special case.
	plain string
}

func newCastPool(project *content.Project, r *content.Record) (*castPool, error) {
	c := &castPool{role: RoleOf(r), words: map[string]bool{}}
	c.collectWords(r.Value(), r.Kind().IsEntity())
	for _, used := range project.Uses(r) {
		if used.Kind() == content.Statuses {
			c.collectWords(used.Value(), false)
		}
	}
	c.enemies = c.rankEnemies(project)
	c.towers = c.rankTowers(project, r)

	files := newFiles(project)
	c.extras = map[string]string{
		Dummy: files.add(content.Enemies, "dummy", object{"name": "Dummy", "components": object{
			"health": object{"max": 100}, "walker": object{"speed": 1.5}, "bounty": object{"gold": 10, "xp": 1},
		}}),
		PlainTower: files.add(content.Towers, "tower", object{"name": "Plain tower", "components": object{
			"weapon": object{"range": 3, "cooldown": 1, "damage": 10},
		}}),
	}
	id := r.ID()
	if r.Trait() {
		id = files.add(r.Kind(), "heir", object{"name": r.Name(), "extends": r.ID()})
	}
	c.project = files.apply()
	c.subject = c.project.Lookup(r.Kind(), id)
	if len(c.project.Blockers(c.subject)) > 0 {
		return nil, ErrIncomplete
	}
	return c, nil
}

// collectWords gathers the words of a record. An entity's own tags and components are left out, since they don't say what it acts on.
func (c *castPool) collectWords(v content.Value, own bool) {
	if text := v.Text(); text != "" {
		c.words[text] = true
	}
	for _, item := range v.Items() {
		c.collectWords(item, false)
	}
	for key, member := range v.Members() {
		if key == "except" || key == "look" || key == "icon" || own && (key == "tags" || key == "extends") {
			continue
		}
		if !own {
			for word := range strings.SplitSeq(key, ".") {
				c.words[word] = true
			}
		}
		c.collectWords(member, own && key == "components")
	}
}

// mentions counts how much of an entity the record speaks of.
func (c *castPool) mentions(project *content.Project, r *content.Record) int {
	count, components := 0, r.Value().Get("components")
	add := func(word string, weight int) {
		if c.words[word] {
			count += weight
		}
	}
	add(r.ID(), 4)
	for tag := range components.Get("tags").Members() {
		add(tag, 3)
	}
	for _, used := range project.Uses(r) {
		add(used.ID(), 2)
		for tag := range used.Value().Get("components", "tags").Members() {
			add(tag, 2)
		}
	}
	for key := range components.Members() {
		if !usual[key] && key != "rules" && key != "counters" {
			add(key, 1)
		}
	}
	for key := range components.Get("weapon", "delivery").Members() {
		if key != "type" {
			add(key, 1)
		}
	}
	for _, key := range []string{"splash", "critChance"} {
		if components.Get("weapon", key).Exists() {
			add(key, 1)
		}
	}
	return count
}

// usual holds the components that make an entity no special case.
var usual = map[string]bool{
	"look": true, "tags": true, "sounds": true, "light": true, "particles": true,
	"health": true, "walker": true, "bounty": true, "leak": true, "buildable": true, "weapon": true,
}

// unusualness counts what would make an entity a poor yardstick.
func unusualness(r *content.Record) int {
	count, components := 0, r.Value().Get("components")
	for key := range components.Members() {
		if !usual[key] && key != "contact" && key != "body" {
			count++
		}
	}
	for _, key := range []string{"splash", "applies", "critChance", "only", "shots", "spends"} {
		if components.Get("weapon", key).Exists() {
			count++
		}
	}
	if kind := components.Get("weapon", "delivery", "type").Text(); kind != "" && kind != "projectile" {
		count++
	}
	return count
}

// Candidates lists the error-free records of some kinds that can take part.
func Candidates(project *content.Project, kinds ...content.Kind) []*content.Record {
	return slices.DeleteFunc(project.Records(kinds...), func(r *content.Record) bool { return r.Trait() || len(project.Blockers(r)) > 0 })
}

// mostMentioned is how many of those that a record speaks of are tried.
const mostMentioned = 3

// rank returns the plainest of some records by a further order, and those with the highest scores above 0.
func rank(records []*content.Record, order, score func(*content.Record) int) (plainest, mentioned []string) {
	type entry struct {
		id                        string
		unusualness, order, score int
	}
	entries := xslices.Map(records, func(r *content.Record) entry { return entry{r.ID(), unusualness(r), order(r), score(r)} })
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(a.unusualness-b.unusualness, cmp.Compare(a.order, b.order)) })
	if len(entries) > 0 {
		plainest = []string{entries[0].id}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return b.score - a.score })
	for _, e := range entries[:min(len(entries), mostMentioned)] {
		if e.score > 0 {
			mentioned = append(mentioned, e.id)
		}
	}
	return plainest, mentioned
}

// rankEnemies begins with the same enemy for every record, so that their figures can be set side by side.
func (c *castPool) rankEnemies(project *content.Project) []string {
	sent := map[*content.Record]int{}
	for _, stage := range project.Records(content.Stages) {
		for _, used := range project.Uses(stage) {
			sent[used]++
		}
	}
	fit := slices.DeleteFunc(Candidates(project, content.Enemies), func(r *content.Record) bool {
		return !form.HasComponent(r, "health") || !form.HasComponent(r, "walker")
	})
	plainest, mentioned := rank(fit, func(r *content.Record) int { return -sent[r] }, func(r *content.Record) int { return c.mentions(project, r) })
	return unique(plainest, mentioned, []string{Dummy})
}

// rankTowers begins with those that apply a status or bring an object, if the record is one.
func (c *castPool) rankTowers(project *content.Project, subject *content.Record) []string {
	all := slices.DeleteFunc(Candidates(project, content.Towers, content.Objects), func(r *content.Record) bool { return r == subject })
	cost := func(r *content.Record) int {
		gold, buildable := r.Value().Get("components", "buildable", "cost").Number()
		if !buildable {
			return 1 << 30
		}
		return int(min(gold, 1<<30))
	}
	score := func(r *content.Record) int {
		switch uses := slices.Contains(project.Uses(r), subject); {
		case uses && strings.Contains(r.Value().Get("components").String(), `"applies":`):
			return 200
		case uses:
			return 100
		case c.role == Attacker && !form.HasComponent(r, "weapon"):
			return 0
		}
		return c.mentions(project, r)
	}
	_, mentioned := rank(all, cost, score)
	armed := slices.DeleteFunc(all, func(r *content.Record) bool {
		return !form.HasComponent(r, "weapon") || form.HasComponent(r, "trap") ||
			r.Kind() == content.Objects && r.Value().Get("components", "steering", "type").Text() != "player"
	})
	plainest, _ := rank(armed, cost, func(*content.Record) int { return 0 })
	c.plain = append(plainest, PlainTower)[0]
	// Only a tower that scores far higher than the plain one comes before it.
	var meant []string
	if c.role != Attacker {
		usually := 0
		if r := project.Lookup(content.Towers, c.plain); r != nil {
			usually = score(r)
		}
		meant = slices.DeleteFunc(slices.Clone(mentioned), func(id string) bool { return score(project.Lookup(content.Towers, id)) < usually+3 })
	}
	return unique(meant, plainest, mentioned, []string{PlainTower})
}

func unique(lists ...[]string) []string {
	var all []string
	for _, id := range slices.Concat(lists...) {
		if !slices.Contains(all, id) {
			all = append(all, id)
		}
	}
	return all
}

// Or fills in from another choice what this one leaves to the range.
func (c Choice) Or(other Choice) Choice {
	return Choice{cmp.Or(c.Enemy, other.Enemy), cmp.Or(c.Tower, other.Tower), cmp.Or(c.Count, other.Count), c.Level}
}

// entity returns the record that a choice names, or nil.
func (c *castPool) entity(id string) *content.Record {
	if r := c.project.Lookup(content.Towers, cmp.Or(c.extras[id], id)); r != nil && !r.Trait() {
		return r
	}
	return nil
}

// casts lists the ways to fill a choice in, in the order to try them.
func (c *castPool) casts(choice Choice) []Choice {
	enemies, towers, counts := c.enemies, c.towers, []int{1, Crowd}
	if r := c.entity(choice.Enemy); c.role == Attacker {
		enemies = []string{c.subject.ID()}
	} else if r != nil && r.Kind() == content.Enemies {
		enemies = []string{choice.Enemy}
	}
	if choice.Count != 0 {
		counts = []int{choice.Count}
	}
	if !c.subject.AtLevel(choice.Level).Exists() || c.role != Defender {
		choice.Level = ""
	}
	rounds := [][]string{towers}
	if r := c.entity(choice.Tower); r != nil && r.Kind() != content.Enemies || choice.Tower == Nobody {
		rounds = [][]string{{choice.Tower}}
	} else if c.role == Defender {
		rounds = [][]string{{Nobody}, towers}
		if c.needsAlly() {
			slices.Reverse(rounds)
		}
	}
	var casts []Choice
	for _, towers := range rounds {
		for i, enemy := range enemies {
			for _, count := range counts {
				for j, tower := range towers {
					if i == 0 || count == counts[0] && (j == 0 || tower == c.plain) { // not every pair: each is a few games
						casts = append(casts, Choice{enemy, tower, count, choice.Level})
					}
				}
			}
		}
	}
	return casts
}

// needsAlly reports whether a defender is there for others' sake, or is what another fires.
func (c *castPool) needsAlly() bool {
	row := sim.RowOf(c.project, c.subject)
	return isProjectile(row) || slices.ContainsFunc(row.Auras, func(a sim.Aura) bool { return !a.Hostile })
}

func isProjectile(row *sim.Row) bool {
	return row.Steering != nil && slices.Contains([]sim.SteeringKind{sim.Ahead, sim.Orbit, sim.Boomerang}, row.Steering.Kind)
}
