// Package library lists a project's records by kind.
package library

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
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A DropTarget is what a record can be dragged to.
type DropTarget interface {
	// Carry is called as a record is dragged over the window, and Drop when it is let go.
	Carry(r *content.Record, at fyne.Position)
	Drop()
}

// A Library is a search box over a list of records.
type Library struct {
	Object fyne.CanvasObject
	Search *kit.Entry
	// OnFamilies is called when families are switched on or off.
	OnFamilies func(shown bool)

	doc      *document.Document
	project  *content.Project
	target   DropTarget
	selected string
	folded   map[content.Kind]bool
	items    []item
	list     *list
	empty    *kit.Text
	order
}

// An item is a record, a recording, or with neither the heading of a kind. Items that are equal look the same.
type item struct {
	kind      content.Kind
	record    *content.Record
	recording string
	// count is a heading's records, and a stage's place in the order of play, from 1.
	count            int
	depth            int
	worst            content.Severity
	unsaved          bool
	selected, folded bool
}

func (it item) isHeading() bool { return it.record == nil && it.recording == "" }

// Kinds lists the kinds that have a heading, in order.
func Kinds() []content.Kind {
	kinds := content.Kinds()
	return slices.Insert(kinds, slices.Index(kinds, content.Statuses), content.Components)
}

// New makes a library that follows a document.
func New(doc *document.Document, target DropTarget) *Library {
	l := &Library{doc: doc, target: target, folded: map[content.Kind]bool{}, OnFamilies: func(bool) {}, Search: kit.NewEntry("Search", "Search…"), empty: kit.NewNote("", 3)}
	l.Search.OnTyped, l.Search.OnKey, l.Search.Replaces = func(string) { l.rebuild() }, l.key, true
	l.alphabets = map[content.Kind]*usage.Alphabet{}
	l.list = &list{library: l}
	l.list.Init(l.list, "Library", func() int { return len(l.items) }, l.newRow)
	l.familiesSwitch = kit.NewTool(kit.Icon("families"), "Families", func() {
		l.ShowFamilies(!l.families)
		l.OnFamilies(l.families)
	})
	l.familiesSwitch.Tip = "Families: set each variant in under what it is based on"
	l.Object = kit.Frame(kit.Pad(8, 4, kit.Row(4, 0, l.Search, l.familiesSwitch)), container.NewStack(kit.Pad(4, 2, l.list), kit.Pad(12, 8, kit.Column(0, l.empty))), nil)
	doc.AddSearchBox(l.Search)
	doc.Subscribe(document.Redraw|document.Failures, l.show)
	doc.Subscribe(document.Closed, l.settling.Cancel)
	return l
}

func (l *Library) show() {
	project, selected := l.doc.Project(), l.doc.File()
	moved := selected != l.selected
	edited, placedAs := project != l.project, l.placedAs
	l.project, l.selected = project, selected
	l.holdPlace()
	if r := project.Record(selected); moved && r != nil {
		l.folded[r.Kind()] = false
		if !l.matches(r) {
			l.Search.Put("", l.Search.PlaceHolder)
		}
	}
	l.update(edited)
	if moved || l.placedAs != placedAs {
		l.showSelected()
	}
}

// showSelected brings the cursor and the view to the selected record.
func (l *Library) showSelected() {
	i := l.selectedIndex()
	if i < 0 {
		return
	}
	l.list.SetCursor(i)
	if l.list.Size().Height > 0 { // or else it is done once there is room
		if l.items[i-1].isHeading() { // the first of a kind brings its heading into view
			l.list.ScrollTo(i - 1)
		}
		l.list.ScrollTo(i)
	}
}

// Resize implements fyne.Widget.
func (l *list) Resize(size fyne.Size) {
	first := l.Size().Height == 0 && size.Height > 0
	l.List.Resize(size)
	if first {
		l.ScrollTo(l.Cursor())
	}
}

