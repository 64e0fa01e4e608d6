package play

import "github.com/towersmith/towersmith/internal/game/rewind"

// Rewatch plays the recorded actions again from the start, all with the present
// content, up to a tick. It fails if the start has been forgotten.
func (s *Session) Rewatch(tick int64) error {
	if from, _ := s.history.Span(); from > 0 {
		return rewind.ErrTooLong
	}
	s.history.GoTo(0)
	err := s.history.Reload(s.history.Project())
	for s.history.World().Tick < tick && !s.history.World().Over() {
		s.history.Step()
	}
	s.owed = 0
	s.show()
	return err
}
