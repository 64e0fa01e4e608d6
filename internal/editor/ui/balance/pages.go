package balance

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/lab/chart"
	"github.com/towersmith/towersmith/internal/lab/report"
)

// pages is the list on the left, and what it opens.
type pages struct {
	all            []*page
	page, tunePage *page
	body           *fyne.Container

	empty          *fyne.Container
	advice         *kit.Text
	chart, winRate *chartView
	scroll         *container.Scroll
	found          *fyne.Container
	nothing        *kit.Text
	runs           *runs
	tuner          *tuner
}

// A page with a chart shares one view with the others.
type page struct {
	button *kit.Button
	object fyne.CanvasObject
	chart  func(*report.Report) *chart.Chart
}

func (p *Panel) newPages() fyne.CanvasObject {
	p.chart, p.winRate, p.runs, p.tuner = newChartView("Chart"), newChartView("Win rate"), newRuns(p.watch), newTuner(p)
	p.advice, p.nothing, p.found = kit.NewNote("", 3), kit.NewNote("", 2), kit.Column(0)
	p.advice.Align, p.advice.Points = fyne.TextAlignCenter, kit.TextSize
	p.empty = container.NewCenter(kit.Sized(420, 0, p.advice))
	p.scroll = container.NewVScroll(kit.Pad(14, 8, p.chart))
	summary := container.NewVScroll(kit.Pad(8, 8, kit.Column(4,
		kit.Pad(6, 0, kit.Column(10, p.winRate, kit.NewTitle("What stands out", chart.TextSize))), p.found, kit.Pad(6, 0, p.nothing))))
	list := kit.Column(1)
	add := func(title string, object fyne.CanvasObject, pick func(*report.Report) *chart.Chart) *page {
		added := &page{object: object, chart: pick}
		added.button = kit.NewCustomButton(kit.Flat, kit.Sized(96, 26, kit.Pad(8, 0, kit.NewText(title))), func() { p.open(added) })
		added.button.ID, p.all = title+" page", append(p.all, added)
		list.Add(added.button)
		return added
	}
	p.page = add("Findings", summary, nil)
	add("Waves", p.scroll, func(r *report.Report) *chart.Chart { return &r.Waves })
	add("Gold", p.scroll, func(r *report.Report) *chart.Chart { return &r.Gold })
	add("Towers", p.scroll, func(r *report.Report) *chart.Chart { return &r.Towers })
	add("Cards", p.scroll, func(r *report.Report) *chart.Chart { return &r.Cards })
	add("Deaths", p.scroll, func(r *report.Report) *chart.Chart { return &r.Deaths })
	add("Games", p.runs.object, nil)
	p.tunePage = add("Tune", p.tuner.object, nil)
	p.body = container.NewStack(summary, p.scroll, p.runs.object, p.tuner.object, p.empty)
	// The list scrolls, so that the dock can be dragged low to watch a game.
	return container.NewBorder(nil, nil, container.NewBorder(nil, nil, nil, kit.Rule(), container.NewVScroll(kit.Pad(5, 5, list))), nil, p.body)
}

func (p *Panel) open(to *page) {
	p.page, p.failure = to, ""
	p.host.MakeRoom()
	p.showPage()
	p.showStatus()
}

func (p *Panel) showPage() {
	front := p.page.object
	switch {
	case p.stage == "":
		front = p.empty
	case p.page == p.tunePage:
		p.tuner.show()
	case p.shown == nil:
		front = p.empty
	case p.page.chart != nil && p.chart.shown != p.page.chart(p.shown.Report):
		p.chart.show(p.page.chart(p.shown.Report))
		p.scroll.Offset = fyne.Position{}
		p.scroll.Refresh()
	}
	for _, o := range p.body.Objects {
		kit.SetShown(o, o == front)
	}
	for _, each := range p.all {
		each.button.SetSelected(each == p.page)
	}
	kit.Relayout(p.body)
}

// showAdvice fills the page that stands in for those with nothing to show.
func (p *Panel) showAdvice() {
	switch {
	case p.stage == "":
		p.advice.SetText("The bot needs a stage to play.\nPress + beside Stages in the library to make one.")
	case p.playing.Busy():
		p.advice.SetText("The bot is playing.\nYou can go on editing meanwhile.")
	default:
		p.advice.SetText("How hard is " + p.stageName() + "?\nPress Run. The bot plays it many times, with other luck each time, and these pages tell how that went.")
	}
}

// fillPages gives the pages another sweep.
func (p *Panel) fillPages() {
	if p.shown == nil {
		return
	}
	p.winRate.show(&p.shown.WinRate)
	p.runs.show(p.shown.Result.Runs)
	p.nothing.SetText(p.shown.NothingFound())
	kit.SetShown(p.nothing, len(p.shown.Findings) == 0)
	p.found.Objects = nil
	for i, f := range p.shown.Findings {
		text := kit.NewText(f.Text)
		text.Lines = 3
		mark := kit.NewPicture(15).SetIcon(theme.InfoIcon(), theme.ColorNameHyperlink)
		row := kit.NewCustomButton(kit.Flat, kit.Pad(6, 3, kit.Row(8, 1, mark, text)), func() { p.follow(f) })
		row.ID = fmt.Sprint("Finding ", i+1)
		p.found.Objects = append(p.found.Objects, row)
	}
	p.all[0].object.Refresh()
}

// follow shows what a finding is about in the inspector.
func (p *Panel) follow(f report.Finding) {
	if r := p.project.Record(f.Record); r != nil {
		pointer, _ := jsondoc.ParsePointer(f.Pointer)
		p.doc.Reveal(r.File(), pointer)
	}
}
