package report

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// mostBars keeps a chart of a project with thousands of towers readable.
const mostBars = 60

func perGame(sum *sweep.Summary, total float64) float64 {
	return total / float64(max(sum.WinRate.Games, 1))
}

func whole(x float64) string { return prose.ShortNumber(math.Round(x)) }

// exact writes a number that may be far smaller than a hundredth.
func exact(x float64) string {
	if math.Abs(x) >= 1e5 {
		return prose.ShortNumber(x)
	}
	return jsondoc.Decimal(sheet.Tidy(x))
}

func rateBar(label string, r sweep.Rate, figure string) chart.Bar {
	return chart.Bar{Label: label, Figure: figure, Value: r.Rate, Low: r.Low, High: r.High}
}

func winRate(result *sweep.Result) chart.Chart {
	sum, r := &result.Summary, result.Summary.WinRate
	note := "On average, a game lasts " + prose.Clock(sum.Seconds)
	if !sum.NoLives {
		note += " and ends with " + prose.ShortNumber(sum.Lives) + " lives"
	}
	return chart.Chart{
		Title: fmt.Sprintf("%s wins %d of %d games", Player(result), r.Wins, r.Games),
		Note:  note + ".",
		Plot: chart.Bars{Full: 1, Rows: []chart.Bar{
			rateBar("Win rate", r, fmt.Sprintf("%s (95%% sure: %s to %s)", sweep.Percent(r.Rate), sweep.Percent(r.Low), sweep.Percent(r.High))),
		}},
	}
}

func waves(sum *sweep.Summary) chart.Chart {
	if sum.NoLives {
		return lossesByWave(sum)
	}
	c := chart.Chart{Title: "Lives and leaks by wave", Note: "No life was lost, and nothing got through."}
	if !slices.ContainsFunc(sum.Waves, func(w sweep.Wave) bool { return w.LivesLost > 0 || w.Leaked > 0 }) {
		return c
	}
	plot := chart.Columns{Format: exact}
	for i, w := range sum.Waves {
		lives, leaks := perGame(sum, float64(w.LivesLost)), perGame(sum, float64(w.Leaked))
		plot.Pairs = append(plot.Pairs, chart.Pair{First: leaks, Second: lives, Figure: fmt.Sprintf(
			"Wave %d: %s leaks and %s lives a game. %d games reached it, and %d ended there.", i+1, prose.ShortNumber(leaks), prose.ShortNumber(lives), w.Reached, w.Ended)})
	}
	c.Note, c.Plot = "In an average game, by the wave that sent the enemy.", plot
	c.Legend = []chart.Key{{Label: "Leaks", Ink: chart.First}, {Label: "Lives lost", Ink: chart.Second}}
	return c
}

// lossesByWave is for a stage on which lives have no part.
func lossesByWave(sum *sweep.Summary) chart.Chart {
	c := chart.Chart{Title: "Games lost by wave", Note: "No game was lost during a wave."}
	if !slices.ContainsFunc(sum.Waves, func(w sweep.Wave) bool { return w.Ended > 0 }) {
		return c
	}
	plot := chart.Columns{Format: exact}
	for i, w := range sum.Waves {
		plot.Pairs = append(plot.Pairs, chart.Pair{Second: float64(w.Ended), Figure: fmt.Sprintf("Wave %d: %d games reached it, and %d ended there.", i+1, w.Reached, w.Ended)})
	}
	c.Note, c.Plot = "By the latest wave that had begun.", plot
	return c
}

