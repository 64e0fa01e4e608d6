package waves

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A row is one wave in the table. A click selects it, and a drag reorders it.
type row struct {
	kit.Pressable
	table                      *table
	index                      int
	number, health, gold, time *kit.Text
	faces                      [3]*kit.Picture
	play                       *kit.Pressable
	// above and below mark where a dragged wave would land.
	above, below *kit.Box
	// held stays set until the button is let go, even if the drag is cancelled.
	held bool
}

func rowPitch() float32 { return tableRow + theme.Padding() }

func (t *table) newRow() (kit.ListRow, func(int)) {
	small := func() *kit.Text {
		text := kit.NewText("")
		text.Points = kit.SmallText
		return text
	}
	line := func() *kit.Box { return kit.NewBox(kit.ColorClear, kit.Sized(0, 2, kit.Spacer())) }
	r := &row{table: t, number: small(), health: small(), gold: small(), time: small(), above: line(), below: line()}
	r.number.Style.Bold = true
	faces := kit.Row(-4, -1)
	for i := range r.faces {
		r.faces[i] = kit.NewPicture(18)
		faces.Add(r.faces[i])
	}
	r.play = smallTool(theme.MediaPlayIcon(), theme.ColorNameSuccess, func() {
		t.panel.choose(r.index)
		t.panel.playFrom(t.panel.selected)
	})
	r.play.Tip = "Play from this wave"
	cells := columns(kit.Row(0, -1, kit.Sized(25, 0, r.number), faces), r.health, r.gold, r.time, r.play)
	r.Init(r, kit.Flat, kit.Sized(0, tableRow, container.NewStack(cells, kit.Frame(r.above, kit.Spacer(), r.below))), r.choose)
	return r, r.show
}

// smallTool makes an icon to click, for a place too tight for a kit.Button.
func smallTool(icon fyne.Resource, colour fyne.ThemeColorName, onPress func()) *kit.Pressable {
	return kit.NewPressable(kit.Flat, kit.Sized(18, tableRow, kit.NewPicture(15).SetIcon(icon, colour)), onPress)
}

func (r *row) choose() {
	kit.Focus(r.table)
	r.table.panel.pick(r.index)
}

func (r *row) show(index int) {
	p, drag := r.table.panel, r.table.drag
	if index >= len(p.waves) {
		return
	}
	w := p.waves[index]
	r.index, r.ID, r.play.ID = index, fmt.Sprint("Wave row ", index), fmt.Sprint("Play from wave ", index+1)
	r.SetSelected(index == p.selected)
	r.number.SetText(fmt.Sprint(index + 1))
	r.health.SetText(w.total(w.Health))
	r.gold.SetText(w.total(w.Gold))
	r.time.SetText(w.length())
	enemies := w.enemies(len(r.faces))
	for i, face := range r.faces {
		if i < len(enemies) {
			p.showEnemy(face, enemies[i])
		} else {
			face.SetBitmap(nil)
		}
	}
	for mark, on := range map[*kit.Box]bool{r.above: index < p.selected, r.below: index > p.selected} {
		colour := kit.ColorClear
		if on && drag.live && drag.to == index {
			colour = theme.ColorNamePrimary
		}
		mark.SetColors(colour, kit.ColorClear)
	}
}

func (r *row) Dragged(e *fyne.DragEvent) {
	if !r.held {
		r.held = true
		r.choose()
		r.table.drag = rowDrag{live: true, to: r.table.panel.selected}
	}
	r.table.dragTo(e.AbsolutePosition.Y)
}

func (r *row) DragEnd() {
	r.held = false
	r.table.drop()
}

// showEnemy shows an enemy's thumbnail, or an error mark if there is no such enemy.
func (p *Panel) showEnemy(picture *kit.Picture, id string) {
	if enemy := p.project.Lookup(content.Enemies, id); enemy != nil {
		picture.SetBitmap(p.doc.Thumbs.Record(enemy, 40))
	} else {
		picture.SetIcon(kit.SeverityIcon(true))
	}
}
