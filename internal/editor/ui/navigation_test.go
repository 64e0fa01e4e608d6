package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func threeTowers() fixture.Files {
	return fixture.Files{"project.json": `{"format": 1}`, "towers/a.json": "{}", "towers/b.json": "{}", "towers/c.json": "{}"}
}

func deskOn(t testing.TB, dir string) *desk {
	t.Helper()
	project, err := workspace.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	e := New(testApp(t), project)
	e.desk.stopWatching() // the test driver would run its reloads on the watcher's thread
	t.Cleanup(e.desk.pane.Close)
	return e.desk
}

func (d *desk) hit(keys ...fyne.KeyName) {
	for _, key := range keys {
		if focused := d.editor.canvas().Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			d.editor.typedKey(&fyne.KeyEvent{Name: key})
		}
	}
}

func (d *desk) typeText(text string) {
	for _, r := range text {
		d.editor.canvas().Focused().TypedRune(r)
	}
}

func (d *desk) focusedName() string {
	if named, ok := d.editor.canvas().Focused().(kit.Named); ok {
		return named.Name()
	}
	return ""
}

func TestBackPassesOverWhatIsDeletedAndANewSelectionEndsTheWayForward(t *testing.T) {
	d := deskOn(t, threeTowers().Write(t))
	var went []string
	travel := func(by int) {
		d.travel(by)
		went = append(went, d.selection().ID())
	}
	d.Select("towers/b.json")
	d.Select("towers/c.json")
	travel(-1)
	travel(1)
	if err := d.Workspace.Do(edit.Delete(d.Project().Record("towers/b"))); err != nil {
		t.Fatal(err)
	}
	travel(-1)
	travel(-1)
	d.Select(content.ProjectFile)
	travel(1)
	if want := []string{"b", "c", "a", "a", "project"}; !slices.Equal(went, want) || !d.trail.forward.Disabled() || d.trail.back.Disabled() {
		t.Errorf("went to %q, not %q", went, want)
	}
}

func TestAFileWithNoFormLeadsToItsTextAndBack(t *testing.T) {
	for file, text := range map[string]string{
		"towers/b.json": "{\n\n oops}", "towers/empty.json": "", "towers/bytes.json": "{\n\"name\": \"\xff\"}", "towers/list.json": "[]",
		"project.json": "{\n\"format\" 1}", "components/ours.json": "{\n\"title\": }",
	} {
		files := threeTowers()
		files[file] = text
		d := deskOn(t, files.Write(t))
		d.Select(file)
		if !d.inJSON() {
			t.Errorf("selecting %s doesn't show its text", file)
		}
		d.Select("towers/a.json")
		if d.inJSON() {
			t.Errorf("the text stays after %s", file)
		}
		d.GoTo(d.Problems()[0])
		d.editor.canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutSelectAll{})
		d.typeText(`{"format": 1}`)
		if got := string(d.Project().Text(file)); got != `{"format": 1}` {
			t.Errorf("%s is %q after typing", file, got)
		}
		d.undoStep()
		if string(d.Project().Text(file)) != text || len(d.Unsaved()) > 0 {
			t.Errorf("%s is %q after one undo", file, d.Project().Text(file))
		}
	}
}

func TestTypingANewerFormatCanBeTypedAway(t *testing.T) {
	d := deskOn(t, threeTowers().Write(t))
	d.Select(content.ProjectFile)
	d.showView(jsonView)
	d.hit(fyne.KeyEnd, fyne.KeyLeft)
	d.typeText("2")
	d.hit(fyne.KeyRight, fyne.KeyLeft, fyne.KeyBackspace)
	if d.Project().Newer() || d.editor.inDialog() || len(d.Unsaved()) > 0 {
		t.Errorf("project.json is %s", d.Project().Text(content.ProjectFile))
	}
}

func TestSavingTakesWhatWasJustTypedInALargeFile(t *testing.T) {
	files := threeTowers()
	files["towers/a.json"] = "{}\n" + strings.Repeat("// a long comment\n", 10_000)
	dir := files.Write(t)
	d := deskOn(t, dir)
	d.showView(jsonView)
	d.hit(fyne.KeyRight)
	d.typeText(`"trait": true`)
	d.editor.save(nil)
	if got := fixture.Read(t, dir)["towers/a.json"]; got != `{"trait": true`+files["towers/a.json"][1:] {
		t.Errorf("saved %.40q", got)
	}
}

func TestTheTextFollowsAnEditInTheForm(t *testing.T) {
	d := deskOn(t, threeTowers().Write(t))
	d.showView(jsonView)
	d.reveal(d.selected, []string{"name"}, true)
	d.typeText("Al")
	d.focusMiddle()
	d.json.GoTo(1, 1)
	d.typeText(" ")
	if text := string(d.Project().Text(d.selected)); d.selection().Name() != "Al" || text[0] != ' ' {
		t.Errorf("the file is %q", text)
	}
}

