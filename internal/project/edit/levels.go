package edit

import (
	"math"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// upgradableNumbers are the numbers that a first level may raise, the likeliest first.
var upgradableNumbers = []string{"weapon.damage", "trap.damage", "contact.damage", "aura.range", "health.max"}

// AddLevel makes a level that follows another, or with "" comes first. It costs
// half as much again as the one before, and has that one's modifiers. Modifiers,
// unlike a patch, still fit a stronger record that is based on this one.
func (e *Edit) AddLevel(file string, pointer jsondoc.Pointer, after string) error {
	c, err := e.cell(file, pointer)
	if err != nil {
		return err
	}
	levels, starter := c.Parent(), e.starterFor(c)
	before, cost := levels.Child(after), starter.Value(c.Child("cost").Field)
	if paid := before.Child("cost"); paid.Number() > 0 {
		cost = jsondoc.Decimal(min(math.Ceil(paid.Number()*1.5/5)*5, paid.Field.Max))
	}
	members := []string{`"cost": ` + cost}
	if after != "" {
		members = append(members, jsondoc.Quote(form.AfterKey)+": "+jsondoc.Quote(after))
	}
	modifiers := before.Value.Get("modifiers").String()
	for _, name := range upgradableNumbers {
		if modifiers == "" && c.Record.Value().Get("components").Get(strings.Split(name, ".")...).Exists() {
			modifiers = "{" + jsondoc.Quote(name) + ": " + starter.Value(c.Child("modifiers").Field.Item) + "}"
		}
	}
	if modifiers != "" {
		members = append(members, `"modifiers": `+modifiers)
	}
	return e.Set(file, pointer, "{"+strings.Join(members, ", ")+"}")
}

// skipLevel makes what follows a level that is about to go follow the one before it.
func (e *Edit) skipLevel(level form.Cell) error {
	if !level.IsLevel() {
		return nil
	}
	levels, file := level.Parent(), level.Record.File()
	for _, key := range (form.LevelTree{Levels: levels.Value}).Following(level.Key()) {
		var err error
		if after := levels.Pointer.Child(key, form.AfterKey); level.After() == "" {
			err = e.Remove(file, after)
		} else {
			err = e.Set(file, after, jsondoc.Quote(level.After()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
