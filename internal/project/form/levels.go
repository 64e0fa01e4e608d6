package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// AfterKey is the field in which a level names the one before it.
const AfterKey = "after"

func isLevel(f *schema.Field) bool {
	after := f.Child(AfterKey, "")
	return after != nil && f.Type == schema.Object && after.Ref == schema.RefLevel
}

// HoldsLevels reports whether the cell's entries are levels.
func (c Cell) HoldsLevels() bool { return c.Field != nil && isLevel(c.Field.Item) }

// IsLevel reports whether the cell is one level.
func (c Cell) IsLevel() bool { return isLevel(c.Field) }

// After returns the key of the level that this one follows, or "".
func (c Cell) After() string { return c.Value.Get(AfterKey).Text() }

// ComponentsBefore returns what the entity has before it buys this level.
func (c Cell) ComponentsBefore() content.Value {
	if c.After() == "" {
		return c.Record.Value().Get("components")
	}
	return c.Record.AtLevel(c.After())
}

// A LevelTree is an entity's levels. Each names the one that it comes after, and so they can branch.
type LevelTree struct{ Levels content.Value }

// Following lists the levels that can be bought right after one, or with "" first.
func (t LevelTree) Following(key string) []string {
	var keys []string
	for other, level := range t.Levels.Members() {
		if level.Get(AfterKey).Text() == key && other != "" {
			keys = append(keys, other)
		}
	}
	return keys
}

// inTreeOrder puts each branch of levels together, and last those that can't be reached.
func (t LevelTree) inTreeOrder(keys []string) []string {
	if len(keys) > mostInTree {
		return keys
	}
	var ordered []string
	for next := t.Following(""); len(next) > 0; {
		ordered, next = append(ordered, next[0]), append(t.Following(next[0]), next[1:]...)
	}
	return append(ordered, slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(ordered, key) })...)
}

// mostInTree is past the limit on levels, and keeps a broken file from being slow to show.
const mostInTree = 300

// lineage lists a level and those before it, the first of all last.
func (t LevelTree) lineage(key string) []string {
	var keys []string
	for ; key != "" && !slices.Contains(keys, key) && len(keys) < mostInTree; key = t.Levels.Get(key, AfterKey).Text() {
		keys = append(keys, key)
	}
	return keys
}

// Forks counts the choices between branches on the way to a level, its own included.
func (c Cell) Forks() int {
	tree := LevelTree{c.Parent().Value}
	return xslices.Count(tree.lineage(c.Key()), func(key string) bool { return len(tree.Following(tree.Levels.Get(key, AfterKey).Text())) > 1 })
}

// Standing says where a level is among the others, as in "After Level 2, instead of Glacier".
func (c Cell) Standing() string {
	levels, text := c.Parent(), "Comes first"
	if c.After() != "" {
		text = "After " + levels.Titled(c.After()).Title
	}
	var alternatives []string
	for _, key := range (LevelTree{levels.Value}).Following(c.After()) {
		if key != c.Key() {
			alternatives = append(alternatives, levels.Titled(key).Title)
		}
	}
	if len(alternatives) > 0 {
		text += ", instead of " + strings.Join(alternatives, " or ")
	}
	return text
}

// KeyAfter returns a free key for a level that follows another: its rank, with a
// letter for a further branch, as in "3b".
func (c Cell) KeyAfter(after string) string {
	rank := strconv.Itoa(len(LevelTree{c.Value}.lineage(after)) + 2)
	for _, letter := range append([]string{""}, strings.Split("bcdefgh", "")...) {
		if !c.Value.Get(rank+letter).Exists() && !c.Written.Get(rank+letter).Exists() {
			return rank + letter
		}
	}
	return FreeKey(c, rank, "-")
}

// LastLevel returns the key of the level at the end of the last branch, or "".
func (c Cell) LastLevel() string {
	tree, last := LevelTree{c.Value}, ""
	for next := tree.Following(""); len(next) > 0; next = tree.Following(last) {
		last = next[len(next)-1]
	}
	return last
}