func TestThePaletteHasWhateverTheMenuHas(t *testing.T) {
	d := deskOn(t, threeTowers().Write(t))
	ran, help := "", d.editor.window.MainMenu().Items[0]
	item := func(label string, enabled bool) *fyne.MenuItem {
		return d.editor.item(label, nil, enabled, func() { ran = label })
	}
	help.Items = append(help.Items, submenu("Polish", []*fyne.MenuItem{item("Boots", false), item("Boots and buckles", true)}))
	d.editor.openPalette()
	d.typeText("polish boots")
	d.hit(fyne.KeyReturn)
	if ran != "Boots and buckles" || d.editor.inDialog() {
		t.Errorf("it ran %q", ran)
	}
}

func TestTheKeyboardComesBackFromADialogAndMovesOffWhatIsRemoved(t *testing.T) {
	files := threeTowers()
	files["towers/a.json"] = `{"components": {"health": {"max": 1}, "walker": {"speed": 1}}}`
	d := deskOn(t, files.Write(t))
	d.reveal(d.selected, []string{"components", "walker", "speed"}, true)
	d.editor.showKeys()
	d.hit(fyne.KeyEscape)
	if d.focusedName() != "Field /components/walker/speed" {
		t.Fatalf("after a dialog the keyboard is in %q", d.focusedName())
	}
	d.editor.canvas().FocusPrevious()
	d.hit(fyne.KeyReturn)
	if d.selection().Value().Get("components").Len() != 1 || d.focusedName() != "Heading /components/health" {
		t.Errorf("after a removal the keyboard is in %q of %s", d.focusedName(), d.selection().Value())
	}
}

func TestTheLayoutOfAProjectComesBack(t *testing.T) {
	LayoutFile = filepath.Join(t.TempDir(), "layout.json")
	defer func() { LayoutFile = "" }()
	files := threeTowers()
	files["stages/one.json"], files["stages/two.json"] = `{"size": [8, 8]}`, `{"size": [8, 8]}`
	dir := files.Write(t)
	d := deskOn(t, dir)
	d.ShowStage("two")
	d.Select("towers/c.json")
	d.editor.canvas().Focus(d.library.Keys())
	d.hit(fyne.KeyLeft, fyne.KeyLeft)
	d.bottom.open(d.bottom.wavesTab)
	d.bottom.divider.SetDepth(300)
	d.leftDock.SetDepth(250)
	d.showView(jsonView)
	d.editor.window.Resize(fyne.NewSize(1400, 800))
	d.editor.keepLayout()

	d = deskOn(t, dir)
	for what, back := range map[string]bool{
		"selection": d.selected == "towers/c.json", "stage": d.pane.Stage() == "two", "view": d.inJSON(),
		"folded kind": slices.Equal(d.library.Folded(), []content.Kind{content.Towers}),
		"tab":         d.bottom.current == d.bottom.wavesTab && d.bottom.divider.Depth() == 300,
		"dock":        d.leftDock.Depth() == 250, "size": d.editor.canvas().Size() == fyne.NewSize(1400, 800),
	} {
		if !back {
			t.Errorf("the %s didn't come back", what)
		}
	}
	if other := deskOn(t, files.Write(t)); other.selected != "towers/a.json" || other.inJSON() || other.leftDock.Depth() != 250 {
		t.Errorf("another project opens on %s", other.selected)
	}
}

// BenchmarkTypeInTheJSONTab is a key, and the edit that it makes, in stages of several sizes up to the limit of a file.
func BenchmarkTypeInTheJSONTab(b *testing.B) {
	for _, placed := range []int{10, 2_000, 50_000, 250_000} {
		text := fixture.Field(1000, 1000, placed)
		b.Run(fmt.Sprint(len(text)/1000, "kB"), func(b *testing.B) {
			files := fixture.Battle()
			files["stages/big.json"] = text
			d := deskOn(b, files.Write(b))
			d.Select("stages/big.json")
			d.showView(jsonView)
			for b.Loop() {
				d.typeText(" ")
				d.json.TakeTyping()
			}
		})
	}
}

func TestAKeyOffersTheComponents(t *testing.T) {
	d := deskOn(t, twoTowers(t))
	d.inspector.AddComponent()
	d.typeText("armor")
	d.hit(fyne.KeyReturn)
	if !d.selection().Value().Get("components", "armor").Exists() {
		t.Errorf("the record is %s", d.selection().Value())
	}
}
