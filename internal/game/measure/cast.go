package measure

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A castPool is the record under test, and the enemies and towers that it can be tried with.
// A cast is one Choice among them, with nothing left open. What the pool reads of records only
// puts the casts in order: whether one shows anything is found by playing it.
type castPool struct {
	*roster
	within *circumstances
	// project is the roster's, and subject the record. For a trait, they have a bare heir.
	project *content.Project
	subject *content.Record
	role    Role
	// words holds what the record speaks of: tags, ids, components.
	words map[string]bool
}

func newCastPool(m *Meter, r *content.Record) (*castPool, error) {
	c := &castPool{roster: m.roster(), within: m.within, project: m.roster().project, role: RoleOf(r), words: map[string]bool{}}
	c.collectWords(r.Value(), r.Kind().IsEntity())
	for _, used := range c.project.Brings(r) {
		if used.Kind() == content.Statuses {
			c.collectWords(used.Value(), false)
		} else if used.Kind() == content.Components {
			c.collectWords(used.Value().Get(content.GivesKey), false)
		}
	}
	id := r.ID()
	if r.Trait() {
		var file string
		id, file = freeFile(c.project, r.Kind(), "heir")
		c.project = c.project.With(map[string][]byte{file: []byte(`{"name": ` + jsondoc.Quote(r.Name()) + `, "extends": ` + jsondoc.Quote(r.ID()) + `}`)})
	}
	c.subject = c.project.Lookup(r.Kind(), id)
	if len(c.project.Blockers(c.subject)) > 0 {
		return nil, ErrIncomplete
	}
	return c, nil
}

