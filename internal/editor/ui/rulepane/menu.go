package rulepane

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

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
		{"Add a step…", kit.BareKey(fyne.KeyPlus), inRule && !l.Locked(), func() { p.add(p.sheet.AddingAt(p.sheet.Cursor), "") }},
		{"Add a rule…", kit.BareKey(fyne.KeyInsert), true, p.AddRule},
		{},
		{"Cut", &fyne.ShortcutCut{}, len(parts) > 0, p.cut},
		{"Copy", &fyne.ShortcutCopy{}, inRule, func() { p.copyChosen() }},
		{"Paste", &fyne.ShortcutPaste{}, true, p.paste},
		{"Duplicate", kit.Control(fyne.KeyD), len(parts) > 0, p.Duplicate},
		{"Delete", kit.BareKey(fyne.KeyDelete), len(parts) > 0, p.Delete},
		{"Move up", kit.Control(fyne.KeyUp), canRise, func() { p.nudge(-1) }},
		{"Move down", kit.Control(fyne.KeyDown), canSink, func() { p.nudge(1) }},
		{},
		{flip, kit.BareKey(fyne.KeySpace), len(parts) > 0, p.switchOff},
		{"Comment…", kit.BareKey(fyne.KeySlash), inRule && !l.Locked(), p.comment},
		{"Give the rule a title…", kit.BareKey(fyne.KeyF2), inRule && !l.Locked(), p.Rename},
	}
	if l.Kind == rulesheet.Condition && l.IsPart() {
		all = append(all, command{"Turn round (Not)", kit.Control(fyne.KeyN), true, func() { p.turnRound(l.Cell.Child(rulesheet.NotKey)) }})
	}
	if l.Rule != nil && !l.Locked() && l.Cell.Overrides() {
		all = append(all, command{"Go back to what is inherited", nil, true, func() { p.reset(l.Cell) }})
	}
	if l.Rule != nil && l.Rule.Source != nil {
		all = append(all, command{"Open it in " + l.Rule.Source.Name(), nil, true, func() { p.openSource(l) }})
	}
	return append(all, command{},
		command{"Run now", kit.Control(fyne.KeyReturn), inRule && !p.game.Playing(), func() { p.runNow(l.Rule) }},
		command{pause, kit.Control(fyne.KeyB), inRule, func() { p.toggleBreakpoint(l.Rule) }},
		command{"Jump back to its last run", kit.Control(fyne.KeyL), inRule && p.reportOf(l.Rule).Ran > 0, func() { p.jumpBack(l.Rule) }},
		command{"Pause when a formula is true…", kit.ControlShift(fyne.KeyB), true, p.askForPause})
}

func (p *Pane) turnRound(not form.Cell) { p.setFlag("Turn round", []form.Cell{not}, !not.Value.Bool()) }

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
