package dialogs

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A View is a choice of things to list.
type View uint8

// The views. Records have the library, so only the unused are listed here.
const (
	Unused View = iota
	Art
	Paths
	Tags
)

var views = [...]struct {
	label, empty string
	kinds        []usage.Kind
}{
	Unused: {"Unused", "Everything in this project is used.", nil},
	Art:    {"Art and sounds", "There are no images or sound files of your own. Drop some on the window.", []usage.Kind{usage.Image, usage.Atlas, usage.Animation, usage.Recording}},
	Paths:  {"Paths", "No stage has a path. Draw one with the path tool.", []usage.Kind{usage.Path}},
	Tags:   {"Tags and words", "There are no named values, tags, counters or other words.", usage.Words},
}

// An entry is a thing as it is listed.
type entry struct {
	usage.Thing
	label, note string
}

// A browser lists things, each with the buttons that rename and delete it.
type browser struct {
	*document.Document
	index   *usage.Index
	view    View
	entries [len(views)][]entry
	shown   []entry
	marked  int

	tabs   [len(views)]*kit.Button
	search *kit.Entry
	list   *list
	empty  *kit.Text
	head   *fyne.Container
}

// list passes on the keys that Fyne's would swallow once Tab has reached it.
type list struct {
	widget.List
	browser *browser
}

func (l *list) TypedKey(e *fyne.KeyEvent) {
	if !l.browser.key(e) {
		kit.PassKey(l, e)
	}
}

// Browse lists what is unused, or the art, the paths or the tags.
func Browse(d *document.Document, view View) {
	d.LeaveField()
	b := &browser{Document: d, view: view, search: kit.NewEntry("Search names", "Search…"), empty: kit.NewNote("", 2), head: kit.Row(2, len(views)+1)}
	for i := range views {
		b.tabs[i] = kit.NewButton(kit.Flat, nil, views[i].label, func() {
			b.view, b.marked = View(i), 0
			b.filter()
			b.Canvas().Focus(b.search)
		})
		b.head.Add(b.tabs[i])
	}
	b.head.Add(kit.Sized(10, 0, kit.Spacer()))
	b.head.Add(b.search)
	b.search.OnKey, b.search.OnTyped = b.key, func(string) {
		b.marked = 0
		b.filter()
	}
	b.list = &list{browser: b}
	kit.SetRows(&b.list.List, func() int { return len(b.shown) }, b.newRow)
	b.list.ExtendBaseWidget(b.list)
	b.read()
	well := kit.NewBox(kit.ColorPanel, container.NewStack(kit.Pad(3, 3, b.list), kit.Pad(12, 10, kit.Column(0, b.empty))))
	well.Radius = kit.Radius
	keys := kit.NewNote("Click one to go to it. With the arrow keys: Enter goes there, F2 renames, and F8 deletes.", 1)
	kit.Ask(d.Canvas(), "What the project holds", kit.Column(8, b.head, kit.Sized(660, min(d.Canvas().Size().Height-270, 420), well), keys), b.search, kit.Answer{Label: "Close"})
}

// reread follows a rename or a deletion.
func (b *browser) reread() {
	b.read()
	b.Canvas().Focus(b.search)
}

func (b *browser) read() {
	b.index, b.entries = usage.NewIndex(b.Project()), [len(views)][]entry{}
	for _, idle := range b.index.Unused() {
		e := b.entry(idle.Thing)
		e.note += " · " + idle.Why
		b.entries[Unused] = append(b.entries[Unused], e)
	}
	for _, t := range b.index.Things() {
		for i := range views {
			if slices.Contains(views[i].kinds, t.Kind) {
				b.entries[i] = append(b.entries[i], b.entry(t))
			}
		}
	}
	for i, tab := range b.tabs {
		tab.Set(nil, fmt.Sprint(views[i].label, "  ", len(b.entries[i])))
		tab.ID = views[i].label + " list"
	}
	b.filter()
}

func (b *browser) entry(t usage.Thing) entry {
	project := b.index.Project()
	e := entry{t, t.Name, prose.Capitalize(t.Noun(project))}
	if t.Kind == usage.Record {
		e.label = t.Title(project)
	} else if t.Kind.Map() != "" {
		e.note += " of " + workspace.NameOf(project, t.File)
	}
	return e
}

