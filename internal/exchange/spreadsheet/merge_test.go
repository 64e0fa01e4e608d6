package spreadsheet_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var armoury = fixture.Files{
	"towers/arrow.json": `{"name": "Arrow", "components": {"buildable": {"cost": 1500}, "weapon": {"range": 3.0, "cooldown": 1, "damage": 10, "critChance": 0.25}}}`,
	"towers/frost.json": `{"name": "Frost", "extends": "arrow", "components": {"weapon": {"range": 2}}}`,
	"towers/gun.json":   `{"name": "Gun", "components": {"weapon": {"range": 5, "cooldown": 0.333333333333333, "damage": 3}}}`,
}

const damage, reach = "weapon.damage", "weapon.range"

// A trip is a project, and a sheet of its towers that is out being edited.
type trip struct {
	*testing.T
	w       *workspace.Workspace
	path    string
	rows    [][]string
	options spreadsheet.Options
}

// onTrips runs a test with a CSV file and with a workbook.
func onTrips(t *testing.T, files fixture.Files, test func(*trip)) {
	t.Helper()
	endings := []string{".csv", ".xlsx"}
	if testing.Short() {
		endings = endings[:1]
	}
	for _, ending := range endings {
		t.Run(ending, func(t *testing.T) {
			s := &trip{T: t, w: must(workspace.Open(files.Write(t))), path: filepath.Join(t.TempDir(), "towers"+ending)}
			s.mail()
			s.export()
			test(s)
		})
	}
}

func (s *trip) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *trip) export() {
	must(spreadsheet.Export(s.Context(), s.w.Project(), content.Towers, s.path, s.options.Receipts))
	if filepath.Ext(s.path) == ".xlsx" {
		s.rows = must(must(excelize.OpenFile(s.path)).GetRows("towers", excelize.Options{RawCellValue: true}))
	} else {
		s.rows = must(csv.NewReader(bytes.NewReader(bytes.TrimPrefix(must(os.ReadFile(s.path)), []byte("\ufeff")))).ReadAll())
	}
}

func (s *trip) row(id string) []string {
	at := slices.Index(s.rows[0], "id")
	return s.rows[slices.IndexFunc(s.rows, func(row []string) bool { return row[at] == id })]
}

func (s *trip) edit(id, column, text string) { s.row(id)[slices.Index(s.rows[0], column)] = text }

func (s *trip) dropRow(id string) {
	s.rows = slices.DeleteFunc(s.rows, func(row []string) bool { return row[0] == id })
}

func (s *trip) dropColumn(header string) {
	at := slices.Index(s.rows[0], header)
	for n := range s.rows {
		s.rows[n] = slices.Delete(s.rows[n], at, at+1)
	}
}

func (s *trip) copyRow(id, as string) {
	s.rows = append(s.rows, append([]string{as}, s.row(id)[1:]...))
}

// mail stands for any change of the file's name or computer: no earlier import is known of.
func (s *trip) mail() { s.options.Receipts = []string{filepath.Join(s.TempDir(), "receipt.json")} }

func (s *trip) save() {
	if filepath.Ext(s.path) != ".xlsx" {
		var text bytes.Buffer
		out := csv.NewWriter(&text)
		out.Comma = ';'
		s.ok(out.WriteAll(s.rows))
		s.ok(os.WriteFile(s.path, text.Bytes(), 0o666))
		return
	}
	book := must(excelize.OpenFile(s.path))
	for range must(book.GetRows("towers")) {
		s.ok(book.RemoveRow("towers", 1))
	}
	for n := range s.rows {
		s.ok(book.SetSheetRow("towers", fmt.Sprint("A", n+1), &s.rows[n]))
	}
	s.ok(book.Save())
}

func (s *trip) do(change func(*edit.Edit) error) {
	s.Helper()
	s.ok(s.w.Do(edit.Command{Label: "Edit", Do: change}))
}

func (s *trip) set(id, column, text string) {
	s.Helper()
	change := sheet.Change{File: "towers/" + id + ".json", Column: must(sheet.NewFinder(s.w.Project(), content.Towers).Find(column)), Text: text}
	s.do(func(e *edit.Edit) error { return sheet.Apply(e, []sheet.Change{change}) })
}

