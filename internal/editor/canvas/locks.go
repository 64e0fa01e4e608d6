package canvas

// A layerID is a tile layer of any stage.
type layerID struct {
	file  string
	index int
}

// SetLocked locks a tile layer of the stage on show, so that no tool changes it, or unlocks it.
// A lock goes by the layer's index, so whoever reorders layers moves their locks.
func (e *Editor) SetLocked(layer int, locked bool) {
	if e.record != nil {
		e.locked[layerID{e.record.File(), layer}] = locked
	}
}

// Locked reports whether a tile layer of the stage on show is locked.
func (s *state) Locked(layer int) bool {
	return s.record != nil && s.locked[layerID{s.record.File(), layer}]
}
