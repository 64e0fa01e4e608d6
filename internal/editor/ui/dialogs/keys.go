package dialogs

import (
	"cmp"
	"runtime"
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
		{"Alt+Up, Down", "Jump by the form's outline"},
		{"F10", "The main menu"},
		{"Shift+F10", "The record's menu"},
	}},
	{"Library", [][2]string{
		{"Up, Down", "Select; with Shift, several"},
		{"Left, Right", "Fold or open a kind"},
		{"Enter", "Go to the form"},
		{"Insert", "New record of this kind"},
	}},
	{"Rules", [][2]string{
		{"Letters", "Add a step, by what it does"},
		{"Arrows, Enter", "Go to a chip, and change it"},
		{"Ctrl+Up, Down", "Move the selection"},
		{"Shift+F10", "All else, with its keys"},
	}},
	{"Stage", [][2]string{
		{"Arrows", "Move the pointer"},
		{"Space", "Click; hold it to drag"},
		{"Shift+arrows", "Nudge, or go five tiles"},
		{"Letters", "Tools, as their tips say"},
	}},
	{"Layers", [][2]string{
		{"Up, Down", "Choose; with Shift, reorder"},
	}},
	{"Waves", [][2]string{
		{"Up, Down", "Select; with Shift, reorder"},
		{"Enter", "Play from this wave"},
		{"Left, Right", "Move a bar; with Shift, stretch"},
	}},
}

// menuKeys reads the shortcuts off the main menu, so that the list can't fall behind it.
func menuKeys(menus []*fyne.Menu) (groups []keyGroup) {
	for _, menu := range menus {
		group := keyGroup{title: menu.Label}
		for _, item := range menu.Items {
			if keys := KeysOf(item.Shortcut); keys != "" {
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

// EditorKeys lists the editor's keys.
func EditorKeys(w fyne.Window) {
	const columns, columnWidth = 3, 290
	groups, lines := append(menuKeys(w.MainMenu().Items), paneKeys...), 0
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
	kit.Ask(w.Canvas(), "Keys in the editor", body, nil, kit.Answer{Label: "OK"})
}

// gameKeys has the rows of the table in docs/designers/playing.md.
var gameKeys = [][2]string{
	{"Click", "Build, move, select or fire"},
	{"1 to 9, 0", "Pick from the build bar, or take a card"},
	{"Q, E", "Pick the tower before or after"},
	{"U, I, O, P", "Buy the selection's first to fourth open level"},
	{"V", "Move the selected tower"},
	{"S, Delete", "Sell it"},
	{"N", "Call the next wave, if the stage allows"},
	{"Esc, right click", "Let go of the pick or the selection"},
	{"Arrows, Enter", "Move over the tiles, and click"},
	{"Space, F, M", "Pause, go faster, mute"},
	{"R", "Restart, when paused or over"},
	{"Wheel, + and -", "Zoom"},
	{"F11", "Fill the screen, in the game's own window"},
	{"F2", "Save a replay, in the game's own window"},
}

// GameKeys lists the game's keys.
func GameKeys(on fyne.Canvas) {
	table := kit.Column(4)
	for _, key := range gameKeys {
		table.Add(kit.Row(8, 1, kit.Sized(120, 0, kit.NewTitle(key[0], kit.TextSize)), kit.NewText(key[1])))
	}
	table.Add(kit.NewNote("On a stage with a hero, WASD and the arrows steer.", 1))
	kit.Ask(on, "Keys in the game", table, nil, kit.Answer{Label: "OK"})
}

var keyNames = map[fyne.KeyName]string{fyne.KeyPageUp: "Page Up", fyne.KeyPageDown: "Page Down"}

// KeysOf spells a shortcut, which may be nil, as in "Ctrl+Shift+D".
func KeysOf(shortcut fyne.Shortcut) string {
	keys, ok := shortcut.(fyne.KeyboardShortcut)
	if !ok {
		return ""
	}
	var names []string
	for _, modifier := range []struct {
		fyne.KeyModifier
		name string
	}{{fyne.KeyModifierShortcutDefault, controlName()}, {fyne.KeyModifierAlt, "Alt"}, {fyne.KeyModifierShift, "Shift"}} {
		if keys.Mod()&modifier.KeyModifier != 0 {
			names = append(names, modifier.name)
		}
	}
	return strings.Join(append(names, cmp.Or(keyNames[keys.Key()], string(keys.Key()))), "+")
}

func controlName() string {
	if runtime.GOOS == "darwin" {
		return "Cmd"
	}
	return "Ctrl"
}
