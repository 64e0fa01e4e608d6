package usage

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/towersmith/towersmith/content"
)

// An Alphabet sorts names as people do: by letters before accents and case, with "Tower 2" before
// "Tower 10", and passing over a leading quote. It remembers its last sort, so that another after an edit is quick.
// The zero value is ready to use.
type Alphabet struct {
	collator *collate.Collator
	keys     map[string][]byte
}

// Sort sorts records by a name of each, and returns them. Those of one name stay in their order.
func (a *Alphabet) Sort(records []*content.Record, nameOf func(*content.Record) string) []*content.Record {
	if a.collator == nil {
		a.collator = collate.New(language.Und, collate.Numeric)
	}
	type keyed struct {
		record *content.Record
		key    []byte
	}
	var buffer collate.Buffer
	keys, all := make(map[string][]byte, len(records)), make([]keyed, len(records))
	for i, r := range records {
		name := nameOf(r)
		key, known := a.keys[name]
		if !known {
			key = a.collator.KeyFromString(&buffer, strings.TrimLeftFunc(name, isNoLetter))
		}
		keys[name], all[i] = key, keyed{r, key}
	}
	a.keys = keys
	slices.SortStableFunc(all, func(x, y keyed) int { return bytes.Compare(x.key, y.key) })
	for i, k := range all {
		records[i] = k.record
	}
	return records
}

func isNoLetter(c rune) bool { return unicode.In(c, unicode.Punct, unicode.Symbol, unicode.Space) }

// ByName sorts records by the names that they are shown with, and returns them.
func ByName(records []*content.Record) []*content.Record {
	return new(Alphabet).Sort(records, (*content.Record).Name)
}