func gold(sum *sweep.Summary) chart.Chart {
	c := chart.Chart{Title: "Gold over time", Note: "No game lasted long enough."}
	if len(sum.Gold) < 2 {
		return c
	}
	if !slices.ContainsFunc(sum.Gold, func(g sweep.Gold) bool { return g.Mean > 0 }) {
		c.Note = "The player never has gold in hand."
		return c
	}
	plot := chart.Curve{Across: func(minutes float64) string { return prose.Clock(math.Round(minutes * 60)) }, Up: exact}
	for _, g := range sum.Gold {
		plot.Points = append(plot.Points, chart.Point{X: g.Seconds / 60, Y: g.Mean, Low: float64(g.Low), High: float64(g.High), Figure: fmt.Sprintf(
			"At %s: %s gold, from %d to %d, in %d games.", prose.Clock(g.Seconds), whole(g.Mean), g.Low, g.High, g.Games)})
	}
	c.Note, c.Plot = "Gold in hand, in the games that last so long. The band holds 8 of 10.", plot
	return c
}

func towers(project *content.Project, sum *sweep.Summary) chart.Chart {
	c := chart.Chart{Title: "Damage by tower", Note: "Nothing was built, and no damage was dealt."}
	if len(sum.Towers) == 0 {
		return c
	}
	var plot chart.Bars
	add := func(label string, y sweep.Yield) {
		figure := whole(perGame(sum, y.Damage))
		if y.Overkill > 0 {
			figure += " + " + whole(perGame(sum, y.Overkill))
		}
		if y.Spent > 0 {
			figure += ", for " + whole(perGame(sum, float64(y.Spent))) + " gold"
		}
		plot.Rows = append(plot.Rows, chart.Bar{Label: label, Figure: figure, Value: y.Damage, Extra: y.Overkill})
	}
	for _, t := range sum.Towers {
		name := Name(project, t.Ref)
		if t.Built > 0 {
			add(name, t.Bought())
		}
		if measure.RoleOf(project.Record(t.Ref)) == measure.Defender { // and not a card or the stage
			name = "Placed " + name
		}
		if t.Given != (sweep.Yield{}) {
			add(name, t.Given)
		}
	}
	slices.SortStableFunc(plot.Rows, func(a, b chart.Bar) int { return cmp.Compare(b.Value, a.Value) })
	c.Legend = []chart.Key{{Label: "Damage", Ink: chart.First}, {Label: "Overkill", Ink: chart.Second}}
	return ranked(c, plot, "In an average game, with what each spawns. A boost counts for the boosted.")
}

func cards(project *content.Project, sum *sweep.Summary) chart.Chart {
	c := chart.Chart{Title: "Win rate by card", Note: "No card was gained."}
	if len(sum.Cards) == 0 {
		return c
	}
	plot := chart.Bars{Full: 1, Mark: averageCardRate(sum, "").Rate}
	for _, card := range sum.Cards {
		name := Name(project, string(content.Cards)+"/"+card.ID)
		plot.Rows = append(plot.Rows, rateBar(name, card.With, fmt.Sprintf("%s of %d", sweep.Percent(card.With.Rate), card.With.Games)))
	}
	// By the rate itself, a card of one lucky game would come first.
	slices.SortStableFunc(plot.Rows, func(a, b chart.Bar) int { return cmp.Compare(b.Low, a.Low) })
	if plot.Mark > 0 {
		c.Legend = []chart.Key{{Label: "The average card", Ink: chart.Second}}
	}
	return ranked(c, plot, "The surest first. Winners gain more cards, so compare them with each other.")
}

// ranked gives a chart the first of its bars.
func ranked(c chart.Chart, plot chart.Bars, note string) chart.Chart {
	if all := len(plot.Rows); all > mostBars {
		plot.Rows, c.Title = plot.Rows[:mostBars], fmt.Sprintf("%s: the first %d of %d", c.Title, mostBars, all)
	}
	c.Note, c.Plot = note, plot
	return c
}

