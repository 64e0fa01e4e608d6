package sim

import (
	"errors"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A Level is one upgrade of an entity.
type Level struct {
	// Key is its name in the record. Name and Description are for the player, and may be empty.
	Key, Name, Description string

	id, after Name
	cost      amount
	modifiers []Modifier
	patch     content.Value
}

var (
	errNoUpgrade   = errors.New("nothing there can be upgraded")
	errLevelClosed = errors.New("that level is not open to it")
)

func readLevels(f fields) []Level {
	return readEntries(f, func(key string, l fields) Level {
		return Level{
			key, l.get("name").text(), l.get("description").text(),
			nameOf(key), l.get("after").name(), l.amount("cost"), readModifiers(l.get("modifiers")), l.value.Get("components"),
		}
	})
}

// levelsUpTo returns a level after those that lead to it. Validation has made sure that they form no circle.
func (t *Type) levelsUpTo(last Name) []*Level {
	var chain []*Level
	for last != 0 {
		i := slices.IndexFunc(t.Levels, func(l Level) bool { return l.id == last })
		if i < 0 {
			break
		}
		chain, last = append(chain, &t.Levels[i]), t.Levels[i].after
	}
	slices.Reverse(chain)
	return chain
}

// Opens reports whether a level of the type's record can be bought next.
func (t *Type) Opens(level *Level) bool {
	if t.Level == nil {
		return level.after == 0
	}
	return level.after == t.Level.id
}

// nextLevel returns the open level of that name, or for 0 the first open one. It is nil if there is none.
func (t *Type) nextLevel(name Name) *Level {
	for i := range t.Levels {
		if level := &t.Levels[i]; t.Opens(level) && (name == 0 || name == level.id) {
			return level
		}
	}
	return nil
}

// LevelCost returns the gold that a level takes now. id is the entity that would buy it, or the zero ID if there is none yet.
func (w *World) LevelCost(id ecs.ID, level *Level) int64 {
	cost := level.cost.constant
	if level.cost.formula != nil {
		quietly(w, func() { cost = rollOwn(w, queryContext(w, id, ecs.ID{}), &level.cost) })
	}
	return int64(min(roundNearest(float64(cost*w.Player.UpgradeCost)), maxGold))
}

// after returns the setting of one that has bought a level.
func (s Setting) after(level *Level) Setting {
	s.Level = level.id
	return s
}

// RowAfter returns the numbers that an entity would have at a level, but for its statuses and auras.
func (w *World) RowAfter(id ecs.ID, level *Level) *Row {
	return rowNow(w, w.Rows.In(w.Identities.Get(id).after(level)), queryContext(w, id, ecs.ID{}))
}

// Upgradable returns the entity that an upgrade at a point means.
func Upgradable(w *World, at Vec) (ecs.ID, bool) {
	return playersEntityAt(w, at, func(id ecs.ID) bool { return len(w.Row(id).Levels) > 0 })
}

func upgradeAt(w *World, at Vec, key string) error {
	id, found := Upgradable(w, at)
	if !found {
		return errNoUpgrade
	}
	level := w.Row(id).nextLevel(nameOf(key))
	if level == nil {
		return errLevelClosed
	}
	cost := w.LevelCost(id, level)
	if w.Gold < cost {
		return errNoGold
	}
	w.Gold -= cost
	w.Identities.Get(id).Spent += cost
	giveLevel(w, id, level)
	return nil
}

func giveLevel(w *World, id ecs.ID, level *Level) {
	w.Identities.Get(id).Level = level.id
	refresh(w, id)
	emit(w, Upgraded, id, float64(w.Row(id).Rank))
	raise(w, ruleEvent{kind: onUpgrade, subject: id})
}
