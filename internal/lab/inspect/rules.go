package inspect

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
)

// ruleHome returns the record in which a designer would look for a rule, or nil if the project has it no more.
func ruleHome(project *content.Project, rule *sim.RuleSource) *content.Record {
	for _, file := range []string{rule.Owner.File(), rule.Place.File} {
		if r := project.Record(file); r != nil && len(rule.Place.Pointer) > 0 && r.Value().Get(rule.Place.Pointer...).Exists() {
			return r
		}
	}
	return nil
}

func ruleLink(project *content.Project, rule *sim.RuleSource) Link {
	if r := ruleHome(project, rule); r != nil {
		return Link{r.Ref(), rule.Place.Pointer.String()}
	}
	return Link{Record: rule.Owner.Ref()}
}

// ruleTitle is a rule's title in the forms.
func ruleTitle(project *content.Project, rule *sim.RuleSource) string {
	r, at := ruleHome(project, rule), rule.Place.Pointer
	if r == nil {
		return prose.Capitalize(rule.Key)
	}
	cell := form.Root(project, r)
	for _, step := range at[:len(at)-1] {
		cell = cell.Child(step)
	}
	return cell.Titled(at[len(at)-1]).Title
}

// RuleName names a rule with its record, as in "Mend of Shaman".
func RuleName(project *content.Project, rule *sim.RuleSource) string {
	return ruleTitle(project, rule) + " of " + rule.Owner.Name()
}
