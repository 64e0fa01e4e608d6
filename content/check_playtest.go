package content

import "github.com/towersmith/towersmith/internal/format/jsondoc"

// checkPlaytest finds what no game could pass, and a replay that doesn't belong.
func (r *Record) checkPlaytest() {
	for _, bounds := range r.value.Get("expect").Members() {
		if least, most := bounds.Get("min"), bounds.Get("max"); least.Is(jsondoc.Number) && most.Is(jsondoc.Number) && least.Num > most.Num {
			r.problems = append(r.problems, atValue(most, "Nothing is at least %s and at most %s. Swap the two, or take one out.", least.Text, most.Text))
		}
	}
	for i, action := range r.value.Get("replay").Items() {
		if action.Get("do").Str() != "start" {
			continue
		}
		recorded, stage := action.Get("stage"), r.value.Get("stage")
		if i > 0 || action.Get("time").Is(jsondoc.Number) && action.Get("time").Num != 0 {
			r.problems = append(r.problems, atValue(action, "A start must be the first action, at time 0."))
		} else if recorded.Is(jsondoc.String) && stage.Is(jsondoc.String) && keyOf(Stages, recorded.Text) != keyOf(Stages, stage.Text) {
			r.problems = append(r.problems, atValue(stage, "The replay was recorded on the stage %s, not on %s.", quote(recorded.Text), quote(stage.Text)))
		}
	}
}
