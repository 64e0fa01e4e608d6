package edit

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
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

// CopyRecipe brings in a recipe's records with all that they extend or use, except
// for those that the project has already. The command's file is that of the first.
func CopyRecipe(project *content.Project, recipe Recipe) Command {
	c := recipeCopier{from: recipe.Book, into: project, tries: map[*content.Record]int{}}
	for _, r := range recipe.Featured {
		c.gather(r)
	}
	c.assignIDs()
	first := c.file(recipe.Featured[0])
	return Command{Label: "Copy " + recipe.Stage.Name(), File: first, Do: func(e *Edit) error {
		for _, r := range c.records {
			if c.existing(r) != nil {
				continue
			}
			doc, err := c.rewritten(r)
			if err != nil {
				return fmt.Errorf("%s can't be copied: %w", r.Name(), err)
			}
			e.Put(c.file(r), doc.Bytes())
		}
		return nil
	}}
}

// A recipeCopier works out the ids that records get in another project.
type recipeCopier struct {
	from, into *content.Project
	// records holds each after those that it needs, unless they need each other.
	records []*content.Record
	// tries counts the ids that each has tried: "slime", then "slime-2".
	tries map[*content.Record]int
}

func (c *recipeCopier) gather(r *content.Record) {
	if c.tries[r] > 0 {
		return
	}
	c.tries[r] = 1
	for _, needed := range slices.Concat(c.from.Parents(r), c.from.Uses(r)) {
		c.gather(needed)
	}
	c.records = append(c.records, r)
}

func (c *recipeCopier) id(r *content.Record) string {
	if c.tries[r] > 1 {
		return r.ID() + "-" + strconv.Itoa(c.tries[r])
	}
	return r.ID()
}

func (c *recipeCopier) existing(r *content.Record) *content.Record {
	return c.into.Lookup(r.Kind(), c.id(r))
}

func (c *recipeCopier) file(r *content.Record) string {
	if there := c.existing(r); there != nil {
		return there.File()
	}
	return path.Join(string(r.Kind()), c.id(r)+".json")
}

// assignIDs moves each record on to an id that is free, or that holds its copy.
// Plain differences go first: until those are settled, references can't be compared.
func (c *recipeCopier) assignIDs() {
	for {
		i := slices.IndexFunc(c.records, func(r *content.Record) bool { return !c.fits(r, false) })
		if i < 0 {
			i = slices.IndexFunc(c.records, func(r *content.Record) bool { return !c.fits(r, true) })
		}
		if i < 0 {
			return
		}
		c.tries[c.records[i]]++
	}
}

func (c *recipeCopier) fits(r *content.Record, withReferences bool) bool {
	if other := c.from.Lookup(r.Kind(), c.id(r)); other != r && c.tries[other] > 0 {
		return false
	}
	there := c.existing(r)
	if there == nil {
		return c.into.CheckID(r.Kind(), c.id(r)) == nil
	}
	doc, err := c.rewritten(r)
	if err != nil || there.Kind() != r.Kind() || !there.Written().IsObject() {
		return false
	}
	copied, present := jsondoc.Compact(doc.Root), there.Written().String()
	return jsondoc.Same(copied, present) || !withReferences && idNumber.ReplaceAllString(copied, "") == idNumber.ReplaceAllString(present, "")
}

// idNumber is all that a reference in an earlier copy can differ by.
var idNumber = regexp.MustCompile(`-\d+`)

// rewritten returns a record's text as it must be among the other copies.
func (c *recipeCopier) rewritten(r *content.Record) (*jsondoc.Doc, error) {
	doc, err := jsondoc.Parse(r.File(), c.from.Text(r.File())).Remove(jsondoc.Pointer{"custom"})
	if err == nil && c.tries[r] > 1 { // two of one name couldn't be told apart in a picker
		doc, err = set(doc, jsondoc.Pointer{"name"}, jsondoc.Quote(r.Name()+" "+strconv.Itoa(c.tries[r])))
	}
	for _, ref := range form.Root(c.from, r).References() {
		if name := c.renamed(r, ref.To, ref.Name); err == nil && name != ref.Name {
			doc, err = retarget(doc, ref, name)
		}
	}
	return doc, err
}

func (c *recipeCopier) renamed(r *content.Record, to schema.Ref, name string) string {
	if number, ok := c.from.Schemas().Number(name); ok && to == schema.RefNumber && number.Keys != "" {
		steps := strings.Split(name, ".")
		key := slices.Index(strings.Split(number.Name, "."), schema.AnyKey)
		steps[key] = c.renamed(r, number.Keys, steps[key])
		return strings.Join(steps, ".")
	}
	if target := c.from.Target(r, to, name); target != nil {
		return c.id(target) + strings.TrimPrefix(name, target.ID()) // a sprite names a cell after its sheet
	}
	return name
}
