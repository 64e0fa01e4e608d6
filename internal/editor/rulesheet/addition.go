package rulesheet

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/steps"
)

// An Addition is a rule or a step that is about to be added, with the numbers that were typed in the search for it.
type Addition struct {
	Offer   steps.Offer
	To      Place
	Figures []Figure
}

// Write adds it, and returns the figures that it has no chip for.
func (a Addition) Write(e *edit.Edit) (added jsondoc.Pointer, unused []Figure, err error) {
	file := a.To.List.Record.File()
	added, err = a.Offer.Add(e, file, a.To.Index)
	for _, figure := range slices.Backward(a.Figures) { // of two for one chip, the first stays
		if err != nil {
			break
		}
		if at, value, fits := figure.In(e.Project(), file, added); fits {
			err = e.Set(file, at, value)
		} else {
			unused = append(unused, figure)
		}
	}
	return added, unused, err
}

// Reading returns the line that it would be, and says which figures it would leave out.
func (a Addition) Reading(recent []string) (text string) {
	_, err := edit.Run(a.To.List.Project, func(e *edit.Edit) error {
		e.Recent = recent
		added, unused, err := a.Write(e)
		if err != nil {
			return err
		}
		s := New()
		s.Show(e.Project(), e.Project().Record(a.To.List.Record.File()))
		if i := s.Find(added); i >= 0 {
			l := s.Lines[i]
			if l.Kind == Heading {
				l = s.Lines[i+1]

			}
			text = prose.Capitalize(l.Text())
		}
		for _, figure := range unused {
			text = "It has no place for " + figure.String() + ". " + text
		}
		return nil
	})
	if err != nil {
		return prose.Sentence(err)
	}
	return text
}
