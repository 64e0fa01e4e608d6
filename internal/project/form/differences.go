package form

import (
	"cmp"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// NotSet is said in place of a value that a file doesn't have.
const NotSet = "not set"

// Differences describes how a file differs between two projects, one line for each value.
func Differences(from, to *content.Project, file string) []string {
	before, after := from.Text(file), to.Text(file)
	switch {
	case before == nil && after == nil:
		return nil
	case before == nil:
		return []string{"It is added."}
	case after == nil:
		return []string{"It is deleted."}
	case string(before) == string(after):
		return nil
	case content.IsImage(file):
		return []string{"The image is another."}
	case content.IsAtlas(file):
		return []string{"The atlas is another."}
	case content.IsRecording(file):
		return []string{"The sound is another."}
	}
	a, b := jsondoc.Parse(file, before), jsondoc.Parse(file, after)
	if err := b.Err(); err != nil {
		return []string{"It can't be read: " + strings.Replace(err.Error(), file+":", "line ", 1)}
	} else if a.Root == nil {
		return []string{"It can be read again."}
	}
	if lines := DifferencesWithin(from, to, a.Root, b.Root); lines != nil {
		return lines
	}
	return []string{"Only its comments or its layout differ."}
}

// mostDifferences is how many are described. Nobody would read more.
const mostDifferences = 100

// DifferencesWithin is Differences for one value of a file, as each project has it.
func DifferencesWithin(from, to *content.Project, before, after *jsondoc.Node) []string {
	var lines []string
	for i, d := range jsondoc.Compare(before, after) {
		if i == mostDifferences {
			return append(lines, "The list goes on.")
		}
		field, was := Wording(from, d.From)
		renamed, now := Wording(to, d.To)
		field = cmp.Or(renamed, field)
		switch {
		case d.From == nil:
			lines = append(lines, field+" is added"+prose.Parenthesize(now))
		case d.To == nil:
			lines = append(lines, field+" is removed"+prose.Parenthesize(was))
		case was == now:
			lines = append(lines, field+" changes")
		default:
			if d.From.Is(jsondoc.Number) && d.To.Is(jsondoc.Number) { // the unit is said once
				was, _, _ = strings.Cut(was, " ")
			}
			lines = append(lines, field+": "+was+" becomes "+now)
		}
	}
	return lines
}

// Wording names a value that is written in one of a project's files, as in "Weapon › Range", and describes it, as in "3 tiles".
func Wording(project *content.Project, n *jsondoc.Node) (field, value string) {
	if n == nil {
		return "", NotSet
	}
	r, pointer := project.Record(n.Doc.Name), n.Pointer()
	if r == nil || len(pointer) == 0 {
		return cmp.Or(strings.Join(pointer, " › "), "All of it"), rawWording(n)
	}
	c := Root(project, r)
	var titles []string
	for i, key := range pointer {
		holder := c
		c = holder.Child(key)
		if holder.Field != nil && holder.IsCollection() && holder.Field.Item != nil {
			c = holder.Titled(key)
		}
		// "Wave 2" and "Weapon" need no "Waves" and "Components" before them.
		if i == len(pointer)-1 || !c.HoldsComponents() && !c.Value.IsList() {
			titles = append(titles, c.Title)
		}
	}
	switch {
	case n.Is(jsondoc.Null) || n.Is(jsondoc.Bool):
		value = rawWording(n)
	case c.Field != nil:
		value = jsondoc.Clip(c.Summary())
		if n.Is(jsondoc.Number) && strings.HasPrefix(value, "1 ") && strings.HasSuffix(value, "s") {
			value = "1" // and not "1 enemies"
		}
	}
	if value == "" && !n.Is(jsondoc.Object) {
		value = rawWording(n)
	}
	return strings.Join(titles, " › "), value
}

// rawWording describes a value that has no schema.
func rawWording(n *jsondoc.Node) string {
	switch {
	case n.Is(jsondoc.Null):
		return "taken away"
	case n.True():
		return "yes"
	case n.Is(jsondoc.Bool):
		return "no"
	case n.Is(jsondoc.String):
		return "“" + jsondoc.Clip(n.Text) + "”"
	default:
		return jsondoc.Clip(jsondoc.Compact(n))
	}
}
