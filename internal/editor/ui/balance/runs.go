package balance

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// runs lists a sweep's games. A click on one opens it, and one on a heading sorts them.
type runs struct {
	kit.List
	object   fyne.CanvasObject
	headings [len(report.RunHeadings)]*kit.Text

	games      []sweep.Run
	column     int
	descending bool
	// watched is the seed of the game that was last opened, or 0.
	watched int64
	watch   func(seed int64)
}

func newRuns(watch func(seed int64)) *runs {
	l := &runs{watch: watch}
	l.Init(l, "Games", func() int { return len(l.games) }, l.newRow)
	head := container.NewGridWithColumns(len(l.headings))
	for i, title := range report.RunHeadings {
		l.headings[i] = kit.NewNote(title, 1)
		button := kit.NewCustomButton(kit.Flat, kit.Sized(0, 24, kit.Pad(4, 0, l.headings[i])), func() { l.sortBy(i, i == l.column && !l.descending) })
		button.ID, button.Tip = "Sort by "+title, "Sort by this"
		head.Add(button)
	}
	l.object = kit.Pad(6, 3, kit.Frame(kit.Column(0, kit.Indent(runMargin, head), kit.Rule()), l, nil))
	return l
}

func (l *runs) show(games []sweep.Run) {
	l.games, l.watched = slices.Clone(games), 0
	l.sortBy(l.column, l.descending)
}

func (l *runs) sortBy(column int, descending bool) {
	l.column, l.descending = column, descending
	slices.SortFunc(l.games, func(a, b sweep.Run) int {
		order := report.CompareRuns(&a, &b, column)
		if descending {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(a.Seed, b.Seed))
	})
	for i, heading := range l.headings {
		heading.Set(report.RunHeadings[i], kit.ColorDim)
		if i == column {
			heading.Set(report.RunHeadings[i], theme.ColorNameHyperlink)
		}
	}
	l.Refresh()
	l.ScrollToOffset(0)
}

// runMargin is the room for a row's icon.
const runMargin = 26

func (l *runs) newRow() (kit.ListRow, func(int)) {
	var cells [len(report.RunHeadings)]*kit.Text
	grid := container.NewGridWithColumns(len(cells))
	for i := range cells {
		cells[i] = kit.NewText("")
		grid.Add(kit.Pad(4, 2, cells[i]))
	}
	var seed int64
	icon := kit.Sized(runMargin, 0, kit.NewPicture(14).SetIcon(theme.MediaPlayIcon(), kit.ColorDim))
	row := kit.NewPressable(kit.Flat, kit.Row(0, 1, icon, grid), func() {
		l.watched = seed
		l.Refresh()
		l.watch(l.watched)
	})
	return row, func(index int) {
		run := &l.games[index]
		seed, row.ID = run.Seed, fmt.Sprint("Game ", run.Seed)
		row.SetSelected(seed == l.watched)
		for i, text := range report.RunCells(run) {
			colour := theme.ColorNameForeground
			if i == 1 && run.Outcome != sweep.Won {
				colour = kit.SeverityColor(run.Outcome != sweep.Timeout)
			}
			cells[i].Set(text, colour)
		}
	}
}
