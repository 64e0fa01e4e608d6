package rewind

import (
	"maps"
	"slices"
	"sort"

	"github.com/towersmith/towersmith/internal/game/sim"
)

// A Detail is a run of a rule, a heal, or a status that began. There may be thousands a second, so they are kept apart from the moments.
type Detail struct {
	*sim.Cause
	// Order is as in a Moment, and entry too.
	Order int64
	entry int
}

// mostDetails is how many are held before the commonest lose their oldest.
const mostDetails = 20_000

// Details returns those of a game that is traced, oldest first, up to the head, and whether some
// have been dropped. The slice is good until the history next changes.
func (h *History) Details() (details []Detail, thinned bool) { return h.details, h.thinned }

func (h *History) recordDetail(c *sim.Cause) {
	if h.muted {
		return
	}
	if len(h.details) >= mostDetails {
		h.thinDetails()
	}
	h.order++
	h.details = append(h.details, Detail{c, h.order, h.next})
}

// thinDetails frees half of the room. Each sort keeps the same number of its latest, so a rule that runs all the time drives no other out.
func (j *journal) thinDetails() {
	type sortOf struct {
		rule   *sim.RuleSource
		status *sim.Status
	}
	keyOf := func(d Detail) sortOf {
		if d.Kind == sim.HealthGiven && d.Parent != nil {
			return sortOf{d.Parent.Rule, healing}
		}
		return sortOf{d.Rule, d.Status}
	}
	counts := map[sortOf]int{}
	for _, d := range j.details {
		counts[keyOf(d)]++
	}
	sizes := slices.Collect(maps.Values(counts))
	most := sort.Search(mostDetails, func(most int) bool {
		kept := 0
		for _, size := range sizes {
			kept += min(size, most+1)
		}
		return kept > mostDetails/2
	})
	j.thinned, j.details = true, slices.DeleteFunc(j.details, func(d Detail) bool {
		key := keyOf(d)
		counts[key]--
		return counts[key] >= most
	})
}

// healing tells a rule's heals from its runs.
var healing = &sim.Status{}