// Curve charts the win rate over the values of a number, with a line at the chosen one, if that is not nil.
func Curve(curve *sweep.Curve, number string, chosen *float64) chart.Chart {
	plot := chart.Curve{Across: exact, Up: sweep.Percent, Full: 1, Dots: true, Chosen: chosen}
	for _, p := range curve.Points {
		r := p.Summary.WinRate
		plot.Points = append(plot.Points, chart.Point{X: p.Value, Y: r.Rate, Low: r.Low, High: r.High, Figure: DescribePoint(p)})
	}
	note := "Before tuning it was " + exact(curve.Now) + ". The band is where the true rate lies, 19 times in 20."
	if len(curve.LeftOut) > 0 {
		note = LeftOut(curve.LeftOut) + " " + note
	}
	return chart.Chart{Title: "Win rate by " + number, Note: note, Plot: plot}
}

// ParameterTitle returns what a designer calls a number, as in "Arrow, Weapon: Damage".
func ParameterTitle(project *content.Project, parameter sweep.Parameter) string {
	if r := project.Record(parameter.Record); r != nil {
		for _, c := range form.Root(project, r).Tunable() {
			if c.Pointer.String() == parameter.Pointer && r.Kind() == content.Settings {
				return c.Title
			} else if c.Pointer.String() == parameter.Pointer {
				return r.Name() + ", " + c.Title
			}
		}
	}
	return parameter.Pointer + " of " + parameter.Record
}

// DescribePoint says how the games went at one value.
func DescribePoint(p sweep.Point) string {
	text := fmt.Sprintf("At %s, it wins %s, with %s lives left.", exact(p.Value), p.Summary.WinRate, prose.ShortNumber(p.Summary.Lives))
	if p.Summary.NoLives {
		text = fmt.Sprintf("At %s, it wins %s.", exact(p.Value), p.Summary.WinRate)
	}
	if p.Summary.Stopped > 0 {
		text += fmt.Sprintf(" %d had to be stopped: %s", p.Summary.Stopped, p.Limit)
	}
	return text
}

func deaths(project *content.Project, result *sweep.Result) chart.Chart {
	c := chart.Chart{Title: "Where enemies die", Note: "No enemy died."}
	program, err := sim.Compile(project, result.Stage, nil)
	if len(result.Summary.Deaths) == 0 {
		return c
	}
	if err != nil || slices.Contains(result.Outdated(project), string(content.Stages)+"/"+result.Stage) {
		c.Note = "The stage has changed since these games."
		return c
	}
	size := program.Stage.Size
	plot := chart.Heat{Picture: picture(program), Across: float32(size.X), Down: float32(size.Y), Format: prose.ShortNumber}
	for _, d := range result.Summary.Deaths {
		mean := perGame(&result.Summary, float64(d.Count))
		plot.Tiles = append(plot.Tiles, chart.Tile{X: d.X, Y: d.Y, Value: mean, Figure: fmt.Sprintf("Tile %d, %d: %s a game, %d in all.", d.X, d.Y, prose.ShortNumber(mean), d.Count)})
	}
	c.Note, c.Plot = "Deaths on each tile, in an average game.", plot
	return c
}

// picture draws a stage edge to edge, and dims it so that the heat stands out on any ground.
func picture(program *sim.Program) *image.RGBA {
	const longestSide = 768
	size := program.Stage.Size
	tile := longestSide / max(size.X, size.Y)
	if tile > 1 { // else the terrain shows seams
		tile = math.Floor(tile)
	}
	dst := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(size.X*tile)), int(math.Ceil(size.Y*tile))))
	area, shown, rows := draw.Rect{W: float32(dst.Rect.Dx()), H: float32(dst.Rect.Dy())}, view.New(art.NewCache()), sim.NewRows(program)
	list := shown.Begin(program.Project, view.Camera{Tile: float32(tile)}, area)
	shown.DrawGround(&program.Stage)
	for _, placed := range program.Stage.Placed {
		shown.DrawAtRest(rows.Placed(placed), placed.At, draw.White)
	}
	shown.DrawOverhead(&program.Stage)
	list.Box(area, 0, draw.Fade(draw.RGB(0x10121c), 0.5))
	soft.Over(dst, list)
	return dst
}
