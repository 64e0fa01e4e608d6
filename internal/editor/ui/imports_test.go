package ui

import (
	"cmp"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func TestTheLibraryShowsRecordingsAndEachStagesOwnGround(t *testing.T) {
	files := fixture.Files{"sounds/twang.wav": soundtest.Beep(440, 0.1), "stages/s.json": `{"size": [4, 4], "background": "#a01020"}`}
	s := openEditor(t, files.Write(t), recovery.Store(t.TempDir()))
	s.press("Recording twang.wav")
	picture := s.thumbs.Record(s.bench.Project().Lookup(content.Stages, "s"), 48)
	if got := picture.RGBAAt(24, 24); got != (color.RGBA{0xa0, 0x10, 0x20, 0xff}) {
		t.Errorf("the stage's thumbnail is %v", got)
	}
}

func TestAnAnimationLooksUnlikeItsFirstFrameInAPicker(t *testing.T) {
	files := fixture.Files{"art/gem.png": fixture.Sheet(0), "sprites/gem.json": `{"image": "gem.png", "cell": [20, 20], "animations": {"spin": {"first": 0, "frames": 4}}}`}
	thumbs := openEditor(t, files.Write(t), recovery.Store(t.TempDir())).thumbs
	if spin, still := thumbs.Choice("gem:spin", 84), thumbs.Choice("gem:0", 84); spin.RGBAAt(57, 67) == still.RGBAAt(57, 67) {
		t.Errorf("both are %v where the badge goes", spin.RGBAAt(57, 67))
	}
}

func (s harness) beginSheet(path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
	dialogs.BrowseForSheet(s.bench.Document)
	s.widget("Path").(*kit.Entry).SetText(path)
	s.press("Next")
}

// says reports whether the top layer shows a text.
func (s harness) says(text string) bool {
	return slices.ContainsFunc(test.LaidOutObjects(cmp.Or(s.canvas().Overlays().Top(), s.canvas().Content())), func(o fyne.CanvasObject) bool {
		words, ok := o.(*kit.Text)
		return ok && strings.Contains(words.Text(), text)
	})
}

func TestASheetsGuessesWaitForOneClick(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s := openEditor(t, twoTowers(t), "")
	s.beginSheet(filepath.Join(t.TempDir(), "towers.csv"), "Name,Damage,Range,Cooldown\nBig gun,11,2.5,3\n")
	if !s.widget("Import").(*kit.Button).Disabled() || !s.says("Weapon: Range?") || s.says("Problems") || s.focusedName() != "Take the guesses" {
		t.Fatal("the guesses are not shown as questions that hold up the import")
	}
	s.press("Take the guesses")
	if !s.says("Weapon: Damage:  11") || !s.says("Big gun (new)") {
		t.Error("the changes don't use the form's words")
	}
	s.hit(fyne.KeyReturn)
	made := s.bench.Project().Lookup(content.Towers, "big-gun")
	if made == nil || made.Name() != "Big gun" || made.Value().Get("components", "weapon", "range").String() != "2.5" {
		t.Errorf("it made %s", s.bench.Project().Text("towers/big-gun.json"))
	}
}

func TestAMendedSheetIsReadAgainWithItsChoices(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s, path := openEditor(t, twoTowers(t), ""), filepath.Join(t.TempDir(), "towers.csv")
	s.beginSheet(path, "id,Damage\na,lots\nb,4\nb,5\n")
	s.press("Take the guesses")
	if err := os.WriteFile(path, []byte("id,Damage\na,11\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s.press("Read the file again", "Import")
	if got := s.bench.Project().Record("towers/a").Value().Get("components", "weapon", "damage").String(); got != "11" {
		t.Errorf("the damage is %s", got)
	}
}

func TestATilesetsThumbnailIsAllOfIt(t *testing.T) {
	files := fixture.Files{"art/tiles.png": fixture.Sheet(0), "sprites/tiles.json": `{"image": "tiles.png", "cell": [20, 20]}`}
	s := openEditor(t, files.Write(t), "")
	if !slices.Equal(s.thumbs.Record(s.bench.Project().Record("sprites/tiles"), 40).Pix, s.thumbs.Named("tiles.png", 40).Pix) {
		t.Error("it shows less than the whole image")
	}
}

func TestASheetOfOnePictureIsCalledByItsImage(t *testing.T) {
	files := fixture.Files{
		"art/gem.png": fixture.Sheet(0), "sprites/gem.json": `{"name": "Gem", "image": "gem.png"}`, "sprites/cut.json": `{"image": "gem.png", "cell": [20, 20]}`, "towers/a.json": armed,
	}
	project := openEditor(t, files.Write(t), "").bench.Project()
	icon := form.Root(project, project.Record("towers/a")).Child("icon")
	if whole, cell := icon.NameOf("gem:0"), icon.NameOf("cut:0"); whole != "gem.png" || cell != "cut:0" {
		t.Errorf("they are called %q and %q", whole, cell)
	}
}

func TestASheetIsImportedAgainWithTheChoicesOfLastTime(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s, folder := openEditor(t, twoTowers(t), recovery.Store(t.TempDir())), t.TempDir()
	begin := func(text string) { s.beginSheet(filepath.Join(folder, "towers.csv"), text) }
	damage := func() string {
		return s.bench.Project().Lookup(content.Towers, "a").Value().Get("components", "weapon", "damage").String()
	}
	begin("id,Damage\na,11\n")
	s.press("Column Damage")
	s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}) // the picker opens on its guess
	s.typeInto("Factor Damage", "2")
	s.press("Import")
	if got := damage(); got != "22" {
		t.Fatalf("the damage is %s", got)
	}
	begin("id,Damage\na,15\n")
	s.press("Import")
	if got := damage(); got != "30" {
		t.Errorf("the second time, the damage is %s", got)
	}
}

func TestATemplatesFirstSaveKeepsWhatItsSheetSaid(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s, path := openEditor(t, twoTowers(t), ""), filepath.Join(t.TempDir(), "towers.csv")
	const text = "id,Damage\narrow,77\n"
	damage := func() string {
		return s.bench.Project().Record("towers/arrow").Value().Get("components", "weapon", "damage").String()
	}
	s.OpenTemplate("starter", false)
	s.beginSheet(path, text)
	s.press("Take the guesses", "Import")
	s.bench.Do(edit.Command{Do: func(e *edit.Edit) error {
		return e.Set("towers/arrow.json", jsondoc.Pointer{"components", "weapon", "damage"}, "11")
	}})
	if err := s.bench.SaveIn(t.TempDir()); err != nil {
		t.Fatal(err)
	}
	s.beginSheet(path, text)
	if s.press("Import"); damage() != "11" {
		t.Errorf("the editor's edit has become %s", damage())
	}
	s.OpenTemplate("starter", false)
	s.bench.Do(edit.Command{Do: func(e *edit.Edit) error {
		return e.Set("towers/arrow.json", jsondoc.Pointer{"components", "weapon", "damage"}, "11")
	}})
	s.beginSheet(path, text)
	if s.press("Import"); damage() != "77" {
		t.Errorf("another game's first import leaves %s", damage())
	}
}

func TestASheetsEncodingIsAskedOnceAndCountsOnlyWhileItIsNeeded(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, mended := range []string{"id,name\na,\xa3ucznik\n", "id,name\na,Łucznik\n"} {
		s, path := openEditor(t, twoTowers(t), ""), filepath.Join(t.TempDir(), "towers.csv")
		s.beginSheet(path, "id,name\na,\xa3uk\na,B\n")
		s.press("Encoding")
		test.Type(s.canvas().Focused(), "polish")
		s.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		s.press("Use it")
		if err := os.WriteFile(path, []byte(mended), 0o600); err != nil {
			t.Fatal(err)
		}
		s.press("Read the file again", "Import")
		if got := s.bench.Project().Record("towers/a").Name(); got != "Łucznik" {
			t.Errorf("%q names it %s", mended, got)
		}
	}
}

func TestOnlyDarkArtGetsALightGroundInItsThumbnail(t *testing.T) {
	disc := func(fill string) string {
		return `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle cx="10" cy="10" r="4" fill="` + fill + `"/></svg>`
	}
	thumbs := openEditor(t, fixture.Files{"art/ink.svg": disc("#222"), "art/gem.svg": disc("#22f")}.Write(t), "").thumbs
	ink, gem := thumbs.Choice("ink.svg", 40), thumbs.Choice("gem.svg", 40)
	if ink.RGBAAt(20, 4).R < 150 || ink.RGBAAt(20, 20).R != 0x22 || gem.RGBAAt(20, 4).A != 0 {
		t.Errorf("the dark one is %v on %v, and the bright one is on %v", ink.RGBAAt(20, 20), ink.RGBAAt(20, 4), gem.RGBAAt(20, 4))
	}
}

func TestTheMenuCallsEachTemplateAsTheWelcomeScreenDoes(t *testing.T) {
	s := openEditor(t, twoTowers(t), "")
	for i, name := range folder.Templates() {
		project, _, _ := folder.LoadTemplate(name)
		if label := s.window.MainMenu().Items[0].Items[0].ChildMenu.Items[i].Label; !strings.HasPrefix(label, project.Name()) {
			t.Errorf("%s is called %q", project.Name(), label)
		}
	}
}

func TestAWordWithACapitalNamesAnImportedStage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.tmx")
	if err := os.WriteFile(path, []byte(`<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"/>`), 0o600); err != nil {
		t.Fatal(err)
	}
	s := openEditor(t, twoTowers(t), "")
	s.bench.takeFiles([]string{path})
	s.typeInto("Stage id", "Glade")
	if s.press("Import"); s.bench.File() != "stages/glade.json" || s.bench.Record().Name() != "Glade" {
		t.Errorf("it made %s", s.bench.File())
	}
}

