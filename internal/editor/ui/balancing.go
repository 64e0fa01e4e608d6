package ui

import (
	"bytes"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/project/folder"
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
	b.pane.PlayReplay(replay)
	if b.pane.Playing() && b.balance.Object.Visible() && b.divider.Depth() > listDepth {
		b.current.depth, b.lent = b.divider.Depth(), true
		b.divider.SetDepth(listDepth)
	}
}

// MakeRoom implements balance.Host.
func (b *bottom) MakeRoom() {
	if b.lent {
		b.divider.SetDepth(b.ownDepth())
		b.lent = false
	}
}

// ownDepth is the open tab's depth with what it has lent to a game. A depth that the designer has dragged to stays.
func (b *bottom) ownDepth() float32 {
	if b.lent && b.divider.Depth() == listDepth {
		return b.current.depth
	}
	return b.divider.Depth()
}

// SaveReport implements balance.Host.
func (b *bottom) SaveReport(r *report.Report) {
	b.askExport("Save a report", "The findings and charts as one file, which any browser opens.", ".html", func(path string) error {
		var page bytes.Buffer
		if err := r.WriteHTML(&page); err != nil {
			return err
		}
		return folder.Export(path, page.Bytes())
	})
}
