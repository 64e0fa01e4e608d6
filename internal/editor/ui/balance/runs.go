package balance

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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
}

func newRuns(watch func(seed int64)) *runs {
	l := &runs{}
	l.Length = func() int { return len(l.games) }
	l.CreateItem = func() fyne.CanvasObject {
		return newRunRow(func(seed int64) {
			l.watched = seed
			l.Refresh()
			watch(seed)
		})
	}
	l.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		if row, ok := o.(*runRow); ok {
			row.show(&l.games[i], l.games[i].Seed == l.watched)
		}
	}
	l.Init(l, "Games")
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

type runRow struct {
	kit.Pressable
	seed  int64
	cells [len(report.RunHeadings)]*kit.Text
}

func newRunRow(watch func(seed int64)) *runRow {
	r, cells := &runRow{}, container.NewGridWithColumns(len(report.RunHeadings))
	for i := range r.cells {
		r.cells[i] = kit.NewText("")
		cells.Add(kit.Pad(4, 2, r.cells[i]))
	}
	icon := kit.Sized(runMargin, 0, kit.NewPicture(14).SetIcon(theme.MediaPlayIcon(), kit.ColorDim))
	r.Init(r, kit.Flat, kit.Row(0, 1, icon, cells), func() { watch(r.seed) })
	return r
}

func (r *runRow) show(run *sweep.Run, watched bool) {
	r.seed, r.ID = run.Seed, fmt.Sprint("Game ", run.Seed)
	r.SetSelected(watched)
	for i, text := range report.RunCells(run) {
		colour := theme.ColorNameForeground
		if i == 1 && run.Outcome != sweep.Won {
			colour = kit.SeverityColor(run.Outcome != sweep.Timeout)
		}
		r.cells[i].Set(text, colour)
	}
}