// collectWords gathers the words of a record. An entity's own tags and components are left out, since they don't say what it acts on.
func (c *castPool) collectWords(v content.Value, own bool) {
	if tree, err := formula.Parse(v.Text()); err == nil {
		tree.Walk(func(n *formula.Node) {
			for _, word := range append(n.Words(), n.Text) {
				c.words[word] = word != ""
			}
		})
	} else if text := v.Text(); text != "" {
		c.words[text] = true
	}
	for _, item := range v.Items() {
		c.collectWords(item, false)
	}
	for key, member := range v.Members() {
		if key == "except" || key == "look" || key == "shot" || key == "impact" || key == "icon" || own && (key == "tags" || key == "extends") {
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
func (c *castPool) mentions(r *content.Record) int {
	count, components := 0, c.project.ComponentsOf(r)
	add := func(word string, weight int) {
		if c.words[word] {
			count += weight
		}
	}
	add(r.ID(), 4)
	for tag := range components.Get("tags").Members() {
		add(tag, 3)
	}
	for _, used := range c.project.Uses(r) {
		add(used.ID(), 2)
		for tag := range c.project.ComponentsOf(used).Get("tags").Members() {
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

// mostMentioned is how many of those that a record speaks of are tried.
const mostMentioned = 3

// mentioned returns the ids of the records with the highest scores, of at least some score.
func mentioned(records []*content.Record, score func(*content.Record) int, least int) []string {
	type entry struct {
		id    string
		score int
	}
	entries := slices.DeleteFunc(xslices.Map(records, func(r *content.Record) entry { return entry{r.ID(), score(r)} }), func(e entry) bool { return e.score < least })
	slices.SortStableFunc(entries, func(a, b entry) int { return b.score - a.score })
	return xslices.Map(entries[:min(len(entries), mostMentioned)], func(e entry) string { return e.id })
}

// plainEnemy is one that fights back, for a defender that waits to be hurt.
func (c *castPool) plainEnemy() string {
	if len(c.enemies) == 0 {
		return Dummy
	}
	if c.role == Defender && (c.words["hurt"] || c.words["beforeHurt"]) && c.project.HasComponent(c.subject, "health") {
		if r := xslices.Find(c.enemies, func(r *content.Record) bool {
			return c.project.HasComponent(r, "weapon") || c.project.HasComponent(r, "contact")
		}); r != nil {
			return r.ID()
		}
	}
	return c.enemies[0].ID()
}

func (c *castPool) plainTower() string {
	if r := xslices.Find(c.towers, func(r *content.Record) bool {
		return r.Ref() != c.subject.Ref() && c.project.HasComponent(r, "weapon") && !c.project.HasComponent(r, "trap") &&
			(r.Kind() == content.Towers || c.project.ComponentsOf(r).Get("steering", "type").Text() == "player")
	}); r != nil {
		return r.ID()
	}
	return PlainTower
}

// rankTowers begins with those that apply a status or bring an object, if the record is one.
func (c *castPool) rankTowers() []string {
	score := func(r *content.Record) int {
		switch uses := slices.Contains(c.project.Brings(r), c.subject); {
		case r.Ref() == c.subject.Ref():
			return 0
		case uses && strings.Contains(c.project.ComponentsOf(r).String(), `"applies":`):
			return 200
		case uses:
			return 100
		case c.role == Attacker && !c.project.HasComponent(r, "weapon"):
			return 0
		}
		return c.mentions(r)
	}
	// Only a tower that scores far higher than the plain one comes before it.
	var meant []string
	if c.role != Attacker {
		meant = mentioned(c.towers, score, score(c.entity(c.plainTower()))+3)
	}
	return unique(meant, []string{c.plainTower()}, mentioned(c.towers, score, 1), []string{PlainTower})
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
	return Choice{cmp.Or(c.Enemy, other.Enemy), cmp.Or(c.Tower, other.Tower), cmp.Or(c.Count, other.Count), c.Level, c.Hurt}
}

// entity returns the record that a choice names, or nil.
func (c *castPool) entity(id string) *content.Record {
	if id == Twin && c.role == Defender {
		return c.subject
	}
	if r := c.project.Lookup(content.Towers, cmp.Or(c.extras[id], id)); r != nil && !r.Trait() {
		return r
	}
	return nil
}

// casts yields the ways to fill a choice in, in the order to try them. It ranks the project's records
// only once the first won't do, so that a sheet's row doesn't cost what the project does.
func (c *castPool) casts(choice Choice) iter.Seq[Choice] {
	first, others := c.plainEnemy(), sync.OnceValue(func() []string {
		return unique([]string{c.plainEnemy()}, mentioned(c.enemies, c.mentions, 1), []string{Dummy})[1:]
	})
	if r := c.entity(choice.Enemy); c.role == Attacker {
		first, others = c.subject.ID(), func() []string { return nil }
	} else if r != nil && r.Kind() == content.Enemies {
		first, others = choice.Enemy, func() []string { return nil }
	}
	counts := []int{1, Crowd}
	if choice.Count != 0 {
		counts = []int{choice.Count}
	}
	if !c.subject.AtLevel(choice.Level).Exists() || c.role != Defender {
		choice.Level = ""
	}
	return func(yield func(Choice) bool) {
		// Not every enemy meets every tower, since each pair is a few games.
		for _, round := range c.rounds(choice.Tower) {
			towers := round()
			for _, count := range counts {
				for _, tower := range towers {
					if !yield(Choice{first, tower, count, choice.Level, choice.Hurt}) {
						return
					}
				}
			}
			for _, enemy := range others() {
				for i, tower := range towers {
					if (i == 0 || tower == c.plainTower()) && !yield(Choice{enemy, tower, counts[0], choice.Level, choice.Hurt}) {
						return
					}
				}
			}
		}
	}
}

// rounds returns the lists of towers to try, one list after the other.
func (c *castPool) rounds(chosen string) []func() []string {
	only := func(id string) func() []string { return func() []string { return []string{id} } }
	switch r := c.entity(chosen); {
	case r != nil && r.Kind() != content.Enemies || chosen == Nobody:
		return []func() []string{only(chosen)}
	case c.role != Defender:
		return []func() []string{c.rankTowers}
	case c.needsAlly():
		return []func() []string{c.rankTowers, only(Nobody), only(Twin)}
	default:
		return []func() []string{only(Nobody), c.rankTowers, only(Twin)}
	}
}

// needsAlly reports whether a defender seems to be there for others' sake, or to be what another fires.
func (c *castPool) needsAlly() bool {
	row := sim.RowOf(c.project, c.subject)
	return isProjectile(row) || len(row.Weapons) == 0 && slices.ContainsFunc(row.Auras, func(a sim.Aura) bool { return !a.Hostile })
}

func isProjectile(row *sim.Row) bool {
	return row.Steering != nil && slices.Contains([]sim.SteeringKind{sim.Ahead, sim.Orbit, sim.Boomerang}, row.Steering.Kind)
}
