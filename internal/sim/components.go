package sim

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/ecs"
	"github.com/towersmith/towersmith/schema"
)

// A component ties one schema to the game.
type component struct {
	name string
	// bind reads the component into a type.
	bind func(*Type, binder)
	// fit brings an entity's state in line with its type and numbers, whether or
	// not the type has the component. It runs when the entity appears, and when
	// either changes. It is nil for a component with no state.
	fit func(*World, ecs.ID)
}

var components = []component{
	{"look", bindLook, nil},
	{"health", bindHealth, fitHealth},
	{"armor", bindArmor, nil},
	{"walker", bindWalker, fitWalker},
	{"jumper", bindJumper, fitJumper},
	{"bounty", bindBounty, nil},
	{"leak", bindLeak, nil},
	{"buildable", bindBuildable, nil},
	{"weapon", bindWeapon, fitWeapons},
	{"trap", bindTrap, fitTraps},
}

// A Type is what entities of one record share. A component that it lacks is nil.
type Type struct {
	Caption
	Kind content.Kind

	Look      *Look
	Health    *Health
	Armor     *Armor
	Walker    *Walker
	Jumper    *Jumper
	Bounty    *Bounty
	Leak      *Leak
	Buildable *Buildable
	Weapons   []Weapon
	Traps     []Trap

	numbers []number
	// record and components are what the type was compiled from.
	record     *content.Record
	components content.Value
}

// A Caption is what the player is told of a record.
type Caption struct{ ID, Name, Description, Icon string }

func captionOf(r *content.Record) Caption {
	return Caption{r.ID(), r.Name(), r.Value().Get("description").Text(), r.Value().Get("icon").Text()}
}

// Ref names the type's record, as in "towers/arrow".
func (t *Type) Ref() string { return t.record.Ref() }

// Side returns the side of such an entity when it is placed or built.
func (t *Type) Side() Side {
	if t.Kind == content.Enemies {
		return Enemy
	}
	return Player
}

func compileType(schemas *schema.Set, r *content.Record, value content.Value) *Type {
	t := &Type{Caption: captionOf(r), Kind: r.Kind(), record: r, components: value}
	for _, c := range components {
		fields{value: value, field: schemas.Components()}.each(func(key string, f fields) {
			if name, _, _ := strings.Cut(key, ":"); name == c.name {
				c.bind(t, binder{f, t, key, name})
			}
		})
	}
	return t
}

// A binder reads one component, and gives each of its numbers a slot.
type binder struct {
	fields
	t *Type
	// own and shared are the two names by which a modifier reaches this value:
	// "weapon:flame.delivery" and "weapon.delivery".
	own, shared string
}

func (b binder) inner(key string) binder {
	return binder{b.get(key), b.t, b.own + "." + key, b.shared + "." + key}
}

func (b binder) slot(key string) Slot {
	n := b.inner(key)
	b.t.numbers = append(b.t.numbers, number{n.own, n.shared, n.number(), n.field})
	return Slot(len(b.t.numbers) - 1)
}
