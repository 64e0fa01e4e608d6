package jsonpane

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Checking a file of largeFrom bytes takes longer than the time between two keys. Such a file is
// checked off the window's thread after a pause in the typing, or at once before anything else is done.
const (
	largeFrom   = 128 << 10
	typingPause = 400 * time.Millisecond
)

// edit changes the text, and the project with it.
func (p *Pane) edit(change func()) {
	if !p.view.Visible() || !p.Object.Visible() {
		return
	}
	change()
	p.view.needsScroll = true
	if p.text.Len() < largeFrom {
		p.sendNow()
		return
	}
	p.check.After(typingPause, p.checkAside)
	p.redraw()
}

// checkAside works the edit out off the window's thread, and then hands it over.
func (p *Pane) checkAside() {
	file := p.text.File()
	command := p.typed(file)
	base := p.doc.BaseOf(command)
	p.check.Start(0, func(ctx context.Context) func() {
		p.checking.Lock()
		defer p.checking.Unlock()
		if ctx.Err() == nil {
			command, _ = edit.Precompute(base, command) // one that fails does so again in Do, which says why
		}
		return func() { p.send(command, file) }
	})
}

// takeTyping hands over what a large file is still waiting with.
func (p *Pane) takeTyping() {
	if p.check.Busy() {
		p.sendNow()
	}
}

func (p *Pane) endTyping() {
	p.takeTyping()
	if p.typing {
		p.typing = false
		p.doc.EndGesture()
	}
}

func (p *Pane) sendNow() {
	file := p.text.File()
	p.send(p.typed(file), file)
}

// send runs the command that makes file the project's.
func (p *Pane) send(command edit.Command, file []byte) {
	p.check.Cancel()
	p.sending, p.typing = true, true
	p.do(command)
	p.sending = false
	if !bytes.Equal(p.stored, file) { // it was refused, or merged with another's change
		p.text.Follow(readable(p.stored))
		p.redraw()
	}
}

const typeVerb = "Type in "

func (p *Pane) typed(text []byte) edit.Command {
	return p.put(typeVerb, fmt.Sprint("text ", p.file, " ", p.steps), text)
}

func (p *Pane) put(verb, gesture string, text []byte) edit.Command {
	file := p.file
	return edit.Command{Label: verb + file, File: file, Gesture: gesture, Do: func(e *edit.Edit) error {
		if len(text) > jsondoc.MaxBytes {
			return fmt.Errorf("%s would be larger than the limit of %d MiB", file, jsondoc.MaxBytes>>20)
		}
		e.Put(file, text)
		return nil
	}}
}

func (p *Pane) do(command edit.Command) {
	// A project that claims a newer format takes no command, and a slip of a finger can make that claim.
	if p.project.Newer() && p.doc.UndoLabel() == typeVerb+p.file {
		p.doc.Undo()
	}
	p.doc.Do(command)
}
