package ui

import (
	"slices"

	"github.com/towersmith/towersmith/content"
)

// SelectSeveral implements library.Host. The last file is the one that the rest of the window follows.
func (d *desk) SelectSeveral(files []string) {
	d.TakeTyping()
	d.leaveField()
	d.several, d.selected, d.justSelected = files, files[len(files)-1], false
	d.refresh()
}

// selections returns the records that are selected together, or nil if there are not several.
func (d *desk) selections() []*content.Record {
	var records []*content.Record
	for _, file := range d.several {
		if r := d.Project().Record(file); r != nil {
			records = append(records, r)
		}
	}
	if len(records) < 2 || !slices.Contains(d.several, d.selected) {
		return nil
	}
	return records
}
