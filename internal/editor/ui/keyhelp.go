package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A keyGroup is a heading, and rows of keys with what they do.
type keyGroup struct {
	title string
	rows  [][2]string
}

// paneKeys are those that no menu shows. docs/designers/editor.md has them too.
var paneKeys = []keyGroup{
	{"Anywhere", [][2]string{
		{"Tab, Shift+Tab", "Next or previous control"},
		{"Enter, Space", "Press it"},
		{"Esc", "Close, or let go"},
		{"F10", "The main menu"},
		{"Shift+F10", "The record's menu"},
	}},
	{"Library", [][2]string{
		{"Up, Down", "Select; with Shift, several"},
		{"Left, Right", "Fold or open a kind"},
		{"Enter", "Go to the form"},
		{"Insert", "New record of this kind"},
	}},
	{"Stage", [][2]string{
		{"Arrows", "Move the pointer"},
		{"Space", "Click; hold it to drag"},
		{"Shift+arrows", "Nudge, or go five tiles"},
		{"Letters", "Tools, as their tips say"},
	}},
	{"Waves", [][2]string{
		{"Up, Down", "Select; with Shift, reorder"},
		{"Enter", "Play from this wave"},
		{"Left, Right", "Move a bar; with Shift, stretch"},
	}},
}

// menuKeys reads the shortcuts off the main menu, so that the list can't fall behind it.
func (e *Editor) menuKeys() (groups []keyGroup) {
	for _, menu := range e.window.MainMenu().Items {
		group := keyGroup{title: menu.Label}
		for _, item := range menu.Items {
			if keys := keysOf(item.Shortcut); keys != "" {
				label, _, _ := strings.Cut(item.Label, ":") // Undo says what it would undo
				group.rows = append(group.rows, [2]string{keys, strings.TrimSuffix(label, "…")})
			}
		}
		if len(group.rows) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func (e *Editor) showKeys() {
	const columns, columnWidth = 3, 290
	groups, lines := append(e.menuKeys(), paneKeys...), 0
	for _, group := range groups {
		lines += len(group.rows) + 2
	}
	var table [columns]*fyne.Container
	body, line := container.NewGridWithColumns(columns), 0
	for i := range table {
		table[i] = kit.Column(2)
		body.Add(kit.Sized(columnWidth, 0, table[i]))
	}
	for _, group := range groups {
		column, heading := table[(line+len(group.rows)/2)*columns/lines], kit.NewTitle(group.title, kit.TextSize)
		heading.Color, line = theme.ColorNameHyperlink, line+len(group.rows)+2
		column.Add(kit.Pad(0, 5, heading))
		for _, row := range group.rows {
			column.Add(kit.Row(6, 1, kit.Sized(106, 0, kit.NewTitle(row[0], 12)), kit.NewNote(row[1], 1)))
		}
	}
	kit.Ask(e.canvas(), "Keys in the editor", body, nil, kit.Answer{Label: "OK"})
}
