package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func threeTowers() fixture.Files {
	return fixture.Files{"project.json": `{"format": 1}`, "towers/a.json": "{}", "towers/b.json": "{}", "towers/c.json": "{}"}
}

func TestBackPassesOverWhatIsDeletedAndANewSelectionEndsTheWayForward(t *testing.T) {
	s := openEditor(t, threeTowers().Write(t), "")
	var went []string
	travel := func(by int) {
		s.bench.middle.navigation.step(by)
		went = append(went, s.bench.Record().ID())
	}
	s.bench.Select("towers/b.json")
	s.bench.Select("towers/c.json")
	travel(-1)
	travel(1)
	if err := s.bench.Workspace.Do(deletion(s.bench.Project().Record("towers/b"))); err != nil {
		t.Fatal(err)
	}
	travel(-1)
	travel(-1)
	s.bench.Select(content.ProjectFile)
	travel(1)
	if want := []string{"b", "c", "a", "a", "project"}; !slices.Equal(went, want) || !s.bench.middle.navigation.forward.Disabled() || s.bench.middle.navigation.back.Disabled() {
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
		s := openEditor(t, files.Write(t), "")
		s.bench.Select(file)
		if s.bench.View != document.JSONView {
			t.Errorf("selecting %s doesn't show its text", file)
		}
		s.bench.Select("towers/a.json")
		if s.bench.View == document.JSONView {
			t.Errorf("the text stays after %s", file)
		}
		s.bench.middle.goToProblem(s.bench.Problems()[0], false)
		s.canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutSelectAll{})
		s.typeText(`{"format": 1}`)
		if got := string(s.bench.Project().Text(file)); got != `{"format": 1}` {
			t.Errorf("%s is %q after typing", file, got)
		}
		s.bench.undo()
		if string(s.bench.Project().Text(file)) != text || len(s.bench.Unsaved()) > 0 {
			t.Errorf("%s is %q after one undo", file, s.bench.Project().Text(file))
		}
	}
}

func TestTypingANewerFormatCanBeTypedAway(t *testing.T) {
	s := openEditor(t, threeTowers().Write(t), "")
	s.bench.Select(content.ProjectFile)
	s.bench.middle.show(document.JSONView)
	s.hit(fyne.KeyEnd, fyne.KeyLeft)
	s.typeText("2")
	s.hit(fyne.KeyRight, fyne.KeyLeft, fyne.KeyBackspace)
	if s.bench.Project().Newer() || s.inDialog() || len(s.bench.Unsaved()) > 0 {
		t.Errorf("project.json is %s", s.bench.Project().Text(content.ProjectFile))
	}
}

func TestSavingTakesWhatWasJustTypedInALargeFile(t *testing.T) {
	files := threeTowers()
	files["towers/a.json"] = "{}\n" + strings.Repeat("// a long comment\n", 10_000)
	dir := files.Write(t)
	s := openEditor(t, dir, "")
	s.bench.middle.show(document.JSONView)
	s.hit(fyne.KeyRight)
	s.typeText(`"trait": true`)
	s.bench.save()
	if got := fixture.Read(t, dir)["towers/a.json"]; got != `{"trait": true`+files["towers/a.json"][1:] {
		t.Errorf("saved %.40q", got)
	}
}

func TestTheTextFollowsAnEditInTheForm(t *testing.T) {
	s := openEditor(t, threeTowers().Write(t), "")
	s.bench.middle.show(document.JSONView)
	s.bench.Show(document.Target{File: s.bench.File(), Pointer: []string{"name"}, Focus: true})
	s.typeText("Al")
	s.bench.middle.focus()
	s.bench.middle.json.GoTo(1, 1)
	s.typeText(" ")
	if text := string(s.bench.Project().Text(s.bench.File())); s.bench.Record().Name() != "Al" || text[0] != ' ' {
		t.Errorf("the file is %q", text)
	}
}

func TestThePaletteHasWhateverTheMenuHas(t *testing.T) {
	s := openEditor(t, threeTowers().Write(t), "")
	ran, help := "", s.window.MainMenu().Items[0]
	item := func(label string, enabled bool) *fyne.MenuItem {
		return s.menus.item(label, nil, enabled, func() { ran = label })
	}
	help.Items = append(help.Items, submenu("Polish", []*fyne.MenuItem{item("Boots", false), item("Boots and buckles", true)}))
	s.openPalette()
	s.typeText("polish boots")
	s.hit(fyne.KeyReturn)
	if ran != "Boots and buckles" || s.inDialog() {
		t.Errorf("it ran %q", ran)
	}
}

