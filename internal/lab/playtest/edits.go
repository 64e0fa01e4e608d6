package playtest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/form"
)

// An Edit is one value that differs between two versions of a project.
type Edit struct {
	// File and Pointer are where to see it now. File is "" if it has been deleted.
	File    string
	Pointer jsondoc.Pointer
	// Record is a name, and Says is as in "Weapon › Damage: 10 → 8 per hit".
	Record, Says string
}

// editsBetween lists the edits that can affect a playtest, each where it is written.
func editsBetween(before, after *content.Project, id string) []Edit {
	deciding := map[string]bool{}
	for _, project := range []*content.Project{before, after} {
		r := project.Lookup(content.Playtests, id)
		records := append(sweep.DependenciesOf(project, r.Value().Get("stage").Text(), project.Uses(r)...).Records(), r)
		for _, r := range xslices.Reachable(records, project.Parents) {
			deciding[r.File()] = true
		}
		for _, file := range project.SchemaFiles() {
			deciding[file] = deciding[file] || project.Record(file) == nil
		}
	}
	var edits []Edit
	for file := range textsOf(before).changesTo(textsOf(after)) {
		if deciding[file] {
			edits = append(edits, editsIn(before, after, file)...)
		} else if strings.HasPrefix(file, string(content.Stages)+"/") { // a card that any stage starts with is offered on none
			cards := func(project *content.Project) *jsondoc.Node {
				return jsondoc.Parse(file, project.Text(file)).Root.Get("cards")
			}
			edits = append(edits, valueEdits(before, after, file, cards(before), cards(after))...)
		}
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Record, b.Record), cmp.Compare(a.File, b.File)) })
	return edits
}

func editsIn(before, after *content.Project, file string) []Edit {
	from, to := jsondoc.Parse(file, before.Text(file)).Root, jsondoc.Parse(file, after.Text(file)).Root
	whole := editOf(before, after, file)
	switch {
	case before.Text(file) == nil:
		whole.Says = "It is new"
	case after.Text(file) == nil:
		whole.Says = "It is deleted"
	case from == nil || to == nil:
		whole.Says = "Its text is another"
	case len(jsondoc.Compare(from, to)) == 0 && !slices.Equal(keysInOrder(from), keysInOrder(to)): // that of rules, paths and weapons counts
		whole.Says = "Its parts are in another order"
	default:
		return valueEdits(before, after, file, from, to)
	}
	return []Edit{whole}
}

func keysInOrder(n *jsondoc.Node) []string {
	keys := []string{n.Key}
	for _, child := range n.Children {
		keys = append(keys, keysInOrder(child)...)
	}
	return keys
}

func editOf(before, after *content.Project, file string) Edit {
	e := Edit{Record: file}
	if r := cmp.Or(after.Record(file), before.Record(file)); r != nil {
		e.Record = r.Name()
	}
	if after.Text(file) != nil {
		e.File = file
	}
	return e
}

func valueEdits(before, after *content.Project, file string, from, to *jsondoc.Node) (edits []Edit) {
	for _, d := range jsondoc.Compare(from, to) {
		e := editOf(before, after, file)
		e.Pointer = cmp.Or(d.To, d.From).Pointer()
		if len(e.Pointer) > 0 && sweep.IsCosmetic(e.Pointer[0]) {
			continue
		}
		if whole := cmp.Or(d.To, d.From); whole.Is(jsondoc.Object) && (d.From == nil && inherited(before, file, e.Pointer) != nil || d.To == nil && inherited(after, file, e.Pointer) != nil) {
			for _, member := range whole.Children { // it only holds overrides
				if d.From == nil {
					edits = append(edits, valueEdits(before, after, file, nil, member)...)
				} else {
					edits = append(edits, valueEdits(before, after, file, member, nil)...)
				}
			}
			continue
		}
		field, was := form.Wording(before, d.From)
		renamed, now := form.Wording(after, d.To)
		field = cmp.Or(renamed, field)
		if c := inherited(before, file, e.Pointer); d.From == nil && c != nil {
			was = jsondoc.Clip(c.Summary())
		}
		if c := inherited(after, file, e.Pointer); d.To == nil && c != nil {
			now = jsondoc.Clip(c.Summary())
		}
		switch {
		case d.From == nil && was == form.NotSet:
			e.Says = field + " is added" + prose.Parenthesize(now)
		case d.To == nil && now == form.NotSet:
			e.Says = field + " is removed" + prose.Parenthesize(was)
		case was == now:
			e.Says = field + " changes"
		default:
			if figure, unit, _ := strings.Cut(was, " "); strings.HasSuffix(now, " "+unit) && cmp.Or(d.From, d.To).Is(jsondoc.Number) { // the unit is said once
				was = figure
			}
			e.Says = field + ": " + was + " → " + now
		}
		edits = append(edits, e)
	}
	return edits
}

// inherited returns the value that a record has where its own file says nothing, or nil.
func inherited(project *content.Project, file string, pointer jsondoc.Pointer) *form.Cell {
	r := project.Record(file)
	if r == nil || r.Written().Get(pointer...).Exists() {
		return nil
	}
	if c := form.Root(project, r).At(pointer); c.Field != nil && c.Value.Exists() {
		return &c
	}
	return nil
}
