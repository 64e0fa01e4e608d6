package ruletrace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Row is what one rule of one record has done in a game. preview.RuleCount describes its fields.
type Row struct {
	Record, Rule, Component string
	Heard, Ran              int
	StoppedBy               string
	NoEffect                []string
}

// All lists the rules of every record that a game can come to use, by record and key.
func All(w *sim.World) []Row {
	type key struct{ record, rule, component string }
	rows, counts := map[key]Row{}, map[key][]*sim.RuleCount{}
	for _, r := range recordsOf(w.Program) {
		eachRule(w.Program.Project, r, func(name string, component *content.Record, rule content.Value) {
			k, row := key{r.Ref(), name, refOf(component)}, Row{}
			if _, listed := rows[k]; !listed && rule.Get("off").Bool() {
				row.StoppedBy = "it is switched off"
			}
			rows[k] = row
		})
	}
	for _, c := range w.RuleCounts() {
		k := key{c.Owner.Ref(), c.Key, refOf(c.Component)}
		counts[k] = append(counts[k], c)
	}
	for k, versions := range counts {
		s := sum(w.Program, slices.MaxFunc(versions, func(a, b *sim.RuleCount) int { return a.Heard - b.Heard }).Written, versions, false)
		rows[k] = Row{Heard: s.Heard, Ran: s.Ran, StoppedBy: strings.Join(s.stops, ". "), NoEffect: s.waste}
	}
	var all []Row
	for _, k := range slices.SortedFunc(maps.Keys(rows), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.record, b.record), cmp.Compare(a.rule, b.rule), cmp.Compare(a.component, b.component))
	}) {
		row := rows[k]
		row.Record, row.Rule, row.Component = k.record, k.rule, k.component
		all = append(all, row)
	}
	return all
}

func refOf(r *content.Record) string {
	if r == nil {
		return ""
	}
	return r.Ref()
}

func recordsOf(p *sim.Program) []*content.Record {
	records := []*content.Record{p.Project.Lookup(content.Stages, p.ID)}
	for _, t := range p.Types {
		records = append(records, t.Record())
	}
	for _, status := range p.Statuses {
		records = append(records, status.Record)
	}
	for i := range p.Cards {
		records = append(records, p.Cards[i].Record)
	}
	return slices.DeleteFunc(records, func(r *content.Record) bool { return r == nil || slices.Contains(p.LeftOut, r) })
}

// eachRule visits the whole rules that a record has or gives, wherever in it they are.
func eachRule(project *content.Project, r *content.Record, visit func(key string, component *content.Record, rule content.Value)) {
	var walk func(v content.Value)
	walk = func(v content.Value) {
		for key, member := range v.Members() {
			switch key {
			case "rules":
				for key, rule := range member.Members() {
					if name, giver := content.Giver(key); rule.Get("when", "event").Exists() {
						component, _ := sim.GivingComponent(project, giver)
						visit(name, component, rule)
					}
				}
			case "components":
				walk(project.Expanded(member))
			case "custom":
			default:
				walk(member)
			}
		}
		for _, item := range v.Items() {
			walk(item)
		}
	}
	walk(r.Value())
}
