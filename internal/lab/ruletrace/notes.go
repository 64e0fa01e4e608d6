package ruletrace

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A summary adds up the counts of a rule's versions, such as those of its heirs and its levels.
type summary struct {
	Report
	wording
	// stops says what has kept it from running, and waste which of its effects have always come to nothing.
	stops, waste []string

	// parts goes by where a step is written, which no patch changes.
	parts map[[2]string]*sim.PartCount
	// edited says that a step may have taken another's place since it was counted.
	edited bool
}

func originOf(step content.Value) [2]string {
	file, pointer := content.StepOrigin(step)
	return [2]string{file, pointer}
}

// sum puts its notes at the steps of the rule on show. It takes at least one count.
func sum(program *sim.Program, shown content.Value, counts []*sim.RuleCount, edited bool) *summary {
	s := &summary{Report: Report{LastRan: -1, Notes: map[string]Note{}}, wording: wording{program, counts[0].Holder}, parts: map[[2]string]*sim.PartCount{}, edited: edited}
	var all sim.RuleCount
	for _, c := range counts {
		s.Heard, s.Ran, s.LastRan = s.Heard+c.Heard, s.Ran+c.Ran, max(s.LastRan, c.LastRan)
		for by, times := range c.Stopped {
			all.Stopped[by] += times
		}
		if all.PassedOver += c.PassedOver; c.PassedOver > 0 {
			all.LastPassed, all.RuleSource = c.LastPassed, c.RuleSource
		}
		for _, part := range c.Parts {
			s.add(part)
		}
	}
	s.noteEvent(&all)
	s.noteConditions(shown.Get("if"), "/if", true)
	for _, limit := range []struct {
		by          sim.Stop
		path, label string
	}{{sim.ByOnce, "/once", "Only once"}, {sim.ByNth, "/nth", "Once every"}, {sim.ByCooldown, "/cooldown", "At most every"}} {
		if n := all.Stopped[limit.by]; n > 0 {
			s.Notes[limit.path] = Note{"held it back " + times(n), n == s.Heard}
			s.stops = append(s.stops, fmt.Sprintf("%q held it back %s", limit.label, times(n)))
		}
	}
	s.noteEffects(shown.Get("do"), "/do", s.Ran > 0)
	return s
}

func (s *summary) add(part sim.PartCount) {
	if !part.Written.Exists() {
		return
	}
	origin := originOf(part.Written)
	all := s.parts[origin]
	if all == nil {
		s.parts[origin] = &part
		return
	}
	if part.Failed > 0 && (all.Failed == 0 || part.FailedAt >= all.FailedAt) {
		all.Written, all.Last, all.FailedAt = part.Written, part.Last, part.FailedAt
	}
	all.Reached, all.Failed, all.Nobody = all.Reached+part.Reached, all.Failed+part.Failed, all.Nobody+part.Nobody
}

// part returns nil for a step that the game doesn't have.
func (s *summary) part(step content.Value) *sim.PartCount {
	part := s.parts[originOf(step)]
	if part != nil && s.edited && part.Written.String() != step.String() {
		return nil
	}
	return part
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return prose.Count(n, "time")
}

func outOf(n, all int) string {
	if all == 1 {
		return "once"
	}
	return fmt.Sprintf("%d of %d times", n, all)
}

func withLast(text, last string) string {
	if last == "" {
		return text
	}
	return text + "; last: " + last
}

func (s *summary) noteEvent(all *sim.RuleCount) {
	var texts []string
	late := all.Stopped[sim.ByBeingGone]
	if late > 0 {
		texts = append(texts, "came too late "+times(late)+", since it or the other party had gone")
		s.stops = append(s.stops, "it "+texts[0])
	}
	if all.PassedOver > 0 {
		text := withLast("passed over "+prose.Count(all.PassedOver, "event"), s.passed(all.Written.Get("when"), all.LastPassed))
		if texts = append(texts, text); s.Heard == 0 {
			s.stops = append(s.stops, "it "+text)
		}
	}
	if len(texts) > 0 {
		s.Notes["/when"] = Note{strings.Join(texts, "; "), late == s.Heard}
	}
}

// noteConditions returns why each that has failed last did so. With decisive, each can stop the rule by itself.
func (s *summary) noteConditions(list content.Value, path string, decisive bool) (reasons []string) {
	for i, condition := range list.Items() {
		at, part := path+"/"+strconv.Itoa(i), s.part(condition)
		ofMembers := s.noteConditions(condition.Get("of"), at+"/of", false)
		if part == nil || part.Failed == 0 {
			continue
		}
		why := s.failure(part.Written, part.Last)
		whole := cmp.Or(why, strings.Join(ofMembers, ", and "))
		if condition.Get("of").IsList() && condition.Get("not").Bool() {
			whole = "the group held"
		}
		reasons = append(reasons, whole)
		text := "failed " + outOf(part.Failed, part.Reached)
		if decisive {
			text = "stopped it " + times(part.Failed)
			s.stops = append(s.stops, withLast(fmt.Sprint("condition ", i+1, " ", text), whole))
		}
		s.Notes[at] = Note{withLast(text, why), part.Failed == part.Reached}
	}
	return reasons
}

// FoundNobody begins the note of an effect that had no target.
const FoundNobody = "found nobody "

// noteEffects is told whether what holds the list has been reached.
func (s *summary) noteEffects(list content.Value, path string, reached bool) {
	for i, effect := range list.Items() {
		at, part := path+"/"+strconv.Itoa(i), s.part(effect)
		if part == nil {
			continue
		}
		var texts []string
		if part.Nobody > 0 {
			texts = append(texts, FoundNobody+outOf(part.Nobody, part.Reached))
		}
		if part.Failed > 0 {
			text := "changed nothing "
			if effect.Get("effect").Text() == "wait" {
				text = "dropped the steps after it "
			}
			texts = append(texts, withLast(text+outOf(part.Failed, part.Reached), said(part.Last[0])))
		}
		note := Note{strings.Join(texts, "; "), part.Reached > 0 && part.Nobody+part.Failed == part.Reached}
		if part.Reached == 0 && reached {
			note.Text = "not reached yet"
		}
		if note.Text != "" {
			s.Notes[at] = note
		}
		if note.Trouble {
			s.waste = append(s.waste, fmt.Sprintf("%s at %s %s", effect.Get("effect").Text(), at, note.Text))
		}
		reached = part.Reached > 0 // only the first that is not reached says so
		s.noteConditions(effect.Get("if"), at+"/if", false)
		s.noteEffects(effect.Get("do"), at+"/do", part.Reached > 0 && !note.Trouble)
		s.noteEffects(effect.Get("else"), at+"/else", part.Reached > 0)
	}
}
