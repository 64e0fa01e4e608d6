package stagepane

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// mostFigures is how many there is room for, in rows of figuresInRow.
const mostFigures, figuresInRow = 8, 4

// A rangeView is the test range's controls above the picture, and its figures below.
type rangeView struct {
	pane   *Pane
	runner *rangeRunner
	// record is the selection if the range can show it, or the bearer of a selected component, and project the one that it is in.
	record  *content.Record
	project *content.Project
	bearer  bearerView
	// wanted says that the range is shown in place of the canvas.
	wanted bool

	// views is the switch between the canvas and the range.
	views                          fyne.CanvasObject
	toStage, toRange, count, pause *kit.Button
	enemy, tower, level, health    chooser
	figuresBox                     fyne.CanvasObject
	line, choosers, tiles, column  *fyne.Container
	figures                        [mostFigures]*figureTile
	// noSceneNote says why a trait has no scene.
	verdict, method, noSceneNote *kit.Text
}

func newRangeView(p *Pane) *rangeView {
	v := &rangeView{pane: p, verdict: kit.NewText(""), method: kit.NewNote("", 1), noSceneNote: kit.NewNote("", 3)}
	v.noSceneNote.Points, v.noSceneNote.Align = kit.TextSize, fyne.TextAlignCenter
	v.noSceneNote.Hide()
	v.runner = newRangeRunner(func() {
		v.report()
		p.sync()
	})
	v.runner.Halts = p.debugger.halts
	v.toStage = kit.NewButton(kit.Flat, nil, "Stage", func() { p.showRange(false) })
	v.toRange = kit.NewButton(kit.Flat, nil, "Range", func() { p.showRange(true) })
	v.toStage.ID, v.toStage.Tip = "Show the stage", "The stage's canvas"
	v.toRange.ID, v.toRange.Tip = "Show the range", "The selected record at work on the test range"
	v.views = kit.NewCard(kit.Row(0, -1, v.toStage, v.toRange))

	const width = 124
	v.bearer = bearerView{chooser: newChooser(width, "Range bearer", "Who has the component on the range", v.pickBearer), choices: map[string]string{}}
	v.enemy = newChooser(width, "Range enemy", "The enemy to try it against", v.pickEnemy)
	v.tower = newChooser(width, "Range tower", "", v.pickTower)
	v.level = newChooser(width, "Range level", "The level to try it at", v.pickLevel)
	v.health = newChooser(112, "Range health", "The health that an enemy starts with, to see its later phases", v.pickHealth)
	v.count = kit.NewButton(kit.Flat, nil, "Crowd", func() {
		count := measure.Crowd
		if v.runner.Choice().Count == count {
			count = 1
		}
		v.choose(func(c *measure.Choice) { c.Count = count })
	})
	v.count.Tip = fmt.Sprintf("Send %d enemies, and not one", measure.Crowd)
	v.pause = kit.NewTool(theme.MediaPauseIcon(), "Pause the range", func() {
		v.runner.Paused = !v.runner.Paused && !p.idle
		p.sync()
	})
	v.choosers = kit.Squeezed(5, v.bearer.box, v.level.box, v.tower.box, v.enemy.box, v.health.box)
	v.line = kit.Row(5, 0, v.choosers, v.count, v.pause)
	v.line.Hide()

	v.tiles = container.NewGridWithColumns(figuresInRow)
	for i := range v.figures {
		v.figures[i] = newFigureTile()
		v.tiles.Add(v.figures[i])
	}
	v.column = kit.Column(4, kit.Indent(8, v.verdict), v.tiles, kit.Indent(8, v.method))
	v.figuresBox = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorPanel, kit.Pad(6, 6, v.column)))
	v.figuresBox.Hide()
	return v
}

// show asks for the selected record's scene.
func (v *rangeView) show() {
	p := v.pane
	v.runner.Show(v.project, v.record, p.doc.BeforeGesture())
	p.Surface.show(rangeMode{view: v})
	v.report()
}