func (s *trip) rename(id, to string) {
	s.Helper()
	s.do(func(e *edit.Edit) error { return e.Rename(usage.Of(e.Project().Record("towers/"+id)), to) })
}

// put makes a record, or with no text deletes it.
func (s *trip) put(id string, text []byte) {
	s.do(func(e *edit.Edit) error { e.Put("towers/"+id+".json", text); return nil })
}

// imports saves the sheet, and expects its import to come to that. With a clash or no change, the project must stay as it is.
func (s *trip) imports(want string) {
	s.Helper()
	s.save()
	before := s.w.Project()
	if got := outcome(s.w, content.Towers, s.path, s.options); got != want {
		s.Fatalf("got %q, not %q", got, want)
	}
	if (want == "" || strings.HasPrefix(want, "clash")) && s.w.Project() != before {
		s.Fatal("the project has changed")
	}
}

func (s *trip) importsPreferring(side spreadsheet.Side, want string) {
	s.Helper()
	s.options.Prefer = side
	s.imports(want)
	s.options.Prefer = spreadsheet.Neither
}

func TestAnUntouchedSheetRevertsNothing(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.set("arrow", damage, "20")
		s.set("frost", reach, "")
		s.set("frost", "weapon.cooldown", "4")
		s.rename("arrow", "bow")
		s.put("gun", nil)
		s.imports("")
		s.rename("frost", "Frost")
		s.imports("")
		s.options.AllCells = true
		s.dropRow("frost")
		s.imports("arrow name=Arrow buildable.cost=1500 weapon.range=3 weapon.cooldown=1 weapon.damage=10 weapon.critChance=0.25 " +
			"gun name=Gun weapon.range=5 weapon.cooldown=0.333333333333333 weapon.damage=3")
	})
}

func TestReformattingAndRearrangingIsNoEdit(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		for column, text := range map[string]string{"buildable.cost": "1.500", reach: "3,00", "weapon.critChance": "25%", damage: "1E+01"} {
			s.edit("arrow", column, text)
			s.set("arrow", column, "1")
		}
		s.edit("gun", "weapon.cooldown", "0,333333333")
		s.edit("gun", damage, "4")
		s.dropRow("frost")
		s.dropColumn("name")
		slices.Reverse(s.rows[1:])
		for _, row := range s.rows {
			slices.Reverse(row)
		}
		s.imports("gun weapon.damage=4")
	})
}

func TestANumberThatAFormatMayHaveRoundedIsAskedAbout(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.path += ".csv"
		s.edit("gun", "weapon.cooldown", "0,33")
		s.imports("gun weapon.cooldown=0.33")
		s.w.Undo()
		s.mail()
		s.edit("arrow", "weapon.cooldown", "1,00")
		s.edit("frost", "weapon.cooldown", "1,00")
		s.imports("clash gun, weapon.cooldown: exported 0.333333333333333, sheet 0,33, project 0.333333333333333")
		s.edit("gun", "weapon.cooldown", "0,30")
		s.imports("gun weapon.cooldown=0.3")
	})
}

func TestASortThatLeavesTheStampsBehindChangesNothing(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		last := len(s.rows[0]) - 1
		s.rows[1][last], s.rows[3][last] = s.rows[3][last], s.rows[1][last]
		s.set("arrow", damage, "20")
		s.edit("gun", reach, "6")
		s.imports("gun weapon.range=6")
	})
}

func TestAClashWaitsForASide(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.set("arrow", damage, "20")
		s.edit("arrow", damage, "12")
		s.set("gun", damage, "4")
		s.edit("gun", damage, "4")
		s.set("frost", reach, "7")
		s.edit("frost", reach, "")
		s.imports("clash arrow, weapon.damage: exported 10, sheet 12, project 20 clash frost, weapon.range: exported 2, sheet nothing, project 7")
		first := must(spreadsheet.NewPlan(s.w.Project(), content.Towers, must(spreadsheet.Read(s.path, "", "")), s.options)).Clashes[0]
		s.options.Choices = map[spreadsheet.Clash]spreadsheet.Side{first.Key(): spreadsheet.SheetSide}
		s.importsPreferring(spreadsheet.ProjectSide, "arrow weapon.damage=12")
		s.imports("")
		s.mail()
		s.set("arrow", damage, "30") // which the choice was not about
		s.dropRow("frost")
		s.imports("clash arrow, weapon.damage: exported 10, sheet 12, project 30")
	})
}

