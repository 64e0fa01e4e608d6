package rulepane

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A command is an item of the sheet's menu, and its keys. One with no label is a line between others.
type command struct {
	label   string
	keys    fyne.Shortcut
	enabled bool
	do      func()
}

func plain(key fyne.KeyName) fyne.Shortcut { return &desktop.CustomShortcut{KeyName: key} }

func control(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// commands lists what can be done with the selection.
func (p *Pane) commands() []command {
	var l rulesheet.Line
	if current := p.sheet.Current(); current != nil {
		l = *current
	}
	parts, inRule := p.sheet.Parts(), l.Rule != nil && !l.IsGone()
	_, canRise := p.sheet.Neighbour(-1)
	_, canSink := p.sheet.Neighbour(1)
	flip, pause := "Switch off", "Pause when it runs"
	if len(parts) > 0 && !slices.ContainsFunc(parts, isOn) {
		flip = "Switch on"
	}
	if inRule && p.game.PausesOn(p.traced(l.Rule)) {
		pause = "Don't pause when it runs"
	}
	all := []command{
		{"Add a step…", plain(fyne.KeyPlus), inRule && !l.Locked(), func() { p.add(p.sheet.AddingAt(p.sheet.Cursor), "") }},
		{"Add a rule…", plain(fyne.KeyInsert), true, p.addRule},
		{},
		{"Cut", &fyne.ShortcutCut{}, len(parts) > 0, p.cut},
		{"Copy", &fyne.ShortcutCopy{}, inRule, func() { p.copyChosen() }},
		{"Paste", &fyne.ShortcutPaste{}, true, p.paste},
		{"Duplicate", control(fyne.KeyD), len(parts) > 0, p.Duplicate},
		{"Delete", plain(fyne.KeyDelete), len(parts) > 0, p.Delete},
		{"Move up", control(fyne.KeyUp), canRise, func() { p.nudge(-1) }},
		{"Move down", control(fyne.KeyDown), canSink, func() { p.nudge(1) }},
		{},
		{flip, plain(fyne.KeySpace), len(parts) > 0, p.switchOff},
		{"Comment…", plain(fyne.KeySlash), inRule && !l.Locked(), p.comment},
		{"Give the rule a title…", plain(fyne.KeyF2), inRule && !l.Locked(), p.Rename},
	}
	if not := l.Cell.Child("not"); l.Kind == rulesheet.Condition && l.IsPart() {
		all = append(all, command{"Turn round (Not)", control(fyne.KeyN), true, func() { p.setFlag("Turn round", []form.Cell{not}, !not.Value.Bool()) }})
	}
	if l.Rule != nil && !l.Locked() && l.Cell.Overrides() {
		all = append(all, command{"Go back to what is inherited", nil, true, func() { p.reset(l.Cell) }})
	}
	if l.Rule != nil && l.Rule.Source != nil {
		all = append(all, command{"Open it in " + l.Rule.Source.Name(), nil, true, func() { p.openSource(l) }})
	}
	return append(all, command{},
		command{"Run now", control(fyne.KeyReturn), inRule && !p.game.Playing(), func() { p.runNow(l.Rule) }},
		command{pause, control(fyne.KeyB), inRule, func() { p.toggleBreakpoint(l.Rule) }},
		command{"Jump back to its last run", control(fyne.KeyL), inRule && p.reportOf(l.Rule).Ran > 0, func() { p.jumpBack(l.Rule) }},
		command{"Pause when a formula is true…", &desktop.CustomShortcut{KeyName: fyne.KeyB, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}, true, p.askForPause})
}

// showMenu opens the selection's menu under a box of the page.
func (p *Pane) showMenu(at box) {
	if p.sheet.Record() == nil {
		return
	}
	var items []*fyne.MenuItem
	for _, c := range p.commands() {
		if _, pastes := c.keys.(*fyne.ShortcutPaste); pastes { // only here, since reading the clipboard may wait for another program
			c.label = strings.TrimSpace(c.label + " " + edit.ClipSays(fyne.CurrentApp().Clipboard().Content()))
		}
		items = append(items, &fyne.MenuItem{Label: c.label, Shortcut: c.keys, Disabled: !c.enabled && c.label != "", Action: c.do, IsSeparator: c.label == ""})
	}
	kit.MenuUnder(p.page.anchorAt(at), items...)
}
