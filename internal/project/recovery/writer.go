package recovery

import (
	"errors"
	"sync"
	"time"
)

// batchDelay is how long the first of a burst of keystrokes waits for the rest.
// Later ones don't put the write off, so steady typing is journalled too.
const batchDelay = 250 * time.Millisecond

// A Writer writes an editor's journal and its project's history in the background.
// With nothing to write, it has no timer and no goroutine.
type Writer struct {
	store  Store
	origin Origin
	report func(error)

	// writing is held for each round of writes, and guards the fields down to queue.
	writing sync.Mutex
	// journal is nil if it could not be begun. Each write then tries again.
	journal         *Journal
	failing, closed bool

	queue sync.Mutex
	timer *time.Timer
	// edits gives what the journal should hold, and is nil if it does.
	edits     func() (name string, edits []Change)
	snapshots []pendingSnapshot
}

type pendingSnapshot struct {
	at      time.Time
	cause   Cause
	changes []Change
}

// NewWriter begins a journal, and for a folder its history. shared says that another editor has that
// folder open. report is called, on any goroutine, when writes begin to fail, and with nil when they work again.
func (s Store) NewWriter(origin Origin, report func(error)) (writer *Writer, shared bool) {
	writer = &Writer{store: s, origin: origin, report: report}
	var err error
	writer.journal, shared, err = s.Begin(origin)
	if err == nil && origin.Dir != "" {
		err = s.History(origin.Dir).Begin()
	}
	writer.reportChange(err)
	return writer, shared
}

// Journal queues a write of the unsaved edits, in place of any that is waiting. edits is called on another goroutine.
func (w *Writer) Journal(edits func() (name string, edits []Change)) {
	w.enqueue(batchDelay, func() { w.edits = edits })
}

// Clear empties the journal, with no delay.
func (w *Writer) Clear() {
	w.enqueue(0, func() { w.edits = func() (string, []Change) { return "", nil } })
}

// AddToHistory adds changes to the history, with no delay.
func (w *Writer) AddToHistory(cause Cause, changes []Change) {
	w.enqueue(0, func() { w.snapshots = append(w.snapshots, pendingSnapshot{time.Now(), cause, changes}) })
}

func (w *Writer) enqueue(wait time.Duration, add func()) {
	w.queue.Lock()
	defer w.queue.Unlock()
	add()
	if w.timer == nil {
		w.timer = time.AfterFunc(wait, func() { _ = w.Flush() }) // it reports its own failure
	} else if wait == 0 {
		w.timer.Reset(0)
	}
}

// Flush writes all that is waiting.
func (w *Writer) Flush() error {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.queue.Lock()
	edits, snapshots := w.edits, w.snapshots
	if w.timer != nil {
		w.timer.Stop()
	}
	w.timer, w.edits, w.snapshots = nil, nil, nil
	w.queue.Unlock()
	if w.closed || edits == nil && snapshots == nil {
		return nil
	}
	var err error
	for _, m := range snapshots { // first, since they may hold what the journal is about to lose
		err = errors.Join(err, w.store.History(w.origin.Dir).Add(m.at, m.cause, m.changes))
	}
	if edits != nil {
		if failure := w.writeJournal(edits); failure != nil {
			err = failure
			w.keepForNextFlush(edits)
		}
	}
	w.reportChange(err)
	return err
}

func (w *Writer) keepForNextFlush(edits func() (string, []Change)) {
	w.queue.Lock()
	defer w.queue.Unlock()
	if w.edits == nil {
		w.edits = edits
	}
}

func (w *Writer) writeJournal(edits func() (string, []Change)) (err error) {
	if w.journal != nil && !w.journal.exists() { // someone has deleted the store
		_ = w.journal.Close()
		w.journal = nil
	}
	if w.journal == nil {
		if w.journal, _, err = w.store.Begin(w.origin); err != nil {
			return err
		}
	}
	return w.journal.Write(edits())
}

func (w *Writer) reportChange(err error) {
	if w.failing != (err != nil) {
		w.failing = err != nil
		w.report(err)
	}
}

// Close writes all that is waiting, and ends the journal.
func (w *Writer) Close() error {
	err := w.Flush()
	w.writing.Lock()
	defer w.writing.Unlock()
	if w.journal != nil && !w.closed {
		err = errors.Join(err, w.journal.Close())
	}
	w.closed = true
	return err
}
