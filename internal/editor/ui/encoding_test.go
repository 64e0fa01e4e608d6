package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

func TestTheListOfEncodingsOpensOnTheChosenOne(t *testing.T) {
	s, got := openEditor(t, twoTowers(t), recovery.Store(t.TempDir())), ""
	kit.AskEncoding(s.canvas(), "a.csv", []byte("\xcb\xf3\xf7"), func(encoding string, _ []byte) { got = encoding })
	s.press("Encoding", "Option Cyrillic (windows-1251)", "Encoding")
	s.hit(fyne.KeyReturn)
	s.press("Use it")
	if got != "windows-1251" {
		t.Errorf("Enter changed the encoding to %q", got)
	}
}
