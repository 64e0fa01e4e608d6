// Package palette is the box that finds any record, field or command.
package palette

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/finder"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/editor/ui/thumb"
)

const (
	width      = 600
	listHeight = 12*(kit.RowHeight+3) - 3
)

type palette struct {
	finder  *finder.Finder
	project *content.Project
	thumbs  *thumb.Maker
	goTo    func(finder.Hit)

	hits    []finder.Hit
	marked  int
	overlay *kit.Overlay
	list    *kit.List
	empty   *kit.Text
}

// Open shows the palette. goTo is given a record or a field that is picked. project may be nil.
func Open(on fyne.Canvas, f *finder.Finder, project *content.Project, thumbs *thumb.Maker, goTo func(finder.Hit)) {
	p := &palette{finder: f, project: project, thumbs: thumbs, goTo: goTo, list: &kit.List{}, empty: kit.NewNote("Nothing has all of those words.", 1)}
	p.list.Init(p.list, "Found", func() int { return len(p.hits) }, p.newRow)
	search := kit.NewEntry("Find anything", "Find a record, a field or a command…")
	search.OnTyped, search.OnKey = p.find, p.key
	hint := kit.NewNote("↑ and ↓ choose, and Enter goes. For another record's field, type both names.", 1)
	body := container.NewStack(kit.Sized(0, listHeight, p.list), kit.Pad(8, 8, kit.Column(0, p.empty)))
	p.find("")
	p.overlay = kit.Float(on, width, kit.Pad(8, 8, kit.Column(6, search, body, kit.Rule(), kit.Indent(6, hint))))
	on.Focus(search)
}

func (p *palette) find(query string) {
	p.hits = p.finder.Find(query)
	kit.SetShown(p.empty, len(p.hits) == 0)
	p.mark(0)
	if len(p.hits) == 0 {
		p.list.Refresh()
	}
}

func (p *palette) mark(i int) {
	p.marked = i
	p.list.ScrollTo(i) // which refreshes it
}

func (p *palette) key(e *fyne.KeyEvent) bool {
	switch to, moves := p.list.Target(p.marked, e); {
	case moves && e.Name != fyne.KeyHome && e.Name != fyne.KeyEnd:
		p.mark(to)
	case kit.IsEnter(e) && len(p.hits) > 0:
		p.pick(p.hits[p.marked])
	default:
		return false
	}
	return true
}

func (p *palette) pick(hit finder.Hit) {
	p.overlay.Close()
	if hit.Do != nil {
		hit.Do()
	} else {
		p.goTo(hit)
	}
	kit.KeepFocus()
}

func (p *palette) newRow() (kit.ListRow, func(int)) {
	picture, title, place, note := kit.NewPicture(20), kit.NewText(""), kit.NewNote("", 1), kit.NewNote("", 1)
	note.Align = fyne.TextAlignTrailing
	words := kit.Pair(8, title, place)
	row := kit.NewPressable(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(8, 0, kit.Row(8, 1, picture, words, kit.Sized(110, 0, note)))), nil)
	return row, func(i int) {
		hit := p.hits[i]
		switch {
		case hit.Do != nil:
			picture.SetIcon(theme.NavigateNextIcon(), kit.ColorDim)
		case len(hit.Pointer) > 0:
			picture.SetIcon(theme.DocumentCreateIcon(), kit.ColorDim)
		case p.project.Record(hit.File) == nil:
			picture.SetIcon(theme.FileTextIcon(), kit.ColorDim)
		default:
			picture.SetBitmap(p.thumbs.Record(p.project.Record(hit.File), 48))
		}
		row.ID, row.OnPress = "Found "+strings.TrimSuffix(hit.Title, "…"), func() { p.pick(hit) }
		title.SetText(strings.TrimSuffix(hit.Title+": "+hit.Subject, ": "))
		place.SetText(hit.Place)
		note.SetText(hit.Note)
		row.SetSelected(i == p.marked)
		kit.Relayout(words)
	}
}
