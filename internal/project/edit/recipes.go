package edit

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// Cookbook is the template whose stages are recipes.
const Cookbook = "cookbook"

// A Recipe is a mechanic that can be copied into another project.
type Recipe struct {
	Book *content.Project
	// Stage names, describes and shows the mechanic. Featured are the records that make it.
	Stage    *content.Record
	Featured []*content.Record
}

// Recipes lists a project's stages that name records to copy in custom.copies, in the menu's order.
func Recipes(book *content.Project) []Recipe {
	var recipes []Recipe
	for _, stage := range book.Records(content.Stages) {
		recipe := Recipe{Book: book, Stage: stage}
		for _, ref := range stage.Written().Get("custom", "copies").Items() {
			if r := book.Record(ref.Text()); r != nil {
				recipe.Featured = append(recipe.Featured, r)
			}
		}
		if len(recipe.Featured) > 0 {
			recipes = append(recipes, recipe)
		}
	}
	order := func(r Recipe) int { return int(form.Root(book, r.Stage).Child("order").Number()) }
	slices.SortStableFunc(recipes, func(a, b Recipe) int { return order(a) - order(b) })
	return recipes
}

// CopyRecipe brings in a recipe's records with all that they need, except for
// what the project has already. The command's file is that of the first.
func CopyRecipe(project *content.Project, recipe Recipe) Command {
	c := newCopier(recipe.Book, project, recipe.Featured...)
	return Command{Label: "Copy " + recipe.Stage.Name(), File: c.file(usage.Of(recipe.Featured[0])), Do: c.copy}
}
