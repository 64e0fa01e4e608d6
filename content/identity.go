package content

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// GameID returns what tells this game from all others, whatever it is called.
// It is "" for a project that has not been given one yet.
func (p *Project) GameID() string { return p.settings.Value().Get("gameId").Text() }

// FormerName returns the name that players' progress was kept under before the
// project had a GameID, or "" if it has had one from the start.
func (p *Project) FormerName() string { return p.settings.Value().Get("formerName").Text() }

// FirstIDs maps the id of each stage, or of each card, to the one that it had before
// any rename, as project.json tells. What must outlast a rename goes by that: players'
// progress, and the order of the deck. A record that has taken an id which a renamed
// one began with has "+" after it, so that the two are told apart.
func (p *Project) FirstIDs(kind Kind) map[string]string {
	written, taken := map[string]string{}, map[string]bool{}
	for ref, first := range p.settings.Value().Get("firstIds").Members() {
		if id, ofKind := strings.CutPrefix(ref, string(kind)+"/"); ofKind && first.Text() != "" {
			written[norm.NFC.String(id)], taken[first.Text()] = first.Text(), true
		}
	}
	ids := map[string]string{}
	for _, r := range p.Records(kind) {
		first, renamed := written[r.key.id]
		if !renamed {
			first = r.id
			for taken[first] {
				first += "+"
			}
		}
		ids[r.id] = first
	}
	return ids
}
