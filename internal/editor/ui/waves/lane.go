package waves

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// The measures of a lane.
const (
	laneHeight    = kit.RowHeight
	enemyWidth    = 42
	counterWidth  = 78
	shortestTrack = 120
)

// A lane is one group of the selected wave: its enemy, its count and its bar.
type lane struct {
	timeline *timeline
	panel    *Panel
	index    int
	object   fyne.CanvasObject
	cell     form.Cell
	// name is the enemy's, and known says that there is such an enemy.
	name  string
	known bool

	enemy             *kit.Button
	face              *kit.Picture
	count             *kit.Entry
	fewer, more, drop *kit.Pressable
	track             *axis
	bar               *bar
	// visits counts the times that count was entered: each is one step of undo.
	visits int
}

// laneRow lines the ruler up with the lanes.
func laneRow(head, track, tail fyne.CanvasObject) fyne.CanvasObject {
	return kit.Row(4, 1, kit.Indent(4, kit.Sized(enemyWidth+counterWidth, 0, head)), track, kit.Row(0, -1, kit.Sized(18, 0, tail), kit.Sized(4, 0, kit.Spacer())))
}

func newLane(t *timeline, index int) *lane {
	l := &lane{timeline: t, panel: t.panel, index: index, face: kit.NewPicture(20), count: kit.NewShortEntry("")}
	arrow := kit.NewPicture(14).SetIcon(theme.MenuDropDownIcon(), kit.ColorDim)
	l.enemy = kit.NewCustomButton(kit.Field, kit.Sized(enemyWidth, laneHeight, kit.Indent(5, kit.Row(0, -1, l.face, arrow))), l.pickEnemy)
	l.fewer = smallTool(theme.ContentRemoveIcon(), kit.ColorDim, func() { l.stepCount(-1) })
	l.more = smallTool(theme.ContentAddIcon(), kit.ColorDim, func() { l.stepCount(1) })
	l.drop = smallTool(theme.CancelIcon(), kit.ColorDim, l.delete)
	l.fewer.Tip, l.more.Tip, l.drop.Tip = "One fewer", "One more", "Delete this group"
	l.count.OnTyped, l.count.OnFocus = l.typeCount, func(bool) { l.visits++ }
	l.bar = newBar(l)
	l.track = newTrack(l)
	l.object = laneRow(kit.Row(0, 2, l.enemy, l.fewer, l.count, l.more), l.track, l.drop)
	return l
}

func (l *lane) show(group sim.Group) {
	p := l.panel
	l.cell = form.Root(p.project, p.stage).At(edit.GroupAt(p.selected, l.index))
	id := l.cell.Child("enemy").Text()
	enemy := p.project.Lookup(content.Enemies, id)
	l.name, l.known = fmt.Sprintf("No enemy %q", id), enemy != nil
	if l.known {
		l.name = enemy.Name()
	}
	place := fmt.Sprintf(" %d/%d", p.selected, l.index)
	l.bar.id, l.enemy.ID, l.count.ID = "Group bar"+place, "Group enemy"+place, "Group count"+place
	l.fewer.ID, l.more.ID, l.drop.ID = "Group fewer"+place, "Group more"+place, "Delete group"+place
	l.enemy.Tip = l.name + ". Click to pick another."
	p.showEnemy(l.face, id)
	p.showEnemy(l.bar.face, id)
	l.count.Follow(l.cell.Child("count").Text(), "")
	l.bar.timing, l.bar.drag = timing{group.Delay, group.Interval, group.Count}, nil
}

func (l *lane) change(key, value string) edit.Command {
	return l.panel.edits.SetGroup(l.panel.selected, l.index, key, value)
}

func (l *lane) set(key, value string) { l.panel.doc.Do(l.change(key, value)) }

func (l *lane) delete() { l.panel.doc.Do(l.panel.edits.DeleteGroup(l.panel.selected, l.index)) }

func (l *lane) stepCount(by int64) {
	l.set("count", strconv.FormatInt(min(max(l.bar.timing.count+by, 1), int64(l.cell.Child("count").Field.Max)), 10))
}

func (l *lane) typeCount(text string) {
	command := l.change("count", l.cell.Child("count").TypedNumber(text))
	command.Gesture = fmt.Sprint(l.panel.edits.File, l.count.ID, " visit ", l.visits)
	l.panel.doc.Do(command)
}

func (l *lane) pickEnemy() {
	p := l.panel
	picker := kit.Picker{Current: l.cell.Child("enemy").Text(), OnPick: func(id string) { l.set("enemy", jsondoc.Quote(id)) }}
	var others []kit.Option // a tower or an object can be sent too, but seldom is
	for _, id := range p.project.Candidates(p.stage, schema.RefEnemy) {
		r := p.project.Lookup(content.Enemies, id)
		option := p.doc.Thumbs.Option(r)
		if r.Kind() == content.Enemies {
			picker.Options = append(picker.Options, option)
		} else {
			others = append(others, option)
		}
	}
	picker.Options = append(picker.Options, others...)
	picker.Open(l.enemy)
}

// captions lists what could be said of the group, the most first.
func (l *lane) captions() []string {
	t, name := l.bar.timing, l.name
	if drag := l.bar.drag; drag != nil && drag.stretching {
		return []string{"every " + seconds(t.interval)}
	} else if drag != nil {
		return []string{"starts at " + seconds(t.delay)}
	}
	if path := l.cell.Value.Get("path").Text(); path != "" {
		name += " · " + path
	}
	if t.count > 1 {
		return []string{name + " · every " + seconds(t.interval), name, l.name}
	}
	return []string{name, l.name}
}