// report says why there is no scene, or no new one.
func (v *rangeView) report() {
	p, err := v.pane, v.runner.Err
	if !p.onRange() {
		return
	}
	_, blocked := errors.AsType[*sim.BlockedError](err)
	switch {
	case v.runner.File() != v.record.File() || v.lacksScene(): // the result may still be that of the record selected before
		p.banner.report("", nil)
	case blocked && v.runner.Result != nil:
		p.banner.report("The range goes on with the last good version.", err)
	case blocked || err == nil:
		p.banner.report(v.record.Name()+" can't be shown until this is fixed.", err)
	default:
		p.banner.show(measure.Explain(v.record, err), nil)
	}
}

// lacksScene reports whether the record is a trait that does nothing by itself.
func (v *rangeView) lacksScene() bool {
	return v.pane.onRange() && v.runner.File() == v.record.File() && v.runner.Result == nil && errors.Is(v.runner.Err, measure.ErrIncomplete)
}

func (v *rangeView) choose(change func(*measure.Choice)) {
	if v.pane.onRange() {
		v.runner.Choose(change)
		if wanted := v.runner.wanted; v.pane.OnCast != nil {
			v.pane.OnCast(wanted.file, wanted.choice)
		}
		v.pane.sync()
	}
}

// sync shows who takes part and the figures, or stops the range if it is not on show.
func (v *rangeView) sync() {
	shown := v.pane.onRange()
	kit.SetShown(v.views, v.record != nil && v.pane.game == nil)
	v.toStage.SetSelected(!shown)
	v.toRange.SetSelected(shown)
	kit.SetShown(v.line, shown)
	kit.SetShown(v.noSceneNote, v.lacksScene())
	if v.lacksScene() {
		v.noSceneNote.SetText(measure.Explain(v.record, v.runner.Err))
	}
	kit.SetShown(v.figuresBox, shown && (v.runner.Result != nil || v.runner.Busy()))
	if !shown {
		v.runner.Stop()
		return
	}
	choice, role := v.runner.Choice(), measure.RoleOf(v.record)
	kit.SetShown(v.enemy.box, role != measure.Attacker)
	kit.SetShown(v.level.box, role == measure.Defender && v.record.Value().Get("levels").Len() > 0)
	v.tower.Button.Tip = "The tower to try it with"
	if role == measure.Defender {
		v.tower.Button.Tip = "An ally beside it, to see what it adds"
	}
	v.put(v.enemy, choice.Enemy, "Enemy")
	v.put(v.tower, choice.Tower, "Tower")
	v.level.Put(nil, v.levelName(choice.Level), theme.ColorNameForeground)
	v.health.Put(nil, healthName(choice.Hurt), theme.ColorNameForeground)
	v.count.SetSelected(choice.Count == measure.Crowd)
	v.pause.SetSelected(v.runner.Paused || v.pane.idle)
	lead := v.syncBearer()
	kit.Relayout(v.line)
	kit.Relayout(v.choosers)

	result := cmp.Or(v.runner.Result, &measure.Result{})
	awaited := v.runner.File() != v.record.File() || v.runner.Stale
	if awaited {
		v.verdict.Set("Measuring…", kit.ColorDim)
	} else {
		v.verdict.Set(lead+result.Verdict, theme.ColorNameForeground)
	}
	v.method.SetText(result.Method())
	for i, tile := range v.figures {
		kit.SetShown(tile, i < max(len(result.Notable), figuresInRow+1))
		if i < len(result.Notable) && !awaited {
			tile.show(result.Notable[i], result, v.runner.Before)
		} else {
			tile.clear() // it keeps its room, so that the picture doesn't jump
		}
	}
	kit.Relayout(v.tiles)
}