func TestOverridingWhatAParentHasChangedIsNoClash(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.set("arrow", damage, "20")
		s.edit("frost", damage, "12")
		s.imports("frost weapon.damage=12")
	})
}

func TestAnEditThatEqualsWhatIsInheritedOutlastsTheParentsEdit(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.set("arrow", damage, "20")
		s.edit("frost", damage, "20")
		s.edit("arrow", damage, "12")
		s.importsPreferring(spreadsheet.SheetSide, "arrow weapon.damage=12 frost weapon.damage=20")
	})
}

func TestASecondImportPinsNoHeir(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.edit("arrow", damage, "12")
		s.edit("arrow", "weapon.cooldown", "2")
		s.edit("frost", "weapon.cooldown", "2")
		s.imports("arrow weapon.cooldown=2 weapon.damage=12")
		s.imports("")
		s.mail()
		s.imports("")
		s.set("arrow", "weapon.cooldown", "5")
		s.mail()
		s.importsPreferring(spreadsheet.ProjectSide, "")
	})
}

func TestASecondImportOfAHandMadeSheetPinsNoHeir(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.path += ".csv"
		s.mail()
		s.rows = [][]string{{"id", damage}, {"arrow", "12"}, {"frost", "10"}}
		s.imports("arrow weapon.damage=12")
		s.imports("")
		s.set("arrow", damage, "20")
		s.imports("")
		s.edit("frost", damage, "11")
		s.imports("frost weapon.damage=11")
	})
}

func TestAHandMadeSheetIsComparedWithItsLastImport(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.path += ".csv"
		s.mail()
		s.rows = [][]string{{"id", damage, reach}, {"gun", "4", "5"}}
		s.imports("gun weapon.damage=4")
		s.w.Undo()
		s.imports("gun weapon.damage=4")
		s.set("gun", reach, "7")
		s.edit("gun", damage, "6")
		s.imports("gun weapon.damage=6")
		s.edit("gun", reach, "8")
		s.imports("clash gun, weapon.range: exported 5, sheet 8, project 7")
		s.edit("gun", reach, "5")
		s.options.AllCells = true
		s.imports("gun weapon.range=5")
	})
}

func TestAHandMadeSheetFollowsARenameOrAsks(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.path += ".csv"
		s.mail()
		s.rows = [][]string{{"id", "name", damage, reach, "weapon.cooldown"}, {"ice", "Gun", "4", "5", "2"}}
		const made = "ice name=Gun weapon.damage=4 weapon.range=5 weapon.cooldown=2"
		s.imports(made)
		s.w.Undo()
		s.imports(made) // and is not taken for the older tower of that name
		s.rename("ice", "sleet")
		s.imports("")
		s.edit("ice", damage, "6")
		s.imports("sleet weapon.damage=6")
		s.set("sleet", "name", "Sleet")
		s.edit("ice", damage, "7")
		s.imports("sleet weapon.damage=7")
		s.set("sleet", reach, "1")
		s.set("sleet", "weapon.cooldown", "9")
		s.save()
		if got := outcome(s.w, content.Towers, s.path, s.options); !strings.HasPrefix(got, "clash ice") {
			s.Errorf("a record that can't be told any more gives %q", got)
		}
	})
}

func TestTotalsThatHaveFallenBehindAreStillSkipped(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.path += ".csv"
		s.mail()
		s.rows = [][]string{{"id", damage}, {"arrow", "10"}, {"gun", "4"}, {"Total", "14"}}
		s.imports("gun weapon.damage=4")
		for _, text := range []string{"33", "34"} {
			s.edit("gun", damage, text)
			s.imports("gun weapon.damage=" + text)
		}
	})
}

