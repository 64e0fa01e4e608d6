package workspace

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/recovery"
)

// A Clash is one thing that both the designer and another program have changed, in different ways.
type Clash struct {
	File string
	// Name is what the record is called. Field is empty if the whole file clashes.
	Name, Field string
	// Mine and Theirs describe each side's value, in one line or more.
	Mine, Theirs []string
	// TakeTheirs is the designer's choice, for Settle.
	TakeTheirs bool

	// mine and theirs are the files that the choice was between.
	mine, theirs []byte
}

// NameOf returns what a designer calls one of a project's files.
func NameOf(project *content.Project, file string) string {
	if r := project.Record(file); r != nil {
		return r.Name()
	}
	return NameIn(file, nil)
}

// NameIn is NameOf for a text that is in no project.
func NameIn(file string, text []byte) string {
	if folder.IsMedia(file) {
		return path.Base(file)
	}
	return cmp.Or(jsondoc.Parse(file, text).Root.Get("name").Str(), strings.TrimSuffix(path.Base(file), ".json"))
}

// Clashes puts every clash into words. It ends a gesture, which may have brought the sides to agree.
func (w *Workspace) Clashes() []Clash {
	if len(w.outside) == 0 {
		return nil
	}
	w.EndGesture()
	w.changed()
	bases := map[string][]byte{}
	for file := range w.outside {
		bases[file] = w.base(file)
	}
	base, theirs := w.project.With(bases), w.project.With(w.outside)
	var all []Clash
	for _, file := range w.Clashing() {
		c := Clash{File: file, Name: NameOf(w.project, file), mine: w.project.Text(file), theirs: w.outside[file]}
		if c.mine == nil {
			c.Name = NameOf(base, file)
		}
		m := w.mergeWith(file, c.theirs, nil)
		switch {
		case m.whole && bases[file] == nil:
			c.Mine, c.Theirs = form.Differences(theirs, w.project, file), form.Differences(w.project, theirs, file)
			all = append(all, c)
		case m.whole:
			c.Mine, c.Theirs = form.Differences(base, w.project, file), form.Differences(base, theirs, file)
			all = append(all, c)
		}
		for _, clash := range m.clashes {
			var mineCalled, theirsCalled string
			mineCalled, c.Mine = describeSide(base, w.project, clash.Base, clash.Mine)
			theirsCalled, c.Theirs = describeSide(base, theirs, clash.Base, clash.Theirs)
			c.Field = cmp.Or(mineCalled, theirsCalled)
			all = append(all, c)
		}
	}
	return all
}

// describeSide describes one side's value. For a list or an object it also lists the changes, since two summaries may read the same.
func describeSide(base, side *content.Project, before, after *jsondoc.Node) (field string, lines []string) {
	field, value := form.Wording(side, after)
	if value != "" {
		lines = []string{value}
	}
	if first := after.Get("0"); before != nil && (after.Is(jsondoc.Object) || first.Is(jsondoc.Object) || first.Is(jsondoc.Array)) {
		lines = append(lines, form.DifferencesWithin(base, side, before, after)...)
	}
	if lines == nil {
		lines = []string{"added"}
	}
	return field, lines
}

// ErrClashesChanged is Settle's error when a file has changed again since Clashes.
var ErrClashesChanged = errors.New("the files have changed again while you were choosing")

// Settle ends the clashes that Clashes gave, each as its TakeTheirs says. Taking theirs is one
// step of undo, and local history keeps both sides. The result is an unsaved edit.
func (w *Workspace) Settle(clashes []Clash) error {
	choices := map[string][]bool{}
	for _, c := range clashes {
		if theirs, waiting := w.outside[c.File]; !waiting || !same(c.theirs, theirs) || !same(c.mine, w.project.Text(c.File)) {
			return ErrClashesChanged
		}
		choices[c.File] = append(choices[c.File], c.TakeTheirs)
	}
	if w.project.Newer() {
		return errNewer
	} else if len(clashes) == 0 {
		return nil
	}
	w.EndGesture()
	var sides []recovery.Change
	kept, chosen := map[string][]byte{}, map[string][]byte{}
	for file, theirsAt := range choices {
		mine, theirs := w.project.Text(file), w.outside[file]
		kept[file], chosen[file] = w.mergeWith(file, theirs, nil).text, w.mergeWith(file, theirs, theirsAt).text
		sides = append(sides, recovery.Change{Path: file, Before: theirs, After: mine})
		w.saved[file] = theirs
		delete(w.outside, file)
	}
	w.addToHistory(recovery.Clashed, sides)
	w.project = w.project.With(kept) // what did not clash is no part of the step
	label := "Take the outside changes"
	if len(choices) == 1 {
		label = "Take the outside change to " + clashes[0].Name
	}
	return w.putAll(label, clashes[0].File, chosen)
}
