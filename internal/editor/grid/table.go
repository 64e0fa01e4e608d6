// Package grid is the editor's sheet without its widgets: the rows and
// columns on show, what is selected, what a change to many cells comes to, and
// the figures that are measured of them, in the background.
package grid

import (
	"image"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// Host is what a table calls back. It answers each edit and each selection with Show.
type Host interface {
	Do(edit.Command)
	Select(file string)
	// BeforeGesture is nil unless typing or a drag is under way.
	BeforeGesture() *content.Project
}

// A Page is the records of one kind, or with Hits the towers against the enemies.
type Page struct {
	Kind content.Kind
	Hits bool
}

// HitsPage is the grid of hits to kill.
var HitsPage = Page{content.Towers, true}

// A view is how a designer has arranged one page.
type view struct {
	// chosen holds the columns that were shown or hidden by hand, by key.
	chosen map[string]bool
	filter string
	// sortKey is empty for the library's order.
	sortKey    string
	descending bool
}

// A Notice is the answer to the last thing that was done.
type Notice struct {
	Text    string
	Refused bool
}

// A Table is one page of a project. Its rows and columns stay in their places
// through edits, so that nothing moves from under the selection.
type Table struct {
	// Columns begins with the name.
	Columns []Column
	Rows    []*content.Record
	// Total is the number of rows before the filter.
	Total int
	Selection
	Notice Notice

	host     Host
	project  *content.Project
	problems form.Problems
	page     Page
	views    map[Page]*view
	// selected is the file of the inspector's record.
	selected string
	// listed and enemies are the records that the rows and the columns were arranged from.
	listed, enemies []*content.Record
	comparison
	measuring
}

// New makes a table with no project. onMeasured is called when figures have come, and must draw it again.
func New(host Host, onMeasured func()) *Table {
	return &Table{host: host, measuring: measuring{onMeasured: onMeasured, latest: map[question]figure{}}, page: Page{Kind: content.Towers}, views: map[Page]*view{}}
}

// Show presents edited content, or another selection, which the cursor goes to.
func (t *Table) Show(project *content.Project, problems form.Problems, selected string) {
	edited, moved := project != t.project, selected != t.selected
	t.project, t.problems, t.selected = project, problems, selected
	t.compare(project, t.host.BeforeGesture(), t.onMeasured)
	if edited {
		t.Notice = Notice{}
		t.follow()
	}
	if r := project.Record(selected); moved && r != nil && slices.Contains(content.Kinds(), r.Kind()) {
		t.goTo(r)
	}
}

func (t *Table) records() (rows, enemies []*content.Record) {
	if t.page.Hits {
		return attackers(t.project), victims(t.project)
	}
	return t.project.Records(t.page.Kind), nil
}

// follow shows an edit. Only a record that comes or goes arranges the page anew.
func (t *Table) follow() {
	sameFile := func(a, b *content.Record) bool { return a.File() == b.File() }
	rows, enemies := t.records()
	if t.Columns == nil || !slices.EqualFunc(rows, t.listed, sameFile) || !slices.EqualFunc(enemies, t.enemies, sameFile) {
		t.rearrange()
		return
	}
	for i, r := range t.Rows {
		t.Rows[i] = t.project.Record(r.File())
	}
	for i, c := range t.Columns {
		if c.Enemy != nil && t.project.Record(c.Key) != c.Enemy {
			t.Columns[i] = hitsColumn(t.project.Record(c.Key))
		}
	}
}

// goTo puts the cursor on a record, on another page if need be.
func (t *Table) goTo(r *content.Record) {
	if x := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Enemy == r }); x >= 0 {
		if x != t.Cursor.X {
			t.reset(t.size, image.Pt(x, t.Cursor.Y))
		}
		return
	}
	if !slices.ContainsFunc(t.listed, func(listed *content.Record) bool { return listed.File() == r.File() }) {
		t.page = Page{Kind: r.Kind()}
		t.arrange()
	}
	if y := slices.Index(t.Rows, r); y >= 0 && y != t.Cursor.Y {
		t.reset(t.size, image.Pt(t.Cursor.X, y))
	}
}

// Page returns the page that is on show.
func (t *Table) Page() Page { return t.page }

// Open turns to a page.
func (t *Table) Open(page Page) {
	t.page, t.Notice = page, Notice{}
	t.arrange()
	t.selectCursorRow()
}

func (t *Table) view() *view {
	if t.views[t.page] == nil {
		t.views[t.page] = &view{chosen: map[string]bool{}}
	}
	return t.views[t.page]
}