func TestACellStaysItsOwnThoughTheParentThatIsGivenSaysTheSame(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.path += ".csv"
		s.mail()
		s.rows, s.options.Fills = [][]string{{"id", damage}, {"ice", "10"}}, []spreadsheet.Fill{{Column: sheet.Extends, Text: "arrow"}}
		s.save()
		outcome(s.w, content.Towers, s.path, s.options)
		s.set("arrow", damage, "20")
		if got := s.w.Project().Record("towers/ice").Value().Get("components", "weapon", "damage").String(); got != "10" {
			s.Errorf("its damage is %s", got)
		}
	})
}

func TestOneFileIsEditedAndImportedAgainAndAgain(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		for _, text := range []string{"12", "14"} {
			s.edit("arrow", damage, text)
			s.imports("arrow weapon.damage=" + text)
			s.w.Undo()
			s.imports("arrow weapon.damage=" + text)
		}
		s.edit("arrow", damage, "10")
		s.imports("clash arrow, weapon.damage: exported 10, sheet 10, project 14")
		s.importsPreferring(spreadsheet.SheetSide, "arrow weapon.damage=10")
		s.edit("arrow", damage, "16")
		s.imports("arrow weapon.damage=16")
		s.set("arrow", damage, "20")
		s.imports("")
		s.edit("arrow", damage, "18")
		s.imports("clash arrow, weapon.damage: exported 10, sheet 18, project 20")
		s.export()
		s.edit("arrow", damage, "16")
		s.imports("arrow weapon.damage=16")
	})
}

func TestTwoCopiesOfOneExportKeepEachOthersEdits(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.edit("arrow", damage, "12")
		s.imports("arrow weapon.damage=12")
		s.mail()
		s.edit("arrow", damage, "10")
		s.edit("arrow", reach, "4")
		s.imports("arrow weapon.range=4")
		s.edit("arrow", damage, "14")
		s.imports("clash arrow, weapon.damage: exported 10, sheet 14, project 12")
	})
}

func TestAnEditReachesARenamedRecord(t *testing.T) {
	for name, test := range map[string]func(*trip){
		"by its name": func(s *trip) {
			s.set("bow", reach, "9")
			s.set("bow", "weapon.cooldown", "9")
			s.set("bow", "buildable.cost", "9")
		},
		"by its values":         func(s *trip) { s.set("bow", "name", "Bow"); s.set("bow", reach, "9") },
		"with rows deleted":     func(s *trip) { s.dropRow("gun"); s.dropRow("frost") },
		"with its id reused":    func(s *trip) { s.put("arrow", []byte(`{"name": "New"}`)) },
		"with the id passed on": func(s *trip) { s.rename("gun", "arrow") },
		"by a typed id": func(s *trip) {
			s.put("bow", []byte(`{"components": {"weapon": {"range": 1, "cooldown": 2, "damage": 10}}}`))
			s.edit("arrow", "id", "bow")
		},
	} {
		t.Run(name, func(t *testing.T) {
			onTrips(t, armoury, func(s *trip) {
				s.edit("arrow", damage, "12")
				s.rename("arrow", "bow")
				test(s)
				s.imports("bow weapon.damage=12")
				s.imports("")
			})
		})
	}
}

func TestARenamedHeirOfARenamedParentIsFound(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.rename("arrow", "bow")
		s.rename("frost", "ice")
		s.set("ice", "name", "Ice")
		s.edit("frost", reach, "4")
		s.edit("gun", "extends", "frost")
		s.imports("ice weapon.range=4 gun extends=ice")
	})
}

func TestAnEditNeverReachesARecordThatOnlyLooksAlike(t *testing.T) {
	twins := maps.Clone(armoury)
	twins["towers/pistol.json"] = strings.Replace(twins["towers/gun.json"], "Gun", "Pistol", 1)
	for name, test := range map[string]func(*trip){
		"one that was exported":     func(s *trip) { s.put("gun", nil) },
		"one whose row was deleted": func(s *trip) { s.put("gun", nil); s.dropRow("pistol") },
		"one of two": func(s *trip) {
			s.rename("gun", "rifle")
			s.set("rifle", "name", "Rifle")
			s.put("musket", []byte(twins["towers/pistol.json"]))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onTrips(t, twins, func(s *trip) {
				s.edit("gun", damage, "4")
				test(s)
				s.imports("clash gun, weapon.damage: exported 3, sheet 4, project no such record")
			})
		})
	}
}

