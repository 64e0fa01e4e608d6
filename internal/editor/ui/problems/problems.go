// Package problems lists what is wrong with a project.
package problems

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/mend"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A Panel is the list of problems. A click on one goes to it.
type Panel struct {
	Object fyne.CanvasObject
	// Tally counts the problems in words, for the tab.
	Tally *kit.Text

	doc      *document.Document
	goTo     func(content.Problem)
	fixes    mend.Cache
	problems []content.Problem
	list     *kit.List
	empty    *kit.Text
}

// New makes a panel that follows a document.
func New(doc *document.Document, goTo func(content.Problem)) *Panel {
	p := &Panel{Tally: kit.NewNote("", 1).Tight(), doc: doc, goTo: goTo, list: &kit.List{}, empty: kit.NewNote("Nothing is wrong. Problems show up here as you type.", 1)}
	p.list.Init(p.list, "Problems", func() int { return len(p.problems) }, p.newRow)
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

func (p *Panel) newRow() (kit.ListRow, func(int)) {
	mark, record, message := kit.NewPicture(15), kit.NewNote("", 1), kit.NewText("")
	fixes := NewFixes(func(command edit.Command) { fix(p.doc, command) })
	line := kit.Row(6, 2, mark, kit.Sized(104, 0, record), message, fixes.Object)
	row := kit.NewPressable(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(6, 0, line)), nil)
	return row, func(i int) {
		problem := p.problems[i]
		row.ID, row.Tip = fmt.Sprint("Problem ", i+1), fmt.Sprintf("%s, line %d", problem.File, problem.Line)
		row.OnPress = func() { p.goTo(problem) }
		mark.SetIcon(kit.SeverityIcon(problem.Severity == content.Error))
		message.SetText(problem.Message)
		record.SetText(workspace.NameOf(p.doc.Project(), problem.File))
		fixes.Show(fmt.Sprint("Fix ", i+1), p.fixes.For(p.doc.Project(), problem))
		kit.Relayout(line)
	}
}