// extras are the choices that the range offers beside the project's records.
var extras = map[string]struct{ label, help, sprite string }{
	measure.Dummy:      {"Dummy", "100 health, and nothing special.", "target"},
	measure.PlainTower: {"Plain tower", "10 damage once a second, up to 3 tiles away.", "crossbow"},
	measure.Nobody:     {"No ally", "It works alone.", ""},
	measure.Twin:       {"A second one", "Another of it, across the road.", ""},
}

func (v *rangeView) put(s chooser, id, unset string) {
	p := v.pane
	if extra := extras[id]; extra.sprite != "" {
		s.Put(p.doc.Thumbs.Sprite(extra.sprite, 40), extra.label, theme.ColorNameForeground)
	} else {
		p.putRecord(s.Select, p.project.Lookup(content.Towers, id), cmp.Or(extra.label, unset))
	}
}

func (v *rangeView) extra(id string) kit.Option {
	extra := extras[id]
	option := kit.Option{Value: id, Label: extra.label, Help: extra.help}
	if extra.sprite != "" {
		option.Picture = func(pixels int) *image.RGBA { return v.pane.doc.Thumbs.Sprite(extra.sprite, pixels) }
	}
	return option
}

func (v *rangeView) options(kinds ...content.Kind) []kit.Option {
	others := slices.DeleteFunc(measure.Candidates(v.pane.project, kinds...), func(r *content.Record) bool { return r.File() == v.record.File() })
	return xslices.Map(others, v.pane.doc.Thumbs.Option)
}

func (v *rangeView) pickEnemy() {
	picker := kit.Picker{Current: v.runner.Choice().Enemy, Brief: true, OnPick: func(id string) { v.choose(func(c *measure.Choice) { c.Enemy = id }) }}
	picker.Options = append(v.options(content.Enemies), v.extra(measure.Dummy))
	picker.Open(v.enemy.Button)
}

func (v *rangeView) pickTower() {
	picker := kit.Picker{Current: v.runner.Choice().Tower, Brief: true, OnPick: func(id string) { v.choose(func(c *measure.Choice) { c.Tower = id }) }}
	if measure.RoleOf(v.record) == measure.Defender {
		picker.Options = append(picker.Options, v.extra(measure.Nobody), v.extra(measure.Twin))
	}
	picker.Options = append(append(picker.Options, v.options(content.Towers, content.Objects)...), v.extra(measure.PlainTower))
	picker.Open(v.tower.Button)
}

func (v *rangeView) levelName(key string) string {
	if key == "" {
		return "As built"
	}
	return cmp.Or(v.record.Value().Get("levels", key, "name").Text(), "Level "+key)
}

func (v *rangeView) pickLevel() {
	picker := kit.Picker{Current: v.runner.Choice().Level, Brief: true, OnPick: func(key string) { v.choose(func(c *measure.Choice) { c.Level = key }) }}
	picker.Options = []kit.Option{{Label: v.levelName("")}}
	for key, level := range v.record.Value().Get("levels").Members() {
		picker.Options = append(picker.Options, kit.Option{Value: key, Label: v.levelName(key), Help: level.Get("description").Text()})
	}
	picker.Open(v.level.Button)
}

// healthName words the share that an enemy lacks as what it has.
func healthName(hurt float64) string {
	if hurt == 0 {
		return "Full health"
	}
	return fmt.Sprintf("%.0f%% health", 100*(1-hurt))
}

func (v *rangeView) pickHealth() {
	picker := kit.Picker{Current: healthName(v.runner.Choice().Hurt), Brief: true}
	hurts := map[string]float64{}
	for _, percent := range []float64{100, 90, 80, 75, 70, 60, 50, 40, 30, 25, 20, 10, 5} {
		hurt := 1 - percent/100
		hurts[healthName(hurt)], picker.Options = hurt, append(picker.Options, kit.Option{Value: healthName(hurt), Label: healthName(hurt)})
	}
	picker.OnPick = func(name string) { v.choose(func(c *measure.Choice) { c.Hurt = hurts[name] }) }
	picker.Open(v.health.Button)
}
