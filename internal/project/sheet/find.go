package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/schema"
)

// longestName bounds the work on a header that nobody typed.
const longestName = 200

// A Finder looks up the columns of one kind by their names.
type Finder struct {
	kind  content.Kind
	root  Column
	known []Column
}

// NewFinder returns a Finder for a kind as it is in a project.
func NewFinder(p *content.Project, kind content.Kind) Finder {
	s := columnsOf(p, kind)
	return Finder{kind, Column{Field: p.Schemas().Field(kind.Schema())}, slices.Concat(s.used, s.further)}
}

// Find returns the column with a name, in any letter case. It may be one that no
// record has yet, such as "weapon:flame.range" or "levels.4.cost".
func (f Finder) Find(name string) (Column, error) {
	name = strings.TrimSpace(name)
	for _, matches := range []func(Column) bool{
		func(c Column) bool { return c.Name == name },
		func(c Column) bool { return strings.EqualFold(c.Name, name) },
	} {
		if i := slices.IndexFunc(f.known, matches); i >= 0 {
			return f.known[i], nil
		}
	}
	if len(name) <= longestName {
		if c, ok := f.descend(f.root, strings.Split(name, ".")); ok {
			return c, nil
		}
	}
	return Column{}, fmt.Errorf("%s have no column %q.%s", f.kind, jsondoc.Clip(name), f.hint(name))
}

var (
	dotted     = regexp.MustCompile(`^[\w:-]+(\.[\w:-]+)+$`)
	decoration = regexp.MustCompile(`\(.*\)|\[.*\]|[^\pL\d]`)
)

// Resembles reports whether a name that Find doesn't know may have been meant for a column. It may
// have the form of a column's, or be one's name, last part or title but for a slip, a unit or punctuation.
func (f Finder) Resembles(name string) bool {
	bare := func(text string) string { return strings.ToLower(decoration.ReplaceAllString(text, "")) }
	word := bare(name[:min(len(name), longestName)])
	isNear := func(known string) bool {
		known = bare(known)
		distance := levenshtein.ComputeDistance(word, known)
		swapped := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(known))))
		return known != "" && (swapped || distance <= utf8.RuneCountInString(known)/4)
	}
	return dotted.MatchString(name) || slices.ContainsFunc(f.known, func(c Column) bool {
		return slices.ContainsFunc([]string{c.Name, c.Pointer.Last(), c.Field.Label, c.Title()}, isNear)
	})
}

func (f Finder) hint(name string) string {
	if meant := f.Nearest(name); meant != "" {
		return nearest.Hint(name, []string{meant})
	}
	return ""
}

// Nearest returns the name of the column that an unknown name most likely stands for, or "".
func (f Finder) Nearest(name string) string {
	candidates := f.candidates(name)
	if match, near := nearest.Match(name, candidates); near || len(candidates) == 1 {
		return match
	}
	return ""
}

// candidates prefers a column that ends in the name, since people leave the component out.
func (f Finder) candidates(name string) []string {
	names := make([]string, len(f.known))
	for i, c := range f.known {
		names[i] = c.Name
		if strings.EqualFold(c.Pointer.Last(), name) || strings.EqualFold(c.Field.Label, name) {
			return names[i : i+1]
		}
	}
	return names
}

func (f Finder) descend(c Column, steps []string) (Column, bool) {
	if len(steps) == 0 || steps[0] == "" {
		return c, len(steps) == 0 && !isHolder(c.Field)
	}
	if c.Field.Type == schema.Map || c.Field.Type == schema.Any {
		// A key may hold dots, as a modifier's does.
		for n := 1; n <= len(steps) && (n == 1 || c.Field.Ref == schema.RefNumber); n++ {
			key := f.spelling(c, strings.Join(steps[:n], "."))
			if found, ok := f.descend(c.child(key, member(c.Field, key)), steps[n:]); ok {
				return found, true
			}
		}
		return Column{}, false
	}
	if c.Field.Type != schema.Object {
		return Column{}, false
	}
	name := componentkey.Name(steps[0])
	for _, m := range members(c.Field) {
		key := m.Key + steps[0][len(name):]
		if strings.EqualFold(m.Key, name) && member(c.Field, key) != nil {
			key = f.spelling(c, key)
			return f.descend(c.child(key, m), steps[1:])
		}
	}
	if components := c.Field.Child("components", ""); components != nil && components.Format == schema.Components {
		return f.descend(c.child(components.Key, components), steps)
	}
	return Column{}, false
}

// spelling returns a key under c in the letter case that the records write it in.
func (f Finder) spelling(c Column, key string) string {
	spelt := key
	for _, known := range f.known {
		if depth := len(c.Pointer); len(known.Pointer) > depth && known.Pointer.Within(c.Pointer) {
			if known.Pointer[depth] == key {
				return key
			}
			if strings.EqualFold(known.Pointer[depth], key) {
				spelt = known.Pointer[depth]
			}
		}
	}
	return spelt
}
