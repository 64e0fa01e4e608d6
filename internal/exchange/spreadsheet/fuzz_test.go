package spreadsheet

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var fuzzed = fixture.Files{
	"statuses/slow.json": `{"duration": 1}`,
	"towers/arrow.json":  `{"name": "Arrow", "components": {"buildable": {"cost": 15}, "weapon": {"range": 3.0, "cooldown": 1, "damage": 10}}}`,
	"towers/frost.json":  `{"extends": "arrow", "components": {"weapon": {"range": 2}}}`,
}

// expectSound fails if a table is accepted, and then breaks the project or writes anything but towers.
func expectSound(t *testing.T, w *workspace.Workspace, table *Table) {
	if len(table.rows) == 0 {
		return
	}
	table.GuessKind(w.Project())
	plan, err := NewPlan(w.Project(), content.Towers, table, Options{})
	if err != nil || len(plan.Problems) > 0 {
		return
	}
	if err := plan.Apply(w); err != nil {
		t.Fatal(err)
	}
	if added := edit.AddedErrors(nil, w.Project().Problems()); len(added) > 0 {
		t.Error(added)
	}
	for _, path := range w.Unsaved() {
		if r := w.Project().Record(path); r == nil || path != "towers/"+r.ID()+".json" {
			t.Errorf("it writes %q", path)
		}
	}
	w.Undo()
	if len(w.Unsaved()) > 0 {
		t.Errorf("one undo left %q", w.Unsaved())
	}
}

func openFuzzed(f *testing.F) *workspace.Workspace {
	w, err := workspace.Open(fuzzed.Write(f))
	if err != nil {
		f.Fatal(err)
	}
	return w
}

func FuzzATextTableIsRefusedOrAddsNoError(f *testing.F) {
	for _, seed := range []string{
		"My towers\n\n ID ;Weapon.Damage\n;\narrow;12,5\n", "\ufeffsep=|\nid|name\rarrow|a,b\r", "\xff\xfei\x00d\x00\n\x00a\x00",
		"id,weapon.critChance,weapon.pierceArmor,# dps\narrow,25%,TRUE,3", "id\tname\nfrost\t\"Fl\xe8che \"\"\n\"",
		"id,extends,weapon.range,weapon.delivery.type,weapon.applies.slow.chance\nbow,frost,\"1,500.5\",beam,1e-1",
		"id,extends,trait,levels.2.cost,weapon:b.damage\na,\"arrow, frost\",true,4,'-1",
	} {
		f.Add([]byte(seed))
	}
	w := openFuzzed(f)
	f.Fuzz(func(t *testing.T, file []byte) {
		if table := (&Table{}); table.readText(file, nil) == nil {
			expectSound(t, w, table)
		}
	})
}

// The fuzzer changes one part at a time, since a checksum would refuse any change to the packed file.
func FuzzAWorkbookIsRefusedOrAddsNoError(f *testing.F) {
	w := openFuzzed(f)
	path := f.TempDir() + "/towers.xlsx"
	if _, err := Export(f.Context(), w.Project(), content.Towers, path, nil); err != nil {
		f.Fatal(err)
	}
	book, err := zip.OpenReader(path)
	if err != nil {
		f.Fatal(err)
	}
	defer book.Close()
	parts := map[string][]byte{}
	for _, part := range book.File {
		if parts[part.Name], err = fs.ReadFile(book, part.Name); err != nil {
			f.Fatal(err)
		}
	}
	names := slices.Sorted(maps.Keys(parts))
	for _, name := range []string{"xl/workbook.xml", "xl/styles.xml", "xl/worksheets/sheet1.xml"} {
		f.Add(uint8(slices.Index(names, name)), parts[name])
	}
	f.Add(uint8(slices.Index(names, "xl/worksheets/sheet1.xml")), []byte(`<worksheet><sheetData>
		<row r="1"><c r="A1" t="str"><v>id</v></c><c t="inlineStr"><is><t>weapon.damage</t></is></c></row>
		<row r="3"><c t="str"><v>frost</v></c><c s="1"><f>1+1</f><v>2</v></c></row></sheetData></worksheet>`))
	f.Fuzz(func(t *testing.T, which uint8, changed []byte) {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for i, name := range names {
			text := parts[name]
			if i == int(which)%len(names) {
				text = changed
			}
			part, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // a buffer never fails
			_, _ = part.Write(text)
		}
		archive.Close()
		if table := (&Table{}); table.readWorkbook(file.Bytes(), "") == nil {
			expectSound(t, w, table)
		}
	})
}
