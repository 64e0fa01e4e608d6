package grid_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/grid"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var armoury = fixture.Files{
	"towers/arrow.json":  `{"name": "Arrow", "components": {"buildable": {"cost": 45}, "weapon": {"range": 3, "cooldown": 0.1, "damage": 10}}}`,
	"towers/frost.json":  `{"name": "Frost", "extends": "arrow"}`,
	"towers/gun.json":    `{"name": "=Gun", "components": {"buildable": {"cost": 100}, "weapon": {"range": 2, "cooldown": 0.5, "damage": 3, "critChance": 0.6}}}`,
	"towers/wall.json":   `{"name": "Wall", "components": {"buildable": {"cost": 5}}}`,
	"enemies/grunt.json": `{"name": "Grunt", "components": {"health": {"max": 30}}}`,
}

// A harness is a table on a workspace, as the window joins them.
type harness struct {
	*workspace.Workspace
	t        *testing.T
	table    *grid.Table
	selected string
}

var posts = make(chan func(), 64)

func init() { job.Post = func(do func()) { posts <- do } }

// settle draws the whole table again and again, as the window does its cells in view, until all are measured.
func (d *harness) settle() {
	for {
		for y := range d.table.Rows {
			for x := range d.table.Columns {
				d.table.Appearance(image.Pt(x, y))
			}
		}
		if d.table.Measure(); !d.table.Busy() {
			return
		}
		(<-posts)()
	}
}

