package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// mostNamed is how many things a finding lists.
const mostNamed = 12

// An unusedThing is a name, and the ref of its record.
type unusedThing struct{ name, ref string }

// unused names what the bot could have had, but never took. That is only its judgement, so this gives a reason only where one is measured.
func (a *analysis) unused() {
	if a.Skill == "" {
		return
	}
	var towers, idle, levels []unusedThing
	meter := measure.New(a.program.Project)
	for _, id := range a.program.Shop {
		t := a.program.Types[id]
		sum := xslices.Find(a.Summary.Towers, func(sum sweep.Tower) bool { return sum.Ref == t.Ref() })
		switch thing := (unusedThing{t.Record().Name(), t.Ref()}); {
		case sum.Built > 0:
		case len(towers)+len(idle) < mostNamed && isIdle(meter, t.Record()):
			idle = append(idle, thing)
		default:
			towers = append(towers, thing)
		}
		for _, level := range t.Levels {
			// It must have been open often enough to tell.
			open := sum.Built
			if after := t.Record().Value().Get("levels", level.Key, "after").Text(); after != "" {
				open = sum.Levels[after]
			}
			if open >= FewestGames && sum.Levels[level.Key] == 0 {
				levels = append(levels, unusedThing{cmp.Or(level.Name, "level "+level.Key) + " for " + t.Record().Name(), t.Ref()})
			}
		}
	}
	for _, t := range idle {
		a.add(Towers, t.ref, fmt.Sprintf("%s never builds %s, which does nothing on the test range.", Player(a.Result), t.name))
	}
	a.never(Towers, "builds", towers)
	a.never(Towers, "buys", levels)
	a.never(Cards, "picks", a.unpicked())
}

func isIdle(meter *measure.Meter, r *content.Record) bool {
	result, err := meter.Try(context.Background(), r, measure.Choice{})
	return err == nil && !result.ShowsEffect
}

// unpicked lists the cards that were on offer often, and never gained.
func (a *analysis) unpicked() (cards []unusedThing) {
	offered := map[string]int{}
	for _, run := range a.Runs {
		for id, count := range run.Offered {
			offered[id] += count
		}
	}
	for _, id := range slices.Sorted(maps.Keys(offered)) {
		if ref := string(content.Cards) + "/" + id; offered[id] >= FewestGames && !slices.ContainsFunc(a.Summary.Cards, func(c sweep.Card) bool { return c.ID == id }) {
			cards = append(cards, unusedThing{Name(a.program.Project, ref), ref})
		}
	}
	return cards
}

func (a *analysis) never(topic Topic, verb string, things []unusedThing) {
	names := xslices.Map(things, func(t unusedThing) string { return t.name })
	switch {
	case len(things) == 0:
		return
	case len(things) > mostNamed:
		names = append(names[:mostNamed-1], fmt.Sprint(len(names)-mostNamed+1, " others"))
	}
	a.add(topic, things[0].ref, fmt.Sprintf("%s never %s %s.", Player(a.Result), verb, prose.List(names, "or")))
}
