package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A move says what a change has done to some steps. Its places are as writtenAt has them.
type move struct {
	// changed holds the outermost lists that the change is in, as they were.
	changed []form.Cell
	// result is the project with the change, before any override has followed it.
	result *content.Project
	// to returns the new index of an item of list, or -1. It is nil if none has moved.
	list string
	to   func(index int) int
	// rewritten holds the values that are written anew, so that a step's index in them says nothing.
	// copies holds more such, which are written only to keep their steps as they are.
	rewritten, copies []string
	// anyCopy says that any whole list may be a copy of another.
	anyCopy bool
}

func writtenAt(c form.Cell) string { return c.Record.File() + c.FilePointer().String() }

// holderOf cuts the last key off a place.
func holderOf(place string) string { return place[:max(strings.LastIndexByte(place, '/'), 0)] }

// listOf returns the place of the list that a step is written in.
func listOf(step content.Value) string {
	file, pointer := content.StepOrigin(step)
	return holderOf(file + pointer)
}

func isWithin(place, outer string) bool { return strings.HasPrefix(place+"/", outer+"/") }

func isIn(places []string, step content.Value) bool {
	return slices.ContainsFunc(places, func(outer string) bool { return isWithin(listOf(step), outer) })
}

func (m *move) isRewritten(step content.Value) bool {
	return isIn(m.rewritten, step) || isIn(m.copies, step)
}

// isChanged reports whether the change makes a step patch mean something else. One that is joined to another has lost its own key.
func (m *move) isChanged(patch content.Value) bool {
	at := patch.Place()
	return slices.ContainsFunc(m.changed, func(list form.Cell) bool {
		return slices.Contains([]string{writtenAt(list), holderOf(writtenAt(list)) + "/" + content.NextPatch}, at.File+at.Pointer) &&
			!slices.ContainsFunc(m.copies, func(place string) bool { return isWithin(place, writtenAt(list)) })
	})
}

// An identity tells a step from the others of its list. One file may write to that list for the entity, and for each level, state or placed one.
type identity struct {
	layer string
	index int
}

func identityOf(step content.Value) identity {
	file, pointer := content.StepOrigin(step)
	index, _ := strconv.Atoi(pointer[strings.LastIndexByte(pointer, '/')+1:])
	return identity{file + pointer[:max(strings.LastIndex(pointer, "/components/"), 0)], index}
}

func itemsOf(list content.Value) (items []content.Value) {
	for _, item := range list.Items() {
		items = append(items, item)
	}
	return items
}