func open(t *testing.T) *harness {
	t.Helper()
	w, err := workspace.Open(armoury.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	d := &harness{Workspace: w, t: t}
	d.table = grid.New(d, func() {})
	w.Subscribe(func() { d.Select(d.selected) })
	d.Select("towers/arrow.json")
	return d
}

func (d *harness) Select(file string) {
	d.selected = file
	d.table.Show(d.Project(), form.IndexProblems(d.Problems()), file)
}

func (d *harness) Do(command edit.Command) {
	if err := d.Workspace.Do(command); err != nil {
		d.t.Fatal(err)
	}
}

// at finds a cell. An empty id or key stands for them all.
func (d *harness) at(id, key string) image.Point {
	d.t.Helper()
	at := image.Pt(slices.IndexFunc(d.table.Columns, func(c grid.Column) bool { return c.Key == key }),
		slices.IndexFunc(d.table.Rows, func(r *content.Record) bool { return r.ID() == id }))
	if at.X < 0 && key != "" || at.Y < 0 && id != "" {
		d.t.Fatalf("there is no cell %s, %s", id, key)
	}
	return at
}

func (d *harness) click(id, key string, reach grid.SelectMode) { d.table.Click(d.at(id, key), reach) }

func (d *harness) expect(key, want string) {
	d.t.Helper()
	d.settle()
	var texts []string
	for _, r := range d.table.Rows {
		texts = append(texts, d.table.Appearance(d.at(r.ID(), key)).Text)
	}
	if got := strings.Join(texts, "|"); got != want {
		d.t.Errorf("%s is %s, not %s. %s", key, got, want, d.table.Notice.Text)
	}
}

func TestWhatIsTypedGoesToEachCellOnceAsOneStep(t *testing.T) {
	for _, c := range []struct{ key, typed, want, notice string }{
		{"weapon.range", "×1.1", "3.3|3.3|2.2|", "Skipped 1 cell"},
		{"weapon.range", "*1,1", "3.3|3.3|2.2|", ""},
		{"weapon.range", "x 110%", "3.3|3.3|2.2|", ""},
		{"weapon.range", "/3", "1|1|0.66667|", ""},
		{"weapon.cooldown", "+0.2", "0.3|0.3|0.7|", ""},
		{"weapon.damage", "-10%", "9|9|2.7|", ""},
		{"weapon.damage", "-5", "5|5|0|", "Kept 1 result"},
		{"weapon.damage", "=7", "7|7|7|", "Skipped 1 cell"},
		{"weapon.critChance", "×2", "0|0|1|", "Kept 1 result"},
		{"weapon.critChance", "50%", "0.5|0.5|0.5|", ""},
		{"buildable.cost", "+10%", "50|50|110|6", ""},
		{"buildable.cost", "8", "8|8|8|8", ""},
	} {
		d := open(t)
		d.click("", c.key, grid.Alone)
		d.table.Apply(c.typed)
		d.expect(c.key, c.want)
		if !strings.Contains(d.table.Notice.Text, c.notice) || d.IsUnsaved("towers/frost.json") || len(d.Project().Problems()) > 0 {
			t.Errorf("%v: told %q, changed %v, with %v", c, d.table.Notice.Text, d.Unsaved(), d.Project().Problems())
		}
		d.Undo()
		if len(d.Unsaved()) > 0 {
			t.Errorf("%v: one undo left %v", c, d.Unsaved())
		}
	}
}

func TestWhatIsNotUnderstoodChangesNothing(t *testing.T) {
	for _, c := range [][3]string{
		{"weapon.damage", "×", "not clear"}, {"weapon.damage", "/0", "zero"}, {"weapon.damage", "lots", "must be a number"}, {"weapon.damage", "*1e999", "not clear"},
		{"weapon.damage", "1,500", "may mean"}, {"buildable.cost", "1.5", "whole number"}, {"=damagePerSecond", "5", "worked out"},
		{"weapon.damage", "50%", "type ×50%"},
	} {
		d := open(t)
		d.click("", c[0], grid.Alone)
		if d.table.Apply(c[1]) || !d.table.Notice.Refused || !strings.Contains(d.table.Notice.Text, c[2]) || d.UndoLabel() != "" {
			t.Errorf("%v: told %q, and changed %v", c, d.table.Notice.Text, d.Unsaved())
		}
	}
}

func TestAPercentageIsPastedOnlyIntoAShare(t *testing.T) {
	d := open(t)
	d.table.Click(d.at("frost", "weapon.damage"), grid.Alone)
	d.table.Paste("50% \n")
	if !strings.Contains(d.table.Notice.Text, "not a share") || d.UndoLabel() != "" {
		t.Errorf("told %q, and changed %v", d.table.Notice.Text, d.Unsaved())
	}
	d.table.Click(d.at("frost", "weapon.critChance"), grid.Alone)
	d.table.Paste("75%\n")
	if !strings.Contains(string(d.Project().Text("towers/frost.json")), `"critChance": 0.75`) {
		t.Errorf("told %q", d.table.Notice.Text)
	}
}

func TestAnHeirAloneOverridesAndIsReset(t *testing.T) {
	d := open(t)
	at := d.at("frost", "weapon.damage")
	d.table.Click(at, grid.Alone)
	if text, _ := d.table.Explain(at); d.selected != "towers/frost.json" || d.table.Appearance(at).Origin != form.Inherited || !strings.HasPrefix(text, "From Arrow") {
		t.Errorf("%s is selected, and the cell is %+v: %s", d.selected, d.table.Appearance(at), text)
	}
	d.table.Apply("+1")
	d.expect("weapon.damage", "10|11|3|")
	d.table.Reset()
	if len(d.Unsaved()) > 0 {
		t.Errorf("after a reset: %s", d.Project().Text("towers/frost.json"))
	}
	d.click("gun", "weapon.damage", grid.Alone)
	d.table.Reset()
	if len(d.Unsaved()) > 0 || !strings.HasPrefix(d.table.Notice.Text, "Skipped") {
		t.Errorf("a damage with nothing to inherit was reset: %s", d.Project().Text("towers/gun.json"))
	}
	d.table.Paste("\n")
	if d.table.Appearance(d.at("gun", "name")).Worst != content.Error {
		t.Error("a weapon with no damage is not marked")
	}
}

func TestSelecting(t *testing.T) {
	d := open(t)
	d.click("arrow", "buildable.cost", grid.Alone)
	d.table.Move(image.Pt(1, 2), grid.Extend)
	d.click("frost", "weapon.range", grid.Toggle)
	d.click("gun", "weapon.damage", grid.Toggle)
	if got, _ := d.table.Copy(); got != "45\t3\t\n45\t\t\n100\t2\t3\n" {
		t.Errorf("copied %q", got)
	}
	d.click("gun", "", grid.Alone)
	d.table.Apply("x2")
	d.expect("name", "Arrow|Frost|=Gun|Wall")
	d.expect("buildable.cost", "45|45|200|5")
}

func TestAChoiceBringsItsFields(t *testing.T) {
	d := open(t)
	d.table.Choose("weapon.delivery.type", true)
	d.click("", "weapon.delivery.type", grid.Alone)
	d.table.Apply("projectile")
	d.expect("weapon.delivery.type", "Projectile|Projectile|Projectile|")
	if problems := d.Project().Problems(); len(problems) > 0 || d.IsUnsaved("towers/frost.json") {
		t.Errorf("%v, and %s", problems, d.Project().Text("towers/frost.json"))
	}
}

func TestTheClipboard(t *testing.T) {
	d := open(t)
	d.click("", "", grid.Alone)
	d.settle()
	all, _ := d.table.Copy()
	d.table.Paste(all)
	if d.UndoLabel() != "" || d.table.Notice.Refused || !strings.Contains(all, "\n'=Gun\t") {
		t.Errorf("pasting %q back changed %v: %s", all, d.Unsaved(), d.table.Notice.Text)
	}
	d.click("arrow", "name", grid.Alone)
	d.table.Paste("\"A \"\"long\"\"\tbow\"\r\n'+1\r\n-2\r\n@home\r\n")
	d.expect("name", "A \"long\"\tbow|+1|-2|@home")
	if got, _ := d.table.Copy(); got != "\"A \"\"long\"\"\tbow\"\n'+1\n'-2\n'@home\n" {
		t.Errorf("copied %q", got)
	}
	d.click("arrow", "weapon.damage", grid.Alone)
	d.table.Paste("1,5\n\n+4\n")
	d.expect("weapon.damage", "1.5|1.5|4|")
	d.click("", "weapon.damage", grid.Alone)
	d.table.Paste("6")
	d.expect("weapon.damage", "6|6|6|")
	for text, want := range map[string]string{"1\nmany\n": "row 2, column 1", "1\n2\n3\n4\n5\n": "room for 4"} {
		d.click("arrow", "weapon.damage", grid.Alone)
		d.table.Paste(text)
		if !strings.Contains(d.table.Notice.Text, want) {
			t.Errorf("%q: %s", text, d.table.Notice.Text)
		}
		d.expect("weapon.damage", "6|6|6|")
	}
}

func TestSortingAndFiltering(t *testing.T) {
	d := open(t)
	d.table.Sort("=damagePerSecond", false)
	d.expect("name", "=Gun|Arrow|Frost|Wall")
	d.click("gun", "weapon.damage", grid.Alone)
	d.table.Apply("500")
	d.expect("name", "=Gun|Arrow|Frost|Wall") // an edit moves no row
	d.table.Sort("buildable.cost", true)
	for filter, want := range map[string]string{
		"FRO": "Frost", "weapon": "=Gun|Arrow|Frost", "cost <= 45": "Arrow|Frost|Wall", "damage=10 and arr": "Arrow",
		"damage a second > 100": "=Gun", "cost >": "=Gun|Arrow|Frost|Wall", "nothing": "",
	} {
		d.table.Filter(filter)
		d.expect("name", want)
	}
	d.table.Filter("nothing")
	d.table.Move(image.Pt(0, 1), grid.Extend)
	d.table.Paste("1")
	d.table.Reset()
	if d.table.Apply("1") {
		t.Error("an empty table took a value")
	}
}

func TestFiguresFollowEditsMadeAnywhere(t *testing.T) {
	d := open(t)
	d.expect("=damageForGold", "222|222|9.62|")
	d.table.Open(grid.HitsPage)
	const grunt = "enemies/grunt.json"
	d.expect(grunt, "3|3|6|never")
	d.Select(grunt)
	for _, typed := range []string{"3", "31"} {
		d.Do(edit.Command{Label: "Type", Gesture: "type", Do: func(e *edit.Edit) error {
			return e.Set(grunt, jsondoc.Pointer{"components", "health", "max"}, typed)
		}})
	}
	want := []string{"Grunt now takes 4 hits from Arrow, not 3.", "Grunt now takes 4 hits from Frost, not 3.", "Grunt now takes 7 hits from =Gun, not 6."}
	d.settle()
	if diff := cmp.Diff(want, d.table.Breakpoints); diff != "" {
		t.Error(diff)
	}
	if got := d.table.Appearance(d.at("arrow", grunt)); !got.Breakpoint || got.Was != "3" || got.Text != "4" {
		t.Errorf("the cell is %+v", got)
	}
	d.CancelGesture()
	d.settle()
	if len(d.table.Breakpoints) > 0 {
		t.Errorf("an edit that was taken back tipped %v", d.table.Breakpoints)
	}
	if err := d.Workspace.Do(deletion(d.Project().Record(grunt))); err != nil || slices.ContainsFunc(d.table.Columns, func(c grid.Column) bool { return c.Key == grunt }) {
		t.Errorf("a deleted enemy keeps its column: %v", err)
	}
}

func TestSharedFields(t *testing.T) {
	p := armoury.Load(t)
	shared := func(refs ...string) map[string]string {
		var records []*content.Record
		for _, ref := range refs {
			records = append(records, p.Record(ref))
		}
		shown := map[string]string{}
		for _, field := range grid.SharedBy(p, records) {
			shown[field.Name] = field.Shown
		}
		return shown
	}
	if got := shared("towers/arrow", "towers/gun"); got["weapon.damage"] != "Mixed: 3 to 10" || got["weapon.target"] != "First" {
		t.Errorf("two weapons share %v", got)
	}
	if got := shared("towers/arrow", "towers/wall"); got["weapon.damage"] != "" || got["buildable.cost"] != "Mixed: 5 to 45" {
		t.Errorf("a weapon and a wall share %v", got)
	}
}

func TestEveryPageOfEveryTemplateCopiesAndPastesBack(t *testing.T) {
	for _, name := range folder.Templates() {
		w, err := workspace.OpenTemplate(name)
		if err != nil {
			t.Fatal(err)
		}
		d := &harness{Workspace: w, t: t}
		d.table = grid.New(d, func() {})
		d.Select(content.ProjectFile)
		for _, kind := range content.Kinds() {
			d.table.Open(grid.Page{Kind: kind})
			for i, offer := range d.table.Offers() {
				if !offer.Unused && i%11 == 0 {
					d.table.Choose(offer.Key, true)
				}
			}
			d.click("", "", grid.Alone)
			d.settle()
			all, _ := d.table.Copy()
			d.table.Paste(all)
			if d.UndoLabel() != "" || d.table.Notice.Refused {
				t.Fatalf("%s, %s: changed %v. %s", name, kind, d.Unsaved(), d.table.Notice.Text)
			}
		}
	}
}

// deletion removes a record, and leaves what names it as it is.
func deletion(r *content.Record) edit.Command {
	return edit.Command{Label: "Delete " + r.Name(), File: r.File(), Do: func(e *edit.Edit) error { return e.Delete(usage.Of(r), "") }}
}

func TestAStrongerPoisonTipsTheHitsOfWhatAppliesIt(t *testing.T) {
	d := open(t)
	put := func(file, text string) {
		d.Do(edit.Command{Label: "Put", Do: func(e *edit.Edit) error {
			e.Put(file, []byte(text))
			return nil
		}})
		d.settle()
	}
	put("statuses/poison.json", `{"duration": 9, "damagePerSecond": 1}`)
	put("towers/spit.json", `{"name": "Spit", "components": {"weapon": {"range": 3, "cooldown": 1, "damage": 5, "applies": {"poison": {}}}}}`)
	put("statuses/poison.json", `{"duration": 9, "damagePerSecond": 15}`)
	if diff := cmp.Diff([]string{"Grunt now takes 2 hits from Spit, not 5."}, d.table.Breakpoints); diff != "" {
		t.Error(diff)
	}
}

func TestNothingIsMeasuredOnTheWindowsThreadAndNothingCopiedUnmeasured(t *testing.T) {
	d := open(t)
	d.click("", "=damagePerSecond", grid.Alone)
	if _, copied := d.table.Copy(); copied && !d.table.Notice.Refused || d.table.Appearance(d.at("arrow", "=damagePerSecond")).Text != "…" {
		t.Fatalf("before any measuring: %+v", d.table.Notice)
	}
	for d.table.Measure(); d.table.Busy(); d.table.Measure() { // no other cell is drawn
		(<-posts)()
	}
	if text, _ := d.table.Copy(); !strings.HasPrefix(text, "100\n100\n9.6") {
		t.Errorf("copied %q", text)
	}
}

func TestAModifiersColumnIsHeadedByItsNumber(t *testing.T) {
	d := open(t)
	d.Do(edit.Command{Do: func(e *edit.Edit) error {
		return e.Set("towers/gun.json", jsondoc.Pointer{"levels"}, `{"2": {"cost": 5, "modifiers": {"weapon.damage": {"percent": 5}, "weapon.range": {"percent": 5}}}}`)
	}})
	var headings []string
	for _, offer := range d.table.Offers() {
		if c := offer.Column; strings.HasSuffix(c.Key, ".percent") {
			headings = append(headings, c.Group+" / "+c.Title+" / "+c.Unit)
		}
	}
	if want := []string{"Level 2 / weapon.damage / percent", "Level 2 / weapon.range / percent"}; !slices.Equal(headings, want) {
		t.Errorf("the headings are %q", headings)
	}
}
