// Package problems lists what is wrong with a project.
package problems

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/mend"
)

// A Panel is the list of problems. A click on one goes to it.
type Panel struct {
	Object fyne.CanvasObject
	// Tally counts the problems in words, for the tab.
	Tally *kit.Text

	doc      *document.Document
	fixes    mend.Cache
	problems []content.Problem
	list     *kit.List
	empty    *kit.Text
}

// New makes a panel that follows a document.
func New(doc *document.Document, goTo func(content.Problem)) *Panel {
	p := &Panel{Tally: kit.NewNote("", 1).Tight(), doc: doc, list: &kit.List{}, empty: kit.NewNote("Nothing is wrong. Problems show up here as you type.", 1)}
	p.list.Length = func() int { return len(p.problems) }
	p.list.CreateItem = func() fyne.CanvasObject { return newRow(goTo, func(command edit.Command) { fix(doc, command) }) }
	p.list.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		if r, ok := o.(*row); ok {
			r.show(doc.Project(), i, p.problems[i], p.fixes.For(doc.Project(), p.problems[i]))
		}
	}
	p.list.Init(p.list, "Problems")
	p.Object = container.NewStack(kit.Pad(4, 3, p.list), kit.Pad(12, 8, kit.Column(0, p.empty)))
	doc.Subscribe(document.Redraw|document.Failures, p.show)
	return p
}

// show lists the errors first.
func (p *Panel) show() {
	if p.doc.View == document.SheetView {
		return
	}
	wasEmpty := len(p.problems) == 0
	p.problems = p.doc.Problems()
	slices.SortStableFunc(p.problems, func(a, b content.Problem) int { return strings.Compare(string(a.Severity), string(b.Severity)) })
	p.Tally.Set(tally(p.problems))
	kit.SetShown(p.Tally, len(p.problems) > 0)
	kit.SetShown(p.empty, len(p.problems) == 0)
	if !wasEmpty || len(p.problems) > 0 {
		p.list.Refresh()
	}
}

// tally counts problems in words, as in "1 error, 2 warnings", and gives the colour of the worst.
func tally(problems []content.Problem) (string, fyne.ThemeColorName) {
	counts := map[content.Severity]int{}
	for _, problem := range problems {
		counts[problem.Severity]++
	}
	var parts []string
	for _, severity := range []content.Severity{content.Error, content.Warning} {
		if n := counts[severity]; n > 0 {
			parts = append(parts, prose.Count(n, string(severity)))
		}
	}
	return strings.Join(parts, ", "), kit.SeverityColor(counts[content.Error] > 0)
}

type row struct {
	kit.Pressable
	problem         content.Problem
	mark            *kit.Picture
	record, message *kit.Text
	fixes           Fixes
	line            *fyne.Container
}

func newRow(goTo func(content.Problem), fix func(edit.Command)) *row {
	r := &row{mark: kit.NewPicture(15), record: kit.NewNote("", 1), message: kit.NewText(""), fixes: NewFixes(fix)}
	r.line = kit.Row(6, 2, r.mark, kit.Sized(104, 0, r.record), r.message, r.fixes.Object)
	r.Init(r, kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, r.line)), func() { goTo(r.problem) })
	return r
}

func (r *row) show(project *content.Project, i int, problem content.Problem, fixes []mend.Fix) {
	r.problem, r.ID, r.Tip = problem, fmt.Sprint("Problem ", i+1), fmt.Sprintf("%s, line %d", problem.File, problem.Line)
	r.mark.SetIcon(kit.SeverityIcon(problem.Severity == content.Error))
	r.message.SetText(problem.Message)
	if record := project.Record(problem.File); record != nil {
		r.record.SetText(record.Name())
	} else {
		r.record.SetText(problem.File)
	}
	r.fixes.Show(fmt.Sprint("Fix ", i+1), fixes)
	kit.Relayout(r.line)
}
