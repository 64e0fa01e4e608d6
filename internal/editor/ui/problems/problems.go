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
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/mend"
)

// A Panel is the list of problems. A click on one goes to it.
type Panel struct {
	Object fyne.CanvasObject
	// OnFix runs the fix that has been clicked.
	OnFix func(edit.Command)

	fixes    mend.Memory
	project  *content.Project
	problems []content.Problem
	list     *kit.List
	empty    *kit.Text
}

// New makes an empty panel.
func New(goTo func(content.Problem)) *Panel {
	p := &Panel{list: &kit.List{}, empty: kit.NewNote("Nothing is wrong. Problems show up here as you type.", 1)}
	p.list.Length = func() int { return len(p.problems) }
	p.list.CreateItem = func() fyne.CanvasObject { return newRow(goTo, func(fix edit.Command) { p.OnFix(fix) }) }
	p.list.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		if r, ok := o.(*row); ok {
			r.show(p.project, i, p.problems[i], p.fixes.For(p.project, p.problems[i]))
		}
	}
	p.list.Init(p.list, "Problems")
	p.Object = container.NewStack(kit.Pad(4, 3, p.list), kit.Pad(12, 8, kit.Column(0, p.empty)))
	return p
}

// Show presents a project's problems, the errors first.
func (p *Panel) Show(project *content.Project, problems []content.Problem) {
	wasEmpty := len(p.problems) == 0
	p.project, p.problems = project, slices.Clone(problems)
	slices.SortStableFunc(p.problems, func(a, b content.Problem) int { return strings.Compare(string(a.Severity), string(b.Severity)) })
	kit.SetShown(p.empty, len(problems) == 0)
	if !wasEmpty || len(problems) > 0 {
		p.list.Refresh()
	}
}

// Tally counts problems in words, as in "1 error, 2 warnings", and gives the colour of the worst.
func Tally(problems []content.Problem) (string, fyne.ThemeColorName) {
	counts := map[content.Severity]int{}
	for _, problem := range problems {
		counts[problem.Severity]++
	}
	var tally []string
	for _, severity := range []content.Severity{content.Error, content.Warning} {
		if n := counts[severity]; n == 1 {
			tally = append(tally, fmt.Sprint("1 ", severity))
		} else if n > 1 {
			tally = append(tally, fmt.Sprintf("%d %ss", n, severity))
		}
	}
	return strings.Join(tally, ", "), kit.SeverityColor(counts[content.Error] > 0)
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