// follow returns the index that each step of a list has now, or -1. Steps that have been copied or written anew go by their likeness.
func (m *move) follow(f *schema.Field, was, now content.Value) []int {
	before, after := itemsOf(was), itemsOf(now)
	indexes, places := make([]int, len(before)), map[identity]int{}
	for j, step := range after {
		places[identityOf(step)] = j + 1
	}
	var lost []int
	for i, step := range before {
		id := identityOf(step)
		if m.to != nil && listOf(step) == m.list {
			id.index = m.to(id.index)
		}
		if indexes[i] = places[id] - 1; m.isRewritten(step) || indexes[i] < 0 && id.index >= 0 {
			indexes[i], lost = -1, append(lost, i)
		}
	}
	// mayBe reports whether one step may have become another. One that a patch adds is no copy of one that a patch keeps away.
	mayBe := func(old, step content.Value) bool {
		return m.isRewritten(step) || m.isRewritten(old) && !isAdded(old) ||
			m.anyCopy && !isAdded(step) && identityOf(step).layer != identityOf(old).layer
	}
	type pair struct{ i, j, likeness int }
	var pairs []pair
	left, came := make([]bool, len(before)), make([]bool, len(after))
	for _, i := range lost {
		for j, step := range after {
			if p := (pair{i, j, likeness(f.Item, before[i], step, before)}); p.likeness >= sameKind && mayBe(before[i], step) {
				pairs = append(pairs, p)
				if p.likeness >= sameKind+sameField {
					left[i], came[j] = true, true
				}
			}
		}
	}
	// Where [5, 10] has become [10, 20], numbers have been typed over: steps that change places fill each other's.
	if slices.Equal(content.StepKeys(f, was), content.StepKeys(f, now)) && !slices.Equal(left, came) {
		for k, p := range pairs {
			if p.i == p.j {
				pairs[k].likeness += sameKind
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return b.likeness - a.likeness })
	for _, p := range pairs {
		if indexes[p.i] < 0 && !slices.Contains(indexes, p.j) {
			indexes[p.i] = p.j
		}
	}
	return indexes
}

func isAdded(step content.Value) bool { return strings.HasSuffix(listOf(step), "/"+content.AddedSteps) }

// What two steps gain in likeness by their kind, and by any other field. With less than the first, they are not one step.
const sameKind, sameField = 6, 3

// likeness compares a step with another. What it has in common with others of its own list counts for little.
func likeness(f *schema.Field, a, b content.Value, list []content.Value) (score int) {
	a, b = content.Upgraded(f, a), content.Upgraded(f, b)
	for key, member := range a.Members() {
		has := func(step content.Value) bool { return jsondoc.Same(member.String(), step.Get(key).String()) }
		switch {
		case !has(b):
		case key == f.Tag:
			score += sameKind
		case xslices.Count(list, has) > 1:
			score++
		default:
			score += sameField
		}
	}
	if jsondoc.Same(a.String(), b.String()) { // a copy wins over a step that has the same and more
		score++
	}
	return score
}

// A rekeying is what one step patch needs, to mean the same steps as before.
type rekeying struct {
	*move
	// inherited says that the patch may well change steps that aren't there.
	inherited bool
	// keys is as content.Rekeyed takes it. clash is a new key that the patch has already, for no step.
	keys  map[string]string
	clash string
}

// rekey goes through a step patch, given the list that it stood on and the one that it stands on now.
func (m *move) rekey(f *schema.Field, patch, was, now content.Value, inherited bool) rekeying {
	r := rekeying{move: m, inherited: inherited, keys: map[string]string{}}
	r.compare(f, patch, was, now, nil)
	return r
}

func (r *rekeying) compare(f *schema.Field, patch, was, now content.Value, at jsondoc.Pointer) {
	if !content.IsStepPatch(f, patch) {
		return
	}
	keys, indexes, strays := content.StepKeys(f, now), r.follow(f, was, now), content.StrayKeys(f, was, patch)
	for _, key := range strays {
		// It missed, and goes on missing unless a step of the parent's has come back.
		if j := slices.Index(keys, key); r.inherited && j >= 0 && (slices.Contains(indexes, j) || r.to != nil || r.anyCopy || r.isRewritten(now.Get(strconv.Itoa(j)))) {
			r.keys[at.Child(key).String()] = ""
		}
	}
	for i, key := range content.StepKeys(f, was) {
		switch j, pointer := indexes[i], at.Child(key); {
		case key == "" || !patch.Get(key).Exists():
		case j < 0 || keys[j] == "":
			r.keys[pointer.String()] = ""
		case !r.inherited && slices.Contains(strays, keys[j]):
			r.clash = keys[j]
		default:
			if keys[j] != key {
				r.keys[pointer.String()] = keys[j]
			}
			r.compareStep(f.Item, patch.Get(key), was.Get(strconv.Itoa(i)), now.Get(strconv.Itoa(j)), pointer)
		}
	}
}

// compareStep drops the fields that would mean something else in a step of another kind, and goes on into its own lists.
func (r *rekeying) compareStep(f *schema.Field, patch, was, now content.Value, at jsondoc.Pointer) {
	before, after, own := content.Upgraded(f, was).Get(f.Tag).Text(), content.Upgraded(f, now).Get(f.Tag).Text(), patch.Get(f.Tag).Text()
	for key, member := range patch.Members() {
		if old := f.Child(key, before); before != after && own == "" && old != nil && !carriesOver(old, f.Child(key, after)) {
			r.keys[at.Child(key).String()] = ""
		} else {
			r.compare(f.Child(key, cmp.Or(own, before)), member, was.Get(key), now.Get(key), at.Child(key))
		}
	}
}
