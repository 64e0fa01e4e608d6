package recovery

import (
	"errors"
	"sync"
	"time"
)

// gatherTime is how long the first of a burst of keystrokes waits for the rest.
// Later ones don't put the write off, so steady typing is journalled too.
const gatherTime = 250 * time.Millisecond

// A Scribe writes an editor's journal and its project's history in the background.
// With nothing to write, it has no timer and no goroutine.
type Scribe struct {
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
	edits   func() (name string, edits []Change)
	moments []pendingMoment
}

type pendingMoment struct {
	at      time.Time
	cause   Cause
	changes []Change
}

// NewScribe begins a journal, and for a folder its history. shared says that another editor has that
// folder open. report is called, on any goroutine, when writes begin to fail, and with nil when they work again.
func (s Store) NewScribe(origin Origin, report func(error)) (scribe *Scribe, shared bool) {
	scribe = &Scribe{store: s, origin: origin, report: report}
	var err error
	if scribe.journal, shared, err = s.Begin(origin); err == nil && origin.Dir != "" {
		err = s.History(origin.Dir).Begin()
	}
	scribe.tell(err)
	return scribe, shared
}

// Journal has the unsaved edits written soon, in place of any earlier. edits is called on another goroutine.
func (s *Scribe) Journal(edits func() (name string, edits []Change)) {
	s.enqueue(gatherTime, func() { s.edits = edits })
}

// Clear has the journal emptied at once.
func (s *Scribe) Clear() {
	s.enqueue(0, func() { s.edits = func() (string, []Change) { return "", nil } })
}

// Remember has changes added to the history at once.
func (s *Scribe) Remember(cause Cause, changes []Change) {
	s.enqueue(0, func() { s.moments = append(s.moments, pendingMoment{time.Now(), cause, changes}) })
}

func (s *Scribe) enqueue(wait time.Duration, add func()) {
	s.queue.Lock()
	defer s.queue.Unlock()
	add()
	if s.timer == nil {
		s.timer = time.AfterFunc(wait, func() { _ = s.Flush() }) // it reports its own failure
	} else if wait == 0 {
		s.timer.Reset(0)
	}
}

// Flush writes all that is waiting.
func (s *Scribe) Flush() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.queue.Lock()
	edits, moments := s.edits, s.moments
	if s.timer != nil {
		s.timer.Stop()
	}
	s.timer, s.edits, s.moments = nil, nil, nil
	s.queue.Unlock()
	if s.closed || edits == nil && moments == nil {
		return nil
	}
	var err error
	for _, m := range moments { // first, since they may hold what the journal is about to lose
		err = errors.Join(err, s.store.History(s.origin.Dir).Add(m.at, m.cause, m.changes))
	}
	if edits != nil {
		if failure := s.writeJournal(edits); failure != nil {
			err = failure
			s.keepForNextFlush(edits)
		}
	}
	s.tell(err)
	return err
}

func (s *Scribe) keepForNextFlush(edits func() (string, []Change)) {
	s.queue.Lock()
	defer s.queue.Unlock()
	if s.edits == nil {
		s.edits = edits
	}
}

func (s *Scribe) writeJournal(edits func() (string, []Change)) (err error) {
	if s.journal != nil && !s.journal.isThere() { // someone has tidied the store away
		_ = s.journal.Close()
		s.journal = nil
	}
	if s.journal == nil {
		if s.journal, _, err = s.store.Begin(s.origin); err != nil {
			return err
		}
	}
	return s.journal.Write(edits())
}

func (s *Scribe) tell(err error) {
	if s.failing != (err != nil) {
		s.failing = err != nil
		s.report(err)
	}
}

// Close writes all that is waiting, and ends the journal.
func (s *Scribe) Close() error {
	err := s.Flush()
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.journal != nil && !s.closed {
		err = errors.Join(err, s.journal.Close())
	}
	s.closed = true
	return err
}
