package tiles

import (
	"slices"
	"strings"
	"sync"
)

// shared holds the rows that were asked for lately. When fresh is full it becomes old, and the old ones are forgotten.
var shared struct {
	sync.Mutex
	fresh, old map[string][]Tile
	// weight is about how many bytes fresh holds.
	weight int
}

// mostShared is the weight at which fresh is full: that of some thirty layers of 256 × 256.
const mostShared = 24 << 20

// SharedRow is ParseRow for those who never change the tiles. Each version of a stage is validated
// and compiled afresh, and with this only the rows that an edit has touched are read again.
// It is safe on any goroutine.
func SharedRow(text string) ([]Tile, error) {
	shared.Lock()
	defer shared.Unlock()
	if row, known := shared.fresh[text]; known {
		return row, nil
	}
	row, known := shared.old[text]
	if !known {
		var err error
		if row, err = ParseRow(text); err != nil {
			return row, err
		}
		row = slices.Clip(row)
	}
	if shared.fresh == nil || shared.weight > mostShared {
		shared.fresh, shared.old, shared.weight = map[string][]Tile{}, shared.fresh, 0
	}
	shared.fresh[strings.Clone(text)] = row
	shared.weight += 64 + len(text) + 8*len(row)
	return row, nil
}
