package spreadsheet_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var game = fixture.Files{
	"enemies/grunt.json": `{"components": {"health": {"max": 5}}}`,
	"towers/007.json":    `{"extends": "arrow"}`,
	"towers/arrow.json":  `{"name": "Arrow", "components": {"buildable": {"cost": 1500}, "weapon": {"range": 3.0, "cooldown": 1, "damage": 10}}}`,
	"towers/frost.json":  `{"extends": "arrow", "components": {"weapon": {"range": 2}}}`,
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, text []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sheet")
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// outcome imports a file, and returns its changes or what is wrong, on one line.
func outcome(w *workspace.Workspace, kind content.Kind, path string, options spreadsheet.Options) string {
	table, err := spreadsheet.Read(path, string(kind), "")
	if err != nil {
		return err.Error()
	}
	plan, err := spreadsheet.NewPlan(w.Project(), kind, table, options)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, p := range plan.Problems {
		parts = append(parts, p.Place()+": "+p.Message)
	}
	for _, c := range plan.Unsettled() {
		parts = append(parts, "clash "+c.String())
	}
	for _, r := range plan.Records {
		parts = append(parts, r.ID)
		for _, c := range r.Changes {
			parts = append(parts, c.Column+"="+c.To)
		}
	}
	if err := plan.Apply(w); (err != nil) != (len(plan.Problems)+len(plan.Unsettled()) > 0) {
		return fmt.Sprint("Apply gave ", err)
	} else if err == nil {
		must(0, plan.KeepReceipt())
	}
	return strings.Join(parts, " ")
}

func roundTrip(t *testing.T, from, into *workspace.Workspace, kind content.Kind, ending string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sheet"+ending)
	must(spreadsheet.Export(t.Context(), from.Project(), kind, path, nil))
	return outcome(into, kind, path, spreadsheet.Options{})
}

func TestTemplatesComeBackUnchanged(t *testing.T) {
	names := folder.Templates()
	if testing.Short() {
		names = []string{"starter"}
	}
	for _, name := range names {
		w := must(workspace.OpenTemplate(name))
		for _, kind := range content.Kinds() {
			for _, ending := range []string{".csv", ".xlsx"} {
				if got := roundTrip(t, w, w, kind, ending); got != "" || len(w.Unsaved()) > 0 {
					t.Errorf("%s, %s%s: %s %v", name, kind, ending, got, w.Unsaved())
				}
			}
		}
	}
}

func TestNamesComeBackWhole(t *testing.T) {
	names := []string{"=1+1", "+5", "-x", "@home", "007", "1e5", "1/2", "TRUE", "'Tis", "'=x", "''", "a\nb", `say "hi", ok; ñ`, " wide ", "_x0041_", "12", "#N/A", "#WIN!", "'#NV"}
	files := fixture.Files{}
	for i, name := range names {
		files[fmt.Sprintf("towers/0%d.json", i)] = fmt.Sprintf(`{"name": %s}`, must(json.Marshal(name)))
	}
	for _, ending := range []string{".csv", ".tsv", ".xlsx"} {
		from, into := must(workspace.Open(files.Write(t))), must(workspace.Open(fixture.Files{"project.json": `{"format": 1, "name": "Another game"}`}.Write(t)))
		got := roundTrip(t, from, into, content.Towers, ending)
		for i, name := range names {
			if r := into.Project().Record(fmt.Sprint("towers/0", i)); r == nil || r.Name() != name {
				t.Fatalf("%s: %q is lost: %s", ending, name, got)
			}
		}
		odd := must(workspace.Open(fixture.Files{"towers/a.json": `{"name": "bell\u0007", "notes": "a\r\nb"}`}.Write(t)))
		if got := roundTrip(t, odd, odd, content.Towers, ending); got != "" {
			t.Errorf("%s: %q", ending, got)
		}
	}
}

func TestText(t *testing.T) {
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tname\r\narrow\tFlèche\r\n"))
	for text, want := range map[string]string{
		"My towers, v2\n\n ID ;Weapon.Damage\n;\narrow;12,5\n": "arrow weapon.damage=12.5",
		"\ufeffsep=|\nid|name\rarrow|a,b\r":                    "arrow name=a,b",
		"id, name\narrow, Bow":                                 "arrow name=Bow",
		utf16:                                                  "arrow name=Flèche",
		"id,weapon.critChance,weapon.pierceArmor\narrow,25%,TRUE":                 "arrow weapon.critChance=0.25 weapon.pierceArmor=true",
		"id,weapon.range,buildable.cost,weapon.fireRate\narrow,3,\"1,500\",1.00":  "",
		"id;weapon.range;weapon.damage\narrow;2,5;1,125\nfrost;2;1.234,5":         "arrow weapon.range=2.5 weapon.damage=1.125 frost weapon.damage=1234.5",
		"id,weapon.damage\nfrost,10\narrow,12":                                    "arrow weapon.damage=12",
		"id,weapon.damage\nfrost,12\narrow,12":                                    "arrow weapon.damage=12",
		"id,weapon.range,weapon.damage\nfrost,,":                                  "frost weapon.range=3.0",
		"id,name,weapon.range,# dps\nfrost":                                       "",
		"id,extends,weapon.range,weapon.damage,weapon.fireRate\nbow,frost,2,11,1": "bow extends=frost weapon.damage=11",
	} {
		if got := outcome(must(workspace.Open(game.Write(t))), content.Towers, write(t, []byte(text)), spreadsheet.Options{}); got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"id,name,weapon.damage\n\nfrost,\"a\nb\",9\narrow,A,\"1,500\"": `row 4, column C (weapon.damage): "1,500" may mean 1500 or 1.5.`,
		"id;weapon.damage\narrow;1.500":                                `"1.500" may mean 1500 or 1.5.`,
		"id,weapon.damage\narrow,01-May":                               "is a date",
		"id,weapon.damage\narrow,1,5":                                  "row 2, column C: This row has more cells",
		"id,name\narrow,A\narrow,B":                                    `row 3, column A (id): Row 2 has the id "arrow" too`,
		"id,name,NAME\narrow,A,B":                                      "row 1, column C (NAME): Column B is name too",
		"id,weapon.damge\narrow,1":                                     `Did you mean "weapon.damage"?`,
		"name\nA":                                                      `No column is headed "id"`,
		"id,name\n,A":                                                  "has no id",
		"id,extends\nfrost,":                                           "row 2, column B (extends): Weapon needs",
		"id,name\narrow,Fl\xe8che":                                     "line 2, character 9: this character is not UTF-8",
		"i\x00d\x00":                                                   "UTF-16 without a byte order mark",
		"id\nArrow":                                                    "letter case",
		"id\ngrunt":                                                    "taken by enemies/grunt.json",
		"id\n7":                                                        `may be "007"`,
		"id\n../x":                                                     "can't hold",
		"id,name\narrow,#NAME?":                                        "formula gives the error",
		"id,name\narrow,\"A\nfrost,B":                                  "line 2 is never closed",
		"id,name,extends\narrow,A,\nfrost,F,arow":                      "row 3, column C (extends)",
		"id,weapon.damage\nbow,3":                                      "row 2",
		"\n":                                                           "it is empty",
		"id" + strings.Repeat(",", 1_000_000):                          "16,384 columns",
	} {
		w := must(workspace.Open(game.Write(t)))
		if got := outcome(w, content.Towers, write(t, []byte(text)), spreadsheet.Options{}); !strings.Contains(got, want) || len(w.Unsaved()) > 0 {
			t.Errorf("%.80q gives %q, and changes %v", text, got, w.Unsaved())
		}
	}
}

func TestMapping(t *testing.T) {
	options := spreadsheet.Options{Fills: []spreadsheet.Fill{{Column: "extends", Text: "arrow"}}, Decimal: spreadsheet.Point}
	for _, text := range []string{"title=id", "title=name", "Reach=weapon.range/128", "gold=buildable.cost*0.5", "notes="} {
		options.Mappings = append(options.Mappings, must(spreadsheet.ParseMapping(text)))
	}
	path := write(t, []byte("title,name,reach,gold,notes,author\nTiny Shrub,X1,800,\"1,001\",X2,gex"))
	want := "tiny-shrub name=Tiny Shrub weapon.range=6.25 buildable.cost=501 extends=arrow"
	if got := outcome(must(workspace.Open(game.Write(t))), content.Towers, path, options); got != want {
		t.Errorf("got %q", got)
	}
}

func TestMappingOneColumnLosesNeitherNamesNorQuestions(t *testing.T) {
	options := spreadsheet.Options{Fills: []spreadsheet.Fill{{Column: "extends", Text: "arrow"}}, Mappings: []spreadsheet.Mapping{{Header: "Name", Column: "id"}}}
	path := write(t, []byte("Name,Damage\nTiny Shrub,5"))
	if got := outcome(must(workspace.Open(game.Write(t))), content.Towers, path, options); !strings.Contains(got, "tiny-shrub extends=arrow name=Tiny Shrub") {
		t.Errorf("got %q", got)
	}
	options.Unfinished = true
	if got := outcome(must(workspace.Open(game.Write(t))), content.Towers, path, options); !strings.Contains(got, `Did you mean "weapon.damage"`) {
		t.Errorf("with more mappings to come, got %q", got)
	}
}

func TestWorkbookCells(t *testing.T) {
	for _, test := range []struct {
		column        string
		value         float64
		format        int
		formula, want string
	}{
		{"weapon.damage", 1.125, 0, "", "arrow weapon.damage=1.125"},
		{"weapon.damage", 12, 0, "6*2", "arrow weapon.damage=12"},
		{"weapon.damage", 0, 0, "6*2", "never been worked out"},
		{"weapon.damage", 46143, 14, "", "row 2, column B (weapon.damage): It holds a date"},
		{"weapon.critChance", 0.07, 9, "", "arrow weapon.critChance=0.07"},
	} {
		book := excelize.NewFile()
		out := must(book.NewStreamWriter("Sheet1"))
		cell := excelize.Cell{StyleID: must(book.NewStyle(&excelize.Style{NumFmt: test.format})), Formula: test.formula}
		if test.value != 0 {
			cell.Value = test.value
		}
		_, _, _ = out.SetRow("A1", []any{"id", test.column}), out.SetRow("A2", []any{"arrow", cell}), out.Flush()
		path := write(t, must(book.WriteToBuffer()).Bytes())
		if got := outcome(must(workspace.Open(game.Write(t))), content.Towers, path, spreadsheet.Options{}); !strings.Contains(got, test.want) {
			t.Errorf("%+v gives %q", test, got)
		}
	}
}

func TestHostileWorkbooks(t *testing.T) {
	for rows, want := range map[string]string{
		strings.Repeat(" ", 65<<20):                          "64 MiB",
		"<row>" + strings.Repeat("<c/>", 1_000_000):          "16,384 columns",
		strings.Repeat(`<row><c r="XFD1"/></row>`, 1000):     "2 million cells",
		`<row r="2000000000"><c r="A1"><v>1</v></c></row>`:   "rows",
		`<row r="1"><c r="A1"><v>1</v></c></row><row r="2"<`: "damaged",
	} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		must(archive.Create("[Content_Types].xml"))
		must(fmt.Fprint(must(archive.Create("xl/worksheets/sheet1.xml")), "<worksheet><sheetData>", rows, "</sheetData></worksheet>"))
		_ = archive.Close()
		if _, err := spreadsheet.Read(write(t, file.Bytes()), "", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v", rows, err)
		}
	}
}

func TestAFailedWriteLeavesEveryFile(t *testing.T) {
	dir := game.Write(t)
	w, before := must(workspace.Open(dir)), fixture.Read(t, dir)
	outcome(w, content.Towers, write(t, []byte("id,name\narrow,A\nbow,B\nfrost,F")), spreadsheet.Options{})
	if err := os.Chmod(filepath.Join(dir, "towers", "frost.json"), 0o444); err != nil {
		t.Fatal(err)
	}
	if err := w.Save(); err == nil || !strings.Contains(err.Error(), "read-only") || !maps.Equal(before, fixture.Read(t, dir)) {
		t.Errorf("%v, and the files are %v", err, fixture.Read(t, dir))
	}
}
