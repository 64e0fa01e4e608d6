package content

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/schema"
)

var reservedByWindows = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)

// A key is an id within the set of ids that it belongs to. It is normalised,
// since macOS may store "й" as two characters and a text editor as one.
type key struct {
	space schema.Name
	id    string
}

func keyOf(kind Kind, id string) key { return key{kind.Schema(), norm.NFC.String(id)} }

func keyOfFile(path string) key { return keyOf(kindOf(path), idOf(path)) }

// folded is the same for ids that differ only in letter case.
func (k key) folded() key {
	if strings.ContainsFunc(k.id, func(r rune) bool { return r > unicode.MaxASCII }) {
		return key{k.space, cases.Fold().String(k.id)}
	}
	return key{k.space, strings.ToLower(k.id)}
}

func checkID(id string) error {
	if id == "" {
		return errors.New("an id can't be empty")
	}
	for _, r := range id {
		if r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			return fmt.Errorf("the id %s can't hold %q: use letters, digits, - and _", quote(id), r)
		}
	}
	if len(id) <= len("com1") && reservedByWindows.MatchString(id) {
		return fmt.Errorf("the id %s is a name that Windows reserves", quote(id))
	}
	return nil
}

// CheckID says why a new record of that kind can't have that id, or returns nil.
func (p *Project) CheckID(kind Kind, id string) error {
	if err := checkID(id); err != nil {
		return err
	}
	if file := p.taken.get(keyOf(kind, id).folded()); file != "" {
		return fmt.Errorf("the id %s is taken by %s", quote(id), file)
	}
	if kind == Components {
		return p.checkComponentID(id)
	}
	return nil
}

// checkComponentID knows the names that are no record's: those of a team's schemas, and of what Towersmith has itself.
func (p *Project) checkComponentID(id string) error {
	for _, file := range p.schemaFiles {
		if strings.EqualFold(strings.TrimSuffix(idOf(file), ".schema"), id) {
			return fmt.Errorf("the id %s is taken by %s", quote(id), file)
		}
	}
	if schema.ReservesComponent(id) {
		return fmt.Errorf("the id %s is one that Towersmith uses itself", quote(id))
	}
	return nil
}

// checkClashes reports the ids that an earlier file has taken. Both records of
// a clash carry its one error, since either may be the one meant.
func (b builder) checkClashes() {
	for _, r := range b.records {
		folded := r.key.folded()
		first := b.byFile.get(b.taken.get(folded))
		if first == nil {
			b.taken.set(folded, r.File())
			continue
		}
		message := "The id %s is already taken by %s. Rename one of them."
		if first.key != r.key {
			message = "The id %s differs only in letter case from %s, and Windows and macOS can't tell them apart. Rename one of them."
		}
		clash := atFile(r.File(), message, quote(r.id), first.File())
		b.linked[r], b.linked[first], b.needsFullBuild = append(b.linked[r], clash), append(b.linked[first], clash), true
	}
}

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
