package spreadsheet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// expect imports a file into the game. A want that begins with "row" is the start of a problem, and any other is the whole outcome.
func expect(t *testing.T, about string, file []byte, want string) {
	t.Helper()
	got := outcome(must(workspace.Open(game.Write(t))), content.Towers, write(t, file), spreadsheet.Options{})
	if isProblem := strings.HasPrefix(want, "row") && strings.HasPrefix(got, want); got != want && !isProblem {
		t.Errorf("%q gives %q, not %q", about, got, want)
	}
}

func expectEach(t *testing.T, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		expect(t, text, []byte(text), want)
	}
}

// workbook has a row for each line, and a cell between commas. A cell "0=6*2" is a formula with its stored value.
func workbook(text string, calc excelize.CalcPropsOptions, merges ...string) []byte {
	book := excelize.NewFile()
	must(0, book.SetCalcProps(&calc))
	out := must(book.NewStreamWriter("Sheet1"))
	for n, line := range strings.Split(text, "\n") {
		var cells []any
		for field := range strings.SplitSeq(line, ",") {
			value, formula, _ := strings.Cut(field, "=")
			cells = append(cells, excelize.Cell{Value: value, Formula: formula})
		}
		must(0, out.SetRow(fmt.Sprint("A", n+1), cells))
	}
	for _, merge := range merges {
		from, to, _ := strings.Cut(merge, ":")
		must(0, out.MergeCell(from, to))
	}
	must(0, out.Flush())
	return must(book.WriteToBuffer()).Bytes()
}

func TestAMergedCellCountsForAllThatItCovers(t *testing.T) {
	const both = "007 weapon.damage=7 frost weapon.damage=7"
	for _, c := range [][3]string{
		{"id,weapon.damage\n007,7\nfrost", "B2:B3", both},
		{"id,weapon.damage\n007,7\nfrost,99", "B2:B3", both},
		{"id,weapon.damage\n007,7\nfrost", "B2:XFD1048576", both},
		{"id,weapon.damage\n007,7\n\nfrost", "A2:A3 B2:B4", both},
		{"Towers\nid,weapon.damage\nTier 1\n007,7\nTier 2\nfrost,7", "A1:B1 A3:B3 A5:B5", both},
		{"id,weapon.range,weapon.damage\narrow,7", "B2:C2", "arrow weapon.range=7 weapon.damage=7"},
		{"id,name,,weapon.damage\narrow,Bow,,7", "B1:C1 B2:C2", "arrow name=Bow weapon.damage=7"},
		{"id,weapon,,Price\n,range,damage,buildable.cost\narrow,4,7,9", "A1:A2 B1:C1", "arrow weapon.range=4 weapon.damage=7 buildable.cost=9"},
		{"id,weapon.damage\narrow,7\n,8", "A2:A3", `row 3, column A (id): Row 2 has the id "arrow" too`},
	} {
		expect(t, c[0]+" "+c[1], workbook(c[0], excelize.CalcPropsOptions{}, strings.Fields(c[1])...), c[2])
	}
}

func TestATabOfInstructionsIsPassedOver(t *testing.T) {
	book := excelize.NewFile()
	must(0, book.SetCellValue("Sheet1", "A1", "Read me"))
	must(book.NewSheet("Data"))
	must(0, book.SetSheetRow("Data", "A1", &[]string{"id", "weapon.damage"}))
	must(0, book.SetSheetRow("Data", "A2", &[]string{"arrow", "１２．５"}))
	expect(t, "a later tab, with full-width digits", must(book.WriteToBuffer()).Bytes(), "arrow weapon.damage=12.5")
}

func TestAFormulaThatWasNotCalculatedGivesNoValue(t *testing.T) {
	const text = "id,weapon.damage,# dps\narrow,0=6*2,0=B2"
	calc := excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}
	expect(t, text, workbook(text, calc), `row 2, column B (weapon.damage): The "0" that is stored for its formula was never calculated`)
	expect(t, "a skipped formula", workbook("id,weapon.damage,# dps\narrow,12,0=B2\nTotal,0=SUM(B2:B2)", calc), "arrow weapon.damage=12")
	expect(t, "saved again by LibreOffice", workbook(text, excelize.CalcPropsOptions{}), "row 2, column B (weapon.damage): Every formula of this workbook has 0 stored")
	expect(t, "a calculated 0", workbook("id,weapon.damage,# dps\narrow,0=6*0,1=B2+1", excelize.CalcPropsOptions{}), "arrow weapon.damage=0")
}

func TestAnErrorValueIsAProblemInAnyLanguage(t *testing.T) {
	for _, value := range []string{"#N/A", "#NV", "#SPILL!", "#¡DIV/0!", "#¿NOMBRE?", "#ЗНАЧ!", "#Н/Д", "#N/D", "#スピル!", "#GETTING_DATA", "Err:502", "Fehler:522"} {
		const said = ": Its formula gives the error "
		expectEach(t, map[string]string{
			"id;name\narrow;" + value:       "row 2, column B (name)" + said + value,
			"id;name\n" + value + ";A":      "row 2, column A (id)" + said + value,
			"id;" + value + "\narrow;A":     "row 1, column B (" + value + ")" + said + value,
			"id;name\narrow;'" + value:      "arrow name=" + value,
			"id;name;# a\narrow;A;" + value: "arrow name=A",
		})
	}
	expectEach(t, map[string]string{
		"id;name\narrow;#1 fan!\n#TODO;x\nfrost;#FFF": "arrow name=#1 fan! frost name=#FFF",
		"id;weapon.damage\narrow;####":                "row 2, column B (weapon.damage): Its column was too narrow",
	})
}

