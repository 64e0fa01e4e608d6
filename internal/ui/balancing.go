package ui

import (
	"bytes"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/sim"
	"github.com/towersmith/towersmith/internal/workspace"
)

// Post implements balance.Host. News for a project that has been closed ends the games that it came from.
func (b *bottom) Post(do func()) {
	fyne.Do(func() {
		if b.editor.desk == b.desk {
			do()
			return
		}
		b.balance.Close()
		b.playtests.Close()
	})
}

// The dock is deep for the charts, and gives way to a game that is opened from their list.
const chartsDepth, listDepth = 350, 196

// PlayReplay implements balance.Host.
func (b *bottom) PlayReplay(replay sim.Replay) {
	if b.balance.Object.Visible() {
		b.divider.SetDepth(min(b.divider.Depth(), listDepth))
	}
	b.pane.PlayReplay(replay)
}

// MakeRoom implements balance.Host. A depth that the designer has dragged to stays.
func (b *bottom) MakeRoom() {
	if b.divider.Depth() == listDepth {
		b.divider.SetDepth(chartsDepth)
	}
}

// SaveReport implements balance.Host.
func (b *bottom) SaveReport(r *report.Report) {
	b.askExport("Save a report", "The findings and charts as one file, which any browser opens.", ".html", func(path string) error {
		var page bytes.Buffer
		if err := r.WriteHTML(&page); err != nil {
			return err
		}
		return workspace.Export(path, page.Bytes())
	})
}
