package document

import (
	"slices"

	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Do runs a command, and tells the designer if it fails.
func (d *Document) Do(command edit.Command) {
	tell := d.Telling("That can't be changed")
	if command.Bulk {
		d.Try(command, tell)
	} else {
		tell(d.Workspace.Do(command))
	}
}

// Try works a command out off the window's thread, and then runs it. If it is cancelled, done is not called.
func (d *Document) Try(command edit.Command, done func(error)) {
	project := d.BaseOf(command)
	modal.Call(d.Canvas(), command.Label, func() (edit.Command, error) { return edit.Precompute(project, command) },
		func(ready edit.Command) { done(d.Workspace.Do(ready)) }, done)
}

// Create runs a command that makes a record, and selects that. refusal is the title of its failure.
func (d *Document) Create(command edit.Command, refusal string) {
	if !d.TellIfFailed(refusal, d.Workspace.Do(command)) {
		d.Select(command.File)
	}
}

// TellIfFailed shows an error, and reports whether there was one.
func (d *Document) TellIfFailed(title string, err error) bool {
	return kit.TellIfFailed(d.Canvas(), title, err)
}

// Telling returns a function that shows an error under a title.
func (d *Document) Telling(title string) func(error) {
	return func(err error) { d.TellIfFailed(title, err) }
}

// SetPending tells what a text that waits for Enter would do, so that it survives a crash. With nil, none waits.
func (d *Document) SetPending(do func(*edit.Edit) error) {
	if do != nil || d.pending != nil {
		d.pending = do
		d.JournalPending(do)
	}
}

// TakeTyping applies what has been typed for several cells or records, which waits for Enter, or in a large file.
func (d *Document) TakeTyping() {
	d.Announce(Commit)
	if d.Several() != nil {
		d.LeaveField()
	}
}

// Typing reports whether the last edit was a keystroke in a field.
func (d *Document) Typing() bool {
	_, inField := d.Canvas().Focused().(*kit.Entry)
	return inField && d.InGesture()
}

// AddSearchBox names an entry that selects records as it is typed in, and so keeps the keyboard then.
func (d *Document) AddSearchBox(entry *kit.Entry) { d.searches = append(d.searches, entry) }

// LeaveField takes the keyboard from a field that is about to show another record.
func (d *Document) LeaveField() {
	if entry, typing := d.Canvas().Focused().(*kit.Entry); typing && !slices.Contains(d.searches, entry) {
		d.Canvas().Unfocus()
	}
}
