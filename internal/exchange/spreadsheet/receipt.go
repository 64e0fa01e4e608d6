package spreadsheet

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/project/disk"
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

// ReceiptFile returns the place in the user's cache for the receipt of a
// sheet and a project's folder, or "" if there is no cache.
func ReceiptFile(projectDir, sheetPath string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	project := "." // one that has no folder yet
	if projectDir != "" {
		project = disk.RealPath(projectDir)
	}
	return filepath.Join(cache, "towersmith", "sheets", digest(project+"\x00"+disk.RealPath(sheetPath))+".json")
}

func readReceipt(path string) (last receipt) {
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &last) != nil {
		return receipt{}
	}
	return last
}

func (r receipt) store(path string) error {
	if _, err := os.Stat(path); path == "" || err != nil && len(r.Stamps)+len(r.Rows) == 0 {
		return nil //nolint:nilerr // there is nothing to keep, or to replace
	}
	text, err := json.Marshal(r)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = atomicfile.WriteFile(path, text, 0o600)
	}
	return err
}

func (m *matcher) receiptKey(id string) string { return string(m.kind) + "/" + folded(id) }

// fillReceipt works out the receipt of this import, given the project as it leaves it.
func (m *merger) fillReceipt(after *content.Project) {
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
	if err := p.receipt.store(p.receiptFile); err != nil {
		return fmt.Errorf("the sheet is imported, but that can't be remembered, so export it again before you edit it further: %w", err)
	}
	return nil
}
