package grid

import (
	"context"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/measure"
)

// A question is one cell's measure of a record, which for hits to kill is against an enemy. Both are files.
type question struct {
	*measure.Measure
	record, enemy string
}

// A figure is a cell's number, and how it is written. With no text, there is none.
type figure struct {
	number float64
	text   string
	// exact says that the text is only the number.
	exact bool
	// formula says that the text is one, which has no number until a game is played.
	formula bool
	// opponent says whom it was measured against.
	opponent string
}

// answer plays the fights that a question needs. A record that is gone, broken or a trait has no figure.
func (q question) answer(ctx context.Context, meter *measure.Meter) figure {
	r, enemy, choice := meter.Project().Record(q.record), meter.Project().Record(q.enemy), measure.Choice{}
	if r == nil || r.Trait() || q.enemy != "" && (enemy == nil || enemy.Trait()) {
		return figure{}
	}
	if q.enemy != "" {
		choice = measure.Choice{Enemy: enemy.ID(), Tower: measure.Nobody, Count: 1}
	}
	ctx, cancel := context.WithTimeout(ctx, measure.Patience)
	defer cancel()
	reading, err := meter.Read(ctx, r, choice, q.Measure)
	if err != nil || reading.Shared || reading.Number == 0 && reading.Remark == "" {
		return figure{}
	}
	return figure{number: reading.Rank(), text: q.Text(reading.Value), exact: reading.Remark == "", opponent: reading.Opponent}
}

// A calculator holds the figures of one version of a project, as far as they have been measured.
type calculator struct {
	*measure.Meter
	figures map[question]figure
	// wanted holds what has been asked for and not found, since the last measuring began.
	wanted []question
}

func newCalculator(project *content.Project) *calculator {
	return &calculator{Meter: measure.New(project), figures: map[question]figure{}}
}

// figure notes a question that has no answer yet.
func (k *calculator) figure(q question) (f figure, known bool) {
	if f, known = k.figures[q]; !known {
		k.wanted = append(k.wanted, q)
	}
	return f, known
}

func measuredColumn(m *measure.Measure) Column {
	title, unit, _ := strings.Cut(m.Label, " ")
	return Column{Key: "=" + m.Key, Group: "Measured", Title: title, Unit: unit, Help: m.Help + ".", measure: m}
}

var defenderMeasures = []*measure.Measure{
	measure.DamagePerSecond, measure.DamageForGold, measure.DamageInAll, measure.DamageAdded, measure.KillsPerMinute, measure.Slowing, measure.Healing, measure.ExtraGold,
}

// measures holds those that each kind can have a column of. The first usualMeasures are shown at first.
var measures = map[content.Kind][]*measure.Measure{
	content.Towers:  defenderMeasures,
	content.Objects: defenderMeasures,
	content.Enemies: {measure.HealthInAll, measure.HealthForGold, measure.DamagePerSecond, measure.Healing},
}

const usualMeasures = 2

func attackers(project *content.Project) []*content.Record {
	return slices.DeleteFunc(project.Records(content.Towers), (*content.Record).Trait)
}

func victims(project *content.Project) []*content.Record {
	return slices.DeleteFunc(project.Records(content.Enemies), func(r *content.Record) bool { return r.Trait() || !project.HasComponent(r, "health") })
}

func hitsColumn(enemy *content.Record) Column {
	return Column{Key: enemy.File(), Group: measure.HitsToKill.Label, Title: enemy.Name(), Enemy: enemy, measure: measure.HitsToKill}
}

func (c Column) question(r *content.Record) question {
	if c.Enemy != nil {
		return question{c.measure, r.File(), c.Key}
	}
	return question{Measure: c.measure, record: r.File()}
}
