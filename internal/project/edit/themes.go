package edit

import (
	"cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// CopyTheme makes a theme that starts as a copy of another, which may be a built-in one.
func CopyTheme(project *content.Project, from *content.Record, name string) Command {
	file := newFile(project, content.Themes, string(content.Themes), name)
	return Command{Label: "New theme " + name, File: file, Do: func(e *Edit) error { return e.copyTheme(file, from, name) }}
}

// copyTheme writes out all that a theme comes to, since the copy may take the place of the very theme that it is based on.
func (e *Edit) copyTheme(file string, from *content.Record, name string) error {
	whole, err := jsondoc.ParseValue(cmp.Or(from.Value().String(), "{}"))
	if err != nil {
		return err
	}
	var members []*jsondoc.Node
	for _, member := range whole.Members() {
		if member.Key != "name" && member.Key != "notes" && member.Key != "trait" {
			members = append(members, member)
		}
	}
	return e.create(file, name, jsondoc.Compact(&jsondoc.Node{Kind: jsondoc.Object, Children: members}))
}

// LastTheme returns the theme that was last used, given the ids of the stages and other records that
// have been looked at, the latest first. If they tell nothing, it is that of the project's last stage.
func LastTheme(project *content.Project, recent []string) *content.Record {
	for _, id := range recent {
		if stage := project.Lookup(content.Stages, id); stage != nil {
			return project.StageTheme(stage)
		}
		if theme := project.Lookup(content.Themes, id); theme != nil && !theme.Trait() {
			return theme
		}
	}
	if stages := project.Records(content.Stages); len(stages) > 0 {
		return project.StageTheme(stages[len(stages)-1])
	}
	return project.Theme(content.DefaultTheme())
}