func TestARowOfTotalsIsNoRecord(t *testing.T) {
	const head, rows = "id,name,weapon.range,weapon.damage\n", "arrow,Arrow,3,12\nfrost,,2,5\n"
	const changes = "arrow weapon.damage=12 frost weapon.damage=5"
	expectEach(t, map[string]string{
		head + rows + "Total,,5,17\nAverage:,,2.5,8.5\nMax,,3,12":                       changes,
		head + rows + "Итого,2,5,17":                                                    changes,
		head + rows + "Total of tier 1,both,5,17":                                       changes,
		head + rows + ",,5,17":                                                          changes,
		head + rows + ",Mittelwert,#DIV/0!,9":                                           changes,
		head + "TOTAL,,5,17\n" + rows:                                                   changes,
		head + rows + "Subtotal,,5,17\n007,,3,12\nSubtotal,,3,12\nGrand Total,,8,29":    changes,
		head + rows + "Total,,50,170":                                                   "row 4, column A (id): This row may be totals",
		head + rows + "max,,2.2,6":                                                      "row 4, column A (id): This row may be totals",
		head + rows + "Together,,5,17":                                                  "row 4, column A (id): This row may be totals",
		head + rows + ",,4,4":                                                           "row 4, column A (id): This row has no id",
		"id,extends,weapon.damage\narrow,,12\nfrost,arrow,5\nmax,arrow,9\nbig,arrow,26": changes + " max extends=arrow weapon.damage=9 big extends=arrow weapon.damage=26",
	})
}

func TestRemarksAreSkippedButNoNearMissIs(t *testing.T) {
	for _, header := range []string{"Remarks", "Comment", "Balance notes", "Author", "TODO", "Why?", "Примечания"} {
		text := []byte("id,weapon.damage," + header + "\narrow,12,try this\nfrost,12,")
		expect(t, header, text, "arrow weapon.damage=12")
		plan := must(spreadsheet.NewPlan(must(workspace.Open(game.Write(t))).Project(), content.Towers, must(spreadsheet.Read(write(t, text), "", "")), spreadsheet.Options{}))
		if len(plan.Notes) != 1 || !strings.Contains(plan.Notes[0], "remarks: "+header) {
			t.Errorf("%s: the notes are %q", header, plan.Notes)
		}
	}
	for _, column := range []string{"nmae\narrow,A", "Name (en)\narrow,A", "extend\narrow,frost", "target\narrow,first", "Weapon: Damage\narrow,", "weapon.aim\narrow,first", "dmg\narrow,5"} {
		expect(t, column, []byte("id,"+column), "row 1, column B")
	}
}

func TestAThousandsMarkIsToldByTheFileOrAskedAbout(t *testing.T) {
	const head, asked = "id\tweapon.damage\tweapon.range\narrow\t", "row 2, column B (weapon.damage): \"1.500\" may mean 1500 or 1.5"
	expectEach(t, map[string]string{
		"id,weapon.damage\narrow,1.500":                       asked,
		head + "1.500\t3":                                     asked,
		head + "1.500\t3.5\nfrost\t1,5\t2":                    asked,
		head + "1.500\t3.5":                                   "arrow weapon.damage=1.5 weapon.range=3.5",
		head + "1.500\t3,5":                                   "arrow weapon.damage=1500 weapon.range=3.5",
		head + "1,500\t3\nfrost\t1,234.5\t2":                  "arrow weapon.damage=1500 frost weapon.damage=1234.5",
		head + "1.500\t3\nfrost\t1.000.000\t2":                "arrow weapon.damage=1500 frost weapon.damage=1000000",
		"id,buildable.cost,weapon.range\narrow,\"1,200\",3.5": "arrow buildable.cost=1200 weapon.range=3.5",
	})
}

func TestAPercentageIsImportedOnlyIntoAShare(t *testing.T) {
	expectEach(t, map[string]string{
		"id,weapon.damage\narrow,50%":                 "row 2, column B (weapon.damage): Damage is not a share",
		"id,extends,weapon.damage\nbow,arrow,50 %":    "row 2, column C (weapon.damage): Damage is not a share",
		"id,extends,weapon.critChance\nbow,arrow,50%": "bow extends=arrow weapon.critChance=0.5",
		"id,extends,weapon.critChance\nbow,arrow,0%":  "bow extends=arrow",
		"id,buildable.refund\narrow,50%":              "arrow buildable.refund=0.5",
	})
}

func TestAnExportTakesTotalsRemarksAndAnotherDecimalMark(t *testing.T) {
	files := fixture.Files{"towers/arrow.json": game["towers/arrow.json"], "towers/total.json": `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 1.125}}}`}
	onTrips(t, files, func(s *trip) {
		s.set("arrow", damage, "11")
		s.edit("arrow", reach, "3,5")
		s.edit("total", reach, "3,5")
		sum := make([]string, len(s.rows[0]))
		sum[0], sum[slices.Index(s.rows[0], reach)] = "Sum", "7"
		s.rows = append(s.rows, sum)
		for n := range s.rows {
			s.rows[n] = append(s.rows[n], "Remarks")
		}
		s.save()
		if got := outcome(s.w, content.Towers, s.path, s.options); got != "arrow weapon.range=3.5 total weapon.range=3.5" {
			s.Error(got)
		}
	})
}
