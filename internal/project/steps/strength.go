package steps

import (
	"errors"
	"math"
	"regexp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

var strengthInName = regexp.MustCompile(` [\d.]+%$`)

// SetStrength has a step that applies a status change its number by a percentage, as in "slow 30%". A status that the project
// had before is left as it is, since others may use it: the step gets an heir of it, "Slowed 30%". It reports whether the step's
// status is one that scales a single number.
func SetStrength(e *edit.Edit, before *content.Project, file string, step jsondoc.Pointer, percent float64) (fits bool, err error) {
	applied := form.Root(e.Project(), e.Project().Record(file)).At(step).Child("status")
	if applied.Field == nil || applied.Parent().Value.Get("effect").Text() != "apply" || applied.Target(applied.Text()) == nil {
		return false, nil
	}
	status := applied.Target(applied.Text())
	at, value, fits := scaling(status.Value(), math.Abs(percent))
	if !fits || status.Value().Get(at...).String() == value {
		return fits, nil
	}
	name := strengthInName.ReplaceAllString(status.Name(), "") + " " + jsondoc.Decimal(math.Abs(percent)) + "%"
	if before.Record(status.File()) != nil {
		for _, r := range before.Records(content.Statuses) {
			if r.Name() == name && r.Value().Get(at...).String() == value {
				return true, e.Set(file, applied.Pointer, jsondoc.Quote(r.ID()))
			}
		}
		if status, err = e.Create(content.Statuses, name, `{"extends": `+jsondoc.Quote(status.ID())+"}"); err != nil {
			return true, err
		}
	}
	return true, errors.Join(
		e.Set(status.File(), edit.NamePointer(status), jsondoc.Quote(name)), e.Set(status.File(), at, value), e.Set(file, applied.Pointer, jsondoc.Quote(status.ID())))
}

// scaling returns what to write, and where, for a status's only modifier to go as far as a percentage in its own direction.
func scaling(status content.Value, percent float64) (at jsondoc.Pointer, value string, fits bool) {
	modifiers := status.Get("modifiers")
	for number, m := range modifiers.Members() {
		if form.Factor(m) < 1 {
			percent = -percent
		}
		if modifiers.Len() != 1 || m.Len() != 1 || form.Factor(m) == 0 || form.Factor(m) == 1 || percent < -100 {
			break
		}
		if m.Get("percent").Exists() {
			return jsondoc.Pointer{"modifiers", number, "percent"}, jsondoc.Decimal(percent), true
		}
		return jsondoc.Pointer{"modifiers", number, "multiply"}, jsondoc.Decimal(math.Round((100+percent)*1e4) / 1e6), m.Get("multiply").Exists()
	}
	return nil, "", false
}
