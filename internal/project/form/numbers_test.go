package form

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// numberFields returns every number of every schema.
func numberFields(t *testing.T) []*schema.Field {
	t.Helper()
	var numbers []*schema.Field
	seen := map[*schema.Field]bool{nil: true}
	var visit func(fields ...*schema.Field)
	visit = func(fields ...*schema.Field) {
		for _, f := range fields {
			if seen[f] {
				continue
			}
			seen[f] = true
			if f.Type == schema.Number || f.Type == schema.Integer {
				numbers = append(numbers, f)
			}
			visit(f.Item)
			visit(f.Fields...)
			for _, option := range f.Choices {
				visit(option.Fields...)
			}
		}
	}
	for _, name := range []schema.Name{schema.Project, schema.Entity, schema.Status, schema.Card, schema.Stage, schema.Sprites, schema.Sound, schema.Playtest} {
		visit(schema.Builtin().Field(name))
	}
	if len(numbers) < 100 {
		t.Fatalf("found only %d numbers", len(numbers))
	}
	return numbers
}

func TestADraggedValueIsRoundedToItsFieldsStep(t *testing.T) {
	gen := rand.New(rand.NewPCG(1, 1))
	fields := numberFields(t)
	for _, step := range []float64{1e-6, 0.0025, 0.3, 7, 2.5} { // as a team's schema may have them
		fields = append(fields, &schema.Field{Step: step, Min: -100, Max: 100}, &schema.Field{Step: step, Min: 0.1, AboveMin: true, Max: 100})
	}
	for _, f := range fields {
		for range 40 {
			from := float64(float32(min(max(f.Min, -50)+gen.Float64()*gen.Float64()*20, f.Max)))
			text := Stepped(f, from, gen.IntN(400)-200)
			value, _ := new(big.Rat).SetString(text)
			step, _ := new(big.Rat).SetString(jsondoc.Decimal(f.Step))
			n, _ := strconv.ParseFloat(text, 64)
			if onStep := value.Quo(value, step).IsInt(); !onStep && n != f.Min && n != f.Max || n < f.Min || n > f.Max || f.AboveMin && n == f.Min || text == "-0" {
				t.Fatalf("%s, in steps of %v from %v to %v: dragging from %v writes %s", f.Label, f.Step, f.Min, f.Max, from, text)
			}
		}
	}
}

func TestADecimalCommaIsReadAndAnAmbiguousOneGetsAQuestion(t *testing.T) {
	for _, f := range numberFields(t) {
		for typed, want := range map[string]string{"1,5": "1.5", "-2,25": "-2.25", "0,500": "0.500", "1,5000": "1.5000", "1234,567": "1234.567", ",5": "0.5"} {
			if got := TypedNumber(f, typed); got != want {
				t.Fatalf("%s: %s gives %s", f.Label, typed, got)
			}
		}
		for _, typed := range []string{"1,500", "-12,345", " 999,000 "} {
			if got := TypedNumber(f, typed); got != jsondoc.Quote(typed) {
				t.Fatalf("%s: %s is guessed to be %s", f.Label, typed, got)
			}
		}
	}
	for _, component := range schema.Builtin().Components().Fields {
		for _, f := range component.Fields {
			if f.Type != schema.Number && f.Type != schema.Integer {
				continue
			}
			asked := false
			for _, problem := range schema.Builtin().Validate(schema.Entity, map[string]any{"components": map[string]any{component.Key: map[string]any{f.Key: "1,500"}}}) {
				asked = asked || strings.Contains(problem.Message, `Does "1,500" mean 1500 or 1.5?`)
			}
			if !asked {
				t.Errorf("%s.%s asks no question", component.Key, f.Key)
			}
		}
	}
}
