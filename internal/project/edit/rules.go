package edit

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
)

// AddRule writes a whole rule under a key, or a free one like it, and returns where it is. It goes as near
// to index as it can, since inherited rules come first. The rules may be missing.
func (e *Edit) AddRule(file string, rules jsondoc.Pointer, index int, key, value string) (jsondoc.Pointer, error) {
	c, err := e.cell(file, rules)
	if err != nil {
		return nil, err
	}
	if c.Removed() { // or they would all come back
		for inherited := range c.Beneath.Members() {
			if err := e.Set(file, rules.Child(inherited), "null"); err != nil {
				return nil, err
			}
		}
	}
	added := rules.Child(freeRuleKey(c, key))
	if err := e.Set(file, added, value); err != nil {
		return nil, err
	}
	for i, key := range keysOf(c.Value) {
		if c.Beneath.Get(key).Exists() {
			index = max(index, i+1)
		}
	}
	if index < c.Value.Len() {
		_, err = e.Move(file, []jsondoc.Pointer{added}, rules, index)
	}
	return added, err
}

// freeRuleKey returns base, or that with a number, so that a new rule neither overrides another nor is replaced by one of a level, an heir or a placed entity.
func freeRuleKey(rules form.Cell, base string) string {
	builders := buildersOn(rules.Project, rules.Record)
	return prose.Unused(base, "-", func(key string) bool {
		entry := rules.Child(key)
		return entry.Value.Exists() || entry.Beneath.Exists() || entry.Written.Exists() || slices.ContainsFunc(builders, func(r *content.Record) bool {
			places := placedMentions(r, entry)
			if form.Descends(rules.Project, r, rules.Record) {
				places = append(places, entry.Pointer)
				for level := range r.Written().Get("levels").Members() {
					places = append(places, jsondoc.Pointer{"levels", level, "components", "rules", key})
				}
			}
			return slices.ContainsFunc(places, func(at jsondoc.Pointer) bool {
				return r.Written().Get(at...).Get("when", "event").Exists() && r.Written().Get(at...).Get("do").IsList()
			})
		})
	})
}
