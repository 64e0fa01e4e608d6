package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// plotSteps is how many values Plot tries.
const plotSteps = 7

// A tuner is the page that tries one number over a range.
type tuner struct {
	panel  *Panel
	object fyne.CanvasObject
	// ref and pointer name the number that is picked. Either may be empty.
	ref, pointer string
	// tunings holds each stage's latest, and shown is the one on the page, or nil.
	tunings  map[string]*tuning
	shown    *tuning
	outdated bool

	records, numbers  kit.Select
	from, to, target  *kit.Entry
	plot, find, apply *kit.Button
	chart             *chartView
	verdict           *kit.Text
	foot              *fyne.Container
}

// A tuning is a curve, and the point of it that is chosen.
type tuning struct {
	*sweep.Curve
	// title names the number, and digest is that of digestAt.
	title   string
	digest  playtest.Digest
	chosen  *float64
	verdict string
}

// digestAt leaves the number itself out, so that applying a value doesn't outdate its curve.
func digestAt(project *content.Project, stage string, parameter sweep.Parameter) playtest.Digest {
	fixed, err := edit.Preview(project, func(e *edit.Edit) error { return parameter.Set(e, parameter.From) })
	if err != nil {
		return playtest.Digest{}
	}
	return playtest.DigestOf(fixed, stage)
}

func newTuner(p *Panel) *tuner {
	t := &tuner{
		panel: p, tunings: map[string]*tuning{}, chart: newChartView("Curve"), verdict: kit.NewNote("", 2),
		from: kit.NewShortEntry("From"), to: kit.NewShortEntry("To"), target: kit.NewShortEntry("Target"),
	}
	t.records, t.numbers = kit.NewSelect("Tuned record", t.pickRecord), kit.NewSelect("Tuned number", t.pickNumber)
	t.plot, t.find = kit.NewButton(kit.Plain, nil, "Plot", t.vary), kit.NewButton(kit.Plain, nil, "Find", t.search)
	t.plot.Tip, t.find.Tip = fmt.Sprintf("Play the games at %d values over the range", plotSteps), "Search the range for the value that gives this win rate"
	t.apply = kit.NewButton(kit.Primary, nil, "Apply", t.applyChosen)
	t.target.Put("50", "")
	t.chart.onPick = func(i int) { t.choose(t.shown.Points[i].Value, report.DescribePoint(t.shown.Points[i])) }
	word := func(text string) fyne.CanvasObject { return kit.NewText(text).Tight() }
	t.foot = kit.Row(10, 0, t.verdict, t.apply)
	t.object = container.NewVScroll(kit.Pad(14, 8, kit.Frame(kit.Column(6,
		kit.Row(6, 1, kit.Sized(190, 0, t.records.Button), t.numbers.Button),
		kit.Row(6, 5, word("From"), kit.Sized(64, 0, t.from), word("to"), kit.Sized(64, 0, t.to), t.plot,
			kit.Spacer(), word("or aim to win"), kit.Sized(44, 0, t.target), word("%"), t.find),
		kit.Spacer()), t.chart, kit.Sized(0, 32, t.foot))))
	return t
}

// number returns the cell that is picked, if it is still there.
func (t *tuner) number() (form.Cell, bool) {
	c := xslices.Find(t.tunable(), func(c form.Cell) bool { return c.Pointer.String() == t.pointer })
	return c, c.Record != nil
}

func (t *tuner) tunable() []form.Cell {
	if r := t.panel.project.Record(t.ref); r != nil {
		return form.Root(t.panel.project, r).Tunable()
	}
	return nil
}

func (t *tuner) show() {
	p := t.panel
	if r := p.project.Record(t.ref); r != nil {
		t.records.Put(p.doc.Thumbs.Record(r, 40), r.Name(), theme.ColorNameForeground)
	} else {
		t.records.Put(nil, "Pick a record…", theme.ColorNamePlaceHolder)
	}
	if c, picked := t.number(); picked {
		t.numbers.Put(nil, c.Title+" (now "+c.Summary()+")", theme.ColorNameForeground)
	} else {
		t.numbers.Put(nil, "Pick one of its numbers…", theme.ColorNamePlaceHolder)
	}
	if latest := t.tunings[p.stage]; latest != t.shown || t.chart.shown.Title == "" {
		t.shown = latest
		t.showCurve()
	}
	t.outdated = t.shown != nil && t.shown.digest != digestAt(p.project, p.stage, t.shown.Parameter)
	t.showFoot()
}

