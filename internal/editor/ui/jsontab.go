package ui

import (
	"path"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/jsonpane"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
)

// A jsonTab is the selected file's text, in the place of the stage.
type jsonTab struct {
	json *jsonpane.Pane
	// led says that the tab opened by itself, for a file with no form. It closes at the next that has one.
	led bool
	// judged is the selection for which that was last decided.
	judged string
}

func (d *desk) inJSON() bool { return d.view == jsonView }

// formless reports whether a file can be edited only as text: it doesn't parse, or it is no record.
func (d *desk) formless(file string) bool {
	if r := d.Project().Record(file); r != nil {
		return !r.Written().IsObject()
	}
	return path.Ext(file) == ".json" && d.Project().Text(file) != nil
}

// leadToJSON opens the tab for a selection that has no form, and reports whether it is such a one, and new.
// Arrows that pass over a broken row of the sheet stay in the sheet.
func (d *desk) leadToJSON() bool {
	if d.selected == d.judged {
		return false
	}
	d.judged = d.selected
	formless := d.formless(d.selected) && d.several == nil && !kit.HasFocus(d.editor.canvas(), d.sheet.Object)
	if formless && !d.inJSON() {
		d.arrange(jsonView)
		d.led = true
	} else if !formless && d.led {
		d.arrange(stageView)
	}
	return formless
}

// followSelection is the first part of a refresh, since it may change what the middle shows.
func (d *desk) followSelection(problems form.Problems) {
	d.trail.follow(d.Project(), d.selected)
	kit.Rearranged()
	arrived, own := d.leadToJSON(), problems[d.selected]
	if !d.inJSON() {
		return
	}
	d.json.Show(d.Project(), d.selected, own)
	if arrived && len(own) > 0 {
		d.json.GoTo(own[0].Line, own[0].Column)
	}
}

// goToText takes the designer to a problem's line, if the tab is open or no form can mend it, and reports whether it has.
func (d *desk) goToText(problem content.Problem) bool {
	file := problem.File
	if path.Ext(file) != ".json" || !d.inJSON() && !d.formless(file) && !d.inSyntax(problem) {
		return false
	}
	d.Select(file)
	d.justSelected = false
	if !d.inJSON() {
		d.showView(jsonView)
		d.led = true
	}
	d.json.GoTo(problem.Line, problem.Column)
	d.editor.canvas().Focus(d.json.Text())
	return true
}

// inSyntax reports whether a problem is one of a text that still parses, such as a field written twice.
func (d *desk) inSyntax(problem content.Problem) bool {
	faults := jsondoc.Parse(problem.File, d.Project().Text(problem.File)).Faults
	return slices.ContainsFunc(faults, func(fault jsondoc.Fault) bool { return fault.Message == problem.Message })
}

// showTravelInText goes to what an undo or a redo has changed in a text.
func (d *desk) showTravelInText(command edit.Command) {
	if d.formless(command.File) {
		d.Select(command.File)
	}
	if d.inJSON() && command.File == d.selected {
		d.json.ShowChange()
	}
}