func (l *Library) selectedIndex() int {
	return slices.IndexFunc(l.items, func(it item) bool { return it.selected && it.record.File() == l.selected })
}

// matches searches names, ids and components, so "trap" finds every trap.
func (l *Library) matches(r *content.Record) bool {
	if l.Search.Text == "" {
		return true
	}
	texts := []string{r.Name(), r.ID()}
	for component := range r.Value().Get("components").Members() {
		texts = append(texts, component)
	}
	return prose.Matches(l.Search.Text, texts...)
}

func (l *Library) rebuild() { l.update(false) }

// update lists the records. With edited, a row's thumbnail and heirs may have changed, though its record has not.
func (l *Library) update(edited bool) {
	var items []item
	several := map[*content.Record]bool{}
	for _, r := range l.doc.Several() {
		several[r] = true
	}
	searching := strings.TrimSpace(l.Search.Text) != ""
	places := map[*content.Record]int{}
	for i, id := range play.Stages(l.project) {
		places[l.project.Lookup(content.Stages, id)] = i + 1
	}
	for _, kind := range Kinds() {
		heading := item{kind: kind, folded: l.folded[kind] && !searching}
		var rows []item
		for _, m := range l.listed(kind) {
			r := m.Record
			rows = append(rows, item{
				kind: kind, record: r, count: places[r], depth: m.Depth,
				worst: form.Worst(l.doc.ProblemIndex()[r.File()]), unsaved: l.doc.IsUnsaved(r.File()), selected: r.File() == l.selected || several[r],
			})
		}
		if kind == content.Sounds {
			for _, name := range l.project.Recordings() {
				if prose.Matches(l.Search.Text, name) {
					rows = append(rows, item{kind: kind, recording: name})
				}
			}
		}
		heading.count = len(rows)
		if heading.folded {
			for _, row := range rows {
				heading.unsaved = heading.unsaved || row.unsaved
				if heading.worst != content.Error && row.worst != "" {
					heading.worst = row.worst
				}
			}
			rows = nil
		}
		if heading.count > 0 || !searching {
			items = append(append(items, heading), rows...)
		}
	}
	l.empty.SetText(fmt.Sprintf("Nothing matches %q. Esc clears the search.", l.Search.Text))
	kit.SetShown(l.empty, len(items) == 0)
	earlier := l.items
	// RefreshItem refreshes the whole list too, so it would do that once for each heir of an edited record.
	l.items = items
	if edited || !slices.Equal(earlier, items) {
		l.list.Refresh()
	}
}

// key lets the arrows walk the records, and Enter take the first that is found.
func (l *Library) key(e *fyne.KeyEvent) bool {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[e.Name]
	from := l.selectedIndex()
	switch {
	case kit.IsEnter(e):
		step, from = 1, -1
	case e.Name == fyne.KeyEscape && l.Search.Text != "":
		l.Search.SetText("")
		return true
	case step == 0:
		return false
	}
	for i := from + step; i >= 0 && i < len(l.items); i += step {
		if r := l.items[i].record; r != nil {
			l.doc.Select(r.File())
			break
		}
	}
	return true
}

// click selects a record. Ctrl adds it to the selection or takes it out, and Shift adds all up to it.
func (l *Library) click(file string) {
	held := kit.Modifiers()
	from := l.selectedIndex()
	to := slices.IndexFunc(l.items, func(it item) bool { return it.record != nil && it.record.File() == file })
	if from < 0 || held&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) == 0 {
		l.doc.Select(file)
		return
	}
	var files []string
	stretches := held&fyne.KeyModifierShift != 0
	for i, it := range l.items {
		if it.record != nil && i != to && (it.selected || stretches && min(from, to) <= i && i <= max(from, to)) {
			files = append(files, it.record.File())
		}
	}
	if stretches || !l.items[to].selected || len(files) == 0 {
		files = append(files, file)
	}
	l.doc.SelectSeveral(files)
}