func (t *tuner) showCurve() {
	c := chart.Chart{Title: "How does one number change the win rate?", Note: "Pick it, and press Plot or Find. Nothing changes until you apply a value."}
	if t.shown != nil {
		c = report.Curve(t.shown.Curve, t.shown.title, t.shown.chosen)
	}
	t.chart.show(&c)
	t.object.Refresh()
}

func (t *tuner) showFoot() {
	kit.SetShown(t.apply, t.shown != nil && t.shown.chosen != nil)
	switch {
	case t.shown == nil:
		t.verdict.SetText("")
	case t.shown.chosen == nil:
		t.verdict.Set(cmp.Or(t.shown.verdict, "Click a point to choose its value."), kit.ColorDim)
	default:
		r, label := t.panel.project.Record(t.shown.Record), "Apply "+jsondoc.Decimal(*t.shown.chosen)
		pointer, _ := jsondoc.ParsePointer(t.shown.Pointer)
		applied := r != nil && form.Root(t.panel.project, r).At(pointer).Number() == *t.shown.chosen
		if applied {
			label = "Applied"
		}
		t.verdict.Set(t.shown.verdict, theme.ColorNameForeground)
		t.apply.Set(nil, label)
		t.apply.SetEnabled(r != nil && !applied)
	}
	kit.Relayout(t.foot)
}

func (t *tuner) choose(value float64, verdict string) {
	t.shown.chosen, t.shown.verdict = &value, verdict
	t.showCurve()
	t.showFoot()
}

func (t *tuner) pickRecord() {
	p := t.panel
	picker := &kit.Picker{Current: t.ref, Brief: true, OnPick: func(ref string) {
		if ref != t.ref {
			t.ref, t.pointer = ref, ""
		}
		t.show()
	}}
	for _, r := range sweep.Inputs(p.project, p.stage) {
		option := p.doc.Thumbs.Option(r)
		option.Value, option.Group = r.Ref(), prose.Capitalize(string(r.Kind()))
		if values := form.Root(p.project, r).Child(form.ValuesKey); values.Value.Len() > 0 {
			option.Help = "Named values: " + strings.Join(values.Keys(), ", ")
		}
		picker.Options = append(picker.Options, option)
	}
	picker.Empty = "This stage has an error. The Problems tab says which."
	picker.Open(t.records.Button)
}

func (t *tuner) pickNumber() {
	if t.panel.project.Record(t.ref) == nil {
		t.pickRecord()
		return
	}
	picker := &kit.Picker{Current: t.pointer, Brief: true, Empty: "It has no numbers to tune.", OnPick: t.setNumber}
	picker.Options = xslices.Map(t.tunable(), numberOption)
	slices.SortStableFunc(picker.Options, func(a, b kit.Option) int { return cmp.Compare(a.Group, b.Group) })
	for _, c := range form.Root(t.panel.project, t.panel.project.Record(t.ref)).Computed() {
		picker.Options = append(picker.Options, t.formulaOptions(c)...)
	}
	picker.Open(t.numbers.Button)
}

// longestLabel is how many letters a picker's line has room for.
const longestLabel = 38

// numberOption keeps the end of a long title in view, since that tells a number from its neighbours.
func numberOption(c form.Cell) kit.Option {
	option := kit.Option{Value: c.Pointer.String(), Label: c.Title, Help: c.Summary()}
	if cut := strings.LastIndex(c.Title, ", "); cut >= 0 && utf8.RuneCountInString(c.Title) > longestLabel {
		option.Label, option.Help = c.Title[cut+2:], option.Help+" · "+c.Title[:cut]
	}
	if !c.Value.Exists() {
		option.Group = "Left to their defaults"
	}
	return option
}