// arrange lists the columns and the rows, and keeps the cursor on its cell if that is still there.
func (t *Table) arrange() {
	key := ""
	if t.Cursor.X < len(t.Columns) {
		key = t.Columns[t.Cursor.X].Key
	}
	t.listed, t.enemies = t.records()
	t.Columns = nil
	for _, offer := range t.Offers() {
		if offer.Shown {
			t.Columns = append(t.Columns, offer.Column)
		}
	}
	q := query{t.project, t.now, t.Columns, t.view(), &t.Notice, nil}
	t.Rows, t.Total = q.sorted(q.filtered(t.listed)), len(t.listed)
	t.awaited, t.needed, t.orders = q.missing, len(q.missing), len(q.missing) > 0
	t.reset(image.Pt(len(t.Columns), len(t.Rows)), image.Pt(columnIndex(t.Columns, key), slices.Index(t.Rows, t.project.Record(t.selected))))
}

// rearrange is arrange with the same cells selected, since something may be being typed for them.
func (t *Table) rearrange() {
	was, columns, rows := t.Selection, t.Columns, t.Rows
	t.arrange()
	places := make(map[string]int, len(t.Rows))
	for y, r := range t.Rows {
		places[r.File()] = y + 1
	}
	xs := xslices.Map(columns, func(c Column) int { return columnIndex(t.Columns, c.Key) })
	ys := xslices.Map(rows, func(r *content.Record) int { return places[r.File()] - 1 })
	t.carryOver(was, xs, ys)
}

// CursorCell returns the file and the column's key that the cursor is on, if there are any cells.
func (t *Table) CursorCell() (cell [2]string) {
	if len(t.Rows) == 0 {
		return cell
	}
	return [2]string{t.Rows[t.Cursor.Y].File(), t.Columns[t.Cursor.X].Key}
}

// An Offer is a column that the page can have.
type Offer struct {
	Column
	Shown bool
	// Unused says that no record has a value there yet.
	Unused bool
}

// Offers lists them in their order. The first is the name, which is always shown.
func (t *Table) Offers() []Offer {
	var offers []Offer
	offer := func(c Column, usual, unused bool) {
		shown, chosen := t.view().chosen[c.Key]
		offers = append(offers, Offer{c, shown || !chosen && usual, unused})
	}
	used := sheet.Columns(t.project, t.page.Kind)
	name := slices.IndexFunc(used, func(c sheet.Column) bool { return c.Name == sheet.Name })
	offers = append(offers, Offer{Column: storedColumn(used[name]), Shown: true})
	for i, m := range measures[t.page.Kind] {
		offer(measuredColumn(m), !t.page.Hits && i < usualMeasures, false)
	}
	for _, c := range slices.Delete(used, name, name+1) {
		offer(storedColumn(c), t.page.Hits && c.Name == "weapon.damage" || !t.page.Hits && isUsual(c, t.listed), false)
	}
	for _, c := range sheet.Further(t.project, t.page.Kind) {
		offer(storedColumn(c), !t.page.Hits && len(c.Pointer) == 1 && !c.Field.Extra && isUsual(c, nil), true)
	}
	for _, enemy := range t.enemies {
		offer(hitsColumn(t.project.Record(enemy.File())), true, false)
	}
	return offers
}

// Choose shows or hides a column. The cursor goes to one that is shown.
func (t *Table) Choose(key string, shown bool) {
	t.view().chosen[key] = shown
	t.arrange()
	if shown {
		t.reset(t.size, image.Pt(columnIndex(t.Columns, key), t.Cursor.Y))
	}
}

// Click selects at a cell, a heading or a row's picture.
func (t *Table) Click(at image.Point, mode SelectMode) {
	t.selectAt(at, mode)
	t.Notice = Notice{}
	if at.Y == Whole && at.X != Whole && t.Columns[at.X].Enemy != nil && mode == Alone {
		t.host.Select(t.Columns[at.X].Key)
	} else if mode != Extend {
		t.selectCursorRow()
	}
}

// Move takes the cursor some cells on, or with Extend the selection's far corner.
func (t *Table) Move(by image.Point, mode SelectMode) {
	from := t.Cursor
	if mode == Extend {
		from = t.End
	}
	t.Click(t.clamp(from.Add(by)), mode)
}

// selectCursorRow makes the cursor's row the inspector's record.
func (t *Table) selectCursorRow() {
	if len(t.Rows) > 0 && t.Rows[t.Cursor.Y].File() != t.selected {
		t.host.Select(t.Rows[t.Cursor.Y].File())
	}
}
