package edit

import (
	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// keepFirstIDs is called after a record is renamed to id. For a stage or a card, it writes entries in
// project.json so that content.Project.FirstIDs, and so the players' progress, stay as they were.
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

// keepFormerName is called before a project's name changes. With no id, players' progress is stored under the old name, so that is kept.
func (e *Edit) keepFormerName(name string) error {
	project := e.Project()
	if was := project.Settings().Value().Get("name"); LacksIdentity(project) && project.FormerName() == "" && was.Text() != "" && was.String() != name {
		return e.Set(content.ProjectFile, jsondoc.Pointer{"formerName"}, was.String())
	}
	return nil
}
