package inspector

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/compiled"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// followGame brings the values of the formulas on show up to date.
func (in *Inspector) followGame() {
	for _, b := range in.formulas {
		height := b.value.MinSize().Height
		b.showValue()
		if b.value.MinSize().Height != height {
			in.steadily(in.layOut)
		}
	}
	if in.popover != nil {
		in.popover.form.followGame()
	}
}

func (b *formulaBox) showValue() {
	text, _ := b.evaluate()
	b.value.Set(text, kit.ColorDim)
}

// evaluate says what the formula comes to: in the game or the range on show if that can tell, and else at the start of the stage.
func (b *formulaBox) evaluate() (text string, answer sim.Answer) {
	c := b.cell
	if c.Field.Type != schema.Number && c.Field.Type != schema.Integer && c.Field.Format != schema.Formula {
		return "", sim.Answer{DependsOn: "the record"}
	}
	q := questionAbout(c)
	answer, settled := q.Alone()
	if settled {
		return wordAnswer(c, answer, "Comes to ", ""), answer
	}
	if q.Self != nil && len(c.Project.Blockers(q.Self)) > 0 {
		return "Its value shows once the record has no errors.", answer
	}
	if world, onRange := b.in.World(); world != nil {
		where := " in the game"
		if onRange {
			where = " on the test range"
		}
		if answer = q.In(world); answer.DependsOn == "" {
			return wordAnswer(c, answer, "Now ", where), answer
		}
	}
	stage := c.Project.Lookup(content.Stages, b.in.doc.Stage())
	if c.Record.Kind() == content.Stages {
		stage = c.Record
	}
	if stage == nil || len(c.Project.Blockers(stage)) > 0 {
		return "Its value shows once the stage can be played.", answer
	}
	if b.atStart == nil {
		first := q.AtStart(programWith(c.Project, stage, q.Self))
		b.atStart = &first
	}
	return wordAnswer(c, *b.atStart, "Comes to ", " at the start of "+stage.Name()), *b.atStart
}

// programWith returns a stage's program that has an entity too, if the record is one.
func programWith(project *content.Project, stage, r *content.Record) *sim.Program {
	entity := ""
	if r != nil && r.Kind().IsEntity() {
		entity = r.ID()
	}
	if program := compiled.IfOpen(project, stage); program != nil {
		if _, known := program.TypeOf(entity); known || entity == "" {
			return program
		}
	}
	return sim.Sketch(project, stage, nil, entity)
}

// questionAbout finds whose formula a cell's is. That of a status, a card or a trait may be anyone's.
func questionAbout(c form.Cell) sim.Question {
	q := sim.Question{Project: c.Project, Formula: c.Text(), This: c.Scope().This}
	switch top := c.Pointer[0]; {
	case c.Record.Trait():
	case c.Record.Kind().IsEntity():
		q.Self = c.Record
	case c.Record.Kind() == content.Stages && (top == "rules" || top == "counters"):
		q.Self = c.Record
	}
	if level := form.Root(c.Project, c.Record).At(c.Pointer[:min(len(c.Pointer), 2)]); level.IsLevel() {
		key := level.Key()
		if len(c.Pointer) == 3 { // its price is worked out before it is bought
			key = level.After()
		}
		q.Level = &key
	}
	return q
}

func wordAnswer(c form.Cell, a sim.Answer, lead, where string) string {
	if a.DependsOn != "" {
		return "Its value depends on " + a.DependsOn + "."
	}
	if this := c.Scope().This; this != nil && strings.Contains(c.Text(), "this.") {
		where += ", with the fields' defaults"
	}
	switch held := heldIn(c.Field, a.Value); {
	case c.Field.Format == schema.Formula && c.Key() != "prefer" && a.Value != 0:
		return lead + "true" + where + "."
	case c.Field.Format == schema.Formula && c.Key() != "prefer":
		return lead + "false" + where + "."
	case held != a.Value:
		return lead + rounded(a.Value) + where + ", which counts as " + rounded(held) + ", the limit here."
	default:
		return lead + strings.TrimSpace(rounded(a.Value)+" "+describe.UnitOf(a.Value, c.Field.Unit)) + where + "."
	}
}

func heldIn(f *schema.Field, value float64) float64 {
	if f.Format == schema.Formula {
		return value
	}
	return min(max(value, f.Min), f.Max)
}

func rounded(value float64) string { return jsondoc.Decimal(jsondoc.Round(value, 6)) }

// toNumber puts a number in the formula's place: its value, or else a usual one.
func (b *formulaBox) toNumber() {
	c, value := b.cell, b.in.starter().Value(b.cell.Field)
	if b.fault == nil {
		if _, answer := b.evaluate(); answer.DependsOn == "" {
			value = form.Nearest(c.Field, answer.Value)
		}
	}
	b.in.set(c, "", value)
	kit.Focus(b.entry)
}
