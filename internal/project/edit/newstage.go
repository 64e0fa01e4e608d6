package edit

import (
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// OrderKey is where a stage has its place in the game's menu.
const OrderKey = "order"

// StageSizes returns the size that a new stage is offered, and the largest.
func StageSizes(project *content.Project) (usual, most image.Point) {
	size := project.Schemas().Field(schema.Stage).Child("size", "")
	first, _ := jsondoc.ParseValue(form.Starter{Project: project, Record: project.Settings()}.Value(size)) // it is written from the schema
	return image.Pt(int(first.Children[0].Num), int(first.Children[1].Num)), image.Pt(int(size.Fields[0].Max), int(size.Fields[1].Max))
}

// NextOrder returns, as JSON, the order that puts a new stage after all the others in the game's menu. It is "" if there are none.
func NextOrder(project *content.Project) (order string) {
	last, most := 0.0, project.Schemas().Field(schema.Stage).Child(OrderKey, "").Max
	for _, r := range project.Records(content.Stages) {
		if own, _ := r.Value().Get(OrderKey).Number(); !r.Trait() {
			last = max(last, own)
			order = jsondoc.Decimal(min(last+1, most))
		}
	}
	return order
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
