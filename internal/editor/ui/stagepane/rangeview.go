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
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/testrange"
)

// A rangeView is the test range's controls above the picture, and its figures below.
type rangeView struct {
	pane   *Pane
	runner *rangeRunner
	// record is the selection, if the range can show it. wanted says that the range is shown in place of the canvas.
	record *content.Record
	wanted bool

	// views is the switch between the canvas and the range.
	views                          fyne.CanvasObject
	toStage, toRange, count, pause *kit.Button
	enemy, tower, level            chooser
	figuresBox                     fyne.CanvasObject
	line, tiles, column            *fyne.Container
	figures                        [testrange.MostFigures]*figureTile
	// noSceneNote says why a trait has no scene.
	verdict, noSceneNote *kit.Text
}

func newRangeView(p *Pane) *rangeView {
	v := &rangeView{pane: p, verdict: kit.NewText(""), noSceneNote: kit.NewNote("", 3)}
	v.noSceneNote.Points, v.noSceneNote.Align = kit.TextSize, fyne.TextAlignCenter
	v.noSceneNote.Hide()
	v.runner = newRangeRunner(func() {
		v.report()
		p.sync()
	})
	v.toStage = kit.NewButton(kit.Flat, nil, "Stage", func() { p.showRange(false) })
	v.toRange = kit.NewButton(kit.Flat, nil, "Range", func() { p.showRange(true) })
	v.toStage.ID, v.toStage.Tip = "Show the stage", "The stage's canvas"
	v.toRange.ID, v.toRange.Tip = "Show the range", "The selected record at work on the test range"
	v.views = kit.NewCard(kit.Row(0, -1, v.toStage, v.toRange))

	const width = 132
	v.enemy = newChooser(width, "Range enemy", "The enemy to try it against", v.pickEnemy)
	v.tower = newChooser(width, "Range tower", "", v.pickTower)
	v.level = newChooser(width, "Range level", "The level to try it at", v.pickLevel)
	v.count = kit.NewButton(kit.Flat, nil, "Crowd", func() {
		count := testrange.Crowd
		if v.runner.Choice().Count == count {
			count = 1
		}
		v.choose(func(c *testrange.Choice) { c.Count = count })
	})
	v.count.Tip = fmt.Sprintf("Send %d enemies, and not one", testrange.Crowd)
	v.pause = kit.NewTool(theme.MediaPauseIcon(), "Pause the range", func() {
		v.runner.Paused = !v.runner.Paused && !p.idle
		p.sync()
	})
	v.line = kit.Row(5, 4, v.level.box, v.tower.box, v.enemy.box, v.count, kit.Spacer(), v.pause)
	v.line.Hide()

	v.tiles = container.NewGridWithRows(1)
	for i := range v.figures {
		v.figures[i] = newFigureTile()
		v.tiles.Add(v.figures[i])
	}
	v.column = kit.Column(4, kit.Indent(8, v.verdict), v.tiles)
	v.figuresBox = kit.Column(0, kit.Rule(), kit.NewBox(kit.ColorPanel, kit.Pad(6, 6, v.column)))
	v.figuresBox.Hide()
	return v
}

// show asks for the selected record's scene.
func (v *rangeView) show() {
	p := v.pane
	v.runner.Show(p.project, v.record, p.doc.BeforeGesture())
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
		p.banner.show(testrange.Explain(v.record, err), nil)
	}
}

// lacksScene reports whether the record is a trait that does nothing by itself.
func (v *rangeView) lacksScene() bool {
	return v.pane.onRange() && v.runner.File() == v.record.File() && v.runner.Result == nil && errors.Is(v.runner.Err, testrange.ErrIncomplete)
}

func (v *rangeView) choose(change func(*testrange.Choice)) {
	if v.pane.onRange() {
		v.runner.Choose(change)
		v.pane.sync()
	}
}

// sync shows who takes part and the figures, or stops the range if it is not on show.
func (v *rangeView) sync() {
	shown := v.pane.onRange()
	kit.SetShown(v.views, v.record != nil)
	v.toStage.SetSelected(!shown)
	v.toRange.SetSelected(shown)
	kit.SetShown(v.line, shown)
	kit.SetShown(v.noSceneNote, v.lacksScene())
	if v.lacksScene() {
		v.noSceneNote.SetText(testrange.Explain(v.record, v.runner.Err))
	}
	kit.SetShown(v.figuresBox, shown && (v.runner.Result != nil || v.runner.Busy()))
	if !shown {
		v.runner.Stop()
		return
	}
	choice, role := v.runner.Choice(), testrange.RoleOf(v.record)
	kit.SetShown(v.enemy.box, role != testrange.Attacker)
	kit.SetShown(v.level.box, role == testrange.Defender && v.record.Value().Get("levels").Len() > 0)
	v.tower.Tip = "The tower to try it with"
	if role == testrange.Defender {
		v.tower.Tip = "An ally beside it, to see what it adds"
	}
	v.put(v.enemy, choice.Enemy, "Enemy")
	v.put(v.tower, choice.Tower, "Tower")
	v.level.Put(nil, v.levelName(choice.Level), theme.ColorNameForeground)
	v.count.SetSelected(choice.Count == testrange.Crowd)
	v.pause.SetSelected(v.runner.Paused || v.pane.idle)
	kit.Relayout(v.line)

	result := cmp.Or(v.runner.Result, &testrange.Result{})
	awaited := v.runner.File() != v.record.File()
	if awaited {
		v.verdict.Set("Measuring…", kit.ColorDim)
	} else {
		v.verdict.Set(result.Verdict, theme.ColorNameForeground)
	}
	for i, tile := range v.figures {
		kit.SetShown(tile, i < max(len(result.Figures), 1))
		if i < len(result.Figures) && !awaited {
			tile.show(result.Figures[i], result, v.runner.Before)
		} else {
			tile.clear() // it keeps its room, so that the picture doesn't jump
		}
	}
	kit.Relayout(v.tiles)
}