func TestADeletedRecordComesBackOnlyByChoice(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.put("frost", nil)
		s.edit("frost", reach, "4")
		s.importsPreferring(spreadsheet.ProjectSide, "")
		s.imports("")
		s.edit("frost", reach, "5")
		s.set("arrow", damage, "20")
		s.importsPreferring(spreadsheet.SheetSide, "frost name=Frost extends=arrow weapon.range=5")
	})
}

func TestAnAddedRowIsMadeOnce(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.set("arrow", damage, "20")
		s.copyRow("frost", "fire")
		s.edit("fire", "name", "Fire")
		s.imports("fire name=Fire extends=arrow weapon.range=2")
		s.set("fire", reach, "6")
		s.imports("")
		s.rename("fire", "flame")
		s.imports("")
		s.edit("fire", damage, "7")
		s.imports("flame weapon.damage=7")
		s.put("flame", nil)
		s.imports("clash fire, id: exported not known, sheet fire, project no such record")
		s.importsPreferring(spreadsheet.ProjectSide, "")
		s.imports("")
	})
}

func TestADamagedStampMakesClashesOrHasASpare(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.set("arrow", reach, "4")
		s.put("gun", nil)
		for _, row := range s.rows[1:] {
			row[len(row)-1] = row[len(row)-1][:60]
		}
		if filepath.Ext(s.path) == ".csv" {
			s.imports("clash arrow, weapon.range: exported not known, sheet 3.0, project 4 clash gun, id: exported not known, sheet gun, project no such record")
			return
		}
		s.imports("")
		s.mail()
		s.dropColumn("# as exported")
		s.imports("")
	})
}

func TestDeletingTheStampsWhereTheyWereExportedRevertsNothing(t *testing.T) {
	onTrips(t, armoury, func(s *trip) {
		s.dropColumn("# as exported")
		s.set("arrow", reach, "4")
		s.rename("gun", "rifle")
		s.edit("gun", damage, "4")
		s.imports("rifle weapon.damage=4")
		s.imports("")
	})
}

func TestAWorkbookFromBeforeStampsStillImports(t *testing.T) {
	book := excelize.NewFile()
	must(book.NewSheet("inherited when exported"))
	for tab, rows := range map[string][][]any{
		"Sheet1":                  {{"id", damage}, {"arrow", 12}, {"frost", 10}, {"gun", 3}},
		"inherited when exported": {{"id", damage}, {"arrow"}, {"frost", 10}, {"gun"}},
	} {
		for n := range rows {
			_ = book.SetSheetRow(tab, fmt.Sprint("A", n+1), &rows[n])
		}
	}
	s := trip{T: t, w: must(workspace.Open(armoury.Write(t))), path: write(t, must(book.WriteToBuffer()).Bytes())}
	for _, want := range []string{"arrow weapon.damage=12", "", "clash gun, id: exported not known, sheet gun, project no such record"} {
		if got := outcome(s.w, content.Towers, s.path, s.options); got != want {
			t.Errorf("got %q, not %q", got, want)
		} else if want == "" {
			s.put("gun", nil)
		}
	}
}

func TestALongCellIsExportedWholeAndCanBeEdited(t *testing.T) {
	var long strings.Builder
	for gen := rand.New(rand.NewPCG(1, 2)); long.Len() < 70_000; {
		long.WriteRune([]rune("=-+ 0123456789abcdefé塔")[gen.IntN(22)])
	}
	files, notes := maps.Clone(armoury), "Start"+long.String()+"End"
	files["towers/gun.json"] = `{"notes": "` + notes + `"}`
	onTrips(t, files, func(s *trip) {
		if i := slices.IndexFunc(s.row("gun"), func(text string) bool { return len(text) > 32_767 }); i >= 0 {
			s.Fatalf("a spreadsheet would cut %s short", s.rows[0][i])
		}
		s.imports("")
		part := &s.row("gun")[slices.Index(s.rows[0], "notes (3 of 3)")]
		*part += "!"
		s.imports("gun notes=" + notes + "!")
		s.dropColumn("notes (2 of 3)")
		s.imports("")
	})
}

