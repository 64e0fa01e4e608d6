package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// CheckPercent keeps 50% from becoming a damage of 0.5. Parse can't, since some numbers are shares only in some records.
func (c Column) CheckPercent(p *content.Project, r *content.Record, typed string) error {
	typed = strings.TrimSpace(typed)
	if !c.IsNumber() || !strings.HasSuffix(typed, "%") || c.Field.Unit == "%" || form.Root(p, r).At(c.Pointer).IsShare() {
		return nil
	}
	return fmt.Errorf("%s is not a share, so it can't be %s", c.Field.Label, jsondoc.Clip(typed))
}

var textOrPercent = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-+]?[\d.]+ ?%`)

// quotePercents makes JSON of a list that has 50% for a number.
func quotePercents(list string) string {
	if !strings.Contains(list, "%") {
		return list
	}
	return textOrPercent.ReplaceAllStringFunc(list, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return jsondoc.Quote(found)
	})
}

// readPercents makes numbers of the percentages in lists that have just been written. Only
// in its record can a number be told to be a share. Any other stays text, and so is an error.
func readPercents(e *edit.Edit, changes []Change) error {
	lists := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.Column.IsJSON() || !strings.Contains(c.Text, "%") })
	if len(lists) == 0 {
		return nil
	}
	for _, change := range lists {
		if err := e.ReadPercents(change.File, change.Column.Pointer); err != nil {
			return &ChangeError{change, err}
		}
	}
	return nil
}
