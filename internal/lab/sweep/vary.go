package sweep

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// MostSteps is the limit on the values of one Vary.
const MostSteps = 100

// A Parameter is one number of a record, and the range to try it over.
type Parameter struct {
	// Record is a ref, such as "towers/arrow", and Pointer a JSON Pointer into the record as it is resolved.
	Record  string  `json:"record"`
	Pointer string  `json:"pointer"`
	From    float64 `json:"from"`
	To      float64 `json:"to"`
}

func (k Parameter) cell(project *content.Project) (form.Cell, error) {
	r := project.Record(k.Record)
	if r == nil {
		return form.Cell{}, fmt.Errorf("there is no record %q", k.Record)
	}
	pointer, err := jsondoc.ParsePointer(k.Pointer)
	if err != nil {
		return form.Cell{}, err
	}
	c := form.Root(project, r)
	for _, key := range pointer {
		// A number may be left to its default, but what holds it must be there.
		next := c.Child(key)
		if next.Field == nil || !next.Value.Exists() && (next.Entry || !isNumber(next.Field) && next.Field.Type != schema.Object) {
			return c, fmt.Errorf("%s has no %s.%s", r.Ref(), next.Pointer, nearest.Hint(key, keysOf(c)))
		}
		c = next
	}
	if !isNumber(c.Field) {
		return c, fmt.Errorf("%s of %s is not a number", k.Pointer, r.Ref())
	}
	if c.IsFormula() {
		return c, fmt.Errorf("%s of %s is a formula, %s. %s", k.Pointer, r.Ref(), c.Text(), VaryInstead(c))
	}
	return c, nil
}

// VaryInstead says how to tune a formula, which a number in its place would destroy.
func VaryInstead(c form.Cell) string {
	names := xslices.Map(c.NamedValues(), func(name string) string { return formula.Join(form.ValuesKey, name) })
	if len(names) == 0 {
		return "Put a named value such as values.power in it, and vary that"
	}
	return "Vary " + prose.List(names, "or") + " instead"
}

// OfNamedValue returns the Record and the Pointer of a text such as "values.power", and whether it is one.
func OfNamedValue(project *content.Project, text string) (record, pointer string, found bool) {
	name, found := strings.CutPrefix(text, form.ValuesKey+".")
	value := form.NamedValue(project, strings.Trim(name, `"`))
	return value.Record.Ref(), value.Pointer.String(), found
}

func isNumber(f *schema.Field) bool { return f.Type == schema.Number || f.Type == schema.Integer }

func keysOf(c form.Cell) []string {
	if isNumber(c.Field) {
		return nil
	}
	return c.Keys()
}

// Set is the edit that gives the number a value.
func (k Parameter) Set(e *edit.Edit, value float64) error {
	c, err := k.cell(e.Project())
	if err != nil {
		return err
	}
	return e.Set(c.Record.File(), c.Pointer, jsondoc.Decimal(value))
}

// At returns the project with the number at a value. It refuses one that adds an error.
func (k Parameter) At(project *content.Project, value float64) (*content.Project, error) {
	edited, err := edit.Preview(project, func(e *edit.Edit) error { return k.Set(e, value) })
	if err != nil {
		return nil, err
	}
	if added := edit.AddedErrors(project.Problems(), edited.Problems()); len(added) > 0 {
		return nil, fmt.Errorf("%s of %s can't be %s: %s", k.Pointer, k.Record, jsondoc.Decimal(value), added[0].Message)
	}
	return edited, nil
}

// A Point is one value, and how the games went with it.
type Point struct {
	Value   float64 `json:"value"`
	Summary Summary `json:"summary"`
	// Limit says what stopped the first game that passed one.
	Limit string `json:"limit,omitempty"`
}

// A Curve is how the games go as one number changes. Every value gets the same seeds.
type Curve struct {
	Stage string `json:"stage"`
	Parameter
	// Now is the number's value in the project.
	Now float64 `json:"now"`
	// LeftOut names the broken records that the games did without.
	LeftOut []string `json:"leftOut"`
	// Points are in the order of their values.
	Points []Point `json:"points"`
}

// A plotter adds points to a curve.
type plotter struct {
	Curve
	project *content.Project
	options Options
	// grain is the step that values are rounded to, and planned how many points there may be.
	grain   float64
	planned int
}

