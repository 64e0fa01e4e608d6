package stagepane

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
)

// A bearerView lets the range show a designer's component, on an entity that has it.
type bearerView struct {
	chooser
	// component is nil unless one is selected. chosen is who has it on the range, as measure.Bearer names that.
	component *content.Record
	chosen    string
	// choices holds what the designer has picked, by the component's file.
	choices map[string]string
	// project is the one that the range's was made from.
	project *content.Project
}

// follow makes a selection, which may be nil, the one that the range is about.
func (v *rangeView) follow(project *content.Project, selected *content.Record) {
	b := &v.bearer
	if selected != nil && selected.Kind() == content.Components {
		// A stand-in comes in a project of its own, and a new one would be measured anew.
		if b.project != project || b.component != selected {
			b.project, b.component = project, selected
			bearers := measure.Bearers(project, selected)
			lastSeen := xslices.Find(v.pane.doc.Recent(), func(id string) bool { return slices.Contains(bearers, project.Lookup(content.Towers, id)) })
			v.project, v.record, b.chosen = measure.Bearer(project, selected, cmp.Or(b.choices[selected.File()], lastSeen))
		}
		return
	}
	v.project, v.record, b.component = project, nil, nil
	if measure.RoleOf(selected) != measure.NoRole {
		v.record = selected
	}
}

// syncBearer shows who has the component, and returns words to lead the verdict with.
func (v *rangeView) syncBearer() string {
	b := &v.bearer
	kit.SetShown(b.box, b.component != nil)
	if b.component == nil {
		return ""
	}
	v.put(b.chooser, b.chosen, "")
	return "On " + cmp.Or(map[string]string{measure.Dummy: "a dummy", measure.PlainTower: "a plain tower"}[b.chosen], v.record.Name()) + ": "
}

func (v *rangeView) pickBearer() {
	p, b := v.pane, &v.bearer
	picker := kit.Picker{Current: b.chosen, Brief: true, OnPick: func(id string) {
		if b.component != nil {
			b.choices[b.component.File()], b.project = id, nil
			p.show()
		}
	}}
	picker.Options = slices.Concat(xslices.Map(measure.Bearers(p.project, b.component), p.doc.Thumbs.Option), []kit.Option{v.extra(measure.Dummy), v.extra(measure.PlainTower)})
	picker.Open(b.Button)
}
