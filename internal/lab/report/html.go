package report

import (
	"bytes"
	_ "embed" // for the page's template
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"image/png"
	"io"
	"strconv"
	"unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

//go:embed page.html
var pageText string

// page is an html/template, which escapes a designer's words for wherever they land.
var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"n":      func(x float32) string { return strconv.FormatFloat(float64(x), 'f', 1, 32) },
	"anchor": func(align float32) string { return [...]string{"start", "middle", "end"}[int(align*2)] },
	"hex":    func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) },
	"png":    inline,
}).Parse(pageText))

// mostRows is how many games the page lists.
const mostRows = 1000

// A pageData is what the page shows.
type pageData struct {
	Game, Stage string
	Head        *chart.Drawing
	// Lines are listed under their Heading.
	Heading string
	Lines   []string
	Charts  []*chart.Drawing
	// Rows are the first of some Games.
	Games    int
	Headings [len(RunHeadings)]string
	Rows     [][len(RunHeadings)]string
}

// The widths of the page's charts.
const wide, narrow = 1000, 480

// WriteHTML writes a page that has no script, and needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	v := pageData{Game: r.Game, Stage: r.Stage, Head: r.WinRate.Lay(wide, 0, guessWidth), Heading: "What stands out", Games: len(r.Result.Runs), Headings: RunHeadings}
	v.Lines = xslices.Map(r.Findings, func(f Finding) string { return f.Text })
	if len(v.Lines) == 0 {
		v.Lines = []string{r.NothingFound()}
	}
	v.Charts = xslices.Map([]chart.Chart{r.Waves, r.Gold, r.Deaths, r.Towers, r.Cards}, func(c chart.Chart) *chart.Drawing { return c.Lay(narrow, 300, guessWidth) })
	v.Rows = xslices.Map(r.Result.Runs[:min(v.Games, mostRows)], func(run sweep.Run) [len(RunHeadings)]string { return RunCells(&run) })
	return page.Execute(w, v)
}

// WriteCurve writes the page for a number that was varied. answer may be nil.
func WriteCurve(w io.Writer, project *content.Project, curve *sweep.Curve, answer *sweep.Answer) error {
	v := pageData{Game: project.Name(), Stage: stageName(project, curve.Stage), Heading: "How the games went"}
	if len(curve.LeftOut) > 0 {
		v.Lines = append(v.Lines, LeftOut(curve.LeftOut))
	}
	var chosen *float64
	if answer != nil {
		v.Lines = append(v.Lines, answer.Verdict)
		if answer.Found {
			chosen = &answer.Value
		}
	}
	v.Lines = append(v.Lines, xslices.Map(curve.Points, DescribePoint)...)
	v.Head = Curve(curve, ParameterTitle(project, curve.Parameter), chosen).Lay(wide, 380, guessWidth)
	return page.Execute(w, v)
}

// guessWidth errs on the wide side, since the reader's font is unknown.
func guessWidth(text string) (width float32) {
	for _, r := range text {
		switch {
		case r >= 0x2e80 || r == 'W' || r == 'M' || r == 'm' || r == 'w' || r == '%': // from there on, scripts are square
			width += chart.TextSize
		case unicode.IsUpper(r) || unicode.IsDigit(r):
			width += chart.TextSize * 0.68
		case r == ' ' || r == ',' || r == '.':
			width += chart.TextSize * 0.33
		default:
			width += chart.TextSize * 0.57
		}
	}
	return width
}

func inline(picture *image.RGBA) (template.URL, error) {
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}