// plotRange begins a curve with some evenly spaced values, both ends included.
func plotRange(ctx context.Context, project *content.Project, o Options, k Parameter, steps, planned int) (*plotter, error) {
	c, err := k.cell(project)
	if err != nil {
		return nil, err
	}
	if !(k.From < k.To) || math.IsInf(k.To-k.From, 0) {
		return nil, fmt.Errorf("a range goes from a lower number to a higher, not from %g to %g", k.From, k.To)
	}
	for _, end := range []float64{k.From, k.To} {
		if _, err := k.At(project, end); err != nil {
			return nil, err
		}
	}
	grain := math.Pow10(int(math.Floor(math.Log10(k.To-k.From))) - 3)
	if c.Field.Type == schema.Integer {
		grain = max(grain, 1)
	}
	p := &plotter{Curve{Stage: o.Stage, Parameter: k, Now: c.Number()}, project, o, grain, planned}
	for i := range steps {
		if err := p.plot(ctx, p.between(k.From, k.To, float64(i)/float64(steps-1))); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// between returns a round value, a share of the way from one to another.
func (p *plotter) between(from, to, share float64) float64 {
	switch share {
	case 0:
		return from
	case 1:
		return to
	}
	value := math.Round((from+float64((to-from)*share))/p.grain) * p.grain
	return min(max(jsondoc.Round(value, 12), from), to)
}

// plot sweeps one value, unless it has been swept.
func (p *plotter) plot(ctx context.Context, value float64) error {
	i, known := slices.BinarySearchFunc(p.Points, value, func(point Point, v float64) int { return cmp.Compare(point.Value, v) })
	if known {
		return nil
	}
	project, err := p.At(p.project, value)
	if err != nil {
		return err
	}
	o := p.options
	if o.Progress != nil {
		o.Progress = func(done, total int) { p.options.Progress(len(p.Points)*total+done, p.planned*total) }
	}
	result, err := Sweep(ctx, project, o)
	if err != nil {
		return err
	}
	point := Point{Value: value, Summary: result.Summary}
	if stopped := result.Stopped(); len(stopped) > 0 {
		point.Limit = stopped[0].Limit
	}
	p.Stage, p.LeftOut, p.Points = result.Stage, result.LeftOut, slices.Insert(p.Points, i, point)
	return nil
}

// Vary sweeps some evenly spaced values. A whole number gets fewer, if its range has fewer.
func Vary(ctx context.Context, project *content.Project, o Options, k Parameter, steps int) (*Curve, error) {
	if steps < 2 || steps > MostSteps {
		return nil, fmt.Errorf("a range takes from 2 to %d steps, not %d", MostSteps, steps)
	}
	p, err := plotRange(ctx, project, o, k, steps, steps)
	if err != nil {
		return nil, err
	}
	return &p.Curve, nil
}

// An Answer is what a Search came to.
type Answer struct {
	// Curve holds every value that was tried.
	Curve
	Target float64 `json:"target"`
	// Found says that Value gives the target: to within 5 points, or one game if that is more. Else it is only the nearest.
	Found   bool    `json:"found"`
	Value   float64 `json:"value"`
	WinRate Rate    `json:"winRate"`
	// Verdict says so in a sentence, or why there is no such value.
	Verdict string `json:"verdict"`
}

// A search first looks over the whole range, since a win rate need not rise or fall all the way, and then halves.
const (
	coarseSteps = 5
	halvings    = 8
)

// Search looks for the value that gives a win rate, from 0 to 1. It may end before Progress has reached its total.
func Search(ctx context.Context, project *content.Project, o Options, k Parameter, target float64) (*Answer, error) {
	if !(target >= 0 && target <= 1) {
		return nil, fmt.Errorf("a win rate is from 0%% to 100%%, not %s", Percent(target))
	}
	p, err := plotRange(ctx, project, o, k, coarseSteps, coarseSteps+halvings)
	if err != nil {
		return nil, err
	}
	miss := func(point Point) float64 { return math.Abs(point.Summary.WinRate.Rate - target) }
	// Of equals, the best is the one that changes the number least.
	best := func() Point {
		return slices.MinFunc(p.Points, func(a, b Point) int {
			return cmp.Or(cmp.Compare(miss(a), miss(b)), cmp.Compare(math.Abs(a.Value-p.Now), math.Abs(b.Value-p.Now)))
		})
	}
	for range halvings {
		low, high, crosses := p.crossing(target)
		if !crosses || miss(best()) <= max(0.5/float64(o.Runs), 0.02)+1e-9 {
			break
		}
		if err := p.plot(ctx, p.between(low.Value, high.Value, 0.5)); err != nil {
			return nil, err
		}
	}
	point := best()
	a := &Answer{Curve: p.Curve, Target: target, Found: miss(point) <= max(0.05, min(1/float64(o.Runs), 0.25))+1e-9, Value: point.Value, WinRate: point.Summary.WinRate}
	a.Verdict = a.verdict()
	return a, nil
}

// crossing returns the first two neighbours whose rates lie on either side of a target.
func (c *Curve) crossing(target float64) (low, high Point, found bool) {
	for i := 1; i < len(c.Points); i++ {
		low, high = c.Points[i-1], c.Points[i]
		if (low.Summary.WinRate.Rate < target) != (high.Summary.WinRate.Rate < target) {
			return low, high, true
		}
	}
	return low, high, false
}

func (a *Answer) verdict() string {
	if a.Found {
		return fmt.Sprintf("At %s, the bot wins %s.", jsondoc.Decimal(a.Value), a.WinRate)
	}
	none := fmt.Sprintf("No value that was tried from %s to %s gives %s", jsondoc.Decimal(a.From), jsondoc.Decimal(a.To), Percent(a.Target))
	if low, high, crosses := a.crossing(a.Target); crosses {
		return fmt.Sprintf("%s: the win rate jumps from %s at %s to %s at %s.", none,
			Percent(low.Summary.WinRate.Rate), jsondoc.Decimal(low.Value), Percent(high.Summary.WinRate.Rate), jsondoc.Decimal(high.Value))
	}
	if !slices.ContainsFunc(a.Points, func(p Point) bool { return p.Summary.WinRate != a.WinRate }) {
		return fmt.Sprintf("%s: the win rate is %s at each of them.", none, Percent(a.WinRate.Rate))
	}
	return fmt.Sprintf("%s: the nearest is %s, at %s.", none, Percent(a.WinRate.Rate), jsondoc.Decimal(a.Value))
}