// formulaOptions offers the named values that a formula reads, or says how to get one.
func (t *tuner) formulaOptions(c form.Cell) []kit.Option {
	options := xslices.Map(c.NamedValues(), func(name string) kit.Option {
		value := form.NamedValue(c.Project, name)
		return kit.Option{Label: c.Title + ", by " + name, Help: c.Text(), Group: "Formulas", Do: func() {
			t.ref = value.Record.Ref()
			t.setNumber(value.Pointer.String())
		}}
	})
	if len(options) > 0 {
		return options
	}
	return []kit.Option{{Label: c.Title, Help: c.Text(), Group: "Formulas", Do: func() {
		kit.Tell(t.panel.doc.Canvas(), c.Title+" is a formula", "A number in its place would lose the formula. "+sweep.VaryInstead(c)+".")
	}}}
}

func (t *tuner) setNumber(pointer string) {
	t.pointer, t.panel.failure = pointer, ""
	t.panel.showBar()
	if c, picked := t.number(); picked {
		from, to := c.Around()
		t.from.Put(jsondoc.Decimal(from), "")
		t.to.Put(jsondoc.Decimal(to), "")
	}
	t.show()
}

// parameter reads the page.
func (t *tuner) parameter() (parameter sweep.Parameter, err error) {
	c, picked := t.number()
	if !picked {
		return parameter, errors.New("pick a record and one of its numbers first")
	}
	parameter = sweep.Parameter{Record: t.ref, Pointer: t.pointer}
	if parameter.From, err = sheet.ReadNumber(c.Field, t.from.Text); err != nil {
		return parameter, fmt.Errorf("the start of the range: %w", err)
	}
	if parameter.To, err = sheet.ReadNumber(c.Field, t.to.Text); err != nil {
		return parameter, fmt.Errorf("the end of the range: %w", err)
	}
	return parameter, nil
}

// try starts a job that comes to a tuning.
func (t *tuner) try(work func(context.Context, *content.Project, sweep.Options, sweep.Parameter) (*tuning, error)) {
	project := t.panel.project
	parameter, err := t.parameter()
	if err != nil {
		t.panel.showError(err)
		return
	}
	t.panel.start("Trying values", func(ctx context.Context, o sweep.Options) (func(), error) {
		tried, err := work(ctx, project, o, parameter)
		if err != nil { // a designer knows the number by its label
			return nil, errors.New(strings.ReplaceAll(err.Error(), parameter.Pointer+" of "+parameter.Record, "it"))
		}
		tried.title, tried.digest = report.ParameterTitle(project, parameter), digestAt(project, o.Stage, parameter)
		return func() { t.tunings[o.Stage] = tried }, nil
	})
}

func (t *tuner) vary() {
	t.try(func(ctx context.Context, project *content.Project, o sweep.Options, parameter sweep.Parameter) (*tuning, error) {
		curve, err := sweep.Vary(ctx, project, o, parameter, plotSteps)
		return &tuning{Curve: curve}, err
	})
}

func (t *tuner) search() {
	percent, err := sheet.ReadNumber(&schema.Field{Type: schema.Number}, strings.TrimRight(t.target.Text, "% "))
	if err != nil {
		t.panel.showError(fmt.Errorf("the win rate to aim for: %w", err))
		return
	}
	t.try(func(ctx context.Context, project *content.Project, o sweep.Options, parameter sweep.Parameter) (*tuning, error) {
		answer, err := sweep.Search(ctx, project, o, parameter, percent/100)
		if err != nil {
			return nil, err
		}
		tried := &tuning{Curve: &answer.Curve, verdict: answer.Verdict}
		if answer.Found {
			tried.chosen = &answer.Value
		}
		return tried, nil
	})
}

func (t *tuner) applyChosen() {
	parameter, value := t.shown.Parameter, *t.shown.chosen
	pointer, _ := jsondoc.ParsePointer(parameter.Pointer)
	file := t.panel.project.Record(parameter.Record).File()
	t.panel.doc.Do(edit.Command{
		Label: "Set " + t.shown.title + " to " + jsondoc.Decimal(value), File: file, Pointer: pointer,
		Do: func(e *edit.Edit) error { return parameter.Set(e, value) },
	})
	t.panel.doc.Reveal(file, pointer)
}
