package content

import (
	"errors"
	"fmt"
	"regexp"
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

// folded is the same for ids that differ only in letter case.
func (k key) folded() key { return key{k.space, cases.Fold().String(k.id)} }

func checkID(id string) error {
	if id == "" {
		return errors.New("an id can't be empty")
	}
	for _, r := range id {
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '-' && r != '_' {
			return fmt.Errorf("the id %s can't hold %q: use letters, digits, - and _", quote(id), r)
		}
	}
	if reservedByWindows.MatchString(id) {
		return fmt.Errorf("the id %s is a name that Windows reserves", quote(id))
	}
	return nil
}

// CheckID says why a new record of that kind can't have that id, or returns nil.
func (p *Project) CheckID(kind Kind, id string) error {
	if err := checkID(id); err != nil {
		return err
	}
	want := keyOf(kind, id).folded()
	for _, r := range p.records {
		if keyOf(r.kind, r.id).folded() == want {
			return fmt.Errorf("the id %s is taken by %s", quote(id), r.File())
		}
	}
	return nil
}

// checkIDs reports bad ids, and those that an earlier file has taken. Both
// records of a clash carry its one error, since either may be the one meant.
func (p *Project) checkIDs() {
	taken := make(map[key]*Record, len(p.records))
	for _, r := range p.records {
		if err := checkID(r.id); err != nil {
			p.linked[r] = append(p.linked[r], atFile(r.File(), "The file's name is its id, and %v.", err))
		}
		k := keyOf(r.kind, r.id)
		first := taken[k.folded()]
		if first == nil {
			taken[k.folded()] = r
			continue
		}
		message := "The id %s is already taken by %s. Rename one of them."
		if keyOf(first.kind, first.id) != k {
			message = "The id %s differs only in letter case from %s, and Windows and macOS can't tell them apart. Rename one of them."
		}
		clash := atFile(r.File(), message, quote(r.id), first.File())
		p.linked[r], p.linked[first] = append(p.linked[r], clash), append(p.linked[first], clash)
	}
}