func (b *browser) filter() {
	b.shown = slices.DeleteFunc(slices.Clone(b.entries[b.view]), func(e entry) bool { return !prose.Matches(b.search.Text, e.label, e.Name, e.note) })
	for i, tab := range b.tabs {
		tab.SetSelected(View(i) == b.view)
	}
	b.empty.SetText(views[b.view].empty)
	if len(b.entries[b.view]) > 0 {
		b.empty.SetText(fmt.Sprintf("Nothing matches %q.", strings.TrimSpace(b.search.Text)))
	}
	kit.SetShown(b.empty, len(b.shown) == 0)
	kit.Relayout(b.head)
	b.mark(b.marked)
}

func (b *browser) mark(i int) {
	b.marked = max(min(i, len(b.shown)-1), 0)
	b.list.Refresh()
	if len(b.shown) > 0 && b.list.Size().Height > 0 {
		b.list.ScrollTo(b.marked)
	}
}

func (b *browser) key(e *fyne.KeyEvent) bool {
	switch step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -8, fyne.KeyPageDown: 8}[e.Name]; {
	case step != 0:
		b.mark(b.marked + step)
	case len(b.shown) == 0:
		return false
	case kit.IsEnter(e):
		b.open(b.shown[b.marked].Thing)
	case e.Name == fyne.KeyF2:
		askRename(b.Document, b.shown[b.marked].Thing, b.reread)
	case e.Name == fyne.KeyF8 && b.shown[b.marked].Kind.CanDelete():
		askDelete(b.Document, b.index, b.shown[b.marked].Thing, b.reread)
	default:
		return false
	}
	return true
}

// open goes to where a thing is written. Art and words have no such place, so it goes to their uses.
func (b *browser) open(t usage.Thing) {
	switch uses := b.index.Users(t); {
	case t.Kind == usage.Record:
		goTo(b.Document, t.File, nil)
	case t.Kind.Map() != "":
		goTo(b.Document, t.File, jsondoc.Pointer{t.Kind.Map(), t.Name})
	case len(uses) == 1:
		goTo(b.Document, uses[0].Record.File(), uses[0].Pointer)
	case len(uses) == 0 && t.Kind == usage.Image:
		picture := kit.NewPicture(256).SetBitmap(b.Thumbs.Named(t.Name, 512))
		kit.Ask(b.Canvas(), t.Name, kit.Column(8, container.NewCenter(picture), kit.NewNote("Nothing uses "+t.File+".", 2)), nil, kit.Answer{Label: "OK"})
	case len(uses) == 0 && t.Kind == usage.Recording:
		sound.Speakers.Play(b.index.Project(), t.Name)
	default:
		usedBy(b.Document, b.index, t, nil)
	}
}

func (b *browser) newRow() (kit.ListRow, func(int)) {
	var e entry
	picture, label, note := kit.NewPicture(28), kit.NewText(""), kit.NewNote("", 1)
	users := kit.NewButton(kit.Flat, nil, "Used", nil)
	users.OnPress = func() { usedBy(b.Document, b.index, e.Thing, users) }
	rename := kit.NewTool(theme.DocumentCreateIcon(), "Rename", func() { askRename(b.Document, e.Thing, b.reread) })
	remove := kit.NewTool(theme.DeleteIcon(), "Delete", func() { askDelete(b.Document, b.index, e.Thing, b.reread) })
	line := kit.Row(6, 1, picture, kit.Column(0, label, note), users, rename, kit.Sized(kit.RowHeight+8, kit.RowHeight, kit.Row(0, -1, remove)))
	row := kit.NewPressable(kit.Flat, kit.Pad(6, 2, line), func() { b.open(e.Thing) })
	return row, func(i int) {
		e = b.shown[i]
		ref, uses := e.Ref(b.index.Project()), len(b.index.Users(e.Thing))
		picture.SetBitmap(pictureOf(b.Document, b.index.Project(), e.Thing, 56))
		label.SetText(e.label)
		note.SetText(e.note)
		users.Set(nil, "Used in "+prose.Count(uses, "place"))
		row.ID, users.ID, rename.ID, remove.ID = "Thing "+ref, "Users of "+ref, "Rename "+ref, "Delete "+ref
		kit.SetShown(users, uses > 0)
		kit.SetShown(remove, e.Kind.CanDelete())
		row.SetSelected(i == b.marked)
		kit.Relayout(line)
	}
}
