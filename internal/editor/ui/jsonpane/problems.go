package jsonpane

import (
	"fmt"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// listedAtOnce is how many problems there is room for. More are scrolled to.
const listedAtOnce = 3

// A problemList is the file's problems, under its text.
type problemList struct {
	kit.List
	object *fyne.Container
}

type row struct {
	kit.Pressable
	mark          *kit.Picture
	line, message *kit.Text
}

func newProblemList(p *Pane) *problemList {
	l := &problemList{}
	l.Length = func() int { return len(p.problems) }
	l.CreateItem = func() fyne.CanvasObject {
		r := &row{mark: kit.NewPicture(15), line: kit.NewNote("", 1), message: kit.NewText("")}
		r.Init(r, kit.Flat, kit.Pad(6, 2, kit.Row(6, 2, r.mark, kit.Sized(64, 0, r.line), r.message)), nil)
		return r
	}
	l.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		if r, ok := o.(*row); ok {
			problem := p.problems[i]
			r.ID, r.Tip, r.OnPress = fmt.Sprint("JSON problem ", i+1), problem.Message, func() {
				p.GoTo(problem.Line, problem.Column)
				kit.Focus(p.view)
			}
			r.mark.SetIcon(kit.SeverityIcon(problem.Severity == content.Error))
			r.line.SetText(fmt.Sprint("Line ", problem.Line))
			r.message.SetText(problem.Message)
		}
	}
	l.Init(l, "JSON problems")
	l.object = kit.Column(0, kit.Rule(), kit.Pad(4, 3, container.New(fitRows{l}, l)))
	return l
}

// fitRows makes a listing as high as its rows.
type fitRows struct{ *problemList }

func (r fitRows) Layout(_ []fyne.CanvasObject, size fyne.Size) { r.Resize(size) }

func (r fitRows) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, float32(max(min(r.Length(), listedAtOnce), 1))*(r.problemList.MinSize().Height+theme.Padding())-theme.Padding())
}

// problemsOn returns those of a line, which counts from 1.
func (p *Pane) problemsOn(line int) []content.Problem {
	from := func(line int) int {
		return sort.Search(len(p.problems), func(i int) bool { return p.problems[i].Line >= line })
	}
	return p.problems[from(line):from(line+1)]
}
