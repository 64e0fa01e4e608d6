// Package palette is the box that finds any record, field or command.
package palette

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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
	p.list.Length = func() int { return len(p.hits) }
	p.list.CreateItem = func() fyne.CanvasObject { return newRow() }
	p.list.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		if r, ok := o.(*row); ok {
			p.show(r, i)
		}
	}
	p.list.Init(p.list, "Found")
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

type row struct {
	kit.Pressable
	picture            *kit.Picture
	title, place, note *kit.Text
	words, line        *fyne.Container
}

func newRow() *row {
	r := &row{picture: kit.NewPicture(20), title: kit.NewText(""), place: kit.NewNote("", 1), note: kit.NewNote("", 1)}
	r.note.Align = fyne.TextAlignTrailing
	r.words = kit.Pair(8, r.title, r.place)
	r.line = kit.Row(8, 1, r.picture, r.words, kit.Sized(110, 0, r.note))
	r.Init(r, kit.Flat, kit.Sized(0, kit.RowHeight, kit.Pad(8, 0, r.line)), nil)
	return r
}

func (p *palette) show(r *row, i int) {
	hit := p.hits[i]
	switch {
	case hit.Do != nil:
		r.picture.SetIcon(theme.NavigateNextIcon(), kit.ColorDim)
	case len(hit.Pointer) > 0:
		r.picture.SetIcon(theme.DocumentCreateIcon(), kit.ColorDim)
	case p.project.Record(hit.File) == nil:
		r.picture.SetIcon(theme.FileTextIcon(), kit.ColorDim)
	default:
		r.picture.SetBitmap(p.thumbs.Record(p.project.Record(hit.File), 48))
	}
	r.ID, r.OnPress = "Found "+strings.TrimSuffix(hit.Title, "…"), func() { p.pick(hit) }
	r.title.SetText(strings.TrimSuffix(hit.Title+": "+hit.Subject, ": "))
	r.place.SetText(hit.Place)
	r.note.SetText(hit.Note)
	r.SetSelected(i == p.marked)
	kit.Relayout(r.words)
}
