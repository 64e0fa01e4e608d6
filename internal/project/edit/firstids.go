package edit

import (
	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// keepFirstIDs follows the rename of a record to id. If it is a stage or a card, it writes
// in project.json what keeps the content.Project.FirstIDs as they were before.
func (e *Edit) keepFirstIDs(before *content.Project, renamed *content.Record, id string) error {
	kind := renamed.Kind()
	if kind != content.Stages && kind != content.Cards || renamed.Trait() || before.Lookup(kind, renamed.ID()) != renamed {
		return nil
	}
	entry := func(id string) jsondoc.Pointer {
		return jsondoc.Pointer{"firstIds", string(kind) + "/" + norm.NFC.String(id)}
	}
	want := before.FirstIDs(kind)
	want[id] = want[renamed.ID()]
	delete(want, renamed.ID())
	if old := entry(renamed.ID()); before.Settings().Written().Get(old...).Exists() {
		if before.Settings().Written().Get(old.Parent()...).Len() == 1 {
			old = old.Parent()
		}
		if err := e.Reset(content.ProjectFile, old); err != nil {
			return err
		}
	}
	// One entry can move another record's "+", so look again after each.
	now := e.Project().FirstIDs(kind)
	for _, r := range append([]*content.Record{e.Project().Lookup(kind, id)}, e.Project().Records(kind)...) {
		if first, had := want[r.ID()]; !had || now[r.ID()] == first {
			continue
		}
		if err := e.Set(content.ProjectFile, entry(r.ID()), jsondoc.Quote(want[r.ID()])); err != nil {
			return err
		}
		now = e.Project().FirstIDs(kind)
	}
	return nil
}

// LacksIdentity reports whether a project has no id, and a project.json that can be given one.
func LacksIdentity(project *content.Project) bool {
	id := project.Settings().Value().Get("gameId").String()
	return (id == "" || id == `""`) && project.Settings().Written().IsObject() && !project.Newer()
}

// keepFormerName goes before a change of the name of a project with no id, since players' progress has gone by that name.
func (e *Edit) keepFormerName(name string) error {
	project := e.Project()
	if was := project.Settings().Value().Get("name"); LacksIdentity(project) && project.FormerName() == "" && was.Text() != "" && was.String() != name {
		return e.Set(content.ProjectFile, jsondoc.Pointer{"formerName"}, was.String())
	}
	return nil
}