func TestTheKeyboardComesBackFromADialogAndMovesOffWhatIsRemoved(t *testing.T) {
	files := threeTowers()
	files["towers/a.json"] = `{"components": {"health": {"max": 1}, "walker": {"speed": 1}}}`
	s := openEditor(t, files.Write(t), "")
	s.bench.Show(document.Target{File: s.bench.File(), Pointer: []string{"components", "walker", "speed"}, Focus: true})
	dialogs.EditorKeys(s.window)
	s.hit(fyne.KeyEscape)
	if s.focusedName() != "Field /components/walker/speed" {
		t.Fatalf("after a dialog the keyboard is in %q", s.focusedName())
	}
	s.canvas().FocusPrevious()
	s.hit(fyne.KeyReturn)
	if s.bench.Record().Value().Get("components").Len() != 1 || s.focusedName() != "Heading /components/health" {
		t.Errorf("after a removal the keyboard is in %q of %s", s.focusedName(), s.bench.Record().Value())
	}
}

func TestTheLayoutOfAProjectComesBack(t *testing.T) {
	LayoutFile = filepath.Join(t.TempDir(), "layout.json")
	defer func() { LayoutFile = "" }()
	files := threeTowers()
	files["stages/one.json"], files["stages/two.json"] = `{"size": [8, 8]}`, `{"size": [8, 8]}`
	dir := files.Write(t)
	s := openEditor(t, dir, "")
	s.bench.middle.pane.ShowStage("two")
	s.bench.Select("towers/c.json")
	s.canvas().Focus(s.bench.library.Keys())
	s.hit(fyne.KeyLeft, fyne.KeyLeft)
	s.bench.bottom.open(s.bench.bottom.wavesTab)
	s.bench.bottom.divider.SetDepth(300)
	s.bench.leftDock.SetDepth(250)
	s.bench.middle.show(document.JSONView)
	s.window.Resize(fyne.NewSize(1400, 800))
	s.keepLayout()

	s = openEditor(t, dir, "")
	for what, back := range map[string]bool{
		"selection": s.bench.File() == "towers/c.json", "stage": s.bench.Stage() == "two", "view": s.bench.View == document.JSONView,
		"folded kind": slices.Equal(s.bench.library.Folded(), []content.Kind{content.Towers}),
		"tab":         s.bench.bottom.current == s.bench.bottom.wavesTab && s.bench.bottom.divider.Depth() == 300,
		"dock":        s.bench.leftDock.Depth() == 250, "size": s.canvas().Size() == fyne.NewSize(1400, 800),
	} {
		if !back {
			t.Errorf("the %s didn't come back", what)
		}
	}
	if other := openEditor(t, files.Write(t), ""); other.bench.File() != "towers/a.json" || other.bench.View == document.JSONView || other.bench.leftDock.Depth() != 250 {
		t.Errorf("another project opens on %s", other.bench.File())
	}
}

// BenchmarkTypeInTheJSONTab is a key, and the edit that it makes, in stages of several sizes up to the limit of a file.
func BenchmarkTypeInTheJSONTab(b *testing.B) {
	for _, placed := range []int{10, 2_000, 50_000, 250_000} {
		text := fixture.Field(1000, 1000, placed)
		b.Run(fmt.Sprint(len(text)/1000, "kB"), func(b *testing.B) {
			files := fixture.Battle()
			files["stages/big.json"] = text
			s := openEditor(b, files.Write(b), "")
			s.bench.Select("stages/big.json")
			s.bench.middle.show(document.JSONView)
			for b.Loop() {
				s.typeText(" ")
				s.bench.TakeTyping()
			}
		})
	}
}

func TestAKeyOffersTheComponents(t *testing.T) {
	s := openEditor(t, twoTowers(t), "")
	s.bench.inspector.AddComponent()
	s.typeText("armor")
	s.hit(fyne.KeyReturn)
	if !s.bench.Record().Value().Get("components", "armor").Exists() {
		t.Errorf("the record is %s", s.bench.Record().Value())
	}
}

func TestDeleteInAGameMeansTheRecordOnlyIfThatWasClickedLast(t *testing.T) {
	s := openEditor(t, leakyLane().Write(t), "")
	gone := func() bool {
		s.canvas().Unfocus()
		s.hit(fyne.KeyDelete)
		return s.bench.Record() == nil
	}
	s.press("Record towers/b")
	s.hit(fyne.KeyF5)
	if !s.bench.middle.pane.Playing() || gone() {
		t.Fatal("the record that was selected before Play is deleted")
	}
	s.press("Record towers/c")
	if !gone() {
		t.Error("the record that has just been clicked stays")
	}
}

// deletion removes a record, and leaves what names it as it is.
func deletion(r *content.Record) edit.Command {
	return edit.Command{Label: "Delete " + r.Name(), File: r.File(), Do: func(e *edit.Edit) error { return e.Delete(usage.Of(r), "") }}
}
