package jsonpane

import (
	"fmt"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// listedAtOnce is how many problems there is room for. More are scrolled to.
const listedAtOnce = 3

// newProblemList makes the list of the file's problems, to go under its text. It is as high as its rows.
func (p *Pane) newProblemList() *fyne.Container {
	l := &p.problemList
	l.Init(l, "JSON problems", func() int { return len(p.problems) }, p.newProblemRow)
	minSize := func() fyne.Size {
		return fyne.NewSize(0, float32(max(min(l.Length(), listedAtOnce), 1))*(l.MinSize().Height+theme.Padding())-theme.Padding())
	}
	return kit.Column(0, kit.Rule(), kit.Pad(4, 3, kit.Arrange(minSize, l.Resize, l)))
}

func (p *Pane) newProblemRow() (kit.ListRow, func(int)) {
	mark, line, message := kit.NewPicture(15), kit.NewNote("", 1), kit.NewText("")
	row := kit.NewPressable(kit.Flat, kit.Pad(6, 2, kit.Row(6, 2, mark, kit.Sized(64, 0, line), message)), nil)
	return row, func(i int) {
		problem := p.problems[i]
		row.ID, row.Tip, row.OnPress = fmt.Sprint("JSON problem ", i+1), problem.Message, func() {
			p.GoTo(problem.Line, problem.Column)
			kit.Focus(p.view)
		}
		mark.SetIcon(kit.SeverityIcon(problem.Severity == content.Error))
		line.SetText(fmt.Sprint("Line ", problem.Line))
		message.SetText(problem.Message)
	}
}

// problemsOn returns those of a line, which counts from 1.
func (p *Pane) problemsOn(line int) []content.Problem {
	from := func(line int) int {
		return sort.Search(len(p.problems), func(i int) bool { return p.problems[i].Line >= line })
	}
	return p.problems[from(line):from(line+1)]
}
