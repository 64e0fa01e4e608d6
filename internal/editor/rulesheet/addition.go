package rulesheet

import (
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/steps"
)

// An Addition is a rule or a step that is about to be added, with the search that found it.
type Addition struct {
	Offer  steps.Offer
	To     Place
	Search Search
	// Recent is as an edit's.
	Recent []string
}

// Write adds it, and returns what the search had that it has no place for.
func (a Addition) Write(e *edit.Edit) (added jsondoc.Pointer, unused []string, err error) {
	file, before := a.To.List.Record.File(), e.Project()
	e.Recent = a.Recent
	if added, err = a.Offer.Add(e, file, a.To.Index); err != nil {
		return nil, nil, err
	}
	if named := a.Search.Entity; named != nil {
		if c := form.Root(e.Project(), e.Project().Record(file)).At(added).Child("entity"); c.Field != nil {
			err = e.Set(file, c.Pointer, jsondoc.Quote(named.ID()))
		} else {
			unused = append(unused, named.Name())
		}
	}
	for _, figure := range slices.Backward(a.Search.Figures) { // of two for one chip, the first stays
		at, value, fits := figure.In(e.Project(), file, added)
		switch {
		case err != nil:
		case fits:
			err = e.Set(file, at, value)
		case figure.unit == "%":
			fits, err = steps.SetStrength(e, before, file, added, figure.value())
		}
		if !fits {
			unused = append(unused, figure.String())
		}
	}
	return added, unused, err
}

// Reading returns the line that it would be. misfits counts the parts of the search that it leaves out.
func (a Addition) Reading() (text string, misfits int) {
	var added jsondoc.Pointer
	var unused []string
	project, err := edit.Preview(a.To.List.Project, func(e *edit.Edit) (err error) {
		added, unused, err = a.Write(e)
		return err
	})
	if err != nil {
		return prose.Sentence(err), math.MaxInt32
	}
	s := New()
	s.Show(project, project.Record(a.To.List.Record.File()))
	if i := s.Find(added); i >= 0 {
		if s.Lines[i].Kind == Heading {
			i++
		}
		text = prose.Capitalize(s.Lines[i].Text())
	}
	for _, r := range project.Records(content.Statuses) {
		if a.To.List.Project.Record(r.File()) == nil {
			text += ". That makes a new status."
		}
	}
	if len(unused) > 0 {
		text = "It has no place for " + strings.Join(unused, " or ") + ". " + text
	}
	return text, len(unused)
}
