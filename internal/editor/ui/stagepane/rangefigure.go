package stagepane

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/measure"
)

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
	body := kit.Pad(8, 2, kit.Column(0, t.label, t.line, t.without))
	// However long a figure is, it must not widen the window.
	t.Init(t, kit.Flat, kit.Arrange(func() fyne.Size { return fyne.NewSize(60, body.MinSize().Height) }, body.Resize, body), nil)
	return t
}

var changeColors = map[int]fyne.ThemeColorName{1: theme.ColorNameSuccess, 0: kit.ColorDim, -1: theme.ColorNameWarning}

// show presents a figure of a result. before may be nil.
func (t *figureTile) show(f measure.Figure, of, before *measure.Result) {
	t.ID, t.Tip = "Figure "+f.Label, f.Label+": "+strings.ToLower(f.Help[:1])+f.Help[1:]
	t.label.SetText(f.Label)
	t.value.SetText(f.Text(f.Value))
	change, favour := "", 0
	if before != nil {
		change, favour = f.Change(before.Figure(f.Measure).Value)
	}
	t.change.Set(change, changeColors[favour])
	without, colour := "", kit.ColorDim
	if f.Compared {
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
