package edit

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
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

// StageSizes returns the size that a new stage is offered, and the largest.
func StageSizes(project *content.Project) (usual, most image.Point) {
	size := project.Schemas().Field(schema.Stage).Child("size", "")
	first, _ := jsondoc.ParseValue(form.Starter{Project: project, Record: project.Settings()}.Value(size)) // it is written from the schema
	return image.Pt(int(first.Children[0].Num), int(first.Children[1].Num)), image.Pt(int(size.Fields[0].Max), int(size.Fields[1].Max))
}

// putLast has a new stage come after the others in the game's menu.
func (e *Edit) putLast(file string) error {
	last := -1.0
	for _, r := range e.Project().Records(content.Stages) {
		if order, _ := r.Value().Get("order").Number(); r.File() != file && !r.Trait() {
			last = max(last, order)
		}
	}
	if last < 0 {
		return nil
	}
	return e.Set(file, jsondoc.Pointer{"order"}, jsondoc.Decimal(min(last+1, e.Project().Schemas().Field(schema.Stage).Child("order", "").Max)))
}

// CreateStage makes a new stage in a theme.
func CreateStage(project *content.Project, name string, size image.Point, theme string) Command {
	command := Create(project, content.Stages, name)
	create := command.Do
	command.Do = func(e *Edit) error {
		if err := create(e); err != nil {
			return err
		}
		if err := e.Set(command.File, jsondoc.Pointer{"size"}, fmt.Sprintf("[%d, %d]", size.X, size.Y)); err != nil || theme == content.DefaultTheme() {
			return err
		}
		return e.Set(command.File, jsondoc.Pointer{"theme"}, jsondoc.Quote(theme))
	}
	return command
}

// CreateStageAndTheme makes a new stage in the theme that another command makes.
func CreateStageAndTheme(project *content.Project, name string, size image.Point, newTheme Command) Command {
	command := CreateStage(project, name, size, strings.TrimSuffix(path.Base(newTheme.File), ".json"))
	create := command.Do
	command.Do = func(e *Edit) error {
		if err := newTheme.Do(e); err != nil {
			return err
		}
		return create(e)
	}
	return command
}