// extras are the choices that the range offers beside the project's records.
var extras = map[string]struct{ label, help, sprite string }{
	testrange.Dummy:      {"Dummy", "100 health, and nothing special.", "target"},
	testrange.PlainTower: {"Plain tower", "10 damage once a second, up to 3 tiles away.", "crossbow"},
	testrange.Nobody:     {"No ally", "It works alone.", ""},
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
	others := slices.DeleteFunc(testrange.Candidates(v.pane.project, kinds...), func(r *content.Record) bool { return r == v.record })
	return xslices.Map(others, v.pane.doc.Thumbs.Option)
}

func (v *rangeView) pickEnemy() {
	picker := kit.Picker{Current: v.runner.Choice().Enemy, Brief: true, OnPick: func(id string) { v.choose(func(c *testrange.Choice) { c.Enemy = id }) }}
	picker.Options = append(v.options(content.Enemies), v.extra(testrange.Dummy))
	picker.Open(v.enemy.Button)
}

func (v *rangeView) pickTower() {
	picker := kit.Picker{Current: v.runner.Choice().Tower, Brief: true, OnPick: func(id string) { v.choose(func(c *testrange.Choice) { c.Tower = id }) }}
	if testrange.RoleOf(v.record) == testrange.Defender {
		picker.Options = append(picker.Options, v.extra(testrange.Nobody))
	}
	picker.Options = append(append(picker.Options, v.options(content.Towers, content.Objects)...), v.extra(testrange.PlainTower))
	picker.Open(v.tower.Button)
}

func (v *rangeView) levelName(key string) string {
	if key == "" {
		return "As built"
	}
	return cmp.Or(v.record.Value().Get("levels", key, "name").Text(), "Level "+key)
}

func (v *rangeView) pickLevel() {
	picker := kit.Picker{Current: v.runner.Choice().Level, Brief: true, OnPick: func(key string) { v.choose(func(c *testrange.Choice) { c.Level = key }) }}
	picker.Options = []kit.Option{{Label: v.levelName("")}}
	for key, level := range v.record.Value().Get("levels").Members() {
		picker.Options = append(picker.Options, kit.Option{Value: key, Label: v.levelName(key), Help: level.Get("description").Text()})
	}
	picker.Open(v.level.Button)
}

// A figureTile shows one figure of the range, and how the last edit has changed it.
type figureTile struct {
	kit.Pressable
	label, value, change, without *kit.Text
	line                          *fyne.Container
}

func newFigureTile() *figureTile {
	t := &figureTile{label: kit.NewNote("", 1), value: kit.NewTitle("", 19), change: kit.NewTitle("", kit.SmallText), without: kit.NewNote("", 1)}
	t.value.Tight()
	t.line = kit.Row(6, 1, t.value, t.change)
	t.Init(t, kit.Flat, kit.Sized(60, 0, kit.Pad(8, 2, kit.Column(0, t.label, t.line, t.without))), nil)
	return t
}

var changeColors = map[int]fyne.ThemeColorName{1: theme.ColorNameSuccess, 0: kit.ColorDim, -1: theme.ColorNameWarning}

// show presents a figure of a result. before may be nil.
func (t *figureTile) show(f testrange.Figure, of, before *testrange.Result) {
	t.ID, t.Tip = "Figure "+f.Label, f.Help
	t.label.SetText(f.Label)
	t.value.SetText(f.Text(f.Value))
	change, favour := "", 0
	if before != nil {
		if earlier, had := before.Figure(f.Measure); had {
			change, favour = f.Change(earlier.Value)
		}
	}
	t.change.Set(change, changeColors[favour])
	without, colour := "", kit.ColorDim
	if f.Without.Known || of.Compares() && f.Measure != testrange.DamageForGold {
		without = f.Text(f.Without) + " without"
		if f.Text(f.Without) != f.Text(f.Value) {
			colour = theme.ColorNameForeground
		}
	}
	t.without.Set(without, colour)
	kit.SetShown(t.without, of.Compares())
	kit.Relayout(t.line)
}

func (t *figureTile) clear() {
	t.ID, t.Tip = "", ""
	for _, text := range []*kit.Text{t.label, t.value, t.change, t.without} {
		text.SetText("")
	}
}
