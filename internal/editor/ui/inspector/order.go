package inspector

import (
	"slices"

	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// keysOf lists a cell's children with what defines the record first.
func (in *Inspector) keysOf(c form.Cell) []string {
	keys := c.Keys()
	switch {
	case c.Field == nil:
	case len(c.Pointer) == 0:
		in.putFilledFirst(c, keys)
	case c.Field.Format == schema.Components:
		rank := func(key string) int { return componentRank(c.Field, key) }
		slices.SortStableFunc(keys, func(a, b string) int { return rank(a) - rank(b) })
	}
	return keys
}

// componentRank puts first the components that the schema names as the usual ones, and then the designer's own.
func componentRank(components *schema.Field, key string) int {
	f := components.Child(key, "")
	switch {
	case f != nil && slices.Contains(components.Names, f.Key):
		return slices.Index(components.Names, f.Key)
	case f != nil && f.Gives:
		return len(components.Names)
	default:
		return len(components.Names) + 1
	}
}

// putFilledFirst moves the lists that hold something before the empty ones beside them, such as a card's rules before
// its modifiers. It goes by the record as it was when it came on show, so that no list moves while it is edited.
func (in *Inspector) putFilledFirst(root form.Cell, keys []string) {
	if in.listRanks == nil {
		in.listRanks = map[string]int{}
		for _, key := range keys {
			switch c := root.Child(key); {
			case selectedOn(c) != "": // a stage's links stay together
				in.listRanks[key] = -1
			case c.IsCollection() && c.Value.Len() == 0 && c.Field.Format != schema.Components:
				in.listRanks[key] = 1
			}
		}
	}
	from := slices.IndexFunc(keys, func(key string) bool { return root.Child(key).IsCollection() })
	to := from
	for from >= 0 && to < len(keys) && root.Child(keys[to]).IsCollection() {
		to++
	}
	if from >= 0 {
		slices.SortStableFunc(keys[from:to], func(a, b string) int { return in.listRanks[a] - in.listRanks[b] })
	}
}