func TestEachCopyIsOfferedANameOfItsOwn(t *testing.T) {
	s := openEditor(t, twoTowers(t), "")
	original := s.bench.Project().Record("towers/a")
	for _, ending := range []string{" copy", " copy 2"} {
		dialogs.Duplicate(s.bench.Document, original)
		if s.hit(fyne.KeyReturn); s.bench.Record().Name() != original.Name()+ending {
			t.Errorf("the copy is called %s", s.bench.Record().Name())
		}
	}
}

func TestTheSecondClickOnADialogsButtonReachesNothingBehindIt(t *testing.T) {
	s := openEditor(t, twoTowers(t), "")
	click := func(name string, x float32) {
		s.widget(name).(fyne.Tappable).Tapped(&fyne.PointEvent{AbsolutePosition: fyne.NewPos(x, 777)})
	}
	s.press("Record towers/a")
	dialogs.BrowseForSheet(s.bench.Document)
	click("Cancel", 777)
	echo := kit.IsEcho(&fyne.PointEvent{AbsolutePosition: fyne.NewPos(778, 777)})
	if click("Record towers/b", 800); !echo || s.bench.File() != "towers/b.json" {
		t.Errorf("a click in the same place is an echo: %v; one elsewhere selects %s", echo, s.bench.File())
	}
}
