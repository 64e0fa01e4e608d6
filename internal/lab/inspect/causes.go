package inspect

import (
	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Causes returns a line for a cause, which may be nil, and for each that lies behind it, back to where it all began.
func Causes(project *content.Project, c *sim.Cause) (lines []Line) {
	for ; c != nil; c = c.Parent {
		line := causeLine(project, c, 1, c.Amount)
		line.Text, line.Tone, line.Tail = "because "+line.Text, Quiet, ""
		if lines = append(lines, line); c.Skips {
			lines = append(lines, Line{Text: "… and so on, back to:", Tone: Quiet})
		}
	}
	return lines
}

func timesOver(times int) string {
	if times == 1 {
		return ""
	}
	return " " + prose.Count(times, "time")
}

// causeLine words something that has happened some times, with a sum of amounts. It leads to what did it.
func causeLine(project *content.Project, c *sim.Cause, times int, amount float64) Line {
	line, number := Line{Time: Clock(c.Tick), Picture: c.Of.Ref(), Link: sourceLink(project, c)}, prose.ShortNumber(amount)
	switch c.Kind {
	case sim.ComponentActed:
		line.Text, line.Picture = c.By.Name+" used its "+componentTitle(project, c.Component), c.By.Ref()
	case sim.HitLanded:
		line.Text, line.Picture = c.By.Name+" hit "+c.Of.Name+" for "+number, c.By.Ref()
		if p := c.Parent; p != nil && p.Kind == sim.StatusPut {
			line.Text, line.Picture = p.Status.Name+" hurt "+c.Of.Name, p.Status.Record.Ref()
		}
	case sim.RuleRan:
		line.Text, line.Picture = RuleName(project, c.Rule)+" ran"+timesOver(times), c.Rule.Owner.Ref()
		if c.Rule.Owner != c.Rule.Holder {
			line.Text += " on " + c.Of.Name
		}
	case sim.StatusPut:
		line.Text, line.Picture = c.By.Name+" put "+c.Status.Name+" on "+c.Of.Name+timesOver(times), c.Status.Record.Ref()
	case sim.HealthGiven:
		line.Text = c.Of.Name + " was healed" + timesOver(times) + " by " + number
		if times > 1 {
			line.Text += " in all"
		}
	case sim.MaxHealthChanged:
		line.Text = "the max health of " + c.Of.Name + " changed"
	}
	return line
}

// sourceLink leads to the component, the rule or the status that a cause is, or else that lies nearest behind it.
func sourceLink(project *content.Project, c *sim.Cause) Link {
	switch {
	case c.Kind == sim.ComponentActed && c.By.Components().Get(c.Component, "damage").Exists():
		return fieldLink(project, c.By, c.Component, "damage")
	case c.Kind == sim.ComponentActed:
		return fieldLink(project, c.By, c.Component)
	case c.Kind == sim.RuleRan:
		return ruleLink(project, c.Rule)
	case c.Kind == sim.StatusPut:
		return Link{Record: c.Status.Record.Ref()}
	case c.Parent != nil:
		return sourceLink(project, c.Parent)
	default:
		return fieldLink(project, c.Of, "health", "max")
	}
}

// sourceName names the rule or the status that a cause, which may be nil, is. It is "" for any other.
func sourceName(project *content.Project, c *sim.Cause) string {
	switch {
	case c == nil:
		return ""
	case c.Kind == sim.RuleRan:
		return RuleName(project, c.Rule)
	case c.Kind == sim.StatusPut:
		return c.Status.Name
	default:
		return ""
	}
}

// A sort is what repeats of a detail have in common.
type sort struct {
	kind                sim.CauseKind
	of, by, owner, what string
}

func sortOf(c *sim.Cause) sort {
	s := sort{kind: c.Kind, of: c.Of.ID}
	if c.Kind == sim.HealthGiven && c.Parent != nil {
		c = c.Parent
	}
	switch {
	case c.Rule != nil:
		s.owner, s.what, s.by = c.Rule.Owner.File(), c.Rule.Key, c.Rule.Origin.File
	case c.Status != nil:
		s.what, s.by = c.Status.ID, c.By.ID
	}
	return s
}

// repeatTicks is for how long after something its repeats are told with it.
const repeatTicks = 10 * sim.TicksPerSecond
