package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A hit is one trace, or the sum of a status's ticks up to the tick last.
type hit struct {
	sim.Trace
	last int64
}

// A hitLog holds an entity's hits, oldest first.
type hitLog struct {
	hits []hit
	// since is the first tick that it covers.
	since int64
}

// mostHits is how many a hitLog holds before it drops the older half.
const mostHits = 1000

func (l *hitLog) add(t sim.Trace) {
	for i := len(l.hits) - 1; i >= 0 && t.Lasts > 0; i-- {
		h := &l.hits[i]
		if h.Lasts > 0 && h.last >= t.Tick-1 && h.Victim == t.Victim && h.By.ID == t.By.ID && slices.Equal(h.Factors, t.Factors) {
			h.Lasts += float64(t.Tick-h.last) * t.Lasts // two statuses at once take no longer than one
			h.Damage, h.AfterArmor, h.Multiplied = h.Damage+t.Damage, h.AfterArmor+t.AfterArmor, h.Multiplied+t.Multiplied
			h.Capped, h.Absorbed, h.Removed = h.Capped+t.Capped, h.Absorbed+t.Absorbed, h.Removed+t.Removed
			h.last, h.Left = t.Tick, t.Left
			return
		}
	}
	if len(l.hits) >= mostHits {
		l.hits = slices.Delete(l.hits, 0, mostHits/2)
		l.since = l.hits[0].Tick
	}
	l.hits = append(l.hits, hit{t, t.Tick})
}

// summary adds up the health that an entity lost and took from others.
func (l *hitLog) summary(id ecs.ID, born int64) string {
	var parts []string
	for _, verb := range []string{"took", "dealt"} {
		count, sum := int64(0), 0.0
		for i := range l.hits {
			if h := &l.hits[i]; (h.Victim == id) == (verb == "took") {
				count, sum = count+1, sum+h.Removed
			}
		}
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s %s in %s", verb, prose.ShortNumber(sum), prose.Count(count, "hit")))
		}
	}
	text := "No hits"
	if len(parts) > 0 {
		text = "It " + strings.Join(parts, " and ")
	}
	if l.since > born {
		text += " since " + Clock(l.since)
	}
	return text
}

func (h *hit) line(project *content.Project, id ecs.ID) Line {
	line := Line{Time: Clock(h.Tick), Label: h.By.Name, Text: describe.Hit(h.Trace), Tail: outOf(h.Left, endless) + " left", Picture: h.By.Ref(), Link: damageLink(project, h.By)}
	if h.Lasts > 0 {
		line.Text += fmt.Sprintf(" over %.1f s", h.Lasts)
		if status := harmfulStatus(project, h.By); status != nil {
			line.Label, line.Link = status.Name(), Link{status.Ref(), "/damagePerSecond"}
		}
	}
	if h.Victim != id {
		line.Label, line.Picture = "to "+h.Of.Name, h.Of.Ref()
		if h.Lasts == 0 {
			line.Link = Link{Record: h.Of.Ref()}
		}
	}
	if h.Left <= 0 {
		line.Tail = "killed"
	}
	return line
}

// harmfulStatus returns the status by which a type does damage, or nil if it has none or several.
func harmfulStatus(project *content.Project, t *sim.Type) *content.Record {
	statuses := slices.DeleteFunc(project.Brings(t.Record()), func(r *content.Record) bool {
		damage := r.Value().Get("damagePerSecond")
		number, _ := damage.Number()
		return r.Kind() != content.Statuses || number <= 0 && !formula.Is(damage.Text())
	})
	if len(statuses) != 1 {
		return nil
	}
	return statuses[0]
}
