package spreadsheet

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A receipt is what this computer knows of one file's exchanges with one project.
// It is only a cache: what an import can't do without is in the file.
type receipt struct {
	// Stamps are those of the export, in case their column is deleted.
	Stamps []string `json:"stamps,omitempty"`
	// Rows are as they were last imported, by kind and folded id. By them, an edit that has
	// been imported doesn't count again, and a further edit doesn't clash with the first.
	Rows map[string]receiptRow `json:"rows"`
	// Files are those of the project's records when every row last had its own. Any other may be a row's, renamed.
	Files map[string]bool `json:"files,omitempty"`
	// Totals are the labels of the rows that have summed others up. They still do when their numbers fall behind.
	Totals []string `json:"totals,omitempty"`
}

type receiptRow struct {
	// Stamp is the sum of the row's stamp. A receipt says nothing of another export.
	Stamp string `json:"stamp,omitempty"`
	// Made says that an import made the row's record.
	Made bool `json:"made,omitempty"`
	// Cells holds those that had been edited, or of a sheet with no stamps, all.
	Cells map[string]imported `json:"cells"`
}

// An imported cell has the sheet's text, and the origin that the import left it with.
type imported struct {
	value
	// Replaced holds what imports have written over. If the project has one again, they were undone.
	Replaced []string `json:"replaced,omitempty"`
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:10])
}

// Receipts are the files that may hold a sheet's receipt, the likeliest first.
type Receipts []string

// ReceiptsOf returns the places in the user's cache for a sheet and a project. One goes by the project's
// folder, so that each copy has its own. The other goes by its id, which outlives a first save and a move.
func ReceiptsOf(w *workspace.Workspace, sheetPath string) (files Receipts) {
	cache, err := os.UserCacheDir()
	add := func(project string) {
		files = append(files, filepath.Join(cache, "towersmith", "sheets", digest(project+"\x00"+disk.RealPath(sheetPath))+".json"))
	}
	if err == nil && w.Dir() != "" {
		add(disk.RealPath(w.Dir()))
	}
	if id := w.Project().GameID(); err == nil && id != "" {
		add(id)
	}
	return files
}

func (files Receipts) read() receipt {
	for _, path := range files {
		var last receipt
		if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &last) == nil {
			return last
		}
	}
	return receipt{}
}

func (files Receipts) store(r receipt) error {
	text, err := json.Marshal(r)
	for _, path := range files {
		err = cmp.Or(err, atomicfile.WritePrivate(path, text))
	}
	return err
}

func (m *matcher) receiptKey(id string) string { return string(m.kind) + "/" + folded(id) }

// fillReceipt works out the receipt of this import, given the project as it leaves it.
func (m *merger) fillReceipt(after *content.Project) {
	if m.stamped { // a copy of the project must go by the stamps, not by what this one has taken
		m.plan.receipts = m.plan.receipts[:min(len(m.plan.receipts), 1)]
	}
	if !m.missing {
		m.plan.receipt.Files = map[string]bool{}
		for _, r := range after.Records() {
			m.plan.receipt.Files[r.File()] = true
		}
	}
	for _, t := range m.targets {
		row := receiptRow{Made: !t.leftOut && m.stamped && (t.record == nil || t.last.Made), Cells: map[string]imported{}}
		if t.base != nil {
			row.Stamp = t.base.sum
		}
		for _, c := range t.cells {
			if m.stamped && !c.edited && !c.seen || c.at < 0 {
				continue
			}
			var is value
			if record := after.Record(t.file); record != nil && !t.leftOut {
				is = valueOf(c.Cell(after, record))
			}
			entry := imported{value{c.texts[0], is.Own, is.Inherited}, c.last.Replaced}
			if c.kept {
				entry.Replaced = nil
			} else if c.counts && c.present.Text != is.Text && !slices.Contains(entry.Replaced, c.present.Text) {
				entry.Replaced = append(slices.Clone(entry.Replaced), c.present.Text)
			}
			row.Cells[c.Name] = entry
		}
		if key := m.receiptKey(t.rowID); len(row.Cells) > 0 || row.Made {
			m.plan.receipt.Rows[key] = row
		} else {
			delete(m.plan.receipt.Rows, key)
		}
	}
}

// KeepReceipt stores what the sheet said, for its next import. Call it once the plan has been applied.
func (p *Plan) KeepReceipt() error {
	if err := p.receipts.store(p.receipt); err != nil {
		return fmt.Errorf("the sheet is imported, but that can't be remembered, so export it again before you edit it further: %w", err)
	}
	return nil
}
