package content

import (
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// ComponentsOf returns all that an entity has before its levels: its components, and what the designer's own among them give.
func (p *Project) ComponentsOf(r *Record) Value { return p.Expanded(r.Value().Get("components")) }

// HasComponent reports whether ComponentsOf has one, under any suffix.
func (p *Project) HasComponent(r *Record, component string) bool {
	for key := range p.ComponentsOf(r).Members() {
		if componentkey.Name(key) == component {
			return true
		}
	}
	return false
}

// Brings is Uses, together with what the designer's components among those use in turn.
func (p *Project) Brings(r *Record) []*Record {
	return xslices.Reachable([]*Record{r}, func(next *Record) []*Record {
		if next != r && next.kind != Components {
			return nil
		}
		return p.Uses(next)
	})[1:]
}
