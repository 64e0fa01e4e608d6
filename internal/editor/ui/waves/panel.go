// Package waves is the wave editor: a table of a stage's waves, a chart of
// their health, and a timeline of the selected one with a lane for each group.
package waves

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A Panel shows the waves of one stage.
type Panel struct {
	Object fyne.CanvasObject
	// Tools is the chart and the buttons that add waves: one row, to go beside the tabs.
	Tools fyne.CanvasObject

	doc *document.Document
	// playFrom starts the stage at a wave, by its index.
	playFrom  func(wave int)
	project   *content.Project
	stage     *content.Record
	edits     edit.Waves
	waves     []wave
	measuring job.Latest
	// selected is the index of the wave on the timeline.
	selected int

	table         *table
	timeline      *timeline
	chart         *healthChart
	add, stronger *kit.Button
	full, empty   *fyne.Container
	advice        *kit.Text
	first         *kit.Button
}

// New makes a panel that follows the current stage while it is on show.
func New(doc *document.Document, playFrom func(wave int)) *Panel {
	p := &Panel{doc: doc, playFrom: playFrom, advice: kit.NewNote("", 2)}
	p.table, p.timeline, p.chart = newTable(p), newTimeline(p), newChart(p)
	p.add = kit.NewButton(kit.Flat, theme.ContentAddIcon(), "Wave", p.addWave)
	p.stronger = kit.NewTool(theme.MediaFastForwardIcon(), "Add stronger…", p.askStronger)
	p.add.Tip, p.stronger.Tip = "Add a wave at the end", "Add stronger: repeat the last wave, stronger each time"
	p.Tools = kit.Row(0, 0, container.NewStack(p.chart), p.add, p.stronger)

	p.first = kit.NewButton(kit.Primary, theme.ContentAddIcon(), "Make the first wave", p.addWave)
	p.advice.Align, p.advice.Points = fyne.TextAlignCenter, kit.TextSize
	p.empty = container.NewCenter(kit.Column(10, kit.Sized(400, 0, p.advice), container.NewCenter(p.first)))
	p.full = kit.Beside(p.table.object, kit.Rule(), p.timeline.object)
	p.Object = container.NewStack(p.full, p.empty)
	p.refresh()
	doc.Subscribe(document.Redraw|document.Stage|document.Tab, p.show)
	doc.Subscribe(document.PartSelected|document.Tab, p.followPart)
	doc.Subscribe(document.Closed, p.measuring.Cancel)
	return p
}

// show presents the stage, which may be missing or have errors.
func (p *Panel) show() {
	project := p.doc.Project()
	stage := project.Lookup(content.Stages, p.doc.Stage())
	if !p.Object.Visible() || p.doc.View == document.SheetView || project == p.project && stage == p.stage {
		return
	}
	before, file := p.waves, ""
	if stage != nil {
		file = stage.File()
	}
	p.project, p.stage, p.waves = project, stage, readWaves(project, stage)
	p.measure(before, file == p.edits.File)
	selected := p.selected
	if file != p.edits.File {
		p.edits.File, selected, p.timeline.span = file, 0, 0
	} else if changed := firstChange(before, p.waves); changed >= 0 {
		selected = changed // so that an undo, or an edit in the inspector, can be seen
	}
	p.table.drag = rowDrag{}
	p.choose(selected)
}

// measure plays the waves in the background for their totals. Those of the same stage keep theirs meanwhile, so that nothing blinks.
func (p *Panel) measure(before []wave, sameStage bool) {
	if sameStage && len(before) == len(p.waves) {
		for i, w := range before {
			p.waves[i].WaveTotal, p.waves[i].measured = w.WaveTotal, w.measured
		}
	}
	project, stage, waves := p.project, p.stage, p.waves
	if stage == nil {
		p.measuring.Cancel()
		return
	}
	p.measuring.Start(0, func(ctx context.Context) func() {
		totals, err := measure.Waves(ctx, project, stage)
		return func() {
			for i := range waves {
				if waves[i].WaveTotal, waves[i].measured = (measure.WaveTotal{}), err == nil; err == nil {
					waves[i].WaveTotal = totals[i]
				}
			}
			p.chart.show()
			p.table.Refresh()
		}
	})
}

// choose puts a wave on the timeline, or the nearest one that there is.
func (p *Panel) choose(wave int) {
	wave = max(min(wave, len(p.waves)-1), 0)
	moved := wave != p.selected || p.timeline.span == 0
	p.selected = wave
	if moved {
		p.timeline.reset()
	}
	p.refresh()
	if moved && len(p.waves) > 0 {
		p.table.ScrollTo(wave)
	}
}

func (p *Panel) refresh() {
	some := len(p.waves) > 0
	kit.SetShown(p.full, some)
	kit.SetShown(p.empty, !some)
	p.add.SetEnabled(p.stage != nil)
	p.add.ID = "New wave"
	p.stronger.SetEnabled(some)
	p.chart.show()
	if some {
		p.table.SetCursor(p.selected)
		p.table.Refresh()
		p.timeline.show()
		return
	}
	advice, ready := adviceFor(p.project, p.stage)
	p.advice.SetText(advice)
	kit.SetShown(p.first, ready)
	p.empty.Refresh()
}

// adviceFor says what to do about a stage with no waves, and whether that is to add one.
func adviceFor(project *content.Project, stage *content.Record) (advice string, ready bool) {
	switch {
	case stage == nil:
		return "Waves belong to a stage.\nPress + beside Stages in the library to make one.", false
	case !stage.Written().IsObject():
		return stage.Name() + " can't be read.\nThe Problems tab says why.", false
	case len(project.Records(content.Enemies)) == 0:
		return "A wave needs an enemy to send.\nPress + beside Enemies in the library to make one.", false
	default:
		return stage.Name() + " has no waves yet.\nMake one, then pick its enemies and drag them into place.", true
	}
}

// do runs a command, and selects a wave if it has changed anything.
func (p *Panel) do(command edit.Command, selects int) {
	before := p.project
	p.doc.Do(command)
	if p.project != before && selects != p.selected {
		p.choose(selects)
	}
	if p.project != before && p.doc.File() == p.edits.File && len(p.waves) > 0 {
		p.inspect(edit.WaveAt(p.selected))
	}
}

func (p *Panel) addWave()        { p.do(p.edits.Add(p.doc.Recent()), len(p.waves)) }
func (p *Panel) duplicateWave()  { p.do(p.edits.Duplicate(p.selected), p.selected+1) }
func (p *Panel) deleteWave()     { p.do(p.edits.Delete(p.selected), p.selected) }
func (p *Panel) moveWave(to int) { p.do(p.edits.Move(p.selected, to), to) }

// inspect has the inspector show a wave or a group.
func (p *Panel) inspect(pointer jsondoc.Pointer) { p.doc.SelectPart(p.edits.File, pointer) }

// pick is the designer's choice of a wave.
func (p *Panel) pick(wave int) {
	p.choose(wave)
	p.inspect(edit.WaveAt(p.selected))
}

// followPart puts on the timeline the wave that has been selected elsewhere, as by a problem.
func (p *Panel) followPart() {
	part := p.doc.Part()
	if p.doc.File() != p.edits.File || len(part) < 2 || !part.Within(edit.WaveAt(0).Parent()) {
		return
	}
	if wave, _ := jsondoc.Index(part[1]); wave != p.selected {
		p.choose(wave)
	}
}
