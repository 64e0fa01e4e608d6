package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
)

// A trail is the files that have been selected, in order, for Back and Forward.
type trail struct {
	files []string
	// at is the index of the present one.
	at            int
	back, forward *kit.Button
}

const longestTrail = 200

func (d *desk) newTrailButtons() (back, forward *kit.Button) {
	button := func(icon fyne.Resource, name string, by int) *kit.Button {
		b := kit.NewTool(icon, name, func() { d.travel(by) })
		b.Tip = name + " (" + keysOf(trailKey(by)) + ")"
		return b
	}
	d.trail.back, d.trail.forward = button(theme.NavigateBackIcon(), "Back", -1), button(theme.NavigateNextIcon(), "Forward", 1)
	return d.trail.back, d.trail.forward
}

// neighbour returns the index that Back, with -1, or Forward leads to, or -1. It passes over what has been deleted.
func (t *trail) neighbour(project *content.Project, by int) int {
	for i := t.at + by; i >= 0 && i < len(t.files); i += by {
		if file := t.files[i]; file != t.files[t.at] && (project.Record(file) != nil || project.Text(file) != nil) {
			return i
		}
	}
	return -1
}

// follow notes the selection. One that is new takes the place of the way forward.
func (t *trail) follow(project *content.Project, selected string) {
	if len(t.files) == 0 || t.files[t.at] != selected {
		t.files = append(t.files[max(t.at+2-longestTrail, 0):min(t.at+1, len(t.files))], selected)
		t.at = len(t.files) - 1
	}
	for button, by := range map[*kit.Button]int{t.back: -1, t.forward: 1} {
		if leads := t.neighbour(project, by) >= 0; leads == button.Disabled() {
			button.SetEnabled(leads)
		}
	}
}

// latest lists the files up to the present one, each once, the latest first.
func (t *trail) latest() (files []string) {
	for _, file := range slices.Backward(t.files[:min(t.at+1, len(t.files))]) {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// travel goes back, with -1, or forward.
func (d *desk) travel(by int) {
	d.TakeTyping()
	if i := d.trail.neighbour(d.Project(), by); i >= 0 {
		d.trail.at = i
		d.Select(d.trail.files[i])
		d.justSelected = false
		kit.KeepFocus()
	}
}