func TestAPercentIsANumberWhereANumberWas(t *testing.T) {
	files := maps.Clone(armoury)
	files["towers/gun.json"] = `{"custom": {"luck": 0.25}}`
	onTrips(t, files, func(s *trip) {
		s.edit("arrow", "weapon.critChance", "50%")
		s.edit("gun", "custom.luck", "12,5 %")
		s.imports("arrow weapon.critChance=0.5 gun custom.luck=0.125")
	})
}

func TestALevelsNameFormattedAsANumberIsNoEdit(t *testing.T) {
	onTrips(t, fixture.Files{"towers/a.json": `{"levels": {"2": {}, "3": {"after": "2"}}}`}, func(s *trip) {
		s.edit("a", "levels.3.after", "2.00")
		s.imports("")
	})
}

func TestAnEditReachesAStageHoweverItHasChanged(t *testing.T) {
	files := fixture.Files{"stages/a.json": `{"size": [4, 4], "lives": 11}`, "stages/b.json": `{"size": [4, 4], "lives": 12}`}
	s := trip{T: t, w: must(workspace.Open(files.Write(t))), path: filepath.Join(t.TempDir(), "stages.csv")}
	must(spreadsheet.Export(t.Context(), s.w.Project(), content.Stages, s.path, nil))
	for _, ids := range [][2]string{{"a", "c"}, {"b", "a"}, {"c", "b"}} {
		s.do(func(e *edit.Edit) error { return e.Rename(usage.Of(e.Project().Record("stages/"+ids[0])), ids[1]) })
	}
	edited := strings.NewReplacer(",11,", ",21,", ",12,", ",22,").Replace(string(must(os.ReadFile(s.path))))
	if got := outcome(s.w, content.Stages, write(t, []byte(edited)), s.options); got != "b lives=21 a lives=22" {
		t.Error(got)
	}
}

func TestOnlyAnotherGamesSheetCountsWhole(t *testing.T) {
	files := maps.Clone(armoury)
	files["project.json"] = `{"format": 1, "name": "One", "gameId": "one"}`
	for project, want := range map[string]string{
		`"name": "Two", "gameId": "one"`: "", `"name": "One", "gameId": "two"`: "", `"name": "Two", "gameId": "two"`: "gun weapon.damage=3",
	} {
		onTrips(t, files, func(s *trip) {
			s.set("gun", damage, "4")
			s.do(func(e *edit.Edit) error { e.Put("project.json", []byte(`{"format": 1, `+project+`}`)); return nil })
			s.imports(want)
		})
	}
}

// Each side edits cells of its own. Whatever the order and however often the sheet is imported, both sides' edits stand.
func TestEditsOfDifferentCellsAllSurvive(t *testing.T) {
	rounds := uint64(6)
	if testing.Short() {
		rounds = 1
	}
	for seed := range rounds {
		onTrips(t, armoury, func(s *trip) {
			gen, want, inSheet := rand.New(rand.NewPCG(seed, 0)), map[[2]string]string{}, map[[2]string]bool{}
			now := map[string]string{"arrow": "arrow", "frost": "frost", "gun": "gun"}
			for step := range 30 {
				at := [2]string{[]string{"arrow", "frost", "gun"}[gen.IntN(3)], []string{damage, reach, "weapon.cooldown"}[gen.IntN(3)]}
				if want[at] == "" {
					inSheet[at] = gen.IntN(2) == 0
				}
				want[at] = fmt.Sprint(20 + step)
				if inSheet[at] {
					s.edit(at[0], at[1], want[at])
				} else {
					s.set(now[at[0]], at[1], want[at])
				}
				if gen.IntN(6) == 0 {
					s.rename(now[at[0]], fmt.Sprint("t", step))
					now[at[0]] = fmt.Sprint("t", step)
				}
				if step == 29 || gen.IntN(4) == 0 {
					s.save()
					outcome(s.w, content.Towers, s.path, s.options)
				}
			}
			p := s.w.Project()
			for at, text := range want {
				if got := must(sheet.NewFinder(p, content.Towers).Find(at[1])).Cell(p, p.Record("towers/"+now[at[0]])); got.Text != text || len(p.Records(content.Towers)) != 3 {
					s.Errorf("seed %d: %v is %s, not %s, among %d towers", seed, at, got.Text, text, len(p.Records(content.Towers)))
				}
			}
		})
	}
}
